// Paints a scene's arcs, marks and labels, and the animated bodies that travel along the arcs.
import { pointAt } from '../../client.js';
import { clamp } from '../numbers.js';
import { isTopDown } from '../state/throw-fields.js';
import { bodyOf } from '../views/request.js';
import { colour, discs, fillPath, setFont, strokePath, toScreenPath } from './canvas.js';
import { labelStyleOf, layOutLabels } from './labels.js';
import { PATTERNS } from './outlines.js';

/** @import { Point, Rectangle } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, Flight, Mark, Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */
/** @import { Painter } from './canvas.js' */

/** Frame dots closer than this many pixels are skipped, as they would only thicken the line. */
const DOT_GAP = 1.5;

/** The dashes of a track over the ground, in pixels. */
export const SHADOW_DASH = [2, 4];

/**
 * The outlines of the labels that were last painted for a scene. The bodies are on a canvas above
 * the labels, and leave these clear.
 * @type {WeakMap<Scene, Path2D>}
 */
const paintedLabels = new WeakMap();

/**
 * Returns the world points that must be visible for the whole scene to be in view.
 * @param {Scene} scene
 */
export const keyPointsOf = ({ handles, arcs, extent = [], focus }) => [
  ...focus ? [focus.at] : extent,
  ...handles.map(({ at }) => at),
  ...arcs.flatMap(({ trajectory: flight }) =>
    (flight ? [flight.apex, flight.end, ...flight.segments] : [])),
  // From above, or in a wind, a curve can bulge beyond both of its ends.
  ...arcs.flatMap(({ trajectory: flight, shadow }) => flight?.segments
    .filter(({ ax }) => ax || shadow).map(({ t, duration }) => pointAt(flight, t + duration / 2))
    ?? []),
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

/**
 * Returns the pixel positions of the frame dots of all arcs.
 * @type {(camera: Camera, scene: Scene) => Point[]}
 */
export const dotsOf = (camera, { arcs }) =>
  arcs.flatMap(({ trajectory }) => visibleDots(camera, trajectory?.frames ?? []));

/**
 * Returns the rectangles of the controls that float over a canvas, in its pixels.
 * @param {HTMLCanvasElement} canvas
 */
function controlsOver(canvas) {
  const { left, top } = canvas.getBoundingClientRect();
  return [...canvas.parentElement?.querySelectorAll('.float') ?? []].map((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return { x: x - left, y: y - top, width, height };
  });
}

/** @type {(painter: Painter, scene: Scene) => void} */
function paintLabels(painter, scene) {
  const { context, camera } = painter;
  setFont(painter, labelStyleOf(camera).fontSize, 600);
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  const labels = layOutLabels(camera, scene, {
    measure: (text) => context.measureText(text).width,
    dots: dotsOf(camera, scene),
    bodyAt: (at) => bodyBoxAt(camera, scene.state, at),
    controls: controlsOver(context.canvas),
  });
  const outlines = new Path2D();
  for (const { box, label } of labels) {
    const pill = new Path2D();
    pill.roundRect(box.x, box.y, box.width, box.height, 6);
    strokePath(painter, pill, 'line', 2);
    fillPath(painter, pill, 'panel');
    context.fillStyle = colour(label.tone);
    context.fillText(label.text, box.x + box.width / 2, box.y + box.height / 2 + 0.5);
    outlines.addPath(pill);
  }
  paintedLabels.set(scene, outlines);
}

/**
 * Paints the tracks over the ground, the arcs with the first on top, the marks and the labels.
 * @type {(painter: Painter, scene: Scene) => void}
 */
export function paintArcs(painter, scene) {
  for (const { shadow } of scene.arcs) {
    if (!shadow) continue;
    strokePath(painter, toScreenPath(painter, new Path2D(shadow.path)), 'muted', 1.5, SHADOW_DASH);
  }
  for (const arc of scene.arcs.toReversed()) paintArc(painter, arc);
  for (const mark of scene.marks) paintMark(painter, mark);
  paintLabels(painter, scene);
}

/** The smallest width and height of a drawn body, in pixels, so that a point is still visible. */
const MIN_BODY_SIZE = 8;

/**
 * Returns the box of the body at a world point, in pixels. The point is the middle of its bottom
 * edge or, from above, its centre.
 * @type {(camera: Camera, state: State, at: Point) => Rectangle}
 */
function bodyBoxAt(camera, state, at) {
  const body = bodyOf(state);
  const width = Math.max(body.width * camera.scale, MIN_BODY_SIZE);
  const height = Math.max(body.height * camera.scale, MIN_BODY_SIZE);
  const { x, y } = camera.toScreen(at);
  return { x: x - width / 2, y: y - (isTopDown(state) ? height / 2 : height), width, height };
}

/**
 * Paints the shadow of each body that has one, at time `t` in seconds.
 * @type {(painter: Painter, scene: Scene, t: number) => void}
 */
function paintShadows(painter, { arcs, state }, t) {
  const shadows = new Path2D();
  for (const { shadow } of arcs) {
    if (!shadow) continue;
    const { x, y, width, height } = bodyBoxAt(painter.camera, state, pointAt(shadow, t));
    shadows.roundRect(x, y, width, height, width / 2);
  }
  fillPath(painter, shadows, 'solid-edge');
}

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
export function paintBodies(painter, scene, t) {
  const { context, camera } = painter;
  const { arcs, state, target } = scene;
  const isJumper = state.view === 'jump' || state.view === 'reach';

  paintShadows(painter, scene, t);
  if (target) {
    const until = Math.min(t, Math.max(0, ...arcs.map((arc) => arc.trajectory?.duration ?? 0)));
    const { x, y, vx, vy } = target;
    const at = camera.toScreen({ x: x + vx * until, y: y + vy * until });
    strokePath(painter, discs([at], 9), 'text', 2.5);
  }
  for (const { trajectory, tone, isGuide } of arcs.toReversed()) {
    if (!trajectory || isGuide) continue;
    const { x, y, width, height } = bodyBoxAt(camera, state, pointAt(trajectory, t));
    const stretch = isJumper ? stretchAt(trajectory, t) : 1;
    context.save();
    context.transform(1 / stretch, 0, 0, stretch, x + width / 2, y + height);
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

/**
 * Erases what has been painted over the scene's labels, so that bodies pass behind them.
 * @type {(painter: Painter, scene: Scene) => void}
 */
export function uncoverLabels(painter, scene) {
  const { context } = painter;
  context.save();
  context.globalCompositeOperation = 'destination-out';
  fillPath(painter, paintedLabels.get(scene) ?? new Path2D(), 'panel');
  context.restore();
}
