// Tests which dropped files make up a project, what the browser keeps, and the Level card.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PLAIN, assertAccessible, linkTo, waitForStatus, withEditor } from './editor.js';
import { ldtkExternalLevels, ldtkProject, slabs, steps, tiledFloor, tiledMap } from './maps.js';

const link = linkTo(PLAIN);
const floorAt = (y) => tiledMap({ Walls: [[0, y, 320, 192 - y]] });
const listedLevels = (editor) => editor.page.locator('#level-choice option').allTextContents();

/** Writes the files into a temporary folder, and calls `use` with its path. */
async function withFolder(files, use) {
  const folder = mkdtempSync(join(tmpdir(), 'arcd-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function openFolder(editor, folder) {
  const button = editor.page.getByRole('button', { name: 'Open folder' });
  assert.equal(await button.count(), 1);
  const [chooser] = await Promise.all([editor.page.waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles(folder);
  await editor.waitForIdle();
}

withEditor('files', (test) => {
  test.everywhere('a folder can be opened again after a rename', (editor) => withFolder({
    'maps/a.tmj': tiledFloor, 'maps/b.tmj': floorAt(160), 'art/slabs.tsx': slabs,
    'backups/old.tmj': steps, 'art/slabs.png': '',
  }, async (folder) => {
    await openFolder(editor, folder);
    await waitForStatus(editor, 'y 184');
    assert.deepEqual(await listedLevels(editor), ['a.tmj', 'b.tmj']);
    renameSync(join(folder, 'maps/b.tmj'), join(folder, 'maps/c.tmj'));
    writeFileSync(join(folder, 'maps/c.tmj'), floorAt(144));
    await openFolder(editor, folder);
    await editor.byId('level-choice').filter({ hasText: 'c.tmj' }).waitFor();
    assert.deepEqual(await listedLevels(editor), ['a.tmj', 'c.tmj']);
  }), { link });

  test('a renamed map leaves the list, and any map can be removed', async (editor) => {
    await editor.drop({ 'a.tmj': floorAt(160), 'b.tmj': floorAt(144), 'c.tmj': floorAt(128) });
    await editor.drop({ 'a.tmj': floorAt(160), 'd.tmj': floorAt(144) });
    assert.deepEqual(await listedLevels(editor), ['a.tmj', 'c.tmj', 'd.tmj']);
    await editor.click('level-remove');
    assert.deepEqual(await listedLevels(editor), ['c.tmj', 'd.tmj']);
    await editor.assertStatus('good', /y 128/);
  }, { link });

  test('a second map uses the tilesets of the first', async (editor) => {
    await editor.drop({ 'one.tmj': tiledFloor, 'slabs.tsx': slabs });
    await editor.drop({ 'two.tmj': tiledFloor });
    await editor.assertStatus('good', /y 184/);
    assert.match(await editor.text('level-details'), /^two\.tmj.*uses “slabs\.tsx”/);
  }, { link });

  test('a map of another game is not taken for the open one of its name', async (editor) => {
    const other = { ...JSON.parse(tiledMap({ Ground: [[0, 144, 480, 48]] })), width: 30 };
    for (const name of ['Level1.tmj', 'level1.tmj']) {
      await editor.click('level-close');
      await editor.drop({ 'level1.tmj': steps, 'level2.tmj': floorAt(128) });
      await editor.pick('Walls', 'hazard');
      await editor.drop({ [name]: JSON.stringify(other) });
      assert.ok((await editor.text('level-name')).startsWith(name));
      assert.deepEqual(await listedLevels(editor), []);
      await editor.assertStatus('good', /y 144/);
    }
  }, { link });

  test('a level file without its project asks for it', async (editor) => {
    const files = ldtkExternalLevels({ Cellar: 11 });
    await editor.drop({ 'Cellar.ldtkl': files['Cellar.ldtkl'] });
    assert.match(await editor.text('level-details'), /\.ldtk project too.*ladders/);
    await editor.drop({ 'world.ldtk': files['world.ldtk'] });
    assert.doesNotMatch(await editor.text('level-details'), /project too/);
  });

  test('the same wrong file is refused aloud each time', async (editor) => {
    for (const name of ['photo.png', 'photo.png', 'list.json', 'list.json']) {
      await editor.byId('toast').evaluate((toast) => toast.replaceChildren());
      await editor.drop({ [name]: '{}' });
      assert.match(await editor.text('toast'), /Tiled/);
    }
  });

  test('dropping one file again and again evicts no other project', async (editor, { open }) => {
    await editor.drop({ 'mine.tmj': steps });
    const address = editor.page.url();
    await editor.page.close();
    const secondTab = await open();
    for (let i = 0; i < 13; i++) await secondTab.drop({ 'busy.tmj': floorAt(140 + i) });
    assert.equal(await (await open(address)).role('Crates').count(), 1);
  });

  test('12 sets of files are kept, first those that are shown', async (editor, { open }) => {
    await editor.drop({ 'mine.tmj': steps });
    const secondTab = await open();
    const addresses = [];
    for (let i = 0; i < 12; i++) {
      await secondTab.drop({ [`map${i}.tmj`]: floorAt(140 + i) });
      addresses.push(secondTab.page.url());
    }
    await editor.reload();
    assert.equal(await editor.role('Crates').count(), 1);
    assert.match(await (await open(addresses[0])).text('level-details'), /came in a link/);
  });

  test.everywhere('the focus stays on the page when its button goes away', async (editor) => {
    const focused = () => editor.page.evaluate(() => document.activeElement.id);
    await editor.page.getByRole('button', { name: /^Open .*Jump view/ }).first().focus();
    await editor.press('Enter');
    assert.equal(await editor.byId('view-jump').getAttribute('aria-pressed'), 'true');
    assert.notEqual(await focused(), '');
    await editor.byId('level-close').focus();
    await editor.press('Enter');
    assert.equal(await focused(), 'level-open');
  }, { link: linkTo({ view: 'reach' }) });

  test.atBothWidths('axe-core finds no violation in the Level card', async (editor) => {
    await editor.set({ 'jump.height': 70 });
    for (const files of [
      { 'world.ldtk': ldtkProject({ Cellar: 11, Attic: 8 }) },
      { 'a.tmj': steps.replace('Crates', 'Ladders').replace(/:16,/g, ':32,'), 'b.tmj': steps },
    ]) {
      await editor.drop(files);
      await editor.pick('Walls', 'one_way');
      await assertAccessible(editor);
    }
    assert.ok(await editor.byId('level-scale').isVisible());
  });
});
