// docker/nginx.conf on a real nginx, over two replicas, with a stand-in for Docker's name server.
import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { startService } from '../support/service.js';
import { freePorts, readSource, scratchFolder, startDaemon, tool, until } from './support.js';

/** Answers each question with the IPv4 addresses in `hosts` (RFC 1035, section 4.1). */
async function startNameServer(hosts) {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  socket.on('message', (question, { port, address }) => {
    const answers = [...hosts].map((host) =>
      Buffer.from([0xc0, 12, 0, 1, 0, 1, 0, 0, 2, 88, 0, 4, ...host.split('.').map(Number)]));
    const reply = Buffer.concat([question, ...answers]);
    reply.writeUInt16BE(0x8180, 2);
    reply.writeUInt16BE(answers.length, 6);
    socket.send(reply, port, address);
  });
  await once(socket, 'listening');
  return socket;
}

/** The sum of a replica's samples whose line matches `pattern`. */
export async function metric(replica, pattern) {
  const lines = (await replica.send('/metrics')).text.split('\n');
  return lines.filter((line) => line.startsWith('arcd_') && pattern.test(line))
    .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

/** Stops with `test`. `flags` has the flags of each replica; `hosts` is what nginx is told of. */
export async function startCluster(test, flags = [[], []]) {
  const [port, replicaPort] = await freePorts(2);
  const replicas = [];
  const hosts = new Set();
  async function addReplica(own = []) {
    const host = `127.0.0.${replicas.length + 2}`;
    const replica = await startService(['--host', host, '--port', replicaPort, ...own]);
    replicas.push({ ...replica, host });
    hosts.add(host);
    return replicas.at(-1);
  }
  for (const own of flags) await addReplica(own);
  const names = await startNameServer(hosts);

  const folder = scratchFolder();
  chmodSync(folder, 0o755); // nginx's workers are not root
  let configuration = readSource('docker/nginx.conf');
  for (const [from, to] of [
    [' /tmp/', ` ${folder}/`],
    ['resolver 127.0.0.11', `resolver 127.0.0.1:${names.address().port}`],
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
    names.close();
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
