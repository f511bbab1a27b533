// Functions that derive a new state from an edit. Setting one field can change others, such as
// which fields are pinned. No function here modifies the state that it is given.
import { roundDigits } from '../numbers.js';
import { switchEngine } from './engines.js';
import { FIELDS, hasLength, pinGroupOf } from './fields.js';

/** @import { Point } from '../../client.js' */
/** @import { State, Values } from './store.js' */

/**
 * The keys of all edited fields, with the most recently edited last.
 * @type {string[]}
 */
let editOrder = [];

/**
 * Returns 1 if the state's y axis points up, and -1 if it points down.
 * @param {State} state
 */
export const upSign = (state) => (state.values.y_axis === 'up' ? 1 : -1);

/**
 * Returns the point that is stored in the fields `KEY.x` and `KEY.y`.
 * @type {(state: State, key: string) => Point}
 */
export const pointOf = ({ values }, key) =>
  ({ x: Number(values[`${key}.x`]), y: Number(values[`${key}.y`]) });

/**
 * Modifies `values` to keep them consistent. They already include `changes`.
 * @typedef {(values: Values, changes: Values) => void} Rule
 */

/**
 * If a pin group has too many pinned fields, unpins those that were edited longest ago.
 * @type {Rule}
 */
function unpinOldest(values, changes) {
  for (const key of Object.keys(changes)) editOrder = [...editOrder.filter((k) => k !== key), key];
  for (const key of Object.keys(changes)) {
    const { keys = [], count = 0 } = pinGroupOf(key) ?? {};
    const pinned = keys.filter((k) => values[k] !== null);
    pinned.sort((a, b) => editOrder.indexOf(b) - editOrder.indexOf(a));
    for (const oldKey of pinned.slice(count)) values[oldKey] = null;
  }
}

/**
 * Gives the bounce's distance and speed the same sign: that of the value that was just set. If both
 * were set, the sign is negative (leftward) if either is.
 * @type {Rule}
 */
function giveThrowOneDirection(values, changes) {
  const pair = ['bounce.distance', 'bounce.horizontal_speed'];
  const newValues = pair.map((key) => Number(changes[key] ?? 0)).filter(Boolean);
  for (const key of newValues.length ? pair : []) {
    if (values[key]) {
      values[key] = Math.sign(Math.min(...newValues)) * Math.abs(Number(values[key]));
    }
  }
}

/**
 * "Go round obstacles" chooses the launch itself. Switching it on unpins the launch fields, and
 * pinning one of them switches it off.
 * @type {Rule}
 */
function excludeAvoidOrPin(values, changes) {
  const launch = pinGroupOf('aim.speed')?.keys ?? [];
  if (changes['aim.avoid']) for (const key of launch) values[key] = null;
  if (launch.some((key) => values[key] !== null)) values['aim.avoid'] = false;
}

/**
 * Returns the state with `changes` applied, and with dependent values made consistent.
 * @type {(state: State, changes: Values) => State}
 */
export function edit(state, changes) {
  // An open route step is valid only for the values that it was found with, so an edit closes it.
  const values = { ...state.values, 'reach.jump': null, ...changes };
  for (const rule of [unpinOldest, giveThrowOneDirection, excludeAvoidOrPin]) rule(values, changes);
  return { ...state, values };
}

/**
 * Moves the origin of every view to `origin`, and the aim target by the same offset as its
 * launcher. It clears the values that were tied to the old position.
 * @type {(values: Values, origin: Point) => void}
 */
function moveOrigins(values, origin) {
  values['bounce.landing_height'] = values['reach.placed'] = values['reach.goal'] = null;
  for (const axis of /** @type {const} */ (['x', 'y'])) {
    const offset = Number(values[`aim.target.${axis}`]) - Number(values[`aim.origin.${axis}`]);
    values[`aim.target.${axis}`] = roundDigits(origin[axis] + offset);
    for (const key of FIELDS.keys()) {
      if (key.endsWith(`.origin.${axis}`)) values[key] = origin[axis];
    }
  }
}

/**
 * Converts all values to another cell size, unit or y direction. Each arc keeps its shape and its
 * size in grid cells. If `origin` is given, every view then starts from that point.
 * @param {State} state
 * @param {{ cell?: number, unit?: string, y_axis?: string, origin?: Point }} frame
 * @returns {State}
 */
export function convertCoordinates(state, { origin, ...system }) {
  /** @type {Values} */
  const values = { ...state.values, 'reach.jump': null };
  const scale = (system.cell ?? Number(values.cell)) / Number(values.cell);
  const flip = (system.y_axis ?? values.y_axis) === values.y_axis ? 1 : -1;
  for (const field of FIELDS.values()) {
    const value = values[field.key];
    if (hasLength(field) && typeof value === 'number') {
      values[field.key] = roundDigits(value * scale * (field.key.endsWith('.y') ? flip : 1));
    }
  }
  if (origin) moveOrigins(values, origin);
  const engines = Object.fromEntries(Object.entries(state.engines).map(([name, settings]) =>
    [name, {
      ...settings,
      engine_unit: settings.engine_unit && roundDigits(Number(settings.engine_unit) * scale),
    }]));
  return { ...state, engines, values: { ...values, ...system } };
}

/**
 * Returns the state after the user sets one field in the inspector. Changing the unit, the y axis
 * or the engine also converts or swaps the values that depend on it.
 * @param {State} state
 * @param {string} key
 * @param {Values[string]} value
 */
export function setField(state, key, value) {
  if (key === 'unit') {
    return convertCoordinates(state, { unit: String(value), cell: value === 'px' ? 16 : 1 });
  }
  if (key === 'y_axis') return convertCoordinates(state, { y_axis: String(value) });
  if (key === 'jump.engine.name') return switchEngine(state, value);
  return edit(state, { [key]: value });
}
