// Tests that the status line and the figures are true for the state on screen. A result that is out
// of date or has failed must never look like a success.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { PLAIN, withoutStoredFiles, linkTo, withEditor } from './editor.js';
import { bigMap, tiledMap } from './maps.js';

/**
 * A floor at y = 160, with an 80 px high ledge on the left and a wall up to a roof on the right.
 */
const shaft = tiledMap({
  Walls: [[0, 160, 320, 32], [0, 80, 112, 80], [240, 16, 16, 144], [180, 0, 140, 16]],
});

const NO_LEVEL = { 'level': 'none', 'jump.origin.x': 0, 'jump.origin.y': 0, ...PLAIN };
const AIM_VALUES = {
  'view': 'aim', 'level': 'none', 'unit': 'm', 'cell': 1, 'y_axis': 'up', 'aim.gravity': 10,
  'aim.origin.x': 0, 'aim.origin.y': 0,
};

withEditor('status', (test) => {
  test.atBothWidths('a missed ledge, a cleared ledge and a wall hit differ', async (editor) => {
    await editor.drop({ 'shaft.tmj': shaft });
    await editor.set({
      'jump.origin.x': 122, 'jump.origin.y': 160, 'jump.distance': -70, 'jump.height': 79,
    });
    await editor.assertStatus('bad', /^1 px short of the ledge/);
    assert.ok(!await editor.isPainted((await editor.levelToPage())(118, 160), 'good'));
    await editor.set({ 'jump.height': 100 });
    await editor.assertStatus('good', /^Makes it .*y 80,/);
    await editor.set({ 'jump.origin.x': 200, 'jump.distance': 100 });
    await editor.assertStatus('bad', /^Hits a wall, then lands/);
    assert.doesNotMatch(String(await editor.labels()), /short/);
  }, { link: linkTo(PLAIN) });

  test.atBothWidths('a bounce in mid-air fails until it is dragged to a floor', async (editor) => {
    await editor.assertStatus('bad', /^No floor there/);
    await editor.dragTo('bounce.landing', (await editor.levelToPage('bounce'))(170, 200));
    await editor.assertStatus('caution', /^Arrives x 1(69|70|71), y 272/);
    assert.equal(await editor.number('bounce.landing_height'), -96);
    // The island is higher than the peak, so the editor has to raise the peak.
    await editor.click('fit-level');
    await editor.set({ 'bounce.origin.x': 160, 'bounce.origin.y': 272 });
    await editor.set({ 'bounce.landing_height': 0, 'bounce.peak_height': 52 });
    await editor.dragTo('bounce.landing', (await editor.levelToPage('bounce'))(240, 155));
    await editor.assertStatus('caution', /^Arrives x 2(39|40|41), y 160.*with Peak height/);
  }, {
    link: '#v=1&view=bounce&level=sample&bounce.origin.x=96&bounce.origin.y=176&bounce.distance=88',
  });

  test.atBothWidths('a throw that a wall stops lists nothing past the wall', async (editor) => {
    // The wall's face is at x = 144, the body is 8 wide, and the target is at -20.
    await editor.assertStatus('bad', /^Stopped by a wall x 148.*168 px before the target/);
    assert.equal(await editor.figure('Bounces'), 0);
    assert.doesNotMatch(await editor.text('report'), /Rolls/);
    assert.doesNotMatch(String(await editor.labels()), /short/);
    assert.equal(await editor.page.locator('#losses td').count(), 0);
  }, { link: linkTo({ 'view': 'bounce', 'bounce.distance': -180, 'bounce.profile': 'classic' }) });

  test.atBothWidths('a link without its level says what to drop', async (editor, { open }) => {
    await editor.drop({ 'big.tmj': bigMap });
    const secondTab = await open(withoutStoredFiles(await editor.link()));
    await secondTab.assertStatus('bad', /^The level is missing .*big\.tmj.*tilesets/);
    assert.equal(await secondTab.text('report'), '');
    const { y, height } = await secondTab.byId('status').boundingBox();
    assert.ok(y > 0 && y + height < secondTab.page.viewportSize().height);
  });

  test.atBothWidths('while a field is in error, old values are gone or marked', async (editor) => {
    await editor.set({ 'jump.landing_height': 500 });
    await editor.assertStatus('bad', /^No arc/);
    assert.equal(await editor.byId('jump.gravity').inputValue(), '');
    assert.ok(await editor.byId('stale-note').isVisible());
    const figure = editor.page.locator('#report data').first();
    const line = await figure.evaluate((data) => getComputedStyle(data).textDecorationLine);
    assert.equal(line, 'line-through');
    assert.doesNotMatch(String(await editor.labels()), /Lands|high/);
    assert.ok(await editor.byId('copy-settings').isHidden());
  });

  test.atBothWidths('the tap height is lowered to fit a low jump', async (editor) => {
    await editor.set({ 'jump.height': 12 });
    await editor.assertStatus('good', /^Lands/);
    assert.ok(await editor.number('jump.min_height') < 12);
    await editor.click('jump.min_height-on');
    await editor.click('jump.min_height-on');
    await editor.assertStatus('good', /^Lands/);
    assert.ok(await editor.number('jump.min_height') < 12);
    // A tap height that the user sets too high is an error, and is not lowered.
    await editor.set({ 'jump.min_height': 30 });
    await editor.assertStatus('bad', /Tap height 30 is above/);
  }, { link: linkTo({ level: 'none' }) });

  test.atBothWidths('an early double jump and a long tap show their real peaks', async (editor) => {
    await editor.click('jump.events.0.time-on');
    await editor.set({ 'jump.events.0.time': 0.125, 'jump.events.0.height': 16 });
    // After 0.125 s the body has risen 28 px. Rising 16 px more needs a speed of 128.
    assertLike(await editor.figure('Top'), 44);
    assertLike(await editor.figure('Second jump velocity'), -128);
    assert.ok((await editor.labels()).includes('44 px high'));
    assert.ok(!(await editor.labels()).includes('64 px high'));

    await editor.click('jump.events.0.time-on');
    await editor.click('jump.min_height-on');
    await editor.set({ 'jump.min_height': 4, 'jump.release.time': 0.125 });
    assert.ok((await editor.labels()).includes('Tap 32 px'));
  }, { link: linkTo(NO_LEVEL) });

  test.atBothWidths('the Aim fields describe the shot in the status', async (editor) => {
    await editor.assertStatus('good', /with the lob$/);
    // tan a = (v² + √(v⁴ - g(gx² + 2yv²))) / gx
    const root = Math.sqrt(420 ** 4 - 400 * (400 * 234 ** 2 - 2 * 84 * 420 ** 2));
    const angle = Math.atan2(420 ** 2 + root, 400 * 234) * 180 / Math.PI;
    assertLike(await editor.number('aim.angle'), angle, 1e-3);
    await editor.click('aim.angle-on');
    await editor.assertStatus('good', /^Hits the target/);
    assertLike([await editor.figure('Angle'), await editor.number('aim.speed')], [angle, 420]);
  }, { link: linkTo({ 'view': 'aim', 'aim.target.x': 330, 'aim.target.y': 260 }) });

  test.atBothWidths('the suggested minimum speed hits the target', async (editor, { open }) => {
    // √(g(y + √(x² + y²))) is 23.50519.
    await editor.assertStatus('bad', /It takes 23\.506 m\/s or more/);
    const walled = await open(linkTo({
      'view': 'aim', 'aim.target.x': 330, 'aim.target.y': 260, 'aim.speed': 10,
    }));
    for (const each of [editor, walled]) {
      await each.set({ 'aim.speed': /takes ([\d.]+)/.exec(await each.text('status'))[1] });
      await each.assertStatus('good', /^Hits the target/);
    }
  }, { link: linkTo({ ...AIM_VALUES, 'aim.target.x': 50, 'aim.target.y': 5, 'aim.speed': 10 }) });

  test.atBothWidths('a moving target is animated, with no ground in the way', async (editor) => {
    const [from, start] = [await editor.handle('aim.origin'), await editor.handle('aim.target')];
    const scale = (start.x - from.x) / 6;
    const end = { x: start.x + 4 * scale, y: start.y };
    const ring = (at) => editor.isPainted({ x: at.x + 9, y: at.y }, 'text', 'bodies');
    assert.deepEqual([await ring(start), await ring(end)], [true, false]);
    await editor.byId('scrubber').press('End');
    assert.deepEqual([await ring(start), await ring(end)], [false, true]);
    assert.ok(!await editor.isPainted({ x: from.x + 2 * scale, y: from.y + scale }, 'solid'));

    const rings = [...(await editor.exported('svg')).matchAll(/class="target" cx="([\d.]+)/g)];
    assert.ok(Number(rings[1][1]) > Number(rings[0][1]) + 100);
  }, { link: linkTo({
    ...AIM_VALUES, 'aim.target.x': 6, 'aim.target.y': -3, 'aim.target_velocity.x': 2,
    'aim.speed': '',
    'aim.flight_time': 2, 'aim.body.width': 0, 'aim.body.height': 0,
  }) });

  test.atBothWidths('the timeline matches the CSV; exports include the tap', async (editor) => {
    const rows = (await editor.exported('csv')).trim().split('\n');
    const held = rows.filter((row) => row.startsWith('held,'));
    // 0.37 s is 4.44 frames: five steps up, and five down.
    assert.equal(held.length, 11);
    await editor.byId('scrubber').press('End');
    assert.equal(await editor.text('frame'), 'frame 10');
    assert.ok(rows.some((row) => row.startsWith('tapped,')));
    const tops = JSON.parse(await editor.exported('json')).map(({ apex }) => apex.y);
    // The tap rises freely for one frame, and then by the Tap height.
    const [speed, gravity] = [2 * 64 / 0.37, 2 * 64 / 0.37 ** 2];
    assertLike(tops, [-64, -(speed / 12 - gravity / 2 / 12 ** 2 + 20)]);
    assert.match(await editor.exported('svg'), /data-arc="Tapped"/);
  }, { link: linkTo({ ...NO_LEVEL, 'fps': 12, 'jump.apex_time': 0.37, 'jump.min_height': 20 }) });
});
