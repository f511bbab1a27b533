// Generates seeded random requests, valid and invalid, that use only the fields which the released
// version has.
import { character, MIXES } from '../controller/characters.js';
import { randomCharacter, randomLevel } from '../reach/levels.js';
import { times } from '../support/random.js';

const ENGINES = [
  'explicit_euler', 'semi_implicit_euler', 'verlet', 'leapfrog', 'box2d', 'planck', 'chipmunk',
  'rapier', 'matter', 'cannon', 'phaser_arcade', 'godot3_rigid', 'godot3_kinematic', 'box2d3',
  'godot4_character', 'godot4_rigid', 'unity', 'unity2d', 'unreal_character', 'gamemaker',
];

/**
 * Returns a function that draws a number from a range. With `isRound` it rounds to a step, so that
 * corners, seams and apexes often coincide exactly.
 */
function numberGenerator(random, isRound) {
  return (low, high, step) => {
    const value = random.between(low, high);
    return isRound ? Math.round(value / step) * step : Number(value.toPrecision(4));
  };
}

/** Returns an object with `count` members of `object`, drawn at random. */
function pickMembers(random, count, object) {
  const entries = Object.entries(object);
  while (entries.length > count) entries.splice(random.below(entries.length), 1);
  return Object.fromEntries(entries);
}

function solid(random, number, [ox, oy], up) {
  const [x, width] = [ox + number(-96, 80, 16), number(8, 48, 16)];
  const [low, height] = [number(-48, 64, 16), number(8, 40, 16)];
  const y = up > 0 ? oy + low : oy - low - height;
  const oneWay = { one_way: random.maybe(true, 0.15) };
  if (random.chance(0.6)) return { x, y, width, height, ...oneWay };
  const points = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
  const corner = random.below(6);
  if (corner < 4) points.splice(corner, 1);
  if (corner === 4) points.splice(2, 1, [x + width, y + height / 2],
    [x + width / 2, y + height / 2], [x + width / 2, y + height]);
  if (random.chance(0.5)) points.reverse();
  return { points, open: random.maybe(true, 0.2), ...oneWay };
}

/** Returns random values for `y_axis`, `origin`, `body` and, if `hasLevel` is true, `level`. */
function spaceFields(random, number, hasLevel) {
  const up = random.pick([1, 1, -1]);
  const origin = random.maybe([number(-64, 64, 8), number(-64, 64, 8)]);
  const shared = { y_axis: up < 0 ? 'down' : random.maybe('up'), origin };
  if (!hasLevel) return { ...shared, body: random.maybe([8, 8], 0.02) };

  const [ox, oy] = origin ?? [0, 0];
  const grid = [ox + random.pick([0, 8]), oy];
  const solids = times(random.below(9), () => solid(random, number, grid, up));
  if (random.chance(0.7)) {
    solids.push({ x: ox - 160, y: up > 0 ? oy - 16 : oy, width: 320, height: 16 });
  }
  const bounds = random.maybe({ x: ox - 200, y: oy - 128, width: 400, height: 256 });
  const body = random.pick([undefined, [16, 16], [8, 16], [number(2, 16, 8), number(2, 24, 8)]]);
  const hazards = random.maybe([solid(random, number, grid, up)]
    .map((shape) => ({ ...shape, one_way: undefined })), 0.15);
  return { ...shared, level: { solids, hazards, bounds }, body };
}

function viewFields(random) {
  const clock = random.chance(0.1)
    ? { frame_times: [0.05, 0.125, 0.02] }
    : { fps: random.pick([undefined, 1, 7, 10, 29.97, 30]) };
  return {
    ...clock,
    frames: random.maybe(false, 0.3),
    decimals: random.maybe(random.below(13), 0.2),
    format: random.maybe(random.pick(['csv', 'svg', 'json']), 0.1),
  };
}

