// Finds the /level options for one level of a project, and reads it with them. The level is read
// first as the service guesses it, then with the options that it is given, and last with the user's
// corrections. A step that has nothing to add is skipped.
import { ArcdError } from '../../client.js';
import { arcd } from '../backend.js';
import { quoteNames } from '../messages.js';
import { foldCase } from './files.js';
import { givenOptionsOf, isJoined } from './options.js';
import {
  ROLES, byRole, correctedSelectors, roleOf, selectorOf, shownRoleOf, withoutNegation,
} from './picks.js';

/** @import { Level, LevelOptions } from '../../client.js' */
/** @import { Files } from './files.js' */
/** @import { Correction, Probe, Selectors } from './picks.js' */
/** @import { Project } from './project.js' */

/**
 * Sends the project's files to /level with the given options.
 * @typedef {(options: LevelOptions) => Promise<Level>} LevelReader
 */

/** How many replies are kept for each set of files, so that a pick need not repeat every step. */
const MAX_CACHED_REPLIES = 6;

/**
 * The replies by their options, with the most recently used last.
 * @type {WeakMap<Files, Map<string, Level>>}
 */
const replyCache = new WeakMap();

/** @type {(project: Project, signal?: AbortSignal) => LevelReader} */
export const readerOf = (project, signal) => async (options) => {
  const { files } = project;
  const all = { ...options, join: isJoined(project) || undefined };
  const [key, cache] = [JSON.stringify(all), replyCache.get(files) ?? new Map()];
  replyCache.set(files, cache);
  const level = cache.get(key) ?? await arcd.level({ files }, { ...all, signal });
  cache.delete(key);
  cache.set(key, level).set(JSON.stringify({ ...all, level: level.name }), level);
  for (const old of [...cache.keys()].slice(0, -MAX_CACHED_REPLIES)) cache.delete(old);
  return level;
};

/**
 * Resolves to undefined if the service refuses one of the options in `fields`, which happens when
 * it names a level or a layer that does not exist.
 * @param {Promise<Level>} reading
 */
export const unlessFieldRefused = (/** @type {readonly string[]} */ fields, reading) =>
  reading.catch((error) => {
    if (!(error instanceof ArcdError && fields.includes(error.field ?? ''))) throw error;
    return undefined;
  });

/** @type {(read: LevelReader, selector: string) => Promise<Level | undefined>} */
const readAlone = (read, selector) =>
  unlessFieldRefused(ROLES, read({ ...byRole(() => []), hazard: [selector] }));

/**
 * Returns those of the selectors that the level lacks, and appends to `notes`. The project keeps
 * them, since its other levels may need them.
 * @type {(read: LevelReader, guess: Level, selectors: string[], notes: string[])
 *   => Promise<string[]>}
 */
async function findMissing(read, guess, selectors, notes) {
  const known = guess.layers
    .flatMap(({ name, parts = [] }) => [name, ...parts.map(({ selector }) => selector)]);
  const missing = [];
  for (const selector of new Set(selectors)) {
    if (!known.includes(selector) && !await readAlone(read, selector)) missing.push(selector);
  }
  if (missing.length) notes.push(`This level has no ${quoteNames(missing)}. The other picks hold.`);
  return missing;
}

/**
 * Returns the selectors that exist in the level. If none of the solids does, they are guessed.
 * @type {(read: LevelReader, guess: Level, selectors: Selectors, notes: string[])
 *   => Promise<Partial<Selectors>>}
 */
async function existingSelectors(read, guess, selectors, notes) {
  const named = Object.values(selectors).flat().map(withoutNegation);
  const missing = await findMissing(read, guess, named, notes);
  const existing = byRole((role) =>
    selectors[role].filter((text) => !missing.includes(withoutNegation(text))));
  if (selectors.solid.length === 0 || existing.solid.length > 0) return existing;
  notes.push('What is solid here is a guess.');
  return { ...existing, solid: undefined };
}

/**
 * Returns the corrections that apply to a level, with its own spelling of each layer's name.
 * @type {(read: LevelReader, guess: Level, all: Correction[], notes: string[])
 *   => Promise<Correction[]>}
 */
