// A project is the open level files, the selected level and the layer picks, as one immutable
// value. This module decides whether dropped files update the open project or start a new one.
import { noPicks } from './picks.js';

/** @import { State, Values } from '../state/store.js' */
/** @import { Picks } from './picks.js' */

/**
 * The text of each file, by its path.
 * @typedef {Record<string, string>} Files
 */

/**
 * Projects are stored in IndexedDB as they are, so these properties must not be renamed.
 * @typedef {object} Project
 * @property {string} name The name of the main file.
 * @property {Files} files Empty if the project came from a permalink without its files.
 * @property {string} [id] The key of this version of the files in the browser's storage.
 * @property {string} [level] The name of the selected level. The default is the first.
 * @property {Picks} [picks] Absent while the service guesses the layers' roles.
 * @property {boolean} [isSample]
 * @property {string | boolean} [placedIn] The name of the level that the arcs' positions belong to.
 *   True means the selected level, false means a level that no longer exists, and a new project has
 *   none.
 * @property {Record<string, Values>} [places] The arcs' last positions in the other levels, by
 *   level name.
 * @property {string[]} [levels] The names of all levels. This and the following properties are set
 *   when the project is read.
 * @property {string} [packed] The level packed for a permalink, if it fits.
 * @property {string} [lack] A message that says why there is no level to show.
 * @property {string[]} [notes] Messages about choices that had to change to fit the files.
 */

const sampleResponse = await fetch(new URL('../sample.tmx', import.meta.url));

/**
 * The sample project, which is open when the editor starts.
 * @type {Project}
 */
export const SAMPLE = {
  name: 'sample.tmx',
  files: { 'sample.tmx': await sampleResponse.text() },
  picks: { ...noPicks(), solid: ['Ground', 'Slopes'], one_way: ['Ledges'] },
  isSample: true,
};

/**
 * Patterns that identify a file by its content, since any kind may be named .json. The first match
 * wins. `project` and `level` are LDtk files; `map` and `companion` (a tileset or a template) are
 * Tiled files.
 */
const FILE_KINDS = Object.entries({
  project: /"jsonVersion"\s*:/,
  map: /<map[\s>]|"layers"\s*:/,
  level: /"layerInstances"\s*:/,
  companion: /<(tileset|template)[\s>]|"(tilewidth|object)"\s*:/,
});

/** @param {string} text */
const kindOf = (text) => FILE_KINDS.find(([, pattern]) => pattern.test(text))?.[0];

/** @param {string} path */
const baseName = (path) => path.slice(path.lastIndexOf('/') + 1);

/**
 * Removes the suffix that a browser or a file manager adds to a copy, such as " (1)" or " copy".
 * @param {string} path
 */
const withoutCopySuffix = (path) => path.replace(/( ?\(\d+\)|( -)? copy( \d+)?)+(?=\.\w+$)/i, '');

/** @param {string} text */
const foldCase = (text) => text.normalize().toLowerCase();

/**
 * Returns whether two paths have the same file name, ignoring folders, case and copy suffixes.
 * @type {(a: string, b: string) => boolean}
 */
export const isSameFile = (a, b) =>
  foldCase(withoutCopySuffix(baseName(a))) === foldCase(withoutCopySuffix(baseName(b)));

/** @type {(files: Files, ...kinds: string[]) => string[]} */
const pathsOfKind = (files, ...kinds) =>
  Object.keys(files).filter((name) => kinds.includes(kindOf(files[name]) ?? ''));

/**
 * Returns whether any of the texts contains the file's name, ignoring case.
 * @type {(texts: string[], path: string) => boolean}
 */
const mentionsFile = (texts, path) =>
  texts.some((text) => foldCase(text).includes(foldCase(baseName(path))));

/**
 * Tilesets and templates that were dropped before their map.
 * @type {Files}
 */
let pendingFiles = {};

/**
 * Gives each dropped copy, such as "cave (1).tmj", the path of its original, so that it replaces
 * that file.
 * @type {(open: Project, dropped: Files) => Files}
 */
