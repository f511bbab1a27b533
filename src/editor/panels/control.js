// One row of the inspector: a label, and the parts that its kind of field needs.
import { html } from '../dom.js';
import { isFlag, linkOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { choice, errorLine, numberBox, slider, toggle, toggled } from './inputs.js';

/** @import { Answer } from '../answer.js' */
/** @import { Field } from '../state/fields.js' */
/** @import { State } from '../state/store.js' */
/** @import { Scene } from '../views/scene.js' */
/** @import { Look, Part } from './inputs.js' */

/** @type {(field: Field, sceneOf: () => Scene | undefined) => Part[]} */
function partsOf(field, sceneOf) {
  const { key, kind, range, on } = field;
  if (isFlag(field)) return [toggle(field, sceneOf), errorLine(field)];
  if (!kind) return [choice(field), errorLine(field)];
  return [
    ...linkOf(key) || on !== undefined ? [toggle(field, sceneOf)] : [],
    numberBox(field, kind),
    ...range ? [slider(field, kind, range)] : [],
    errorLine(field),
  ];
}

/** @type {(field: Field, state: State, answer: Partial<Answer>) => Look} */
const lookOf = (field, state, { scene, fault }) => ({
  given: state.values[field.key],
  value: state.values[field.key] ?? scene?.solved[field.key],
  isTyping: store.draft?.id === field.key && store.draft.isTyped,
  canToggle: Boolean(toggled(field, state, scene)),
  fault: fault?.key === field.key ? fault : undefined,
});

/** @param {Field} field */
export function createControl(field) {
  const { key, label, kind, help } = field;
  /** @type {Scene | undefined} */
  let scene;
  let shown = '';
  const parts = partsOf(field, () => scene);
  const element = html('div', { class: 'control' }, html('label', { for: key, title: help }, label),
    ...parts.map((part) => part.element));

  /** @type {(state: State, answer?: Partial<Answer>) => void} */
  function update(state, answer = {}) {
    scene = answer.scene;
    const look = lookOf(field, state, answer);
    const isHidden = field.when?.(state) === false;
    // A drag changes a few rows. Writing to the others would still have them laid out again.
    const next = JSON.stringify([look, isHidden, state.values.cell, state.values.unit]);
    if (next === shown) return;
    shown = next;
    element.hidden = isHidden;
    element.dataset.mode = look.given !== null || !kind ? 'given' : linkOf(key) ? 'solved' : 'off';
    for (const part of parts) part.update(look, state);
  }

  return { element, update };
}
