// Applies a project file (arcd.json) to the levels in the page, as `arcd check` does. When the file
// is opened, whatever the page has a control for goes into that control. The rest is kept in the
// field `reach.file`, and this module works out what it means for each level.
import { fileOfLevel, pathsOfKind } from '../level/files.js';
import { matchesLevel } from '../level/options.js';
import { isRecord } from '../state/field-types.js';
import { jsonValueOf } from '../state/fields.js';

/** @import { Level } from '../../client.js' */
/** @import { Project } from '../level/project.js' */
/** @import { State } from '../state/store.js' */

/** @typedef {Record<string, any>} Settings */

/**
 * What is kept of a project file. All but the first three members are the file's own.
 * @typedef {object} ProjectFile
 * @property {string} name The file's name.
 * @property {string} folder The folder that it was dropped in, with a final "/", or "".
 * @property {string} [lacks] The path of its character file, while that has not been dropped.
 * @property {string[]} levels
 * @property {string[]} [skip]
 * @property {string[]} [fail_on]
 * @property {string} [$schema]
 * @property {Settings} [import]
 * @property {Settings} [reach]
 * @property {Record<string, Settings>} [overrides] In these, `replaces` is the path of the file
 *   that `character` came from. Such a character takes the place of the project's.
 */

/**
 * Where a level is saved: the path of its file and, in an LDtk project, its name there.
 * @typedef {{ path: string, name?: string }} LevelAddress
 */

/** @type {(state: State) => ProjectFile | null} */
export const projectFileOf = (state) => jsonValueOf(state, 'reach.file');

/**
 * Returns where one of the project's levels is saved. A joined world has only a path.
 * @type {(project: Project, level: Level) => LevelAddress}
 */
export function addressOf(project, { name, source, rooms }) {
  const { files } = project;
  const identifier = JSON.stringify(name.slice(name.indexOf('/') + 1));
  const holder = source === 'ldtk'
    && pathsOfKind(files, 'project').find((path) => files[path].includes(identifier));
  const path = holder || (fileOfLevel(files, name) ?? project.name);
  return source !== 'ldtk' || rooms || /\.ldtkl$/i.test(path) ? { path } : { path, name };
}

/**
 * Returns whether a pattern such as "levels/*.tmx" or "world.ldtk#Boss*" matches a level, if only
 * as many folders are compared as both have.
 * @type {(pattern: string, address: LevelAddress) => boolean}
 */
const matchesEnd = (pattern, { path, name = '' }) =>
  matchesLevel(pattern, { name: path, files: {} }, name);

const WILDCARD = /[*?[]/;

/** @param {string} path */
export const depthOf = (path) => path.split('/').length;

/**
 * Returns whether a pattern matches a level whose whole path is known.
 * @type {(pattern: string, address: LevelAddress) => boolean}
 */
const matchesWhole = (pattern, address) => matchesEnd(pattern, address)
  && [...pattern.matchAll(/#|$/g)].some(({ index }) =>
    depthOf(pattern.slice(0, index)) === depthOf(address.path));

/**
 * Returns the paths that a dropped file may have, seen from the project file. A browser tells only
 * the part of a path that is inside a dropped folder, so the rest comes from the patterns in
 * `levels`, and may have wildcards. There is none if no pattern matches.
 * @type {(file: ProjectFile, path: string) => string[]}
 */
function possiblePaths({ levels, folder }, path) {
  const inside = folder && path.startsWith(folder) && path.slice(folder.length);
  const parts = path.split('/');
  return [...new Set(levels.flatMap((pattern) => {
    if (inside && !/^(\/|\.\.|\w:)/.test(pattern)) {
      return matchesWhole(pattern, { path: inside }) ? inside : [];
    }
    return matchesEnd(pattern, { path })
      ? pattern.split('/').map((part, i, { length }) =>
          (WILDCARD.test(part) && parts[parts.length - length + i]) || part).join('/')
      : [];
  }))];
}

/**
 * What a project file says of one of its levels.
 * @typedef {object} Listing
 * @property {ProjectFile} file
 * @property {LevelAddress} address With the path as the project file has it.
 * @property {[key: string, override: Settings][]} overrides Those that apply, in order.
 * @property {boolean} isSkipped
 * @property {string} [doubt] The key of an override that may or may not apply, because the level's
 *   folder is not known.
 */

/**
 * Looks a level up in a project file. Returns undefined if the file does not list it.
 * @type {(file: ProjectFile, address: LevelAddress) => Listing | undefined}
 */
export function findListing(file, { path: dropped, name }) {
  const paths = possiblePaths(file, dropped);
  if (paths.length === 0) return undefined;
  const address = { path: paths[0], name };
  const entries = Object.entries({ ...file.overrides });
  const isCertain = paths.length === 1 && !/[*?[].*\//.test(paths[0]);
  /** @param {string} key */
  const applies = (key) => paths.every((path) => matchesWhole(key, { path, name }));
  return {
    file,
    address,
    overrides: entries.filter(([key]) => applies(key)),
    isSkipped: Boolean(file.skip?.some(applies)),
    doubt: entries.find(([key]) =>
      !isCertain && !applies(key) && matchesEnd(key, { path: dropped, name }))?.[0],
  };
}

/**
 * Returns whether a project file lists any of a project's files. The sample is listed only by its
 * own name.
 * @type {(file: ProjectFile, project: Project) => boolean}
 */
export const listsProject = (file, { isSample, name, files }) => (isSample
  ? file.levels.some((pattern) => pattern.endsWith(name))
  : [name, ...pathsOfKind(files, 'map', 'project', 'level', 'world')]
      .some((path) => possiblePaths(file, path).length > 0));

/** @type {WeakMap<Level, { text: unknown, listing?: Listing }>} */
const listingCache = new WeakMap();

/**
 * Returns what the opened project file says of the state's level, or undefined if there is no such
 * file or it does not list the level.
 * @type {(state: State) => Listing | undefined}
 */
export function listingOf(state) {
  const { project, level, values: { 'reach.file': text } } = state;
  if (!project || !level || !text) return undefined;
  if (listingCache.get(level)?.text !== text) {
    const file = /** @type {ProjectFile} */ (projectFileOf(state));
    const listing
      = listsProject(file, project) ? findListing(file, addressOf(project, level)) : undefined;
    listingCache.set(level, { text, listing });
  }
  return listingCache.get(level)?.listing;
}

/** The members of `reach` that are places. An override replaces one whole, even if it is a box. */
export const SINGLE_PLACES = ['start', 'exit'];

/**
 * Merges an override into an object, member by member and at any depth. Null removes a member.
 * @type {(base: Settings | undefined, override: Settings | undefined) => Settings}
 */
export function merge(base, override) {
  const merged = { ...base };
  for (const [key, value] of Object.entries({ ...override })) {
    if (value === null) delete merged[key];
    else if (isRecord(value) && !SINGLE_PLACES.includes(key)) {
      merged[key] = merge(isRecord(merged[key]) ? merged[key] : {}, value);
    } else merged[key] = value;
  }
  return merged;
}

/**
 * Returns `character`, `import` or `reach` as it is for one level, after that level's overrides.
 * @type {(listing: Pick<Listing, 'overrides'> | undefined, section: string, base: Settings) =>
 *   Settings}
 */
export const withOverrides = (listing, section, base) => (listing?.overrides ?? []).reduce(
  (merged, [, override]) =>
    merge(section === 'character' && override.replaces ? {} : merged, override[section]), base);
