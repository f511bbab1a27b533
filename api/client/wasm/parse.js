// Parses a reply. JSON.parse takes longer over a jump's frames than everything else in the call
// together, so the frames at the end of a reply are read here. The result is always the same as
// that of JSON.parse, which still handles any text that does not have the usual form.

const FRAMES = ',"frames":[';
const END = ']}\n';

// The ASCII codes of the characters in and around a number.
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const CLOSING_BRACE = 125;

// Within these limits each part of a number fits in 32 bits, and the number is the quotient of two
// exact doubles, so it is rounded only once.
const MAX_WHOLE_DIGITS = 9;
const MAX_DECIMALS = 6;
const POWERS_OF_TEN = new Float64Array([1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6]);

/** The text before each number of a frame. */
const KEYS = ['{"t":', ',"x":', ',"y":', ',"vx":', ',"vy":', ',"step_vy":'];
const KEY_LENGTHS = Uint8Array.from(KEYS, (key) => key.length);
const FIRST_FRAME = new RegExp(`^\\${KEYS.join('[-.\\d]+')}`);

const encoder = new TextEncoder();
/** Holds the text of the frames, because bytes are quicker to read than a string's characters. */
const bytes = new Uint8Array(128 << 10);
const values = new Float64Array(KEYS.length);

/**
 * Reads the number at `at` in `bytes` into `values[column]`. Returns the index after it, or -1 if
 * it has too many digits.
 * @type {(at: number, column: number) => number}
 */
function readNumber(at, column) {
  const isNegative = bytes[at] === MINUS;
  const start = isNegative ? ++at : at;
  let digit, whole = 0, part = 0;
  for (; (digit = bytes[at] - ZERO) >= 0 && digit < 10; at++) whole = 10 * whole + digit | 0;
  if (at - start > MAX_WHOLE_DIGITS) return -1;
  let value = whole;
  if (bytes[at] === POINT) {
    const point = ++at;
    for (; (digit = bytes[at] - ZERO) >= 0 && digit < 10; at++) part = 10 * part + digit | 0;
    if (at - point > MAX_DECIMALS) return -1;
    value = (whole * POWERS_OF_TEN[at - point] + part) / POWERS_OF_TEN[at - point];
  }
  values[column] = isNegative ? -value : value;
  return at;
}

/**
 * Reads frames that go on to the end of the reply, or returns undefined. All frames of a list have
 * the same keys, so only those of the first are compared.
 * @type {(text: string) => import('../client.js').Frame[] | undefined}
 */
function readFrames(text) {
  if (text.length > bytes.length || !FIRST_FRAME.test(text)) return undefined;
  encoder.encodeInto(text, bytes);
  const frames = [];
  let at = 0;
  do {
    for (let column = 0; column < KEY_LENGTHS.length; column++) {
      at = readNumber(at + KEY_LENGTHS[column], column);
      const follower = column + 1 < KEY_LENGTHS.length ? COMMA : CLOSING_BRACE;
      if (at < 0 || bytes[at] !== follower) return undefined;
    }
    frames.push({
      t: values[0], x: values[1], y: values[2], vx: values[3], vy: values[4], step_vy: values[5],
    });
    at += 2;
  } while (bytes[at - 1] === COMMA);
  return text.slice(at - 1) === END ? frames : undefined;
}

/** @type {(text: string) => any} */
export function parseReply(text) {
  const start = text.endsWith(END) ? text.indexOf(FRAMES) : -1;
  const frames = start >= 0 && readFrames(text.slice(start + FRAMES.length));
  if (!frames) return JSON.parse(text);
  const reply = JSON.parse(`${text.slice(0, start)}}`);
  reply.frames = frames;
  return reply;
}
