// The Throw view, which uses /throw to follow a launched object through its bounces until it rests.
import { formatNumber, roundDigits, roundTo } from '../numbers.js';
import { upSign } from '../state/edit.js';
import { unitOf } from '../state/fields.js';
import { isTopDown } from '../state/throw-fields.js';
import {
  DEGREE, directionOf, groundSpeedOf, groundVector, heightOf, inEitherPerspective, inPerspective,
  toStage,
} from './perspective.js';
import { card, figureList } from './report.js';
import { requestOf, solveWithFreeFlight } from './request.js';
import {
  failureOf, formatMoment, heightsOf, offsetOf, pointHandle, startHeightHandle,
} from './scene.js';

/** @import { ThrowReply, ThrowRequest, Vector } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Arc, HandleSpec, Mark } from './scene.js' */

/** The launch line is as long as the distance covered in this many seconds, without gravity. */
const LAUNCH_LINE_TIME = 0.25;

/**
 * Returns the parts of the launch velocity that go along the ground and upward.
 * @param {State} state
 */
function launchOf({ values }) {
  const [speed, angle] = [Number(values['throw.speed']), Number(values['throw.angle']) * DEGREE];
  const [forward, upward]
    = [Math.cos, Math.sin].map((part) => roundDigits(speed * roundTo(part(angle), 1e-12)));
  return { forward, upward };
}

/**
 * Returns the launch velocity in the coordinates of the request.
 * @type {(state: State) => Vector}
 */
function velocityOf(state) {
  const { forward, upward } = launchOf(state);
  return isTopDown(state)
    ? { ...groundVector(state, forward, Number(state.values['throw.direction'])), z: upward }
    : { x: forward, y: upward * upSign(state) };
}

/**
 * Returns the /throw request without the level. A `speed` and an `angle` can only launch along x,
 * so a throw in any other direction is sent as a velocity.
 * @type {(state: State) => ThrowRequest}
 */
function throwRequestOf(state) {
  const { direction, ...request } = requestOf(state, 'throw');
  // Values that are out of range are sent as they are, so that the refusal names their field.
  const isInRange = request.speed >= 0 && request.speed <= 1e9 && Math.abs(request.angle) <= 360;
  return inPerspective(state, direction && isInRange
    ? { ...request, speed: undefined, angle: undefined, velocity: velocityOf(state) }
    : request);
}

/**
 * Returns the speed and the angle of a launch line that goes this far forward and upward.
 * @type {(forward: number, upward: number) => Values}
 */
const launchChanges = (forward, upward) => ({
  'throw.speed': roundDigits(Math.hypot(forward, upward) / LAUNCH_LINE_TIME, 4),
  'throw.angle': directionOf(forward, upward),
});

/**
 * Returns the two ends of the launch line, and the point on the ground under its tip.
 * @param {State} state
 */
function launchLineOf(state) {
  const { origin } = heightsOf(state);
  const [start, { x, y, z }] = [startHeightHandle(state).at, velocityOf(state)];
  const [dx, dy, dz] = [x, y, z ?? 0].map((part) => part * LAUNCH_LINE_TIME);
  return {
    start,
    tip: toStage(state, { x: start.x + dx, y: start.y + dy, z: dz }),
    ground: { x: origin.x + dx, y: origin.y + dy },
  };
}

/**
 * Returns the handle at the tip of the launch line. From above, it sets only the upward speed.
 * @type {(state: State) => HandleSpec}
 */
const tipHandle = (state) => ({
  id: 'throw.launch',
  name: 'Launch',
  tone: 'main',
  at: launchLineOf(state).tip,
  locate: (current) => launchLineOf(current).tip,
  text: `${formatNumber(Number(state.values['throw.speed']))} ${unitOf('speed', state)} at ${
    formatNumber(Number(state.values['throw.angle']))}°`,
  move(to, round, current) {
    const { start, tip } = launchLineOf(current);
    const up = upSign(current);
    if (!isTopDown(current)) {
      return launchChanges(round(to.x - start.x), round((to.y - start.y) * up));
    }
    const { forward, upward } = launchOf(current);
    return launchChanges(forward * LAUNCH_LINE_TIME,
      round(upward * LAUNCH_LINE_TIME + (to.y - tip.y) * up));
  },
});

/**
 * Returns the top-down handle on the ground under the tip. It sets the direction and the speed over
 * the ground, and keeps the upward speed.
 * @type {(state: State) => HandleSpec}
 */
const directionHandle = (state) => ({
  id: 'throw.direction',
  name: 'Direction',
  tone: 'main',
  at: launchLineOf(state).ground,
  locate: (current) => launchLineOf(current).ground,
  move(to, round, current) {
    const offset = offsetOf(current, to);
    const [across, up] = [round(offset.across), round(offset.up)];
    return {
      ...launchChanges(Math.hypot(across, up), launchOf(current).upward * LAUNCH_LINE_TIME),
      'throw.direction': directionOf(across, up),
    };
  },
});

/** @type {(state: State, reply: ThrowReply) => HTMLElement} */
function throwCard(state, reply) {
  const rolls = reply.segments.filter(({ phase }) => phase === 'roll');
  const rollTime = rolls.reduce((sum, { duration }) => sum + duration, 0);
  return card('Throw', figureList(state, [
    ['Velocity x', reply.vx, 'speed'],
    ['Velocity y', reply.vy, 'speed'],
    ['Velocity z', reply.vz, 'speed'],
    ['Bounces', reply.bounce_count, 'count'],
    ['Lasts', reply.duration, 'time'],
    ['Rolls for', rolls.length ? rollTime : undefined, 'time'],
    ['Top', heightOf(state, reply.apex), 'length'],
    ['Speed left across', reply.outcome === 'rest' ? groundSpeedOf(reply.end) : undefined, 'speed'],
  ]));
}

/** Solves the Throw view and returns its scene. It rejects if the service refuses the request. */
export const throwScene = inEitherPerspective(async (state, signal) => {
  const { request, reply }
    = await solveWithFreeFlight('throw', throwRequestOf(state), state, signal, true);
  const { origin } = heightsOf(state);
  const { start, tip, ground } = launchLineOf(state);
  const failure = failureOf(reply);
  const title = reply.outcome === 'timeout' ? 'The fuse runs out' : 'Comes to rest';
  /** @type {Mark[]} */
  const rebounds = reply.bounces.map((at) => ({ ...toStage(state, at), tone: 'main' }));
  /** @type {Mark} */
  const end = { ...toStage(state, reply.end), tone: 'good', isContact: true, text: title };
  /** @type {Arc} */
  const launch = { tone: 'second', line: [start, tip, ...isTopDown(state) ? [ground] : []] };

  return {
    state,
    source: { solver: 'throw', requests: { throw: request } },
    arcs: [{ tone: 'main', trajectory: reply }, launch],
    solved: {},
    marks: [...rebounds, ...failure?.marks ?? [end]],
    handles: [
      pointHandle(state, 'throw.origin', 'Start'),
      ...isTopDown(state) ? [directionHandle(state)] : [],
      tipHandle(state),
      startHeightHandle(state),
    ],
    floors: [origin.y],
    status: failure?.status ?? { tone: 'good', title, detail: formatMoment(reply.end) },
    warnings: reply.warnings,
    report: [throwCard(state, reply)],
  };
});
