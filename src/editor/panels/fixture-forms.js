// The forms in which the user corrects a door, a moving platform or a passage, and the items that
// these start from when the user adds one.
import { html, setChildren } from '../dom.js';
import { placeLabel } from '../level/fixtures.js';
import { isOpenerName } from '../level/marker-guess.js';
import { groupsOf } from '../level/markers.js';
import { markersAt } from '../level/places.js';
import { parseNumber } from '../numbers.js';

/** @import { Level, Marker } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { Settings } from '../game/project-file.js' */
/** @import { Fixture, FixtureKind } from '../level/fixtures.js' */

/**
 * What the rows of one form share.
 * @typedef {object} Form
 * @property {string} id The start of its controls' ids.
 * @property {Level} level
 * @property {Fixture} fixture
 * @property {(change: (item: Settings) => Settings, isTyped?: boolean) => void} update Merges
 *   members into the fixture's current item.
 */

/** The most options in a list of markers. */
export const MAX_OPTIONS = 200;

/**
 * Creates a row with a drop-down list. The current value is listed even if `options` lacks it.
 * @type {(form: Form, name: string, label: string, options: string[][], value: string,
 *   changeFor: (value: string) => Settings) => Node}
 */
function listRow({ id, update }, name, label, options, value, changeFor) {
  const all = options.some(([each]) => each === value) ? options : [...options, [value]];
  return html('div', { class: 'control' }, html('label', { for: `${id}-${name}` }, label),
    html('select', {
      id: `${id}-${name}`, onchange: ({ target }) => update(() => changeFor(target.value)),
    }, ...all.map(([each, text = each]) =>
      html('option', { value: each, selected: each === value }, text))));
}

/**
 * The numbers that each kind of box accepts, with the unit to show and the words for an error.
 * @type {Record<string, [unit: string, isValid: (value: number) => boolean, range: string]>}
 */
const NUMBER_KINDS = {
  offset: ['px', (value) => Math.abs(value) <= 1e9, 'at most a billion'],
  size: ['px', (value) => value > 0 && value <= 1e9, 'above 0, and at most a billion'],
  speed: ['px/s', (value) => value > 0 && value <= 1e9, 'above 0, and at most a billion'],
  count: ['', (value) => Number.isInteger(value) && value > 0 && value <= 64,
    'a whole number from 1 to 64'],
};

/**
 * Creates a row with a number box. Text that is not valid is explained, and the last valid number
 * comes back. Only a count may be empty, which leaves it to the service.
 * @type {(form: Form, name: string, label: string, kind: string, value: number | undefined,
 *   changeFor: (value: number | undefined, item: Settings) => Settings) => Node}
 */
function numberRow(form, name, label, kind, value, changeFor) {
  const id = `${form.id}-${name}`;
  const [unit, isValid, range] = NUMBER_KINDS[kind];
  const error = html('p', { id: `${id}-error`, class: 'error', role: 'alert' });
  const input = html('input', {
    'id': id,
    'value': value,
    'placeholder': kind === 'count' && 'Default',
    'autocomplete': 'off',
    'aria-describedby': error.id,
    'onchange'() {
      const isEmpty = kind === 'count' && !input.value.trim();
      const typed = isEmpty ? undefined : parseNumber(input.value, unit);
      if (typeof typed === 'string' || (typed !== undefined && !isValid(typed))) {
        setChildren(error, typeof typed === 'string' ? typed : `${label} must be ${range}.`);
        input.value = input.defaultValue;
        return;
      }
      setChildren(error);
      input.defaultValue = input.value;
      form.update((item) => changeFor(typed, item), true);
    },
  });
  return html('div', { class: 'control' }, html('label', { for: id }, label),
    html('span', { class: 'entry' }, input, html('span', { class: 'unit' }, unit)), error);
}

/** @type {(form: Form, name: string, label: string, isOn: boolean) => Node} */
const switchRow = ({ id, update }, name, label, isOn) => html('div', { class: 'control' },
  html('label', { for: `${id}-${name}` }, label),
  html('input', {
    id: `${id}-${name}`, type: 'checkbox', class: 'switch', checked: isOn,
    onchange: ({ target }) => update(() => ({ [name]: target.checked })),
  }));

/**
 * Returns the names that any of the markers has in one of these members, such as `properties`.
 * @type {(markers: Marker[], ...members: ('properties' | 'references' | 'paths')[]) => string[]}
 */
const namesIn = (markers, ...members) => [...new Set(markers.flatMap((marker) =>
  members.flatMap((member) => Object.keys({ ...marker[member] }))))];

/** @param {Marker[]} markers */
const numberProperties = (markers) => namesIn(markers, 'properties').filter((name) =>
  markers.every(({ properties, references }) =>
    typeof properties?.[name] === 'number' && !references?.[name]));

/**
 * Returns the level's groups of markers, other than those of these markers.
 * @type {(level: Level, markers: Marker[]) => ReturnType<typeof groupsOf>}
 */
const otherGroups = (level, markers) =>
  groupsOf(level).filter((group) => group.markers[0] !== markers[0]).slice(0, MAX_OPTIONS);

