// Summarises a search of the Reach view in counts and in words: the result of each goal, the
// verdict, and what the last change gained or lost.
import { startOf } from '../level/markers.js';
import { formatLength } from './scene.js';

/** @import { State } from '../state/store.js' */
/** @import { GoalResult, SearchResult } from './reach-search.js' */
/** @import { Status } from './scene.js' */

/** The maximum number of different goal names in a list. With more, only a count is given. */
const MAX_NAMED = 3;

/** @type {(count: number, noun: string) => string} */
const pluralise = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Formats slack, such as "12 frames".
 * @param {number} frames
 */
export const formatSlack = (frames) => pluralise(frames, 'frame');

/** @param {string[]} names */
const countsOf = (names) => names.reduce((counts, name) =>
  counts.set(name, (counts.get(name) ?? 0) + 1), new Map());

/**
 * Returns the items of a list of goals, such as ["2 × Coin", "Gem"], or ["9 goals"] for many names.
 * @type {(goals: GoalResult[]) => string[]}
 */
function nameGoals(goals) {
  const kinds = [...countsOf(goals.map(({ name }) => name))]
    .map(([name, count]) => (count > 1 ? `${count} × ${name}` : name));
  return kinds.length > MAX_NAMED ? [pluralise(goals.length, 'goal')] : kinds;
}

/** @param {string[]} items */
const formatList = (items) => new Intl.ListFormat('en-GB').format(items);

/**
 * Counts the goals, floors and traps in a reply. If one exit is reached, the missed exits are not
 * counted. `problemGoals` lists missed exits, then other missed goals with the nearest miss first,
 * then dead ends, then the goals that no run collects. `tightest` is the reached goal with the
 * least slack.
 * @param {SearchResult} reply
 */
export function summarise({ goals: all, surfaces }) {
  const hasExit = all.some(({ exit, reached }) => exit && reached);
  const goals = all.filter(({ exit, reached }) => reached || !exit || !hasExit);
  const floors = surfaces.filter(({ kind }) => kind === 'floor');
  const reached = goals.filter((goal) => goal.reached);
  /** @param {GoalResult} goal */
  const shortfall = (goal) =>
    (goal.exit ? -1 : (goal.blocked_by ?? goal).short_by ?? Number.MAX_VALUE);
  return {
    goals: goals.length,
    reached: reached.length,
    problemGoals: [
      ...goals.filter((goal) => !goal.reached).sort((a, b) => shortfall(a) - shortfall(b)),
      ...goals.filter((goal) => goal.dead_end),
      ...goals.filter((goal) => goal.isLeftOut),
    ],
    tightest: reached.sort((a, b) => (a.slack ?? Number.MAX_VALUE) - (b.slack ?? Number.MAX_VALUE))
      .at(0),
    floors: floors.length,
    reachable: floors.filter(({ reachable }) => reachable).length,
    traps: surfaces.filter(({ trap }) => trap).length,
  };
}

/**
 * Returns whether the search leaves out jumps that have too little slack.
 * @param {State} state
 */
export const hasMinSlack = ({ values }) => Number(values['reach.min_slack']) > 0;

/**
 * Describes a goal's result in words that can follow "Coin is", such as "12 px short".
 * @type {(goal: GoalResult, state: State) => string}
 */
export function describeGoal(goal, state) {
  if (goal.dead_end) return 'a dead end';
  if (goal.reached) return goal.isLeftOut ? 'left out of the run' : 'reached';
  if (goal.blocked_by?.door !== undefined) return 'behind a shut door';
  return goal.blocked_by?.exit === undefined ? describeMiss(goal, state) : 'behind the exit';
}

/**
 * Describes a goal's result in fewer words than describeGoal, for a list or a label.
 * @type {(goal: GoalResult, state: State) => string}
 */
export function describeGoalBriefly(goal, state) {
  const { surface, slack, short_by: shortfall } = goal.blocked_by ?? {};
  if (slack !== undefined) return `a jump has ${formatSlack(slack)}`;
  return surface !== undefined && shortfall
    ? `a jump is ${formatLength(shortfall, state)} short`
    : describeGoal(goal, state);
}

/**
 * Describes how a goal is missed. If the jump that fails is known, it is that jump's distance or
 * slack that is given.
 * @type {(goal: GoalResult, state: State) => string}
 */
