// The one state of the page, with drafts and undo. States are never changed in place.
import { FIELDS } from './fields.js';

/** @import { Level } from '../../client.js' */
/** @import { Project } from '../level/project.js' */
/** @import { View } from './fields.js' */

/** @typedef {Record<string, number | string | boolean | null>} Values By the fields' keys. */

/**
 * @typedef {object} State
 * @property {View} view
 * @property {Values} values
 * @property {Record<string, Values>} engines What was set for each engine that is not the chosen.
 * @property {Project | null} project What the user has opened and picked.
 * @property {Level | null} level The service's reading of `readFrom`.
 * @property {Project | null} [readFrom] While it is not `project`, that is yet to be read.
 * @property {string} [levelError] Why the last files or pick were not taken.
 * @property {{ key: string, message: string }} [typo] A field holds text that is no value.
 */

const UNDO_DEPTH = 200;

/** @type {State} */
export const INITIAL = {
  view: 'jump',
  values: Object.fromEntries([...FIELDS.values()].map(({ key, initial }) => [key, initial])),
  engines: {},
  project: null,
  level: null,
};

/** @type {((state: State) => void)[]} */
const listeners = [];
/** @type {State[]} */
const past = [];
/** @type {State[]} */
const future = [];
/** Edits that did not work. Undo does not come back to them. @type {WeakSet<State>} */
const failed = new WeakSet();
let state = INITIAL;
/** @type {State | undefined} */
let previous;
/** The edit under way. @type {{ id: string, base: State, isTyped: boolean } | undefined} */
let draft;

/** @type {(a: State, b: State | undefined) => boolean} */
const isSame = (a, b) => a.view === b?.view && a.project === b.project
  && Object.keys(a.values).every((key) => a.values[key] === b.values[key]);

/** @param {State} next */
function publish(next) {
  state = next;
  for (const listener of listeners) listener(state);
}

/** @type {(before: State, next: State) => void} */
function commit(before, next) {
  if (!failed.has(before) || past.length === 0) past.push(before);
  if (past.length > UNDO_DEPTH) past.shift();
  if (isSame(next, past.at(-1))) past.pop();
  future.length = 0;
  previous = before;
  publish(next);
}

/** Makes the draft one step to undo. Returns false if there was one that came to nothing. */
function finish() {
  if (!draft) return true;
  const { base } = draft;
  draft = undefined;
  const isChange = !isSame(state, base);
  if (isChange) commit(base, state);
  else publish(base);
  return isChange;
}

/** @type {(from: State[], to: State[]) => void} */
function travel(from, to) {
  const next = finish() && from.pop();
  if (!next) return;
  if (!failed.has(state)) to.push(state);
  previous = state;
  publish(next);
}

export const store = {
  get state() { return state; },
  get draft() { return draft; },
  /** As it was before the last edit. */
  get before() { return draft?.base ?? past.at(-1); },
  /** As it was before the last change, which may be an undo. */
  get previous() { return draft?.base ?? previous; },
  get canUndo() { return past.length > 0 || draft !== undefined; },
  get canRedo() { return future.length > 0; },

  /** @param {(state: State) => void} listener */
  listen: (listener) => listeners.push(listener),

  /** An edit that is whole at once, such as a click. @param {(state: State) => State} change */
  apply(change) {
    finish();
    commit(state, change(state));
  },

  /**
   * Shows an edit that goes on until `finish`. Each try starts from the state before the first.
   * @param {string} id Names the field or the handle.
   * @param {(state: State) => State} change
   */
  attempt(id, change, isTyped = false) {
    if (draft?.id !== id || draft.isTyped !== isTyped) finish();
    draft ??= { id, base: state, isTyped };
    publish(change(draft.base));
  },

  finish: () => void finish(),

  cancel() {
    state = draft?.base ?? state;
    finish();
  },

  /** Adds what follows from the last edit to that edit. @param {State} next */
  amend(next) {
    if (!draft && isSame(next, past.at(-1))) past.pop();
    publish(next);
  },

  /** Notes that the values just edited have no answer. */
  fail() {
    if (state.project === store.before?.project && state.view === store.before.view) {
      failed.add(state);
    }
  },

  /** Starts afresh, with nothing to undo. @param {State} next */
  open(next) {
    past.length = future.length = 0;
    draft = previous = undefined;
    publish(next);
  },

  undo: () => travel(past, future),
  redo: () => travel(future, past),
};
