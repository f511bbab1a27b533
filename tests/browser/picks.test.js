// Tests that picks correct each level's guess, and the Level card's other choices of how a level is
// read: tiles as markers, joined rooms, hatches and the options of an arcd.json.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { binary } from '../support/service.js';
import { PLAIN, linkTo, waitForStatus, withEditor, withoutStoredFiles } from './editor.js';
import { ldtkProject, steps, tiledMap } from './maps.js';

const link = linkTo(PLAIN);
const TAKE_OFF = { 'jump.origin.x': 48, 'jump.origin.y': 160 };
const FLOOR = [0, 160, 320, 32];
const CRATE = [288, 144, 16, 16];
/** Covers the place where the plain jump from TAKE_OFF lands. */
const POOL = [160, 150, 32, 10];

/** Returns a Tiled map. A tile layer is given as its lowest rows, with "." for no tile. */
const tileMap = (layers, objects = {}) => JSON.stringify({
  ...JSON.parse(tiledMap({})),
  tilesets: [{ firstgid: 1, name: 'tiles', tilewidth: 16, tileheight: 16, tilecount: 1 }],
  layers: [...Object.entries(layers).map(([name, rows]) => ({
    name, type: 'tilelayer', width: 20, height: 12,
    data: [...rows.map((row) => row.padEnd(20, '.')).join('').padStart(240, '.')]
      .map((sign) => Number(sign !== '.')),
  })), ...JSON.parse(tiledMap(objects)).layers],
});
const GROUND = ['#'.repeat(20), '#'.repeat(20)];

/** A map whose cutters and stingers differ in their speed, so that `speed=0` has one of each. */
function trapMap() {
  const map = JSON.parse(tiledMap({ Walls: [FLOOR], Things: [
    [...POOL, 'cutter'], [10, 10, 8, 8, 'cutter'], [30, 10, 8, 8, 'stinger'],
    [50, 10, 8, 8, 'crate'],
  ] }));
  for (const [i, object] of map.layers[1].objects.entries()) {
    object.properties = [{ name: 'speed', type: 'int', value: [0, 5, 0, 7][i] }];
  }
  return JSON.stringify(map);
}

/** Registers a drop hook that gives the project the options of a dropped options.json. */
const takeOptionsFiles = (editor) => editor.page.evaluate(async () => {
  const [{ onDrop }, { withLevelOptions }] = await Promise.all(['drop', 'options']
    .map((name) => import(new URL(`editor/level/${name}.js`, location.href))));
  onDrop(async (texts) => {
    if (!texts['options.json']) return undefined;
    const settings = JSON.parse(texts['options.json']);
    delete texts['options.json'];
    return (state) => ({ ...state, project: withLevelOptions(state.project, settings) });
  });
});

/** Returns the /level options with which the page reads a level of its project. */
const optionsOf = (editor, level) => editor.page.evaluate(async (name) => {
  const [{ levelOptionsOf }, { store }] = await Promise.all(['level/import', 'state/store']
    .map((path) => import(new URL(`editor/${path}.js`, location.href))));
  return levelOptionsOf(store.state.project, name);
}, level);

