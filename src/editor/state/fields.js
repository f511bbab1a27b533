// The table of every setting in the editor. The inspector, the permalink and the requests are all
// generated from it. A key that starts with a view's name continues with the field's path in that
// view's request, as in `jump.apex_hang.speed`. Keys are saved in permalinks, so they must never
// change.
import { CHARACTER_SECTIONS } from './character-fields.js';
import { KINDS, choice, number } from './field-types.js';
import { JUMP_SECTIONS, TAKE_OFF_SECTIONS } from './jump-fields.js';
import { REACH_JSON_FIELDS, REACH_SECTIONS } from './reach-fields.js';
import { THROW_JSON_FIELDS, THROW_PIN_GROUPS, THROW_SECTIONS } from './throw-fields.js';

/** @import { Field, Section } from './field-types.js' */
/** @import { State } from './store.js' */

/** The names of the views, in the order of their tabs. */
export const VIEWS = /** @type {const} */ (['jump', 'bounce', 'aim', 'throw', 'reach']);
/** @typedef {typeof VIEWS[number]} View */

/** @type {Pick<Field, 'when'>} */
const withoutLevel = { when: (state) => !state.project };

/**
 * The sections of the inspector, in their order on the page.
 * @type {Section[]}
 */
export const SECTIONS = [
  ...JUMP_SECTIONS, ...CHARACTER_SECTIONS, ...TAKE_OFF_SECTIONS, ...REACH_SECTIONS,
  ...THROW_SECTIONS,
  { title: 'Units and frames', closed: true, fields: [
    number('fps', 'Frame rate', 'rate', 60, [5, 240],
      'One dot is drawn for each frame. Reach plays the level at this rate.'),
    number('cell', 'Grid cell', 'length', 16, undefined, 'Sets the grid and the sliders’ range.'),
    choice('unit', 'Unit', 'px', { px: 'Pixels', m: 'Metres', u: 'World units' },
      'Arcs keep their size in grid cells.', withoutLevel),
    choice('y_axis', 'Y axis', 'down', { up: 'Points up', down: 'Points down' },
      'As in your game.', withoutLevel),
  ] },
];

/** Every field, by its key. */
export const FIELDS = new Map([
  ...SECTIONS.flatMap(({ fields }) => fields), ...REACH_JSON_FIELDS, ...THROW_JSON_FIELDS,
].map((field) => [field.key, field]));

/**
 * Returns the parsed value of a JSON field, or null if the field is not set.
 * @type {(state: State, key: string) => any}
 */
export const jsonValueOf = ({ values }, key) => JSON.parse(String(values[key]));

/**
 * Groups of fields that determine each other. The user pins (sets) `count` fields of a group, and
 * the solver finds the rest. In an `optional` group, all fields may be unpinned.
 * @type {{ count: number, keys: string[], optional?: boolean }[]}
 */
export const PIN_GROUPS = [
  { count: 2, keys: ['jump.height', 'jump.apex_time', 'jump.gravity', 'jump.initial_velocity'] },
  { count: 1, keys: ['jump.distance', 'jump.horizontal_speed'] },
  ...THROW_PIN_GROUPS,
];

/**
 * Returns the pin group that contains the field, or undefined if there is none.
 * @param {string} key
 */
export const pinGroupOf = (key) => PIN_GROUPS.find(({ keys }) => keys.includes(key));

/**
 * Returns whether the field's unit includes a length, so that it scales with the cell size.
 * @param {Field} field
 */
export const hasLength = ({ kind }) => kind !== undefined && KINDS[kind].unit.startsWith('L');

/**
 * Returns whether null is a valid value of the field.
 * @param {Field} field
 */
export const isOptional = ({ key, onValue, initial }) =>
  onValue !== undefined || initial === null || pinGroupOf(key) !== undefined
  || key === 'jump.engine.name';

/**
 * Returns whether the field is an on/off switch.
 * @param {Field} field
 */
export const isFlag = (field) => typeof field.initial === 'boolean';

/**
 * Returns the unit to display for a kind of number, such as "px/s".
 * @type {(kind: keyof typeof KINDS, state: State) => string}
 */
export const unitOf = (kind, state) => KINDS[kind].unit.replace('L', String(state.values.unit));

/**
 * Checks the fields that are never sent to the service, which checks all the others. It returns an
 * error message, or an empty string if the value is valid.
 * @type {(key: string, value: number) => string}
 */
export const rangeErrorOf = (key, value) =>
  (['cell', 'engine_unit'].includes(key) && !(value >= 1e-3 && value <= 1e6)
    ? 'Enter 0.001 to 1,000,000.'
    : '');
