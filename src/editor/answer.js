// Sends every new state to the service and publishes the answer to the rest of the page. This
// module alone decides which status is shown, and whether the scene on screen is out of date.
import { latest } from '../client.js';
import { RETRY_MS, SLOW_REPLY_MS, isOutage, isRefusal, unlessRefused } from './api.js';
import { toast, withBusy } from './dom.js';
import { hasFiles } from './level/project.js';
import { readProject } from './level/read.js';
import { fieldAt, rewordMessage } from './messages.js';
import { formatNumber, roundToward } from './numbers.js';
import { edit } from './state/edit.js';
import { FIELDS } from './state/fields.js';
import { store } from './state/store.js';
import { emptyScene, staleScene } from './views/scene.js';
import { VIEW_SOLVERS } from './views/views.js';

/** @import { ArcdError } from '../client.js' */
/** @import { State } from './state/store.js' */
/** @import { Scene, Status } from './views/scene.js' */

/**
 * An error to show beside a field. `key` names the field, if it is known. `suggestion` is a nearby
 * value that the service has accepted.
 * @typedef {{ key?: string, message: string, suggestion?: number }} FieldError
 */

/**
 * What the page should show for the current state.
 * @typedef {object} Answer
 * @property {Scene} scene
 * @property {Status} status The scene's own status, or the error that replaces it.
 * @property {boolean} isStale The state could not be solved, so the scene is an older or an empty
 *   one.
 * @property {boolean} isPending A request for the current state is still in progress.
 * @property {FieldError} [fieldError] Set if the state was rejected because of a field's value.
 */

/**
 * The result of solving one state. `state` differs from the one sent if a level was read or other
 * fields were adjusted, and `notice` tells the user about the adjustment.
 * @typedef {{ state: State, scene?: Scene, fieldError?: FieldError, notice?: string }} SolveResult
 */

/** @type {((answer: Answer) => void)[]} */
const answerListeners = [];
/** @type {Answer | undefined} */
let answer;
/**
 * The last state that was sent to the service.
 * @type {State | undefined}
 */
let requestedState;
/**
 * The last good scene, shown in grey while the state has an error. Scenes for a number that is
 * still being typed are not kept here.
 * @type {Scene=}
 */
let fallbackScene;
let timer = 0;

/**
 * Makes `next` the current answer and notifies the listeners.
 * @param {Answer} next
 */
function publish(next) {
  answer = next;
  if (!next.isStale && !(store.draft?.isTyped || next.isPending)) fallbackScene = next.scene;
  for (const listener of answerListeners) listener(next);
}

/**
 * Publishes an error status, together with the fallback scene or an empty one.
 * @type {(title: string, detail: string, fieldError?: FieldError) => void}
 */
function publishStale(title, detail, fieldError) {
  const { state } = store;
  // An old arc from another view or another level would be misleading.
  const canReuseScene = fallbackScene?.state.view === state.view
    && fallbackScene.state.level === state.level;
  const handles = VIEW_SOLVERS[state.view].handlesOf?.(state);
  const scene = fallbackScene && canReuseScene
    ? staleScene(fallbackScene, state, handles)
    : emptyScene(state, handles);
  const status = { tone: /** @type {const} */ ('bad'), title, detail };
  publish({ scene, status, fieldError, isStale: true, isPending: false });
}

/** @param {FieldError} fieldError */
const publishFieldError = (fieldError) =>
  publishStale('No arc for these values', fieldError.message, fieldError);

/**
 * Returns why a state that came in a link may not be what its sender saw, if there is a reason.
 * @param {State} state
 */
function doubtOf({ view, values, misreadValues, project }) {
  if (values === misreadValues) return 'part of the link could not be read';
  if (!project) return undefined;
  if (hasFiles(project)) return project.awaited && 'the files differ from those of the link';
  return view === 'reach' && !project.packsMarkers ? 'without the level’s markers' : undefined;
}

/**
 * Returns a scene's status, which is neither green nor red if there is a doubt about its state.
 * @type {(scene: Scene) => Status}
 */
function statusOf({ status, state }) {
  const doubt = doubtOf(state);
  if (!doubt) return status;
  const { detail = '' } = status;
  const details = detail.includes(doubt) ? [detail] : [detail, doubt];
  return { ...status, tone: 'caution', detail: details.filter(Boolean).join('; ') };
}

/**
 * Returns the status's title and detail, if a state lacks what its view needs of the level.
 * @type {(state: State) => [string, string] | undefined}
 */
function lackOf({ view, project, readFrom }) {
  if (!project || project !== readFrom) return undefined;
  if (project.lack) return ['The level is missing', project.lack];
  return view === 'reach' && project.awaited && !hasFiles(project)
    ? ['The markers are missing', `They did not fit in the link. Drop ${project.name} here.`]
    : undefined;
}

/**
 * Solves a state. If the service refuses it, the view may adjust other fields so that the last edit
 * works, and the adjusted state is solved instead. Otherwise the refusal is thrown.
 * @type {(state: State, signal: AbortSignal) => Promise<SolveResult>}
 */
