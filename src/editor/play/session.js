// A game that is being played. It sends each frame's input to /play, and goes on from the state of
// the last reply. So the frames are exactly those of one request with all of the inputs.
import { RETRY_MS, isOutage, throwIfError } from '../api.js';
import { playClient } from '../backend.js';
import { MAX_RUN_FRAMES, appendInput, toRun } from './run.js';

/** @import { Input, Level, OpenLevel, PlayReply, PlayRequest } from '../../client.js' */
/** @import { Game, Run } from './run.js' */

/** Inputs are dropped while this many wait for a reply, so a slow service slows the game down. */
const MAX_WAITING = 30;

/**
 * Plays a request in an open level. As in solveOne, it is sent as a batch of one.
 * @type {(level: OpenLevel, request: PlayRequest) => Promise<PlayReply>}
 */
async function send(level, request) {
  const inOpenLevel = { ...request, level: undefined };
  const [reply] = await level.batch('play', [inOpenLevel]);
  return throwIfError(reply);
}

export class Session {
  #level;
  #state;
  /** @type {Input[]} */
  #waiting = [];
  #isSending = false;
  #isClosed = false;
  /**
   * What keeps the game from going on, if anything does.
   * @type {unknown}
   */
  error;
  /** Whether the body is on an exit that needs a key press. */
  isAtExit = false;
  /** Whether the settings have changed since the run's first input. */
  isRetuned = false;
  /** Called whenever the run has grown, or `error` has changed. */
  onChange = () => {};

  /**
   * Starts a game, and plays `inputs` in it at once. It rejects if the game is refused.
   * @type {(game: Game, inputs: Input[]) => Promise<Session>}
   */
  static async start(game, inputs) {
    const level = await (await playClient()).open(/** @type {Level} */ (game.level));
    try {
      return new Session(level, game, inputs, await send(level, { ...game, inputs, layout: true }));
    } catch (error) {
      level.close();
      throw error;
    }
  }

  /**
   * @param {OpenLevel} level
   * @param {Game} game
   * @param {Input[]} inputs
   * @param {PlayReply} reply
   */
  constructor(level, game, inputs, reply) {
    this.#level = level;
    this.#state = reply.state;
    /** @type {Run} */
    this.run = toRun(game, inputs, reply);
    this.#noteOutcome(reply, {});
  }

  /** Whether the run has ended, has its greatest length, or was refused. */
  get isOver() {
    return this.run.outcome !== 'playing' || this.run.frames.length > MAX_RUN_FRAMES
      || (this.error !== undefined && !isOutage(this.error));
  }

  /**
   * /play calls a run finished if its inputs end on an exit that needs a key press. Here that key
   * is Up.
   * @type {(reply: PlayReply, input: Input) => void}
   */
  #noteOutcome({ outcome }, { vertical = 0 }) {
    this.isAtExit = outcome === 'finished' && this.run.game.exit_mode === 'interact'
      && vertical <= 0.5 && !this.#hasLeftByEdge();
    this.run.outcome = this.isAtExit ? 'playing' : outcome;
  }

  /** An edge that is an exit needs no key press. Only its `exit` event has no index. */
  #hasLeftByEdge() {
    const last = this.run.events.at(-1);
    return last?.kind === 'exit' && last.index === undefined;
  }

  /**
   * Goes on from the present frame with other settings. The level, the goals and the doors must be
   * the same. It rejects, and changes nothing, if they are refused.
   * @param {Game} game
   */
  async retune(game) {
    const request = { ...game, start: undefined, state: this.#state, layout: true };
    const { layout = this.run.layout } = await send(this.#level, request);
    const [before, after] = [this.run.game, game]
      .map((each) => JSON.stringify({ ...each, start: undefined, level: undefined }));
    Object.assign(this.run, { game: { ...game, start: this.run.game.start }, layout });
    // An input in which no key is down has only the member `frames`.
    const hasPressedKey = this.run.inputs.some((input) => Object.keys(input).length > 1);
    this.isRetuned ||= before !== after && hasPressedKey;
  }

  /**
   * Plays one more frame for each input, as soon as the frames before it have been played.
   * @param {Input[]} inputs
   */
  async step(inputs) {
    this.#waiting.push(...inputs.slice(0, Math.max(MAX_WAITING - this.#waiting.length, 0)));
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.#waiting.length && !this.isOver && !this.#isClosed) {
      try {
        await this.#sendWaiting();
      } catch (error) {
        this.error = error;
      }
      if (!this.#isClosed) this.onChange();
      if (isOutage(this.error)) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#isSending = false;
  }

  async #sendWaiting() {
    const { run } = this;
    const inputs = this.#waiting.slice(0, MAX_RUN_FRAMES + 1 - run.frames.length);
    const request = { ...run.game, start: undefined, state: this.#state, inputs };
    const reply = await send(this.#level, request);
    const played = reply.frames?.slice(1) ?? [];
    this.#waiting.splice(0, inputs.length);
    for (const input of inputs.slice(0, played.length)) appendInput(run.inputs, input);
    run.frames.push(...played);
    run.events.push(...reply.events);
    this.#state = reply.state;
    this.error = undefined;
    this.#noteOutcome(reply, inputs[inputs.length - 1]);
  }

  /** Ends the game, and frees its level. */
  close() {
    this.#isClosed = true;
    this.#level.close();
  }
}