function jump(random, number) {
  const rarely = (value) => random.maybe(value, 0.15);
  const rise = {
    height: number(8, 80, 8),
    apex_time: random.maybe('12f', 0.05) ?? number(0.2, 0.7, 0.25),
    gravity: number(200, 900, 128),
    initial_velocity: number(80, 300, 32),
  };
  const run = { horizontal_speed: number(-160, 160, 16), distance: number(-120, 120, 16) };
  const event = () => ({
    time: number(0, 1, 0.125),
    ...pickMembers(random, 1, {
      velocity: number(-200, 200, 32),
      height: number(8, 48, 8),
      horizontal_speed: number(-128, 128, 16),
      cut: number(0, 64, 32),
      release: true,
    }),
    hold_time: random.maybe(number(0, 0.3, 0.125), 0.1),
    press: random.maybe(true, 0.1),
  });
  const cuts = { velocity_multiplier: 0.5, max_speed: number(0, 90, 16), gravity_multiplier: 3 };
  return {
    ...random.chance(0.1)
      ? { ...pickMembers(random, 1, rise), ...run }
      : {
          ...pickMembers(random, random.chance(0.03) ? 3 : 2, rise),
          ...pickMembers(random, 1, run),
        },
    landing_height: rarely(number(-48, 48, 16)),
    snap_apex: rarely(false),
    events: rarely(times(1 + random.below(3), event)),
    ...rarely(pickMembers(random, 1, { fall_multiplier: number(1, 3, 1), fall_time: 0.25 })),
    max_fall_speed: rarely(number(64, 300, 32)),
    apex_hang: rarely({ speed: number(8, 64, 16), gravity_multiplier: 0.5 }),
    hold_time: rarely(number(0, 0.3, 0.125)),
    release: rarely({ time: number(0, 0.5, 0.125), ...pickMembers(random, random.below(2), cuts) }),
    min_height: rarely(number(0, 32, 8)),
    air_control: rarely({ acceleration: number(0, 600, 128), max_speed: number(-128, 128, 16) }),
    engine: rarely({ name: random.pick(ENGINES), damping: rarely(number(0, 1.2, 0.25)) }),
  };
}

function bounce(random, number) {
  const profile = random.pick([undefined, 'eased', 'even', 'linear', 'restitution', 'classic']);
  return {
    ...pickMembers(random, random.chance(0.03) ? 3 : 2, {
      horizontal_speed: number(-96, 96, 16),
      distance: number(-128, 128, 16),
      duration: number(0.5, 4, 0.5),
    }),
    acceleration: random.maybe(number(-32, 32, 8), 0.2),
    ...pickMembers(random, 1, { gravity: number(16, 400, 16), peak_height: number(4, 64, 8) }),
    start_height: random.maybe(number(0, 32, 8)),
    bounce_count: random.maybe(random.below(8), profile === 'classic' ? 0.05 : 0.4),
    profile,
    restitution: random.maybe(number(0.2, 0.8, 0.25), profile === 'restitution' ? 0.95 : 0.03),
    ground: random.maybe(random.pick(['flat', 'level']), 0.3),
    landing_height: random.maybe(number(-32, 32, 16), 0.1),
  };
}

function freeThrow(random, number) {
  return {
    ...random.chance(0.5)
      ? { velocity: [number(-160, 160, 16), number(-160, 160, 16)] }
      : { speed: number(0, 200, 32), angle: number(-180, 180, 15) },
    gravity: random.maybe(number(64, 400, 64), 0.95),
    start_height: random.maybe(number(0, 32, 8)),
    restitution: random.maybe(number(0, 0.8, 0.25)),
    friction: random.maybe(number(0, 1, 0.25)),
    bounce_threshold: random.maybe(number(8, 40, 8)),
    max_time: random.maybe(number(0.5, 3, 0.5), 0.2),
    snap_bounces: random.maybe(true, 0.2),
  };
}

