// Finds positions where a body can stand in a level, and moves the arcs there when a level opens.
// The y axis points down here, as it does in Tiled and LDtk levels.
import { ArcdError } from '../../client.js';
import { isOutage } from '../api.js';
import { arcd } from '../backend.js';
import { boundingBox, centreOf, verticesOf } from '../geometry.js';
import { convertCoordinates } from '../state/edit.js';
import { INITIAL } from '../state/store.js';
import { POSITION_KEY, changeTileSize } from '../state/tile-size.js';
import { bodyOf, levelFields } from '../views/request.js';

/** @import { Level, Point, Rectangle, Solid } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Project } from './project.js' */

/** How many of the widest solids are considered for a start position. */
const MAX_START_SOLIDS = 60;

/** How many wall faces, and how many solid tops, snapToFloor tries for a point inside a solid. */
const MAX_CANDIDATES = 12;

/** How long snapToFloor waits for the service. */
const SNAP_TIMEOUT_MS = 10_000;

/** @type {(solids: Solid[]) => Rectangle[]} */
const boxesOf = (solids) => solids.map((solid) => boundingBox(verticesOf(solid)));

/**
 * Drops a point onto the floor below it. A point inside a solid is moved out first: sideways if it
 * is near a wall's face, and otherwise up. The service finds the floor: a tiny vertical jump is
 * solved from each candidate position, and the first that is not refused is used. If all are
 * refused, the point is returned unchanged.
 * @param {AbortSignal} signal
 * @param {State} state
 * @param {Point} point
 * @param {number} radius How far away a floor or a wall's face may be, in level units.
 * @param {number} maxDrop How far the point may fall, in level units.
 * @returns {Promise<Point>}
 */
export async function snapToFloor(signal, state, { x, y }, radius, maxDrop) {
  const { width, height } = bodyOf(state);
  const near = boxesOf(state.level?.solids ?? [])
    .filter((box) => box.y < y && box.x <= x + width / 2 && box.x + box.width >= x - width / 2);
  const sides = near.filter((box) => box.y + box.height > y - height - radius)
    .flatMap((box) => [box.x - width / 2, box.x + box.width + width / 2])
    .filter((side) => Math.abs(side - x) <= width / 2 + radius)
    .sort((a, b) => Math.abs(a - x) - Math.abs(b - x)).slice(0, MAX_CANDIDATES);
  const tops = near.map((box) => box.y).sort((a, b) => b - a).slice(0, MAX_CANDIDATES);
  const starts = [
    ...[x, ...sides].flatMap((at) => [{ x: at, y: y - radius }, { x: at, y }]),
    ...tops.map((top) => ({ x, y: top })),
  ];

  const defaults = { height: radius / 1000, apex_time: 0.01, frames: false, ...levelFields(state) };
  const items = starts.map((origin) => ({ origin }));
  // During an outage the point stays where it is. Solving the new state then reports the outage.
  const options = { signal: AbortSignal.any([signal, AbortSignal.timeout(SNAP_TIMEOUT_MS)]) };
  const probes = await arcd.batch('jump', { defaults, items }, options).catch((error) =>
    (isOutage(error) || options.signal.aborted ? [] : Promise.reject(error)));
  for (const [i, probe] of probes.entries()) {
    if (probe instanceof ArcdError) continue;
    const isFloor = probe.outcome === 'landed' && probe.end.y <= y + maxDrop;
    return { x: starts[i].x, y: isFloor ? probe.end.y : y };
  }
  return { x, y };
}

/**
 * Chooses a default take-off point: on a wide solid, away from hazards, and with free space above
 * and to the right. If there is none, it returns the centre of the level.
 * @param {Level} level
 * @returns {Point}
 */
