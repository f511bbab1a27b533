// A search's surfaces as three lines to draw, which differ in pattern as well as in colour.

/** @import { Surface } from '../../client.js' */
/** @import { Arc } from './scene.js' */

/** In all of a level's traps. */
const MOST_TEETH = 20_000;

/** @param {Surface} surface */
const plain = ({ points }) => `M${points.map((point) => point.join(' ')).join('L')}`;

/** @type {(surfaces: Surface[]) => { x: number, y: number, dx: number, dy: number }[]} */
const edgesOf = (surfaces) => surfaces.flatMap(({ points }) => points.slice(1)
  .map(([x, y], i) => ({ x, y, dx: points[i][0] - x, dy: points[i][1] - y })));

/** @type {(surfaces: Surface[], cell: number) => string} */
function zigzag(surfaces, cell) {
  const edges = edgesOf(surfaces);
  const whole = edges.reduce((sum, { dx, dy }) => sum + Math.hypot(dx, dy), 0);
  return edges.map(({ x, y, dx, dy }) => {
    const length = Math.hypot(dx, dy);
    const count = Math.max(2, Math.round(length / Math.max(cell / 4, whole / MOST_TEETH)));
    const points = Array.from({ length: count + 1 }, (_, i) => {
      const [along, aside] = [i / count, (i % 2 ? 1 : -1) * cell / 7 / (length || 1)];
      return `${x + dx * along - dy * aside} ${y + dy * along + dx * aside}`;
    });
    return `M${points.join('L')}`;
  }).join('');
}

/** @type {(surfaces: Surface[], cell: number) => Arc[]} */
export const floorArcs = (surfaces, cell) => [{
  name: 'Reachable',
  tone: 'good',
  pattern: 'solid',
  path: surfaces.filter(({ reachable, trap }) => reachable && !trap).map(plain).join(''),
}, {
  name: 'Unreachable',
  tone: 'bad',
  pattern: 'dashed',
  path: surfaces.filter(({ reachable }) => !reachable).map(plain).join(''),
}, {
  name: 'Trap',
  tone: 'caution',
  pattern: 'zigzag',
  path: zigzag(surfaces.filter(({ trap }) => trap), cell),
}];
