// The "Doors, platforms and edges" card of the Reach view. It lists the level's locked doors,
// moving platforms and passages, one to a line. The user can correct each, turn it off or add one.
import { byId, html, setChildren } from '../dom.js';
import { FIXTURE_KINDS, correctFixture, fixturesOf, placeLabel } from '../level/fixtures.js';
import { groupsOf, markerGroupsOf, setMarkerRole } from '../level/markers.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { note } from '../views/report.js';
import { FORMS, MAX_OPTIONS, destinationsFrom, newItem } from './fixture-forms.js';

/** @import { Level } from '../../client.js' */
/** @import { Settings } from '../game/project-file.js' */
/** @import { Fixture, FixtureKind } from '../level/fixtures.js' */
/** @import { State } from '../state/store.js' */

const KIND_LABELS = { doors: 'Locked door', platforms: 'Moving platform', passages: 'Passage' };

/** @param {Pick<Fixture, 'kind' | 'name'>} fixture */
const keyOf = ({ kind, name }) => `${kind}:${name}`;

/** The key of the fixture whose form is open. */
let openKey = '';

/**
 * Set while a typed number is applied. The form already shows it, and to rebuild the form then
 * would take the focus from the control that the user is moving to.
 */
let isTyping = false;

/** @type {(fixture: Pick<Fixture, 'kind' | 'name'>, item: Settings | false | undefined) => void} */
const correct = (fixture, item) =>
  store.apply((state) => edit(state, correctFixture(state, fixture, item)));

/**
 * Says in a few words what a fixture is.
 * @param {Fixture} fixture
 */
function describe({ kind, item, isOn }) {
  if (!isOn || kind === 'platforms') return KIND_LABELS[kind];
  if (kind === 'passages') return `Passage to ${placeLabel(item.to ?? 'nowhere')}`;
  if (item.key) return `Door, opened by ${placeLabel(item.key)}`;
  return item.door_property ? `Door, locked by “${item.door_property}”` : 'Door with no key';
}

/**
 * Creates the form of a fixture, with the button that takes the user's changes back.
 * @type {(level: Level, fixture: Fixture) => Node}
 */
function formOf(level, fixture) {
  /** @type {(change: (item: Settings) => Settings, isTyped?: boolean) => void} */
  function update(change, isTyped = false) {
    const { item } = fixturesOf(store.state).find((each) => keyOf(each) === openKey) ?? fixture;
    isTyping = isTyped;
    correct(fixture, { ...item, ...change(item) });
    isTyping = false;
  }
  return html('div', { id: 'fixture-form' },
    ...FORMS[fixture.kind]({ id: 'fixture', level, fixture, update }),
    fixture.origin !== 'user' && html('button', {
      id: 'fixture-reset', class: 'button', onclick: () => correct(fixture, undefined),
    }, fixture.origin === 'guess' ? 'Back to the guess' : 'Back to the project file'));
}

/**
 * Creates a fixture's line, followed by its form if that is open.
 * @type {(level: Level, fixture: Fixture, i: number) => Node}
 */
function fixtureRow(level, fixture, i) {
  const { kind, name, markers, origin, isOn } = fixture;
  const isOpen = isOn && keyOf(fixture) === openKey;
  return html('li', {},
    html('div', { class: 'fixture-row' },
      html('button', {
        'id': `fixture-${i}`,
        'aria-expanded': String(isOpen),
        'disabled': !isOn,
        'onclick'() {
          openKey = isOpen ? '' : keyOf(fixture);
          render(store.state);
        },
      }, html('span', {}, name, markers.length > 1 && ` × ${markers.length}`),
      html('small', {}, describe(fixture))),
      html('input', {
        'id': `fixture-${i}-on`,
        'type': 'checkbox',
        'class': 'switch',
        'checked': isOn,
        'aria-label': `Use ${name} as a ${KIND_LABELS[kind].toLowerCase()}`,
        'onchange': () => correct(fixture, isOn && origin !== 'user' ? false : undefined),
      })),
    isOpen && formOf(level, fixture));
}

/**
 * Makes a fixture of the markers with this name. If they were only guessed to be a goal or the
 * start, that guess was wrong too.
 * @type {(level: Level, kind: FixtureKind, name: string) => void}
 */
function add(level, kind, name) {
  openKey = keyOf({ kind, name });
  store.apply((state) => {
    const next = edit(state, correctFixture(state, { kind, name }, newItem(level, kind, name)));
    const { isGuess, role } = markerGroupsOf(state).find((group) => group.name === name) ?? {};
    const isLockedExit = role === 'exit' && kind === 'doors';
    const newRole = isLockedExit ? role : 'none';
    return isGuess && role !== 'none' ? edit(next, setMarkerRole(next, name, newRole)) : next;
  });
}

/**
 * Creates the list from which the user adds a fixture. A door or a platform needs a size.
 * @type {(level: Level, fixtures: Fixture[]) => Node}
 */
function addList(level, fixtures) {
  const taken = new Set(fixtures.map(keyOf));
  const groups = groupsOf(level).slice(0, MAX_OPTIONS);
  /** @param {FixtureKind} kind */
  const candidates = (kind) => groups.filter(({ name, markers }) =>
    !taken.has(keyOf({ kind, name })) && (kind === 'passages'
      ? destinationsFrom(level, markers).length > 0
      : markers.every(({ width, height }) => width + height > 0)));
  return html('select', {
    'id': 'fixture-add',
    'aria-label': 'Add a door, a platform or a passage',
    'onchange'({ target }) {
      const [kind, ...name] = target.value.split(':');
      add(level, kind, name.join(':'));
    },
  }, html('option', { value: '' }, 'Add a door, platform or passage…'),
  ...FIXTURE_KINDS.map((kind) => html('optgroup', { label: KIND_LABELS[kind] },
    ...candidates(kind).map(({ name }) =>
      html('option', { value: keyOf({ kind, name }) }, name)))));
}

/** @param {State} state */
function render(state) {
  const { level } = state;
  if (isTyping) return;
  if (!level) return setChildren(byId('fixtures'));
  const fixtures = fixturesOf(state);
  setChildren(byId('fixtures'),
    fixtures.length > 0 && html('ul', {},
      ...fixtures.slice(0, MAX_OPTIONS).map((fixture, i) => fixtureRow(level, fixture, i))),
    fixtures.length > MAX_OPTIONS && note(`${fixtures.length - MAX_OPTIONS} more are not listed.`),
    fixtures.some(({ origin, isCorrected }) => origin === 'guess' && !isCorrected)
    && note('Those that you have not set are a guess from the markers. Check them.'),
    Boolean(level.markers?.length) && addList(level, fixtures));
}

/** Builds the card, and returns the function that renders its list. */
export function initFixturesCard() {
  setChildren(byId('fixtures-card'), html('h2', {}, 'Doors, platforms and edges'),
    html('div', { id: 'fixtures' }),
    html('div', {},
      html('div', { id: 'hazard-fields' }),
      html('details', { id: 'edges' }, html('summary', {}, 'Edges of the level'),
        html('div', { id: 'edge-fields' }))));
  return render;
}
