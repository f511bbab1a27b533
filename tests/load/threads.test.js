// Looks for data races by putting a ThreadSanitizer build of the server under load.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { longReply, manySteps } from '../isolation/heavy.js';
import { binary, launch } from '../support/service.js';
import { connect, head, post, readMetrics } from '../support/socket.js';
import { loadUntil } from './load.js';

/**
 * Requests from clients that stall or disconnect, which wrk cannot imitate. They exercise the
 * deadlines, the body budget, the lingering close and the cancellation of heavy requests.
 */
const MISBEHAVING_REQUESTS = [
  'GET /jump HTTP/1.1\r\nHo',
  head('GET /bounce?distance=7&duration=99&fps=1000'),
  head('POST /jump', 'Content-Length: 900000') + ' '.repeat(800_000),
  head('POST /jump', 'Content-Length: 5000000') + ' '.repeat(200_000),
  post(...manySteps(1)),
  post(...longReply(1)),
  post('/level', '{}'),
];

it('ThreadSanitizer reports nothing under mixed load, or when the server stops', async (t) => {
  assert.ok(readFileSync(binary).includes('__tsan_init'), `${binary} has no ThreadSanitizer`);
  const flags = [
    '--port=0', '--threads=4', '--heavy-threads=3', '--heavy-queue=2', '--timeout=1',
    '--body-budget=1', '--access-log',
  ];
  // GCC 12's runtime cannot cope with the address randomisation of newer kernels.
  const service = await launch('setarch', ['-R', binary, ...flags]);
  const clients = [];
  let isLoading = true;
  t.after(() => {
    isLoading = false;
    service.child.kill('SIGKILL');
    clients.forEach((client) => client.close());
  });

  (async () => {
    for (let i = 0; isLoading; i++, await sleep(50)) {
      const client = await connect(service).catch(() => undefined);
      if (!client) continue;
      client.socket.write(MISBEHAVING_REQUESTS[i % MISBEHAVING_REQUESTS.length]);
      setTimeout(client.close, i % 3 ? 3000 : 20).unref();
      clients.push(client);
    }
  })();

  t.diagnostic(JSON.stringify(await loadUntil(service, 20_000)));
  const metrics = await readMetrics(service);
  for (const outcome of ['started', 'refused', 'dropped']) {
    const count = metrics.get(`arcd_heavy_${outcome}_total`);
    t.diagnostic(`${count} heavy requests ${outcome}`);
    assert.ok(count > 0, `no heavy request was ${outcome}`);
  }
  await service.stop();
  assert.equal(service.output.stderr, `listening on ${service.url}\n`);
});
