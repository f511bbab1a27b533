// Tests /jump with both an `engine` and feel options, such as apex hang or a faster fall. It covers
// how far the engine's frames drift from the exact curve, the calibrated constants that remove that
// drift, and engine flights that collide with a level.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { createScript, splitSettings } from '../conformance/script.js';
import { seeded, times } from '../support/random.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { codes } from '../tiled/imports.js';
import { box } from '../tiled/maps.js';

const FEEL_JUMP = {
  height: 64, apex_time: 0.38, fall_multiplier: 1.8, max_fall_speed: 420, min_height: 20,
  apex_hang: { speed: 50, gravity_multiplier: 0.5 },
};
const floor = box(-50, -1, 100, 1);
/** Returns the height of each local maximum in a list of frames. */
const peaksOf = (rows) => rows.filter(({ y }, i) =>
  i > 0 && y > rows[i - 1].y && y >= (rows[i + 1]?.y ?? Infinity)).map(({ y }) => y);

/**
 * Simulates a jump with a reply's engine settings until it lands, and returns the position at each
 * frame. A step moves by a weighted average of the velocities before and after gravity is applied.
 * `oldWeight` is the weight of the one before: 1 for explicit Euler, 0.5 for Verlet and 0 for
 * semi-implicit Euler.
 */
function simulate(settings, oldWeight) {
  const [{ initial_velocity: launch, gravity, dt, horizontal_speed: vx = 0 }, feel]
    = splitSettings(settings);
  const script = createScript(feel, launch, gravity);
  const rows = [{ x: 0, y: 0 }];
  for (let vy = launch; rows.length < 2 || rows.at(-1).y > 1e-9;) {
    const [oldVy, frameGravity] = script(vy);
    vy = oldVy + frameGravity * dt;
    rows.push({
      x: rows.length * vx * dt,
      y: rows.at(-1).y + dt * (oldWeight * oldVy + (1 - oldWeight) * vy),
    });
  }
  return rows;
}

