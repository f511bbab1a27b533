// The card that gives markers their roles in a search, and places goals, the exit and springs.
import { busy, byId, fill, html, toast } from '../dom.js';
import { markersOf, movePlaced, pickMarkers, place, placedOf } from '../level/goals.js';
import { settle } from '../level/place.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { note } from '../views/report.js';
import { showPoint } from '../views/scene.js';

/** @import { Purpose } from '../level/goals.js' */
/** @import { Stage } from '../stage/stage.js' */
/** @import { State, Values } from '../state/store.js' */

const CAPTIONS = { start: 'Start', goal: 'Goal', exit: 'Exit', spring: 'Spring', none: 'Off' };

const MOST_LISTED = 200;

/** @param {(state: State) => Values} changesOf */
const change = (changesOf) => store.apply((state) => edit(state, changesOf(state)));

/** @param {State} state */
function render(state) {
  const groups = markersOf(state);
  const isFromLink = Object.keys(state.project?.files ?? {}).length === 0;
  const more = groups.length - MOST_LISTED;
  fill(byId('markers'),
    ...groups.slice(0, MOST_LISTED).map(({ name, markers: { length }, role }, i) =>
      html('div', { class: 'purpose' },
        html('label', { for: `marker-${i}` }, name), length > 1 && html('small', {}, `× ${length}`),
        html('select', {
          id: `marker-${i}`,
          onchange: ({ target }) => change((now) => pickMarkers(now, name, target.value)),
        }, ...Object.entries(CAPTIONS).map(([value, text]) =>
          html('option', { value, selected: value === role }, text))))),
    more > 0 && note(`${more} more kinds of marker are not listed.`),
    groups.some(({ role, isGuess }) => isGuess && role !== 'none') && !state.project?.isSample
    && note('Roles that you have not set are a guess from the names. Check them.'),
    state.level && groups.length === 0 && note(isFromLink
      ? 'This link has no markers. If the level has any, drop its files.'
      : 'This level has no markers.'),
    ...placedOf(state).map((placed, i) => html('div', { class: 'purpose' },
      html('span', {}, placed.name), html('small', {}, showPoint(placed)),
      html('button', {
        'id': `remove-${i}`,
        'class': 'button',
        'aria-label': `Remove ${placed.name.toLowerCase()}`,
        'onclick': () => change((now) => movePlaced(now, i, undefined)),
      }, 'Remove'))));
}

/** @param {Stage} stage */
export function initGoalsCard(stage) {
  const roles = /** @type {const} */ (['goal', 'exit', 'spring']);
  /** @type {Purpose | undefined} */
  let armed;

  /** @param {Purpose} [role] What the next click on the stage places. */
  function arm(role) {
    armed = role;
    for (const each of roles) byId(`place-${each}`).ariaPressed = String(each === role);
    stage.onNextClick(role && busy(async (at, radius) => {
      arm();
      toast('');
      const { signal } = new AbortController();
      const to = role === 'spring' ? await settle(signal, store.state, at, radius, Infinity) : at;
      change((state) => place(state, role, to));
    }));
    if (role) toast(`Click where the ${role} goes. Enter puts it in the middle; Esc cancels.`);
  }

  for (const role of roles) {
    byId(`place-${role}`).onclick = () => arm(armed === role ? undefined : role);
  }
  addEventListener('keydown', ({ key }) => key === 'Escape' && arm());

  /** @type {unknown[]} */
  let shown = [];
  store.listen((state) => {
    const { level, view, values } = state;
    const look = [level, view, values['reach.markers'], values['reach.placed']];
    if (look.every((part, i) => part === shown[i])) return;
    shown = look;
    arm();
    byId('place').hidden = !level;
    if (view === 'reach') render(state);
  });
}
