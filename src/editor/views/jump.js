// The Jump view, which uses /jump to show the jump with the button held, the tapped jump, and the
// engine's version. It can instead replay one step of a route from the Reach view.
import { html } from '../dom.js';
import { formatNumber, roundDigits, roundToward } from '../numbers.js';
import { edit } from '../state/edit.js';
import { jsonValueOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { engineJump } from './engine.js';
import { card, figureList, note } from './report.js';
import {
  heldJumpOf, levelFields, solveOne, solveWithFreeFlight, solvedJumpFields,
} from './request.js';
import { failureOf, formatLength, formatMoment, heightsOf, pointHandle } from './scene.js';

/** @import { JumpReply, JumpRequest, Link } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Adjust, Arc, HandleSpec, Mark, Scene, Status, Tone } from './scene.js' */

/**
 * A jump that was opened from the Reach view: its request, and those members of its link that say
 * how to read the request.
 * @typedef {JumpRequest & Pick<Link, 'ends_run' | 'traced'>} Step
 */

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
const replayCard = (jump, runSpeed) => card('A step of the route',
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

/**
 * Returns whether two numbers differ by more than rounding error.
 * @type {(a: number, b: number) => boolean}
 */
const differ = (a, b) => Math.abs(a - b) > 1e-6 * Math.abs(b);

/**
 * Returns a request with the same launch as the held jump, but with no air jumps.
 * @type {(held: JumpRequest, freeFlight: JumpReply) => JumpRequest}
 */
const singleJumpOf = (held, freeFlight) => ({
  ...held,
  horizontal_speed: freeFlight.horizontal_speed,
  landing_height: Math.min(held.landing_height ?? 0, 0),
  distance: undefined,
  events: undefined,
});

/**
 * Returns the status that says how a jump ends, and the marks for what it hits or misses.
 * @type {(state: State, jump: JumpReply) => { status: Status, marks: Mark[] }}
 */
function describeJump(state, jump) {
  const { collisions = [], missed: [missed] = [], end, outcome, hazard } = jump;
  const obstacles = collisions.filter(({ kind }) => kind !== 'floor');
  /** @param {{ short_by?: number }} ledge */
  const formatShortfall = (ledge) => `${formatLength(ledge.short_by ?? 0, state)} short`;
  const misses = obstacles.filter((obstacle) =>
    obstacle.ledge && !obstacle.cleared && obstacle.short_by);
  const hit = obstacles.find(({ cleared }) => !cleared);
  const failure = failureOf(jump);
  const where = formatMoment(end);

  /** @type {(tone: Tone, title: string, detail?: string) => Status} */
  const makeStatus = (tone, title, detail = where) => ({ tone, title, detail });
  function statusOf() {
    if (misses.length && !hazard) {
      const ending = failure ? 'falls out of the level' : `lands at ${where}`;
      return makeStatus('bad', formatShortfall(misses[misses.length - 1]),
        `of the ledge, and ${ending}`);
    }
    if (failure) return failure.status;
    if (outcome === 'grabbed') return makeStatus('good', 'Takes the ladder');
    if (obstacles.at(-1)?.cleared) return makeStatus('good', 'Makes it');
    if (hit) {
      return makeStatus(hit.kind === 'wall' ? 'bad' : 'caution', `Hits a ${hit.kind}, then lands`);
    }
    return missed
      ? makeStatus('caution', 'Lands', `${where}; ${formatShortfall(missed)} of the ledge above`)
      : makeStatus('good', 'Lands');
  }
  const status = statusOf();

  /** @type {(at: { x: number, y: number }, tone: Tone, text: string) => Mark} */
  const mark = ({ x, y }, tone, text) => ({ x, y, tone, text, isContact: true });
  const isGood = status.tone === 'good';
  const marks = [...failure?.marks ?? [], ...obstacles.map((obstacle) => (obstacle.cleared
    ? mark(obstacle, isGood ? 'good' : 'muted', 'Slides over')
    : mark(obstacle, 'bad',
        misses.includes(obstacle) ? formatShortfall(obstacle) : `Hits the ${obstacle.kind}`)))];
  if (missed) marks.push(mark(missed, 'caution', formatShortfall(missed)));
  if (outcome === 'landed') marks.push(mark(end, isGood ? 'good' : 'muted', 'Lands'));
  return { status, marks };
}

/**
 * Returns the handles. They sit on the free-flight jump, because that is what the fields describe.
 * Their labels say so where the real jump differs, because of the level or an air jump.
 * @type {(state: State, held: JumpReply, freeFlight: JumpReply, tapped?: JumpReply) =>
 *   HandleSpec[]}
 */
function handlesOf(state, held, freeFlight, tapped) {
  const { origin, heightAt, yAt } = heightsOf(state);
  const { height, apex_time: apexTime, horizontal_speed: speed } = freeFlight;
  const isTop = !differ(heightAt(held.apex.y), height);
  const isEnd = !differ(held.end.x - origin.x, freeFlight.distance);

  /** @type {HandleSpec[]} */
  const handles = [pointHandle(state, 'jump.origin', 'Take-off'), {
    id: 'jump.apex',
    name: 'Apex',
    tone: 'main',
    at: { x: origin.x + speed * apexTime, y: yAt(height) },
    text: `${formatLength(height, state)} ${
      isTop ? 'high' : held.events.length ? 'in one jump' : 'in the open'}`,
    move: ({ x, y }, round) => ({
      'jump.apex_time': roundDigits(apexTime, 6),
      'jump.height': round(heightAt(y)),
      'jump.horizontal_speed': roundDigits(round(x - origin.x) / apexTime, 6),
    }),
  }, {
    id: 'jump.landing',
    name: 'Landing point',
    tone: 'main',
    at: freeFlight.end,
    text: `${formatLength(Math.abs(freeFlight.distance), state)} ${
      isEnd ? 'across' : 'in the open'}`,
    isLabelBelow: true,
    move: ({ x, y }, round) =>
      ({ 'jump.distance': round(x - origin.x), 'jump.landing_height': round(heightAt(y)) }),
  }];
  // Only a tap of length 0 peaks at the tap height, so only that one gets a handle.
  if (tapped && state.values['jump.release.time'] === 0) {
    handles.push({
      id: 'jump.tap',
      name: 'Tap apex',
      tone: 'second',
      at: { x: tapped.apex.x, y: yAt(state.values['jump.min_height']) },
      move: ({ y }, round) => ({ 'jump.min_height': round(heightAt(y)) }),
    });
  }
  return handles;
}

/**
 * If the jump has become lower than its tap height, this lowers the tap height. A tap height that
 * the user has just changed is left as an error.
 * @type {Adjust}
 */
export async function adjustJump({ values }, before, { field, nearest }) {
  const key = 'jump.min_height';
  const isSet = before[key] !== null && before[key] !== values[key];
  if (field !== 'min_height' || typeof nearest !== 'number' || !nearest || isSet) return undefined;
  return { [key]: roundToward(nearest / 2, -1, 2) };
}

/**
 * Creates the card with the constants that a game needs to reproduce the jump.
 * @type {(state: State, reply: JumpReply, freeFlight: JumpReply) => HTMLElement}
 */
function constantsCard(state, reply, freeFlight) {
  const top = heightsOf(state).heightAt(reply.apex.y);
  /** @param {number} index */
  const launchOf = (index) => freeFlight.events.find((event) => event.index === index)?.velocity;
  return card('Constants', figureList(state, [
    ['Gravity', reply.gravity, 'acceleration'],
    ['Jump velocity', reply.initial_velocity, 'speed'],
    ['Fall gravity', reply.fall_gravity, 'acceleration'],
    ['Run speed', reply.horizontal_speed, 'speed'],
    ['Air time', reply.duration, 'time'],
    ['Cut to, on release', reply.cut_velocity, 'speed'],
    ['Second jump velocity', launchOf(0), 'speed'],
    ['Third jump velocity', launchOf(1), 'speed'],
    ['Top', differ(top, freeFlight.height) ? top : undefined, 'length'],
  ]));
}

/**
 * Returns the scene for one step of a route, with the held jump drawn as a guide.
 * @type {(state: State, step: Step, signal: AbortSignal) => Promise<Scene>}
 */
async function replayScene(state, step, signal) {
  const request = {
    ...step, ends_run: undefined, traced: undefined,
    fps: Number(state.values.fps), level: state.level ?? undefined,
  };
  const [reply, freeFlight] = await Promise.all([
    solveOne('jump', request, signal),
    solveOne('jump', { ...heldJumpOf(state), frames: false }, signal),
  ]);
  return {
    state,
    source: { solver: 'jump', requests: { step: request } },
    arcs: [
      { name: 'Step', tone: 'main', trajectory: reply },
      { tone: 'main', trajectory: freeFlight, isGuide: true },
    ],
    solved: solvedJumpFields(freeFlight),
    ...describeJump(state, reply),
    ...step.ends_run && {
      status: { tone: 'good', title: 'Reaches the exit', detail: formatMoment(reply.end) },
    },
    handles: handlesOf(state, reply, freeFlight).map((spec) => ({ ...spec, text: undefined })),
    warnings: reply.warnings,
    report: [replayCard(step, freeFlight.horizontal_speed)],
    engine: { nodes: [note('The engine flies the held jump only.')] },
  };
}

/**
 * Solves the Jump view and returns its scene. It rejects if the service refuses the request.
 * @type {(state: State, signal: AbortSignal) => Promise<Scene>}
 */
export async function jumpScene(state, signal) {
  const step = jsonValueOf(state, 'reach.jump');
  if (step) return replayScene(state, step, signal);
  const held = heldJumpOf(state);
  const { request, reply, freeFlight } = await solveWithFreeFlight('jump', held, state, signal);
  const release = { time: Number(state.values['jump.release.time']) };
  const tap = held.min_height === undefined
    ? undefined
    : { ...singleJumpOf(held, freeFlight), release, ...levelFields(state) };
  const [tapped, single, engine] = await Promise.all([
    tap && solveOne('jump', tap, signal),
    held.events && solveOne('jump', { ...singleJumpOf(held, freeFlight), frames: false }, signal),
    engineJump(state, signal),
  ]);

  const { origin, heightAt, yAt } = heightsOf(state);
  const top = heightAt(reply.apex.y);
  const { status, marks } = describeJump(state, reply);
  if (differ(top, freeFlight.height)) {
    marks.push({ ...reply.apex, tone: 'main', text: `${formatLength(top, state)} high` });
  }
  marks.push(...reply.events.map(({ x, y }) => ({ x, y, tone: /** @type {Tone} */ ('main') })));

  /** @type {Arc[]} */
  const arcs = [{ name: 'Held', tone: 'main', trajectory: reply }];
  if (tapped) {
    arcs.push({ name: 'Tapped', tone: 'second', trajectory: tapped });
    const text = `Tap ${formatLength(heightAt(tapped.apex.y), state)}`;
    marks.push({ ...tapped.apex, tone: 'second', text });
  }
  for (const guide of [freeFlight, single].filter((other) => other && other !== reply)) {
    arcs.push({ tone: 'main', trajectory: guide, isGuide: true });
  }

  return {
    state,
    source: { solver: 'jump', requests: { held: request, ...tap && { tapped: tap } } },
    arcs: [...arcs, ...engine?.arcs ?? []],
    solved: solvedJumpFields(freeFlight),
    marks,
    handles: handlesOf(state, reply, freeFlight, tapped),
    floors: [origin.y, yAt(held.landing_height)],
    status,
    warnings: reply.warnings,
    report: [constantsCard(state, reply, freeFlight)],
    engine,
  };
}
