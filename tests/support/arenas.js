// Random levels of convex solids for the tests of throws. A body of up to 1 × 1 fits at the origin.
// `isAligned` puts everything on a grid, where contacts fall exactly on corners and seams.
import { box } from '../tiled/maps.js';
import { times } from './random.js';
import { overlapDepth } from './vectors.js';

/** Returns a function that draws a number from a range, in steps of `step` if `isAligned`. */
export const drawing = (random, isAligned) => (low, high, step = 1) => (isAligned
  ? low + step * random.below(Math.floor((high - low) / step) + 1)
  : random.between(low, high));

/** Returns the walls of a map that is seen from above: boxes and triangles, in a closed room. */
export function randomWalls(random, isAligned) {
  const draw = drawing(random, isAligned);
  const walls = times(12, () => {
    const [x, y, width, height] = [draw(-9, 7), draw(-9, 7), draw(1, 4), draw(1, 4)];
    return random.chance(0.6)
      ? box(x, y, width, height)
      : { points: [[x, y], [x + width, y + draw(-2, 0)], [x + draw(0, 2), y + height]] };
  });
  const room
    = [box(-11, -11, 22, 1), box(-11, 10, 22, 1), box(-11, -10, 1, 20), box(10, -10, 1, 20)];
  return [...walls.filter((wall) => overlapDepth(wall, [0, 0], [1, 1]) <= 0), ...room];
}

/** Returns the ground of a side view: columns with level, sloping and stepped tops, and blocks. */
export function randomTerrain(random, isAligned) {
  const draw = drawing(random, isAligned);
  let top = -3;
  const columns = times(10, (i) => {
    const left = random.chance(0.25) ? draw(-6, -1) : top;
    top = random.chance(0.35) ? left : draw(-6, -1);
    return { points: [[2 * i - 10, -8], [2 * i - 8, -8], [2 * i - 8, top], [2 * i - 10, left]] };
  });
  const blocks = times(3, () => box(draw(-9, 7), draw(-4, 4), draw(1, 3), draw(1, 2)))
    .filter((block) => overlapDepth(block, [0, 0.5], [1, 1]) <= 0);
  return [...columns, ...blocks, box(-11, -8, 1, 60), box(10, -8, 1, 60)];
}
