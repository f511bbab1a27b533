// Shows the text parts of an answer: the status line, the report cards, the warnings and the
// engine's settings.
import { byId, html, setChildren } from '../dom.js';
import { rewordMessage } from '../messages.js';
import { store } from '../state/store.js';
import { note } from '../views/report.js';

/** @import { Answer } from '../answer.js' */
/** @import { Scene, Status } from '../views/scene.js' */

/** @type {Scene | undefined} */
let renderedScene;

/**
 * Shows a status in the line at the top of the stage. Play mode has a line of its own.
 * @param {Status} status
 */
export function showStatus({ tone, title, detail }, id = 'status') {
  const element = byId(id);
  element.dataset.tone = tone;
  // Screen readers announce every write, so unchanged text is not written again.
  if (element.textContent === `${title} ${detail}`) return;
  setChildren(element, html('strong', {}, title), ' ', html('span', {}, detail));
}

/** @param {Scene} scene */
function showScene({ state, warnings, report, engine, strip = [] }) {
  setChildren(byId('report'), ...report);
  setChildren(byId('warnings'), ...warnings.map(({ detail }) =>
    note(rewordMessage(detail, state.view), 'warning')));
  setChildren(byId('engine-report'), ...engine?.nodes ?? []);
  byId('settings').hidden = !engine?.settings;
  // A long setting name may wrap only after a slash or a dot.
  setChildren(byId('settings-text'), ...(engine?.settings ?? '').split(/(?<=[/.])(?=[a-z])/)
    .flatMap((part) => [part, html('wbr')]));
  // A button that is replaced while the mouse is down gets no click, so unchanged buttons are kept.
  const old = byId('strip').children;
  const isUnchanged = (/** @type {Node} */ node, /** @type {number} */ i) =>
    node.firstChild?.isEqualNode(old[i].firstChild);
  if (strip.length !== old.length || !strip.every(isUnchanged)) {
    setChildren(byId('strip'), ...strip);
  }
}

/**
 * Shows an answer, and sets `data-answer` on the body so that the CSS can mark it as out of date.
 * @param {Answer} answer
 */
export function showResults({ scene, status, isStale, isPending }) {
  document.body.dataset.answer = isStale ? 'stale' : isPending ? 'pending' : 'fresh';
  byId('stale-note').hidden = !isStale || scene.arcs.length === 0;
  showStatus(status);
  if (scene !== renderedScene) showScene(renderedScene = scene);
  for (const element of document.querySelectorAll('[data-key]')) {
    const { key = '', value } = /** @type {HTMLElement} */ (element).dataset;
    const isChosen = store.state.values[key] === value;
    if (element.matches('button')) element.ariaPressed = String(isChosen);
    else element.classList.toggle('chosen', isChosen);
  }
}
