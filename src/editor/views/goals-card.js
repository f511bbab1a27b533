// The card that says what became of each goal, and chooses one.
import { html } from '../dom.js';
import { edit } from '../state/edit.js';
import { dataOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { card } from './report.js';
import { showPoint } from './scene.js';
import { fateOf, showSlack, tally } from './tally.js';

/** @import { Point, ReachGoal, ReachReply } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Tone } from './scene.js' */

/** So many goals have a row, and so many more are in a list. A click on the stage chooses any. */
const [MOST_ROWS, MOST_LISTED] = [8, 300];

/** @type {(goal: ReachGoal) => Point} */
export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @type {(goal: ReachGoal) => Tone} */
export const toneOf = (goal) => (!goal.reached ? 'bad' : goal.dead_end ? 'caution' : 'good');

/** @param {ReachGoal} goal */
export const choosing = ({ name, x, y }) => ({ 'reach.goal': JSON.stringify([name, x, y]) });

/**
 * The nearest of that name, so that the choice outlasts an edit of the level.
 * @type {(state: State, reply: ReachReply) => ReachGoal | undefined}
 */
export function chosenOf(state, { goals }) {
  const [name, x, y] = dataOf(state, 'reach.goal') ?? [];
  /** @param {ReachGoal} goal */
  const gap = (goal) => Math.hypot(goal.x - x, goal.y - y);
  return goals.filter((goal) => goal.name === name).sort((a, b) => gap(a) - gap(b))[0];
}

/** @param {ReachGoal} goal */
const choose = (goal) => store.apply((state) => edit(state, choosing(goal)));

/** Faults first. @type {(state: State, reply: ReachReply, chosen: number) => HTMLElement} */
export function goalsCard(state, reply, chosen) {
  const order = new Map(reply.goals.map((goal, i) => [goal, i]));
  const all = [...new Set([...tally(reply).faults, ...reply.goals])]
    .map((goal) => ({ goal, index: order.get(goal) ?? 0 }));
  const rest = all.slice(MOST_ROWS, MOST_ROWS + MOST_LISTED);
  /** @param {ReachGoal} goal */
  const outcomeOf = (goal) => (toneOf(goal) === 'good' && goal.slack !== undefined
    ? showSlack(goal.slack)
    : fateOf(goal, state));

  const rows = all.slice(0, MOST_ROWS).map(({ goal, index }) => html('button', {
    'id': `goal-${index}`,
    'data-tone': toneOf(goal),
    'aria-pressed': String(index === chosen),
    'onclick': () => choose(goal),
  }, html('span', {}, goal.name, html('small', {}, showPoint(middleOf(goal)))),
  html('span', {}, outcomeOf(goal))));
  const list = rest.length > 0 && html('select', {
    'id': 'more-goals',
    'aria-label': 'More goals',
    'onchange': ({ target }) => choose(reply.goals[target.value]),
  }, html('option', { disabled: true, selected: true }, `${all.length - MOST_ROWS} more…`),
  ...rest.map(({ goal, index }) => html('option', { value: index, selected: index === chosen },
    `${goal.name}, ${showPoint(middleOf(goal))}: ${outcomeOf(goal)}`)));
  return card('Goals', html('div', { id: 'goals' }, ...rows, list));
}
