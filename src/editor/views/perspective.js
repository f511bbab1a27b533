// Lets the Bounce, Aim and Throw views work from the side or from above. From above, x and y are
// the map's and z is the height. The stage draws that height up the screen, over a shadow.
import { isRefusal } from '../api.js';
import { roundDigits, roundTo } from '../numbers.js';
import { upSign } from '../state/edit.js';
import { isTopDown } from '../state/throw-fields.js';
import { bodyOf } from './request.js';
import { formatPoint, heightsOf, withValues } from './scene.js';

/** @import { Motion, Point, Segment, Vector } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, Flight, HandleSpec, Scene } from './scene.js' */

export const DEGREE = Math.PI / 180;

/** The members of the throws' requests that are points or vectors. */
const VECTOR_NAMES = ['origin', 'target', 'target_velocity', 'velocity', 'wind'];

/**
 * Returns the request for the state's perspective. From above, every vector gets a z, which is 0
 * unless the request has one.
 * @type {<Request extends Record<string, any>>(state: State, request: Request) => Request}
 */
export function inPerspective(state, request) {
  if (!isTopDown(state)) return request;
  const vectors = VECTOR_NAMES.filter((name) => request[name])
    .map((name) => [name, { ...request[name], z: request[name].z ?? 0 }]);
  return { ...request, ...Object.fromEntries(vectors), up_axis: 'z' };
}

/**
 * Returns a vector on the map. Its direction is in degrees, with 90 up the screen.
 * @type {(state: State, length: number, direction: number) => Point}
 */
export function groundVector(state, length, direction) {
  // The rounding makes the cosine of a right angle 0, since the service refuses tiny numbers.
  const [across, up] = [Math.cos, Math.sin].map((part) => roundTo(part(direction * DEGREE), 1e-12));
  return { x: roundDigits(length * across), y: roundDigits(length * up * upSign(state)) };
}

/**
 * Returns the direction of an offset on the screen, in degrees.
 * @type {(across: number, up: number) => number}
 */
export const directionOf = (across, up) => roundTo(Math.atan2(up, across) / DEGREE, 0.1);

/**
 * Returns where the stage draws a point of a reply. A point of a side view has no z, and stays.
 * @type {(state: State, point: Vector) => Point}
 */
export const toStage = (state, { x, y, z = 0 }) => ({ x, y: y + upSign(state) * z });

/**
 * Returns how far a point of a reply is above the view's origin or, from above, the ground.
 * @type {(state: State, point: Vector) => number}
 */
export const heightOf = (state, { y, z }) => z ?? heightsOf(state).heightAt(y);

/**
 * Returns the speed over the ground. In a side view, it is negative to the left.
 * @type {(velocity: Pick<Motion, 'vx' | 'vy' | 'vz'>) => number}
 */
export const groundSpeedOf = ({ vx, vy, vz }) => (vz === undefined ? vx : Math.hypot(vx, vy));

/**
 * Returns the SVG path data of a trajectory. `place` gives the point at which to draw a motion that
 * is continued for `dt` seconds at constant velocity. Half a segment's duration gives the control
 * point of its quadratic curve.
 * @type {(flight: Pick<Flight, 'segments' | 'end'>, place: (from: Motion, dt: number) => Point) =>
 *   string}
 */
export const pathOf = ({ segments, end }, place) => segments.map((segment, i) => {
  const [a, b, c] = [place(segment, 0), place(segment, segment.duration / 2),
    place(segments[i + 1] ?? end, 0)];
  return `${i ? '' : `M${a.x} ${a.y}`}Q${b.x} ${b.y} ${c.x} ${c.y}`;
}).join('');

/**
 * Flattens a trajectory with heights into the stage's plane, by adding `lift` times z to y.
 * @type {(flight: Flight, lift: number) => Flight}
 */
function project(flight, lift) {
  /** @type {<T extends Vector & Partial<Segment>>(point: T) => T} */
  const flatten = (point) => {
    const { y, z = 0, vy = 0, vz = 0, ay = 0, az = 0 } = point;
    return { ...point, y: y + lift * z, vy: vy + lift * vz, ay: ay + lift * az, z: undefined };
  };
  const [segments, end] = [flight.segments.map(flatten), flatten(flight.end)];
  return {
    ...flight,
    segments,
    end,
    apex: flatten(flight.apex),
    frames: flight.frames?.map(flatten),
    path: pathOf({ segments, end }, ({ x, y, vx, vy }, dt) => ({ x: x + vx * dt, y: y + vy * dt })),
  };
}

/**
 * Returns an arc of a reply as the stage draws it. From above it gains a shadow, unless it is a
 * guide.
 * @type {(state: State, arc: Arc) => Arc}
 */
function arcOnStage(state, arc) {
  const { trajectory, line, isGuide } = arc;
  return {
    ...arc,
    line: line?.map((point) => toStage(state, point)),
    trajectory: trajectory && project(trajectory, upSign(state)),
    shadow: trajectory && !isGuide ? project({ ...trajectory, frames: undefined }, 0) : undefined,
  };
}

/**
 * Returns the free point for a start that the service has refused, if the body only overlaps the
 * edge of a wall. A start that stands on a floor in a side view does so from above, where the body
 * is centred on it.
 * @type {(state: State, error: unknown) => Point | undefined}
 */
function startBesideWall(state, error) {
  if (!isRefusal(error) || error.field !== 'origin' || typeof error.nearest !== 'object') {
    return undefined;
  }
  const [{ x, y }, { origin }, body] = [error.nearest, heightsOf(state), bodyOf(state)];
  const isNear = Math.abs(x - origin.x) <= body.width && Math.abs(y - origin.y) <= body.height;
  return isNear ? { x, y } : undefined;
}

/**
 * Solves a top-down scene. If the body overlaps the edge of a wall at its start, it starts beside
 * that wall, and a warning says so. The fields stay as they are, for the side view.
 * @type {(state: State, solve: (state: State) => Promise<Scene>) => Promise<Scene>}
 */
async function solveClearOfWalls(state, solve) {
  try {
    return await solve(state);
  } catch (error) {
    const start = startBesideWall(state, error);
    if (!start) throw error;
    const key = `${state.view}.origin`;
    const moved = { [`${key}.x`]: start.x, [`${key}.y`]: start.y };
    const scene = await solve(withValues(state, moved));
    /** @type {(spec: HandleSpec) => HandleSpec} */
    const fromStart = (spec) => ({
      ...spec,
      move(to, round, current) {
        const isSame = Object.keys(moved).every((k) => current.values[k] === state.values[k]);
        return spec.move(to, round, isSame ? withValues(current, moved) : current);
      },
    });
    const detail = `the body would overlap a wall, so it starts at ${formatPoint(start)}`;
    return {
      ...scene,
      state,
      handles: scene.handles.map(fromStart),
      warnings: [{ code: 'start_moved', detail }, ...scene.warnings],
    };
  }
}

/**
 * Completes a view's function for both perspectives. That function gives its arcs in the
 * coordinates of the replies, and its marks and handles where the stage draws them.
 * @typedef {(state: State, signal: AbortSignal) => Promise<Scene>} SceneOf
 * @type {(sceneOf: SceneOf) => SceneOf}
 */
export const inEitherPerspective = (sceneOf) => async (state, signal) => {
  if (!isTopDown(state)) return sceneOf(state, signal);
  const scene = await solveClearOfWalls(state, (start) => sceneOf(start, signal));
  return { ...scene, floors: [], arcs: scene.arcs.map((arc) => arcOnStage(state, arc)) };
};
