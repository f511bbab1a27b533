// Starts a test cluster: a real nginx with docker/nginx.conf, replicas of arcd behind it, and a
// mock of Docker's DNS server.
import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { startService } from '../support/service.js';
import { freePorts, readSource, scratchFolder, startDaemon, tool, until } from './support.js';

/**
 * Starts a DNS server that answers every query with the IPv4 addresses in `hosts` (RFC 1035,
 * section 4.1).
 */
async function startNameServer(hosts) {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  socket.on('message', (query, { port, address }) => {
    const answers = [...hosts].map((host) =>
      Buffer.from([0xc0, 12, 0, 1, 0, 1, 0, 0, 2, 88, 0, 4, ...host.split('.').map(Number)]));
    const reply = Buffer.concat([query, ...answers]);
    reply.writeUInt16BE(0x8180, 2);
    reply.writeUInt16BE(answers.length, 6);
    socket.send(reply, port, address);
  });
  await once(socket, 'listening');
  return socket;
}

/** Returns the sum of a replica's metrics whose lines match `pattern`. */
export async function metric(replica, pattern) {
  const lines = (await replica.send('/metrics')).text.split('\n');
  return lines.filter((line) => line.startsWith('arcd_') && pattern.test(line))
    .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

/**
 * Starts a cluster that stops when `test` ends. `flags` has one list of flags per replica. The
 * result's `hosts` is the set of addresses that DNS gives to nginx.
 */
export async function startCluster(test, flags = [[], []]) {
  const [port, replicaPort] = await freePorts(2);
  const replicas = [];
  const hosts = new Set();
  async function addReplica(replicaFlags = []) {
    const host = `127.0.0.${replicas.length + 2}`;
    const replica = await startService(['--host', host, '--port', replicaPort, ...replicaFlags]);
    replicas.push({ ...replica, host });
    hosts.add(host);
    return replicas.at(-1);
  }
  for (const replicaFlags of flags) await addReplica(replicaFlags);
  const nameServer = await startNameServer(hosts);

  const folder = scratchFolder();
  chmodSync(folder, 0o755); // nginx's workers are not root
  let configuration = readSource('docker/nginx.conf');
  for (const [from, to] of [
    [' /tmp/', ` ${folder}/`],
    ['resolver 127.0.0.11', `resolver 127.0.0.1:${nameServer.address().port}`],
    ['server arcd:8080', `server arcd:${replicaPort}`],
    ['listen 8080', `listen 127.0.0.1:${port}`],
  ]) {
    assert.ok(configuration.includes(from), from);
    configuration = configuration.replaceAll(from, to);
  }
  writeFileSync(`${folder}/nginx.conf`, configuration);
  const nginx = startDaemon(tool('sbin/nginx'),
    ['-c', `${folder}/nginx.conf`, '-e', 'stderr', '-g', 'daemon off; user nobody nogroup;']);
  test.after(async () => {
    await nginx.stop('SIGTERM');
    for (const replica of replicas) replica.child.kill('SIGKILL');
    nameServer.close();
  });

  async function send(path, init) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, init);
    const { status, headers } = response;
    const text = await response.text();
    const isJson = text && headers.get('content-type')?.includes('json');
    return { status, headers, text, body: isJson ? JSON.parse(text) : undefined };
  }
  const post = (path, body) => send(path, { method: 'POST', body });
  await until(async () => (await send('/healthz')).status === 200, () => nginx.log);
  return { port, replicaPort, replicas, hosts, addReplica, send, post };
}
