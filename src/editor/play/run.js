// A run is a list of inputs, together with the frames and events that /play makes of them. The
// Reach view's playthrough, a replay and the game that is being played are all runs.
import { solveOne } from '../views/request.js';

/** @import { Input, Layout, Motion, PlayEvent, PlayReply } from '../../client.js' */
/** @import { PlayRequest, ReachRequest } from '../../client.js' */

/**
 * A request to /play without its inputs.
 * @typedef {Omit<PlayRequest, 'inputs'>} Game
 */

/**
 * @typedef {object} Run
 * @property {Game} game
 * @property {Layout} layout
 * @property {Input[]} inputs
 * @property {Motion[]} frames The start, and then one for each frame of input.
 * @property {PlayEvent[]} events
 * @property {PlayReply['outcome']} outcome
 */

/** The most frames that /play takes in one request, and so the longest run. */
export const MAX_RUN_FRAMES = 99_999;

/**
 * Returns the game that a request to /reach searches, by dropping the fields that /play lacks.
 * @type {(request: ReachRequest) => Game}
 */
export const gameOf = (request) =>
  /** @type {any} */ ({ ...request, min_slack: undefined, separate_runs: undefined });

/**
 * Returns the run for a reply that has both its `layout` and its `frames`.
 * @type {(game: Game, inputs: readonly Input[], reply: PlayReply) => Run}
 */
export const toRun = (game, inputs, { layout, frames = [], events, outcome, end }) => ({
  game,
  layout: /** @type {Layout} */ (layout),
  inputs: firstInputs(inputs, end.frame),
  frames,
  events,
  outcome,
});

/**
 * Plays the inputs from the game's start. It rejects if the request is refused.
 * @type {(game: Game, inputs: readonly Input[], signal: AbortSignal) => Promise<Run>}
 */
export const playInputs = async (game, inputs, signal) =>
  toRun(game, inputs, await solveOne('play', { ...game, inputs, layout: true }, signal));

/**
 * Returns a copy of the inputs that is cut off after `count` frames.
 * @type {(inputs: readonly Input[], count: number) => Input[]}
 */
export function firstInputs(inputs, count) {
  let left = count;
  return inputs.flatMap((input) => {
    const frames = Math.min(input.frames ?? 1, left);
    left -= frames;
    return frames ? { ...input, frames } : [];
  });
}

/**
 * Adds one frame of input to a list, by lengthening the last item if that has the same keys.
 * @type {(inputs: Input[], input: Input) => void}
 */
export function appendInput(inputs, input) {
  const last = inputs.at(-1);
  const names = /** @type {const} */ (['stick', 'vertical', 'jump', 'dash']);
  if (last && names.every((name) => last[name] === input[name])) {
    last.frames = Number(last.frames) + 1;
  } else {
    inputs.push({ frames: 1, ...input });
  }
}

/**
 * Returns the input that led to a frame. The first frame has none.
 * @type {(run: Run, frame: number) => Input}
 */
export function inputAt({ inputs }, frame) {
  let end = 0;
  return (frame > 0 && inputs.find((input) => (end += input.frames ?? 1) >= frame)) || {};
}

const TAKE_OFFS = ['jump', 'air_jump', 'wall_jump', 'dash', 'spring'];
const ARRIVALS = ['land', 'ladder', 'passage', 'ledge_grab'];

/**
 * Returns the jumps of a run that have begun by the frame `until`. Each lasts from the frame before
 * its take-off until the body comes down, so it includes any air jumps and dashes.
 * @type {(run: Run, until: number) => { first: number, last: number, kind: string }[]}
 */
export function jumpsOf({ events, frames }, until) {
  const jumps = [];
  let open;
  for (const { kind, frame } of events) {
    if (frame > until) break;
    // A dash along a floor is followed by no landing, so a jump from the floor ends it.
    if (open && (ARRIVALS.includes(kind) || kind === 'jump')) {
      open.last = kind === 'passage' || kind === 'jump' ? frame - 1 : frame;
      open = undefined;
    }
    const isOnFloor = kind === 'dash' && frames[frame].y === frames[frame - 1].y;
    if (!open && TAKE_OFFS.includes(kind) && !isOnFloor) {
      jumps.push(open = { first: frame - 1, last: until, kind });
    }
  }
  return jumps;
}

/**
 * Returns the SVG path data of the line that the feet follow. It has a gap at each passage.
 * @param {Run} run
 */
export function runPath({ frames, events }) {
  const gaps = new Set(events.filter(({ kind }) => kind === 'passage').map(({ frame }) => frame));
  return frames.map(({ x, y }, i) => `${i === 0 || gaps.has(i) ? 'M' : 'L'}${x} ${y}`).join('');
}
