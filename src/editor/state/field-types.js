// The shape of a setting, and the functions that define one of each type.

/** @import { State, Values } from './store.js' */

/**
 * The definition of one setting.
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} help The tooltip of the label.
 * @property {Values[string]} initial The default. Null means off, or left for the solver to find.
 * @property {Values[string]} [ifOmitted] The value to use when a permalink omits the field, if that
 *   is not `initial`.
 * @property {keyof typeof KINDS} [kind] The quantity that a number measures. A choice or a flag has
 *   none.
 * @property {[number, number]} [range] The slider's minimum and maximum, with lengths in grid
 *   cells.
 * @property {number} [onValue] The value that an optional field gets when it is switched on, with
 *   lengths in grid cells.
 * @property {Record<string, string>} [choices] The label of each value in a drop-down list.
 * @property {(data: any) => boolean} [isValid] Checks the parsed value of a JSON field. Such a
 *   field has no control in the inspector.
 * @property {(state: State) => boolean} [when] Whether the field applies. If not, it is hidden and
 *   left out of requests. By default it always applies.
 */

/**
 * The unit and the slider step of each kind of number. In `unit`, L stands for the unit of length,
 * and the step of such a kind is in grid cells.
 */
export const KINDS = {
  length: { unit: 'L', step: 1 / 16 },
  speed: { unit: 'L/s', step: 1 / 16 },
  acceleration: { unit: 'L/s²', step: 1 / 16 },
  time: { unit: 's', step: 0.01 },
  factor: { unit: '×', step: 0.01 },
  angle: { unit: 'deg', step: 0.5 },
  rate: { unit: 'fps', step: 1 },
  frames: { unit: 'frames', step: 1 },
  count: { unit: '', step: 1 },
  plain: { unit: '', step: 0.01 },
};

/**
 * A section of the inspector. `view` lists the views that show it, separated by spaces; the default
 * is all. `slot` is the id of the element that holds a section outside the inspector.
 * @typedef {{ view?: string, title: string, closed?: boolean, slot?: string, fields: Field[] }}
 *   Section
 */

/**
 * Defines a numeric field.
 * @type {(key: string, label: string, kind: Field['kind'], initial: number | null,
 *   range: Field['range'], help: string, overrides?: Partial<Field>) => Field}
 */
export const number = (key, label, kind, initial, range, help, overrides) =>
  ({ key, label, kind, initial, range, help, ...overrides });

/**
 * Defines a field that is a drop-down list.
 * @type {(key: string, label: string, initial: string | null, choices: Field['choices'],
 *   help: string, overrides?: Partial<Field>) => Field}
 */
export const choice = (key, label, initial, choices, help, overrides) =>
  ({ key, label, initial, choices, help, ...overrides });

/**
 * Defines a field that is an on/off switch.
 * @type {(key: string, label: string, initial: boolean, help: string, overrides?: Partial<Field>)
 *   => Field}
 */
export const flag = (key, label, initial, help, overrides) =>
  ({ key, label, initial, help, ...overrides });

/**
 * Makes a field apply only while all the fields with these keys are switched on.
 * @type {(...keys: string[]) => Pick<Field, 'when'>}
 */
export const needs = (...keys) =>
  ({ when: ({ values }) => keys.every((key) => values[key] !== null && values[key] !== false) });

/**
 * Defines the x and y fields of a point.
 * @type {(key: string, label: string, x: number, y: number) => Field[]}
 */
export const point = (key, label, x, y) => [
  number(`${key}.x`, `${label} x`, 'length', x, undefined, 'Or drag its handle.'),
  number(`${key}.y`, `${label} y`, 'length', y, undefined, 'Or drag its handle.'),
];

/**
 * Defines the width and height fields of a view's hit box.
 * @type {(view: string, width: number, height: number) => Field[]}
 */
export const body = (view, width, height) => [
  number(`${view}.body.width`, 'Body width', 'length', width, undefined, 'Of the hit box.'),
  number(`${view}.body.height`, 'Body height', 'length', height, undefined, 'Of the hit box.'),
];

/**
 * Defines a field whose value is JSON text.
 * @type {(key: string, isValid: Field['isValid']) => Field}
 */
export const jsonField = (key, isValid) => ({ key, label: key, help: '', initial: null, isValid });

/** @param {any} value */
export const isRecord = (value) => value?.constructor === Object;
