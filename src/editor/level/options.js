// The /level options that a project is given, as `import` and `overrides` of an arcd.json have
// them. See docs/check.md.
import { isRecord } from '../state/field-types.js';
import { fileOfLevel, pathsOfKind } from './files.js';
import { SELECTOR_OPTIONS } from './picks.js';

/** @import { Project } from './project.js' */

/**
 * Options of /level. A role that is not given is guessed. In an override, null removes an option.
 * @typedef {Partial<Record<typeof SELECTOR_OPTIONS[number], string | string[] | null>
 *   & Record<'join' | 'hatches', boolean | null>>} ImportOptions
 */

/**
 * Returns what is wrong with a value that should be ImportOptions, or undefined if nothing is.
 * @type {(options: any, path: string) => string | undefined}
 */
export function importErrorOf(options, path) {
  if (!isRecord(options)) return `${path} must be an object.`;
  for (const [name, value] of Object.entries(options).filter(([, given]) => given !== null)) {
    if (name === 'join' || name === 'hatches') {
      if (typeof value !== 'boolean') return `${path}.${name} must be true or false.`;
    } else if (!SELECTOR_OPTIONS.some((option) => option === name)) {
      return `${path}.${name} is not an option that the editor has. It has `
        + `${SELECTOR_OPTIONS.join(', ')}, join and hatches.`;
    } else if (![value].flat().every((text) => typeof text === 'string')) {
      return `${path}.${name} must be a text that names layers.`;
    }
  }
  return undefined;
}

/**
 * Returns whether a text matches a shell pattern, which may have `*`, `?` and `[a-z]`.
 * @type {(pattern: string, text: string) => boolean}
 */
function matchesGlob(pattern, text) {
  const characters = [...text];
  // `ends[i]` says whether the pattern so far matches the first i characters.
  let ends = [true, ...characters.map(() => false)];
  for (const [token, negation, set] of pattern.matchAll(/\[([!^]?)(\]?[^\]]*)\]|./gsu)) {
    /** @param {string} character */
    const fits = (character) => (set
      ? [...set.matchAll(/(.)(?:-(.))?/gsu)]
          .some(([, from, to = from]) => from <= character && character <= to) === !negation
      : token === '?' || token === character);
    const [before, first] = [ends, ends.indexOf(true)];
    ends = before.map((_, i) => (token === '*'
      ? first >= 0 && i >= first
      : i > 0 && before[i - 1] && fits(characters[i - 1])));
  }
  return ends[characters.length];
}

/**
 * Splits a path into its folders and its name, and resolves "." and "..".
 * @param {string} path
 */
const segmentsOf = (path) => path.split(/[\\/]/).reduce((list, name) =>
  (name === '..' ? list.slice(0, -1) : name && name !== '.' ? [...list, name] : list),
/** @type {string[]} */ ([]));

/**
 * Files that were dropped loose have lost their folders, so only as many folders are compared as
 * both the pattern and the path have.
 * @type {(pattern: string, path: string) => boolean}
 */
function matchesPath(pattern, path) {
  const [wanted, actual] = [pattern, path].map((text) => segmentsOf(text).reverse());
  return wanted.length > 0
    && wanted.every((glob, i) => i >= actual.length || matchesGlob(glob, actual[i]));
}

/**
 * Returns whether a pattern of an arcd.json, such as "levels/*.tmx" or "world.ldtk#Boss*", matches
 * a level. `level` is one of `project.levels`.
 * @type {(pattern: string, project: Project, level: string) => boolean}
 */
export function matchesLevel(pattern, { files, name }, level) {
  const path = fileOfLevel(files, level) ?? name;
  return matchesPath(pattern, path) || [...pattern.matchAll(/#/g)].some(({ index }) =>
    matchesPath(pattern.slice(0, index), path) && matchesGlob(pattern.slice(index + 1), level));
}

/** @type {(project: Project, matches: (pattern: string) => boolean) => ImportOptions} */
function mergedOptions({ picks: { options, overrides = [], join, hatches } = {} }, matches) {
  const changes = overrides.filter(([pattern]) => matches(pattern)).map(([, change]) => change);
  const merged = Object.assign({}, options, ...changes);
  const all = { ...merged, join: join ?? merged.join, hatches: hatches ?? merged.hatches };
  // A switch that is off, an empty text and null all mean the same as an absent option.
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

/**
 * Returns the path of the file that says where a project's rooms lie, if it has one.
 * @param {Project} project
 */
export const worldFileOf = ({ files }) => pathsOfKind(files, 'project', 'world')[0];

/**
 * Returns whether the project's rooms are joined into one level.
 * @param {Project} project
 */
export const isJoined = (project) => Boolean(mergedOptions(project, (pattern) =>
  matchesPath(pattern, worldFileOf(project) ?? project.name)).join);

/**
 * Returns the options that a level is given, before the user's corrections.
 * @type {(project: Project, level: string) => ImportOptions}
 */
export const givenOptionsOf = (project, level) => ({
  ...mergedOptions(project, (pattern) => matchesLevel(pattern, project, level)),
  join: isJoined(project) || undefined,
});

/**
 * Returns the project with the /level options of an arcd.json in place of all its picks. It throws
 * an error for the user if an option is unknown or has the wrong type.
 * @param {Project} project
 * @param {{ import?: any, overrides?: Record<string, { import?: any }> }} settings The parsed file.
 * @param {string} [path] The path of the file in the drop. Its patterns are relative to it.
 * @returns {Project}
 */
export function withLevelOptions(project, settings, path = '') {
  const folder = path.replace(/[^/]*$/, '').replace(/[[*?]/g, '[$&]');
  const options = settings.import ?? {};
  const changes = Object.entries(settings.overrides ?? {}).filter(([, change]) => change?.import);
  const error = importErrorOf(options, 'import') ?? changes
    .map(([pattern, change]) => importErrorOf(change.import, `overrides.${pattern}.import`))
    .find(Boolean);
  if (error) throw new Error(`In ${path || 'arcd.json'}, ${error}`);
  /** @type {Project} */
  const next = { ...project, picks: {
    options,
    overrides: changes.map(([pattern, change]) => [folder + pattern, change.import]),
  } };
  // Joined worlds and single rooms have different names.
  return isJoined(next) === isJoined(project) ? next : { ...next, level: undefined };
}
