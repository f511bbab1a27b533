// Makes each allocation of a running server fail in turn, including those of libmicrohttpd. The
// allocator that does this is in failing.c.
import assert from 'node:assert/strict';
import { mkdtempSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { binary, startService } from '../support/service.js';
import { connect, head, padded, post, until } from '../support/socket.js';
import { assertProblem } from '../support/suite.js';

const SHORT_JUMP = '/jump?height=3&apex_time=0.5';
const largeBody = padded({ height: 3, apex_time: 0.5 }, 70_000);
const [ATTEMPTS, FIRST, LAST, LIVE] = [0, 4, 8, 12]; // byte offsets in failing.c's counters

describe('a server that is short of memory', () => {
  const folder = mkdtempSync(`${tmpdir()}/arcd-memory-`);
  const file = openSync(`${folder}/counters`, 'w+');
  const setCounter = (offset, value) => writeSync(file, Int32Array.of(value), 0, 4, offset);
  function getCounter(offset) {
    const value = new Int32Array(1);
    readSync(file, value, 0, 4, offset);
    return value[0];
  }

  let service, idle;
  before(async () => {
    setCounter(LIVE, 0);
    const env = {
      LD_PRELOAD: `${dirname(binary)}/failing.so`, FAILING_COUNTERS: `${folder}/counters`,
    };
    service = await startService(['--threads', '1', '--access-log', '--timeout', '2'], { env });
    // The C library never frees what it allocates for the first log line's timestamp.
    await sendRequest(head('GET /healthz'));
    await until('the first line', () => service.output.stdout);
    await until('the connection to be freed', async () => {
      idle = getCounter(LIVE);
      await sleep(300);
      return getCounter(LIVE) === idle;
    });
  });
  after(() => service.stop().finally(() => rmSync(folder, { recursive: true })));

  /** Returns the reply, or undefined if the connection was closed before the reply ended. */
  async function sendRequest(request) {
    const client = await connect(service);
    client.socket.write(request);
    return client.reply().catch((error) => assert.match(error.message, /^closed after/))
      .finally(client.close);
  }

  const untilFreed = () => until('every block to be freed', () => getCounter(LIVE) === idle);
  const headersOf = (reply) =>
    [...reply.headers].filter(([name]) => !['date', 'content-length'].includes(name));

  function assertWhole(reply, expected) {
    assert.equal(reply.status, expected.status, reply.text);
    assert.deepEqual(headersOf(reply), headersOf(expected));
    const withoutCounts = ({ text }) => text.replace(/^arcd_requests_total.*\n| [\d.]+$/gm, '');
    assert.equal(withoutCounts(reply), withoutCounts(expected));
  }

  for (const [name, request] of [
    ['an inline request', post(SHORT_JUMP, '{"fps":30}', 'Accept: text/csv', 'Accept: a/b')],
    ['a streamed reply', post('/jump', '{"height":3,"apex_time":0.5,"fps":3000}')],
    ['a heavy request', post('/jump', largeBody)],
    ['a heavy reply in blocks', post('/jump', largeBody.replace(/ {11}/, ',"fps":3000'))],
    ['a refusal', head('PUT /jump')],
    ['a refusal of the headers', post(SHORT_JUMP, 'x', 'Content-Encoding: gzip')],
    ['a preflight', head('OPTIONS /jump', 'Access-Control-Request-Headers: x-a')],
    ['the metrics', head('GET /metrics')],
  ]) {
    it(`answers ${name} in full, with a 503 or by closing, and leaks nothing`, async (t) => {
      const start = getCounter(ATTEMPTS);
      const expected = await sendRequest(request);
      await untilFreed();
      const count = getCounter(ATTEMPTS) - start;
      const outcomes = { whole: 0, busy: 0, closed: 0 };
      for (let number = 1; number <= count; number++) {
        for (const extra of [0, 1e6]) { // Fail that allocation alone, then all from it on.
          setCounter(FIRST, getCounter(ATTEMPTS) + number);
          setCounter(LAST, getCounter(FIRST) + extra);
          const reply = await sendRequest(request);
          await untilFreed();
          setCounter(LAST, 0);
          if (reply?.status === 503) {
            assertProblem(reply, { status: 503, detail: /short of memory/ });
          } else if (reply) {
            assertWhole(reply, expected);
          }
          outcomes[reply ? (reply.status === 503 ? 'busy' : 'whole') : 'closed']++;
        }
      }
      t.diagnostic(`${count} allocations: ${JSON.stringify(outcomes)}`);
      assert.ok(outcomes.closed > 0, 'no allocation failed');
    });
  }
});
