// A click on the stage, as against a pan: it places what is waiting to be placed, or chooses.
import { byId } from '../dom.js';
import { decade, roundTo } from '../numbers.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { pixelOf } from './navigate.js';

/** @import { Point } from '../../client.js' */
/** @import { Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */

/** In pixels: how far the pointer may move in a click, and how far off a click may be. */
const [WOBBLE, RADIUS] = [5, 16];

/** @typedef {(at: Point, radius: number) => unknown} Taker Both are in the level's units. */

/** @type {(camera: Camera, sceneOf: () => Scene | undefined) => (taker?: Taker) => void} */
export function enableClicks(camera, sceneOf) {
  const world = byId('world');
  /** @type {Taker | undefined} */
  let taker;
  let pressed = { x: 0, y: 0 };

  /** @param {Point} pixel */
  function click(pixel) {
    const { x, y } = camera.toWorld(pixel);
    const step = decade(5 / camera.scale);
    const [at, radius] = [{ x: roundTo(x, step), y: roundTo(y, step) }, RADIUS / camera.scale];
    if (taker) return taker(at, radius);
    const changes = sceneOf()?.click?.(at, radius);
    if (changes) store.apply((state) => edit(state, changes));
  }

  world.addEventListener('pointerdown', (event) => (pressed = pixelOf(event, world)));
  world.onclick = (event) => {
    const pixel = pixelOf(event, world);
    if (Math.hypot(pixel.x - pressed.x, pixel.y - pressed.y) < WOBBLE) click(pixel);
  };
  world.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') click({ x: camera.width / 2, y: camera.height / 2 });
  });

  return (next) => {
    taker = next;
    world.classList.toggle('placing', Boolean(next));
    if (next) world.focus({ preventScroll: true });
  };
}
