// Tests clients that stall, disconnect, arrive in large numbers or break the rules of HTTP.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  MiB, chunk, connect, exchange, head, isSanitized, memory, padded, readMetrics, until,
  untilInFlight, untilMetric,
} from '../support/socket.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';

const jump = { height: 3, apex_time: 0.5, frames: false };
const SHORT_PATH = '/jump?height=3&apex_time=0.5';
const STREAMED_PATH = `${SHORT_PATH}&fps=5000`; // 5,001 frames
const LONGEST_JUMP = '/jump?height=3&apex_time=4.9999&horizontal_speed=1.1&fps=10000&decimals=12';
const LONGEST_THROW = '/bounce?distance=7&duration=99.999&bounce_count=1000&fps=1000&decimals=12';
const longTimeout = ['--timeout', '600', '--threads', '2'];

const upload = (length, ...more) => head('POST /jump', `Content-Length: ${length}`, ...more);
const assertSolved = (reply) => assertLike(reply, { status: 200, body: { gravity: -24 } });
const assertServed = async (service) =>
  assertSolved(await exchange(service, head(`GET ${SHORT_PATH}`)));

/** Returns how many MiB the kernel has queued for the service's clients to read. */
function unsentMiB(service) {
  const port = service.port.toString(16).toUpperCase().padStart(4, '0');
  const rows = readFileSync('/proc/net/tcp', 'utf8').split('\n').map((row) => row.trim().split(/ +/));
  const connected = rows.filter((row) => row[1]?.endsWith(`:${port}`) && row[3] === '01');
  return connected.reduce((sum, row) => sum + parseInt(row[4], 16), 0) / MiB;
}

