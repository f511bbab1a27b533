// Tests docker/nginx.conf on a real nginx in front of replicas of arcd.
import assert from 'node:assert/strict';
import { request } from 'node:http';
import { describe, it } from 'node:test';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem } from '../support/suite.js';
import { metric, startCluster } from './cluster.js';
import { JUMP, JUMP_REPLY, readSource, run, until } from './support.js';

const MIB = 1 << 20;
const CLIENT_COUNT = 16;
const jump = JSON.stringify(JUMP);
const jumpsAt = (replica) => metric(replica, /requests_total.*"\/jump"/);

/**
 * Starts clients that keep posting different jumps, and check that each reply belongs to its
 * request. Wrong or missing replies are collected in `lost`.
 */
function startLoad(cluster) {
  const load = { sent: 0, lost: [] };
  const deadline = Date.now() + 120_000;
  let stopped = false;
  const clients = Array.from({ length: CLIENT_COUNT }, async () => {
    while (!stopped && Date.now() < deadline) {
      const height = ++load.sent;
      const reply = await cluster.post('/jump', JSON.stringify({ ...JUMP, height }))
        .catch((error) => ({ text: String(error.cause ?? error) }));
      if (reply.body?.initial_velocity !== 4 * height) load.lost.push(reply.text);
    }
  });
  load.run = (count, total = load.sent + count) => until(() => load.sent >= total);
  load.stop = () => {
    stopped = true;
    return Promise.all(clients);
  };
  return load;
}

function assertReadableProblem(reply, expected) {
  assertProblem(reply, expected);
  assert.equal(reply.headers.get('access-control-allow-origin'), '*');
}

