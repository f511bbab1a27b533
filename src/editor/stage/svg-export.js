// Exports a scene as a standalone SVG image, in the colours of the current theme.
import { svg } from '../dom.js';
import { boundingBox } from '../geometry.js';
import { formatNumber } from '../numbers.js';
import { upSign } from '../state/edit.js';
import { Camera } from './camera.js';
import { colour } from './canvas.js';
import { legendSample } from './legend.js';
import { PATTERNS, STYLES, outlinesOf } from './outlines.js';
import { diamondAt, keyPointsOf, layOutLabels, visibleDots } from './paint-arcs.js';
import { gridLines } from './paint-world.js';

/** @import { Arc, Scene } from '../views/scene.js' */

const [WIDTH, HEIGHT] = [960, 600];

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

/**
 * Returns the text of an SVG file that shows the whole scene, whatever the stage's pan and zoom.
 * @param {Scene} scene
 */
export function sceneToSvg(scene) {
  const { state, arcs, marks, status, target } = scene;
  const cell = Number(state.values.cell);
  const camera = Object.assign(new Camera(), { width: WIDTH, height: HEIGHT, up: upSign(state) });
  camera.fit(boundingBox(keyPointsOf({ ...scene, focus: undefined }), cell));

  const t = arcs[0]?.trajectory?.duration ?? 0;
  const targets = target
    ? [target, { x: target.x + target.vx * t, y: target.y + target.vy * t }]
    : [];
  const picture = svg('svg', {
    'width': WIDTH, 'height': HEIGHT, 'viewBox': `0 0 ${WIDTH} ${HEIGHT}`, 'role': 'img',
    'font-family': 'system-ui, sans-serif', 'font-size': 12, 'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  },
  svg('title', {}, `${status.title}: ${status.detail}`),
  svg('rect', { width: WIDTH, height: HEIGHT, fill: colour('outside') }),
  ...Object.entries(outlinesOf(scene, camera))
    .map(([kind, d]) => d && path(camera, d, STYLES[kind])),
  ...arcs.toReversed().map((arc) =>
    svg('g', { 'data-arc': arc.name }, ...arcElements(camera, arc))),
  ...targets.map((at) => camera.toScreen(at)).map(({ x, y }) => svg('circle',
    { class: 'target', cx: x, cy: y, r: 9, fill: 'none', stroke: colour('text') })),
  ...marks.map((mark) => (mark.isContact
    ? svg('path', { d: diamondAt(camera.toScreen(mark)), fill: colour(mark.tone) })
    : dot(camera.toScreen(mark), 4, mark.tone))),
  ...scene.handles.map(({ at, tone }) => dot(camera.toScreen(at), 4, tone)),
  ...layOutLabels(camera, scene, (content) => 6.5 * content.length).map(({ box, label }) =>
    text(box.x + box.width / 2, box.y + 14, label.tone, label.text, { 'text-anchor': 'middle' })),
  ...gridLines(camera, cell, 64, 'x').map(({ at, value }) =>
    text(at, HEIGHT - 6, 'muted', formatNumber(value, 6),
      { 'text-anchor': 'middle', 'font-size': 10 })),
  ...gridLines(camera, cell, 64, 'y').map(({ at, value }) =>
    text(4, at + 3, 'muted', formatNumber(value, 6), { 'font-size': 10 })),
  text(48, 28, status.tone, `${status.title}: ${status.detail}`, { 'font-size': 16 }),
  ...arcs.filter(({ name }) => name).flatMap((arc, i) => [
    legendSample(arc, { stroke: colour(arc.tone), transform: `translate(${48 + 120 * i} 42)` }),
    text(74 + 120 * i, 50, arc.tone, arc.name ?? ''),
  ]));
  return `${new XMLSerializer().serializeToString(picture)}\n`;
}
