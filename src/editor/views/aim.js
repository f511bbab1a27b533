// The Aim view, which uses /aim to find the shots that hit a target.
import { unlessRefused } from '../api.js';
import { formatNumber, roundToward } from '../numbers.js';
import { pointOf } from '../state/edit.js';
import { pinGroupOf, unitOf } from '../state/fields.js';
import { engineShot } from './engine.js';
import { card, figureList, note } from './report.js';
import { levelFields, requestOf, solveOne, solveWithFreeFlight } from './request.js';
import { failureOf, formatLength, formatMoment, heightsOf, pointHandle } from './scene.js';

/** @import { AimReply, AimRequest, AimSolution } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, HandleSpec, Scene, Status } from './scene.js' */

/** @type {(i: number, all: AimSolution[]) => string} */
const shotName = (i, all) => (all.length === 1 ? 'Shot' : ['Direct shot', 'Lob'][i] ?? 'Late shot');

/**
 * Returns the /aim request without the level. `prefer` is not sent, as the page applies it.
 * @type {(state: State) => AimRequest}
 */
function aimRequestOf(state) {
  const { target_velocity: velocity, avoid, ...request } = requestOf(state, 'aim');
  const isMoving = velocity.x !== 0 || velocity.y !== 0;
  return {
    ...request,
    prefer: undefined,
    avoid: avoid || undefined,
    target_velocity: isMoving ? velocity : undefined,
  };
}

/**
 * Finds the lowest launch speed that hits the target, avoiding the level if there is one. It is
 * rounded up, so that typing it in works. Resolves to undefined if no shot gets past the level.
 * @type {(state: State, reply: AimReply, signal: AbortSignal) => Promise<number | undefined>}
 */
async function findMinSpeed(state, reply, signal) {
  const request = { ...aimRequestOf(state), ...levelFields(state), frames: false };
  if (!state.level) return roundToward(reply.min_speed, 1, 5);
  const unpinned
    = Object.fromEntries(pinGroupOf('aim.speed')?.keys.map((key) => [key.slice(4)]) ?? []);
  const best = request.avoid
    ? reply
    : await unlessRefused(solveOne('aim', { ...request, ...unpinned, avoid: true }, signal));
  return best?.reachable ? roundToward(best.min_speed, 1, 5) : undefined;
}

/** @type {(state: State, shots: AimSolution[], chosen: number, minSpeed?: number) => Status} */
function statusOf(state, shots, chosen, minSpeed) {
  const requirement = minSpeed === undefined
    ? 'No shot gets past the level.'
    : `It takes ${formatNumber(minSpeed, 5)} ${unitOf('speed', state)}${
      state.level ? '' : ' or more'}.`;
  if (shots.length === 0) {
    const isSlow = state.values['aim.speed'] !== null || minSpeed === undefined;
    return {
      tone: 'bad', title: 'Out of reach', detail: isSlow ? requirement : 'No shot fits the pin.',
    };
  }
  const shot = shots[chosen];
  const which = shots.length > 1 ? `, with the ${shotName(chosen, shots).toLowerCase()}` : '';
  const status = failureOf(shot)?.status
    ?? { tone: 'good', title: 'Hits the target', detail: formatMoment(shot.end) };
  return { ...status, detail: status.detail + which };
}

/** @type {(state: State, shot: AimSolution | undefined) => HandleSpec[]} */
function handlesOf(state, shot) {
  const { origin, heightAt, yAt } = heightsOf(state);
  const target = pointHandle(state, 'aim.target', 'Target', 'main');
  // If there is no shot, the apex handle stays at the height that it was dragged to.
  const height = state.values['aim.apex_height'] ?? Math.max(heightAt(target.at.y), 0);
  const at = shot?.apex ?? { x: (origin.x + target.at.x) / 2, y: yAt(height) };
  return [
    pointHandle(state, 'aim.origin', 'Launcher'),
    { ...target, text: 'Target', isLabelBelow: true },
    {
      id: 'aim.apex',
      name: 'Apex',
      tone: 'main',
      at,
      text: shot && `${formatLength(heightAt(at.y), state)} high`,
      move: ({ y }, round) => ({ 'aim.apex_height': round(heightAt(y)) }),
    },
  ];
}

