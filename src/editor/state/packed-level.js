// Packs a /level reply as text for a permalink, and unpacks it.

/** @import { Level } from '../../client.js' */

/**
 * The longest packed level, in characters. Browsers accept longer URLs, but mail and chat programs
 * often do not.
 */
const MAX_PACKED_LENGTH = 16_000;

/** @type {(data: BlobPart, stream: CompressionStream | DecompressionStream) => Response} */
const pipe = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

/**
 * Encodes a level as JSON, then zlib, then base64url. Resolves to undefined if it is too long.
 * @param {Level} level
 */
async function encodeLevel(level) {
  const bytes = await pipe(JSON.stringify(level), new CompressionStream('deflate')).arrayBuffer();
  if (bytes.byteLength * 4 / 3 > MAX_PACKED_LENGTH) return undefined;
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/**
 * Packs a /level reply as text for a permalink. Layer parts and options are left out, since they
 * are useless without the files. If the text is too long, the markers are left out too. `packed` is
 * undefined if it is still too long.
 * @param {Level} level
 */
export async function packLevel(level) {
  const layers = level.layers.map((layer) => ({ ...layer, parts: undefined }));
  const stripped = { ...level, layers, options: undefined };
  const whole = await encodeLevel(stripped);
  const packed = whole ?? await encodeLevel({ ...stripped, markers: undefined });
  return { packed, packsMarkers: whole !== undefined };
}

/**
 * Checks the parts of a level that the page itself reads. The service checks the rest. It may throw
 * if one of them is missing.
 * @param {any} level
 */
function isLevel(level) {
  /** @param {any} box */
  const isBox = (box) => [box.x, box.y, box.width, box.height].every(Number.isFinite);
  /** @param {any} solid */
  const isSolid = (solid) => ('points' in solid
    ? solid.points.every((/** @type {any} */ [x, y]) => Number.isFinite(x + y))
    : isBox(solid));
  return isBox(level.bounds) && level.solids.every(isSolid);
}

/**
 * Decodes the text that packLevel made.
 * @param {string} text
 * @returns {Promise<Level | undefined>} Undefined if the text is damaged or too long.
 */
export async function unpackLevel(text) {
  if (text.length > MAX_PACKED_LENGTH) return undefined;
  try {
    const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const level = await pipe(bytes, new DecompressionStream('deflate')).json();
    return isLevel(level) ? level : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Returns a short text that differs between levels that play differently: the FNV-1a hash of their
 * shapes and markers.
 * @param {Level} level
 */
export function checksumOf({ bounds, solids, hazards, ladders, markers }) {
  let hash = 0x811c9dc5;
  const text = JSON.stringify([bounds, solids, hazards, ladders, markers]);
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}