function searchStart({ solids, hazards = [], bounds, tile_size: { height: cell } }) {
  const boxes = boxesOf(solids);
  const hazardBoxes = boxesOf(hazards);
  /** @type {(spot: Point, span: number) => boolean} */
  const isSafe = ({ x, y }, span) => !hazardBoxes.some((box) => box.y <= y
    && box.y + box.height > y - 4 * cell
    && box.x < x + span * cell && box.x + box.width > x - cell);
  /**
   * Returns the free height in cells, at most 6, over a stretch that is `span` cells wide.
   * @type {(spot: Point, span: number) => number}
   */
  const headroom = ({ x, y }, span) => boxes.reduce((space, box) => {
    const isAbove = box.y < y && box.x < x + span * cell && box.x + box.width > x - cell / 2;
    return isAbove ? Math.min(space, (y - box.y - box.height) / cell) : space;
  }, Math.min((y - bounds.y) / cell, 6));

  const spots = boxes.toSorted((a, b) => b.width - a.width).slice(0, MAX_START_SOLIDS)
    .flatMap(({ x, y, width }) => [0.2, 0.5, 0.8].map((fraction) =>
      ({ x: Math.round(x + width * fraction), y })))
    .filter((spot) => isSafe(spot, 1))
    .map((spot) => {
      const isOpen = isSafe(spot, 10) && spot.x + 10 * cell < bounds.x + bounds.width;
      const space = 2 * headroom(spot, 0.5) + Math.max(headroom(spot, 8), 0);
      return { spot, score: space + 3 * Number(isOpen) };
    })
    .sort((a, b) => b.score - a.score);
  return spots[0]?.spot ?? centreOf(bounds);
}

/** @type {WeakMap<Level, Point>} */
const startCache = new WeakMap();

/**
 * Returns the default take-off point in a level. The result is cached.
 * @param {Level} level
 */
export function findStart(level) {
  const start = startCache.get(level) ?? searchStart(level);
  startCache.set(level, start);
  return start;
}

/** @type {(values: Values) => Values} */
const pickPositionFields = (values) =>
  Object.fromEntries(Object.entries(values).filter(([key]) => POSITION_KEY.test(key)));

/**
 * Returns the project after the arcs have moved to this level. It remembers their positions in the
 * previous level, and adds a note if the markers placed in another project are lost.
 * @type {(project: Project, level: Level, values: Values) => Project}
 */
function recordLevelChange(project, { name }, values) {
  const { placedIn: from, places, notes = [] } = project;
  const losesPlaced = from === undefined && values['reach.placed'];
  return {
    ...project,
    placedIn: name,
    places: typeof from === 'string' ? { ...places, [from]: pickPositionFields(values) } : places,
    notes: losesPlaced
      ? [...notes, 'What you had placed is gone with the last level. Undo brings both back.']
      : notes,
  };
}

/**
 * Returns the values to restore on entering a level: the arcs' last positions there, or the
 * defaults in the sample. A newly opened project also clears the marker roles.
 * @type {(project: Project, level: Level) => Values}
 */
const restoredValues = ({ isSample, places, placedIn }, { name }) => ({
  ...isSample ? pickPositionFields(INITIAL.values) : placedIn !== name && places?.[name],
  ...placedIn === undefined && { 'reach.markers': null },
});

/**
 * Returns the state with a newly read level, or with none if `level` is null. If the level or its
 * tile size has changed, the arcs move to their last positions in it, or else to the default
 * take-off point. Only defaults and presets follow the tile size.
 * @type {(state: State, project: Project | null, level: Level | null) => State}
 */
export function enterLevel(state, project, level) {
  if (!project || !level) {
    return convertCoordinates({ ...state, project, readFrom: project, level },
      { origin: { x: 0, y: 0 } });
  }
  const cell = level.tile_size.height;
  const isHere = project.placedIn === true || project.placedIn === level.name;
  const updated = recordLevelChange(project, level, state.values);
  const next = { ...state, project: updated, readFrom: updated, level };
  if (isHere && cell === (state.level?.tile_size.height ?? cell)) return next;

  const moved = changeTileSize(next, { cell, y_axis: level.y_axis, origin: findStart(level) });
  return { ...moved, values: { ...moved.values, ...restoredValues(project, level) } };
}
