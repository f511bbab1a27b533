// Gives the state of the page for any level of the open project, without selecting that level.
import { enterLevel } from '../level/placement.js';
import { readLevel } from '../level/read.js';

/** @import { Level } from '../../client.js' */
/** @import { Project } from '../level/project.js' */
/** @import { State } from '../state/store.js' */

/** The levels that have been read, by name. `key` identifies the files and picks that were used. */
let levelCache = { key: '', levels: /** @type {Map<string, Level>} */ (new Map()) };

/**
 * Returns the state as it would be if the level `name` were selected.
 * @type {(state: State, project: Project, name: string, signal: AbortSignal) => Promise<State>}
 */
export async function stateInLevel(state, project, name, signal) {
  if (name === project.level && state.level) return state;
  const key = JSON.stringify([project.id, project.picks]);
  const { levels } = levelCache = levelCache.key === key ? levelCache : { key, levels: new Map() };
  const levelProject = { ...project, level: name };
  const level = levels.get(name) ?? await readLevel(state, levelProject, [], signal);
  levels.set(name, level);
  return enterLevel(state, levelProject, level);
}
