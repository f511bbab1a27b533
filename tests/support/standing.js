// Finds by brute force where a body can stand or fits, among convex solids with y growing upward.
// It shares no method with the service: it drops the body down one column after another.

/** A point is tested as a box of this size, so that it does not fit the seam between two tiles. */
export const POINT_SIZE = 1e-4;
const TOUCH = 1e-8;
const STEEPEST_FLOOR = Math.tan(50 * Math.PI / 180);

const cornersOf = ({ x, y, width, height, points }) =>
  points ?? [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
const edgesOf = (corners) => corners.map((from, i) => [from, corners[(i + 1) % corners.length]]);

/** Whether two convex polygons overlap, by the separating axis theorem. */
const overlap = (a, b) => [...edgesOf(a), ...edgesOf(b)].every(([[x1, y1], [x2, y2]]) => {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [first, second] = [a, b].map((corners) =>
    corners.map(([x, y]) => (x * (y2 - y1) - y * (x2 - x1)) / length));
  return Math.max(...first) > Math.min(...second) + TOUCH
    && Math.max(...second) > Math.min(...first) + TOUCH;
});

/**
 * Returns the tests for one body, `[width, height]`, in a level of convex `solids`, whose
 * points go counter-clockwise.
 */
export function bruteForce({ solids, bounds }, body) {
  const [width, height] = body.map((side) => side || POINT_SIZE);
  // A one-way solid stops a body only at its tops, so one that has none is not there at all. A
  // point cannot stand on the tip of a steep spike either.
  const hasTop = (solid) => edgesOf(cornersOf(solid)).some(([[x1, y1], [x2, y2]]) =>
    x2 < x1 && Math.abs(y2 - y1) <= STEEPEST_FLOOR * (x1 - x2));
  const shapes = solids.map((solid) => {
    const corners = cornersOf(solid);
    const xs = corners.map(([x]) => x);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const canCarry = typeof solid.one_way !== 'string'
      && (hasTop(solid) || (!solid.one_way && body[0] > 0));
    return { corners, oneWay: solid.one_way, left, right, canCarry };
  });
  // A point may stand on the very tip of a slope, with its box only just touching that.
  const reach = width / 2 + (body[0] ? -TOUCH : TOUCH);
  const shapesAt = (x) => shapes.filter(({ left, right }) => left < x + reach && right > x - reach);

  /** Whether the body is within the level's bounds, and overlaps no solid. */
  function fits(x, y) {
    if (bounds && (x - width / 2 < bounds.x || x + width / 2 > bounds.x + bounds.width
      || y < bounds.y || y >= bounds.y + bounds.height)) return false;
    const box = cornersOf({ x: x - width / 2, y, width, height });
    return !shapesAt(x).some(({ corners, oneWay }) => !oneWay && overlap(box, corners));
  }

  /** Returns the height at which a dropped body rests on a shape, or NaN if that is too steep. */
  function restOn({ corners }, x) {
    const contacts = corners.filter(([at]) => Math.abs(at - x) <= width / 2 + TOUCH)
      .map(([, y]) => [y, 0]);
    for (const [[x1, y1], [x2, y2]] of edgesOf(corners)) {
      const slope = (y2 - y1) / (x2 - x1);
      for (const side of [x - width / 2, x + width / 2]) {
        if ((side - x1) * (side - x2) < 0) contacts.push([y1 + slope * (side - x1), slope]);
      }
    }
    const [[y, slope]] = contacts.sort(([a], [b]) => b - a);
    return Math.abs(slope) <= STEEPEST_FLOOR ? y : NaN;
  }

  /** Returns the places at one x where the body stands, and also fits `lift` higher. */
  const placesAt = (x, lift = 0) => shapesAt(x)
    .filter(({ canCarry }) => canCarry)
    .map((shape) => ({ x, y: restOn(shape, x) }))
    .filter(({ y }) => !Number.isNaN(y) && fits(x, y) && (!lift || fits(x, y + lift)));

  return { fits, placesAt };
}
