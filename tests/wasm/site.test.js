// Tests the folder that `make site` writes, from a sub-path of a static host: the editor, and the
// tile editor example with the module and with the service.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, it } from 'node:test';
import {
  Editor, launchFirefox, linkTo, PLAIN, waitForStatus, withEditor,
} from '../browser/editor.js';
import { tiledMap } from '../browser/maps.js';
import { Player } from '../browser/player.js';
import { launch, root } from '../support/service.js';
import { assertLike } from '../support/suite.js';
import { buildFolder } from './module.js';
import { serveFolder } from '../browser/static-host.js';

const siteFolder = `${buildFolder}/site`;

/** This character covers 80 px in a jump and is 10 px wide, so it clears a gap of up to 90 px. */
const REACH_LINK = linkTo({
  ...PLAIN, 'view': 'reach', 'jump.height': 48, 'jump.apex_time': 0.4, 'jump.distance': '',
  'jump.horizontal_speed': 100, 'jump.body.width': 10, 'character.coyote_time': 0,
});
const mapWithGap = (gap) => tiledMap({
  Walls: [[0, 160, 120, 32], [120 + gap, 160, 200 - gap, 32]],
  Things: [[15, 144, 10, 16, 'Player'], [290, 150, 8, 8, 'Coin']],
});

withEditor('the static site', (test) => {
  let host;
  before(async () => (host = await serveFolder(siteFolder)));
  after(() => host.close());

  test('shows in every view what the service shows', async (served, { open }) => {
    const site = await open(host.url);
    for (const view of ['jump', 'bounce', 'aim', 'throw', 'reach']) {
      const editors = [served, site];
      for (const editor of editors) await editor.click(`view-${view}`);
      const [expected, actual] = await Promise.all(editors.map((editor) => editor.snapshot()));
      assert.deepEqual(actual, expected);
      await site.assertStatus(await served.byId('status').getAttribute('data-tone'), /\w/);
    }
    assert.deepEqual(host.refused, []);
  });

  test('follows a drag, and exports frames and a command', async (_, { open }) => {
    const editor = await open(host.url + linkTo({ ...PLAIN, level: 'none' }));
    const scale = await editor.scale();
    await editor.drag('jump.apex', 0, 32 * scale);
    assertLike(await editor.number('jump.height'), 32, 1);
    assert.match(await editor.exported('csv'), /^t,x,y,/);
    assert.match(await editor.copied(() => editor.exportAs('copy-curl')),
      /^curl 'http:\/\/127\.0\.0\.1:8080\/jump'/);
  });

  test('checks a dropped level', async (_, { open }) => {
    const editor = await open(host.url + REACH_LINK);
    await editor.drop({ 'narrow.tmj': mapWithGap(70) });
    await editor.assertStatus('caution', /^1 of 1 reached.*no exit is set/);
    await editor.drop({ 'wide.tmj': mapWithGap(110) });
    await editor.assertStatus('bad', /^0 of 1 reached; Coin/);
    await editor.drop({ 'cave.tmx': readFileSync(`${root}api/examples/cave.tmx`, 'utf8') });
    assert.match(await editor.text('status'), /^\d+ of \d\d? reached/);
    assert.deepEqual(host.refused, []);
  });

  it('starts in Firefox', async (context) => {
    const browser = await launchFirefox();
    context.after(() => browser.close());
    const editor = new Editor(await browser.newPage());
    await editor.page.goto(host.url + REACH_LINK);
    await waitForStatus(editor, /floors/);
  });

  test('says so if the module is missing', async ({ page }, { errors }) => {
    const broken = await serveFolder(siteFolder, (name, bytes) => name !== 'arcd.wasm' && bytes);
    await page.goto(broken.url);
    await waitForStatus(new Editor(page), /Could not start.*arcd\.wasm: the server answered 404/);
    assert.match(errors.pop(), /404/);
    broken.close();
  });
});

withEditor('a service that has the module', (test) => {
  test('plays in the module, and answers the views itself', async (_, { open }) => {
    const served = await launch(`${buildFolder}/arcd-with-wasm`, ['--port', '0']);
    const editor = await open(`${served.url}/${REACH_LINK}`);
    await editor.drop({ 'narrow.tmj': mapWithGap(70) });
    const paths = [];
    editor.page.on('request', (request) => paths.push(new URL(request.url()).pathname));
    const player = await new Player(editor).start();
    await player.hold(['ArrowRight'], 30);
    assertLike(await player.shown(), { frame: 30, x: 70, y: 160 });
    assert.ok(paths.includes('/arcd.wasm') && paths.includes('/jump') && !paths.includes('/play'));
    await served.stop();
  });
});

/** The page's position of the middle of a cell of the example's grid. */
async function cellAt(page, column, row) {
  const { x, y } = await page.locator('canvas').boundingBox();
  return [x + 32 * column + 16, y + 32 * row + 16];
}

async function stroke(page, brush, from, to = from) {
  await page.getByLabel(brush, { exact: true }).check();
  await page.mouse.move(...await cellAt(page, ...from));
  await page.mouse.down();
  await page.mouse.move(...await cellAt(page, ...to), { steps: 20 });
  await page.mouse.up();
}

/** Waits until the canvas has a colour within a pixel of a point in the level's coordinates. */
const waitForColour = (page, x, y, colour) => page.waitForFunction(([left, top, wanted]) => {
  const { data } = document.querySelector('canvas').getContext('2d').getImageData(left, top, 3, 3);
  return data.some((_, i) => i % 4 === 0 && wanted.every((part, k) => data[i + k] === part));
}, [Math.round(2 * x) - 1, Math.round(2 * y) - 1, colour]);

withEditor('the tile editor example', (test) => {
  for (const backend of ['module', 'service']) {
    test(`previews arcs and checks each stroke with the ${backend}`, async (editor, context) => {
      const { page } = editor;
      const { url } = context.service;
      const host = await serveFolder(siteFolder, (name, bytes) => (
        backend === 'service' && name === 'examples/tiles.js'
          ? String(bytes).replace('SERVICE = \'\'', `SERVICE = '${url}'`)
          : bytes));
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      await page.goto(`${host.url}examples/tiles.html`);
      const waitForVerdict = (text) => page.locator('#verdict').filter({ hasText: text }).waitFor();
      await waitForVerdict('can be finished');

      // The pointer is inside the ground, whose top is at y = 176. The jump peaks 42 above it,
      // after 0.33 s at 110. The loot peaks at 170² / 1400, after 170 / 700 s at 45.
      await page.mouse.move(...await cellAt(page, 3, 11));
      await waitForColour(page, 56 + 36.3, 176 - 42, [0x1f, 0x6f, 0xeb]);
      await waitForColour(page, 56 - 36.3, 176 - 42, [0x1f, 0x6f, 0xeb]);
      await waitForColour(page, 56 + 10.93, 176 - 20.64, [0xf0, 0x7c, 0x00]);
      if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

      await stroke(page, 'Wall', [13, 0], [13, 10]);
      await waitForVerdict('cannot be finished: Coin and Exit out of reach');
      await stroke(page, 'Erase', [13, 0], [13, 10]);
      await waitForVerdict('can be finished');
      await stroke(page, 'Erase', [2, 10]);
      await waitForVerdict(/arcd says: .*Player/);
      if (backend === 'service') assert.match(context.errors.pop(), /422/);
      await stroke(page, 'Player', [1, 10]);
      await waitForVerdict('can be finished');

      assert.equal(requests.includes(`${url}/reach`), backend === 'service');
      assert.equal(requests.includes(`${host.url}arcd.wasm`), backend === 'module');
      host.close();
    });
  }
});
