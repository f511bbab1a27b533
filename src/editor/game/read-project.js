// Reads a project file (arcd.json) into the values of the page's controls, and into what is kept
// beside them. It refuses a file whose meaning the page could not honour.
import { baseName, isSameFile } from '../level/files.js';
import { importErrorOf } from '../level/options.js';
import { foldName } from '../level/places.js';
import { ENGINES } from '../state/engines.js';
import { isRecord } from '../state/field-types.js';
import { FIELDS } from '../state/fields.js';
import { controlValue, inUsualForm, parseFile, withUsualNames } from './file-syntax.js';
import { merge } from './project-file.js';
import { EDGE_NAMES, RULE_NAMES } from './rules.js';
import { checkReach } from './validate.js';

/** @import { Files } from '../level/files.js' */
/** @import { Values } from '../state/store.js' */
/** @import { ProjectFile, Settings } from './project-file.js' */

const SECTIONS = ['character', 'import', 'reach'];

/**
 * Returns a path with "/" between its folders, and with "." and ".." resolved where they can be.
 * @param {string} path
 */
const normalisePath = (path) => path.split(/[\\/]/).reduce((parts, part, i) => {
  if (part === '.' || (part === '' && i > 0)) return parts;
  const canGoUp = part === '..' && parts.length > 0 && parts.at(-1) !== '..';
  return canGoUp ? parts.slice(0, -1) : [...parts, part];
}, /** @type {string[]} */ ([])).join('/');

/** @type {(name: string, value: unknown) => string[]} */
function patternsIn(name, value) {
  const patterns = [value ?? []].flat();
  if (!patterns.every((pattern) => typeof pattern === 'string' && !pattern.includes('**'))) {
    throw new Error(`${name} must be a list of paths or patterns, without **.`);
  }
  return /** @type {string[]} */ (patterns).map(normalisePath);
}

/**
 * Returns the dropped file that a project file names as a character, or undefined if there is none.
 * A file that was dropped loose has lost its folder, so its name is enough.
 * @type {(files: Files, folder: string, path: string) => string | undefined}
 */
function findFile(files, folder, path) {
  const wanted = normalisePath(folder + path);
  const loose = Object.keys(files).filter((each) => !each.includes('/'));
  return wanted in files
    ? wanted
    : loose.find((each) => each === baseName(wanted))
      ?? loose.find((each) => isSameFile(each, wanted));
}

/**
 * Reads the members that the project and an override have in common. `replaces` is the path of the
 * character's file, and `character` is then undefined if that was not dropped.
 * @type {(object: unknown, others: string[], files: Files, folder: string) => Settings}
 */
function readSections(object, others, files, folder) {
  if (!isRecord(object)) throw new Error('the value must be an object.');
  const members = withUsualNames(/** @type {Settings} */ (object));
  const known = [...others, ...SECTIONS, 'fail_on'];
  const unknown = Object.keys(members).find((name) => !known.includes(name));
  if (unknown) throw new Error(`${unknown} is not a known member; there are ${known.join(', ')}.`);
  const settings = Object.fromEntries(Object.entries(members).filter(([, v]) => v !== null));
  if (typeof settings.character === 'string') {
    const path = findFile(files, folder, settings.replaces = settings.character);
    settings.character = path && parseFile(baseName(path), files[path]);
  }
  for (const name of SECTIONS.filter((each) => settings[each] !== undefined)) {
    if (!isRecord(settings[name])) throw new Error(`${name} must be an object.`);
    settings[name] = inUsualForm(settings[name]);
  }
  if (![settings.fail_on ?? []].flat().every((word) => /^(incomplete|trap)$/i.test(word))) {
    throw new Error('fail_on may have only the words incomplete and trap.');
  }
  return settings;
}

/**
 * Returns the frame rate at which `reach` is played.
 * @param {Settings} reach
 */
const frameRateOf = ({ fps, engine }) => Number(fps ?? [...ENGINES.values()]
  .find(({ name }) => foldName(name) === foldName(String(engine?.name)))?.fps ?? 60);

/**
 * Runs a step of reading, and puts `place` in front of the message of any error.
 * @type {<T>(place: string, step: () => Promise<T>) => Promise<T>}
 */
export const blaming = (place, step) => step().catch((error) => {
  throw new Error(`${place}${error.message.replace(/\.?$/, '.')}`, { cause: error });
});

/**
 * Reads one override of a project whose own settings are `base`.
 * @type {(object: unknown, base: Settings, files: Files, folder: string) => Promise<Settings>}
 */
async function readOverride(object, base, files, folder) {
  const override = readSections(object, [], files, folder);
  if (override.replaces && !override.character) {
    throw new Error(`character is the file ${override.replaces}. Drop that along with this one.`);
  }
  const importError = importErrorOf(override.import ?? {}, 'import');
  if (importError) throw new Error(importError);
  const reach = merge(base.reach, override.reach);
  await checkReach(reach);
  // The page always sends a frame rate, which would hide that of the override's engine.
  if (reach.fps === undefined && override.reach?.engine !== undefined) {
    override.reach.fps = frameRateOf(reach);
  }
  return override;
}

/**
 * Splits `reach` into the values of the page's controls, and what has no control.
 * @type {(reach: Settings) => { values: Values, kept: Settings }}
 */
function splitReach(reach) {
  const { edges, ...kept } = reach;
  const given = [
    ...RULE_NAMES.map((name) => [name, reach[name]]),
    ...EDGE_NAMES.map((side) => [`edges.${side}`, edges?.[side]]),
  ];
  for (const name of [...RULE_NAMES, 'fps']) delete kept[name];
  const values = Object.fromEntries(given.map(([name, raw]) => {
    const key = `reach.${name}`;
    const value = raw === undefined ? FIELDS.get(key)?.initial : controlValue(key, raw, 1);
    if (value === undefined) throw new Error(`the editor cannot use ${key}.`);
    return [key, value];
  }));
  return { values: { ...values, fps: frameRateOf(reach) }, kept };
}

/**
 * Reads the project file at `path` among the dropped files. `character` is undefined if it is in a
 * file that was not dropped. It rejects with an error for the user if anything is wrong.
 * @type {(path: string, object: Settings, files: Files) =>
 *   Promise<{ file: ProjectFile, values: Values, character?: Settings }>}
 */
export async function readProjectFile(path, object, files) {
  const folder = path.slice(0, -baseName(path).length);
  const { character, replaces, overrides = {}, ...base }
    = readSections(object, ['levels', 'skip', 'overrides', '$schema'], files, folder);
  const levels = patternsIn('levels', base.levels);
  if (levels.length === 0) throw new Error('levels is required, such as "levels/*.tmx".');
  if (!character && !replaces) throw new Error('character is required.');
  if (!isRecord(overrides)) throw new Error('overrides must be an object whose names are levels.');
  base.reach = merge({}, base.reach);
  await checkReach(base.reach);
  const { values, kept } = splitReach(base.reach);
  /** @type {ProjectFile} */
  const file = {
    ...base,
    name: baseName(path),
    folder,
    lacks: character ? undefined : replaces,
    levels,
    skip: base.skip && patternsIn('skip', base.skip),
    import: merge({}, base.import),
    reach: kept,
    overrides: Object.fromEntries(await Promise.all(Object.entries(overrides)
      .map(async ([key, override]) => [normalisePath(key), await blaming(
        `in the override for “${key}”, `, () => readOverride(override, base, files, folder))]))),
  };
  if (!FIELDS.get('reach.file')?.isValid?.(file)) {
    throw new Error('a place in reach must be names, [x, y] or a box with x and y.');
  }
  return { file, values, character };
}
