// The locked doors, moving platforms and passages of a level. They come from an opened project file
// or else from the service's guess. The user's changes are corrections on top of that, by marker
// name, so that a door which only another level has is still guessed there.
import { ArcdError } from '../../client.js';
import { arcd } from '../backend.js';
import { rulesOf } from '../game/rules.js';
import { ANY_CHARACTER } from '../game/validate.js';
import { formatNumber } from '../numbers.js';
import { choiceChanges, choicesOf } from './markers.js';
import { foldName, markersAt, presentPlace } from './places.js';

/** @import { Level, Marker } from '../../client.js' */
/** @import { Settings } from '../game/project-file.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Choice } from './markers.js' */
/** @import { Place } from './places.js' */

/** For each list of the request, the member of its items that says where the item is. */
export const SUBJECTS = /** @type {const} */ ({ doors: 'at', platforms: 'at', passages: 'from' });

/** @typedef {keyof typeof SUBJECTS} FixtureKind */

export const FIXTURE_KINDS = /** @type {FixtureKind[]} */ (Object.keys(SUBJECTS));

/**
 * One item of `doors`, `platforms` or `passages`.
 * @typedef {object} Fixture
 * @property {FixtureKind} kind
 * @property {string} name The name under which the user's correction is stored.
 * @property {Settings} item The item, as it is in the request.
 * @property {Marker[]} markers Those that it stands for.
 * @property {'guess' | 'file' | 'user'} origin
 * @property {boolean} isOn
 * @property {boolean} isCorrected The user has changed it, added it or turned it off.
 */

/** @type {WeakMap<Level, Settings>} */
const guessCache = new WeakMap();

/**
 * Asks the service which of a level's markers it takes for doors and platforms, unless that is
 * known. It plays no frames, far from the markers, so neither the character nor the start matters.
 * @type {(level: Level, signal: AbortSignal) => Promise<void>}
 */
export async function loadGuess(level, signal) {
  const { markers, bounds } = level;
  if (guessCache.has(level) || !markers?.length) return;
  const [x, y] = [bounds.x - 10_000, bounds.y - 10_000];
  const defaults = {
    character: ANY_CHARACTER,
    level: { solids: [{ x, y: y + 1, width: 1, height: 1 }], markers },
    y_axis: level.y_axis,
    start: { x, y },
    frames: false,
  };
  // Each list is asked for alone, so that a refusal of one does not hide the other.
  const items = [{ platforms: [] }, { doors: [] }];
  const replies = await arcd.batch('play', { defaults, items }, { signal });
  guessCache.set(level, Object.assign({},
    ...replies.map((reply) => (reply instanceof ArcdError ? {} : reply.guessed))));
}

/**
 * Returns whether loadGuess has had a reply for the level.
 * @param {Level} level
 */
export const hasGuess = (level) => guessCache.has(level);

/**
 * Returns the items that apply to this level, without the optional names that it lacks.
 * @type {(level: Level, kind: FixtureKind, items: Settings[]) => Settings[]}
 */
export const presentItems = (level, kind, items) => items.flatMap((item) => {
  const subject = presentPlace(level, item[SUBJECTS[kind]]);
  const key = presentPlace(level, item.key);
  // Doors that are locked by a reference from their keys are not locked if there are no keys.
  if (!subject || (item.key_property && !key && !item.door_property)) return [];
  return {
    ...item,
    [SUBJECTS[kind]]: subject,
    ...item.key && { key, key_property: key && item.key_property },
    ...item.to && { to: presentPlace(level, item.to) ?? item.to },
  };
});

/**
 * Returns the names in a place, or else says where its box is.
 * @param {Place} place
 */
export const placeLabel = (place) => (typeof place === 'string'
  ? place
  : `${place.name ?? 'Box'} at ${formatNumber(place.x, 7)}, ${formatNumber(place.y, 7)}`);

/**
 * Lists one kind of fixture in the state's level.
 * @type {(state: State, level: Level, kind: FixtureKind) => Fixture[]}
 */
function listKind(state, level, kind) {
  const subject = SUBJECTS[kind];
  const given = rulesOf(state)[kind];
  const corrections = new Map([...choicesOf(state)]
    .filter(([, choice]) => choice[kind] !== undefined)
    .map(([name, choice]) => [foldName(name), { name, change: choice[kind] }]));
  /** @type {(item: Settings, origin: Fixture['origin']) => Fixture} */
  function fixtureOf(item, origin) {
    const label = placeLabel(item[subject]);
    const { name = label, change } = corrections.get(foldName(label)) ?? {};
    return {
      kind,
      name,
      item: change ? { [subject]: item[subject], ...change } : item,
      markers: markersAt(level, item[subject]),
      origin,
      isOn: change !== false,
      isCorrected: change !== undefined,
    };
  }
  const known = presentItems(level, kind, given ?? guessCache.get(level)?.[kind] ?? [])
    .map((item) => fixtureOf(item, given ? 'file' : 'guess'));
  const added = [...corrections.values()].filter(({ name, change }) =>
    change && markersAt(level, name).length > 0 && !known.some((other) => other.name === name));
  return [...known, ...added.map(({ name }) => fixtureOf({ [subject]: name }, 'user'))];
}

