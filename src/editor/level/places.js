// Translates between a level's markers and the places of a /reach request. A place is a box, or
// names with commas between them. Names are looked up here just as the service does it, so that the
// page knows which markers a project file means, and can name the markers that the user means.

/** @import { Level, Marker, Point, Size } from '../../client.js' */

/** @typedef {Point & Partial<Size> & { name?: string }} Box */
/** @typedef {string | Box} Place */

/**
 * Returns a name as the service compares it: without "_" and "-", and with A to Z in lower case.
 * @param {string} name
 */
export const foldName = (name) =>
  name.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/[_-]/g, '');

/** @param {Marker} marker */
export const displayName = (marker) => marker.name || marker.class || marker.layer;

/**
 * Sorts items into lists by a key, keeping their order. An item may have several keys.
 * @type {<T>(items: T[], keysOf: (item: T) => string[]) => Map<string, T[]>}
 */
export function groupBy(items, keysOf) {
  const lists = new Map();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      if (!lists.has(key)) lists.set(key, []);
      lists.get(key).push(item);
    }
  }
  return lists;
}

/** @type {WeakMap<Level, Map<string, Marker[]>>} */
const indexCache = new WeakMap();

/**
 * Returns the markers with this name or class, or else those in the layer of this name.
 * @type {(level: Level, name: string) => Marker[]}
 */
function markersNamed(level, name) {
  const { markers = [] } = level;
  /** @param {string[]} texts */
  const keysOf = (...texts) => texts.filter(Boolean).map(foldName);
  const index = indexCache.get(level) ?? new Map([
    ...groupBy(markers, ({ layer }) => keysOf(layer)),
    ...groupBy(markers, (marker) => keysOf(marker.name, marker.class)),
  ]);
  indexCache.set(level, index);
  return index.get(foldName(name)) ?? [];
}

/**
 * Splits a place into single names, as it applies to this level. An optional name, which ends in
 * "?", loses that mark if the level has it, and is left out otherwise. Any other unknown name
 * stays, so that the service refuses it.
 * @type {(level: Level, place: Place | undefined) => Place[]}
 */
export function splitPlace(level, place) {
  if (place === undefined) return [];
  if (typeof place !== 'string' || markersNamed(level, place).length) return [place];
  return place.split(',').map((name) => name.trim()).filter(Boolean).flatMap((name) => {
    if (markersNamed(level, name).length || !name.endsWith('?')) return name;
    const bare = name.slice(0, -1).trim();
    return markersNamed(level, bare).length ? bare : [];
  });
}

/**
 * Returns the place without the optional names that this level lacks, or undefined if that leaves
 * nothing.
 * @type {(level: Level, place: Place | undefined) => Place | undefined}
 */
export function presentPlace(level, place) {
  const parts = splitPlace(level, place);
  return parts.length > 1 ? parts.join(',') : parts[0];
}

/**
 * Returns the markers that a place names, in the service's order. A box names none.
 * @type {(level: Level, place: Place | undefined) => Marker[]}
 */
export const markersAt = (level, place) => splitPlace(level, place)
  .flatMap((part) => (typeof part === 'string' ? markersNamed(level, part) : []));

/**
 * Returns a marker's box, with its name.
 * @type {(marker: Marker) => Box}
 */
export function boxOf(marker) {
  const { x, y, width, height } = marker;
  return { name: displayName(marker), x, y, width, height };
}

/**
 * Returns places that stand for exactly these markers, each once. They are names in alphabetical
 * order, followed by the boxes of the markers whose every name is shared with some other marker.
 * @type {(level: Level, markers: Marker[]) => Place[]}
 */
export function placesFor(level, markers) {
  const left = new Set(markers);
  /** @type {string[]} */
  const names = [];
  for (const nameOf of [(/** @type {Marker} */ marker) => marker.class, displayName]) {
    for (const name of new Set([...left].map(nameOf).filter(Boolean))) {
      const named = markersNamed(level, name);
      if (!named.length || !named.every((marker) => left.has(marker))) continue;
      for (const marker of named) left.delete(marker);
      names.push(name);
    }
  }
  return [...names.sort(), ...[...left].map(boxOf)];
}
