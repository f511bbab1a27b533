// Holds the page's current state and its undo history. States are immutable: an edit makes a new
// one. An edit in progress, such as a drag or a half-typed number, is a draft. It is shown at once,
// but becomes an undo step only when it finishes.
import { FIELDS } from './fields.js';

/** @import { Level } from '../../client.js' */
/** @import { Project } from '../level/project.js' */
/** @import { Unscaled } from './tile-size.js' */
/** @import { View } from './fields.js' */

/**
 * The value of each field, by its key in fields.js.
 * @typedef {Record<string, number | string | boolean | null>} Values
 */

/**
 * Everything that the user has set or opened.
 * @typedef {object} State
 * @property {View} view
 * @property {Values} values
 * @property {Record<string, Values>} engines The remembered settings of engines other than the
 *   selected one.
 * @property {Project | null} project The open files and the choices made for them.
 * @property {Level | null} level The level that the service read from `readFrom`.
 * @property {Project | null} [readFrom] The project that was last read. If it is not `project`,
 *   then `project` still has to be read.
 * @property {string} [levelError] Why the last dropped files or the last pick were rejected.
 * @property {{ key: string, text: string, message: string }} [typo] Set while a field holds text
 *   that is not a valid number.
 * @property {Unscaled} [unscaled] The lengths that the Level card offers to scale to the tile size.
 * @property {Values} [misreadValues] The values of a link that could not be read in full.
 */

const UNDO_DEPTH = 200;

/**
 * The state with every field at its default, and no level.
 * @type {State}
 */
export const INITIAL = {
  view: 'jump',
  values: Object.fromEntries([...FIELDS.values()].map(({ key, initial }) => [key, initial])),
  engines: {},
  project: null,
  level: null,
};

/** @type {((state: State) => void)[]} */
const stateListeners = [];
/** @type {State[]} */
const undoStack = [];
/** @type {State[]} */
let redoStack = [];
/**
 * What could be redone before the last edit, in case that edit is refused and taken back.
 * @type {State[]}
 */
let redoStackBefore = [];

let state = INITIAL;
/** @type {State | undefined} */
let previousState;
/**
 * The edit in progress. `id` names its field or handle, and `base` is the state before it.
 * @type {{ id: string, base: State, isTyped: boolean } | undefined}
 */
let draft;

/** @type {(a: State, b: State | undefined) => boolean} */
const isSame = (a, b) => a.view === b?.view && a.project === b.project
  && Object.keys(a.values).every((key) => a.values[key] === b.values[key]);

/** @param {State} next */
function publish(next) {
  state = next;
  for (const listener of stateListeners) listener(state);
}

/**
 * Publishes `next`, and records `before` as the state that undo returns to.
 * @type {(before: State, next: State) => void}
 */
function commit(before, next) {
  if (!isSame(next, before)) {
    undoStack.push(before);
    [redoStackBefore, redoStack] = [redoStack, []];
  }
  if (undoStack.length > UNDO_DEPTH) undoStack.shift();
  previousState = before;
  publish(next);
}

/**
 * Commits the draft, if there is one, as a single undo step. Returns false only if there was a
 * draft and it changed nothing.
 */
function finish() {
  if (!draft) return true;
  const { base } = draft;
  draft = undefined;
  const isChange = !isSame(state, base);
  if (isChange) commit(base, state);
  else publish(base);
  return isChange;
}

/**
 * Returns to the state before the last edit. Text that is not a number is an edit too: it alone is
 * taken back, and redo puts it in its field again.
 */
function undo() {
  if (draft && state.typo) redoStack.push(state);
  const next = finish() && undoStack.pop();
  if (!next) return;
  redoStack.push(state);
  travelTo(next);
}

/** Restores the state that the last undo left. */
function redo() {
  finish();
  const next = redoStack.pop();
  if (!next) return;
  if (next.typo) draft = { id: next.typo.key, base: state, isTyped: true };
  else undoStack.push(state);
  travelTo(next);
}

/** @param {State} next */
function travelTo(next) {
  redoStackBefore = redoStack;
  previousState = state;
  publish(next);
}

/** The page's single store. */
export const store = {
  get state() { return state; },
  get draft() { return draft; },
  /** The state before the last edit, which is the one that undo returns to. */
  get before() { return draft?.base ?? undoStack.at(-1); },
  /** The state before the last change of any kind, including an undo or a redo. */
  get previous() { return draft?.base ?? previousState; },
  get canUndo() { return undoStack.length > 0 || draft !== undefined; },
  get canRedo() { return redoStack.length > 0; },

  /**
   * Registers a listener that is called with every new state.
   * @param {(state: State) => void} listener
   */
  listen: (listener) => stateListeners.push(listener),

  /**
   * Applies an instant edit, such as a click, as one undo step.
   * @param {(state: State) => State} change
   */
  apply(change) {
    finish();
    commit(state, change(state));
  },

  /**
   * Starts or continues a draft, which lasts until `finish` or `cancel`. `change` is always applied
   * to the state from before the draft. `isTyped` tells typing from dragging.
   * @param {string} id Names the field or the handle. A draft with another id is finished first.
   * @param {(state: State) => State} change
   */
  updateDraft(id, change, isTyped = false) {
    if (draft?.id !== id || draft.isTyped !== isTyped) finish();
    draft ??= { id, base: state, isTyped };
    publish(change(draft.base));
  },

  /** Commits the draft, if there is one, as a single undo step. */
  finish: () => void finish(),

  /** Discards the draft, and returns to the state before it. */
  cancel() {
    state = draft?.base ?? state;
    finish();
  },

  /**
   * Replaces the state without adding an undo step, for changes that follow from the last edit.
   * @param {State} next
   */
  amend(next) {
    if (!draft && isSame(next, undoStack.at(-1))) {
      undoStack.pop();
      redoStack = redoStackBefore;
    }
    publish(next);
  },

  /**
   * Replaces the state and clears the undo history.
   * @param {State} next
   */
  open(next) {
    undoStack.length = redoStack.length = 0;
    draft = previousState = undefined;
    publish(next);
  },

  undo,
  redo,
};
