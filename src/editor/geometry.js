// Helpers for points, axis-aligned rectangles and the outlines of solids.

/** @import { Point, Rectangle, Solid } from '../client.js' */

/**
 * Returns the smallest rectangle that contains the points, grown by `padding` on every side.
 * @type {(points: Point[], padding?: number) => Rectangle}
 */
export function boundingBox(points, padding = 0) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, right] = [Math.min(left, x - padding), Math.max(right, x + padding)];
    [top, bottom] = [Math.min(top, y - padding), Math.max(bottom, y + padding)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/**
 * Returns a rectangle's four corners, in order around its outline.
 * @type {(box: Rectangle) => Point[]}
 */
export const cornersOf = ({ x, y, width, height }) =>
  [{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];

/**
 * Returns the centre of a rectangle.
 * @type {(box: Rectangle) => Point}
 */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * Returns the vertices of a solid, which may be a rectangle, a polygon or a polyline.
 * @param {Solid} solid
 */
export const verticesOf = (solid) =>
  ('points' in solid ? solid.points.map(([x, y]) => ({ x, y })) : cornersOf(solid));

/**
 * Returns the SVG path data of a box.
 * @param {Rectangle} box
 */
export const boxPath = ({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}Z`;

/**
 * Returns the SVG path data of a line through the points.
 * @param {Point[]} points
 */
export const linePath = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`;
