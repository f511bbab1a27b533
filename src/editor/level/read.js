// Reads a project through /level. If the files have changed, the user's selected level and picks
// are kept as far as they still apply, and notes describe what had to change.
import { isRefusal } from '../api.js';
import { rewordLevelMessage } from '../messages.js';
import { checksumOf, packLevel } from '../state/packed-level.js';
import { baseName, pathsOfKind } from './files.js';
import { importLevel, readerOf, unlessFieldRefused } from './import.js';
import { isJoined } from './options.js';
import { SELECTOR_OPTIONS, byRole, selectsLayer } from './picks.js';
import { enterLevel } from './placement.js';
import { familyOf, fileNameOf, hasFiles, projectBeforeDrop } from './project.js';

/** @import { ArcdError, Level } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { LevelReader } from './import.js' */
/** @import { Picks } from './picks.js' */
/** @import { Project } from './project.js' */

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
 * Reads the selected level with guessed roles. If that level is gone, it reads the renamed one or
 * else the first, appends to `notes`, and updates `project.placedIn`.
 * @type {(read: LevelReader, project: Project, notes: string[]) => Promise<Level>}
 */
async function findLevel(read, project, notes) {
  const { level: name, levels = [] } = project;
  // The service has no default among several joined worlds.
  const readFirst = () => read({ level: isJoined(project) ? 0 : undefined });
  if (name === undefined) return readFirst();
  const found = await unlessFieldRefused(['level'], read({ level: name }));
  if (found) return found;
  const first = await readFirst();
  const newName = findRenamed(name, levels, first.levels)
    ?? first.levels.find((each) => baseName(each) === baseName(name));
  notes.push(newName
    ? `The level “${name}” is now “${newName}”.`
    : `There is no level “${name}” here, so this is “${first.name}”.`);
  if (newName && project.placedIn === name) project.placedIn = newName;
  if (!newName && project.placedIn === true) project.placedIn = false;
  return newName ? read({ level: newName }) : first;
}

/**
 * Returns the picks with renamed layers under their new names, and appends to `notes`.
 * @type {(picks: Picks, before: Level | null, guess: Level, notes: string[]) => Picks}
 */
function followRenamedLayers(picks, before, guess, notes) {
  const [old, now] = [layerNames(before), layerNames(guess)];
  /** @param {string | undefined} name */
  function newNameOf(name) {
    const newName = name && findRenamed(name, old, now);
    const layer = guess.layers.find((each) => each.name === newName);
    // A hazard that is added while another layer is removed must not take that layer's role.
    if (!layer || layer.role === 'hazard') return undefined;
    const message = `The layer “${name}” is now “${newName}”, and keeps its role.`;
    if (!notes.includes(message)) notes.push(message);
    return layer.name;
  }
  const { selectors, corrections } = picks;
  return old.every((name) => now.includes(name))
    ? picks
    : {
        ...picks,
        corrections: corrections
          ?.map(([role, layer, ...part]) => [role, newNameOf(layer) ?? layer, ...part]),
        selectors: selectors && byRole((role) => selectors[role].map((selector) => {
          const name = old.find((layer) => selectsLayer(selector, layer) && !now.includes(layer));
          return name ? selector.replace(name, () => newNameOf(name) ?? name) : selector;
        })),
      };
}

/**
 * Returns the picks of the last project if a newly opened one has the same layers, and appends to
 * `notes`.
 * @type {(last: Project, before: Level | null, project: Project, guess: Level, notes: string[])
 *   => Picks | undefined}
 */
function inheritedPicks(last, before, project, guess, notes) {
  const { corrections, selectors, hatches } = last.picks ?? {};
  const isNew = project.placedIn === undefined && familyOf(last) !== familyOf(project);
  const hasSameLayers = JSON.stringify(layerNames(before)) === JSON.stringify(layerNames(guess));
  if (!isNew || !hasSameLayers || last.isSample || !(corrections || selectors)) return undefined;
  notes.push(`It has the layers of ${last.name}, and takes over its picks.`);
  return { corrections, selectors, hatches };
}

/**
 * Reads the project's selected level, and appends messages for the user to `notes`. It may modify
 * `project`, so pass a copy. It rejects if the service refuses the files.
 * @type {(state: State, project: Project, notes: string[], signal: AbortSignal) => Promise<Level>}
 */
export async function readLevel({ readFrom: last, level: before }, project, notes, signal) {
  const guess = await findLevel(readerOf(project, signal), project, notes);
  const { picks } = project;
  if (picks && project.placedIn === guess.name) {
    project.picks = followRenamedLayers(picks, before, guess, notes);
  }
  if (!picks && last) project.picks = inheritedPicks(last, before, project, guess, notes);
  if (guess.source === 'ldtk' && pathsOfKind(project.files, 'project').length === 0) {
    notes.push('Drop this level’s .ldtk project too. Only that names the IntGrid values, so '
      + 'ladders and hazards may count as solid here.');
  }
  return (await importLevel(project, guess, notes, signal)).level;
}

/**
 * Returns the state in which the project is open but has no level, for the reason `lack`.
 * @type {(state: State, project: Project, lack: string) => State}
 */
function withoutLevel(state, project, lack) {
  const waiting = { ...project, lack };
  return { ...state, project: waiting, readFrom: waiting, level: null };
}

/**
 * Returns the state after the service has refused to read `project`. The project waits if another
 * file or other options would help. Otherwise the drop or the choice is taken back.
 * @type {(state: State, project: Project, error: ArcdError) => State}
 */
function afterRefusal(state, project, { code, field, message }) {
  const text = rewordLevelMessage(message);
  const isIncomplete = code === 'missing' && field === 'files';
  const hasWrongName = code !== 'limit' && SELECTOR_OPTIONS.some((option) => option === field);
  if (isIncomplete || hasWrongName || state.readFrom === undefined) {
    return withoutLevel(state, project, text);
  }
  // What was open before a drop may have picks that the service has not read yet.
  const beforeDrop = project.files === state.readFrom?.files
    ? undefined
    : projectBeforeDrop(project);
  return { ...state, project: beforeDrop ?? state.readFrom, levelError: text };
}

/**
 * Returns whether a level is the one that the project's link was made with, or the user has since
 * chosen another level of it.
 * @type {(project: Project, level: Level) => boolean}
 */
const isAwaited = ({ awaited }, level) => awaited?.checksum === checksumOf(level)
  || level.levels.some((name) => name !== level.name && name === awaited?.level);

/**
 * Returns the state after reading its project. If the service refuses the files, the previous level
 * stays open and `levelError` says why. If a file is missing, or there is no previous level, the
 * state has no level and `project.lack` says why.
 * @type {(state: State, signal: AbortSignal) => Promise<State>}
 */
export async function readProject(state, signal) {
  if (!state.project) return enterLevel(state, null, null);
  /** @type {string[]} */
  const notes = [...state.project.dropNotes ?? []];
  const project
    = { ...state.project, packed: undefined, lack: undefined, dropNotes: undefined, notes };
  if (!hasFiles(project)) {
    return withoutLevel(state, project, `This link lacks its level. Drop ${project.name} here, `
      + 'with its tilesets, templates or level files if it has any.');
  }
  try {
    const level = await readLevel(state, project, notes, signal);
    return enterLevel(state, {
      ...project,
      name: fileNameOf({ ...project, level: level.name }),
      level: level.name,
      levels: level.levels,
      ...await packLevel(level),
      awaited: isAwaited(project, level) ? undefined : project.awaited,
    }, level);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return afterRefusal(state, project, error);
  }
}
