// Decides the start, goals, exits and springs of a /reach request. They come from the level's
// markers, whose roles are guessed from their names or set by the user, and from markers that the
// user places on the stage.
import { upSign } from '../state/edit.js';
import { jsonValueOf } from '../state/fields.js';
import { findStart } from './placement.js';

/** @import { Level, Marker, Point, ReachRequest } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */

/** @typedef {'start' | 'goal' | 'exit' | 'spring'} MarkerRole */

/**
 * Markers that share a name or a class, and are given a role together.
 * @typedef {{ name: string, markers: Marker[] }} MarkerGroup
 */

/**
 * A marker that the user has placed on the stage.
 * @typedef {Point & { role: MarkerRole, name: string }} PlacedMarker
 */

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
  = /^(player|hero|start|spawn(er)?|point|pos?|position|location|marker|main|level|info|one|)$/;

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
function guessRole(name) {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase().split(/s?(?:[^a-z]+|$)/);
  for (const [role, list] of ROLE_KEYWORDS) {
    const rank = list.split(' ').findIndex((word) => words.includes(word.replace(/s$/, '')));
    if (rank >= 0 && (role !== 'start' || isStartName(words))) return { role, rank };
  }
  return { role: 'none', rank: 0 };
}

/** If the markers of a class have more different names than this, they form a single group. */
const MAX_NAMES = 4;

/**
 * The layer into which the request moves the markers of each role. /reach finds markers by their
 * layer too, so they keep the names and classes from which it guesses doors and platforms.
 */
const ROLE_LAYERS = { goal: 'arcd goal', exit: 'arcd exit', spring: 'arcd pad' };

/** @type {WeakMap<Level, MarkerGroup[]>} */
const groupCache = new WeakMap();

/** @type {(markers: Marker[], nameOf: (marker: Marker) => string) => Map<string, Marker[]>} */
function groupBy(markers, nameOf) {
  const lists = new Map(markers.map((marker) => [nameOf(marker), /** @type {Marker[]} */ ([])]));
  for (const marker of markers) lists.get(nameOf(marker))?.push(marker);
  return lists;
}

/**
 * Groups a level's markers by name, or else by class or layer. The result is cached.
 * @type {(level: Level) => MarkerGroup[]}
 */
function groupsOf(level) {
  if (!groupCache.has(level)) {
    const all = level.markers ?? [];
    const variedClasses = new Set([...groupBy(all, (marker) => marker.class)]
      .filter(([, list]) => new Set(list.map(({ name }) => name)).size > MAX_NAMES)
      .map(([name]) => name));
    const named = groupBy(all, ({ name, class: kind, layer }) =>
      (variedClasses.has(kind) && kind) || name || kind || layer);
    groupCache.set(level, [...named].map(([name, markers]) => ({ name, markers })));
  }
  return groupCache.get(level) ?? [];
}

/**
 * Returns the roles that the user has set, by group name.
 * @type {(state: State) => Map<string, string>}
 */
const chosenRolesOf = (state) => new Map(Object.entries(jsonValueOf(state, 'reach.markers') ?? {}));

/**
 * Returns the level's marker groups, each with the role that the user set or else a guessed one. At
 * most one group is the start.
 * @type {(state: State) => (MarkerGroup & { role: string, isGuess: boolean })[]}
 */
export function markerGroupsOf(state) {
  const chosenRoles = chosenRolesOf(state);
  const all = (state.level ? groupsOf(state.level) : []).map((group) => {
    const role = chosenRoles.get(group.name);
    return { ...group, ...role ? { role, rank: -1 } : guessRole(group.name), isGuess: !role };
  });
  const [starts, exits] = ['start', 'exit'].map((wanted) =>
    all.filter(({ role }) => role === wanted).sort((a, b) => a.rank - b.rank));
  // Reaching any one exit counts as success, so a wrongly guessed exit could hide that the real one
  // is unreachable. Only the best guesses are kept.
  const bestRank = exits.find(({ isGuess }) => isGuess)?.rank ?? 0;
  for (const group of [...starts.slice(1), ...exits.filter(({ rank }) => rank > bestRank)]) {
    group.role = 'none';
  }
  return all;
}

/**
 * Returns the markers that the user has placed, with display names such as "Placed goal 2".
 * @type {(state: State) => PlacedMarker[]}
 */
export function placedMarkers(state) {
  const counts = { start: 0, goal: 0, exit: 0, spring: 0 };
  /** @type {[MarkerRole, number, number][]} */
  const list = jsonValueOf(state, 'reach.placed') ?? [];
  return list.map(([role, x, y]) =>
    ({ role, x, y, name: `Placed ${role}${role === 'start' ? '' : ` ${++counts[role]}`}` }));
}

/**
 * Returns the field changes that store this list of placed markers.
 * @type {(list: Omit<PlacedMarker, 'name'>[]) => Values}
 */
