// The settings of the Bounce, Aim and Throw views.
import { body, choice, flag, needs, number, point } from './field-types.js';

/** @import { Field, Section } from './field-types.js' */
/** @import { State } from './store.js' */

/** The label of each bounce profile. */
export const PROFILES = {
  eased: 'Eased', even: 'Even', linear: 'Linear', restitution: 'Restitution', classic: 'Classic',
};

/**
 * Returns whether the bounce is planned to end on a floor, as every profile but Classic is.
 * @param {State} state
 */
const isPlanned = (state) => state.values['bounce.profile'] !== 'classic';

/**
 * Returns whether the current view is a top-down map. Jump and Reach are always seen from the side.
 * @param {State} state
 */
export const isTopDown = ({ view, values }) =>
  values.seen_from === 'above' && ['bounce', 'aim', 'throw'].includes(view);

/**
 * Returns whether the current view shows a burst of throws in place of one bounce.
 * @param {State} state
 */
export const isBurst = ({ view, values }) =>
  view === 'bounce' && values['bounce.scatter.max_distance'] !== null;

/** @type {Record<string, Pick<Field, 'when'>>} */
const { topDown, inBurst, oneThrow } = {
  topDown: { when: isTopDown },
  inBurst: { when: isBurst },
  oneThrow: { when: (state) => !isBurst(state) },
};

const DIRECTION_HELP = 'Over the ground. 0 is to the right, and 90 is up the screen.';

/**
 * Defines a view's wind. The switch of its first field turns the wind on.
 * @type {(view: string) => Field[]}
 */
const wind = (view) => [
  number(`${view}.wind.x`, 'Wind x', 'acceleration', null, [-30, 30],
    'A steady push in the air. Negative blows to the left.', { onValue: -4 }),
  number(`${view}.wind.y`, 'Wind y', 'acceleration', 0, [-30, 30],
    'The push along the y axis.', needs(`${view}.wind.x`)),
];

