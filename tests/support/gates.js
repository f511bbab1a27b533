// Builds levels with one-way gates from rows of text.
import { sketch } from './sketch.js';

const DIRECTIONS = { '<': 'left', '>': 'right', 'v': 'down' };

/** Makes a level as `sketch` does. `<`, `>` and `v` are gates that are passed as they point. */
export function sketchWithGates(rows) {
  const level = sketch(rows);
  rows.forEach((row, line) => [...row].forEach((symbol, column) => {
    const cell = { x: 16 * column, y: 16 * line, width: 16, height: 16 };
    if (DIRECTIONS[symbol]) level.solids.push({ ...cell, one_way: DIRECTIONS[symbol] });
  }));
  return level;
}