function aim(random, number, [ox, oy] = [0, 0]) {
  return {
    target: [ox + number(-96, 96, 16), oy + number(-48, 48, 16)],
    target_velocity: random.maybe([number(-32, 32, 16), number(-32, 32, 16)], 0.3),
    gravity: random.maybe(number(64, 400, 64), 0.9),
    ...pickMembers(random, random.pick([0, 1, 1, 1, 1, 1, 1, 1, 1, 2]), {
      speed: number(0, 300, 32),
      angle: number(-90, 90, 15),
      flight_time: number(0.25, 2, 0.25),
      apex_height: number(0, 80, 16),
      horizontal_speed: number(-128, 128, 16),
    }),
    avoid: random.maybe(true, 0.1),
    engine: random.maybe(random.pick(ENGINES), 0.1),
  };
}

function controller(random) {
  const engines = ['godot3', 'godot4', 'unity', 'unity2d', 'phaser', 'love'];
  return {
    character: { ...character(random, random.below(MIXES)), climb_speed: random.maybe(40, 0.05) },
    ...pickMembers(random, random.chance(0.05) ? 2 : 1, {
      language: random.pick(['c', 'csharp', 'gdscript', 'javascript', 'lua']),
      engine: random.pick(engines),
    }),
    y_axis: random.maybe(random.pick(['up', 'down']), 0.2),
    format: random.maybe('code', 0.1),
  };
}

function reach(random) {
  const point = () => [16 * random.below(18), 16 * random.below(12)];
  return {
    level: randomLevel(random),
    character: randomCharacter(random),
    goals: random.maybe('Coin', 0.8),
    exit: random.maybe(point()),
    springs: random.maybe([{ at: point(), height: 80 }], 0.2),
    passages: random.maybe([{ from: point(), to: 'Start' }], 0.1),
    min_slack: random.maybe(random.below(8), 0.2),
    format: random.maybe(random.pick(['text', 'svg']), 0.2),
  };
}

/** Gives one field, at any depth, a wrong value or a wrong name. */
function corruptField(random, object) {
  const key = random.pick(Object.keys(object));
  const value = object[key];
  if (typeof value === 'object' && Object.keys(value).length && random.chance(0.8)) {
    corruptField(random, value);
  } else if (!Array.isArray(object) && random.chance(0.25)) {
    object[random.pick([key.slice(1), key.toUpperCase(), `${key}s`])] = value;
    if (random.chance(0.8)) delete object[key];
  } else {
    object[key] = random.pick([-1, 0, 1e-12, 2e9, '3,5', ' 2 ', 'fast', '', null, true, [], {}]);
  }
}

/** Returns a generator that adds the fields which all solvers take to one solver's own fields. */
const solverRequest = (makeOwnFields) => (random) => {
  const number = numberGenerator(random, random.chance(0.5));
  const space = spaceFields(random, number, random.chance(0.6));
  return { ...makeOwnFields(random, number, space.origin), ...space, ...viewFields(random) };
};

/** The routes that return a trajectory. */
export const solvers = ['/jump', '/bounce', '/throw', '/aim'];

/** How to make a request to each route, and how many of them to send. */
export const routes = {
  '/jump': { make: solverRequest(jump), count: 4000 },
  '/bounce': { make: solverRequest(bounce), count: 4000 },
  '/throw': { make: solverRequest(freeThrow), count: 4000 },
  '/aim': { make: solverRequest(aim), count: 4000 },
  '/controller': { make: controller, count: 800 },
  '/reach': { make: reach, count: 400 },
};

/** Returns a random request to the route at `path`. One in ten has a corrupted field. */
export function requestTo(random, path) {
  const request = JSON.parse(JSON.stringify(routes[path].make(random)));
  if (random.chance(0.1)) corruptField(random, request);
  return request;
}

/** Encodes a request as a form body or a query string. */
export function asForm(request) {
  const text = (value) => (typeof value === 'object' ? JSON.stringify(value) : value);
  return String(new URLSearchParams(Object.entries(request).map(([k, v]) => [k, text(v)])));
}
