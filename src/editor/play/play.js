// Play mode, and the buttons that go with a run. The user starts a game from the level's start, or
// takes over from a frame of the run on the stage. The game's keys can then be replayed.
import { latest } from '../../client.js';
import { freshScene } from '../answer.js';
import { isOutage, isRefusal } from '../api.js';
import { byId, download, icon, html, setChildren, toast, withBusy } from '../dom.js';
import { showStatus } from '../panels/results.js';
import { pointOf } from '../state/edit.js';
import { store } from '../state/store.js';
import { reachRequestOf } from '../views/reach-search.js';
import { emptyScene } from '../views/scene.js';
import { hasKeyboard } from './devices.js';
import { errorStatus, runStatus, sessionStatus, showFrame } from './hud.js';
import { layoutArcs } from './layout.js';
import { runLoop } from './loop.js';
import { firstInputs, gameOf, playInputs } from './run.js';
import { Session } from './session.js';

/** @import { Input, Level } from '../../client.js' */
/** @import { Stage } from '../stage/stage.js' */
/** @import { State } from '../state/store.js' */
/** @import { Game, Run } from './run.js' */

/** For this long after a run ends, Jump does not restart it, as the press was meant for the run. */
const RESTART_DELAY_MS = 600;

/**
 * Returns whether the state's view shows the character, and a level is open or is being read.
 * @param {State} state
 */
const isPlayable = ({ view, project, readFrom, level }) => (view === 'jump' || view === 'reach')
  && project !== null && (level !== null || project !== readFrom);

/**
 * Returns the game for a state. In the Jump view it starts at the take-off point.
 * @type {(state: State, signal: AbortSignal) => Promise<Game>}
 */
async function gameFor(state, signal) {
  const { request } = await reachRequestOf(state, /** @type {Level} */ (state.level), signal);
  const start = state.view === 'jump' ? pointOf(state, 'jump.origin') : request.start;
  return { ...gameOf(request), start };
}

/**
 * Returns a key for the settings that cannot change during a run. When it changes, the run has to
 * start again.
 * @param {Game} game
 */
const restartKeyOf = ({ start, goals, exit, doors, level }) =>
  JSON.stringify([start, goals, exit, doors, /** @type {Level} */ (level).markers]);

