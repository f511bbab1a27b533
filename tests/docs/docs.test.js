// Tests that the documentation is true. It runs the shell examples of the README and of the pages
// that show replies, and checks the make targets and links that the pages name. In an example, the
// comment after a command is the expected output, in which … stands for any text.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, relative } from 'node:path';
import { it } from 'node:test';
import { binary, cleanEnvironment, root } from '../support/service.js';
import { withService } from '../support/suite.js';

const readPage = (page) => readFileSync(root + page, 'utf8');
const pages = [
  'README.md',
  ...readdirSync(`${root}docs`)
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const escapeRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

// These tests run make on the build folder of the binary under test.
const buildVariable = `BUILD=${relative(root, dirname(binary))}`;
const makeOptions = { cwd: root, env: { ...cleanEnvironment, MAKEFLAGS: '', ARCD_PORT: '0' } };
const make = (...args) =>
  execFileSync('make', ['-s', buildVariable, ...args], { ...makeOptions, encoding: 'utf8' });

withService('the documentation', (service) => {
  for (const page of [
    'README.md', 'docs/api.md', 'docs/command-line.md', 'docs/feel.md', 'docs/collision.md',
    'docs/throws.md', 'docs/controller.md', 'docs/play.md', 'docs/reach.md', 'docs/playthrough.md',
    'docs/check.md', 'docs/grids.md',
  ]) {
    it(`shows the real output of each command in ${page}`, (test) => {
      const cwd = mkdtempSync(`${tmpdir()}/arcd-docs-`);
      symlinkSync(`${root}api`, `${cwd}/api`);
      test.after(() => rmSync(cwd, { recursive: true }));
      const blocks = [...readPage(page).matchAll(/^```sh\n(.*?)^```/gms)]
        .map((match) => match[1])
        .filter((block) => block !== 'make run\n');
      assert.ok(blocks.length > 0);
      for (const block of blocks) {
        const expected = block.match(/(?<=^# ).*/gm) ?? [];
        // Each expected output is replaced by a separator, which splits the real output.
        const script = block
          .replace(/^# .*/gm, 'echo =====')
          .replaceAll('localhost:8080', service.url)
          .replace(/build\/arcd|^arcd(?= )/gm, binary)
          .replaceAll('curl ', 'curl -sS ');
        const outputs = execFileSync('sh', ['-ec', script], { cwd, encoding: 'utf8' })
          .split('=====\n');
        assert.equal(outputs.pop(), '', 'a command has output that the page does not show');
        for (const [index, output] of outputs.entries()) {
          assert.match(
            output.trim(),
            new RegExp(`^${expected[index].split('…').map(escapeRegExp).join('.*')}$`, 's'),
          );
        }
      }
    });
  }

  it('starts the service with make run', async () => {
    // The child gets its own process group, so that one signal stops both make and arcd.
    const child = spawn('make', ['-s', buildVariable, 'run'], { ...makeOptions, detached: true });
    try {
      let stderr = '';
      for await (const text of child.stderr.iterator({ destroyOnReturn: false })) {
        if (/listening on .*\n/.test((stderr += text))) break;
      }
      const reply = await fetch(
        `${/listening on (\S+)/.exec(stderr)[1]}/jump?height=3&apex_time=0.5`,
      );
      assert.equal((await reply.json()).gravity, -24);
    } finally {
      process.kill(-child.pid, 'SIGTERM');
      await once(child, 'exit');
    }
  });

  it('installs a binary with make install that works outside the checkout', () => {
    const folder = mkdtempSync(`${tmpdir()}/arcd-install-`);
    make('install', `DESTDIR=${folder}`, 'PREFIX=/opt');
    const reply = execFileSync(`${folder}/opt/bin/arcd`, ['jump', 'g=24', 'v0=12'], {
      cwd: folder,
    });
    rmSync(folder, { recursive: true });
    assert.equal(JSON.parse(reply).height, 3);
  });

  it('mentions only make targets that exist, and links only to files that exist', () => {
    const targets = make('help').match(/^\S+/gm);
    for (const page of pages) {
      for (const [, target] of readPage(page).matchAll(/`make ([a-z][a-z-]*)/g)) {
        assert.ok(targets.includes(target), `${page} names make ${target}`);
      }
      for (const [, link] of readPage(page).matchAll(/\]\((?!\w+:)([^)#]+)/g)) {
        assert.ok(existsSync(`${root}${dirname(page)}/${link}`), `${page} links to ${link}`);
      }
    }
  });
});
