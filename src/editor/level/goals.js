// What a search starts from and is after: the role of each kind of marker, and what is placed.
import { upOf } from '../state/edit.js';
import { dataOf } from '../state/fields.js';
import { findStart } from './place.js';

/** @import { Level, Marker, Point, ReachRequest } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */

/** @typedef {'start' | 'goal' | 'exit' | 'spring'} Purpose */
/** @typedef {{ name: string, markers: Marker[] }} Group */
/** @typedef {Point & { role: Purpose, name: string }} Placed */

/** Words that suggest a role, the surest first. A spring's height would be made up. */
const GUESSES = Object.entries({
  none: 'enemy mob boss',
  goal: 'coin gem diamond gold silver star fruit item key chest treasure pickup collectible',
  start: 'player hero start spawn',
  exit: 'exit finish goal flag end',
});

/** A lower `rank` is a surer word. @param {string} name */
function guessFor(name) {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase().split(/s?(?:[^a-z]+|$)/);
  for (const [role, list] of GUESSES) {
    const rank = list.split(' ').findIndex((word) => words.includes(word.replace(/s$/, '')));
    if (rank >= 0) return { role, rank };
  }
  return { role: 'none', rank: 0 };
}

/** A class whose markers have more names than this is one group. */
const MOST_NAMES = 4;

/** The classes by which a request names its markers. /reach warns of any that says "spring". */
const CLASSES = { goal: 'arcd goal', exit: 'arcd exit', spring: 'arcd pad' };

/** @type {WeakMap<Level, Group[]>} */
const groups = new WeakMap();

/** @type {(markers: Marker[], nameOf: (marker: Marker) => string) => Map<string, Marker[]>} */
function groupBy(markers, nameOf) {
  const lists = new Map(markers.map((marker) => [nameOf(marker), /** @type {Marker[]} */ ([])]));
  for (const marker of markers) lists.get(nameOf(marker))?.push(marker);
  return lists;
}

/** @type {(level: Level) => Group[]} */
function groupsOf(level) {
  if (!groups.has(level)) {
    const all = level.markers ?? [];
    const varied = new Set([...groupBy(all, (marker) => marker.class)]
      .filter(([, list]) => new Set(list.map(({ name }) => name)).size > MOST_NAMES)
      .map(([name]) => name));
    const named = groupBy(all, ({ name, class: kind, layer }) =>
      (varied.has(kind) && kind) || name || kind || layer);
    groups.set(level, [...named].map(([name, markers]) => ({ name, markers })));
  }
  return groups.get(level) ?? [];
}

/** @type {(state: State) => Map<string, string>} */
const picksOf = (state) => new Map(Object.entries(dataOf(state, 'reach.markers') ?? {}));

/**
 * The level's markers in groups, each with its role.
 * @type {(state: State) => (Group & { role: string, isGuess: boolean })[]}
 */
export function markersOf(state) {
  const picks = picksOf(state);
  const all = (state.level ? groupsOf(state.level) : []).map((group) => {
    const role = picks.get(group.name);
    return { ...group, ...role ? { role, rank: -1 } : guessFor(group.name), isGuess: !role };
  });
  const [starts, exits] = ['start', 'exit'].map((wanted) =>
    all.filter(({ role }) => role === wanted).sort((a, b) => a.rank - b.rank));
  // Any exit will do, so a doubtful one could hide that the real one is missed.
  const surest = exits.find(({ isGuess }) => isGuess)?.rank ?? 0;
  for (const group of [...starts.slice(1), ...exits.filter(({ rank }) => rank > surest)]) {
    group.role = 'none';
  }
  return all;
}

/** @type {(state: State) => Placed[]} */
export function placedOf(state) {
  const counts = { start: 0, goal: 0, exit: 0, spring: 0 };
  /** @type {[Purpose, number, number][]} */
  const list = dataOf(state, 'reach.placed') ?? [];
  return list.map(([role, x, y]) =>
    ({ role, x, y, name: `Placed ${role}${role === 'start' ? '' : ` ${++counts[role]}`}` }));
}

