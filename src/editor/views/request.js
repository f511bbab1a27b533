// From a state to requests, and to their replies.
import { ArcdError } from '../../client.js';
import { arcd } from '../api.js';
import { FIELDS } from '../state/fields.js';

/** @import { ReachReply, ReachRequest, Replies, Requests, Solver } from '../../client.js' */
/** @import { State } from '../state/store.js' */

/** @typedef {Requests & { reach: ReachRequest }} Questions */

/**
 * The object that the fields under one name spell out.
 * @type {(state: State, group: string) => any}
 */
export function fieldsOf(state, group) {
  /** @type {Record<string, any>} */
  const request = {};
  for (const { key, when } of FIELDS.values()) {
    const [first, ...path] = key.split('.');
    if (first !== group || state.values[key] === null || when?.(state) === false) continue;
    let parent = request;
    for (const [i, name] of path.slice(0, -1).entries()) {
      parent = parent[name] ??= path[i + 1] === '0' ? [] : {};
    }
    parent[path[path.length - 1]] = state.values[key];
  }
  return request;
}

/** A solver's request, without the level or an engine. @type {(state: State, of: Solver) => any} */
export function requestOf(state, solver) {
  const { fps, y_axis: axis } = state.values;
  return { ...fieldsOf(state, solver), body: undefined, engine: undefined, fps, y_axis: axis };
}

/** @param {State} state */
export function bodyOf({ view, values }) {
  const key = `${view === 'reach' ? 'jump' : view}.body`;
  return { width: Number(values[`${key}.width`]), height: Number(values[`${key}.height`]) };
}

/** The fields that put a request in the open level, if there is one. @param {State} state */
export const levelOf = (state) => (state.level ? { level: state.level, body: bodyOf(state) } : {});

/**
 * Solves one request. It goes as a batch, since browsers log every 4xx reply as an error.
 * @template {keyof Questions} S
 * @param {S} solver
 * @param {Questions[S]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<(Replies & { reach: ReachReply })[S]>}
 */
export async function solveOne(solver, request, signal) {
  /** @type {any[]} */
  const [reply] = await arcd.batch(/** @type {any} */ (solver), [request], { signal });
  if (reply instanceof ArcdError) throw reply;
  return reply;
}

/**
 * Solves a request in the level, and in the open. With no level the two replies are one.
 * @template {Solver} S
 * @param {S} solver
 * @param {Requests[S]} request
 * @param {State} state
 * @param {AbortSignal} signal
 * @param {boolean} [needsLevel] The level shapes the answer, so there is none in the open.
 */
export async function solveBoth(solver, request, state, signal, needsLevel = false) {
  /** @type {any} */
  const placed = { ...request, ...levelOf(state) };
  /** @type {any} */
  const open = { ...request, frames: false };
  const [reply, free] = await Promise.all([
    solveOne(solver, placed, signal),
    state.level && !needsLevel ? solveOne(solver, open, signal) : null,
  ]);
  return { request: placed, reply, free: free ?? reply };
}
