// Tests what the Jump view says of a jump: which ledge it is about, the tap, and a step of a route.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { PLAIN, linkTo, withEditor } from './editor.js';
import { tiledMap } from './maps.js';

/** The plain jump has gravity 512 and a launch speed of 256, and runs at 128. */
const link = linkTo(PLAIN);

/**
 * From the floor at y = 96, a jump meets a block whose top is 48 higher. It then falls under that
 * block, and meets a second ledge.
 */
const twoLedges = tiledMap({
  Walls: [[0, 96, 64, 96], [90, 48, 40, 40], [130, 150, 100, 42], [64, 184, 66, 8]],
});

/** A block that hangs over the floor at y = 160, with its underside at y = 100. */
const overhang = tiledMap({ Walls: [[0, 160, 320, 32], [140, 68, 60, 32]] });

/** Opens a map, and jumps from a point in it. */
async function jumpIn(editor, map, x, y) {
  await editor.drop({ 'map.tmj': map });
  await editor.set({ 'jump.origin.x': x, 'jump.origin.y': y });
}

/**
 * Returns a link that opens a leftward step on the sample level. It leaves the ledge at y = 192,
 * slides down the side of the island, and lands on the floor at y = 272.
 */
const stepLink = (members) => linkTo({
  ...PLAIN,
  'jump.origin.x': 370,
  'jump.origin.y': 192,
  'reach.jump': JSON.stringify({
    origin: [370, 192], height: 28, apex_time: 0.5, horizontal_speed: -152, body: [12, 16],
    ...members,
  }),
});
const [ISLAND, FLOOR] = [[[186, 160], [294, 160]], [[150, 272], [346, 272]]];

