// The "All levels" table of the Reach view. For each level of the project, it shows how many goals
// and floors the character can reach, and how many traps there are.
import { latest } from '../../client.js';
import { onAnswer } from '../answer.js';
import { RETRY_MS, isOutage, isRefusal } from '../api.js';
import { byId, html, setChildren } from '../dom.js';
import { stateInLevel } from '../game/level-states.js';
import { listingOf } from '../game/project-file.js';
import { startOf } from '../level/markers.js';
import { rewordLevelMessage } from '../messages.js';
import { store } from '../state/store.js';
import { searchReach } from '../views/reach-search.js';
import { statusOf, summarise } from '../views/reach-verdict.js';

/** @import { Level } from '../../client.js' */
/** @import { Project } from '../level/project.js' */
/** @import { State } from '../state/store.js' */
/** @import { SearchResult } from '../views/reach-search.js' */

/** @type {(state: State, reply: SearchResult) => Node[]} */
function resultCells(state, reply) {
  const { goals, reached, problemGoals: [problem], floors, reachable, traps } = summarise(reply);
  const { tone, title, detail } = statusOf(state, reply);
  return [
    html('td', { 'data-tone': tone, 'title': `${title} (${detail})` },
      goals ? `${reached}/${goals}` : '–',
      reached === goals && tone === 'bad'
      && html('small', {}, problem?.isLeftOut ? 'not in one run' : 'dead end'),
      startOf(state).caveat && html('small', {}, 'start guessed')),
    html('td', {}, `${reachable}/${floors}`),
    html('td', {}, String(traps)),
  ];
}

/**
 * Searches one level and returns its row's cells, without the header. It retries during an outage.
 * @type {(state: State, project: Project, name: string, signal: AbortSignal) => Promise<Node[]>}
 */
async function cellsOf(state, project, name, signal) {
  try {
    const levelState = await stateInLevel(state, project, name, signal);
    if (listingOf(levelState)?.isSkipped) {
      return [html('td', { 'colspan': 3, 'data-tone': 'muted' }, 'skipped')];
    }
    const { reply }
      = await searchReach(levelState, /** @type {Level} */ (levelState.level), signal);
    return resultCells(levelState, reply);
  } catch (error) {
    if (isOutage(error)) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return signal.aborted ? [] : cellsOf(state, project, name, signal);
    }
    if (!isRefusal(error)) throw error;
    const text = error.field === 'files' && error.code === 'missing'
      ? 'file not dropped'
      : error.field === 'start' ? 'nowhere to start' : 'not searched';
    const title = rewordLevelMessage(error.message);
    return [html('td', { title, 'colspan': 3, 'data-tone': 'muted' }, text)];
  }
}

/**
 * Creates a row's header, which is a button that selects the level.
 * @type {(name: string, i: number) => HTMLElement}
 */
const rowHeader = (name, i) => html('th', { scope: 'row' }, html('button', {
  id: `visit-${i}`,
  onclick: () => store.apply((state) =>
    ({ ...state, project: state.project && { ...state.project, level: name } })),
}, ...name.split(/(?<=[_/])/).flatMap((part) => [part, html('wbr')])));

/**
 * Searches the levels one at a time, and fills in each row as its result arrives.
 * @type {(signal: AbortSignal, state?: State) => Promise<void>}
 */
async function fillRows(signal, state) {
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

/**
 * Returns the names of the levels to list. The table is shown only in the Reach view, and only for
 * dropped files with at least two levels.
 * @type {(state: State) => string[]}
 */
const levelsOf = ({ view, project }) =>
  (view === 'reach' && project?.id && project.levels?.[1] ? project.levels : []);

/** Refreshes the table after every finished edit. */
export function initLevelsTable() {
  const start = latest(fillRows);
  /** @type {State | undefined} */
  let requestedState;
  let renderedKey = '';

  /**
   * Strikes out every row until its new result arrives. It rebuilds the rows if the levels changed.
   * @type {(levels: string[], project: Project | null) => void}
   */
  function markOutdated(levels, project) {
    const key = JSON.stringify([project?.id, levels]);
    if (key !== renderedKey) {
      setChildren(byId('level-rows'),
        ...levels.map((name, i) => html('tr', {}, rowHeader(name, i))));
    }
    renderedKey = key;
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
    // No searches start during a drag, so that they do not slow it down.
    const isReady = (!isStale || state.project?.lack) && !isPending && !draft;
    const wanted = isReady && levels.length > 0 ? state : undefined;
    if (wanted && wanted === requestedState) return;
    markOutdated(levels, state.project);
    start(requestedState = wanted);
  });
}
