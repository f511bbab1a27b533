// Drawing helpers for the stage's canvases. They work in CSS pixels, and take colours by their
// names in theme.css.
import { byId } from '../dom.js';

/** @import { Camera } from './camera.js' */

/**
 * A canvas context that is ready to draw on, and the camera to draw with.
 * @typedef {object} Painter
 * @property {CanvasRenderingContext2D} context
 * @property {Camera} camera
 */

/** @type {Map<string, string>} */
const colourCache = new Map();
let fontFamily = '';

/** Clears the cached colours. Call it when the theme changes. */
export const clearColourCache = () => colourCache.clear();

/**
 * Returns the current value of the colour `--NAME` in theme.css. It is read back from an element,
 * so that the browser resolves light-dark() to a single colour.
 * @param {string} name
 */
export function colour(name) {
  if (!colourCache.has(name)) {
    const canvas = byId('world');
    canvas.style.color = `var(--${name})`;
    colourCache.set(name, getComputedStyle(canvas).color);
  }
  return colourCache.get(name) ?? '';
}

/**
 * Clears a canvas, sizes it for the camera and the device pixel ratio, and returns its painter.
 * @type {(canvas: HTMLCanvasElement, camera: Camera) => Painter}
 */
export function beginPainting(canvas, camera) {
  const width = Math.round(camera.width * devicePixelRatio);
  const height = Math.round(camera.height * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineCap = context.lineJoin = 'round';
  return { context, camera };
}

/**
 * Selects the page's font at a size in pixels.
 * @type {(painter: Painter, size: number, weight?: number) => void}
 */
export function setFont({ context }, size, weight = 400) {
  fontFamily ||= getComputedStyle(context.canvas).fontFamily;
  context.font = `${weight} ${size}px ${fontFamily}`;
}

/**
 * Returns a copy of a path, converted from world coordinates to pixels.
 * @type {(painter: Painter, path: Path2D) => Path2D}
 */
export function toScreenPath({ camera }, path) {
  const projected = new Path2D();
  projected.addPath(path, camera.matrix);
  return projected;
}

/**
 * Strokes a path in a theme colour. `width` and `dash` are in pixels.
 * @type {(painter: Painter, path: Path2D, tone: string, width: number, dash?: number[]) => void}
 */
export function strokePath(painter, path, tone, width, dash = []) {
  painter.context.strokeStyle = colour(tone);
  painter.context.lineWidth = width;
  painter.context.setLineDash(dash);
  painter.context.stroke(path);
}

/**
 * Fills a path with a theme colour.
 * @type {(painter: Painter, path: Path2D, tone: string) => void}
 */
export function fillPath(painter, path, tone) {
  painter.context.fillStyle = colour(tone);
  painter.context.fill(path);
}

/**
 * Returns a path made of one circle around each centre.
 * @type {(centres: { x: number, y: number }[], radius: number) => Path2D}
 */
export function discs(centres, radius) {
  const path = new Path2D();
  for (const { x, y } of centres) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return path;
}
