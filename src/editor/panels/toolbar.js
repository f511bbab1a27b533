// The bar along the top, and the keys that work anywhere.
import { byId } from '../dom.js';
import { VIEWS } from '../state/fields.js';
import { store } from '../state/store.js';

/** @import { createStage } from '../stage/stage.js' */

const THEME_KEY = 'arcd.theme';

/** @param {() => void} onChange */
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
    } catch { /* With storage blocked, the choice lasts for this visit. */ }
  };
  try {
    style.colorScheme = localStorage.getItem(THEME_KEY) ?? '';
  } catch { /* As above. */ }
}

/** @param {ReturnType<typeof createStage>} stage */
export function initToolbar(stage) {
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    'f': stage.fit, 'l': stage.fitLevel, 'p': stage.togglePlay,
    '+': stage.zoomIn, '=': stage.zoomIn, '-': stage.zoomOut,
    'ctrl z': store.undo, 'ctrl shift z': store.redo, 'ctrl y': store.redo,
  };
  for (const [i, view] of VIEWS.entries()) {
    keys[i + 1] = byId(`view-${view}`).onclick = () => {
      if (view !== store.state.view) store.set({ ...store.state, view });
    };
  }
  byId('undo').onclick = store.undo;
  byId('redo').onclick = store.redo;
  initTheme(stage.recolour);

  document.onkeydown = (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    const entry = isCommand ? '#layers input' : 'select, input:not([type=range], [type=checkbox])';
    if (event.altKey || document.activeElement?.matches(entry)) return;
    const prefix = isCommand ? `ctrl ${event.shiftKey ? 'shift ' : ''}` : '';
    const action = keys[prefix + event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  };

  store.listen((state) => {
    byId('undo').ariaDisabled = String(!store.canUndo);
    byId('redo').ariaDisabled = String(!store.canRedo);
    for (const view of VIEWS) {
      byId(`view-${view}`).ariaPressed = String(view === state.view);
      for (const part of document.querySelectorAll(`[data-view=${view}]`)) {
        part.toggleAttribute('hidden', view !== state.view);
      }
    }
  });
}
