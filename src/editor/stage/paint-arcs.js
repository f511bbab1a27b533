// Paints a scene's arcs, marks and labels, and the animated bodies that travel along the arcs.
import { pointAt } from '../../client.js';
import { clamp } from '../numbers.js';
import { bodyOf } from '../views/request.js';
import { colour, discs, fillPath, setFont, strokePath, toScreenPath } from './canvas.js';
import { PATTERNS } from './outlines.js';

/** @import { Point, Rectangle } from '../../client.js' */
/** @import { Arc, Flight, Mark, Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */
/** @import { Painter } from './canvas.js' */

/** Frame dots closer than this many pixels are skipped, as they would only thicken the line. */
const DOT_GAP = 1.5;

/** The directions from a point in which its label may go, in order of preference. */
const LABEL_DIRECTIONS = [
  [0, -1], [1, -0.8], [-1, -0.8], [0, 1], [1, 0], [-1, 0], [1, 0.8], [-1, 0.8],
];

/**
 * Returns the world points that must be visible for the whole scene to be in view.
 * @param {Scene} scene
 */
export const keyPointsOf = ({ handles, arcs, extent = [], focus }) => [
  ...focus ? [focus.at] : extent,
  ...handles.map(({ at }) => at),
  ...arcs.flatMap(({ trajectory: flight }) =>
    (flight ? [flight.apex, flight.end, ...flight.segments] : [])),
];

/**
 * Converts world points to pixels, and drops each that is too close to the one before it.
 * @type {(camera: Camera, dots: Point[]) => Point[]}
 */
export function visibleDots(camera, dots) {
  const pixels = [];
  let last = { x: Infinity, y: 0 };
  for (const dot of dots) {
    const pixel = camera.toScreen(dot);
    if (Math.hypot(pixel.x - last.x, pixel.y - last.y) >= DOT_GAP) pixels.push(last = pixel);
  }
  return pixels;
}

/** @type {(painter: Painter, arc: Arc) => void} */
function paintArc(painter, { trajectory, line = [], tone, isGuide, path, pattern }) {
  const { context } = painter;
  if (pattern) {
    const { width, dash } = PATTERNS[pattern];
    return strokePath(painter, toScreenPath(painter, new Path2D(path)), tone, width, dash);
  }
  const pixels = visibleDots(painter.camera, isGuide ? [] : trajectory?.frames ?? line);
  if (!trajectory) {
    const joined = new Path2D();
    for (const { x, y } of pixels) joined.lineTo(x, y);
    return strokePath(painter, joined, tone, 1.75, [5, 4]);
  }
  const curve = toScreenPath(painter, new Path2D(trajectory.path));
  context.globalAlpha = 0.55;
  if (isGuide) strokePath(painter, curve, tone, 1.5, [1, 5]);
  else strokePath(painter, curve, tone, 1.75);
  context.globalAlpha = 1;
  const length = pixels.slice(1)
    .reduce((sum, { x, y }, i) => sum + Math.hypot(x - pixels[i].x, y - pixels[i].y), 0);
  fillPath(painter, discs(pixels, clamp(0.3 * length / pixels.length, 1.4, 2.6)), tone);
}

/**
 * Returns the path data of the diamond that marks a contact.
 * @param {Point} pixel
 */
export const diamondAt = ({ x, y }) => `M${x} ${y - 6}l6 6-6 6-6-6Z`;

/** @type {(painter: Painter, mark: Mark) => void} */
function paintMark(painter, mark) {
  const pixel = painter.camera.toScreen(mark);
  const shape = mark.isContact ? new Path2D(diamondAt(pixel)) : discs([pixel], 3.5);
  strokePath(painter, shape, 'sky', 3);
  fillPath(painter, shape, mark.tone);
}

/** @type {(a: Rectangle, b: Rectangle) => boolean} */
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(centre: Point, radius: number) => Rectangle} */
const square = ({ x, y }, radius) =>
  ({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });

/**
 * Positions the labels of the visible handles and marks, in pixels. A label never covers another
 * label, a handle or a mark, and is dropped if it would have to. It avoids the arcs if it can.
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {(text: string) => number} measure Returns the width of a text in pixels.
 */