/** @type {(list: Omit<Placed, 'name'>[]) => Values} */
const placing = (list) => ({
  'reach.placed': list.length ? JSON.stringify(list.map(({ role, x, y }) => [role, x, y])) : null,
});

/** Moves the `index`th placed thing or, with no `at`, removes it. */
export function movePlaced(/** @type {State} */ state, /** @type {number} */ index,
  /** @type {Point | undefined} */ at) {
  const list = placedOf(state)
    .flatMap((old, i) => (i === index ? at ? { ...old, ...at } : [] : old));
  return placing(list);
}

/** @type {(state: State, role: Purpose, at: Point) => Values} */
export function place(state, role, at) {
  const list = placedOf(state);
  const index = role === 'start' ? list.findIndex((old) => old.role === role) : -1;
  return index < 0 ? placing([...list, { role, ...at }]) : movePlaced(state, index, at);
}

/** @type {(state: State, name: string, role: string) => Values} */
export function pickMarkers(state, name, role) {
  const picks = picksOf(state);
  /** @param {{ role: string }} other */
  const isRival = (other) => role === 'start' && other.role === role;
  for (const group of markersOf(state).filter(isRival)) picks.set(group.name, 'none');
  return {
    ...placing(placedOf(state).filter((old) => !isRival(old))),
    'reach.markers': JSON.stringify(Object.fromEntries(picks.set(name, role))),
  };
}

/**
 * `doubt` says why it may not be where the game starts.
 * @type {(state: State) => { at: Point, doubt?: string }}
 */
export function startOf(state) {
  const placed = placedOf(state).find(({ role }) => role === 'start');
  if (placed) return { at: { x: placed.x, y: placed.y } };
  const group = markersOf(state).find(({ role }) => role === 'start');
  if (!group) {
    return { at: findStart(/** @type {Level} */ (state.level)), doubt: 'the start is a guess' };
  }
  const [{ x, y, width, height }, ...others] = group.markers;
  return {
    at: { x: x + width / 2, y: upOf(state) > 0 ? y : y + height },
    doubt: others.length ? `from the first of ${others.length + 1} starts` : undefined,
  };
}

/**
 * The level, with a class for each role in place of its markers' own, which may overlap.
 * @type {(state: State, level: Level) => Omit<ReachRequest, 'character'>}
 */
export function placesOf(state, level) {
  const cell = Number(state.values.cell);
  /** A cell wide, standing on its point. @param {Point} at */
  const pad = ({ x, y }) =>
    ({ x: x - cell / 2, y: upOf(state) > 0 ? y : y - cell / 4, width: cell, height: cell / 4 });
  /** @type {(role: string, name: string, marker: Point & Partial<Marker>) => typeof marker} */
  function cast(role, name, marker) {
    const kind = CLASSES[/** @type {keyof typeof CLASSES} */ (role)];
    const { x, y, width, height } = marker;
    if (!kind) return marker;
    return { name: role === 'spring' ? '' : name, class: kind, x, y, width, height };
  }
  const markers = [
    ...placedOf(state).filter(({ role }) => role !== 'start')
      .map((at) => cast(at.role, at.name, at.role === 'spring' ? pad(at) : at)),
    ...markersOf(state)
      .flatMap(({ role, name, markers: list }) => list.map((marker) => cast(role, name, marker))),
  ];
  /** @param {string} kind */
  const ifAny = (kind) => markers.find((marker) => marker.class === kind)?.class;
  const height = Number(state.values['reach.spring_height']);
  return {
    start: startOf(state).at,
    goals: ifAny(CLASSES.goal),
    exit: ifAny(CLASSES.exit),
    springs: ifAny(CLASSES.spring) ? [{ at: CLASSES.spring, height }] : undefined,
    level: { ...level, markers },
  };
}
