// Where in a level a body can stand, and where the arcs go when a level opens.
import { ArcdError } from '../../client.js';
import { arcd, isOutage } from '../api.js';
import { boxAround, verticesOf } from '../geometry.js';
import { reframe } from '../state/edit.js';
import { INITIAL } from '../state/store.js';
import { bodyOf, levelOf } from '../views/request.js';

/** @import { Level, Point, Rectangle, Solid } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Project } from './project.js' */

/** How many of the widest solids are looked at for a place to start. */
const CANDIDATES = 60;

/** How many solids, one on another, a point is lifted through. */
const MAX_LIFTS = 12;

/** Milliseconds for which a floor is waited for. */
const PATIENCE = 10_000;

/** The values that say where in a level the arcs are. */
const PLACE = /\.(origin|target)\.[xy]$|^bounce\.landing_height$|^reach\.placed$/;

/** @type {(solids: Solid[]) => Rectangle[]} */
const boxesOf = (solids) => solids.map((solid) => boxAround(verticesOf(solid)));

/**
 * Lets a point down to a floor, or takes it out of a solid: sideways if it is at a wall, else up.
 * The service finds the floor, from a hop on the spot at the first place that is free.
 * @param {AbortSignal} signal
 * @param {State} state
 * @param {Point} point
 * @param {number} reach How far off a floor or a wall's face may be.
 * @param {number} depth How far the point may fall.
 * @returns {Promise<Point>}
 */
export async function settle(signal, state, { x, y }, reach, depth) {
  const { width, height } = bodyOf(state);
  const near = boxesOf(state.level?.solids ?? [])
    .filter((box) => box.y < y && box.x <= x + width / 2 && box.x + box.width >= x - width / 2);
  const sides = near.filter((box) => box.y + box.height > y - height - reach)
    .flatMap((box) => [box.x - width / 2, box.x + box.width + width / 2])
    .filter((side) => Math.abs(side - x) <= width / 2 + reach)
    .sort((a, b) => Math.abs(a - x) - Math.abs(b - x)).slice(0, MAX_LIFTS);
  const tops = near.map((box) => box.y).sort((a, b) => b - a).slice(0, MAX_LIFTS);
  const starts = [
    ...[x, ...sides].flatMap((at) => [{ x: at, y: y - reach }, { x: at, y }]),
    ...tops.map((top) => ({ x, y: top })),
  ];

  const defaults = { height: reach / 1000, apex_time: 0.01, frames: false, ...levelOf(state) };
  const items = starts.map((origin) => ({ origin }));
  // With no answer the point stays where it is, and solving for it then reports the outage.
  const options = { signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE)]) };
  const hops = await arcd.batch('jump', { defaults, items }, options).catch((error) =>
    (isOutage(error) || options.signal.aborted ? [] : Promise.reject(error)));
  for (const [i, hop] of hops.entries()) {
    if (hop instanceof ArcdError) continue;
    const isFloor = hop.outcome === 'landed' && hop.end.y <= y + depth;
    return { x: starts[i].x, y: isFloor ? hop.end.y : y };
  }
  return { x, y };
}

/**
 * A first take-off point: on a wide solid, clear of hazards, with room above and to the right.
 * @param {Level} level
 * @returns {Point}
 */
function searchStart({ solids, hazards = [], bounds, tile_size: { height: cell } }) {
  const boxes = boxesOf(solids);
  const dangers = boxesOf(hazards);
  /** @type {(spot: Point, span: number) => boolean} */
  const isSafe = ({ x, y }, span) => !dangers.some((box) => box.y <= y
    && box.y + box.height > y - 4 * cell
    && box.x < x + span * cell && box.x + box.width > x - cell);
  /** In cells, over a stretch `span` cells wide. @type {(spot: Point, span: number) => number} */
  const headroom = ({ x, y }, span) => boxes.reduce((room, box) => {
    const isAbove = box.y < y && box.x < x + span * cell && box.x + box.width > x - cell / 2;
    return isAbove ? Math.min(room, (y - box.y - box.height) / cell) : room;
  }, Math.min((y - bounds.y) / cell, 6));

  const spots = boxes.toSorted((a, b) => b.width - a.width).slice(0, CANDIDATES)
    .flatMap(({ x, y, width }) => [0.2, 0.5, 0.8].map((part) =>
      ({ x: Math.round(x + width * part), y })))
    .filter((spot) => isSafe(spot, 1))
    .map((spot) => {
      const isOpen = isSafe(spot, 10) && spot.x + 10 * cell < bounds.x + bounds.width;
      const room = 2 * headroom(spot, 0.5) + Math.max(headroom(spot, 8), 0);
      return { spot, score: room + 3 * Number(isOpen) };
    })
    .sort((a, b) => b.score - a.score);
  return spots[0]?.spot ?? { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
}

/** @type {WeakMap<Level, Point>} */
const found = new WeakMap();

/** @param {Level} level */
export function findStart(level) {
  const start = found.get(level) ?? searchStart(level);
  found.set(level, start);
  return start;
}

/** @type {(values: Values) => Values} */
const placeOf = (values) =>
  Object.fromEntries(Object.entries(values).filter(([key]) => PLACE.test(key)));

/**
 * The project once the arcs have left their level for this one.
 * @type {(project: Project, level: Level, values: Values) => Project}
 */
function arrive(project, { name }, values) {
  const { placedIn: from, places, notes = [] } = project;
  const isLost = from === undefined && values['reach.placed'];
  return {
    ...project,
    placedIn: name,
    places: typeof from === 'string' ? { ...places, [from]: placeOf(values) } : places,
    notes: isLost
      ? [...notes, 'What you had placed is gone with the last level. Undo brings both back.']
      : notes,
  };
}

/** What that level or a new project sets. @type {(project: Project, level: Level) => Values} */
const remembered = ({ isSample, places, placedIn }, { name }) => ({
  ...isSample ? placeOf(INITIAL.values) : placedIn !== name && places?.[name],
  ...placedIn === undefined && { 'reach.markers': null },
});

/**
 * Puts the arcs in a level: where they last were in it, or else at a place with room.
 * @type {(state: State, project: Project | null, level: Level | null) => State}
 */
export function enter(state, project, level) {
  if (!project || !level) {
    return reframe({ ...state, project, readFrom: project, level }, { origin: { x: 0, y: 0 } });
  }
  const cell = level.tile_size.height;
  const isHere = project.placedIn === true || project.placedIn === level.name;
  const placed = arrive(project, level, state.values);
  const next = { ...state, project: placed, readFrom: placed, level };
  if (isHere && cell === (state.level?.tile_size.height ?? cell)) return next;

  const moved = reframe(next, { cell, unit: 'px', y_axis: level.y_axis, origin: findStart(level) });
  return { ...moved, values: { ...moved.values, ...remembered(project, level) } };
}
