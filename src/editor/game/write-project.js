// Writes a project file that gives each level exactly the settings that it has in the page. What
// most levels have in common is said once, and the rest becomes overrides.
import { SUBJECTS } from '../level/fixtures.js';
import { isRecord } from '../state/field-types.js';
import { SINGLE_PLACES, merge, withOverrides } from './project-file.js';
import { resolveNames } from './settings.js';

/** @import { Level } from '../../client.js' */
/** @import { Listing, ProjectFile, Settings } from './project-file.js' */

/**
 * One level, with the settings that it has in the page.
 * @typedef {object} Entry
 * @property {Level} level
 * @property {string} file The pattern that matches only its file.
 * @property {string} key The pattern that matches only this level.
 * @property {boolean} isAdded No opened project file lists its file.
 * @property {Listing['overrides']} overrides Those of an opened project file that apply to it.
 * @property {Record<string, Settings>} settings Its `character`, `import` and `reach`.
 */

/**
 * Returns JSON that is equal for equal values, whatever the order of their members.
 * @param {unknown} value
 */
const keyOf = (value) => JSON.stringify(value, (_, member) => (isRecord(member)
  ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
  : member));

/**
 * Returns the override that turns one object into another.
 * @type {(from: Settings, to: Settings) => Settings}
 */
function difference(from, to) {
  const names = Object.keys({ ...from, ...to }).filter((name) =>
    keyOf(from[name]) !== keyOf(to[name]));
  return Object.fromEntries(names.map((name) => {
    const isMerged = isRecord(from[name]) && isRecord(to[name]) && !SINGLE_PLACES.includes(name);
    return [name, isMerged ? difference(from[name], to[name]) : to[name] ?? null];
  }));
}

/** The members of `reach` that name markers. */
const PLACE_FIELDS = ['start', 'goals', 'exit', 'springs', 'passages', 'doors', 'platforms'];

/**
 * Returns a value for one of PLACE_FIELDS that has every name which the levels have there. A name
 * that some of them lack is optional. Boxes belong to one level, and are left out.
 * @type {(field: string, entries: Entry[]) => unknown}
 */
function unionOf(field, entries) {
  const isSingle = SINGLE_PLACES.includes(field);
  const subject = /** @type {Settings} */ ({ ...SUBJECTS, springs: 'at' })[field];
  const lists = entries.map(({ settings: { reach: { [field]: value = [] } } }) =>
    (typeof value === 'string' ? value.split(',') : [value].flat())
      .filter((item) => typeof (subject ? item[subject] : item) === 'string').map(keyOf));
  const items = [...new Set(lists.flat())].map((key) => {
    const [item, mark] = [JSON.parse(key), lists.every((list) => list.includes(key)) ? '' : '?'];
    return subject ? { ...item, [subject]: item[subject] + mark } : item + mark;
  });
  if (subject) return items;
  items.sort((a, b) => (a.replace(/\?$/, '') < b.replace(/\?$/, '') ? -1 : 1));
  return isSingle ? items.join(',') || undefined : items;
}

/**
 * Returns the value of one of PLACE_FIELDS for the whole project, or undefined if it is shorter to
 * give it level by level. `arcd check` refuses an optional name that no level has, so the names
 * come only from the levels that end up with this value.
 * @type {(field: string, entries: Entry[]) => unknown}
 */
function sharedPlaces(field, entries) {
  if (entries.length === 1) return entries[0].settings.reach[field];
  /** @param {unknown} value */
  const fitting = (value) => entries.filter(({ level, settings }) =>
    keyOf(resolveNames(level, { [field]: value })[field]) === keyOf(settings.reach[field]));
  const served = fitting(unionOf(field, entries));
  return served.length > fitting(undefined).length ? unionOf(field, served) : undefined;
}

/**
 * Returns the options of /level that all levels have.
 * @type {(entries: Entry[]) => Settings}
 */
const sharedImport = (entries) => Object.fromEntries(Object.entries(entries[0].settings.import)
  .filter(([name, value]) => entries.every(({ settings }) => settings.import[name] === value)));

/**
 * Returns what one level needs beyond the project's settings and these overrides.
 * @type {(base: Settings, entry: Entry, overrides: Entry['overrides']) => Record<string, Settings>}
 */
const overrideFor = (base, { level, settings }, overrides) =>
  Object.fromEntries(Object.entries(settings).map(([section, wanted]) => {
    const given = withOverrides({ overrides }, section, base[section]);
    return [section, difference(section === 'reach' ? resolveNames(level, given) : given, wanted)];
  }));

/**
 * If a member that has optional names is overridden in some levels, the others may lack one of the
 * names, which `arcd check` refuses. This returns those members, which every level must override.
 * @type {(file: ProjectFile, changes: Record<string, Settings>[], section: 'import' | 'reach') =>
 *   string[]}
 */
const unsafeMembers = (file, changes, section) =>
  [...new Set(changes.flatMap((change) => Object.keys(change[section])))].filter((name) =>
    [file, ...Object.values({ ...file.overrides })]
      .some((part) => keyOf(part[section]?.[name] ?? '').includes('?')));

/** @param {Settings} object */
const withoutEmpty = (object) => Object.fromEntries(Object.entries(object)
  .filter(([, value]) => value !== undefined && keyOf(value) !== '{}'));

/**
 * Returns the overrides of an opened project file, if there is one, followed by those that the
 * levels need on top.
 * @type {(base: Settings, entries: Entry[], file: ProjectFile | null) => Settings}
 */
function overridesOf(base, entries, file) {
  const all = new Map(Object.entries({ ...file?.overrides }).map(([key, { replaces, ...own }]) =>
    [key, replaces ? { ...own, character: replaces } : own]));
  const changes = entries.map((entry) => overrideFor(base, entry, entry.overrides));
  const unsafe = /** @type {const} */ (['import', 'reach']).flatMap((section) =>
    (file ? unsafeMembers(file, changes, section) : []).map((name) => [section, name]));
  for (const [i, entry] of entries.entries()) {
    const { key, overrides, settings } = entry;
    if (unsafe.length === 0 && keyOf(withoutEmpty(changes[i])) === '{}') continue;
    // An override with this very key is replaced, and moves to the end so that it wins.
    const change = overrideFor(base, entry, overrides.filter(([other]) => other !== key));
    for (const [section, name] of unsafe) change[section][name] = settings[section][name] ?? null;
    const failOn = all.get(key)?.fail_on;
    all.delete(key);
    all.set(key, withoutEmpty({ ...change, fail_on: failOn }));
  }
  return Object.fromEntries(all);
}

/**
 * Returns the contents of a project file. `rules` are the fields of /reach that the page's controls
 * set. An opened project file keeps its patterns, its places and its overrides, since it may have
 * levels that are not in the page.
 * @type {(character: Settings, rules: Settings, entries: Entry[], file: ProjectFile | null) =>
 *   Settings}
 */
export function projectFileFor(character, rules, entries, file) {
  const places = file?.reach
    ?? Object.fromEntries(PLACE_FIELDS.map((field) => [field, sharedPlaces(field, entries)]));
  const { join = null, level = null } = entries[0].settings.import;
  const added = entries.filter(({ isAdded }) => isAdded).map((entry) => entry.file);
  const base = {
    character,
    import: file ? merge(file.import, { join, level }) : sharedImport(entries),
    reach: { ...places, ...rules },
  };
  return withoutEmpty({
    $schema: file?.$schema,
    levels: [...new Set([...file?.levels ?? [], ...added])],
    skip: file?.skip,
    ...base,
    fail_on: file?.fail_on,
    overrides: overridesOf(base, entries, file),
  });
}
