// Builds, runs and caches the /reach searches for the Jump view's character.
import { ArcdError } from '../../client.js';
import { listingOf, withOverrides } from '../game/project-file.js';
import { boxesAt, reachSettingsOf } from '../game/settings.js';
import { fixturesOf, loadGuess } from '../level/fixtures.js';
import { markerGroupsOf } from '../level/markers.js';
import { displayName } from '../level/places.js';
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
      name: goalNames[i] ?? goal.name,
      dead_end: hasExit && goal.dead_end,
      isLeftOut: !goal.exit && goal.reached && !goal.dead_end && !collected.has(i),
    })),
  };
}

/**
 * Returns the reply without its warning of unused markers, if the user has turned all of those off.
 * @type {(state: State, reply: SearchResult) => SearchResult}
 */
function withoutSettledWarning(state, reply) {
  const settled = new Set([
    ...markerGroupsOf(state).filter(({ isChosen }) => isChosen),
    ...fixturesOf(state).filter(({ isOn }) => !isOn),
  ].flatMap(({ markers }) => markers.map(displayName)));
  const warnings = reply.warnings.filter(({ code, detail }) => code !== 'markers_unused'
    || detail.includes('" and more')
    || [...detail.matchAll(/"(.*?)"/g)].some(([, name]) => !settled.has(name)));
  return { ...reply, warnings };
}

/**
 * Refuses to search a level for which it is not known whether an override applies.
 * @param {State} state
 */
function checkListing(state) {
  if (!listingOf(state)?.doubt) return;
  const detail = 'an override of the project file depends on this level’s folder, which the '
    + 'browser does not tell; drop the whole folder, with the project file in it';
  throw new ArcdError({ type: 'about:blank', title: '', status: 422, code: 'conflict', detail });
}

/** The name of the markers that are added to a level for exits that no single place can hold. */
const ADDED_EXIT = 'arcd exit';

/**
 * Returns the /reach request for a state. `goalNames` has the page's name for each of the reply's
 * goals, other than an edge. `key` differs between two requests for one level only if they differ,
 * and is much shorter than the request.
 * @type {(state: State, level: Level, signal: AbortSignal) => Promise<{ freeFlight: JumpReply,
 *   request: ReachRequest, goalNames: string[], key: string }>}
 */
export async function reachRequestOf(state, level, signal) {
  await loadGuess(level, signal);
  const freeFlight = await solveFreeFlight(state, signal);
  checkListing(state);
  const character = /** @type {ReachRequest['character']} */ (withOverrides(listingOf(state),
    'character', characterOf(state, freeFlight.horizontal_speed)));
  const { reach, exits } = reachSettingsOf(state, level);
  const [goalBoxes, exitBoxes] = [reach.goals ?? [], exits].map((places) =>
    boxesAt(state, level, places));
  /** @type {ReachRequest} */
  const request = { character, ...reach, level };
  if (exits.length > 0 && !reach.exit) {
    const added = exitBoxes.map((box) => ({ ...box, name: ADDED_EXIT }));
    request.exit = ADDED_EXIT;
    request.level = { ...level, markers: [...level.markers ?? [], ...added] };
  }
  const goalNames = [
    ...goalBoxes.map(({ name }) => name || 'Goal'), ...exitBoxes.map(({ name }) => name || 'Exit'),
  ];
  return { freeFlight, request, goalNames, key: JSON.stringify([character, reach, exits]) };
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
  return { freeFlight, request, reply: withoutSettledWarning(state, reply) };
}
