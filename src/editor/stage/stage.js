// The picture in the middle of the page: holds the scene, and decides when it is drawn.
import { byId, fill } from '../dom.js';
import { upOf } from '../state/edit.js';
import { Camera } from './camera.js';
import { enableClicks } from './clicks.js';
import { frameOf, isLost, settingOf } from './framing.js';
import { Handles } from './handles.js';
import { legendOf } from './legend.js';
import { ZOOM_STEP, enableNavigation } from './navigate.js';
import { paintArcs } from './paint-arcs.js';
import { paintBodies } from './paint-bodies.js';
import { paintGrid, paintLevel, paintRulers } from './paint-world.js';
import { forgetColours, penFor } from './pen.js';
import { createPlayer } from './player.js';

/** @import { Answer } from '../answer.js' */
/** @import { Scene } from '../views/scene.js' */

export class Stage {
  #world = /** @type {HTMLCanvasElement} */ (byId('world'));
  #bodies = /** @type {HTMLCanvasElement} */ (byId('bodies'));
  #camera = new Camera();
  #handles = new Handles(this.#camera);
  /** @type {Scene | undefined} */
  #scene;
  /** Until the user pans or zooms, the camera keeps the arcs in view. */
  #isFollowing = true;
  player = createPlayer(() => this.#animate());
  onNextClick = enableClicks(this.#camera, () => this.#scene);

  constructor() {
    enableNavigation(this.#world, this.#camera, () => this.#navigated());
    byId('zoom-in').onclick = () => this.zoom(1);
    byId('zoom-out').onclick = () => this.zoom(-1);
    byId('fit').onclick = () => this.fit();
    byId('fit-level').onclick = () => this.fitLevel();
    const snap = byId('snap');
    snap.onclick = () => (snap.ariaPressed = String(snap.ariaPressed !== 'true'));
    new ResizeObserver(([{ contentRect: { width, height } }]) => {
      Object.assign(this.#camera, { width, height });
      if (this.#isFollowing) this.fit();
      else this.#paint();
    }).observe(this.#world);
    document.fonts.ready.then(() => this.#paint());
  }

  #animate() {
    if (this.#scene) paintBodies(penFor(this.#bodies, this.#camera), this.#scene, this.player.time);
  }

  #paint() {
    if (!this.#scene) return;
    const { cell, unit } = this.#scene.state.values;
    const pen = penFor(this.#world, this.#camera);
    paintLevel(pen, this.#scene);
    paintGrid(pen, Number(cell));
    paintArcs(pen, this.#scene);
    paintRulers(pen, Number(cell), String(unit));
    this.#animate();
    this.#handles.place();
  }

  #navigated() {
    this.#isFollowing = false;
    this.#paint();
  }

  fit() {
    if (!this.#scene) return;
    this.#camera.fit(frameOf(this.#scene, this.#camera));
    this.#isFollowing = true;
    this.#paint();
  }

  fitLevel() {
    if (!this.#scene?.state.level) return;
    this.#camera.fit(this.#scene.state.level.bounds);
    this.#navigated();
  }

  /** @param {1 | -1} direction 1 is in. */
  zoom(direction) {
    this.#camera.zoom(ZOOM_STEP ** direction);
    this.#navigated();
  }

  recolour() {
    forgetColours();
    this.#paint();
  }

  /** @param {Answer} answer */
  show({ scene, isPending }) {
    const old = this.#scene;
    if (scene === old && isPending) return;
    this.#scene = scene;
    this.#camera.up = upOf(scene.state);
    this.#handles.load(scene.grips, !isPending);
    if (scene.cue && scene.cue.id !== old?.cue?.id) {
      this.#isFollowing = true;
      this.player.restart();
    }
    this.player.load(scene);
    byId('fit-level').hidden = !scene.state.level;
    fill(byId('legend'), ...legendOf(scene));

    if (!old || settingOf(old) !== settingOf(scene) || this.#mustFollow(scene)) this.fit();
    else this.#paint();
  }

  /** @param {Scene} scene */
  #mustFollow(scene) {
    return this.#isFollowing && !this.#handles.isDragging && isLost(scene, this.#camera);
  }
}
