// The editor for everyone: axe-core, the keyboard, both themes, a phone.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { assertLike } from '../support/suite.js';
import { withEditor } from './editor.js';
import { tiledMap } from './maps.js';

const cave = tiledMap({ Walls: [[0, 160, 320, 32], [96, 128, 32, 4, 'platform']] });

const PHONE = { viewport: { width: 320, height: 740 }, hasTouch: true, isMobile: true };

async function assertSound({ page }, when) {
  await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false });
    const spilling = [...document.querySelectorAll('html, header, #inspector, #results, #strip')]
      .filter((part) => part.scrollWidth > part.clientWidth);
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      ...spilling.map((part) => `too wide: ${part.id || part.localName}`),
    ];
  });
  assert.deepEqual(faults, [], when);
}

withEditor('access', (test) => {
  for (const [name, options] of Object.entries({
    light: { colorScheme: 'light' }, dark: { colorScheme: 'dark' }, phone: PHONE,
    tablet: { viewport: { width: 720, height: 1000 } },
  })) {
    test(`${name}: axe-core finds nothing, and nothing spills sideways`, async (editor) => {
      for (const view of ['reach', 'throw', 'aim', 'bounce', 'jump']) {
        await editor.click(`view-${view}`);
        await assertSound(editor, view);
      }
      await editor.click('get-code');
      await assertSound(editor, 'with the code');
      await editor.click('code-close');
      await editor.drop({ 'cave.tmj': cave });
      await editor.set({ 'fps': 30, 'jump.landing_height': 500 });
      await editor.at('export').click();
      await assertSound(editor, 'with an error and the menu');
    }, options);
  }

  test('the keyboard alone moves handles, values and views', async (editor) => {
    const { keyboard } = editor.page;
    const apex = editor.at('handle-jump.apex');
    for (let i = 0; i < 20 && !await apex.evaluate((e) => e.matches(':focus')); i++) {
      await keyboard.press('Tab');
    }
    for (const key of ['ArrowUp', 'ArrowUp', 'Shift+ArrowUp']) await keyboard.press(key);
    assert.equal(await editor.number('jump.height'), 64 + 1 + 1 + 16);

    await editor.page.getByLabel('Height slider', { exact: true }).press('ArrowLeft');
    await editor.at('jump.height').press('Shift+ArrowDown');
    assert.equal(await editor.number('jump.height'), 82 - 1 - 10);

    await editor.at('world').press('2');
    assert.ok(await editor.at('bounce.duration').isVisible());
  });

  test('the theme can be switched, repaints the stage and is remembered', async (editor) => {
    const background = () =>
      editor.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await editor.click('theme');
    assert.notEqual(await background(), light);
    assert.ok(await editor.isPainted(await editor.handle('jump.apex'), 'main'));
    await editor.page.reload();
    await editor.settled();
    assert.notEqual(await background(), light);
  });

  test('one finger drags a handle, and two zoom', async (editor) => {
    const session = await editor.page.context().newCDPSession(editor.page);
    async function swipe(from, to) {
      const steps = { touchStart: from, touchMove: to, touchEnd: [] };
      for (const [type, touchPoints] of Object.entries(steps)) {
        await session.send('Input.dispatchTouchEvent', { type, touchPoints });
      }
      await editor.settled();
    }
    const [scale, { x, y }] = [await editor.scale(), await editor.handle('jump.apex')];
    await swipe([{ x, y }], [{ x, y: y - 30 }]);
    assertLike(await editor.number('jump.height'), 64 + 30 / scale, 1);
    await swipe([{ x: 140, y: 335 }, { x: 180, y: 335 }], [{ x: 120, y: 335 }, { x: 200, y: 335 }]);
    assertLike(await editor.scale(), 2 * scale, 0.01);
  }, PHONE);
});
