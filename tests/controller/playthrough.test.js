// Tests that /reach's playthroughs finish their levels in a real game: Phaser in Chromium, with the
// generated files, and with the code of docs/playthrough.md pressing the keys. The environment
// variable SEED selects other levels, and SCALE multiplies their number.
/* global window */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../browser/editor.js';
import { gameRequests } from '../reach/games.js';
import { randomCharacter, randomCourse, randomMaze } from '../reach/levels.js';
import { findPlaces, listOf } from '../support/places.js';
import { seeded, times } from '../support/random.js';
import { randomAdvancedInputs, randomRoom, reflect } from '../support/runs.js';
import { root, runArcd } from '../support/service.js';
import { boxOf, grow, meet } from '../support/shapes.js';
import { assertLike } from '../support/suite.js';
import { noGames as skip } from '../tiled/games.js';
import { ask, runners } from './languages.js';

const LEVEL_COUNT = 200 * Number(process.env.SCALE ?? 1);
const ADVANCED_RUN_COUNT = LEVEL_COUNT / 5;
const page = readFileSync(`${root}docs/playthrough.md`, 'utf8');

/** Returns the reply of /reach. The command's exit status is 3 for a level that is not complete. */
function askReach(request) {
  const { status, stdout }
    = runArcd(['reach', '-'], { input: JSON.stringify({ ...request, format: 'json' }) });
  assert.ok(status === 0 || status === 3, stdout);
  return JSON.parse(stdout);
}

const isRectangles = ({ level }) =>
  [level.solids, level.hazards ?? [], level.ladders ?? []].flat().every(({ points }) => !points);

/** Returns the generated files, and what LevelScene and `checkLevel` need to play a reply. */
function jobOf(request, reply, usesTileMap) {
  const { level, character, fps } = request;
  // A generated controller has code for ladders only if its character has a climb_speed.
  const climber = { ...character, climb_speed: character.climb_speed ?? character.run_speed };
  const gravity = Math.abs(ask('jump', { ...character.jump, frames: false }).gravity);
  const data = {
    level,
    character,
    gravity,
    usesTileMap,
    start: [reply.start.x, reply.start.y],
    goals: findPlaces(level, request.goals),
    exits: findPlaces(level, request.exit),
    springs: listOf(request.springs).map(({ at, ...launch }) => ({ ...at, launch })),
    passages: listOf(request.passages).map(({ from, to }) => ({ ...from, to })),
  };
  const { files } = ask('controller', { character: climber, engine: 'phaser' });
  const { start, playthrough } = reply;
  return { request, data, fps, reply: { start, playthrough }, files };
}

/** Returns jobs for random levels of rectangles that /reach completes. */
function randomJobs() {
  const random = seeded(Number(process.env.SEED ?? 1));
  const jobs = [];
  for (let tries = 0; jobs.length < LEVEL_COUNT; tries++) {
    assert.ok(tries < 20 * LEVEL_COUNT, '/reach completes too few of the levels');
    const level = random.chance(0.5)
      ? randomCourse(random, { without: ['hill'] })
      : { ...randomMaze(random, { slopes: false }), edges: undefined };
    const character = randomCharacter(random,
      random.pick([{ accelerates: false }, { accelerates: true }, { onIce: true }]));
    const request = { ...level, character };
    const reply = askReach(request);
    const usesTileMap = random.chance(0.5);
    const name = `level ${tries}${usesTileMap ? ' with a tile map' : ''}`;
    if (reply.complete) jobs.push({ name, ...jobOf(request, reply, usesTileMap) });
  }
  return jobs;
}

/**
 * Returns a request to /play in which a character with every advanced move mashes the buttons of a
 * keyboard in a closed room of 16-pixel tiles.
 */
