// Tests that the library's solvers agree with the routes on seeded requests, refusals included, and
// that arcd_call returns the routes' own replies.
import assert from 'node:assert/strict';
import { before, it } from 'node:test';
import { readSource } from '../shipping/support.js';
import { seeded, times } from '../support/random.js';
import { assertLike, withService } from '../support/suite.js';
import { createWorld, literal, runStatements, solve } from './program.js';
import { installWithMake } from './support.js';

const box = (x, y, width, height) => ({ x, y, width, height });

/** Returns a floor with a pit, a wall, a slope, a one-way top, a gate and a hazard. */
function sideView(up) {
  const at = (x, y, width, height) => box(x, up > 0 ? y : -y - height, width, height);
  return {
    y_axis: up > 0 ? 'up' : 'down',
    solids: [at(-12, -1, 30, 1), at(8, 0, 1, 4), { ...at(1, 2, 3, 1), one_way: true },
      { points: [[-4, 0], [-8, 3 * up], [-8, 0]] }, { ...at(5, 0, 1, 6), one_way: 'right' },
      { points: [[-3, 7 * up], [3, 8 * up]], open: true }],
    hazards: [at(3, 0, 1, 0.5)],
    bounds: at(-30, -6, 60, 40),
  };
}

/** Three walls around the origin, seen from above. */
const FROM_ABOVE = { solids: [box(6, -9, 1, 18), box(-9, 5, 12, 1), { points: [[-4, -9], [-9, 0],
  [-9, -9]] }] };

const LEVELS = [undefined, sideView(1), sideView(-1), FROM_ABOVE];

/** Returns the generator's own functions, and some that make whole numbers half of the time. */
function numbers(random) {
  const round = random.chance(0.5) ? Math.round : (value) => value;
  const number = (low, high) => round(random.between(low, high));
  const rare = (value) => random.maybe(value, 0.25);
  return { ...random, number, rare };
}

function randomJump({ number, rare, pick, between }) {
  return {
    ...pick([
      { height: number(1, 6), apex_time: between(0.3, 0.8) },
      { gravity: number(10, 40), initial_velocity: number(5, 15) },
    ]),
    ...pick([{ horizontal_speed: number(-15, 15) }, { distance: number(-9, 9) }]),
    ...pick([{}, { fall_multiplier: number(1, 3) }, { fall_time: between(0.2, 0.9) }]),
    landing_height: rare(number(-2, 4)),
    max_fall_speed: rare(number(3, 12)),
    hold_time: rare(between(0, 0.1)),
    min_height: rare(number(0, 2)),
    apex_hang: rare({ speed: number(1, 3), gravity_multiplier: between(0.3, 1) }),
    release: rare({ time: between(0, 0.3), ...pick([{ velocity_multiplier: 0.5 }, { max_speed: 2 },
      { gravity_multiplier: 3 }]) }),
    air_control: rare({ acceleration: number(1, 30), max_speed: number(-9, 9) }),
  };
}

function randomBounce({ number, rare, pick, between }, vector) {
  return {
    ...pick([{ target: vector(14, 0) },
      { distance: number(-14, 14), landing_height: rare(number(-1, 3)) }]),
    ...pick([{ duration: number(1, 3) }, { duration: 2 }, { horizontal_speed: number(2, 9) }]),
    ...pick([{}, { gravity: number(5, 30) }, { peak_height: number(1, 6) }]),
    ...pick([{}, { restitution: between(0.2, 0.8) },
      { profile: pick(['eased', 'even', 'linear', 'restitution', 'classic']) }]),
    acceleration: rare(number(-2, 2)),
    start_height: rare(number(0, 2)),
    bounce_count: rare(pick([0, 1, 3, 2.5])),
    ground: rare(pick(['flat', 'level'])),
  };
}

function randomThrow({ number, rare, pick, between }, vector) {
  return {
    ...pick([{ velocity: vector(14, 12) }, { velocity: vector(5, 12) },
      { speed: number(0, 15), angle: number(0, 180) }]),
    gravity: rare(number(5, 30)),
    wind: rare(vector(2, 1)),
    start_height: rare(number(0, 2)),
    restitution: rare(between(0, 1.1)),
    friction: rare(between(0, 1)),
    bounce_threshold: rare(number(1, 4)),
    rolling_friction: rare(between(0.1, 0.6)),
    max_time: rare(number(1, 3)),
  };
}

function randomAim({ number, rare, pick }, vector) {
  return {
    target: vector(14, 6),
    ...pick([{}, { speed: number(5, 25) }, { speed: 20 }, { angle: number(10, 100) },
      { flight_time: number(1, 3) }, { apex_height: number(1, 9) },
      { horizontal_speed: number(1, 9) }, { avoid: true, clearance: rare(0.25) }]),
    target_velocity: rare(vector(3, 1)),
    gravity: rare(number(5, 30)),
    wind: rare(vector(2, 1)),
  };
}

/** Returns a request with `level`, in two or three dimensions. */
function randomRequest(solver, random, level) {
  const { number, rare, pick } = random;
  const yAxis = level ? level.y_axis : pick([undefined, 'up', 'down']);
  const isSideView = solver === 'jump' || level?.y_axis;
  const upAxis = isSideView ? undefined : level ? 'z' : pick([undefined, 'y', 'z']);
  /** Returns a vector that goes up to `across` along the ground, and up to `rise` upward. */
  function vector(across, rise) {
    const [x, depth, height] = [number(-across, across), number(-across, across), number(0, rise)];
    if (upAxis === 'z') return [x, depth, height];
    return [x, yAxis === 'down' ? -height : height, ...upAxis ? [depth] : []];
  }
  const make = { jump: randomJump, bounce: randomBounce, throw: randomThrow, aim: randomAim };
  return {
    ...make[solver](random, vector),
    origin: upAxis ? vector(2, 1) : rare(vector(2, 1)),
    body: rare([number(0, 1), number(1, 2)]),
    y_axis: level ? undefined : yAxis,
    up_axis: upAxis,
    level,
  };
}

