// Tests graceful shutdown: what happens to clients when the server gets SIGTERM or SIGINT.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { longReply } from '../isolation/heavy.js';
import { startService } from '../support/service.js';
import {
  connect, head, padded, post, until, untilInFlight, untilMetric,
} from '../support/socket.js';

const LONGEST_THROW = '/bounce?distance=7&duration=99.999&fps=1000';
const largeBody = padded({ height: 3, apex_time: 0.5 }, 100_000);
const halfUpload = head('POST /jump', `Content-Length: ${largeBody.length}`)
  + largeBody.slice(0, 50_000);

async function start(t, flags) {
  const service = await startService(flags);
  t.after(() => service.child.kill('SIGKILL'));
  return service;
}

/**
 * Starts a service whose only worker is blocked on an unread reply, with another heavy request
 * queued behind it.
 */
async function startBusy(t, items) {
  const service = await start(t, ['--heavy-threads=1', '--body-budget=1', '--timeout=600']);
  const running = await connect(service, post(...longReply(items)));
  await untilMetric(service, 'arcd_heavy_running', 1);
  const queued = await connect(service, post('/jump', largeBody));
  await untilMetric(service, 'arcd_heavy_queued', 1);
  return { service, running, queued };
}

const untilRefused = (service) => until('a refusal', () => connect(service).then(
  (client) => void client.close(),
  (error) => error.code === 'ECONNREFUSED',
));

describe('shutdown', () => {
  for (const [signal, threads] of [['SIGTERM', '1'], ['SIGTERM', '4'], ['SIGINT', '2']]) {
    it(`${signal} with --threads ${threads} refuses new clients and serves the rest`, async (t) => {
      const service = await start(t, ['--threads', threads, '--timeout', '600']);
      const idle = await connect(service, head('GET /healthz'));
      await idle.reply();
      const upload = await connect(service, halfUpload);
      const stream = await connect(service, head(`GET ${LONGEST_THROW}`));
      await untilInFlight(service, 2);

      service.child.kill(signal);
      await untilRefused(service);
      assert.equal(service.child.exitCode, null);

      await upload.write(largeBody.slice(50_000));
      const reply = await upload.reply();
      assert.equal(reply.body.gravity, -24);
      assert.equal(reply.headers.get('connection'), 'close');
      assert.equal((await stream.reply()).body.frames.length, 100_000);
      assert.deepEqual(await service.exited, [0, null]);
      assert.equal(await idle.rest(), '');
    });
  }

  it('finishes the heavy requests that are running and queued', async (t) => {
    const { service, running, queued } = await startBusy(t, 20);

    service.child.kill('SIGTERM');
    await untilRefused(service);
    assert.equal((await running.reply()).body.length, 20);
    assert.equal((await queued.reply()).body.gravity, -24);
    assert.deepEqual(await service.exited, [0, null]);
  });

  it('cancels the heavy requests that outlast the drain time, and exits 0', async (t) => {
    const { service, running, queued } = await startBusy(t, 1000);
    await service.stop();
    await assert.rejects(running.reply(), /without a whole reply/);
    assert.equal(await queued.rest(), '');
  });

  it('exits 0 while clients keep arriving on many threads', async (t) => {
    for (let round = 0; round < 10; round++) {
      const service = await start(t, ['--threads', '8']);
      await Promise.all([untilRefused(service), untilRefused(service), service.stop()]);
      assert.equal(service.output.stderr, `listening on ${service.url}\n`);
    }
  });

  it('still drops a client that trickles its body', async (t) => {
    const service = await start(t, ['--timeout', '1', '--access-log']);
    const request = head('POST /jump', 'Content-Length: 9999', 'Expect: 100-continue');
    const client = await connect(service, request);
    assert.equal((await client.reply()).status, 100);
    const trickle = setInterval(() => client.socket.write(' '), 100);
    t.after(() => clearInterval(trickle));
    await service.stop();
    const { status, seconds } = JSON.parse(service.output.stdout);
    assert.equal(status, 499);
    assert.ok(seconds < 25, 'it was kept until the wait for requests in flight ran out');
  });
});
