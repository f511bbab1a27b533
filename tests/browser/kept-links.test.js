// Links that people have kept. They must open for ever: add to links-v1.json, and change nothing.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assertLike } from '../support/suite.js';
import { withEditor } from './editor.js';
import { ldtkProject } from './maps.js';

const links = JSON.parse(readFileSync(new URL('links-v1.json', import.meta.url), 'utf8'));

withEditor('version 1 links', (test) => {
  test('with the sample level', async (_, { open }) => {
    const editor = await open(links.sample);
    assert.equal(await editor.at('link-faults').textContent(), '');
    // Gravity is 512, and the island's top is 48 under the apex.
    assertLike(await editor.figure('Air time'), 0.5 + Math.sqrt(2 * 48 / 512));
    for (const [view, text] of [['bounce', /^Arrives x 336, y 272/], ['aim', /x 448, y 120/]]) {
      await editor.click(`view-${view}`);
      assert.match(await editor.at('verdict').textContent(), text);
    }
  });

  test('with a packed level', async (_, { open }) => {
    const editor = await open(links.packed);
    assert.match(await editor.at('level-name').textContent(), /room\.tmj/);
    assert.equal(await editor.at('verdict').textContent(), 'Lands x 272, y 160, after 1 s');
  });

  test('with the level omitted', async (_, { open }) => {
    const editor = await open(links.omitted);
    await editor.drop({ 'world.ldtk': ldtkProject({ Cellar: 8, Attic: 11 }) });
    assert.equal(await editor.at('level-choice').inputValue(), 'Attic');
    assert.equal(await editor.at('only-0').inputValue(), '1');
  });
});
