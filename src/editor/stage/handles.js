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

/** @typedef {{ grip: Grip, button: HTMLElement, moved?: Point }} Handle */

const settleLatest = latest(settle, { patience: 1000 });

/** @param {Camera} camera */
export function createHandles(camera) {
  const layer = byId('handles');
  /** @type {Map<string, Handle>} */
  const handles = new Map();
  /** @type {Handle | undefined} */
  let dragged;
  /** Counts them, so that each is a step of its own to undo. */
  let drags = 0;

  /** A handle that has been moved stays there until the answer to that move has come. */
  function place() {
    for (const { grip, button, moved } of handles.values()) {
      const { x, y } = camera.toScreen(moved ?? grip.at);
      button.style.translate = `${x}px ${y}px`;
    }
  }

  /** @type {(handle: Handle, to: Point, round: (length: number) => number) => void} */
  function move(handle, to, round) {
    handle.moved = to;
    const next = edit(store.state, handle.grip.move(to, round));
    store.set(next, `${handle.grip.id} ${drags}`, handle === dragged);
  }

  /** @type {(handle: Handle, to: Point, snaps: boolean) => Promise<void>} */
  const drag = busy(async (handle, to, snaps) => {
    const step = snaps ? Number(store.state.values.cell) / 2 : decade(5 / camera.scale);
    /** @param {number} length */
    const round = (length) => roundTo(length, step);
    if (!handle.grip.isOrigin || !store.state.level) return move(handle, to, round);
    const wish = { x: round(to.x), y: round(to.y) };
    const spot = await settleLatest(store.state, wish, MAGNET / camera.scale);
    if (spot) move(handle, spot, tidy);
  });

  /** @param {Grip} grip */
  function add(grip) {
    const button = html('button', {
      'id': `handle-${grip.id}`,
      'class': 'handle',
      'title': grip.name,
      'aria-label': `${grip.name} handle`,
      'aria-describedby': 'handle-help',
    });
    /** @type {Handle} */
    const handle = { grip, button };
    let offset = { x: 0, y: 0 };

    button.onpointerdown = (event) => {
      if (event.button !== 0) return;
      const [pointer, centre] = [pixelOf(event, layer), camera.toScreen(handle.grip.at)];
      offset = { x: centre.x - pointer.x, y: centre.y - pointer.y };
      button.setPointerCapture(event.pointerId);
      dragged = handle;
      drags++;
    };
    button.onlostpointercapture = () => (dragged = undefined);
    button.onpointermove = (event) => {
      if (dragged !== handle) return;
      const { x, y } = pixelOf(event, layer);
      const snaps = event.shiftKey !== (byId('snap').ariaPressed === 'true');
      drag(handle, camera.toWorld({ x: x + offset.x, y: y + offset.y }), snaps);
    };
    button.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const step = Number(store.state.values.cell) / (event.shiftKey ? 1 : 16);
      const { x, y } = handle.moved ?? handle.grip.at;
      const to = { x: x + arrow.x * step, y: y - arrow.y * step * camera.up };
      move(handle, to, (length) => tidy(length, 7));
    };
    handles.set(grip.id, handle);
    layer.append(button);
    return handle;
  }

  byId('world').ondblclick = (event) => {
    const origin = [...handles.values()].find(({ grip }) => grip.isOrigin);
    if (origin) drag(origin, camera.toWorld(pixelOf(event, layer)), false);
  };

  return {
    get isDragging() { return dragged !== undefined; },
    place,

    /** @type {(grips: Grip[], isCurrent: boolean) => void} */
    load(grips, isCurrent) {
      for (const [id, handle] of handles) {
        if (handle === dragged || grips.some((grip) => grip.id === id)) continue;
        handle.button.remove();
        handles.delete(id);
      }
      for (const grip of grips) {
        const handle = handles.get(grip.id) ?? add(grip);
        handle.grip = grip;
        handle.button.dataset.tone = grip.tone;
        if (isCurrent) handle.moved = undefined;
      }
    },
  };
}
