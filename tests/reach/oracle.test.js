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

  it('adds the length of a dash to the gap that it clears', async () => {
    // The widest gap is 166.6: the body's 10, the rise's 40, the dash's 60, and 56.6 for two falls
    // of 24, one before the dash and one after it.
    const dash = { speed: 300, duration: 0.2 };
    for (const [gap, expected] of [[160, true], [172, false]]) {
      assert.equal(await collects(gapLevel(20, gap, 20), { dash }), expected, `a gap of ${gap}`);
    }
  });

  it('dashes upward by its directions, count, cooldown and end speed', async () => {
    // A jump takes the head to 62. Each dash adds 57, and an end speed of 240 adds 48. In a
    // cooldown of 0.5 s the body falls 75, which is more than a second dash gains.
    for (const [more, highest] of [
      [{ directions: 'horizontal' }, 62], [{}, 119], [{ count: 2 }, 176],
      [{ count: 2, cooldown: 0.5 }, 119], [{ end_speed: 240 }, 167],
    ]) {
      const dash = { speed: 300, duration: 0.19, directions: 'eight', ...more };
      const solids = [box(-9, -9, 18, 9), box(-19, -9, 10, 299), box(9, -9, 10, 299)];
      for (const [y, expected] of [[highest - 4, true], [highest + 1, false]]) {
        assert.equal(await collects({ level: { solids }, goals: [box(-9, y, 18, 1)] }, { dash }),
          expected, `a goal at ${y} with ${JSON.stringify(more)}`);
      }
    }
  });

  const wallJump = { velocity: 240, horizontal_speed: 100 };

  it('climbs a shaft by jumping from wall to wall', async () => {
    const solids = [box(-25, -9, 50, 9), box(-35, -9, 10, 209), box(25, -9, 10, 209)];
    const request = { level: { solids }, goals: [box(25, 200, 10, 1)] };
    assert.equal(await collects(request, { wall_jump: { ...wallJump, lock_time: 0.45 } }), true);
    assert.equal(await collects(request), false);
  });

  it('climbs one wall only if the lock lets it come back higher', async () => {
    // After a lock of 0.3 s it is back at the wall 36 higher, and after one of 0.45 s, 27 lower.
    const level = { solids: [box(-60, -9, 80, 9), box(20, -9, 20, 69)] };
    for (const [time, expected] of [[0.3, true], [0.45, false]]) {
      assert.equal(await collects({ level, goals: [box(30, 60, 10, 1)] },
        { wall_jump: { ...wallJump, lock_time: time } }), expected, `a lock of ${time}`);
    }
  });

  it('jumps off no edge of the bounds, and off no wall above their top', async () => {
    const [floor, wall] = [box(-20, -9, 40, 9), box(-30, -9, 10, 159)];
    for (const [solids, bounds, expected] of [
      [[floor, wall], box(-30, -9, 50, 200), true],
      [[floor], box(-20, -9, 40, 200), false],
      [[floor, wall], box(-30, -9, 50, 30), false],
    ]) {
      const request = { level: { solids, bounds }, goals: [box(-20, 100, 40, 1)] };
      assert.equal(await collects(request, { wall_jump: wallJump }), expected);
    }
  });

  it('slides down a wall slowly enough to steer in under it', async () => {
    // Once its head is past the wall, the body has 26 to fall. From a slide at 40 it goes 23 across
    // in that time, and from a free fall only 5. The landing is 15 away.
    const landing = box(35, -249, 20, 9);
    const level = { solids: [box(-20, -9, 25, 9), box(20, -200, 40, 300), landing] };
    const request = { level, goals: [box(35, -240, 20, 1)] };
    assert.equal(await collects(request, { wall_slide_speed: 40 }), true);
    assert.equal(await collects(request), false);
  });
});
