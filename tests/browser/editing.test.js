// Tests typing and dragging. An edit is a draft until it is finished, and is then one undo step.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { PLAIN, linkTo, withEditor } from './editor.js';
import { tiledMap } from './maps.js';

const link = linkTo({ level: 'none', ...PLAIN });

/** Returns, for each matching element, whether a click on its centre would hit it. */
const arePressable = (editor, selector) => editor.page.locator(selector).evaluateAll((all) =>
  all.map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }));

withEditor('editing', (test) => {
  for (const locale of ['en-US', 'de-DE']) {
    test.atBothWidths(`a comma is a decimal point in ${locale}`, async (editor) => {
      for (const [text, height] of [['3,5', 3.5], ['0,5', 0.5], ['2.5', 2.5]]) {
        await editor.set({ 'jump.height': text });
        assertLike(await editor.figure('Gravity'), 8 * height);
      }
    }, { link, locale });
  }

  test('common number formats are parsed, and ambiguous ones are rejected', async (editor) => {
    for (const [text, distance] of [['−40', -40], [' 48 px', 48], ['１２', 12], ['0,125', 0.125]]) {
      await editor.set({ 'jump.distance': text });
      assertLike(await editor.figure('Run speed'), distance);
    }
    for (const [text, message] of [
      ['1,250', /1250 or 1\.250/], ['0x10', /Enter/], ['1.2.3', /Enter/],
    ]) {
      await editor.set({ 'jump.distance': text });
      await editor.assertStatus('bad', message);
      await editor.press('Escape');
      assert.equal(await editor.number('jump.distance'), 0.125);
    }
  }, { link });

  test.atBothWidths('a failed edit keeps the old arc', async (editor) => {
    await editor.type('jump.height', '1');
    await editor.press('e', '1', '2', 'Enter');
    await editor.assertStatus('bad', /^No arc/);
    assertLike(await editor.figure('Gravity'), 512);
    await editor.click('undo');
    assert.equal(await editor.number('jump.height'), 64);
    assert.equal(await editor.byId('undo').getAttribute('aria-disabled'), 'true');
  }, { link });

  test.atBothWidths('Tab or Ctrl Z restores an emptied field and no other', async (editor) => {
    await editor.set({ 'jump.distance': 100 });
    for (const key of ['Tab', 'Control+z']) {
      await editor.byId('jump.height').focus();
      await editor.press('End', 'Backspace', 'Backspace');
      assertLike(await editor.figure('Gravity'), 512);
      await editor.press(key);
      assert.equal(await editor.number('jump.height'), 64);
      assert.equal(await editor.number('jump.distance'), 100);
      await editor.assertStatus('good', /^Lands/);
    }
  }, { link });

  test.everywhere('the Undo button restores an emptied field and no other', async (editor) => {
    await editor.set({ 'jump.distance': 100 });
    await editor.byId('jump.height').focus();
    await editor.press('End', 'Backspace', 'Backspace');
    await editor.click('undo');
    assert.equal(await editor.number('jump.distance'), 100);
    assert.equal(await editor.number('jump.height'), 64);
    await editor.click('redo');
    assert.equal(await editor.byId('jump.height').inputValue(), '');
    await editor.assertStatus('bad', /Enter a number/);
    await editor.press('7', '0', 'Enter');
    assertLike(await editor.figure('Gravity'), 8 * 70);
  }, { link });

  test('Undo and Redo step through edits that have no arc', async (editor) => {
    const read = () => Promise.all(['height', 'distance', 'fall_multiplier']
      .map((name) => editor.number(`jump.${name}`)));
    await editor.set({ 'jump.height': '1e12', 'jump.distance': 100, 'jump.fall_multiplier': 2 });
    const steps = [[64, 128, 1], [1e12, 128, 1], [1e12, 100, 1], [1e12, 100, 2]];
    for (const [button, indices] of [['undo', [2, 1, 0]], ['redo', [1, 2, 3]]]) {
      for (const i of indices) {
        await editor.click(button);
        assert.deepEqual(await read(), steps[i]);
      }
    }
  }, { link });

  test('a refused drop leaves Redo as it was', async (editor) => {
    await editor.set({ 'jump.distance': 100 });
    await editor.click('undo');
    await editor.drop({ 'list.json': '{}' });
    assert.equal(await editor.byId('redo').getAttribute('aria-disabled'), 'false');
    await editor.click('redo');
    assert.equal(await editor.number('jump.distance'), 100);
  }, { link });

  test.atBothWidths('a drag is one undo step', async (editor) => {
    await editor.drag('jump.apex', 0, -20);
    await editor.drag('jump.apex', 0, 10);
    await editor.press('Control+z');
    assert.ok(await editor.number('jump.height') > 64);
    await editor.press('Control+z');
    assert.equal(await editor.number('jump.height'), 64);
  }, { link });

  test.atBothWidths('dragging the landing point sets the throw direction', async (editor) => {
    await editor.set({ 'bounce.distance': 100, 'bounce.horizontal_speed': -80 });
    assert.equal(await editor.number('bounce.distance'), -100);
    await editor.click('fit');
    await editor.dragTo('bounce.landing', (await editor.levelToPage('bounce'))(170, 272));
    await editor.assertStatus('good', /^Arrives x 1(69|7)/);
    assert.equal(await editor.number('bounce.horizontal_speed'), 80);
    assertLike(await editor.number('bounce.distance'), 10, 1);
  }, { link: linkTo({ 'view': 'bounce', 'level': 'none', 'bounce.start_height': 0 }) });

  test.atBothWidths('pinning a solved value does not change the arc', async (editor) => {
    // The start is so high that the solver uses fewer than 6 bounces.
    assert.ok(await editor.figure('Bounces') < 6);
    const figures = async () => [await editor.figure('Gravity'), await editor.figure('Bounces')];
    const before = await figures();
    for (const key of ['peak_height', 'horizontal_speed', 'gravity']) {
      await editor.click(`bounce.${key}-on`);
      assert.ok(await editor.byId(`bounce.${key}-on`).isChecked());
      assertLike(await figures(), before, 1e-6);
    }
    await editor.click('view-aim');
    await editor.set({ 'aim.angle': 80 });
    await editor.click('aim.speed-on');
    assertLike(await editor.number('aim.angle'), 80);
  }, { link: linkTo({
    'view': 'bounce', 'level': 'none', 'bounce.peak_height': '', 'bounce.gravity': 9.8,
    'bounce.bounce_count': '', 'bounce.duration': 4, 'bounce.start_height': 1.5,
  }) });

  test.atBothWidths('no handle covers another', async (editor) => {
    assert.deepEqual(await arePressable(editor, '.handle'), Array(4).fill(true));
    await editor.click('view-bounce');
    for (const height of [0, 52]) {
      await editor.set({ 'bounce.start_height': height });
      assert.deepEqual(await arePressable(editor, '.handle'), Array(4).fill(true));
    }
    await editor.drag('bounce.start', 0, 20);
    assert.ok(await editor.number('bounce.start_height') < 52);
    assert.equal(await editor.number('bounce.peak_height'), 52);
  }, { link: linkTo({ 'jump.min_height': 0.1 }) });

  test.atBothWidths('an apex handle dragged below the target keeps the focus', async (editor) => {
    await editor.dragTo('aim.apex', await editor.handle('aim.origin'));
    await editor.assertStatus('bad', /./);
    assert.ok(await editor.byId('handle-aim.apex').evaluate((e) => e === document.activeElement));
  }, { link: linkTo({ view: 'aim' }) });

  test.atBothWidths('the take-off snaps out of a wall, and onto the floor', async (editor) => {
    await editor.drop({ 'room.tmj': tiledMap({ Walls: [[0, 160, 320, 32], [160, 0, 32, 160]] }) });
    await editor.set({ 'jump.origin.x': 32, 'jump.origin.y': 160 });
    await editor.click('fit-level');
    const { x, y } = (await editor.levelToPage())(158, 130);
    await editor.page.mouse.dblclick(x, y);
    await editor.waitForIdle();
    assert.equal(await editor.number('jump.origin.x'), 160 - 12 / 2);
    assertLike(await editor.number('jump.origin.y'), 130, 2);

    await editor.set({ 'jump.origin.y': 160 });
    await editor.byId('handle-jump.origin').focus();
    await editor.press('ArrowDown', 'ArrowUp');
    assert.equal(await editor.number('jump.origin.y'), 160);
  }, { link: linkTo(PLAIN) });

  test.atBothWidths('the camera zooms back in after a huge value is undone', async (editor) => {
    const scale = await editor.scale();
    await editor.set({ 'jump.height': 90000 });
    await editor.click('undo');
    assertLike(await editor.scale(), scale, 0.01);
  }, { link });

  test.atBothWidths('Undo and Redo stay clickable when the page is scrolled', async (editor) => {
    await editor.set({ 'jump.height': 80, 'jump.distance': 80 });
    await editor.click('undo');
    await editor.byId('level-open').scrollIntoViewIfNeeded();
    assert.deepEqual(await arePressable(editor, '#undo, #redo'), [true, true]);
  });
});