describe('nginx.conf', () => {
  it('compresses, and changes nothing else', async (test) => {
    const { send, replicas } = await startCluster(test);
    for (const format of ['json', 'csv', 'svg']) {
      const path = `/bounce?horizontal_speed=5&distance=20&gravity=9.8&format=${format}`;
      const reply = await send(path, { headers: { 'Accept-Encoding': 'gzip' } });
      assert.equal(reply.headers.get('content-encoding'), 'gzip');
      assert.equal(reply.headers.get('access-control-allow-origin'), '*');
      assert.equal(reply.text, (await replicas[0].send(path)).text);
    }
    const long = '/jump?height=3&apex_time=40&fps=1000';
    assert.ok((await send(long)).text === (await replicas[0].send(long)).text);
    assert.equal((await send('/jump', { method: 'OPTIONS' })).status, 204);
  });

  it('balances requests between the replicas over keep-alive connections', async (test) => {
    const { post, replicas, replicaPort } = await startCluster(test);
    for (let i = 0; i < 200; i++) assertLike((await post('/jump', jump)).body, JUMP_REPLY);
    // A closed connection stays in this list for a minute, as TIME-WAIT.
    const sockets = run('ss', ['-Htan', `sport = :${replicaPort} or dport = :${replicaPort}`]);
    const used = new Set(sockets.match(/127\.0\.0\.1:\d+/g)).size;
    test.diagnostic(`200 requests took ${used} connections`);
    assert.ok(used >= 2 && used < 50, sockets);
    for (const replica of replicas) assert.ok(await jumpsAt(replica) >= 90);
  });

  it('drops an idle connection before arcd would', () => {
    const nginxTimeout = /keepalive_timeout (\d+)s/.exec(readSource('docker/nginx.conf'))[1];
    const arcdTimeout = /--timeout .*\((\d+)\)/.exec(runArcd(['--help']).stdout)[1];
    assert.ok(Number(nginxTimeout) < Number(arcdTimeout));
  });

  for (const signal of ['SIGTERM', 'SIGKILL']) {
    it(`loses no request when a replica gets ${signal} under load, and another joins`,
      async (test) => {
        const cluster = await startCluster(test);
        const [victim] = cluster.replicas;
        const load = startLoad(cluster);
        test.after(load.stop);
        await load.run(2000);
        assert.ok(await jumpsAt(victim) > 0);

        victim.child.kill(signal);
        assert.deepEqual(await victim.exited, signal === 'SIGTERM' ? [0, null] : [null, signal]);
        await load.run(2000);
        cluster.hosts.delete(victim.host);
        const newcomer = await cluster.addReplica();
        await until(async () => await jumpsAt(newcomer) > 500);
        await load.stop();
        test.diagnostic(`${load.sent} requests, ${load.lost.length} lost`);
        assert.deepEqual(load.lost, []);
      });
  }

  /**
   * Requests a reply that is too long for the sockets' buffers, sends `signal` to its replica, and
   * returns the reply's JSON.
   */
  async function interruptLongReply(test, signal) {
    const { port, replicas: [replica] } = await startCluster(test, [['--timeout', '60']]);
    const reply = await fetch(`http://127.0.0.1:${port}/jump?height=3&apex_time=49&fps=1000`,
      { headers: { 'Accept-Encoding': 'identity' } });
    replica.child.kill(signal);
    return reply.json();
  }

  it('finishes a long reply whose replica gets SIGTERM', async (test) => {
    assert.equal((await interruptLongReply(test, 'SIGTERM')).frames.length, 98_001);
  });

  it('shows a long reply that SIGKILL has cut as a broken transfer', async (test) => {
    await assert.rejects(interruptLongReply(test, 'SIGKILL'), { message: 'terminated' });
  });

  it('retries the requests of a replica that dies after DNS has changed', async (test) => {
    const cluster = await startCluster(test);
    const [victim] = cluster.replicas;
    victim.child.kill('SIGSTOP');
    let answered = 0;
    const replies = Array.from({ length: CLIENT_COUNT }, () =>
      cluster.post('/jump', jump).finally(() => answered++));
    await until(() => answered > 0);

    cluster.hosts.delete(victim.host);
    const newcomer = await cluster.addReplica();
    await until(async () => {
      replies.push(cluster.post('/jump', jump));
      return await jumpsAt(newcomer) > 0;
    });
    assert.ok(answered < CLIENT_COUNT, 'the victim holds no request');
    victim.child.kill('SIGKILL');
    for (const reply of await Promise.all(replies)) assertLike(reply.body, JUMP_REPLY);
  });

  it('retries a request on the other replica if one is busy', async (test) => {
    const { post, replicas: [busy] } = await startCluster(test, [['--body-budget', '1'], []]);
    const stalledUpload = request(`${busy.url}/jump`, { method: 'POST' }).on('error', () => {});
    test.after(() => stalledUpload.destroy());
    stalledUpload.write(' '.repeat(0.9 * MIB));
    const body = jump.padEnd(0.9 * MIB);
    await until(async () => await metric(busy, /body_bytes/) > MIB / 2);
    for (let i = 0; i < 4; i++) assertLike((await post('/jump', body)).body, JUMP_REPLY);
    assert.ok(await metric(busy, /requests_total.*"503"/) > 0);
  });

  it('passes bodies up to the limits of arcd', async (test) => {
    const { post } = await startCluster(test);
    assertLike((await post('/jump', jump.padEnd(4 * MIB))).body, JUMP_REPLY);
    assertReadableProblem(await post('/jump', jump.padEnd(4 * MIB + 1)), { status: 413 });

    const map = JSON.stringify({
      type: 'map', orientation: 'orthogonal', width: 1, height: 1, tilewidth: 8, tileheight: 8,
      tilesets: [], layers: [],
    });
    assertLike(await post('/level', map.padEnd(32 * MIB)), { status: 200 });
    assertReadableProblem(await post('/level', map.padEnd(32 * MIB + 1)),
      { status: 413, code: 'too_large' });
  });

  it('gives its own errors as problems that a browser can read', async (test) => {
    const { send, post, replicas } = await startCluster(test);
    const malformed = { status: 400, code: 'malformed' };
    const tooLong = 'x'.repeat(40_000);
    assertReadableProblem(await post('/jump', '{'), { ...malformed, line: 1 });
    assertReadableProblem(await send('/%'), malformed);
    assertReadableProblem(await send(`/jump?${tooLong}`), malformed);
    assertReadableProblem(await send('/jump', { headers: { Cookie: tooLong } }), malformed);
    for (const path of ['/metrics', '/.problem/busy', '/.problem/other', '/other']) {
      assertReadableProblem(await send(path), { status: 404, code: 'not_found' });
    }

    await Promise.all(replicas.map((replica) => replica.stop()));
    const reply = await post('/jump', jump);
    assertReadableProblem(reply, { status: 503, code: 'busy' });
    assert.equal(reply.headers.get('retry-after'), '1');
  });
});
