// Compares a /reach reply with the brute-force search in oracle/. The oracle plays a slightly
// weaker character, so /reach should find nearly all that the oracle finds.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { distanceTo } from '../support/links.js';
import { findPlaces } from '../support/places.js';
import { binary } from '../support/service.js';
import { piecesOf } from '../support/shapes.js';
import { loadLevel, upOf } from '../support/tile-game.js';

const STRENGTH = 0.95;
const BODY_GROWTH = 0.03;

/** The values of `enum role` in oracle.h, by the lists of `loadLevel`. A one-way solid has 1. */
const ROLE_IDS = { solids: 0, hazards: 2, ladders: 3, goals: 4, exits: 5, springs: 6 };

/**
 * Resolves to the same character with its jump given as gravities and speeds, which is how the
 * oracle needs it. With a `strength` under 1 it runs and accelerates less and has a larger body.
 * Its dash is slower, and its wall jump pushes it away more slowly. If releasing the button cuts
 * its jumps, they are also lower. A jump that cannot be cut keeps its height, because a lower one
 * would pass under more obstacles and so would not be weaker in every way. The option
 * `lowersEveryJump` lowers such a jump too.
 */
async function weaken(service, character, { strength = STRENGTH, lowersEveryJump = false }) {
  const { jump, air_jumps: airJumps = [], wall_jump: wallJump, dash, body } = character;
  const events = [...airJumps, ...wallJump ? [wallJump] : []]
    .map(({ height, velocity }) => ({ height, velocity, time: 0, press: true }));
  const release = jump.release && { ...jump.release, time: 1e6 };
  const exact = await service.solve('/jump', { ...jump, release, events, frames: false });
  const cut = jump.release
    ?? (jump.min_height >= 0 ? { max_speed: exact.cut_velocity } : undefined);
  const launchFactor = cut || lowersEveryJump ? Math.sqrt(strength) : 1;
  const launches = exact.events.map(({ velocity }) => ({ velocity: launchFactor * velocity }));
  const scaled = (value) => value && strength * value;
  return {
    ...character,
    jump: {
      gravity: -exact.gravity,
      initial_velocity: launchFactor * exact.initial_velocity,
      fall_multiplier: exact.fall_gravity / exact.gravity,
      max_fall_speed: jump.max_fall_speed,
      hold_time: jump.hold_time,
      apex_hang: jump.apex_hang,
      release: cut,
    },
    air_jumps: launches.slice(0, airJumps.length),
    wall_jump: wallJump && {
      ...launches.at(-1),
      horizontal_speed: scaled(wallJump.horizontal_speed),
      lock_time: wallJump.lock_time,
    },
    dash: dash && { ...dash, speed: scaled(dash.speed), end_speed: scaled(dash.end_speed) },
    run_speed: scaled(character.run_speed),
    acceleration: scaled(character.acceleration),
    air_acceleration: scaled(character.air_acceleration),
    body: body.map((size) => size * (strength < 1 ? 1 + BODY_GROWTH : 1)),
  };
}

/** Resolves to the /play request, without inputs, that the oracle is to search. */
async function weakRequest(service, request, start, options) {
  const { level, edges, fps } = request;
  const character = await weaken(service, request.character, options);
  const springs = request.springs?.map(({ at, height, velocity }) =>
    ({ at, velocity: velocity ?? Math.sqrt(2 * character.jump.gravity * height) }));
  // The goals shrink as the body grows, so that the larger body cannot touch more of them.
  const [dx, dy] = character.body.map((size, i) => size - request.character.body[i]);
  const goals = findPlaces(level, request.goals).map(({ x, y, width, height }) => ({
    x: x + Math.min(dx, width) / 2,
    y: upOf(request) > 0 ? y + dy : y - Math.max(0, dy - height),
    width: Math.max(0, width - dx),
    height: Math.max(0, height - dy),
  }));
  const play = { level, y_axis: request.y_axis, character, goals, exit: request.exit, springs };
  // The larger body may have to step away from a wall or from a slope.
  for (const shift of [0, dx / 2, -dx / 2]) {
    const { status, body } = await service.post('/play',
      { ...play, edges, start: [start.x + shift, start.y], inputs: [{}], decimals: 10 });
    if (status === 200) return { ...play, edges, fps, start: [body.start.x, body.start.y] };
  }
  return assert.fail(`the oracle's body does not fit at the start of ${JSON.stringify(play)}`);
}

