// Tests Play mode. reach-levels.js has the character, and player.js the display.
import assert from 'node:assert/strict';
import { assertLike } from '../support/suite.js';
import { PHONE, assertAccessible, withEditor } from './editor.js';
import { HERO } from './game.js';
import { ldtkExternalLevels, tiledMap } from './maps.js';
import { Player, keysShown } from './player.js';
import { COIN, FLOORS, PLAYER, corridorMap, withHero } from './reach-levels.js';

const EXIT = [300, 144, 8, 16, 'Exit'];
const gap = { 'gap.tmj': tiledMap({ Walls: FLOORS, Things: [PLAYER, COIN, EXIT] }) };
const flat = { 'flat.tmj': tiledMap({ Walls: [[0, 160, 320, 32]], Things: [PLAYER, EXIT] }) };

/** The same level as a request gives it. */
const GAP_GAME = {
  character: { ...HERO, jump_buffer: 0.1 },
  level: { solids: FLOORS.map(([x, y, width, height]) => ({ x, y, width, height })) },
  y_axis: 'down',
  start: [20, 160],
  exit: { x: 300, y: 144, width: 8, height: 16 },
};

/** Keys that cross the gap, each with its number of frames and with the input that it means. */
const SCRIPT = [
  [['ArrowRight'], 30, { stick: 1 }],
  [['KeyA'], 5, { stick: -1 }],
  [['Space'], 10, { jump: true }],
  [[], 40, {}],
  [['KeyD'], 35, { stick: 1 }],
  [['ArrowRight', 'KeyZ'], 50, { stick: 1, jump: true }],
  [['ArrowRight'], 70, { stick: 1 }],
];

/** Asserts that each text of the readout shows the frame of /play that has its number. */
function assertFrames(texts, frames) {
  for (const text of texts) {
    const [frame, x, y] = text.match(/[\d.]+/g).map(Number);
    assertLike({ x, y }, { x: frames[frame].x, y: frames[frame].y }, 0.051, text);
  }
}

async function start(editor, files, settings) {
  await editor.drop(files);
  return new Player(editor, settings).start();
}

