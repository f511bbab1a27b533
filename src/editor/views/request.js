// Builds the service's requests from a state, and sends them. A "free flight" is a request solved
// without the level, so that nothing obstructs it.
import { throwIfError } from '../api.js';
import { arcd } from '../backend.js';
import { roundDigits } from '../numbers.js';
import { upSign } from '../state/edit.js';
import { FIELDS } from '../state/fields.js';

/** @import { Character, JumpReply, JumpRequest, ReachReply } from '../../client.js' */
/** @import { FrameReplies, FrameRequests, ReachRequest } from '../../client.js' */
/** @import { Requests, Solver } from '../../client.js' */
/** @import { State } from '../state/store.js' */

/**
 * The request type of each solver, by the solver's name.
 * @typedef {FrameRequests & { reach: ReachRequest }} SolverRequests
 */

/**
 * Builds a nested object from the fields whose keys start with `group`. For example,
 * `jump.events.0.time` becomes `events[0].time`. Fields that are null or do not apply are left out.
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

/**
 * Returns a solver's request, without the level, the body or an engine.
 * @type {(state: State, solver: Solver) => any}
 */
export function requestOf(state, solver) {
  const { fps, y_axis: axis } = state.values;
  return { ...fieldsOf(state, solver), body: undefined, engine: undefined, fps, y_axis: axis };
}

/**
 * Returns the size of the current view's hit box. The Reach view uses the Jump view's.
 * @param {State} state
 */
export function bodyOf({ view, values }) {
  const key = `${view === 'reach' ? 'jump' : view}.body`;
  return { width: Number(values[`${key}.width`]), height: Number(values[`${key}.height`]) };
}

/**
 * Returns the `level` and `body` request fields, or an empty object if no level is open.
 * @param {State} state
 */
export const levelFields = (state) =>
  (state.level ? { level: state.level, body: bodyOf(state) } : {});

/**
 * Solves one request, and rejects with an ArcdError if it is refused. It is sent as a batch of one,
 * because browsers log every 4xx reply as an error in the console.
 * @template {keyof SolverRequests} S
 * @param {S} solver
 * @param {SolverRequests[S]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<(FrameReplies & { reach: ReachReply })[S]>}
 */
export async function solveOne(solver, request, signal) {
  /** @type {any[]} */
  const [reply] = await arcd.batch(/** @type {any} */ (solver), [request], { signal });
  return throwIfError(reply);
}

/**
 * Solves a request both in the level (`reply`) and as a free flight (`freeFlight`). Without a level
 * the two are the same object. The returned `request` is the one that includes the level.
 * @template {Solver} S
 * @param {S} solver
 * @param {Requests[S]} request
 * @param {State} state
 * @param {AbortSignal} signal
 * @param {boolean} [needsLevel] Skips the free flight, for a request that is meaningless without
 *   the level. `freeFlight` is then the same as `reply`.
 */
export async function solveWithFreeFlight(solver, request, state, signal, needsLevel = false) {
  /** @type {any} */
  const inLevel = { ...request, ...levelFields(state) };
  /** @type {any} */
  const withoutLevel = { ...request, frames: false };
  const [reply, freeFlight] = await Promise.all([
    solveOne(solver, inLevel, signal),
    state.level && !needsLevel ? solveOne(solver, withoutLevel, signal) : null,
  ]);
  return { request: inLevel, reply, freeFlight: freeFlight ?? reply };
}

/**
 * Returns the air jumps that are switched on, each with a height or else an upward speed.
 * @type {(state: State) => Character['air_jumps']}
 */
function airJumpsOf(state) {
  const bySpeed = fieldsOf(state, 'character').air_jumps;
  return fieldsOf(state, 'jump').events?.map(
    (/** @type {{ height?: number }} */ { height }, /** @type {number} */ i) =>
      bySpeed?.[i] ?? { height });
}

/**
 * Returns the change that leaves a jump with only one of the two fields that set its fall.
 * @param {JumpRequest} jump
 */
const fallOf = (jump) => (jump.fall_time === undefined ? {} : { fall_multiplier: undefined });

/**
 * Returns the /jump request for a jump with the button held throughout, without the level.
 * @type {(state: State) => JumpRequest}
 */
export function heldJumpOf(state) {
  /** @type {JumpRequest} */
  const request = requestOf(state, 'jump');
  const events = airJumpsOf(state)?.map(({ height, velocity }, i) => ({
    time: Number(request.events?.[i].time),
    height,
    velocity: velocity && upSign(state) * Math.abs(velocity),
    press: true,
  }));
  return { ...request, ...fallOf(request), events, release: undefined };
}

/**
 * Returns the values that the free-flight held jump gives the unpinned fields.
 * @param {JumpReply} freeFlight
 */
export const solvedJumpFields = (freeFlight) => ({
  'jump.height': freeFlight.height,
  'jump.apex_time': freeFlight.apex_time,
  'jump.gravity': Math.abs(freeFlight.gravity),
  'jump.initial_velocity': Math.abs(freeFlight.initial_velocity),
  'jump.distance': freeFlight.distance,
  'jump.horizontal_speed': freeFlight.horizontal_speed,
});

/**
 * Returns the Jump view's fields as a character for /reach or /controller.
 * @param {State} state
 * @param {number} speed The held jump's horizontal speed, whether pinned or solved.
 * @returns {Character}
 */
export function characterOf(state, speed) {
  const { release: cut = {}, ...jump } = fieldsOf(state, 'jump');
  const perJumpFields = ['distance', 'horizontal_speed', 'landing_height', 'events', 'origin'];
  for (const name of [...perJumpFields, 'body', 'engine']) delete jump[name];
  delete cut.time;
  if (Object.keys(cut).length) jump.release = cut;
  if (jump.fall_multiplier === 1) delete jump.fall_multiplier;
  const moves = fieldsOf(state, 'character');
  delete moves.file;
  /** @param {any} move */
  const ifEnabled = ({ enabled, ...fields }) => (enabled ? fields : undefined);
  return {
    jump: { ...jump, ...fallOf(jump) },
    run_speed: roundDigits(Math.abs(speed)),
    body: bodyOf({ ...state, view: 'jump' }),
    ...moves,
    air_jumps: airJumpsOf(state),
    wall_jump: ifEnabled(moves.wall_jump),
    dash: ifEnabled(moves.dash),
    drop_through: moves.drop_through || undefined,
  };
}
