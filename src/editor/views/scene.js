// Defines the scene, which is everything that a view produces from a state for the stage and the
// panels to show. It also has the helpers that the views share.
import { formatNumber } from '../numbers.js';
import { pointOf, upSign } from '../state/edit.js';
import { FIELDS, unitOf } from '../state/fields.js';
import { isBurst, isTopDown } from '../state/throw-fields.js';

/** @import { ArcdError, Point, Trajectory, Vector, Warning } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { Run } from '../play/run.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { SolverRequests } from './request.js' */

/**
 * The name of a colour in theme.css.
 * @typedef {'main' | 'second' | 'ghost' | 'muted' | 'good' | 'caution' | 'bad'} Tone
 */

/**
 * A trajectory from any solver.
 * @typedef {Omit<Trajectory, 'outcome'> & { outcome?: string }} Flight
 */

/**
 * A line to draw on the stage. It has a `trajectory`, a `line` or a `path`.
 * @typedef {object} Arc
 * @property {string} [name] The name in the legend. An arc without one is not listed.
 * @property {Tone} tone The line's colour.
 * @property {Flight} [trajectory] Drawn as a curve with a dot for each frame, and animated.
 * @property {Flight} [shadow] In a top-down view, the trajectory's track over the ground.
 * @property {Point[]} [line] Points to join with a dashed line.
 * @property {string} [path] SVG path data in world coordinates, drawn in the style `pattern`.
 * @property {'thin' | 'dotted' | 'solid' | 'dashed' | 'bold' | 'zigzag'} [pattern]
 * @property {boolean} [isGuide] Draws the trajectory thin and dotted, and does not animate it.
 */

/**
 * A point to highlight, with an optional label. A contact is drawn as a diamond, and any other mark
 * as a dot.
 * @typedef {Point & { text?: string, tone: Tone, isContact?: boolean, isLabelBelow?: boolean }}
 *   Mark
 */

/**
 * Describes a draggable handle on the stage.
 * @typedef {object} HandleSpec
 * @property {string} id
 * @property {string} name The tooltip, and the name for screen readers.
 * @property {Point} at The position in world coordinates.
 * @property {Tone} tone
 * @property {string} [text] The label beside the handle.
 * @property {boolean} [isLabelBelow]
 * @property {'near' | 'below'} [floor] Snaps the dragged handle to a nearby floor of the level, or
 *   to the floor below it at any distance.
 * @property {(to: Point, round: (length: number) => number, state: State) => Values} move Returns
 *   the field changes for a drag to `to`. `round` snaps a length to the current step. `state` is
 *   the state that is edited, which is newer than the scene's if that could not be solved.
 * @property {(state: State) => Point} [locate] Returns the position in a state that has no arc.
 *   Without it, the handle keeps its offset from the view's origin.
 */

/**
 * What to show for one state.
 * @typedef {object} Scene
 * @property {State} state The state that was solved.
 * @property {{ solver: keyof SolverRequests, requests: Record<string, SolverRequests[keyof
 *   SolverRequests]> }} [source] The requests to export, by the name of each arc.
 * @property {Record<string, number>} solved The values that the solver found for unpinned fields,
 *   by key.
 * @property {Values} [pinChanges] Other values to set when a pin moves, so that the arc stays the
 *   same.
 * @property {Arc[]} arcs The timeline follows the first arc that is animated.
 * @property {Run} [run] A run that the timeline plays before any animated arc.
 * @property {object} [failedSearch] Set if the level cannot be finished. Two scenes of one search
 *   have the same object.
 * @property {Mark[]} marks
 * @property {HandleSpec[]} handles If two overlap, the later one is shifted sideways.
 * @property {Point[]} [extent] More points to keep in view, unless there is a `focus`.
 * @property {{ id: string, at: Point }} [focus] A point to bring into view. When its id changes,
 *   the camera follows the scene again and playback restarts.
 * @property {(at: Point, radius: number) => Values | undefined} [click] Returns the field changes
 *   for a click on the stage, if any. Both arguments are in world units.
 * @property {number[]} [floors] The y coordinates of the floors to draw when there is no level.
 * @property {Point & { vx: number, vy: number }} [target] A moving target's position at time 0, and
 *   its velocity.
 * @property {Status} status
 * @property {Warning[]} warnings
 * @property {Child[]} report The cards of the results panel.
 * @property {{ nodes: Child[], settings?: string }} [engine] The contents of the engine card.
 * @property {Node[]} [strip] The buttons to show under the stage.
 */

/**
 * The one-line result that is shown at the top of the stage.
 * @typedef {{ tone: Tone, title: string, detail: string }} Status
 */

/**
 * Called when the service refuses an edit. It resolves to changes to other fields that make the
 * edit work, or to undefined if there are none. `before` holds the values before the edit.
 * @typedef {(state: State, before: Values, error: ArcdError, signal: AbortSignal) => Promise<Values
 *   | undefined>} Adjust
 */

/**
 * Formats a length with the state's unit, such as "12 px".
 * @type {(value: number, state: State) => string}
 */
export const formatLength = (value, state) => `${formatNumber(value)} ${unitOf('length', state)}`;

/**
 * Formats a point, such as "x 64, y 176". A top-down point that is off the ground has its z too.
 * @param {Vector} point
 */
export const formatPoint = ({ x, y, z }) =>
  `x ${formatNumber(x)}, y ${formatNumber(y)}${z ? `, z ${formatNumber(z)}` : ''}`;

