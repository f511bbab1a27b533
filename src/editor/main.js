// The loop of the editor: a state goes to the service, and the scene that comes back is shown.
import { ArcdError, latest } from '../client.js';
import { arcd } from './api.js';
import { busy, byId, fill, html } from './dom.js';
import { readSample } from './level/open.js';
import { createInspector } from './panels/inspector.js';
import { initLevelCard } from './panels/level.js';
import { showResults, showVerdict } from './panels/results.js';
import { initSharing } from './panels/share.js';
import { initToolbar } from './panels/toolbar.js';
import { createStage } from './stage/stage.js';
import { readLink } from './state/link.js';
import { store } from './state/store.js';
import { aimScene } from './views/aim.js';
import { bounceScene } from './views/bounce.js';
import { jumpScene } from './views/jump.js';
import { emptyScene } from './views/scene.js';

/** @import { State } from './state/store.js' */
/** @import { Scene } from './views/scene.js' */

const SCENES = { jump: jumpScene, bounce: bounceScene, aim: aimScene };

const stage = createStage();
const inspector = createInspector();
/** @type {Scene | undefined} */
let lastGood;

const solve = latest(
  (signal, /** @type {State} */ state) => SCENES[state.view](state, signal), { patience: 1000 });

/** @param {Scene} scene */
function present(scene) {
  inspector.showSolved(scene.solved);
  showResults(scene);
  stage.show(scene);
}

/** @type {(state: State, error: ArcdError) => void} */
function refuse(state, error) {
  // An arc of another view or another level would only mislead.
  if (lastGood?.state.view !== state.view || lastGood.state.level !== state.level) {
    lastGood = undefined;
    present(emptyScene(state));
  }
  stage.keep();
  const isSeen = inspector.showError(error);
  const title = lastGood ? 'Showing the last good arc' : 'No arc';
  showVerdict({ tone: 'bad', title, detail: isSeen ? '' : error.message });
}

/** @param {State} state */
async function refresh(state) {
  try {
    const scene = await solve(state);
    if (scene) present(lastGood = scene);
  } catch (error) {
    if (!(error instanceof ArcdError)) throw error;
    if (state === store.state) refuse(state, error);
  }
}

async function openLink() {
  const { state, wantsSample, faults } = await readLink(location.hash);
  store.open(wantsSample ? { ...state, level: await readSample() } : state);
  fill(byId('link-faults'), ...faults.map((fault) => html('p', { class: 'warning' }, fault)));
}

initToolbar(stage);
initLevelCard();
initSharing(() => lastGood);
store.listen(busy(refresh));
addEventListener('hashchange', busy(openLink));
try {
  inspector.listEngines(await arcd.engines());
  await openLink();
} catch (error) {
  showVerdict({ tone: 'bad', title: 'Could not start', detail: String(error) });
} finally {
  document.body.classList.remove('starting');
}
