// The key to a scene's lines, for the stage and for the exported picture.
import { html, svg } from '../dom.js';
import { PATTERNS } from './outlines.js';

/** @import { Arc, Scene } from '../views/scene.js' */

const DOT = { width: 8, sample: 'M14 4h0' };
const DASHES = { width: 2, dash: [3, 5], sample: 'M1 4h19' };

/** A bit of the arc's line, in a box of 20 by 8. @type {(arc: Arc, more?: object) => SVGElement} */
export function sampleOf({ pattern, line }, more) {
  /** @type {typeof PATTERNS[string]} */
  const { width, dash, sample } = pattern ? PATTERNS[pattern] : line ? DASHES : DOT;
  return svg('path', {
    'd': sample, 'fill': 'none', 'stroke-width': width, 'stroke-dasharray': dash?.join(' '),
    ...more,
  });
}

/** @param {Scene} scene */
export const legendOf = ({ arcs }) => arcs.map((arc) => arc.name
  && html('li', { 'data-tone': arc.tone },
    svg('svg', { 'viewBox': '0 0 20 8', 'aria-hidden': 'true' }, sampleOf(arc)), arc.name));