withService('the protocol', (service) => {
  it('keeps a connection through pipelined replies, streams and refusals', async () => {
    const lines = [
      `GET ${SHORT_PATH}`, `GET ${STREAMED_PATH}`, 'GET /jump', 'GET /no',
      'OPTIONS /aim', 'PUT /aim',
    ];
    const client = await connect(service, lines.map((line) => head(line)).join(''));
    for (const status of [200, 200, 422, 404, 204, 405]) {
      assertLike(await client.reply(), { status });
    }
    await client.write(upload(99) + padded(jump, 99));
    assertSolved(await client.reply());
    client.close();
  });

  it('sends no body for HEAD, whether the reply is whole or streamed', async () => {
    const client
      = await connect(service, head(`HEAD ${SHORT_PATH}`) + head(`HEAD ${STREAMED_PATH}`));
    const { text } = await service.send(SHORT_PATH);
    const whole = await client.reply({ isHead: true });
    assert.equal(whole.headers.get('content-length'), String(text.length));
    assert.equal((await client.reply({ isHead: true })).status, 200);
    assert.equal(await client.rest(), '');
  });

  it('streams to HTTP/1.0 without chunks', async () => {
    const reply = await exchange(service, `GET ${STREAMED_PATH} HTTP/1.0\r\n\r\n`);
    assert.equal(reply.headers.get('transfer-encoding'), null);
    assert.equal(reply.body.frames.length, 5001);
  });

  it('reads a query of 500 fields, and of 1,000', async () => {
    for (const count of [500, 1000]) {
      const fields = Array.from({ length: count }, (_, i) => `&frame_times.${i}=0.25`);
      const reply = await exchange(service, head(`GET ${SHORT_PATH}${fields.join('')}`));
      assert.deepEqual(reply.body.frames.map(({ t }) => t), [0, 0.25, 0.5, 0.75, 1]);
    }
  });

  it('answers a query of any number of fields that fits in a first line', async () => {
    for (const count of [60, 120, 130, 400, 10_000]) {
      for (const start of ['?', '?&', '?height=3&']) {
        const reply = await exchange(service, head(`GET /healthz${start}${'a&'.repeat(count)}`));
        assertLike(reply, { status: 200, body: { status: 'ok' } });
      }
    }
  });

  it('accepts an absolute target, but does not percent-decode the path', async () => {
    assertSolved(await exchange(service, head(`GET http://arcd${SHORT_PATH}`)));
    assertProblem(await exchange(service, head('GET /jump%00x')), { status: 404 });
  });

  it('treats an absolute target without a path as /', async () => {
    const { text } = await exchange(service, head('GET /'));
    for (const target of ['http://arcd', 'http://arcd?x=1']) {
      assertLike(await exchange(service, head(`GET ${target}`)), { status: 200, text });
    }
  });

  it('reads several Accept lines as one list', async () => {
    const lines = ['Accept: text/csv', 'Accept: image/svg+xml;q=0.5', 'Accept: */*;q=0.1'];
    for (let turn = 0; turn < lines.length; turn++, lines.push(lines.shift())) {
      const reply = await exchange(service, head(`GET ${SHORT_PATH}`, ...lines));
      assert.match(reply.headers.get('content-type'), /^text\/csv/);
    }
  });

  it('answers OPTIONS with what the target allows', async () => {
    for (const [target, allow] of [
      ['/jump', 'GET, HEAD, POST, OPTIONS'], ['/level', 'POST, OPTIONS'],
      ['/metrics', 'GET, HEAD, OPTIONS'], ['/openapi.json', 'GET, HEAD, OPTIONS'],
      ['*', 'GET, HEAD, POST, OPTIONS'], ['/nowhere', 'OPTIONS'],
    ]) {
      const { status, headers } = await exchange(service, head(`OPTIONS ${target}`));
      assert.deepEqual([status, headers.get('allow')], [204, allow]);
    }
  });

  it('allows the headers of every Access-Control-Request-Headers line', async () => {
    const asked = ['x-a', 'x-b'].map((name) => `Access-Control-Request-Headers: ${name}`);
    const { headers } = await exchange(service, head('OPTIONS /jump', ...asked));
    const allowed = headers.get('access-control-allow-headers').split(', ');
    assert.deepEqual(allowed.sort(), ['x-a', 'x-b']);
  });

  for (const [headers, detail] of [
    [['Content-Length: 5', 'Content-Length: 6'], /given twice/],
    [['Content-Length: 5', 'Transfer-Encoding: chunked'], /given twice/],
    [['Transfer-Encoding: gzip'], /only chunked/],
    [['Transfer-Encoding: gzip, chunked'], /only chunked/],
    [['Transfer-Encoding: chunked', 'Transfer-Encoding: chunked'], /only chunked/],
    [['Content-Length: 5', 'Content-Encoding: gzip'], /uncompressed/],
    [['Content-Length: 5', 'Content-Encoding: gzip', 'Content-Encoding: identity'], /gzip/],
  ]) {
    it(`refuses ${headers.join(' with ')}, and reads no request after it`, async () => {
      const smuggled = chunk('') + head('GET /healthz');
      const client = await connect(service, head('POST /jump', ...headers) + smuggled);
      const reply = await client.reply();
      // The 1.0 line of libmicrohttpd refuses some of these by itself, and not as a problem.
      if (reply.body) assertProblem(reply, { status: 400, code: 'malformed', detail });
      else assert.match(`${reply.status} ${reply.text}`, /^(400|501) <html>/);
      assert.equal(await client.rest(), '');
    });
  }

  it('stops counting the requests that libmicrohttpd refuses by itself', async () => {
    for (const [request, answer] of [
      [head(`GET /${'x'.repeat(33_000)}`), /^(HTTP\/1.1 414 |$)/], // A reset may come first.
      [head('GET /', `Cookie: ${'x'.repeat(33_000)}`), /^(HTTP\/1.1 431 |$)/],
      [upload(-1), /^HTTP\/1.1 400 /],
      [upload('9'.repeat(30)), /^HTTP\/1.1 (400|413) /],
      [`${head('POST /jump', 'Transfer-Encoding: chunked')}zz\r\n`, /^HTTP\/1.1 400 /],
      ['GET / HTTP/2.0\r\n\r\n', /^HTTP\/1.1 505 /],
      ['junk\r\n\r\n', /^$/],
    ]) {
      assert.match(await (await connect(service, request)).rest(), answer);
    }
    await untilInFlight(service, 0);
  });

  it('frees a request whose client disconnects, at any stage', async () => {
    const starts = [
      'GET /jump HTTP/1.1\r\nHo', upload(MiB) + ' '.repeat(MiB / 2), head(`GET ${LONGEST_JUMP}`),
    ];
    for (const disconnect of ['destroy', 'resetAndDestroy']) {
      const clients = await Promise.all(starts.map((start) => connect(service, start)));
      await untilInFlight(service, 3);
      for (const { socket } of clients) socket[disconnect]();
      await untilInFlight(service, 0);
      await untilMetric(service, 'arcd_body_bytes', 0);
    }
  });

  it('notices a close that arrives with the client\'s last bytes', async () => {
    for (let i = 0; i < 50; i++) (await connect(service)).socket.end(`${upload(99)}{`).unref();
    await assertServed(service);
    await untilInFlight(service, 0);
  });
}, longTimeout);

