// A search's reply in numbers and in words.
import { startOf } from '../level/goals.js';
import { showLength } from './scene.js';

/** @import { ReachGoal, ReachReply } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Verdict } from './scene.js' */

/** So many goals are named in what was gained or lost. */
const MOST_NAMED = 3;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Rounded down, so that it never promises more than there is. @param {number} frames */
export const showSlack = (frames) => counted(Math.floor(10 * frames) / 10, 'frame');

/**
 * Of several exits any one will do. The faults begin with a missed exit, then the nearest miss.
 * @param {ReachReply} reply
 */
export function tally({ goals: all, surfaces }) {
  const hasExit = all.some(({ exit, reached }) => exit && reached);
  const goals = all.filter(({ exit, reached }) => reached || !exit || !hasExit);
  const floors = surfaces.filter(({ kind }) => kind === 'floor');
  const reached = goals.filter((goal) => goal.reached);
  /** @param {ReachGoal} goal */
  const gap = (goal) => (goal.exit ? -1 : goal.short_by ?? Number.MAX_VALUE);
  return {
    goals: goals.length,
    reached: reached.length,
    faults: [
      ...goals.filter((goal) => !goal.reached).sort((a, b) => gap(a) - gap(b)),
      ...goals.filter((goal) => goal.dead_end),
    ],
    tightest: reached.sort((a, b) => (a.slack ?? Number.MAX_VALUE) - (b.slack ?? Number.MAX_VALUE))
      .at(0),
    floors: floors.length,
    reachable: floors.filter(({ reachable }) => reachable).length,
    traps: surfaces.filter(({ trap }) => trap).length,
  };
}

/** Whether some jumps are left out as too tight. @param {State} state */
export const isStrict = ({ values }) => Number(values['reach.min_slack']) > 0;

/** What follows "Coin is". @type {(goal: ReachGoal, state: State) => string} */
export function fateOf({ reached, dead_end: isDeadEnd, short_by: gap }, state) {
  if (reached) return isDeadEnd ? 'a dead end' : 'reached';
  if (gap === 0) return isStrict(state) ? 'too tight or not safe' : 'touched, but by no safe way';
  return gap === undefined ? 'out of reach' : `${showLength(gap, state)} short`;
}

/** @type {(state: State, reply: ReachReply) => Verdict} */
export function verdictOf(state, reply) {
  const { goals, reached, faults: [fault], floors, reachable, traps } = tally(reply);
  const { doubt } = startOf(state);
  const ground = `${reachable} of ${counted(floors, 'floor')}`;
  const detail = [
    goals ? ground : 'no goals are set',
    traps && counted(traps, 'trap'),
    isStrict(state) && `with ${showSlack(Number(state.values['reach.min_slack']))} of slack`,
    doubt,
    reply.warnings.some(({ code }) => code === 'not_modelled') && 'some markers are not modelled',
  ].filter(Boolean).join(', ');
  if (!goals) return { tone: traps ? 'caution' : 'muted', title: `${ground} reached`, detail };
  const title = `${reached} of ${goals} reached`;
  if (fault) {
    return { tone: 'bad', title: `${title}; ${fault.name} is ${fateOf(fault, state)}`, detail };
  }
  return { tone: !reply.complete ? 'bad' : traps || doubt ? 'caution' : 'good', title, detail };
}

/** @param {string[]} names */
const countsOf = (names) => names.reduce((counts, name) =>
  counts.set(name, (counts.get(name) ?? 0) + 1), new Map());

/**
 * What one search reaches and the other does not, among the goals and floors that both have.
 * @type {(more: ReachReply, less: ReachReply) => string}
 */
function surplus(more, less) {
  /** A goal with a name of its own may have moved. @param {ReachReply} reply */
  function keysOf({ goals }) {
    const counts = countsOf(goals.map(({ name }) => name));
    return goals.map(({ name, x, y }) => (counts.get(name) === 1 ? name : `${name} ${x} ${y}`));
  }
  const missed = new Set(keysOf(less).filter((_, i) => !less.goals[i].reached));
  const keys = keysOf(more);
  const names = more.goals.filter(({ reached }, i) => reached && missed.has(keys[i]))
    .map(({ name }) => name);
  const kinds = [...countsOf(names)].map(([name, n]) => (n > 1 ? `${n} × ${name}` : name));
  const shut = new Set(less.surfaces.filter(({ reachable }) => !reachable)
    .map(({ points }) => String(points)));
  const floors = more.surfaces.filter(({ kind, reachable, points }) =>
    kind === 'floor' && reachable && shut.has(String(points))).length;
  return new Intl.ListFormat('en-GB').format([
    ...kinds.length > MOST_NAMED ? [counted(names.length, 'goal')] : kinds,
    ...floors ? [counted(floors, 'floor')] : [],
  ]);
}

/** Empty if nothing was. @type {(now: ReachReply, before: ReachReply) => string} */
export function gainedAndLost(now, before) {
  const [gained, lost] = [surplus(now, before), surplus(before, now)];
  return [gained && `just gained ${gained}`, lost && `just lost ${lost}`]
    .filter(Boolean).join('; ');
}