/**
 * Formats a position and its time, such as "x 64, y 176, after 0.5 s".
 * @param {Point & { t: number }} moment
 */
export const formatMoment = (moment) =>
  `${formatPoint(moment)}, after ${formatNumber(moment.t, 3)} s`;

/**
 * Returns the current view's origin, and functions that convert between a y coordinate and a height
 * above that origin.
 * @param {State} state
 */
export function heightsOf(state) {
  const [origin, up] = [pointOf(state, `${state.view}.origin`), upSign(state)];
  return {
    origin,
    heightAt: (/** @type {number} */ y) => (y - origin.y) * up,
    yAt: (/** @type {unknown} */ height) => origin.y + up * Number(height),
  };
}

/**
 * Returns how far a point is to the right of the current view's origin, and how far up the screen.
 * @type {(state: State, point: Point) => { across: number, up: number }}
 */
export function offsetOf(state, { x, y }) {
  const { origin, heightAt } = heightsOf(state);
  return { across: x - origin.x, up: heightAt(y) };
}

/**
 * Returns a state with other values, to solve in its place. Unlike `edit`, it moves no pins.
 * @type {(state: State, values: Values) => State}
 */
export const withValues = (state, values) => ({ ...state, values: { ...state.values, ...values } });

/**
 * Returns the handle for the fields `KEY.x` and `KEY.y`. In a side view, an origin snaps to nearby
 * floors.
 * @type {(state: State, key: string, name: string, tone?: Tone) => HandleSpec}
 */
export const pointHandle = (state, key, name, tone = 'muted') => ({
  id: key,
  name,
  tone,
  at: pointOf(state, key),
  locate: (current) => pointOf(current, key),
  floor: key.endsWith('origin') && !isTopDown(state) ? 'near' : undefined,
  move: ({ x, y }, round) => ({ [`${key}.x`]: round(x), [`${key}.y`]: round(y) }),
});

/**
 * Returns the handle for the start height of the Bounce or Throw view.
 * @type {(state: State) => HandleSpec}
 */
export function startHeightHandle(state) {
  const key = `${state.view}.start_height`;
  /** @param {State} current */
  function locate(current) {
    const { origin, yAt } = heightsOf(current);
    return { x: origin.x, y: yAt(current.values[key]) };
  }
  return {
    id: `${state.view}.start`,
    name: 'Start height',
    tone: 'second',
    at: locate(state),
    locate,
    move: ({ y }, round, current) =>
      ({ [key]: Math.max(0, round(heightsOf(current).heightAt(y))) }),
  };
}

/**
 * Returns the status and marks for a flight that touches a hazard, falls out of the level or is
 * blocked. Returns undefined for any other flight.
 * @type {(flight: Flight) => { status: Status, marks: Mark[] } | undefined}
 */
export function failureOf({ outcome, end, hazard, collisions = [] }) {
  /** @type {(title: string, at: Point & { t: number }, text?: string) => any} */
  const failure = (title, at, text) => ({
    status: { tone: 'bad', title, detail: formatMoment(at) },
    marks: text ? [{ x: at.x, y: at.y, tone: 'bad', isContact: true, text }] : [],
  });
  if (hazard) return failure('Touches a hazard', hazard, 'Hazard');
  if (outcome === 'fell') return failure('Falls out of the level', end);
  const kind = collisions.at(-1)?.kind;
  if (outcome === 'blocked') return failure(`Stopped by a ${kind}`, end, `Hits the ${kind}`);
  return undefined;
}

/**
 * Returns a scene for a state that has no arc. It shows only the level, and the handles with which
 * the user can fix the state: by default the start and the target.
 * @type {(state: State, handles?: HandleSpec[]) => Scene}
 */
export const emptyScene = (state, handles) => ({
  state,
  solved: {},
  arcs: [],
  marks: [],
  handles: handles ?? Object.entries({ origin: 'Start', target: 'Target' })
    .filter(([point]) => FIELDS.has(`${state.view}.${point}.x`) && !state.project?.lack)
    .map(([point, name]) => pointHandle(state, `${state.view}.${point}`, name)),
  status: { tone: 'muted', title: '', detail: '' },
  warnings: [],
  report: [],
});

/**
 * Returns a key that is equal for two states whose scenes have the same coordinates and handles.
 * @param {State} state
 */
const layoutOf = (state) =>
  String([state.values.unit, state.values.y_axis, isTopDown(state), isBurst(state)]);

/**
 * Returns a scene's handles, without their labels, at their positions in a newer state.
 * @type {(scene: Scene, state: State) => HandleSpec[]}
 */
function relocateHandles(scene, state) {
  const [from, to] = [heightsOf(scene.state).origin, heightsOf(state).origin];
  return scene.handles.map((spec) => ({
    ...spec,
    text: undefined,
    at: spec.locate?.(state) ?? { x: spec.at.x + to.x - from.x, y: spec.at.y + to.y - from.y },
  }));
}

/**
 * Returns an earlier scene to show while `state` cannot be solved. It keeps the arcs and the
 * report, but drops the marks, labels, warnings, engine card and solved values, which could
 * mislead. The handles belong to `state`.
 * @type {(scene: Scene, state: State, handles?: HandleSpec[]) => Scene}
 */
export function staleScene(scene, state, handles) {
  if (layoutOf(scene.state) !== layoutOf(state)) return emptyScene(state, handles);
  return {
    ...scene,
    solved: {},
    marks: [],
    warnings: [],
    engine: undefined,
    handles: handles ?? relocateHandles(scene, state),
  };
}
