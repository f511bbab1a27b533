// Vector arithmetic on arrays of two or three numbers, and plain geometry, for the tests of throws.

export const add = (a, b) => a.map((value, i) => value + b[i]);
export const scale = (a, factor) => a.map((value) => value * factor);
export const subtract = (a, b) => add(a, scale(b, -1));
export const length = (a) => Math.hypot(...a);

const present = (...values) => values.filter((value) => value !== undefined);
/** These return a vector of a reply's frame, segment or point, with as many numbers as it has. */
export const positionOf = ({ x, y, z }) => present(x, y, z);
export const velocityOf = ({ vx, vy, vz }) => present(vx, vy, vz);
export const accelerationOf = ({ ax, ay, az }) => present(ax, ay, az);

/** Returns the position and the velocity `elapsed` seconds into a reply's segment. */
export function stateIn(segment, elapsed) {
  const velocity = add(velocityOf(segment), scale(accelerationOf(segment), elapsed));
  const mean = scale(add(velocity, velocityOf(segment)), 0.5);
  return { position: add(positionOf(segment), scale(mean, elapsed)), velocity };
}

/** Returns the corners of a level's rectangle or polygon. */
export const cornersOf = ({ points, x, y, width, height }) =>
  points ?? [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];

const extentsBySolid = new WeakMap();

/** Returns a convex solid's extent along each axis that may separate it from a box. */
function extentsOf(solid) {
  if (extentsBySolid.has(solid)) return extentsBySolid.get(solid);
  const corners = cornersOf(solid);
  const normals = corners.map((corner, i) => {
    const [dx, dy] = subtract(corners[(i + 1) % corners.length], corner);
    return scale([dy, -dx], 1 / Math.hypot(dx, dy));
  });
  const extents = [[1, 0], [0, 1], ...normals].map(([nx, ny]) => {
    const along = corners.map(([x, y]) => x * nx + y * ny);
    return { nx, ny, low: Math.min(...along), high: Math.max(...along) };
  });
  extentsBySolid.set(solid, extents);
  return extents;
}

/**
 * Returns how deep a convex solid and an axis-aligned box overlap, by the separating axis test. It
 * is negative if they are apart. The box has its middle at `center`, and may have no size.
 */
export function overlapDepth(solid, center, size = [0, 0]) {
  let depth = Infinity;
  for (const { nx, ny, low, high } of extentsOf(solid)) {
    const middle = center[0] * nx + center[1] * ny;
    const radius = (Math.abs(nx) * size[0] + Math.abs(ny) * size[1]) / 2;
    depth = Math.min(depth, middle + radius - low, high - middle + radius);
  }
  return depth;
}

/**
 * Returns the deepest overlap of a body with any convex solid along a reply's segments, each of
 * which is sampled `samples` times. From the side the path follows the feet, and from above the
 * center.
 */
export function deepestOverlap({ segments }, solids, body = [0, 0], samples = 24) {
  const lift = segments[0].z === undefined ? body[1] / 2 : 0;
  let deepest = -Infinity;
  for (const segment of segments) {
    for (let i = 0; i <= samples; i++) {
      const [x, y] = stateIn(segment, segment.duration * i / samples).position;
      for (const solid of solids) {
        deepest = Math.max(deepest, overlapDepth(solid, [x, y + lift], body));
      }
    }
  }
  return deepest;
}
