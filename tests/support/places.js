// Finds what the places of a request stand for, by the rules of docs/reach.md and without arcd.

const fold = (name) => name?.toLowerCase().replace(/[_-]|\?$/g, '');

/** Returns the markers that have this name or class, or else those that are on this layer. */
function markersNamed({ markers = [] }, name) {
  const withAny = (...members) =>
    markers.filter((marker) => members.some((member) => fold(marker[member]) === fold(name)));
  const named = withAny('name', 'class');
  return named.length ? named : withAny('layer');
}

/** Returns a list as it is, and a single item, which may be an [x, y], as a list of one. */
export const listOf = (value = []) =>
  (Array.isArray(value) && typeof value[0] !== 'number' ? value : [value]);

/** Returns the rectangles { x, y, width, height } that a place or a list of places stands for. */
export function findPlaces(level, places) {
  return listOf(places).flatMap((place) => {
    if (Array.isArray(place)) return [{ x: place[0], y: place[1] }];
    if (place.x !== undefined) return [place];
    const name = place.name ?? place;
    const whole = markersNamed(level, name);
    return whole.length
      ? whole
      : name.split(',').filter(Boolean).flatMap((word) => markersNamed(level, word.trim()));
  }).map(({ x, y, width = 0, height = 0 }) => ({ x, y, width, height }));
}
