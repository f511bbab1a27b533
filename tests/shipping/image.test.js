// Tests the image's root file system by running it as the Dockerfile specifies, in a chroot and a
// PID namespace.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { before, describe, it } from 'node:test';
import { savedForms } from '../support/encodings.js';
import { binary, cleanEnvironment, launch, root } from '../support/service.js';
import { assertLike } from '../support/suite.js';
import {
  JUMP, JUMP_REPLY, assertServesBoth, readSource, run, scratchFolder, until,
} from './support.js';

const lastStage = readSource('Dockerfile').split(/^FROM scratch$/m)[1];
const instruction = (name) => new RegExp(`^${name} (.*)`, 'm').exec(lastStage)[1];
const user = instruction('USER');
const environment = Object.fromEntries([instruction('ENV').split('=')]);
const entrypoint = JSON.parse(instruction('ENTRYPOINT'));
const healthcheck = JSON.parse(instruction('HEALTHCHECK.* CMD'));

const image = process.env.IMAGE_ROOT ?? `${scratchFolder()}/root`;
const find = (...args) => run('find', [image, ...args]).split('\n').filter(Boolean);

/** Returns the arguments for `unshare` that run `command` as process 1 of the read-only image. */
function containerArguments(command) {
  const script = `mount --bind -o ro "$0" "$0" && exec chroot --userspec=${user} "$0" "$@"`;
  return ['--mount', '--pid', '--fork', 'sh', '-c', script, image, ...command];
}

async function startContainer(test) {
  const env = { ...environment, ARCD_PORT: '0' };
  const service = await launch('unshare', containerArguments(entrypoint), { env });
  const pid = Number(run('pgrep', ['-P', service.child.pid]));
  test.after(() => service.child.exitCode === null && process.kill(pid, 'SIGKILL'));
  return { ...service, pid };
}

function runHealthcheck(port) {
  const env = { ...cleanEnvironment, ...environment, ARCD_PORT: port };
  return run('unshare', containerArguments(healthcheck), { env });
}

describe('the image', () => {
  before(() => process.env.IMAGE_ROOT ?? run(`${root}docker/rootfs.sh`, [binary, image]));

  it('is under 15 MB', (test) => {
    const bytes = parseInt(run('du', ['-sb', image]));
    test.diagnostic(`${bytes} bytes`);
    assert.ok(bytes < 15e6);
  });

  const skip = !process.env.IMAGE_ROOT && 'only the Dockerfile builds the module';
  it('serves the WebAssembly module', { skip }, async (test) => {
    const response = await fetch(`${(await startContainer(test)).url}/arcd.wasm`);
    assert.equal(response.headers.get('content-type'), 'application/wasm');
    const module = await WebAssembly.compile(await response.arrayBuffer());
    assert.ok(WebAssembly.Module.exports(module).some(({ name }) => name === 'arc_wasm_answer'));
  });

  it('holds one program, and nothing that its user could change', () => {
    assert.deepEqual(find('-type', 'f', '-perm', '/111', '!', '-name', '*.so*'),
      [image + entrypoint[0]]);
    assert.deepEqual(find('-perm', '/6022', '-o', '!', '-user', 'root'), []);
  });

  it('has a hardened and stripped binary', () => {
    const elf = run('readelf', ['-WlSd', '--dyn-syms', image + entrypoint[0]]);
    assert.match(elf, /FLAGS_1.* PIE/);
    assert.match(elf, /GNU_RELRO/);
    assert.match(elf, /BIND_NOW/);
    assert.match(elf, /GNU_STACK.* RW /);
    assert.match(elf, /__stack_chk_fail/);
    assert.match(elf, /__v?snprintf_chk/);
    assert.doesNotMatch(elf, / RWE |TEXTREL|RPATH|RUNPATH|\.symtab|\.debug_/);
  });

  it('has the notice of each library, and each licence that a notice refers to', () => {
    const packages = readdirSync(`${image}/var/lib/dpkg/status.d`);
    const owned = run('dpkg-query', ['-L', ...packages]);
    for (const library of find('-name', '*.so*', '-printf', '%f\n')) {
      assert.ok(owned.includes(`/${library}\n`), `${library} is not credited`);
    }
    const notices = find('-name', 'copyright').map((path) => readFileSync(path));
    assert.equal(notices.length, packages.length);
    const licences = notices.join().match(/\/usr\/share\/common-licenses\/[\w.-]*\w/g);
    assert.ok(licences.some((path) => path.endsWith('LGPL-2.1')));
    assert.deepEqual(licences.filter((path) => !existsSync(image + path)), []);
  });

  it('serves on 0.0.0.0 as process 1, unprivileged and read-only', async (test) => {
    const service = await startContainer(test);
    assert.equal(new URL(service.url).hostname, '0.0.0.0');
    const status = readFileSync(`/proc/${service.pid}/status`, 'utf8');
    assert.match(status, /^NSpid:.*\t1$/m);
    assert.match(status, /^Uid:(\t65532){4}$/m);
    assert.match(status, /^CapEff:\t0+$/m);
    assert.match(readFileSync(`/proc/${service.pid}/mounts`, 'utf8'), /^\S+ \/ \S+ ro,.*\n$/);
    await assertServesBoth(service);
  });

  it('reads UTF-16 and UTF-32, and folds letter case', () => {
    const layer = '<layer name="έδαφος" width="1" height="1"><data encoding="csv">1</data></layer>';
    const map = `<map width="1" height="1" tilewidth="8" tileheight="8">${layer}</map>`;
    const command = containerArguments([...entrypoint, 'level', '-', 'solid=ΈΔΑΦΟΣ']);
    for (const [encoding, input] of Object.entries(savedForms(map))) {
      const reply = run('unshare', command, { input });
      assert.deepEqual(JSON.parse(reply).solids, [{ x: 0, y: 0, width: 8, height: 8 }], encoding);
    }
  });

  it('passes its HEALTHCHECK only while it serves', async (test) => {
    const service = await startContainer(test);
    assert.equal(runHealthcheck(service.port), 'ok\n');
    process.kill(service.pid, 'SIGTERM');
    await service.exited;
    assert.throws(() => runHealthcheck(service.port), { status: 1, message: /no healthy server/ });
  });

  it('finishes a request in flight at SIGTERM, and exits with 0', async (test) => {
    const service = await startContainer(test);
    const headers = { Expect: '100-continue' };
    const upload = request(`${service.url}/jump`, { method: 'POST', headers });
    await once(upload, 'continue');
    process.kill(service.pid, 'SIGTERM');
    await until(() => service.send('/healthz').then(() => false, () => true));

    const [reply] = await once(upload.end(JSON.stringify(JUMP)), 'response');
    assertLike(await json(reply), JUMP_REPLY);
    assert.deepEqual(await service.exited, [0, null]);
  });
});
