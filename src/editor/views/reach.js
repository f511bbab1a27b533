// The Reach view, which uses /reach to show the floors and goals that the Jump view's character can
// get to. Reachable floors, unreachable floors and traps differ in line pattern as well as in
// colour.
import { isRefusal, unlessRefused } from '../api.js';
import { centreOf, cornersOf } from '../geometry.js';
import { addPlaced, movePlaced, placedMarkers, startOf } from '../level/markers.js';
import { rewordMessage } from '../messages.js';
import { layoutArcs } from '../play/layout.js';
import { runPath } from '../play/run.js';
import { upSign } from '../state/edit.js';
import { store } from '../state/store.js';
import { explainMiss } from './blocked-jump.js';
import {
  chooseGoalChanges, chosenGoal, chosenTrap, goalsCard, middleOf, toneOf, trapsCard,
} from './goals-card.js';
import { runOf } from './reach-run.js';
import { searchReach, solveFreeFlight } from './reach-search.js';
import {
  describeGainsAndLosses, describeGoalBriefly, statusOf, summarise,
} from './reach-verdict.js';
import { bodyOf, solvedJumpFields } from './request.js';
import { routeTo, surfacePath } from './route.js';
import { emptyScene } from './scene.js';

/** @import { Level, Point, Surface } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { GoalResult, ReachSearch, SearchResult } from './reach-search.js' */
/** @import { Arc, HandleSpec, Mark, Scene, Status } from './scene.js' */

/** The approximate limit on zigzag segments in all traps together. Beyond it they get longer. */
const MAX_ZIGZAG_SEGMENTS = 20_000;

/** @type {(surfaces: Surface[]) => { x: number, y: number, dx: number, dy: number }[]} */
const surfaceEdges = (surfaces) => surfaces.flatMap(({ points }) => points.slice(1)
  .map(([x, y], i) => ({ x, y, dx: points[i][0] - x, dy: points[i][1] - y })));

/**
 * Returns the path data of a zigzag line along the surfaces.
 * @type {(surfaces: Surface[], cell: number) => string}
 */
function zigzagPath(surfaces, cell) {
  const edges = surfaceEdges(surfaces);
  const totalLength = edges.reduce((sum, { dx, dy }) => sum + Math.hypot(dx, dy), 0);
  return edges.map(({ x, y, dx, dy }) => {
    const length = Math.hypot(dx, dy);
    const count = Math.max(2,
      Math.round(length / Math.max(cell / 4, totalLength / MAX_ZIGZAG_SEGMENTS)));
    const points = Array.from({ length: count + 1 }, (_, i) => {
      const [along, across] = [i / count, (i % 2 ? 1 : -1) * cell / 7 / (length || 1)];
      return `${x + dx * along - dy * across} ${y + dy * along + dx * across}`;
    });
    return `M${points.join('L')}`;
  }).join('');
}

/**
 * Returns three lines to draw: the reachable surfaces, the unreachable ones and the traps.
 * @type {(surfaces: Surface[], cell: number) => Arc[]}
 */
const floorArcs = (surfaces, cell) => [{
  name: 'Reachable',
  tone: 'good',
  pattern: 'solid',
  path: surfaces.filter(({ reachable, trap }) => reachable && !trap).map(surfacePath).join(''),
}, {
  name: 'Unreachable',
  tone: 'bad',
  pattern: 'dashed',
  path: surfaces.filter(({ reachable }) => !reachable).map(surfacePath).join(''),
}, {
  name: 'Trap',
  tone: 'caution',
  pattern: 'zigzag',
  path: zigzagPath(surfaces.filter(({ trap }) => trap), cell),
}];

/** The number of problem goals that get a label on the stage. */
const MAX_LABELLED = 8;

/**
 * Returns the handles for the start and for each placed marker. They need no reply from /reach.
 * @type {(state: State) => HandleSpec[]}
 */
