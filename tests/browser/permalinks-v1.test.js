// Tests that version 1 permalinks still open, since people keep them. Links may be added to
// links-v1.json, but the existing ones must never change.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assertLike } from '../support/suite.js';
import { withEditor } from './editor.js';
import { ldtkProject } from './maps.js';

const links = JSON.parse(readFileSync(new URL('links-v1.json', import.meta.url), 'utf8'));

withEditor('version 1 links', (test) => {
  test('with the sample level', async (_, { open }) => {
    const editor = await open(links.sample);
    assert.equal(await editor.byId('link-errors').textContent(), '');
    // Gravity is 512, and the island's top is 48 under the apex.
    assertLike(await editor.figure('Air time'), 0.5 + Math.sqrt(2 * 48 / 512));
    for (const [view, text] of [['bounce', /^Arrives x 336, y 272/], ['aim', /x 448, y 120/]]) {
      await editor.click(`view-${view}`);
      assert.match(await editor.byId('status').textContent(), text);
    }
  });

  test('with a packed level', async (_, { open }) => {
    const editor = await open(links.packed);
    assert.match(await editor.byId('level-name').textContent(), /room\.tmj/);
    assert.equal(await editor.byId('status').textContent(), 'Lands x 272, y 160, after 1 s');
  });

  test('with the level omitted', async (_, { open }) => {
    const editor = await open(links.omitted);
    await editor.drop({ 'world.ldtk': ldtkProject({ Cellar: 8, Attic: 11 }) });
    assert.equal(await editor.byId('level-choice').inputValue(), 'Attic');
    assert.match(await editor.link(), /level\.pick=solid%7CWalls%3A1(&|$)/);
  });

  test('without a ground, a throw is planned on flat ground', async (editor) => {
    assert.equal(await editor.byId('bounce.ground').inputValue(), 'flat');
    assert.deepEqual(await editor.page.locator('#report dd data').allTextContents()
      .then((figures) => figures.slice(2)), ['48.889', '4']);
    await editor.assertStatus('bad', /^No floor there/);
  }, { link: '#v=1&view=bounce&bounce.origin.x=96&bounce.origin.y=176&bounce.distance=88' });

  test('apex hang applies to the second jump too', async (editor) => {
    // Gravity 512 is halved under a speed of 64, so v² - 64² + 2·64² = 2·512·16.
    assertLike(await editor.figure('Second jump velocity'), -Math.sqrt(2 * 512 * 16 - 64 ** 2));
  }, {
    link: '#v=1&level=none&jump.apex_time=&jump.gravity=512&jump.events.0.time=0.6'
      + '&jump.events.0.height=16',
  });

  test('Unity keeps the rate that the link gave it', async (editor) => {
    assert.match(await editor.text('settings-text'), /fixedDeltaTime = 0\.04$/m);
  }, { link: '#v=1&level=none&jump.engine.name=unity&fps=25' });
});
