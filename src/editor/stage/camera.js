// The stage's pan and zoom. It converts between world coordinates, which are in the user's unit,
// and CSS pixels measured from the stage's top left corner.
import { centreOf } from '../geometry.js';
import { clamp } from '../numbers.js';

/** @import { Point, Rectangle } from '../../client.js' */

/** The pixels that `fit` leaves free for the rulers, the labels and the floating controls. */
const VIEW_MARGIN = { left: 52, right: 36, top: 84, bottom: 48 };

/** The minimum and maximum zoom, in pixels per world unit. */
const SCALE_RANGE = /** @type {const} */ ([1e-7, 1e6]);

/** A viewport of `width` by `height` CSS pixels onto the world. */
export class Camera {
  width = 1;
  height = 1;
  /** The world point at the centre of the stage. */
  centre = { x: 0, y: 0 };
  /** The zoom, in pixels per world unit. */
  scale = 1;
  /** 1 if the world's y axis points up, and -1 if it points down. */
  up = -1;

  /**
   * Converts a world point to pixels.
   * @param {Point} point
   */
  toScreen({ x, y }) {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 - (y - this.centre.y) * this.scale * this.up,
    };
  }

  /**
   * Converts a pixel position to a world point.
   * @param {Point} pixel
   */
  toWorld({ x, y }) {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y - (y - this.height / 2) / this.scale * this.up,
    };
  }

  /** The transform of toScreen as a matrix, for transforming whole paths. */
  get matrix() {
    const { x, y } = this.toScreen({ x: 0, y: 0 });
    return new DOMMatrix([this.scale, 0, 0, -this.scale * this.up, x, y]);
  }

  /**
   * Moves the picture right by `dx` pixels and down by `dy` pixels.
   * @type {(dx: number, dy: number) => void}
   */
  pan(dx, dy) {
    this.centre = this.toWorld({ x: this.width / 2 - dx, y: this.height / 2 - dy });
  }

  /**
   * Multiplies the scale by `factor`. The world point under `pixel` stays in the same position.
   * @param {number} factor
   */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const anchor = this.toWorld(pixel);
    this.scale = clamp(this.scale * factor, ...SCALE_RANGE);
    const moved = this.toScreen(anchor);
    this.pan(pixel.x - moved.x, pixel.y - moved.y);
  }

  /**
   * Returns the scale at which a world rectangle just fits inside the margins.
   * @param {Rectangle} box
   */
  scaleFor(box) {
    const width = Math.max(this.width - VIEW_MARGIN.left - VIEW_MARGIN.right, 1);
    const height = Math.max(this.height - VIEW_MARGIN.top - VIEW_MARGIN.bottom, 1);
    return Math.min(width / box.width, height / box.height);
  }

  /**
   * Pans and zooms so that a world rectangle just fits inside the margins.
   * @param {Rectangle} box
   */
  fit(box) {
    this.scale = clamp(this.scaleFor(box), ...SCALE_RANGE);
    this.centre = centreOf(box);
    this.pan((VIEW_MARGIN.left - VIEW_MARGIN.right) / 2,
      (VIEW_MARGIN.top - VIEW_MARGIN.bottom) / 2);
  }

  /**
   * Pans as little as it takes to keep a world point in the middle third of the stage.
   * @param {Point} point
   */
  track(point) {
    const { x, y } = this.toScreen(point);
    this.pan(clamp(x, this.width / 3, this.width * 2 / 3) - x,
      clamp(y, this.height / 3, this.height * 2 / 3) - y);
  }

  /**
   * Returns whether a world point is on the stage.
   * @param {Point} point
   */
  isVisible(point) {
    const { x, y } = this.toScreen(point);
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }
}

/** The camera of the page's one stage. */
export const stageCamera = new Camera();
