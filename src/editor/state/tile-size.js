// Decides which values follow a change of the tile size. Defaults and presets are meant in tiles,
// so they follow. What the user has set is a constant of their game, so it stays, and the Level
// card offers to scale it.
import { roundDigits } from '../numbers.js';
import { convertCoordinates, edit } from './edit.js';
import { FIELDS, hasLength } from './fields.js';
import { PRESETS, presetValues } from './presets.js';
import { INITIAL } from './store.js';

/** @import { Point } from '../../client.js' */
/** @import { State, Values } from './store.js' */

/**
 * The lengths that did not follow the tile size, by key, each with the tile size that it was for.
 * @typedef {Record<string, { value: number, cell: number }>} Unscaled
 */

/** Matches the keys of the fields that hold positions in the level. */
export const POSITION_KEY = /\.(origin|target)\.[xy]$|^bounce\.landing_height$|^reach\.placed$/;

/**
 * Returns the name of the group of fields that describe one moving thing, and so are scaled
 * together or not at all. It is undefined for a field that says nothing of sizes.
 * @param {string} key
 */
function groupOf(key) {
  const field = FIELDS.get(key);
  if (!field || key === 'cell' || POSITION_KEY.test(key)) return undefined;
  if (/^(jump\.(?!engine)|character\.|engine_unit)/.test(key)) return 'jump';
  return /^(bounce|aim|throw)\./.exec(key)?.[1] ?? (hasLength(field) ? key : undefined);
}

/** @type {(a: Values[string], b: Values[string]) => boolean} */
const isNear = (a, b) => a === b
  || (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= 1e-9 * Math.abs(a));

/**
 * Returns the groups whose values are neither the defaults nor a preset's.
 * @param {State} state
 */
function editedGroupsOf(state) {
  const { cell, y_axis: axis } = state.values;
  const { values } = convertCoordinates(INITIAL, { cell: Number(cell), y_axis: String(axis) });
  const differences = [{}, ...PRESETS.map((preset) => presetValues(preset, state))]
    .map((changes) => Object.entries({ ...values, ...changes })
      .filter(([key, value]) => !isNear(state.values[key], value)).map(([key]) => groupOf(key)));
  return new Set(differences[0].filter((group) =>
    group && differences.every((groups) => groups.includes(group))));
}

/**
 * Returns the lengths that were set for another tile size, and have not been edited since.
 * @param {State} state
 */
export const unscaledOf = ({ unscaled = {}, values }) => Object.entries(unscaled)
  .filter(([key, { value, cell }]) => values[key] === value && values.cell !== cell);

/**
 * Returns the state in a level's coordinates, with every view starting from `origin`. Values in
 * metres or world units mean nothing in a level's pixels, so all of those are converted.
 * @type {(state: State, frame: { cell: number, y_axis: string, origin: Point }) => State}
 */
export function changeTileSize(state, frame) {
  const scaled = convertCoordinates(state, { ...frame, unit: 'px' });
  const oldCell = Number(state.values.cell);
  if (state.values.unit !== 'px' || oldCell === frame.cell) return scaled;

  const kept = convertCoordinates(state, { ...frame, cell: oldCell });
  const edited = editedGroupsOf(state);
  const { values } = scaled;
  const unscaled = Object.fromEntries(unscaledOf(state));
  for (const field of FIELDS.values()) {
    const [{ key }, value] = [field, kept.values[field.key]];
    if (key.startsWith('aim.target.') && edited.has('aim')) values[key] = value;
    if (!edited.has(groupOf(key)) || !hasLength(field) || !value) continue;
    values[key] = value;
    // A character file belongs to a game, and not to the tiles that were open before it.
    if (groupOf(key) === 'jump' && state.values['character.file']) delete unscaled[key];
    else unscaled[key] ??= { value: Number(value), cell: oldCell };
  }
  return { ...kept, values, unscaled };
}

/**
 * Returns the state with the lengths of `unscaledOf` scaled to its tile size.
 * @param {State} state
 */
export function scaleToTiles(state) {
  const changes = Object.fromEntries(unscaledOf(state).map(([key, { value, cell }]) =>
    [key, roundDigits(value * Number(state.values.cell) / cell)]));
  return { ...edit(state, changes), unscaled: undefined };
}
