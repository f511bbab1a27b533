// The arcs, their marks and their labels.
import { clamp } from '../numbers.js';
import { PATTERNS } from './outlines.js';
import { colour, discs, flood, project, setFont, stroke } from './pen.js';

/** @import { Point, Rectangle } from '../../client.js' */
/** @import { Arc, Mark, Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './pen.js' */

/** Dots nearer than this many pixels would only thicken the line. */
const DOT_GAP = 1.5;

/** Where a label may go around its point, best first. */
const SIDES = [[0, -1], [1, -0.8], [-1, -0.8], [0, 1], [1, 0], [-1, 0], [1, 0.8], [-1, 0.8]];

/** The points that must be in view for all of a scene to be. @param {Scene} scene */
export const pointsOf = ({ grips, arcs, extent = [], cue }) => [
  ...cue ? [cue.at] : extent,
  ...grips.map(({ at }) => at),
  ...arcs.flatMap(({ trajectory: flight }) =>
    (flight ? [flight.apex, flight.end, ...flight.segments] : [])),
];

/** @type {(camera: Camera, dots: Point[]) => Point[]} */
export function visibleDots(camera, dots) {
  const kept = [];
  let last = { x: Infinity, y: 0 };
  for (const dot of dots) {
    const pixel = camera.toScreen(dot);
    if (Math.hypot(pixel.x - last.x, pixel.y - last.y) >= DOT_GAP) kept.push(last = pixel);
  }
  return kept;
}

/** @type {(pen: Pen, arc: Arc) => void} */
function paintArc(pen, { trajectory, line = [], tone, isGuide, path, pattern }) {
  const { ink } = pen;
  if (pattern) {
    const { width, dash } = PATTERNS[pattern];
    return stroke(pen, project(pen, new Path2D(path)), tone, width, dash);
  }
  const pixels = visibleDots(pen.camera, isGuide ? [] : trajectory?.frames ?? line);
  if (!trajectory) {
    const joined = new Path2D();
    for (const { x, y } of pixels) joined.lineTo(x, y);
    return stroke(pen, joined, tone, 1.75, [5, 4]);
  }
  const curve = project(pen, new Path2D(trajectory.path));
  ink.globalAlpha = 0.55;
  if (isGuide) stroke(pen, curve, tone, 1.5, [1, 5]);
  else stroke(pen, curve, tone, 1.75);
  ink.globalAlpha = 1;
  const length = pixels.slice(1)
    .reduce((sum, { x, y }, i) => sum + Math.hypot(x - pixels[i].x, y - pixels[i].y), 0);
  flood(pen, discs(pixels, clamp(0.3 * length / pixels.length, 1.4, 2.6)), tone);
}

/** The mark of a contact, as path data. @param {Point} pixel */
export const diamondAt = ({ x, y }) => `M${x} ${y - 6}l6 6-6 6-6-6Z`;

/** @type {(pen: Pen, mark: Mark) => void} */
function paintMark(pen, mark) {
  const pixel = pen.camera.toScreen(mark);
  const shape = mark.isContact ? new Path2D(diamondAt(pixel)) : discs([pixel], 3.5);
  stroke(pen, shape, 'sky', 3);
  flood(pen, shape, mark.tone);
}

/** @type {(a: Rectangle, b: Rectangle) => boolean} */
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(centre: Point, radius: number) => Rectangle} */
const square = ({ x, y }, radius) =>
  ({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });

/**
 * Puts each label where it covers no other label or handle, and as little of the arcs as it can.
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {(text: string) => number} measure
 */
export function placeLabels(camera, { grips, marks, arcs }, measure) {
  const labels = [...grips.map((grip) => ({ ...grip, ...grip.at })), ...marks]
    .filter((label) => camera.sees(label));
  const taken = labels.map((label) => square(camera.toScreen(label), 9));
  const dots = arcs.flatMap(({ trajectory }) => visibleDots(camera, trajectory?.frames ?? []))
    .map((dot) => square(dot, 3));

  return labels.flatMap(({ text, ...label }) => {
    if (!text) return [];
    const { x, y } = camera.toScreen(label);
    const [width, height] = [measure(text) + 14, 20];
    const flip = label.isLabelBelow ? -1 : 1;
    const places = SIDES.map(([dx, dy]) => ({
      x: clamp(x + dx * (width / 2 + 13) - width / 2, 24, camera.width - width - 4),
      y: clamp(y + flip * dy * 25 - height / 2, 24, camera.height - height - 4),
      width,
      height,
    })).filter((place) => !taken.some((other) => overlap(place, other)));
    const box = places.find((place) => !dots.some((dot) => overlap(place, dot))) ?? places[0];
    if (!box) return [];
    taken.push(box);
    return { box, label: { text, tone: label.tone } };
  });
}

/** @type {(pen: Pen, scene: Scene) => void} */
export function paintArcs(pen, scene) {
  const { ink, camera } = pen;
  for (const arc of scene.arcs.toReversed()) paintArc(pen, arc);
  for (const mark of scene.marks) paintMark(pen, mark);

  setFont(pen, 11.5, 600);
  ink.textAlign = 'center';
  ink.textBaseline = 'middle';
  for (const { box, label } of placeLabels(camera, scene, (text) => ink.measureText(text).width)) {
    const pill = new Path2D();
    pill.roundRect(box.x, box.y, box.width, box.height, 6);
    stroke(pen, pill, 'line', 2);
    flood(pen, pill, 'panel');
    ink.fillStyle = colour(label.tone);
    ink.fillText(label.text, box.x + box.width / 2, box.y + box.height / 2 + 0.5);
  }
}