const placedChanges = (list) => ({
  'reach.placed': list.length ? JSON.stringify(list.map(({ role, x, y }) => [role, x, y])) : null,
});

/**
 * Returns the field changes that move a placed marker to `at`, or remove it if `at` is undefined.
 */
export function movePlaced(/** @type {State} */ state, /** @type {number} */ index,
  /** @type {Point | undefined} */ at) {
  const list = placedMarkers(state)
    .flatMap((old, i) => (i === index ? at ? { ...old, ...at } : [] : old));
  return placedChanges(list);
}

/**
 * Returns the field changes that place a new marker. A start that is already placed is moved
 * instead.
 * @type {(state: State, role: MarkerRole, at: Point) => Values}
 */
export function addPlaced(state, role, at) {
  const list = placedMarkers(state);
  const index = role === 'start' ? list.findIndex((old) => old.role === role) : -1;
  return index < 0 ? placedChanges([...list, { role, ...at }]) : movePlaced(state, index, at);
}

/**
 * Returns the field changes that give a marker group a role. A new start replaces the old one.
 * @type {(state: State, name: string, role: string) => Values}
 */
export function setMarkerRole(state, name, role) {
  const chosenRoles = chosenRolesOf(state);
  /** @param {{ role: string }} other */
  const isOtherStart = (other) => role === 'start' && other.role === role;
  for (const group of markerGroupsOf(state).filter(isOtherStart)) {
    chosenRoles.set(group.name, 'none');
  }
  return {
    ...placedChanges(placedMarkers(state).filter((old) => !isOtherStart(old))),
    'reach.markers': JSON.stringify(Object.fromEntries(chosenRoles.set(name, role))),
  };
}

/**
 * Returns the position of the character's feet at the start: the placed start, or else the first
 * start marker, or else a guess. `caveat` says why the game may start elsewhere. A level must be
 * open.
 * @type {(state: State) => { at: Point, caveat?: string }}
 */
export function startOf(state) {
  const placed = placedMarkers(state).find(({ role }) => role === 'start');
  if (placed) return { at: { x: placed.x, y: placed.y } };
  const group = markerGroupsOf(state).find(({ role }) => role === 'start');
  if (!group) {
    return { at: findStart(/** @type {Level} */ (state.level)), caveat: 'the start is a guess' };
  }
  const [{ x, y, width, height }, ...others] = group.markers;
  return {
    at: { x: x + width / 2, y: upSign(state) > 0 ? y : y + height },
    caveat: others.length ? `from the first of ${others.length + 1} starts` : undefined,
  };
}

/**
 * Returns the start, goals, exit, springs and level of a /reach request as `places`. The level's
 * markers keep their order and all of their data, but one with a role is moved to that role's
 * layer. `goalNames` has the group's name for each of the reply's goals.
 * @type {(state: State, level: Level) =>
 *   { places: Omit<ReachRequest, 'character'>, goalNames: string[] }}
 */
export function placesOf(state, level) {
  const cell = Number(state.values.cell);
  /**
   * Returns the box of a placed spring: one cell wide, and resting on the given point.
   * @param {Point} at
   */
  const springBox = ({ x, y }) =>
    ({ x: x - cell / 2, y: upSign(state) > 0 ? y : y - cell / 4, width: cell, height: cell / 4 });
  const groups = new Map(markerGroupsOf(state)
    .flatMap((group) => group.markers.map((marker) => [marker, group])));
  /** @type {{ role?: string, name?: string, marker: Point & Partial<Marker> }[]} */
  const entries = [
    ...placedMarkers(state).filter(({ role }) => role !== 'start').map(({ role, name, x, y }) =>
      ({ role, name, marker: role === 'spring' ? springBox({ x, y }) : { x, y } })),
    ...(level.markers ?? []).map((marker) => ({ ...groups.get(marker), marker })),
  ];
  const markers = entries.map(({ role, name, marker }) => {
    const layer = ROLE_LAYERS[/** @type {keyof typeof ROLE_LAYERS} */ (role)];
    // A marker with no name and no class is known by its layer, which it is about to lose.
    return layer ? { ...marker, name: marker.class ? marker.name : name, layer } : marker;
  });
  /** @param {string} wanted */
  const namesOf = (wanted) =>
    entries.filter(({ role }) => role === wanted).map(({ name = '' }) => name);
  /** @param {keyof typeof ROLE_LAYERS} role */
  const layerIfUsed = (role) => (namesOf(role).length ? ROLE_LAYERS[role] : undefined);
  const height = Number(state.values['reach.spring_height']);
  return {
    places: {
      start: startOf(state).at,
      goals: layerIfUsed('goal'),
      exit: layerIfUsed('exit'),
      springs: layerIfUsed('spring') ? [{ at: ROLE_LAYERS.spring, height }] : undefined,
      level: { ...level, markers },
    },
    goalNames: [...namesOf('goal'), ...namesOf('exit')],
  };
}
