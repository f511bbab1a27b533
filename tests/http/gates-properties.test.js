// Tests one-way gates on seeded random grids. Starts and speeds are round numbers, so that bodies
// often meet corners and seams exactly.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sketchWithGates } from '../support/gates.js';
import { seeded, times } from '../support/random.js';
import { assertLike, withService } from '../support/suite.js';

const ROUNDS = 150;
const BODIES = [[0, 0], [0, 0], [0, 16], [16, 0], [8, 8], [16, 16], [10, 14]];

/** Returns 9 rows of 9 cells that are drawn from `symbols`, with free space in the middle. */
const randomRows = (random, symbols) => times(9, (y) => times(9, (x) =>
  (Math.abs(x - 4) <= 1 && (y === 3 || y === 4) ? ' ' : random.pick(symbols))).join(''));

const replace = (rows, pattern, symbol) => rows.map((row) => row.replace(pattern, symbol));
const mirror = (rows) => rows.map((row) =>
  [...row].reverse().map((symbol) => ({ '<': '>', '>': '<' })[symbol] ?? symbol).join(''));

/**
 * For each route, a function that draws a random motion. That motion is a function from a side, 1
 * or -1, to the request's fields. The grid's middle is at x = 72. With `goesOneWay` the body never
 * steers back.
 */
const MOTIONS = {
  '/jump': (random) => {
    const fields = { body: random.pick(BODIES), height: random.pick([16, 32, 48]), apex_time: 0.5 };
    const [x, speed] = [random.pick([-8, 0, 8]), random.pick([16, 32, 48, 64, 96, 128])];
    return (side) => ({ ...fields, origin: [72 + side * x, 80], horizontal_speed: side * speed });
  },
  '/throw': (random) => {
    const fields = { body: random.pick(BODIES), gravity: 128, restitution: 0.5 };
    const [x, vx, vy] = [random.pick([-8, 0, 8]), 32 + 16 * random.below(8), -32 * random.below(6)];
    return (side) => ({ ...fields, origin: [72 + side * x, 80], velocity: [side * vx, vy] });
  },
  '/play': (random, goesOneWay) => {
    const character
      = { jump: { height: 48, apex_time: 0.4 }, run_speed: 120, body: random.pick(BODIES) };
    const inputs = times(12, () => ({
      frames: 1 + random.below(20),
      stick: random.pick(goesOneWay ? [0, 1] : [-1, 0, 1]),
      jump: random.chance(0.5),
    }));
    return (side) => ({
      character,
      start: [72, 79],
      inputs: inputs.map((input) => ({ ...input, stick: side * input.stick })),
    });
  },
};

withService('gates on random grids', (service) => {
  /** Resolves to the positions of a motion's frames and of its end, measured toward `side`. */
  async function pathOf(route, rows, motion, side = 1) {
    const bounds = { x: 72 - 1e4, y: -99, width: 2e4, height: 299 };
    const level = { ...sketchWithGates(rows), bounds };
    const { frames, end } = await service.solve(route, { ...motion(side), level });
    return [...frames, end].map(({ x, y }) => [side * (x - 72), y]);
  }

  /** Checks that two paths agree in each round. `draw` returns [rows, other rows, other side]. */
  async function compare(route, seed, draw, goesOneWay) {
    const random = seeded(seed);
    let roundsWithEffect = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const [rows, otherRows, side] = draw(random);
      const motion = MOTIONS[route](random, goesOneWay);
      const path = await pathOf(route, rows, motion);
      const name = `${JSON.stringify(motion(1))} in\n${rows.join('\n')}\npath`;
      assertLike(await pathOf(route, otherRows, motion, side), path, 1e-5, name);
      // The gates must matter: they hinder the body, or would if they were turned round.
      const changed = goesOneWay ? replace(rows, />/g, '<') : replace(rows, /[<>v]/g, ' ');
      roundsWithEffect += String(await pathOf(route, changed, motion)) !== String(path);
    }
    assert.ok(roundsWithEffect > ROUNDS / 4, `gates mattered in only ${roundsWithEffect} rounds`);
  }

  for (const route of Object.keys(MOTIONS)) {
    it(`give the mirrored ${route} in the mirrored level`, () => compare(route, 1, (random) => {
      const rows = randomRows(random, '    #-<>v');
      return [rows, mirror(rows), -1];
    }));

    // The cage has no corner cells, so its sides meet only in points.
    it(`hold ${route} in a cage as solids do`, () => compare(route, 2, (random) => {
      const side = (symbols) => times(3, () => random.pick(symbols)).join('');
      const rows = ['', '', `   ${side('vv#')}`,
        ...times(3, () => `  ${random.pick('>>#')}   ${random.pick('<<#')}`), `   ${side('-#')}`];
      return [rows, replace(rows, /[<>v]/g, '#'), 1];
    }));
  }

  for (const route of ['/jump', '/play']) {
    it(`are as good as absent where ${route} passes them`, () => compare(route, 3, (random) => {
      const rows = randomRows(random, '   #->>>');
      return [rows, replace(rows, />/g, ' '), 1];
    }, true));
  }
});
