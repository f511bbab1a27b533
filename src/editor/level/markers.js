// Gives a level's markers their roles: start, goal, exit or spring. A role comes from an opened
// project file or else from a guess, and the user's choices are corrections on top of that. The
// user can also place markers on the stage.
import { listingOf } from '../game/project-file.js';
import { rulesOf } from '../game/rules.js';
import { upSign } from '../state/edit.js';
import { jsonValueOf } from '../state/fields.js';
import { guessExitDoor, guessRole } from './marker-guess.js';
import { findStart } from './placement.js';
import { displayName, groupBy, markersAt, splitPlace } from './places.js';

/** @import { Level, Marker, Point } from '../../client.js' */
/** @import { Settings } from '../game/project-file.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Box, Place } from './places.js' */

/**
 * The role of a placed marker. The nth `entrance` and the nth `arrival` are the ends of a passage.
 * @typedef {'start' | 'goal' | 'exit' | 'spring' | 'entrance' | 'arrival'} MarkerRole
 */

/**
 * Markers that share a name or a class, and are given a role together.
 * @typedef {{ name: string, markers: Marker[] }} MarkerGroup
 */

/**
 * A group with its role. `isChosen` means that the user set it, and `isGuess` that neither the user
 * nor a project file did.
 * @typedef {MarkerGroup & { role: string, isChosen: boolean, isGuess: boolean }} GroupWithRole
 */

/**
 * What the user has set for the markers of one name. For a door, a platform or a passage, false
 * means that it is turned off, and an object is its item of the request, without the name.
 * @typedef {{ role?: string }
 *   & { [kind in 'doors' | 'platforms' | 'passages']?: Settings | false }} Choice
 */

/**
 * A marker that the user has placed on the stage.
 * @typedef {Point & { role: MarkerRole, name: string }} PlacedMarker
 */

/** If the markers of a class have more different names than this, they form a single group. */
const MAX_NAMES = 4;

/** @type {WeakMap<Level, MarkerGroup[]>} */
const groupCache = new WeakMap();

/**
 * Groups a level's markers by name, or else by class or layer. The result is cached.
 * @type {(level: Level) => MarkerGroup[]}
 */
export function groupsOf(level) {
  if (!groupCache.has(level)) {
    const all = level.markers ?? [];
    const variedClasses = new Set([...groupBy(all, (marker) => [marker.class])]
      .filter(([, list]) => new Set(list.map(({ name }) => name)).size > MAX_NAMES)
      .map(([name]) => name));
    const named = groupBy(all, (marker) =>
      [(variedClasses.has(marker.class) && marker.class) || displayName(marker)]);
    groupCache.set(level, [...named].map(([name, markers]) => ({ name, markers })));
  }
  return groupCache.get(level) ?? [];
}

/**
 * Returns what the user has set, by name. A role that stands alone is stored as a plain text.
 * @type {(state: State) => Map<string, Choice>}
 */
export const choicesOf = (state) =>
  new Map(Object.entries(jsonValueOf(state, 'reach.markers') ?? {}).map(([name, choice]) =>
    [name, typeof choice === 'string' ? { role: choice } : choice]));

/**
 * Returns the field changes that add to the user's choices. Undefined removes a member.
 * @type {(state: State, changes: [name: string, change: Choice][]) => Values}
 */
export function choiceChanges(state, changes) {
  const choices = choicesOf(state);
  for (const [name, change] of changes) choices.set(name, { ...choices.get(name), ...change });
  const entries = [...choices].map(([name, { role, ...fixtures }]) => [name,
    Object.values(fixtures).some((value) => value !== undefined) ? { role, ...fixtures } : role]);
  const text = JSON.stringify(Object.fromEntries(entries));
  return { 'reach.markers': text === '{}' ? null : text };
}

/**
 * Returns the role that a project file gives each marker.
 * @type {(level: Level, rules: Settings) => Map<Marker, string>}
 */
function rolesInFile(level, { start, exit, goals = [], springs = [] }) {
  /** @type {Record<string, Place[]>} */
  const places = {
    spring: springs.map((/** @type {Settings} */ { at }) => at),
    goal: goals,
    exit: [exit],
    start: [start],
  };
  return new Map(Object.entries(places).flatMap(([role, list]) => list
    .flatMap((place) => markersAt(level, place)).map((marker) => /** @type {const} */ (
      [marker, role]))));
}

/**
 * Returns each group with the user's role for it, or else the project file's or a guessed one. A
 * lower `rank` wins where only some groups may have a role.
 * @type {(state: State, level: Level, rules: Settings) => (GroupWithRole & { rank: number })[]}
 */
