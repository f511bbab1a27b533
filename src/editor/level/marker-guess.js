// Guesses the roles of a level's markers from their names. Reaching any one exit counts as success,
// so a wrong guess at the exit could make a broken level look complete. Where that is in doubt,
// there is no guess.
import { boundingBox, verticesOf } from '../geometry.js';

/** @import { Level, Marker, Rectangle } from '../../client.js' */

/**
 * The words in a marker's name that suggest each role, with the most reliable word first. Springs
 * are never guessed, because their height is unknown.
 */
const ROLE_KEYWORDS = Object.entries({
  none: 'enemy enemie mob boss monster npc checkpoint respawn',
  goal: 'coin gem diamond gold silver star fruit item key chest treasure pickup collectible',
  start: 'player hero start spawn',
  exit: 'exit finish goal flag end',
});

/**
 * The words that a start marker's name may contain. A name with any other word, such as "Slime
 * spawn", is not the player's start.
 */
const START_WORDS
  = /^(player|hero|start|spawn(er)?|point|pos?|position|location|marker|main|level|info|one)$/;

/** Matches the words for what locks or opens a door. */
const LOCK_WORDS = /^((un)?lock(ed)?|key(card)?|switch(e)?|lever|button|require.*|need.*|open.*)$/;

/** Matches the words for what opens a door. */
const OPENER_WORDS = /^(key(card)?|switch(e)?|lever|button)$/;

/** Matches the words of a property that says which level a door leads to. */
const DESTINATION_WORDS = /^(next|level|map|scene|stage)$/;

/**
 * Splits a name into words, in lower case and without a final "s".
 * @param {string} name
 */
const wordsOf = (name) =>
  name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase().split(/s?(?:[^a-z]+|$)/).filter(Boolean);

/** @type {(names: string[], pattern: RegExp) => boolean} */
const hasWord = (names, pattern) => names.flatMap(wordsOf).some((word) => pattern.test(word));

/**
 * Returns whether a name is that of a key, a switch or the like.
 * @param {string} name
 */
export const isOpenerName = (name) => hasWord([name], OPENER_WORDS);

/**
 * Returns whether the words name the player's start. As in /reach, words before "player" or "hero"
 * are ignored: a "red player" is a player, but a "player bullet" is not.
 * @param {string[]} words
 */
function isStartName(words) {
  const player = words.findIndex((word) => word === 'player' || word === 'hero');
  return words.slice(Math.max(player, 0)).every((word) => START_WORDS.test(word));
}

/**
 * Guesses a role from a marker's name. A lower `rank` means a more reliable keyword.
 * @param {string} name
 */
export function guessRole(name) {
  const words = wordsOf(name);
  /** @type {Record<string, boolean>} */
  const isRuledOut = {
    start: !isStartName(words),
    // The last word says what a thing is: a "gold door" is not something to collect.
    goal: /^(door|gate)$/.test(words.at(-1) ?? ''),
    exit: words.includes('end') && hasWord([name], /^(patrol|path|track|lift|elevator|camera)$/),
  };
  for (const [role, list] of ROLE_KEYWORDS) {
    const rank = list.split(' ').findIndex((word) => words.includes(word.replace(/s$/, '')));
    if (rank >= 0 && !isRuledOut[role]) return { role, rank };
  }
  return { role: 'none', rank: 0 };
}

/** @type {(a: Rectangle, b: Rectangle, margin: number) => boolean} */
const areNear = (a, b, margin) =>
  a.x - margin <= b.x + b.width && b.x - margin <= a.x + a.width
  && a.y - margin <= b.y + b.height && b.y - margin <= a.y + a.height;

/**
 * Returns whether a door closes a passage: it has a solid right above it, and none at either side.
 * @type {(level: Level, door: Marker) => boolean}
 */
function closesPassage({ solids, tile_size: { width: cell } }, { x, y, width, height }) {
  const boxes = solids.filter((solid) => !solid.one_way)
    .map((solid) => boundingBox(verticesOf(solid)));
  /** @type {(x: number, y: number) => boolean} */
  const isSolid = (atX, atY) =>
    boxes.some((box) => areNear(box, { x: atX, y: atY, width: 0, height: 0 }, 0));
  return isSolid(x + width / 2, y - cell / 4)
    && ![x - cell / 2, x + width + cell / 2].some((side) => isSolid(side, y + height / 2));
}

/**
 * Returns whether a door has no sign of a lock in its name, its properties or its references.
 * @param {Marker} door
 */
const isPlainDoor = (door) => !door.id && !door.references
  && !hasWord(Object.keys({ ...door.properties }), LOCK_WORDS)
  && [door.name, door.class].flatMap(wordsOf)
    .every((word) => /^(door|level|next|main|out|object|entity)$/.test(word));

/**
 * Returns the door that is probably the exit of a level which has no other, or undefined. It must
 * be the only door, with no sign of a lock, and not the one by which the player comes in. Unless a
 * property says where it leads, it must not close a passage, and must be in a Tiled map: LDtk does
 * not save a lock that is not set, so there an ordinary door shows no sign of one.
 * @type {(level: Level, starts: Marker[]) => Marker | undefined}
 */
export function guessExitDoor(level, starts) {
  const { markers = [], source, tile_size: { width: cell } } = level;
  const labels = [...new Set(markers.flatMap((marker) => [marker.name, marker.class]))];
  const doorLabels = new Set(labels.filter((label) => hasWord([label], /^door$/)));
  const [door, ...others]
    = markers.filter((marker) => doorLabels.has(marker.name) || doorLabels.has(marker.class));
  if (!door || others.length || labels.some(isOpenerName)) return undefined;
  const properties = Object.keys({ ...door.properties });
  const isPlain = isPlainDoor(door) && !starts.some((start) => areNear(start, door, 2 * cell));
  const leadsOut = hasWord(properties, DESTINATION_WORDS)
    || (source === 'tiled' && !closesPassage(level, door));
  return isPlain && leadsOut ? door : undefined;
}
