// Converts a level's shapes to SVG path data, and defines their styles. The canvas and the SVG
// export both draw from this.
import { linePath, verticesOf } from '../geometry.js';

/** @import { Level, Marker, Solid } from '../../client.js' */
/** @import { Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */

/**
 * The style of each kind of shape. Colours are names from theme.css, and widths are in pixels. No
 * two kinds differ by colour alone, so that colour-blind users can tell them apart.
 * @type {Record<string, { fill?: string, edge: string, width: number, dash?: number[] }>}
 */
export const STYLES = {
  bounds: { fill: 'sky', edge: 'line', width: 1 },
  rooms: { fill: 'sky', edge: 'muted', width: 2, dash: [8, 6] },
  solids: { fill: 'solid', edge: 'solid-edge', width: 2.5 },
  lines: { edge: 'solid-edge', width: 2.5 },
  ledges: { fill: 'ledge-fill', edge: 'ledge', width: 1.5, dash: [5, 4] },
  gates: { edge: 'ledge', width: 2.5 },
  ladders: { fill: 'ladder-fill', edge: 'ladder', width: 2.5 },
  rungs: { edge: 'ladder', width: 1.25 },
  hazards: { fill: 'hazard-fill', edge: 'hazard', width: 2.5, dash: [0.1, 4] },
  hazardLines: { edge: 'hazard', width: 2.5, dash: [0.1, 4] },
  markers: { edge: 'marker', width: 1.25 },
};

/**
 * The line styles for an arc that has a `pattern`. `sample` is the path data for its legend entry,
 * in a box of 20 by 8.
 * @type {Record<string, { width: number, dash?: number[], sample: string }>}
 */
export const PATTERNS = {
  thin: { width: 1.75, sample: 'M1 4h18' },
  dotted: { width: 2.5, dash: [0.1, 6], sample: 'M2 4h18' },
  solid: { width: 3.5, sample: 'M2 4h16' },
  dashed: { width: 3.5, dash: [3, 9], sample: 'M2 4h16' },
  bold: { width: 8, dash: [3, 9], sample: 'M4 4h12' },
  zigzag: { width: 2, sample: 'M1 7l3-6 3 6 3-6 3 6 3-6 3 6' },
};

const MAX_RUNGS = 200;

/**
 * The direction in which each kind of gate is passed, with y growing downward.
 * @type {Record<string, [x: number, y: number] | undefined>}
 */
const GATE_DIRECTIONS = { left: [-1, 0], right: [1, 0], down: [0, 1] };

/** @type {WeakMap<Level, Record<string, string>>} */
const outlineCache = new WeakMap();

/** @param {Solid} solid */
const isLine = (solid) => 'points' in solid && Boolean(solid.open);

/** @param {Solid} solid */
function pathOf(solid) {
  const points = verticesOf(solid);
  // Every shape gets the same winding, or overlapping shapes would cancel out when filled.
  const area = points.reduce((sum, a, i) => {
    const b = points[(i + 1) % points.length];
    return sum + a.x * b.y - b.x * a.y;
  }, 0);
  if (area < 0) points.reverse();
  return linePath(points) + (isLine(solid) ? '' : 'Z');
}

/**
 * Returns the path data for a ladder's rungs, `step` apart, or further on a very tall ladder.
 * @type {(ladder: Solid, step: number) => string}
 */
function rungsOf(ladder, step) {
  if ('points' in ladder) return isLine(ladder) ? pathOf(ladder) : '';
  const gap = Math.max(step, ladder.height / MAX_RUNGS);
  return Array.from({ length: Math.ceil(ladder.height / gap - 0.5) },
    (_, i) => `M${ladder.x} ${ladder.y + (i + 0.5) * gap}h${ladder.width}`).join('');
}

/**
 * Returns the path data for a gate's blocking face, and for an arrowhead of about `step` that
 * points the way through. It is empty for any other solid.
 * @type {(solid: Solid, step: number, yAxis: string) => string}
 */
