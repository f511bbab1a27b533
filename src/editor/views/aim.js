// The Aim view: the shots that hit a target.
import { show } from '../numbers.js';
import { pointOf, upOf } from '../state/edit.js';
import { unitOf } from '../state/fields.js';
import { card, figures, note } from './report.js';
import { contactMarks, pointGrip, requestOf, showLength, solveBoth, verdictOf } from './scene.js';

/** @import { AimReply, AimSolution } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, Grip, Scene, Verdict } from './scene.js' */

/** @type {(i: number) => 'main' | 'second'} */
const toneOf = (i) => (i === 0 ? 'main' : 'second');

/** @type {(i: number, all: AimSolution[]) => string} */
const nameOf = (i, all) => (all.length === 1 ? 'Shot' : ['Direct shot', 'Lob'][i] ?? 'Late shot');

/** @type {(state: State, reply: AimReply) => Verdict} */
function aimVerdict(state, { solutions, min_speed: slowest }) {
  const best = solutions.find(({ outcome }) => outcome !== 'blocked') ?? solutions.at(-1);
  if (best) return verdictOf(best, 'Hits the target');
  const detail = state.values['aim.speed'] === null
    ? 'No shot meets what is pinned.'
    : `It takes ${show(slowest, 5)} ${unitOf('speed', state)} or more.`;
  return { tone: 'bad', title: 'Out of reach', detail };
}

/** @type {(state: State, signal: AbortSignal) => Promise<Scene>} */
export async function aimScene(state, signal) {
  const fields = requestOf(state);
  const isMoving = fields.target_velocity.x !== 0 || fields.target_velocity.y !== 0;
  if (!isMoving) delete fields.target_velocity;
  const { request, reply, free } = await solveBoth('aim', fields, state, signal);
  const origin = pointOf(state, 'aim.origin');
  const target = pointOf(state, 'aim.target');
  /** @param {number} y */
  const heightAt = (y) => (y - origin.y) * upOf(state);
  const first = free.solutions.at(0);
  const last = free.solutions.at(-1);

  /** @type {Arc[]} */
  const arcs = reply.solutions.map((shot, i, all) =>
    ({ name: nameOf(i, all), tone: toneOf(i), trajectory: shot, dots: shot.frames }));
  for (const [i, shot] of free.solutions.entries()) {
    arcs.push({ tone: toneOf(i), trajectory: shot, isGuide: true });
  }
  if (isMoving && last) {
    arcs.push({ name: 'Target', tone: 'ghost', dots: [target, last.end] });
  }

  /** @type {Grip[]} */
  const grips = [
    pointGrip(state, 'aim.origin', 'Launcher', 'muted'),
    { ...pointGrip(state, 'aim.target', 'Target', 'main'), text: 'Target', isLabelBelow: true },
  ];
  const peaked = free.solutions.find(({ apex, duration }) => apex.t > 0 && apex.t < duration);
  if (peaked) {
    grips.push({
      id: 'aim.apex',
      name: 'Apex',
      tone: toneOf(free.solutions.indexOf(peaked)),
      at: peaked.apex,
      text: `${showLength(heightAt(peaked.apex.y), state)} high`,
      move: ({ y }, round) => ({ 'aim.apex_height': round(heightAt(y)) }),
    });
  }

  return {
    state,
    request,
    arcs,
    grips,
    solved: first
      ? {
          'aim.speed': first.speed,
          'aim.angle': first.angle,
          'aim.flight_time': first.duration,
          'aim.apex_height': heightAt(first.apex.y),
          'aim.horizontal_speed': first.vx,
        }
      : {},
    marks: reply.solutions.flatMap((shot) => contactMarks(shot, state)),
    verdict: aimVerdict(state, reply),
    warnings: reply.warnings,
    report: [
      ...reply.solutions.map((shot, i, all) => card(nameOf(i, all),
        figures(state, [
          ['Angle', shot.angle, 'angle'],
          ['Flight time', shot.duration, 'time'],
          ['Velocity x', shot.vx, 'speed'],
          ['Velocity y', shot.vy, 'speed'],
        ]),
        shot.outcome === 'blocked' && note(`${verdictOf(shot, '').title}.`))),
      card('Reach', figures(state, [['Slowest launch', reply.min_speed, 'speed']])),
    ],
  };
}
