// The notes that say what an opened project file (arcd.json) does to the level on screen, beyond
// what the page's controls show.
import { html } from '../dom.js';
import { listingOf, projectFileOf } from '../game/project-file.js';
import { rulesOf } from '../game/rules.js';
import { placeLabel } from '../level/fixtures.js';
import { markersAt, splitPlace } from '../level/places.js';
import { quoteNames } from '../messages.js';
import { edit } from '../state/edit.js';
import { engineLabel } from '../state/engines.js';
import { store } from '../state/store.js';
import { note } from '../views/report.js';

/** @import { Level } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { Listing, Settings } from '../game/project-file.js' */
/** @import { Place } from '../level/places.js' */
/** @import { State } from '../state/store.js' */

/**
 * Returns the dotted name of each field that the level's overrides set.
 * @param {Listing} listing
 */
const overriddenFields = ({ overrides }) => [...new Set(overrides.flatMap(([, override]) =>
  ['character', 'import', 'reach'].flatMap((section) =>
    (section === 'character' && override.replaces
      ? `the character, with ${override.replaces}`
      : Object.keys({ ...override[section] }).map((name) => `${section}.${name}`)))))];

/**
 * Returns the optional names that the level lacks. One that every level lacks is probably mistyped.
 * @type {(level: Level, places: Place[]) => string[]}
 */
function absentNames(level, places) {
  const { detail = '' } = level.warnings.find(({ code }) => code === 'names_absent') ?? {};
  const names = places.flatMap((place) =>
    (typeof place === 'string' ? place.split(',').map((name) => name.trim()) : []));
  return [...new Set([
    ...[...detail.matchAll(/"(.*?)"/g)].map(([, name]) => name),
    ...names.filter((name) => name.endsWith('?') && markersAt(level, name).length === 0),
  ])];
}

/**
 * Returns a sentence for each thing that the file sets in this level, and that has no control.
 * @type {(state: State, level: Level, listing: Listing) => (string | false)[]}
 */
function describeListing(state, level, listing) {
  const { start, exit, engine, goals, springs, doors, platforms, passages } = rulesOf(state);
  /** @type {Settings[]} */
  const items = [springs, doors, platforms, passages].flat().filter(Boolean);
  const places = [start, exit, goals].flat();
  const boxes = places.filter((place) => place?.x !== undefined);
  const launches = [springs ?? []].flat().flatMap(({ at, height, velocity }) =>
    splitPlace(level, at).map((place) =>
      `${placeLabel(place)} ${height ? `${height} px` : `${velocity} px/s`}`));
  const absent = absentNames(level, [...places, ...items.map(({ at, from }) => at ?? from)]);
  const overridden = overriddenFields(listing);
  return [
    listing.isSkipped && 'It skips this level.',
    overridden.length > 0
    && `Its overrides for this level win over the controls: ${overridden.join(', ')}.`,
    Boolean(engine) && `The body moves as in ${engineLabel(engine.name)}.`,
    launches.length > 0 && `Springs: ${launches.join(', ')}.`,
    boxes.length > 0 && `It gives these by position: ${boxes.map(placeLabel).join('; ')}.`,
    absent.length > 0 && `This level lacks the optional ${quoteNames(absent)}.`,
    /trap/i.test(String(listing.overrides.reduce((words, [, override]) =>
      override.fail_on ?? words, listing.file.fail_on))) && 'A trap fails arcd check too.',
  ];
}

/**
 * Creates the notes, with the button that closes the file. There are none if no file is open.
 * @type {(state: State) => Child[]}
 */
export function projectFileNotes(state) {
  const [file, listing] = [projectFileOf(state), listingOf(state)];
  if (!file) return [];
  const sentences = listing && state.level
    ? [`The roles come from ${file.name}.`, ...describeListing(state, state.level, listing)]
    : [`${file.name} does not list this level, so its roles are not used here.`];
  return [
    file.lacks && note(`${file.name} takes its character from ${file.lacks}. Until you drop that, `
      + 'the verdict is for the character in the page.', 'warning'),
    note(sentences.filter(Boolean).join(' '), listing ? 'note' : 'warning'),
    html('button', {
      id: 'project-file-close',
      class: 'button',
      onclick: () => store.apply((current) => edit(current, { 'reach.file': null })),
    }, `Close ${file.name}`),
  ];
}
