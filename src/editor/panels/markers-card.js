// The "Start, goals and springs" card of the Reach view. It gives the level's markers their roles,
// and lets the user place the start, goals, exits, springs and passages on the stage.
import { onAnswer } from '../answer.js';
import { byId, html, setChildren, toast, withBusy } from '../dom.js';
import { initExports } from '../game/export.js';
import { initOpening } from '../game/open.js';
import { fixtureChangesFor, fixturesOf, hasGuess, keysOf } from '../level/fixtures.js';
import {
  addPlaced, markerGroupsOf, movePlaced, placedMarkers, setMarkerRole,
} from '../level/markers.js';
import { snapToFloor } from '../level/placement.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { note } from '../views/report.js';
import { formatPoint } from '../views/scene.js';
import { initFixturesCard } from './fixtures-card.js';
import { projectFileNotes } from './project-file-notes.js';

/** @import { Level, Marker, Point } from '../../client.js' */
/** @import { GroupWithRole, MarkerRole } from '../level/markers.js' */
/** @import { Stage } from '../stage/stage.js' */
/** @import { State } from '../state/store.js' */

const ROLE_LABELS = { start: 'Start', goal: 'Goal', exit: 'Exit', spring: 'Spring' };

/** The labels of markers that have none of those roles, but are not Off. */
const FIXTURE_LABELS = { doors: 'Door', platforms: 'Platform', passages: 'Passage', key: 'Key' };

const MAX_LISTED = 200;

/**
 * What a marker is to a door, a platform or a passage, and whether that is switched on.
 * @typedef {{ part: keyof typeof FIXTURE_LABELS, isOn: boolean }} FixturePart
 */

/** @type {(state: State) => Map<Marker, FixturePart>} */
function fixturePartsOf(state) {
  const parts = new Map();
  const fixtures = fixturesOf(state);
  for (const fixture of fixtures.filter(({ isOn }) => isOn)) {
    for (const key of keysOf(/** @type {Level} */ (state.level), fixture)) {
      parts.set(key, { part: 'key', isOn: true });
    }
  }
  for (const { kind, markers, isOn } of fixtures) {
    for (const marker of markers.filter((each) => !parts.get(each)?.isOn)) {
      parts.set(marker, { part: kind, isOn });
    }
  }
  return parts;
}

/**
 * Gives a group a role, or leaves it only its part in a fixture.
 * @type {(group: GroupWithRole, value: string) => void}
 */
const chooseRole = ({ name, markers }, value) => store.apply((state) => {
  const next = edit(state, fixtureChangesFor(state, markers, value));
  return edit(next, setMarkerRole(next, name, value in ROLE_LABELS ? value : 'none'));
});

/** @type {(group: GroupWithRole, i: number, parts: Map<Marker, FixturePart>) => Node} */
function groupRow(group, i, parts) {
  const { name, markers, role } = group;
  const fixture = markers.map((marker) => parts.get(marker)).find(Boolean);
  const shown = role === 'none' && fixture?.isOn ? fixture.part : role;
  const labels = {
    ...ROLE_LABELS, ...fixture && { [fixture.part]: FIXTURE_LABELS[fixture.part] }, none: 'Off',
  };
  return html('div', { class: 'marker-row' },
    html('label', { for: `marker-${i}` }, name),
    markers.length > 1 && html('small', {}, `× ${markers.length}`),
    html('select', { id: `marker-${i}`, onchange: ({ target }) => chooseRole(group, target.value) },
      ...Object.entries(labels).map(([value, text]) =>
        html('option', { value, selected: value === shown }, text))));
}

