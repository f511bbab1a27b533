// The table of every setting in the editor. The inspector, the permalink and the requests are all
// generated from it. A key that starts with a view's name continues with the field's path in that
// view's request, as in `jump.apex_hang.speed`. Keys are saved in permalinks, so they must never
// change.
import { engineOf } from './engines.js';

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

/** The names of the views, in the order of their tabs. */
export const VIEWS = /** @type {const} */ (['jump', 'bounce', 'aim', 'throw', 'reach']);
/** @typedef {typeof VIEWS[number]} View */

/** The label of each bounce profile. */
export const PROFILES = {
  eased: 'Eased', even: 'Even', linear: 'Linear', restitution: 'Restitution', classic: 'Classic',
};

/**
 * Defines a numeric field.
 * @type {(key: string, label: string, kind: Field['kind'], initial: number | null,
 *   range: Field['range'], help: string, overrides?: Partial<Field>) => Field}
 */
const number = (key, label, kind, initial, range, help, overrides) =>
  ({ key, label, kind, initial, range, help, ...overrides });

/**
 * Defines a field that is a drop-down list.
 * @type {(key: string, label: string, initial: string | null, choices: Field['choices'],
 *   help: string, overrides?: Partial<Field>) => Field}
 */
const choice = (key, label, initial, choices, help, overrides) =>
  ({ key, label, initial, choices, help, ...overrides });

/**
 * Defines a field that is an on/off switch.
 * @type {(key: string, label: string, initial: boolean, help: string, overrides?: Partial<Field>)
 *   => Field}
 */
const flag = (key, label, initial, help, overrides) =>
  ({ key, label, initial, help, ...overrides });

/**
 * Makes a field apply only while all the fields with these keys are switched on.
 * @type {(...keys: string[]) => Pick<Field, 'when'>}
 */
const needs = (...keys) =>
  ({ when: ({ values }) => keys.every((key) => values[key] !== null && values[key] !== false) });

/**
 * Defines the x and y fields of a point.
 * @type {(key: string, label: string, x: number, y: number) => Field[]}
 */
const point = (key, label, x, y) => [
  number(`${key}.x`, `${label} x`, 'length', x, undefined, 'Or drag its handle.'),
  number(`${key}.y`, `${label} y`, 'length', y, undefined, 'Or drag its handle.'),
];

/**
 * Defines the width and height fields of a view's hit box.
 * @type {(view: string, width: number, height: number) => Field[]}
 */
const body = (view, width, height) => [
  number(`${view}.body.width`, 'Body width', 'length', width, undefined, 'Of the hit box.'),
  number(`${view}.body.height`, 'Body height', 'length', height, undefined, 'Of the hit box.'),
];

/** @type {Pick<Field, 'when'>} */
const withoutLevel = { when: (state) => !state.project };

/**
 * Returns whether the bounce is planned to end on a floor, as every profile but Classic is.
 * @param {State} state
 */
const isPlanned = (state) => state.values['bounce.profile'] !== 'classic';

/** @param {State} state */
const hasSprings = ({ values }) =>
  `${values['reach.markers']}${values['reach.placed']}`.includes('"spring"');

/**
 * The sections of the inspector. `view` lists the views that show a section, separated by spaces;
 * the default is all. `slot` is the id of the element that holds a section outside the inspector.
 * @type {{ view?: string, title: string, closed?: boolean, slot?: string, fields: Field[] }[]}
 */
