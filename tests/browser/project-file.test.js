// Tests the export and the opening of hero.json and arcd.json, against the command line.
import assert from 'node:assert/strict';
import { column } from '../support/suite.js';
import { assertAccessible, withEditor, withoutStoredFiles } from './editor.js';
import {
  HERO, assertVerdict, check, exportedFiles, inFolder, placeAt, roleList, setRole, toggle,
  verdictOfCheck, verdictOnScreen,
} from './game.js';
import {
  EXIT, PLAYER, cliffLevel, corridorLevel, gapLevel, ldtkProject, objectMap,
} from './maps.js';
import { withHero } from './reach-levels.js';

const json = JSON.stringify;
const COIN = [40, 150, 8, 8, 'Coin'];

/** Selects each level in turn, and returns its verdict. */
async function verdictsOnScreen(editor, names) {
  const verdicts = [];
  for (const name of names) {
    await editor.set({ 'level-choice': name });
    verdicts.push(await verdictOnScreen(editor));
  }
  return verdicts;
}

const verdictsOfCheck = async (files) => (await check(files)).map(verdictOfCheck);

const [PASSES, FAILS] = ['complete, 1 reached', 'incomplete, 0 reached'];

/** A game that uses most of what a project file can say. The hero alone passes no level. */
const GAME = {
  'hero.json': json({ ...HERO, coyote_time: '3f' }),
  'acrobat.json': json({ ...HERO, air_jumps: Array(4).fill({ height: 16 }) }),
  'levels/1.tmj': cliffLevel(90),
  'levels/2.tmj': cliffLevel(90, [170, 156, 16, 4, 'Pad']),
  'levels/3.tmj': cliffLevel(90, [170, 156, 16, 4, 'Cushion']),
  'levels/4.tmj': gapLevel(120, [0, 0, 8, 8, 'Coin']),
  'levels/5.tmj': objectMap({
    Walls: [[0, 160, 320, 32]], Crates: [[100, 0, 16, 160]], Things: [PLAYER, EXIT],
  }),
  'arcd.json': json({
    levels: './levels/*.tmj',
    character: 'hero.json',
    import: { solid: 'Walls' },
    reach: {
      Exit: 'exit',
      engine: 'semi_implicit_euler',
      fps: 30,
      springs: [{ at: 'Pad?', height: 100 }, { at: 'Cushion?', height: 20 }],
    },
    overrides: {
      'levels/1.tmj': { character: 'acrobat.json' },
      'levels/[4].tmj': { character: { 'run-speed': 160 } },
      'levels/5.*': { import: { solid: 'Walls,Crates' } },
    },
  }),
};
const GAME_LEVELS = [1, 2, 3, 4, 5].map((number) => `${number}.tmj`);
const GAME_VERDICTS = [PASSES, PASSES, FAILS, PASSES, FAILS];