function renameCopies(open, dropped) {
  const known = open.id ? Object.keys(open.files) : [open.name];
  const texts = Object.values({ ...open.files, ...dropped });
  return Object.fromEntries(Object.entries(dropped).map(([path, text]) => {
    const matches = known.filter((name) => isSameFile(name, path));
    const isAlone = Object.keys(dropped).filter((name) => isSameFile(name, path)).length === 1;
    if (matches.length === 1 && isAlone) return [matches[0], text];
    const isCopy = !mentionsFile(texts, path) && mentionsFile(texts, withoutCopySuffix(path));
    return [isCopy ? withoutCopySuffix(path) : path, text];
  }));
}

/**
 * Returns whether the dropped files update the open project. A map or an LDtk project must match a
 * file that is open, or refer to the open .ldtkl file. For other files it is enough that an open
 * file or a warning mentions them.
 * @type {(open: Project, dropped: Files, warnings: string[]) => boolean}
 */
function belongsToProject(open, dropped, warnings) {
  const mainFiles = pathsOfKind(dropped, 'project', 'map');
  const known = [open.name, ...Object.keys(open.files)];
  const isKnown = (/** @type {string} */ path) => known.some((name) => isSameFile(name, path));
  if (mainFiles.length === 0) {
    const texts = [...Object.values(open.files), ...warnings];
    return Object.keys(dropped)
      .some((path) => isKnown(path) || mentionsFile(texts, withoutCopySuffix(path)));
  }
  const projects = pathsOfKind(dropped, 'project').map((name) => dropped[name]);
  return mainFiles.some(isKnown)
    || (/\.ldtkl$/i.test(open.name) && mentionsFile(projects, open.name));
}

/**
 * Returns the level to select after a drop. A map or a level file that was dropped by itself
 * selects its own level. Otherwise `chosen` stays selected, if there is one.
 * @type {(added: Files, known: string[], chosen?: string) => string | undefined}
 */
function levelToShow(added, known, chosen) {
  const [projects, maps, levels] = ['project', 'map', 'level'].map((kind) =>
    pathsOfKind(added, kind));
  /** @param {string[]} names */
  const isAlone = (names) => names.length === 1 && projects.length === 0;
  const map = isAlone(maps) && (known.includes(maps[0]) ? maps[0] : baseName(maps[0]));
  const hasLevelFile = isAlone(levels) || (levels.length > 0 && !map && !chosen);
  return hasLevelFile ? /"identifier"\s*:\s*"([^"]+)"/.exec(added[levels[0]])?.[1] : map || chosen;
}

/**
 * Returns the open project if the dropped files belong to it, and otherwise undefined.
 * @type {(state: State, dropped: Files) => Project | undefined}
 */
function ownerOf({ project, level }, dropped) {
  const warnings = level?.warnings.map(({ detail }) => detail) ?? [];
  return project && !project.isSample && belongsToProject(project, dropped, warnings)
    ? project
    : undefined;
}

/**
 * Keeps tilesets and templates until their map is dropped, and throws an error that says so.
 * @param {Files} added
 */
function deferCompanions(added) {
  pendingFiles = { ...pendingFiles, ...added };
  throw new Error(`${baseName(Object.keys(added)[0])} is a tileset or a template. It is kept for `
    + 'its map: drop that next.');
}

/**
 * Returns the project to open after these files are dropped: the open one updated, or a new one. It
 * throws an error for the user if they are only tilesets or templates that have no map yet.
 * @type {(state: State, all: Files) => Project}
 */
export function projectWithFiles(state, all) {
  // Unrecognised files are sent only if there are no others, so that the service can explain what
  // is wrong with them.
  const usable = Object.entries(all).filter(([, text]) => kindOf(text));
  const dropped = usable.length ? Object.fromEntries(usable) : all;
  const owner = ownerOf(state, dropped);
  const added = owner ? renameCopies(owner, dropped) : dropped;
  /** @type {Partial<Project>} */
  const open = { ...owner };
  const mainFiles = ['project', 'map', 'level'].flatMap((kind) => pathsOfKind(added, kind));
  if (mainFiles.length === 0 && usable.length && !open.id) deferCompanions(added);

  const files = { ...pendingFiles, ...open.files, ...added };
  pendingFiles = {};
  const name = pathsOfKind(added, 'project')[0] ?? open.name
    ?? [...mainFiles, ...Object.keys(added)][0];
  const id = `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))}`;
  const level = levelToShow(added, state.project?.levels ?? [], open.level);
  return { ...open, name: baseName(name), files, id, level };
}
