// The buttons on the stage that are dragged, or moved with the arrow keys.
import { latest } from '../../client.js';
import { busy, byId, html } from '../dom.js';
import { settle } from '../level/place.js';
import { decade, roundTo, tidy } from '../numbers.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { ARROWS, pixelOf } from './navigate.js';

/** @import { Point } from '../../client.js' */
/** @import { Grip } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */

/** A dragged take-off point sticks to a floor that is this many pixels away. */
const MAGNET = 14;

/** Handles that would be nearer than this many pixels step aside. */
const ROOM = 26;

/** @typedef {{ grip: Grip, button: HTMLElement, shift: number, moved?: Point }} Handle */

const settleLatest = latest(settle, { patience: 1000 });

/** @typedef {(length: number) => number} Round */

/** @type {(handle: Handle, to: Point, round: Round) => void} */
function move(handle, to, round) {
  handle.moved = to;
  store.attempt(handle.button.id, (state) => edit(state, handle.grip.move(to, round)));
}

/** @type {(handle: Handle, to: Point, round: Round, reach: number) => Promise<void>} */
const moveToFloor = busy(async (handle, to, round, reach) => {
  const { floor } = handle.grip;
  if (!floor || !store.state.level) return move(handle, to, round);
  const wish = { x: round(to.x), y: round(to.y) };
  const spot = await settleLatest(store.state, wish, reach, floor === 'near' ? reach : Infinity);
  if (spot) move(handle, spot, tidy);
});

export class Handles {
  #layer = byId('handles');
  #camera;
  /** @type {Map<string, Handle>} */
  #all = new Map();
  /** @type {Handle | undefined} */
  #dragged;
  /** The last move, which may be waiting for the service to find a floor. */
  #moving = Promise.resolve();

  /** Ends the edit, once its last move is made. */
  #letGo = busy(async () => {
    this.#dragged = undefined;
    await this.#moving;
    if (!this.#dragged && store.draft?.id.startsWith('handle-')) store.finish();
  });

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
    byId('world').ondblclick = (event) => {
      const origin = [...this.#all.values()].find(({ grip }) => grip.floor === 'near');
      if (origin) this.#drag(origin, event, { x: 0, y: 0 });
      this.#letGo();
    };
  }

  get isDragging() { return this.#dragged !== undefined; }

  /** A handle that has been moved stays there until the answer to that move has come. */
  place() {
    /** @type {Point[]} */
    const taken = [];
    for (const handle of this.#all.values()) {
      const { x, y } = this.#camera.toScreen(handle.moved ?? handle.grip.at);
      /** @param {number} shift */
      const isFree = (shift) => taken.every((at) => Math.hypot(at.x - x - shift, at.y - y) >= ROOM);
      const shifts = [0, 1, -1, 2, -2].map((n) => n * (ROOM + 1));
      if (handle !== this.#dragged) handle.shift = shifts.find(isFree) ?? 0;
      taken.push({ x: x + handle.shift, y });
      handle.button.style.translate = `${x + handle.shift}px ${y}px`;
      handle.button.style.setProperty('--shift', `${handle.shift}px`);
    }
  }

  /** @type {(grips: Grip[], isCurrent: boolean) => void} */
  load(grips, isCurrent) {
    for (const [id, handle] of this.#all) {
      if (handle === this.#dragged || grips.some((grip) => grip.id === id)) continue;
      handle.button.remove();
      this.#all.delete(id);
    }
    for (const grip of grips) {
      const handle = this.#all.get(grip.id) ?? this.#add(grip);
      handle.grip = grip;
      handle.button.dataset.tone = grip.tone;
      if (isCurrent) handle.moved = undefined;
    }
  }

  /** @type {(handle: Handle, event: MouseEvent, offset: Point) => void} */
  #drag(handle, event, offset) {
    const { scale } = this.#camera;
    const { x, y } = pixelOf(event, this.#layer);
    const snaps = event.shiftKey !== (byId('snap').ariaPressed === 'true');
    const step = snaps ? Number(store.state.values.cell) / 2 : decade(5 / scale);
    const to = this.#camera.toWorld({ x: x + offset.x, y: y + offset.y });
    this.#moving = moveToFloor(handle, to, (length) => roundTo(length, step), MAGNET / scale);
  }

  /** @type {(handle: Handle, event: KeyboardEvent) => void} */
  #nudge(handle, event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const { scale, up } = this.#camera;
    const step = Number(store.state.values.cell) / (event.shiftKey ? 1 : 16);
    const { x, y } = handle.moved ?? handle.grip.at;
    const to = handle.moved = { x: x + arrow.x * step, y: y - arrow.y * step * up };
    /** @type {Round} */
    const round = (length) => tidy(length, 7);
    if (handle.grip.floor !== 'below') return move(handle, to, round);
    this.#moving = moveToFloor(handle, to, round, MAGNET / scale);
  }

  /** @param {Grip} grip */
  #add(grip) {
    const button = html('button', {
      'id': `handle-${grip.id}`,
      'class': 'handle',
      'title': grip.name,
      'aria-label': `${grip.name} handle`,
      'aria-describedby': 'handle-help',
    });
    /** @type {Handle} */
    const handle = { grip, button, shift: 0 };
    let offset = { x: 0, y: 0 };

    button.onpointerdown = (event) => {
      if (event.button !== 0) return;
      const pointer = pixelOf(event, this.#layer);
      const centre = this.#camera.toScreen(handle.grip.at);
      offset = { x: centre.x - pointer.x, y: centre.y - pointer.y };
      button.setPointerCapture(event.pointerId);
      this.#dragged = handle;
    };
    button.onlostpointercapture = this.#letGo;
    button.onkeyup = button.onblur = () => this.#dragged || this.#letGo();
    button.onpointermove = (event) => this.#dragged === handle && this.#drag(handle, event, offset);
    button.onkeydown = (event) => this.#nudge(handle, event);
    this.#all.set(grip.id, handle);
    this.#layer.append(button);
    return handle;
  }
}