async function existingCorrections(read, guess, all, notes) {
  const missing = await findMissing(read, guess, all.map(selectorOf), notes);
  const names = guess.layers.map(({ name }) => name);
  return all.filter((correction) => !missing.includes(selectorOf(correction)))
    .flatMap(([role, layer, part]) => names
      // As in /level, a name that no layer has exactly may differ in case, or leave out its group.
      .filter((name) => (names.includes(layer)
        ? name === layer
        : `/${foldCase(name)}`.replace(/@\d+$/, '').endsWith(`/${foldCase(layer)}`)))
      .map((name) => /** @type {Correction} */ ([role, name, part])));
}

/**
 * Returns a message for each layer whose latest correction did not take full effect.
 * @type {(level: Level, corrections: Correction[]) => string[]}
 */
const failedCorrections = (level, corrections) => level.layers.flatMap((layer) => {
  const last = corrections.findLast(([, name]) => name === layer.name);
  const part = layer.parts?.find(({ name }) => name === last?.[2]);
  if (!last || (last[2] !== undefined && !part) || !(part ?? layer).count) return [];
  const role = shownRoleOf(level, layer, part);
  if (role === roleOf(last) || (role === 'mixed' && !part)) return [];
  return role === 'none'
    ? `“${selectorOf(last)}” stays off. It holds only points, or things that the file says do `
    + 'not collide.'
    : `“${selectorOf(last)}” keeps a role that the file or the given options set. Pick again, or `
      + 'pick its parts, to overrule that.';
});

/**
 * Returns a message if the guess finds hazards that the given options leave off.
 * @type {(guess: Level, level: Level, corrections: Correction[]) => string[]}
 */
function overlookedHazards(guess, level, corrections) {
  /** @type {(from: Level, role: string) => string[]} */
  const withRole = ({ layers }, role) => layers
    .filter(({ name }) => !corrections.some(([, layer]) => layer === name))
    .flatMap((layer) => [{ ...layer, selector: layer.name }, ...layer.parts ?? []])
    .filter((each) => each.role === role).map(({ selector }) => selector);
  const off = withRole(level, 'none');
  const [first] = withRole(guess, 'hazard').filter((selector) => off.includes(selector));
  return first ? [`“${first}” looks like a hazard, but is off.`] : [];
}

/**
 * Reads the level of which `guess` is the unaided reading, with the project's picks. Messages for
 * the user are appended to `notes`. It rejects if the service refuses the given options.
 * @type {(project: Project, guess: Level, notes: string[], signal?: AbortSignal)
 *   => Promise<{ level: Level, options: LevelOptions }>}
 */
export async function importLevel(project, guess, notes, signal) {
  /** @type {LevelReader} */
  const read = (options) => readerOf(project, signal)({ level: guess.name, ...options });
  const { selectors, corrections: all = [] } = project.picks ?? {};
  let options = /** @type {LevelOptions} */ ({
    ...givenOptionsOf(project, guess.name),
    ...selectors && await existingSelectors(read, guess, selectors, notes),
  });
  let level = await read(options);
  const corrections = await existingCorrections(read, guess, all, notes);
  if (corrections.length > 0 && !level.options) {
    notes.push('The roles in this level take too many names to list, so picks cannot change them.');
  } else if (corrections.length > 0) {
    /** @type {Probe} */
    const probe = async (selector, layer) =>
      (await readAlone(read, selector))?.layers.find(({ name }) => name === layer);
    options = { ...options, ...await correctedSelectors(level, corrections, probe, notes) };
    level = await read(options);
    notes.push(...failedCorrections(level, corrections));
  }
  notes.push(...overlookedHazards(guess, level, corrections));
  return { level, options };
}

/**
 * Returns the options with which the page reads the level `name` of a project, as `import` of an
 * arcd.json takes them. Selectors are joined by commas, and "," selects nothing. A role that is
 * left out is guessed. The project must have its files. It rejects if the service refuses them.
 * @type {(project: Project, name: string, signal?: AbortSignal)
 *   => Promise<Record<string, string | true>>}
 */
export async function levelOptionsOf(project, name, signal) {
  const guess = await readerOf(project, signal)({ level: name });
  const { options } = await importLevel(project, guess, [], signal);
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value)
    .map(([option, value]) => [option, value === true || String(value) || ',']));
}
