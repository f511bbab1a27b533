// The handles on the stage. Each is a button that edits the state when it is dragged or moved with
// the arrow keys. The scene describes them with a HandleSpec each.
import { latest } from '../../client.js';
import { byId, html, toast, withBusy } from '../dom.js';
import { snapToFloor } from '../level/placement.js';
import { floorPowerOfTen, roundDigits, roundTo } from '../numbers.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { ARROWS, pixelOf } from './input.js';

/** @import { Point } from '../../client.js' */
/** @import { HandleSpec } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */

/** A dragged start point snaps to a floor within this many pixels. */
const SNAP_RADIUS = 14;

/** A handle is shifted sideways if it would be closer than this many pixels to another. */
const MIN_SPACING = 26;

/**
 * A handle on the page. `shift` is its sideways offset in pixels. `moved` is the world position
 * that it was dragged to, which overrides `spec.at` until the answer arrives.
 * @typedef {{ spec: HandleSpec, button: HTMLElement, shift: number, moved?: Point }} Handle
 */

const snapLatest = latest(snapToFloor, { patience: 1000 });

/**
 * Rounds a world length to the current snapping step.
 * @typedef {(length: number) => number} Round
 */

/** @type {(handle: Handle, to: Point, round: Round) => void} */
function moveHandle(handle, to, round) {
  handle.moved = to;
  store.updateDraft(handle.button.id, (state) => edit(state, handle.spec.move(to, round, state)));
}

/**
 * Moves a handle like moveHandle, but first snaps it to a floor if its spec asks for that.
 * @type {(handle: Handle, to: Point, round: Round, radius: number) => Promise<void>}
 */
const moveToFloor = withBusy(async (handle, to, round, radius) => {
  const { floor } = handle.spec;
  if (!floor || !store.state.level) return moveHandle(handle, to, round);
  const rounded = { x: round(to.x), y: round(to.y) };
  const snapped = await snapLatest(store.state, rounded, radius,
    floor === 'near' ? radius : Infinity);
  if (snapped) moveHandle(handle, snapped, roundDigits);
});

/** Creates, positions and removes the handle buttons, and handles their input. */
export class Handles {
  #layer = byId('handles');
  #camera;
  /** @type {Map<string, Handle>} */
  #handles = new Map();
  /** @type {Handle | undefined} */
  #dragged;
  /** The last drag step, which may still be waiting for the service to find a floor. */
  #lastDrag = Promise.resolve();

  /** Commits the drag as one undo step, after its last step has been applied. */
  #finishDrag = withBusy(async () => {
    this.#dragged = undefined;
    await this.#lastDrag;
    if (!this.#dragged && store.draft?.id.startsWith('handle-')) store.finish();
  });

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
    byId('world').ondblclick = (event) => this.#onDoubleClick(event);
  }

  /**
   * Moves the view's start point to a double click. The Reach view's start stays where it is: there
   * a click chooses a goal, and the whole verdict depends on the start.
   * @param {MouseEvent} event
   */
  #onDoubleClick(event) {
    const { view } = store.state;
    const origin = this.#handles.get(`${view}.origin`);
    if (!origin) return;
    if (view === 'reach') return toast('To move the start, drag its handle.');
    this.#drag(origin, event, { x: 0, y: 0 });
    this.#finishDrag();
  }

  get isDragging() { return this.#dragged !== undefined; }

  /** Positions the buttons for the current camera, and shifts overlapping ones apart. */
  updatePositions() {
    /** @type {Point[]} */
    const occupied = [];
    for (const handle of this.#handles.values()) {
      const { x, y } = this.#camera.toScreen(handle.moved ?? handle.spec.at);
      /** @param {number} shift */
      const isFree = (shift) =>
        occupied.every((at) => Math.hypot(at.x - x - shift, at.y - y) >= MIN_SPACING);
      const shifts = [0, 1, -1, 2, -2].map((n) => n * (MIN_SPACING + 1));
      if (handle !== this.#dragged) handle.shift = shifts.find(isFree) ?? 0;
      occupied.push({ x: x + handle.shift, y });
      handle.button.style.translate = `${x + handle.shift}px ${y}px`;
      handle.button.style.setProperty('--shift', `${handle.shift}px`);
    }
  }

  /**
   * Updates the buttons to match a scene's handles. `isCurrent` says that the scene answers the
   * latest edit, so moved handles can return to the positions that the scene gives.
   * @type {(handles: HandleSpec[], isCurrent: boolean) => void}
   */
  load(handles, isCurrent) {
    for (const [id, handle] of this.#handles) {
      if (handle === this.#dragged || handles.some((spec) => spec.id === id)) continue;
      handle.button.remove();
      this.#handles.delete(id);
    }
    for (const spec of handles) {
      const handle = this.#handles.get(spec.id) ?? this.#add(spec);
      handle.spec = spec;
      handle.button.dataset.tone = spec.tone;
      if (isCurrent) handle.moved = undefined;
    }
  }

  /**
   * Moves a handle to the pointer plus `offset` pixels. Shift inverts the snap-to-grid setting.
   * @type {(handle: Handle, event: MouseEvent, offset: Point) => void}
   */
  #drag(handle, event, offset) {
    const { scale } = this.#camera;
    const { x, y } = pixelOf(event, this.#layer);
    const snaps = event.shiftKey !== (byId('snap').ariaPressed === 'true');
    const step = snaps ? Number(store.state.values.cell) / 2 : floorPowerOfTen(5 / scale);
    const to = this.#camera.toWorld({ x: x + offset.x, y: y + offset.y });
    this.#lastDrag
      = moveToFloor(handle, to, (length) => roundTo(length, step), SNAP_RADIUS / scale);
  }

  /**
   * Moves a handle with an arrow key, by 1/16 of a cell, or by a whole cell with Shift.
   * @type {(handle: Handle, event: KeyboardEvent) => void}
   */
  #nudge(handle, event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const { scale, up } = this.#camera;
    const step = Number(store.state.values.cell) / (event.shiftKey ? 1 : 16);
    const { x, y } = handle.moved ?? handle.spec.at;
    const to = handle.moved = { x: x + arrow.x * step, y: y - arrow.y * step * up };
    /** @type {Round} */
    const round = (length) => roundDigits(length, 7);
    if (handle.spec.floor !== 'below') return moveHandle(handle, to, round);
    this.#lastDrag = moveToFloor(handle, to, round, SNAP_RADIUS / scale);
  }

  /** @param {HandleSpec} spec */
  #add(spec) {
    const button = html('button', {
      'id': `handle-${spec.id}`,
      'class': 'handle',
      'title': spec.name,
      'aria-label': `${spec.name} handle`,
      'aria-describedby': 'handle-help',
    });
    /** @type {Handle} */
    const handle = { spec, button, shift: 0 };
    let offset = { x: 0, y: 0 };

    button.onpointerdown = (event) => {
      if (event.button !== 0) return;
      const pointer = pixelOf(event, this.#layer);
      const centre = this.#camera.toScreen(handle.spec.at);
      offset = { x: centre.x - pointer.x, y: centre.y - pointer.y };
      button.setPointerCapture(event.pointerId);
      this.#dragged = handle;
    };
    button.onlostpointercapture = this.#finishDrag;
    button.onkeyup = button.onblur = () => this.#dragged || this.#finishDrag();
    button.onpointermove = (event) => this.#dragged === handle && this.#drag(handle, event, offset);
    button.onkeydown = (event) => this.#nudge(handle, event);
    this.#handles.set(spec.id, handle);
    this.#layer.append(button);
    return handle;
  }
}
