// The Throw view, which uses /throw to follow a launched object through its bounces until it rests.
import { formatNumber, roundDigits, roundTo } from '../numbers.js';
import { upSign } from '../state/edit.js';
import { unitOf } from '../state/fields.js';
import { card, figureList } from './report.js';
import { requestOf, solveWithFreeFlight } from './request.js';
import { failureOf, formatMoment, heightsOf, pointHandle, startHeightHandle } from './scene.js';

/** @import { State } from '../state/store.js' */
/** @import { Mark, Scene } from './scene.js' */

/** The launch line is as long as the distance covered in this many seconds, without gravity. */
const LAUNCH_LINE_TIME = 0.25;

/**
 * Solves the Throw view and returns its scene. It rejects if the service refuses the request.
 * @type {(state: State, signal: AbortSignal) => Promise<Scene>}
 */
export async function throwScene(state, signal) {
  const fields = requestOf(state, 'throw');
  const { request, reply } = await solveWithFreeFlight('throw', fields, state, signal, true);
  const { origin, heightAt } = heightsOf(state);
  const start = startHeightHandle(state);
  const tip = {
    x: start.at.x + reply.vx * LAUNCH_LINE_TIME,
    y: start.at.y + reply.vy * LAUNCH_LINE_TIME,
  };
  const failure = failureOf(reply);
  const title = reply.outcome === 'timeout' ? 'The fuse runs out' : 'Comes to rest';
  /** @type {Mark[]} */
  const rebounds = reply.bounces.map(({ x, y }) => ({ x, y, tone: 'main' }));

  return {
    state,
    source: { solver: 'throw', requests: { throw: request } },
    arcs: [{ tone: 'main', trajectory: reply }, { tone: 'second', line: [start.at, tip] }],
    solved: {},
    marks: [
      ...rebounds,
      ...failure?.marks ?? [{ ...reply.end, tone: 'good', isContact: true, text: title }],
    ],
    handles: [pointHandle(state, 'throw.origin', 'Start'), {
      id: 'throw.launch',
      name: 'Launch',
      tone: 'main',
      at: tip,
      text: `${formatNumber(fields.speed)} ${unitOf('speed', state)} at ${
        formatNumber(fields.angle)}°`,
      move({ x, y }, round) {
        const [across, up] = [round(x - start.at.x), round((y - start.at.y) * upSign(state))];
        return {
          'throw.speed': roundDigits(Math.hypot(across, up) / LAUNCH_LINE_TIME, 4),
          'throw.angle': roundTo(Math.atan2(up, across) * 180 / Math.PI, 0.1),
        };
      },
    }, start],
    floors: [origin.y],
    status: failure?.status ?? { tone: 'good', title, detail: formatMoment(reply.end) },
    warnings: reply.warnings,
    report: [
      card('Throw', figureList(state, [
        ['Velocity x', reply.vx, 'speed'],
        ['Velocity y', reply.vy, 'speed'],
        ['Bounces', reply.bounce_count, 'count'],
        ['Lasts', reply.duration, 'time'],
        ['Top', heightAt(reply.apex.y), 'length'],
        ['Speed left across', reply.outcome === 'rest' ? reply.end.vx : undefined, 'speed'],
      ])),
    ],
  };
}