/**
 * Returns the indexes of the shots, with the selected one first. That is the preferred shot, unless
 * it fails and another does not. The status, the fields and the engine card describe it.
 * @type {(state: State, shots: AimSolution[]) => number[]}
 */
function rankShots(state, shots) {
  const order = [...shots.keys()];
  if (state.values['aim.prefer'] === 'lob') order.unshift(...order.splice(1, 1));
  const chosen = order.find((i) => !failureOf(shots[i])) ?? order.at(-1);
  return order.sort((a, b) => Number(b === chosen) - Number(a === chosen));
}

/**
 * Returns the values that a shot gives the unpinned launch fields.
 * @type {(state: State, shot: AimSolution) => Pick<Scene, 'solved' | 'pinChanges'>}
 */
function solvedFieldsOf(state, shot) {
  const target = pointOf(state, 'aim.target_velocity');
  // Of two shots with the same speed, the lob is the one whose arrival velocity, relative to the
  // target, points against its launch velocity.
  const isLob = shot.vx * (shot.end.vx - target.x) + shot.vy * (shot.end.vy - target.y) < 0;
  const hasApex = shot.apex.t > 0 && shot.apex.t < shot.duration;
  return {
    solved: {
      'aim.speed': shot.speed,
      'aim.angle': shot.angle,
      'aim.flight_time': shot.duration,
      'aim.horizontal_speed': shot.vx,
      ...hasApex && { 'aim.apex_height': heightsOf(state).heightAt(shot.apex.y) },
    },
    pinChanges: { 'aim.prefer': isLob ? 'lob' : 'direct' },
  };
}

/** @type {(state: State, shot: AimSolution, name: string) => HTMLElement} */
function shotCard(state, shot, name) {
  const failure = failureOf(shot);
  return card(name, figureList(state, [
    ['Angle', shot.angle, 'angle'],
    ['Flight time', shot.duration, 'time'],
    ['Velocity x', shot.vx, 'speed'],
    ['Velocity y', shot.vy, 'speed'],
  ]), failure && note(`${failure.status.title}.`));
}

/**
 * Solves the Aim view and returns its scene. It rejects if the service refuses the request.
 * @type {(state: State, signal: AbortSignal) => Promise<Scene>}
 */
export async function aimScene(state, signal) {
  const fields = aimRequestOf(state);
  const { request, reply, freeFlight }
    = await solveWithFreeFlight('aim', fields, state, signal, fields.avoid);
  const shots = reply.solutions;
  const ranked = rankShots(state, shots);
  const [chosen = 0] = ranked;
  const shot = freeFlight.solutions.at(chosen);
  const [minSpeed, engine] = await Promise.all([
    findMinSpeed(state, reply, signal), shot && engineShot(state, aimRequestOf, chosen, signal),
  ]);

  /** @type {Arc[]} */
  const arcs = ranked.flatMap((i) => {
    const tone = i === chosen ? 'main' : 'second';
    return [
      { name: shotName(i, shots), tone, trajectory: shots[i] },
      { tone, trajectory: freeFlight.solutions[i], isGuide: true },
    ];
  });
  const [start, velocity] = [pointOf(state, 'aim.target'), pointOf(state, 'aim.target_velocity')];
  const last = freeFlight.solutions.at(-1);
  if (fields.target_velocity && last) {
    arcs.push({ name: 'Target', tone: 'muted', line: [start, last.end] });
  }

  return {
    state,
    source: shot && { solver: 'aim', requests: { shot: request } },
    arcs: [...arcs, ...engine?.arcs ?? []],
    handles: handlesOf(state, shot),
    target: fields.target_velocity && { ...start, vx: velocity.x, vy: velocity.y },
    ...shot ? solvedFieldsOf(state, shot) : { solved: {} },
    marks: shots.flatMap((each) => failureOf(each)?.marks ?? []),
    status: statusOf(state, shots, chosen, minSpeed),
    warnings: reply.warnings,
    report: [
      ...ranked.map((i) => shotCard(state, shots[i], shotName(i, shots))),
      card('Reach', minSpeed === undefined
        ? note('No shot gets past the level.')
        : figureList(state, [['Slowest that arrives', minSpeed, 'speed']])),
    ],
    engine,
  };
}