withService('memory', (service) => {
  it('is under 10 MiB when idle', { skip: isSanitized }, async (t) => {
    await assertServed(service);
    t.diagnostic(`${memory(service).toFixed(1)} MiB`);
    assert.ok(memory(service) < 10);
  });

  for (const [name, path] of [['jump', LONGEST_JUMP], ['throw of 1,000 bounces', LONGEST_THROW]]) {
    it(`is under 256 MiB with 500 clients that never read the longest ${name}`, async (t) => {
      const clients = [];
      t.after(() => clients.forEach((client) => client.close()));
      while (clients.length < 500) clients.push(await connect(service, head(`GET ${path}`)));
      await untilInFlight(service, 500);
      await until('the sockets to fill', async () => {
        const before = unsentMiB(service);
        await sleep(300);
        return before > 0 && unsentMiB(service) === before;
      });
      await assertServed(service);

      const [peak, queued] = [memory(service, 'VmHWM'), unsentMiB(service)];
      t.diagnostic(`${peak.toFixed(0)} MiB at the peak, and ${queued.toFixed(0)} MiB in sockets`);
      assert.ok(isSanitized || peak < 256);
      assert.ok(queued < 128, 'a container is charged for its sockets too');
      assert.ok((await clients[0].reply()).body.frames.length >= 99_999);
      clients.forEach((client) => client.close());
      await untilInFlight(service, 0);
    });
  }
}, longTimeout);

withService('a body budget of 1 MiB', (service) => {
  const inChunks = (body) =>
    head('POST /jump', 'Transfer-Encoding: chunked') + chunk(body) + chunk('');

  it('answers 503 while it is used up, except to small requests, and then recovers', async () => {
    const full = MiB + 4096; // The first 4 KiB of a body are not charged to the budget.
    const holder = await connect(service, upload(full) + padded(jump, full).slice(0, -1));
    await untilMetric(service, 'arcd_body_bytes', MiB - 1);

    const body = padded(jump, 100_000);
    const requests = [upload(body.length) + body, inChunks(body)];
    for (const request of [...requests, upload(body.length, 'Expect: 100-continue')]) {
      const reply = await exchange(service, request);
      assertProblem(reply, { status: 503, code: 'busy' });
      assert.equal(reply.headers.get('retry-after'), '1');
    }
    assertSolved(await exchange(service, upload(4096) + padded(jump, 4096)));

    await holder.write('}');
    assertSolved(await holder.reply());
    holder.close();
    for (const request of requests) {
      await untilMetric(service, 'arcd_body_bytes', 0);
      assertSolved(await exchange(service, request));
    }
  });

  it('does not ask for a retry of a body that can never fit', async () => {
    const body = padded(jump, MiB + 4097);
    for (const request of [upload(body.length) + body, inChunks(body)]) {
      const expected = { status: 413, code: 'too_large', detail: /1 MiB.*--body-budget/ };
      assertProblem(await exchange(service, request), expected);
    }
  });
}, [...longTimeout, '--body-budget', '1']);

withService('a timeout of 1 second, on one thread', (service) => {
  // With so short a timeout, a busy machine can make the test itself time out, so it retries.
  const eventually = (what, probe) => until(what, () => probe().catch(() => false));
  const served = () => eventually('an answer', () => assertServed(service).then(() => true));

  for (const [name, start] of [
    ['its first line', 'GET /'],
    ['its headers', 'GET / HTTP/1.1\r\nX-Slow: '],
    ['its body', upload(MiB)],
    ['its body after a fast start', upload(4 * MiB) + ' '.repeat(3 * MiB)],
  ]) {
    it(`drops a client that trickles ${name}, and serves others`, async (t) => {
      const client = await connect(service, start);
      const trickle = setInterval(() => client.socket.write('x'), 100);
      t.after(() => clearInterval(trickle));
      await served();
      assert.equal(await client.rest(), '');
    });
  }

  it('drops a client that sends nothing', async () => {
    assert.equal(await (await connect(service)).rest(), '');
  });

  it('drops a client that does not read, and leaves its reply visibly unfinished', async () => {
    const client = await connect(service, head(`GET ${LONGEST_THROW}`));
    await served();
    await eventually('the drop', async () =>
      (await readMetrics(service)).has('arcd_requests_total{route="/bounce",status="499"}'));
    await assert.rejects(client.reply(), /without a whole reply/);
  });

  it('lets an upload take longer than the timeout if it is fast enough', async () => {
    await eventually('a steady upload to pass', async () => {
      const client = await connect(service, upload(25 * 8192));
      for (const piece of padded(jump, 25 * 8192).match(/.{8192}/g)) {
        await sleep(100);
        await client.write(piece);
      }
      return (await client.reply().finally(client.close)).status === 200;
    });
  });
}, ['--timeout', '1', '--threads', '1']);

withService('a limit of 4 connections', (service) => {
  it('keeps a fifth client waiting until another leaves', async () => {
    const clients = [];
    while (clients.length < 4) {
      clients.push(await connect(service, head(`GET ${SHORT_PATH}`)));
      assertSolved(await clients.at(-1).reply());
    }
    const fifth = exchange(service, head(`GET ${SHORT_PATH}`));
    assert.equal(await Promise.race([fifth, sleep(500, 'waiting')]), 'waiting');
    clients.pop().close();
    assertSolved(await fifth);
    clients.forEach((client) => client.close());
  });
}, ['--timeout', '600', '--threads', '3', '--max-connections', '4']);
