// The open files, the chosen level and the picks, as one value; and what dropped files do to it.
import { noPicks } from './picks.js';

/** @import { Picks } from './picks.js' */
/** @import { State, Values } from '../state/store.js' */

/** @typedef {Record<string, string>} Files Texts by path. */

/**
 * @typedef {object} Project
 * @property {string} name Of its main file.
 * @property {Files} files Empty if it came in a link.
 * @property {string} [id] Names these very files in the browser's storage.
 * @property {string} [level] The chosen one; by default the first.
 * @property {Picks} [picks] Absent while the service guesses.
 * @property {boolean} [isSample]
 * @property {string | boolean} [placedIn] The level that the arcs are in; true for the chosen one.
 * @property {Record<string, Values>} [places] Where the arcs were in its other levels.
 * @property {string[]} [levels] This and the rest are from the last reading.
 * @property {string} [packed] The level for a link, if it fits.
 * @property {string} [lack] Why it has no level to show.
 * @property {string[]} [notes] What became of choices that no longer fit.
 */

const sample = await fetch(new URL('../sample.tmx', import.meta.url));

/** @type {Project} */
export const SAMPLE = {
  name: 'sample.tmx',
  files: { 'sample.tmx': await sample.text() },
  picks: { ...noPicks(), solid: ['Ground', 'Slopes'], one_way: ['Ledges'] },
  isSample: true,
};

/** Any of them may be named .json, so they are told by what they hold. The first match counts. */
const KINDS = Object.entries({
  project: /"jsonVersion"\s*:/,
  map: /<map[\s>]|"layers"\s*:/,
  level: /"layerInstances"\s*:/,
  companion: /<(tileset|template)[\s>]|"(tilewidth|object)"\s*:/,
});

/** @param {string} text */
const kindOf = (text) => KINDS.find(([, mark]) => mark.test(text))?.[0];

/** @param {string} path */
const baseOf = (path) => path.slice(path.lastIndexOf('/') + 1);

/** Without what a browser or a file manager adds to a copy. @param {string} path */
const originalOf = (path) => path.replace(/( ?\(\d+\)|( -)? copy( \d+)?)+(?=\.\w+$)/i, '');

/** @param {string} text */
const fold = (text) => text.normalize().toLowerCase();

/** @type {(a: string, b: string) => boolean} */
export const isSameFile = (a, b) => fold(originalOf(baseOf(a))) === fold(originalOf(baseOf(b)));

/** @type {(files: Files, ...kinds: string[]) => string[]} */
const namesOf = (files, ...kinds) =>
  Object.keys(files).filter((name) => kinds.includes(kindOf(files[name]) ?? ''));

/** @type {(texts: string[], path: string) => boolean} */
const mention = (texts, path) => texts.some((text) => fold(text).includes(fold(baseOf(path))));

/** Tilesets and templates that came before their map. @type {Files} */
let spare = {};

/**
 * Newer copies take the place of the files they are copies of.
 * @type {(open: Project, dropped: Files) => Files}
 */
function renamed(open, dropped) {
  const known = open.id ? Object.keys(open.files) : [open.name];
  const texts = Object.values({ ...open.files, ...dropped });
  return Object.fromEntries(Object.entries(dropped).map(([path, text]) => {
    const twins = known.filter((name) => isSameFile(name, path));
    const isAlone = Object.keys(dropped).filter((name) => isSameFile(name, path)).length === 1;
    if (twins.length === 1 && isAlone) return [twins[0], text];
    const isCopy = !mention(texts, path) && mention(texts, originalOf(path));
    return [isCopy ? originalOf(path) : path, text];
  }));
}

/** @type {(open: Project, dropped: Files, warnings: string[]) => boolean} */
function belongs(open, dropped, warnings) {
  const mains = namesOf(dropped, 'project', 'map');
  const known = [open.name, ...Object.keys(open.files)];
  const isKnown = (/** @type {string} */ path) => known.some((name) => isSameFile(name, path));
  if (mains.length === 0) {
    const texts = [...Object.values(open.files), ...warnings];
    return Object.keys(dropped).some((path) => isKnown(path) || mention(texts, originalOf(path)));
  }
  const projects = namesOf(dropped, 'project').map((name) => dropped[name]);
  return mains.some(isKnown) || (/\.ldtkl$/i.test(open.name) && mention(projects, open.name));
}

/**
 * The level that a drop is about, if it is about one: a map or a level file that came by itself.
 * @type {(added: Files, known: string[], chosen?: string) => string | undefined}
 */
function levelIn(added, known, chosen) {
  const [projects, maps, levels] = ['project', 'map', 'level'].map((kind) => namesOf(added, kind));
  /** @param {string[]} names */
  const isAlone = (names) => names.length === 1 && projects.length === 0;
  const map = isAlone(maps) && (known.includes(maps[0]) ? maps[0] : baseOf(maps[0]));
  const isOfLevel = isAlone(levels) || (levels.length > 0 && !map && !chosen);
  return isOfLevel ? /"identifier"\s*:\s*"([^"]+)"/.exec(added[levels[0]])?.[1] : map || chosen;
}

/**
 * The open project, if these files are of it.
 * @type {(state: State, dropped: Files) => Project | undefined}
 */
function ownerOf({ project, level }, dropped) {
  const warnings = level?.warnings.map(({ detail }) => detail) ?? [];
  return project && !project.isSample && belongs(project, dropped, warnings) ? project : undefined;
}

/** Keeps tilesets and templates for a map to come, and throws. @param {Files} added */
function setAside(added) {
  spare = { ...spare, ...added };
  throw new Error(`${baseOf(Object.keys(added)[0])} is a tileset or a template. It is kept for `
    + 'its map: drop that next.');
}

/**
 * The project that is open once these files are dropped. Throws if they make none.
 * @type {(state: State, all: Files) => Project}
 */
export function withFiles(state, all) {
  // What is of no known kind is sent only if there is nothing else, for the service to explain.
  const usable = Object.entries(all).filter(([, text]) => kindOf(text));
  const dropped = usable.length ? Object.fromEntries(usable) : all;
  const owner = ownerOf(state, dropped);
  const added = owner ? renamed(owner, dropped) : dropped;
  /** @type {Partial<Project>} */
  const open = { ...owner };
  const mains = ['project', 'map', 'level'].flatMap((kind) => namesOf(added, kind));
  if (mains.length === 0 && usable.length && !open.id) setAside(added);

  const files = { ...spare, ...open.files, ...added };
  spare = {};
  const name = namesOf(added, 'project')[0] ?? open.name ?? [...mains, ...Object.keys(added)][0];
  const id = `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))}`;
  const level = levelIn(added, state.project?.levels ?? [], open.level);
  return { ...open, name: baseOf(name), files, id, level };
}