export function layOutLabels(camera, { handles, marks, arcs }, measure) {
  const labels = [...handles.map((spec) => ({ ...spec, ...spec.at })), ...marks]
    .filter((label) => camera.isVisible(label));
  const occupied = labels.map((label) => square(camera.toScreen(label), 9));
  const dots = arcs.flatMap(({ trajectory }) => visibleDots(camera, trajectory?.frames ?? []))
    .map((dot) => square(dot, 3));

  return labels.flatMap(({ text, ...label }) => {
    if (!text) return [];
    const { x, y } = camera.toScreen(label);
    const [width, height] = [measure(text) + 14, 20];
    const flip = label.isLabelBelow ? -1 : 1;
    const candidates = LABEL_DIRECTIONS.map(([dx, dy]) => ({
      x: clamp(x + dx * (width / 2 + 13) - width / 2, 24, camera.width - width - 4),
      y: clamp(y + flip * dy * 25 - height / 2, 24, camera.height - height - 4),
      width,
      height,
    })).filter((candidate) => !occupied.some((other) => overlap(candidate, other)));
    const box = candidates.find((candidate) => !dots.some((dot) => overlap(candidate, dot)))
      ?? candidates[0];
    if (!box) return [];
    occupied.push(box);
    return { box, label: { text, tone: label.tone } };
  });
}

/**
 * Paints the arcs with the first on top, then the marks, then the labels.
 * @type {(painter: Painter, scene: Scene) => void}
 */
export function paintArcs(painter, scene) {
  const { context, camera } = painter;
  for (const arc of scene.arcs.toReversed()) paintArc(painter, arc);
  for (const mark of scene.marks) paintMark(painter, mark);

  setFont(painter, 11.5, 600);
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  const measure = (/** @type {string} */ text) => context.measureText(text).width;
  for (const { box, label } of layOutLabels(camera, scene, measure)) {
    const pill = new Path2D();
    pill.roundRect(box.x, box.y, box.width, box.height, 6);
    strokePath(painter, pill, 'line', 2);
    fillPath(painter, pill, 'panel');
    context.fillStyle = colour(label.tone);
    context.fillText(label.text, box.x + box.width / 2, box.y + box.height / 2 + 0.5);
  }
}

/** The smallest width and height of a drawn body, in pixels, so that a point is still visible. */
const MIN_BODY_SIZE = 8;

/** How long a jumping character stays squashed after it lands, in seconds. */
const SQUASH_TIME = 0.18;

/**
 * Returns the squash-and-stretch factor for the body's height at time `t`. It is only a visual
 * effect, and does not change the hit box.
 * @type {(arc: Flight, t: number) => number}
 */
function stretchAt(arc, t) {
  const sinceLanding = t - arc.duration;
  if (sinceLanding >= 0) return 1 - 0.25 * Math.max(0, 1 - sinceLanding / SQUASH_TIME);
  const launch = Math.abs(pointAt(arc, 0).vy);
  return t > 0 && launch > 0 ? 1 + 0.12 * Math.min(1, Math.abs(pointAt(arc, t).vy) / launch) : 1;
}

/**
 * Paints the body on each played arc, and any moving target, at time `t` in seconds.
 * @type {(painter: Painter, scene: Scene, t: number) => void}
 */
export function paintBodies(painter, { arcs, state, target }, t) {
  const { context, camera } = painter;
  const body = bodyOf(state);
  const width = Math.max(body.width * camera.scale, MIN_BODY_SIZE);
  const height = Math.max(body.height * camera.scale, MIN_BODY_SIZE);
  const isJumper = state.view === 'jump' || state.view === 'reach';

  if (target) {
    const until = Math.min(t, Math.max(0, ...arcs.map((arc) => arc.trajectory?.duration ?? 0)));
    const { x, y, vx, vy } = target;
    const at = camera.toScreen({ x: x + vx * until, y: y + vy * until });
    strokePath(painter, discs([at], 9), 'text', 2.5);
  }
  for (const { trajectory, tone, isGuide } of arcs.toReversed()) {
    if (!trajectory || isGuide) continue;
    const { x, y } = camera.toScreen(pointAt(trajectory, t));
    const stretch = isJumper ? stretchAt(trajectory, t) : 1;
    context.save();
    context.transform(1 / stretch, 0, 0, stretch, x, y);
    const shape = new Path2D();
    shape.roundRect(-width / 2, -height, width, height, width * (isJumper ? 0.28 : 0.5));
    strokePath(painter, shape, 'sky', 2.5);
    fillPath(painter, shape, tone);
    if (isJumper) {
      const gaze = Math.sign(pointAt(trajectory, t).vx || pointAt(trajectory, 0).vx)
        * width * 0.12;
      const eyes = [-1, 1].map((side) => ({ x: gaze + side * width * 0.17, y: -height * 0.68 }));
      fillPath(painter, discs(eyes, Math.min(width, height) * 0.1), 'sky');
    }
    context.restore();
  }
}
