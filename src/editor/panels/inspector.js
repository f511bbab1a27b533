// All the controls, in their sections, and the presets above them.
import { byId, html, sketch } from '../dom.js';
import { edit } from '../state/edit.js';
import { SECTIONS } from '../state/fields.js';
import { PRESETS, valuesOf } from '../state/presets.js';
import { store } from '../state/store.js';
import { createControl } from './control.js';

/** @import { ArcdError, Engine } from '../../client.js' */
/** @import { Solved } from './control.js' */

export function createInspector() {
  const controls = SECTIONS.flatMap(({ view, title, closed, slot, fields }) => {
    const rows = fields.map(createControl);
    const elements = rows.map(({ element }) => element);
    if (slot) byId(slot).append(...elements);
    else {
      byId('sections').append(html('details', { 'open': !closed, 'data-view': view },
        html('summary', {}, title), ...elements));
    }
    return rows;
  });
  const byKey = new Map(controls.map((control) => [control.key, control]));

  const presets = PRESETS.map((preset) => html('button', {
    class: 'preset',
    title: preset.help,
    onclick: () => store.set(edit(store.state, valuesOf(preset, store.state))),
  }, sketch('0 0 40 22', preset.glyph), preset.name));
  byId('presets').append(...presets);

  /** @type {Solved} */
  let solved = {};
  function update() {
    const { state } = store;
    for (const control of controls) control.update(state, solved);
    for (const [i, preset] of PRESETS.entries()) {
      presets[i].ariaPressed = String(Object.entries(valuesOf(preset, state))
        .every(([key, value]) => state.values[key] === value));
    }
  }
  store.listen(update);

  return {
    /** @param {Solved} values */
    showSolved(values) {
      solved = values;
      update();
      for (const control of controls) control.complain();
    },

    /** Returns whether the message can be seen. @param {ArcdError} error */
    showError({ field, message, nearest }) {
      for (const control of controls) control.complain();
      const key = `${store.state.view}.${field}`;
      const exact = byKey.get(key) ?? byKey.get(field ?? '');
      const control = exact ?? controls.find((other) => other.key.startsWith(`${key}.`));
      if (!control || control.element.hidden) return false;
      control.complain(message, exact && nearest);
      control.element.closest('details')?.setAttribute('open', '');
      const { x, y, width, height } = control.element.getBoundingClientRect();
      return control.element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    },

    /** @param {Engine[]} engines */
    listEngines(engines) {
      const select = byId('jump.engine.name');
      /** @type {(label: string, verified: boolean) => Node} */
      const group = (label, verified) => html('optgroup', { label },
        ...engines.filter((engine) => engine.verified === verified).map(({ name, version, note }) =>
          html('option', { value: name, title: `${version}. ${note}` }, name)));
      select.append(html('option', { value: '' }, 'None'),
        group('Compared with the engine', true), group('From its source or manual', false));
      select.addEventListener('change', () => {
        const chosen = store.state.values['jump.engine.name'];
        const fps = engines.find(({ name }) => name === chosen)?.fps;
        if (fps) store.set(edit(store.state, { fps }), 'jump.engine.name');
      });
    },
  };
}
