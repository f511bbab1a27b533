// Judges a jump in the Jump view. It gives the status that says how the jump ends, and the marks
// for what it hits or misses.
import { clamp } from '../numbers.js';
import { upSign } from '../state/edit.js';
import { bodyOf } from './request.js';
import { failureOf, formatLength, formatMoment, formatPoint } from './scene.js';

/** @import { Collision, JumpReply, Point } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Mark, Status, Tone } from './scene.js' */

/** @typedef {{ status: Status, marks: Mark[] }} Verdict */

/**
 * A contact with a wall or a ceiling, and what came of it. The body `cleared` a wall by going over
 * it, `brushed` an overhang with its head and went on under it, `missed` the ledge on top of a
 * wall, or `hit` anything else. `top` is where the feet would stand on a wall.
 * @typedef {Collision & { result: 'cleared' | 'brushed' | 'missed' | 'hit', top: Point }} Obstacle
 */

/**
 * Measures a slide along a wall. `peak` is the greatest height of the feet during it, measured
 * upward from y = 0. `drop` is how far they fell from there until the body went on under the wall,
 * or Infinity if it never did.
 * @type {(jump: JumpReply, wall: Collision, up: number) => { peak: number, drop: number }}
 */
function measureSlide({ segments }, wall, up) {
  const later = segments.filter(({ t }) => t > wall.t);
  const end = later.findIndex(({ vx }) => vx * wall.normal.x < 0);
  const slide = [wall, ...end < 0 ? later : later.slice(0, end + 1)];
  const peak = Math.max(...slide.map(({ y }) => y * up));
  const isUnder = end >= 0 && later[end].vy * up < 0;
  return { peak, drop: isUnder ? peak - later[end].y * up : Infinity };
}

/**
 * Returns the walls and ceilings that a jump meets, in order.
 * @type {(state: State, jump: JumpReply) => Obstacle[]}
 */
function obstaclesOf(state, jump) {
  const [up, { height }] = [upSign(state), bodyOf(state)];
  return (jump.collisions ?? []).filter(({ kind }) => kind !== 'floor').map((contact) => {
    const { kind, cleared, ledge, short_by: shortfall = 0 } = contact;
    const { peak, drop } = measureSlide(jump, contact, up);
    const top = { x: contact.x, y: (peak + shortfall) * up };
    if (kind !== 'wall') return { ...contact, top, result: 'hit' };
    if (cleared) return { ...contact, top, result: 'cleared' };
    // On an overhang, the feet stay under the wall's lower edge and the head stays under its top.
    if (drop < height && shortfall >= height) return { ...contact, top, result: 'brushed' };
    return { ...contact, top, result: ledge && shortfall ? 'missed' : 'hit' };
  });
}

/** @type {(ledge: { short_by?: number }, state: State) => string} */
const formatShortfall = (ledge, state) => `${formatLength(ledge.short_by ?? 0, state)} short`;

/** @type {(at: Point, tone: Tone, text?: string) => Mark} */
const contactMark = ({ x, y }, tone, text) => ({ x, y, tone, text, isContact: true });

/**
 * Returns the marks of a jump. Only `miss`, the ledge that the status is about, gets its shortfall.
 * @type {(state: State, jump: JumpReply, obstacles: Obstacle[], status: Status, miss?: Obstacle) =>
 *   Mark[]}
 */
function marksOf(state, jump, obstacles, { tone }, miss) {
  const success = tone === 'good' ? tone : 'muted';
  /** @param {Obstacle} obstacle */
  function markOf(obstacle) {
    if (obstacle === miss) return contactMark(obstacle, 'bad', formatShortfall(miss, state));
    if (obstacle.result === 'cleared') return contactMark(obstacle, success, 'Slides over');
    const { result, kind } = obstacle;
    const text = result === 'brushed' ? 'Brushes an overhang' : `Hits the ${kind}`;
    return contactMark(obstacle, miss || tone === 'good' ? 'muted' : tone, text);
  }
  return [
    ...failureOf(jump)?.marks ?? [],
    ...obstacles.map(markOf),
    ...jump.outcome === 'landed' ? [contactMark(jump.end, success, 'Lands')] : [],
  ];
}

/**
 * Says how a jump ends, in words that can follow "and".
 * @param {JumpReply} jump
 */
function describeEnding({ outcome, end }) {
  if (outcome === 'fell') return 'falls out of the level';
  return `${outcome === 'grabbed' ? 'takes a ladder' : 'lands'} at ${formatMoment(end)}`;
}

/** @type {(state: State, jump: JumpReply, miss: { short_by?: number }) => Status} */
const missStatus = (state, jump, miss) => ({
  tone: 'bad',
  title: formatShortfall(miss, state),
  detail: `of the ledge, and ${describeEnding(jump)}`,
});

/** @type {(jump: JumpReply, obstacles: Obstacle[]) => Status} */
function successStatus({ outcome, end }, obstacles) {
  const landing = obstacles.at(-1)?.result === 'cleared' ? 'Makes it' : 'Lands';
  const title = outcome === 'grabbed' ? 'Takes the ladder' : landing;
  return { tone: 'good', title, detail: formatMoment(end) };
}

