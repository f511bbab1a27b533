// Tests GET /metrics and the access log.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startService } from '../support/service.js';
import {
  connect, exchange, head, readMetrics, until, untilInFlight, untilMetric,
} from '../support/socket.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';

const SHORT_PATH = '/jump?height=3&apex_time=0.5';
const DROPPED_METRIC = 'arcd_access_log_dropped_total';
const DURATION_METRIC = 'arcd_request_duration_seconds';

withService('/metrics', (service) => {
  it('counts requests by route and status', async () => {
    for (const path of [SHORT_PATH, SHORT_PATH, SHORT_PATH, '/jump', '/level', '/no']) {
      await service.send(path);
    }
    await service.post('/aim', '{');
    await service.send('/throw');
    await service.send('/aim', { method: 'OPTIONS' });
    await exchange(service, head('POST /bounce', 'Content-Length: 5000000'));
    (await connect(service, head('POST /bounce', 'Content-Length: 5'))).close();

    const counts = await until('eleven requests to end', async () => {
      const found = [...await readMetrics(service)].filter(([name]) =>
        name.startsWith('arcd_requests_total') && !name.includes('"other",status="200"'));
      return found.reduce((sum, [, count]) => sum + count, 0) >= 11 && found;
    });
    assert.deepEqual(counts.map(([name, count]) => `${name.match(/(?<==")[^"]+/g)} ${count}`).sort(), [
      '/aim,204 1', '/aim,400 1', '/bounce,413 1', '/bounce,499 1', '/jump,200 3', '/jump,422 1',
      '/level,405 1', '/throw,200 1', 'other,404 1',
    ]);
  });

  it('has a histogram whose buckets, sum and count agree', async () => {
    const metrics = await readMetrics(service);
    let [count, bound, minSum, maxSum] = [0, 0, 0, 0];
    for (const [name, value] of metrics) {
      if (!name.startsWith(`${DURATION_METRIC}_bucket{route="/jump"`)) continue;
      const next = Number(/le="(.*)"/.exec(name)[1].replace('Inf', 'Infinity'));
      assert.ok(next > bound && value >= count, name);
      minSum += (value - count) * bound;
      if (value > count) maxSum += (value - count) * next;
      [count, bound] = [value, next];
    }
    assert.deepEqual([bound, count], [Infinity, 4]);
    assert.equal(metrics.get(`${DURATION_METRIC}_count{route="/jump"}`), 4);
    const sum = metrics.get(`${DURATION_METRIC}_sum{route="/jump"}`);
    assert.ok(sum > minSum && sum <= maxSum, `${sum} is outside ${minSum} to ${maxSum}`);
  });

  it('lets no client add a series', async () => {
    const before = [...(await readMetrics(service)).keys()];
    for (const line of ['GET /a"}1', 'GET /jump/1', 'BREW /level', 'GET /jump?route=x']) {
      await exchange(service, head(line));
    }
    await untilInFlight(service, 0);
    assert.deepEqual([...(await readMetrics(service)).keys()], before);
  });

  it('is Prometheus text, for GET only', async () => {
    const { headers, text } = await service.send('/metrics');
    assert.match(headers.get('content-type'), /^text\/plain; version=0\.0\.4/);
    assert.match(text, /^(# (HELP|TYPE) \w+ .+\n|\w+(\{\w+="[^"]+"(,\w+="[^"]+")?\})? [\d.]+\n)+$/);
    assertProblem(await service.post('/metrics', {}), { status: 405 });
  });

  it('does not turn on the access log', () => {
    assert.equal(service.output.stdout, '');
  });
}, ['--threads', '1', '--timeout', '600']);

withService('the access log', (service) => {
  /** Runs `act`, waits for `count` new log entries, and returns them. */
  async function logged(count, act) {
    service.output.stdout = '';
    await act();
    await until('the log', () => service.output.stdout.split('\n').length > count);
    return service.output.stdout.trimEnd().split('\n').map((line) => JSON.parse(line));
  }

  it('has one JSON line per request, without the query or the body', async () => {
    for (const fps of [5, 5000]) {
      let reply;
      const [entry] = await logged(1, async () => {
        reply = await service.post(`/jump?fps=${fps}`, 'height=3&apex_time=0.5');
      });
      const { time, client, seconds, ...rest } = entry;
      assert.deepEqual(rest, {
        method: 'POST', path: '/jump', status: 200, bytes_in: 22, bytes_out: reply.text.length,
      });
      assert.equal(new Date(time).toISOString(), time);
      assert.match(client, /^127\.0\.0\.1:\d+$/);
      assert.ok(seconds > 0);
    }
  });

  it('keeps a hostile path and method as text', async () => {
    const path = '/","status":200}\\\x1b[2J%0a';
    const entries = await logged(1, () => exchange(service, head(`G"\\T ${path}\xff\xc0x`)));
    assertLike(entries, [{ method: 'G"\\T', path: `${path}\ufffd\ufffdx`, status: 404 }]);
    assert.ok(!service.output.stdout.includes('\x1b'));
  });

  it('escapes a tab in a path, unless libmicrohttpd rejects it', async () => {
    service.output.stdout = '';
    const { status } = await exchange(service, head('GET /a\tb'));
    await service.send('/healthz');
    await until('the log', () => service.output.stdout.includes('/healthz'));
    if (status === 404) await until('the line', () => service.output.stdout.includes('a\\u0009b'));
    else assert.ok([301, 400].includes(status), `${status}`);
    assert.ok(!service.output.stdout.includes('\t'));
  });

  it('keeps long lines from many threads apart', async () => {
    const paths = Array.from({ length: 100 }, (_, i) => `/${String(i).padStart(9000, 'x')}`);
    const entries = await logged(100, () => Promise.all(paths.map((path) => service.send(path))));
    assert.deepEqual(entries.map(({ path }) => path).sort(), paths.sort());
  });

  it('goes on serving when the reader of the log has gone', async () => {
    service.child.stdout.destroy();
    for (let i = 0; i < 5; i++) assert.equal((await service.send(SHORT_PATH)).status, 200);
    await untilMetric(service, DROPPED_METRIC, (count) => count >= 5);
  });
}, ['--access-log', '--threads', '4', '--timeout', '600']);

describe('an access log that nobody reads', () => {
  const COUNT = 400;

  /** Sends 8 MB of lines, which is more than arcd and the pipe hold. */
  async function flood(t) {
    const service = await startService(['--access-log', '--threads', '1']);
    t.after(() => service.child.kill('SIGKILL'));
    service.child.stdout.pause();
    for (let i = 0; i < COUNT; i++) {
      assert.equal((await service.send(`/${'x'.repeat(20_000)}`)).status, 404);
    }
    return service;
  }

  it('loses whole lines, and counts each', async (t) => {
    const service = await flood(t);
    service.child.stdout.resume();
    const dropped = (await readMetrics(service)).get(DROPPED_METRIC);
    await service.stop();
    const entries = service.output.stdout.trimEnd().split('\n').map((line) => JSON.parse(line));
    assert.ok(dropped > 0);
    assert.equal(entries.filter(({ status }) => status === 404).length, COUNT - dropped);
  });

  it('does not keep the server from stopping', async (t) => {
    const { child } = await flood(t);
    child.kill('SIGTERM');
    await until('the exit', () => child.exitCode !== null || child.signalCode);
    assert.equal(child.exitCode, 0);
  });
});
