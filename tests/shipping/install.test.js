// Tests installation from the Debian package and from source, and need.sh, which installs the
// build dependencies.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, it } from 'node:test';
import { build, EXAMPLES, installedIn, packageIn } from '../library/support.js';
import { binary, launch, root } from '../support/service.js';
import { assertServesBoth, run, scratchFolder } from './support.js';

const filesIn = (folder) =>
  run('find', [folder, '-not', '-type', 'd', '-printf', '/%P\n']).trim().split('\n').sort();

async function assertWorks(installed) {
  const service = await launch(installed, ['--port', '0'], { cwd: '/' });
  try {
    await assertServesBoth(service);
    assert.equal((await service.send('/openapi.json')).status, 200);
  } finally {
    await service.stop();
  }
}

function assertLinks(library) {
  const [{ source, output }] = EXAMPLES;
  assert.equal(build(library, source).run(), output);
}

describe('installing', () => {
  it('works from the Debian package', async () => {
    const architecture = run('dpkg', ['--print-architecture']).trim();
    const deb = `${dirname(binary)}/arcd_${process.env.ARCD_VERSION}_${architecture}.deb`;
    assert.match(run('dpkg-deb', ['--field', deb, 'Depends']), /libmicrohttpd12\S* \(>= /);
    assert.match(run('dpkg-deb', ['--field', deb, 'Maintainer']), /^.+ <.+>\n$/);

    // Install into a scratch root that has a copy of this machine's package list, so that dpkg can
    // check the dependencies.
    const target = scratchFolder();
    cpSync('/var/lib/dpkg/status', `${target}/var/lib/dpkg/status`);
    const dpkg = (...args) => run('dpkg', [`--root=${target}`, '--log=/dev/null', ...args]);
    dpkg('--no-triggers', '--install', deb);
    assert.equal(dpkg('--verify', 'arcd'), '');
    await assertWorks(`${target}/usr/bin/arcd`);
    assertLinks(packageIn(target));
    dpkg('--no-triggers', '--purge', 'arcd');
    assert.equal(run('find', [target, '-path', `${target}/usr/*arcd*`]), '');
  });

  it('works from a clone, with PREFIX and DESTDIR, once the clone is gone', async () => {
    const folder = scratchFolder();
    const clone = `${folder}/clone`;
    run('git', ['clone', '--quiet', `file://${root}`, clone]);
    const make = (...args) =>
      run('env', ['-u', 'MAKEFLAGS', 'make', '-j2', '-C', clone, 'CFLAGS=-Og', ...args]);

    make('install', `PREFIX=${folder}/with space`);
    make('install', `DESTDIR=${folder}/stage`);
    make('install', `DESTDIR=${folder}/stage`, 'PREFIX=/opt/arcd');
    make('uninstall', `DESTDIR=${folder}/stage`, 'PREFIX=/opt/arcd');
    assert.ok(existsSync(`${folder}/stage/opt/arcd/bin`));
    assert.deepEqual(filesIn(`${folder}/stage`), [
      'bin/arcd', 'include/arcd.h', 'lib/libarcd.a', 'lib/libarcd.so', 'lib/libarcd.so.0',
      `lib/libarcd.so.${process.env.ARCD_VERSION}`, 'lib/pkgconfig/arcd.pc',
    ].map((file) => `/usr/local/${file}`));

    rmSync(clone, { recursive: true });
    await assertWorks(`${folder}/with space/bin/arcd`);
    await assertWorks(`${folder}/stage/usr/local/bin/arcd`);
    assertLinks(installedIn(`${folder}/with space/lib`));
  });
});

describe('need.sh', () => {
  /**
   * Runs need.sh with a PATH that has only sh, env, grep and `commands`, given as { name: script }.
   */
  function need(wanted, commands) {
    const bin = `${scratchFolder()}/bin`;
    mkdirSync(bin);
    for (const name of ['sh', 'env', 'grep']) symlinkSync(`/bin/${name}`, `${bin}/${name}`);
    for (const [name, script] of Object.entries(commands)) {
      writeFileSync(`${bin}/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    }
    return spawnSync(`${root}src/make/need.sh`, wanted, { env: { PATH: bin }, encoding: 'utf8' });
  }
  const wanted = ['dash=sh', 'one=absent', 'two-dev=two.pc'];
  const debian = { 'id': 'echo 0', 'dpkg-query': 'exit 1', 'apt-get': 'echo "ran $*"' };

  it('is silent when nothing is missing', () => {
    const { status, stderr } = need(['dash=sh'], debian);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  });

  it('prints the command, then runs it', () => {
    const { status, stderr } = need(wanted, debian);
    assert.equal(status, 0);
    assert.match(stderr, /^env .* one two-dev\nran .* update.*\nran .* install.* one two-dev\n$/);
  });

  it('installs although one of the package sources cannot be updated', () => {
    const { stderr } = need(wanted, { ...debian, 'apt-get': 'echo "ran $*"; exit 100' });
    assert.match(stderr, /ran .* install/);
  });

  it('fails when the installation does', () => {
    assert.equal(need(wanted, { ...debian, 'apt-get': 'exit 100' }).status, 100);
  });

  it('uses sudo for a user, and without sudo says what root must run', () => {
    const user = { ...debian, id: 'echo 1000' };
    assert.match(need(wanted, { ...user, sudo: '"$@"' }).stderr, /^sudo .*\nran /);
    const { status, stderr } = need(wanted, user);
    assert.equal(status, 1);
    assert.match(stderr, /^Run this as root.*apt-get install one two-dev\n$/);
  });

  it('names the packages on a system without apt', () => {
    const { status, stderr } = need(wanted, {});
    assert.equal(status, 1);
    assert.match(stderr, /equivalents of these Debian packages.*: one two-dev\n$/);
  });
});
