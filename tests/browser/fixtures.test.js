// Tests the guess at the exit, and the controls for doors, moving platforms, passages, edges and
// the size of hazards.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assertAccessible, withEditor, withoutStoredFiles } from './editor.js';
import { assertVerdict, placeAt, roleList, setRole, statusOf, toggle } from './game.js';
import {
  EXIT, PLAYER, cliffLevel, corridorLevel, gapLevel, ldtkProject, objectMap,
} from './maps.js';
import { withHero } from './reach-levels.js';

const door = (name, more) => [150, 64, 10, 96, name, more];
const key = (name, x, more) => [x, 150, 8, 8, name, more];

/** Returns a level with a door on a cliff of this height. */
const doorOnCliff = (height) => cliffLevel(height).replace('Exit', 'Door');

/** Returns an open floor with the player and these markers. */
const field = (...things) => objectMap({ Walls: [[0, 160, 320, 32]], Things: [PLAYER, ...things] });

const roleOf = (editor, name) => roleList(editor, name).inputValue();

withEditor('the exit', (test) => {
  test.everywhere('a level\'s only door is its exit', async (editor) => {
    await editor.drop({ 'high.tmj': doorOnCliff(60) });
    await assertVerdict(editor, false);
    await editor.set({ 'jump.height': 66 });
    await assertVerdict(editor, true);
    await setRole(editor, 'Door', 'none');
    await editor.reload();
    assert.equal(await roleOf(editor, 'Door'), 'none');
  }, withHero());

  test('the door of the example cave is its exit', async (editor) => {
    const cave = readFileSync(new URL('../../api/examples/cave.tmx', import.meta.url), 'utf8');
    await editor.drop({ 'cave.tmx': cave });
    assert.equal(await roleOf(editor, 'Door'), 'exit');
    assert.match((await statusOf(editor))[1], /^\d of 8 reached/);
  }, withHero());

  test('a door that may be locked, or may not lead out, is not the exit', async (editor) => {
    const plain = [200, 136, 16, 24, 'Door'];
    const files = {
      'locked.tmj': field([...plain, { properties: { locked: true } }]),
      'unlocked.tmj': field([...plain, { properties: { locked: false } }]),
      'key.tmj': field(plain, key('Lever', 100)),
      'two.tmj': field(plain, plain.with(0, 260)),
      'entrance.tmj': field(plain.with(0, 24)),
      'passage.tmj': corridorLevel(door('Door')),
      'exit.tmj': field(plain, EXIT),
      'world.ldtk': ldtkProject({ Hall: 10 }, { Hall: [['Player', 16, 144], ['Door', 200, 144]] }),
    };
    for (const [name, text] of Object.entries(files)) {
      await editor.drop({ [name]: text });
      assert.notEqual(await roleOf(editor, 'Door'), 'exit', name);
    }
    await editor.drop({ 'lift.tmj': field(key('LiftEnd', 100)) });
    assert.equal(await roleOf(editor, 'LiftEnd'), 'none');
    const onward = door('Door', { properties: { NextLevel: 'b' } });
    await editor.drop({ 'next.tmj': corridorLevel(onward) });
    assert.equal(await roleOf(editor, 'Door'), 'exit');
    await editor.set({ 'reach.edges.right': 'exit' });
    assert.equal(await roleOf(editor, 'Door'), 'none');
  }, withHero());
});

