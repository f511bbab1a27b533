// Between the user's coordinates and the stage's CSS pixels.
import { clamp } from '../numbers.js';

/** @import { Point, Rectangle } from '../../client.js' */

/** Pixels kept free around what is fitted, for rulers, labels and the floating controls. */
const MARGIN = { left: 52, right: 36, top: 84, bottom: 48 };

const SCALES = /** @type {const} */ ([1e-7, 1e6]);

export class Camera {
  width = 1;
  height = 1;
  /** The point in the middle of the stage. */
  centre = { x: 0, y: 0 };
  /** Pixels to a unit. */
  scale = 1;
  /** 1 if y grows upward, else -1. */
  up = -1;

  /** @param {Point} point */
  toScreen({ x, y }) {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 - (y - this.centre.y) * this.scale * this.up,
    };
  }

  /** @param {Point} pixel */
  toWorld({ x, y }) {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y - (y - this.height / 2) / this.scale * this.up,
    };
  }

  /** The same as toScreen, for paths. */
  get matrix() {
    const { x, y } = this.toScreen({ x: 0, y: 0 });
    return new DOMMatrix([this.scale, 0, 0, -this.scale * this.up, x, y]);
  }

  /** Moves the picture by so many pixels. @type {(dx: number, dy: number) => void} */
  pan(dx, dy) {
    this.centre = this.toWorld({ x: this.width / 2 - dx, y: this.height / 2 - dy });
  }

  /** What is under `pixel` stays there. @param {number} factor */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const anchor = this.toWorld(pixel);
    this.scale = clamp(this.scale * factor, ...SCALES);
    const moved = this.toScreen(anchor);
    this.pan(pixel.x - moved.x, pixel.y - moved.y);
  }

  /** The scale at which `box` just fits. @param {Rectangle} box */
  scaleFor(box) {
    const width = Math.max(this.width - MARGIN.left - MARGIN.right, 1);
    const height = Math.max(this.height - MARGIN.top - MARGIN.bottom, 1);
    return Math.min(width / box.width, height / box.height);
  }

  /** @param {Rectangle} box */
  fit(box) {
    this.scale = clamp(this.scaleFor(box), ...SCALES);
    this.centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    this.pan((MARGIN.left - MARGIN.right) / 2, (MARGIN.top - MARGIN.bottom) / 2);
  }

  /** @param {Point} point */
  sees(point) {
    const { x, y } = this.toScreen(point);
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }
}
