// Tests what the stage keeps readable, its picture as SVG, and a double click on it.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { PHONE, PLAIN, linkTo, withEditor } from './editor.js';
import { tiledMap } from './maps.js';

/**
 * Repaints the stage, and returns each label's text and its box in the canvas's pixels. A label is
 * a rounded rectangle that is followed by a text.
 */
async function labelBoxes(editor) {
  await editor.byId('world').evaluate((canvas) => {
    const context = canvas.getContext('2d');
    const [{ roundRect }, { fillText, reset }] = [Path2D.prototype, Object.getPrototypeOf(context)];
    let box;
    Path2D.prototype.roundRect = function (x, y, width, height, radius) {
      box = { x, y, width, height };
      roundRect.call(this, x, y, width, height, radius);
    };
    context.reset = () => {
      [box, canvas.labels] = [undefined, []];
      reset.call(context);
    };
    context.fillText = (text, x, y) => {
      if (box) canvas.labels.push({ text, ...box });
      box = undefined;
      fillText.call(context, text, x, y);
    };
  });
  await editor.click('fit');
  return editor.byId('world').evaluate((canvas) => canvas.labels);
}

/** Returns whether anything is painted on the bodies' canvas inside a box, but for its rim. */
const isCovered = (editor, box) => editor.byId('bodies').evaluate((canvas, { x, y, ...size }) =>
  canvas.getContext('2d').getImageData(x + 4, y + 3, size.width - 8, size.height - 6).data
    .some((value) => value > 0), box);

/** A room of 320 by 192, with a row of coins that are too high to reach. */
const highCoins = tiledMap({
  Walls: [[0, 176, 320, 16]],
  Things: [
    [16, 160, 16, 16, 'Player'],
    ...Array.from({ length: 8 }, (_, i) => [20 + 38 * i, 20 + 30 * (i % 3), 8, 8, 'Coin']),
  ],
});

withEditor('stage', (test) => {
  test.everywhere('the body covers no label, at the peak or on its way', async (editor) => {
    const labels = await labelBoxes(editor);
    assert.deepEqual(labels.map(({ text }) => text.split(' ').at(-1)), ['high', 'across', 'px']);
    for (const frame of ['10', '17', '30']) {
      await editor.byId('scrubber').fill(frame);
      for (const label of labels) assert.ok(!await isCovered(editor, label), label.text);
    }
    const { x, y } = await editor.handle('jump.apex');
    assert.ok(await editor.isPainted({ x, y: y - 14 }, 'main', 'bodies'));
  }, { link: linkTo({ ...PLAIN, 'level': 'none', 'jump.min_height': 20 }) });

  test.everywhere('the SVG has the pan and zoom of the stage', async (editor) => {
    await editor.byId('world').focus();
    await editor.press('+', 'ArrowLeft', 'ArrowUp');
    const stage = await editor.byId('world').boundingBox();
    const toPage = await editor.levelToPage();
    const picture = await editor.exported('svg');
    const [width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(picture).slice(1).map(Number);
    const [scale, , , , left, top]
      = /data-arc="Held".*?matrix\((.*?)\)/.exec(picture)[1].split(',').map(Number);
    for (const [x, y] of [[64, 176], [192, 112]]) {
      const at = toPage(x, y);
      assertLike([(left + scale * x) / width, (top + scale * y) / height],
        [(at.x - stage.x) / stage.width, (at.y - stage.y) / stage.height], 0.005);
    }
  }, { link: linkTo(PLAIN) });

  test.everywhere('labels spare a small level, and are all shown on a large', async (editor) => {
    await editor.drop({ 'coins.tmj': highCoins });
    await editor.assertStatus('bad', /^0 of 8/);
    const labels = await labelBoxes(editor);
    assert.match(labels[0].text, /short/);
    const { width: stageWidth } = await editor.byId('world').boundingBox();
    if (stageWidth > PHONE.viewport.width) return assert.ok(labels.length >= 7);
    // The level is fitted to the stage's width less 88 pixels, or is smaller.
    const levelArea = (stageWidth - 88) ** 2 * 192 / 320;
    const labelArea = labels.reduce((sum, { width, height }) => sum + width * height, 0);
    assert.ok(labelArea < 0.15 * levelArea, `${labelArea} of ${levelArea}`);
  }, { link: linkTo({ view: 'reach' }) });

  test.everywhere('a double click in Reach leaves the start where it is', async (editor) => {
    const [status, start] = [await editor.text('status'), await editor.handle('reach.origin')];
    await editor.page.mouse.dblclick(start.x + 30, start.y - 4);
    await editor.waitForIdle();
    assertLike(await editor.handle('reach.origin'), start);
    assert.equal(await editor.text('status'), status);
    assert.match(await editor.text('toast'), /drag its handle/);
  }, { link: linkTo({ view: 'reach' }) });
});
