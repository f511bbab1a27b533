// Parses, rounds and formats the numbers that the user types and reads.

/**
 * Rounds to `digits` significant digits. The default removes floating-point noise, as in
 * 0.30000000000000004. It never returns -0.
 * @param {number} value
 */
export const roundDigits = (value, digits = 12) => Number(value.toPrecision(digits)) + 0;

/**
 * Rounds to the nearest multiple of `step`.
 * @type {(value: number, step: number) => number}
 */
export const roundTo = (value, step) => roundDigits(Math.round(value / step) * step);

/**
 * Limits a value to the range from `min` to `max`.
 * @type {(value: number, min: number, max: number) => number}
 */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/**
 * Returns the greatest power of ten that is not above `value`, which must be positive.
 * @param {number} value
 */
export const floorPowerOfTen = (value) => 10 ** Math.floor(Math.log10(value));

/**
 * Rounds to `digits` significant digits, but keeps every digit before the decimal point. Magnitudes
 * under 5e-10 become 0.
 * @param {number} value
 */
export const roundForDisplay = (value, digits = 4) =>
  Math.abs(value) >= 10 ** digits ? Math.round(value) : roundDigits(roundTo(value, 1e-9), digits);

/**
 * Formats a number for display, rounded by roundForDisplay and with a typographic minus sign.
 * @param {number} value
 */
export const formatNumber = (value, digits = 4) =>
  String(roundForDisplay(value, digits)).replace('-', '−');

/**
 * Rounds to `digits` significant digits: up if `direction` is 1, and down if it is -1.
 * @type {(value: number, direction: number, digits: number) => number}
 */
export function roundToward(value, direction, digits) {
  if (value === 0) return 0;
  const step = floorPowerOfTen(Math.abs(value)) / 10 ** (digits - 1);
  return roundDigits(direction * Math.ceil(roundDigits(direction * value / step)) * step);
}

/**
 * Parses a typed number, which may use a decimal point or comma and may include its unit. It
 * returns an error message instead if the text is not a number, or is ambiguous like "1,250".
 * @type {(typed: string, unit: string) => number | string}
 */
export function parseNumber(typed, unit) {
  const text = typed.replace(unit, '').normalize('NFKC').trim()
    .replace(/^[−–]/, '-').replace('٫', '.');
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return `Write ${text.replace(',', '')} or ${text.replace(',', '.')}: the comma could mean `
      + 'either.';
  }
  const isNumber = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text);
  const value = Number(text.replace(',', '.'));
  return isNumber && Number.isFinite(value) ? value : 'Enter a number, such as 3.5.';
}
