// The settings of the character's moves, other than its plain jump. With the jump's own fields,
// they cover every field of a character file.
import { choice, flag, needs, number } from './field-types.js';

/** @import { Field, Section } from './field-types.js' */

/**
 * Makes a field apply only while the fields in `on` are switched on and those in `off` are not.
 * @type {(on: string[], off: string[]) => Pick<Field, 'when'>}
 */
const onlyWith = (on, off) => ({
  when: (state) =>
    needs(...on).when?.(state) !== false && off.every((key) => state.values[key] === null),
});

/** The ordinal of each air jump that a character may have, counting the jump from the floor. */
const ORDINALS = ['Second', 'Third', 'Fourth', 'Fifth', 'Sixth', 'Seventh', 'Eighth', 'Ninth'];

/**
 * Defines the fields of one air jump. It is offered only once all earlier ones are switched on.
 * @type {(ordinal: string, i: number) => Field[]}
 */
function airJumpFields(ordinal, i) {
  const times = ORDINALS.slice(0, i + 1).map((_, k) => `jump.events.${k}.time`);
  const velocity = `character.air_jumps.${i}.velocity`;
  const name = `the ${ordinal.toLowerCase()} jump`;
  return [
    number(times[i], ['Double jump', 'Triple jump'][i] ?? `${ordinal} jump`, 'time', null,
      [0.05, 1.5 + i], `When ${name} starts in the Jump view. A player may press at any time.`,
      { onValue: (55 + 45 * i) / 100, ...needs(...times.slice(0, -1)) }),
    number(`jump.events.${i}.height`, `${ordinal} height`, 'length', i ? 32 : 40, [0.25, 8],
      `The rise of ${name}.`, onlyWith(times, [velocity])),
    number(velocity, `${ordinal} speed`, 'speed', null, [2, 50],
      `The upward speed of ${name}, in place of its height.`, { onValue: 15, ...needs(...times) }),
  ];
}

/** The fields that say what letting go of the button does. A character has at most one of them. */
const CUTS = ['min_height', 'release.velocity_multiplier', 'release.max_speed',
  'release.gravity_multiplier'].map((name) => `jump.${name}`);

/** @type {(key: string, onValue: number) => Partial<Field>} */
const asOnlyCut = (key, onValue) =>
  ({ onValue, ...onlyWith([], CUTS.filter((other) => other !== key)) });

const WALL_JUMP = 'character.wall_jump.enabled';
const DASH = 'character.dash.enabled';

/** @type {Section[]} */
export const CHARACTER_SECTIONS = [
  { view: 'jump reach', title: 'Fall and release', closed: true, fields: [
    number('jump.fall_time', 'Fall time', 'time', null, [0.1, 1.2],
      'From the apex back to the height of the take-off, in place of Fall gravity.',
      { onValue: 0.3 }),
    number(CUTS[1], 'Release factor', 'factor', null, [0, 1],
      'In place of Tap height: letting go of the button multiplies the upward speed by this.',
      asOnlyCut(CUTS[1], 0.5)),
    number(CUTS[2], 'Release speed', 'speed', null, [0, 30],
      'In place of Tap height: letting go of the button limits the upward speed to this.',
      asOnlyCut(CUTS[2], 8)),
    number(CUTS[3], 'Release gravity', 'factor', null, [1, 8],
      'In place of Tap height: letting go of the button multiplies the rise’s gravity by this.',
      asOnlyCut(CUTS[3], 3)),
  ] },
  { view: 'jump reach', title: 'Air jumps', fields: ORDINALS.flatMap(airJumpFields) },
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
  { view: 'jump reach', title: 'Moves', fields: [
    number('character.wall_slide_speed', 'Wall slide', 'speed', null, [0.25, 15],
      'The fastest that the body falls while it pushes against a wall.', { onValue: 4 }),

    flag(WALL_JUMP, 'Wall jump', false, 'A press at a wall launches the body up and away from it.'),
    number('character.wall_jump.height', 'Wall jump height', 'length', 48, [0.25, 10],
      'How high the wall jump rises.', onlyWith([WALL_JUMP], ['character.wall_jump.velocity'])),
    number('character.wall_jump.velocity', 'Wall jump speed', 'speed', null, [2, 50],
      'Its upward speed, in place of its height.', { onValue: 18, ...needs(WALL_JUMP) }),
    number('character.wall_jump.horizontal_speed', 'Speed off the wall', 'speed', 160, [0, 30],
      'Its speed away from the wall.', needs(WALL_JUMP)),
    number('character.wall_jump.lock_time', 'Steering lock', 'time', 0.15, [0, 0.6],
      'For how long the body keeps that speed, whatever the stick does.', needs(WALL_JUMP)),

    flag(DASH, 'Dash', false, 'A press of the dash button moves the body in a straight line.'),
    number('character.dash.speed', 'Dash speed', 'speed', 400, [2, 60],
      'The speed along the dash’s line.', needs(DASH)),
    number('character.dash.duration', 'Dash time', 'time', 0.15, [0.02, 0.6],
      'How long the dash lasts.', needs(DASH)),
    number('character.dash.end_speed', 'Speed after dash', 'speed', 0, [0, 30],
      'The speed along that line with which it ends.', needs(DASH)),
    choice('character.dash.directions', 'Dash aim', 'horizontal',
      { horizontal: 'Left and right', eight: 'Eight directions' },
      'The directions in which the stick can aim it.', needs(DASH)),
    number('character.dash.count', 'Dash count', 'count', 1, [1, 8],
      'How many dashes there are until the body stands on a floor or holds a ladder.', needs(DASH)),
    number('character.dash.cooldown', 'Dash cooldown', 'time', 0, [0, 1.5],
      'How long after the end of one dash the next can start.', needs(DASH)),

    flag('character.drop_through', 'Drop through', false,
      'Down and jump drop the body through the one-way platform that it stands on.'),
    number('character.ledge_grab', 'Ledge grab', 'length', null, [0.125, 3],
      'A body whose feet are at most this far under a ledge is pulled up onto it.',
      { onValue: 0.75 }),
    number('character.climb_speed', 'Climb speed', 'speed', null, [0.5, 20],
      'On a ladder. Off, it is the run speed, and Get the code leaves ladders out.',
      { onValue: 5 }),
  ] },
];