withEditor('picks', (test) => {
  test.everywhere('a hazard that only another map has is still guessed', async (editor) => {
    await editor.drop({
      'a.tmj': tiledMap({ Walls: [FLOOR], Crates: [CRATE] }),
      'b.tmj': tiledMap({ Walls: [FLOOR], Crates: [CRATE], Lava: [POOL] }),
    });
    await editor.pick('Crates', 'solid');
    await editor.set({ 'level-choice': 'b.tmj', ...TAKE_OFF });
    await editor.assertStatus('bad', /^Touches a hazard/);
    assert.equal(await editor.role('Crates').inputValue(), 'solid');
  }, { link });

  test('a hazard that is added after a pick is still guessed', async (editor) => {
    await editor.drop({ 'a.tmj': tiledMap({ Walls: [FLOOR], Crates: [CRATE] }) });
    await editor.pick('Crates', 'solid');
    await editor.set(TAKE_OFF);
    await editor.reload();
    for (const layers of [
      { Crates: [CRATE], Lava: [POOL] }, { Crates: [CRATE, [...POOL, 'spikes']] }, { Lava: [POOL] },
    ]) {
      await editor.drop({ 'a.tmj': tiledMap({ Walls: [FLOOR], ...layers }) });
      await editor.assertStatus('bad', /^Touches a hazard/);
    }
    await editor.pick('Lava', 'none');
    await editor.assertStatus('good', /^Lands x 176/);
    await editor.click('level-reset');
    await editor.assertStatus('bad', /^Touches a hazard/);
  }, { link });

  test.everywhere('of two picks that overlap, the later one wins', async (editor) => {
    await editor.drop({ 'traps.tmj': trapMap() });
    await editor.set(TAKE_OFF);
    await editor.pick('Things', 'hazard');
    await editor.pick('speed=0', 'none');
    await editor.assertStatus('good', /^Lands x 176/);
    await editor.pick('cutter', 'hazard');
    await editor.assertStatus('bad', /^Touches a hazard/);
    assert.equal(await editor.role('cutter').inputValue(), 'hazard');
    assert.equal(await editor.role('stinger').inputValue(), 'none');
    assert.equal(await editor.role('crate').inputValue(), 'hazard');
  }, { link });

  test('a pick that cannot take effect says why', async (editor) => {
    await editor.drop({ 'a.tmj': tiledMap({ Walls: [FLOOR], Pins: [[40, 40, 0, 0]] }) });
    await editor.pick('Pins', 'solid');
    assert.match(await editor.text('toast'), /“Pins” stays off\. It holds only points/);
  });

  test.atBothWidths('a pick made in an outage outlives a bad file', async (editor, { errors }) => {
    await editor.drop({ 'cave.tmj': steps });
    await editor.page.route('**/level?*', (route) => route.abort());
    await editor.pick('Crates', 'solid');
    await editor.drop({ 'iso.tmj': steps.replace('orthogonal', 'isometric') });
    await editor.page.unrouteAll();
    await editor.byId('level-error').filter({ hasText: 'isometric' }).waitFor();
    await editor.waitForIdle();
    assert.equal(await editor.role('Crates').inputValue(), 'solid');
    // Chromium logs the failed requests.
    errors.splice(0, Infinity, ...errors.filter((text) => !text.includes('net::ERR_')));
  });

  test.everywhere('coins in a tile layer can be goals', async (editor) => {
    await editor.drop({ 'coins.tmj': tileMap(
      { Ground: GROUND, Coins: ['...o', ...Array(8).fill(''), '......o..o', '', ''] },
      { Things: [[16, 144, 16, 16, 'Start'], [280, 144, 16, 16, 'Exit']] }) });
    await editor.assertStatus('good', /^1 of 1 reached/);
    assert.match(await editor.role('Coins').textContent(), /Markers/);
    await editor.pick('Coins', 'markers');
    await editor.reload();
    // The first coin is 144 px above the floor, and the character's head gets to 80.
    await editor.assertStatus('bad', /^3 of 4 reached/);
    assert.equal(await editor.role('Coins').inputValue(), 'markers');
  }, { link: linkTo({ ...PLAIN, view: 'reach' }) });

  test.everywhere('the rooms of a Tiled world can be joined', async (editor, { open }) => {
    const files = {
      'east.tmj': tiledMap({ Walls: [FLOOR], Things: [[280, 144, 16, 16, 'Exit']] }),
      'west.tmj': tiledMap({ Walls: [FLOOR], Things: [[16, 144, 16, 16, 'Start']] }),
      'castle.world': JSON.stringify({ type: 'world',
        maps: [{ fileName: 'west.tmj', x: 0, y: 0 }, { fileName: 'east.tmj', x: 320, y: 0 }] }),
    };
    await editor.drop(files);
    await editor.click('level-join');
    await editor.reload();
    const secondTab = await open(withoutStoredFiles(await editor.link()));
    await secondTab.drop(files);
    for (const each of [secondTab, editor]) {
      assert.match(await each.text('level-name'), /^castle\.world640 × 192 px/);
      await each.assertStatus('good', /^1 of 1 reached/);
    }
    await editor.page.bringToFront();
    await editor.click('level-join');
    assert.match(await editor.text('level-name'), /^east\.tmj320 × 192 px/);
  }, { link: linkTo({ view: 'reach' }) });

  test('the levels of an LDtk world can be joined', async (editor) => {
    const project = JSON.parse(ldtkProject({ Cellar: 11, Attic: 8 }));
    await editor.drop({
      'world.ldtk': JSON.stringify({ ...project, worldLayout: 'LinearHorizontal' }),
    });
    await editor.click('level-join');
    assert.match(await editor.text('level-name'), /^world\.ldtk640 × 192 px/);
    await editor.click('undo');
    assert.equal(await editor.byId('level-choice').inputValue(), 'Cellar');
  });

  test.everywhere('a ladder can lead through a floor', async (editor, { open }) => {
    await editor.drop({ 'tower.tmj': tileMap({
      Ground: ['#'.repeat(20), '', '', '', '', ...GROUND],
      Ladders: [...Array(4).fill('.....H'), '', ''],
    }, { Things: [[16, 144, 16, 16, 'Start'], [280, 64, 16, 16, 'Exit']] }) });
    await editor.assertStatus('bad', /^0 of 1 reached/);
    await editor.click('level-hatches');
    await editor.reload();
    assert.ok(await editor.byId('level-hatches').isChecked());
    for (const each of [editor, await open(withoutStoredFiles(await editor.link()))]) {
      await each.assertStatus('good', /^1 of 1 reached/);
    }
  }, { link: linkTo({ view: 'reach' }) });

  test.everywhere('given options differ by level, and can be corrected', async (editor) => {
    const map = tiledMap({ Walls: [FLOOR], Crates: [CRATE], Lava: [POOL] });
    const roles = () =>
      Promise.all(['Crates', 'Lava'].map((name) => editor.role(name).inputValue()));
    await takeOptionsFiles(editor);
    await editor.drop({ 'a.tmj': map, 'b.tmj': map, 'options.json': JSON.stringify({
      import: { solid: 'Walls,Crates,Bridge?', hazard: ',' },
      overrides: { 'levels/[b-d]*.tmj': { import: { solid: 'Walls', hazard: null } } },
    }) });
    await editor.click('undo');
    assert.match(await editor.text('level-name'), /^sample/);
    await editor.click('redo');
    await editor.reload();
    assert.deepEqual(await roles(), ['solid', 'none']);
    assert.match(await editor.text('level-details'), /“Lava” looks like a hazard, but is off/);
    await editor.set({ 'level-choice': 'b.tmj' });
    assert.deepEqual(await roles(), ['none', 'hazard']);
    assert.deepEqual(await optionsOf(editor, 'b.tmj'), { solid: 'Walls' });
    await editor.pick('Crates', 'ladder');
    assert.deepEqual(await optionsOf(editor, 'a.tmj'),
      { solid: 'Walls,Bridge?', one_way: ',', ladder: 'Crates', hazard: ',' });
  });

  test('an override names a file, or levels of an LDtk project', async (editor) => {
    await takeOptionsFiles(editor);
    await editor.drop({
      'world.ldtk': ldtkProject({ Boss1: 11, Boss2: 10, Lab: 8 }),
      'options.json': JSON.stringify({ overrides: {
        './*.ldtk': { import: { hatches: true } },
        'world.ldtk#Boss[!1]': { import: { hatches: null, one_way: 'Walls' } },
        'other.ldtk#L?b': { import: { hazard: 'Walls' } },
      } }),
    });
    assert.deepEqual(await Promise.all(['Boss1', 'Boss2', 'Lab'].map((n) => optionsOf(editor, n))),
      [{ hatches: true }, { one_way: 'Walls' }, { hatches: true }]);
  });

  test('options that are dropped alone are checked', async (editor) => {
    await takeOptionsFiles(editor);
    await editor.drop({ 'cave.tmj': steps });
    await editor.drop({ 'options.json': '{"import": {"hatches": "yes"}}' });
    assert.match(await editor.text('level-error'), /import\.hatches must be true or false/);
    await editor.drop({ 'options.json': '{"import": {"solid": "Wals"}}' });
    await editor.assertStatus('bad', /"Wals", which is no layer/);
    await editor.click('level-reset');
    await waitForStatus(editor, /^Lands/);
  });

  test('the options of a level give the command line the same level', async (editor) => {
    await editor.drop({ 'traps.tmj': trapMap() });
    await editor.pick('Things', 'hazard');
    await editor.pick('speed=0', 'none');
    await editor.pick('cutter', 'hazard');
    await editor.pick('crate', 'one_way');
    const options = Object.entries(await optionsOf(editor, 'traps.tmj'));
    const { solids, hazards, markers } = JSON.parse(spawnSync(binary,
      ['level', '-', ...options.map((pair) => pair.join('='))], { input: trapMap() }).stdout);
    assert.deepEqual([solids, hazards, markers].map((list) => list.map(({ x }) => x)),
      [[0, 50], [160, 10], [30]]);
  });
});
