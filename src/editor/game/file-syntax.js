// Reads the JSON of a character file or a project file. The command line accepts several spellings
// of most things. This module turns each into the one form that the rest of the editor reads, and
// leaves whatever it does not recognise for the service to refuse.
import { foldName } from '../level/places.js';
import { isRecord } from '../state/field-types.js';
import { FIELDS, isFlag } from '../state/fields.js';

/** @import { Values } from '../state/store.js' */
/** @import { Settings } from './project-file.js' */

/** The usual spelling of each member's name that the editor reads, by its folded spelling. */
const MEMBER_NAMES = new Map([
  ...[...FIELDS.keys()].filter((key) => /^(jump|character|reach)\./.test(key))
    .flatMap((key) => key.split('.')),
  ...`run_speed levels skip import fail_on overrides start goals exit springs passages doors fps
    platforms at from to key door_property key_property path path_property size speed_property loop
    one_way solid hazard ladder join hatches level`.split(/\s+/),
].map((name) => [foldName(name), name]))
  .set('timetoapex', 'apex_time').set('g', 'gravity').set('v0', 'initial_velocity');

/**
 * Parses a file that must hold a JSON object, and throws an error for the user if it does not.
 * @type {(name: string, text: string) => Settings}
 */
export function parseFile(name, text) {
  let value;
  try {
    value = JSON.parse(decode(text));
  } catch (error) {
    const cause = text.includes('\0') ? 'save it as UTF-8' : /** @type {Error} */ (error).message;
    throw new Error(`${name} could not be read as JSON: ${cause}.`, { cause: error });
  }
  if (!isRecord(value)) throw new Error(`${name} must hold a JSON object.`);
  return value;
}

/**
 * The browser reads every file as UTF-8. This recovers one that is UTF-16, as Windows PowerShell
 * saves it, if it has only ASCII characters.
 * @param {string} text
 */
export function decode(text) {
  const characters = [...text.replace(/^\uFFFD{2}/, '')];
  const parity = characters.indexOf('\0');
  const isWide = (parity === 0 || parity === 1)
    && characters.every((character, i) => (character === '\0') === (i % 2 === parity));
  return isWide ? characters.join('').replaceAll('\0', '') : text;
}

/**
 * Returns an object with the names of its own members in their usual spelling. It throws an error
 * for the user if two of them mean the same.
 * @type {(object: Settings) => Settings}
 */
export function withUsualNames(object) {
  const entries = Object.entries(object)
    .map(([name, value]) => [MEMBER_NAMES.get(foldName(name)) ?? name, value]);
  const repeated = entries.find(([name], i) => entries.findIndex(([other]) => other === name) < i);
  if (repeated) throw new Error(`${repeated[0]} is given twice.`);
  return Object.fromEntries(entries);
}

/** @param {any} value */
const isPair = (value) => Array.isArray(value) && value.length === 2;

/** @param {any} value */
const toNumber = (value) => (typeof value === 'string' && value.trim() ? Number(value) : value);

/**
 * Returns a place as its names, or else as a box.
 * @param {any} place
 */
function toPlace(place) {
  if (isPair(place)) return { x: toNumber(place[0]), y: toNumber(place[1]) };
  if (!isRecord(place)) return place;
  const { name, ...box } = place;
  const sides = Object.entries(box).map(([side, value]) => [side, toNumber(value)]);
  return sides.length ? { name, ...Object.fromEntries(sides) } : name ?? place;
}

/** @param {any} size */
const toSize = (size) => (isPair(size) ? { width: size[0], height: size[1] } : size);

/**
 * Returns a list for a value that may be a list's only item. Null in an item means absent.
 * @param {any} value
 */
const toList = (value) => [value].flat().map((item) => (isRecord(item)
  ? Object.fromEntries(Object.entries(item).filter(([, member]) => member !== null))
  : item));

/** @param {any} value */
const toBoolean = (value) =>
  (/^(true|1|yes|on)$/i.test(value) || (/^(false|0|no|off)$/i.test(value) ? false : value));

/**
 * How to bring each member that has several forms into one.
 * @type {Map<string, (value: any) => any>}
 */
const CONVERSIONS = new Map(Object.entries({
  start: toPlace, exit: toPlace, at: toPlace, key: toPlace, from: toPlace, to: toPlace,
  springs: toList, passages: toList, doors: toList, platforms: toList,
  body: toSize, size: toSize, join: toBoolean, hatches: toBoolean, loop: toBoolean,
  goals: (goals) => toList(goals).map(toPlace),
  path: (path) => toList(path).map((point) => (isRecord(point) ? [point.x, point.y] : point)),
  engine: (engine) => (typeof engine === 'string' ? { name: engine } : engine),
}));

/**
 * Returns `character`, `import` or `reach` in its usual form.
 * @type {(value: any) => any}
 */
export function inUsualForm(value) {
  if (Array.isArray(value)) return value.map(inUsualForm);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(withUsualNames(value)).map(([name, member]) => {
    const convert = member === null ? undefined : CONVERSIONS.get(name);
    return [name, convert ? convert(inUsualForm(member)) : inUsualForm(member)];
  }));
}

/** Matches a time that is given in frames, such as "6f". */
export const FRAMES = /^\s*[\d.e+]+\s*f\s*$/i;

/**
 * Returns the value for a control from that of a file, or undefined if the control cannot hold it.
 * `fps` converts a time that is given in frames.
 * @type {(key: string, value: any, fps: number) => Values[string] | undefined}
 */
export function controlValue(key, value, fps) {
  const field = FIELDS.get(key);
  if (!field) return undefined;
  if (isFlag(field)) return toBoolean(value) === true;
  if (field.choices) {
    return Object.keys(field.choices).find((choice) => foldName(choice) === foldName(`${value}`));
  }
  const number = FRAMES.test(value) ? parseFloat(value) / fps : toNumber(value);
  return Number.isFinite(number) ? number : undefined;
}
