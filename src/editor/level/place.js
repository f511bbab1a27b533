// Where in a level a body can stand.
import { ArcdError } from '../../client.js';
import { boxAround } from '../stage/camera.js';
import { verticesOf } from '../stage/paint-world.js';
import { bodyOf, levelOf, solveOne } from '../views/scene.js';

/** @import { Level, Point, Rectangle, Solid } from '../../client.js' */
/** @import { State } from '../state/store.js' */

/** How many of the widest solids are looked at for a place to start. */
const CANDIDATES = 60;

/** How many solids, one on another, a point is lifted through. */
const MAX_LIFTS = 12;

/** @type {(solids: Solid[]) => Rectangle[]} */
const boxesOf = (solids) => solids.map((solid) => boxAround(verticesOf(solid)));

/**
 * Lets a point down to a floor within `reach`, or lifts it out of the solid it is in. The service
 * finds the floor, from a hop on the spot at the first height that is free.
 * @type {(signal: AbortSignal, state: State, point: Point, reach: number) => Promise<Point>}
 */
export async function settle(signal, state, { x, y }, reach) {
  const hop = { height: reach / 1000, apex_time: 0.01, frames: false, ...levelOf(state) };
  const half = bodyOf(state).width / 2;
  const tops = boxesOf(state.level?.reply.solids ?? [])
    .filter((box) => box.y < y && box.x <= x + half && box.x + box.width >= x - half)
    .map((box) => box.y).sort((a, b) => b - a);

  for (const from of new Set([y - reach, y, ...tops.slice(0, MAX_LIFTS)])) {
    try {
      const { outcome, end } = await solveOne('jump', { ...hop, origin: [x, from] }, signal);
      return { x, y: outcome === 'landed' && end.y <= y + reach ? end.y : y };
    } catch (error) {
      if (!(error instanceof ArcdError)) throw error;
      if (error.field !== 'origin') break;
    }
  }
  return { x, y };
}

/**
 * A first take-off point: on a wide solid, with as much room above and to the right as can be had.
 * @param {Level} level
 * @returns {Point}
 */
export function findStart({ solids, bounds, tile_size: { height: cell } }) {
  const boxes = boxesOf(solids);
  /** In cells, over a stretch `span` cells wide. @type {(spot: Point, span: number) => number} */
  const headroom = ({ x, y }, span) => boxes.reduce((room, box) => {
    const isAbove = box.y < y && box.x < x + span * cell && box.x + box.width > x - cell / 2;
    return isAbove ? Math.min(room, (y - box.y - box.height) / cell) : room;
  }, Math.min((y - bounds.y) / cell, 6));

  const spots = boxes.toSorted((a, b) => b.width - a.width).slice(0, CANDIDATES)
    .flatMap(({ x, y, width }) => [0.2, 0.5, 0.8].map((part) =>
      ({ x: Math.round(x + width * part), y })))
    .map((spot) => ({ spot, score: 2 * headroom(spot, 0.5) + Math.max(headroom(spot, 8), 0) }))
    .sort((a, b) => b.score - a.score);
  return spots[0]?.spot ?? { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
}
