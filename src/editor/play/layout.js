// The geometry of a run's layout: where each moving platform is at a time, and the lines that show
// the platforms' tracks, the doors and keys, the passages and the edges.
import { boxPath, centreOf, linePath } from '../geometry.js';
import { upSign } from '../state/edit.js';

/** @import { Layout, LayoutPlace, LayoutPlatform, Rectangle } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc } from '../views/scene.js' */

/**
 * Returns a moving platform's box at a time in seconds.
 * @type {(platform: LayoutPlatform, t: number) => Rectangle}
 */
export function platformBoxAt({ width, height, speed, loop, path }, t) {
  const legs = path.slice(1).map(({ x, y }, i) => Math.hypot(x - path[i].x, y - path[i].y));
  const length = legs.reduce((sum, leg) => sum + leg, 0);
  const travelled = (speed * t) % (loop ? length : 2 * length);
  let distance = travelled > length ? 2 * length - travelled : travelled;
  let i = 0;
  while (i < legs.length - 1 && distance >= legs[i]) distance -= legs[i++];
  const [from, to, fraction] = [path[i], path[i + 1], distance / (legs[i] || 1)];
  return {
    x: from.x + (to.x - from.x) * fraction - width / 2,
    y: from.y + (to.y - from.y) * fraction - height / 2,
    width,
    height,
  };
}

/**
 * Returns the path data of a diamond around a key. A key that is a point still gets half a cell.
 * @type {(key: Rectangle, cell: number) => string}
 */
function keyPath(key, cell) {
  const { x, y } = centreOf(key);
  const radius = Math.max(key.width, key.height, cell / 2);
  return `M${x - radius} ${y}L${x} ${y - radius}L${x + radius} ${y}L${x} ${y + radius}Z`;
}

/**
 * Returns the path data of the level's sides that are of one kind. In joined rooms the sides are
 * the rooms' own, which the level's outline shows.
 * @type {(edges: Layout['edges'], kind: string, state: State) => string}
 */
function edgePath(edges, kind, state) {
  if (!state.level || Number(state.level.rooms?.length) > 1) return '';
  const { x, y, width, height } = state.level.bounds;
  const [top, bottom] = upSign(state) > 0 ? [y + height, y] : [y, y + height];
  return Object.entries({
    left: `M${x} ${y}v${height}`, right: `M${x + width} ${y}v${height}`,
    top: `M${x} ${top}h${width}`, bottom: `M${x} ${bottom}h${width}`,
  }).filter(([side]) => edges[/** @type {keyof edges} */ (side)] === kind)
    .map(([, path]) => path).join('');
}

/**
 * Returns a line for each kind of thing that the layout has. The usual edges, walls at the sides
 * and a deadly bottom, are drawn but not named in the legend.
 * @type {(layout: Layout, state: State) => Arc[]}
 */
export function layoutArcs({ places, platforms, edges }, state) {
  /** @type {(kind: string, pathOf: (place: LayoutPlace) => string) => string} */
  const placesPath = (kind, pathOf) =>
    places.filter((place) => place.kind === kind).map(pathOf).join('');
  const cell = Number(state.values.cell);
  const hasDeadlySide = [edges.left, edges.right, edges.top].includes('death');
  /** @type {Arc[]} */
  const arcs = [{
    name: 'Door or key',
    tone: 'ghost',
    pattern: 'solid',
    path: placesPath('door', boxPath) + placesPath('key', (key) => keyPath(key, cell)),
  }, {
    name: 'Platform’s track',
    tone: 'caution',
    pattern: 'dotted',
    path: platforms.map(({ path }) => linePath(path)).join(''),
  }, {
    name: 'Passage',
    tone: 'ghost',
    pattern: 'dotted',
    path: placesPath('passage',
      (from) => boxPath(from) + linePath([centreOf(from), from.to ?? from])),
  }, {
    name: 'Exit edge', tone: 'good', pattern: 'bold', path: edgePath(edges, 'exit', state),
  }, {
    name: hasDeadlySide ? 'Deadly edge' : undefined,
    tone: 'bad',
    pattern: 'dotted',
    path: edgePath(edges, 'death', state),
  }, {
    tone: 'muted', pattern: 'thin', path: edgePath(edges, 'wall', state),
  }];
  return arcs.filter(({ path }) => path);
}
