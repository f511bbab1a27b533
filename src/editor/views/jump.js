// The Jump view: the held jump, the tapped one, and what an engine makes of it.
import { copy, html, icon } from '../dom.js';
import { show, tidy } from '../numbers.js';
import { pointOf, upOf } from '../state/edit.js';
import { card, figures, note } from './report.js';
import {
  contactMarks, levelOf, pointGrip, requestOf, showLength, solveBoth, solveOne, verdictOf,
} from './scene.js';

/** @import { EngineRun, JumpReply, JumpRequest } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, Grip, Scene } from './scene.js' */

/**
 * The same launch as the held jump, let go early.
 * @type {(held: JumpRequest, free: JumpReply, release: JumpRequest['release']) => JumpRequest}
 */
const tapOf = (held, free, release) => ({
  ...held,
  release,
  horizontal_speed: free.horizontal_speed,
  landing_height: Math.min(held.landing_height ?? 0, 0),
  distance: undefined,
  events: undefined,
  engine: undefined,
});

/** @type {(state: State, free: JumpReply, tapped: JumpReply | undefined) => Grip[]} */
function gripsOf(state, free, tapped) {
  const origin = pointOf(state, 'jump.origin');
  const up = upOf(state);
  const { height, apex_time: apexTime, horizontal_speed: speed } = free;
  /** @type {(y: number, round: (length: number) => number) => number} */
  const heightAt = (y, round) => round((y - origin.y) * up);

  /** @type {Grip[]} */
  const grips = [pointGrip(state, 'jump.origin', 'Take-off', 'muted'), {
    id: 'jump.apex',
    name: 'Apex',
    tone: 'main',
    at: { x: origin.x + speed * apexTime, y: origin.y + up * height },
    text: `${showLength(height, state)} high`,
    move: ({ x, y }, round) => ({
      'jump.apex_time': tidy(apexTime, 6),
      'jump.height': heightAt(y, round),
      'jump.horizontal_speed': tidy(round(x - origin.x) / apexTime, 6),
    }),
  }, {
    id: 'jump.landing',
    name: 'Landing point',
    tone: 'main',
    at: free.end,
    text: `${showLength(Math.abs(free.distance), state)} across`,
    isLabelBelow: true,
    move: ({ x, y }, round) =>
      ({ 'jump.distance': round(x - origin.x), 'jump.landing_height': heightAt(y, round) }),
  }];
  // Only the shortest tap peaks at min_height.
  if (tapped && state.values['jump.release.time'] === 0) {
    const tapHeight = Number(state.values['jump.min_height']);
    grips.push({
      id: 'jump.tap',
      name: 'Tap apex',
      tone: 'second',
      at: { x: tapped.apex.x, y: origin.y + up * tapHeight },
      text: `Tap ${showLength(tapHeight, state)}`,
      isLabelBelow: true,
      move: ({ y }, round) => ({ 'jump.min_height': heightAt(y, round) }),
    });
  }
  return grips;
}

/** @type {(state: State, engine: EngineRun, height: number) => Child[]} */
function engineReport(state, { peak, peak_error: error, settings, verified }, height) {
  const percent = Math.abs(100 * error / height);
  const drift = percent < 0.005
    ? 'reaches the height'
    : `peaks ${show(percent, 2)}% too ${error < 0 ? 'low' : 'high'}`;
  const text = Object.entries(settings ?? {})
    .map(([name, value]) => `${name} = ${typeof value === 'number' ? tidy(value, 9) : value}`)
    .join('\n');
  return [
    figures(state, [['Engine peak', peak, 'length'], ['Drift', error, 'length']]),
    note(`With the constants above it ${drift}.${settings ? ' These make it exact:' : ''}`),
    settings && html('div', { class: 'settings' },
      html('pre', { id: 'settings' }, text),
      html('button', {
        id: 'copy-settings', class: 'button', onclick: () => copy(text, 'Settings copied.'),
      }, icon('copy'), 'Copy settings')),
    !verified && note('This model has not been compared with the running engine.'),
  ];
}

/** @type {(state: State, signal: AbortSignal) => Promise<Scene>} */
export async function jumpScene(state, signal) {
  const { release, ...held } = /** @type {JumpRequest} */ (requestOf(state));
  const { request, reply, free } = await solveBoth('jump', held, state, signal);
  const tapped = release
    && await solveOne('jump', { ...tapOf(held, free, release), ...levelOf(state) }, signal);
  const { engine } = reply;

  /** @type {Arc[]} */
  const arcs = [{ name: 'Held', tone: 'main', trajectory: reply, dots: reply.frames }];
  if (tapped) {
    arcs.push({ name: 'Tapped', tone: 'second', trajectory: tapped, dots: tapped.frames });
  }
  if (engine) arcs.push({ name: 'In the engine', tone: 'ghost', dots: engine.frames });
  if (free !== reply) arcs.push({ tone: 'main', trajectory: free, isGuide: true });

  return {
    state,
    request,
    arcs,
    solved: {
      'jump.height': free.height,
      'jump.apex_time': free.apex_time,
      'jump.gravity': Math.abs(free.gravity),
      'jump.initial_velocity': Math.abs(free.initial_velocity),
      'jump.distance': free.distance,
      'jump.horizontal_speed': free.horizontal_speed,
    },
    marks: contactMarks(reply, state),
    grips: gripsOf(state, free, tapped),
    verdict: verdictOf(reply, 'Lands'),
    warnings: reply.warnings,
    report: [
      card('Constants', figures(state, [
        ['Gravity', reply.gravity, 'acceleration'],
        ['Jump velocity', reply.initial_velocity, 'speed'],
        ['Fall gravity', reply.fall_gravity, 'acceleration'],
        ['Run speed', reply.horizontal_speed, 'speed'],
        ['Air time', reply.duration, 'time'],
        ['Cut to, on release', reply.cut_velocity, 'speed'],
      ])),
    ],
    engineReport: engine && engineReport(state, engine, reply.height),
  };
}
