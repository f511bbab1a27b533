// A link of a route, shown in the Jump view: its very request, and the inputs that it stands for.
import { html } from '../dom.js';
import { show } from '../numbers.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { card, note } from './report.js';

/** @import { JumpRequest } from '../../client.js' */

/** @type {(speed: number, top: number) => string} */
function stickWords(speed, top) {
  const share = Math.round(100 * Math.abs(speed) / top);
  if (share === 0) return 'centre the stick';
  return `stick ${speed < 0 ? 'left' : 'right'}${share < 100 ? ` at ${share}%` : ''}`;
}

/** @type {(event: NonNullable<JumpRequest['events']>[number], top: number) => string} */
function eventWords({ velocity, press, steer, horizontal_speed: speed = steer }, top) {
  if (speed !== undefined) return stickWords(speed, top);
  return velocity === undefined ? 'let go' : press ? 'jump' : 'the spring launches';
}

/** @type {(jump: JumpRequest, top: number) => [time: number, words: string][]} */
function inputsOf({ events = [], release, ...jump }, top) {
  const isJump = jump.initial_velocity !== 0;
  const stick = stickWords(jump.air_control?.max_speed ?? Number(jump.horizontal_speed), top);
  /** @type {[number, string][]} */
  const inputs = [[0, `${isJump ? 'jump' : 'walk off'}, ${stick}`]];
  if (isJump && release) inputs.push([Number(release.time), 'let go']);
  for (const event of events) inputs.push([Number(event.time), eventWords(event, top)]);
  if (jump.grab_time) inputs.push([Number(jump.grab_time), 'take the ladder']);
  return inputs.sort(([a], [b]) => a - b);
}

/** @type {(jump: JumpRequest, runSpeed: number) => HTMLElement} */
export const replayCard = (jump, runSpeed) => card('A step of the route',
  html('ul', { id: 'inputs' }, ...inputsOf(jump, Math.abs(runSpeed)).map(([time, words]) =>
    html('li', {}, html('small', {}, `${show(time, 3)} s `), words))),
  note('Any edit shows the held jump from here in its place.'),
  html('button', {
    id: 'replay-close',
    class: 'button',
    onclick: () => store.apply((state) => edit(state, { 'reach.jump': null })),
  }, 'Show the held jump'));
