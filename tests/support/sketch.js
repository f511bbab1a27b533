// Builds a level from rows of text. Each character is a 16-pixel tile, and y points down.
//
//     #  solid    -  one-way top    ^  hazard    H  ladder    / \  slopes
//     S  start    o  coin    E  exit

const TILE_SIZE = 16;
const MARKER_NAMES = { S: 'Start', o: 'Coin', E: 'Exit' };

/** Returns the `level` field of a request for an array of strings, with the top row first. */
export function sketch(rows) {
  const level = { y_axis: 'down', solids: [], hazards: [], ladders: [], markers: [] };
  rows.forEach((row, line) => [...row].forEach((symbol, column) => {
    const [x, y] = [column * TILE_SIZE, line * TILE_SIZE];
    const box = { x, y, width: TILE_SIZE, height: TILE_SIZE };
    const base = [[x, y + TILE_SIZE], [x + TILE_SIZE, y + TILE_SIZE]];
    if (symbol === '#') level.solids.push(box);
    if (symbol === '-') level.solids.push({ ...box, one_way: true });
    if (symbol === '/') level.solids.push({ points: [...base, [x + TILE_SIZE, y]] });
    if (symbol === '\\') level.solids.push({ points: [...base, [x, y]] });
    if (symbol === '^') level.hazards.push(box);
    if (symbol === 'H') level.ladders.push(box);
    if (MARKER_NAMES[symbol]) level.markers.push({ name: MARKER_NAMES[symbol], ...box });
  }));
  return level;
}