/** @type {Section[]} */
export const THROW_SECTIONS = [
  { view: 'bounce aim throw', title: 'Perspective', fields: [
    choice('seen_from', 'Seen from', 'side', { side: 'The side', above: 'Above' },
      'From above, the ground is flat, every solid is a wall, and height is drawn up the screen.'),
  ] },

  { view: 'bounce', title: 'Travel', fields: [
    number('bounce.distance', 'Distance', 'length', 176, [-30, 30], 'Negative goes left.',
      oneThrow),
    number('bounce.direction', 'Direction', 'angle', 0, [-180, 180], DIRECTION_HELP,
      { when: (state) => isTopDown(state) && !isBurst(state) }),
    number('bounce.duration', 'Duration', 'time', 1.8, [0.2, 6], 'Until it arrives.', oneThrow),
    number('bounce.horizontal_speed', 'Speed', 'speed', null, [-30, 30], 'At the start.', oneThrow),
    number('bounce.burst.duration', 'Duration', 'time', 1.2, [0.2, 6],
      'Pinned, all throws land together.', inBurst),
    number('bounce.burst.horizontal_speed', 'Speed', 'speed', null, [0.25, 30],
      'At the start. Pinned, the nearer throws land first.', inBurst),
    number('bounce.acceleration', 'Acceleration', 'acceleration', 0, [-10, 10],
      'Along the motion. Negative slows it down.'),
    number('bounce.landing_height', 'Landing height', 'length', null, [-10, 10],
      'Of the floor to end on, above the start. Off, any will do.',
      { onValue: 0, when: (state) => isPlanned(state) && !isTopDown(state) && !isBurst(state) }),
    choice('bounce.ground', 'Ground', 'level', { level: 'The level’s floors', flat: 'Flat' },
      'On flat ground the throw is planned without the level.',
      {
        ifOmitted: 'flat',
        when: (state) => Boolean(state.project) && isPlanned(state) && !isTopDown(state),
      }),
    number('bounce.scatter.max_distance', 'Burst radius', 'length', null, [0.5, 20],
      'Scatters many throws, each to a spot of its own within this distance.', { onValue: 5 }),
    number('bounce.scatter.min_distance', 'Inner radius', 'length', 0, [0, 20],
      'No throw ends nearer than this.', inBurst),
    number('bounce.scatter.count', 'Throws', 'count', 8, [1, 50], 'In the burst.', inBurst),
    number('bounce.scatter.seed', 'Seed', 'count', 0, [0, 50],
      'Each whole number gives another burst.', inBurst),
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
    ...wind('aim'),
    choice('aim.prefer', 'Of two shots', 'direct', { direct: 'The direct one', lob: 'The lob' },
      'The one that the fields and the verdict are about, if both arrive.', needs('aim.speed')),
    flag('aim.avoid', 'Go round obstacles', false, 'Finds the slowest shot that arrives.',
      { when: (state) => Boolean(state.project) }),
    number('aim.clearance', 'Clearance', 'length', 2, [0, 2], 'The room to keep around the body.',
      { when: (state) => Boolean(state.project && state.values['aim.avoid']) }),
  ] },
  { view: 'aim', title: 'Target', fields: [
    ...point('aim.target', 'Target', 448, 120),
    number('aim.target.z', 'Target height', 'length', 0, [0, 10], 'Above the ground.', topDown),
    number('aim.target_velocity.x', 'Target speed x', 'speed', 0, [-10, 10], 'The shot leads it.'),
    number('aim.target_velocity.y', 'Target speed y', 'speed', 0, [-10, 10], 'The shot leads it.'),
  ] },
  { view: 'aim', title: 'Launcher and body', closed: true, fields: [
    ...point('aim.origin', 'Launcher', 96, 176),
    number('aim.origin.z', 'Launcher height', 'length', 0, [0, 10], 'Above the ground.', topDown),
    ...body('aim', 6, 6),
  ] },

  { view: 'throw', title: 'Launch', fields: [
    number('throw.speed', 'Speed', 'speed', 260, [0, 60], 'Or drag the tip of the launch.'),
    number('throw.angle', 'Angle', 'angle', 55, [-180, 180], '0 is forward, and 90 is up.'),
    number('throw.direction', 'Direction', 'angle', 0, [-180, 180], DIRECTION_HELP, topDown),
    number('throw.gravity', 'Gravity', 'acceleration', 600, [1, 100], 'On what is thrown.'),
    ...wind('throw'),
    number('throw.start_height', 'Start height', 'length', 12, [0, 8], 'Where it is let go.'),
  ] },
  { view: 'throw', title: 'Rebounds', fields: [
    number('throw.restitution', 'Restitution', 'factor', 0.6, [0, 0.95],
      'The share of the speed into a surface that comes back.'),
    number('throw.friction', 'Friction', 'factor', 0.3, [0, 1],
      'The share of the speed along a surface that a rebound takes.'),
    number('throw.rolling_friction', 'Rolling friction', 'factor', null, [0.01, 1],
      'It rolls after its last rebound, and slows by this share of gravity. Off, it stops dead.',
      { onValue: 0.2 }),
    number('throw.max_time', 'Fuse', 'time', null, [0.1, 6], 'The throw ends then.',
      { onValue: 1.5 }),
  ] },
  { view: 'throw', title: 'Start and body', closed: true, fields: [
    ...point('throw.origin', 'Start', 96, 176), ...body('throw', 8, 8),
  ] },
];

/** The groups of these fields that determine each other. */
export const THROW_PIN_GROUPS = [
  { count: 2, keys: ['bounce.distance', 'bounce.duration', 'bounce.horizontal_speed'] },
  { count: 1, keys: ['bounce.burst.duration', 'bounce.burst.horizontal_speed'] },
  { count: 1, keys: ['bounce.peak_height', 'bounce.gravity'] },
  {
    count: 1,
    optional: true,
    keys: ['aim.speed', 'aim.angle', 'aim.flight_time', 'aim.apex_height', 'aim.horizontal_speed'],
  },
];

/**
 * The fields of these views that have no control.
 * @type {Field[]}
 */
export const THROW_JSON_FIELDS = [];
