// The Jump view, which uses /jump to show the jump with the button held, the tapped jump, and the
// engine's version. It can instead replay one step of a route from the Reach view.
import { pointAt } from '../../client.js';
import { roundDigits, roundToward } from '../numbers.js';
import { jsonValueOf } from '../state/fields.js';
import { hasCut } from '../state/jump-fields.js';
import { engineJump } from './engine.js';
import { describeJump, withTap } from './jump-verdict.js';
import { card, figureList, note } from './report.js';
import {
  characterOf, fieldsOf, heldJumpOf, levelFields, solveOne, solveWithFreeFlight, solvedJumpFields,
} from './request.js';
import { formatLength, heightsOf, offsetOf, pointHandle } from './scene.js';
import { describeStep, stepCard, stepRequestOf } from './step.js';

/** @import { JumpReply, JumpRequest } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Adjust, Arc, HandleSpec, Scene, Tone } from './scene.js' */
/** @import { Step } from './step.js' */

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
 * Returns when the tapped jump lets go of the button. A game reads the button once a frame, so no
 * press is shorter than that. A negative Tap length is kept, for the service to refuse.
 * @param {State} state
 */
function tapTimeOf({ values }) {
  const time = Number(values['jump.release.time']);
  return time < 0 ? time : Math.max(time, 1 / Number(values.fps));
}

/**
 * Rejects if the service refuses the character. An arc depends on only some of the character's
 * fields, so the request for an arc leaves the others unchecked.
 * @type {(state: State, freeFlight: JumpReply, signal: AbortSignal) => Promise<unknown>}
 */
function checkCharacter(state, freeFlight, signal) {
  // A jump may go straight up, although a character needs a run speed.
  const character = characterOf(state, freeFlight.horizontal_speed || Number(state.values.cell));
  return solveOne('jump', { character, fps: Number(state.values.fps), frames: false }, signal);
}

/**
 * Returns the handle at the tap's peak, which is the Tap height above where the button is let go.
 * There is none without a Tap height, or for a tap that lasts until the apex.
 * @type {(state: State, freeFlight: JumpReply) => HandleSpec[]}
 */
function tapHandles(state, freeFlight) {
  const time = tapTimeOf(state);
  if (freeFlight.cut_velocity === undefined || time >= freeFlight.apex_time) return [];
  const { heightAt, yAt } = heightsOf(state);
  const release = pointAt(freeFlight, time);
  const risen = heightAt(release.y);
  const speed = Math.min(Math.abs(release.vy), Math.abs(freeFlight.cut_velocity));
  const riseTime = speed / Math.abs(freeFlight.gravity);
  const lowest = Number(state.values.cell) / 64;
  return [{
    id: 'jump.tap',
    name: 'Tap apex',
    tone: 'second',
    at: { x: release.x + release.vx * riseTime, y: yAt(risen + speed * riseTime / 2) },
    move: ({ y }, round, current) => ({
      'jump.min_height':
        roundDigits(Math.max(round(heightsOf(current).heightAt(y)) - risen, lowest), 5),
    }),
  }];
}

/**
 * Returns the handles. They sit on the free-flight jump, because that is what the fields describe.
 * Their labels say so where the real jump differs, because of the level or an air jump.
 * @type {(state: State, held: JumpReply, freeFlight: JumpReply) => HandleSpec[]}
 */
function handlesOf(state, held, freeFlight) {
  const { origin, heightAt, yAt } = heightsOf(state);
  const { height, apex_time: apexTime, horizontal_speed: speed } = freeFlight;
  const isTop = !differ(heightAt(held.apex.y), height);
  const isEnd = !differ(held.end.x - origin.x, freeFlight.distance);

  return [pointHandle(state, 'jump.origin', 'Take-off'), {
    id: 'jump.apex',
    name: 'Apex',
    tone: 'main',
    at: { x: origin.x + speed * apexTime, y: yAt(height) },
    text: `${formatLength(height, state)} ${
      isTop ? 'high' : held.events.length ? 'in one jump' : 'in the open'}`,
    move(to, round, current) {
      const { across, up } = offsetOf(current, to);
      return {
        'jump.apex_time': roundDigits(apexTime, 6),
        'jump.height': round(up),
        'jump.horizontal_speed': roundDigits(round(across) / apexTime, 6),
      };
    },
  }, {
    id: 'jump.landing',
    name: 'Landing point',
    tone: 'main',
    at: freeFlight.end,
    text: `${formatLength(Math.abs(freeFlight.distance), state)} ${
      isEnd ? 'across' : 'in the open'}`,
    isLabelBelow: true,
    move(to, round, current) {
      const { across, up } = offsetOf(current, to);
      return { 'jump.distance': round(across), 'jump.landing_height': round(up) };
    },
  }];
}

