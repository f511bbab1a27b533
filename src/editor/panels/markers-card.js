// The "Start, goals and springs" card of the Reach view. It gives the level's markers their roles,
// and lets the user place goals, exits and springs on the stage.
import { byId, html, setChildren, toast, withBusy } from '../dom.js';
import {
  addPlaced, markerGroupsOf, movePlaced, placedMarkers, setMarkerRole,
} from '../level/markers.js';
import { snapToFloor } from '../level/placement.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { note } from '../views/report.js';
import { formatPoint } from '../views/scene.js';

/** @import { MarkerRole } from '../level/markers.js' */
/** @import { Stage } from '../stage/stage.js' */
/** @import { State, Values } from '../state/store.js' */

const ROLE_LABELS = { start: 'Start', goal: 'Goal', exit: 'Exit', spring: 'Spring', none: 'Off' };

const MAX_LISTED = 200;

/** @param {(state: State) => Values} changesOf */
const applyChanges = (changesOf) => store.apply((state) => edit(state, changesOf(state)));

/** @param {State} state */
function render(state) {
  const groups = markerGroupsOf(state);
  const isFromLink = Object.keys(state.project?.files ?? {}).length === 0;
  const unlisted = groups.length - MAX_LISTED;
  setChildren(byId('markers'),
    ...groups.slice(0, MAX_LISTED).map(({ name, markers: { length }, role }, i) =>
      html('div', { class: 'marker-row' },
        html('label', { for: `marker-${i}` }, name), length > 1 && html('small', {}, `× ${length}`),
        html('select', {
          id: `marker-${i}`,
          onchange: ({ target }) =>
            applyChanges((current) => setMarkerRole(current, name, target.value)),
        }, ...Object.entries(ROLE_LABELS).map(([value, text]) =>
          html('option', { value, selected: value === role }, text))))),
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
        'onclick': () => applyChanges((current) => movePlaced(current, i, undefined)),
      }, 'Remove'))));
}

/**
 * Sets up the card and its Place buttons, and renders it whenever the markers change.
 * @param {Stage} stage
 */
export function initMarkersCard(stage) {
  const roles = /** @type {const} */ (['goal', 'exit', 'spring']);
  setChildren(byId('markers-card'), html('h2', {}, 'Start, goals and springs'),
    html('div', { id: 'markers' }),
    html('div', { id: 'place', class: 'buttons' }, ...roles.map((role) => html('button',
      { 'id': `place-${role}`, 'class': 'button', 'aria-pressed': 'false' }, `Place ${role}`))),
    html('div', { id: 'spring-fields' }));
  /** @type {MarkerRole | undefined} */
  let placingRole;

  /**
   * Makes the next click on the stage place a marker.
   * @param {MarkerRole} [role] The marker's role. Omit it to cancel placing.
   */
  function setPlacingRole(role) {
    placingRole = role;
    for (const each of roles) byId(`place-${each}`).ariaPressed = String(each === role);
    stage.onNextClick(role && withBusy(async (at, radius) => {
      setPlacingRole();
      toast('');
      const { signal } = new AbortController();
      const to = role === 'spring'
        ? await snapToFloor(signal, store.state, at, radius, Infinity)
        : at;
      applyChanges((state) => addPlaced(state, role, to));
    }));
    if (role) toast(`Click where the ${role} goes. Enter puts it in the middle; Esc cancels.`);
  }

  for (const role of roles) {
    byId(`place-${role}`).onclick = () => setPlacingRole(placingRole === role ? undefined : role);
  }
  addEventListener('keydown', ({ key }) => key === 'Escape' && setPlacingRole());

  /** @type {unknown[]} */
  let renderedInputs = [];
  store.listen((state) => {
    const { level, view, values } = state;
    const inputs = [level, view, values['reach.markers'], values['reach.placed']];
    if (inputs.every((part, i) => part === renderedInputs[i])) return;
    renderedInputs = inputs;
    setPlacingRole();
    byId('place').hidden = !level;
    if (view === 'reach') render(state);
  });
}
