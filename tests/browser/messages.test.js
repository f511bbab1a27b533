// Tests that messages use the page's own labels and rounded numbers, and that text stays legible.
import assert from 'node:assert/strict';
import { linkTo, withEditor } from './editor.js';
import { slabs, steps } from './maps.js';

const BOUNCE_VIEW = { view: 'bounce', level: 'none' };

withEditor('messages', (test) => {
  test.atBothWidths('messages have no names from the API, and no long numbers', async (editor) => {
    await editor.click('jump.events.0.time-on');
    for (const [id, value, pattern] of [
      ['jump.events.0.time', -1, /^Double jump must be/],
      ['jump.min_height', 99, /^Tap height 99 is above/],
      ['jump.landing_height', 333.333333, /^Landing height 333\.33 /],
      ['fps', -1, /^The frame rate must be/],
      ['jump.origin.y', 200, /inside a solid/],
    ]) {
      await editor.set({ [id]: value });
      const text = await editor.page.locator('.control .error:not(:empty)').textContent();
      assert.match(text, pattern);
      assert.doesNotMatch(text, /_|events|\d{7}/);
      await editor.click('undo');
    }
    await editor.set({ 'jump.apex_time': 9000 });
    await editor.assertStatus('bad', /over the limit of 100000; lower the frame rate\.$/);
    for (const files of [{ 'slabs.tsx': slabs }, { 'list.json': '{}' }]) {
      await editor.drop(files);
      assert.match(await editor.text('level-error'), /^[^{]+map[^{]+$/);
    }
  });

  test.everywhere('a message keeps the name of a file as it is', async (editor) => {
    for (const name of ['map2.json', 'my old map.tmj']) {
      await editor.drop({ [name]: steps.replace('orthogonal', 'isometric') });
      assert.ok((await editor.text('level-error')).startsWith(`${name}: `));
    }
  });

  test('a stray comma in a file is not blamed on a shell', async (editor, { errors }) => {
    await editor.drop({ 'map.tmj': steps.replace(',', ',,') });
    assert.doesNotMatch(await editor.text('level-error'), /shell/);
    assert.match(await editor.text('level-error'), /stray comma/);
    // Chromium logs the refusal.
    errors.splice(0, Infinity, ...errors.filter((text) => !text.includes('400')));
  });

  test('a message keeps an address as it is', async (editor, { service, errors }) => {
    await editor.page.route('**/jump?format=csv', (route) => route.fulfill({ status: 502 }));
    await editor.exportAs('download-csv');
    const text = await editor.byId('toast').filter({ hasText: '502' }).textContent();
    assert.equal(text, `${service.url}/jump?format=csv answered 502.`);
    // Chromium logs the failed request.
    errors.splice(0, Infinity, ...errors.filter((text) => !text.includes('502')));
  });

  test.atBothWidths('with no arc, an export says so and saves nothing', async (editor) => {
    let downloads = 0;
    editor.page.on('download', () => downloads++);
    await editor.exportAs('download-csv');
    assert.match(await editor.text('toast'), /^Out of reach, so there is nothing/);
    await editor.click('view-jump');
    await editor.exportAs('download-svg');
    assert.match(await editor.text('toast'), /^No arc for these values, so there is nothing/);
    await editor.click('view-throw');
    await editor.exported('csv');
    assert.equal(downloads, 1);
  }, { link: linkTo({ 'view': 'aim', 'aim.speed': 5, 'jump.landing_height': 500 }) });

  test.atBothWidths('bounce losses have five significant digits', async (editor) => {
    // In the Linear profile, a throw with three bounces takes 5u/g, and each bounce loses u/4.
    const loss = editor.page.locator('#losses td:nth-of-type(3)').first();
    assert.equal(await loss.textContent(), '246.91');
  }, { link: linkTo({
    ...BOUNCE_VIEW, 'bounce.peak_height': '', 'bounce.gravity': 1234.56, 'bounce.duration': 4,
    'bounce.start_height': 0, 'bounce.bounce_count': 3,
  }) });

  test.atBothWidths('layer and setting names are not clipped or split', async (editor) => {
    const map = JSON.parse(steps);
    const layers = map.layers.map((layer) => ({ ...layer, name: `Foreground ${layer.name}` }));
    const group = { type: 'group', name: 'World one', layers };
    await editor.drop({ 'groups.tmj': JSON.stringify({ ...map, layers: [group] }) });
    const labels = await editor.page.locator('#layers label').evaluateAll((all) =>
      all.map((label) => label.scrollWidth <= label.clientWidth && label.textContent));
    assert.deepEqual(labels, ['World one/Foreground Walls', 'World one/Foreground Crates']);

    const broken = await editor.byId('settings-text').evaluate((pre) =>
      [...pre.childNodes].flatMap((node) =>
        [...node.textContent.matchAll(/\w+/g)].filter((word) => {
          const range = new Range();
          range.setStart(node, word.index);
          range.setEnd(node, word.index + word[0].length);
          return range.getClientRects().length > 1;
        })));
    assert.match(await editor.text('settings-text'), /physics_ticks_per_second/);
    assert.deepEqual(broken, []);
  }, { link: linkTo({ 'jump.engine.name': 'godot4_character' }) });

  test.atBothWidths('the SVG of Aim has the colours of the page', async (editor) => {
    const legend = await editor.page.locator('#legend li').evaluateAll((all) =>
      all.map((item) => [item.textContent, getComputedStyle(item.firstChild).stroke]));
    const svg = await editor.exported('svg');
    assert.equal(new Set(legend.flat()).size, 4);
    for (const [name, colour] of legend) {
      assert.equal(new RegExp(`data-arc="${name}".*?stroke="(.*?)"`).exec(svg)[1], colour);
    }
  }, { link: linkTo({ 'view': 'aim', 'jump.engine.name': '' }) });

  test.atBothWidths('a vertical throw still has a plot for each profile', async (editor) => {
    const widths = await editor.page.locator('#strip path').evaluateAll((all) =>
      all.map((path) => path.getBoundingClientRect().width));
    assert.ok(widths.length >= 4 && widths.every((width) => width > 20), String(widths));
  }, { link: linkTo({ ...BOUNCE_VIEW, 'bounce.distance': 0 }) });

  test.atBothWidths('a profile with no arc is still marked as chosen', async (editor) => {
    await editor.click('profile-restitution');
    await editor.assertStatus('bad', /^No arc/);
    for (const chosen of ['#strip [aria-pressed=true]', '#losses th.chosen']) {
      assert.match(await editor.page.locator(chosen).textContent(), /Restitution$/);
    }
  }, { link: linkTo({
    ...BOUNCE_VIEW, 'bounce.peak_height': '', 'bounce.gravity': 100, 'bounce.restitution': 0.95,
  }) });

  test.atBothWidths('the Plain preset switches the double jump off', async (editor) => {
    const plain = editor.page.getByRole('button', { name: 'Plain' });
    await plain.click();
    await editor.click('jump.events.0.time-on');
    assert.equal(await plain.getAttribute('aria-pressed'), 'false');
    await plain.click();
    assert.ok(!await editor.byId('jump.events.0.time-on').isChecked());
  });
});
