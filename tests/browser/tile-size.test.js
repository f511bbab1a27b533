// Tests which values follow the tile size when a level is opened.
import assert from 'node:assert/strict';
import { linkTo, withEditor } from './editor.js';
import { tiledMap } from './maps.js';

/** Returns a map with this tile size, whose exit is on a step that is 100 px high. */
const stepMap = (size) => JSON.stringify({
  ...JSON.parse(tiledMap({
    Walls: [[0, 160, 320, 32], [200, 60, 120, 100]],
    Things: [[16, 144, 16, 16, 'Start'], [296, 44, 16, 16, 'Exit']],
  })),
  width: 320 / size, height: 192 / size, tilewidth: size, tileheight: size,
});

const readJump = (editor) => Promise.all(['height', 'distance', 'body.width']
  .map((name) => editor.number(`jump.${name}`)));

withEditor('tile size', (test) => {
  test.everywhere('typed values stay, and one click scales them', async (editor) => {
    await editor.set({ 'jump.height': 70 });
    await editor.drop({ 'big.tmj': stepMap(32) });
    assert.deepEqual(await readJump(editor), [70, 160, 12]);
    assert.match(await editor.text('toast'), /Tiles here are 32 px, not 16/);
    await editor.set({ 'jump.distance': 200 });
    await editor.click('level-scale');
    assert.deepEqual(await readJump(editor), [140, 200, 24]);
    assert.equal(await editor.byId('level-scale').count(), 0);
    await editor.click('undo');
    await editor.click('level-keep');
    assert.deepEqual(await readJump(editor), [70, 200, 12]);
    assert.equal(await editor.byId('level-scale').count(), 0);
  });

  test('a preset follows, whatever was typed in another view', async (editor) => {
    await editor.set({ 'throw.speed': 300 });
    await editor.click('view-jump');
    await editor.page.getByRole('button', { name: 'Heavy' }).click();
    await editor.reload();
    await editor.drop({ 'big.tmj': stepMap(32) });
    assert.deepEqual(await readJump(editor), [2.75 * 32, 320, 24]);
    await editor.click('view-throw');
    assert.equal(await editor.number('throw.speed'), 300);
  }, { link: linkTo({ view: 'throw' }) });

  test('All levels searches each level with the typed values', async (editor) => {
    await editor.set({ 'jump.height': 70 });
    await editor.drop({ 'a.tmj': stepMap(16), 'b.tmj': stepMap(32) });
    await editor.page.waitForSelector('#levels[aria-busy=false]');
    const tones = await editor.page.locator('#level-rows td:first-of-type')
      .evaluateAll((cells) => cells.map((cell) => cell.dataset.tone));
    assert.deepEqual(tones, ['bad', 'bad']);
  }, { link: linkTo({ view: 'reach' }) });
});
