// Valid requests that keep a thread busy for a long time. Each function returns [path, body].
import { seeded, times } from '../support/random.js';
import { map, objects, pack, shaped, tileset } from '../tiled/maps.js';

/**
 * An import of objects whose long class names differ only at the end. The query selects 64 of the
 * classes. 70,000 objects fill the largest body that is allowed.
 */
export function manyClasses(count = 70_000) {
  const name = (index) => 'a'.repeat(440) + (1000 + index);
  const source = map([objects('A', times(count, (i) => ({ type: name(i < 64 ? i : 99) })))]);
  return [`/level?solid=${times(64, (i) => `A:${name(i)}`)}`, JSON.stringify(source)];
}

/**
 * An import with the maximum number of cells, filled at random from many tiles that have collision
 * shapes.
 */
export function manyCells(height = 4000) {
  const [width, count] = [4000, 150_000]; // 170,000 tiles take too much memory
  const random = seeded(1).below;
  const cells = new Uint32Array(width * height);
  // Repeats within zlib's window keep the file under the body's limit.
  for (let i = 0; i < cells.length; i++) {
    cells[i] = i % 64_000 < 8000 ? 1 + random(count) : cells[i - 8000];
  }
  const data = { encoding: 'base64', compression: 'zlib', data: pack(cells, 'zlib') };
  const kinds = times(count, (id) => shaped(id, { width: 16, height: 16 }));
  kinds.forEach((kind) => delete kind.objectgroup.type);
  kinds[cells[0] - 1].type = 'rock';
  const layer = { type: 'tilelayer', name: 'A', width, height, ...data };
  return ['/level?solid=A,A:rock', JSON.stringify(map([layer], { tilesets: [tileset(kinds)] }))];
}

/**
 * A short batch whose items each step an engine through 80,000 frames. 100 items use up the
 * request's work budget.
 */
export function manySteps(count = 100) {
  const defaults = {
    height: 3, apex_time: 4, fps: 10_000, engine: 'semi_implicit_euler', frames: false,
  };
  return ['/jump', JSON.stringify({ defaults, items: times(count, () => ({})) })];
}

/** A throw of 1,000 bounces within the bounding boxes of `count` slopes that it never touches. */
export function manyTests(count = 600) {
  const slope = (i) => ({ points: [[-9, -299 - i], [999, 700 + i], [-9, -300 - i]] });
  const request = { distance: 90, duration: 100, bounce_count: 1000, frames: false };
  return ['/bounce', JSON.stringify({ ...request, level: { solids: times(count, slope) } })];
}

/** A short batch whose reply takes about half a megabyte per item. */
export function longReply(count) {
  const defaults = { distance: 90, duration: 100, bounce_count: 1000, frames: false };
  return ['/bounce', JSON.stringify({ defaults, items: times(count, () => ({})) })];
}