withService('a jump with feel options in an engine', (service) => {
  const jump = (request) => service.solve('/jump', request);

  it('reports the drift of a tapped jump, and calibrates it away', async () => {
    const inPhaser = { ...FEEL_JUMP, engine: 'phaser_arcade' };
    const { engine, warnings } = await jump({ ...inPhaser, release: { time: 0 } });
    assertLike(engine, { drift: -1.73, peak_error: -45.73, flight: { peak: 18.27 } }, 0.005);
    assertLike(engine.calibrated.flight.peak, 20);
    assert.deepEqual(engine.flight.frames, engine.frames);
    assert.deepEqual(warnings, []);
    const held = await jump(inPhaser);
    assert.equal(held.engine.calibrated.cut_velocity, engine.calibrated.cut_velocity);
  });

  it('matches the peak and the landing with its settings, or warns', async () => {
    const random = seeded(12);
    let matched = 0;
    const cases = times(600, () => {
      // Half of the cases use round numbers, so that events and thresholds fall exactly on a frame,
      // where rounding errors matter most.
      const isRound = random.chance(0.5);
      const pick = (round, low, high) => (isRound ? random.pick(round) : random.between(low, high));
      const [height, time] = [pick([3, 48], 1, 99), pick([0.4, 0.5], 0.3, 0.7)];
      const speed = 2 * height / time;
      return {
        height,
        apex_time: time,
        horizontal_speed: pick([4, -100], -50, 50),
        fps: random.pick([30, 50, 60, 144]),
        fall_multiplier: random.maybe(pick([2], 0.7, 3)),
        max_fall_speed: random.maybe(speed * pick([0.75], 0.6, 1.2)),
        hold_time: random.maybe(time * pick([0.25, 0.375], 0.1, 0.4)),
        apex_hang: random.maybe({ speed: speed * pick([0.25], 0.1, 0.3), gravity_multiplier: 0.5 }),
        release: random.maybe({
          time: time * pick([0, 0.2], 0, 0.25),
          ...random.pick([
            { max_speed: speed / 3 }, { velocity_multiplier: 0.5 }, { gravity_multiplier: 3 },
          ]),
        }),
        events: random.maybe([
          { time: time * pick([0.5, 1.25], 0.3, 1.3), height, press: random.chance(0.7) },
        ]),
        // The weight of the old velocity in a step (see `simulate`), which selects the integrator.
        lag: random.pick([0, 0.5, 1]),
      };
    });
    for (const { lag, ...request } of cases) {
      const name = ['semi_implicit_euler', 'verlet', 'explicit_euler'][2 * lag];
      const reply = await jump({ ...request, engine: name, decimals: 12 });
      const label = JSON.stringify([name, request]);
      if (reply.warnings.some(({ code }) => code.endsWith('_after_landing'))) {
        assert.equal(reply.engine.calibrated.events.length, reply.events.length, label);
      }
      const rows = simulate(reply.engine.settings, lag);
      assertLike(reply.engine.calibrated.flight.frames, rows, 1e-8 * request.height, label);
      // A match has its last peak at the exact height, and lands within one frame's horizontal
      // movement of the exact landing.
      const miss = peaksOf(rows).at(-1) - peaksOf(reply.frames).at(-1);
      const isMatch = Math.abs(miss) < 2e-5 * request.height
        && Math.abs(rows.at(-1).x - reply.end.x) <= Math.abs(rows[1].x) * (1 + 1e-6);
      assert.ok(isMatch || codes(reply).includes('partly_calibrated'), label);
      matched += isMatch;
    }
    assert.ok(matched > 0.98 * cases.length, `${matched} were met`);
  });

  it('matches the peak and the landing of a wall jump that is released early', async () => {
    for (const releaseFields of [{ release: true }, { cut: 150 }]) {
      const reply = await jump({
        ...FEEL_JUMP, horV: 100, release: { time: 0.11 }, engine: 'matter', y_axis: 'down',
        decimals: 9,
        events: [
          { time: 0.41, height: 90, press: true, horV: -60 }, { time: 0.52, ...releaseFields },
        ],
      });
      const { flight } = reply.engine.calibrated;
      const upward = (rows) => peaksOf(rows.map(({ y }) => ({ y: -y })));
      assertLike(upward(flight.frames), upward(reply.frames));
      assertLike([upward(reply.frames).length, flight.end.x], [2, reply.end.x]);
      assert.deepEqual(reply.warnings, []);
    }
  });

  it('lands where the exact curve does with air control', async () => {
    const { engine, end } = await jump({
      ...FEEL_JUMP, air_control: { acceleration: 300, max_speed: 120 },
      engine: 'godot3_rigid', fps: 30,
    });
    assertLike(engine.calibrated.flight.end.x, end.x);
    assert.ok(Math.abs(engine.flight.end.x - end.x) > 1);
  });

  it('gives the script settings in the engine\'s units', async () => {
    const { engine: { settings, calibrated } } = await jump({
      ...FEEL_JUMP, horV: 60, engine: 'gamemaker', events: [{ time: 0.5, height: 30 }],
    });
    assertLike(settings, {
      'hspeed': calibrated.horizontal_speed / 60,
      'script.fall_gravity': -calibrated.fall_gravity / 3600,
      'script.hang_speed': 50 / 60,
      'script.cut_speed': calibrated.cut_velocity / 60,
      'script.max_fall_speed': (420 + calibrated.fall_gravity / 60) / 60,
      'script.events.0.frame': 30,
      'script.events.0.velocity': -calibrated.events[0].velocity / 60,
    });
  });

  it('warns when no settings can match a peak', async () => {
    // The button is released at 0.05 s, between two frames, so the engine ends the hold at another
    // time than the exact curve does. If the release also cut the upward speed, calibration could
    // adjust that cut to correct the peak. This release does not, so the error remains.
    const reply = await jump({
      height: 3, apex_time: 0.5, hold_time: 0.2, release: { time: 0.05 }, fps: 10, engine: 'verlet',
    });
    assertLike(reply.warnings, [{ code: 'partly_calibrated', detail: /a peak is off by 0\.4/ }]);
  });

  const plain = { height: 3, apex_time: 0.5, horV: 4, engine: 'semi_implicit_euler' };
  const jumpAmong = (...solids) => jump({ ...plain, level: { solids } });

  it('misses a ledge with textbook constants, but not with calibrated ones', async () => {
    const reply = await jumpAmong(floor, box(2.2, 0, 5, 2.95));
    assertLike(reply, { end: { y: 2.95 }, warnings: [{ code: 'engine_disagrees' }] });
    assertLike(reply.engine.calibrated.flight, { outcome: 'landed', end: { y: 2.95 } });
    assertLike(reply.engine.flight, {
      outcome: 'landed',
      end: { x: 2.2, y: 0 },
      collisions: [{ kind: 'wall', t: 0.55, short_by: 0.09 }, { kind: 'floor', solid: 0 }],
    });
  });

  // The exact curve lands at x = 4, but the uncalibrated engine flight lands a frame earlier, at x
  // = 3.933. Each level puts a join or an obstacle between those two points. The reply must warn
  // only if the two landings are not on one continuous floor.
  it('counts a floor as one across seams and bends, but not gaps or walls', async () => {
    const [left, right] = [box(-5, -1, 8.95, 1), box(3.95, -1, 5, 1)];
    for (const [solids, expected] of [
      [[floor], []],
      [[left, right], []],
      [[left, { points: [[3.95, 0], [5, 0.3], [5, -1], [3.95, -1]] }], []],
      [[left, { ...right, one_way: true }], []],
      [[left, { ...right, x: 3.96 }], ['engine_disagrees']],
      [[left, { ...right, y: -1.01 }], ['engine_disagrees']],
      [[floor, box(3.94, 0, 0.001, 0.05)], ['engine_disagrees']],
      [[box(-5, -1, 6, 1), right], ['engine_disagrees']],
    ]) {
      assert.deepEqual(codes(await jumpAmong(...solids)), expected, JSON.stringify(solids));
    }
  });

  it('stops rising at a ceiling, and calibrates an event during a fall', async () => {
    const { engine } = await jumpAmong(floor, box(-50, 2, 100, 1));
    assertLike(engine.flight, { peak: 2, collisions: [{ kind: 'ceiling' }, { kind: 'floor' }] });

    const reply = await jump({
      ...plain, events: [{ time: 1.21, height: 2 }], decimals: 9,
      level: { solids: [box(-1, -1, 2, 1), box(-50, -9, 100, 1)] },
    });
    assertLike(peaksOf(reply.engine.calibrated.flight.frames), [3, 12 * 1.21 - 12 * 1.21 ** 2 + 2]);
  });

  it('stays outside the solids of random levels, and ends on a floor', async () => {
    const random = seeded(5);
    for (const request of times(300, () => ({
      ...plain, horV: random.pick([4, -6, random.between(-9, 9)]),
      fps: random.pick([10, 30, 60]), decimals: 12,
      engine: random.pick(['explicit_euler', 'semi_implicit_euler', 'matter']), body: [0.5, 1],
      level: {
        solids: [floor, ...times(6, () =>
          box(random.pick([1, -2]) * (1 + random.below(4)), random.below(5),
            1, 1 + random.below(2)))],
      },
    }))) {
      const { engine } = await jump(request);
      for (const { frames, end, outcome } of [engine.flight, engine.calibrated.flight]) {
        // How deep the body, which is 0.5 wide and 1 high, is inside any solid. It is negative when
        // the body is clear of all of them.
        const depth = ({ x, y }) => Math.max(...request.level.solids.map((solid) => Math.min(
          x + 0.25 - solid.x, solid.x + solid.width - x + 0.25,
          y + 1 - solid.y, solid.y + solid.height - y)));
        const isOnTop = (solid) => Math.abs(solid.y + solid.height - end.y) < 1e-9
          && Math.abs(solid.x + solid.width / 2 - end.x) < solid.width / 2 + 0.25 + 1e-9;
        assert.ok(frames.every((frame) => depth(frame) < 1e-9), JSON.stringify(request));
        assert.equal(outcome, 'landed');
        assert.ok(request.level.solids.some(isOnTop), JSON.stringify(request));
      }
    }
  });

  // The released version of arcd answers this request. To stay compatible with it, an engine flight
  // that is too long must give a warning and not an error.
  it('omits flights that are too long with a warning, and still answers', async () => {
    const level = { solids: [box(-1, -1, 2, 1)], bounds: box(-1e6, -1e6, 2e6, 2e6) };
    // The slow fall to the distant bottom of the level takes more frames than the limit allows.
    const reply = await jump({ ...plain, max_fall_speed: 1, frames: false, level });
    assertLike(reply, { warnings: [{ code: 'engine_limit' }], engine: { flight: undefined } });
    assertLike(reply.engine.settings, { initial_velocity: 12.2 });
  });

  it('caps the fall speed at 4000 in Unreal, and a step at 100 in Unity 2D', async () => {
    const fall = await jump({ v0: 400, g: 980, landing_height: -2e4, engine: 'unreal_character' });
    assertLike([fall.engine.frames.at(-1).vy, codes(fall)], [-4000, ['flight_clamped']]);
    const rise = await jump({ v0: 5000, g: 9000, landing_height: 900, engine: 'unreal_character' });
    assertLike([rise.engine.frames[1].vy, codes(rise)], [4850, []]);

    assert.deepEqual(codes(await jump({ height: 96, apex_time: 0.4, engine: 'unity2d' })), []);
    const { engine } = await jump({ v0: 9000, g: 9000, engine: 'unity2d' });
    assertLike(engine.frames[1].y, 100);
  });
});

