// Tests the settings that are remembered for each engine (unit, damping and step rate), and the
// generated controller code.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { PLAIN, linkTo, withEditor } from './editor.js';

const link = linkTo({ level: 'none', ...PLAIN });
const chooseEngine = (editor, name) => editor.set({ 'jump.engine.name': name });
const copySettings = (editor) => editor.copied(() => editor.click('copy-settings'));
/** Returns the number that follows "NAME = " in the text. */
const settingValue = (text, name) => Number(text.split(`${name} = `)[1].split(/[\n;]/)[0]);

withEditor('engines', (test) => {
  test.atBothWidths('the unit is remembered for each engine', async (editor) => {
    await chooseEngine(editor, 'box2d');
    await editor.click('engine_unit-on');
    await editor.set({ engine_unit: 32 });
    await chooseEngine(editor, 'godot4_character');
    assertLike(settingValue(await copySettings(editor), 'default_gravity'), 512, 1e-4);
    await chooseEngine(editor, 'box2d');
    const text = await copySettings(editor);
    assertLike(settingValue(text, 'gravity.y'), -512 / 32, 1e-4);
    assert.match(text, /units of 32 px/);
  }, { link });

  test.atBothWidths('the damping is remembered for each engine', async (editor) => {
    await chooseEngine(editor, 'godot3_rigid');
    await editor.click('jump.engine.damping-on');
    await editor.set({ 'jump.engine.damping': 0.5 });
    assert.match(await copySettings(editor), /damp = 0\.5$/m);
    await chooseEngine(editor, 'gamemaker');
    assert.ok(await editor.byId('jump.engine.damping-on').isHidden());
    assert.match(await copySettings(editor), /^# GameMaker[^]*vspeed/);
    await chooseEngine(editor, 'godot4_rigid');
    assert.match(await copySettings(editor), /damp = 0\.1$/m);
  }, { link });

  test.atBothWidths('the step rate of Unity is shown, and applies only to it', async (editor) => {
    await chooseEngine(editor, 'unity');
    assert.match(await editor.text('engine-report'), /steps 50 times a second/);
    assert.match(await copySettings(editor), /fixedDeltaTime = 0\.02$/m);
    await chooseEngine(editor, 'phaser_arcade');
    assert.match(await copySettings(editor), /^fps = 60$/m);
    assert.equal(await editor.number('fps'), 60);
  }, { link });

  test.atBothWidths('the settings list the script values, in engine units', async (editor) => {
    const text = await copySettings(editor);
    assert.match(text, /assume that your script applies/);
    assertLike(settingValue(text, 'script.hang_speed'), 64 / 32, 0.01);
    assert.equal(settingValue(text, 'script.hang_multiplier'), 0.5);
    assertLike(settingValue(text, 'script.fall_gravity') / settingValue(text, 'gravity.y'), 1.8,
      0.2);
    // The tapped jump rises 20 px, which is 0.625 engine units.
    const cut = Math.sqrt(2 * 0.625 * -settingValue(text, 'gravity.y'));
    assertLike(settingValue(text, 'script.cut_speed'), cut, 0.5);
  }, { link: linkTo({ 'jump.engine.name': 'box2d', 'engine_unit': 32 }) });

  test.atBothWidths('a hold time that is too long gets a usable suggestion', async (editor) => {
    await editor.set({ 'jump.hold_time': 0.5 });
    assert.equal(await editor.text('jump.hold_time-fix'), 'Use 0.3');
    await editor.click('jump.hold_time-fix');
    assert.equal(await editor.number('jump.hold_time'), 0.3);
    // The height is 64 = v·(0.3 + 0.1/2), and gravity takes the speed v to 0 in 0.1 s.
    assertLike(await editor.figure('Gravity'), 64 / 0.35 / 0.1);
  }, { link: linkTo({ 'level': 'none', ...PLAIN, 'jump.apex_time': 0.4 }) });

  test('the engine run collides with the level in any engine unit', async (editor) => {
    // The exact jump barely clears the island, which is 16 px above the take-off.
    assert.match(await editor.text('engine-report'), /In the level it (lands at .*y 272|falls)/);
    assert.match(await editor.text('engine-report'), /settings below it lands at .*y 160/);
  }, { link: linkTo({
    ...PLAIN, 'jump.height': 16.2, 'jump.origin.x': 140, 'jump.distance': 100,
    'jump.engine.name': 'box2d', 'engine_unit': 32,
  }) });

  test('an engine error keeps the arc and hides the settings', async (editor) => {
    await editor.assertStatus('good', /^Lands/);
    assert.match(await editor.text('engine-report'), /whole number of steps/);
    assert.ok(await editor.byId('copy-settings').isHidden());
  }, { link: linkTo({ 'fps': 59.94, 'jump.engine.name': 'godot4_character' }) });

  test.atBothWidths('the shown, copied and saved code performs the jump', async (editor) => {
    await editor.click('jump.events.0.time-on');
    await editor.set({ 'jump.horizontal_speed': -90, 'character.coyote_time': 0.15 });
    await editor.click('get-code');
    assert.deepEqual(await editor.page.locator('#code h3').allTextContents(),
      ['controller.js', 'player.js']);
    const { name, text } = await editor.downloaded(() => editor.click('code-download-0'));
    assert.equal(name, 'controller.js');
    assert.equal(await editor.copied(() => editor.click('code-copy-0')), text);
    assert.equal(await editor.page.locator('#code pre').first().textContent(), text);
    assert.equal(settingValue(text, 'COYOTE_TIME'), 0.15);

    const { Controller } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
    const hero = new Controller();
    let [y, top] = [0, 0];
    for (let frame = 0; frame < 80; frame++) {
      // Release the button at the apex, and press it again for the double jump.
      const { vx, vy } = hero.step(1 / 60, { stick: 1, jump: frame !== 30, onFloor: frame === 0 });
      top = Math.max(top, -(y += vy / 60));
      if (frame === 0) assertLike(vx, 90);
    }
    assertLike(top, 64 + 40 - 256 / 60 ** 2, 1e-3);
  }, { link });

  test('the code is in the unit of the engine that it is for', async (editor) => {
    await editor.click('get-code');
    assert.match(await editor.text('code-files'), /units of 32 px[^]*A jump of height 2 /);
    await editor.set({ 'code-target': 'godot4' });
    assert.match(await editor.text('code-files'), /lengths in px[^]*A jump of height 64 /);
  }, { link: linkTo({ 'jump.engine.name': 'unity2d', 'engine_unit': 32 }) });
});
