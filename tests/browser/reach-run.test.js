// Tests the runs that the Reach view plays, its offer to mend a level, and how its results are
// found. reach-levels.js has the character.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { assertAccessible, withEditor } from './editor.js';
import { tiledMap } from './maps.js';
import { Player, keysShown } from './player.js';
import {
  COIN, FLOORS, PLAYER, gapMap, levelToPage, pitMap, stepsMap, withHero,
} from './reach-levels.js';

const EXIT = [300, 144, 8, 16, 'Exit'];
const gap = { 'gap.tmj': tiledMap({ Walls: FLOORS, Things: [PLAYER, COIN, EXIT] }) };

/** After the gap comes a wall of 52 px, which is 4 px more than the jump. The exit is on top. */
const gapAndWall = { 'wall.tmj': tiledMap({
  Walls: [...FLOORS, [280, 108, 40, 52]], Things: [PLAYER, [300, 20, 8, 48, 'Exit']],
}) };

async function goToFrame(editor, frame) {
  await editor.byId('scrubber').fill(String(frame));
  return new Player(editor).shown();
}

async function offersOf(editor) {
  await editor.page.waitForSelector('#mend[aria-busy=false]');
  return editor.page.locator('#mend-offers > *').allTextContents();
}

withEditor('the runs of Reach', (test) => {
  test.everywhere('the playthrough is played with its keys', async (editor, { service }) => {
    await editor.drop(gap);
    const { playthrough } = JSON.parse(await editor.exported('json'));
    const run = await new Player(editor).downloadRun();
    assert.deepEqual(run.inputs, playthrough.inputs);
    const { frames, outcome } = await service.solve('/play', run);
    assert.equal(outcome, 'finished');
    let frame = 0;
    for (const { frames: count, stick, jump } of playthrough.inputs) {
      const { x, y } = frames[frame += count];
      assertLike(await goToFrame(editor, frame), { frame, x, y }, 0.051);
      assert.deepEqual(await keysShown(editor),
        [stick < 0 && 'left', stick > 0 && 'right', jump && 'jump'].filter(Boolean));
    }
  }, withHero());

  test.everywhere('the designer takes over during a jump', async (editor, { service }) => {
    await editor.drop(gap);
    const player = new Player(editor);
    const { events, frames } = await service.solve('/play', await player.downloadRun());
    const frame = events.find(({ kind }) => kind === 'jump').frame + 10;
    await goToFrame(editor, frame);
    await player.start(() => editor.byId('take-over').click());
    assertLike(await player.shown(), { frame, x: frames[frame].x, y: frames[frame].y }, 0.051);
    // The jump keeps its curve, and the stick turns it back to the floor that it came from.
    await player.hold(['ArrowLeft'], 12);
    assertLike(await player.shown(), { x: frames[frame].x - 20, y: frames[frame + 12].y }, 0.051);
    await editor.click('play-level');
    await editor.assertStatus('good', /^2 of 2 reached/);
  }, withHero());

  test.everywhere('a broken level shows the route up to the jump that fails', async (editor) => {
    await editor.drop(gapAndWall);
    await editor.assertStatus('bad', /^0 of 1 reached; Exit is blocked by a jump 4 px short/);
    assert.match(await editor.text('legend'), /^Jump to fixRoute/);
    const [, takeOff] = /from x ([\d.]+), y 160/.exec(await editor.text('blocked')).map(Number);
    assert.ok(takeOff > 185);
    await editor.byId('scrubber').press('End');
    // The run ends as the body's side comes to the take-off, which is beyond the gap.
    assertLike(await new Player(editor).shown(), { x: takeOff - 5 }, 2);
    assert.match(await editor.text('phases'), /Jump.*Miss$/);
  }, withHero());

  test.everywhere('the least change that mends a level is one click away', async (editor) => {
    await editor.drop({ 'steps.tmj': stepsMap });
    // The step is 52 px high, and no run speed gets the body onto it.
    assert.deepEqual(await offersOf(editor), ['Set Height to 52 px+4']);
    await assertAccessible(editor, 'with an offer');
    await editor.click('mend-0');
    await editor.assertStatus('good', /^2 of 2 reached/);
    assert.equal(await editor.number('jump.height'), 52);
    assert.ok(await editor.byId('mend').isHidden());
    await editor.click('undo');
    assert.equal(await editor.number('jump.height'), 48);
  }, withHero());

  test('a gap is mended by the run speed, and one step less does not do', async (editor) => {
    await editor.drop({ 'wide.tmj': tiledMap({
      Walls: [FLOORS[0], [226, 160, 94, 32]], Things: [PLAYER, EXIT],
    }) });
    // The feet must cover 96 px in the 0.8 s of a jump, and whole frames may cost or give one more.
    const speed = Number(/Run speed to (\d+)/.exec(await offersOf(editor))[1]);
    assertLike(speed, 120, 120 / 48);
    await editor.click('mend-1');
    await editor.assertStatus('good', /^1 of 1 reached/);
    await editor.set({ 'jump.horizontal_speed': speed - 1 });
    await editor.assertStatus('bad', /^0 of 1 reached/);
  }, withHero());

  test('with gravity and jump speed pinned, the jump speed is what changes', async (editor) => {
    await editor.drop({ 'steps.tmj': stepsMap });
    // A rise of 52 px at a gravity of 600 takes 249.8 px/s.
    assert.deepEqual(await offersOf(editor), ['Set Jump speed to 250 px/s+10']);
    await editor.click('mend-0');
    assert.equal(await editor.number('jump.gravity'), 600);
  }, withHero({
    'jump.height': '', 'jump.apex_time': '', 'jump.gravity': 600, 'jump.initial_velocity': 240,
  }));

  test('a level that no jump mends says so', async (editor) => {
    await editor.drop({ 'shut.tmj': tiledMap({
      Walls: [[0, 160, 320, 32], [100, 0, 16, 160]], Things: [PLAYER, EXIT],
    }) });
    assert.match(String(await offersOf(editor)), /^No jump height or run speed was found/);
  }, withHero());

  test.everywhere('a level with no exit is not green, and says why', async (editor) => {
    await editor.drop({ 'coin.tmj': tiledMap({ Walls: FLOORS, Things: [PLAYER, COIN] }) });
    await editor.assertStatus('caution', /^1 of 1 reached.*no exit is set/);
  }, withHero());

  test.everywhere('with the exit lost, no coin is called a dead end', async (editor) => {
    await editor.drop({ 'steps.tmj': stepsMap });
    assert.doesNotMatch(await editor.text('report'), /dead end/);
    assert.match(await editor.text('goals'), /Coin.*reached/);
  }, withHero());

  test.everywhere('opening a leftward step leaves the run speed as it is', async (editor) => {
    await editor.drop({ 'left.tmj': tiledMap({
      Walls: FLOORS, Things: [[280, 144, 10, 16, 'Player'], [10, 144, 8, 16, 'Exit']],
    }) });
    await editor.click('open-link-1');
    assert.equal(await editor.number('jump.horizontal_speed'), 100);
    await editor.assertStatus('good', /^(Lands|Makes it) x 1[01]\d/);
  }, withHero());

  test.everywhere('the exit has a marked row, however many goals are missed', async (editor) => {
    const gems = Array.from({ length: 12 }, (_, i) => [20 + 8 * i, 10, 4, 4, 'Gem']);
    await editor.drop({ 'gems.tmj': tiledMap({
      Walls: FLOORS, Things: [PLAYER, ...gems, [300, 144, 8, 16, 'Finish']],
    }) });
    assert.match(await editor.page.locator('#goals button').last().textContent(), /^Finishexit/);
  }, withHero());

  test.everywhere('traps are listed, and each has its route', async (editor) => {
    await editor.drop({ 'pit.tmj': pitMap });
    assert.match(await editor.text('report'), /TrapsFloorx 210, y 176no way out/);
    await editor.click('trap-0');
    await editor.byId('scrubber').press('End');
    assertLike(await new Player(editor).shown(), { x: 205, y: 176 }, 2);
  }, withHero());

  test.everywhere('a second click unchooses a goal', async (editor) => {
    await editor.drop({ 'gap.tmj': gapMap });
    const before = await editor.text('report');
    await editor.click('goal-0');
    assert.match(await editor.text('report'), /Route to Coin/);
    await editor.click('goal-0');
    assert.equal(await editor.byId('goal-0').getAttribute('aria-pressed'), 'false');
    assert.equal(await editor.text('report'), before);
  }, withHero());

  test.everywhere('the goals are on the first screen, and a few keys away', async (editor) => {
    const heading = editor.page.getByRole('heading', { name: 'Goals', exact: true });
    const { y } = await heading.boundingBox();
    assert.ok(y < editor.page.viewportSize().height - 50, String(y));
    await offersOf(editor);
    await editor.press('Tab', 'Enter', 'Tab', 'Tab');
    assert.match(await editor.page.evaluate(() => document.activeElement.id), /^goal-/);
  }, { link: '#v=1&view=reach' });

  test('a moving platform is drawn where it carries the body', async (editor) => {
    const map = JSON.parse(tiledMap({
      Walls: [[0, 160, 60, 32], [260, 160, 60, 32]],
      Things: [PLAYER, EXIT, [60, 160, 40, 8, 'MovingPlatform']],
      Paths: [[0, 0, 0, 0]],
    }));
    const polyline = [{ x: 0, y: 0 }, { x: 160, y: 0 }];
    Object.assign(map.layers[2].objects[0], { id: 9, polyline });
    map.layers[1].objects[2].properties
      = [{ name: 'path', type: 'object', value: 9 }, { name: 'speed', type: 'float', value: 40 }];
    await editor.drop({ 'ferry.tmj': JSON.stringify(map) });
    await editor.assertStatus('good', /^1 of 1 reached/);
    assert.match(await editor.text('legend'), /Platform’s track/);
    const at = await levelToPage(editor, { x: 20, y: 160 });
    await goToFrame(editor, 120);
    for (const [x, isThere] of [[80, false], [160, true], [240, false]]) {
      assert.equal(await editor.isPainted(at(x, 164), 'caution', 'bodies'), isThere, `at ${x}`);
    }
  }, withHero());
});
