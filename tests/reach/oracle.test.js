// Tests the oracle itself, on levels whose answers can be worked out on paper. An oracle that found
// little would let any search pass.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sketch } from '../support/sketch.js';
import { withService } from '../support/suite.js';
import { isConfirmed, runOracle } from './oracle.js';

// The jump lasts 0.8 s, and is launched at 240 against a gravity of 600.
const hero = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 14] };
const box = (x, y, width, height) => ({ x, y, width, height });

withService('the oracle', (service) => {
  /** Resolves to whether the oracle, at full strength, collects the one goal and survives. */
  async function collects(request, more = {}, start = { x: 0, y: 0 }) {
    const character = { ...hero, ...more };
    const finds = await runOracle(service, { ...request, character }, start, { strength: 1 });
    const find = finds.find(({ kind }) => kind === 'goal');
    assert.ok(!find || await isConfirmed(service, find), '/play does not confirm the oracle');
    return Boolean(find);
  }

  /** Returns a floor of `length` up to x = 0, and after a gap one of `landing` with a goal. */
  const gapLevel = (length, gap, landing) => ({
    level: { solids: [box(-length, -9, length, 9), box(gap, -9, landing, 9)] },
    goals: [box(gap, 0, landing, 1)],
  });

  it('jumps as far as the run-up allows, on ice too', async () => {
    for (const acceleration of [400, 100, 40, 15]) {
      for (const fps of [30, 60]) {
        // The run-up is the floor's length and the body's width, from the floor's far end.
        const speed = Math.min(100, Math.sqrt(2 * acceleration * 70));
        const widest = 0.8 * speed + 10;
        for (const [fraction, expected] of [[0.95, true], [1.06, false]]) {
          const request = { ...gapLevel(60, fraction * widest, 120), fps };
          assert.equal(await collects(request, { acceleration, air_acceleration: 0 }), expected,
            `${fraction} of the widest gap, with ${acceleration} at ${fps} fps`);
        }
      }
    }
  });

  it('carries its speed through a landing, and needs room to brake', async () => {
    // A gap of 74 needs a speed of 80, from which an acceleration of 100 stops in 32. A wall of
    // hazards keeps the body from going on, and it can stand on 10 more than the floor's length.
    for (const [landing, expected] of [[45, true], [24, false]]) {
      const request = gapLevel(90, 74, landing);
      request.level.hazards = [box(74 + landing, -9, 9, 199)];
      assert.equal(await collects(request, { acceleration: 100, air_acceleration: 0 }), expected);
    }
  });

  it('presses the button for whole frames only', async () => {
    // One frame's press rises 3.92 at 60 fps and 7.67 at 30. The hazard is 6 above the head.
    const level = { solids: [box(-50, -9, 100, 9)], hazards: [box(-99, 20, 198, 9)] };
    const jump = { ...hero.jump, release: { max_speed: 0 } };
    for (const [fps, expected] of [[60, true], [30, false]]) {
      assert.equal(await collects({ level, goals: [box(-9, 16, 18, 2)], fps }, { jump }), expected);
    }
  });

  it('is stopped by an edge unless it is open', async () => {
    const level = { solids: [box(-20, -9, 90, 9), box(-20, -80, 90, 9)] };
    const request = {
      level: { ...level, bounds: box(-20, -80, 90, 200) }, goals: [box(0, -71, 9, 9)],
    };
    for (const [left, expected] of [[undefined, false], ['death', false], ['open', true]]) {
      assert.equal(await collects({ ...request, edges: { left } }), expected, left);
    }
  });

  it('stands between two spike pits, but not on a floor that hazards cover', async () => {
    const request = gapLevel(20, 50, 16);
    for (const [hazards, expected] of [
      [[box(0, -9, 50, 9), box(66, -9, 50, 9)], true], [[box(50, -9, 16, 9)], false],
    ]) {
      assert.equal(await collects({ ...request, level: { ...request.level, hazards } }), expected);
    }
  });

  it('climbs a ladder through a hole of exactly its width, but no narrower one', async () => {
    const level = sketch(['  o  ', '     ', '##H##', '##H##', '##H##', '  H  ', '#####']);
    level.bounds = box(0, 0, 80, 112);
    for (const [width, expected] of [[16, true], [16.1, false]]) {
      assert.equal(await collects({ level, goals: 'Coin' }, { body: [width, 14] }, { x: 9, y: 96 }),
        expected);
    }
  });
});
