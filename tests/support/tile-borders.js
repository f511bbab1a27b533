// What the edges of a level, or the sides of its rooms, add to the tests' own game. y grows upward.

export const EVERYWHERE = { left: -Infinity, right: Infinity, bottom: -Infinity, top: Infinity };

const OPPOSITE = { left: 'right', right: 'left', top: 'bottom', bottom: 'top' };
const OUTWARD = { left: -1, right: 1, top: 1, bottom: -1 };

const reaches = (piece, y, skin) =>
  !piece.oneWay && piece.top >= y - skin && piece.bottom <= y + skin;

/** Returns the { left, right } of the highest part of a piece. */
const peakOf = ({ left, right, slope }) =>
  ({ left: slope > 0 ? right : left, right: slope < 0 ? left : right });

/** Returns the borders of a level's bounds. Its deadly edges need no boxes. */
function bordersOfBounds(edges, bounds, skin) {
  return {
    walls: Object.keys(OPPOSITE).filter((side) => edges[side] === 'wall')
      .map((side) => ({ ...EVERYWHERE, [OPPOSITE[side]]: bounds[side] })),
    columnsOn: (piece) => (edges.top === 'open' && reaches(piece, bounds.top, skin)
      ? [{ ...peakOf(piece), bottom: piece.top, top: Infinity }]
      : []),
  };
}

/** Returns the parts of one side of a room that have no neighbour, as boxes with no thickness. */
function outerParts(room, side, rooms, skin) {
  const [low, high] = side === 'left' || side === 'right' ? ['bottom', 'top'] : ['left', 'right'];
  const beyond = room[side] + 2 * skin * OUTWARD[side];
  let parts = [{ ...room, [OPPOSITE[side]]: room[side], side }];
  for (const other of rooms) {
    if ((other[side] - beyond) * (other[OPPOSITE[side]] - beyond) > 0) continue;
    parts = parts.flatMap((part) => [
      { ...part, [high]: Math.min(part[high], other[low]) },
      { ...part, [low]: Math.max(part[low], other[high]) },
    ]).filter((part) => part[high] - part[low] > skin);
  }
  return parts;
}

/** Returns the borders of a level of several rooms. What goes on upward ends at the next room. */
function bordersOfRooms(edges, rooms, skin) {
  const parts = rooms.flatMap((room) =>
    Object.keys(OPPOSITE).flatMap((side) => outerParts(room, side, rooms, skin)));
  const thatAre = (kind) => parts.filter(({ side }) => edges[side] === kind);
  const openTops = thatAre('open').filter(({ side }) => side === 'top');
  const upFrom = ({ left, right }, y) => {
    const above = rooms.filter((room) =>
      room.bottom >= y - skin && room.left < right - skin && room.right > left + skin);
    return { left, right, bottom: y, top: Math.min(...above.map(({ bottom }) => bottom)) };
  };
  const wallsAbove = openTops.flatMap((top) => thatAre('wall')
    .filter((wall) => wall.side !== 'bottom' && Math.abs(wall.top - top.top) <= skin
      && Math.abs(wall.left - top[wall.side]) <= skin)
    .map(({ left, right }) => ({ ...upFrom(top, top.top), left, right })));
  const columnsOn = (piece) => openTops.filter(({ top }) => reaches(piece, top, skin))
    .flatMap(({ left, right, top }) => {
      const peak = peakOf(piece);
      return peak.right > left + skin && peak.left < right - skin
        ? [upFrom({ left: Math.max(left, peak.left), right: Math.min(right, peak.right) }, top)]
        : [];
    });
  const deadly = thatAre('death').map((line) =>
    ({ ...line, [line.side]: line[line.side] + 4 * skin * OUTWARD[line.side] }));
  return { walls: [...thatAre('wall'), ...wallsAbove], deadly, columnsOn };
}

/**
 * Returns { walls, deadly, columnsOn }. `walls` are solid boxes, and `deadly` are thin boxes that
 * the feet must not enter. `columnsOn(piece)` lists the boxes by which a solid that touches an open
 * top goes on upward.
 */
export function findBorders(edges, bounds, rooms, skin) {
  const outer = bordersOfBounds(edges, bounds, skin);
  const inner = bordersOfRooms(edges, rooms?.length > 1 ? rooms : [], skin);
  return {
    walls: [...outer.walls, ...inner.walls],
    deadly: inner.deadly,
    columnsOn: (piece) => [...outer.columnsOn(piece), ...inner.columnsOn(piece)],
  };
}
