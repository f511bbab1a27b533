// Tests that version 1 permalinks still open, since people keep them. Links may be added to
// links-v1.json, but the existing ones must never change. saved-by-releases.json has links and
// IndexedDB records as each release wrote them, and their tests expect what that release showed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assertLike } from '../support/suite.js';
import { withEditor } from './editor.js';
import { bigMap, ldtkProject } from './maps.js';

const [links, releases] = ['links-v1.json', 'saved-by-releases.json']
  .map((name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8')));

/** Puts records into the browser's storage, laid out as the release 70aff48 left it. */
const storeProjects = ({ page }, records) => page.evaluate((all) => new Promise((resolve) => {
  const request = indexedDB.open('arcd', 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore('projects', { keyPath: 'id' }).createIndex('used', 'used');
  request.onsuccess = () => {
    const transaction = request.result.transaction('projects', 'readwrite');
    for (const record of all) transaction.objectStore('projects').put(record);
    transaction.oncomplete = () => resolve();
  };
}), records);

/** Asserts that the whole link was read, and what the Level card and the status line say. */
async function assertShows(editor, level, status) {
  assert.equal(await editor.text('link-errors'), '');
  assert.equal(await editor.page.locator('#level-name small').textContent(), level);
  assert.match(await editor.text('status'), status);
}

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

  test('of a830a6b, with a picked layer in the second level', async (editor) => {
    await assertShows(editor, '320 × 192 px, 2 solids', /^Lands x 167\.4, y 144, after 0\.933 s/);
  }, { link: releases.a830a6b.packed });

  for (const [release, { omitted }] of Object.entries(releases)) {
    test(`of ${release}, with picks for a level that was too big`, async (editor) => {
      await editor.drop({ 'big.tmj': bigMap });
      await assertShows(editor, '320 × 192 px, 4002 solids', /^Lands x 165\.1, y 140, after 0\.915/);
    }, { link: omitted });
  }

  test('of 70aff48, with a pick in the sample', async (editor) => {
    assert.match(await editor.text('level-name'), /10 solids, 2 hazards, 7 markers$/);
    assert.equal(await editor.role('Ledges').inputValue(), 'hazard');
  }, { link: releases['70aff48'].sample });

  test.everywhere('of 70aff48, without and with its stored files', async (editor, { open }) => {
    const { packed, stored } = releases['70aff48'];
    await assertShows(editor, '320 × 192 px, 2 solids, 4 markers', /^3 of 3 reached.*3 of 3 floors/);

    await storeProjects(editor, stored);
    const owner = await open(packed);
    await assertShows(owner, '320 × 192 px, 2 solids, 4 markers', /^3 of 3 reached.*3 of 3 floors/);
    // That release's picks replace the whole guess, so the lava that they do not name stays off.
    assert.equal(await owner.role('Lava').inputValue(), 'none');
    assert.match(await owner.text('level-details'), /“Lava” looks like a hazard/);
    await owner.set({ 'level-choice': 'a.tmj' });
    await owner.reload();
    await assertShows(owner, '320 × 192 px, 3 solids, 2 markers', /^2 of 2 reached.*4 of 4 floors/);
    assert.equal(await owner.role('shelf').inputValue(), 'one_way');
    assert.match(await owner.text('markers'), /Placed exit/);
    await owner.click('view-jump');
    assert.equal(await owner.number('jump.origin.x'), 21);
  }, { link: releases['70aff48'].packed });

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