/** Returns the files as they arrive when they are dropped without their folders. */
const loose = (files) => Object.fromEntries(Object.entries(files)
  .map(([path, text]) => [path.replace(/.*\//, ''), text]));

withEditor('exporting the game', (test) => {
  test.everywhere('arcd.json gives each level the page\'s verdict', async (editor) => {
    const files = {
      'a.tmj': cliffLevel(80, COIN),
      'b[1].tmj': corridorLevel(EXIT, [150, 64, 10, 96, 'RedDoor'], [200, 150, 8, 8, 'RedKey']),
      'c.tmj': cliffLevel(80).replace('Exit', 'Door'),
    };
    await editor.drop(files);
    await placeAt(editor, 'spring', [180, 150]);
    const expected = ['complete, 2 reached', FAILS, FAILS];
    assert.deepEqual(await verdictsOnScreen(editor, Object.keys(files)), expected);
    const exported = await exportedFiles(editor, 'project');
    assert.deepEqual(await verdictsOfCheck({ ...files, ...exported }), expected);
    const { reach, overrides } = JSON.parse(exported['arcd.json']);
    assert.deepEqual(reach,
      { start: 'Player', goals: ['Coin?', 'RedKey?'], exit: 'Door?,Exit?', fps: 60 });
    assert.deepEqual(Object.keys(overrides), ['a.tmj']);
  }, withHero());

  test('the sample comes with its map, and hero.json is its character', async (editor) => {
    await editor.click('view-reach');
    const files = await exportedFiles(editor, 'project', 2);
    assert.deepEqual(await verdictsOfCheck(files), ['incomplete, 5 reached']);
    await editor.set({ 'jump.height': 80 });
    await assertVerdict(editor, true, '6 of 6');
    const project = json({ ...JSON.parse(files['arcd.json']), character: 'hero.json' });
    assert.deepEqual(await verdictsOfCheck({
      ...files, ...await exportedFiles(editor, 'character'), 'arcd.json': project,
    }), ['complete, 6 reached']);
  });

  test('a marker whose name others share is given by its box', async (editor) => {
    const files = { 'a.tmj': cliffLevel(10, COIN, [0, 0, 8, 8, 'Coin', { name: 'Secret' }]) };
    await editor.drop(files);
    await setRole(editor, 'Secret', 'none');
    await assertVerdict(editor, true, '2 of 2');
    assert.deepEqual(await verdictsOfCheck({ ...files, ...await exportedFiles(editor, 'project') }),
      ['complete, 2 reached']);
  }, withHero());

  test('the page says where the verdict may differ', async (editor, { open }) => {
    const things = [['Player', 16, 144], ['Exit', 200, 144]];
    const files = { 'world.ldtk': ldtkProject({ Hall: 10, Title: 10 }, { Hall: things }) };
    await editor.drop(files);
    const exported = await exportedFiles(editor, 'project');
    assert.match(await editor.text('toast'), /There is no exit and no goal in “Title”/);
    assert.deepEqual(await verdictsOfCheck({ ...files, ...exported }), [PASSES, 'error']);

    const copy = await open(withoutStoredFiles(await editor.link()));
    await copy.click('place-exit');
    await copy.press('Enter');
    await exportedFiles(copy, 'project');
    assert.match(await copy.text('toast'), /“Hall” came in a link.*only the first exit of “Hall”/);
    await copy.set({ 'character.coyote_time': -1 });
    await copy.exportAs('download-character');
    await copy.waitForIdle();
    assert.match(await copy.text('toast'), /^Nothing was exported\. Coyote time/);
  }, withHero());
});

withEditor('opening the game', (test) => {
  test.everywhere('a project file is honoured, also after a reload', async (editor) => {
    assert.deepEqual(await verdictsOfCheck(GAME), GAME_VERDICTS);
    await editor.click('view-reach');
    await editor.drop(loose(GAME));
    await editor.reload();
    assert.deepEqual(await verdictsOnScreen(editor, GAME_LEVELS), GAME_VERDICTS);
    assert.match(await editor.text('project-file'), /import\.solid.*Semi-implicit Euler/);
    assert.equal(await editor.number('character.coyote_time'), 0.1);
    await assertAccessible(editor);
  });

  test('an opened project is exported whole, with the user\'s changes', async (editor) => {
    const inGame = Object.entries(GAME).map(([path, text]) => [`game/${path}`, text]);
    await inFolder(Object.fromEntries(inGame), async (folder) => {
      await editor.byId('level-folder').setInputFiles(`${folder}/game`);
      await editor.byId('project-file-close').waitFor({ state: 'attached' });
      await editor.waitForIdle();
    });
    const runs = async (files) => column(await check(files), 'playthrough');
    assert.deepEqual(await runs({ ...GAME, ...await exportedFiles(editor, 'project') }),
      await runs(GAME));

    await editor.set({ 'level-choice': '2.tmj' });
    await setRole(editor, 'Pad', 'none');
    await editor.set({ 'level-choice': '3.tmj' });
    await setRole(editor, 'Cushion', 'goal');
    await setRole(editor, 'Cushion', 'spring');
    await editor.set({ 'level-choice': '4.tmj' });
    await setRole(editor, 'Coin', 'goal');
    const expected = [PASSES, FAILS, PASSES, 'incomplete, 1 reached', FAILS];
    assert.deepEqual(await verdictsOnScreen(editor, GAME_LEVELS), expected);
    assert.deepEqual(await verdictsOfCheck({ ...GAME, ...await exportedFiles(editor, 'project') }),
      expected);
  }, withHero());

  test('a level that the opened file does not list is added to it', async (editor) => {
    const project = {
      levels: '../maps/1.tmj', character: HERO, reach: { exit: 'Exit', goals: 'Coin' },
      overrides: { '../maps/*': { character: { run_speed: 200 } } },
    };
    const maps = { '1.tmj': gapLevel(120, COIN), '2.tmj': gapLevel(120) };
    await editor.drop({ ...maps, 'arcd.json': json(project) });
    const expected = ['complete, 2 reached', FAILS];
    assert.deepEqual(await verdictsOnScreen(editor, Object.keys(maps)), expected);
    assert.match(await editor.text('project-file'), /does not list this level/);
    const { 'arcd.json': text } = await exportedFiles(editor, 'project');
    const files = { 'maps/1.tmj': maps['1.tmj'], 'maps/2.tmj': maps['2.tmj'], 'ci/a.json': text };
    assert.deepEqual((await check(files, 'ci/a.json')).map(verdictOfCheck), expected);
  }, withHero());

  test('the files may come one at a time, and the levels last', async (editor, { open }) => {
    const { 'hero.json': hero, 'arcd.json': project, 'acrobat.json': acrobat, ...levels }
      = loose(GAME);
    await editor.drop({ 'arcd.json': project, 'acrobat.json': acrobat });
    assert.match(await editor.text('project-file'), /takes its character from hero\.json/);
    await editor.drop({ 'hero (1).json': `\uFEFF${hero}\r\n` });
    assert.doesNotMatch(await editor.text('project-file'), /takes its character/);
    await editor.drop(levels);
    assert.deepEqual(await verdictsOnScreen(editor, GAME_LEVELS), GAME_VERDICTS);
    await editor.set({ 'level-choice': '4.tmj' });
    await toggle(editor, 'project-file-close');
    assert.equal(await roleList(editor, 'Coin').inputValue(), 'goal');
    await editor.click('undo');
    await assertVerdict(editor, true);
    await assertVerdict(await open(withoutStoredFiles(await editor.link())), true);
  }, withHero({ 'jump.height': 20 }));

  test.everywhere('every field of a character comes back as it was', async (editor) => {
    const character = {
      jump: { gravity: 900, initial_velocity: 300, fall_time: 0.4, hold_time: 0.05,
        max_fall_speed: 400, apex_hang: { speed: 30, gravity_multiplier: 0.4 },
        release: { gravity_multiplier: 2 } },
      run_speed: 111, acceleration: 800, air_acceleration: 0, coyote_time: 0.07, jump_buffer: 0.2,
      air_jumps: [{ height: 9 }, { velocity: 70 }, { height: 7 }, { height: 6 }],
      body: { width: 9, height: 15 }, climb_speed: 44, wall_slide_speed: 55, drop_through: true,
      wall_jump: { height: 20, horizontal_speed: 90, lock_time: 0.1 }, ledge_grab: 3,
      dash: { speed: 222, duration: 0.1, end_speed: 5, directions: 'eight', count: 2, cooldown: 1 },
    };
    const exported = async () =>
      JSON.parse((await exportedFiles(editor, 'character'))['hero.json']);
    const choose = async (name, buffer) => {
      await editor.byId('level-files').setInputFiles({ name, mimeType: 'text/plain', buffer });
      await editor.byId('toast').filter({ hasText: name }).waitFor();
      await editor.waitForIdle();
    };
    await choose('knight.json', Buffer.from(json(character)));
    assert.deepEqual(await exported(), character);

    // Nothing of the last character stays. This file is as Windows PowerShell saves it.
    await choose('dot.json', Buffer.from('\uFEFF{"jump":{"g":-800,"Height":64},"runSpeed":"5"}',
      'utf16le'));
    assert.deepEqual(await exported(), {
      jump: { height: 64, gravity: 800, hold_time: 0 }, run_speed: 5,
      body: { width: 0, height: 0 }, coyote_time: 0, jump_buffer: 0,
    });
  });

  test('an opened character does not follow the tile size', async (editor) => {
    const hero = await exportedFiles(editor, 'character');
    const map = objectMap({ Walls: [[0, 160, 320, 32]] }, { tilewidth: 32, tileheight: 32 });
    await editor.drop({ ...hero, 'big.tmj': map });
    assert.deepEqual(await exportedFiles(editor, 'character'), hero);
  });

  test('a file that cannot be honoured is refused, and names the field', async (editor) => {
    const project = (more) =>
      ({ 'arcd.json': json({ levels: '*.tmj', character: HERO, ...more }) });
    const before = await editor.snapshot();
    for (const [files, message] of [
      [{ 'hero.json': '{"jump": {},}' }, /^hero\.json could not be read as JSON/],
      [{ 'hero.json': json({ ...HERO, dahs: {} }) }, /^In hero\.json, character\.dahs .*dash/],
      [{ 'hero.json': json({ ...HERO, Body: [1, 1] }) }, /body is given twice/],
      [project({ levels: [] }), /levels is required/],
      [project({ skips: [] }), /skips is not a known member/],
      [project({ reach: { min_slack: -1 } }), /min_slack/],
      [project({ reach: { doors: { key: 'Key' } } }), /doors\.0\.at/],
      [project({ import: { tile_size: 8 } }), /import\.tile_size/],
      [project({ overrides: { '1.tmj': { character: 'boss.json' } } }), /1\.tmj.*boss\.json/],
      [project({ overrides: { '1.tmj': { character: { run_speed: 0 } } } }), /1\.tmj.*run_speed/],
      [project({
        character: { ...HERO, coyote_time: '3f' }, overrides: { '1.tmj': { reach: { fps: 30 } } },
      }), /coyote_time/],
    ]) {
      await editor.drop({ ...files, '1.tmj': gapLevel(10) });
      assert.match(await editor.text('level-error'), message);
      assert.deepEqual(await editor.snapshot(), before);
    }
  }, withHero());

  test('there is no verdict if a name or the level\'s folder is unknown', async (editor) => {
    const project = { levels: ['easy/*', 'hard/*'], character: HERO, reach: { exit: 'Flag' } };
    await editor.drop({ 'arcd.json': json(project), '1.tmj': gapLevel(10) });
    await editor.assertStatus('bad', /"Flag", but no marker/);
    await editor.drop({ 'arcd.json': json({
      ...project, reach: { exit: 'Exit' }, overrides: { 'hard/*': { reach: { min_slack: 9 } } },
    }) });
    await editor.assertStatus('bad', /drop the whole folder/);
  }, withHero());
});
