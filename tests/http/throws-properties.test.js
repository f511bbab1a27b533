// Seeded property tests of throws with three numbers, wind and rolling. Half of the cases have
// numbers on a grid. SEED and CASES in the environment choose other cases, and more.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { drawing, randomTerrain, randomWalls } from '../support/arenas.js';
import { seeded, times } from '../support/random.js';
import { assertLike, withService } from '../support/suite.js';
import {
  accelerationOf, add, cornersOf, deepestOverlap, length, positionOf, scale, stateIn, subtract,
  velocityOf,
} from '../support/vectors.js';

const SEED = Number(process.env.SEED ?? 1);
const CASES = Number(process.env.CASES ?? 120);
const GRAVITY = 10;
const VECTORS = ['origin', 'target', 'target_velocity', 'velocity', 'wind'];
const PINS = ['speed', 'angle', 'flight_time', 'apex_height', 'horizontal_speed', undefined];

/** Makes a random request for each route. Its vectors have three numbers, with y up. */
const REQUESTS = {
  '/aim'(random, draw, index) {
    const pin = PINS[(index >> 1) % PINS.length];
    const ranges = {
      speed: [5, 30], angle: [-30, 90, 15], flight_time: [1, 4], apex_height: [0, 12],
      horizontal_speed: [0, 12],
    };
    return {
      origin: times(3, () => draw(-3, 3)),
      target: [draw(4, 20) * random.pick([1, -1]), draw(-6, 6), draw(-12, 12, 4)],
      target_velocity: random.maybe(times(3, () => draw(-6, 6, 2))),
      wind: random.maybe(times(3, () => draw(-6, 6, 2)), 0.8),
      gravity: GRAVITY,
      ...pin && { [pin]: draw(...ranges[pin]) },
    };
  },
  '/bounce': (random, draw) => ({
    origin: times(3, () => draw(-2, 2)),
    target: [draw(3, 9) * random.pick([1, -1]), draw(-3, 1), draw(-9, 9)],
    duration: draw(1, 3, 0.5),
    acceleration: random.maybe(draw(-0.2, 0.2, 0.1)),
    start_height: random.maybe(draw(0, 2)),
    ...random.pick([{ gravity: GRAVITY }, { peak_height: draw(4, 6) }]),
    profile: random.pick(['eased', 'even', 'linear']),
  }),
  '/throw': (random, draw) => ({
    origin: times(3, () => draw(-3, 3)),
    velocity: [draw(-8, 8), draw(-4, 10), draw(-8, 8)],
    wind: random.maybe(times(3, () => draw(-4, 4, 2))),
    start_height: draw(0, 3),
    restitution: random.pick([0, 0.25, 0.5]),
    friction: random.pick([0, 0, 0.25]),
    rolling_friction: random.maybe(draw(0.1, 0.6, 0.25)),
    gravity: GRAVITY,
  }),
};

/** Returns a request with `change` applied to each of its vectors. */
const mapVectors = (request, change) => Object.fromEntries(Object.entries(request).map(
  ([name, value]) => [name, value && VECTORS.includes(name) ? change(value) : value]));

/**
 * Returns a reply with `change` applied to each of its positions, velocities, accelerations and
 * normals, and without the members that describe only one view of it.
 */
function mapReply(value, change) {
  if (Array.isArray(value)) return value.map((item) => mapReply(item, change));
  if (typeof value !== 'object') return value;
  const result = Object.fromEntries(Object.entries(value)
    .filter(([name]) => !['path', 'shadow', 'step_vy', 'step_vz', 'detail'].includes(name))
    .map(([name, member]) => [name, mapReply(member, change)]));
  for (const prefix of ['', 'v', 'a'].filter((letter) => `${letter}x` in value)) {
    const names = ['x', 'y', 'z'].map((axis) => prefix + axis);
    change(names.map((name) => value[name])).forEach((number, i) => (result[names[i]] = number));
  }
  return result;
}

const swapUpAxis = ([x, y, z]) => [x, z, y];
const turnBy = (angle) => ([x, y, z]) =>
  [x * Math.cos(angle) - z * Math.sin(angle), y, x * Math.sin(angle) + z * Math.cos(angle)];

