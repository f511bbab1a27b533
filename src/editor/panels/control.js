// One row of the inspector: a pin or a switch, a label, a number or a choice, a slider, an error.
import { fill, html } from '../dom.js';
import { brief, clamp, show, tidy } from '../numbers.js';
import { edit, setField } from '../state/edit.js';
import { KINDS, faultOf, hasLength, linkOf, unitOf } from '../state/fields.js';
import { store } from '../state/store.js';

/** @import { Field } from '../state/fields.js' */
/** @import { State, Values } from '../state/store.js' */

/** @typedef {Record<string, number>} Solved */

/** @type {(field: Field, state: State) => number} */
const scaleOf = (field, state) => (hasLength(field) ? Number(state.values.cell) : 1);

/**
 * The change that a click on a field's pin or switch makes.
 * @type {(field: Field, state: State, solved: Solved) => Values}
 */
function toggled(field, state, solved) {
  const { key, on = field.range?.[1] ?? 1 } = field;
  const link = linkOf(key);
  if (state.values[key] === null) {
    return { [key]: key in solved ? tidy(solved[key], 7) : on * scaleOf(field, state) };
  }
  if (!link || link.optional) return { [key]: null };
  const heir = link.keys.find((other) => state.values[other] === null && other in solved);
  return heir ? { [key]: null, [heir]: tidy(solved[heir], 7) } : {};
}

/** @param {Field} field */
export function createControl(field) {
  const { key, label, kind, range, help } = field;
  const link = linkOf(key);
  /** @type {Solved} */
  let solved = {};
  /** @param {Values[string]} value */
  const set = (value) => store.set(setField(store.state, key, value), key);

  const error = html('p', { id: `${key}-error`, class: 'error', role: 'alert' });
  const shared = { 'id': key, 'aria-describedby': error.id };
  const input = kind
    ? html('input', { ...shared, type: 'number', step: 'any' })
    : html('select', shared, ...Object.entries(field.choices ?? {})
        .map(([value, text]) => html('option', { value }, text)));
  const unit = html('span', { class: 'unit' });
  const slider = range && html('input', { 'type': 'range', 'aria-label': `${label} slider` });
  const toggle = (link || field.on !== undefined) && html('input', {
    'id': `${key}-on`,
    'type': 'checkbox',
    'class': link ? 'pin' : 'switch',
    'aria-label': `${link ? 'Pin' : 'Use'} ${label.toLowerCase()}`,
    'title': link && 'Pinned values are yours. The others follow from them.',
    'onchange': () => store.set(edit(store.state, toggled(field, store.state, solved))),
  });
  const element = html('div', { class: 'control' },
    html('label', { for: key, title: help }, label), toggle,
    kind ? html('span', { class: 'entry' }, input, unit) : input, slider, error);

  /** @type {(text?: string, nearest?: number) => void} */
  function complain(text, nearest) {
    if (!text && !error.hasChildNodes()) return;
    input.ariaInvalid = String(Boolean(text));
    fill(error, text, nearest !== undefined && html('button', {
      id: `${key}-fix`,
      class: 'button',
      onclick() {
        set(nearest);
        input.focus();
      },
    }, `Use ${show(nearest, 6)}`));
  }

  /** While true, the box keeps the text as it was typed. */
  let isTyping = false;
  let lastLook = '';
  input.oninput = () => {
    if (input instanceof HTMLSelectElement) return set(input.value || null);
    isTyping = true;
    const value = input.valueAsNumber;
    const fault = Number.isFinite(value) ? faultOf(key, value) : 'Enter a number.';
    if (fault) complain(fault);
    else set(value);
  };
  input.onblur = () => {
    if (!isTyping) return;
    isTyping = false;
    lastLook = '';
    if (input.value === '' || faultOf(key, Number(input.value))) complain();
    update(store.state, solved);
  };
  if (kind) {
    input.onkeydown = (event) => {
      const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      const step = KINDS[kind].step * scaleOf(field, store.state) * (event.shiftKey ? 10 : 1);
      const value = tidy(Number(input.value) + direction * step);
      isTyping = false;
      if (!faultOf(key, value)) set(value);
    };
  }
  if (slider) slider.oninput = () => set(tidy(slider.valueAsNumber));

  /** @type {(state: State, latest: Solved) => void} */
  function update(state, latest) {
    solved = latest;
    const given = state.values[key];
    const value = given ?? solved[key];
    const isHidden = field.when?.(state) === false;
    // A drag changes a few rows. Writing to the others would still have them laid out again.
    const { cell, unit: lengthUnit } = state.values;
    const look = [given, value, isHidden, isTyping, cell, lengthUnit].join();
    if (toggle) toggle.checked = given !== null;
    if (look === lastLook) return;
    lastLook = look;

    element.hidden = isHidden;
    element.dataset.mode = given !== null || !kind ? 'given' : link ? 'solved' : 'off';
    if (!kind) return void (input.value = String(given ?? ''));

    // Undo may have taken away what was typed.
    isTyping &&= input.value === '' || Number(input.value) === given;
    const digits = given === null ? 5 : 7;
    if (!isTyping) input.value = value === undefined ? '' : String(brief(Number(value), digits));
    unit.textContent = unitOf(kind, state);
    if (slider) {
      const [min, max, step] = [...range, KINDS[kind].step].map((n) => n * scaleOf(field, state));
      Object.assign(slider, { min, max, step, value: value ?? min });
      /** @param {number} at */
      const percent = (at) => `${100 * clamp((at - min) / (max - min), 0, 1)}%`;
      slider.style.setProperty('--from', percent(Math.min(Number(value ?? 0), 0)));
      slider.style.setProperty('--to', percent(Math.max(Number(value ?? 0), 0)));
    }
  }

  return { key, element, input, update, complain };
}
