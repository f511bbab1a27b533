// The rows of the inspector. A row edits one field, and consists of a label and some widgets: a pin
// or switch, a number box, a slider, a drop-down list and an error line.
import { html, setChildren, toast } from '../dom.js';
import { clamp, formatNumber, parseNumber, roundDigits, roundForDisplay } from '../numbers.js';
import { edit, setField } from '../state/edit.js';
import { KINDS } from '../state/field-types.js';
import { hasLength, isFlag, pinGroupOf, rangeErrorOf, unitOf } from '../state/fields.js';
import { store } from '../state/store.js';

/** @import { Answer, FieldError } from '../answer.js' */
/** @import { Field } from '../state/field-types.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Scene } from '../views/scene.js' */

/**
 * Everything that a row displays.
 * @typedef {object} RowState
 * @property {Values[string]} given The value that the user set, or null if the field is off or
 *   unpinned.
 * @property {Values[string] | undefined} value The given value, or else the one that the solver
 *   found.
 * @property {boolean} isTyping The user is typing in the box, so its text must not be replaced.
 * @property {boolean} canToggle Clicking the pin or switch would have an effect.
 * @property {FieldError} [fieldError]
 */

/**
 * One element of a row, with the function that refreshes it.
 * @typedef {{ element: HTMLElement, update: (rowState: RowState, state: State) => void }} Widget
 */
/** @typedef {keyof typeof KINDS} Kind */

/**
 * Returns the factor for a field's range, step and `onValue`, which give lengths in grid cells.
 * @type {(field: Field, state: State) => number}
 */
const scaleOf = (field, state) => (hasLength(field) ? Number(state.values.cell) : 1);

/** @type {(key: string, value: Values[string]) => void} */
const applyField = (key, value) => store.apply((state) => setField(state, key, value));

/**
 * Returns the changes that pin or unpin `key` without changing the arc. The field that becomes
 * pinned takes its solved value; when `key` is unpinned, that is another field of its group.
 * Returns undefined if there is no solved value to use.
 * @type {(key: string, keys: string[], state: State, scene: Scene) => Values | undefined}
 */
function movePin(key, keys, { values }, { solved, pinChanges }) {
  const keyToPin = (values[key] === null ? [key] : keys)
    .find((other) => values[other] === null && other in solved);
  return keyToPin ? { ...pinChanges, [key]: null, [keyToPin]: solved[keyToPin] } : undefined;
}

/**
 * Returns the changes that a click on a field's pin or switch makes, or undefined if it can make
 * none.
 * @type {(field: Field, state: State, scene?: Scene) => Values | undefined}
 */
function toggleChanges(field, state, scene) {
  const { key, onValue = 0 } = field;
  const group = pinGroupOf(key);
  const value = state.values[key];
  if (isFlag(field)) return { [key]: !value };
  if (!group) return { [key]: value === null ? onValue * scaleOf(field, state) : null };
  if (value !== null && group.optional) return { [key]: null };
  return scene && movePin(key, group.keys, state, scene);
}

/**
 * Creates a checkbox: a pin for a field in a pin group, and otherwise an on/off switch.
 * @type {(field: Field, sceneOf: () => Scene | undefined) => Widget}
 */