export function reachHandles(state) {
  if (!state.level) return [];
  /** @type {(to: Point, round: (length: number) => number) => Point} */
  const rounded = ({ x, y }, round) => ({ x: round(x), y: round(y) });
  return [{
    id: 'reach.origin',
    name: 'Start',
    tone: 'second',
    at: startOf(state).at,
    floor: 'near',
    move: (to, round) => addPlaced(store.state, 'start', rounded(to, round)),
  }, ...placedMarkers(state).flatMap(/** @returns {HandleSpec | []} */ ({ role, name, x, y }, i) =>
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
 * Describes the goals and floors that the last change gained or lost. It resolves to an empty
 * string if the previous state was in another level. An earlier version of the same file counts as
 * the same level.
 * @type {(state: State, reply: SearchResult, signal: AbortSignal) => Promise<string>}
 */
async function describeLastChange({ project, level }, reply, signal) {
  const { previous: old } = store;
  const isSame = old?.project?.name === project?.name && old?.level?.name === level?.name;
  const before = isSame && old?.level && await unlessRefused(searchReach(old, old.level, signal));
  return before ? describeGainsAndLosses(reply, before.reply) : '';
}

/**
 * Returns the run to play, and what to say about its goal. It leads to the goal or the trap that
 * the user has chosen, or else as far as it can toward the first problem goal. In a complete level
 * it is the playthrough, and the goal is the one with the least slack.
 * @param {State} state
 * @param {ReachSearch} search
 * @param {AbortSignal} signal
 */
async function wayOf(state, search, signal) {
  const { reply } = search;
  const trap = chosenTrap(state, reply);
  if (trap) {
    const { x, y } = middleOf(trap);
    const lift = trap.kind === 'floor' ? upSign(state) * bodyOf(state).height / 8 : 0;
    const run = await runOf(search, { x, y: y + lift, width: 0, height: 0 }, signal);
    return { name: 'Route', run, arcs: [], marks: [], card: undefined };
  }
  const { problemGoals, tightest } = summarise(reply);
  const wanted = chosenGoal(state, reply) ?? problemGoals.at(0);
  const goal = wanted ?? tightest;
  const describe = goal?.reached ? routeTo : explainMiss;
  const detail = goal && await describe(state, search, reply.goals.indexOf(goal), signal);
  const place = wanted && detail?.place;
  const run = await runOf(search, place, signal);
  return { name: place ? 'Route' : 'Playthrough', run, arcs: [], marks: [], ...detail };
}

/**
 * Returns a mark for each goal. The chosen goal and the first problem goals have labels, but of
 * the goals that one jump keeps the player from, only the first.
 * @type {(state: State, reply: SearchResult, chosen?: GoalResult) => Mark[]}
 */
function goalMarks(state, reply, chosen) {
  const problems = summarise(reply).problemGoals.slice(0, MAX_LABELLED);
  const missedSurfaces = problems.map((goal) => goal.blocked_by?.surface);
  const labelled = new Set([chosen, ...problems.filter((_, i) =>
    missedSurfaces[i] === undefined || missedSurfaces.indexOf(missedSurfaces[i]) === i)]);
  return reply.goals.map((goal) => ({
    ...centreOf(goal),
    tone: toneOf(goal),
    isContact: toneOf(goal) !== 'good',
    isLabelBelow: true,
    text: labelled.has(goal) ? `${goal.name}: ${describeGoalBriefly(goal, state)}` : undefined,
  }));
}

/**
 * Searches the level, and returns its scene.
 * @type {(state: State, level: Level, signal: AbortSignal) => Promise<Scene>}
 */
async function searchedScene(state, level, signal) {
  const search = await searchReach(state, level, signal);
  const { freeFlight, request, reply } = search;
  const [{ name, run, ...way }, change]
    = await Promise.all([wayOf(state, search, signal), describeLastChange(state, reply, signal)]);
  const [goal, trap] = [chosenGoal(state, reply), chosenTrap(state, reply)];
  const focus = goal ? centreOf(goal) : trap && middleOf(trap);
  const marks = goalMarks(state, reply, goal);
  const status = statusOf(state, reply);
  return {
    state,
    source: { solver: 'reach', requests: { reach: request } },
    solved: solvedJumpFields(freeFlight),
    run,
    failedSearch: reply.complete ? undefined : reply.playthrough,
    arcs: [
      ...way.arcs,
      { name, tone: 'second', pattern: 'thin', path: runPath(run) },
      ...floorArcs(reply.surfaces, Number(state.values.cell)).filter(({ path }) => path),
      ...layoutArcs(run.layout, state),
    ],
    // The earlier marks have the first choice of where their labels go.
    marks: [...way.marks, ...marks],
    handles: reachHandles(state),
    extent: cornersOf(level.bounds),
    focus: focus && { id: String(state.values['reach.goal']), at: focus },
    click(at, radius) {
      const distances = marks.map(({ x, y }) => Math.hypot(x - at.x, y - at.y));
      const minDistance = distances.reduce((a, b) => Math.min(a, b), radius);
      const nearest = reply.goals[distances.indexOf(minDistance)];
      return minDistance < radius ? chooseGoalChanges(nearest, nearest === goal) : undefined;
    },
    status: { ...status, detail: [status.detail, change].filter(Boolean).join('; ') },
    warnings: reply.warnings,
    report: [reply.goals.length > 0 && goalsCard(state, reply, goal), way.card,
      trapsCard(reply, trap)],
  };
}

/**
 * Solves the Reach view and returns its scene. Without a level or a valid start, the scene's status
 * says so. Any other refusal rejects.
 * @type {(state: State, signal: AbortSignal) => Promise<Scene>}
 */
export async function reachScene(state, signal) {
  const { level } = state;
  /** @type {(status: Status) => Promise<Scene>} */
  const sceneWithoutSearch = async (status) => ({
    ...emptyScene(state, reachHandles(state)),
    solved: solvedJumpFields(await solveFreeFlight(state, signal)),
    extent: level ? cornersOf(level.bounds) : [],
    status,
  });
  if (!level) {
    return sceneWithoutSearch({
      tone: 'muted', title: 'No level', detail: 'Open one, or the sample.',
    });
  }
  try {
    return await searchedScene(state, level, signal);
  } catch (error) {
    if (!isRefusal(error) || error.field !== 'start') throw error;
    const detail = rewordMessage(error.message, 'reach');
    return sceneWithoutSearch({ tone: 'bad', title: 'Nowhere to start', detail });
  }
}
