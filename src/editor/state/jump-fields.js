// The settings of the jump's curve, its take-off and the engine that flies it.
import { engineOf } from './engines.js';
import { body, choice, needs, number, point } from './field-types.js';

/** @import { Section } from './field-types.js' */
/** @import { Values } from './store.js' */

/**
 * Returns whether letting go of the button cuts the jump short, so that a tap is a jump of its own.
 * @param {Values} values
 */
export const hasCut = (values) => Object.keys(values)
  .some((key) => /^jump\.(min_height|release\.(?!time))/.test(key) && values[key] !== null);

/** @type {Section[]} */
export const JUMP_SECTIONS = [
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
      'Above 1, the way down is quicker than the way up.',
      { when: ({ values }) => typeof values['jump.fall_time'] !== 'number' }),
    number('jump.hold_time', 'Hold time', 'time', 0, [0, 0.4],
      'How long the jump speed is kept before gravity acts.'),
    number('jump.apex_hang.speed', 'Apex hang', 'speed', 64, [0.25, 12],
      'Gravity eases while the vertical speed is under this.', { onValue: 4 }),
    number('jump.apex_hang.gravity_multiplier', 'Hang gravity', 'factor', 0.5, [0.05, 1],
      'The share of gravity left near the apex.', needs('jump.apex_hang.speed')),
    number('jump.max_fall_speed', 'Max fall speed', 'speed', null, [1, 50],
      'Terminal velocity.', { onValue: 16 }),
    number('jump.min_height', 'Tap height', 'length', 20, [0.125, 6],
      'The rise after the button is let go. A tap has also risen while the button was down.',
      { onValue: 1 }),
    number('jump.release.time', 'Tap length', 'time', 0, [0, 0.5],
      'When the tapped jump lets go of the button. A press always lasts at least one frame.',
      { when: ({ view, values }) => view === 'jump' && hasCut(values) }),
  ] },
];

/** @type {Section[]} */
export const TAKE_OFF_SECTIONS = [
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
];
