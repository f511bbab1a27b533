// The toolbar at the top of the page, and the global keyboard shortcuts.
import { byId, focusPanel, html, icon } from '../dom.js';
import { capitalise } from '../messages.js';
import { VIEWS } from '../state/fields.js';
import { store } from '../state/store.js';

/** @import { Play } from '../play/play.js' */
/** @import { Stage } from '../stage/stage.js' */

const THEME_KEY = 'arcd.theme';

/**
 * Sets up the light/dark button. A choice that differs from the system's is kept in localStorage.
 * @param {() => void} onChange
 */
function initTheme(onChange) {
  const { style } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  system.onchange = onChange;
  byId('theme').onclick = () => {
    const systemScheme = system.matches ? 'dark' : 'light';
    const wanted = (style.colorScheme || systemScheme) === 'dark' ? 'light' : 'dark';
    style.colorScheme = wanted === systemScheme ? '' : wanted;
    onChange();
    try {
      localStorage.setItem(THEME_KEY, style.colorScheme);
    } catch { /* With storage blocked, the choice lasts until the page is closed. */ }
  };
  try {
    style.colorScheme = localStorage.getItem(THEME_KEY) ?? '';
  } catch { /* With storage blocked, the system's theme is used. */ }
}

/**
 * Sets up the view tabs, undo and redo, the theme and the shortcuts. It also hides the elements
 * whose `data-view` does not list the current view.
 * @param {Stage} stage
 * @param {Play} play
 */
export function initToolbar(stage, play) {
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    'f': () => stage.fit(), 'l': () => stage.fitLevel(), 'p': stage.playback.toggle,
    '+': () => stage.zoom(1), '=': () => stage.zoom(1), '-': () => stage.zoom(-1),
    'g': () => play.start(), 't': () => play.takeOver(), 'r': () => play.restart(),
    'ctrl z': store.undo, 'ctrl shift z': store.redo, 'ctrl y': store.redo,
  };
  for (const [i, view] of VIEWS.entries()) {
    const onclick = keys[i + 1] = () => {
      if (view !== store.state.view) store.apply((state) => ({ ...state, view }));
    };
    const button = html('button', { id: `view-${view}`, onclick }, icon(view), capitalise(view));
    byId('views').append(button);
  }
  byId('undo').onclick = store.undo;
  byId('redo').onclick = store.redo;
  initTheme(() => stage.recolour());
  for (const button of document.querySelectorAll('[data-skip]')) {
    button.addEventListener('click', () => focusPanel(String(button.getAttribute('data-skip'))));
  }

  document.onkeydown = (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    const isEntry = document.activeElement?.matches('select, .entry input');
    if (event.altKey || (isEntry && !isCommand) || document.querySelector('dialog[open]')) return;
    if (event.key === 'Escape' && !document.querySelector(':popover-open')) play.stop();
    const prefix = isCommand ? `ctrl ${event.shiftKey ? 'shift ' : ''}` : '';
    const action = keys[prefix + event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  };

  store.listen((state) => {
    document.body.dataset.shown = state.view;
    byId('undo').ariaDisabled = String(!store.canUndo);
    byId('redo').ariaDisabled = String(!store.canRedo);
    for (const view of VIEWS) byId(`view-${view}`).ariaPressed = String(view === state.view);
    for (const part of document.querySelectorAll('[data-view]')) {
      part.toggleAttribute('hidden', !part.matches(`[data-view~=${state.view}]`));
    }
  });
}
