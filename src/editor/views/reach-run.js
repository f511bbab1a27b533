// The run that the Reach view plays: the search's own playthrough, or a run to one place. Either is
// played by /play, so the stage shows the frames that its keys really give.
import { unlessRefused } from '../api.js';
import { gameOf, playInputs } from '../play/run.js';
import { solveOne } from './request.js';

/** @import { Input, Playthrough, ReachRequest, Rectangle } from '../../client.js' */
/** @import { Run } from '../play/run.js' */
/** @import { ReachSearch } from './reach-search.js' */

/**
 * The inputs that lead to each place that has been asked for, by the search's playthrough and the
 * place's JSON.
 * @type {WeakMap<Playthrough, Map<string, readonly Input[]>>}
 */
const inputsCache = new WeakMap();

/**
 * Returns the inputs of a run that ends where it first touches `place`, by a search in which that
 * is the only exit. If there is no such run, they are those of the playthrough.
 * @type {(search: ReachSearch, place: Rectangle, signal: AbortSignal) => Promise<readonly Input[]>}
 */
async function inputsTo({ request, reply }, { x, y, width, height }, signal) {
  const exit = { x, y, width, height };
  const edges = request.edges && Object.fromEntries(Object.entries(request.edges)
    .map(([side, kind]) => [side, kind === 'exit' ? 'open' : kind]));
  /** @type {ReachRequest} */
  const toPlace = { ...request, goals: undefined, exit, exit_mode: 'touch', edges };
  const cache = inputsCache.get(reply.playthrough) ?? new Map();
  inputsCache.set(reply.playthrough, cache);
  const key = JSON.stringify(exit);
  if (!cache.has(key)) {
    const found = await unlessRefused(solveOne('reach', toPlace, signal));
    cache.set(key, (found?.complete ? found : reply).playthrough.inputs);
  }
  return cache.get(key);
}

/**
 * Plays the run to a place or, without one, the playthrough. A run that is too long for /play is
 * replaced by one with no inputs, which still has the layout.
 * @type {(search: ReachSearch, place: Rectangle | undefined, signal: AbortSignal) => Promise<Run>}
 */
export async function runOf(search, place, signal) {
  const { start: { x, y }, playthrough } = search.reply;
  const game = { ...gameOf(search.request), start: { x, y } };
  const inputs = place ? await inputsTo(search, place, signal) : playthrough.inputs;
  return await unlessRefused(playInputs(game, inputs, signal)) ?? playInputs(game, [], signal);
}
