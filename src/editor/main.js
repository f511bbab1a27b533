// The editor's entry point. It sets up the stage and the panels, and loads the state from the URL.
// After that, data flows one way: an edit changes the state in the store, answer.js has the service
// solve it, and the stage and panels show the answer.
import { onAnswer } from './answer.js';
import { arcd, connect } from './backend.js';
import { byId, setChildren, withBusy } from './dom.js';
import { initDropping } from './level/drop.js';
import { initCode } from './panels/code.js';
import { initCopyLink } from './panels/copy-link.js';
import { initInspector } from './panels/inspector.js';
import { initLevelCard } from './panels/level-card.js';
import { initLevelsTable } from './panels/levels-table.js';
import { initMarkersCard } from './panels/markers-card.js';
import { initMend } from './panels/mend.js';
import { showResults, showStatus } from './panels/results.js';
import { initSharing } from './panels/share.js';
import { initToolbar } from './panels/toolbar.js';
import { Play } from './play/play.js';
import { Stage } from './stage/stage.js';
import { ENGINES } from './state/engines.js';
import { readPermalink } from './state/permalink.js';
import { initSaving } from './state/save.js';
import { store } from './state/store.js';
import { note } from './views/report.js';

/** Loads the state from the URL's fragment, and lists any parts that could not be read. */
const openPermalink = withBusy(async () => {
  const { state, errors } = await readPermalink(location.hash);
  store.open(state);
  setChildren(byId('link-errors'), ...errors.map((message) => note(message, 'warning')));
});

try {
  await connect();
  for (const engine of await arcd.engines()) ENGINES.set(engine.name, engine);
  const stage = new Stage();
  initLevelCard();
  initMarkersCard(stage);
  initInspector();
  initToolbar(stage, new Play(stage));
  initLevelsTable();
  initMend();
  initDropping();
  initCode();
  initCopyLink();
  initSharing();
  initSaving();
  onAnswer(showResults);
  onAnswer((answer) => stage.show(answer));
  addEventListener('hashchange', openPermalink);
  await openPermalink();
} catch (error) {
  showStatus({ tone: 'bad', title: 'Could not start', detail: String(error) });
} finally {
  document.body.classList.remove('starting');
}
