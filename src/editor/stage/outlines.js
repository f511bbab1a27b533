// A level's shapes as SVG path data, for the canvas and for the exported picture.
import { cornersOf } from './camera.js';

/** @import { Level, Solid } from '../../client.js' */
/** @import { Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */

/**
 * How each kind is drawn, back to front, in the colours of theme.css. No two differ by colour only.
 * @type {Record<string, { fill?: string, edge: string, width: number, dash?: number[] }>}
 */
export const STYLES = {
  bounds: { fill: 'sky', edge: 'line', width: 1 },
  solids: { fill: 'solid', edge: 'solid-edge', width: 2.5 },
  lines: { edge: 'solid-edge', width: 2.5 },
  ledges: { fill: 'ledge-fill', edge: 'ledge', width: 1.5, dash: [5, 4] },
  ladders: { fill: 'ladder-fill', edge: 'ladder', width: 2.5 },
  rungs: { edge: 'ladder', width: 1.25 },
  hazards: { fill: 'hazard-fill', edge: 'hazard', width: 2.5, dash: [0.1, 4] },
  hazardLines: { edge: 'hazard', width: 2.5, dash: [0.1, 4] },
  markers: { edge: 'marker', width: 1.25 },
};

/**
 * Of an arc that is a path, with a sample of it for the key, in a box of 20 by 8.
 * @type {Record<string, { width: number, dash?: number[], sample: string }>}
 */
export const PATTERNS = {
  solid: { width: 3.5, sample: 'M2 4h16' },
  dashed: { width: 3.5, dash: [3, 9], sample: 'M2 4h16' },
  zigzag: { width: 2, sample: 'M1 7l3-6 3 6 3-6 3 6 3-6 3 6' },
};

const MOST_RUNGS = 200;

/** @type {WeakMap<Level, Record<string, string>>} */
const outlines = new WeakMap();

/** @param {Solid} solid */
export const verticesOf = (solid) =>
  ('points' in solid ? solid.points.map(([x, y]) => ({ x, y })) : cornersOf(solid));

/** @param {Solid} solid */
const isLine = (solid) => 'points' in solid && Boolean(solid.open);

/** @param {Solid} solid */
function pathOf(solid) {
  const points = verticesOf(solid);
  // All wound the same way, or shapes that overlap would cancel out.
  const area = points.reduce((sum, a, i) => {
    const b = points[(i + 1) % points.length];
    return sum + a.x * b.y - b.x * a.y;
  }, 0);
  if (area < 0) points.reverse();
  return `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}${isLine(solid) ? '' : 'Z'}`;
}

/** @type {(level: Level) => Record<string, string>} */
function outline({ bounds, solids, hazards = [], ladders = [], markers = [], tile_size: tile }) {
  const paths = Object.fromEntries(Object.keys(STYLES).map((kind) => [kind, '']));
  const step = (tile?.height ?? 16) / 3;
  paths.bounds = pathOf(bounds);
  for (const solid of solids) {
    paths[solid.one_way ? 'ledges' : isLine(solid) ? 'lines' : 'solids'] += pathOf(solid);
  }
  for (const hazard of hazards) paths[isLine(hazard) ? 'hazardLines' : 'hazards'] += pathOf(hazard);
  for (const ladder of ladders) {
    paths[isLine(ladder) ? 'rungs' : 'ladders'] += pathOf(ladder);
    if ('points' in ladder) continue;
    const gap = Math.max(step, ladder.height / MOST_RUNGS);
    for (let down = gap / 2; down < ladder.height; down += gap) {
      paths.rungs += `M${ladder.x} ${ladder.y + down}h${ladder.width}`;
    }
  }
  for (const marker of markers) {
    const { x, y, width, height } = marker;
    paths.markers += width || height
      ? pathOf(marker)
      : `M${x - step} ${y}h${2 * step}M${x} ${y - step}v${2 * step}`;
  }
  return paths;
}

/**
 * Path data by kind, in the user's coordinates. With no level there are the scene's own floors:
 * the lowest is the ground, and nothing flies through that.
 * @type {(scene: Scene, camera: Camera) => Record<string, string>}
 */
export function outlinesOf({ state: { level }, floors = [] }, camera) {
  if (level) {
    if (!outlines.has(level)) outlines.set(level, outline(level));
    return outlines.get(level) ?? {};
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
