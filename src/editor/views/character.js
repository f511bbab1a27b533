// The Jump view's fields as a request to /jump, and as a character.
import { bodyOf, fieldsOf, requestOf } from './request.js';

/** @import { Character, JumpReply, JumpRequest } from '../../client.js' */
/** @import { State } from '../state/store.js' */

/** With the button held. @type {(state: State) => JumpRequest} */
export function heldJumpOf(state) {
  /** @type {JumpRequest} */
  const request = requestOf(state, 'jump');
  const events = request.events?.map((event) => ({ ...event, press: true }));
  return { ...request, events, release: undefined };
}

/** What the held jump in the open gives the fields that are not pinned. @param {JumpReply} free */
export const solvedOf = (free) => ({
  'jump.height': free.height,
  'jump.apex_time': free.apex_time,
  'jump.gravity': Math.abs(free.gravity),
  'jump.initial_velocity': Math.abs(free.initial_velocity),
  'jump.distance': free.distance,
  'jump.horizontal_speed': free.horizontal_speed,
});

/**
 * @param {State} state
 * @param {number} speed The held jump's horizontal speed, given or solved.
 * @returns {Character}
 */
export function characterOf(state, speed) {
  const { events, ...jump } = fieldsOf(state, 'jump');
  const ofOneJump = ['distance', 'horizontal_speed', 'landing_height', 'release', 'origin'];
  for (const name of [...ofOneJump, 'body', 'engine']) delete jump[name];
  return {
    ...fieldsOf(state, 'character'),
    jump,
    run_speed: Math.abs(speed),
    air_jumps: events?.map((/** @type {{ height: number }} */ { height }) => ({ height })),
    body: bodyOf({ ...state, view: 'jump' }),
  };
}
