// Tests a server that has fewer file descriptors than --max-connections needs.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { binary, launch } from '../support/service.js';
import { connect, head, until } from '../support/socket.js';

const MAX_DESCRIPTORS = 44;

/**
 * Returns the server's runnable threads. A thread that spins is always among them, however busy the
 * machine is.
 */
function runningThreads({ child }) {
  const tasks = `/proc/${child.pid}/task`;
  return readdirSync(tasks).filter((task) => /\) R /.test(readFileSync(`${tasks}/${task}/stat`)));
}

// With 12 threads, some have no connection when the descriptors run out.
for (const threads of ['1', '12']) {
  it(`with --threads ${threads} and no descriptor left, arcd waits and warns once`, async (t) => {
    const flags = ['--port', '0', '--threads', threads, '--timeout', '600'];
    const script = `ulimit -n ${MAX_DESCRIPTORS} && exec "$@"`;
    const service = await launch('sh', ['-c', script, 'sh', binary, ...flags]);
    t.after(() => service.child.kill('SIGKILL'));
    const clients = [];
    while (clients.length < 2 * MAX_DESCRIPTORS) {
      clients.push(await connect(service, head('GET /healthz')));
    }
    await until('the notice', () => service.output.stderr.includes('descriptors'));

    await until('every thread to sleep', async () => {
      for (let sample = 0; sample < 5; sample++, await sleep(7)) {
        if (runningThreads(service).length) return false;
      }
      return true;
    });
    for (const client of clients) {
      assert.equal((await client.reply().finally(client.close)).status, 200);
    }
    await service.stop();
    assert.match(service.output.stderr, /^listening .*\narcd: out of file descriptors.*\n$/);
  });
}