/**
 * Lists the doors, platforms and passages of the state's level, with those that are turned off.
 * Guessed ones are listed once loadGuess has finished.
 * @type {(state: State) => Fixture[]}
 */
export const fixturesOf = (state) =>
  FIXTURE_KINDS.flatMap((kind) => (state.level ? listKind(state, state.level, kind) : []));

/**
 * Returns the request's `doors`, `platforms` and `passages`. A list that is only guessed is left
 * out, for the service to guess again.
 * @type {(state: State, level: Level) => Settings}
 */
export function fixtureFields(state, level) {
  const rules = rulesOf(state);
  return Object.fromEntries(FIXTURE_KINDS.map((kind) => {
    const fixtures = listKind(state, level, kind);
    const isGiven = rules[kind] || fixtures.some(({ isCorrected }) => isCorrected);
    // The user chooses a key for the whole project, and this level may lack it.
    const items = fixtures.filter(({ isOn }) => isOn).map(({ item, isCorrected }) =>
      (isCorrected && typeof item.key === 'string' && !markersAt(level, item.key).length
        ? { ...item, key: `${item.key}?` }
        : item));
    return [kind, isGiven ? presentItems(level, kind, items) : undefined];
  }));
}

/**
 * Returns the user's choice that makes `item` the fixture's item. False turns the fixture off, and
 * undefined takes the user's correction back.
 * @type {(fixture: Pick<Fixture, 'kind' | 'name'>, item: Settings | false | undefined) =>
 *   [string, Choice]}
 */
const correction = ({ kind, name }, item) =>
  [name, { [kind]: item && { ...item, [SUBJECTS[kind]]: undefined } }];

/**
 * Returns the field changes that correct one fixture. See `correction` for `item`.
 * @type {(state: State, fixture: Pick<Fixture, 'kind' | 'name'>,
 *   item: Settings | false | undefined) => Values}
 */
export const correctFixture = (state, fixture, item) =>
  choiceChanges(state, [correction(fixture, item)]);

/** @type {(fixture: Fixture) => [string, Choice]} */
const turnOff = (fixture) => correction(fixture, fixture.origin === 'user' ? undefined : false);

/**
 * Returns the markers that a door's own property refers to.
 * @type {(level: Level, door: Fixture) => Marker[]}
 */
function referredKeys({ markers: all = [] }, { item, markers }) {
  const property = foldName(item.door_property ?? '');
  const ids = new Set(markers.flatMap(({ references }) => Object.entries({ ...references })
    .flatMap(([name, list]) => (foldName(name) === property ? list : []))));
  return ids.size ? all.filter(({ id }) => id && ids.has(id)) : [];
}

/**
 * Returns the markers that open a door. Any other fixture has none.
 * @type {(level: Level, fixture: Fixture) => Marker[]}
 */
export const keysOf = (level, fixture) =>
  [...markersAt(level, fixture.item.key), ...referredKeys(level, fixture)];

/**
 * Returns the field changes that follow for the fixtures when these markers get a role. Markers
 * that are Off take no part, so a door whose key is Off stays shut. A start, a goal or a spring is
 * no longer a door or a platform. An exit keeps its lock, and a key opens its door in any role.
 * @type {(state: State, markers: Marker[], role: string) => Values}
 */
export function fixtureChangesFor(state, markers, role) {
  const level = /** @type {Level} */ (state.level);
  const own = new Set(markers);
  /** @param {Marker[]} list */
  const hasAny = (list) => list.some((marker) => own.has(marker));
  return choiceChanges(state, fixturesOf(state).flatMap((fixture) => {
    const { kind, item, isOn } = fixture;
    if (hasAny(fixture.markers)) {
      if (role === kind) return isOn ? [] : [correction(fixture, undefined)];
      const stays = role === 'key' || (role === 'exit' && kind === 'doors');
      return stays ? [] : [turnOff(fixture)];
    }
    if (role !== 'none' || !isOn || !hasAny(keysOf(level, fixture))) return [];
    const property = referredKeys(level, fixture).length ? undefined : item.door_property;
    return [correction(fixture, { door_property: property })];
  }));
}
