// The geometry of the tests' own game. It shares no code with arcd.
//
// y grows upward. A box is { left, right, bottom, top }. A piece is a box, or a slanted line: a box
// with a `slope`, which stands for one of its diagonals.

const FLOOR_COSINE = Math.cos(50 * Math.PI / 180);

/** Whether a side with this unit normal can be stood on. */
export const isFloor = (normal) => normal.y >= FLOOR_COSINE;
/** Whether a side with this unit normal is too steep to be a floor or a ceiling. */
export const isSteep = (normal) => Math.abs(normal.y) < FLOOR_COSINE;

/** Turns a rectangle or an [x, y] of a request into a box. `up` is the sign of upward in it. */
export function boxOf(shape, up) {
  const { x, y, width = 0, height = 0 } = Array.isArray(shape)
    ? { x: shape[0], y: shape[1] }
    : shape;
  const bottom = up > 0 ? y : -y - height;
  return { left: x, right: x + width, bottom, top: bottom + height };
}

/** Returns a box that is larger by `dx` on the left and right, and by `dy` above and below. */
export const grow = (box, dx, dy = dx) =>
  ({ left: box.left - dx, right: box.right + dx, bottom: box.bottom - dy, top: box.top + dy });

/** Whether two boxes have a point in common. */
export const meet = (a, b) =>
  a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;

/** Returns the edges of a polygon or an open line, as pairs of { x, y }. */
function edgesOf({ points, open }, up) {
  const corners = points.map(([x, y]) => ({ x, y: up * y }));
  return corners.map((corner, i) => [corners.at(i - 1), corner]).slice(open ? 1 : 0);
}

/** Returns the pieces of a level's shape. Of a one-way shape they are only its floors. */
export function piecesOf(shape, up) {
  const oneWay = shape.one_way;
  if (!shape.points) {
    const { left, right, bottom, top } = boxOf(shape, up);
    return [{ left, right, bottom: oneWay ? top : bottom, top, slope: 0, oneWay }];
  }
  const edges = edgesOf(shape, up);
  const clockwise = Math.sign(edges.reduce((sum, [a, b]) => sum + (b.x - a.x) * (b.y + a.y), 0));
  const isTop = ([a, b]) => isFloor({
    y: (shape.open ? Math.abs(b.x - a.x) : clockwise * (b.x - a.x))
      / Math.hypot(b.x - a.x, b.y - a.y),
  });
  return edges.filter((edge) => !oneWay || isTop(edge)).map(([a, b]) => ({
    left: Math.min(a.x, b.x),
    right: Math.max(a.x, b.x),
    bottom: Math.min(a.y, b.y),
    top: Math.max(a.y, b.y),
    slope: a.x === b.x ? 0 : (b.y - a.y) / (b.x - a.x),
    oneWay,
  }));
}

/** The gates, by their `one_way`: the face that stops a body, and the way that one may pass. */
const GATES = {
  left: { face: 'left', back: 'right', passes: { x: -1, y: 0 } },
  right: { face: 'right', back: 'left', passes: { x: 1, y: 0 } },
  down: { face: 'bottom', back: 'top', passes: { x: 0, y: -1 } },
};

/** Whether a level's shape is one-way in another direction than upward. */
export const isGate = (shape) => shape.one_way in GATES;

/** Returns the face of a gate that stops a body, as a piece with the direction that `passes`. */
export function gateOf(shape, up) {
  const { face, back, passes } = GATES[shape.one_way];
  const box = boxOf(shape, up);
  return { ...box, [back]: box[face], passes };
}

/** Whether a point is inside a closed polygon of the level, by the even-odd rule. */
export function isInPolygon(shape, up, x, y) {
  const crosses = ([a, b]) =>
    (a.y > y) !== (b.y > y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
  return !shape.open && edgesOf(shape, up).filter(crosses).length % 2 === 1;
}

/** Returns the height of the highest part of a piece that is within the body's width. */
export function topUnder(piece, body) {
  if (!piece.slope) return piece.top;
  const fromPeak = piece.slope > 0 ? piece.right - body.right : body.left - piece.left;
  return piece.top - Math.abs(piece.slope) * Math.max(0, fromPeak);
}

/** Returns the separating axes of a piece and a body: each one's normal, and the gap along it. */
function sidesOf(piece, body) {
  const sides = [
    { x: 0, y: 1, gap: body.bottom - piece.top },
    { x: 0, y: -1, gap: piece.bottom - body.top },
    { x: 1, y: 0, gap: body.left - piece.right },
    { x: -1, y: 0, gap: piece.left - body.right },
  ];
  if (!piece.slope) return sides;
  const y = 1 / Math.hypot(1, piece.slope);
  const lineAt = (x) =>
    piece.top + piece.slope * (x - (piece.slope > 0 ? piece.right : piece.left));
  const heights = [lineAt(body.left), lineAt(body.right)];
  return [
    ...sides,
    { x: -piece.slope * y, y, gap: (body.bottom - Math.max(...heights)) * y },
    { x: piece.slope * y, y: -y, gap: (Math.min(...heights) - body.top) * y },
  ];
}

/** Returns how deep the body is in a piece, which is negative if they are apart. */
export const depthIn = (piece, body) => -Math.max(...sidesOf(piece, body).map(({ gap }) => gap));

/**
 * Moves the body along the endless ray (dx, dy). If it gets more than `skin` into the piece, this
 * returns { time, enter, side }: when they first touch, when it is that deep, and the side that it
 * comes in by. Times are in lengths of the ray's direction, and are negative if they are past.
 */
export function sweep(piece, body, dx, dy, skin) {
  const hit = { time: -Infinity, enter: -Infinity, side: { x: 0, y: 0, gap: -Infinity } };
  let leave = Infinity;
  for (const side of sidesOf(piece, body)) {
    const closing = -(side.x * dx + side.y * dy);
    const deepAt = (side.gap + skin) / closing;
    if (closing > 0) {
      hit.time = Math.max(hit.time, side.gap / closing);
      if (deepAt > hit.enter) [hit.enter, hit.side] = [deepAt, side];
    } else if (side.gap >= -skin) {
      return undefined;
    } else if (closing < 0) {
      leave = Math.min(leave, deepAt);
    }
  }
  return hit.enter < leave ? hit : undefined;
}