/** Returns the numbers that the oracle reads: the members of its `game`, and then the shapes. */
function encodeInput(play, wantsComplete) {
  const { character, fps = 60 } = play;
  const { jump, run_speed: runSpeed, air_jumps: airJumps, body: [width, height] } = character;
  const { acceleration = Infinity, air_acceleration: airAcceleration = acceleration } = character;
  const { wall_jump: wallJump = {}, dash = { count: 0 } } = character;
  const { gravity, initial_velocity: jumpSpeed, release = {} } = jump;
  const jumpHeight = jumpSpeed ** 2 / gravity / 2 + jumpSpeed * (jump.hold_time ?? 0);
  const level = loadLevel(play, 1e-8 * jumpHeight);
  assert.ok(airJumps.every(({ velocity }) => velocity === airJumps[0].velocity)
    && !character.drop_through && !character.ledge_grab
    && !Object.values(level.edges).includes('exit'), 'the oracle cannot play this request');

  const speedOf = (spring) => Math.abs(spring.velocity);
  const shapes = Object.entries(ROLE_IDS).flatMap(([list, role]) => level[list].map((shape, i) => [
    shape.oneWay ? 1 : role, shape.left, shape.right, shape.bottom, shape.top, shape.slope ?? 0,
    list === 'springs' ? speedOf(shape) : i,
  ]));
  const extent = (...columns) => {
    const values = shapes.flatMap((shape) => columns.map((i) => shape[i])).filter(Number.isFinite);
    return [Math.min(...values), Math.max(...values)];
  };
  const [[left, right], [bottom, top]] = [extent(1, 2), extent(3, 4)];
  const limit = (side, otherwise) =>
    (level.edges[side] === 'death' ? level.bounds[side] : otherwise);
  // Without bounds, /reach takes a body that is under all the solids to be lost.
  const lowest = Math.min(...play.level.solids.flatMap((solid) =>
    piecesOf({ ...solid, one_way: false }, upOf(play)).map((piece) => piece.bottom)));
  const climb = 2 * jumpHeight * (1 + airJumps.length) + height;
  const fallGravity = gravity * jump.fall_multiplier;
  const maxSpeed = Math.max(2 * runSpeed, jumpSpeed, ...level.springs.map(speedOf),
    ...[wallJump.velocity, wallJump.horizontal_speed, dash.speed, dash.end_speed].filter(Boolean),
    Math.min(jump.max_fall_speed ?? Infinity,
      Math.sqrt(2 * fallGravity * (top - bottom + 4 * climb))));
  // Speeds and air jumps multiply the number of states, so positions are told apart less finely.
  const coarseness = (airAcceleration < Infinity ? 2 : 1) * (airJumps.length ? 2 : 1);
  const cellSize = coarseness * Math.min(runSpeed / 60, width / 4);
  return [
    1 / fps, 1e-8 * jumpHeight, width, height,
    gravity, fallGravity, jump.max_fall_speed ?? Infinity, jumpSpeed, airJumps[0]?.velocity ?? 0,
    airJumps.length,
    release.max_speed ?? Infinity, release.velocity_multiplier ?? 1,
    gravity * (release.gravity_multiplier ?? 1), jump.hold_time ?? 0, jump.apex_hang?.speed ?? 0,
    jump.apex_hang?.gravity_multiplier ?? 1, character.coyote_time ?? 0,
    runSpeed, acceleration, airAcceleration, character.climb_speed ?? runSpeed,
    character.wall_slide_speed ?? Infinity,
    wallJump.velocity ?? 0, wallJump.horizontal_speed ?? 0, wallJump.lock_time ?? 0,
    dash.count ?? 1, dash.speed ?? 0, dash.duration ?? 0, dash.end_speed ?? 0, dash.cooldown ?? 0,
    Number(dash.directions === 'eight'), level.bounds.top,
    cellSize, runSpeed / 4, 1.5 * maxSpeed / fps + width,
    left, right, bottom, top,
    limit('left', -Infinity), limit('right', Infinity), limit('bottom', lowest),
    limit('top', Infinity),
    level.start.x, level.start.y, level.goals.length, Number(wantsComplete), shapes.length,
    ...shapes.flat(),
  ];
}

/** Turns the inputs that the oracle prints into those of /play. */
function decodeInputs(words) {
  const inputs = [];
  for (const word of words.toReversed()) {
    const [frames, stick, vertical, ...buttons] = word.split(',').map(Number);
    const [jump, dash] = buttons.map(Boolean);
    const last = inputs.at(-1);
    if (last?.stick === stick && last.vertical === vertical && last.jump === jump
      && last.dash === dash) {
      last.frames += frames;
    } else {
      inputs.push({ frames, stick, vertical, jump, dash });
    }
  }
  return inputs;
}

