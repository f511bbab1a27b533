// Tests which requests are heavy (answered by a worker) and which are inline (answered by the
// event loop), and that heavy requests do not delay the others.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { longReply, manyCells, manySteps, manyTests } from '../isolation/heavy.js';
import { times } from '../support/random.js';
import { runArcd } from '../support/service.js';
import {
  MiB, connect, exchange, head, padded, post, readMetrics, until, untilInFlight, untilMetric,
} from '../support/socket.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { map, tiles } from '../tiled/maps.js';

const jump = { height: 3, apex_time: 0.5, frames: false };
const SHORT_PATH = '/jump?height=3&apex_time=0.5';
const smallMap = JSON.stringify(map([tiles('Solid', [[1]])]));
const slowImport = manyCells(500); // It takes seconds, far longer than reading the metrics.
const json = (path, request) => [path, JSON.stringify(request)];
const metric = async (service, name) => (await readMetrics(service)).get(`arcd_${name}`);

/**
 * Blocks the only worker by requesting a long reply and not reading it. This needs a small body
 * budget. Returns the client.
 */
async function occupyWorker(service, t) {
  await untilMetric(service, 'arcd_heavy_running', 0);
  const holder = await connect(service, post(...longReply(1000)));
  t.after(holder.close);
  await untilMetric(service, 'arcd_heavy_running', 1);
  return holder;
}

withService('the handling of a request', (service) => {
  const stepped = { ...jump, engine: 'semi_implicit_euler' };
  const solids = [{ x: -9, y: -1, width: 99, height: 1 }];
  for (const [kind, name, path, body] of [
    ['inline', 'a jump', ...json('/jump', jump)],
    ['inline', 'a jump with an engine', ...json('/jump', stepped)],
    ['inline', 'a jump in a small level', ...json('/jump', { ...jump, level: { solids } })],
    ['inline', 'a jump that is streamed', ...json('/jump', { ...jump, frames: true, fps: 5000 })],
    ['inline', 'a batch of 100 jumps', ...json('/jump', times(100, () => jump))],
    ['inline', 'a body of 32 KiB', '/jump', padded(jump, 32 << 10)],
    ['heavy', 'a body over 32 KiB', '/jump', padded(jump, (32 << 10) + 1)],
    ['heavy', 'a streamed jump over 2 KiB', `${SHORT_PATH}&fps=5000`,
      padded({ decimals: 6 }, 2048)],
    ['heavy', 'the smallest import', '/level', smallMap],
    ['heavy', 'an import that fails', '/level', '{'],
    ['heavy', 'a jump of many steps', ...json('/jump', { ...stepped, apex_time: 4, fps: 10_000 })],
    ['heavy', 'a batch of many steps', ...manySteps(2)],
    ['heavy', 'a batch of steps that add up',
      ...json('/jump', times(60, () => ({ ...stepped, fps: 900 })))],
    ['heavy', 'a throw of many collision tests', ...manyTests(50)],
    ['heavy', 'a batch with a long reply', ...longReply(3)],
    ['heavy', 'a batch of many refusals',
      ...json('/jump', times(40, () => ({ ...jump, landing_height: 9 })))],
    ['heavy', 'a batch that fails on long defaults', ...json('/jump',
      { defaults: { frame_times: times(9000, () => 1), fps: 0 }, items: times(9, () => ({})) })],
    ['heavy', 'a batch with a long query',
      `${SHORT_PATH}&frames=false&frame_times=[${times(2000, () => 1)}]`,
      `[${times(100, () => '{}')}]`],
  ]) {
    it(`is ${kind} for ${name}, and its reply equals the command's`, async () => {
      const before = await metric(service, 'heavy_started_total');
      const reply = await service.post(path, body);
      const [route, query] = path.slice(1).split('?');
      const printed = runArcd([route, '-', ...query?.split('&') ?? []], { input: body }).stdout;
      assert.ok(reply.text === printed, `another reply: ${reply.text.slice(0, 200)}`);
      assert.equal(await metric(service, 'heavy_started_total') - before, +(kind === 'heavy'));
    });
  }

  it('keeps pipelined replies in order, and honours Accept', async () => {
    const large = padded({ ...jump, frames: true }, 99_000);
    const client = await connect(service, post('/level', smallMap) + head(`GET ${SHORT_PATH}`)
      + post(...longReply(2)) + post('/jump', large, 'Accept: text/csv'));
    assertLike((await client.reply()).body, { source: 'tiled' });
    assertLike((await client.reply()).body, { gravity: -24 });
    assertLike((await client.reply()).body, { length: 2 });
    assert.match((await client.reply()).headers.get('content-type'), /^text\/csv/);
    client.close();
  });

  it('supports HTTP/1.0, HEAD and half-closed connections on a worker', async () => {
    const http10 = post(...longReply(2)).replace('HTTP/1.1', 'HTTP/1.0');
    assertLike((await exchange(service, http10)).body, { length: 2 });

    const headClient = await connect(service, post(...longReply(2)).replace('POST', 'HEAD'));
    assert.equal((await headClient.reply({ isHead: true })).status, 200);
    assert.equal(await headClient.rest(), '');

    const client = await connect(service);
    client.socket.end(post(...manySteps(10)));
    let reply = await client.reply();
    if (reply.status === 100) reply = await client.reply();
    assertLike(reply.body, { length: 10 });
  });

  it('frees the worker if a slow reader\'s reply fits in the body budget', async () => {
    const client = await connect(service, post(...longReply(30)));
    await untilMetric(service, 'arcd_body_bytes', (bytes) => bytes > MiB);
    await untilMetric(service, 'arcd_heavy_running', 0);
    assertLike((await client.reply()).body, { length: 30 });
    client.close();
    await untilMetric(service, 'arcd_body_bytes', 0);
  });

  /** Sends a heavy request, and resolves once a worker is running it. */
  async function startHeavy(path, body, change = (text) => text) {
    await untilMetric(service, 'arcd_heavy_running', 0);
    const client = await connect(service, change(post(path, body)));
    const watcher = await connect(service);
    await until('the work to start', async () =>
      (await watcher.metrics()).get('arcd_heavy_running'));
    return { client, watcher };
  }

  it('answers inline requests in the middle of an import', async () => {
    const { client, watcher } = await startHeavy(...slowImport);
    await watcher.write(head(`GET ${SHORT_PATH}`));
    assertLike((await watcher.reply()).body, { gravity: -24 });
    assert.equal((await watcher.metrics()).get('arcd_heavy_running'), 1);
    assertLike(await client.reply(), { status: 200 });
    client.close();
    watcher.close();
  });

  it('stops an import that has begun when its client leaves', async () => {
    const before = await metric(service, 'heavy_dropped_total');
    const { client, watcher } = await startHeavy(...manyCells());
    client.close();
    watcher.close();
    await untilMetric(service, 'arcd_heavy_running', 0);
    assert.equal(await metric(service, 'heavy_dropped_total') - before, 1);
    await untilMetric(service, 'arcd_body_bytes', 0);
  });

  for (const version of ['HTTP/1.1', 'HTTP/1.0']) {
    it(`finishes a slow import for a ${version} client that shuts its sending side`, async () => {
      const { client, watcher } = await startHeavy(...slowImport,
        (text) => text.replace('HTTP/1.1', version));
      watcher.close();
      client.socket.end();
      if (version === 'HTTP/1.1') assertLike(await client.reply(), { status: 100 });
      assertLike(await client.reply(), { status: 200, body: { source: 'tiled' } });
    });
  }
}, ['--threads', '1', '--timeout', '600']);

