// Tests editing arcs with handles and fields, the errors that can follow, and playback.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { withEditor } from './editor.js';

/**
 * Sets a plain jump in metres with no level: gravity 24, launch speed 12, one second in the air.
 */
async function setTextbookJump(editor) {
  await editor.byId('level-close').click();
  await editor.page.getByRole('button', { name: 'Plain' }).click();
  await editor.set({
    'unit': 'm', 'y_axis': 'up', 'jump.height': 3, 'jump.apex_time': 0.5, 'jump.distance': 8,
  });
  await editor.click('fit');
}

withEditor('arcs', (test) => {
  test('dragging the apex sets the height and the run speed', async (editor) => {
    await setTextbookJump(editor);
    assertLike([await editor.figure('Gravity'), await editor.figure('Jump velocity')], [-24, 12]);
    const scale = await editor.scale();
    await editor.drag('jump.apex', -scale, -1.5 * scale);

    assert.equal(await editor.number('jump.height'), 4.5);
    assert.equal(await editor.number('jump.distance'), 6);
    assertLike(await editor.figure('Gravity'), -2 * 4.5 / 0.5 ** 2);
    assertLike(await editor.figure('Jump velocity'), 2 * 4.5 / 0.5);
    // Halfway to the apex, a parabola has three quarters of its height.
    const { x, y } = await editor.handle('jump.origin');
    assert.ok(await editor.isPainted({ x: x + 1.5 * scale, y: y - 0.75 * 4.5 * scale }, 'main'));
    assert.ok(!await editor.isPainted({ x: x + 1.5 * scale, y: y - 0.5 * 4.5 * scale }, 'main'));
  });

  test('dragging the landing point sets the distance and the landing height', async (editor) => {
    await setTextbookJump(editor);
    const scale = await editor.scale();
    await editor.drag('jump.landing', -2 * scale, -2.25 * scale);
    // The body falls 0.75 m from the apex at a gravity of 24, which takes 0.25 s.
    assertLike(await editor.figure('Air time'), 0.75);
    assertLike(await editor.figure('Run speed'), 6 / 0.75);
  });

  test('any two of the four jump constants determine the others', async (editor) => {
    await setTextbookJump(editor);
    await editor.set({ 'jump.gravity': 10, 'jump.initial_velocity': 20 });
    assert.equal(await editor.number('jump.height'), 20);
    assert.equal(await editor.number('jump.apex_time'), 2);
    assert.equal(await editor.byId('jump.height-on').isChecked(), false);
  });

  test('the tapped jump is drawn beside the held one', async (editor) => {
    await setTextbookJump(editor);
    await editor.click('jump.min_height-on');
    await editor.set({ 'jump.min_height': 0.75 });
    assertLike(await editor.figure('Cut to, on release'), Math.sqrt(2 * 24 * 0.75));
    // The tapped jump rises for one frame and then for 0.25 s, while it moves across at 8 m/s.
    const [scale, { x, y }] = [await editor.scale(), await editor.handle('jump.origin')];
    const [across, up] = [8 * (1 / 60 + 0.25), 12 / 60 - 12 / 60 ** 2 + 0.75];
    assert.ok(await editor.isPainted({ x: x + across * scale, y: y - up * scale }, 'second'));
  });

  test('an engine drifts, and its settings can be copied', async (editor) => {
    await setTextbookJump(editor);
    await editor.set({ 'jump.engine.name': 'semi_implicit_euler' });
    // This integrator loses half a step of the launch speed: 12 / 60 / 2.
    assertLike(await editor.figure('Engine peak'), 2.9);
    assert.match(await editor.copied(() => editor.click('copy-settings')), /= 12\.2$/m);
    assertLike(await editor.figure('Drift'), -0.1);
  });

  test('Engine unit converts a jump in pixels for an engine in metres', async (editor) => {
    await editor.page.getByRole('button', { name: 'Plain' }).click();
    await editor.set({ 'jump.height': 96, 'jump.apex_time': 0.5, 'jump.engine.name': 'box2d' });
    assert.match(await editor.text('engine-report'), /caps speed.*switch on Engine unit/);
    await editor.click('engine_unit-on');
    await editor.set({ engine_unit: 32 });
    assert.doesNotMatch(await editor.text('engine-report'), /caps speed/);
    assertLike(await editor.figure('Engine peak'), 2.9 * 32);
    assert.match(await editor.text('settings-text'), /12\.2/);
  });

  test('every preset, engine and profile gives an arc', async (editor) => {
    const expectArc = async (name) => {
      await editor.waitForIdle();
      assert.doesNotMatch(await editor.byId('status').textContent(), /No arc|failed/, name);
    };
    for (const preset of await editor.page.locator('.preset').all()) {
      await preset.click();
      await expectArc(await preset.textContent());
      assert.equal(await preset.getAttribute('aria-pressed'), 'true');
    }
    const engines = editor.page.locator('[id="jump.engine.name"] optgroup option');
    assert.ok(await engines.count() > 10);
    for (const name of await engines.evaluateAll((all) => all.map(({ value }) => value))) {
      await editor.set({ 'jump.engine.name': name });
      await expectArc(name);
      assert.ok(await editor.figure('Engine peak') > 0, name);
    }
    await editor.click('view-bounce');
    for (const profile of ['even', 'linear', 'restitution', 'classic']) {
      await editor.click(`profile-${profile}`);
      await expectArc(profile);
      assert.equal(await editor.byId('bounce.profile').inputValue(), profile);
    }
  });

  test('an error shows beside its field, with a fix, and the arc stays', async (editor) => {
    await setTextbookJump(editor);
    const apex = await editor.handle('jump.apex');
    await editor.set({ 'jump.landing_height': 5 });
    assert.match(await editor.byId('jump.landing_height-error').textContent(), /3/);
    assert.equal(await editor.byId('jump.landing_height').getAttribute('aria-invalid'), 'true');
    assertLike(await editor.handle('jump.apex'), apex, 0.1);

    await editor.click('jump.landing_height-fix');
    assert.equal(await editor.byId('jump.landing_height-error').textContent(), '');
    assertLike(await editor.figure('Air time'), 0.5, 1e-5);
  });

  test('a slow reply does not overwrite a newer one', async (editor) => {
    await setTextbookJump(editor);
    let delayedRoute;
    await editor.page.route('**/jump', (route) =>
      (route.request().postData().includes('"height":5')
        ? (delayedRoute = route)
        : route.continue()));
    await editor.byId('jump.height').fill('5');
    await editor.set({ 'jump.height': 6 });
    await delayedRoute.continue();
    await editor.click('fit');
    assertLike(await editor.figure('Gravity'), -48);
  });

  test('all bounce profiles are shown with their speed losses', async (editor) => {
    await editor.byId('level-close').click();
    await editor.click('view-bounce');
    await editor.set({
      'unit': 'm', 'bounce.gravity': 10, 'bounce.start_height': 0, 'bounce.duration': 4,
      'bounce.bounce_count': 3,
    });
    // In the Linear profile, flights launched at u, 3u/4, u/2 and u/4 take 5u/g in all. So u is 8,
    // and each bounce loses 2.
    const linear = editor.page.locator('#losses td:nth-of-type(3)');
    assert.deepEqual((await linear.allTextContents()).slice(0, 4), ['2', '2', '2', '–']);
    assert.equal(await editor.page.locator('#strip path').count(), 5);
  });

  test('dragging the target aims at it, or says that it is out of reach', async (editor) => {
    await setTextbookJump(editor);
    await editor.click('view-aim');
    await editor.set({ 'aim.gravity': 10, 'aim.speed': 10, 'aim.target.y': 0, 'aim.target.x': 8 });
    await editor.click('fit');
    const [from, to] = [await editor.handle('aim.origin'), await editor.handle('aim.target')];
    const scale = (to.x - from.x) / 8;
    await editor.drag('aim.target', -3 * scale, 0);
    // The range is v² sin(2a) / g.
    assertLike(await editor.figure('Angle'), 15);
    await editor.set({ 'aim.target.x': 40 });
    assert.match(await editor.byId('status').textContent(), /Out of reach It takes 20 m\/s/);
  });

  test('pan and zoom move the picture and change no value', async (editor) => {
    const [before, scale] = [await editor.snapshot(), await editor.scale()];
    const { x, y } = await editor.handle('jump.origin');
    await editor.page.mouse.move(x + 60, y + 100);
    await editor.page.mouse.down();
    await editor.page.mouse.move(x + 90, y + 80);
    await editor.page.mouse.up();
    assertLike(await editor.handle('jump.origin'), { x: x + 30, y: y - 20 }, 1);

    await editor.byId('handle-jump.origin').dispatchEvent('wheel',
      { deltaY: -200, clientX: x + 30, clientY: y - 20 });
    assert.ok(await editor.scale() > 1.2 * scale);
    assertLike(await editor.handle('jump.origin'), { x: x + 30, y: y - 20 }, 1);
    await editor.page.keyboard.press('f');
    assertLike(await editor.handle('jump.origin'), { x, y }, 0.1);
    assert.deepEqual(await editor.snapshot(), before);
  });

  test('the body plays the arc in real time', async (editor) => {
    await setTextbookJump(editor);
    await editor.page.clock.install();
    await editor.page.clock.pauseAt(Date.now() + 3_600_000);
    await editor.page.keyboard.press('p');
    await editor.page.clock.runFor(500);
    assertLike(parseFloat(await editor.byId('clock').textContent()), 0.5, 0.025);
    const { x, y } = await editor.handle('jump.apex');
    assert.ok(await editor.isPainted({ x, y: y - 20 }, 'main', 'bodies'));
  });

  test('undo reverts a change, and redo applies it again', async (editor) => {
    await editor.set({ 'jump.height': 80 });
    await editor.click('undo');
    assert.equal(await editor.number('jump.height'), 64);
    await editor.page.keyboard.press('Control+Shift+Z');
    assert.equal(await editor.number('jump.height'), 80);
  });
});