function gatePath(solid, step, yAxis) {
  const direction = GATE_DIRECTIONS[String(solid.one_way)];
  if (!direction || 'points' in solid) return '';
  const [dx, dy] = [direction[0], yAxis === 'up' ? -direction[1] : direction[1]];
  const { x, y, width, height } = solid;
  const [depth, length] = dx ? [width, height] : [height, width];
  /** @type {(ahead: number, across: number) => string} */
  const at = (ahead, across) =>
    `${x + width / 2 + ahead * dx + across * dy} ${y + height / 2 + ahead * dy + across * dx}`;
  const size = Math.min(step, length / 3);
  return `M${at(depth / 2, -length / 2)}L${at(depth / 2, length / 2)}`
    + `M${at(-size / 2, -size)}L${at(size / 2, 0)}L${at(-size / 2, size)}`;
}

/**
 * Returns the path data for a marker: its box, or a cross if it is a point.
 * @type {(marker: Marker, step: number) => string}
 */
function markerPath(marker, step) {
  const { x, y, width, height } = marker;
  return width || height
    ? pathOf(marker)
    : `M${x - step} ${y}h${2 * step}M${x} ${y - step}v${2 * step}`;
}

/**
 * Returns a level's path data for each kind in STYLES, in drawing order from back to front.
 * @type {(level: Level) => Record<string, string>}
 */
function levelOutlines({
  bounds, solids, hazards = [], ladders = [], markers = [], tile_size: tile, y_axis: yAxis,
  rooms = [],
}) {
  const step = (tile?.height ?? 16) / 3;
  /** @type {(shapes: Solid[], test: (shape: Solid) => unknown) => string} */
  const pathsOf = (shapes, test) => shapes.filter(test).map(pathOf).join('');
  /** @param {Solid} shape */
  const isArea = (shape) => !isLine(shape);
  const walls = solids.filter((solid) => !solid.one_way);
  return {
    bounds: rooms.length ? '' : pathOf(bounds),
    rooms: rooms.map(pathOf).join(''),
    solids: pathsOf(walls, isArea),
    lines: pathsOf(walls, isLine),
    ledges: pathsOf(solids, (solid) => solid.one_way),
    gates: solids.map((solid) => gatePath(solid, step, yAxis)).join(''),
    ladders: pathsOf(ladders, isArea),
    rungs: ladders.map((ladder) => rungsOf(ladder, step)).join(''),
    hazards: pathsOf(hazards, isArea),
    hazardLines: pathsOf(hazards, isLine),
    markers: markers.map((marker) => markerPath(marker, step)).join(''),
  };
}

/**
 * Returns the path data for each kind in STYLES, in world coordinates. Without a level it draws the
 * scene's `floors` across the view: the lowest as solid ground, and the others as ledges.
 * @type {(scene: Scene, camera: Camera) => Record<string, string>}
 */
export function outlinesOf({ state: { level }, floors = [] }, camera) {
  if (level) {
    if (!outlineCache.has(level)) outlineCache.set(level, levelOutlines(level));
    return outlineCache.get(level) ?? {};
  }
  const from = camera.toWorld({ x: -4, y: -4 });
  const to = camera.toWorld({ x: camera.width + 4, y: camera.height + 4 });
  /** @param {number} y */
  const below = (y) => `M${from.x} ${y}H${to.x}V${to.y}H${from.x}Z`;
  const [ground, ...others] = [...new Set(floors)].filter((y) => (y - to.y) * camera.up > 0)
    .sort((a, b) => (a - b) * camera.up);
  const isGround = floors.every((y) => (y - ground) * camera.up >= 0) && ground !== undefined;
  return {
    bounds: below(from.y),
    solids: isGround ? below(ground) : '',
    ledges: (isGround || ground === undefined ? others : [ground, ...others])
      .map((y) => `M${from.x} ${y}H${to.x}`).join(''),
  };
}
