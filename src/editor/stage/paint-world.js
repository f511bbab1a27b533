// What lies behind the arcs: the level or the bare ground, the grid, the rulers.
import { show } from '../numbers.js';
import { pointOf } from '../state/edit.js';
import { cornersOf } from './camera.js';
import { flood, project, setFont, stroke } from './pen.js';

/** @import { Level, Solid } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Pen } from './pen.js' */

const RULER = 20;

/** @type {WeakMap<Level, Record<'filled' | 'lines' | 'ledges', Path2D>>} */
const outlines = new WeakMap();

/** @param {Solid} solid */
export const verticesOf = (solid) =>
  ('points' in solid ? solid.points.map(([x, y]) => ({ x, y })) : cornersOf(solid));

/** @param {Level} level */
function outline(level) {
  const paths = { filled: new Path2D(), lines: new Path2D(), ledges: new Path2D() };
  for (const solid of level.solids) {
    const points = verticesOf(solid);
    const isOpen = 'points' in solid && solid.open;
    // All wound the same way, or solids that overlap would cancel out.
    const area = points.reduce((sum, a, i) => {
      const b = points[(i + 1) % points.length];
      return sum + a.x * b.y - b.x * a.y;
    }, 0);
    if (area < 0) points.reverse();
    const path = solid.one_way ? paths.ledges : paths[isOpen ? 'lines' : 'filled'];
    for (const [i, { x, y }] of points.entries()) path[i ? 'lineTo' : 'moveTo'](x, y);
    if (!isOpen && points.length) path.lineTo(points[0].x, points[0].y);
  }
  outlines.set(level, paths);
  return paths;
}

/** @type {(pen: Pen, shape: Path2D) => void} */
function paintGround(pen, shape) {
  // Filling over the stroke hides the seams between neighbours.
  stroke(pen, shape, 'solid-edge', 2.5);
  flood(pen, shape, 'turf');
  // The same shape, a little lower, leaves a band along every top.
  pen.ink.save();
  pen.ink.clip(shape);
  pen.ink.translate(0, 4);
  flood(pen, shape, 'solid');
  pen.ink.restore();
}

/** @type {(pen: Pen, state: State) => void} */
export function paintSolids(pen, state) {
  const { camera } = pen;
  const area = new Path2D();
  if (!state.level) {
    area.rect(0, 0, camera.width, camera.height);
    flood(pen, area, 'sky');
    const ground = new Path2D();
    const { y } = camera.toScreen(pointOf(state, `${state.view}.origin`));
    ground.rect(-4, y, camera.width + 8, Math.max(camera.height - y, 0) + 4);
    return paintGround(pen, ground);
  }

  const level = state.level.reply;
  const { filled, lines, ledges } = outlines.get(level) ?? outline(level);
  area.rect(level.bounds.x, level.bounds.y, level.bounds.width, level.bounds.height);
  flood(pen, project(pen, area), 'sky');
  stroke(pen, project(pen, area), 'line', 1);
  paintGround(pen, project(pen, filled));
  stroke(pen, project(pen, lines), 'solid-edge', 2.5);
  stroke(pen, project(pen, ledges), 'ledge', 1.5, [5, 4]);
  flood(pen, project(pen, ledges), 'ledge-fill');
}

/**
 * The lines of a grid of doubled or halved cells, at least `gap` pixels apart.
 * @type {(pen: Pen, cell: number, gap: number, axis: 'x' | 'y') => { value: number, at: number }[]}
 */
function ticks({ camera }, cell, gap, axis) {
  const step = cell * 2 ** Math.ceil(Math.log2(gap / (cell * camera.scale)));
  const ends = [{ x: 0, y: 0 }, { x: camera.width, y: camera.height }]
    .map((corner) => camera.toWorld(corner)[axis] / step);
  const first = Math.ceil(Math.min(...ends));
  return Array.from({ length: Math.floor(Math.max(...ends)) - first + 1 }, (_, i) => {
    const value = (first + i) * step;
    return { value, at: Math.round(camera.toScreen({ x: value, y: value })[axis]) + 0.5 };
  });
}

/** @type {(pen: Pen, cell: number) => void} */
export function paintGrid(pen, cell) {
  const { ink, camera: { width, height, scale } } = pen;
  ink.fillStyle = pen.colour('grid');
  // Whole cells for as long as they can be told apart. Every fourth line is drawn twice.
  const gap = Math.max(9, Math.min(cell * scale * 0.99, 40));
  for (const every of [1, 4]) {
    for (const { at } of ticks(pen, cell, gap * every, 'x')) ink.fillRect(at - 0.5, 0, 1, height);
    for (const { at } of ticks(pen, cell, gap * every, 'y')) ink.fillRect(0, at - 0.5, width, 1);
  }
}

/** @type {(pen: Pen, cell: number, unit: string) => void} */
export function paintRulers(pen, cell, unit) {
  const { ink, camera: { width, height } } = pen;
  const bars = new Path2D(`M0 0H${width}V${RULER}H${RULER}V${height}H0Z`);
  flood(pen, bars, 'panel');
  const edges = new Path2D(`M${width} ${RULER - 0.5}H${RULER - 0.5}V${height}`);
  setFont(pen, 10);
  ink.fillStyle = pen.colour('muted');
  ink.textAlign = 'start';
  ink.textBaseline = 'middle';
  for (const axis of /** @type {const} */ (['x', 'y'])) {
    for (const { value, at } of ticks(pen, cell, 52, axis)) {
      if (at < RULER + (axis === 'x' ? 0 : 30)) continue;
      edges.addPath(new Path2D(axis === 'x' ? `M${at} 6V${RULER}` : `M6 ${at}H${RULER}`));
      const text = show(value, 6);
      if (axis === 'x' && at + 4 + ink.measureText(text).width > width) continue;
      ink.save();
      if (axis === 'x') ink.translate(at + 4, RULER / 2);
      else ink.transform(0, -1, 1, 0, RULER / 2, at - 4);
      ink.fillText(text, 0, 0);
      ink.restore();
    }
  }
  ink.textAlign = 'center';
  ink.fillText(unit, RULER / 2, RULER / 2);
  stroke(pen, edges, 'line', 1);
}
