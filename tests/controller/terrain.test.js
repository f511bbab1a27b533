// Tests the engine adapters on the terrain of real levels: single tiles, slopes, walls and one-way
// platforms.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { assertLike } from '../support/suite.js';
import { ENGINES } from './engines.js';
import { ask } from './languages.js';

const FPS = 60;
const TILE_SIZE = 16;
// These frames let the body land before a run begins, and are left out of its result.
const WARM_UP_FRAMES = 30;
const jump = { height: 64, apex_time: 0.38, fall_multiplier: 1.8 };
const tile = (x, y) => ({ x, y, width: TILE_SIZE, height: TILE_SIZE });
const holding = (keys, frames) => times(frames, () => keys);

/**
 * Returns a hill: flat up to x = 0, then rising at `degrees` for 320 pixels, then falling again.
 */
function hill(degrees, isTiled) {
  const slope = Math.tan(degrees * Math.PI / 180);
  const heightAt = (x) => slope * Math.max(0, 320 - Math.abs(x - 320));
  const step = isTiled ? TILE_SIZE : 320;
  // Each piece is a wedge on a box, as a tile map has them.
  const pieces = times(640 / step, (i) => {
    const [left, right] = [i * step, (i + 1) * step];
    const [low, high] = [heightAt(left), heightAt(right)].sort((a, b) => a - b);
    return [
      { points: [[left, -low], [i * step < 320 ? right : left, -high], [right, -low]] },
      { x: left, y: -low, width: step, height: low + 40 },
    ];
  });
  const level = [-400, 640].map((x) => ({ x, y: 0, width: 400, height: 40 }));
  // The body is 12 pixels wide, so it stands on the corner that is nearer to the hilltop.
  const floorAt = (x) => -heightAt(x + Math.max(-6, Math.min(320 - x, 6)));
  return { solids: [...level, ...pieces.flat()], floorAt };
}

for (const { title, engine, margin, play, hasSlopes, hasSeams } of ENGINES) {
  describe(`the character in ${title}`, () => {
    const filesOf = (more) =>
      ask('controller', { character: { jump, run_speed: 300, ...more }, engine }).files;
    const files = filesOf();
    async function run(solids, [x, y], keys, sourceFiles = files) {
      const body = { x: x - 6, y: y - 24, width: 12, height: 22 };
      const job = { fps: FPS, body, solids, keys: [...holding('', WARM_UP_FRAMES), ...keys] };
      return (await play(sourceFiles, job)).slice(WARM_UP_FRAMES);
    }

    it('runs both ways across a floor of single tiles without sticking', async () => {
      const random = seeded(3);
      const floor = times(90, (i) => tile(TILE_SIZE * (i - 45), 0));
      for (let i = 0; i < 40; i++) {
        const speed = i < 8 ? [60, 120, 240, 300][i % 4] : random.between(30, 330);
        const side = i % 8 < 4 ? 1 : -1;
        const keys = holding(side > 0 ? 'right' : 'left', 120);
        // Every other run has a jump, so that it also lands on a seam somewhere.
        if (i % 2) keys[20] += ' jump';
        const positions = await run(floor, [i < 8 ? 0 : random.between(0, TILE_SIZE), 0], keys,
          filesOf({ run_speed: speed }));
        for (let frame = 2; frame < positions.length; frame++) {
          assertLike(positions[frame][0] - positions[frame - 1][0], side * speed / FPS, 0.1,
            `the step of frame ${frame} at ${speed}`);
        }
        assertLike(positions.at(-1)[1], 0, margin * 1.01);
      }
    });

    it('turns away at once from a wall that it has pushed against', async () => {
      const solids = [
        { x: -400, y: 0, width: 800, height: 40 }, { x: 40, y: -99, width: 40, height: 99 },
      ];
      const keys = [...holding('right', 60), ...holding('left', 12)];
      const files = filesOf({ run_speed: 120, acceleration: 800 });
      const positions = await run(solids, [0, 0], keys, files);
      // From a standstill, 6 frames of 800 px/s² cover 4 pixels.
      assertLike(positions[60][0] - positions[66][0], 4, 0.1);
    });

    if (hasSeams) return;

    it('jumps its height along a wall of single tiles, and falls back', async () => {
      const solids = [{ x: -400, y: 0, width: 800, height: 40 },
        ...times(8, (i) => tile(40, -TILE_SIZE * (i + 1)))];
      for (const height of [48, 55.5, 64, 70, 81]) {
        const keys = [...holding('right', 20), ...holding('right jump', 60)];
        const ys = (await run(solids, [0, 0], keys, filesOf({ jump: { ...jump, height } })))
          .map(([, y]) => y);
        assertLike([ys[0] - Math.min(...ys), ys.at(-1) - ys[0]], [height, 0], 2 * margin);
      }
    });

    if (!hasSlopes) return;

    it('jumps up through a one-way platform, and runs along it', async () => {
      const solids = [{ x: -400, y: 0, width: 800, height: 40 },
        { x: -400, y: -40, width: 800, height: 8, one_way: true }];
      const keys = [...holding('jump', 60), ...holding('right', 31)];
      const positions = await run(solids, [0, 0], keys);
      assertLike(positions.at(-1), [150, -40], 2 * margin);
    });

    for (const degrees of [15, 27, 45]) {
      for (const isTiled of [false, true]) {
        const { solids, floorAt } = hill(degrees, isTiled);
        const what = `a slope of ${degrees}°${isTiled ? ' made of tiles' : ''}`;

        it(`runs up and down ${what} at its run speed, and stays on it`, async () => {
          for (const [from, keys] of [[-41, 'right'], [683, 'left']]) {
            const positions = await run(solids, [from, 0], holding(keys, 146));
            // Each of the three bends may cost a part of one frame's run.
            assertLike(Math.abs(positions.at(-1)[0] - from), 145 * 5, 8, 'the distance');
            const off = positions.filter(([x, y]) => Math.abs(y - floorAt(x)) > 2 * margin + 0.01);
            assert.ok(off.length <= 2, `it is off the floor at ${off.join('; ')}`);
          }
        });

        it(`jumps at every press on ${what}`, async () => {
          // Each run presses at a different frame, so that the presses cover the whole hill.
          const presses = times(isTiled ? 20 : 140, (i) => (isTiled ? 7 * i + 2 : i + 2));
          for (const frame of presses) {
            const keys = [...holding('right', frame), ...holding('right jump', 30)];
            const ys = (await run(solids, [-21, 0], keys)).slice(frame).map(([, y]) => y);
            const jumped = ys[1] - ys[0] < -5 && ys[0] - Math.min(...ys) > 63;
            assertLike(jumped, true, 0, `frame ${frame}`);
          }
        });

        it(`does not slide while it stands on ${what}`, async () => {
          for (const x of [100, 122, 500]) {
            const positions = await run(solids, [x, floorAt(x)], holding('', 10 * FPS));
            assertLike(positions.at(-1), positions[0], 0.05);
          }
        });
      }
    }
  });
}
