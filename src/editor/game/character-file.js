// Turns a character file, such as hero.json, into the values of the page's controls.
import { roundDigits } from '../numbers.js';
import { isRecord } from '../state/field-types.js';
import { FIELDS, isFlag, isOptional, pinGroupOf } from '../state/fields.js';
import { controlValue } from './file-syntax.js';

/** @import { Values } from '../state/store.js' */
/** @import { Settings } from './project-file.js' */

/** What a character has if its file leaves these out. All that can be switched off is off. */
const DEFAULTS = {
  'jump.fall_multiplier': 1, 'jump.hold_time': 0, 'jump.landing_height': 0, 'jump.release.time': 0,
  'jump.body.width': 0, 'jump.body.height': 0, 'character.coyote_time': 0,
  'character.jump_buffer': 0, 'character.wall_jump.lock_time': 0, 'character.dash.end_speed': 0,
  'character.dash.directions': 'horizontal', 'character.dash.count': 1,
  'character.dash.cooldown': 0,
};

/**
 * Returns the dotted path and the value of everything in an object that is not itself an object.
 * @type {(object: Settings) => [path: string, value: unknown][]}
 */
export const leavesOf = (object) => Object.entries(object).flatMap(([name, value]) =>
  (isRecord(value) || Array.isArray(value)
    ? leavesOf(value).map(([path, leaf]) => /** @type {[string, unknown]} */ (
        [`${name}.${path}`, leaf]))
    : [[name, value]]));

/**
 * Returns the key of the control for a field of a character.
 * @param {string} path
 */
const keyOf = (path) => `character.${path}`
  .replace(/^character\.jump\./, 'jump.').replace(/^character\.body\./, 'jump.body.')
  .replace(/^character\.run_speed$/, 'jump.horizontal_speed')
  .replace(/^character\.air_jumps\.(\d+)\.height$/, 'jump.events.$1.height');

/**
 * Returns the values that describe a character, which must be valid and in its usual form. `fps`
 * converts times that are given in frames, and `apexTime` spaces the air jumps in the Jump view. It
 * throws an error for the user if no control can hold one of the fields.
 * @type {(character: Settings, fps: number, apexTime: number) => Values}
 */
export function characterValues(character, fps, apexTime) {
  /** @type {Values} */
  const values = { ...DEFAULTS };
  for (const field of FIELDS.values()) {
    if (!/^(jump\.(?!engine)|character\.)/.test(field.key)) continue;
    if (isFlag(field) || isOptional(field)) values[field.key] = isFlag(field) ? false : null;
  }
  for (const [path, given] of leavesOf(character).filter(([, leaf]) => leaf !== null)) {
    const value = controlValue(keyOf(path), given, fps);
    if (value === undefined) throw new Error(`the editor cannot use ${path} of the character.`);
    // The signs of the gravity and of upward speeds are ignored.
    values[keyOf(path)] = typeof value === 'number' ? Math.abs(value) : value;
  }
  for (const i of (character.air_jumps ?? []).keys()) {
    values[`jump.events.${i}.time`] = roundDigits(apexTime * (i + 1), 3);
  }
  values['character.wall_jump.enabled'] = Boolean(character.wall_jump);
  values['character.dash.enabled'] = Boolean(character.dash);
  return withoutRedundancy(values);
}

/**
 * Switches off what has no effect: a tap height beside a release, and a third or fourth constant of
 * the rise, which the first two determine.
 * @type {(values: Values) => Values}
 */
function withoutRedundancy(values) {
  const extra = (pinGroupOf('jump.height')?.keys ?? []).filter((key) => values[key] !== null)
    .slice(2);
  const hasRelease = Object.keys(values)
    .some((key) => /^jump\.release\.(?!time)/.test(key) && values[key] !== null);
  const unused = hasRelease ? [...extra, 'jump.min_height'] : extra;
  return { ...values, ...Object.fromEntries(unused.map((key) => [key, null])) };
}
