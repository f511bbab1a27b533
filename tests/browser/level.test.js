// Tests dropping level files, picking layers, and where a jump ends in a level.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { waitForStatus, withEditor } from './editor.js';
import { ldtkProject, slabs, steps, tiledFloor, tiledMap } from './maps.js';

/** Sets a plain jump from (48, 160), with gravity 512 and run speed 128. */
async function setPlainJump(editor) {
  await editor.page.getByRole('button', { name: 'Plain' }).click();
  await editor.set({
    'jump.apex_time': 0.5, 'jump.height': 64, 'jump.distance': 128,
    'jump.origin.x': 48, 'jump.origin.y': 160,
  });
}

withEditor('levels', (test) => {
  test('the sample is there at first open, and every view works in it', async (editor) => {
    assert.match(await editor.byId('level-name').textContent(), /sample/);
    for (const [view, text] of [['jump', /^Lands/], ['bounce', /^Arrives/], ['aim', /^Hits the/]]) {
      await editor.click(`view-${view}`);
      assert.match(await editor.byId('status').textContent(), text);
    }
  });

  test('a jump in a dropped map lands where the API says', async (editor, { service }) => {
    await editor.drop({ 'steps.tmj': steps });
    await setPlainJump(editor);
    await waitForStatus(editor, 'Lands x 176, y 160, after 1 s');

    await editor.page.getByLabel('Crates', { exact: true }).selectOption('solid');
    // The crate's top is 16 under the apex: a fall of 0.25 s.
    await waitForStatus(editor, 'Lands x 144, y 112, after 0.75 s');
    const { end } = await service.solve('/jump', {
      height: 64, apex_time: 0.5, distance: 128, origin: [48, 160], body: { width: 12, height: 16 },
      level: await service.solve('/level?solid=Walls,Crates', steps),
    });
    assertLike(end, { x: 144, y: 112, t: await editor.figure('Air time') });
    const [scale, { x, y }] = [await editor.scale(), await editor.handle('jump.origin')];
    assert.ok(await editor.isPainted({ x: x + 96 * scale, y: y - 48 * scale }, 'good'));

    // The body hits the 48 px high crate 0.078 s after the apex.
    await editor.set({ 'jump.height': 32 });
    await waitForStatus(editor, '16.78 px short');
  });

  test('the take-off point snaps to the floor that it is dragged to', async (editor) => {
    await editor.drop({ 'steps.tmj': steps });
    await editor.page.getByLabel('Crates', { exact: true }).selectOption('solid');
    await editor.waitForIdle();
    await setPlainJump(editor);
    const scale = await editor.scale();
    // Drag the take-off into the crate, and then to just above the floor.
    await editor.drag('jump.origin', 112 * scale, -25 * scale);
    assert.equal(await editor.number('jump.origin.x'), 160);
    assert.equal(await editor.number('jump.origin.y'), 112);
    await editor.drag('jump.origin', -120 * scale, 45 * scale);
    assert.equal(await editor.number('jump.origin.y'), 160);

    const { x, y } = await editor.handle('jump.origin');
    await editor.page.mouse.dblclick(x + 60 * scale, y + 20 * scale);
    await editor.waitForIdle();
    assertLike(await editor.handle('jump.origin'), { x: x + 60 * scale, y }, 1);
  });

  test('a tileset dropped later gives the tiles their shapes', async (editor) => {
    await editor.drop({ 'floor.tmj': tiledFloor });
    await waitForStatus(editor, 'y 176');
    assert.match(await editor.byId('level-details').textContent(), /slabs\.tsx/);
    await editor.drop({ 'slabs.tsx': slabs, 'slabs.png': 'not for the service' });
    await waitForStatus(editor, 'y 184');
  });

  test('a map dropped again keeps the picks, and another map replaces it', async (editor) => {
    await editor.drop({ 'tiles.json': steps });
    await editor.set({ 'layer-1': 'solid' });
    await setPlainJump(editor);
    await editor.drop({ 'tiles.json': steps.replace('"y":112', '"y":120') });
    await waitForStatus(editor, 'y 120');
    await editor.drop({ 'tiled-floor.json': tiledFloor });
    await waitForStatus(editor, 'y 176');
  });

  test('a level of an LDtk project can be picked', async (editor) => {
    await editor.byId('level-files').setInputFiles({
      name: 'world.ldtk',
      mimeType: 'application/json',
      buffer: Buffer.from(ldtkProject({ Cellar: 11, Attic: 8 })),
    });
    await waitForStatus(editor, 'y 176');
    await editor.set({ 'level-choice': 'Attic' });
    await waitForStatus(editor, 'y 128');
  });

  test('hazards, ladders and markers are drawn, and a hazard ends a jump', async (editor) => {
    await editor.drop({ 'pit.tmj': tiledMap({
      Walls: [[0, 160, 320, 32]],
      Things: [[160, 144, 32, 16, 'spikes'], [98, 120, 12, 40, 'ladder'], [128, 136, 8, 8, 'Coin']],
    }) });
    await setPlainJump(editor);
    await editor.assertStatus('bad', /^Touches a hazard/);
    const at = await editor.levelToPage();
    assert.ok(await editor.isPainted(at(186, 152), 'hazard-fill'));
    assert.ok(await editor.isPainted(at(104, 140), 'ladder-fill'));
    assert.ok((await editor.labels()).includes('Coin'));

    await editor.pick('spikes', 'none');
    await editor.assertStatus('good', /^Lands x 176, y 160/);
    assert.ok(!await editor.isPainted(at(186, 152), 'hazard-fill'));
  });

  test('a layer with a comma in its name keeps its role when another is picked', async (editor) => {
    await editor.drop({ 'comma.tmj': steps.replace('Walls', 'Walls, floors') });
    await editor.pick('Crates', 'ladder');
    assert.equal(await editor.role('Walls, floors').inputValue(), 'solid');
  });

  test('names from a file are shown as text, not as markup', async (editor, { open }) => {
    const name = '<img src=x onerror=document.title=1>';
    await editor.drop({ [`${name}.tmj`]: tiledMap({ [`wall ${name}`]: [[0, 160, 320, 32]] }) });
    assert.equal(await editor.page.locator('#layers label').textContent(), `wall ${name}`);
    for (const { page } of [editor, await open(await editor.link())]) {
      assert.equal(await page.locator('#level-name strong').textContent(), `${name}.tmj`);
      assert.equal(await page.locator('main img').count(), 0);
    }
  });

  test('a file that is not a level is refused, and the open one stays', async (editor) => {
    const before = await editor.snapshot();
    await editor.drop({ 'photo.png': 'x' });
    assert.match(await editor.byId('level-error').textContent(), /photo\.png is not a Tiled or LDtk/);
    await editor.drop({ 'iso.tmj': steps.replace('orthogonal', 'isometric') });
    assert.match(await editor.byId('level-error').textContent(), /isometric/);
    assert.deepEqual(await editor.snapshot(), before);
  });
});
