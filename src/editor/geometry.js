// Points and boxes.

/** @import { Point, Rectangle, Solid } from '../client.js' */

/** @type {(points: Point[], padding?: number) => Rectangle} */
export function boxAround(points, padding = 0) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, right] = [Math.min(left, x - padding), Math.max(right, x + padding)];
    [top, bottom] = [Math.min(top, y - padding), Math.max(bottom, y + padding)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** @type {(box: Rectangle) => Point[]} */
export const cornersOf = ({ x, y, width, height }) =>
  [{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];

/** @param {Solid} solid */
export const verticesOf = (solid) =>
  ('points' in solid ? solid.points.map(([x, y]) => ({ x, y })) : cornersOf(solid));
