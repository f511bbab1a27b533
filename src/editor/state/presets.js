// The preset buttons above the inspector, each a starting point for how a jump feels. Lengths here
// are in grid cells.
import { roundDigits } from '../numbers.js';
import { FIELDS, hasLength } from './fields.js';

/** @import { State, Values } from './store.js' */

/** The values of a plain parabola. Each preset overrides some of them. */
const PLAIN_VALUES = {
  'height': 4, 'apex_time': 0.4, 'gravity': null, 'initial_velocity': null, 'fall_multiplier': 1,
  'hold_time': 0, 'apex_hang.speed': null, 'apex_hang.gravity_multiplier': 0.5,
  'max_fall_speed': null, 'min_height': null, 'release.time': 0, 'events.0.time': null,
};

/** The presets. `iconPath` is SVG path data for the button's icon, in a box of 40 by 22. */
export const PRESETS = [
  { name: 'Snappy', iconPath: 'M6 20Q14 3 22 3h3Q30 3 34 20', help: 'A hang, then a quick fall.',
    values: { 'fall_multiplier': 1.8, 'apex_hang.speed': 4, 'min_height': 1.25 } },
  { name: 'Floaty', iconPath: 'M3 20Q8 3 14 3Q20 3 24 7L38 20', help: 'A slow rise and a glide.',
    values: { 'height': 4.5, 'apex_time': 0.65, 'fall_multiplier': 0.8, 'apex_hang.speed': 3,
      'max_fall_speed': 6, 'min_height': 2 } },
  { name: 'Heavy', iconPath: 'M8 20Q17 8 25 8Q29 8 32 20', help: 'Low and fast, with a hard fall.',
    values: { height: 2.75, apex_time: 0.3, fall_multiplier: 3, min_height: 1.75 } },
  { name: 'Retro', iconPath: 'M6 20L14 7Q17 2 21 2Q28 2 33 20', help: 'Rises while it is held.',
    values: { height: 4.25, apex_time: 0.45, hold_time: 0.2, fall_multiplier: 1.4,
      max_fall_speed: 17, min_height: 1 } },
  { name: 'Plain', iconPath: 'M6 20Q20-14 34 20', help: 'The textbook parabola.', values: {} },
];

/**
 * Returns the field values that a preset sets, with lengths scaled to the state's cell size.
 * @type {(preset: typeof PRESETS[number], state: State) => Values}
 */
export function presetValues(preset, state) {
  const mergedValues = { ...PLAIN_VALUES, ...preset.values };
  return Object.fromEntries(Object.entries(mergedValues).map(([name, value]) => {
    const field = FIELDS.get(`jump.${name}`);
    const scale = field && hasLength(field) ? Number(state.values.cell) : 1;
    return [`jump.${name}`, value && roundDigits(value * scale)];
  }));
}