export const SECTIONS = [
  { view: 'reach', title: 'Player', fields: [
    number('reach.min_slack', 'Least slack', 'frames', 0, [0, 30],
      'Leaves out jumps that give fewer frames to time an input, as a beginner would miss them.'),
    choice('reach.exit_mode', 'Exit', 'touch', { touch: 'On touch', interact: 'On a key press' },
      'When the exit ends the run. If it needs a key press, the player may pass it and come back.'),
    flag('reach.separate_runs', 'Separate runs', false,
      'For a level that branches on purpose: each goal may be collected in a run of its own.'),
  ] },
  { title: 'Springs', slot: 'spring-fields', fields: [
    number('reach.spring_height', 'Spring height', 'length', 128, [1, 20],
      'How high a spring throws the body, above its top.', { when: hasSprings }),
  ] },

  { view: 'jump reach', title: 'Rise', fields: [
    number('jump.height', 'Height', 'length', 64, [0.25, 10], 'With the button held.'),
    number('jump.apex_time', 'Time to apex', 'time', 0.4, [0.1, 1.2], 'From take-off to the top.'),
    number('jump.gravity', 'Gravity', 'acceleration', null, [2, 200], 'While rising.'),
    number('jump.initial_velocity', 'Jump speed', 'speed', null, [2, 50], 'Upward, at take-off.'),
  ] },
  { view: 'jump reach', title: 'Across', fields: [
    number('jump.distance', 'Distance', 'length', 160, [-20, 20], 'Negative goes left.'),
    number('jump.horizontal_speed', 'Run speed', 'speed', null, [-30, 30], 'Negative goes left.'),
    number('jump.landing_height', 'Landing height', 'length', 0, [-10, 10],
      'Where the distance is measured, above the take-off.'),
  ] },
  { view: 'jump reach', title: 'Feel', fields: [
    number('jump.fall_multiplier', 'Fall gravity', 'factor', 1.8, [0.2, 5],
      'Above 1, the way down is quicker than the way up.'),
    number('jump.hold_time', 'Hold time', 'time', 0, [0, 0.4],
      'How long the jump speed is kept before gravity acts.'),
    number('jump.apex_hang.speed', 'Apex hang', 'speed', 64, [0.25, 12],
      'Gravity eases while the vertical speed is under this.', { onValue: 4 }),
    number('jump.apex_hang.gravity_multiplier', 'Hang gravity', 'factor', 0.5, [0.05, 1],
      'The share of gravity left near the apex.', needs('jump.apex_hang.speed')),
    number('jump.max_fall_speed', 'Max fall speed', 'speed', null, [1, 50],
      'Terminal velocity.', { onValue: 16 }),
    number('jump.min_height', 'Tap height', 'length', 20, [0.125, 6],
      'The height of the shortest press.', { onValue: 1 }),
    number('jump.release.time', 'Tap length', 'time', 0, [0, 0.5],
      'When the tapped jump lets go of the button.',
      { when: ({ view, values }) => view === 'jump' && values['jump.min_height'] !== null }),
  ] },
  { view: 'jump reach', title: 'Air jumps', fields: [
    number('jump.events.0.time', 'Double jump', 'time', null, [0.05, 1.5],
      'When the second jump starts.', { onValue: 0.55 }),
    number('jump.events.0.height', 'Second height', 'length', 40, [0.25, 8],
      'The rise of the second jump.', needs('jump.events.0.time')),
    number('jump.events.1.time', 'Triple jump', 'time', null, [0.05, 2.5],
      'When the third jump starts.', { onValue: 1, ...needs('jump.events.0.time') }),
    number('jump.events.1.height', 'Third height', 'length', 32, [0.25, 8],
      'The rise of the third jump.', needs('jump.events.0.time', 'jump.events.1.time')),
  ] },
  { view: 'jump reach', title: 'Run and timing', fields: [
    number('character.acceleration', 'Run acceleration', 'acceleration', null, [5, 200],
      'Off, the run speed is had at once. The arcs take off at full speed.', { onValue: 60 }),
    number('character.air_acceleration', 'Air acceleration', 'acceleration', null, [0, 200],
      'Off, it is as on the ground. 0 is no control in the air.', { onValue: 40 }),
    number('character.coyote_time', 'Coyote time', 'time', 0.1, [0, 0.3],
      'A press counts this long after leaving a floor.'),
    number('character.jump_buffer', 'Jump buffer', 'time', 0.1, [0, 0.3],
      'A press counts this long before reaching a floor.'),
  ] },
  { view: 'jump', title: 'Take-off', closed: true,
    fields: point('jump.origin', 'Take-off', 64, 176) },
  { view: 'jump reach', title: 'Body', closed: true, fields: body('jump', 12, 16) },
  { title: 'Engine', slot: 'engine-fields', fields: [
    choice('jump.engine.name', 'Engine', 'phaser_arcade', undefined,
      'Draws what this engine does with the textbook constants.'),
    number('engine_unit', 'Engine unit', 'length', null, undefined,
      'How long one unit of the engine is: your pixels per unit.',
      { onValue: 1, ...needs('jump.engine.name') }),
    number('engine_fps', 'Custom rate', 'rate', null, undefined,
      'Physics steps a second. Off, it is the engine’s own rate, or else the frame rate.',
      { onValue: 60, ...needs('jump.engine.name') }),
    number('jump.engine.damping', 'Custom damping', 'plain', null, [0, 1],
      'In place of the engine’s default.',
      { onValue: 0.1, when: (state) => engineOf(state)?.damping !== undefined }),
  ] },

  { view: 'bounce', title: 'Travel', fields: [
    number('bounce.distance', 'Distance', 'length', 176, [-30, 30], 'Negative goes left.'),
    number('bounce.duration', 'Duration', 'time', 1.8, [0.2, 6], 'Until it arrives.'),
    number('bounce.horizontal_speed', 'Speed', 'speed', null, [-30, 30], 'At the start.'),
    number('bounce.acceleration', 'Acceleration', 'acceleration', 0, [-10, 10],
      'Along the motion. Negative slows it down.'),
    number('bounce.landing_height', 'Landing height', 'length', null, [-10, 10],
      'Of the floor to end on, above the start. Off, any will do.',
      { onValue: 0, when: isPlanned }),
    choice('bounce.ground', 'Ground', 'level', { level: 'The level’s floors', flat: 'Flat' },
      'On flat ground the throw is planned without the level.',
      { ifOmitted: 'flat', when: (state) => Boolean(state.project) && isPlanned(state) }),
  ] },
  { view: 'bounce', title: 'First arc', fields: [
    number('bounce.peak_height', 'Peak height', 'length', 52, [0.25, 10], 'Above the ground.'),
    number('bounce.gravity', 'Gravity', 'acceleration', null, [2, 400], 'For every arc.'),
    number('bounce.start_height', 'Start height', 'length', 24, [0, 8], 'Where it is let go.'),
  ] },
  { view: 'bounce', title: 'Bounces', fields: [
    choice('bounce.profile', 'Profile', 'eased', PROFILES, 'How the rebounds lose speed.'),
    number('bounce.bounce_count', 'Bounce count', 'count', 4, [0, 16],
      'Off, it follows from the duration. Classic always counts for itself.', { onValue: 4 }),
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
    choice('aim.prefer', 'Of two shots', 'direct', { direct: 'The direct one', lob: 'The lob' },
      'The one that the fields and the verdict are about, if both arrive.', needs('aim.speed')),
    flag('aim.avoid', 'Go round obstacles', false, 'Finds the slowest shot that arrives.',
      { when: (state) => Boolean(state.project) }),
    number('aim.clearance', 'Clearance', 'length', 2, [0, 2], 'The room to keep around the body.',
      { when: (state) => Boolean(state.project && state.values['aim.avoid']) }),
  ] },
  { view: 'aim', title: 'Target', fields: [
    ...point('aim.target', 'Target', 448, 120),
    number('aim.target_velocity.x', 'Target speed x', 'speed', 0, [-10, 10], 'The shot leads it.'),
    number('aim.target_velocity.y', 'Target speed y', 'speed', 0, [-10, 10], 'The shot leads it.'),
  ] },
  { view: 'aim', title: 'Launcher and body', closed: true, fields: [
    ...point('aim.origin', 'Launcher', 96, 176), ...body('aim', 6, 6),
  ] },

  { view: 'throw', title: 'Launch', fields: [
    number('throw.speed', 'Speed', 'speed', 260, [0, 60], 'Or drag the tip of the launch.'),
    number('throw.angle', 'Angle', 'angle', 55, [-180, 180], '0 is to the right, and 90 is up.'),
    number('throw.gravity', 'Gravity', 'acceleration', 600, [1, 100], 'On what is thrown.'),
    number('throw.start_height', 'Start height', 'length', 12, [0, 8], 'Where it is let go.'),
  ] },
  { view: 'throw', title: 'Rebounds', fields: [
    number('throw.restitution', 'Restitution', 'factor', 0.6, [0, 0.95],
      'The share of the speed into a surface that comes back.'),
    number('throw.friction', 'Friction', 'factor', 0.3, [0, 1],
      'The share of the speed along a surface that a rebound takes.'),
    number('throw.max_time', 'Fuse', 'time', null, [0.1, 6], 'The throw ends then.',
      { onValue: 1.5 }),
  ] },
  { view: 'throw', title: 'Start and body', closed: true, fields: [
    ...point('throw.origin', 'Start', 96, 176), ...body('throw', 8, 8),
  ] },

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

const MARKER_ROLES = ['start', 'goal', 'exit', 'spring'];

/**
 * Defines a field whose value is JSON text.
 * @type {(key: string, isValid: Field['isValid']) => Field}
 */
const jsonField = (key, isValid) => ({ key, label: key, help: '', initial: null, isValid });

/** @param {any} value */
const isRecord = (value) => value?.constructor === Object;

/** The Reach view's JSON fields. The "Links" section of docs/editor.md gives their formats. */
const JSON_FIELDS = [
  jsonField('reach.markers', (roles) => isRecord(roles)
    && Object.values(roles).every((role) => role === 'none' || MARKER_ROLES.includes(role))),
  jsonField('reach.placed', (list) => list.length <= 1000 && list.every((/** @type {any} */ item) =>
    MARKER_ROLES.includes(item[0]) && Number.isFinite(item[1]) && Number.isFinite(item[2]))),
  jsonField('reach.goal', ([name, x, y]) => typeof name === 'string' && Number.isFinite(x + y)),
  jsonField('reach.jump', isRecord),
];

/** Every field, by its key. */
export const FIELDS = new Map([...SECTIONS.flatMap(({ fields }) => fields), ...JSON_FIELDS]
  .map((field) => [field.key, field]));

/**
 * Returns the parsed value of a JSON field, or null if the field is not set.
 * @type {(state: State, key: string) => any}
 */
export const jsonValueOf = ({ values }, key) => JSON.parse(String(values[key]));

/**
 * Groups of fields that determine each other. The user pins (sets) `count` fields of a group, and
 * the solver finds the rest. In an `optional` group, all fields may be unpinned.
 */
export const PIN_GROUPS = [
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
