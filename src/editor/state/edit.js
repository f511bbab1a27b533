// The ways in which a state becomes another.
import { tidy } from '../numbers.js';
import { switchEngine } from './engines.js';
import { FIELDS, hasLength, linkOf } from './fields.js';

/** @import { Point } from '../../client.js' */
/** @import { State, Values } from './store.js' */

/** Keys, the one edited last at the end. @type {string[]} */
let edited = [];

/** 1 if y grows upward, else -1. @param {State} state */
export const upOf = (state) => (state.values.y_axis === 'up' ? 1 : -1);

/** @type {(state: State, key: string) => Point} */
export const pointOf = ({ values }, key) =>
  ({ x: Number(values[`${key}.x`]), y: Number(values[`${key}.y`]) });

/** @typedef {(values: Values, changes: Values) => void} Rule Mends `values` after `changes`. */

/** Pinning a linked field lets go of the one that was edited longest ago. @type {Rule} */
function unpin(values, changes) {
  for (const key of Object.keys(changes)) edited = [...edited.filter((k) => k !== key), key];
  for (const key of Object.keys(changes)) {
    const { keys = [], count = 0 } = linkOf(key) ?? {};
    const pinned = keys.filter((k) => values[k] !== null);
    pinned.sort((a, b) => edited.indexOf(b) - edited.indexOf(a));
    for (const loose of pinned.slice(count)) values[loose] = null;
  }
}

/** That of the value just set or, if both were, leftward if either is. @type {Rule} */
function giveThrowOneDirection(values, changes) {
  const pair = ['bounce.distance', 'bounce.horizontal_speed'];
  const leaders = pair.map((key) => Number(changes[key] ?? 0)).filter(Boolean);
  for (const key of leaders.length ? pair : []) {
    if (values[key]) values[key] = Math.sign(Math.min(...leaders)) * Math.abs(Number(values[key]));
  }
}

/** Going round obstacles chooses the launch. @type {Rule} */
function avoidOrLaunch(values, changes) {
  const launch = linkOf('aim.speed')?.keys ?? [];
  if (changes['aim.avoid']) for (const key of launch) values[key] = null;
  if (launch.some((key) => values[key] !== null)) values['aim.avoid'] = false;
}

/** Sets values, and mends the others. @type {(state: State, changes: Values) => State} */
export function edit(state, changes) {
  // A route's jump is that of the values that it was found with.
  const values = { ...state.values, 'reach.jump': null, ...changes };
  for (const rule of [unpin, giveThrowOneDirection, avoidOrLaunch]) rule(values, changes);
  return { ...state, values };
}

/** Starts every view there. @type {(values: Values, origin: Point) => void} */
function moveTo(values, origin) {
  values['bounce.landing_height'] = values['reach.placed'] = values['reach.goal'] = null;
  for (const axis of /** @type {const} */ (['x', 'y'])) {
    const offset = Number(values[`aim.target.${axis}`]) - Number(values[`aim.origin.${axis}`]);
    values[`aim.target.${axis}`] = tidy(origin[axis] + offset);
    for (const key of FIELDS.keys()) {
      if (key.endsWith(`.origin.${axis}`)) values[key] = origin[axis];
    }
  }
}

/**
 * Moves all arcs to other coordinates. Each keeps its shape and its size in grid cells.
 * @param {State} state
 * @param {{ cell?: number, unit?: string, y_axis?: string, origin?: Point }} frame
 * @returns {State}
 */
export function reframe(state, { origin, ...frame }) {
  /** @type {Values} */
  const values = { ...state.values, 'reach.jump': null };
  const scale = (frame.cell ?? Number(values.cell)) / Number(values.cell);
  const flip = (frame.y_axis ?? values.y_axis) === values.y_axis ? 1 : -1;
  for (const field of FIELDS.values()) {
    const value = values[field.key];
    if (hasLength(field) && typeof value === 'number') {
      values[field.key] = tidy(value * scale * (field.key.endsWith('.y') ? flip : 1));
    }
  }
  if (origin) moveTo(values, origin);
  const engines = Object.fromEntries(Object.entries(state.engines).map(([name, own]) =>
    [name, { ...own, engine_unit: own.engine_unit && tidy(Number(own.engine_unit) * scale) }]));
  return { ...state, engines, values: { ...values, ...frame } };
}

/**
 * What a control in the inspector does.
 * @param {State} state
 * @param {string} key
 * @param {Values[string]} value
 */
export function setField(state, key, value) {
  if (key === 'unit') return reframe(state, { unit: String(value), cell: value === 'px' ? 16 : 1 });
  if (key === 'y_axis') return reframe(state, { y_axis: String(value) });
  if (key === 'jump.engine.name') return switchEngine(state, value);
  return edit(state, { [key]: value });
}
