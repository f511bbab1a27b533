// Exports a scene as a standalone SVG image, in the colours of the current theme.
import { svg } from '../dom.js';
import { formatNumber } from '../numbers.js';
import { Camera, stageCamera } from './camera.js';
import { colour } from './canvas.js';
import { layOutLabels } from './labels.js';
import { legendEntriesOf, legendSample } from './legend.js';
import { PATTERNS, STYLES, outlinesOf } from './outlines.js';
import { SHADOW_DASH, diamondAt, dotsOf, visibleDots } from './paint-arcs.js';
import { gridLines } from './paint-world.js';

/** @import { Arc, Scene } from '../views/scene.js' */

/** The width of the image in pixels. Its height follows from the shape of the stage. */
const WIDTH = 960;

/**
 * Creates a path from path data in world coordinates. Its stroke width is in pixels.
 * @type {(camera: Camera, d: string, style: typeof STYLES[string]) => SVGElement}
 */
const path = (camera, d, { fill, edge, width, dash }) => svg('path', {
  d,
  'transform': String(camera.matrix),
  'fill': fill ? colour(fill) : 'none',
  'stroke': colour(edge),
  'stroke-width': width,
  'stroke-dasharray': dash?.join(' '),
  'paint-order': 'stroke',
  'vector-effect': 'non-scaling-stroke',
});

/**
 * Creates a text element with an outline that keeps it legible over lines.
 * @type {(x: number, y: number, tone: string, content: string, attributes?: object) => SVGElement}
 */
const text = (x, y, tone, content, attributes) => svg('text', {
  x, y, 'fill': colour(tone), 'stroke': colour('panel'), 'stroke-width': 4,
  'paint-order': 'stroke', ...attributes,
}, content);

/** @type {(at: { x: number, y: number }, r: number, tone: string) => SVGElement} */
const dot = ({ x, y }, r, tone) =>
  svg('circle', { cx: x.toFixed(2), cy: y.toFixed(2), r, fill: colour(tone) });

/** @type {(camera: Camera, arc: Arc) => SVGElement[]} */
function arcElements(camera,
  { tone: edge, trajectory, line = [], isGuide, pattern, path: pathData = '' }) {
  if (pattern) return [path(camera, pathData, { edge, ...PATTERNS[pattern] })];
  const joined = line.map(({ x, y }, i) => `${i ? 'L' : 'M'}${x} ${y}`).join('');
  if (!trajectory) return [path(camera, joined, { edge, width: 1.5, dash: [5, 4] })];
  if (isGuide) return [path(camera, trajectory.path, { edge, width: 1.5, dash: [1, 5] })];
  return [
    path(camera, trajectory.path, { edge, width: 1.5 }),
    ...visibleDots(camera, trajectory.frames ?? []).map((at) => dot(at, 2, edge)),
  ];
}

/** Returns a camera that shows the same part of the world as the stage, at the image's size. */
function imageCamera() {
  const zoom = WIDTH / stageCamera.width;
  const [height, scale] = [Math.round(stageCamera.height * zoom), stageCamera.scale * zoom];
  return Object.assign(new Camera(), stageCamera, { width: WIDTH, height, scale });
}

/**
 * Returns the text of an SVG file that shows the scene as it is panned and zoomed on the stage.
 * @param {Scene} scene
 */
export function sceneToSvg(scene) {
  const { state, arcs, marks, status, target } = scene;
  const cell = Number(state.values.cell);
  const camera = imageCamera();
  const { width, height } = camera;
  const labels = layOutLabels(camera, scene,
    { measure: (content) => 6.5 * content.length, dots: dotsOf(camera, scene) });

  const t = arcs[0]?.trajectory?.duration ?? 0;
  const targets = target
    ? [target, { x: target.x + target.vx * t, y: target.y + target.vy * t }]
    : [];
  const picture = svg('svg', {
    width, height, 'viewBox': `0 0 ${width} ${height}`, 'role': 'img',
    'font-family': 'system-ui, sans-serif', 'font-size': 12, 'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  },
  svg('title', {}, `${status.title}: ${status.detail}`),
  svg('rect', { width, height, fill: colour('outside') }),
  ...Object.entries(outlinesOf(scene, camera))
    .map(([kind, d]) => d && path(camera, d, STYLES[kind])),
  ...arcs.map(({ shadow }) => shadow && svg('g', { class: 'shadow' },
    path(camera, shadow.path, { edge: 'muted', width: 1.5, dash: SHADOW_DASH }))),
  ...arcs.toReversed().map((arc) =>
    svg('g', { 'data-arc': arc.name }, ...arcElements(camera, arc))),
  ...targets.map((at) => camera.toScreen(at)).map(({ x, y }) => svg('circle',
    { class: 'target', cx: x, cy: y, r: 9, fill: 'none', stroke: colour('text') })),
  ...marks.map((mark) => (mark.isContact
    ? svg('path', { d: diamondAt(camera.toScreen(mark)), fill: colour(mark.tone) })
    : dot(camera.toScreen(mark), 4, mark.tone))),
  ...scene.handles.map(({ at, tone }) => dot(camera.toScreen(at), 4, tone)),
  ...labels.map(({ box, label }) =>
    text(box.x + box.width / 2, box.y + 14, label.tone, label.text, { 'text-anchor': 'middle' })),
  ...gridLines(camera, cell, 64, 'x').map(({ at, value }) =>
    text(at, height - 6, 'muted', formatNumber(value, 6),
      { 'text-anchor': 'middle', 'font-size': 10 })),
  ...gridLines(camera, cell, 64, 'y').map(({ at, value }) =>
    text(4, at + 3, 'muted', formatNumber(value, 6), { 'font-size': 10 })),
  text(48, 28, status.tone, `${status.title}: ${status.detail}`, { 'font-size': 16 }),
  ...legendEntriesOf(scene).flatMap((arc, i) => [
    legendSample(arc, { stroke: colour(arc.tone), transform: `translate(${48 + 120 * i} 42)` }),
    text(74 + 120 * i, 50, arc.tone, arc.name ?? ''),
  ]));
  return `${new XMLSerializer().serializeToString(picture)}\n`;
}
