// Asks what the Jump view's character can reach.
import { placesOf } from '../level/goals.js';
import { characterOf, heldJumpOf } from './character.js';
import { solveOne } from './request.js';

/** @import { JumpReply, Level, ReachReply, ReachRequest } from '../../client.js' */
/** @import { State } from '../state/store.js' */

/** @typedef {{ free: JumpReply, request: ReachRequest, reply: ReachReply }} Survey */

/** So many searches are kept for a level: choosing a goal, or comparing, needs no new one. */
const KEPT = 4;

/** By their requests, the last used at the end. @type {WeakMap<Level, Map<string, ReachReply>>} */
const searches = new WeakMap();

/** The held jump in the open, which settles the run speed. @param {State} state */
export const freeJumpOf = (state, /** @type {AbortSignal} */ signal) =>
  solveOne('jump', { ...heldJumpOf(state), frames: false }, signal);

/** @type {(state: State, level: Level, signal: AbortSignal) => Promise<Survey>} */
export async function survey(state, level, signal) {
  const free = await freeJumpOf(state, signal);
  const { values } = state;
  const fields = {
    character: characterOf(state, free.horizontal_speed),
    min_slack: Number(values['reach.min_slack']),
    fps: Number(values.fps),
  };
  const request = { ...fields, ...placesOf(state, level) };
  const places = ['reach.markers', 'reach.placed', 'reach.spring_height', 'cell'];
  const key = JSON.stringify([fields, places.map((name) => values[name])]);
  const kept = searches.get(level) ?? new Map();
  searches.set(level, kept);
  const reply = kept.get(key) ?? await solveOne('reach', request, signal);
  kept.delete(key);
  kept.set(key, reply);
  if (kept.size > KEPT) kept.delete(kept.keys().next().value);
  return { free, request, reply };
}
