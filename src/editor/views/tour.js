// A route as one flight to draw and play: its jumps, and the runs and climbs between them.
import { pointAt } from '../../client.js';
import { clamp } from '../numbers.js';

/** @import { JumpReply, Link, Point, ReachReply, Surface } from '../../client.js' */
/** @import { Flight } from './scene.js' */

/** A longer route has fewer dots than frames. */
const MOST_DOTS = 4000;

/** @param {Surface} surface */
const cornersOf = ({ points }) => points.map(([x, y]) => ({ x, y }));

/** On a floor, that is straight above or below. @type {(surface: Surface, to: Point) => Point} */
function nearest(surface, to) {
  const corners = cornersOf(surface);
  const [first, last] = [corners[0], corners[corners.length - 1]];
  const half = (surface.width ?? 0) / 2;
  const x = clamp(to.x, first.x - half, last.x + half);
  if (surface.kind === 'ladder') {
    return { x, y: clamp(to.y, Math.min(first.y, last.y), Math.max(first.y, last.y)) };
  }
  const index = corners.findIndex((corner) => corner.x >= x);
  const [a, b] = [corners[Math.max(index - 1, 0)], corners[index]];
  return { x, y: a.x === b.x ? b.y : a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x) };
}

/**
 * @param {ReachReply} reply
 * @param {number} index Of a goal that is reached.
 * @param {Map<Link, JumpReply>} flown The route's links that have a jump.
 * @param {number} speed On foot, which here is had at once.
 * @param {number} fps
 * @returns {Flight}
 */
export function tourOf({ start, goals, links, surfaces }, index, flown, speed, fps) {
  const goal = goals[index];
  /** @type {any[]} */
  const segments = [];
  /** @type {Point} */
  let at = start;
  let [t, surface] = [0, surfaces[start.surface]];
  let path = `M${at.x} ${at.y}`;

  /** @param {Point} to */
  function walk(to) {
    const isFloor = surface.kind === 'floor';
    const corners = cornersOf(surface).filter(({ x }) => isFloor && (x - at.x) * (x - to.x) < 0);
    for (const next of [...to.x < at.x ? corners.reverse() : corners, to]) {
      const [dx, dy] = [next.x - at.x, next.y - at.y];
      const duration = Math.hypot(dx, dy) / speed;
      if (duration < 1e-6) continue;
      const motion = { t, x: at.x, y: at.y, vx: dx / duration, vy: dy / duration, ax: 0, ay: 0 };
      segments.push({ ...motion, duration, phase: isFloor ? 'run' : 'climb' });
      path += `L${next.x} ${next.y}`;
      [at, t] = [next, t + duration];
    }
  }

  const route = (goal.route ?? []).map((i) => links[i]);
  for (const link of route) {
    const jump = flown.get(link);
    walk(jump ? pointAt(jump, 0) : nearest(surface, nearest(surfaces[link.to], at)));
    surface = surfaces[link.to];
    if (!jump) continue;
    for (const segment of jump.segments) segments.push({ ...segment, t: t + segment.t });
    path += jump.path;
    [at, t] = [jump.end, t + jump.duration];
  }
  if (!route.some((link) => link.goal === index)) {
    walk(nearest(surface, { x: goal.x + goal.width / 2, y: goal.y + goal.height / 2 }));
  }

  const end = { t, x: at.x, y: at.y, vx: 0, vy: 0 };
  const tour = { duration: t, apex: end, end, segments, path };
  const step = Math.max(1 / fps, t / MOST_DOTS);
  const frames = Array.from({ length: Math.ceil(t / step) + 1 }, (_, i) =>
    ({ ...pointAt(tour, i * step), step_vy: 0 }));
  return { ...tour, frames };
}
