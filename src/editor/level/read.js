// Reads a project through /level. If the files have changed, the user's selected level and picks
// are kept as far as they still apply, and notes describe what had to change.
import { ArcdError } from '../../client.js';
import { isRefusal } from '../api.js';
import { arcd } from '../backend.js';
import { quoteNames, rewordLevelMessage } from '../messages.js';
import { packLevel } from '../state/permalink.js';
import { ROLES, byRole, selectsLayer, withoutNegation } from './picks.js';
import { enterLevel } from './placement.js';
import { isSameFile } from './project.js';

/** @import { Level, LevelOptions } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Picks } from './picks.js' */
/** @import { Project } from './project.js' */

/**
 * Sends the project's files to /level with the given options.
 * @typedef {(options: LevelOptions) => Promise<Level>} LevelReader
 */

/**
 * Resolves to undefined if the service refuses one of the options in `fields`, which happens when
 * it names a level or a layer that does not exist.
 * @param {Promise<Level>} reading
 */
const unlessFieldRefused = (/** @type {readonly string[]} */ fields, reading) =>
  reading.catch((error) => {
    if (!(error instanceof ArcdError && fields.includes(error.field ?? ''))) throw error;
    return undefined;
  });

/** @param {Level | null} level */
const layerNames = (level) => level?.layers.map(({ name }) => name) ?? [];

/**
 * Returns the new name of `name`, given the lists of names before and after a change. If as many
 * names were added as removed, they are paired in order. Otherwise it returns undefined.
 * @type {(name: string, before: string[], now: string[]) => string | undefined}
 */
function findRenamed(name, before, now) {
  const [removed, added] = [[before, now], [now, before]]
    .map(([list, other]) => list.filter((each) => !other.includes(each)));
  return removed.length === added.length ? added[removed.indexOf(name)] : undefined;
}

/**
 * Reads the selected level with guessed picks. If that level is gone, it reads the renamed one or
 * else the first, appends to `notes`, and updates `project.placedIn`.
 * @type {(read: LevelReader, project: Project, notes: string[]) => Promise<Level>}
 */
async function findLevel(read, project, notes) {
  const { level: name = '', levels = [] } = project;
  const found = await unlessFieldRefused(['level'], read({ level: project.level }));
  if (found) return found;
  const first = await read({});
  const newName = findRenamed(name, levels, first.levels);
  notes.push(newName
    ? `The level “${name}” is now “${newName}”.`
    : `There is no level “${name}” here, so this is “${first.name}”.`);
  if (newName && project.placedIn === name) project.placedIn = newName;
  if (!newName && project.placedIn === true) project.placedIn = false;
  return newName ? read({ level: newName }) : first;
}

/**
 * Returns the picks with renamed layers under their new names, and appends to `notes`.
 * @type {(picks: Picks, before: string[], now: string[], notes: string[]) => Picks}
 */
function followRenamedLayers(picks, before, now, notes) {
  return byRole((role) => picks[role].map((selector) => {
    const name = before.find((layer) => selectsLayer(selector, layer) && !now.includes(layer));
    const newName = name && findRenamed(name, before, now);
    if (!newName) return selector;
    notes.push(`The layer “${name}” is now “${newName}”, and keeps its role.`);
    return selector.replace(name, () => newName);
  }));
}

/**
 * Reads a level with only those picks that exist in it. The project keeps the other picks, since
 * its other levels may need them.
 * @type {(read: LevelReader, guess: Level, picks: Picks, notes: string[]) => Promise<Level>}
 */
async function readWithValidPicks(read, guess, picks, notes) {
  const known = guess.layers
    .flatMap(({ name, parts = [] }) => [name, ...parts.map(({ selector }) => selector)]);
  /** @type {string[]} */
  const missing = [];
  for (const selector of new Set(Object.values(picks).flat().map(withoutNegation))) {
    const exists = known.includes(selector)
      || await unlessFieldRefused(ROLES, read({ level: guess.name, solid: selector }));
    if (!exists) missing.push(selector);
  }
  const validPicks = byRole((role) =>
    picks[role].filter((text) => !missing.includes(withoutNegation(text))));
  if (missing.length) notes.push(`This level has no ${quoteNames(missing)}. The other picks hold.`);
  const hasNoSolidPick = picks.solid.length > 0 && validPicks.solid.length === 0;
  if (hasNoSolidPick) notes.push('What is solid here is a guess.');
  return read({
    level: guess.name, ...validPicks, solid: hasNoSolidPick ? undefined : validPicks.solid,
  });
}

/**
 * Reads the project's selected level, and appends messages for the user to `notes`. It may modify
 * `project`, so pass a copy. It rejects if the service refuses the files.
 * @type {(state: State, project: Project, notes: string[], signal: AbortSignal) => Promise<Level>}
 */
export async function readLevel({ readFrom: last, level: before }, project, notes, signal) {
  /** @type {LevelReader} */
  const read = (options) => arcd.level({ files: project.files }, { ...options, signal });
  const { level, picks } = project;
  const asPicked = picks
    && await unlessFieldRefused(['level', ...ROLES], read({ level, ...picks }));
  if (asPicked) return asPicked;

  const guess = await findLevel(read, project, notes);
  const [old, now] = [layerNames(before), layerNames(guess)];
  if (picks && project.placedIn === guess.name) {
    project.picks = followRenamedLayers(picks, old, now, notes);
  }
  const hasSameLayers = last?.picks && !last.isSample && !isSameFile(last.name, project.name)
    && JSON.stringify(old) === JSON.stringify(now);
  if (!picks && hasSameLayers) {
    project.picks = last.picks;
    notes.push(`It has the layers of ${last.name}, and takes over its picks.`);
  }
  return project.picks ? readWithValidPicks(read, guess, project.picks, notes) : guess;
}

/**
 * Returns the state after reading its project. If the service refuses the files, the previous level
 * stays open and `levelError` says why. If a file is missing, or there is no previous level, the
 * state has no level and `project.lack` says why.
 * @type {(state: State, signal: AbortSignal) => Promise<State>}
 */
export async function readProject(state, signal) {
  if (!state.project) return enterLevel(state, null, null);
  /** @type {string[]} */
  const notes = [];
  const project = { ...state.project, packed: undefined, lack: undefined, notes };
  /** @type {(lack: string) => State} */
  const withoutLevel = (lack) => {
    const waiting = { ...project, lack };
    return { ...state, project: waiting, readFrom: waiting, level: null };
  };
  if (Object.keys(project.files).length === 0) {
    return withoutLevel(`This link lacks its level. Drop ${project.name} here, with its tilesets, `
      + 'templates or level files if it has any.');
  }
  try {
    const level = await readLevel(state, project, notes, signal);
    const summary = { level: level.name, levels: level.levels, packed: await packLevel(level) };
    return enterLevel(state, { ...project, ...summary }, level);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const isIncomplete = error.code === 'missing' && error.field === 'files';
    if (isIncomplete || state.readFrom === undefined) {
      return withoutLevel(rewordLevelMessage(error.message));
    }
    return { ...state, project: state.readFrom, levelError: rewordLevelMessage(error.message) };
  }
}
