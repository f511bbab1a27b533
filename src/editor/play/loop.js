// The game loop. It steps the game at the game's own frame rate, whatever the display's is.
import { Devices } from './devices.js';

/** @import { Input } from '../../client.js' */

/** After a longer pause, as in a hidden tab, the game goes on and does not try to catch up. */
const MAX_CATCH_UP_MS = 250;

/**
 * Calls `step` before each picture of the display, with an input for each of the game's frames
 * that has become due. It stops when `signal` aborts.
 * @param {() => number} fpsOf Returns the game's frame rate, which may change.
 * @param {(inputs: Input[], now: number) => void} step
 * @param {AbortSignal} signal
 */
export function runLoop(fpsOf, step, signal) {
  const devices = new Devices(signal);
  /** @type {number | undefined} */
  let due;

  /** @param {number} now */
  function tick(now) {
    if (signal.aborted) return;
    requestAnimationFrame(tick);
    const period = 1000 / fpsOf();
    // Frames fall due halfway between two pictures of a display with the game's rate. Its jitter
    // then never gives one picture two frames and the next one none.
    if (due === undefined || now - due > MAX_CATCH_UP_MS) due = now + period / 2;
    const inputs = [];
    // The last frame takes every press so far, so that none waits for the next picture.
    for (; due <= now; due += period) {
      inputs.push(devices.sample(due + period > now ? Infinity : due));
    }
    if (inputs.length) step(inputs, now);
  }
  requestAnimationFrame(tick);
}
