// Tests that the four plain integrators step a jump as their textbook definitions say, by comparing
// replies with a simulation in this file. It also tests, on seeded random jumps, that calibrated
// constants make a stepped jump peak at the requested height.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded } from '../support/random.js';
import { assertLike, withService } from '../support/suite.js';

/**
 * The textbook step of each integrator. Each function takes the position, velocity, acceleration
 * and time step, and returns the new [position, velocity].
 */
const INTEGRATORS = {
  explicit_euler: (y, v, a, dt) => [y + v * dt, v + a * dt],
  semi_implicit_euler: (y, v, a, dt) => [y + (v + a * dt) * dt, v + a * dt],
  verlet: (y, v, a, dt) => [y + v * dt + a * dt * dt / 2, v + a * dt],
  leapfrog(y, v, a, dt) {
    const half = v + a * dt / 2;
    return [y + half * dt, half + a * dt / 2];
  },
};

/**
 * Simulates `count` frames of a request with the given constants, as a game's character controller
 * would. It shares no code with arcd.
 */
function simulate(request, { gravity, initial_velocity: v0 }, count) {
  const { fps, release, apex_hang: hang, air_control: air, events = [] } = request;
  const dt = 1 / fps;
  const frameOf = (time) => Math.round(time * fps);
  let [x, y, vx, vy] = [0, 0, request.horizontal_speed ?? 0, v0];
  let [heldUntil, isReleased, cut] = [frameOf(request.hold_time ?? 0), false, 1];
  const frames = [];
  for (let frame = 0; frame < count; frame++) {
    frames.push({ t: frame * dt, x, y, vy });
    if (release && frame === frameOf(release.time)) {
      [heldUntil, isReleased] = [0, true];
      if (vy > 0) {
        vy = Math.min(vy * (release.velocity_multiplier ?? 1), release.max_speed ?? Infinity);
        cut = release.gravity_multiplier ?? 1;
      }
    }
    if (vy <= 0) cut = 1;
    for (const event of events.filter(({ time }) => frame === frameOf(time))) {
      [heldUntil, vx, vy] = [0, event.horizontal_speed, event.velocity];
    }
    if (air) {
      const gap = air.max_speed - vx;
      vx += Math.sign(gap) * Math.min(Math.abs(gap), air.acceleration * dt);
    }

    let a = frame < heldUntil ? 0 : gravity * (vy > 0 ? cut : request.fall_multiplier ?? 1);
    if (hang && !isReleased && Math.abs(vy) < hang.speed) a *= hang.gravity_multiplier;
    // Limit the acceleration so that this step does not exceed the maximum fall speed.
    a = Math.max(a, (-(request.max_fall_speed ?? Infinity) - vy) / dt);
    [y, vy] = INTEGRATORS[request.engine](y, vy, a, dt);
    x += vx * dt;
  }
  return frames;
}

/** Returns a random /jump request, in which each feel option may be present or absent. */
function randomJump({ between, pick, maybe }) {
  const [height, time] = [between(0.5, 6), between(0.2, 0.9)];
  const speed = height / time;
  return {
    height,
    apex_time: time,
    fps: pick([15, 30, 50, 60, 144]),
    horizontal_speed: between(-5, 5),
    hold_time: maybe(time * between(0.02, 0.7)),
    apex_hang: maybe({ speed: speed * between(0, 2.5), gravity_multiplier: 2 ** between(-3, 3) }),
    fall_multiplier: maybe(between(0.5, 4)),
    max_fall_speed: maybe(speed * between(0.8, 3)),
    decimals: 12,
  };
}

/** Returns random player input for a jump: a button release, a second launch and air control. */
function randomInput({ between, pick, maybe }, { height, apex_time: time }) {
  const cut = pick([
    {},
    { velocity_multiplier: between(0.1, 0.9) },
    { max_speed: between(0.1, 5) },
    { gravity_multiplier: between(1, 4) },
  ]);
  const velocity = height / time * between(0.2, 2);
  return {
    release: maybe({ time: time * between(0, 1.1), ...cut }),
    events: maybe([{ time: time * between(1.2, 1.5), velocity, horizontal_speed: between(-5, 5) }]),
    air_control: maybe({ acceleration: between(1, 30), max_speed: between(-8, 8) }),
  };
}

const peakOf = (frames) => Math.max(...frames.map(({ y }) => y));

