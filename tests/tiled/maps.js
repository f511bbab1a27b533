// Writes Tiled maps for tests. A map is described as in Tiled's JSON, with cells as plain arrays.
import { deflateSync, gzipSync } from 'node:zlib';
import { seeded, times } from '../support/random.js';

/** The flip flags of a Tiled cell. */
export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const TRANSPOSE = 0x20000000;

export { times };

/** Returns a rectangle, with any further members from `more`. */
export const box = (x, y, width, height, more) => ({ x, y, width, height, ...more });

/** Returns a `properties` member that holds one boolean property. */
export const flag = (name, value = true) => ({ properties: [{ name, type: 'bool', value }] });

/** Returns the `polygon` member of an object, from [x, y] pairs. */
export const polygon = (...points) => ({ polygon: points.map(([x, y]) => ({ x, y })) });

/** Returns the `polyline` member of an object, from [x, y] pairs. */
export const polyline = (...points) => ({ polyline: polygon(...points).polygon });

/** Returns a tileset's entry for the tile `id`, with these objects as its collision shapes. */
export const shaped = (id, ...objects) => ({ id, objectgroup: { type: 'objectgroup', objects } });

/** Returns a group layer. */
export const group = (name, layers, more) => ({ type: 'group', name, layers, ...more });

/** Returns an object layer. */
export function objects(name, list, more) {
  return { type: 'objectgroup', name, objects: list, ...more };
}

/** Returns a tile layer, from rows of cells. */
export function tiles(name, rows, more) {
  const size = { width: rows[0].length, height: rows.length };
  return { type: 'tilelayer', name, ...size, data: rows.flat(), ...more };
}

/** Returns an embedded tileset of 16 x 16 pixel tiles, with the tile entries in `list`. */
export function tileset(list, more) {
  return { firstgid: 1, name: 'set', tilewidth: 16, tileheight: 16, tiles: list, ...more };
}

/** Returns an orthogonal map of 8 x 8 cells, each 16 x 16 pixels. */
export function map(layers, more) {
  const size = { width: 8, height: 8, tilewidth: 16, tileheight: 16 };
  return { type: 'map', orientation: 'orthogonal', ...size, tilesets: [], layers, ...more };
}

/** Builds a zstd frame of raw and run-length blocks (RFC 8878), because Node 18 has no zstd. */
function zstd(bytes) {
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38])];
  for (let start = 0; start < bytes.length; start += 1 << 17) {
    const block = bytes.subarray(start, start + (1 << 17));
    const isRun = block.subarray(1).equals(block.subarray(0, -1));
    const isLast = start + block.length === bytes.length;
    const header = Buffer.alloc(3);
    header.writeUIntLE(block.length * 8 + 2 * isRun + isLast, 0, 3);
    parts.push(header, isRun ? block.subarray(0, 1) : block);
  }
  return Buffer.concat(parts);
}

