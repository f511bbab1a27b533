// Verifies a /reach reply without trusting the search. Each link's jump is replayed through /jump,
// and its inputs are compared with what the character is able to do. Each run is played again.
import assert from 'node:assert/strict';
import { checkPlaythroughs } from './playthrough.js';
import { assertLike } from './suite.js';

/** Two positions closer than this, in level units, count as the same. */
const TOLERANCE = 1e-4;

/**
 * How many links this process has replayed, how many of those only retrace their frames, and how
 * many flights had no jump to replay.
 */
export const linkCounts = { replayed: 0, traced: 0, withoutJump: 0 };

/**
 * Returns the distance from a point to a surface of a /reach reply. A ladder extends half of its
 * `width` to each side of its points.
 */
export function distanceTo({ points, width = 0 }, [x, y]) {
  return Math.min(...points.slice(1).map(([bx, by], i) => {
    const [ax, ay] = points[i];
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
    const fraction = Math.min(Math.max(along || 0, 0), 1);
    const dx = Math.max(0, Math.abs(x - ax - fraction * (bx - ax)) - width / 2);
    return Math.hypot(dx, y - ay - fraction * (by - ay));
  }));
}

/**
 * Solves the character's jump with /jump. Returns that reply, plus `cut`, which holds the release
 * fields that shorten the jump, and `air`, which lists the launch velocity of each air jump.
 */
async function solveAbilities(service, { jump, air_jumps: airJumps = [] }) {
  const release = { ...jump.release, time: 1e6 };
  const events = airJumps.map(({ height, velocity }) =>
    ({ time: 0, press: true, height, velocity: velocity && Math.abs(velocity) }));
  const reply = await service.solve('/jump', { ...jump, release, events, frames: false });
  const cut = jump.release ?? (jump.min_height >= 0 ? { max_speed: reply.cut_velocity } : {});
  return { ...reply, cut, air: reply.events.map(({ velocity }) => velocity) };
}

/**
 * Asserts that a link uses the character's own jump constants, and that the jump button could be
 * pressed and released as its events say. Returns whether the button is pressed at all.
 */
function checkButtonInputs({ jump, kind }, character, abilities) {
  const assertClose = (actual, expected, what) =>
    assertLike(actual, expected, 1e-9 * abilities.initial_velocity, what);
  const walksOff = jump.initial_velocity === 0;
  assertClose([jump.gravity, jump.gravity * (jump.fall_multiplier ?? 1)],
    [-abilities.gravity, -abilities.fall_gravity]);
  assertClose([jump.max_fall_speed, jump.apex_hang],
    [character.jump.max_fall_speed, character.jump.apex_hang]);
  if (jump.release) {
    assert.equal(Object.keys(jump.release).length, 1 + Object.keys(abilities.cut).length);
    assertClose(jump.release, abilities.cut, 'jump.release');
  }
  if (walksOff) assertClose(jump.release.time, 0, 'the release time of a walk off an edge');
  else assertClose([jump.initial_velocity, jump.hold_time],
    [abilities.initial_velocity, character.jump.hold_time]);

  let [isHeld, hasPressed, airJumps, canCoyoteJump] = [!walksOff, !walksOff, 0, walksOff];
  let isReleased = walksOff;
  for (const event of jump.events ?? []) {
    if (!isReleased && jump.release?.time <= event.time) [isHeld, isReleased] = [false, true];
    isHeld &&= !event.release;
    if (event.velocity === undefined) continue;
    assert.ok(event.press || kind !== 'jump', 'a jump launches without a button press');
    if (event.press) {
      assert.ok(!isHeld, 'the button is pressed while it is held');
      const isCoyoteJump = canCoyoteJump && event.time <= (character.coyote_time ?? 0) + 1e-9;
      assertClose([Math.abs(event.velocity), event.hold_time],
        isCoyoteJump
          ? [abilities.initial_velocity, character.jump.hold_time]
          : [abilities.air[airJumps++],
              undefined]);
      isHeld = hasPressed = true;
    }
    canCoyoteJump = false;
  }
  if (kind === 'jump' || kind === 'drop') assert.equal(hasPressed, kind === 'jump');
  return hasPressed;
}

/**
 * Asserts that a link's horizontal motion is within the character's run speed and acceleration.
 * Only a wall or an edge of the level may stop a body at once.
 */
function checkStickInputs({ jump }, character) {
  const {
    run_speed: runSpeed, acceleration = Infinity, air_acceleration: airAcceleration = acceleration,
  } = character;
  const { horizontal_speed: speed, air_control: control, events = [] } = jump;
  const eventSpeeds = events.flatMap((event) => event.steer ?? event.horizontal_speed ?? []);
  assert.ok([speed, control?.max_speed ?? 0, ...eventSpeeds]
    .every((vx) => Math.abs(vx) < runSpeed + 1e-9));
  if (airAcceleration === Infinity) return;
  assertLike(control.acceleration, airAcceleration);
  assert.ok(events.every(({ horizontal_speed: vx }) => !vx),
    'an event changes the speed of a character that must accelerate');
}

/**
 * Returns whether a body that follows the flight's segments touches the goal's box. `up` is the
 * sign of upward on the y axis.
 */
function touchesGoal({ segments }, [width, height], up, goal) {
  const gap = (x, y) => Math.max(Math.abs(x - goal.x - goal.width / 2) - (width + goal.width) / 2,
    Math.abs(y + up * height / 2 - goal.y - goal.height / 2) - (height + goal.height) / 2);
  return segments.some(({ x, y, vx, vy, ax, ay, duration }) => {
    const gapAt = (t) => gap(x + t * (vx + ax * t / 2), y + t * (vy + ay * t / 2));
    const speed = Math.hypot(vx, vy) + duration * Math.hypot(ax, ay);
    // The gap cannot close faster than the body moves, so this step cannot skip a contact.
    for (let t = 0; t < duration; t += gapAt(t) / speed) if (gapAt(t) < TOLERANCE) return true;
    return gapAt(duration) < TOLERANCE;
  });
}

