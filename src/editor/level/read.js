// Has the service read a project, keeping every choice that still fits its files.
import { ArcdError } from '../../client.js';
import { arcd, isRefusal } from '../api.js';
import { packLevel } from '../state/packed-level.js';
import { levelWords, listed } from '../words.js';
import { ROLES, bare, byRole, isOf } from './picks.js';
import { enter } from './place.js';
import { isSameFile } from './project.js';

/** @import { Level, LevelOptions } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Picks } from './picks.js' */
/** @import { Project } from './project.js' */

/** @typedef {(options: LevelOptions) => Promise<Level>} Ask */

/** Undefined if one of these options names what is not there. @param {Promise<Level>} reading */
const unless = (/** @type {readonly string[]} */ fields, reading) => reading.catch((error) => {
  if (!(error instanceof ArcdError && fields.includes(error.field ?? ''))) throw error;
  return undefined;
});

/** @param {Level | null} level */
const layersOf = (level) => level?.layers.map(({ name }) => name) ?? [];

/**
 * The new name of what stands where `name` stood, if nothing else can be meant.
 * @type {(name: string, before: string[], now: string[]) => string | undefined}
 */
function successor(name, before, now) {
  const [gone, come] = [[before, now], [now, before]]
    .map(([list, other]) => list.filter((each) => !other.includes(each)));
  return gone.length === come.length ? come[gone.indexOf(name)] : undefined;
}

/**
 * The chosen level as the service guesses it. `project` is brought up to date.
 * @type {(ask: Ask, project: Project, notes: string[]) => Promise<Level>}
 */
async function findLevel(ask, project, notes) {
  const { level: name = '', levels = [] } = project;
  const found = await unless(['level'], ask({ level: project.level }));
  if (found) return found;
  const first = await ask({});
  const heir = successor(name, levels, first.levels);
  notes.push(heir
    ? `The level “${name}” is now “${heir}”.`
    : `There is no level “${name}” here, so this is “${first.name}”.`);
  if (heir && project.placedIn === name) project.placedIn = heir;
  if (!heir && project.placedIn === true) project.placedIn = false;
  return heir ? ask({ level: heir }) : first;
}

/** @type {(picks: Picks, before: string[], now: string[], notes: string[]) => Picks} */
function followLayers(picks, before, now, notes) {
  return byRole((role) => picks[role].map((selector) => {
    const name = before.find((layer) => isOf(selector, layer) && !now.includes(layer));
    const heir = name && successor(name, before, now);
    if (!heir) return selector;
    notes.push(`The layer “${name}” is now “${heir}”, and keeps its role.`);
    return selector.replace(name, () => heir);
  }));
}

/**
 * Reads with those picks that the level has a use for. The others stay for the levels that do.
 * @type {(ask: Ask, guess: Level, picks: Picks, notes: string[]) => Promise<Level>}
 */
async function readFitting(ask, guess, picks, notes) {
  const known = guess.layers
    .flatMap(({ name, parts = [] }) => [name, ...parts.map(({ selector }) => selector)]);
  /** @type {string[]} */
  const lacking = [];
  for (const selector of new Set(Object.values(picks).flat().map(bare))) {
    const fits = known.includes(selector)
      || await unless(ROLES, ask({ level: guess.name, solid: selector }));
    if (!fits) lacking.push(selector);
  }
  const fitting = byRole((role) => picks[role].filter((text) => !lacking.includes(bare(text))));
  if (lacking.length) notes.push(`This level has no ${listed(lacking)}. The other picks hold.`);
  const isLost = picks.solid.length > 0 && fitting.solid.length === 0;
  if (isLost) notes.push('What is solid here is a guess.');
  return ask({ level: guess.name, ...fitting, solid: isLost ? undefined : fitting.solid });
}

/**
 * `project` is a copy, which is brought up to date.
 * @type {(state: State, project: Project, notes: string[], signal: AbortSignal) => Promise<Level>}
 */
export async function readLevel({ readFrom: last, level: before }, project, notes, signal) {
  /** @type {Ask} */
  const ask = (options) => arcd.level({ files: project.files }, { ...options, signal });
  const { level, picks } = project;
  const asPicked = picks && await unless(['level', ...ROLES], ask({ level, ...picks }));
  if (asPicked) return asPicked;

  const guess = await findLevel(ask, project, notes);
  const [old, now] = [layersOf(before), layersOf(guess)];
  if (picks && project.placedIn === guess.name) {
    project.picks = followLayers(picks, old, now, notes);
  }
  const isAlike = last?.picks && !last.isSample && !isSameFile(last.name, project.name)
    && JSON.stringify(old) === JSON.stringify(now);
  if (!picks && isAlike) {
    project.picks = last.picks;
    notes.push(`It has the layers of ${last.name}, and takes over its picks.`);
  }
  return project.picks ? readFitting(ask, guess, project.picks, notes) : guess;
}

/**
 * The state with its project read. Files that are refused leave the open level as it is.
 * @type {(state: State, signal: AbortSignal) => Promise<State>}
 */
export async function readProject(state, signal) {
  if (!state.project) return enter(state, null, null);
  /** @type {string[]} */
  const notes = [];
  const project = { ...state.project, packed: undefined, lack: undefined, notes };
  /** @type {(lack: string) => State} */
  const lacking = (lack) => {
    const waiting = { ...project, lack };
    return { ...state, project: waiting, readFrom: waiting, level: null };
  };
  if (Object.keys(project.files).length === 0) {
    return lacking(`This link lacks its level. Drop ${project.name} here, with its tilesets, `
      + 'templates or level files if it has any.');
  }
  try {
    const level = await readLevel(state, project, notes, signal);
    const read = { level: level.name, levels: level.levels, packed: await packLevel(level) };
    return enter(state, { ...project, ...read }, level);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const isIncomplete = error.code === 'missing' && error.field === 'files';
    if (isIncomplete || state.readFrom === undefined) return lacking(levelWords(error.message));
    return { ...state, project: state.readFrom, levelError: levelWords(error.message) };
  }
}