/**
 * If the jump has become lower than its tap height, this lowers the tap height. A tap height that
 * the user has just changed is left as an error.
 *
 * The service offers no `nearest` value for a field if the tap height would then be refused, as for
 * a Hold time that is too long. Since the tap can be lowered, that is no obstacle here, so this
 * rejects with the refusal of the same jump without a tap.
 * @type {Adjust}
 */
export async function adjustJump(state, before, { code, field, nearest }, signal) {
  const { values } = state;
  const key = 'jump.min_height';
  if (code === 'infeasible' && nearest === undefined && values[key] !== null) {
    await solveOne('jump', { ...heldJumpOf(state), min_height: undefined, frames: false }, signal);
  }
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
 * Returns the scene for one step of a route. The held jump is drawn as a guide, facing the way that
 * the step goes.
 * @type {(state: State, step: Step, signal: AbortSignal) => Promise<Scene>}
 */
async function stepScene(state, step, signal) {
  const request = stepRequestOf(state, step);
  const held = { ...heldJumpOf(state), frames: false };
  const [reply, freeFlight]
    = await Promise.all([solveOne('jump', request, signal), solveOne('jump', held, signal)]);
  const isOpposite = (reply.end.x - pointAt(reply, 0).x) * freeFlight.distance < 0;
  const mirrored = { ...held, distance: undefined, horizontal_speed: -freeFlight.horizontal_speed };
  const [guide] = await Promise.all([
    isOpposite ? solveOne('jump', mirrored, signal) : freeFlight,
    checkCharacter(state, freeFlight, signal),
  ]);
  const { status, marks, arcs } = describeStep(state, step, reply);
  return {
    state,
    source: { solver: 'jump', requests: { step: request } },
    arcs: [
      { name: 'Step', tone: 'main', trajectory: reply },
      { tone: 'main', trajectory: guide, isGuide: true },
      ...arcs,
    ],
    solved: solvedJumpFields(freeFlight),
    status,
    marks,
    handles: handlesOf(state, reply, guide).map((spec) => ({ ...spec, text: undefined })),
    warnings: reply.warnings,
    report: [stepCard(step, freeFlight.horizontal_speed)],
    engine: { nodes: [note('The engine flies the held jump only.')] },
  };
}

/**
 * Solves the Jump view and returns its scene. It rejects if the service refuses the request.
 * @type {(state: State, signal: AbortSignal) => Promise<Scene>}
 */
export async function jumpScene(state, signal) {
  const step = jsonValueOf(state, 'reach.jump');
  if (step) return stepScene(state, step, signal);
  const held = heldJumpOf(state);
  const { request, reply, freeFlight } = await solveWithFreeFlight('jump', held, state, signal);
  const release = { ...fieldsOf(state, 'jump').release, time: tapTimeOf(state) };
  const tap = hasCut(state.values)
    ? { ...singleJumpOf(held, freeFlight), release, ...levelFields(state) }
    : undefined;
  const [tapped, single, engine] = await Promise.all([
    tap && solveOne('jump', tap, signal),
    held.events && solveOne('jump', { ...singleJumpOf(held, freeFlight), frames: false }, signal),
    engineJump(state, signal),
    checkCharacter(state, freeFlight, signal),
  ]);

  const { origin, heightAt, yAt } = heightsOf(state);
  const top = heightAt(reply.apex.y);
  const { status, marks } = withTap(describeJump(state, reply), tapped);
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
    handles: [...handlesOf(state, reply, freeFlight), ...tapHandles(state, freeFlight)],
    floors: [origin.y, yAt(held.landing_height)],
    status,
    warnings: reply.warnings,
    report: [constantsCard(state, reply, freeFlight)],
    engine,
  };
}
