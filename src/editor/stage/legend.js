// The legend that names a scene's lines, on the stage and in the exported SVG.
import { html, svg } from '../dom.js';
import { PATTERNS } from './outlines.js';

/** @import { Arc, Scene } from '../views/scene.js' */

const DOT_STYLE = { width: 8, sample: 'M14 4h0' };
const DASHED_STYLE = { width: 2, dash: [3, 5], sample: 'M1 4h19' };

/**
 * Creates a short sample of an arc's line style, as an SVG path in a box of 20 by 8.
 * @type {(arc: Arc, attributes?: object) => SVGElement}
 */
export function legendSample({ pattern, line }, attributes) {
  /** @type {typeof PATTERNS[string]} */
  const { width, dash, sample } = pattern ? PATTERNS[pattern] : line ? DASHED_STYLE : DOT_STYLE;
  return svg('path', {
    'd': sample, 'fill': 'none', 'stroke-width': width, 'stroke-dasharray': dash?.join(' '),
    ...attributes,
  });
}

/** @type {Arc} */
const SHADOW_ENTRY = { name: 'Shadow', tone: 'muted', line: [] };

/**
 * Returns the arcs that have a name, and then an entry for the shadows if there are any.
 * @param {Scene} scene
 */
export const legendEntriesOf = ({ arcs }) =>
  [...arcs.filter(({ name }) => name), ...arcs.some(({ shadow }) => shadow) ? [SHADOW_ENTRY] : []];

/**
 * Creates a list item for each entry of the legend.
 * @param {Scene} scene
 */
export const legendOf = (scene) => legendEntriesOf(scene).map((arc) =>
  html('li', { 'data-tone': arc.tone },
    svg('svg', { 'viewBox': '0 0 20 8', 'aria-hidden': 'true' }, legendSample(arc)), arc.name));