function randomAdvancedRun(random) {
  const room = randomRoom(random, 16, 240);
  const { bounds, solids } = room.level;
  // The scene makes its one-way tops of bodies, and a tile map has no negative coordinates.
  const moveDown = (box) => ({ ...box, y: box.y - bounds.height });
  const floor = { ...bounds, y: -16, height: 16 };
  const level = {
    solids: [floor, ...solids].map(moveDown), hazards: [], ladders: [],
    bounds: moveDown({ ...bounds, y: -16, height: bounds.height + 16 }),
  };
  const inputs = randomAdvancedInputs(random, 300).map((input) =>
    ({ ...input, stick: Math.sign(input.stick), vertical: Math.sign(input.vertical) }));
  const start = [room.start[0], room.start[1] - bounds.height];
  return {
    ...reflect({ level, start, inputs, goals: [], springs: [], passages: [] }, 1, -1),
    character: {
      jump: { height: 41, apex_time: 0.37, max_fall_speed: 230 },
      run_speed: 93,
      body: [10, 14],
      wall_slide_speed: 31,
      wall_jump: { height: 29, horizontal_speed: 117, lock_time: 0.13 },
      dash: { speed: 211, duration: 0.16, end_speed: 47, directions: 'eight' },
      drop_through: true,
      ledge_grab: 7,
    },
  };
}

/** Returns jobs for the real levels of rectangles in which the playthrough gets to anything. */
const gameJobs = () => gameRequests().filter(([, request]) => isRectangles(request))
  .map(([name, request]) => ({ name, ...jobOf(request, askReach(request)) }))
  .filter(({ reply: { playthrough } }) => playthrough.goals.length || 'exit' in playthrough);

/** Runs in the page. Resolves to the `path` of the feet, and the `failure` of `checkLevel`. */
async function playInPage({ folder, data, fps, reply }) {
  const { LevelScene } = await import(`/${folder}/level-scene.js`);
  const { checkLevel } = await import('/check-level.js');
  window.game ??= await new Promise((resolve) => new window.Phaser.Game({
    type: window.Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    physics: { default: 'arcade' },
    callbacks: { postBoot: resolve },
  }));
  window.game.loop.stop();
  const scene = window.game.scene.add(folder, LevelScene, true, data);
  const path = [];
  scene.events.on('postupdate', () => {
    const { player: { x, y, body }, collisions } = scene;
    path.push({ x, y, collisions, isOnWall: body.onWall() });
    scene.collisions = 0;
  });
  try {
    checkLevel(scene, reply, fps);
    return { path };
  } catch (error) {
    return { path, failure: error.message };
  } finally {
    window.game.scene.remove(folder);
  }
}

/** Says where the path in Phaser first leaves that of /play, and what Phaser did differently. */
function findCause({ request, reply: { start, playthrough: { inputs } } }, path) {
  const { frames } = ask('play', { ...request, start: [start.x, start.y], inputs });
  const frame = frames.findIndex(({ x, y }, i) => Math.hypot(x - path[i].x, y - path[i].y) > 0.001);
  if (frame < 0) return 'its path is that of /play, so the touch is between two frames';
  const [last, there, here] = [frames[frame - 1] ?? start, frames[frame], path[frame]];
  const [feet, ladders] = [boxOf(last, 1), request.level.ladders ?? []];
  const isAtLadder = ladders.some((ladder) => meet(grow(boxOf(ladder, 1), 2), feet));
  const further = (axis) => Math.abs(here[axis] - last[axis]) - Math.abs(there[axis] - last[axis]);
  const axis = Math.abs(here.y - there.y) > 0.001 ? 'y' : 'x';
  const [to, notTo] = [here, there].map(({ x, y }) => `${x.toFixed(2)}, ${y.toFixed(2)}`);
  return `in frame ${frame} it moves ${further(axis) > 0 ? 'further' : 'less far'} in ${axis}, `
    + `to ${to} and not ${notTo}${isAtLadder ? ', at a ladder' : ''}`;
}

let jobs;