function describeMiss(goal, state) {
  const { surface, slack } = goal.blocked_by ?? {};
  const shortfall = (goal.blocked_by ?? goal).short_by;
  if (slack !== undefined) return `blocked by a jump with ${formatSlack(slack)} of slack`;
  if (shortfall === undefined) return 'out of reach';
  if (shortfall === 0) {
    return surface === undefined ? 'touched, but by no safe way' : 'blocked by a near miss';
  }
  const distance = `${formatLength(shortfall, state)} short`;
  return surface === undefined ? distance : `blocked by a jump ${distance}`;
}

/**
 * Says why a level is not complete, given its problem goals in the order of `summarise`.
 * @type {(problemGoals: GoalResult[], state: State) => string}
 */
function describeProblem(problemGoals, state) {
  const [first] = problemGoals;
  if (!first) return '; no run ends at the exit';
  return first.isLeftOut
    ? `, but not in one run; the playthrough leaves ${formatList(nameGoals(problemGoals))}`
    : `; ${first.name} is ${describeGoal(first, state)}`;
}

/**
 * Says why the game may differ from a search even if that is complete, or returns an empty string.
 * @type {(state: State, reply: SearchResult) => string}
 */
const describeCaveats = (state, { warnings, goals }) => [
  goals.length > 0 && !goals.some(({ exit }) => exit) && 'no exit is set',
  startOf(state).caveat,
  // A link leaves out the markers if they do not fit, and any doors go with them.
  !state.level?.markers && 'without the level’s markers',
  warnings.some(({ code }) => code === 'markers_unused')
  && 'a door, key or platform may be ignored',
].filter(Boolean).join(', ');

/**
 * Returns the status for a search: how many goals are reached and, unless the reply is `complete`,
 * the first problem.
 * @type {(state: State, reply: SearchResult) => Status}
 */
export function statusOf(state, reply) {
  const { goals, reached, problemGoals, floors, reachable, traps } = summarise(reply);
  const caveat = describeCaveats(state, reply);
  const floorCount = `${reachable} of ${pluralise(floors, 'floor')}`;
  const detail = [
    goals ? floorCount : 'no goals are set',
    traps && pluralise(traps, 'trap'),
    describeRuns(reply),
    hasMinSlack(state) && `with ${formatSlack(Number(state.values['reach.min_slack']))} of slack`,
    caveat,
    reply.warnings.some(({ code }) => code === 'not_modelled') && 'some markers are not modelled',
  ].filter(Boolean).join(', ');
  if (!goals) return { tone: traps ? 'caution' : 'muted', title: `${floorCount} reached`, detail };
  const title = `${reached} of ${goals} reached`;
  return reply.complete
    ? { tone: traps || caveat ? 'caution' : 'good', title, detail }
    : { tone: 'bad', title: title + describeProblem(problemGoals, state), detail };
}

/**
 * Returns words such as "in 2 runs", or an empty string if there is only the playthrough.
 * @param {SearchResult} reply
 */
const describeRuns = ({ other_runs: others = [] }) =>
  (others.length ? `in ${others.length + 1} runs` : '');

/**
 * Lists what `search` reaches and `baseline` does not, among the goals and floors that both have.
 * @type {(search: SearchResult, baseline: SearchResult) => string}
 */
function describeGains(search, baseline) {
  /**
   * Returns a key for each goal. A unique name is enough, and still matches if the goal has moved.
   * @param {SearchResult} reply
   */
  function keysOf({ goals }) {
    const counts = countsOf(goals.map(({ name }) => name));
    return goals.map(({ name, x, y }) => (counts.get(name) === 1 ? name : `${name} ${x} ${y}`));
  }
  const missed = new Set(keysOf(baseline).filter((_, i) => !baseline.goals[i].reached));
  const keys = keysOf(search);
  const gained = search.goals.filter(({ reached }, i) => reached && missed.has(keys[i]));
  const unreachable = new Set(baseline.surfaces.filter(({ reachable }) => !reachable)
    .map(({ points }) => String(points)));
  const floors = search.surfaces.filter(({ kind, reachable, points }) =>
    kind === 'floor' && reachable && unreachable.has(String(points))).length;
  return formatList([...nameGoals(gained), ...floors ? [pluralise(floors, 'floor')] : []]);
}

/**
 * Compares two searches in words such as "just gained Gem; just lost 1 floor". Returns an empty
 * string if they reach the same.
 * @type {(current: SearchResult, before: SearchResult) => string}
 */
export function describeGainsAndLosses(current, before) {
  const [gained, lost] = [describeGains(current, before), describeGains(before, current)];
  return [gained && `just gained ${gained}`, lost && `just lost ${lost}`]
    .filter(Boolean).join('; ');
}
