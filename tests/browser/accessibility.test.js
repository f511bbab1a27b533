// Tests the editor's accessibility: axe-core's checks, the keyboard, both themes and touch.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { assertAccessible, withEditor } from './editor.js';
import { tiledMap } from './maps.js';

const cave = tiledMap({ Walls: [[0, 160, 320, 32], [96, 128, 32, 4, 'platform']] });

const PHONE_OPTIONS = { viewport: { width: 320, height: 740 }, hasTouch: true, isMobile: true };

withEditor('accessibility', (test) => {
  for (const [name, options] of Object.entries({
    light: { colorScheme: 'light' }, dark: { colorScheme: 'dark' }, phone: PHONE_OPTIONS,
    tablet: { viewport: { width: 720, height: 1000 } },
  })) {
    test(`${name}: axe-core finds no violation, and no panel overflows`, async (editor) => {
      for (const view of ['reach', 'throw', 'aim', 'bounce', 'jump']) {
        await editor.click(`view-${view}`);
        await assertAccessible(editor, view);
      }
      await editor.click('get-code');
      await assertAccessible(editor, 'with the code');
      await editor.click('code-close');
      await editor.drop({ 'cave.tmj': cave });
      await editor.set({ 'fps': 30, 'jump.landing_height': 500 });
      await editor.byId('export').click();
      await assertAccessible(editor, 'with an error and the menu');
    }, options);
  }

  test('the keyboard alone moves handles, values and views', async (editor) => {
    const { keyboard } = editor.page;
    const apex = editor.byId('handle-jump.apex');
    for (let i = 0; i < 20 && !await apex.evaluate((e) => e.matches(':focus')); i++) {
      await keyboard.press('Tab');
    }
    for (const key of ['ArrowUp', 'ArrowUp', 'Shift+ArrowUp']) await keyboard.press(key);
    assert.equal(await editor.number('jump.height'), 64 + 1 + 1 + 16);

    await editor.page.getByLabel('Height slider', { exact: true }).press('ArrowLeft');
    await editor.byId('jump.height').press('Shift+ArrowDown');
    assert.equal(await editor.number('jump.height'), 82 - 1 - 10);

    await editor.byId('world').press('2');
    assert.ok(await editor.byId('bounce.duration').isVisible());
  });

  test('the theme can be switched, repaints the stage and is remembered', async (editor) => {
    const background = () =>
      editor.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await editor.click('theme');
    assert.notEqual(await background(), light);
    assert.ok(await editor.isPainted(await editor.handle('jump.apex'), 'main'));
    await editor.page.reload();
    await editor.waitForIdle();
    assert.notEqual(await background(), light);
  });

  test('one finger drags a handle, and two zoom', async (editor) => {
    const session = await editor.page.context().newCDPSession(editor.page);
    async function swipe(from, to) {
      const steps = { touchStart: from, touchMove: to, touchEnd: [] };
      for (const [type, touchPoints] of Object.entries(steps)) {
        await session.send('Input.dispatchTouchEvent', { type, touchPoints });
      }
      await editor.waitForIdle();
    }
    const [scale, { x, y }] = [await editor.scale(), await editor.handle('jump.apex')];
    await swipe([{ x, y }], [{ x, y: y - 30 }]);
    assertLike(await editor.number('jump.height'), 64 + 30 / scale, 1);
    await swipe([{ x: 140, y: 335 }, { x: 180, y: 335 }], [{ x: 120, y: 335 }, { x: 200, y: 335 }]);
    assertLike(await editor.scale(), 2 * scale, 0.01);
  }, PHONE_OPTIONS);
});
