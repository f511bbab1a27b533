// The Goals and Traps cards of the Reach view. They list the results, and let the user choose the
// goal or the trap whose route is shown.
import { html } from '../dom.js';
import { centreOf } from '../geometry.js';
import { capitalise } from '../messages.js';
import { edit } from '../state/edit.js';
import { jsonValueOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { describeGoalBriefly, formatSlack, summarise } from './reach-verdict.js';
import { card, note } from './report.js';
import { formatPoint } from './scene.js';

/** @import { Point, Surface } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { GoalResult, SearchResult } from './reach-search.js' */
/** @import { Tone } from './scene.js' */

/**
 * The first MAX_ROWS goals get a row, and the next MAX_LISTED go in a drop-down list. Any goal can
 * still be chosen by a click on the stage.
 */
const [MAX_ROWS, MAX_LISTED] = [8, 300];

/**
 * Returns a goal's colour: bad if it is not reached, caution if it is a dead end or no run
 * collects it, and else good.
 * @type {(goal: GoalResult) => Tone}
 */
export const toneOf = (goal) =>
  (!goal.reached ? 'bad' : goal.dead_end || goal.isLeftOut ? 'caution' : 'good');

/**
 * Returns the field changes that choose a goal, or that undo the choice if it is chosen already. A
 * trap is stored as a goal with no name.
 * @type {(goal: Point & { name: string }, isChosen: boolean) => Values}
 */
export const chooseGoalChanges = ({ name, x, y }, isChosen) =>
  ({ 'reach.goal': isChosen ? null : JSON.stringify([name, x, y]) });

/**
 * Returns the goal that the user chose, or undefined. It is the nearest one with the stored name,
 * so that the choice survives an edit of the level.
 * @type {(state: State, reply: SearchResult) => GoalResult | undefined}
 */
export function chosenGoal(state, { goals }) {
  const [name, x, y] = jsonValueOf(state, 'reach.goal') ?? [];
  /** @param {GoalResult} goal */
  const distanceTo = (goal) => Math.hypot(goal.x - x, goal.y - y);
  return goals.filter((goal) => goal.name === name)
    .sort((a, b) => distanceTo(a) - distanceTo(b))[0];
}

/** @type {(goal: Point & { name: string }, isChosen: boolean) => void} */
const choose = (goal, isChosen) =>
  store.apply((state) => edit(state, chooseGoalChanges(goal, isChosen)));

/**
 * Returns the goals in the order of the card: the problems first, but with a row for an exit
 * however many problems there are.
 * @param {SearchResult} reply
 */
function listedGoals(reply) {
  const { problemGoals } = summarise(reply);
  const exits = reply.goals.filter(({ exit }) => exit)
    .sort((a, b) => Number(b.reached) - Number(a.reached));
  return [...new Set([
    ...problemGoals.slice(0, MAX_ROWS - 1), ...exits.slice(0, 1), ...problemGoals, ...reply.goals,
  ])];
}

/**
 * Creates the Goals card. `chosen` is the goal that the user has chosen, if there is one.
 * @type {(state: State, reply: SearchResult, chosen?: GoalResult) => HTMLElement}
 */
export function goalsCard(state, reply, chosen) {
  const order = new Map(reply.goals.map((goal, i) => [goal, i]));
  const all = listedGoals(reply).map((goal) => ({ goal, index: order.get(goal) ?? 0 }));
  const rest = all.slice(MAX_ROWS, MAX_ROWS + MAX_LISTED);
  /** @param {GoalResult} goal */
  const outcomeOf = (goal) => (toneOf(goal) === 'good' && goal.slack !== undefined
    ? formatSlack(goal.slack)
    : describeGoalBriefly(goal, state));

  const rows = all.slice(0, MAX_ROWS).map(({ goal, index }) => html('button', {
    'id': `goal-${index}`,
    'data-tone': toneOf(goal),
    'aria-pressed': String(goal === chosen),
    'onclick': () => choose(goal, goal === chosen),
  }, html('span', {}, goal.name, goal.exit && html('mark', {}, 'exit'),
    html('small', {}, formatPoint(centreOf(goal)))),
  html('span', {}, outcomeOf(goal))));
  const list = rest.length > 0 && html('select', {
    'id': 'more-goals',
    'aria-label': 'More goals',
    'onchange': ({ target }) => choose(reply.goals[target.value], false),
  }, html('option', { disabled: true, selected: true }, `${all.length - MAX_ROWS} more…`),
  ...rest.map(({ goal, index }) => html('option', { value: index, selected: goal === chosen },
    `${goal.name}${goal.exit ? ' (exit)' : ''}, ${formatPoint(centreOf(goal))}: ${
      outcomeOf(goal)}`)));
  return card('Goals', html('div', { id: 'goals' }, ...rows, list), chosen && html('button',
    { id: 'unchoose', class: 'button', onclick: () => choose(chosen, true) }, 'Clear the choice'));
}

/**
 * Returns a point on a surface, near its middle.
 * @type {(surface: Surface) => Point}
 */
export function middleOf({ points }) {
  const index = Math.max(points.length >> 1, 1);
  const [[x0, y0], [x1, y1]] = [points[index - 1], points[index]];
  return { x: (x0 + x1) / 2, y: (y0 + y1) / 2 };
}

/**
 * Returns the trap that the user chose, or undefined.
 * @type {(state: State, reply: SearchResult) => Surface | undefined}
 */
export function chosenTrap(state, { surfaces }) {
  const [name, x, y] = jsonValueOf(state, 'reach.goal') ?? [];
  return name === ''
    ? surfaces.find((each) => each.trap && middleOf(each).x === x && middleOf(each).y === y)
    : undefined;
}

/**
 * Creates the Traps card, or returns false if the level has no traps.
 * @type {(reply: SearchResult, chosen?: Surface) => HTMLElement | false}
 */
export function trapsCard({ surfaces }, chosen) {
  const traps = surfaces.filter(({ trap }) => trap);
  const rows = traps.slice(0, MAX_LISTED).map((trap, i) => html('button', {
    'id': `trap-${i}`,
    'data-tone': 'caution',
    'aria-pressed': String(trap === chosen),
    'onclick': () => choose({ name: '', ...middleOf(trap) }, trap === chosen),
  }, html('span', {}, capitalise(trap.kind), html('small', {}, formatPoint(middleOf(trap)))),
  html('span', {}, 'no way out')));
  return traps.length > 0 && card('Traps', html('div', { id: 'traps' }, ...rows),
    traps.length > MAX_LISTED && note(`${traps.length - MAX_LISTED} more are not listed.`));
}
