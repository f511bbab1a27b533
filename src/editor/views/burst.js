// The parts of the Bounce view that only a burst has: its request, the range of distances in which
// its throws end, and its card.
import { isTopDown } from '../state/throw-fields.js';
import { blameFields, bounceRequestOf } from './bounce-request.js';
import { groundVector } from './perspective.js';
import { card, figureList } from './report.js';
import { levelFields, solveOne } from './request.js';
import { formatLength, heightsOf, offsetOf } from './scene.js';

/** @import { BounceReply, BurstReply } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, HandleSpec } from './scene.js' */

const [INNER_KEY, OUTER_KEY] = ['bounce.scatter.min_distance', 'bounce.scatter.max_distance'];

/** The angle between the corners of a drawn circle, in degrees. */
const CIRCLE_STEP = 5;

/**
 * Solves the burst. `farthest` is its longest throw, and `warnings` has one of each kind.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function solveBurst(state, signal) {
  const request = { ...bounceRequestOf(state), ...levelFields(state) };
  /** @type {unknown} */
  const reply = await solveOne('bounce', request, signal).catch(
    blameFields({ duration: 'burst.duration', horizontal_speed: 'burst.horizontal_speed' }));
  const { throws, warnings } = /** @type {BurstReply} */ (reply);
  const all = [...warnings, ...throws.flatMap((each) => each.warnings)];
  return {
    request,
    throws,
    farthest: throws.reduce((a, b) => (Math.abs(b.distance) > Math.abs(a.distance) ? b : a)),
    warnings: [...new Map(all.map((warning) => [warning.code, warning])).values()],
  };
}

/**
 * Returns the circles between which a top-down burst ends. A side view has none.
 * @type {(state: State) => Arc[]}
 */
export function ringArcs(state) {
  const { origin } = heightsOf(state);
  const radii = isTopDown(state) ? [state.values[INNER_KEY], state.values[OUTER_KEY]] : [];
  return radii.filter(Boolean).map((radius) => ({
    tone: 'second',
    line: Array.from({ length: 360 / CIRCLE_STEP + 1 }, (_, i) => {
      const { x, y } = groundVector(state, Number(radius), i * CIRCLE_STEP);
      return { x: origin.x + x, y: origin.y + y };
    }),
  }));
}

/**
 * Returns the handle of one radius, on the right of the start if `side` is 1 and on its left if -1.
 * @type {(state: State, key: string, name: string, side: number) => HandleSpec}
 */
function radiusHandle(state, key, name, side) {
  /** @param {State} current */
  function locate(current) {
    const { origin } = heightsOf(current);
    return { x: origin.x + side * Number(current.values[key]), y: origin.y };
  }
  return {
    id: key,
    name,
    tone: 'second',
    at: locate(state),
    locate,
    move(to, round, current) {
      const { across, up } = offsetOf(current, to);
      return { [key]: round(Math.hypot(across, isTopDown(current) ? up : 0)) };
    },
  };
}

/** @type {(state: State) => HandleSpec[]} */
export const radiusHandles = (state) => [{
  ...radiusHandle(state, OUTER_KEY, 'Burst radius', 1),
  text: `Within ${formatLength(Number(state.values[OUTER_KEY]), state)}`,
  isLabelBelow: true,
}, radiusHandle(state, INNER_KEY, 'Inner radius', -1)];

/** @type {(state: State, throws: BounceReply[]) => HTMLElement} */
export function burstCard(state, throws) {
  const distances = throws.map(({ distance }) => Math.abs(distance));
  const durations = throws.map(({ duration }) => duration);
  return card('Burst', figureList(state, [
    ['Nearest', Math.min(...distances), 'length'],
    ['Farthest', Math.max(...distances), 'length'],
    ['First lands after', Math.min(...durations), 'time'],
    ['Last lands after', Math.max(...durations), 'time'],
  ]));
}
