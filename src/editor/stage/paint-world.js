// Paints the stage's background: the level or the plain ground, the grid and the rulers.
import { formatNumber } from '../numbers.js';
import { isTopDown } from '../state/throw-fields.js';
import { colour, fillPath, setFont, strokePath, toScreenPath } from './canvas.js';
import { STYLES, outlinesOf } from './outlines.js';

/** @import { Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */
/** @import { Painter } from './canvas.js' */

/** The thickness of the rulers, in pixels. */
const RULER_SIZE = 20;

/**
 * Markers show their names only if a grid cell is at least MIN_CELL_FOR_NAMES pixels wide, and at
 * most MAX_NAMED markers are visible.
 */
const [MIN_CELL_FOR_NAMES, MAX_NAMED] = [14, 60];

/** @type {WeakMap<object, Path2D[]>} */
const pathCache = new WeakMap();

/** @type {(painter: Painter, shape: Path2D) => void} */
function paintGround(painter, shape) {
  // The fill is painted over the outline, which hides the seams between neighbouring solids.
  fillPath(painter, shape, 'solid-top');
  // Painting the same shape again 4 pixels lower leaves a band along every top edge.
  painter.context.save();
  painter.context.clip(shape);
  painter.context.translate(0, 4);
  fillPath(painter, shape, 'solid');
  painter.context.restore();
}

/**
 * Paints the level's shapes and marker names, or the scene's floors if there is no level.
 * @type {(painter: Painter, scene: Scene) => void}
 */
export function paintLevel(painter, scene) {
  const outlines = outlinesOf(scene, painter.camera);
  const paths = pathCache.get(outlines) ?? Object.values(outlines).map((d) => new Path2D(d));
  pathCache.set(outlines, paths);
  for (const [i, kind] of Object.keys(outlines).entries()) {
    const { fill, edge, width, dash } = STYLES[kind];
    const shape = toScreenPath(painter, paths[i]);
    strokePath(painter, shape, edge, width, dash);
    if (kind === 'solids' && !isTopDown(scene.state)) paintGround(painter, shape);
    else if (fill) fillPath(painter, shape, fill);
  }
  paintMarkerNames(painter, scene);
}

/** @type {(painter: Painter, scene: Scene) => void} */
function paintMarkerNames(painter, scene) {
  const { context, camera } = painter;
  const markers = scene.state.level?.markers?.filter((marker) => camera.isVisible(marker)) ?? [];
  const cell = Number(scene.state.values.cell) * camera.scale;
  if (cell < MIN_CELL_FOR_NAMES || markers.length > MAX_NAMED) return;
  setFont(painter, 10);
  context.fillStyle = colour('marker');
  context.textAlign = 'center';
  /** @type {{ x: number, y: number, half: number }[]} */
  const named = [];
  for (const marker of markers) {
    const text = marker.name || marker.class;
    const { x, y } = camera.toScreen({ x: marker.x + marker.width / 2, y: marker.y });
    const half = context.measureText(text).width / 2;
    const overlaps = named.some((other) =>
      Math.abs(other.y - y) < 11 && Math.abs(other.x - x) < other.half + half);
    if (overlaps) continue;
    named.push({ x, y, half });
    context.fillText(text, x, y - (marker.height ? 4 : cell / 2));
  }
}

/**
 * Returns the visible grid lines along one axis, each with its world coordinate (`value`) and its
 * pixel position (`at`). Their spacing is the cell size times the smallest power of two that keeps
 * them at least `gap` pixels apart.
 * @type {(camera: Camera, cell: number, gap: number, axis: 'x' | 'y') => { value: number,
 *   at: number }[]}
 */
export function gridLines(camera, cell, gap, axis) {
  const step = cell * 2 ** Math.ceil(Math.log2(gap / (cell * camera.scale)));
  const ends = [{ x: 0, y: 0 }, { x: camera.width, y: camera.height }]
    .map((corner) => camera.toWorld(corner)[axis] / step);
  const first = Math.ceil(Math.min(...ends));
  return Array.from({ length: Math.floor(Math.max(...ends)) - first + 1 }, (_, i) => {
    const value = (first + i) * step;
    return { value, at: Math.round(camera.toScreen({ x: value, y: value })[axis]) + 0.5 };
  });
}

/**
 * Paints the grid. `cell` is the size of a grid cell in world units.
 * @type {(painter: Painter, cell: number) => void}
 */
export function paintGrid(painter, cell) {
  const { context, camera } = painter;
  const { width, height, scale } = camera;
  context.fillStyle = colour('grid');
  // Lines are one cell apart while a cell is 9 to 80 pixels wide. Every fourth line is drawn twice,
  // which makes it stronger.
  const gap = Math.max(9, Math.min(cell * scale * 0.99, 40));
  for (const spacing of [gap, 4 * gap]) {
    for (const { at } of gridLines(camera, cell, spacing, 'x')) {
      context.fillRect(at - 0.5, 0, 1, height);
    }
    for (const { at } of gridLines(camera, cell, spacing, 'y')) {
      context.fillRect(0, at - 0.5, width, 1);
    }
  }
}

/**
 * Paints the rulers along the top and left edges, with the unit's name in the corner.
 * @type {(painter: Painter, cell: number, unit: string) => void}
 */
export function paintRulers(painter, cell, unit) {
  const { context, camera: { width, height } } = painter;
  const bars = new Path2D(`M0 0H${width}V${RULER_SIZE}H${RULER_SIZE}V${height}H0Z`);
  fillPath(painter, bars, 'panel');
  const edges = new Path2D(`M${width} ${RULER_SIZE - 0.5}H${RULER_SIZE - 0.5}V${height}`);
  setFont(painter, 10);
  context.fillStyle = colour('muted');
  context.textAlign = 'start';
  context.textBaseline = 'middle';
  for (const axis of /** @type {const} */ (['x', 'y'])) {
    for (const { value, at } of gridLines(painter.camera, cell, 52, axis)) {
      if (at < RULER_SIZE + (axis === 'x' ? 0 : 30)) continue;
      edges.addPath(new Path2D(axis === 'x' ? `M${at} 6V${RULER_SIZE}` : `M6 ${at}H${RULER_SIZE}`));
      const text = formatNumber(value, 6);
      if (axis === 'x' && at + 4 + context.measureText(text).width > width) continue;
      context.save();
      if (axis === 'x') context.translate(at + 4, RULER_SIZE / 2);
      else context.transform(0, -1, 1, 0, RULER_SIZE / 2, at - 4);
      context.fillText(text, 0, 0);
      context.restore();
    }
  }
  context.textAlign = 'center';
  context.fillText(unit, RULER_SIZE / 2, RULER_SIZE / 2);
  strokePath(painter, edges, 'line', 1);
}
