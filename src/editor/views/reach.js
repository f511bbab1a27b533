// The Reach view: where the Jump view's character can stand, and what it can get to.
import { isRefusal, unlessRefused } from '../api.js';
import { cornersOf } from '../geometry.js';
import { movePlaced, place, placedOf, startOf } from '../level/goals.js';
import { store } from '../state/store.js';
import { plainWords } from '../words.js';
import { solvedOf } from './character.js';
import { floorArcs } from './floors.js';
import { choosing, chosenOf, goalsCard, middleOf, toneOf } from './goals-card.js';
import { routeTo } from './route.js';
import { emptyScene } from './scene.js';
import { freeJumpOf, survey } from './survey.js';
import { fateOf, gainedAndLost, tally, verdictOf } from './tally.js';

/** @import { Level, Point, ReachReply } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Grip, Mark, Scene, Verdict } from './scene.js' */

/** So many faults are named on the stage. */
const MOST_LABELLED = 8;

/** @type {(state: State) => Grip[]} */
export function reachGrips(state) {
  if (!state.level) return [];
  /** @type {(to: Point, round: (length: number) => number) => Point} */
  const rounded = ({ x, y }, round) => ({ x: round(x), y: round(y) });
  return [{
    id: 'reach.origin',
    name: 'Start',
    tone: 'second',
    at: startOf(state).at,
    floor: 'near',
    move: (to, round) => place(store.state, 'start', rounded(to, round)),
  }, ...placedOf(state).flatMap(/** @returns {Grip | Grip[]} */ ({ role, name, x, y }, i) =>
    (role === 'start'
      ? []
      : {
          id: `reach.placed.${i}`,
          name,
          text: name,
          isLabelBelow: true,
          tone: 'ghost',
          at: { x, y },
          floor: role === 'spring' ? 'near' : undefined,
          move: (to, round) => movePlaced(store.state, i, rounded(to, round)),
        }))];
}

/**
 * What the last change did, if that was in this level or in an earlier copy of it.
 * @type {(state: State, reply: ReachReply, signal: AbortSignal) => Promise<string>}
 */
async function newsOf({ project, level }, reply, signal) {
  const { previous: old } = store;
  const isSame = old?.project?.name === project?.name && old?.level?.name === level?.name;
  const before = isSame && old?.level && await unlessRefused(survey(old, old.level, signal));
  return before ? gainedAndLost(reply, before.reply) : '';
}

/** @type {(state: State, level: Level, signal: AbortSignal) => Promise<Scene>} */
async function searchedScene(state, level, signal) {
  const found = await survey(state, level, signal);
  const { free, request, reply } = found;
  const { faults, tightest } = tally(reply);
  const asked = chosenOf(state, reply);
  const chosen = reply.goals.findIndex((goal) => goal === (asked ?? tightest));
  const [route, news] = await Promise.all([
    chosen < 0 ? undefined : routeTo(state, found, chosen, signal), newsOf(state, reply, signal),
  ]);

  const labelled = new Set([...faults.slice(0, MOST_LABELLED), asked]);
  /** @type {Mark[]} */
  const marks = reply.goals.map((goal) => ({
    ...middleOf(goal),
    tone: toneOf(goal),
    isContact: toneOf(goal) !== 'good',
    isLabelBelow: true,
    text: labelled.has(goal) ? `${goal.name}: ${fateOf(goal, state)}` : undefined,
  }));
  const verdict = verdictOf(state, reply);
  return {
    state,
    source: { solver: 'reach', requests: { reach: request } },
    solved: solvedOf(free),
    arcs: [...route?.arcs ?? [], ...floorArcs(reply.surfaces, Number(state.values.cell))],
    marks: [...marks, ...route?.marks ?? []],
    grips: reachGrips(state),
    extent: cornersOf(level.bounds),
    cue: asked && { id: String(state.values['reach.goal']), at: middleOf(asked) },
    click(at, radius) {
      const gaps = marks.map(({ x, y }) => Math.hypot(x - at.x, y - at.y));
      const least = gaps.reduce((a, b) => Math.min(a, b), radius);
      return least < radius ? choosing(reply.goals[gaps.indexOf(least)]) : undefined;
    },
    verdict: { ...verdict, detail: [verdict.detail, news].filter(Boolean).join('; ') },
    warnings: reply.warnings,
    report: [reply.goals.length > 0 && goalsCard(state, reply, chosen), route?.card],
  };
}

/** @type {(state: State, signal: AbortSignal) => Promise<Scene>} */
export async function reachScene(state, signal) {
  const { level } = state;
  /** @type {(verdict: Verdict) => Promise<Scene>} */
  const without = async (verdict) => ({
    ...emptyScene(state, reachGrips(state)),
    solved: solvedOf(await freeJumpOf(state, signal)),
    extent: level ? cornersOf(level.bounds) : [],
    verdict,
  });
  if (!level) {
    return without({ tone: 'muted', title: 'No level', detail: 'Open one, or the sample.' });
  }
  try {
    return await searchedScene(state, level, signal);
  } catch (error) {
    if (!isRefusal(error) || error.field !== 'start') throw error;
    const detail = plainWords(error.message, 'reach');
    return without({ tone: 'bad', title: 'Nowhere to start', detail });
  }
}
