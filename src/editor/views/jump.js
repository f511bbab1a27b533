// The Jump view: the held jump, the tapped one, and what an engine makes of it.
import { roundToward, tidy } from '../numbers.js';
import { dataOf } from '../state/fields.js';
import { heldJumpOf, solvedOf } from './character.js';
import { engineJump } from './engine.js';
import { replayCard } from './replay.js';
import { card, figures, note } from './report.js';
import { levelOf, solveBoth, solveOne } from './request.js';
import { heightsOf, mishapOf, pointGrip, showLength, showMoment } from './scene.js';

/** @import { JumpReply, JumpRequest } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, Grip, Mark, Mend, Scene, Tone, Verdict } from './scene.js' */

/** @type {(a: number, b: number) => boolean} */
const differ = (a, b) => Math.abs(a - b) > 1e-6 * Math.abs(b);

/**
 * The same launch as the held jump, with no air jumps.
 * @type {(held: JumpRequest, free: JumpReply) => JumpRequest}
 */
const singleOf = (held, free) => ({
  ...held,
  horizontal_speed: free.horizontal_speed,
  landing_height: Math.min(held.landing_height ?? 0, 0),
  distance: undefined,
  events: undefined,
});

/** @type {(state: State, jump: JumpReply) => { verdict: Verdict, marks: Mark[] }} */
function judge(state, jump) {
  const { collisions = [], missed: [missed] = [], end, outcome, hazard } = jump;
  const bumps = collisions.filter(({ kind }) => kind !== 'floor');
  /** @param {{ short_by?: number }} ledge */
  const shortOf = (ledge) => `${showLength(ledge.short_by ?? 0, state)} short`;
  const misses = bumps.filter((bump) => bump.ledge && !bump.cleared && bump.short_by);
  const hit = bumps.find(({ cleared }) => !cleared);
  const mishap = mishapOf(jump);
  const where = showMoment(end);

  /** @type {(tone: Tone, title: string, detail?: string) => Verdict} */
  const say = (tone, title, detail = where) => ({ tone, title, detail });
  function verdictOf() {
    if (misses.length && !hazard) {
      const ending = mishap ? 'falls out of the level' : `lands at ${where}`;
      return say('bad', shortOf(misses[misses.length - 1]), `of the ledge, and ${ending}`);
    }
    if (mishap) return mishap.verdict;
    if (outcome === 'grabbed') return say('good', 'Takes the ladder');
    if (bumps.at(-1)?.cleared) return say('good', 'Makes it');
    if (hit) return say(hit.kind === 'wall' ? 'bad' : 'caution', `Hits a ${hit.kind}, then lands`);
    return missed
      ? say('caution', 'Lands', `${where}; ${shortOf(missed)} of the ledge above`)
      : say('good', 'Lands');
  }
  const verdict = verdictOf();

  /** @type {(at: { x: number, y: number }, tone: Tone, text: string) => Mark} */
  const mark = ({ x, y }, tone, text) => ({ x, y, tone, text, isContact: true });
  const isGood = verdict.tone === 'good';
  const marks = [...mishap?.marks ?? [], ...bumps.map((bump) => (bump.cleared
    ? mark(bump, isGood ? 'good' : 'muted', 'Slides over')
    : mark(bump, 'bad', misses.includes(bump) ? shortOf(bump) : `Hits the ${bump.kind}`)))];
  if (missed) marks.push(mark(missed, 'caution', shortOf(missed)));
  if (outcome === 'landed') marks.push(mark(end, isGood ? 'good' : 'muted', 'Lands'));
  return { verdict, marks };
}

/**
 * The handles are on the jump as it would go in the open, and say so where the real one differs.
 * @type {(state: State, held: JumpReply, free: JumpReply, tapped?: JumpReply) => Grip[]}
 */
function gripsOf(state, held, free, tapped) {
  const { origin, heightAt, yAt } = heightsOf(state);
  const { height, apex_time: apexTime, horizontal_speed: speed } = free;
  const isTop = !differ(heightAt(held.apex.y), height);
  const isEnd = !differ(held.end.x - origin.x, free.distance);

  /** @type {Grip[]} */
  const grips = [pointGrip(state, 'jump.origin', 'Take-off'), {
    id: 'jump.apex',
    name: 'Apex',
    tone: 'main',
    at: { x: origin.x + speed * apexTime, y: yAt(height) },
    text: `${showLength(height, state)} ${
      isTop ? 'high' : held.events.length ? 'in one jump' : 'in the open'}`,
    move: ({ x, y }, round) => ({
      'jump.apex_time': tidy(apexTime, 6),
      'jump.height': round(heightAt(y)),
      'jump.horizontal_speed': tidy(round(x - origin.x) / apexTime, 6),
    }),
  }, {
    id: 'jump.landing',
    name: 'Landing point',
    tone: 'main',
    at: free.end,
    text: `${showLength(Math.abs(free.distance), state)} ${isEnd ? 'across' : 'in the open'}`,
    isLabelBelow: true,
    move: ({ x, y }, round) =>
      ({ 'jump.distance': round(x - origin.x), 'jump.landing_height': round(heightAt(y)) }),
  }];
  // Only the shortest tap peaks at the tap height.
  if (tapped && state.values['jump.release.time'] === 0) {
    grips.push({
      id: 'jump.tap',
      name: 'Tap apex',
      tone: 'second',
      at: { x: tapped.apex.x, y: yAt(state.values['jump.min_height']) },
      move: ({ y }, round) => ({ 'jump.min_height': round(heightAt(y)) }),
    });
  }
  return grips;
}

