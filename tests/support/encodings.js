// Encodes a text in each of the ways that editors and shells save files.

function encodeUtf32(text) {
  const codes = [...text].map((character) => character.codePointAt(0));
  const bytes = Buffer.alloc(4 * codes.length);
  for (const [index, code] of codes.entries()) bytes.writeUInt32LE(code, 4 * index);
  return bytes;
}

/** Maps the name of an encoding to a function that turns a string into a Buffer. */
export const encoders = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-16LE': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(text, 'utf16le').swap16(),
  'UTF-32LE': encodeUtf32,
  'UTF-32BE': (text) => encodeUtf32(text).swap32(),
};

/**
 * Returns { description: Buffer } with `text` in each encoding twice: once unchanged, and once as
 * Windows saves it, with a byte-order mark, CRLF line endings and a final line break.
 */
export function savedForms(text) {
  const windows = `\uFEFF${text}\n`.replaceAll('\n', '\r\n');
  return Object.fromEntries(Object.entries(encoders).flatMap(([name, encode]) => [
    [name, encode(text)],
    [`${name} with a mark and CRLF`, encode(windows)],
  ]));
}