withEditor('play', (test) => {
  test.everywhere('keys give the frames that /play gives for them', async (editor, { service }) => {
    const player = await start(editor, gap);
    const texts = [];
    for (const [keys, frames] of SCRIPT) texts.push(...await player.hold(keys, frames));
    const inputs = SCRIPT.map(([, frames, input]) => ({ frames, ...input }));
    const expected = await service.solve('/play', { ...GAP_GAME, inputs });
    assert.equal(expected.outcome, 'finished');
    assertFrames(texts, expected.frames);
    assert.equal(new Set(texts).size, expected.end.frame);
    assert.match(await player.status(),
      new RegExp(`^good: Finished in ${expected.end.t.toFixed(2)} s, 1 of 1 goal `));

    const run = await player.downloadRun();
    assert.deepEqual(run.inputs.slice(0, -1), inputs.slice(0, -1));
    assertLike((await service.solve('/play', run)).frames, expected.frames, 1e-6);
  }, withHero());

  for (const [rate, fps] of [[30, 60], [144, 60], [144, 30], [60, 144]]) {
    test(`a game of ${fps} fps keeps its rate on a display of ${rate} Hz`, async (editor) => {
      const player = await start(editor, flat, { rate, fps });
      await player.hold(['ArrowRight'], 2 * fps);
      assertLike(await player.shown(), { frame: 2 * fps, x: 220 });
    }, withHero({ fps }));
  }

  test('a tap between two pictures lasts one frame', async (editor) => {
    const player = await start(editor, flat, { rate: 30 });
    await player.keyboard.press('Space');
    await player.wait(4);
    const { inputs } = await player.downloadRun();
    assert.deepEqual(inputs, [{ frames: 1, jump: true }, { frames: 3 }]);
  }, withHero());

  test('a long pause is not caught up with', async (editor) => {
    const player = await start(editor, flat);
    await player.hold(['ArrowRight'], 6);
    await editor.page.evaluate(() => window.draw(60_000));
    await player.wait(1);
    assertLike(await player.shown(), { frame: 7, x: 30 });
  }, withHero());

  test.everywhere('a key does not stick when the window loses the focus', async (editor) => {
    const player = await start(editor, flat);
    await player.keyboard.down('ArrowRight');
    await player.wait(12);
    assert.deepEqual(await keysShown(editor), ['right']);
    await editor.page.evaluate(() => dispatchEvent(new FocusEvent('blur')));
    await player.wait(12);
    assertLike(await player.shown(), { frame: 24, x: 40 });
    assert.deepEqual(await keysShown(editor), []);
  }, withHero());

  test.everywhere('a slider takes effect in the next frame, and Replay uses it', async (editor) => {
    const player = await start(editor, flat);
    await player.hold(['ArrowRight'], 30);
    const slider = editor.page.getByLabel('Run speed slider');
    const { width, height } = await slider.boundingBox();
    await slider.click({ position: { x: width * 0.7, y: height / 2 } });
    await editor.waitForIdle();
    const speed = await editor.number('jump.horizontal_speed');
    assert.ok(speed > 150, String(speed));
    // The arrow key moves the character, and not the slider that was clicked.
    await player.hold(['ArrowRight'], 30);
    assertLike(await player.shown(), { frame: 60, x: 70 + speed / 2 }, 0.051);
    await player.downloadRun();
    assert.match(await editor.text('toast'), /settings changed during this run/);

    await editor.click('replay');
    await editor.byId('scrubber').press('End');
    assertLike(await player.shown(), { frame: 60, x: 20 + speed }, 0.051);
    await editor.set({ 'jump.horizontal_speed': 50 });
    await editor.byId('scrubber').press('End');
    assertLike(await player.shown(), { frame: 60, x: 70 });
  }, withHero());

  test('a value that cannot work is explained, and the game goes on without it', async (editor) => {
    const player = await start(editor, flat);
    await editor.set({ 'jump.horizontal_speed': 0 });
    await editor.assertStatus('bad', /Run speed/);
    assert.ok(await editor.byId('status').isVisible());
    await editor.byId('world').click();
    await player.hold(['ArrowRight'], 6);
    assertLike(await player.shown(), { frame: 6, x: 30 });
  }, withHero());

  test('a body that no longer fits starts again', async (editor) => {
    const player = await start(editor, { 'low.tmj': tiledMap({
      Walls: [[0, 160, 320, 32], [60, 0, 100, 140]], Things: [PLAYER, EXIT],
    }) });
    await player.hold(['ArrowRight'], 48);
    await editor.set({ 'jump.body.height': 30 });
    assert.match(await editor.text('toast'), /starts again/);
    assertLike(await player.shown(), { frame: 0, x: 20 });
  }, withHero());

  test('a trail shows the last three jumps', async (editor) => {
    const player = await start(editor, flat);
    const heights = () => editor.byId('bodies').evaluate((canvas) => canvas.texts);
    for (let jumps = 1; jumps <= 4; jumps++) {
      await player.hold(['ArrowRight', 'Space'], 36);
      await player.wait(16);
      assert.deepEqual(await heights(), Array(Math.min(jumps, 3)).fill('48 px'));
    }
  }, withHero());

  test.atBothWidths('the keyboard alone starts, plays, restarts and stops', async (editor) => {
    await editor.drop(gap);
    const player = await new Player(editor).start(() => editor.press('g'));
    await assertAccessible(editor, 'while playing');
    await player.hold(['ArrowRight'], 120);
    assert.match(await player.status(), /^bad: Fell out of the level, 0 of 1 goal Jump to play/);
    await editor.page.evaluate(() => [...Array(40)].forEach(() => window.draw(1000 / 60)));
    await player.keyboard.press('Space');
    await editor.page.evaluate(() => window.draw(1000 / 60));
    await editor.waitForIdle();
    assertLike(await player.shown(), { frame: 0, x: 20 });
    await player.hold(['ArrowRight'], 6);
    await editor.press('r');
    assertLike(await player.shown(), { frame: 0, x: 20 });

    await player.hold(['ArrowRight'], 6);
    const focused = () => editor.page.evaluate(() => document.activeElement.id);
    for (let i = 0; i < 10 && await focused() !== 'replay'; i++) await editor.press('Tab');
    await editor.press('Enter');
    assert.match(await player.status(), /^second: Replay/);
    await assertAccessible(editor, 'in a replay');
    await editor.press('Escape');
    assert.equal(await focused(), 'play-level');
    assert.ok(await editor.byId('status').isVisible());
    assert.equal(await editor.text('play-level'), 'Play');
  }, withHero());

  test('a gamepad steers by its stick and jumps by its button', async (editor) => {
    const player = await start(editor, flat);
    const setPad = (axes, pressed) => editor.page.evaluate(([stick, down]) => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: down.includes(i) }));
      navigator.getGamepads = () => [null, { axes: stick, buttons }];
    }, [axes, pressed]);
    // The stick has a dead zone of 0.2, and counts as fully pushed from 0.9 on.
    const steps = [[[0.15, 0], []], [[0.55, 0], []], [[1, -1], [0]], [[0, 0], [14]]];
    for (const [axes, pressed] of steps) {
      await setPad(axes, pressed);
      await player.wait(6);
    }
    assert.deepEqual((await player.downloadRun()).inputs, [
      { frames: 6 }, { frames: 6, stick: 0.5 }, { frames: 6, stick: 1, vertical: 1, jump: true },
      { frames: 6, stick: -1 },
    ]);
  }, withHero());

  for (const isStatic of [false, true]) {
    test(`${isStatic ? 'static site' : 'service'}: two fingers run and jump`, async (editor) => {
      const player = await start(editor, flat);
      const session = await editor.page.context().newCDPSession(editor.page);
      async function finger(id, control) {
        const box = await editor.page.locator(`#pad [data-control=${control}]`).boundingBox();
        assert.ok(box.width >= 44 && box.height >= 44);
        return { id, x: box.x + box.width / 2, y: box.y + box.height / 2 };
      }
      const [right, left, jump]
        = [await finger(0, 'right'), await finger(0, 'left'), await finger(1, 'jump')];
      for (const [type, touchPoints] of [
        ['touchStart', [right]], ['touchStart', [right, jump]], ['touchMove', [left, jump]],
        ['touchEnd', []],
      ]) {
        await session.send('Input.dispatchTouchEvent', { type, touchPoints });
        await player.wait(6);
      }
      assert.deepEqual((await player.downloadRun()).inputs, [
        { frames: 6, stick: 1 }, { frames: 6, stick: 1, jump: true },
        { frames: 6, stick: -1, jump: true }, { frames: 6 },
      ]);
    }, { ...withHero(), ...PHONE, isStatic });
  }

  test('an exit that needs a key press is passed, and left by with Up', async (editor) => {
    const player = await start(editor, { 'corridor.tmj': corridorMap });
    await player.hold(['ArrowRight'], 84);
    assert.match(await player.status(), /^second: At the exit.*Press Up/);
    await player.hold(['ArrowRight'], 78);
    await player.hold(['ArrowLeft'], 78);
    await player.hold(['ArrowUp'], 1);
    assert.match(await player.status(), /^good: Finished in 4.02 s, 1 of 1 goal/);
  }, withHero({ 'reach.exit_mode': 'interact' }));

  test('the Jump view plays from its take-off, and other views stop the game', async (editor) => {
    const player = await new Player(editor).start();
    assert.equal(await editor.byId('view-jump').getAttribute('aria-pressed'), 'true');
    assertLike(await player.shown(), { frame: 0, x: 64, y: 176 });
    await editor.click('view-throw');
    assert.equal(await editor.text('play-level'), 'Play');
    await editor.click('level-close');
    await editor.click('play-level');
    assert.match(await editor.text('toast'), /Open a level/);
  }, withHero({ view: 'bounce' }));

  test('the game stops when its level goes missing', async (editor) => {
    await start(editor, flat);
    const { 'world.ldtk': project } = ldtkExternalLevels({ Attic: 8 });
    await editor.drop({ 'world.ldtk': project });
    assert.equal(await editor.text('play-level'), 'Play');
    await editor.assertStatus('bad', /^The level is missing/);
  }, withHero());

  test('the game waits through an outage, and loses no frame', async (editor, { errors }) => {
    const player = await start(editor, flat);
    await player.hold(['ArrowRight'], 6);
    await editor.page.route('**/play', (route) => route.abort(), { times: 1 });
    await player.hold(['ArrowRight'], 1);
    assert.match(await player.status(), /^bad: No reply from arcd/);
    await editor.byId('play-status').filter({ hasText: 'Playing' }).waitFor();
    assertLike(await player.shown(), { frame: 7, x: 31.67 });
    assert.match(errors.pop(), /ERR_FAILED/);
  }, withHero());
});