const packers = { base64: (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd };

/**
 * The ways to store cells. "elements" is TMX's form with one <tile> element per cell. In JSON, both
 * it and "csv" are an array of numbers.
 */
export const formats = ['csv', 'elements', ...Object.keys(packers)];

/** Returns cells as base64. `format` is "zlib", "gzip", "zstd", or "base64" for no compression. */
export function pack(cells, format) {
  return packers[format](Buffer.from(Uint32Array.from(cells).buffer)).toString('base64');
}

/** Splits a tile layer into the chunks of an infinite map, and leaves out the empty chunks. */
function toChunks({ width, height, data }, [across, down]) {
  const cell = (x, y) => (x >= 0 && x < width && y >= 0 && y < height ? data[y * width + x] : 0);
  const chunks = [];
  for (let y = -1; y < height; y += down) {
    for (let x = -1; x < width; x += across) {
      const cells = times(across * down, (i) => cell(x + (i % across), y + Math.floor(i / across)));
      if (cells.some(Boolean)) chunks.unshift(box(x, y, across, down, { data: cells }));
    }
  }
  return chunks;
}

/**
 * Returns the map with its cells in one of `formats`. If `chunk` gives a [width, height], the map
 * becomes infinite, with chunks of that size.
 */
export function encode(source, format, chunk) {
  const write = (cells) => (format in packers ? pack(cells, format) : cells);
  const convert = (layer) => {
    if (layer.layers) return { ...layer, layers: layer.layers.map(convert) };
    if (!layer.data) return layer;
    const result = { ...layer, data: write(layer.data) };
    if (format !== 'elements') result.encoding = format === 'csv' ? 'csv' : 'base64';
    if (format in packers && format !== 'base64') result.compression = format;
    if (!chunk) return result;
    const chunks = toChunks(layer, chunk).map((part) => ({ ...part, data: write(part.data) }));
    return { ...result, data: undefined, chunks };
  };
  return { ...convert(source), infinite: Boolean(chunk) };
}

function element(name, attributes, children = []) {
  const escape = (value) => String(typeof value === 'boolean' ? +value : value)
    .replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const text = Object.entries(attributes)
    .filter(([, value]) => value !== undefined && typeof value !== 'object')
    .map(([key, value]) => ` ${key}="${escape(value)}"`);
  const properties = attributes.properties?.map(propertyXml);
  const inner = [properties ? element('properties', {}, properties) : '', ...children];
  return `<${name}${text.join('')}>${inner.join('')}</${name}>`;
}

/** Returns a property as XML. The members of a class become nested properties. */
function propertyXml({ value, ...property }) {
  if (typeof value !== 'object') return element('property', { ...property, value });
  const types = { object: 'class', boolean: 'bool', number: 'float' };
  const properties = Object.entries(value).map(([name, own]) =>
    ({ name, type: types[typeof own], value: own }));
  return element('property', { ...property, properties });
}

function objectXml({ ellipse, capsule, point, ...object }) {
  const shapeTags = Object.entries({ ellipse, capsule, point, text: object.text })
    .map(([name, isSet]) => (isSet ? `<${name}/>` : ''));
  const outlines = ['polygon', 'polyline'].filter((name) => object[name]).map((name) => (
    element(name, { points: object[name].map(({ x, y }) => `${x},${y}`).join(' ') })));
  return element('object', object, [...shapeTags, ...outlines]);
}

function layerXml({ type, data, encoding, compression, ...layer }) {
  if (type === 'group') return element('group', layer, layer.layers.map(layerXml));
  if (type !== 'tilelayer') return element(type, layer, layer.objects?.map(objectXml));
  const cells = (list) => (encoding
    ? `\n   ${list}\n  `
    : list.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join(''));
  const chunks = layer.chunks?.map(({ data, ...area }) => element('chunk', area, [cells(data)]));
  const content = element('data', { encoding, compression }, chunks ?? [cells(data)]);
  return element('layer', layer, [content]);
}

function imageXml({ image, imagewidth, imageheight }) {
  return image ? element('image', { source: image, width: imagewidth, height: imageheight }) : '';
}

/** Returns a tileset as TSX text. */
export function tilesetXml(set) {
  const plain = { image: undefined, imagewidth: undefined, imageheight: undefined };
  const tileXml = (tile) => element('tile', { ...tile, ...plain }, [
    imageXml(tile), tile.objectgroup ? layerXml(tile.objectgroup) : '']);
  const offset = set.tileoffset ? element('tileoffset', set.tileoffset) : '';
  const children = [offset, imageXml(set), ...(set.tiles ?? []).map(tileXml)];
  return element('tileset', { ...set, ...plain }, children);
}

/** Returns a template as TX text. */
export function templateXml({ tileset, object }) {
  return element('template', {}, [tileset ? tilesetXml(tileset) : '', objectXml(object)]);
}

/** Returns a map as TMX text. */
export function tmx(source) {
  const children = [...source.tilesets.map(tilesetXml), ...source.layers.map(layerXml)];
  const root = element('map', { ...source, type: undefined }, children);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;
}

/**
 * Returns a map with full cells, slopes, thin platforms, every flip, an offset layer and objects.
 */
export function sampler() {
  const random = seeded(7).below;
  const cell = () => (random(3) ? 0 : 1 + random(4) + random(8) * TRANSPOSE);
  const rows = () => times(21, () => times(37, cell));
  const set = tileset([
    shaped(1, box(0, 16, 0, 0, polygon([0, 0], [16, -8], [16, 0]))),
    shaped(2, box(0, 0, 16, 4)),
  ], { image: 'set.png', imagewidth: 64, imageheight: 16, tilecount: 4, columns: 4 });
  return map([
    tiles('Ground', rows()),
    group('Far', [tiles('Ledges', rows(), { offsetx: 3.5 })], { offsety: -2 }),
    tiles('Blank', times(21, () => times(37, () => 0))),
    objects('Things', [box(5, 6, 20, 10, { rotation: 30 }), box(9, 9, 8, 6, { ellipse: true })]),
  ], { width: 37, height: 21, tilesets: [set] });
}

/** The /level options that select every layer of the sampler map. */
export const samplerOptions = 'solid=Ground,Blank,Things&one_way=Ledges';
