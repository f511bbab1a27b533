// The one place that decides what the page says of the state on screen, and whether that is stale.
import { latest } from '../client.js';
import { isOutage, isRefusal, unlessRefused } from './api.js';
import { busy, toast } from './dom.js';
import { readProject } from './level/read.js';
import { roundToward, show } from './numbers.js';
import { edit } from './state/edit.js';
import { FIELDS } from './state/fields.js';
import { store } from './state/store.js';
import { emptyScene, staleScene } from './views/scene.js';
import { SOLVERS } from './views/views.js';
import { fieldAt, plainWords } from './words.js';

/** @import { ArcdError } from '../client.js' */
/** @import { State } from './state/store.js' */
/** @import { Scene, Verdict } from './views/scene.js' */

/** @typedef {{ key?: string, message: string, offer?: number }} Fault `offer` would work. */

/**
 * @typedef {object} Answer
 * @property {Scene} scene
 * @property {Verdict} verdict
 * @property {boolean} isStale The scene is known not to be the answer.
 * @property {boolean} isPending The answer has been asked for, and has not come.
 * @property {Fault} [fault]
 */

/** @typedef {{ state: State, scene?: Scene, fault?: Fault, news?: string }} Outcome */

/** Milliseconds: until a silence is reported, and between tries while there is no service. */
const [SILENCE, RETRY] = [2000, 1000];

/** @type {((answer: Answer) => void)[]} */
const listeners = [];
/** @type {Answer | undefined} */
let answer;
/** The state that was last asked about. @type {State | undefined} */
let asked;
/** The scene to fall back on, which is never that of a half-typed number. @type {Scene=} */
let kept;
let timer = 0;

/** @param {Answer} next */
function publish(next) {
  answer = next;
  if (!next.isStale && !(store.draft?.isTyped || next.isPending)) kept = next.scene;
  for (const listener of listeners) listener(next);
}

/** @type {(title: string, detail: string, fault?: Fault) => void} */
function publishStale(title, detail, fault) {
  const { state } = store;
  // An arc of another view or another level would only mislead.
  const isNear = kept?.state.view === state.view && kept.state.level === state.level;
  const grips = SOLVERS[state.view].gripsOf?.(state);
  const scene = kept && isNear ? staleScene(kept, state, grips) : emptyScene(state, grips);
  const verdict = { tone: /** @type {const} */ ('bad'), title, detail };
  publish({ scene, verdict, fault, isStale: true, isPending: false });
}

/** @param {Fault} fault */
function refuse(fault) {
  store.fail();
  publishStale('No arc for these values', fault.message, fault);
}

/**
 * Solves a state. If the view can make room for the last edit in other fields, it does.
 * @type {(state: State, signal: AbortSignal) => Promise<Outcome>}
 */
async function solve(state, signal) {
  const { sceneOf, mend } = SOLVERS[state.view];
  const before = store.before?.values ?? state.values;
  try {
    return { state, scene: await sceneOf(state, signal) };
  } catch (error) {
    const changes = isRefusal(error) && await mend?.(state, before, error, signal);
    if (!changes) throw error;
    const next = edit(state, changes);
    const news = Object.entries(changes).filter(([key, value]) => value !== state.values[key])
      .map(([key, value]) => `${FIELDS.get(key)?.label} is now ${show(Number(value))}`);
    const scene = await sceneOf(next, signal);
    return { state: next, scene, news: `${news.join(' and ')}, to fit.` };
  }
}

/** @type {(state: State, error: ArcdError, signal: AbortSignal) => Promise<Fault>} */
async function explain(state, { field = '', message, nearest }, signal) {
  const key = fieldAt(state.view, field)?.key;
  if (key?.endsWith(field) && nearest !== undefined) {
    // Close to a bound that cannot be reached, such as a hold up to the apex, gravity has no end.
    const direction = Math.sign(nearest - Number(state.values[key])) || -1;
    const offers = /must be (under|above)/.test(message)
      ? [roundToward(nearest * (1 + direction * Math.sign(nearest) / 4.01), direction, 2)]
      : [roundToward(nearest, direction, 4), nearest];
    for (const offer of offers) {
      if (!await unlessRefused(solve(edit(state, { [key]: offer }), signal))) continue;
      const cause = message.replace(/; the (nearest|highest|lowest) [^;]*$/, '');
      return { key, offer, message: plainWords(cause, state.view) };
    }
  }
  return { key, message: plainWords(message, state.view) };
}

/** @type {(signal: AbortSignal, state: State) => Promise<Outcome>} */
async function work(signal, state) {
  if (state.project !== state.readFrom) return { state: await readProject(state, signal) };
  try {
    return await solve(state, signal);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { state, fault: await explain(state, error, signal) };
  }
}

const workLatest = latest(work, { patience: 1000 });

/** @type {(state: State, outcome: Outcome) => void} */
function take(state, { state: next, scene, fault, news }) {
  const isPending = state !== store.state;
  if (!isPending) {
    clearTimeout(timer);
    if (fault) return refuse(fault);
    if (scene) asked = next;
    if (news) toast(news);
    if (next !== state) store.amend(next);
  }
  // During a drag, the answer to a moment ago is better than none.
  if (scene && (!isPending || (store.draft && !store.draft.isTyped))) {
    publish({ scene, verdict: scene.verdict, isStale: false, isPending });
  }
}

/** @type {(state: State) => Promise<void>} */
const ask = busy(async (state) => {
  try {
    const outcome = await workLatest(state);
    if (outcome) take(state, outcome);
  } catch (error) {
    if (state !== store.state) return;
    clearTimeout(timer);
    if (!isOutage(error)) {
      publishStale('The editor failed', String(error));
      throw error;
    }
    publishStale('No reply from arcd', 'Is it running? Your changes are kept until it is back.');
    timer = setTimeout(ask, RETRY, state);
  }
});

store.listen((state) => {
  if (state === asked) return void (answer && publish(answer));
  asked = state;
  clearTimeout(timer);
  if (state.typo) return refuse(state.typo);
  if (state.project === state.readFrom && state.project?.lack) {
    return publishStale('The level is missing', state.project.lack);
  }
  if (answer) publish({ ...answer, isPending: true });
  timer = setTimeout(publishStale, SILENCE, 'Waiting for arcd', 'It has not answered yet.');
  ask(state);
});

/** @param {(answer: Answer) => void} listener */
export const onAnswer = (listener) => listeners.push(listener);

/** The scene, if it is the answer to what is on screen. If not, the user is told why. */
export function freshScene() {
  if (answer && !answer.isStale && !answer.isPending) return answer.scene;
  const why = answer?.isStale ? answer.verdict.title : 'The answer has not come yet';
  toast(`${why}, so there is nothing to take.`);
  return undefined;
}