function toggleWidget(field, sceneOf) {
  const { key, label } = field;
  const group = pinGroupOf(key);
  const element = html('input', {
    'id': isFlag(field) ? key : `${key}-on`,
    'type': 'checkbox',
    'class': group ? 'pin' : 'switch',
    'aria-label': !isFlag(field) && `${group ? 'Pin' : 'Use'} ${label.toLowerCase()}`,
    'title': group && 'Pinned values are yours. The others follow from them.',
    'onchange'() {
      const scene = sceneOf();
      const changes = toggleChanges(field, store.state,
        scene?.state === store.state ? scene : undefined);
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

/**
 * Creates the drop-down list of a choice field.
 * @type {(field: Field) => Widget}
 */
function selectWidget({ key, choices = {} }) {
  const element = html('select', {
    'id': key,
    'aria-describedby': `${key}-error`,
    'onchange': ({ target }) => applyField(key, target.value || null),
  }, ...Object.entries(choices).map(([value, text]) => html('option', { value }, text)));
  return {
    element,
    update({ given, fieldError }) {
      element.value = String(given ?? '');
      element.ariaInvalid = String(Boolean(fieldError));
    },
  };
}

// A click on Undo must not leave a box first. That would drop text that is not a number, and Undo
// would then take back the edit before it.
addEventListener('mousedown', (event) => {
  const isOnUndo = event.target instanceof Element && event.target.closest('#undo');
  if (isOnUndo && store.draft?.isTyped) event.preventDefault();
});

/**
 * Creates the text box of a numeric field. Typed text is a draft until the user presses Enter or
 * leaves the box. The up and down keys step the value.
 */
function numberWidget(/** @type {Field} */ field, /** @type {Kind} */ kind) {
  const { key, label, range } = field;
  const input = html('input', {
    'id': key,
    'aria-describedby': `${key}-error`,
    // A phone's number pad may have no minus key, so only fields that are never negative use it.
    'inputmode': range && range[0] >= 0 && 'decimal',
    'autocomplete': 'off',
    'placeholder': '–',
  });
  const unit = html('span', { class: 'unit' });
  const read = () => parseNumber(input.value, unitOf(kind, store.state));
  const finish = () => store.draft?.id === key && store.finish();

  input.oninput = () => {
    const [text, value] = [input.value, read()];
    const message = typeof value === 'string' ? value : rangeErrorOf(key, value);
    store.updateDraft(key, (state) =>
      (message ? { ...state, typo: { key, text, message } } : setField(state, key, value)), true);
  };
  input.onblur = () => {
    // The box keeps the focus when the whole window loses it, as on a click on Reload.
    if (document.activeElement === input) return;
    if (store.state.typo && input.value) toast(`${label} is back as it was before that text.`);
    finish();
  };
  input.onkeydown = (event) => {
    if (event.key === 'Escape') store.cancel();
    if (event.key === 'Enter' && !store.state.typo) finish();
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const current = read();
    if (!direction || typeof current === 'string') return;
    event.preventDefault();
    const step = KINDS[kind].step * scaleOf(field, store.state) * (event.shiftKey ? 10 : 1);
    const value = roundDigits(current + direction * step);
    if (!rangeErrorOf(key, value)) store.updateDraft(key, (state) => setField(state, key, value));
  };
  input.onkeyup = () => store.draft?.isTyped || finish();

  /** @type {Widget['update']} */
  function update({ given, value, isTyping, fieldError }, state) {
    const text = value === undefined
      ? ''
      : String(roundForDisplay(Number(value), given === null ? 5 : 7));
    if (!isTyping && input.value !== text) input.value = text;
    if (state.typo?.key === key && input.value !== state.typo.text) {
      input.value = state.typo.text;
      input.focus();
    }
    input.ariaInvalid = String(Boolean(fieldError));
    unit.textContent = unitOf(kind, state);
  }
  return { element: html('span', { class: 'entry' }, input, unit), update };
}

/**
 * Creates the slider of a numeric field. A drag is one undo step.
 * @type {(field: Field, kind: Kind, range: [number, number]) => Widget}
 */
function sliderWidget(field, kind, range) {
  const { key, label } = field;
  const element = html('input', {
    'type': 'range',
    'aria-label': `${label} slider`,
    'oninput': ({ target: { valueAsNumber } }) =>
      store.updateDraft(key, (state) => setField(state, key, roundDigits(valueAsNumber))),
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

/**
 * Creates the line that shows a field's error, with a button that applies the suggested value.
 * @type {(field: Field) => Widget}
 */
function errorWidget({ key }) {
  const element = html('p', { id: `${key}-error`, class: 'error', role: 'alert' });
  /** @param {number} suggestion */
  const fixButton = (suggestion) => html('button', {
    id: `${key}-fix`,
    class: 'button',
    onclick() {
      applyField(key, suggestion);
      document.getElementById(key)?.focus();
    },
  }, `Use ${formatNumber(suggestion, 6)}`);
  return {
    element,
    update({ fieldError }) {
      if (fieldError) element.closest('details')?.setAttribute('open', '');
      setChildren(element, fieldError?.message,
        fieldError?.suggestion !== undefined && fixButton(fieldError.suggestion));
    },
  };
}

/** @type {(field: Field, sceneOf: () => Scene | undefined) => Widget[]} */
function widgetsOf(field, sceneOf) {
  const { key, kind, range, onValue } = field;
  if (isFlag(field)) return [toggleWidget(field, sceneOf), errorWidget(field)];
  if (!kind) return [selectWidget(field), errorWidget(field)];
  return [
    ...pinGroupOf(key) || onValue !== undefined ? [toggleWidget(field, sceneOf)] : [],
    numberWidget(field, kind),
    ...range ? [sliderWidget(field, kind, range)] : [],
    errorWidget(field),
  ];
}

/** @type {(field: Field, state: State, answer: Partial<Answer>) => RowState} */
const rowStateOf = (field, state, { scene, fieldError }) => ({
  given: state.values[field.key],
  value: state.values[field.key] ?? scene?.solved[field.key],
  isTyping: store.draft?.id === field.key && store.draft.isTyped,
  canToggle: Boolean(toggleChanges(field, state, scene)),
  fieldError: fieldError?.key === field.key ? fieldError : undefined,
});

/**
 * Creates the row for a field. Call its `update` whenever the state or the answer changes.
 * @param {Field} field
 */
export function createControl(field) {
  const { key, label, kind, help } = field;
  /** @type {Scene | undefined} */
  let scene;
  let renderedKey = '';
  const widgets = widgetsOf(field, () => scene);
  const element = html('div', { class: 'control' }, html('label', { for: key, title: help }, label),
    ...widgets.map((widget) => widget.element));

  /** @type {(state: State, answer?: Partial<Answer>) => void} */
  function update(state, answer = {}) {
    scene = answer.scene;
    const rowState = rowStateOf(field, state, answer);
    const isHidden = field.when?.(state) === false;
    // Skip unchanged rows. Writing to them on every step of a drag would cause needless layout.
    const next = JSON.stringify([rowState, isHidden, state.values.cell, state.values.unit]);
    if (next === renderedKey) return;
    renderedKey = next;
    element.hidden = isHidden;
    element.dataset.mode = rowState.given !== null || !kind
      ? 'given'
      : pinGroupOf(key) ? 'solved' : 'off';
    for (const widget of widgets) widget.update(rowState, state);
  }

  return { element, update };
}
