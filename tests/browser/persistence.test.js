// Tests that the dropped files, the selected level and the layer picks survive a reload, another
// drop, a rename and an outage of the service.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { binary, launch, startService } from '../support/service.js';
import { PLAIN, withoutStoredFiles, linkTo, waitForStatus, withEditor } from './editor.js';
import { ldtkExternalLevels, ldtkProject, slabs, steps, tiledFloor, tiledMap } from './maps.js';

const link = linkTo(PLAIN);
const world = { 'world.ldtk': ldtkProject({ Cellar: 11, Attic: 8 }) };
const externalFiles = ldtkExternalLevels({ Cellar: 11, Attic: 8 });
const oneFile = (name) => ({ [name]: externalFiles[name] });

/** Drops `world`, then selects a level, moves the take-off point and picks a layer's role. */
async function makeChoices(editor) {
  await editor.drop(world);
  await editor.set({ 'level-choice': 'Attic', 'jump.origin.x': 33 });
  await editor.pick('Walls', 'one_way');
}

const readChoices = async (editor, layer = 'Walls') => [
  await editor.byId('level-choice').inputValue(), await editor.role(layer).inputValue(),
  await editor.number('jump.origin.x'),
];

withEditor('persistence', (test) => {
  test.atBothWidths('choices survive a reload, a link and a drop', async (editor, { open }) => {
    await makeChoices(editor);
    await editor.reload();
    assert.deepEqual(await readChoices(editor), ['Attic', 'one_way', 33]);
    for (const each of [await open(withoutStoredFiles(await editor.link())), editor]) {
      await each.drop(world);
      assert.deepEqual(await readChoices(each), ['Attic', 'one_way', 33]);
    }
  }, { link });

  test.atBothWidths('after a reload, a tileset matches in any letter case', async (editor) => {
    await editor.drop({ 'floor.tmj': tiledFloor });
    await editor.reload();
    assert.match(await editor.text('level-details'), /slabs\.tsx/);
    await editor.drop({ 'SLABS.TSX': slabs });
    await editor.assertStatus('good', /y 184/);
  }, { link });

  test.atBothWidths('an edit just before a reload is kept', async (editor) => {
    await editor.byId('jump.height').selectText();
    await editor.page.keyboard.type('71\n');
    await editor.reload();
    assert.equal(await editor.number('jump.height'), 71);
  });

  test('a number that is not confirmed does not survive a reload', async (editor) => {
    await editor.set({ 'jump.distance': 100 });
    await editor.type('jump.height', '1e12');
    await editor.reload();
    assert.equal(await editor.number('jump.height'), 64);
    assert.equal(await editor.number('jump.distance'), 100);
  });

  test.everywhere('every engine keeps its unit over a reload', async (editor) => {
    await editor.set({ 'jump.engine.name': 'unity2d' });
    await editor.click('engine_unit-on');
    await editor.set({ engine_unit: 32 });
    const settings = await editor.text('settings-text');
    await editor.set({ 'jump.engine.name': 'phaser_arcade' });
    await editor.reload();
    await editor.set({ 'jump.engine.name': 'unity2d' });
    assert.equal(await editor.number('engine_unit'), 32);
    assert.equal(await editor.text('settings-text'), settings);
  });

  test.atBothWidths('choices follow a renamed layer, level or file', async (editor) => {
    await makeChoices(editor);
    let text = world['world.ldtk'].replaceAll('Walls', 'Rock');
    await editor.drop({ 'world.ldtk': text });
    assert.deepEqual(await readChoices(editor, 'Rock'), ['Attic', 'one_way', 33]);
    assert.match(await editor.text('level-details'), /“Walls” is now “Rock”/);
    await editor.drop({ 'world.ldtk': text = text.replace('Attic', 'Loft') });
    assert.deepEqual(await readChoices(editor, 'Rock'), ['Loft', 'one_way', 33]);
    assert.match(await editor.text('level-details'), /“Attic” is now “Loft”/);
    await editor.drop({ 'world (1).ldtk': text });
    assert.deepEqual(await readChoices(editor, 'Rock'), ['Loft', 'one_way', 33]);

    await editor.drop({ 'cave.tmj': steps });
    await editor.pick('Crates', 'solid');
    await editor.set({ 'jump.origin.x': 48, 'jump.origin.y': 160 });
    await editor.drop({ 'cave (1).tmj': steps.replace('"y":112', '"y":120') });
    await editor.assertStatus('good', /y 120/);
    await editor.drop({ 'cavern.tmj': steps });
    assert.equal(await editor.role('Crates').inputValue(), 'solid');
  }, { link });

  test.atBothWidths('level files can be dropped before or after the project', async (editor) => {
    await editor.drop(oneFile('world.ldtk'));
    await editor.assertStatus('bad', /^The level is missing .*Cellar\.ldtkl/);
    await editor.drop(oneFile('Cellar.ldtkl'));
    await editor.assertStatus('good', /y 176/);
    await editor.set({ 'level-choice': 'Attic' });
    await editor.assertStatus('bad', /Attic\.ldtkl/);

    await editor.click('level-close');
    await editor.drop(oneFile('Attic.ldtkl'));
    await editor.drop(oneFile('world.ldtk'));
    await editor.assertStatus('good', /y 128/);
    assert.equal(await editor.byId('level-choice').inputValue(), 'Attic');
  }, { link });

  test.atBothWidths('a folder can be dropped', async (editor) => {
    const folder = mkdtempSync(join(tmpdir(), 'arcd-'));
    try {
      mkdirSync(join(folder, 'world'));
      for (const [name, text] of Object.entries({ ...externalFiles, 'notes.json': '{',
        'a.png': '' })) {
        writeFileSync(join(folder, name.endsWith('.ldtkl') ? 'world' : '', name), text);
      }
      const session = await editor.page.context().newCDPSession(editor.page);
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      const drop = async () => {
        for (const type of ['dragEnter', 'dragOver', 'drop']) {
          await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
        }
      };
      await drop();
      await editor.set({ 'level-choice': 'Attic' });
      await editor.assertStatus('good', /y 128/);

      mkdirSync(data.files[0] = join(folder, 'cave'));
      writeFileSync(join(folder, 'cave', 'cave.tmj'), tiledFloor);
      writeFileSync(join(folder, 'cave', 'slabs.tsx'), slabs);
      await drop();
      await waitForStatus(editor, 'y 184');
      assert.equal(await editor.page.locator('#level-details .warning').count(), 0);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }, { link });

  test.atBothWidths('a map that the open map refers to still replaces it', async (editor) => {
    const properties = [{ name: 'next', type: 'file', value: 'two.tmj' }];
    await editor.drop({ 'one.tmj': JSON.stringify({ ...JSON.parse(steps), properties }) });
    await editor.drop({ 'two.tmj': tiledMap({ Walls: [[0, 144, 320, 48]] }) });
    await editor.assertStatus('good', /y 144/);
    assert.match(await editor.text('level-name'), /^two\.tmj/);
  }, { link });

  test.atBothWidths('picks and the take-off survive a switch of level', async (editor) => {
    const floor = [0, 160, 320, 32];
    await editor.drop({
      'a.tmj': tiledMap({ Walls: [floor, [200, 100, 32, 4, 'shelf']] }),
      'b.tmj': tiledMap({ Walls: [floor] }),
    });
    await editor.pick('shelf', 'one_way');
    await editor.set({ 'jump.origin.x': 21, 'level-choice': 'b.tmj' });
    await editor.assertStatus('good', /^Lands/);
    assert.match(await editor.text('level-details'), /no “Walls:shelf”/);
    await editor.set({ 'jump.origin.x': 50, 'level-choice': 'a.tmj' });
    assert.equal(await editor.role('shelf').inputValue(), 'one_way');
    assert.equal(await editor.number('jump.origin.x'), 21);
  }, { link });

  test.atBothWidths('one layer is part solid and part one-way', async (editor) => {
    await editor.drop({ 'a.tmj': tiledMap({
      Walls: [[0, 160, 320, 32, 'rock'], [40, 112, 200, 4, 'shelf']],
    }) });
    await editor.set({ 'jump.origin.x': 48, 'jump.origin.y': 160 });
    await editor.assertStatus('caution', /^Hits a ceiling/);
    await editor.pick('shelf', 'one_way');
    await editor.assertStatus('good', /^Lands x 144, y 112/);
    assert.equal(await editor.role('rock').inputValue(), 'solid');
    await editor.pick('shelf', 'none');
    await editor.assertStatus('good', /^Lands x 176, y 160/);
  }, { link });

  test.atBothWidths('edits in an outage apply once it ends', async (_, { open, errors }) => {
    let service = await startService();
    try {
      const editor = await open(service.url + link);
      await editor.drop({ 'cave.tmj': steps });
      await editor.set({ 'jump.origin.x': 48, 'jump.origin.y': 160 });
      await service.stop();
      await editor.pick('Crates', 'solid');
      await editor.drop({ 'cave.tmj': steps.replace('"y":112', '"y":120') });
      await editor.assertStatus('bad', /^No reply from arcd/);
      service = await launch(binary, ['--port', service.port]);
      await waitForStatus(editor, /^Lands .*y 120/);
      assert.equal(await editor.text('level-error'), '');

      service.child.kill('SIGSTOP');
      await editor.byId('jump.distance').fill('32');
      await waitForStatus(editor, /^Waiting for arcd/);
      await editor.exportAs('copy-curl');
      assert.match(await editor.text('toast'), /nothing to take/);
      service.child.kill('SIGCONT');
      await waitForStatus(editor, /^Lands x 80, y 160/);
    } finally {
      service.child.kill('SIGKILL');
    }
    // Chromium logs the failed requests during the outage. Those errors are expected.
    errors.splice(0, Infinity, ...errors.filter((text) => !text.includes('net::ERR_')));
  });
});
