// Every setting, once. The inspector, the link and the requests all read this table.
// A key that starts with a view's name goes on as the path of that field in the view's request.

/** @import { State } from './store.js' */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {number | string | null} initial Null is off, or left to the solver.
 * @property {keyof typeof KINDS} [kind] Absent for a choice.
 * @property {[number, number]} [range] Of the slider, with lengths in grid cells.
 * @property {number} [on] An optional field's value once it is switched on, in the same units.
 * @property {Record<string, string>} [choices] Captions by value.
 * @property {(state: State) => boolean} [when] Whether it applies; default always.
 */

/** In `unit`, L stands for the unit of length. */
export const KINDS = {
  length: { unit: 'L', step: 1 / 16 },
  speed: { unit: 'L/s', step: 1 / 16 },
  acceleration: { unit: 'L/s²', step: 1 / 16 },
  time: { unit: 's', step: 0.01 },
  factor: { unit: '×', step: 0.01 },
  angle: { unit: 'deg', step: 0.5 },
  rate: { unit: 'fps', step: 1 },
  count: { unit: '', step: 1 },
  plain: { unit: '', step: 0.01 },
};

export const VIEWS = /** @type {const} */ (['jump', 'bounce', 'aim']);

export const PROFILES = {
  eased: 'Eased', even: 'Even', linear: 'Linear', restitution: 'Restitution', classic: 'Classic',
};

/**
 * @type {(key: string, label: string, kind: Field['kind'], initial: number | null,
 *   range: Field['range'], help: string, more?: Partial<Field>) => Field}
 */
const number = (key, label, kind, initial, range, help, more) =>
  ({ key, label, kind, initial, range, help, ...more });

/**
 * @type {(key: string, label: string, initial: string | null, choices: Field['choices'],
 *   help: string, more?: Partial<Field>) => Field}
 */
const choice = (key, label, initial, choices, help, more) =>
  ({ key, label, initial, choices, help, ...more });

/** @type {(key: string) => Pick<Field, 'when'>} */
const needs = (key) => ({ when: (state) => state.values[key] !== null });

/** @type {(key: string, label: string, x: number, y: number) => Field[]} */
const point = (key, label, x, y) => [
  number(`${key}.x`, `${label} x`, 'length', x, undefined, 'Or drag its handle.'),
  number(`${key}.y`, `${label} y`, 'length', y, undefined, 'Or drag its handle.'),
];

/** @type {(view: string, width: number, height: number) => Field[]} */
const body = (view, width, height) => [
  number(`${view}.body.width`, 'Body width', 'length', width, undefined, 'Of the hit box.'),
  number(`${view}.body.height`, 'Body height', 'length', height, undefined, 'Of the hit box.'),
];

/** @type {Pick<Field, 'when'>} */
const withoutLevel = { when: (state) => !state.level };

/**
 * `slot` is the id of the element that a section goes in, if that is not the inspector.
 * @type {{ view?: string, title: string, closed?: boolean, slot?: string, fields: Field[] }[]}
 */
