// Builds the Bounce view's requests, and finds the nearest throw that fits a level's floors.
import { ArcdError } from '../../client.js';
import { isRefusal } from '../api.js';
import { arcd } from '../backend.js';
import { roundDigits, roundTo } from '../numbers.js';
import { isTopDown } from '../state/throw-fields.js';
import { inPerspective } from './perspective.js';
import { levelFields, requestOf } from './request.js';
import { withValues } from './scene.js';

/** @import { BounceRequest } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */

/**
 * Returns the /bounce request for the throw or the burst as seen from the side, without the level.
 * @type {(state: State) => BounceRequest}
 */
export function sideRequestOf(state) {
  const { burst, ...request } = requestOf(state, 'bounce');
  const isClassic = request.profile === 'classic';
  return {
    ...request,
    ...burst,
    direction: undefined,
    // The classic profile cannot follow the level's floors. It is planned on flat ground, and the
    // page marks where it fails.
    ground: isClassic && !isTopDown(state) ? 'flat' : request.ground,
    restitution: request.profile === 'restitution' ? request.restitution : undefined,
    bounce_count: isClassic ? undefined : request.bounce_count,
  };
}

/**
 * Returns the request for the state's perspective, without the level. `overrides` replace members.
 * @type {(state: State, overrides?: Partial<BounceRequest>) => BounceRequest}
 */
export const bounceRequestOf = (state, overrides) =>
  inPerspective(state, { ...sideRequestOf(state), ...overrides });

/**
 * Returns a function that throws its error again. If that is a refusal for one of the request's
 * members in `fields`, it then names the page's field that stands for that member.
 * @type {(fields: Record<string, string | undefined>) => (error: unknown) => never}
 */
export const blameFields = (fields) => (error) => {
  if (!isRefusal(error) || !fields[error.field ?? '']) throw error;
  throw new ArcdError({ ...error.problem, field: fields[error.field ?? ''] });
};

/**
 * Returns whether a throw was refused for the way that the floors lie, and not for a bad value.
 * @type {(request: BounceRequest, error: unknown) => boolean}
 */
export function isObstructed({ ground, peak_height: peak = 0, start_height: start = 0 }, error) {
  if (ground !== 'level' || !isRefusal(error) || error.code !== 'infeasible') return false;
  return error.field === 'peak_height'
    ? peak >= start
    : error.field === 'ground' || error.field === 'landing_height';
}

/** The peaks that are tried with every bounce count, in cells above the higher end of the throw. */
const PEAK_OFFSETS = [0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16];

/**
 * A throw with no bounce is quick to solve, so it is tried with many more peaks, up to 25 cells.
 * They are closest together at the low end, where a small change moves the arc most.
 */
const FINE_PEAK_OFFSETS
  = [...new Set(Array.from({ length: 121 }, (_, i) => roundTo((i / 24) ** 2, 1 / 16)))];

/**
 * A throw that starts downward has no peak, and is set by its gravity. These are the distances that
 * gravity alone would pull it down in the whole duration, in cells.
 */
const SAGS = [16, 12, 8, 6, 5, 4, 3, 2, 1, 0.5, 0.125];

/** The bounce counts that are tried, beside those within 2 of the user's. */
const BOUNCE_COUNTS = [0, 1, 2, 3, 4, 5, 6];

/** How many throws are tried in one batch. The items of a batch share a limit on their work. */
const BATCH_SIZE = 40;

/**
 * Returns other values for the bounce count and the first arc, with those that differ least from
 * the user's first.
 * @type {(state: State) => Values[]}
 */
function alternativesTo(state) {
  const request = sideRequestOf(state);
  const { bounce_count: count, start_height: start = 0, landing_height: floor = 0 } = request;
  const cell = Number(state.values.cell);
  const base = Math.max(start, floor);
  const peak = request.peak_height ?? base + cell;
  const duration = Number(request.duration
    ?? Math.abs(Number(request.distance) / Number(request.horizontal_speed)));
  const counts = count === undefined
    ? [null]
    : [...new Set([...BOUNCE_COUNTS, count - 2, count - 1, count, count + 1, count + 2])]
        .filter((other) => other >= 0);

  // The cost of doubling or halving the peak is 1, and so is that of losing every bounce.
  /** @param {number} offset */
  const withPeak = (offset) => {
    const height = roundDigits(base + offset * cell, 5);
    const cost = 0.01 + Math.abs(Math.log2((height + cell) / (peak + cell)));
    return { cost, changes: { 'bounce.peak_height': height, 'bounce.gravity': null } };
  };
  const downward = SAGS.map((sag, i) => ({
    cost: 4 + i,
    changes: {
      'bounce.peak_height': null, 'bounce.gravity': roundDigits(2 * sag * cell / duration ** 2, 3),
    },
  }));
  return counts.flatMap((bounces) => {
    const offsets = bounces ? PEAK_OFFSETS : FINE_PEAK_OFFSETS;
    const countCost = Math.abs(Number(bounces) - (count ?? 0)) / Math.max(count ?? 0, 1);
    return [{ cost: 0, changes: {} }, ...offsets.map(withPeak), ...bounces ? [] : downward].map(
      ({ cost, changes }) =>
        ({ cost: cost + countCost, changes: { ...changes, 'bounce.bounce_count': bounces } }));
  }).sort((a, b) => a.cost - b.cost).map(({ changes }) => changes);
}

/**
 * Few combinations of first arc and bounce count end on a given floor. This resolves to the values
 * of the nearest one that does, or to undefined if it finds none.
 * @type {(state: State, signal: AbortSignal) => Promise<Values | undefined>}
 */
export async function fitToFloors(state, signal) {
  const defaults = { ...levelFields(state), frames: false };
  const remaining = alternativesTo(state);
  while (remaining.length > 0) {
    const batch = remaining.splice(0, BATCH_SIZE);
    const items = batch.map((changes) => sideRequestOf(withValues(state, changes)));
    const replies = await arcd.batch('bounce', { defaults, items }, { signal });
    const found = batch.find((_, i) => !(replies[i] instanceof ArcdError));
    if (found) return found;
    // Where there is no floor at all, no other arc can help.
    if (replies.some((reply) => reply instanceof ArcdError && reply.field === 'distance')) break;
  }
  return undefined;
}
