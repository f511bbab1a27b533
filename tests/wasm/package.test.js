// Tests build/arcd-client.tgz as users get it: installed outside the checkout, and used from Node,
// TypeScript, Vite and a plain script tag. It also tests the service that serves the module.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { launchChromium, launchFirefox } from '../browser/editor.js';
import { launch, root } from '../support/service.js';
import { assertLike } from '../support/suite.js';
import { buildFolder, moduleBytes } from './module.js';
import { serveFolder } from '../browser/static-host.js';

/** The jump starts on the floor at y = 144, and lasts 0.66 s at 110. */
const expectedWith = (worker) =>
  ({ landing: [40 + 0.66 * 110, 144], complete: true, wasAborted: worker, refusal: 'closed' });
const EXPECTED = [false, true].map(expectedWith);

/** Returns a script that runs use.js with these two modules, and passes its result to `report`. */
const scriptWith = (client, wasm, report) => `
  import * as client from '${client}';
  import * as wasm from '${wasm}';
  import { useArcd } from './use.js';
  useArcd(client, wasm).then(JSON.stringify, (error) => JSON.stringify(String(error)))
    .then(${report});`;

const pageWith = (client, wasm) => `<!doctype html><title>arcd</title><body><script type="module">${
  scriptWith(client, wasm, '(text) => (document.body.innerHTML = `<output>${text}</output>`)')
}</script>`;

describe('the npm package', () => {
  const folder = mkdtempSync(join(tmpdir(), 'arcd-package-'));
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const run = (command, ...args) => {
    try {
      return execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
    } catch ({ stdout, stderr }) {
      return assert.fail(stdout + stderr);
    }
  };
  let service;

  before(async () => {
    cpSync(new URL('consumer', import.meta.url), folder, { recursive: true });
    cpSync(`${root}api/examples/hero.json`, join(folder, 'hero.json'));
    write('package.json', '{"type": "module"}');
    run('npm', 'install', '--offline', '--no-audit', '--no-fund', `${buildFolder}/arcd-client.tgz`);

    const installed = './node_modules/arcd-client';
    write('plain.html', pageWith(`${installed}/client.js`, `${installed}/wasm.js`));
    write('index.html', pageWith('arcd-client', 'arcd-client/wasm'));
    run(`${root}tests/wasm/node_modules/.bin/vite`, 'build', '--base', './');
    service = await launch(`${buildFolder}/arcd-with-wasm`, ['--port', '0']);
  });
  after(async () => {
    rmSync(folder, { recursive: true });
    await service.stop();
  });

  it('runs in Node', () => {
    write('main.js', scriptWith('arcd-client', 'arcd-client/wasm', 'console.log'));
    assertLike(JSON.parse(run(process.execPath, 'main.js')), EXPECTED);
  });

  it('has types that accept an imported hero.json, and refuse mistakes', () => {
    run(`${root}tests/node_modules/.bin/tsc`, '--strict', '--module', 'nodenext', '--target',
      'es2022', '--resolveJsonModule', '--outDir', 'out', 'types.ts');
    assertLike(JSON.parse(run(process.execPath, 'out/types.js')), [80.6, 72.6, false, true]);
  });

  it('has the licences of the libraries in the module', () => {
    const notices = readFileSync(join(folder, 'node_modules/arcd-client/NOTICES.txt'), 'utf8');
    for (const name of ['cjson', 'expat', 'libunistring', 'libzstd', 'zlib', 'wasi-libc']) {
      assert.match(notices, new RegExp(`^=+ ${name}/.*\n\n\\s*[^=\\s]`, 'm'));
    }
  });

  it('has the module that `make with-wasm` serves', async () => {
    const response = await fetch(`${service.url}/arcd.wasm`);
    assert.equal(response.headers.get('content-type'), 'application/wasm');
    assert.ok(moduleBytes.equals(Buffer.from(await response.arrayBuffer())));
  });

  for (const [name, start] of [['Chromium', launchChromium], ['Firefox', launchFirefox]]) {
    it(`runs in ${name}, from a script tag and from a Vite build`, async (test) => {
      const [plain, built] = [await serveFolder(folder), await serveFolder(join(folder, 'dist'))];
      const browser = await start();
      test.after(() => Promise.all([browser, plain, built].map((each) => each.close())));
      const page = await browser.newPage();
      for (const url of [`${plain.url}plain.html`, built.url]) {
        await page.goto(url);
        const result = await page.locator('output').textContent({ timeout: 120_000 });
        assertLike(JSON.parse(result), EXPECTED, undefined, `${url} gave ${result}, whose reply`);
      }

      // A page of another origin may also import the module from the service.
      assert.equal(await page.evaluate(async (url) => {
        const arcd = await (await import(`${url}/wasm.js`)).loadArcd();
        return arcd.sync.jump({ height: 3, apex_time: 0.5 }).gravity;
      }, service.url), -24);
    });
  }
});
