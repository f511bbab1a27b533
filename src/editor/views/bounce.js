// The Bounce view, which uses /bounce to plan a throw that bounces to a target, or a burst of such
// throws. The selected profile is drawn on the stage, and all profiles are compared under it.
import { html } from '../dom.js';
import { rewordMessage } from '../messages.js';
import { formatNumber, roundDigits } from '../numbers.js';
import { edit, upSign } from '../state/edit.js';
import { FIELDS, unitOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { isBurst, isTopDown } from '../state/throw-fields.js';
import { compareProfiles } from './bounce-profiles.js';
import {
  blameFields, bounceRequestOf, fitToFloors, isObstructed, sideRequestOf,
} from './bounce-request.js';
import { burstCard, radiusHandles, ringArcs, solveBurst } from './burst.js';
import {
  directionOf, groundVector, heightOf, inEitherPerspective, toStage,
} from './perspective.js';
import { card, figureList, note } from './report.js';
import { solveOne, solveWithFreeFlight } from './request.js';
import {
  failureOf, formatLength, formatMoment, heightsOf, offsetOf, pointHandle, startHeightHandle,
  withValues,
} from './scene.js';

/** @import { BounceReply, BounceRequest, Point } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Adjust, Arc, HandleSpec, Mark, Scene, Status } from './scene.js' */

/** @type {(state: State, reply: BounceReply, target: Point) => Status} */
function statusOf(state, reply, target) {
  const failure = failureOf(reply)?.status;
  const remaining = formatLength(
    Math.hypot(target.x - reply.end.x, isTopDown(state) ? target.y - reply.end.y : 0), state);
  if (failure && reply.hazard) return failure;
  if (failure) return { ...failure, detail: `${failure.detail}; ${remaining} before the target` };
  const onAir = reply.warnings.find(({ code }) => code === 'bounces_on_air');
  if (onAir) {
    const cause = reply.profile === 'classic' ? onAir.detail.replace(/;.*/, '') : onAir.detail;
    return { tone: 'bad', title: 'No floor there', detail: rewordMessage(cause, 'bounce') };
  }
  const detail = formatMoment(reply.end);
  return reply.miss?.height
    ? { tone: 'bad', title: 'Arrives in mid-air', detail }
    : { tone: 'good', title: 'Arrives', detail };
}

/**
 * Returns the point on the map at which a top-down throw of this distance ends.
 * @type {(state: State, distance: number) => Point}
 */
function groundTargetOf(state, distance) {
  const { origin } = heightsOf(state);
  const { x, y } = groundVector(state, distance, Number(state.values['bounce.direction']));
  return { x: roundDigits(origin.x + x), y: roundDigits(origin.y + y) };
}

/** @type {(state: State, freeFlight: BounceReply) => HandleSpec} */
function landingHandle(state, freeFlight) {
  const followsFloors = freeFlight.profile !== 'classic' && !isTopDown(state);
  /** @param {State} current */
  function locate(current) {
    const { values } = current;
    const distance = Number(values['bounce.distance'] ?? freeFlight.distance);
    if (isTopDown(current)) return groundTargetOf(current, distance);
    const { origin, yAt } = heightsOf(current);
    const height = values['bounce.landing_height'] ?? heightOf(state, freeFlight.end);
    return { x: origin.x + distance, y: yAt(followsFloors ? height : 0) };
  }
  return {
    id: 'bounce.landing',
    name: 'Landing point',
    tone: 'main',
    at: isTopDown(state) ? { x: freeFlight.end.x, y: freeFlight.end.y } : locate(state),
    locate,
    text: `${formatLength(Math.abs(freeFlight.distance), state)} across`,
    isLabelBelow: true,
    floor: followsFloors ? 'below' : undefined,
    /** @returns {Values} */
    move(to, round, current) {
      const { across, up } = offsetOf(current, to);
      if (isTopDown(current)) {
        return {
          'bounce.distance': round(Math.hypot(across, up)),
          'bounce.direction': directionOf(across, up),
        };
      }
      return {
        'bounce.distance': roundDigits(round(across)),
        ...followsFloors && { 'bounce.landing_height': round(up) },
        ...followsFloors && current.level && up !== 0 && { 'bounce.ground': 'level' },
      };
    },
  };
}

/**
 * Returns all handles. `ends` are those that say where the throw or the burst ends.
 * @type {(state: State, freeFlight: BounceReply, ends: HandleSpec[]) => HandleSpec[]}
 */
function handlesOf(state, { apex }, ends) {
  const start = pointHandle(state, 'bounce.origin', 'Start');
  const height = heightOf(state, apex);
  // From above, the ground under the apex is further up or down the screen than the start.
  const groundOffset = isTopDown(state) ? (apex.y - start.at.y) * upSign(state) : 0;
  return [{
    ...start,
    // The landing height is relative to the start, so moving the start in a level clears it.
    move: (to, round, current) => ({
      ...start.move(to, round, current), ...current.level && { 'bounce.landing_height': null },
    }),
  }, ...ends, {
    id: 'bounce.apex',
    name: 'Apex',
    tone: 'main',
    at: toStage(state, apex),
    text: `${formatLength(height, state)} high`,
    move: (to, round, current) =>
      ({ 'bounce.peak_height': round(offsetOf(current, to).up - groundOffset) }),
  }, startHeightHandle(state)];
}

/**
 * Returns the members of a scene that one throw and a burst have in common. `freeFlight` is the
 * throw that the fields describe.
 * @type {(state: State, request: BounceRequest, freeFlight: BounceReply) =>
 *   Pick<Scene, 'state' | 'source' | 'solved' | 'pinChanges' | 'floors'>}
 */
function commonPartsOf(state, request, freeFlight) {
  const { origin, yAt } = heightsOf(state);
  const travel = isBurst(state) ? 'bounce.burst' : 'bounce';
  const speed = freeFlight.horizontal_speed;
  return {
    state,
    source: { solver: 'bounce', requests: { bounce: request } },
    solved: {
      'bounce.distance': freeFlight.distance,
      [`${travel}.duration`]: freeFlight.duration,
      [`${travel}.horizontal_speed`]: isBurst(state) ? Math.abs(speed) : speed,
      'bounce.gravity': Math.abs(freeFlight.gravity),
      // A throw that starts downward has no peak, so its peak height cannot be pinned.
      ...freeFlight.apex.t > 0 && { 'bounce.peak_height': heightOf(state, freeFlight.apex) },
    },
    pinChanges: freeFlight.profile === 'classic'
      ? {}
      : { 'bounce.bounce_count': freeFlight.bounce_count },
    floors: [origin.y, yAt(request.landing_height ?? 0)],
  };
}

/** @type {(state: State, reply: BounceReply, title: string) => HTMLElement} */
function constantsCard(state, reply, title) {
  const miss = reply.outcome === 'blocked' ? undefined : reply.miss;
  return card(title, figureList(state, [
    ['Gravity', reply.gravity, 'acceleration'],
    ['Launch velocity', reply.initial_velocity, 'speed'],
    ['Ground speed', reply.horizontal_speed, 'speed'],
    ['Bounces', reply.bounces.length, 'count'],
    ['Rolls for', miss?.time, 'time'],
    ['Ends at height', miss?.height, 'length'],
  ]));
}

/**
 * Solves one throw, in the level and as a free flight. `side` is the free flight as seen from the
 * side, whose distance and speed have the signs of the fields.
 * @type {(state: State, signal: AbortSignal) => Promise<{ request: BounceRequest,
 *   reply: BounceReply, freeFlight: BounceReply, side: BounceReply }>}
 */
async function solveThrow(state, signal) {
  const fields = sideRequestOf(state);
  if (!isTopDown(state)) {
    const result
      = await solveWithFreeFlight('bounce', fields, state, signal, fields.ground === 'level');
    return { ...result, side: result.freeFlight };
  }
  // A top-down throw needs its target, so a distance that is not pinned has to be solved first.
  const side = await solveOne('bounce', { ...fields, frames: false }, signal);
  const request = bounceRequestOf(state, {
    target: groundTargetOf(state, fields.distance ?? side.distance),
    distance: undefined,
    horizontal_speed: fields.duration ? undefined : Math.abs(Number(fields.horizontal_speed)),
  });
  const result = await solveWithFreeFlight('bounce', request, state, signal)
    .catch(blameFields({ target: 'distance' }));
  return { ...result, side };
}

/** @type {(state: State, signal: AbortSignal) => Promise<Scene>} */
async function oneThrowScene(state, signal) {
  const [{ request, reply, freeFlight, side }, { strip, losses }]
    = await Promise.all([solveThrow(state, signal), compareProfiles(state, signal)]);
  /** @type {Mark[]} */
  const rebounds = reply.bounces.map(({ x, y }) => ({ x, y, tone: 'main' }));
  return {
    ...commonPartsOf(state, request, side),
    arcs: [
      { tone: 'main', trajectory: reply },
      { tone: 'main', trajectory: freeFlight, isGuide: true },
    ],
    marks: [...rebounds, ...failureOf(reply)?.marks ?? []],
    handles: handlesOf(state, freeFlight, [landingHandle(state, freeFlight)]),
    status: statusOf(state, reply, freeFlight.end),
    warnings: reply.warnings.filter(({ code }) => code !== 'bounces_on_air'),
    report: [constantsCard(state, reply, 'Constants'), losses],
    strip,
  };
}

/** @type {(state: State, signal: AbortSignal) => Promise<Scene>} */
async function burstScene(state, signal) {
  const { request, throws, farthest, warnings } = await solveBurst(state, signal);
  const { strip, losses } = await compareProfiles(state, signal, {
    scatter: undefined,
    distance: farthest.distance,
    ...request.horizontal_speed && { horizontal_speed: farthest.horizontal_speed },
  });
  const failure = throws.map((reply) => statusOf(state, reply, reply.target))
    .find(({ tone }) => tone !== 'good');
  const duration = Math.max(...throws.map((reply) => reply.duration));
  /** @type {Arc[]} */
  const arcs = [farthest, ...throws.filter((reply) => reply !== farthest)]
    .map((trajectory) => ({ tone: 'main', trajectory }));
  return {
    ...commonPartsOf(state, request, farthest),
    arcs: [...arcs, ...ringArcs(state)],
    marks: throws.map(({ target: { x, y } }) => ({ x, y, tone: 'main', isContact: true })),
    handles: handlesOf(state, farthest, radiusHandles(state)),
    status: failure ?? {
      tone: 'good',
      title: throws.length === 1 ? '1 throw arrives' : `${throws.length} throws arrive`,
      detail: `within ${formatNumber(duration, 3)} s`,
    },
    warnings,
    report: [burstCard(state, throws), constantsCard(state, farthest, 'Farthest throw'), losses],
    strip,
  };
}

/**
 * Returns the scene of the nearest throw that fits the floors, whose values are `fit`. The fields
 * keep the user's values, so that those apply again wherever they work. The status names what
 * differs, and a button takes it over.
 * @type {(state: State, fit: Values, signal: AbortSignal) => Promise<Scene>}
 */
async function fittedScene(state, fit, signal) {
  const scene = await oneThrowScene(withValues(state, fit), signal);
  const words = Object.entries(fit).flatMap(([key, value]) => {
    const { label, kind = 'plain' } = FIELDS.get(key) ?? {};
    if (value === null || value === state.values[key]) return [];
    return `${label} ${formatNumber(Number(value), 5)} ${unitOf(kind, state)}`.trim();
  }).join(' and ');
  const { tone, title, detail } = scene.status;
  return {
    ...scene,
    state,
    pinChanges: { ...scene.pinChanges, ...fit },
    status: { tone: tone === 'good' ? 'caution' : tone, title, detail: `${detail}; with ${words}` },
    report: [
      card('Nearest throw',
        note(`No throw with your values ends on that floor. This one has ${words}.`),
        html('button', {
          id: 'bounce-use-fit',
          class: 'button',
          onclick: () => store.apply((current) => edit(current, fit)),
        }, 'Use these values')),
      ...scene.report,
    ],
  };
}

/** The multiples of the distance that adjustBounce tries. A negative one turns the throw round. */
const DISTANCE_FACTORS = [-1, 0.5, -0.5, 0.25, -0.25];

/**
 * When the start has moved to where no throw covers the distance, such as beside the edge of the
 * level, this turns the throw round or shortens it.
 * @type {Adjust}
 */
export async function adjustBounce(state, before, error, signal) {
  const request = sideRequestOf(state);
  const isMoved = ['x', 'y'].map((axis) => `bounce.origin.${axis}`)
    .some((key) => state.values[key] !== before[key]);
  const hasNoFloor = request.ground === 'level' && error.field === 'distance';
  if (!isMoved || !request.distance || !(hasNoFloor || isObstructed(request, error))) {
    return undefined;
  }
  for (const factor of DISTANCE_FACTORS) {
    const speed = request.horizontal_speed;
    const changes = {
      'bounce.distance': roundDigits(request.distance * factor),
      ...speed && { 'bounce.horizontal_speed': speed * Math.sign(factor) },
    };
    if (await fitToFloors(withValues(state, changes), signal)) return changes;
  }
  return undefined;
}

/** Solves the Bounce view and returns its scene. It rejects if the selected profile is refused. */
export const bounceScene = inEitherPerspective(async (state, signal) => {
  if (isBurst(state)) return burstScene(state, signal);
  try {
    return await oneThrowScene(state, signal);
  } catch (error) {
    const fit = isObstructed(sideRequestOf(state), error) && await fitToFloors(state, signal);
    if (!fit) throw error;
    return fittedScene(state, fit, signal);
  }
});
