// Pan and zoom, by pointer, wheel, two fingers and keys.

/** @import { Point } from '../../client.js' */
/** @import { Camera } from './camera.js' */

export const ZOOM_STEP = 1.3;

/** On the screen. @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 },
};

/** @type {(event: MouseEvent, stage: HTMLElement) => Point} */
export function pixelOf({ clientX, clientY }, stage) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @type {(surface: HTMLElement, camera: Camera, onMove: () => void) => void} */
export function enableNavigation(surface, camera, onMove) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();

  surface.onpointerdown = (event) => {
    if (event.button === 2) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event, surface));
  };
  surface.onpointerup = surface.onpointercancel = (event) => pointers.delete(event.pointerId);
  surface.onpointermove = (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = pixelOf(event, surface);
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

  // On the parent, so that it works over the handles too. A touchpad's pinch comes with ctrlKey.
  surface.parentElement?.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    const speed = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.0015;
    camera.zoom(Math.exp(-pixels * speed), pixelOf(event, surface));
    onMove();
  }, { passive: false });

  surface.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    camera.pan(-40 * arrow.x, -40 * arrow.y);
    onMove();
  };
}
