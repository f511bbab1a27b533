// What a search starts from and is after: the role of each kind of marker, and what is placed.
import { pointOf, upOf } from '../state/edit.js';
import { dataOf } from '../state/fields.js';

/** @import { Level, Marker, Place, Point, ReachRequest } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */

/** @typedef {'start' | 'goal' | 'exit' | 'spring'} Purpose */
/** @typedef {{ name: string, markers: Marker[] }} Group */
/** @typedef {Point & { role: Purpose, name: string }} Placed */

/** Words that suggest a role. A spring is never guessed, since its height would be made up. */
const GUESSES = Object.entries({
  none: 'enemy mob boss',
  goal: 'coin gem diamond gold silver star fruit item key chest treasure pickup collectible',
  start: 'player hero start spawn',
  exit: 'exit finish goal flag end',
});

/** @param {string} name */
function guessFor(name) {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase().split(/s?(?:[^a-z]+|$)/);
  const suggests = (/** @type {string} */ word) => words.includes(word.replace(/s$/, ''));
  return GUESSES.find(([, list]) => list.split(' ').some(suggests))?.[0] ?? 'none';
}

/** A class whose markers have more names than this is one group. */
const MOST_NAMES = 4;

/** A larger group is sent by its name, as a request's lists are limited. */
const MOST_BOXES = 100;

/** @param {string} role */
const isSole = (role) => role === 'start' || role === 'exit';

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
  const all = (state.level ? groupsOf(state.level) : []).map((group) => ({
    ...group,
    role: picks.get(group.name) ?? guessFor(group.name),
    isGuess: !picks.has(group.name),
  }));
  for (const role of ['start', 'exit']) {
    const rivals = all.filter((group) => group.role === role);
    const winner = rivals.find(({ isGuess }) => !isGuess) ?? rivals[0];
    for (const group of rivals) if (group !== winner) group.role = 'none';
  }
  return all;
}

/** @type {(state: State) => Placed[]} */
export function placedOf(state) {
  const counts = { start: 0, goal: 0, exit: 0, spring: 0 };
  /** @type {[Purpose, number, number][]} */
  const list = dataOf(state, 'reach.placed') ?? [];
  return list.map(([role, x, y]) =>
    ({ role, x, y, name: `Placed ${role}${isSole(role) ? '' : ` ${++counts[role]}`}` }));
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
  return { ...placing(list), ...!at && { 'reach.goal': null } };
}

/** @type {(state: State, role: Purpose, at: Point) => Values} */
export function place(state, role, at) {
  const list = placedOf(state);
  const index = isSole(role) ? list.findIndex((old) => old.role === role) : -1;
  if (index >= 0) return movePlaced(state, index, at);
  const isGoal = role === 'goal' || role === 'exit';
  return { ...placing([...list, { role, ...at }]), ...isGoal && { 'reach.goal': null } };
}

/** @type {(state: State, name: string, role: string) => Values} */
export function pickMarkers(state, name, role) {
  const picks = picksOf(state);
  for (const group of markersOf(state)) {
    if (isSole(role) && group.role === role) picks.set(group.name, 'none');
  }
  return {
    ...placing(placedOf(state).filter((old) => !isSole(role) || old.role !== role)),
    'reach.markers': JSON.stringify(Object.fromEntries(picks.set(name, role))),
    'reach.goal': null,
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
  if (!group) return { at: pointOf(state, 'jump.origin'), doubt: 'the start is a guess' };
  const [{ x, y, width, height }, ...others] = group.markers;
  return {
    at: { x: x + width / 2, y: upOf(state) > 0 ? y : y + height },
    doubt: others.length ? `from the first of ${others.length + 1} starts` : undefined,
  };
}

/** A cell wide, standing on its point. @type {(state: State, at: Point) => Place} */
function springAt(state, { x, y }) {
  const cell = Number(state.values.cell);
  return { x: x - cell / 2, y: upOf(state) > 0 ? y : y - cell / 4, width: cell, height: cell / 4 };
}

/** @type {(state: State) => Pick<ReachRequest, 'start' | 'goals' | 'exit' | 'springs'>} */
export function placesOf(state) {
  const [markers, placed] = [markersOf(state), placedOf(state)];
  /** The placed ones first. @type {(wanted: Purpose, most?: number) => Place[]} */
  const all = (wanted, most = MOST_BOXES) => [
    ...placed.filter(({ role }) => role === wanted)
      .map(({ name, x, y }) => (wanted === 'spring' ? springAt(state, { x, y }) : { name, x, y })),
    ...markers.filter(({ role }) => role === wanted).flatMap(
      /** @returns {Place[]} */ ({ name, markers: list }) => (list.length > most
        ? [name]
        : list.map(({ x, y, width, height }) => ({ name, x, y, width, height })))),
  ];
  const height = Number(state.values['reach.spring_height']);
  return {
    start: startOf(state).at,
    goals: all('goal'),
    exit: all('exit', 1)[0],
    springs: all('spring').map((at) => ({ at, height })),
  };
}
