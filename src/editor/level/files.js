// Tells what kind of level file a text is, and compares the names of files.

/**
 * The text of each file, by its path.
 * @typedef {Record<string, string>} Files
 */

/**
 * Patterns that identify a file by its content, since any kind may be named .json. The first match
 * wins. `project` and `level` are LDtk files. The others are Tiled files: a `companion` is a
 * tileset or a template, and `classes` is a Tiled project or a file of object types.
 */
const FILE_KINDS = Object.entries({
  project: /"jsonVersion"\s*:/,
  map: /<map[\s>]|"layers"\s*:/,
  level: /"layerInstances"\s*:/,
  companion: /<(tileset|template)[\s>]|"(tilewidth|object)"\s*:/,
  world: /"type"\s*:\s*"world"|"maps"\s*:\s*\[\s*\{[^}]*"fileName"/,
  classes: /"propertyTypes"\s*:|<objecttypes[\s>]/,
});

/** @param {string} text */
export const kindOf = (text) => FILE_KINDS.find(([, pattern]) => pattern.test(text))?.[0];

/** @type {WeakMap<Files, [path: string, kind: string][]>} */
const kindCache = new WeakMap();

/**
 * Returns the paths of the files that have one of these kinds. `files` must not change afterwards.
 * @type {(files: Files, ...kinds: string[]) => string[]}
 */
export function pathsOfKind(files, ...kinds) {
  const all = kindCache.get(files)
    ?? Object.entries(files).map(([path, text]) => [path, kindOf(text) ?? '']);
  kindCache.set(files, all);
  return all.filter(([, kind]) => kinds.includes(kind)).map(([path]) => path);
}

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf('/') + 1);

/**
 * Removes the suffix that a browser or a file manager adds to a copy, such as " (1)" or " copy".
 * @param {string} path
 */
export const withoutCopySuffix = (path) =>
  path.replace(/( ?\(\d+\)|( -)? copy( \d+)?)+(?=\.\w+$)/i, '');

/** @param {string} text */
export const foldCase = (text) => text.normalize().toLowerCase();

/**
 * Returns whether two paths have the same file name, ignoring folders, case and copy suffixes.
 * @type {(a: string, b: string) => boolean}
 */
export const isSameFile = (a, b) =>
  foldCase(withoutCopySuffix(baseName(a))) === foldCase(withoutCopySuffix(baseName(b)));

/**
 * Returns whether any of the texts contains the file's name, ignoring case.
 * @type {(texts: string[], path: string) => boolean}
 */
export const mentionsFile = (texts, path) =>
  texts.some((text) => foldCase(text).includes(foldCase(baseName(path))));

/**
 * Returns the name of the level in an .ldtkl file.
 * @param {string} text
 */
export const identifierIn = (text) => /"identifier"\s*:\s*"([^"]+)"/.exec(text)?.[1];

/**
 * Returns the path of the file that holds a level or a joined world, by its name in /level's reply.
 * @type {(files: Files, level: string) => string | undefined}
 */
export function fileOfLevel(files, level) {
  const tiled = pathsOfKind(files, 'map', 'world');
  return tiled.find((path) => path === level) ?? tiled.find((path) => baseName(path) === level)
    ?? pathsOfKind(files, 'project')[0]
    ?? pathsOfKind(files, 'level').find((path) => identifierIn(files[path]) === level);
}

/**
 * Parses JSON, or returns undefined if the text is not JSON.
 * @type {(text: string) => any}
 */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