withService('engine stepping', (service) => {
  /**
   * Solves `count` requests from `makeRequest` as one batch. Returns [request, reply, label] for
   * each, where the label identifies the request in a failed assertion.
   */
  async function solveMany(count, makeRequest) {
    const requests = Array.from({ length: count }, makeRequest);
    const replies = await service.solve('/jump', requests);
    return requests.map((request, i) => [request, replies[i], JSON.stringify(request)]);
  }

  for (const engine of Object.keys(INTEGRATORS)) {
    it(`steps ${engine} as it is defined, with every feel option`, async () => {
      const random = seeded(20240);
      const cases = await solveMany(120, () => {
        const jump = randomJump(random);
        return { ...jump, ...randomInput(random, jump), engine };
      });
      for (const [request, reply, label] of cases) {
        const frames = simulate(request, reply, reply.engine.frames.length);
        const peak = peakOf(frames);
        const apex = frames.find(({ y }) => y > peak - 1e-11);
        assertLike(reply.engine, { frames, peak, apex_time: apex.t }, 1e-9, label);
        const landing = frames.findIndex(({ y }, i) => y < 1e-10 && y < frames[i - 1]?.y);
        assert.equal(landing, frames.length - 1, label);
      }
    });

    it(`calibrates ${engine} so that a simulation peaks at the height`, async () => {
      const random = seeded(777);
      const cases = await solveMany(300, () => ({ ...randomJump(random), engine, frames: false }));
      for (const [request, reply, label] of cases) {
        const { height, apex_time: time, fps } = request;
        assert.ok(reply.engine.calibrated, label);
        const frames = simulate(request, reply.engine.calibrated, 3 * time * fps);
        assertLike(peakOf(frames), height, 1e-9 * height, label);
        // A jump with no hold time and no apex hang must also peak on the frame that is nearest to
        // the requested apex time.
        if (request.hold_time || request.apex_hang) continue;
        assertLike(frames[Math.round(time * fps)].y, height, 1e-9 * height, label);
      }
    });
  }

  it('gives constants that reach the height when sent back, for each preset', async () => {
    const { engines } = (await service.send('/engines')).body;
    const random = seeded(31337);
    const cases = await solveMany(1000, () => {
      const { name, damping } = random.pick(engines);
      const loss = random.between(0, 0.05);
      // In Chipmunk and Phaser, damping is the fraction of velocity that is kept, so 1 means none.
      const dampingValue = ['chipmunk', 'phaser_arcade'].includes(name) ? 1 - loss : loss;
      const engine
        = { name, damping: damping === undefined ? undefined : random.maybe(dampingValue) };
      return { ...randomJump(random), fps: random.pick([50, 60, 144]), engine, frames: false };
    });
    const replies = await service.solve('/jump', cases.map(([request, reply, label]) => {
      assert.ok(reply.engine.calibrated, label);
      const { gravity, initial_velocity } = reply.engine.calibrated;
      return { ...request, height: null, apex_time: null, gravity, initial_velocity };
    }));
    cases.forEach(([{ height }, , label], i) => {
      assertLike(replies[i].engine?.peak, height, 1e-9 * height, label);
    });
  });

  it('warns when damping stops the rise long before the apex time', async () => {
    const engine = { name: 'matter', damping: 0.6 };
    assertLike(await service.solve('/jump', { height: 3, apex_time: 2, engine }), {
      warnings: [{ code: 'not_calibrated' }],
      engine: { calibrated: undefined, settings: undefined },
    });
  });

  it('calibrates a rise shorter than one frame to peak on the first frame', async () => {
    for (const engine of Object.keys(INTEGRATORS)) {
      const request = { height: 3, apex_time: 0.1, fps: 2, engine };
      const { calibrated } = (await service.solve('/jump', request)).engine;
      assertLike(simulate(request, calibrated, 3), [{ y: 0 }, { y: 3 }, { y: 0 }]);
    }
  });

  // In floating point, 0.145 × 100 is slightly less than 14.5. The hold must still last 15 frames.
  it('rounds half a frame up, even if time × fps is just under the half', async () => {
    const request = { gravity: 10, initial_velocity: 5, fps: 100, engine: 'verlet' };
    const { engine } = await service.solve('/jump', { ...request, hold_time: 0.145 });
    assertLike(engine.frames.slice(15, 17), [{ vy: 5 }, { vy: 4.9 }]);
  });
});
