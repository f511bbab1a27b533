// The things that fly, at one instant.
import { pointAt } from '../../client.js';
import { bodyOf } from '../views/request.js';
import { discs, flood, stroke } from './pen.js';

/** @import { Flight, Scene } from '../views/scene.js' */
/** @import { Pen } from './pen.js' */

/** In pixels, so that a body of no size still shows. */
const LEAST_SIZE = 8;

/** Seconds for which a jumper is squashed by its landing. */
const SQUASH_TIME = 0.18;

/**
 * Height as a share of the hit box: for show only.
 * @type {(arc: Flight, t: number) => number}
 */
function stretchAt(arc, t) {
  const since = t - arc.duration;
  if (since >= 0) return 1 - 0.25 * Math.max(0, 1 - since / SQUASH_TIME);
  const launch = Math.abs(pointAt(arc, 0).vy);
  return t > 0 && launch > 0 ? 1 + 0.12 * Math.min(1, Math.abs(pointAt(arc, t).vy) / launch) : 1;
}

/** @type {(pen: Pen, scene: Scene, t: number) => void} */
export function paintBodies(pen, { arcs, state, target }, t) {
  const { ink, camera } = pen;
  const body = bodyOf(state);
  const width = Math.max(body.width * camera.scale, LEAST_SIZE);
  const height = Math.max(body.height * camera.scale, LEAST_SIZE);
  const isJumper = state.view === 'jump' || state.view === 'reach';

  if (target) {
    const until = Math.min(t, Math.max(0, ...arcs.map((arc) => arc.trajectory?.duration ?? 0)));
    const { x, y, vx, vy } = target;
    const at = camera.toScreen({ x: x + vx * until, y: y + vy * until });
    stroke(pen, discs([at], 9), 'text', 2.5);
  }
  for (const { trajectory, tone, isGuide } of arcs.toReversed()) {
    if (!trajectory || isGuide) continue;
    const { x, y } = camera.toScreen(pointAt(trajectory, t));
    const stretch = isJumper ? stretchAt(trajectory, t) : 1;
    ink.save();
    ink.transform(1 / stretch, 0, 0, stretch, x, y);
    const shape = new Path2D();
    shape.roundRect(-width / 2, -height, width, height, width * (isJumper ? 0.28 : 0.5));
    stroke(pen, shape, 'sky', 2.5);
    flood(pen, shape, tone);
    if (isJumper) {
      const gaze = Math.sign(pointAt(trajectory, t).vx || pointAt(trajectory, 0).vx)
        * width * 0.12;
      const eyes = [-1, 1].map((side) => ({ x: gaze + side * width * 0.17, y: -height * 0.68 }));
      flood(pen, discs(eyes, Math.min(width, height) * 0.1), 'sky');
    }
    ink.restore();
  }
}
