// The inspector panel: the preset buttons, and a row for every field, grouped in sections.
import { onAnswer } from '../answer.js';
import { byId, html, pathIcon } from '../dom.js';
import { edit } from '../state/edit.js';
import { ENGINES, engineLabel } from '../state/engines.js';
import { SECTIONS } from '../state/fields.js';
import { PRESETS, presetValues } from '../state/presets.js';
import { store } from '../state/store.js';
import { createControl } from './controls.js';

/** @import { Answer } from '../answer.js' */

/**
 * Creates the option group for the engine presets that are, or are not, verified.
 * @type {(label: string, verified: boolean) => Node}
 */
const engineGroup = (label, verified) => html('optgroup', { label },
  ...[...ENGINES.values()].map(({ name, version, note, ...engine }) => engine.verified === verified
    && html('option', { value: name, title: `${version}. ${note}` }, engineLabel(name))));

/** Builds the inspector, and keeps it up to date with the state and the answer. */
export function initInspector() {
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
  byId('jump.engine.name').append(html('option', { value: '' }, 'None'),
    engineGroup('Compared with the engine', true), engineGroup('From its source or manual', false));

  const presets = PRESETS.map((preset) => html('button', {
    class: 'preset',
    title: preset.help,
    onclick: () => store.apply((state) => edit(state, presetValues(preset, state))),
  }, pathIcon('0 0 40 22', preset.iconPath), preset.name));
  byId('presets').append(...presets);

  /** @type {Answer | undefined} */
  let answer;
  function update() {
    const { state } = store;
    for (const control of controls) control.update(state, answer);
    for (const [i, preset] of PRESETS.entries()) {
      presets[i].ariaPressed = String(Object.entries(presetValues(preset, state))
        .every(([key, value]) => state.values[key] === value));
    }
  }
  store.listen(update);
  onAnswer((next) => {
    answer = next;
    update();
  });
}
