// The parts of a row of the inspector. Each shows one side of a field, and edits it.
import { fill, html, toast } from '../dom.js';
import { brief, clamp, readNumber, show, tidy } from '../numbers.js';
import { edit, setField } from '../state/edit.js';
import { KINDS, faultOf, hasLength, isFlag, linkOf, unitOf } from '../state/fields.js';
import { store } from '../state/store.js';

/** @import { Fault } from '../answer.js' */
/** @import { Field } from '../state/fields.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Scene } from '../views/scene.js' */

/**
 * @typedef {object} Look All that a row shows.
 * @property {Values[string]} given
 * @property {Values[string] | undefined} value Given, or else solved.
 * @property {boolean} isTyping
 * @property {boolean} canToggle
 * @property {Fault} [fault]
 */

/** @typedef {{ element: HTMLElement, update: (look: Look, state: State) => void }} Part */
/** @typedef {keyof typeof KINDS} Kind */

/** @type {(field: Field, state: State) => number} */
const scaleOf = (field, state) => (hasLength(field) ? Number(state.values.cell) : 1);

/** @type {(key: string, value: Values[string]) => void} */
const set = (key, value) => store.apply((state) => setField(state, key, value));

/**
 * A pin moves from one value of the arc to another, so the arc stays.
 * @type {(key: string, keys: string[], state: State, scene: Scene) => Values | undefined}
 */
function repinned(key, keys, { values }, { solved, holds }) {
  const heir = (values[key] === null ? [key] : keys)
    .find((other) => values[other] === null && other in solved);
  return heir ? { ...holds, [key]: null, [heir]: solved[heir] } : undefined;
}

/**
 * The change that a click on a field's pin or switch makes, if it can make one.
 * @type {(field: Field, state: State, scene?: Scene) => Values | undefined}
 */
export function toggled(field, state, scene) {
  const { key, on = 0 } = field;
  const link = linkOf(key);
  const value = state.values[key];
  if (isFlag(field)) return { [key]: !value };
  if (!link) return { [key]: value === null ? on * scaleOf(field, state) : null };
  if (value !== null && link.optional) return { [key]: null };
  return scene && repinned(key, link.keys, state, scene);
}

/** A pin or a switch. @type {(field: Field, sceneOf: () => Scene | undefined) => Part} */
export function toggle(field, sceneOf) {
  const { key, label } = field;
  const link = linkOf(key);
  const element = html('input', {
    'id': isFlag(field) ? key : `${key}-on`,
    'type': 'checkbox',
    'class': link ? 'pin' : 'switch',
    'aria-label': !isFlag(field) && `${link ? 'Pin' : 'Use'} ${label.toLowerCase()}`,
    'title': link && 'Pinned values are yours. The others follow from them.',
    'onchange'() {
      const scene = sceneOf();
      const changes = toggled(field, store.state, scene?.state === store.state ? scene : undefined);
      if (changes) store.apply((state) => edit(state, changes));
      else element.checked = !element.checked;
    },
  });
  return {
    element,
    update({ given, canToggle }) {
      element.checked = given !== null && given !== false;
      element.disabled = !canToggle;
    },
  };
}

/** @type {(field: Field) => Part} */
export function choice({ key, choices = {} }) {
  const element = html('select', {
    'id': key,
    'aria-describedby': `${key}-error`,
    'onchange': ({ target }) => set(key, target.value || null),
  }, ...Object.entries(choices).map(([value, text]) => html('option', { value }, text)));
  return {
    element,
    update({ given, fault }) {
      element.value = String(given ?? '');
      element.ariaInvalid = String(Boolean(fault));
    },
  };
}

/** A box whose text is a draft until it is left or Enter is pressed. */
export function numberBox(/** @type {Field} */ field, /** @type {Kind} */ kind) {
  const { key, label, range } = field;
  const input = html('input', {
    'id': key,
    'aria-describedby': `${key}-error`,
    // A phone's number pad may have no minus.
    'inputmode': range && range[0] >= 0 && 'decimal',
    'autocomplete': 'off',
    'placeholder': '–',
  });
  const unit = html('span', { class: 'unit' });
  const read = () => readNumber(input.value, unitOf(kind, store.state));
  const finish = () => store.draft?.id === key && store.finish();

  input.oninput = () => {
    const value = read();
    const message = typeof value === 'string' ? value : faultOf(key, value);
    store.attempt(key, (state) =>
      (message ? { ...state, typo: { key, message } } : setField(state, key, value)), true);
  };
  input.onblur = () => {
    if (store.state.typo && input.value) toast(`${label} is back as it was before that text.`);
    finish();
  };
  input.onkeydown = (event) => {
    if (event.key === 'Escape') store.cancel();
    if (event.key === 'Enter' && !store.state.typo) finish();
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const now = read();
    if (!direction || typeof now === 'string') return;
    event.preventDefault();
    const step = KINDS[kind].step * scaleOf(field, store.state) * (event.shiftKey ? 10 : 1);
    const value = tidy(now + direction * step);
    if (!faultOf(key, value)) store.attempt(key, (state) => setField(state, key, value));
  };
  input.onkeyup = () => store.draft?.isTyped || finish();

  /** @type {Part['update']} */
  function update({ given, value, isTyping, fault }, state) {
    const text = value === undefined ? '' : String(brief(Number(value), given === null ? 5 : 7));
    if (!isTyping && input.value !== text) input.value = text;
    input.ariaInvalid = String(Boolean(fault));
    unit.textContent = unitOf(kind, state);
  }
  return { element: html('span', { class: 'entry' }, input, unit), update };
}

/** @type {(field: Field, kind: Kind, range: [number, number]) => Part} */
export function slider(field, kind, range) {
  const { key, label } = field;
  const element = html('input', {
    'type': 'range',
    'aria-label': `${label} slider`,
    'oninput': ({ target: { valueAsNumber } }) =>
      store.attempt(key, (state) => setField(state, key, tidy(valueAsNumber))),
    'onchange': store.finish,
    'onpointerup': store.finish,
  });
  return {
    element,
    update({ value }, state) {
      const [min, max, step] = [...range, KINDS[kind].step].map((n) => n * scaleOf(field, state));
      Object.assign(element, { min, max, step, value: value ?? min });
      /** @param {number} at */
      const percent = (at) => `${100 * clamp((at - min) / (max - min), 0, 1)}%`;
      element.style.setProperty('--from', percent(Math.min(Number(value ?? 0), 0)));
      element.style.setProperty('--to', percent(Math.max(Number(value ?? 0), 0)));
    },
  };
}

/** What is wrong, and a value that would work. @type {(field: Field) => Part} */
export function errorLine({ key }) {
  const element = html('p', { id: `${key}-error`, class: 'error', role: 'alert' });
  /** @param {number} offer */
  const fix = (offer) => html('button', {
    id: `${key}-fix`,
    class: 'button',
    onclick() {
      set(key, offer);
      document.getElementById(key)?.focus();
    },
  }, `Use ${show(offer, 6)}`);
  return {
    element,
    update({ fault }) {
      if (fault) element.closest('details')?.setAttribute('open', '');
      fill(element, fault?.message, fault?.offer !== undefined && fix(fault.offer));
    },
  };
}
