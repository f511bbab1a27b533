// Pointer and keyboard input on the stage's background: panning, zooming and clicking. The
// draggable handles are in handles.js.
import { byId } from '../dom.js';
import { floorPowerOfTen, roundTo } from '../numbers.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';

/** @import { Point } from '../../client.js' */
/** @import { Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */

/** The factor by which one press of a zoom button or key changes the scale. */
export const ZOOM_STEP = 1.3;

/**
 * The direction of each arrow key on the screen, where y points down.
 * @type {Record<string, Point | undefined>}
 */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 },
};

/**
 * Returns the pointer's position in CSS pixels from the element's top left corner.
 * @type {(event: MouseEvent, stage: HTMLElement) => Point}
 */
export function pixelOf({ clientX, clientY }, stage) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/**
 * Lets the user pan and zoom the camera by dragging, the wheel, a pinch or the arrow keys. `onMove`
 * is called after every change.
 * @type {(element: HTMLElement, camera: Camera, onMove: () => void) => void}
 */
export function enableNavigation(element, camera, onMove) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();

  element.onpointerdown = (event) => {
    if (event.button === 2) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event, element));
  };
  element.onpointerup = element.onpointercancel = (event) => pointers.delete(event.pointerId);
  element.onpointermove = (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = pixelOf(event, element);
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    pointers.set(event.pointerId, to);
    camera.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
    if (other) {
      /** @param {Point} finger */
      const spread = (finger) => Math.max(Math.hypot(finger.x - other.x, finger.y - other.y), 1);
      camera.zoom(spread(to) / spread(from), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    }
    onMove();
  };

  // The listener is on the parent so that it works over the handles too. A touchpad pinch arrives
  // as a wheel event with ctrlKey set.
  element.parentElement?.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    const speed = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.0015;
    camera.zoom(Math.exp(-pixels * speed), pixelOf(event, element));
    onMove();
  }, { passive: false });

  element.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    camera.pan(-40 * arrow.x, -40 * arrow.y);
    onMove();
  };
}

/**
 * A press that moves DRAG_THRESHOLD pixels or more is a pan and not a click. A click selects what
 * is within CLICK_RADIUS pixels.
 */
const [DRAG_THRESHOLD, CLICK_RADIUS] = [5, 16];

/**
 * Receives a click's position and its selection radius, both in world units.
 * @typedef {(at: Point, radius: number) => unknown} ClickHandler
 */

/**
 * Passes clicks on the stage to the scene. Enter counts as a click in the centre. It returns a
 * function that sends clicks to another handler instead, until it is called without one.
 * @type {(camera: Camera, sceneOf: () => Scene | undefined) => (clickHandler?: ClickHandler) =>
 *   void}
 */
export function enableClicks(camera, sceneOf) {
  const world = byId('world');
  /** @type {ClickHandler | undefined} */
  let clickHandler;
  let pressed = { x: 0, y: 0 };

  /** @param {Point} pixel */
  function click(pixel) {
    const { x, y } = camera.toWorld(pixel);
    const step = floorPowerOfTen(5 / camera.scale);
    const [at, radius] = [{ x: roundTo(x, step), y: roundTo(y, step) },
      CLICK_RADIUS / camera.scale];
    if (clickHandler) return clickHandler(at, radius);
    const changes = sceneOf()?.click?.(at, radius);
    if (changes) store.apply((state) => edit(state, changes));
  }

  world.addEventListener('pointerdown', (event) => (pressed = pixelOf(event, world)));
  world.onclick = (event) => {
    const pixel = pixelOf(event, world);
    if (Math.hypot(pixel.x - pressed.x, pixel.y - pressed.y) < DRAG_THRESHOLD) click(pixel);
  };
  world.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') click({ x: camera.width / 2, y: camera.height / 2 });
  });

  return (next) => {
    clickHandler = next;
    world.classList.toggle('placing', Boolean(next));
    if (next) world.focus({ preventScroll: true });
  };
}