for (const name of ['phaser3', 'phaser4']) {
  describe(`playthroughs in ${name}`, () => {
    const files = {
      '': '<script src="phaser.js"></script>',
      'phaser.js': readFileSync(`${root}tests/conformance/node_modules/${name}/dist/phaser.js`),
      'check-level.js': /^```js\n(.*?)^```/ms.exec(page)[1],
    };
    let [browser, tab, jobCount] = [undefined, undefined, 0];
    before(async () => {
      browser = await launchChromium();
      tab = await browser.newPage();
      await tab.route('**', (route) => {
        const path = new URL(route.request().url()).pathname.slice(1);
        const contentType = path ? 'text/javascript' : 'text/html';
        route.fulfill({ body: files[path] ?? '', contentType });
      });
      await tab.goto('http://localhost/');
    });
    after(() => browser?.close());

    function play({ files: generated, data, fps, reply }) {
      const folder = `level-${jobCount++}`;
      for (const file of generated) files[`${folder}/${file.name}`] = file.text;
      files[`${folder}/level-scene.js`] = readFileSync(`${runners}/level-scene.js`);
      return tab.evaluate(playInPage, { folder, data, fps, reply });
    }

    async function assertMostAreFinished(t, list) {
      let finished = 0;
      for (const job of list) {
        const { failure, path } = await play(job);
        if (failure) t.diagnostic(`${job.name}: ${failure}; ${findCause(job, path)}`);
        else finished++;
      }
      t.diagnostic(`${finished} of ${list.length} finished`);
      assert.ok(finished > 0 && finished >= 0.9 * list.length);
    }

    it('finish 90% of the random levels', (t) => assertMostAreFinished(t, jobs ??= randomJobs()));

    it('finish 90% of the real games\' levels that are made of rectangles', { skip }, (t) =>
      assertMostAreFinished(t, gameJobs()));

    it('follow /play through every advanced move, on tile maps and on bodies', async (t) => {
      const random = seeded(Number(process.env.SEED ?? 1));
      const counts = { wall_jump: 0, dash: 0, drop_through: 0, ledge_grab: 0 };
      for (let i = 0; i < ADVANCED_RUN_COUNT; i++) {
        // A playthrough begins on a floor, so the body is first left to fall.
        const room = randomAdvancedRun(random);
        const { end } = ask('play', { ...room, inputs: [{ frames: 120 }] });
        const request = { ...room, start: [end.x, end.y] };
        const { start, frames, events } = ask('play', request);
        const reply = { start, playthrough: { inputs: request.inputs, goals: [] } };
        const job = jobOf(request, reply, i % 2 === 0);
        const { path } = await play(job);
        if (frames.some(({ x, y }, k) => Math.hypot(x - path[k].x, y - path[k].y) > 0.001)) {
          assert.fail(`run ${i}: ${findCause(job, path)}\n${JSON.stringify(request)}`);
        }
        for (const { kind } of events) if (kind in counts) counts[kind]++;
      }
      t.diagnostic(JSON.stringify(counts));
      assert.ok(Object.values(counts).every((count) => count >= 5), JSON.stringify(counts));
    });

    it('leave a game\'s own collision callbacks and flags as Arcade has them', async () => {
      const character = { jump: { height: 48, apex_time: 0.4 }, run_speed: 90, body: [12, 14] };
      const solids = [
        { x: 0, y: 64, width: 96, height: 16 }, { x: 48, y: 0, width: 16, height: 64 },
      ];
      const reply = {
        start: { x: 41, y: 64 }, playthrough: { inputs: [{ frames: 5, stick: 1 }], goals: [] },
      };
      // In each frame the body presses on the floor once, and on the wall once.
      const { path } = await play(jobOf({ level: { y_axis: 'down', solids }, character }, reply));
      assertLike(path.slice(1), times(5, () => ({ x: 42, y: 64, collisions: 2, isOnWall: true })));
    });

    it('fail when the level has changed', async () => {
      const job = (jobs ??= randomJobs())[0];
      const { data } = job;
      const far = { x: -999, y: 0, width: 9, height: 9 };
      const [x, y] = data.start;
      const hazards = [{ x, y: y - 9, width: 1, height: 9 }];
      for (const [change, message] of [
        [{ goals: [far] }, /coin/], [{ exits: [far] }, /exit|died/],
        [{ level: { ...data.level, hazards } }, /died/],
      ]) assert.match((await play({ ...job, data: { ...data, ...change } })).failure, message);
    });
  });
}