/** Returns the members of `object` that it has among `names`, with a z of 0 if it has none. */
function part(object, names) {
  const members = names.split(' ').filter((name) => name in object);
  return { z: 0, ...Object.fromEntries(members.map((name) => [name, object[name]])) };
}

/** Returns what the library must print for a route's flight. */
function expectedFlight(flight) {
  const state = 't x y z vx vy vz';
  return {
    outcome: flight.outcome ?? 'clear',
    warnings: flight.warnings,
    gravity: flight.gravity ?? flight.segments[0].ay,
    cut_velocity: flight.cut_velocity,
    hazard_time: flight.hazard?.t,
    ...'fall_gravity' in flight && { fall_gravity: flight.fall_gravity },
    start: part(flight.segments[0], state),
    apex: part(flight.apex, state),
    end: part(flight.end, state),
    collisions: (flight.collisions ?? []).map((hit) => part(hit, 't x y z normal solid')),
    bounces: (flight.bounces ?? []).map((hit) => part(hit, 't x y z impact_speed rebound_speed')),
    frames: flight.frames.map((frame) => part(frame, 't x y z')),
  };
}

/** Returns the shot that the library chooses among those of /aim, if there is one. */
function chosenShot({ solutions }, prefersLob) {
  const ordered = prefersLob ? solutions.toReversed() : solutions;
  return ordered.find(({ outcome }) => outcome !== 'blocked') ?? ordered[0];
}

withService('the library', (service) => {
  let installed;
  before(() => (installed = installWithMake()));

  /** Asks the route, and returns C for the same call together with what that must print. */
  async function makeCase(solver, request, prefersLob) {
    const { status, body } = await service.post(`/${solver}`, { ...request, fps: 7, decimals: 12 });
    const flight = status === 200 && (solver === 'aim' ? chosenShot(body, prefersLob) : body);
    const { code = 'infeasible', field = '', nearest, detail } = body;
    const offer = typeof nearest === 'object' ? { z: 0, ...nearest } : nearest;
    const refusal = status === 200 ? { code } : { code, field, detail, nearest: offer };
    const expected = flight ? expectedFlight(flight) : refusal;
    if (flight && solver === 'aim') expected.gravity = expectedGravity(request);
    const fields = solver === 'aim' ? { ...request, prefer_lob: prefersLob } : request;
    const instants = expected.frames?.map(({ t }) => t) ?? [];
    return { request, expected, call: solve(solver, fields, instants) };
  }

  /** /aim does not report its gravity, which points toward negative y unless y grows downward. */
  function expectedGravity({ gravity = 9.81, level, y_axis: yAxis = level?.y_axis, up_axis: up }) {
    return yAxis === 'down' && up !== 'z' ? gravity : -gravity;
  }

  for (const [solver, outcomes] of Object.entries({
    jump: ['clear', 'landed', 'fell'],
    bounce: ['clear', 'blocked'],
    throw: ['rest', 'timeout', 'fell'],
    aim: ['clear', 'blocked'],
  })) {
    it(`solves as /${solver} does`, async () => {
      const random = seeded(2504);
      const blocks = [];
      const cases = [];
      for (const level of LEVELS) {
        const group = await Promise.all(times(120, () =>
          makeCase(solver, randomRequest(solver, numbers(random), level), random.chance(0.5))));
        const calls = group.map(({ call }) => call).join('\n');
        blocks.push(level ? `${createWorld(level)} ${calls} arcd_destroy_world(world);` : calls);
        cases.push(...group);
      }
      const results = runStatements(installed, blocks);
      for (const [i, { request, expected }] of cases.entries()) {
        const name = JSON.stringify({ ...request, level: LEVELS.indexOf(request.level) });
        // A frame's time has 12 decimals, which moves a fast shot's position by more than that.
        const { vx = 0, vy = 0, vz = 0 } = expected.start ?? {};
        assertLike(results[i], expected, 1e-9 + 1e-12 * Math.hypot(vx, vy, vz), name);
      }
      const seen = new Set(results.map(({ outcome }) => outcome ?? 'refused'));
      assert.deepEqual(seen, new Set([...outcomes, 'refused']));
      assert.ok(results.filter(({ outcome }) => outcome).length > results.length / 2);
    });
  }

  it('returns the replies of the routes from arcd_call', async () => {
    const map = readSource('api/examples/cave.tmx');
    const level = await service.solve('/level', map);
    const character = JSON.parse(readSource('api/examples/hero.json'));
    const calls = [
      ['/level', map],
      ['/jump?height=3', '[{"apex_time":0.5,"engine":"box2d"},{"apex_time":-1}]'],
      ['/jump?height=3&apex_time=0.5&fps=9000', ''],
      ['/controller', JSON.stringify({ character, language: 'c' })],
      ['/reach', JSON.stringify({ level, character, exit: 'Door' })],
      ['/engines', ''],
    ];
    const replies = runStatements(installed, calls.map(([route, body]) => `
      char *reply = arcd_call(${literal(route)}, ${literal(body)}, &error);
      reply ? (void)fputs(reply, stdout) : print_error();
      arcd_destroy_reply(reply);`));
    for (const [i, [route, body]] of calls.entries()) {
      const reply = await (body ? service.post(route, body) : service.send(route));
      assert.deepEqual(replies[i], reply.body);
    }
  });
});
