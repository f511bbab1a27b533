// What lies behind the arcs: the level or the bare ground, the grid, the rulers.
import { show } from '../numbers.js';
import { STYLES, outlinesOf } from './outlines.js';
import { colour, flood, project, setFont, stroke } from './pen.js';

/** @import { Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './pen.js' */

const RULER = 20;

/** Markers are named while a grid cell has this many pixels, and no more than so many show. */
const [NAMED_FROM, MOST_NAMED] = [14, 60];

/** @type {WeakMap<object, Path2D[]>} */
const parsed = new WeakMap();

/** @type {(pen: Pen, shape: Path2D) => void} */
function paintGround(pen, shape) {
  // Filling over the stroke hides the seams between neighbours.
  flood(pen, shape, 'turf');
  // The same shape, a little lower, leaves a band along every top.
  pen.ink.save();
  pen.ink.clip(shape);
  pen.ink.translate(0, 4);
  flood(pen, shape, 'solid');
  pen.ink.restore();
}

/** @type {(pen: Pen, scene: Scene) => void} */
export function paintLevel(pen, scene) {
  const outlines = outlinesOf(scene, pen.camera);
  const paths = parsed.get(outlines) ?? Object.values(outlines).map((d) => new Path2D(d));
  parsed.set(outlines, paths);
  for (const [i, kind] of Object.keys(outlines).entries()) {
    const { fill, edge, width, dash } = STYLES[kind];
    const shape = project(pen, paths[i]);
    stroke(pen, shape, edge, width, dash);
    if (kind === 'solids') paintGround(pen, shape);
    else if (fill) flood(pen, shape, fill);
  }
  nameMarkers(pen, scene);
}

/** @type {(pen: Pen, scene: Scene) => void} */
function nameMarkers(pen, scene) {
  const { ink, camera } = pen;
  const markers = scene.state.level?.markers?.filter((marker) => camera.sees(marker)) ?? [];
  const cell = Number(scene.state.values.cell) * camera.scale;
  if (cell < NAMED_FROM || markers.length > MOST_NAMED) return;
  setFont(pen, 10);
  ink.fillStyle = colour('marker');
  ink.textAlign = 'center';
  /** @type {{ x: number, y: number, half: number }[]} */
  const named = [];
  for (const marker of markers) {
    const text = marker.name || marker.class;
    const { x, y } = camera.toScreen({ x: marker.x + marker.width / 2, y: marker.y });
    const half = ink.measureText(text).width / 2;
    if (named.some((o) => Math.abs(o.y - y) < 11 && Math.abs(o.x - x) < o.half + half)) continue;
    named.push({ x, y, half });
    ink.fillText(text, x, y - (marker.height ? 4 : cell / 2));
  }
}

/**
 * The lines of a grid of doubled or halved cells, at least `gap` pixels apart.
 * @type {(camera: Camera, cell: number, gap: number, axis: 'x' | 'y') =>
 *   { value: number, at: number }[]}
 */
export function ticks(camera, cell, gap, axis) {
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
  const { ink, camera } = pen;
  const { width, height, scale } = camera;
  ink.fillStyle = colour('grid');
  // Whole cells for as long as they can be told apart. Every fourth line is drawn twice.
  const gap = Math.max(9, Math.min(cell * scale * 0.99, 40));
  for (const apart of [gap, 4 * gap]) {
    for (const { at } of ticks(camera, cell, apart, 'x')) ink.fillRect(at - 0.5, 0, 1, height);
    for (const { at } of ticks(camera, cell, apart, 'y')) ink.fillRect(0, at - 0.5, width, 1);
  }
}

/** @type {(pen: Pen, cell: number, unit: string) => void} */
export function paintRulers(pen, cell, unit) {
  const { ink, camera: { width, height } } = pen;
  const bars = new Path2D(`M0 0H${width}V${RULER}H${RULER}V${height}H0Z`);
  flood(pen, bars, 'panel');
  const edges = new Path2D(`M${width} ${RULER - 0.5}H${RULER - 0.5}V${height}`);
  setFont(pen, 10);
  ink.fillStyle = colour('muted');
  ink.textAlign = 'start';
  ink.textBaseline = 'middle';
  for (const axis of /** @type {const} */ (['x', 'y'])) {
    for (const { value, at } of ticks(pen.camera, cell, 52, axis)) {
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
