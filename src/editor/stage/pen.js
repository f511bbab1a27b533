// A canvas made ready to draw on, in CSS pixels and the theme's colours.

/** @import { Camera } from './camera.js' */

/**
 * @typedef {object} Pen
 * @property {CanvasRenderingContext2D} ink
 * @property {Camera} camera
 * @property {(name: string) => string} colour By its name in theme.css.
 */

/** @type {Map<string, string>} */
const colours = new Map();
let fontFamily = '';

export const forgetColours = () => colours.clear();

/** Clears the canvas. @type {(canvas: HTMLCanvasElement, camera: Camera) => Pen} */
export function penFor(canvas, camera) {
  const width = Math.round(camera.width * devicePixelRatio);
  const height = Math.round(camera.height * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const ink = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  ink.reset();
  ink.scale(devicePixelRatio, devicePixelRatio);
  ink.lineCap = ink.lineJoin = 'round';

  /** A light-dark() pair becomes one colour only where it is used. @param {string} name */
  function colour(name) {
    if (!colours.has(name)) {
      canvas.style.color = `var(--${name})`;
      colours.set(name, getComputedStyle(canvas).color);
    }
    return colours.get(name) ?? '';
  }
  return { ink, camera, colour };
}

/** @type {(pen: Pen, size: number, weight?: number) => void} */
export function setFont({ ink }, size, weight = 400) {
  fontFamily ||= getComputedStyle(ink.canvas).fontFamily;
  ink.font = `${weight} ${size}px ${fontFamily}`;
}

/** A path in the user's coordinates, in pixels. @type {(pen: Pen, path: Path2D) => Path2D} */
export function project({ camera }, path) {
  const projected = new Path2D();
  projected.addPath(path, camera.matrix);
  return projected;
}

/** @type {(pen: Pen, path: Path2D, colour: string, width: number, dash?: number[]) => void} */
export function stroke(pen, path, colour, width, dash = []) {
  pen.ink.strokeStyle = pen.colour(colour);
  pen.ink.lineWidth = width;
  pen.ink.setLineDash(dash);
  pen.ink.stroke(path);
}

/** @type {(pen: Pen, path: Path2D, colour: string) => void} */
export function flood(pen, path, colour) {
  pen.ink.fillStyle = pen.colour(colour);
  pen.ink.fill(path);
}

/** @type {(centres: { x: number, y: number }[], radius: number) => Path2D} */
export function discs(centres, radius) {
  const path = new Path2D();
  for (const { x, y } of centres) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return path;
}
