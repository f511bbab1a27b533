// The Goals card of the Reach view. It lists the result for each goal, and lets the user choose the
// goal whose route is shown.
import { html } from '../dom.js';
import { edit } from '../state/edit.js';
import { jsonValueOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { describeGoalBriefly, formatSlack, summarise } from './reach-verdict.js';
import { card } from './report.js';
import { formatPoint } from './scene.js';

/** @import { Point, Rectangle } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { GoalResult, SearchResult } from './reach-search.js' */
/** @import { Tone } from './scene.js' */

/**
 * The first MAX_ROWS goals get a row, and the next MAX_LISTED go in a drop-down list. Any goal can
 * still be chosen by a click on the stage.
 */
const [MAX_ROWS, MAX_LISTED] = [8, 300];

/**
 * Returns the centre of a box, such as a goal's.
 * @type {(box: Rectangle) => Point}
 */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * Returns a goal's colour: bad if it is not reached, caution if it is a dead end or no run
 * collects it, and else good.
 * @type {(goal: GoalResult) => Tone}
 */
export const toneOf = (goal) =>
  (!goal.reached ? 'bad' : goal.dead_end || goal.isLeftOut ? 'caution' : 'good');

/**
 * Returns the field changes that choose a goal.
 * @param {GoalResult} goal
 */
export const chooseGoalChanges = ({ name, x, y }) =>
  ({ 'reach.goal': JSON.stringify([name, x, y]) });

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

/** @param {GoalResult} goal */
const choose = (goal) => store.apply((state) => edit(state, chooseGoalChanges(goal)));

/**
 * Creates the card, with the problem goals first. `chosen` is an index into `reply.goals`.
 * @type {(state: State, reply: SearchResult, chosen: number) => HTMLElement}
 */
export function goalsCard(state, reply, chosen) {
  const order = new Map(reply.goals.map((goal, i) => [goal, i]));
  const all = [...new Set([...summarise(reply).problemGoals, ...reply.goals])]
    .map((goal) => ({ goal, index: order.get(goal) ?? 0 }));
  const rest = all.slice(MAX_ROWS, MAX_ROWS + MAX_LISTED);
  /** @param {GoalResult} goal */
  const outcomeOf = (goal) => (toneOf(goal) === 'good' && goal.slack !== undefined
    ? formatSlack(goal.slack)
    : describeGoalBriefly(goal, state));

  const rows = all.slice(0, MAX_ROWS).map(({ goal, index }) => html('button', {
    'id': `goal-${index}`,
    'data-tone': toneOf(goal),
    'aria-pressed': String(index === chosen),
    'onclick': () => choose(goal),
  }, html('span', {}, goal.name, html('small', {}, formatPoint(centreOf(goal)))),
  html('span', {}, outcomeOf(goal))));
  const list = rest.length > 0 && html('select', {
    'id': 'more-goals',
    'aria-label': 'More goals',
    'onchange': ({ target }) => choose(reply.goals[target.value]),
  }, html('option', { disabled: true, selected: true }, `${all.length - MAX_ROWS} more…`),
  ...rest.map(({ goal, index }) => html('option', { value: index, selected: index === chosen },
    `${goal.name}, ${formatPoint(centreOf(goal))}: ${outcomeOf(goal)}`)));
  return card('Goals', html('div', { id: 'goals' }, ...rows, list));
}
