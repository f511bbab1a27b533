// The building blocks of the results panel: cards, lists of figures, and notes.
import { html } from '../dom.js';
import { formatNumber } from '../numbers.js';
import { unitOf } from '../state/fields.js';

/** @import { Child } from '../dom.js' */
/** @import { KINDS } from '../state/field-types.js' */
/** @import { State } from '../state/store.js' */

/**
 * Creates a card with a heading.
 * @type {(title: string, ...children: Child[]) => HTMLElement}
 */
export const card = (title, ...children) =>
  html('section', { class: 'card' }, html('h2', {}, title), ...children);

/**
 * Creates a list of labelled numbers with their units. Rows with an undefined value are left out.
 * @param {State} state
 * @param {[label: string, value: number | undefined, kind: keyof typeof KINDS][]} rows
 */
export const figureList = (state, rows) => html('dl', { class: 'figures' },
  ...rows.map(([label, value, kind]) => value !== undefined && html('div', {},
    html('dt', {}, label),
    html('dd', {},
      html('data', { value, title: value }, formatNumber(value, 5)), ' ',
      html('small', {}, unitOf(kind, state))))));

/**
 * Creates a paragraph that is styled as a note, a warning or an error.
 * @type {(text: string, kind?: 'note' | 'warning' | 'error') => HTMLElement}
 */
export const note = (text, kind = 'note') => html('p', { class: kind }, text);