/**
 * Asserts that each goal's route is a chain of links from the start, with the slack of its tightest
 * link, and that exactly the surfaces that links lead to are marked as reachable.
 */
function checkRoutes({ goals, links, start, surfaces }) {
  for (const { reached, route, slack } of goals.filter((goal) => goal.reached)) {
    let current = start.surface;
    for (const index of route) {
      assert.equal(links[index].from, current, 'a link does not start where the last one ended');
      current = links[index].to;
    }
    assert.equal(slack ?? Infinity, Math.min(...route.map((i) => links[i].slack ?? Infinity)));
    assert.ok(reached && surfaces[current].reachable);
  }
  const reachable = new Set([start.surface]);
  for (const from of reachable) {
    for (const link of links) if (link.from === from) reachable.add(link.to);
  }
  assert.deepEqual(surfaces.map((surface) => surface.reachable),
    surfaces.map((_, i) => reachable.has(i)));
}

/** Asserts that the flight which /jump gives for a link does what the link says. */
function checkFlight(link, flight, reply) {
  const [from, to] = [reply.surfaces[link.from], reply.surfaces[link.to]];
  assert.equal(flight.detail ?? flight.hazard, undefined);
  assert.ok(distanceTo(from, link.jump.origin) < TOLERANCE, 'the start is off its surface');
  const endsInAir = link.kind === 'passage' || (link.ends_run && link.jump.grab_time > 0);
  assert.equal(flight.outcome, to.kind === 'floor' && !endsInAir ? 'landed' : 'grabbed');
  assert.ok(endsInAir || distanceTo(to, [flight.end.x, flight.end.y]) < TOLERANCE,
    'the end is off its surface');
  const goal = reply.goals[link.goal];
  // An edge is crossed by the feet, and goes on beyond the level's corners.
  const isEdge = goal?.exit && / edge$/.test(goal.name);
  const up = link.jump.y_axis === 'up' ? 1 : -1;
  assert.ok(!goal || isEdge || touchesGoal(flight, link.jump.body, up, goal),
    'the flight misses its goal');
}

/** Asserts that each blocked jump starts on a reachable surface, and that /jump flies it. */
async function checkBlockers(service, { level }, { goals, surfaces }) {
  for (const { blocked_by: blocker, reached } of goals.filter((goal) => goal.blocked_by)) {
    assert.ok(!reached && surfaces[blocker.from].reachable && blocker.short_by >= 0);
    if (!blocker.jump) continue;
    assert.ok(distanceTo(surfaces[blocker.from], blocker.jump.origin) < TOLERANCE);
    await service.solve('/jump', { ...blocker.jump, level, frames: false });
  }
}

/**
 * Sends `request` to /reach, verifies every link, route and run, and returns the reply. Fails with
 * the link and the request in the message if a link does not replay.
 */
export async function reach(service, request) {
  const reply = await service.solve('/reach', request);
  const { character, level } = request;
  const abilities = await solveAbilities(service, character);
  // /jump may fail to reproduce only a link that is all but frame-perfect, or that lands in a slot
  // of exactly the body's width.
  const flies = ({ kind, moves = [] }) => !['climb', 'walk', 'passage'].includes(kind)
    && moves.every((move) => move === 'air_jump');
  const isSlot = ({ points }) => points.every((point) => String(point) === String(points[0]));
  const isExact = ({ slack, to }) => slack <= 2 || isSlot(reply.surfaces[to]);
  // It also knows nothing of doors, of the sides of rooms, or of hazards that have been shrunk.
  const isPlain = !reply.doors && !level.rooms;
  const flown = request.hazard_inset ? { ...level, hazards: undefined } : level;
  const jumpLinks = reply.links.filter((link) =>
    link.jump || (isPlain && flies(link) && !isExact(link)));
  linkCounts.withoutJump += reply.links.filter((link) => flies(link) && !link.jump).length;
  for (let first = 0; first < jumpLinks.length; first += 500) {
    const links = jumpLinks.slice(first, first + 500);
    const flights = await service.solve('/jump',
      { defaults: { level: flown, frames: false }, items: links.map((link) => link.jump ?? {}) });
    links.forEach((link, i) => {
      try {
        assert.ok(link.jump, 'the link has no jump');
        checkFlight(link, flights[i], reply);
        assertLike(link.jump.body, character.body ?? [0, 0]);
        linkCounts.replayed++;
        linkCounts.traced += link.traced ? 1 : 0;
        if (link.traced) return;
        const presses = checkButtonInputs(link, character, abilities);
        assert.ok(!presses || link.slack >= Math.max(1, request.min_slack ?? 0), 'wrong slack');
        // A dash or a wall jump may leave the body faster than it can run.
        if (!character.dash && !character.wall_jump) checkStickInputs(link, character);
      } catch (error) {
        assert.fail(`${error.message}\n${JSON.stringify([link, request]).slice(0, 20000)}`);
      }
    });
  }
  for (const { kind, jump, points } of reply.links) {
    const needsShape = !['climb', 'walk', 'passage'].includes(kind);
    assert.ok(!needsShape || jump || points?.length >= 2, `a ${kind} has no jump and no points`);
  }
  checkRoutes(reply);
  await checkBlockers(service, request, reply);
  await checkPlaythroughs(service, request, reply);
  return reply;
}