withEditor('doors, platforms and edges', (test) => {
  test.everywhere('a guessed door is corrected and turned off', async (editor, { open }) => {
    await editor.drop({
      'red.tmj': corridorLevel(EXIT, door('RedDoor'), key('RedKey', 200), key('Lever', 100)),
    });
    await assertVerdict(editor, false, '0 of 2');
    assert.equal(await roleOf(editor, 'RedDoor'), 'doors');
    await toggle(editor, 'fixture-0');
    await editor.set({ 'fixture-key': 'Lever' });
    await assertVerdict(editor, true, '2 of 2');
    await editor.set({ 'fixture-count': 0.5 });
    assert.match(await editor.text('fixture-count-error'), /^Keys needed must be .*1 to 64/);
    await editor.set({ 'fixture-count': 2 });
    await assertVerdict(editor, false, '0 of 2');
    await toggle(editor, 'fixture-0-on');
    await editor.assertStatus('good', /^2 of 2 reached/);
    assert.equal(await roleOf(editor, 'RedDoor'), 'none');
    const copy = await open(withoutStoredFiles(await editor.link()));
    await copy.assertStatus('good', /^2 of 2 reached/);
    await toggle(copy, 'fixture-0-on');
    await assertVerdict(copy, false, '0 of 2');
  }, withHero());

  test('a correction leaves the guess in other levels and other games', async (editor) => {
    const locked = (colour) => corridorLevel(EXIT, door(`${colour}Door`), key(`${colour}Key`, 200));
    await editor.drop({ 'a.tmj': locked('Red'), 'b.tmj': locked('Blue') });
    await setRole(editor, 'RedDoor', 'none');
    await assertVerdict(editor, true, '2 of 2');
    await editor.set({ 'level-choice': 'b.tmj' });
    await assertVerdict(editor, false, '0 of 2');
    await editor.click('level-sample');
    await editor.drop({ 'other.tmj': locked('Red') });
    await assertVerdict(editor, false, '0 of 2');
  }, withHero());

  test('a marker\'s role decides what part it has in a lock', async (editor) => {
    await editor.drop({ 'gold.tmj': corridorLevel(EXIT, door('GoldDoor'), key('GoldKey', 100)) });
    await assertVerdict(editor, true, '2 of 2');
    await setRole(editor, 'GoldKey', 'key');
    await assertVerdict(editor, true);
    await setRole(editor, 'GoldKey', 'none');
    await assertVerdict(editor, false);
    await setRole(editor, 'GoldDoor', 'goal');
    await assertVerdict(editor, true, '2 of 2');

    // An exit keeps its lock.
    for (const [x, isComplete] of [[100, true], [200, false]]) {
      await editor.drop({ [`${x}.tmj`]: corridorLevel(door('RedDoor'), key('RedKey', x)) });
      await setRole(editor, 'RedKey', 'key');
      await setRole(editor, 'RedDoor', 'exit');
      await assertVerdict(editor, isComplete);
    }
  }, withHero());

  test('a door is added, and paired with its key by a property', async (editor) => {
    const colour = (value) => ({ properties: { colour: value } });
    await editor.drop({ 'bars.tmj': corridorLevel(EXIT, door('Bars', colour('red')),
      key('Switch', 100, colour('blue')), key('Switch', 200, colour('red'))) });
    await editor.set({ 'fixture-add': 'doors:Bars' });
    assert.equal(await editor.byId('fixture-key').inputValue(), 'Switch');
    await assertVerdict(editor, true);
    await editor.set({ 'fixture-door_property': 'colour' });
    await assertVerdict(editor, false);
    await toggle(editor, 'fixture-0-on');
    await assertVerdict(editor, true);
  }, withHero());

  test.everywhere('a platform is added, and carries the player over a gap', async (editor) => {
    await editor.drop({ 'raft.tmj': gapLevel(210, [62, 160, 30, 8, 'Raft']) });
    await editor.set({ 'fixture-add': 'platforms:Raft' });
    // At first it moves 64 px, which leaves a gap of 114.
    await assertVerdict(editor, false);
    await editor.type('fixture-right', '150');
    await editor.press('Tab');
    assert.equal(await editor.page.evaluate(() => document.activeElement.id), 'fixture-down');
    await assertVerdict(editor, true);
    await assertAccessible(editor);
    await editor.reload();
    await assertVerdict(editor, true);
    await setRole(editor, 'Raft', 'none');
    await assertVerdict(editor, false);
  }, withHero());

  test('a long marker is the track of its platform', async (editor) => {
    const track = [60, 160, 210, 8, 'Ferry', { properties: { speed: 80 } }];
    await editor.drop({ 'ferry.tmj': gapLevel(210, track) });
    await editor.set({ 'fixture-add': 'platforms:Ferry' });
    await assertVerdict(editor, true);
    assert.equal(await editor.byId('fixture-speed_property').inputValue(), 'speed');
    await editor.set({ 'fixture-width': 300 });
    await editor.assertStatus('bad', /leaves no room to move/);
    await editor.set({ 'fixture-width': 40 });
    await assertVerdict(editor, true);
  }, withHero());

  test.everywhere('a passage joins two markers, or two clicks', async (editor) => {
    await editor.drop({
      'warp.tmj': cliffLevel(80, key('WarpIn', 100), [240, 72, 8, 8, 'WarpOut']),
    });
    await assertVerdict(editor, false);
    await editor.set({ 'fixture-add': 'passages:WarpIn' });
    await assertVerdict(editor, true);
    await editor.click('undo');
    await placeAt(editor, 'passage', [150, 152], [230, 50]);
    await assertVerdict(editor, true);
    await toggle(editor, 'remove-1');
    await assertVerdict(editor, false);
    assert.doesNotMatch(await editor.text('markers'), /Placed/);
  }, withHero());

  test.everywhere('an edge is the exit, and a smaller hazard can be jumped', async (editor) => {
    // The body must clear the spikes by its whole width, so a jump passes over less than 70 px.
    await editor.drop({ 'spikes.tmj': objectMap({
      Walls: [[0, 160, 320, 32]], Spikes: [[100, 148, 68, 12]], Things: [PLAYER],
    }) });
    await editor.set({ 'reach.edges.right': 'exit' });
    await assertVerdict(editor, false);
    await toggle(editor, 'reach.hazard_inset-on');
    await editor.set({ 'reach.hazard_inset': 5 });
    await assertVerdict(editor, true);
  }, withHero());

  test.everywhere('Place start puts the start on the floor under a click', async (editor) => {
    await editor.drop({ 'cliff.tmj': cliffLevel(80) });
    await assertVerdict(editor, false);
    await placeAt(editor, 'start', [240, 50]);
    await assertVerdict(editor, true);
    assert.match(await editor.text('markers'), /Placed startx 2[34]\d[.\d]*, y 80/);
    await editor.click('undo');
    await assertVerdict(editor, false);
  }, withHero());
});