withEditor('the verdict of a jump', (test) => {
  test.everywhere('a shortfall is that of the first ledge that is missed', async (editor) => {
    await jumpIn(editor, twoLedges, 40, 96);
    for (const height of [44, 47]) {
      await editor.set({ 'jump.height': height });
      await editor.assertStatus('bad', new RegExp(`^${48 - height} px short of the ledge`));
      const shortfalls = (await editor.labels()).filter((text) => text.includes('short'));
      assert.deepEqual(shortfalls, [`${48 - height} px short`]);
    }
  }, { link });

  test('a landing after the head brushes an overhang is no failure', async (editor) => {
    // The body meets the block after 0.75 s, with its head at y = 96.
    await jumpIn(editor, overhang, 38, 160);
    await editor.assertStatus('caution', /^Brushes an overhang, then lands x [\d.]+, y 160/);
    assert.doesNotMatch(String(await editor.labels()), /short/);
    // A jump that brings the feet up beside the block is an attempt at its top, 92 px up.
    await editor.set({ 'jump.origin.x': 70, 'jump.height': 90 });
    await editor.assertStatus('bad', /^2 px short of the ledge/);
  }, { link });

  test('a step is judged against the surface that it is meant for', async (editor, { open }) => {
    await editor.assertStatus('good', /^Lands x [\d.]+, y 272/);
    assert.doesNotMatch(String(await editor.labels()), /short/);
    assert.equal(JSON.parse(await editor.exported('json')).outcome, 'landed');
    // The island's top is 32 above the take-off, and the step peaks at its side.
    await (await open(stepLink({ target: ISLAND }))).assertStatus('bad', /^4 px short of the ledge/);
    const elsewhere = await open(stepLink({ target: [[38, 176], [150, 176]] }));
    await elsewhere.assertStatus('bad', /^Misses its target and lands at x [\d.]+, y 272/);
  }, { link: stepLink({ target: FLOOR }) });

  test('a step shows the search’s verdict, if that is valid', async (editor, { open }) => {
    await editor.assertStatus('bad', /^3\.25 px short <b>of the island$/);
    assert.doesNotMatch(String(await editor.labels()), /short/);
    const damaged = await open(stepLink({ target: [[1, 'a']], verdict: { tone: 'pink' } }));
    await damaged.assertStatus('bad', /^4 px short of the ledge/);
  }, { link: stepLink({
    target: ISLAND, verdict: { tone: 'bad', title: '3.25 px short', detail: '<b>of the island' },
  }) });

  test('the held jump faces the way of a step, and keeps its sign', async (editor) => {
    const [from, to] = [await editor.handle('jump.origin'), await editor.handle('jump.landing')];
    assert.ok(to.x < from.x);
    assert.match(await editor.exported('svg'), /d="M370 192[^"]* 242 192"[^>]*dasharray="1 5"/);
    assert.equal(await editor.number('jump.distance'), 128);
    assert.equal(await editor.number('jump.horizontal_speed'), 128);
  }, { link: stepLink({ target: FLOOR }) });

  test.everywhere('the tap is a press of one frame', async (editor, { service }) => {
    const peak = 256 / 60 - 256 / 60 ** 2 + 20;
    assert.match(String(await editor.labels()), /Tap 24\.2 px/);
    // The simulator gets as high with a press of one frame.
    const { frames } = await service.solve('/play', {
      character: { jump: { height: 64, apex_time: 0.5, min_height: 20 }, run_speed: 128 },
      level: { solids: [{ x: -50, y: -9, width: 100, height: 9 }] },
      start: [0, 0],
      inputs: [{ jump: true, frames: 1 }, { frames: 60 }],
    });
    assertLike(Math.max(...frames.map(({ y }) => y)), peak, 1e-4);

    const scale = await editor.scale();
    await editor.drag('jump.tap', 0, -(40 - peak) * scale);
    assertLike(JSON.parse(await editor.exported('json'))[1].apex.y, 176 - 40, 0.6);
  }, { link: linkTo({ ...PLAIN, 'level': 'none', 'jump.min_height': 20 }) });

  test.atBothWidths('a tap into a hazard is marked, and is not green', async (editor) => {
    // The held jump lands at x = 168, and the tap at about x = 116.
    await jumpIn(editor, tiledMap({ Walls: [[0, 160, 320, 32]], Spikes: [[108, 152, 24, 8]] }),
      40, 160);
    await editor.assertStatus('caution', /^Lands x 168.*but a tap touches a hazard at x 1/);
    assert.ok((await editor.labels()).includes('Tap: hazard'));
    await editor.click('jump.min_height-on');
    await editor.assertStatus('good', /^Lands x 168, y 160, after 1 s$/);
  }, { link: linkTo({ ...PLAIN, 'jump.min_height': 20 }) });

  test.everywhere('a Coyote time that no character can have is an error', async (editor) => {
    for (const [value, message] of [[-1, /must be 0 or more/], ['1e12', /is too large/]]) {
      await editor.set({ 'character.coyote_time': value });
      await editor.assertStatus('bad', /Coyote time/);
      assert.match(await editor.text('character.coyote_time-error'), message);
    }
  }, { link: linkTo({ level: 'none' }) });

  test('the rest of the character is checked, even for a vertical jump', async (editor) => {
    await editor.assertStatus('good', /^Lands/);
    for (const id of ['character.jump_buffer', 'character.acceleration', 'jump.body.width',
      'jump.release.time']) {
      await editor.set({ [id]: -1 });
      assert.match(await editor.text(`${id}-error`), /must be/, id);
      await editor.set({ [id]: 1 });
      await editor.assertStatus('good', /^Lands/);
    }
  }, { link: linkTo({ 'level': 'none', 'jump.distance': 0, 'character.acceleration': 900 }) });

  test('a Hold time past the apex gets one reason, and a value that works', async (editor) => {
    await editor.set({ 'jump.hold_time': 0.5 });
    assert.equal(await editor.text('jump.hold_time-error'),
      'Hold time must be under 0.4, the Time to apex.Use 0.3');
    await editor.click('jump.hold_time-fix');
    await editor.assertStatus('good', /^Lands/);
  }, { link: linkTo({ level: 'none' }) });
});