/** @type {(form: Form) => Child[]} */
function doorRows(form) {
  const { level, fixture: { item, markers } } = form;
  /** @type {(name: string, label: string, none: string, owners: Marker[]) => Child} */
  function propertyRow(name, label, none, owners) {
    const options = namesIn(owners, 'properties', 'references').map((each) => [each]);
    return Boolean(options.length || item[name]) && listRow(form, name, label,
      [['', none], ...options], item[name] ?? '', (value) => ({ [name]: value || undefined }));
  }
  const keys = otherGroups(level, markers).map(({ name }) => [name]);
  return [
    listRow(form, 'key', 'Key', [['', 'None'], ...keys], placeLabel(item.key ?? ''),
      (key) => ({ key: key || undefined, key_property: undefined })),
    numberRow(form, 'count', 'Keys needed', 'count', item.count, (count) => ({ count })),
    propertyRow('door_property', 'Door property', 'None: all are locked', markers),
    propertyRow('key_property', 'Key property', 'None', markersAt(level, item.key)),
  ];
}

/**
 * Returns the members that give a platform one kind of path, and clear the other kinds.
 * @type {(choice: string, level: Level) => Settings}
 */
const pathMembers = (choice, { tile_size: { width: cell } }) => ({
  size: choice === 'track' ? { width: 2 * cell, height: cell / 2 } : undefined,
  path: choice === 'offset' ? [[0, 0], [4 * cell, 0]] : undefined,
  path_property: /^property:(.*)/s.exec(choice)?.[1],
});

/** @type {(form: Form) => Child[]} */
function pathRows(form) {
  const { level, fixture: { item: { size, path, path_property: property }, markers } } = form;
  const isOffset = path?.length === 2 && String(path[0]) === '0,0';
  const pathChoice = isOffset ? 'offset' : 'As in the project file';
  const choice = size ? 'track' : path ? pathChoice : `property:${property}`;
  return [
    listRow(form, 'path', 'Path', [['track', 'Along the marker'], ['offset', 'To and fro'],
      ...namesIn(markers, 'paths', 'references').map((name) =>
        [`property:${name}`, `Property “${name}”`])], choice, (value) => pathMembers(value, level)),
    ...['width', 'height'].map((side) => size && numberRow(form, side, `Platform ${side}`, 'size',
      size[side], (value, item) => ({ size: { ...item.size, [side]: value } }))),
    ...['right', 'down'].map((way, i) => isOffset && numberRow(form, way, `Moves ${way}`, 'offset',
      path[1][i], (value, item) => ({ path: [[0, 0], item.path[1].with(i, value)] }))),
  ];
}

/** @type {(form: Form) => Child[]} */
function platformRows(form) {
  const { level, fixture: { item, markers } } = form;
  const isFixed = item.speed !== undefined;
  const properties = numberProperties(markers).map((name) => [name, `Property “${name}”`]);
  return [
    ...pathRows(form),
    (properties.length > 0 || !isFixed) && listRow(form, 'speed_property', 'Speed from',
      [['', 'A number'], ...properties], isFixed ? '' : item.speed_property ?? 'speed', (name) => ({
        speed_property: name || undefined, speed: name ? undefined : 3 * level.tile_size.width,
      })),
    isFixed && numberRow(form, 'speed', 'Speed', 'speed', item.speed, (speed) => ({ speed })),
    switchRow(form, 'loop', 'Goes round in a loop', Boolean(item.loop)),
    switchRow(form, 'one_way', 'One-way', item.one_way !== false),
  ];
}

/**
 * Returns the names that a passage from these markers may lead to: each names just one marker.
 * @type {(level: Level, markers: Marker[]) => string[]}
 */
export const destinationsFrom = (level, markers) => otherGroups(level, markers)
  .map(({ name }) => name).filter((name) => markersAt(level, name).length === 1);

/** @type {(form: Form) => Child[]} */
function passageRows(form) {
  const { level, fixture: { item, markers } } = form;
  return [listRow(form, 'to', 'Leads to', destinationsFrom(level, markers).map((name) => [name]),
    placeLabel(item.to ?? ''), (to) => ({ to }))];
}

/** The function that creates the rows of the form for each kind of fixture. */
export const FORMS = { doors: doorRows, platforms: platformRows, passages: passageRows };

/**
 * Returns the first item of a new platform. A line or a long rectangle is taken for its track.
 * @type {(level: Level, markers: Marker[]) => Settings}
 */
function newPlatform(level, markers) {
  const { width: cell } = level.tile_size;
  const [property] = namesIn(markers, 'paths', 'references');
  const isTrack = markers.every(({ points, width, height }) =>
    points ?? Math.max(width, height) > 4 * cell);
  const speed = numberProperties(markers).find((name) => /speed/i.test(name));
  return {
    ...pathMembers(property ? `property:${property}` : isTrack ? 'track' : 'offset', level),
    ...speed ? { speed_property: speed } : { speed: 3 * cell },
  };
}

/**
 * Returns the item that a fixture starts from when the user makes one of these markers. A passage
 * at first leads to the marker whose name begins most like its own.
 * @type {(level: Level, kind: FixtureKind, name: string) => Settings}
 */
export function newItem(level, kind, name) {
  const markers = markersAt(level, name);
  if (kind === 'platforms') return newPlatform(level, markers);
  if (kind === 'doors') {
    return { key: otherGroups(level, markers).map((group) => group.name).find(isOpenerName) };
  }
  /** @param {string} other */
  const sharedLength = (other) => [...`${name}\n`].findIndex((letter, i) => letter !== other[i]);
  const [to] = destinationsFrom(level, markers).sort((a, b) => sharedLength(b) - sharedLength(a));
  return { to };
}
