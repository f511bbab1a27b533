// The Aim view, which uses /aim to find the shots that hit a target.
import { unlessRefused } from '../api.js';
import { formatNumber, roundToward } from '../numbers.js';
import { pointOf, upSign } from '../state/edit.js';
import { pinGroupOf, unitOf } from '../state/fields.js';
import { isTopDown } from '../state/throw-fields.js';
import { engineShot } from './engine.js';
import {
  groundSpeedOf, heightOf, inEitherPerspective, inPerspective, toStage,
} from './perspective.js';
import { card, figureList, note } from './report.js';
import { levelFields, requestOf, solveOne, solveWithFreeFlight } from './request.js';
import { failureOf, formatLength, formatMoment, pointHandle } from './scene.js';

/** @import { AimReply, AimRequest, AimSolution, Vector } from '../../client.js' */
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
  return inPerspective(state, {
    ...request,
    prefer: undefined,
    avoid: avoid || undefined,
    target_velocity: isMoving ? velocity : undefined,
  });
}

/**
 * Returns the launcher or the target, by its key. From above it has its height as z.
 * @type {(state: State, key: string) => Vector}
 */
const vectorOf = (state, key) =>
  ({ ...pointOf(state, key), z: isTopDown(state) ? Number(state.values[`${key}.z`]) : undefined });

/**
 * Returns how far a point is above the launcher.
 * @type {(state: State, point: Vector) => number}
 */
const riseTo = (state, point) => heightOf(state, point) - (vectorOf(state, 'aim.origin').z ?? 0);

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

/**
 * Returns the height of the apex handle above the launcher, and the point under it that is level
 * with the launcher on the stage. With no shot, the handle stays at the height it was dragged to.
 * @type {(state: State, shot: AimSolution | undefined) => { height: number, base: Vector }}
 */
function apexOf(state, shot) {
  const [origin, target] = [vectorOf(state, 'aim.origin'), vectorOf(state, 'aim.target')];
  const { x, y } = shot?.apex ?? { x: (origin.x + target.x) / 2, y: (origin.y + target.y) / 2 };
  return {
    height: shot
      ? riseTo(state, shot.apex)
      : Number(state.values['aim.apex_height'] ?? Math.max(riseTo(state, target), 0)),
    base: toStage(state, { x, y: isTopDown(state) ? y : origin.y, z: origin.z }),
  };
}

/** @type {(state: State, shot: AimSolution | undefined) => HandleSpec[]} */
function handlesOf(state, shot) {
  const { height, base } = apexOf(state, shot);
  return [
    pointHandle(state, 'aim.origin', 'Launcher'),
    { ...pointHandle(state, 'aim.target', 'Target', 'main'), text: 'Target', isLabelBelow: true },
    {
      id: 'aim.apex',
      name: 'Apex',
      tone: 'main',
      at: toStage(state, { ...base, z: height }),
      text: shot && `${formatLength(height, state)} high`,
      move({ y }, round, current) {
        const shift = pointOf(current, 'aim.origin').y - pointOf(state, 'aim.origin').y;
        return { 'aim.apex_height': round((y - base.y - shift) * upSign(current)) };
      },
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
  const { vx, vy, vz = 0, end } = shot;
  const isLob = vx * (end.vx - target.x) + vy * (end.vy - target.y) + vz * (end.vz ?? 0) < 0;
  const hasApex = shot.apex.t > 0 && shot.apex.t < shot.duration;
  return {
    solved: {
      'aim.speed': shot.speed,
      'aim.angle': shot.angle,
      'aim.flight_time': shot.duration,
      'aim.horizontal_speed': groundSpeedOf(shot),
      ...hasApex && { 'aim.apex_height': riseTo(state, shot.apex) },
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
    ['Velocity z', shot.vz, 'speed'],
  ]), failure && note(`${failure.status.title}.`));
}

/**
 * Returns the lines that join a raised launcher or target to its handle on the ground.
 * @type {(state: State) => Arc[]}
 */
const heightLines = (state) => ['aim.origin', 'aim.target'].map((key) => vectorOf(state, key))
  .filter(({ z }) => z).map((top) => ({ tone: 'muted', line: [{ ...top, z: 0 }, top] }));

/** Solves the Aim view and returns its scene. It rejects if the service refuses the request. */
export const aimScene = inEitherPerspective(async (state, signal) => {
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
  const [start, velocity] = [vectorOf(state, 'aim.target'), pointOf(state, 'aim.target_velocity')];
  const last = freeFlight.solutions.at(-1);
  if (fields.target_velocity && last) {
    arcs.push({ name: 'Target', tone: 'muted', line: [start, last.end] });
  }

  return {
    state,
    source: shot && { solver: 'aim', requests: { shot: request } },
    arcs: [...arcs, ...heightLines(state), ...engine?.arcs ?? []],
    handles: handlesOf(state, shot),
    target: fields.target_velocity && { ...toStage(state, start), vx: velocity.x, vy: velocity.y },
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
});