/** The tap gives way to a lower jump, unless it has just been set. @type {Mend} */
export async function mendJump({ values }, before, { field, nearest }) {
  const key = 'jump.min_height';
  const isSet = before[key] !== null && before[key] !== values[key];
  if (field !== 'min_height' || !nearest || isSet) return undefined;
  return { [key]: roundToward(nearest / 2, -1, 2) };
}

/** @type {(state: State, reply: JumpReply, free: JumpReply) => HTMLElement} */
function constantsCard(state, reply, free) {
  const top = heightsOf(state).heightAt(reply.apex.y);
  /** @param {number} index */
  const launchOf = (index) => free.events.find((event) => event.index === index)?.velocity;
  return card('Constants', figures(state, [
    ['Gravity', reply.gravity, 'acceleration'],
    ['Jump velocity', reply.initial_velocity, 'speed'],
    ['Fall gravity', reply.fall_gravity, 'acceleration'],
    ['Run speed', reply.horizontal_speed, 'speed'],
    ['Air time', reply.duration, 'time'],
    ['Cut to, on release', reply.cut_velocity, 'speed'],
    ['Second jump velocity', launchOf(0), 'speed'],
    ['Third jump velocity', launchOf(1), 'speed'],
    ['Top', differ(top, free.height) ? top : undefined, 'length'],
  ]));
}

/**
 * A route's jump, with the held one as a guide.
 * @type {(state: State, step: JumpRequest, signal: AbortSignal) => Promise<Scene>}
 */
async function replayScene(state, step, signal) {
  const request = { ...step, fps: Number(state.values.fps), level: state.level ?? undefined };
  const [reply, free] = await Promise.all([
    solveOne('jump', request, signal),
    solveOne('jump', { ...heldJumpOf(state), frames: false }, signal),
  ]);
  return {
    state,
    source: { solver: 'jump', requests: { step: request } },
    arcs: [
      { name: 'Step', tone: 'main', trajectory: reply },
      { tone: 'main', trajectory: free, isGuide: true },
    ],
    solved: solvedOf(free),
    ...judge(state, reply),
    grips: gripsOf(state, reply, free).map((grip) => ({ ...grip, text: undefined })),
    warnings: reply.warnings,
    report: [replayCard(step, free.horizontal_speed)],
    engine: { nodes: [note('The engine flies the held jump only.')] },
  };
}

/** @type {(state: State, signal: AbortSignal) => Promise<Scene>} */
export async function jumpScene(state, signal) {
  const step = dataOf(state, 'reach.jump');
  if (step) return replayScene(state, step, signal);
  const held = heldJumpOf(state);
  const { request, reply, free } = await solveBoth('jump', held, state, signal);
  const release = { time: Number(state.values['jump.release.time']) };
  const tap = held.min_height === undefined
    ? undefined
    : { ...singleOf(held, free), release, ...levelOf(state) };
  const [tapped, single, engine] = await Promise.all([
    tap && solveOne('jump', tap, signal),
    held.events && solveOne('jump', { ...singleOf(held, free), frames: false }, signal),
    engineJump(state, signal),
  ]);

  const { origin, heightAt, yAt } = heightsOf(state);
  const top = heightAt(reply.apex.y);
  const { verdict, marks } = judge(state, reply);
  if (differ(top, free.height)) {
    marks.push({ ...reply.apex, tone: 'main', text: `${showLength(top, state)} high` });
  }
  marks.push(...reply.events.map(({ x, y }) => ({ x, y, tone: /** @type {Tone} */ ('main') })));

  /** @type {Arc[]} */
  const arcs = [{ name: 'Held', tone: 'main', trajectory: reply }];
  if (tapped) {
    arcs.push({ name: 'Tapped', tone: 'second', trajectory: tapped });
    const text = `Tap ${showLength(heightAt(tapped.apex.y), state)}`;
    marks.push({ ...tapped.apex, tone: 'second', text });
  }
  for (const guide of [free, single].filter((other) => other && other !== reply)) {
    arcs.push({ tone: 'main', trajectory: guide, isGuide: true });
  }

  return {
    state,
    source: { solver: 'jump', requests: { held: request, ...tap && { tapped: tap } } },
    arcs: [...arcs, ...engine?.arcs ?? []],
    solved: solvedOf(free),
    marks,
    grips: gripsOf(state, reply, free, tapped),
    floors: [origin.y, yAt(held.landing_height)],
    verdict,
    warnings: reply.warnings,
    report: [constantsCard(state, reply, free)],
    engine,
  };
}