/** Resolves to the `finds` of `runOracle`, and the `cpuSeconds` that the oracle's process took. */
export async function timeOracle(service, request, start, options = {}) {
  const play = await weakRequest(service, request, start, options);
  const numbers = encodeInput(play, options.wantsComplete ?? false);
  const input = new Uint8Array(Float64Array.from(numbers).buffer);
  const [output, cpuTime] = await new Promise((resolve, reject) => {
    execFile(`${dirname(binary)}/oracle`, { maxBuffer: 1 << 28 }, (error, ...texts) =>
      (error ? reject(error) : resolve(texts))).stdin.end(input);
  });
  const finds = output.split('\n').filter(Boolean).map((line) => {
    const [kind, x, y] = line.split(' ', 3);
    return {
      kind,
      x: Number(x),
      y: upOf(request) * Number(y),
      play: () => ({ ...play, inputs: decodeInputs(line.split(' ').slice(3)) }),
    };
  });
  return { finds, cpuSeconds: Number(cpuTime) };
}

/**
 * Runs the oracle on a /reach request from the point `start`. Resolves to its finds, each as
 * { kind, x, y, play }. The kinds are those of oracle/main.c, and a goal's `x` is its index.
 * `play()` returns the /play request that gets there. With the option `wantsComplete` the only find
 * is a complete run. The other options are those of `weaken`.
 */
export async function runOracle(service, request, start, options) {
  return (await timeOracle(service, request, start, options)).finds;
}

/** Resolves to whether /play, given the oracle's inputs, does what the oracle says. */
export async function isConfirmed(service, { kind, x, y, play }) {
  const request = play();
  const { outcome, end, events } = await service.solve('/play', { ...request, frames: false });
  const goals = events.filter((event) => event.kind === 'goal').map(({ index }) => index);
  if (kind === 'goal') return goals.includes(x) && ['playing', 'finished'].includes(outcome);
  if (kind === 'exit') return outcome === 'finished';
  if (kind === 'complete') return outcome === 'finished' && goals.length === request.goals.length;
  return outcome === 'playing' && Math.hypot(end.x - x, end.y - y) < 1e-3;
}

/** Returns the index of the reply's surface that a find is on, or -1. */
function surfaceOf({ kind, x, y }, { surfaces }, tolerance) {
  // A position on a ladder prefers a ladder but may match a floor, because the top of a ladder may
  // be on one. A position on a floor never matches a ladder.
  const distances = surfaces.map((surface) => distanceTo(surface, [x, y])
    + (surface.kind === kind ? 0 : kind === 'ladder' ? tolerance / 2 : Infinity));
  const least = Math.min(...distances);
  return least <= tolerance ? distances.indexOf(least) : -1;
}

/**
 * Runs the oracle on a /reach request, and compares it with the reply. A target is a surface, a
 * goal or the exit. Only the finds that /play confirms count. Resolves to:
 *   found        the number of targets that the oracle gets to
 *   claimed      the number of targets that the reply gets to
 *   missed       the finds that the reply does not get to, each with the `name` of its target
 *   unmatched    the finds that are on no surface of the reply
 *   unconfirmed  the finds that /play does not confirm
 */
export async function compareWithOracle(service, request, reply) {
  const tolerance = 0.04 * request.character.body[0] + 0.01;
  const reachesExit = reply.goals.some(({ exit, reached }) => exit && reached);
  const claimed = new Set([
    ...reply.surfaces.flatMap(({ reachable }, i) => (reachable ? [`surface ${i}`] : [])),
    ...reply.goals.flatMap(({ exit, reached }, i) => (reached && !exit ? [`goal ${i}`] : [])),
    ...reachesExit ? ['exit'] : [],
  ]);
  const nameOf = (find) => ({ goal: `goal ${find.x}`, exit: 'exit' })[find.kind]
    ?? `surface ${surfaceOf(find, reply, tolerance)}`;

  const result = { found: 0, claimed: claimed.size, missed: [], unmatched: [], unconfirmed: [] };
  const seen = new Set();
  for (const find of await runOracle(service, request, reply.start)) {
    const name = nameOf(find);
    if (seen.has(name)) continue;
    seen.add(name);
    if (!await isConfirmed(service, find)) {
      result.unconfirmed.push({ name, ...find });
    } else if (name === 'surface -1') {
      result.unmatched.push({ name, ...find });
    } else {
      result.found++;
      if (!claimed.has(name)) result.missed.push({ name, ...find });
    }
  }
  return result;
}