/** @param {State} state */
function render(state) {
  const groups = markerGroupsOf(state);
  const parts = fixturePartsOf(state);
  const isFromLink = Object.keys(state.project?.files ?? {}).length === 0;
  const unlisted = groups.length - MAX_LISTED;
  setChildren(byId('project-file'), ...projectFileNotes(state));
  setChildren(byId('markers'),
    ...groups.slice(0, MAX_LISTED).map((group, i) => groupRow(group, i, parts)),
    unlisted > 0 && note(`${unlisted} more kinds of marker are not listed.`),
    groups.some(({ role, isGuess }) => isGuess && role !== 'none') && !state.project?.isSample
    && note('Roles that you have not set are a guess from the names. Check them.'),
    state.level && groups.length === 0 && note(isFromLink
      ? 'This link has no markers. If the level has any, drop its files.'
      : 'This level has no markers.'),
    ...placedMarkers(state).map((placed, i) => html('div', { class: 'marker-row' },
      html('span', {}, placed.name), html('small', {}, formatPoint(placed)),
      html('button', {
        'id': `remove-${i}`,
        'class': 'button',
        'aria-label': `Remove ${placed.name.toLowerCase()}`,
        'onclick': () => store.apply((current) => edit(current, movePlaced(current, i, undefined))),
      }, 'Remove'))));
}

/**
 * The markers that each Place button adds, with one click for each.
 * @type {Record<string, MarkerRole[]>}
 */
const PLACEABLE = {
  start: ['start'], goal: ['goal'], exit: ['exit'], spring: ['spring'],
  passage: ['entrance', 'arrival'],
};

/** These rest on the floor under the click. */
const GROUNDED_ROLES = ['start', 'spring', 'arrival'];

/**
 * Makes the next clicks on the stage place something, as one step to undo.
 * @param {Stage} stage
 * @param {string} [thing] A key of PLACEABLE. Omit it to cancel placing.
 * @param {Point[]} [points] Where the user has clicked so far.
 */
function startPlacing(stage, thing, points = []) {
  for (const each of Object.keys(PLACEABLE)) {
    byId(`place-${each}`).ariaPressed = String(each === thing);
  }
  if (!thing) return stage.onNextClick(undefined);
  const roles = PLACEABLE[thing];
  const role = roles[points.length];
  stage.onNextClick(withBusy(async (at, radius) => {
    startPlacing(stage);
    toast('');
    const { signal } = new AbortController();
    const all = [...points, GROUNDED_ROLES.includes(role)
      ? await snapToFloor(signal, store.state, at, radius, Infinity)
      : at];
    if (all.length < roles.length) return startPlacing(stage, thing, all);
    store.apply((state) =>
      all.reduce((next, point, i) => edit(next, addPlaced(next, roles[i], point)), state));
  }));
  const subject = roles.length > 1 ? `${thing}’s ${role}` : role;
  toast(`Click where the ${subject} goes. Enter puts it in the middle; Esc cancels.`);
}

/**
 * Sets up the cards for markers and fixtures, and renders them whenever the markers change. It also
 * starts the opening and the export of the files that hold these settings.
 * @param {Stage} stage
 */
export function initMarkersCard(stage) {
  setChildren(byId('markers-card'), html('h2', {}, 'Start, goals and springs'),
    html('div', { id: 'project-file' }),
    html('div', { id: 'markers' }),
    html('div', { id: 'place', class: 'buttons' }, ...Object.keys(PLACEABLE).map((thing) =>
      html('button', {
        'id': `place-${thing}`,
        'class': 'button',
        'aria-pressed': 'false',
        'onclick': ({ currentTarget }) =>
          startPlacing(stage, currentTarget.ariaPressed === 'true' ? undefined : thing),
      }, `Place ${thing}`))),
    html('div', { id: 'spring-fields' }));
  addEventListener('keydown', ({ key }) => key === 'Escape' && startPlacing(stage));
  const renderFixtures = initFixturesCard();
  initOpening();
  initExports();

  /** @type {unknown[]} */
  let renderedInputs = [];
  function update() {
    const { state } = store;
    const { level, view, values } = state;
    const inputs = [level, view, view === 'reach' && level && hasGuess(level),
      ...Object.keys(values).filter((key) => /^reach\.(markers|placed|file|edges)/.test(key))
        .map((key) => values[key])];
    if (inputs.every((part, i) => part === renderedInputs[i])) return;
    renderedInputs = inputs;
    startPlacing(stage);
    byId('place').hidden = !level;
    if (view !== 'reach') return;
    render(state);
    renderFixtures(state);
  }
  store.listen(update);
  onAnswer(update);
}
