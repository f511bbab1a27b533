// How numbers are rounded and shown.

/** Without the noise of binary fractions, and never -0. @param {number} value */
export const tidy = (value, digits = 12) => Number(value.toPrecision(digits)) + 0;

/** @type {(value: number, step: number) => number} */
export const roundTo = (value, step) => tidy(Math.round(value / step) * step);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The greatest power of ten that is not above `value`. @param {number} value */
export const decade = (value) => 10 ** Math.floor(Math.log10(value));

/** For reading: `digits` significant ones, and all those before the point. @param {number} value */
export const brief = (value, digits = 4) =>
  Math.abs(value) >= 10 ** digits ? Math.round(value) : tidy(roundTo(value, 1e-9), digits);

/** @param {number} value */
export const show = (value, digits = 4) => String(brief(value, digits)).replace('-', '−');

/** A name from the API, as a caption. @param {string} name */
export const caption = (name) => name[0].toUpperCase() + name.slice(1).replaceAll('_', ' ');