/**
 * Returns the status of a jump that ends safely, and has missed no ledge on top of a wall.
 * @type {(state: State, jump: JumpReply, obstacles: Obstacle[]) => Status}
 */
function landingStatus(state, jump, obstacles) {
  const success = successStatus(jump, obstacles);
  if (success.title !== 'Lands') return success;
  const hits = obstacles.filter(({ result }) => result === 'hit' || result === 'missed');
  if (hits.some(({ kind }) => kind === 'wall')) {
    return { ...success, tone: 'bad', title: 'Hits a wall, then lands' };
  }
  if (hits.length) return { ...success, tone: 'caution', title: 'Hits a ceiling, then lands' };
  if (obstacles.some(({ result }) => result === 'brushed')) {
    return { ...success, tone: 'caution', title: 'Brushes an overhang, then lands' };
  }
  const [platform] = jump.missed ?? [];
  if (!platform) return success;
  const detail = `${success.detail}; ${formatShortfall(platform, state)} of the ledge above`;
  return { ...success, tone: 'caution', detail };
}

/**
 * Judges a jump that has no stated target. It is taken to be for the first ledge that it misses,
 * because whatever it meets after that is only on its way down.
 * @type {(state: State, jump: JumpReply) => Verdict}
 */
export function describeJump(state, jump) {
  const obstacles = obstaclesOf(state, jump);
  // An air jump can still carry the body up to a ledge that it has missed.
  const miss = obstacles.find(({ result, top }) =>
    result === 'missed' && (top.y - jump.end.y) * upSign(state) > toleranceOf(state) / 1000);
  const status = miss && !jump.hazard
    ? missStatus(state, jump, miss)
    : failureOf(jump)?.status ?? landingStatus(state, jump, obstacles);
  const marks = marksOf(state, jump, obstacles, status, miss);
  const [platform] = jump.missed ?? [];
  if (platform) marks.push(contactMark(platform, 'caution', formatShortfall(platform, state)));
  return { status, marks };
}

/**
 * Returns how far from a surface a point may be, and still count as on it.
 * @param {State} state
 */
const toleranceOf = (state) => Number(state.values.cell) / 16;

/**
 * Returns the distance from a point to the nearest point of a polyline.
 * @type {(point: Point, corners: Point[]) => number}
 */
const distanceTo = ({ x, y }, corners) => corners.reduce((least, a, i) => {
  const b = corners[i + 1] ?? a;
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = clamp(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.min(least, Math.hypot(a.x + along * dx - x, a.y + along * dy - y));
}, Infinity);

/**
 * Judges a jump against the floor or the ladder that it is meant to reach, whose corners are
 * `target`. What it touches on the way does not count, unless that is a hazard.
 * @type {(state: State, jump: JumpReply, target: Point[]) => Verdict}
 */
export function describeJumpTo(state, jump, target) {
  const obstacles = obstaclesOf(state, jump);
  /** @param {Point} point */
  const isOnTarget = (point) => distanceTo(point, target) <= toleranceOf(state);
  // A ladder is given by its middle line, and is taken anywhere across its width. Only the search
  // knows that width, and it ends a jump on a ladder only where that is the target.
  const arrives = jump.outcome === 'grabbed' || (jump.outcome === 'landed' && isOnTarget(jump.end));
  const miss = arrives
    ? undefined
    : obstacles.find(({ result, ledge, top }) => ledge && result !== 'cleared' && isOnTarget(top));

  /** @returns {Status} */
  function statusOf() {
    const failure = failureOf(jump);
    if (failure && jump.hazard) return failure.status;
    if (arrives) return successStatus(jump, obstacles);
    if (miss) return missStatus(state, jump, miss);
    const platform = jump.missed?.find(isOnTarget);
    return platform
      ? missStatus(state, jump, platform)
      : { tone: 'bad', title: 'Misses its target', detail: `and ${describeEnding(jump)}` };
  }
  const status = statusOf();
  return { status, marks: marksOf(state, jump, obstacles, status, miss) };
}

/**
 * Adds a tapped jump that fails to the verdict of the held jump. It turns a green verdict amber,
 * since a level may well be meant to need the held jump.
 * @type {(held: Verdict, tapped?: JumpReply) => Verdict}
 */
export function withTap(held, tapped) {
  if (!tapped || !failureOf(tapped)) return held;
  const { status, marks } = held;
  const words = tapped.hazard
    ? `a tap touches a hazard at ${formatPoint(tapped.hazard)}`
    : 'a tap falls out of the level';
  return {
    status: status.tone === 'bad'
      ? status
      : { ...status, tone: 'caution', detail: `${status.detail}; but ${words}` },
    marks: tapped.hazard ? [...marks, contactMark(tapped.hazard, 'bad', 'Tap: hazard')] : marks,
  };
}
