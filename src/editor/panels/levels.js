// The table that says, for each level of a project, what the character reaches there.
import { latest } from '../../client.js';
import { onAnswer } from '../answer.js';
import { isOutage, isRefusal } from '../api.js';
import { byId, fill, html } from '../dom.js';
import { startOf } from '../level/goals.js';
import { enter } from '../level/place.js';
import { readLevel } from '../level/read.js';
import { store } from '../state/store.js';
import { survey } from '../views/survey.js';
import { tally, verdictOf } from '../views/tally.js';
import { levelWords } from '../words.js';

/** @import { Level, ReachReply } from '../../client.js' */
/** @import { Project } from '../level/project.js' */
/** @import { State } from '../state/store.js' */

/** Milliseconds between tries while there is no service. */
const RETRY = 1000;

/** The levels as read with these files and picks. */
let read = { key: '', levels: /** @type {Map<string, Level>} */ (new Map()) };

/**
 * The state as it would be if that level were chosen.
 * @type {(state: State, project: Project, name: string, signal: AbortSignal) => Promise<State>}
 */
async function visit(state, project, name, signal) {
  if (name === project.level && state.level) return state;
  const key = JSON.stringify([project.id, project.picks]);
  const { levels } = read = read.key === key ? read : { key, levels: new Map() };
  const there = { ...project, level: name };
  const level = levels.get(name) ?? await readLevel(state, there, [], signal);
  levels.set(name, level);
  return enter(state, there, level);
}

/** @type {(state: State, reply: ReachReply) => Node[]} */
function figuresOf(state, reply) {
  const { goals, reached, floors, reachable, traps } = tally(reply);
  const { tone, title, detail } = verdictOf(state, reply);
  return [
    html('td', { 'data-tone': tone, 'title': `${title} (${detail})` },
      goals ? `${reached}/${goals}` : '–',
      reached === goals && tone === 'bad' && html('small', {}, 'dead end'),
      startOf(state).doubt && html('small', {}, 'start guessed')),
    html('td', {}, `${reachable}/${floors}`),
    html('td', {}, String(traps)),
  ];
}

/**
 * A row, without its head.
 * @type {(state: State, project: Project, name: string, signal: AbortSignal) => Promise<Node[]>}
 */
async function cellsOf(state, project, name, signal) {
  try {
    const there = await visit(state, project, name, signal);
    const { reply } = await survey(there, /** @type {Level} */ (there.level), signal);
    return figuresOf(there, reply);
  } catch (error) {
    if (isOutage(error)) {
      await new Promise((resolve) => setTimeout(resolve, RETRY));
      return signal.aborted ? [] : cellsOf(state, project, name, signal);
    }
    if (!isRefusal(error)) throw error;
    const text = error.field === 'files' && error.code === 'missing'
      ? 'file not dropped'
      : error.field === 'start' ? 'nowhere to start' : 'not searched';
    const title = levelWords(error.message);
    return [html('td', { title, 'colspan': 3, 'data-tone': 'muted' }, text)];
  }
}

/** @type {(name: string, i: number) => HTMLElement} */
const headOf = (name, i) => html('th', { scope: 'row' }, html('button', {
  id: `visit-${i}`,
  onclick: () => store.apply((state) =>
    ({ ...state, project: state.project && { ...state.project, level: name } })),
}, ...name.split(/(?<=[_/])/).flatMap((part) => [part, html('wbr')])));

/** Fills the rows in turn. @type {(signal: AbortSignal, state?: State) => Promise<void>} */
async function work(signal, state) {
  const project = state?.project;
  if (!state || !project) return;
  const rows = [...byId('level-rows').children];
  for (const [i, name] of (project.levels ?? []).entries()) {
    const cells = await cellsOf(state, project, name, signal);
    if (signal.aborted) return;
    while (rows[i].children.length > 1) rows[i].lastChild?.remove();
    rows[i].append(...cells);
    rows[i].className = '';
  }
  byId('levels').ariaBusy = 'false';
}

/** The levels that have rows. @type {(state: State) => string[]} */
const levelsOf = ({ view, project }) =>
  (view === 'reach' && project?.id && project.levels?.[1] ? project.levels : []);

export function initLevelsTable() {
  const start = latest(work);
  /** @type {State | undefined} */
  let asked;
  let listed = '';

  /** Strikes every row out. @type {(levels: string[], project: Project | null) => void} */
  function outdate(levels, project) {
    const key = JSON.stringify([project?.id, levels]);
    if (key !== listed) {
      fill(byId('level-rows'), ...levels.map((name, i) => html('tr', {}, headOf(name, i))));
    }
    listed = key;
    byId('levels').hidden = levels.length === 0;
    byId('levels').ariaBusy = 'true';
    for (const [i, row] of [...byId('level-rows').children].entries()) {
      row.className = 'outdated';
      row.ariaCurrent = String(levels[i] === project?.level);
    }
  }

  onAnswer(({ isStale, isPending }) => {
    const { state, draft } = store;
    const levels = levelsOf(state);
    // A drag has the service to itself.
    const isReady = (!isStale || state.project?.lack) && !isPending && !draft;
    const wanted = isReady && levels.length > 0 ? state : undefined;
    if (wanted && wanted === asked) return;
    outdate(levels, state.project);
    start(asked = wanted);
  });
}
