// Tests permalinks, the copied curl command and the downloads.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { assertLike } from '../support/suite.js';
import { withoutStoredFiles, withEditor } from './editor.js';
import { bigMap, tiledMap } from './maps.js';

const room = tiledMap({ 'Bob\'s $(wall)': [[0, 160, 320, 32]] });

async function runCopiedCurl(editor) {
  const command = await editor.copied(() => editor.exportAs('copy-curl'));
  const { status, stdout, stderr } = spawnSync('sh', { input: command, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

withEditor('sharing', (test) => {
  test('a link restores every view', async (editor, { open }) => {
    await editor.set({ 'jump.gravity': 700, 'jump.engine.name': '', 'fps': 30 });
    await editor.click('jump.min_height-on');
    await editor.click('view-bounce');
    await editor.set({ 'bounce.profile': 'even', 'bounce.duration': 2.5 });
    await editor.click('view-aim');
    await editor.set({ 'aim.angle': 60 });
    await editor.click('view-throw');
    await editor.set({ 'throw.angle': 70 });

    const link = await editor.link();
    await editor.page.waitForURL(link);
    const secondTab = await open(link);
    assert.deepEqual(await secondTab.snapshot(), await editor.snapshot());
    for (const view of ['jump', 'bounce', 'aim']) {
      await Promise.all([editor, secondTab].map((each) => each.click(`view-${view}`)));
      assert.deepEqual(await secondTab.snapshot(), await editor.snapshot());
    }
  });

  test('a link carries a small level', async (editor, { open }) => {
    await editor.drop({ 'room.tmj': room });
    const secondTab = await open(withoutStoredFiles(await editor.link()));
    assert.match(await secondTab.byId('level-name').textContent(), /room\.tmj/);
    assert.deepEqual(await secondTab.snapshot(), await editor.snapshot());
  });

  test('sender and recipient are told if a level is too big to link', async (editor, { open }) => {
    await editor.drop({ 'big.tmj': bigMap });
    await editor.set({ 'jump.origin.x': 33, 'jump.origin.y': 160, 'layer-0': 'one_way' });
    const link = await editor.link();
    assert.match(await editor.byId('toast').textContent(), /too big for a link/);

    const secondTab = await open(withoutStoredFiles(link));
    assert.match(await secondTab.byId('level-details').textContent(), /Drop big\.tmj/);
    await secondTab.drop({ 'big.tmj': bigMap });
    assert.deepEqual(await secondTab.snapshot(), await editor.snapshot());
  });

  test('a link that cannot be read in full says so', async (editor, { open }) => {
    for (const [link, message] of [
      ['#v=2&jump.height=5', /format 2/],
      ['#v=1&jump.height=tall&cell=0&unit=constructor', /height=tall.*cell=0.*unit=constructor/],
      ['#v=1&level=packed&level.data=eJyr', /cut short or damaged/],
    ]) {
      const secondTab = await open(link);
      assert.match(await secondTab.byId('link-errors').textContent(), message);
      assert.equal(await secondTab.number('jump.height'), 64);
    }
  });

  test('a link pasted over the address takes effect', async (editor) => {
    await editor.page.evaluate(() => (location.hash = 'v=1&view=aim&level=none'));
    await editor.page.waitForSelector('#view-aim[aria-pressed=true]');
    assert.equal(await editor.byId('level-name').count(), 0);
  });

  test('the copied curl command runs, whatever the level holds', async (editor) => {
    for (const files of [null, { 'room.tmj': room }, { 'big.tmj': bigMap }]) {
      if (files) await editor.drop(files);
      const [{ gravity, duration, outcome }] = await runCopiedCurl(editor);
      assert.equal(gravity, await editor.figure('Gravity'));
      assert.equal(duration, await editor.figure('Air time'));
      assert.ok(outcome);
    }
  });

  test('every view downloads as JSON, CSV and SVG', async (editor) => {
    async function download(view, format) {
      const { name, text } = await editor.downloaded(() => editor.exportAs(`download-${format}`));
      assert.equal(name, `${view}.${format}`);
      return text;
    }
    for (const view of ['jump', 'bounce', 'aim', 'throw']) {
      await editor.click(`view-${view}`);
      const reply = JSON.parse(await download(view, 'json'));
      assertLike(reply, await runCopiedCurl(editor), 0);
      const frames = (reply.solutions ?? [reply].flat()).flatMap((trajectory) => trajectory.frames);
      assert.equal((await download(view, 'csv')).trim().split('\n').length, frames.length + 1);
      assert.match(await download(view, 'svg'), /<svg[^]*<\/svg>\s*$/);
    }
  });
});