export class Play {
  #stage;
  /** @type {'off' | 'live' | 'replay'} */
  #mode = 'off';
  /** @type {Session | undefined} */
  #session;
  /** The level that the session was started in, and the restartKeyOf its game. */
  #startedWith = { level: /** @type {Level | null} */ (null), key: '' };
  /**
   * A game that has been asked for and has not begun yet, with the inputs to play at once.
   * @type {{ inputs: Input[], start?: Game['start'] } | undefined}
   */
  #pendingStart;
  /** Stops the game loop and its listeners. */
  #loop = new AbortController();
  #lastStepTime = 0;
  #wasJumpDown = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    stage.onRunFrame = showFrame;
    byId('play-level').onclick = () => (this.#mode === 'off' ? this.start() : this.stop());
    byId('take-over').onclick = () => this.takeOver();
    byId('restart').onclick = () => this.restart();
    byId('replay').onclick = () => this.#replay();
    byId('download-run').onclick = () => this.#download();
    // A slider that was dragged would otherwise keep the arrow keys.
    byId('inspector').addEventListener('pointerup', ({ target }) => {
      const isControl = /** @type {Element} */ (target).closest('input[type], button, summary');
      if (this.#mode === 'live' && isControl) this.#focusStage();
    });
    for (const type of ['focusin', 'focusout']) addEventListener(type, () => this.#showStatus());
    let shown = store.state;
    store.listen((state) => {
      if (!isPlayable(state)) this.stop();
      else if ((this.#mode !== 'off' || this.#pendingStart) && state !== shown) this.#update();
      shown = state;
      this.#showMode();
    });
  }

  /** Starts a game, or gives the keyboard back to the one that is being played. */
  start() {
    if (this.#mode === 'live') return this.#focusStage();
    if (!store.state.level) return toast('Open a level to play it, or the sample.');
    if (!isPlayable(store.state)) store.apply((state) => ({ ...state, view: 'jump' }));
    this.#begin({ inputs: [] });
  }

  /** Plays again from the start, if a game or its replay is on the stage. */
  restart() {
    if (this.#mode !== 'off') this.#begin({ inputs: [] });
  }

  /** Starts a game in the frame of the run that the stage shows. */
  takeOver() {
    const { run } = this.#stage;
    if (!run || this.#mode === 'live' || (this.#mode === 'off' && !freshScene())) return;
    this.#begin({ inputs: firstInputs(run.inputs, this.#stage.runFrame), start: run.game.start });
  }

  /** Leaves Play mode, and shows the view's own scene again. */
  stop() {
    if (this.#mode === 'off' && !this.#pendingStart) return;
    const hadFocus = hasKeyboard() || byId('run-bar').contains(document.activeElement);
    this.#pendingStart = undefined;
    this.#setMode('off');
    this.#session?.close();
    this.#session = undefined;
    this.#update();
    this.#stage.showInstead();
    if (hadFocus) byId('play-level').focus({ preventScroll: true });
  }

  /** @param {{ inputs: Input[], start?: Game['start'] }} request */
  #begin(request) {
    this.#pendingStart = request;
    this.#update();
  }

  #replay() {
    this.#setMode('replay');
    this.#stage.playback.restart(true);
    byId('take-over').focus({ preventScroll: true });
    this.#update();
  }

  #download() {
    const run = this.#mode === 'off' ? freshScene()?.run : this.#stage.run;
    if (!run) return;
    download('run.json', JSON.stringify({ inputs: run.inputs, ...run.game }), 'application/json');
    if (this.#mode !== 'live') return;
    this.#focusStage();
    if (this.#session?.isRetuned) {
      toast('The settings changed during this run. The file has the last ones, and Replay shows '
        + 'where its keys lead with those.');
    }
  }

  #focusStage() {
    byId('world').focus({ preventScroll: true });
  }

  /** @param {'off' | 'live' | 'replay'} mode */
  #setMode(mode) {
    if (mode !== this.#mode) this.#loop.abort();
    if (mode !== this.#mode && mode === 'live') {
      this.#loop = new AbortController();
      runLoop(() => this.#session?.run.game.fps ?? 60, (inputs, now) => this.#step(inputs, now),
        this.#loop.signal);
    }
    this.#mode = mode;
    this.#showMode();
  }

  #showMode() {
    const isOff = this.#mode === 'off';
    const label = isOff ? 'Play' : 'Stop';
    document.body.dataset.play = this.#mode;
    byId('run-bar').hidden = isOff && store.state.view !== 'reach';
    byId('world').role = this.#mode === 'live' ? 'application' : 'img';
    if (byId('play-level').textContent === label) return;
    setChildren(byId('play-level'), icon(isOff ? 'gamepad' : 'stop'), html('b', {}, label));
  }

  #showStatus() {
    if (this.#mode === 'live' && this.#session) {
      showStatus(sessionStatus(this.#session), 'play-status');
    }
  }

  /** @type {(inputs: Input[], now: number) => void} */
  #step(inputs, now) {
    const isJumpDown = inputs.some(({ jump }) => jump);
    if (!this.#session?.isOver) {
      this.#lastStepTime = now;
      this.#session?.step(inputs);
    } else if (isJumpDown && !this.#wasJumpDown && now > this.#lastStepTime + RESTART_DELAY_MS) {
      this.restart();
    }
    this.#wasJumpDown = isJumpDown;
  }

  /** @type {(state: State, run: Run) => void} */
  #show(state, run) {
    const scene = { ...emptyScene(state, []), arcs: layoutArcs(run.layout, state), run };
    this.#stage.showInstead(scene, this.#mode === 'live');
    this.#showStatus();
  }

  /** @type {(state: State, game: Game, signal: AbortSignal) => Promise<void>} */
  async #startSession(state, game, signal) {
    const { inputs = [], start = game.start } = this.#pendingStart ?? {};
    const session = await Session.start({ ...game, start }, inputs);
    if (signal.aborted) return session.close();
    this.#session?.close();
    this.#session = session;
    this.#startedWith = { level: state.level, key: restartKeyOf(game) };
    session.onChange = () => {
      if (this.#mode === 'live') this.#stage.followRun();
      this.#showStatus();
    };
    this.#setMode('live');
    if (this.#pendingStart) this.#focusStage();
    this.#pendingStart = undefined;
    this.#show(state, session.run);
  }

  /**
   * Brings the game up to date with the state. It goes on from its present frame if it can.
   * @type {(signal: AbortSignal, state: State) => Promise<void>}
   */
  async #follow(signal, state) {
    const session = this.#session;
    if (!session && !this.#pendingStart) return;
    if (!state.level || state.project !== state.readFrom) return;
    const game = await gameFor(state, signal);
    const { level, key } = this.#startedWith;
    if (!session || this.#pendingStart || level !== state.level || key !== restartKeyOf(game)) {
      return this.#startSession(state, game, signal);
    }
    return this.#mode === 'replay'
      ? this.#showReplay(state, { ...game, start: session.run.game.start }, session, signal)
      : this.#retune(state, game, session, signal);
  }

  /** @type {(state: State, game: Game, session: Session, signal: AbortSignal) => Promise<void>} */
  async #showReplay(state, game, session, signal) {
    const run = await playInputs(game, session.run.inputs, signal);
    if (signal.aborted) return;
    this.#show(state, run);
    showStatus(runStatus(run, 'Replay', 'Your keys, with the present settings.'), 'play-status');
  }

  /** @type {(state: State, game: Game, session: Session, signal: AbortSignal) => Promise<void>} */
  async #retune(state, game, session, signal) {
    try {
      await session.retune(game);
      if (!signal.aborted) this.#show(state, session.run);
    } catch (error) {
      if (!isRefusal(error) || error.field !== 'state') throw error;
      toast('The run cannot go on from there with these settings, so it starts again.');
      await this.#startSession(state, game, signal);
    }
  }

  #followLatest = latest((/** @type {AbortSignal} */ signal) => this.#follow(signal, store.state));

  /** Values that are refused leave the game as it was. The verdict then says what is wrong. */
  #update = withBusy(async () => {
    try {
      await this.#followLatest();
    } catch (error) {
      if (!isRefusal(error) && !isOutage(error)) throw error;
      const { title, detail } = errorStatus(error);
      const needsToast = this.#pendingStart || document.body.dataset.answer === 'fresh';
      if (needsToast) toast(`${title}. ${detail}`);
      this.#pendingStart = undefined;
    }
  });
}
