// Plays ladders and the advanced moves in the real engines, with the generated files.
//
// The character's gravity is 600 and its launch speed 240, so a jump peaks at 48 after 0.4 s, and a
// fall covers 300 t² in t seconds. Every expected value follows from that. y grows downward.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { times } from '../support/random.js';
import { assertLike } from '../support/suite.js';
import { ENGINES } from './engines.js';
import { ask } from './languages.js';

const FPS = 60;
const ONE_FRAME = 1 / FPS;
/** How far a body falls in the first frame after its apex. */
const FIRST_FALL = 300 * ONE_FRAME ** 2;

const plainCharacter = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100 };
const MOVES = {
  climb_speed: 60,
  wall_slide_speed: 30,
  wall_jump: { velocity: 180, horizontal_speed: 150, lock_time: 0.2 },
  dash: { speed: 300, duration: 0.2, directions: 'eight' },
  drop_through: true,
  ledge_grab: 8,
};
const body = { x: -5, y: -21, width: 10, height: 20 };
const floor = { x: -400, y: 0, width: 800, height: 40 };
const wallOf = (height) => ({ x: 25, y: -height, width: 200, height });
const oneWayAt = (height) => ({ x: -50, y: -height, width: 100, height: 4, one_way: true });

for (const { title, engine, margin, play, hidesSolids } of ENGINES) {
  // Each move is played by a character that has only that move, and by one that has them all.
  for (const hasAll of [false, true]) {
    describe(`${hasAll ? 'a character with every move' : 'each move alone'} in ${title}`, () => {
      // The body may rest a margin away from a solid at either end of what is measured.
      const assertNear = (actual, expected, what) => assertLike(actual, expected, 2 * margin, what);

      /**
       * Lets the body land, and then holds each [keys, seconds]. Returns the { x, height } of the
       * feet at the end of each of these parts, and the greatest height within it as `peak`.
       */
      async function run(move, level, ...parts) {
        const character = { ...plainCharacter, ...hasAll ? MOVES : { [move]: MOVES[move] } };
        const { files } = ask('controller', { character, engine, y_axis: hasAll ? 'up' : 'down' });
        const lists = [['', 0.3], ...parts].map(([keys, seconds]) =>
          times(Math.round(seconds * FPS), () => keys));
        const job = { fps: FPS, body, ...level, keys: [...lists.flat(), ''] };
        const positions = await play(files, job);
        let end = lists[0].length;
        const [, rest] = positions[end];
        return lists.slice(1).map(({ length }) => {
          const heights = positions.slice(end + 1, (end += length) + 1).map(([, y]) => rest - y);
          return { x: positions[end][0], height: heights.at(-1), peak: Math.max(...heights) };
        });
      }

      it('climbs a ladder, hangs on it and jumps from it', async () => {
        const ladder = { x: -8, y: -100, width: 16, height: 101 };
        const [up, hang, down, jump] = await run('climb_speed', { solids: [floor], ladder },
          ['up', 0.75], ['', 0.3], ['down', 0.25], ['jump', 1.2]);
        assertNear([up.height, hang.height, down.height], [45, 45, 30], 'the climb');
        assertNear([jump.peak, jump.height], [30 + 48, 0], 'the jump');
      });

      it('dashes once in the air, level or diagonally, and again after landing', async () => {
        const [, level, , second, , diagonal] = await run('dash', { solids: [floor] },
          ['jump', 0.4], ['dash', 0.2], ['', 0.1], ['dash', 0.2], ['', 0.5], ['left up dash', 0.2]);
        assertNear([level.x, level.height], [60, 48], 'the level dash');
        assertNear([second.x, second.height], [60, 48 - 300 * 0.3 ** 2], 'the refused dash');
        const side = 60 * Math.SQRT1_2;
        assertNear([diagonal.x, diagonal.height], [60 - side, side], 'the diagonal dash');
      });

      it('jumps off a wall, and ignores the stick during the lock', async () => {
        const [, , , lock, back] = await run('wall_jump', { solids: [floor, wallOf(200)] },
          ['right', 0.4], ['right jump', 0.4], ['right', ONE_FRAME], ['right jump', 0.2],
          ['right jump', 0.2]);
        assertNear([lock.x, back.x], [20 - 150 * 0.2, 20 - 150 * 0.2 + 100 * 0.2], 'x');
        assertNear(back.peak, 48 - FIRST_FALL + 180 ** 2 / 1200, 'the height');
      });

      it('slides down a wall only while the stick pushes at it', async () => {
        const [, , slide, fall] = await run('wall_slide_speed', { solids: [floor, wallOf(200)] },
          ['right', 0.4], ['right jump', 0.4], ['right', 0.5], ['', 0.2]);
        // The fall reaches the slide's speed after 0.05 s.
        const height = 48 - 300 * 0.05 ** 2 - 30 * 0.45;
        assertNear([slide.height, fall.height], [height, height - 30 * 0.2 - 300 * 0.2 ** 2]);
      });

      if (hidesSolids) return;

      it('jumps off a wall that it only touches', async () => {
        const [, , , jump] = await run('wall_jump', { solids: [floor, wallOf(200)] },
          ['right', 0.4], ['jump', 0.4], ['', ONE_FRAME], ['left jump', 0.3]);
        assertNear([jump.x, jump.height], [20 - 30 - 10, 48 - FIRST_FALL + 27]);
      });

      it('dashes along a floor, and can jump in the very next frame', async () => {
        const [dash, jump] = await run('dash', { solids: [floor] }, ['dash', 0.2], ['jump', 0.4]);
        assertNear([dash.x, dash.height, jump.height], [60, 0, 48]);
      });

      it('drops through one one-way top at a time, and jumps on a solid floor', async () => {
        const solids = [floor, oneWayAt(20), oneWayAt(36)];
        const [up, , first, , second, , jump] = await run('drop_through', { solids },
          ['jump', 1], ['', 0.1], ['down jump', 0.5], ['', 0.1], ['down jump', 0.5], ['', 0.1],
          ['down jump', 0.4]);
        assertNear([up.height, first.height, second.height, jump.height], [36, 20, 0, 48]);
      });

      it('does not drop while a solid holds up a part of it', async () => {
        const solids = [floor, { ...oneWayAt(30), width: 77 }, { ...wallOf(30), x: 27 }];
        const [, walk, jump] = await run('drop_through', { solids },
          ['jump', 1], ['right', 0.25], ['down jump', 0.4]);
        assertNear([walk.x, walk.height, jump.height], [25, 30, 30 + 48]);
      });

      it('grabs the top of a wall that is in reach and has room', async () => {
        const endHeight = async (...solids) => (await run('ledge_grab',
          { solids: [floor, ...solids] }, ['right', 0.4], ['right jump', 0.6], ['', 1]))[2].height;
        assertNear(await endHeight(wallOf(54)), 54, '6 above the jump');
        assertNear(await endHeight(wallOf(58)), 0, '10 above the jump');
        const roof = { ...wallOf(100), height: 30 };
        assertNear(await endHeight(wallOf(54), roof), 0, 'under a roof');
        assertNear(await endHeight(wallOf(54), { ...roof, height: 46 }), 0, 'at a seam');
      });

      it('grabs a one-way top that is in reach, once it is falling', async () => {
        const jumpUnder = (height) =>
          run('ledge_grab', { solids: [floor, oneWayAt(height)] }, ['jump', 0.35], ['jump', 1]);
        const [rising, end] = await jumpUnder(54);
        assertNear([rising.height, end.height], [48 - 300 * 0.05 ** 2, 54]);
        const [, tooHigh] = await jumpUnder(58);
        assert.ok(tooHigh.peak < 48 + 2 * margin);
        assertNear(tooHigh.height, 0);
      });
    });
  }
}
