// A scene as a standalone SVG, in the page's own colours.
import { svg } from '../dom.js';
import { boxAround } from '../geometry.js';
import { show } from '../numbers.js';
import { upOf } from '../state/edit.js';
import { Camera } from './camera.js';
import { sampleOf } from './legend.js';
import { PATTERNS, STYLES, outlinesOf } from './outlines.js';
import { diamondAt, placeLabels, pointsOf, visibleDots } from './paint-arcs.js';
import { ticks } from './paint-world.js';
import { colour } from './pen.js';

/** @import { Arc, Scene } from '../views/scene.js' */

const [WIDTH, HEIGHT] = [960, 600];

/** @type {(camera: Camera, d: string, style: typeof STYLES[string]) => SVGElement} */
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

/** @type {(x: number, y: number, tone: string, words: string, more?: object) => SVGElement} */
const text = (x, y, tone, words, more) => svg('text', {
  x, y, 'fill': colour(tone), 'stroke': colour('panel'), 'stroke-width': 4,
  'paint-order': 'stroke', ...more,
}, words);

/** @type {(at: { x: number, y: number }, r: number, tone: string) => SVGElement} */
const dot = ({ x, y }, r, tone) =>
  svg('circle', { cx: x.toFixed(2), cy: y.toFixed(2), r, fill: colour(tone) });

/** @type {(camera: Camera, arc: Arc) => SVGElement[]} */
function draw(camera, { tone: edge, trajectory, line = [], isGuide, pattern, path: own = '' }) {
  if (pattern) return [path(camera, own, { edge, ...PATTERNS[pattern] })];
  const joined = line.map(({ x, y }, i) => `${i ? 'L' : 'M'}${x} ${y}`).join('');
  if (!trajectory) return [path(camera, joined, { edge, width: 1.5, dash: [5, 4] })];
  if (isGuide) return [path(camera, trajectory.path, { edge, width: 1.5, dash: [1, 5] })];
  return [
    path(camera, trajectory.path, { edge, width: 1.5 }),
    ...visibleDots(camera, trajectory.frames ?? []).map((at) => dot(at, 2, edge)),
  ];
}

/** @param {Scene} scene */
export function pictureOf(scene) {
  const { state, arcs, marks, verdict, target } = scene;
  const cell = Number(state.values.cell);
  const camera = Object.assign(new Camera(), { width: WIDTH, height: HEIGHT, up: upOf(state) });
  camera.fit(boxAround(pointsOf({ ...scene, cue: undefined }), cell));

  const t = arcs[0]?.trajectory?.duration ?? 0;
  const targets = target
    ? [target, { x: target.x + target.vx * t, y: target.y + target.vy * t }]
    : [];
  const picture = svg('svg', {
    'width': WIDTH, 'height': HEIGHT, 'viewBox': `0 0 ${WIDTH} ${HEIGHT}`, 'role': 'img',
    'font-family': 'system-ui, sans-serif', 'font-size': 12, 'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  },
  svg('title', {}, `${verdict.title}: ${verdict.detail}`),
  svg('rect', { width: WIDTH, height: HEIGHT, fill: colour('void') }),
  ...Object.entries(outlinesOf(scene, camera))
    .map(([kind, d]) => d && path(camera, d, STYLES[kind])),
  ...arcs.toReversed().map((arc) => svg('g', { 'data-arc': arc.name }, ...draw(camera, arc))),
  ...targets.map((at) => camera.toScreen(at)).map(({ x, y }) => svg('circle',
    { class: 'target', cx: x, cy: y, r: 9, fill: 'none', stroke: colour('text') })),
  ...marks.map((mark) => (mark.isContact
    ? svg('path', { d: diamondAt(camera.toScreen(mark)), fill: colour(mark.tone) })
    : dot(camera.toScreen(mark), 4, mark.tone))),
  ...scene.grips.map(({ at, tone }) => dot(camera.toScreen(at), 4, tone)),
  ...placeLabels(camera, scene, (words) => 6.5 * words.length).map(({ box, label }) =>
    text(box.x + box.width / 2, box.y + 14, label.tone, label.text, { 'text-anchor': 'middle' })),
  ...ticks(camera, cell, 64, 'x').map(({ at, value }) =>
    text(at, HEIGHT - 6, 'muted', show(value, 6), { 'text-anchor': 'middle', 'font-size': 10 })),
  ...ticks(camera, cell, 64, 'y').map(({ at, value }) =>
    text(4, at + 3, 'muted', show(value, 6), { 'font-size': 10 })),
  text(48, 28, verdict.tone, `${verdict.title}: ${verdict.detail}`, { 'font-size': 16 }),
  ...arcs.filter(({ name }) => name).flatMap((arc, i) => [
    sampleOf(arc, { stroke: colour(arc.tone), transform: `translate(${48 + 120 * i} 42)` }),
    text(74 + 120 * i, 50, arc.tone, arc.name ?? ''),
  ]));
  return `${new XMLSerializer().serializeToString(picture)}\n`;
}