function rankedGroups(state, level, rules) {
  const choices = choicesOf(state);
  const fileRoles = listingOf(state) && rolesInFile(level, rules);
  return groupsOf(level).map((group) => {
    const chosen = choices.get(group.name)?.role;
    if (chosen) return { ...group, role: chosen, rank: -2, isChosen: true, isGuess: false };
    const guess = guessRole(group.name);
    // A project file that names no start leaves it to be guessed.
    if (!fileRoles || (guess.role === 'start' && rules.start === undefined)) {
      return { ...group, ...guess, isChosen: false, isGuess: true };
    }
    const role = group.markers.map((marker) => fileRoles.get(marker)).find(Boolean) ?? 'none';
    return { ...group, role, rank: -1, isChosen: false, isGuess: false };
  });
}

/**
 * Returns the group of the door that is guessed to be the exit, if nothing else could be.
 * @type {(state: State, level: Level, rules: Settings, groups: GroupWithRole[]) =>
 *   GroupWithRole | undefined}
 */
function exitDoorGroup(state, level, rules, groups) {
  const roles = [
    ...[...groups, ...placedMarkers(state), ...groups.map(({ name }) => guessRole(name))]
      .map(({ role }) => role),
    ...Object.values({ ...rules.edges }),
  ];
  if (roles.includes('exit')) return undefined;
  const door = guessExitDoor(level, groups.find(({ role }) => role === 'start')?.markers ?? []);
  return groups.find(({ name, markers, isGuess }) =>
    markers.length === 1 && markers[0] === door && isGuess && !choicesOf(state).has(name));
}

/**
 * Returns the level's marker groups with their roles. At most one group is the start.
 * @type {(state: State) => GroupWithRole[]}
 */
export function markerGroupsOf(state) {
  if (!state.level) return [];
  const rules = rulesOf(state);
  const all = rankedGroups(state, state.level, rules);
  const [starts, exits] = ['start', 'exit'].map((wanted) =>
    all.filter(({ role }) => role === wanted).sort((a, b) => a.rank - b.rank));
  // Reaching any one exit counts as success, so a wrongly guessed exit could hide that the real one
  // is unreachable. Only the best guesses are kept.
  const bestRank = exits.find(({ isGuess }) => isGuess)?.rank ?? 0;
  for (const group of [...starts.slice(1), ...exits.filter(({ rank }) => rank > bestRank)]) {
    group.role = 'none';
  }
  const door = exitDoorGroup(state, state.level, rules, all);
  if (door) door.role = 'exit';
  return all;
}

/**
 * Returns the markers that the user has placed, with display names such as "Placed goal 2".
 * @type {(state: State) => PlacedMarker[]}
 */
export function placedMarkers(state) {
  const counts = { start: 0, goal: 0, exit: 0, spring: 0, entrance: 0, arrival: 0 };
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
 * Returns the placed passages, each as its entrance and its arrival.
 * @type {(placed: PlacedMarker[]) => PlacedMarker[][]}
 */
export function placedPassages(placed) {
  const [entrances, arrivals] = ['entrance', 'arrival'].map((wanted) =>
    placed.filter(({ role }) => role === wanted));
  return entrances.slice(0, arrivals.length).map((entrance, i) => [entrance, arrivals[i]]);
}

/**
 * Returns the field changes that move a placed marker to `at`, or remove it if `at` is undefined.
 * Removing one end of a passage removes the other too.
 */
export function movePlaced(/** @type {State} */ state, /** @type {number} */ index,
  /** @type {Point | undefined} */ at) {
  const list = placedMarkers(state);
  if (at) return placedChanges(list.with(index, { ...list[index], ...at }));
  const removed = placedPassages(list).find((ends) => ends.includes(list[index])) ?? [list[index]];
  return placedChanges(list.filter((marker) => !removed.includes(marker)));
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
  /** @param {{ role: string }} other */
  const isOtherStart = (other) => role === 'start' && other.role === role;
  /** @type {[string, Choice][]} */
  const replaced = markerGroupsOf(state).filter(isOtherStart)
    .map((group) => [group.name, { role: 'none' }]);
  return {
    ...placedChanges(placedMarkers(state).filter((old) => !isOtherStart(old))),
    ...choiceChanges(state, [...replaced, [name, { role }]]),
  };
}

/**
 * Returns the position of the character's feet at the start: the placed start, or else the first
 * start marker, or else the project file's point, or else a guess. `caveat` says why the game may
 * start elsewhere. A level must be open.
 * @type {(state: State) => { at: Point, caveat?: string }}
 */
export function startOf(state) {
  const level = /** @type {Level} */ (state.level);
  const placed = placedMarkers(state).find(({ role }) => role === 'start');
  if (placed) return { at: { x: placed.x, y: placed.y } };
  const group = markerGroupsOf(state).find(({ role }) => role === 'start');
  const boxes = splitPlace(level, rulesOf(state).start).filter((part) => typeof part !== 'string');
  /** @type {Box[]} */
  const [first, ...others] = group?.markers ?? boxes;
  if (!first) return { at: findStart(level), caveat: 'the start is a guess' };
  const { x, y, width = 0, height = 0 } = first;
  return {
    at: { x: x + width / 2, y: upSign(state) > 0 ? y : y + height },
    caveat: others.length ? `from the first of ${others.length + 1} starts` : undefined,
  };
}