withService('a button press in mid-air', (service) => {
  const hanging = { gravity: 20, v0: 10, apex_hang: { speed: 4, gravity_multiplier: 0.5 } };
  /** Returns how far the character rises from the last of the events to the apex. */
  const riseAfter = async (...events) => {
    const reply = await service.solve('/jump', {
      ...hanging, release: { time: 0.1, velocity_multiplier: 0.5 }, events,
    });
    return reply.apex.y - reply.events.at(-1).y;
  };

  it('turns apex hang back on until the button is released', async () => {
    // A rise from speed v under gravity g is v² / 2g. Gravity is 20, but while apex hang is on it
    // is 10 at speeds below 4.
    const press = { time: 0.2, velocity: 10, press: true };
    assertLike(await riseAfter({ ...press, press: false }), 100 / 40);
    assertLike(await riseAfter(press), (100 - 16) / 40 + 16 / 20);
    assertLike(await riseAfter({ time: 0.2, height: 5, press: true }), 5);
    assertLike(await riseAfter(press, { time: 0.3, cut: 6 }), 36 / 40);
    assertLike(await riseAfter(press, { time: 0.3, release: true }), 16 / 40);
  });

  it('is refused without a launch, as is a release with one', async () => {
    for (const [event, code, field] of [
      [{ press: true }, 'missing', 'events.0.height'],
      [{ release: true, height: 1 }, 'conflict', 'events.0.release'],
    ]) {
      const reply = await service.post('/jump', { ...hanging, events: [{ time: 0, ...event }] });
      assertProblem(reply, { code, field });
    }
  });
});
