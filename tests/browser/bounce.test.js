// Tests the Bounce view on a level's floors, its bursts, and its code.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { linkTo, withEditor } from './editor.js';

const link = linkTo({ 'view': 'bounce', 'bounce.ground': 'level' });

/** Shows the whole level, and returns a function from its coordinates to page pixels. */
async function showLevel(editor) {
  await editor.click('fit-level');
  return editor.levelToPage('bounce');
}

withEditor('bounce', (test) => {
  test.everywhere('a start on a ledge has a throw, and the fields stay', async (editor) => {
    const toPage = await showLevel(editor);
    await editor.dragTo('bounce.origin', toPage(130, 176));
    await editor.assertStatus('caution', /^Arrives x 30[4-8], y 272.*; with .*Bounce count/);

    // The user's values do not fit a throw onto the island, but do fit one along the ledge.
    await editor.dragTo('bounce.landing', toPage(200, 156));
    await editor.assertStatus('caution', /^Arrives x (19[89]|20[0-2]), y 160/);
    await editor.dragTo('bounce.landing', toPage(60, 172));
    await editor.assertStatus('good', /^Arrives x (5[89]|6[0-2]), y 176/);
    assert.equal(await editor.figure('Bounces'), 4);
    assert.equal(await editor.number('bounce.peak_height'), 52);
  }, { link });

  test('the Bounce count holds again after a drag across a hard floor', async (editor) => {
    const toPage = await showLevel(editor);
    await editor.dragTo('bounce.landing', toPage(376, 240));
    assert.ok(await editor.figure('Bounces') < 4);
    await editor.dragTo('bounce.landing', toPage(300, 268));
    assert.equal(await editor.number('bounce.bounce_count'), 4);
    assert.equal(await editor.figure('Bounces'), 4);
  }, { link });

  test('the nearest throw is exported, and its values can be taken over', async (editor) => {
    await editor.assertStatus('caution', /^Arrives x 306, y 272/);
    const { bounce_count: count, apex, end } = JSON.parse(await editor.exported('json'));
    assertLike([end.x, end.y], [306, 272]);
    await editor.click('bounce-use-fit');
    await editor.assertStatus('good', /^Arrives x 306, y 272, after 1\.8 s$/);
    assertLike([await editor.number('bounce.bounce_count'),
      await editor.number('bounce.peak_height')], [count, 176 - apex.y]);
    await editor.click('undo');
    assert.equal(await editor.number('bounce.bounce_count'), 4);
  }, { link: `${link}&bounce.origin.x=130&bounce.origin.y=176` });

  test('a start beside the edge of the level turns the throw round', async (editor) => {
    await editor.dragTo('bounce.origin', (await showLevel(editor))(440, 128));
    assert.match(await editor.text('status'), /^Arrives x 26[3-5],/);
    assert.match(await editor.text('toast'), /Distance is now −176/);
  }, { link });

  for (const [view, key] of [['bounce', 'bounce.duration'], ['jump', 'jump.apex_time']]) {
    test(`${view}: with no arc, a drag is measured from the moved start`, async (editor) => {
      // Zooming stops the camera from following the handles.
      await editor.click('zoom-out');
      const toPage = await editor.levelToPage(view);
      await editor.set({ [key]: -1 });
      await editor.dragTo(`${view}.origin`, toPage(140, 150));
      await editor.dragTo(`${view}.landing`, toPage(200, 150));
      await editor.assertStatus('bad', /^No arc/);
      assertLike(await editor.number(`${view}.distance`), 60, 1.5);
    }, { link: linkTo({
      view, level: 'none', [`${view}.origin.x`]: 100, [`${view}.origin.y`]: 176,
    }) });
  }

  test.everywhere('a burst ends on floors within its radius', async (editor, { open }) => {
    await editor.click('bounce.scatter.max_distance-on');
    await editor.assertStatus('good', /^8 throws arrive within 1\.2 s/);
    const from = await editor.handle('bounce.origin');
    const rim = await editor.handle('bounce.scatter.max_distance');
    await editor.drag('bounce.scatter.max_distance', (from.x - rim.x) / 4, 0);
    const radius = await editor.number('bounce.scatter.max_distance');
    assertLike(radius, 60, 1);

    const { throws } = JSON.parse(await editor.exported('json'));
    assert.equal(new Set(throws.map(({ end }) => end.x)).size, 8);
    // The wall's face is at x = 144, and the body is 8 wide.
    assert.ok(throws.every(({ end }) => end.y === 272 && end.x >= 148 && end.x <= 160 + radius));
    assert.deepEqual(await (await open(await editor.link())).snapshot(), await editor.snapshot());
    await editor.click('undo');
    assert.equal(await editor.number('bounce.scatter.max_distance'), 80);
  }, { link });

  test('a burst has a seed, a speed, a CSV and errors at its own fields', async (editor) => {
    const spots = async () => JSON.parse(await editor.exported('json')).throws.map((t) => t.end.x);
    const before = await spots();
    await editor.set({ 'bounce.scatter.seed': 1, 'bounce.burst.horizontal_speed': 50 });
    assert.notDeepEqual(await spots(), before);
    assertLike(await editor.figure('Last lands after'), await editor.figure('Farthest') / 50, 1e-5);
    assert.match(await editor.exported('csv'), /^throw,/);
    assert.equal(await editor.page.locator('#strip path').count(), 5);
    for (const id of ['bounce.burst.duration', 'bounce.scatter.count']) {
      await editor.set({ [id]: -1 });
      assert.match(await editor.text(`${id}-error`), /must be/);
      await editor.set({ [id]: 1 });
    }
    await editor.assertStatus('good', /^1 throw arrives/);
  }, { link: linkTo({ 'view': 'bounce', 'level': 'none', 'bounce.scatter.max_distance': 80 }) });

  test.everywhere('the code bounces as the stage does', async (editor) => {
    const { frames } = JSON.parse(await editor.exported('json'));
    await editor.click('get-code');
    assert.equal(await editor.page.locator('#code-target option').count(), 5);
    const { name, text } = await editor.downloaded(() => editor.click('code-download-0'));
    assert.equal(name, 'bounce.js');
    const { bounce } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
    assert.ok(frames.length > 100);
    for (const { t, x, y } of frames) {
      const at = bounce({ x: 160, y: 272 }, { x: 336, y: 272 }, t);
      assertLike([at.x, at.y], [x, y], 1e-3);
    }
    await editor.set({ 'code-target': 'lua' });
    assert.match(await editor.text('code-files'), /bounce\.lua[^]*local function/);
  }, { link });

  test.atBothWidths('the code dialog says that the service hangs', async (editor, { errors }) => {
    await editor.page.route('**/controller', () => {});
    await editor.byId('get-code').click();
    assert.match(await editor.text('code-status'), /arcd/);
    await editor.byId('code-status').filter({ hasText: 'It has not answered yet' }).waitFor();

    await editor.page.route('**/controller', (route) => route.abort(), { times: 1 });
    await editor.click('code-retry');
    assert.match(await editor.text('code-status'), /^No reply from arcd/);
    assert.match(errors.pop(), /ERR_FAILED/);
    await editor.page.unroute('**/controller');
    await editor.click('code-retry');
    assert.match(await editor.text('code-files'), /controller\.js/);
    assert.equal(await editor.text('code-status'), '');
  });
});