export const SECTIONS = [
  { view: 'jump', title: 'Rise', fields: [
    number('jump.height', 'Height', 'length', 64, [0.25, 10], 'With the button held.'),
    number('jump.apex_time', 'Time to apex', 'time', 0.4, [0.1, 1.2], 'From take-off to the top.'),
    number('jump.gravity', 'Gravity', 'acceleration', null, [2, 200], 'While rising.'),
    number('jump.initial_velocity', 'Jump speed', 'speed', null, [2, 50], 'Upward, at take-off.'),
  ] },
  { view: 'jump', title: 'Reach', fields: [
    number('jump.distance', 'Distance', 'length', 160, [-20, 20], 'Negative goes left.'),
    number('jump.horizontal_speed', 'Run speed', 'speed', null, [-30, 30], 'Negative goes left.'),
    number('jump.landing_height', 'Landing height', 'length', 0, [-10, 10],
      'Where the distance is measured, above the take-off.'),
  ] },
  { view: 'jump', title: 'Feel', fields: [
    number('jump.fall_multiplier', 'Fall gravity', 'factor', 1.8, [0.2, 5],
      'Above 1, the way down is quicker than the way up.'),
    number('jump.hold_time', 'Hold time', 'time', 0, [0, 0.4],
      'How long the jump speed is kept before gravity acts.'),
    number('jump.apex_hang.speed', 'Apex hang', 'speed', 64, [0.25, 12],
      'Gravity eases while the vertical speed is under this.', { on: 4 }),
    number('jump.apex_hang.gravity_multiplier', 'Hang gravity', 'factor', 0.5, [0.05, 1],
      'The share of gravity left near the apex.', needs('jump.apex_hang.speed')),
    number('jump.max_fall_speed', 'Max fall speed', 'speed', null, [1, 50],
      'Terminal velocity.', { on: 16 }),
    number('jump.min_height', 'Tap height', 'length', 20, [0.125, 6],
      'The height of the shortest press.', { on: 1 }),
    number('jump.release.time', 'Tap length', 'time', 0, [0, 0.5],
      'When the tapped jump lets go of the button.', needs('jump.min_height')),
    number('jump.events.0.time', 'Double jump', 'time', null, [0.05, 1.5],
      'When the second jump starts.', { on: 0.55 }),
    number('jump.events.0.height', 'Second height', 'length', 40, [0.25, 8],
      'The rise of the second jump.', needs('jump.events.0.time')),
  ] },
  { view: 'jump', title: 'Take-off and body', closed: true, fields: [
    ...point('jump.origin', 'Take-off', 64, 176), ...body('jump', 12, 16),
  ] },
  { view: 'jump', title: 'Engine', slot: 'engine-fields', fields: [
    choice('jump.engine.name', 'Engine', 'phaser_arcade', undefined,
      'Draws what this engine does with the textbook constants.'),
    number('engine_unit', 'Engine unit', 'length', null, undefined,
      'How long one unit of the engine is: your pixels per unit.',
      { on: 1, ...needs('jump.engine.name') }),
    number('jump.engine.damping', 'Custom damping', 'plain', null, [0, 1],
      'In place of the engine’s default.', { on: 0.1, ...needs('jump.engine.name') }),
  ] },

  { view: 'bounce', title: 'Travel', fields: [
    number('bounce.distance', 'Distance', 'length', 176, [-30, 30], 'Negative goes left.'),
    number('bounce.duration', 'Duration', 'time', 1.8, [0.2, 6], 'Until it arrives.'),
    number('bounce.horizontal_speed', 'Speed', 'speed', null, [-30, 30], 'At the start.'),
    number('bounce.acceleration', 'Acceleration', 'acceleration', 0, [-10, 10],
      'Along the motion. Negative slows it down.'),
  ] },
  { view: 'bounce', title: 'First arc', fields: [
    number('bounce.peak_height', 'Peak height', 'length', 52, [0.25, 10], 'Above the ground.'),
    number('bounce.gravity', 'Gravity', 'acceleration', null, [2, 400], 'For every arc.'),
    number('bounce.start_height', 'Start height', 'length', 24, [0, 8], 'Where it is let go.'),
  ] },
  { view: 'bounce', title: 'Bounces', fields: [
    choice('bounce.profile', 'Profile', 'eased', PROFILES, 'How the rebounds lose speed.'),
    number('bounce.bounce_count', 'Bounce count', 'count', 4, [0, 16],
      'Off, it follows from the duration. Classic always counts for itself.', { on: 4 }),
    number('bounce.restitution', 'Restitution', 'factor', 0.6, [0.05, 0.95],
      'The share of speed that each bounce keeps in the Restitution profile.'),
  ] },
  { view: 'bounce', title: 'Start and body', closed: true, fields: [
    ...point('bounce.origin', 'Start', 160, 272), ...body('bounce', 8, 8),
  ] },

  { view: 'aim', title: 'Launch', fields: [
    number('aim.speed', 'Speed', 'speed', 420, [1, 60], 'With nothing pinned, the slowest.'),
    number('aim.angle', 'Angle', 'angle', null, [-90, 90], 'Above the horizontal.'),
    number('aim.flight_time', 'Flight time', 'time', null, [0.1, 4], 'Until it hits.'),
    number('aim.apex_height', 'Apex height', 'length', null, [0.25, 20], 'Above the launch.'),
    number('aim.horizontal_speed', 'Ground speed', 'speed', null, [-40, 40], 'Horizontal only.'),
    number('aim.gravity', 'Gravity', 'acceleration', 400, [1, 100], 'On the projectile.'),
  ] },
  { view: 'aim', title: 'Target', fields: [
    ...point('aim.target', 'Target', 448, 120),
    number('aim.target_velocity.x', 'Target speed x', 'speed', 0, [-10, 10], 'The shot leads it.'),
    number('aim.target_velocity.y', 'Target speed y', 'speed', 0, [-10, 10], 'The shot leads it.'),
  ] },
  { view: 'aim', title: 'Launcher and body', closed: true, fields: [
    ...point('aim.origin', 'Launcher', 96, 176), ...body('aim', 6, 6),
  ] },

  { title: 'Units and frames', closed: true, fields: [
    number('fps', 'Frame rate', 'rate', 60, [5, 240], 'One dot is drawn for each frame.'),
    number('cell', 'Grid cell', 'length', 16, undefined, 'Sets the grid and the sliders’ range.'),
    choice('unit', 'Unit', 'px', { px: 'Pixels', m: 'Metres', u: 'World units' },
      'Arcs keep their size in grid cells.', withoutLevel),
    choice('y_axis', 'Y axis', 'down', { up: 'Points up', down: 'Points down' },
      'As in your game.', withoutLevel),
  ] },
];

export const FIELDS = new Map(SECTIONS.flatMap(({ fields }) => fields.map((f) => [f.key, f])));

/** Fields that determine each other: `count` of them are pinned, and the solver finds the rest. */
export const LINKED = [
  { count: 2, keys: ['jump.height', 'jump.apex_time', 'jump.gravity', 'jump.initial_velocity'] },
  { count: 1, keys: ['jump.distance', 'jump.horizontal_speed'] },
  { count: 2, keys: ['bounce.distance', 'bounce.duration', 'bounce.horizontal_speed'] },
  { count: 1, keys: ['bounce.peak_height', 'bounce.gravity'] },
  {
    count: 1,
    optional: true,
    keys: ['aim.speed', 'aim.angle', 'aim.flight_time', 'aim.apex_height', 'aim.horizontal_speed'],
  },
];

/** @param {string} key */
export const linkOf = (key) => LINKED.find(({ keys }) => keys.includes(key));

/** @param {Field} field */
export const hasLength = ({ kind }) => kind !== undefined && KINDS[kind].unit.startsWith('L');

/** Whether null is one of a field's values. @param {Field} field */
export const isOptional = (field) =>
  field.on !== undefined || linkOf(field.key) !== undefined || !(field.kind || field.choices);

/** @type {(kind: keyof typeof KINDS, state: State) => string} */
export const unitOf = (kind, state) => KINDS[kind].unit.replace('L', String(state.values.unit));

/**
 * What is wrong with a value that the service never sees.
 * @type {(key: string, value: number) => string}
 */
export const faultOf = (key, value) =>
  (['cell', 'engine_unit'].includes(key) && !(value >= 1e-3 && value <= 1e6)
    ? 'Enter 0.001 to 1,000,000.'
    : '');
