// Tests the bursts of /bounce's `scatter`. The geometry that checks them belongs to the tests.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { randomTerrain, randomWalls } from '../support/arenas.js';
import { seeded } from '../support/random.js';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import {
  deepestOverlap, length, overlapDepth, positionOf, subtract,
} from '../support/vectors.js';
import { box } from '../tiled/maps.js';

const spotsOf = ({ throws }) => throws.map(({ end }) => positionOf(end));
/** Returns the distance from each spot to the nearest other one. */
const gapsBetween = (spots) => spots.map((spot, i) =>
  Math.min(...spots.map((other, j) => (i === j ? Infinity : length(subtract(spot, other))))));

withService('scatter', (service) => {
  const burst = (scatter, more) =>
    service.solve('/bounce', { scatter, duration: 0.8, frames: false, ...more });
  const topDown = { up_axis: 'z' };

  it('gives each spot the throw that target would give it', async () => {
    const tuning = { origin: [5, 1, -3], peak_height: 2, start_height: 0.5, frames: true };
    const { throws } = await burst({ count: 5, min_distance: 1, max_distance: 4 }, tuning);
    assert.equal(throws.length, 5);
    for (const { target, ...one } of throws) {
      assertLike(one, await burst(undefined, { ...tuning, target }), 1.1e-6);
    }
  });

  it('gives the same burst for the same seed, and another for another', async () => {
    for (const view of [topDown, {}]) {
      const spots = (seed) => burst({ count: 6, max_distance: 4, seed }, view).then(spotsOf);
      assert.deepEqual(await spots(7), await spots(7));
      const firsts = await Promise.all(
        [-1, 0, 1, 2, 1e9].map(async (seed) => (await spots(seed))[0]));
      assert.ok(Math.min(...gapsBetween(firsts)) > 1e-3);
    }
  });

  it('spreads the spots evenly over a disc, a ring and a circle', async () => {
    for (const count of [3, 8, 20, 150]) {
      for (const min_distance of [0, 3, 8, 9.9, 10]) {
        const scatter = { count, min_distance, max_distance: 10, seed: count };
        const spots = spotsOf(await burst(scatter, topDown));
        const name = `${count} spots from ${min_distance}`;
        assert.ok(spots.every((spot) => Math.abs(length(spot) - (10 + min_distance) / 2)
          <= (10 - min_distance) / 2 + 1e-9), name);
        // An even spread has one of these two gaps: that of a square grid, or that along a circle.
        const even = Math.max(Math.sqrt(Math.PI * (100 - min_distance ** 2) / count),
          (10 + min_distance) * Math.sin(Math.PI / count));
        assert.ok(Math.min(...gapsBetween(spots)) > 0.55 * even, name);
        for (const side of [([x]) => x > 0, ([, y]) => y > 0]) {
          assert.ok(Math.abs(spots.filter(side).length - count / 2) <= 1 + count / 50, name);
        }
      }
    }
  });

  it('spreads the spots of a side view equally, on both sides', async () => {
    const xs = spotsOf(await burst({ count: 4, min_distance: 2, max_distance: 6 })).map(([x]) => x);
    assertLike(xs, [-5, -3, 3, 5], 1e-12);
  });

  it('fills the room that is left, and avoids hazards and the map\'s edge', async () => {
    // Of the disc, only the quarter with x > 0 and y > 0 remains, without the lava.
    const level = {
      solids: [box(-1.1, -20, 1, 40)], hazards: [box(6, 0, 9, 9)],
      bounds: { x: -20, y: 0, width: 40, height: 20 },
    };
    const spots = spotsOf(await burst({ count: 20, max_distance: 10 }, { ...topDown, level }));
    assert.equal(spots.length, 20);
    assert.ok(spots.every(([x, y]) => x >= -0.1 && x <= 6 && y >= 0));
    // The area is 57, so an even spread has gaps of 1.7.
    assert.ok(Math.min(...gapsBetween(spots)) > 1);
    assert.ok(spots.filter(([, y]) => y > 4.7).length >= 8);
  });

  for (const isTopDown of [true, false]) {
    it(`passes through no wall ${isTopDown ? 'from above' : 'from the side'}, and ends on `
      + 'different spots', async () => {
      let rejecting = 0;
      for (let seed = 0; seed < 60; seed++) {
        const random = seeded(seed);
        const solids = (isTopDown ? randomWalls : randomTerrain)(random, seed % 2 === 0);
        const scatter = { count: 1 + random.below(12), min_distance: random.pick([0, 0.5]),
          max_distance: 12, seed };
        const request = { ...isTopDown && topDown, duration: 2, body: random.maybe([1, 1]) };
        const reply = await burst(scatter, { ...request, level: { solids } });
        const spots = spotsOf(reply);
        assert.equal(spots.length, scatter.count);
        assert.ok(Math.min(...gapsBetween(spots)) > 0.01, `seed ${seed}`);
        for (const one of reply.throws) {
          assertLike(one, { outcome: 'clear', end: { t: 2, ...one.target } }, 1e-12);
          assert.ok(deepestOverlap(one, solids, request.body) < 1e-8, `seed ${seed}`);
          // From the side, the body would overlap a solid if it were a little lower.
          for (const { x, y } of isTopDown ? [] : [...one.bounces, one.end]) {
            const center = [x, y + (request.body ? 0.5 : 0) - 1e-4];
            assert.ok(solids.some((solid) => overlapDepth(solid, center, request.body) > -1e-9));
          }
        }
        rejecting += spots[0][0] !== spotsOf(await burst(scatter, request))[0][0];
      }
      assert.ok(rejecting > 30, 'the levels are hardly in the way');
    });
  }

  it('numbers the throws in CSV, draws them all, and works in a batch', async () => {
    const fields
      = ['bounce', 'up_axis=z', 'scatter.count=12', 'scatter.max_distance=3', 'duration=1'];
    const rows = runArcd([...fields, 'fps=1', 'format=csv']).stdout.trim().split('\n');
    assert.equal(rows[0], 'throw,t,x,y,z,vx,vy,vz,step_vz');
    assert.deepEqual(rows.slice(1).map((row) => row.split(',', 2).join()),
      Array.from({ length: 24 }, (_, i) => `${i >> 1},${i % 2}`));
    const picture = runArcd([...fields, 'format=svg']).stdout;
    for (const part of ['arc', 'shadow', 'end']) {
      assert.equal(picture.split(`class="${part}"`).length - 1, 12);
    }
    const items = [1, 3].map((count) => ({ scatter: { count, max_distance: 2 } }));
    assertLike(await service.solve('/bounce', { defaults: { duration: 1 }, items }),
      [{ throws: [{}] }, { throws: [{}, {}, {}] }]);
  });

  it('answers the largest burst, with its frames', async () => {
    const { throws } = await burst({ count: 1000, max_distance: 5 }, { ...topDown, frames: true });
    assert.equal(throws.length, 1000);
    assert.ok(throws.every(({ frames }) => frames.length === 49));
  });

  it('refuses bad input, and names the field and the cause', async () => {
    const cell = {
      solids: [box(-2, -2, 4, 1), box(-2, 1, 4, 1), box(-2, -2, 1, 4), box(1, -2, 1, 4)],
    };
    const scatter = { count: 5, min_distance: 3, max_distance: 6 };
    const floor = { solids: [box(-9, -1, 18, 1)] };
    for (const [request, code, field, detail] of [
      [{ ...topDown, level: cell }, 'infeasible', 'scatter', /no room for 5 .* 0 can .* wall/],
      [{ level: cell }, 'infeasible', 'scatter', /no room for 5 .* no floor/],
      [{ scatter: { ...scatter, max_distance: 3 } }, 'infeasible', 'scatter', /2 can be got to/],
      [{ scatter: { ...scatter, count: 1001 } }, 'limit', 'scatter.count', /at most 1000/],
      [{ scatter: { ...scatter, count: 0 } }, 'invalid', 'scatter.count', /above 0/],
      [{ scatter: { ...scatter, seed: 0.5 } }, 'invalid', 'scatter.seed', /whole/],
      [{ scatter: { count: 5 } }, 'missing', 'scatter.max_distance', /required/],
      [{ scatter: { max_distance: 5 } }, 'missing', 'scatter.count', /required/],
      [{ scatter: { ...scatter, max_distance: 2 } }, 'conflict', 'scatter.min_distance', /above/],
      [{ target: [1, 0] }, 'conflict', 'target', /scatter and target/],
      [{ distance: 1 }, 'conflict', 'distance', /scatter and distance/],
      [{ horizontal_speed: 1 }, 'conflict', 'horizontal_speed', /one of them/],
      [{ duration: null }, 'missing', 'duration', /horizontal_speed/],
      [{ duration: null, horizontal_speed: 1, acceleration: -1 }, 'infeasible',
        'scatter.max_distance', /stops at 0.5/],
      [{ acceleration: 1000, level: floor }, 'infeasible', 'acceleration', /start backward/],
      [{ scatter: { ...scatter, count: 1000 }, bounce_count: 1000 }, 'limit', 'scatter.count', /steps/],
      [{ scatter: { ...scatter, count: 1000 }, fps: 200 }, 'limit', 'fps', /frames/],
    ]) {
      assertProblem(await service.post('/bounce', { scatter, duration: 1, ...request }),
        { code, field, detail });
    }
  });
});
