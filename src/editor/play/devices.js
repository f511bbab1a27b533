// Turns the keyboard, a gamepad and the buttons on the screen into one input of /play for each
// frame.
import { byId } from '../dom.js';
import { clamp, roundTo } from '../numbers.js';

/** @import { Input } from '../../client.js' */

/** @typedef {'left' | 'right' | 'up' | 'down' | 'jump' | 'dash'} Control */

/**
 * The keys go by their position, so that WASD is the same shape on every keyboard layout.
 * @type {Record<string, Control | undefined>}
 */
const KEYS = {
  ArrowLeft: 'left', ArrowRight: 'right', ArrowUp: 'up', ArrowDown: 'down',
  KeyA: 'left', KeyD: 'right', KeyW: 'up', KeyS: 'down',
  Space: 'jump', KeyZ: 'jump', KeyX: 'dash', ShiftLeft: 'dash', ShiftRight: 'dash',
};

/**
 * The buttons of the standard gamepad layout that work each control.
 * @type {Record<Control, number[]>}
 */
const BUTTONS = { jump: [0], dash: [1, 2, 5], up: [12], down: [13], left: [14], right: [15] };

/** A stick that is pushed less than this counts as centred. */
const DEAD_ZONE = 0.2;

/**
 * Returns a stick's position without its dead zone, in twentieths so that a run stays short.
 * @param {number} [value]
 */
const axisOf = (value = 0) =>
  Math.sign(value) * roundTo(clamp((Math.abs(value) - DEAD_ZONE) / (0.9 - DEAD_ZONE), 0, 1), 0.05);

/** Returns whether key presses go to the game, and not to a control that has the focus. */
export const hasKeyboard = () =>
  [byId('world'), document.body].some((element) => element === document.activeElement);

/** Listens to the devices, until its signal aborts. */
export class Devices {
  /**
   * The control that each key or finger holds at this moment.
   * @type {Map<string | number, Control>}
   */
  #held = new Map();
  /**
   * The presses and releases that no frame has taken yet, in order.
   * @type {{ time: number, control: Control, isDown: boolean }[]}
   */
  #changes = [];
  /**
   * The controls that were down in the last frame.
   * @type {Set<Control>}
   */
  #down = new Set();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const options = { signal, capture: true };
    addEventListener('keydown', (event) => this.#onKeyDown(event), options);
    addEventListener('keyup', ({ code }) => this.#hold(code), options);
    // The page is not told of a key that is let go while another window has the focus.
    addEventListener('blur', () => this.#releaseAll(), { signal });
    document.addEventListener('visibilitychange', () => this.#releaseAll(), { signal });
    addEventListener('contextmenu', () => this.#releaseAll(), { signal });
    this.#listenToPad(byId('pad'), signal);
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.metaKey) return this.#releaseAll();
    const control = KEYS[event.code];
    if (!control || event.ctrlKey || event.altKey || !hasKeyboard()) return;
    event.preventDefault();
    event.stopPropagation();
    this.#hold(event.code, control);
  }

  /**
   * A finger may slide from one of the buttons on the screen to another.
   * @type {(pad: HTMLElement, signal: AbortSignal) => void}
   */
  #listenToPad(pad, signal) {
    /** @param {PointerEvent} event */
    const touch = ({ pointerId, clientX, clientY }) => {
      if (!pad.hasPointerCapture(pointerId)) return;
      const control = document.elementFromPoint(clientX, clientY)?.getAttribute('data-control');
      this.#hold(pointerId, /** @type {Control | undefined} */ (control ?? undefined));
    };
    pad.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      pad.setPointerCapture(event.pointerId);
      touch(event);
    }, { signal });
    pad.addEventListener('pointermove', touch, { signal });
    for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
      pad.addEventListener(type, ({ pointerId }) => this.#hold(pointerId), { signal });
    }
    // A long press would otherwise open a menu, and so let go of the button.
    pad.addEventListener('contextmenu', (event) => {
      event.preventDefault();
      event.stopPropagation();
    }, { signal });
  }

  /**
   * Records that a key or a finger now holds `control`, or none.
   * @type {(source: string | number, control?: Control) => void}
   */
  #hold(source, control) {
    const before = new Set(this.#held.values());
    if (control) this.#held.set(source, control);
    else this.#held.delete(source);
    const after = new Set(this.#held.values());
    for (const each of new Set([...before, ...after])) {
      if (before.has(each) === after.has(each)) continue;
      this.#changes.push({ time: performance.now(), control: each, isDown: after.has(each) });
    }
  }

  #releaseAll() {
    this.#held.clear();
    this.#down.clear();
    this.#changes = [];
  }

  /**
   * Applies the changes up to `time`. Even the shortest tap lasts for a frame, and so does the gap
   * between two presses of a button.
   * @param {number} time
   */
  #advance(time) {
    const mustLast = new Set();
    while (this.#changes[0]?.time <= time && !mustLast.has(this.#changes[0].control)) {
      const [{ control, isDown }] = this.#changes.splice(0, 1);
      if (isDown || control === 'jump' || control === 'dash') mustLast.add(control);
      if (isDown) this.#down.add(control);
      else this.#down.delete(control);
    }
  }

  /**
   * Returns the input for the next frame. What is 0 or false is left out.
   * @param {number} time When that frame is due, on the clock of performance.now.
   * @returns {Input}
   */
  sample(time) {
    this.#advance(time);
    // Only secure pages have gamepads in Firefox.
    const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => pad ?? []);
    /** @param {Control} control */
    const isDown = (control) => this.#down.has(control)
      || pads.some(({ buttons }) => BUTTONS[control].some((i) => buttons[i]?.pressed));
    /** @type {(more: Control, less: Control, axis: number, sign: number) => number} */
    const stickOf = (more, less, axis, sign) => Number(isDown(more)) - Number(isDown(less))
      || sign * (pads.map(({ axes }) => axisOf(axes[axis])).find(Boolean) ?? 0);
    return Object.fromEntries(Object.entries({
      stick: stickOf('right', 'left', 0, 1),
      vertical: stickOf('up', 'down', 1, -1),
      jump: isDown('jump'),
      dash: isDown('dash'),
    }).filter(([, value]) => value));
  }
}
