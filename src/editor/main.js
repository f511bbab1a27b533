// Starts the editor: a state goes to the service, and the answer that comes back is shown.
import { onAnswer } from './answer.js';
import { arcd } from './api.js';
import { busy, byId, fill } from './dom.js';
import { initDropping } from './level/drop.js';
import { initCode } from './panels/code.js';
import { initGoalsCard } from './panels/goals.js';
import { initInspector } from './panels/inspector.js';
import { initLevelCard } from './panels/level.js';
import { initLevelsTable } from './panels/levels.js';
import { showResults, showVerdict } from './panels/results.js';
import { initSharing } from './panels/share.js';
import { initToolbar } from './panels/toolbar.js';
import { Stage } from './stage/stage.js';
import { ENGINES } from './state/engines.js';
import { readLink } from './state/link.js';
import { initSaving } from './state/save.js';
import { store } from './state/store.js';
import { note } from './views/report.js';

const openLink = busy(async () => {
  const { state, faults } = await readLink(location.hash);
  store.open(state);
  fill(byId('link-faults'), ...faults.map((fault) => note(fault, 'warning')));
});

try {
  for (const engine of await arcd.engines()) ENGINES.set(engine.name, engine);
  const stage = new Stage();
  initInspector();
  initToolbar(stage);
  initLevelCard();
  initGoalsCard(stage);
  initLevelsTable();
  initDropping();
  initCode();
  initSharing();
  initSaving();
  onAnswer(showResults);
  onAnswer((answer) => stage.show(answer));
  addEventListener('hashchange', openLink);
  await openLink();
} catch (error) {
  showVerdict({ tone: 'bad', title: 'Could not start', detail: String(error) });
} finally {
  document.body.classList.remove('starting');
}
