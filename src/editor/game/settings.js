// Decides the `reach` of a project file for one level: every field of /reach but the character and
// the level. The page's own search and the exported arcd.json both come from here, which is why
// they give the same verdict. Markers are named wherever a name fits.
import { FIXTURE_KINDS, fixtureFields, presentItems } from '../level/fixtures.js';
import { guessRole } from '../level/marker-guess.js';
import { markerGroupsOf, placedMarkers, placedPassages, startOf } from '../level/markers.js';
import { boxOf, markersAt, placesFor, presentPlace, splitPlace } from '../level/places.js';
import { listingOf } from './project-file.js';
import { rulesOf } from './rules.js';

/** @import { Level, Marker, Point } from '../../client.js' */
/** @import { GroupWithRole } from '../level/markers.js' */
/** @import { Box, Place } from '../level/places.js' */
/** @import { State } from '../state/store.js' */
/** @import { Settings } from './project-file.js' */

/**
 * Returns the fields of /reach with the same meaning for this level, but without optional names,
 * and with one name in each item of `goals` and `springs`. Equal results mean equal searches.
 * @type {(level: Level, reach: Settings) => Settings}
 */
export function resolveNames(level, reach) {
  const { start, exit, goals = [], springs = [] } = reach;
  const lists = {
    goals: goals.flatMap((/** @type {Place} */ place) => splitPlace(level, place)),
    springs: springs.flatMap((/** @type {Settings} */ spring) =>
      splitPlace(level, spring.at).map((at) => ({ ...spring, at }))),
    passages: presentItems(level, 'passages', reach.passages ?? []),
  };
  return {
    ...reach,
    ...Object.fromEntries(FIXTURE_KINDS.map((kind) =>
      [kind, reach[kind] && presentItems(level, kind, reach[kind])])),
    ...Object.fromEntries(Object.entries(lists).map(([name, list]) =>
      [name, list.length ? list : undefined])),
    // A start or an exit whose names are all absent is an error, which the service explains.
    start: presentPlace(level, start) ?? start,
    exit: presentPlace(level, exit) ?? exit,
  };
}

/**
 * Corrects the places that a project file gives a role. `kept` has, for each of those places, what
 * is left of it without the markers to which the user has given another role. `added` has the
 * places of the other markers with this role.
 * @type {(level: Level, groups: GroupWithRole[], role: string, places: Place[]) =>
 *   { kept: Place[][], added: Place[] }}
 */
function correctPlaces(level, groups, role, places) {
  // A spring that the user has chosen has the page's height, and no longer the file's.
  const lost = new Set(groups
    .filter((group) => group.isChosen && (group.role !== role || role === 'spring'))
    .flatMap(({ markers }) => markers));
  const named = places.map((place) => markersAt(level, place));
  const covered = new Set(named.flat().filter((marker) => !lost.has(marker)));
  return {
    kept: places.map((place, i) => (named[i].some((marker) => lost.has(marker))
      ? placesFor(level, named[i].filter((marker) => !lost.has(marker)))
      : [place])),
    added: placesFor(level, groups
      .filter((group) => group.role === role && (group.isChosen || group.isGuess))
      .flatMap(({ markers }) => markers).filter((marker) => !covered.has(marker))),
  };
}

/**
 * Returns the request's `start`: the project file's unless the user has changed it, or else the
 * name of the start's marker, or else a point.
 * @type {(state: State, level: Level, groups: GroupWithRole[], given?: Place) => Place | undefined}
 */
function startPlace(state, level, groups, given) {
  const group = groups.find(({ role }) => role === 'start');
  const isPlaced = placedMarkers(state).some(({ role }) => role === 'start');
  const [fileStart] = markersAt(level, given);
  /** @param {GroupWithRole} other */
  const wasStart = (other) =>
    (given ? other.markers.includes(fileStart) : guessRole(other.name).role === 'start');
  const isCorrected = groups.some((other) =>
    other.isChosen && (other.role === 'start' || wasStart(other)));
  if (listingOf(state) && !isPlaced && !isCorrected) return given;
  const [place] = isPlaced || !group ? [] : placesFor(level, group.markers.slice(0, 1));
  return typeof place === 'string' ? place : startOf(state).at;
}

/**
 * Joins exits into the one place that /reach takes, or returns undefined if none can hold them all.
 * @type {(level: Level, exits: Place[]) => Place | undefined}
 */
function joinExits(level, exits) {
  if (exits.length < 2) return exits[0];
  const joined = exits.join(',');
  const isSame = exits.every((exit) => typeof exit === 'string')
    && splitPlace(level, joined).length === exits.length;
  return isSame ? joined : undefined;
}

/**
 * Returns a box that rests on a point. The y axis points down in a level.
 * @type {(at: Point, width: number, height: number) => Box}
 */
const boxOn = ({ x, y }, width, height) => ({ x: x - width / 2, y: y - height, width, height });

/**
 * Returns the `reach` for the state's level. `exits` lists its exits one by one. If no single place
 * can stand for them all, as when two were placed on the stage, `reach.exit` is undefined.
 * The level's guess must have been loaded.
 * @type {(state: State, level: Level) => { reach: Settings, exits: Place[] }}
 */
export function reachSettingsOf(state, level) {
  const rules = resolveNames(level, rulesOf(state));
  const groups = markerGroupsOf(state);
  const placed = placedMarkers(state);
  const cell = Number(state.values.cell);
  /** @param {string} wanted */
  const placedAs = (wanted) =>
    placed.filter(({ role }) => role === wanted).map(({ name, x, y }) => ({ name, x, y }));
  /** @type {(role: string, places: Place[]) => Place[]} */
  function placesOf(role, places) {
    const { kept, added } = correctPlaces(level, groups, role, places);
    return [...placedAs(role), ...kept.flat(), ...added];
  }

  /** @type {Settings[]} */
  const givenSprings = rules.springs ?? [];
  const pads = correctPlaces(level, groups, 'spring', givenSprings.map(({ at }) => at));
  /** @type {Settings[]} */
  const springs = [
    ...givenSprings.flatMap((spring, i) => pads.kept[i].map((at) => ({ ...spring, at }))),
    ...[...pads.added, ...placedAs('spring').map((at) => boxOn(at, cell, cell / 4))]
      .map((at) => ({ at, height: state.values['reach.spring_height'] })),
  ];
  const fixtures = fixtureFields(state, level);
  const passages = placedPassages(placed).map(([from, { x, y }]) =>
    ({ from: boxOn({ x: from.x, y: from.y + cell / 2 }, cell, cell), to: { x, y } }));
  const givenExits = splitPlace(level, rules.exit);
  const exits = placesOf('exit', givenExits);
  const reach = resolveNames(level, {
    ...rules,
    ...fixtures,
    start: startPlace(state, level, groups, rules.start),
    goals: placesOf('goal', rules.goals ?? []),
    exit: exits.length || givenExits.length ? joinExits(level, exits) : rules.exit,
    springs,
    passages: [...fixtures.passages ?? [], ...passages],
  });
  return { reach, exits };
}

/**
 * Returns the boxes that some places stand for, in the service's order. Each is named as on the
 * page, which lists markers by their group.
 * @type {(state: State, level: Level, places: Place[]) => Box[]}
 */
export function boxesAt(state, level, places) {
  /** @type {Map<Marker, string>} */
  const names = new Map(markerGroupsOf(state)
    .flatMap(({ name, markers }) => markers.map((marker) => [marker, name])));
  return places.flatMap((place) => (typeof place === 'string'
    ? markersAt(level, place).map((marker) => ({ ...boxOf(marker), name: names.get(marker) }))
    : place));
}
