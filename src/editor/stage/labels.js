// Chooses which labels of a scene to show, and where on the stage each goes.
import { pointAt } from '../../client.js';
import { boundingBox, cornersOf } from '../geometry.js';
import { clamp } from '../numbers.js';

/** @import { Point, Rectangle } from '../../client.js' */
/** @import { Mark, Scene, Tone } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */

/** The directions from a point in which its label may go, in order of preference. */
const DIRECTIONS = [[0, -1], [1, -0.8], [-1, -0.8], [0, 1], [1, 0], [-1, 0], [1, 0.8], [-1, 0.8]];

/** A stage that is narrower than this many pixels, as on a phone, has smaller and fewer labels. */
const NARROW_WIDTH = 480;

/** On a narrow stage, labels may cover this share of the part of the level that is in view. */
const MAX_COVERED_SHARE = 0.06;

/**
 * Returns the sizes of a label in pixels. `gap` is from its point to its middle, going up or down.
 * @param {Camera} camera
 */
export const labelStyleOf = ({ width }) => (width < NARROW_WIDTH
  ? { fontSize: 10.5, height: 16, padding: 8, gap: 21 }
  : { fontSize: 11.5, height: 20, padding: 14, gap: 25 });

/**
 * Returns the area that two rectangles have in common.
 * @type {(a: Rectangle, b: Rectangle) => number}
 */
const sharedArea = (a, b) =>
  Math.max(Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x), 0)
  * Math.max(Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y), 0);

/** @type {(box: Rectangle, others: Rectangle[]) => boolean} */
const overlapsAny = (box, others) => others.some((other) => sharedArea(box, other) > 0);

/** @type {(centre: Point, radius: number) => Rectangle} */
const square = ({ x, y }, radius) =>
  ({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });

/**
 * Returns the places that a label may take, in order of preference. `lift` is the height of the
 * body, over whose head a label may go.
 * @type {(camera: Camera, label: Mark, width: number, lift: number) => Rectangle[]}
 */
function placesFor(camera, label, width, lift) {
  const { height, gap } = labelStyleOf(camera);
  const { x, y } = camera.toScreen(label);
  const flip = label.isLabelBelow ? -1 : 1;
  const offsets = DIRECTIONS.map(([dx, dy]) => [dx * (width / 2 + 13), flip * dy * gap]);
  if (flip > 0 && lift < 4 * gap) offsets.splice(1, 0, [0, -lift - height / 2 - 4]);
  return offsets.map(([dx, dy]) => ({
    x: clamp(x + dx - width / 2, 24, camera.width - width - 4),
    y: clamp(y + dy - height / 2, 24, camera.height - height - 4),
    width,
    height,
  }));
}

/**
 * Returns the level's rectangle in pixels if labels must spare it, and the area of it that they may
 * cover.
 * @type {(camera: Camera, scene: Scene) => { level: Rectangle, allowance: number }}
 */
function coverLimitOf(camera, { state }) {
  const stage = { x: 0, y: 0, width: camera.width, height: camera.height };
  if (!state.level || camera.width >= NARROW_WIDTH) return { level: stage, allowance: Infinity };
  const level = boundingBox(cornersOf(state.level.bounds).map((corner) => camera.toScreen(corner)));
  return { level, allowance: MAX_COVERED_SHARE * sharedArea(level, stage) };
}

/**
 * Returns the visible handles and marks. If not all of their labels may be shown, the one that the
 * user has chosen comes first, then those for failures, then the rest.
 * @type {(camera: Camera, scene: Scene, isLimited: boolean) => Mark[]}
 */
function labelledPoints(camera, { handles, marks, focus }, isLimited) {
  const points = [...handles.map((spec) => ({ ...spec, ...spec.at })), ...marks]
    .filter((point) => camera.isVisible(point));
  /** @param {Mark} point */
  const rankOf = ({ x, y, tone }) =>
    (x === focus?.at.x && y === focus.at.y ? 0 : { bad: 1, caution: 2 }[String(tone)] ?? 3);
  return isLimited ? points.sort((a, b) => rankOf(a) - rankOf(b)) : points;
}

/**
 * Positions the labels of the visible handles and marks, in pixels. A label never covers another
 * label, a handle or a mark, and is dropped if it would have to. It avoids the controls on the
 * stage, the arcs, and the body at each start and peak if it can. On a narrow stage, a label that
 * would cover too much of the level is dropped too, unless it is the first.
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {object} picture What else is drawn, in pixels.
 * @param {(text: string) => number} picture.measure Returns the width of a text.
 * @param {Point[]} picture.dots The frame dots of the arcs.
 * @param {(at: Point) => Rectangle} [picture.bodyAt] Returns the body's box at a world point.
 * @param {Rectangle[]} [picture.controls] The controls that float over the stage.
 * @returns {{ box: Rectangle, label: { text: string, tone: Tone } }[]}
 */
export function layOutLabels(camera, scene, { measure, dots, bodyAt, controls = [] }) {
  const { level, allowance } = coverLimitOf(camera, scene);
  const points = labelledPoints(camera, scene, allowance < Infinity);
  const occupied = points.map((point) => square(camera.toScreen(point), 9));
  const bodies = scene.arcs.flatMap(({ trajectory: flight, isGuide }) =>
    (flight && bodyAt && !isGuide ? [pointAt(flight, 0), flight.apex].map(bodyAt) : []));
  const arcs = dots.map((dot) => square(dot, 3));
  /** @param {Rectangle} box */
  const costOf = (box) => 8 * Number(overlapsAny(box, controls))
    + 4 * Number(overlapsAny(box, bodies)) + 2 * Number(overlapsAny(box, arcs))
    + Number(allowance < Infinity && sharedArea(box, level) > 0);
  let covered = 0;

  return points.flatMap((point) => {
    const { text, tone } = point;
    if (!text) return [];
    const width = measure(text) + labelStyleOf(camera).padding;
    const spare = covered === 0 ? Infinity : Math.max(allowance - covered, 0);
    const [box] = placesFor(camera, point, width, bodyAt?.(point).height ?? Infinity)
      .filter((place) => !overlapsAny(place, occupied))
      .filter((place) => sharedArea(place, level) <= spare)
      .sort((a, b) => costOf(a) - costOf(b));
    if (!box) return [];
    occupied.push(box);
    covered += sharedArea(box, level);
    return { box, label: { text, tone } };
  });
}
