// Explains a missed goal in the Reach view. It draws the nearest attempt at the first jump that
// fails on the way there and the surface which that jump misses, and a card says what to change.
import { pointAt } from '../../client.js';
import { unlessRefused } from '../api.js';
import { html } from '../dom.js';
import { centreOf } from '../geometry.js';
import { upSign } from '../state/edit.js';
import { shutDoorTo } from './doors.js';
import { describeGoal, formatSlack, hasMinSlack } from './reach-verdict.js';
import { card, note } from './report.js';
import { bodyOf, solveOne } from './request.js';
import { nearestOnSurface, openInJumpView, surfacePath } from './route.js';
import { formatLength, formatPoint } from './scene.js';

/** @import { BlockedBy, JumpReply, Point, Surface } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { GoalResult, ReachSearch } from './reach-search.js' */
/** @import { GoalDetail } from './route.js' */
/** @import { Arc } from './scene.js' */

/**
 * Returns the point of a surface that comes nearest to any of `points`.
 * @type {(surface: Surface, points: Point[]) => Point}
 */
function nearestToAny(surface, points) {
  const candidates = points.map((point) => {
    const at = nearestOnSurface(surface, point);
    return { at, distance: Math.hypot(at.x - point.x, at.y - point.y) };
  });
  return candidates.reduce((best, next) => (next.distance < best.distance ? next : best)).at;
}

/**
 * Returns where the failing jump takes off, and the point that it fails to get to. Without an
 * attempt to measure from, these are the nearest points of the two surfaces.
 * @type {(goal: GoalResult, from: Surface, missed?: Surface, attempt?: JumpReply) =>
 *   { takeOff: Point, target: Point }}
 */
function endsOf(goal, from, missed, attempt) {
  const path = attempt?.frames ?? from.points.map(([x, y]) => ({ x, y }));
  const target = missed ? nearestToAny(missed, path) : centreOf(goal);
  return { takeOff: attempt ? pointAt(attempt, 0) : nearestOnSurface(from, target), target };
}

/**
 * Describes how a jump fails, as a label for the stage, as a `detail` that can follow the label,
 * and as words that can follow "The jump". `target` names what it should get to.
 * @type {(blockedBy: BlockedBy, target: string, state: State) =>
 *   { label: string, detail: string, words: string }}
 */
function describeFailure({ short_by: shortfall, slack }, target, state) {
  if (slack !== undefined) {
    const wanted = formatSlack(Number(state.values['reach.min_slack']));
    return {
      label: `Only ${formatSlack(slack)}`,
      detail: `of slack, and Least slack asks for ${wanted}`,
      words: `to ${target} has ${formatSlack(slack)} of slack, and Least slack asks for ${wanted}`,
    };
  }
  if (shortfall === 0) {
    const words = `comes close enough to ${target}, but no inputs make it safely`;
    return { label: 'Near miss', detail: `It ${words}.`, words };
  }
  const distance = formatLength(shortfall, state);
  const words = `misses ${target} by ${distance}`;
  return { label: `${distance} short`, detail: `of ${target}`, words };
}

/**
 * Explains a missed goal that has no jump to fix.
 * @type {(goal: GoalResult, state: State) => string}
 */
function explainWithoutJump(goal, state) {
  if (goal.blocked_by?.exit !== undefined) {
    return `Every way to ${goal.name} touches the exit, which ends the run. If the player has to `
      + 'press a key to leave, set Exit to “On a key press”.';
  }
  return `${goal.name} is ${describeGoal(goal, state)}. No way to it was found${
    hasMinSlack(state) ? ' that has the Least slack' : ''}.`;
}

/**
 * Returns the arcs, marks and card that explain why the goal at `index` is missed.
 * @type {(state: State, search: ReachSearch, index: number, signal: AbortSignal) =>
 *   Promise<GoalDetail>}
 */
export async function explainMiss(state, search, index, signal) {
  const goal = search.reply.goals[index];
  const door = goal.blocked_by?.door;
  return door === undefined
    ? blockedJumpTo(state, goal, search.reply.surfaces, signal)
    : shutDoorTo(goal, search.reply, door);
}

/**
 * Returns the arcs, marks and card for a missed goal that has no shut door in its way.
 * @type {(state: State, goal: GoalResult, surfaces: Surface[], signal: AbortSignal) =>
 *   Promise<GoalDetail>}
 */
async function blockedJumpTo(state, goal, surfaces, signal) {
  const blockedBy = goal.blocked_by;
  if (!blockedBy || blockedBy.exit !== undefined) {
    const text = explainWithoutJump(goal, state);
    return { arcs: [], marks: [], card: card(`No route to ${goal.name}`, note(text)) };
  }

  const attempt = blockedBy.jump && await unlessRefused(solveOne('jump',
    { ...blockedBy.jump, fps: Number(state.values.fps), level: state.level ?? undefined }, signal));
  const missed = blockedBy.surface === undefined ? undefined : surfaces[blockedBy.surface];
  const { takeOff, target } = endsOf(goal, surfaces[blockedBy.from], missed, attempt);
  const { label, detail, words } = describeFailure(blockedBy,
    missed ? `the ${missed.kind} at ${formatPoint(target)}` : goal.name, state);

  /** @type {Arc[]} */
  const arcs = [];
  if (attempt) arcs.push({ name: 'Jump to fix', tone: 'bad', trajectory: attempt });
  if (missed) arcs.push({ tone: 'bad', pattern: 'bold', path: surfacePath(missed) });
  // The run ends with the body's middle at the take-off, or as near to that as it first comes.
  const middle = takeOff.y + upSign(state) * bodyOf(state).height / 2;
  return {
    place: { x: takeOff.x, y: middle, width: 0, height: 0 },
    arcs,
    // A jump that misses the goal itself needs no mark, because the goal has its own label.
    marks: missed ? [{ ...target, tone: 'bad', isContact: true, text: label }] : [],
    card: card(`Jump to fix for ${goal.name}`, html('div', { id: 'blocked' },
      note(`The jump from ${formatPoint(takeOff)} ${words}.`),
      attempt && html('button', {
        'id': 'open-blocked',
        'class': 'button',
        'aria-label': 'Open the jump to fix in the Jump view',
        'onclick': () => openInJumpView(state, blockedBy, attempt,
          { target: missed?.points, verdict: { tone: 'bad', title: label, detail } }),
      }, 'Open'))),
  };
}
