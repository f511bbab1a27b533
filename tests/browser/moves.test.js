// Tests the controls for the character's moves, on levels that can be finished only with them.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { assertAccessible, withEditor } from './editor.js';
import { assertVerdict, toggle } from './game.js';
import { EXIT, PLAYER, cliffLevel, gapLevel, objectMap } from './maps.js';
import { withHero } from './reach-levels.js';

/** Returns the character in the request that the page sends. */
async function sentCharacter(editor) {
  const command = await editor.copied(() => editor.exportAs('copy-curl'));
  return JSON.parse(/\{.*\}/s.exec(command)[0]).character;
}

withEditor('moves', (test) => {
  test.everywhere('a dash crosses a gap, and survives a reload', async (editor) => {
    await editor.drop({ 'gap.tmj': gapLevel(130) });
    await assertVerdict(editor, false);
    assert.ok(await editor.byId('character.dash.speed').isHidden());
    // The dash adds 400 × 0.15 = 60 px, and at 100 px/s only 15.
    await toggle(editor, 'character.dash.enabled');
    await assertVerdict(editor, true);
    await editor.set({ 'character.dash.speed': 100 });
    await assertVerdict(editor, false);
    await editor.set({ 'character.dash.duration': 0.7 });
    await editor.reload();
    await assertVerdict(editor, true);
  }, withHero());

  test('a ledge grab, a wall jump and air jumps each climb a cliff', async (editor) => {
    await editor.drop({ 'cliff.tmj': cliffLevel(56) });
    for (const id of ['character.ledge_grab-on', 'character.wall_jump.enabled',
      'jump.events.0.time-on']) {
      await assertVerdict(editor, false);
      await toggle(editor, id);
      await assertVerdict(editor, true);
      await toggle(editor, id);
    }
    // The gravity is 600, so 60 px/s rises 3 px, and 120 px/s rises 12.
    await toggle(editor, 'jump.events.0.time-on');
    await toggle(editor, 'character.air_jumps.0.velocity-on');
    await editor.set({ 'character.air_jumps.0.velocity': 60 });
    await assertVerdict(editor, false);
    await editor.set({ 'character.air_jumps.0.velocity': 120 });
    await assertVerdict(editor, true);
    await editor.click('view-jump');
    assert.equal(await editor.figure('Second jump velocity'), -120);
  }, withHero());

  test('dropping through leaves a one-way floor', async (editor) => {
    await editor.drop({ 'loft.tmj': objectMap({
      'Walls': [[0, 160, 320, 32]],
      'One way': [[0, 80, 320, 4]],
      'Things': [PLAYER.with(1, 64), EXIT],
    }) });
    await assertVerdict(editor, false);
    await toggle(editor, 'character.drop_through');
    await assertVerdict(editor, true);
  }, withHero());

  test.atBothWidths('every control sets its field of the character', async (editor) => {
    await editor.drop({ 'gap.tmj': gapLevel(10) });
    for (const id of ['jump.fall_time-on', 'jump.release.max_speed-on',
      'character.wall_slide_speed-on', 'character.climb_speed-on', 'character.wall_jump.enabled',
      'character.wall_jump.velocity-on', 'character.dash.enabled']) await toggle(editor, id);
    await editor.set({
      'character.wall_slide_speed': 31, 'character.climb_speed': 32,
      'character.wall_jump.lock_time': 0.2, 'character.dash.directions': 'eight',
      'character.dash.end_speed': 33, 'character.dash.cooldown': 0.4,
    });
    const { jump, wall_jump: wallJump, dash, ...others } = await sentCharacter(editor);
    assert.deepEqual(jump,
      { height: 48, apex_time: 0.4, hold_time: 0, fall_time: 0.3, release: { max_speed: 128 } });
    assert.deepEqual(wallJump, { velocity: 288, horizontal_speed: 160, lock_time: 0.2 });
    assert.deepEqual(dash,
      { speed: 400, duration: 0.15, end_speed: 33, directions: 'eight', count: 1, cooldown: 0.4 });
    assertLike(others, { wall_slide_speed: 31, climb_speed: 32 });
    await assertAccessible(editor);

    await editor.set({ 'character.dash.count': 9 });
    assert.match(await editor.text('character.dash.count-error'), /^Dash count .*8/);
  }, withHero());

  test('the generated code has the moves that are switched on', async (editor) => {
    await editor.click('view-jump');
    await toggle(editor, 'character.dash.enabled');
    await editor.click('get-code');
    assert.match(await editor.text('code-files'), /isDashing/);
    assert.doesNotMatch(await editor.text('code-files'), /isGrabbingLedge/);
  }, withHero());
});
