// What a view makes of a state, and the parts that the views share.
import { show } from '../numbers.js';
import { pointOf, upOf } from '../state/edit.js';
import { FIELDS, unitOf } from '../state/fields.js';

/** @import { ArcdError, Point, Trajectory, Warning } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Questions } from './request.js' */

/** @typedef {'main' | 'second' | 'ghost' | 'muted' | 'good' | 'caution' | 'bad'} Tone */

/** @typedef {Omit<Trajectory, 'outcome'> & { outcome?: string }} Flight Of any solver. */

/**
 * @typedef {object} Arc
 * @property {string} [name] For the legend.
 * @property {Tone} tone A colour in theme.css.
 * @property {Flight} [trajectory] Drawn as a curve, with its frames, and played.
 * @property {Point[]} [line] In place of a trajectory: points to join with dashes.
 * @property {string} [path] In place of either: SVG path data, drawn in a `pattern`.
 * @property {'solid' | 'dashed' | 'zigzag'} [pattern]
 * @property {boolean} [isGuide] Drawn thin and dotted, and not played.
 */

/**
 * @typedef {Point & { text?: string, tone: Tone, isContact?: boolean, isLabelBelow?: boolean }}
 *   Mark
 */

/**
 * @typedef {object} Grip A handle on the stage.
 * @property {string} id
 * @property {string} name
 * @property {Point} at
 * @property {Tone} tone
 * @property {string} [text] Shown beside it.
 * @property {boolean} [isLabelBelow]
 * @property {'near' | 'below'} [floor] Which floor of the level it goes to when it is dragged.
 * @property {(to: Point, round: (length: number) => number) => Values} move
 */

/**
 * @typedef {object} Scene
 * @property {State} state
 * @property {{ solver: keyof Questions, requests: Record<string, Questions[keyof Questions]> }}
 *   [source] What is exported, by the name of each arc.
 * @property {Record<string, number>} solved Values of the fields that are not pinned.
 * @property {Values} [holds] What must be set along with a new pin for the arc to stay as it is.
 * @property {Arc[]} arcs The first is the one the timeline follows.
 * @property {Mark[]} marks
 * @property {Grip[]} grips Where two meet, the later one steps aside.
 * @property {Point[]} [extent] More points to keep in view, until there is a cue.
 * @property {{ id: string, at: Point }} [cue] A new one is brought into view, and played.
 * @property {(at: Point, radius: number) => Values | undefined} [click] What a click changes.
 * @property {number[]} [floors] With no level: the y of each.
 * @property {Point & { vx: number, vy: number }} [target] A moving one, at time 0.
 * @property {Verdict} verdict
 * @property {Warning[]} warnings
 * @property {Child[]} report
 * @property {{ nodes: Child[], settings?: string }} [engine] For the engine's card.
 * @property {Node[]} [strip] Shown under the stage.
 */

/** @typedef {{ tone: Tone, title: string, detail: string }} Verdict */

/**
 * Changes to other fields with which an edit that was refused would work, if there are any.
 * @typedef {(state: State, before: Values, error: ArcdError, signal: AbortSignal) =>
 *   Promise<Values | undefined>} Mend
 */

/** @type {(value: number, state: State) => string} */
export const showLength = (value, state) => `${show(value)} ${unitOf('length', state)}`;

/** @param {Point} point */
export const showPoint = ({ x, y }) => `x ${show(x)}, y ${show(y)}`;

/** @param {Point & { t: number }} moment */
export const showMoment = (moment) => `${showPoint(moment)}, after ${show(moment.t, 3)} s`;

/** Between y and a height above the view's start. @param {State} state */
export function heightsOf(state) {
  const [origin, up] = [pointOf(state, `${state.view}.origin`), upOf(state)];
  return {
    origin,
    heightAt: (/** @type {number} */ y) => (y - origin.y) * up,
    yAt: (/** @type {unknown} */ height) => origin.y + up * Number(height),
  };
}

/** @type {(state: State, key: string, name: string, tone?: Tone) => Grip} */
export const pointGrip = (state, key, name, tone = 'muted') => ({
  id: key,
  name,
  tone,
  at: pointOf(state, key),
  floor: key.endsWith('origin') ? 'near' : undefined,
  move: ({ x, y }, round) => ({ [`${key}.x`]: round(x), [`${key}.y`]: round(y) }),
});

/** For a view that has a start height. @type {(state: State) => Grip} */
export function startHeightGrip(state) {
  const { origin, heightAt, yAt } = heightsOf(state);
  const key = `${state.view}.start_height`;
  return {
    id: `${state.view}.start`,
    name: 'Start height',
    tone: 'second',
    at: { x: origin.x, y: yAt(state.values[key]) },
    move: ({ y }, round) => ({ [key]: Math.max(0, round(heightAt(y))) }),
  };
}

/**
 * What cuts any flight short, with its mark. Undefined if nothing does.
 * @type {(flight: Flight) => { verdict: Verdict, marks: Mark[] } | undefined}
 */
export function mishapOf({ outcome, end, hazard, collisions = [] }) {
  /** @type {(title: string, at: Point & { t: number }, text?: string) => any} */
  const mishap = (title, at, text) => ({
    verdict: { tone: 'bad', title, detail: showMoment(at) },
    marks: text ? [{ x: at.x, y: at.y, tone: 'bad', isContact: true, text }] : [],
  });
  if (hazard) return mishap('Touches a hazard', hazard, 'Hazard');
  if (outcome === 'fell') return mishap('Falls out of the level', end);
  const kind = collisions.at(-1)?.kind;
  if (outcome === 'blocked') return mishap(`Stopped by a ${kind}`, end, `Hits the ${kind}`);
  return undefined;
}

/**
 * For a state that has no arc: the level, and the handles that can mend it.
 * @type {(state: State, grips?: Grip[]) => Scene}
 */
export const emptyScene = (state, grips) => ({
  state,
  solved: {},
  arcs: [],
  marks: [],
  grips: grips ?? Object.entries({ origin: 'Start', target: 'Target' })
    .filter(([point]) => FIELDS.has(`${state.view}.${point}.x`) && !state.project?.lack)
    .map(([point, name]) => pointGrip(state, `${state.view}.${point}`, name)),
  verdict: { tone: 'muted', title: '', detail: '' },
  warnings: [],
  report: [],
});

/**
 * An earlier scene that stands in for a state's own. It keeps its shape, and claims nothing.
 * @type {(scene: Scene, state: State, grips?: Grip[]) => Scene}
 */
export const staleScene = (scene, state, grips) => ({
  ...scene,
  solved: {},
  marks: [],
  warnings: [],
  engine: undefined,
  grips: grips ?? scene.grips.map((grip) => ({
    ...grip, text: undefined, at: FIELDS.has(`${grip.id}.x`) ? pointOf(state, grip.id) : grip.at,
  })),
});
