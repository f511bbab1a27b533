// Runs and caches the /reach searches for the Jump view's character.
import { placesOf } from '../level/markers.js';
import { characterOf, heldJumpOf, solveOne } from './request.js';

/** @import { JumpReply, Level, ReachGoal, ReachReply, ReachRequest } from '../../client.js' */
/** @import { State } from '../state/store.js' */

/**
 * A goal of a /reach reply. `isLeftOut` means that it is reached and is no dead end, but that none
 * of the reply's runs collects it.
 * @typedef {ReachGoal & { isLeftOut: boolean }} GoalResult
 */

/** @typedef {Omit<ReachReply, 'goals'> & { goals: GoalResult[] }} SearchResult */

/**
 * A finished search, with the free-flight jump that gave the character its run speed.
 * @typedef {{ freeFlight: JumpReply, request: ReachRequest, reply: SearchResult }} ReachSearch
 */

/**
 * How many replies are cached for each level, so that choosing a goal or comparing with the
 * previous state needs no new search.
 */
const MAX_CACHED_SEARCHES = 4;

/**
 * The cached replies for each level, keyed by their requests, with the most recently used last.
 * @type {WeakMap<Level, Map<string, SearchResult>>}
 */
const searchCache = new WeakMap();

/**
 * Solves the held jump without the level. This gives the run speed even if it is not pinned.
 * @param {State} state
 */
export const solveFreeFlight = (state, /** @type {AbortSignal} */ signal) =>
  solveOne('jump', { ...heldJumpOf(state), frames: false }, signal);

/**
 * Returns the reply with each goal named as on the page, and with `isLeftOut` added. While no exit
 * is reached, every goal is a dead end. That is dropped, since it would only distract from the jump
 * to fix.
 * @type {(reply: ReachReply, goalNames: string[]) => SearchResult}
 */
function toResult(reply, goalNames) {
  const { goals, playthrough, other_runs: otherRuns = [] } = reply;
  const collected = new Set([playthrough, ...otherRuns].flatMap((run) => run.goals));
  const hasExit = goals.some(({ exit, reached }) => exit && reached);
  return {
    ...reply,
    goals: goals.map((goal, i) => ({
      ...goal,
      name: goalNames[i],
      dead_end: hasExit && goal.dead_end,
      isLeftOut: !goal.exit && goal.reached && !goal.dead_end && !collected.has(i),
    })),
  };
}

/**
 * Returns the /reach request for a state. `key` differs between two requests for one level only if
 * they differ, and is much shorter than the request.
 * @type {(state: State, level: Level, signal: AbortSignal) => Promise<{ freeFlight: JumpReply,
 *   request: ReachRequest, goalNames: string[], key: string }>}
 */
export async function reachRequestOf(state, level, signal) {
  const freeFlight = await solveFreeFlight(state, signal);
  const { values } = state;
  const fields = {
    character: characterOf(state, freeFlight.horizontal_speed),
    min_slack: Number(values['reach.min_slack']),
    exit_mode: /** @type {ReachRequest['exit_mode']} */ (values['reach.exit_mode']),
    separate_runs: Boolean(values['reach.separate_runs']),
    fps: Number(values.fps),
  };
  const { places, goalNames } = placesOf(state, level);
  const request = { ...fields, ...places };
  const placeKeys = ['reach.markers', 'reach.placed', 'reach.spring_height', 'cell'];
  const key = JSON.stringify([fields, placeKeys.map((name) => values[name])]);
  return { freeFlight, request, goalNames, key };
}

/**
 * Searches a level, or returns the cached result. It rejects if the service refuses the request.
 * @type {(state: State, level: Level, signal: AbortSignal) => Promise<ReachSearch>}
 */
export async function searchReach(state, level, signal) {
  const { freeFlight, request, goalNames, key } = await reachRequestOf(state, level, signal);
  const cache = searchCache.get(level) ?? new Map();
  searchCache.set(level, cache);
  const reply = cache.get(key) ?? toResult(await solveOne('reach', request, signal), goalNames);
  cache.delete(key);
  cache.set(key, reply);
  if (cache.size > MAX_CACHED_SEARCHES) cache.delete(cache.keys().next().value);
  return { freeFlight, request, reply };
}