/** Flies a shot by 1,000 midpoint steps, and returns its end and its greatest height. */
function integrate(origin, launch, acceleration, duration) {
  const h = duration / 1000;
  let [position, velocity, top] = [origin, launch, origin[1]];
  for (let step = 0; step < 1000; step++) {
    position = add(position, scale(add(velocity, scale(acceleration, h / 2)), h));
    velocity = add(velocity, scale(acceleration, h));
    top = Math.max(top, position[1]);
  }
  return { position, top };
}

/** Returns the quantity that each pin of /aim fixes, for a launch velocity. */
const PINNED = {
  speed: length,
  angle: ([x, y, z = 0]) => Math.atan2(y, Math.hypot(x, z)) * 180 / Math.PI,
  horizontal_speed: ([x, , z = 0]) => Math.hypot(x, z),
};

withService('properties of throws', (service) => {
  /** Calls `check` with a random generator, a function that draws numbers, and the case's index. */
  function forEachCase(name, check) {
    it(name, async () => {
      const counts = {};
      const count = (what, amount = 1) => (counts[what] = (counts[what] ?? 0) + amount);
      const latest = {};
      const solve = (path, request) => {
        latest.request = JSON.stringify(request);
        return service.solve(path, { frames: false, ...request });
      };
      for (let index = 0; index < CASES; index++) {
        const random = seeded(1e6 * SEED + index);
        const isAligned = index % 2 === 0;
        await check({ random, draw: drawing(random, isAligned), index, isAligned, solve, count })
          .catch((error) => assert.fail(`${error.message}\nin ${latest.request}`));
      }
      for (const [what, amount] of Object.entries(counts)) {
        assert.ok(amount >= CASES / 20, `only ${amount} cases had ${what}`);
      }
    });
  }

  for (const [path, make] of Object.entries(REQUESTS)) {
    forEachCase(`${path} gives the turned answer to a turned request`, async (test) => {
      const request = { ...make(test.random, test.draw, test.index), frames: true, fps: 3.7,
        decimals: 12 };
      const reply = await test.solve(path, request);
      const turn = turnBy(test.draw(0, 2 * Math.PI, Math.PI / 2));
      assertLike(await test.solve(path, mapVectors(request, turn)), mapReply(reply, turn), 1e-6);
      assertLike(await test.solve(path, { ...mapVectors(request, swapUpAxis), up_axis: 'z',
        y_axis: test.random.pick(['up', 'down']) }), mapReply(reply, swapUpAxis), 1e-9);
    });

    forEachCase(`${path} gives the two-number answer in a plane`, async (test) => {
      const flat = mapVectors({ ...make(test.random, test.draw, test.index), frames: true, fps: 3.7,
        decimals: 12 }, ([x, y]) => [x, y]);
      const reply = await test.solve(path, flat);
      // With three numbers, the distance to a target has no sign.
      if (path === '/bounce') {
        reply.distance = Math.abs(reply.distance);
        reply.horizontal_speed = Math.abs(reply.horizontal_speed);
      }
      for (const angle of [0, test.draw(0, 2 * Math.PI, Math.PI / 2)]) {
        const lift = ([x, y]) => turnBy(angle)([x, y, 0]);
        assertLike(await test.solve(path, mapVectors(flat, lift)), mapReply(reply, lift), 1e-6);
      }
    });
  }

  forEachCase('/bounce ends on its target at its time, by a straight track', async (test) => {
    const request = REQUESTS['/bounce'](test.random, test.draw);
    const { segments, end } = await test.solve('/bounce', request);
    assertLike([end.t, ...positionOf(end)], [request.duration, ...request.target], 1e-12);
    let at = add(request.origin, [0, request.start_height ?? 0, 0]);
    let time = 0;
    for (const segment of segments) {
      assertLike([segment.t, ...positionOf(segment)], [time, ...at], 1e-9);
      at = stateIn(segment, segment.duration).position;
      time += segment.duration;
      const [a, b] = [at, request.target].map((point) => subtract(point, request.origin));
      assertLike(a[0] * b[2] - a[2] * b[0], 0, 1e-9);
    }
    assertLike([time, ...at], [request.duration, ...request.target], 1e-9);
  });

  for (const size of [2, 3]) {
    forEachCase(`/aim with ${size} numbers finds all shots that hit in the wind`, async (test) => {
      const request = mapVectors(REQUESTS['/aim'](test.random, test.draw, test.index),
        (vector) => vector.slice(0, size));
      const zero = times(size, () => 0);
      const { origin, target, target_velocity: drift = zero, wind = zero } = request;
      const acceleration = add(wind, [0, -GRAVITY, 0]);
      const pin = PINS.find((name) => name in request);
      const { solutions, min_speed } = await test.solve('/aim', request);
      test.count(`a solution for ${pin}`, solutions.length);
      for (const solution of solutions) {
        const { position, top } = integrate(origin, velocityOf(solution), acceleration,
          solution.duration);
        assertLike(position, add(target, scale(drift, solution.duration)),
          1e-10 * (solution.speed * solution.duration + 1));
        if (pin === 'apex_height') assertLike(top - origin[1], request[pin], 1e-3);
        if (pin === 'flight_time') assertLike(solution.duration, request[pin], 1e-12);
        if (PINNED[pin] && solution.speed > 0) {
          assertLike(PINNED[pin](velocityOf(solution)), request[pin], 1e-6);
        }
      }

      // A scan over flight times finds each launch at which the pinned quantity is passed.
      const launchFor = (t) => subtract(add(scale(subtract(target, origin), 1 / t), drift),
        scale(acceleration, t / 2));
      for (let t = 0.01; t < 100; t *= 1.01) {
        assert.ok(length(launchFor(t)) >= min_speed * (1 - 1e-12), `a shot of ${t} s is slower`);
        const errors = [t, t * 1.01].map((time) => PINNED[pin]?.(launchFor(time)) - request[pin]);
        assert.ok(!(errors[0] * errors[1] < 0) || solutions.some(({ duration }) =>
          duration >= t && duration <= t * 1.01), `a solution near ${t} s is missing`);
      }
    });
  }

  for (const isTopDown of [false, true]) {
    const view = isTopDown ? 'from above' : 'from the side';
    /** Returns the fields of a request in a random level. */
    const inArena = ({ random, isAligned }) => ({
      level: { solids: (isTopDown ? randomWalls : randomTerrain)(random, isAligned) },
      body: random.maybe([random.pick([0.5, 1]), random.pick([0.5, 1])]),
      up_axis: isTopDown ? 'z' : 'y',
      gravity: GRAVITY,
    });
    const inView = ([x, y, z]) => (isTopDown ? [x, z, y] : [x, y]);
    const heightOf = (vector) => vector[isTopDown ? 2 : 1];

    for (const hasWind of [false, true]) {
      forEachCase(`a ball ${view} ${hasWind ? 'in the wind ' : ''}never gains energy, stays out of `
        + 'solids and ends', async (test) => {
        const { random, draw } = test;
        const request = {
          ...inArena(test),
          velocity: inView([draw(-8, 8), draw(-4, 8), draw(-8, 8)]),
          wind: hasWind ? inView([draw(-8, 8, 2), draw(-4, 2, 2), draw(-8, 8, 2)]) : undefined,
          restitution: random.pick([0, 0.25, 0.5]),
          rolling_friction: random.maybe(random.pick([0.01, 0.1, 0.25, 0.5, 2]), hasWind ? 0.5 : 1),
        };
        const reply = await test.solve('/throw', request);
        assert.equal(reply.outcome, 'rest');
        assert.ok(deepestOverlap(reply, request.level.solids, request.body) < 1e-8, 'it is inside');
        if (request.rolling_friction) assertLike(length(velocityOf(reply.end)), 0, 1e-9);

        // The wind does work on a body unless it is rolling.
        const energyOf = (position, velocity) =>
          length(velocity) ** 2 / 2 + GRAVITY * heightOf(position);
        let energy = energyOf([0, 0, 0], request.velocity);
        let at = inView([0, 0, 0]);
        for (const segment of reply.segments) {
          const rolls = segment.phase === 'roll';
          const start = energyOf(positionOf(segment), velocityOf(segment));
          assertLike(positionOf(segment), at, 1e-8);
          assert.ok(start <= energy + 1e-8, `it gains energy at ${segment.t} s`);
          const { position, velocity } = stateIn(segment, segment.duration);
          const moved = subtract(position, at);
          // A rolling body loses μ·g times the horizontal distance that it covers, on any slope.
          const work = rolls
            ? -request.rolling_friction * GRAVITY * length(moved.slice(0, isTopDown ? 2 : 1))
            : (request.wind ?? []).reduce((sum, push, i) => sum + push * moved[i], 0);
          [energy, at] = [energyOf(position, velocity), position];
          assertLike(energy, start + work, 1e-7, `the energy after ${segment.t} s`);
          test.count('a roll', rolls);
          const isFree = length(subtract(accelerationOf(segment),
            add(inView([0, -GRAVITY, 0]), request.wind ?? [0, 0, 0]))) < 1e-9;
          if (hasWind) test.count('a slide', !rolls && !isFree);
          // What is not in free flight touches a solid, unless it rolls on the ground of a map.
          if (!isFree && !(rolls && isTopDown)) {
            for (const fraction of [0.01, 0.5, 0.99]) {
              const [x, y] = stateIn(segment, fraction * segment.duration).position;
              const still = { segments: [{ ...segment, x, y, duration: 0 }] };
              assert.ok(deepestOverlap(still, request.level.solids, request.body, 1) > -1e-8,
                `it is held up by nothing at ${segment.t} s`);
            }
          }
        }
        assertLike(positionOf(reply.end), at, 1e-8);
      });
    }

    forEachCase(`avoid ${view} finds the slowest shot that arrives in the wind`, async (test) => {
      const { draw } = test;
      const request = {
        ...inArena(test),
        target: inView([draw(-9, 9), draw(0, 5), draw(-9, 9)]),
        target_velocity: test.random.maybe(inView([draw(-1, 1), 0, draw(-1, 1)]), 0.3),
        wind: inView([draw(-8, 8, 2), draw(-4, 2, 2), draw(-8, 8, 2)]),
      };
      const { status, body }
        = await service.post('/aim', { ...request, avoid: true, frames: false });
      if (status !== 200) return assert.match(body.detail, /at the target the body is inside/);
      const scan = await test.solve('/aim?frames=false', {
        frames: undefined, defaults: request,
        items: times(80, (i) => ({ flight_time: 0.1 * 1.05 ** i })),
      });
      const arriving = scan.filter(({ reachable }) => reachable)
        .map(({ solutions }) => solutions[0].speed);
      if (arriving.length) assert.ok(body.reachable, 'it finds no shot');
      if (!body.reachable) return undefined;
      assert.ok(body.min_speed <= Math.min(...arriving) * (1 + 1e-6), 'there is a slower shot');
      assert.ok(deepestOverlap(body.solutions[0], request.level.solids, request.body, 200) < 1e-8);
      return test.count('a detour', body.min_speed > scan[0].min_speed * 1.001);
    });
  }

  forEachCase('a throw among walls gives the turned answer in a turned level', async (test) => {
    const request = {
      ...mapVectors(REQUESTS['/throw'](test.random, test.draw), swapUpAxis),
      origin: [0, 0, 0], up_axis: 'z', body: test.random.maybe([1, 1]),
    };
    const solids = randomWalls(test.random, test.isAligned);
    const reply = await test.solve('/throw', { ...request, level: { solids } });
    const turn = ([x, y, ...z]) => [-y, x, ...z];
    const turned = await test.solve('/throw', {
      ...mapVectors(request, turn),
      level: { solids: solids.map((solid) => ({ points: cornersOf(solid).map(turn) })) },
    });
    const { end, bounces } = mapReply(reply, turn);
    assertLike(turned.end, end, 1e-6);
    assertLike(turned.bounces, bounces.map(({ t, x, y, z }) => ({ t, x, y, z })), 1e-6);
    test.count('a wall', reply.collisions.length > 0);
  });
});