async function solve(state, signal) {
  const { sceneOf, adjust } = VIEW_SOLVERS[state.view];
  const before = store.before?.values ?? state.values;
  try {
    return { state, scene: await sceneOf(state, signal) };
  } catch (error) {
    const changes = isRefusal(error) && await adjust?.(state, before, error, signal);
    if (!changes) throw error;
    const next = edit(state, changes);
    const notice = Object.entries(changes).filter(([key, value]) => value !== state.values[key])
      .map(([key, value]) => `${FIELDS.get(key)?.label} is now ${formatNumber(Number(value))}`);
    const scene = await sceneOf(next, signal);
    return { state: next, scene, notice: `${notice.join(' and ')}, to fit.` };
  }
}

/**
 * Turns a refusal into a field error. If the service names the nearest valid value, rounded
 * versions of it are tried, and the first that solves becomes the suggestion.
 * @type {(state: State, error: ArcdError, signal: AbortSignal) => Promise<FieldError>}
 */
async function explainRefusal(state, { field = '', message, nearest }, signal) {
  const key = fieldAt(state.view, field)?.key;
  if (key?.endsWith(field) && typeof nearest === 'number') {
    // Near an exclusive bound, such as a hold that lasts until the apex, gravity tends to infinity.
    // The suggestion therefore stays about a quarter away from such a bound.
    const direction = Math.sign(nearest - Number(state.values[key])) || -1;
    const suggestions = /must be (under|above)/.test(message)
      ? [roundToward(nearest * (1 + direction * Math.sign(nearest) / 4.01), direction, 2)]
      : [roundToward(nearest, direction, 4), nearest];
    for (const suggestion of suggestions) {
      if (!await unlessRefused(solve(edit(state, { [key]: suggestion }), signal))) continue;
      const cause = message.replace(/; the (nearest|highest|lowest) [^;]*$/, '');
      return { key, suggestion, message: rewordMessage(cause, state.view) };
    }
  }
  return { key, message: rewordMessage(message, state.view) };
}

/**
 * Reads the project if it has changed, and otherwise solves the state. A newly read project gives a
 * new state, which is solved in its turn.
 * @type {(signal: AbortSignal, state: State) => Promise<SolveResult>}
 */
async function readOrSolve(signal, state) {
  if (state.project !== state.readFrom) return { state: await readProject(state, signal) };
  try {
    return await solve(state, signal);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { state, fieldError: await explainRefusal(state, error, signal) };
  }
}

const readOrSolveLatest = latest(readOrSolve, { patience: 1000 });

/**
 * Updates the store and publishes the result for `state`, which may have been superseded.
 * @type {(state: State, result: SolveResult) => void}
 */
function applyResult(state, { state: next, scene, fieldError, notice }) {
  const isPending = state !== store.state;
  if (!isPending) {
    clearTimeout(timer);
    if (fieldError) return publishFieldError(fieldError);
    if (scene) requestedState = next;
    if (notice) toast(notice);
    if (next !== state) store.amend(next);
  }
  // During a drag, a slightly old scene is better than no feedback.
  if (scene && (!isPending || (store.draft && !store.draft.isTyped))) {
    publish({ scene, status: statusOf(scene), isStale: false, isPending });
  }
}

/**
 * Solves a state and publishes the result. It retries while the service is down.
 * @type {(state: State) => Promise<void>}
 */
const requestAnswer = withBusy(async (state) => {
  try {
    const result = await readOrSolveLatest(state);
    if (result) applyResult(state, result);
  } catch (error) {
    if (state !== store.state) return;
    clearTimeout(timer);
    if (!isOutage(error)) {
      publishStale('The editor failed', String(error));
      throw error;
    }
    publishStale('No reply from arcd', 'Is it running? Your changes are kept until it is back.');
    timer = setTimeout(requestAnswer, RETRY_MS, state);
  }
});

store.listen((state) => {
  if (state === requestedState) return void (answer && publish(answer));
  requestedState = state;
  clearTimeout(timer);
  if (state.typo) return publishFieldError(state.typo);
  const lack = lackOf(state);
  if (lack) return publishStale(...lack);
  if (answer) publish({ ...answer, isPending: true });
  timer = setTimeout(publishStale, SLOW_REPLY_MS, 'Waiting for arcd', 'It has not answered yet.');
  requestAnswer(state);
});

/**
 * Registers a listener that is called with every published answer.
 * @param {(answer: Answer) => void} listener
 */
export const onAnswer = (listener) => answerListeners.push(listener);

/**
 * Returns the scene if it is up to date, for an export. Otherwise it tells the user why there is
 * none, and returns undefined.
 */
export function freshScene() {
  if (answer && !answer.isStale && !answer.isPending) return answer.scene;
  const reason = answer?.isStale ? answer.status.title : 'The answer has not come yet';
  toast(`${reason}, so there is nothing to take.`);
  return undefined;
}
