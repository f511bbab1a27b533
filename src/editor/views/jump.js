// The Jump view: the held jump, the tapped one, and what an engine makes of it.
import { tidy } from '../numbers.js';
import { pointOf, upOf } from '../state/edit.js';
import { runEngine } from './engine.js';
import { card, figures } from './report.js';
import {
  contactMarks, levelOf, pointGrip, requestOf, showLength, solveBoth, solveOne, verdictOf,
} from './scene.js';

/** @import { JumpReply, JumpRequest } from '../../client.js' */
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

/** @type {(state: State, signal: AbortSignal) => Promise<Scene>} */
export async function jumpScene(state, signal) {
  const { release, ...held } = /** @type {JumpRequest} */ (requestOf(state));
  // An engine with a unit of its own is no part of the request in the level's units.
  if (state.values.engine_unit !== null) delete held.engine;
  const { request, reply, free } = await solveBoth('jump', held, state, signal);
  const [tapped, engine] = await Promise.all([
    release && solveOne('jump', { ...tapOf(held, free, release), ...levelOf(state) }, signal),
    runEngine(state, reply, signal),
  ]);

  /** @type {Arc[]} */
  const arcs = [{ name: 'Held', tone: 'main', trajectory: reply, dots: reply.frames }];
  if (tapped) {
    arcs.push({ name: 'Tapped', tone: 'second', trajectory: tapped, dots: tapped.frames });
  }
  if (engine) arcs.push({ name: 'Engine', tone: 'ghost', dots: engine.dots });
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
    warnings: [...reply.warnings, ...engine?.warnings ?? []],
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
    engineReport: engine?.report,
  };
}
