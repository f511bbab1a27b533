// What the camera shows when it follows a scene, and when it must look again.
import { boxAround, cornersOf } from '../geometry.js';
import { pointsOf } from './paint-arcs.js';

/** @import { Rectangle } from '../../client.js' */
/** @import { Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */

/** A whole level is shown if that leaves the arcs this share of the size they could have. */
const LEAST_SHARE = 0.7;

/** The camera comes closer once the arcs could be this many times as large. */
const SLACK = 2.5;

/** When this changes, the old view of the stage means nothing. @param {Scene} scene */
export const settingOf = ({ state: { view, project, level, values } }) =>
  JSON.stringify([view, project?.name, level?.name, values.unit, values.y_axis]);

/** @type {(scene: Scene, camera: Camera) => Rectangle} */
export function frameOf(scene, camera) {
  const { level, values } = scene.state;
  const points = pointsOf(scene);
  const cellsAround = level && Math.min(camera.width, camera.height) > 500 ? 3.5 : 1;
  const cell = Number(values.cell);
  const arcs = points.length > 1
    ? boxAround(points, cellsAround * cell)
    : boxAround([points[0] ?? { x: 0, y: 0 }], 8 * cell);
  const all = level && boxAround([...points, ...cornersOf(level.bounds)]);
  return all && camera.scaleFor(all) > LEAST_SHARE * camera.scaleFor(arcs) ? all : arcs;
}

/** Partly out of view, or too small. @type {(scene: Scene, camera: Camera) => boolean} */
export const isLost = (scene, camera) => !pointsOf(scene).every((point) => camera.sees(point))
  || camera.scaleFor(frameOf(scene, camera)) > SLACK * camera.scale;