withService('one heavy thread and a queue of 2', (service) => {
  async function enqueue(count) {
    const request = post('/level', smallMap);
    const clients = await Promise.all(times(count, () => connect(service, request)));
    await untilMetric(service, 'arcd_heavy_queued', count);
    return clients;
  }

  it('refuse a fourth heavy request, serve inline ones, and recover', async (t) => {
    const holder = await occupyWorker(service, t);
    const queued = await enqueue(2);
    for (const request of [['/level', smallMap], manySteps(1)]) {
      const reply = await service.post(...request);
      assertProblem(reply, { status: 503, code: 'busy', detail: /--heavy-queue/ });
      assert.equal(reply.headers.get('retry-after'), '1');
    }
    assert.equal(await metric(service, 'heavy_refused_total'), 2);
    assertLike(await service.solve('/jump', times(100, () => jump)), { length: 100 });
    assertLike(await service.send('/healthz'), { status: 200 });
    assertProblem(await service.send('/level'), { status: 405 });

    holder.close();
    for (const client of queued) {
      assertLike(await client.reply().finally(client.close), { status: 200 });
    }
    assert.ok(await metric(service, 'heavy_wait_seconds_total') > 0);
  });

  for (const disconnect of ['destroy', 'resetAndDestroy']) {
    it(`drop the work of clients that ${disconnect} their sockets`, async (t) => {
      const holder = await occupyWorker(service, t);
      const before = await readMetrics(service);
      for (const { socket } of await enqueue(2)) socket[disconnect]();
      await untilInFlight(service, 1);
      holder.socket[disconnect]();
      await untilInFlight(service, 0);
      await untilMetric(service, 'arcd_heavy_running', 0);
      await untilMetric(service, 'arcd_body_bytes', 0);

      const after = await readMetrics(service);
      const growth = (name) => after.get(`arcd_${name}`) - (before.get(`arcd_${name}`) ?? 0);
      assert.equal(growth('heavy_started_total'), 0);
      assert.equal(growth('heavy_dropped_total'), 3);
      assert.equal(growth('requests_total{route="/level",status="499"}'), 2);
    });
  }

  it('let a reply take no more than half the body budget', async (t) => {
    await occupyWorker(service, t);
    await untilMetric(service, 'arcd_body_bytes', (bytes) => bytes > MiB / 4);
    await sleep(200);
    assert.ok(await metric(service, 'body_bytes') <= MiB / 2);
  });
}, ['--threads=1', '--heavy-threads=1', '--heavy-queue=2', '--body-budget=1', '--timeout=600']);

withService('a timeout of 1 second, and one heavy thread', (service) => {
  it('do not count the time that a client waits for the server', async (t) => {
    // With so short a timeout, a busy machine can make the test itself time out, so it retries.
    const attempt = async () => {
      const { socket } = await occupyWorker(service, t);
      socket.removeAllListeners('data');
      const reading = setInterval(() => socket.read(), 5);
      try {
        const waiting = await connect(service, post('/level', smallMap));
        const keptAlive = await connect(service);
        for (let turn = 0; turn < 15; turn++, await sleep(200)) {
          await keptAlive.write(head(`GET ${SHORT_PATH}`));
          await keptAlive.reply();
        }
        keptAlive.close();
        return await metric(service, 'heavy_queued') === 1 && waiting;
      } finally {
        clearInterval(reading);
        socket.destroy();
      }
    };
    const waiting = await until('a wait of 3 seconds', () => attempt().catch(() => false));
    assertLike(await waiting.reply().finally(waiting.close), { body: { source: 'tiled' } });
  });

  it('still drop a client that does not read, and free its thread', async (t) => {
    const holder = await occupyWorker(service, t);
    await untilMetric(service, 'arcd_heavy_running', 0);
    await assert.rejects(holder.reply(), /without a whole reply/);
  });
}, ['--threads=1', '--heavy-threads=1', '--body-budget=1', '--timeout=1']);
