// Tests the Bounce, Aim and Throw views from above, and with wind and rolling.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { assertAccessible, linkTo, withEditor } from './editor.js';
import { tiledMap } from './maps.js';

/** A room whose one wall has its face at x = 240. */
const room = tiledMap({ Walls: [[240, 0, 16, 192]] });

/** A launch of 100 forward and 100 upward, which is in the air for 1 s and peaks at 25. */
const THROW = {
  'view': 'throw', 'level': 'none', 'throw.speed': 100 * Math.SQRT2, 'throw.angle': 45,
  'throw.gravity': 200, 'throw.start_height': 0, 'throw.restitution': 0, 'throw.friction': 0,
  'throw.origin.x': 0, 'throw.origin.y': 0,
};

/** A shot of 2 s over 200 px, which peaks at 50. */
const AIM = {
  'view': 'aim', 'level': 'none', 'aim.speed': '', 'aim.flight_time': 2, 'aim.gravity': 100,
  'aim.origin.x': 0, 'aim.origin.y': 0, 'aim.target.x': 200, 'aim.target.y': 0,
};

/** Returns the values of the figures with these labels. */
const figures = (editor, ...labels) => Promise.all(labels.map((label) => editor.figure(label)));

withEditor('throws', (test) => {
  test.everywhere('from above, a bounce is dragged over the ground', async (editor, { open }) => {
    await editor.set({ seen_from: 'above' });
    const toPage = await editor.levelToPage('bounce');
    await editor.dragTo('bounce.origin', toPage(180, 262));
    await editor.dragTo('bounce.landing', toPage(300, 232));
    const { end, apex } = JSON.parse(await editor.exported('json'));
    assertLike([end.x, end.y, end.z, apex.z], [300, 232, 0, 52], 2);
    await editor.assertStatus('good', /^Arrives/);

    // The peak is drawn 52 up the screen from the track, which is at y = 262 - (x - 180) / 4.
    const ground = 262 - (apex.x - 180) / 4;
    assertLike(await editor.handle('bounce.apex'), toPage(apex.x, ground - 52), 4);
    await editor.byId('scrubber').fill('24');
    const x = 180 + 120 * 0.4 / 1.8;
    assert.ok(await editor.isPainted(toPage(x, 262 - (x - 180) / 4), 'solid-edge', 'bodies'));
    assert.deepEqual(await (await open(await editor.link())).snapshot(), await editor.snapshot());
    await editor.click('undo');
    assert.equal(await editor.number('bounce.direction'), 0);
  }, { link: linkTo({ view: 'bounce', level: 'none' }) });

  test('from above, a wall stops a bounce and a shot, and turns a throw back', async (editor) => {
    await editor.drop({ 'room.tmj': room });
    await editor.set({ 'throw.origin.x': 186, 'throw.origin.y': 100 });
    // The body is 8 wide, so it meets the wall after 50 px, and does not rebound.
    await editor.assertStatus('good', /^Comes to rest x 236, y 100, after 1 s/);
    await editor.set({ 'throw.restitution': 0.5, 'throw.max_time': 0.75 });
    await editor.assertStatus('good', /^The fuse runs out x 223\.5, y 100, z 18\.75,/);

    await editor.click('view-bounce');
    await editor.set({ 'bounce.origin.x': 100, 'bounce.origin.y': 100 });
    await editor.assertStatus('bad', /^Stopped by a wall x 236, y 100.*40 px before the target/);
    await editor.set({ 'bounce.distance': 150 });
    assert.match(await editor.text('bounce.distance-error'), /wall/);
    await editor.click('view-aim');
    await editor.set({
      'aim.origin.x': 100, 'aim.origin.y': 100, 'aim.target.x': 300, 'aim.target.y': 100,
    });
    await editor.assertStatus('bad', /^Stopped by a wall x 237, y 100/);
  }, { link: linkTo({ ...THROW, 'seen_from': 'above', 'throw.max_time': 5 }) });

  test('a start that stands on a floor is beside that wall from above', async (editor) => {
    const side = await editor.snapshot();
    await editor.set({ seen_from: 'above' });
    await editor.assertStatus('good', /^Arrives x 336, y 268/);
    assert.match(await editor.text('warnings'), /starts at x 160, y 268/);
    await editor.set({ seen_from: 'side' });
    assert.deepEqual(await editor.snapshot(), side);
    await editor.set({ 'seen_from': 'above', 'bounce.origin.y': 300 });
    assert.match(await editor.text('bounce.origin.x-error'), /inside a solid/);
  }, { link: linkTo({ view: 'bounce' }) });

  test.atBothWidths('from above, a throw is turned and raised by its handles', async (editor) => {
    // Panning stops the camera from following the handles.
    await editor.byId('world').press('ArrowDown');
    const from = await editor.handle('throw.origin');
    const length = (await editor.handle('throw.direction')).x - from.x;
    await editor.drag('throw.direction', -length, length);
    assertLike(await figures(editor, 'Velocity x', 'Velocity y', 'Velocity z'), [0, 100, 100], 4);
    await editor.drag('throw.launch', 0, -length);
    assertLike(await figures(editor, 'Velocity x', 'Velocity y', 'Velocity z'), [0, 100, 200], 6);
    assert.match(await editor.exported('svg'), /class="shadow"[^]*>Shadow</);
    assert.match(await editor.exported('csv'), /^[^\n]*\bz\b/);
  }, { link: linkTo({ ...THROW, seen_from: 'above' }) });

  test.atBothWidths('from above, a shot follows its target over the ground', async (editor) => {
    const [from, to] = [await editor.handle('aim.origin'), await editor.handle('aim.target')];
    const scale = (to.x - from.x) / 200;
    await editor.drag('aim.target', -80 * scale, 30 * scale);
    assertLike(await figures(editor, 'Velocity x', 'Velocity y', 'Velocity z'), [60, 15, 100], 1);
    assertLike(await editor.number('aim.horizontal_speed'), Math.hypot(60, 15), 1);
    await editor.set({ 'aim.target.z': 20 });
    await editor.assertStatus('good', /^Hits the target .*z 20, after 2 s/);
    // This integrator falls g·t·dt/2 too far.
    assertLike(await figures(editor, 'Velocity z', 'Engine misses by'), [110, 100 * 2 / 60 / 2]);
    await editor.drag('aim.apex', 0, -10 * scale);
    assertLike(await editor.number('aim.apex_height'), 110 ** 2 / 200 + 10, 1.5);
  }, { link: linkTo({ ...AIM, 'seen_from': 'above', 'jump.engine.name': 'semi_implicit_euler' }) });

  test('from above, a burst fills its ring and keeps out of a wall', async (editor) => {
    await editor.drop({ 'room.tmj': room });
    await editor.set({ 'bounce.origin.x': 220, 'bounce.origin.y': 100 });
    await editor.assertStatus('good', /^20 throws arrive/);
    const ends = JSON.parse(await editor.exported('json')).throws.map(({ end }) => end);
    const radii = ends.map(({ x, y }) => Math.hypot(x - 220, y - 100));
    assert.ok(Math.min(...radii) >= 30 && Math.max(...radii) <= 60);
    assert.ok(ends.every(({ x }) => x <= 236) && ends.some(({ y }) => y < 70));
    assert.equal((await editor.exported('svg')).match(/class="shadow"/g).length, 20);
    await editor.click('get-code');
    assert.match(await editor.text('code-files'), /target\.z - start\.z/);
  }, { link: linkTo({
    'view': 'bounce', 'seen_from': 'above', 'bounce.scatter.max_distance': 60,
    'bounce.scatter.min_distance': 30, 'bounce.scatter.count': 20,
  }) });

  test.everywhere('a throw drifts in the wind, and rolls', async (editor) => {
    await editor.click('throw.wind.x-on');
    // A wind of -64 takes 32 px and 64 px/s from the flight.
    await editor.assertStatus('good', /^Comes to rest x 68, y 0, after 1 s/);
    await editor.click('throw.rolling_friction-on');
    // At 36 px/s, and slowing by 0.2 × 200, it rolls 16.2 px in 0.9 s.
    await editor.assertStatus('good', /^Comes to rest x 84\.2, y 0, after 1\.9 s/);
    assertLike(await editor.figure('Rolls for'), 0.9);
    await editor.link();
    await editor.reload();
    assertLike(JSON.parse(await editor.exported('json')).end.x, 84.2);
  }, { link: linkTo(THROW) });

  test('a shot leans into the wind, from the side and from above', async (editor) => {
    await editor.click('aim.wind.x-on');
    await editor.set({ 'aim.wind.y': 30 });
    assertLike(await figures(editor, 'Velocity x', 'Velocity y'), [164, -130]);
    await editor.set({ 'aim.wind.y': -300 });
    assert.match(await editor.text('aim.wind.x-error'), /never come down/);
    await editor.set({ seen_from: 'above' });
    assertLike(await figures(editor, 'Velocity x', 'Velocity y', 'Velocity z'), [164, 300, 100]);
  }, { link: linkTo(AIM) });

  test.atBothWidths('axe-core finds no violation with every option on', async (editor) => {
    for (const id of ['view-aim', 'view-throw', 'view-bounce', 'get-code']) {
      await editor.click(id);
      await assertAccessible(editor, id);
    }
  }, { link: linkTo({
    'seen_from': 'above', 'bounce.scatter.max_distance': 60, 'aim.wind.x': 5, 'throw.wind.x': 5,
    'throw.rolling_friction': 0.2,
  }) });
});
