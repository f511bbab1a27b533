// Paints one frame of a run: the platforms, the doors that are still shut, what is left to collect,
// the trail of the last jumps, and the character.
import { boxPath, centreOf } from '../geometry.js';
import { colour, discs, fillPath, setFont, strokePath, toScreenPath } from '../stage/canvas.js';
import { upSign } from '../state/edit.js';
import { bodyOf } from '../views/request.js';
import { formatLength } from '../views/scene.js';
import { platformBoxAt } from './layout.js';
import { jumpsOf } from './run.js';

/** @import { Rectangle } from '../../client.js' */
/** @import { Painter } from '../stage/canvas.js' */
/** @import { State } from '../state/store.js' */
/** @import { Run } from './run.js' */

/** The opacity of each jump in the trail, from the newest to the oldest. */
const TRAIL_OPACITIES = [1, 0.6, 0.3];

/** The smallest width and height of the drawn body, in pixels. */
const MIN_BODY_SIZE = 6;

/**
 * Paints the moving platforms and the shut doors. With `withItems` it also paints the goals and
 * keys that have not been collected, and the exits and springs.
 * @type {(painter: Painter, run: Run, frame: number, withItems: boolean) => void}
 */
export function paintFixtures(painter, { layout, events, frames }, frame, withItems) {
  const gone = new Set(events.filter((event) => event.frame <= frame)
    .map(({ kind, index }) => `${kind} ${index}`));
  /** @param {string} kind */
  const placesOf = (kind) => layout.places.filter((place) => place.kind === kind);
  /** @param {string} kind */
  const left = (kind) => placesOf(kind).filter(({ index }) => !gone.has(`${kind} ${index}`));
  /** @param {Rectangle[]} boxes */
  const shapeOf = (boxes) => toScreenPath(painter, new Path2D(boxes.map(boxPath).join('')));

  const platforms = shapeOf(layout.platforms.map((each) => platformBoxAt(each, frames[frame].t)));
  fillPath(painter, platforms, 'caution');
  strokePath(painter, platforms, 'caution', 2);
  fillPath(painter, shapeOf(left('door')), 'ghost');
  if (!withItems) return;
  fillPath(painter, shapeOf(placesOf('spring')), 'main');
  const items = { caution: left('goal'), ghost: left('key'), good: placesOf('exit') };
  for (const [tone, places] of Object.entries(items)) {
    const centres = places.map((place) => painter.camera.toScreen(centreOf(place)));
    fillPath(painter, discs(centres, 5), tone);
  }
  strokePath(painter, shapeOf(items.good), 'good', 2);
}

/**
 * Paints a dot for each frame of the last jumps, and the height of each jump at its top.
 * @type {(painter: Painter, run: Run, frame: number, state: State) => void}
 */
export function paintTrail(painter, run, frame, state) {
  const { context, camera } = painter;
  const up = upSign(state);
  setFont(painter, 11.5, 600);
  context.textAlign = 'center';
  const jumps = jumpsOf(run, frame).slice(-TRAIL_OPACITIES.length).reverse();
  /** @type {{ x: number, y: number }[]} */
  const labels = [];
  for (const [age, { first, last }] of jumps.entries()) {
    const frames = run.frames.slice(first, last + 1);
    context.globalAlpha = TRAIL_OPACITIES[age];
    fillPath(painter, discs(frames.map((at) => camera.toScreen(at)), 2), 'main');
    const top = frames.reduce((best, at) => ((at.y - best.y) * up > 0 ? at : best));
    const { x, y } = camera.toScreen(top);
    const isCovered = labels.some((at) => Math.abs(at.x - x) < 56 && Math.abs(at.y - y) < 14);
    if (last === frame || top === frames[0] || isCovered) continue;
    labels.push({ x, y });
    context.fillStyle = colour('main');
    context.fillText(formatLength((top.y - frames[0].y) * up, state), x, y - 8);
  }
  context.globalAlpha = 1;
}

/**
 * Paints the character at the size of its hit box. It is red in the frame in which it dies.
 * @type {(painter: Painter, run: Run, frame: number, state: State) => void}
 */
export function paintPlayer(painter, { frames, outcome }, frame, state) {
  const { scale } = painter.camera;
  const body = bodyOf(state);
  const [width, height] = [body.width, body.height]
    .map((size) => Math.max(size * scale, MIN_BODY_SIZE));
  const { x, y } = painter.camera.toScreen(frames[frame]);
  const shape = new Path2D();
  shape.roundRect(x - width / 2, y - height, width, height, Math.min(width, height) * 0.2);
  const isDead = frame === frames.length - 1 && (outcome === 'hazard' || outcome === 'fell');
  strokePath(painter, shape, 'sky', 2.5);
  fillPath(painter, shape, isDead ? 'bad' : 'second');
  const gaze = Math.sign(frames[frame].vx) * width * 0.12;
  const eyes = [-1, 1].map((side) => ({ x: x + gaze + side * width * 0.17, y: y - height * 0.68 }));
  fillPath(painter, discs(eyes, Math.min(width, height) * 0.1), 'sky');
}
