// Tests how long `arcd healthcheck` waits for a reply.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { it } from 'node:test';
import { binary, cleanEnvironment, root } from '../support/service.js';

const timeoutSeconds
  = Number(/HEALTHCHECK .*--timeout=(\d+)s/.exec(readFileSync(`${root}Dockerfile`))[1]);

it('the health check waits for a silent server until the Dockerfile\'s timeout', async (t) => {
  const server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');

  const start = performance.now();
  const args = ['healthcheck', '--port', `${server.address().port}`];
  const [error, , stderr] = await new Promise((resolve) => {
    execFile(binary, args, { env: cleanEnvironment }, (...outcome) => resolve(outcome));
  });
  assert.equal(error?.code, 1);
  assert.match(stderr, new RegExp(`no answer in ${timeoutSeconds} seconds\n$`));
  assert.ok(performance.now() - start >= 1000 * timeoutSeconds);
});
