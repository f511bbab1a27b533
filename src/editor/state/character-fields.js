// The settings of the character's moves, other than its plain jump.
import { needs, number } from './field-types.js';

/** @import { Section } from './field-types.js' */

/** @type {Section[]} */
export const CHARACTER_SECTIONS = [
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
];
