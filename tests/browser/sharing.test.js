// Tests permalinks, the copied curl command and the downloads.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { assertLike } from '../support/suite.js';
import { linkTo, withoutStoredFiles, withEditor } from './editor.js';
import { bigMap, tiledMap } from './maps.js';

const room = tiledMap({ 'Bob\'s $(wall)': [[0, 160, 320, 32]] });

/** A corridor whose exit is behind a wall. Its shapes fit in a link, but its markers do not. */
const crowdedMap = tiledMap({
  Walls: [[0, 160, 320, 32], [200, 0, 16, 160]],
  Things: [[16, 144, 16, 16, 'Start'], [280, 144, 16, 16, 'Exit'],
    ...Array.from({ length: 1500 }, (_, i) =>
      [(i * i * 7919) % 100_003 / 400, (i ** 3) % 9973 / 80, 1 + i % 97, 1 + i % 89, 'Tuft'])],
});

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

  test.everywhere('a link without its markers gives no verdict', async (editor, { open }) => {
    await editor.drop({ 'crowd.tmj': crowdedMap });
    await editor.assertStatus('bad', /^0 of 1 reached/);
    const link = await editor.link();
    assert.match(await editor.text('toast'), /markers do not fit in a link/);

    const secondTab = await open(withoutStoredFiles(link));
    await secondTab.assertStatus('bad', /^The markers are missing .*Drop crowd\.tmj/);
    await secondTab.click('view-jump');
    assert.ok(await secondTab.figure('Air time') > 0);
    assert.doesNotMatch(await secondTab.text('status'), /missing/);
    await secondTab.click('view-reach');
    await secondTab.drop({ 'crowd.tmj': crowdedMap });
    assert.equal(await secondTab.text('status'), await editor.text('status'));
  }, { link: linkTo({ view: 'reach' }) });

  test('the recipient is told of files that are not the sender’s', async (editor, { open }) => {
    await editor.drop({ 'big.tmj': bigMap });
    await editor.set({ 'jump.origin.x': 33, 'jump.origin.y': 160 });
    const secondTab = await open(withoutStoredFiles(await editor.link()));
    await secondTab.drop({ 'big.tmj': bigMap.replace('"y":160', '"y":170') });
    await secondTab.assertStatus('caution', /the files differ from those of the link/);
    await secondTab.click('level-accept');
    await secondTab.assertStatus('good', /^Lands .*y 170/);
  });

  test('a link that is cut short gives no confident verdict', async (editor, { open }) => {
    await editor.drop({ 'room.tmj': room });
    const link = withoutStoredFiles(await editor.link());
    const secondTab = await open(link.slice(0, link.indexOf('&jump.distance')));
    await secondTab.assertStatus('bad', /^The level is missing/);
    await (await open('#v=1&jump.height=tall')).assertStatus('caution', /could not be read/);
  });

  test.everywhere('the card and the link name the map that is shown', async (editor, { open }) => {
    await editor.drop({ 'a.tmj': room, 'b.tmj': bigMap });
    await editor.set({ 'level-choice': 'b.tmj' });
    assert.match(await editor.text('level-name'), /^b\.tmj/);
    const secondTab = await open(withoutStoredFiles(await editor.link()));
    await secondTab.assertStatus('bad', /Drop b\.tmj/);
  });

  test.atBothWidths('in an outage, a link says why it lacks its level', async (editor, run) => {
    const { errors } = run;
    await editor.page.route('**/level?*', (route) => route.abort());
    await editor.drop({ 'room.tmj': room });
    await editor.link();
    assert.match(await editor.text('toast'), /has not been read/);
    await editor.page.close();
    // Chromium logs the failed requests.
    errors.splice(0, Infinity, ...errors.filter((text) => !text.includes('net::ERR_')));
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
