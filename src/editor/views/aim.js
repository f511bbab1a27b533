// The Aim view: the shots that hit a target.
import { unlessRefused } from '../api.js';
import { roundToward, show } from '../numbers.js';
import { pointOf } from '../state/edit.js';
import { linkOf, unitOf } from '../state/fields.js';
import { engineShot } from './engine.js';
import { card, figures, note } from './report.js';
import { levelOf, requestOf, solveBoth, solveOne } from './request.js';
import { heightsOf, mishapOf, pointGrip, showLength, showMoment } from './scene.js';

/** @import { AimReply, AimRequest, AimSolution } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, Grip, Scene, Verdict } from './scene.js' */

/** @type {(i: number, all: AimSolution[]) => string} */
const nameOf = (i, all) => (all.length === 1 ? 'Shot' : ['Direct shot', 'Lob'][i] ?? 'Late shot');

/** @type {(state: State) => AimRequest} */
function shotOf(state) {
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
 * The least speed that arrives, in the level if there is one; rounded up, so that it does.
 * @type {(state: State, reply: AimReply, signal: AbortSignal) => Promise<number | undefined>}
 */
async function leastSpeed(state, reply, signal) {
  const request = { ...shotOf(state), ...levelOf(state), frames: false };
  if (!state.level) return roundToward(reply.min_speed, 1, 5);
  const loose = Object.fromEntries(linkOf('aim.speed')?.keys.map((key) => [key.slice(4)]) ?? []);
  const best = request.avoid
    ? reply
    : await unlessRefused(solveOne('aim', { ...request, ...loose, avoid: true }, signal));
  return best?.reachable ? roundToward(best.min_speed, 1, 5) : undefined;
}

/** @type {(state: State, shots: AimSolution[], chosen: number, least?: number) => Verdict} */
function verdictOf(state, shots, chosen, least) {
  const need = least === undefined
    ? 'No shot gets past the level.'
    : `It takes ${show(least, 5)} ${unitOf('speed', state)}${state.level ? '' : ' or more'}.`;
  if (shots.length === 0) {
    const isSlow = state.values['aim.speed'] !== null || least === undefined;
    return { tone: 'bad', title: 'Out of reach', detail: isSlow ? need : 'No shot fits the pin.' };
  }
  const shot = shots[chosen];
  const which = shots.length > 1 ? `, with the ${nameOf(chosen, shots).toLowerCase()}` : '';
  const verdict = mishapOf(shot)?.verdict
    ?? { tone: 'good', title: 'Hits the target', detail: showMoment(shot.end) };
  return { ...verdict, detail: verdict.detail + which };
}

/** @type {(state: State, shot: AimSolution | undefined) => Grip[]} */
function gripsOf(state, shot) {
  const { origin, heightAt, yAt } = heightsOf(state);
  const target = pointGrip(state, 'aim.target', 'Target', 'main');
  // With no shot to sit on, it waits where it was put.
  const height = state.values['aim.apex_height'] ?? Math.max(heightAt(target.at.y), 0);
  const at = shot?.apex ?? { x: (origin.x + target.at.x) / 2, y: yAt(height) };
  return [
    pointGrip(state, 'aim.origin', 'Launcher'),
    { ...target, text: 'Target', isLabelBelow: true },
    {
      id: 'aim.apex',
      name: 'Apex',
      tone: 'main',
      at,
      text: shot && `${showLength(heightAt(at.y), state)} high`,
      move: ({ y }, round) => ({ 'aim.apex_height': round(heightAt(y)) }),
    },
  ];
}

/**
 * The shots by number, with first the one that the verdict, the fields and the engine are about.
 * @type {(state: State, shots: AimSolution[]) => number[]}
 */
function rank(state, shots) {
  const order = [...shots.keys()];
  if (state.values['aim.prefer'] === 'lob') order.unshift(...order.splice(1, 1));
  const chosen = order.find((i) => !mishapOf(shots[i])) ?? order.at(-1);
  return order.sort((a, b) => Number(b === chosen) - Number(a === chosen));
}

/** @type {(state: State, shot: AimSolution) => Pick<Scene, 'solved' | 'holds'>} */
function fieldsFrom(state, shot) {
  const target = pointOf(state, 'aim.target_velocity');
  // Of two shots at one speed, the lob comes in against the way that it left.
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
    holds: { 'aim.prefer': isLob ? 'lob' : 'direct' },
  };
}

/** @type {(state: State, shot: AimSolution, name: string) => HTMLElement} */
function shotCard(state, shot, name) {
  const mishap = mishapOf(shot);
  return card(name, figures(state, [
    ['Angle', shot.angle, 'angle'],
    ['Flight time', shot.duration, 'time'],
    ['Velocity x', shot.vx, 'speed'],
    ['Velocity y', shot.vy, 'speed'],
  ]), mishap && note(`${mishap.verdict.title}.`));
}

/** @type {(state: State, signal: AbortSignal) => Promise<Scene>} */
export async function aimScene(state, signal) {
  const fields = shotOf(state);
  const { request, reply, free } = await solveBoth('aim', fields, state, signal, fields.avoid);
  const shots = reply.solutions;
  const ranked = rank(state, shots);
  const [chosen = 0] = ranked;
  const shot = free.solutions.at(chosen);
  const [least, engine] = await Promise.all([
    leastSpeed(state, reply, signal), shot && engineShot(state, shotOf, chosen, signal),
  ]);

  /** @type {Arc[]} */
  const arcs = ranked.flatMap((i) => {
    const tone = i === chosen ? 'main' : 'second';
    return [
      { name: nameOf(i, shots), tone, trajectory: shots[i] },
      { tone, trajectory: free.solutions[i], isGuide: true },
    ];
  });
  const [start, velocity] = [pointOf(state, 'aim.target'), pointOf(state, 'aim.target_velocity')];
  const last = free.solutions.at(-1);
  if (fields.target_velocity && last) {
    arcs.push({ name: 'Target', tone: 'muted', line: [start, last.end] });
  }

  return {
    state,
    source: shot && { solver: 'aim', requests: { shot: request } },
    arcs: [...arcs, ...engine?.arcs ?? []],
    grips: gripsOf(state, shot),
    target: fields.target_velocity && { ...start, vx: velocity.x, vy: velocity.y },
    ...shot ? fieldsFrom(state, shot) : { solved: {} },
    marks: shots.flatMap((each) => mishapOf(each)?.marks ?? []),
    verdict: verdictOf(state, shots, chosen, least),
    warnings: reply.warnings,
    report: [
      ...ranked.map((i) => shotCard(state, shots[i], nameOf(i, shots))),
      card('Reach', least === undefined
        ? note('No shot gets past the level.')
        : figures(state, [['Slowest that arrives', least, 'speed']])),
    ],
    engine,
  };
}
