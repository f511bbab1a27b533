// One step of a route that the Reach view has opened in the Jump view: its request, its verdict and
// the card that lists its inputs.
import { html } from '../dom.js';
import { linePath } from '../geometry.js';
import { formatNumber } from '../numbers.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { describeJump, describeJumpTo } from './jump-verdict.js';
import { card, note } from './report.js';
import { formatMoment } from './scene.js';

/** @import { JumpReply, JumpRequest, Link, Point } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, Mark, Status } from './scene.js' */

/**
 * The value of the field `reach.jump`: a request, and the members that say how to read it. `target`
 * is the `points` of the surface that the jump is meant to reach, and `verdict` is the search's
 * status, where /jump alone would misjudge the step. A link may hold anything in those two, so they
 * are checked here.
 * @typedef {JumpRequest & Pick<Link, 'ends_run' | 'traced'> & { target?: any, verdict?: any }} Step
 */

const STATUS_TONES = ['good', 'caution', 'bad', 'muted'];

/** @type {(verdict: any) => verdict is Status} */
const isStatus = (verdict) => STATUS_TONES.includes(verdict?.tone)
  && typeof verdict.title === 'string' && verdict.title !== ''
  && typeof verdict.detail === 'string';

/**
 * Returns the corners of the surface that a step is meant to reach, if it names a valid one.
 * @type {(step: Step) => Point[] | undefined}
 */
function targetOf({ target }) {
  /** @param {any} pair */
  const isPair = (pair) => Array.isArray(pair) && pair.length === 2 && pair.every(Number.isFinite);
  const isValid = Array.isArray(target) && target.length > 0 && target.every(isPair);
  return isValid ? target.map(([x, y]) => ({ x, y })) : undefined;
}

/**
 * Returns the /jump request that flies a step in the state's level.
 * @type {(state: State, step: Step) => JumpRequest}
 */
export function stepRequestOf(state, step) {
  const request = { ...step, fps: Number(state.values.fps), level: state.level ?? undefined };
  for (const name of /** @type {const} */ (['ends_run', 'traced', 'target', 'verdict'])) {
    delete request[name];
  }
  return request;
}

/**
 * Returns the status and the marks of a step that has been flown, and the line of its target.
 * @type {(state: State, step: Step, jump: JumpReply) =>
 *   { status: Status, marks: Mark[], arcs: Arc[] }}
 */
export function describeStep(state, step, jump) {
  const target = targetOf(step);
  if (step.ends_run) {
    const status = { title: 'Reaches the exit', detail: formatMoment(jump.end) };
    return { status: { ...status, tone: 'good' }, marks: [], arcs: [] };
  }
  const own = target ? describeJumpTo(state, jump, target) : describeJump(state, jump);
  const { tone, title, detail } = isStatus(step.verdict) ? step.verdict : own.status;
  // The page's own labels could contradict the search, which measures a miss in another way.
  const marks = isStatus(step.verdict)
    ? own.marks.map((mark) => ({ ...mark, tone, text: undefined }))
    : own.marks;
  const path = target && linePath(target);
  return {
    status: { tone, title, detail },
    marks,
    arcs: path ? [{ name: 'Target', tone, pattern: 'solid', path }] : [],
  };
}

/**
 * Describes the stick position that gives a horizontal speed, such as "stick left at 50%".
 * @type {(speed: number, runSpeed: number) => string}
 */
function describeStick(speed, runSpeed) {
  const percent = Math.round(100 * Math.abs(speed) / runSpeed);
  if (percent === 0) return 'centre the stick';
  return `stick ${speed < 0 ? 'left' : 'right'}${percent < 100 ? ` at ${percent}%` : ''}`;
}

/** @type {(event: NonNullable<JumpRequest['events']>[number], runSpeed: number) => string} */
function describeEvent({ velocity, press, steer, horizontal_speed: speed = steer }, runSpeed) {
  if (speed !== undefined) return describeStick(speed, runSpeed);
  return velocity === undefined ? 'let go' : press ? 'jump' : 'the spring launches';
}

/**
 * Returns the player's inputs for a step, in time order. Times are in seconds.
 * @type {(jump: Step, runSpeed: number) => [time: number, words: string][]}
 */
function inputsOf({ events = [], release, ...jump }, runSpeed) {
  const isJump = jump.initial_velocity !== 0;
  const stick
    = describeStick(jump.air_control?.max_speed ?? Number(jump.horizontal_speed), runSpeed);
  /** @type {[number, string][]} */
  const inputs = [[0, `${isJump ? 'jump' : 'walk off'}, ${stick}`]];
  if (isJump && release) inputs.push([Number(release.time), 'let go']);
  for (const event of events) inputs.push([Number(event.time), describeEvent(event, runSpeed)]);
  if (jump.grab_time) {
    inputs.push([Number(jump.grab_time), jump.ends_run ? 'touch the exit' : 'take the ladder']);
  }
  return inputs.sort(([a], [b]) => a - b);
}

/**
 * Creates the card that lists the inputs for one step of a route.
 * @type {(jump: Step, runSpeed: number) => HTMLElement}
 */
export const stepCard = (jump, runSpeed) => card('A step of the route',
  jump.traced
    ? note('This arc retraces the frames that were played, so its inputs cannot be listed.')
    : html('ul', { id: 'inputs' }, ...inputsOf(jump, Math.abs(runSpeed)).map(([time, text]) =>
        html('li', {}, html('small', {}, `${formatNumber(time, 3)} s `), text))),
  note('Any edit shows the held jump from here in its place.'),
  html('button', {
    id: 'replay-close',
    class: 'button',
    onclick: () => store.apply((state) => edit(state, { 'reach.jump': null })),
  }, 'Show the held jump'));
