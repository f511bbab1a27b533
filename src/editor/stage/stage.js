// The stage is the picture in the middle of the page. This module holds the current scene, decides
// what the camera shows, and repaints when either changes.
import { byId, setChildren } from '../dom.js';
import { boundingBox, cornersOf } from '../geometry.js';
import { paintFixtures, paintPlayer, paintTrail } from '../play/paint.js';
import { upSign } from '../state/edit.js';
import { stageCamera } from './camera.js';
import { beginPainting, clearColourCache } from './canvas.js';
import { Handles } from './handles.js';
import { ZOOM_STEP, enableClicks, enableNavigation } from './input.js';
import { legendOf } from './legend.js';
import { keyPointsOf, paintArcs, paintBodies, uncoverLabels } from './paint-arcs.js';
import { paintGrid, paintLevel, paintRulers } from './paint-world.js';
import { createPlayback } from './playback.js';

/** @import { Rectangle } from '../../client.js' */
/** @import { Answer } from '../answer.js' */
/** @import { Run } from '../play/run.js' */
/** @import { Scene } from '../views/scene.js' */
/** @import { Camera } from './camera.js' */
/** @import { Painter } from './canvas.js' */

/**
 * The camera fits the whole level if the arcs are then still this fraction of their largest size.
 */
const MIN_SCALE_FRACTION = 0.7;

/** A following camera zooms in once the arcs could be shown this many times larger. */
const MAX_ZOOM_RATIO = 2.5;

/**
 * A game is shown with this many cells across the stage's shorter side. A level that fits at more
 * than half of that scale is shown whole.
 */
const CELLS_IN_PLAY = 20;

/**
 * Returns a key for the view, level and coordinates. When it changes, the camera is fitted again.
 * @param {Scene} scene
 */
const cameraKeyOf = ({ state: { view, project, level, values } }) =>
  JSON.stringify([view, project?.name, level?.name, values.unit, values.y_axis]);

/**
 * Returns the world rectangle to show: the whole level if it is small enough, or else the arcs.
 * @type {(scene: Scene, camera: Camera) => Rectangle}
 */
function boxToFit(scene, camera) {
  const { level, values } = scene.state;
  const points = keyPointsOf(scene);
  const cellsAround = level && Math.min(camera.width, camera.height) > 500 ? 3.5 : 1;
  const cell = Number(values.cell);
  const arcs = points.length > 1
    ? boundingBox(points, cellsAround * cell)
    : boundingBox([points[0] ?? { x: 0, y: 0 }], 8 * cell);
  const all = level && boundingBox([...points, ...cornersOf(level.bounds)]);
  return all && camera.scaleFor(all) > MIN_SCALE_FRACTION * camera.scaleFor(arcs) ? all : arcs;
}

/**
 * Returns whether the scene is partly out of view, or is shown much too small.
 * @type {(scene: Scene, camera: Camera) => boolean}
 */
const needsRefit = (scene, camera) =>
  !keyPointsOf(scene).every((point) => camera.isVisible(point))
  || camera.scaleFor(boxToFit(scene, camera)) > MAX_ZOOM_RATIO * camera.scale;

/** Owns the stage's two canvases, its camera, its handles and its playback. */
export class Stage {
  #world = /** @type {HTMLCanvasElement} */ (byId('world'));
  #bodies = /** @type {HTMLCanvasElement} */ (byId('bodies'));
  #camera = stageCamera;
  #handles = new Handles(this.#camera);
  /** @type {Scene | undefined} */
  #scene;
  /**
   * The last answer. Its scene is not the one on the stage while Play mode shows its own.
   * @type {Answer | undefined}
   */
  #answer;
  /** @type {'answer' | 'live' | 'replay'} */
  #showing = 'answer';
  /**
   * Called whenever a frame of a run has been painted. `isOver` says that the jump after the run
   * is being flown.
   * @type {(run: Run, frame: number, isOver: boolean) => void}
   */
  onRunFrame = () => {};
  /** Whether the camera keeps the arcs in view, which it does until the user pans or zooms. */
  #isFollowing = true;
  playback = createPlayback(() =>
    (this.#showing === 'replay' ? this.followRun() : this.#paintBodies()));

  /** Sends clicks on the stage to the given handler, until it is called without one. */
  onNextClick = enableClicks(this.#camera, () => this.#scene);

  constructor() {
    enableNavigation(this.#world, this.#camera, () => this.#onNavigate());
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

  /** The run on the stage, if there is one. */
  get run() { return this.#scene?.run; }

  /** The number of the run's frame that is shown. */
  get runFrame() {
    const last = (this.run?.frames.length ?? 1) - 1;
    return this.#showing === 'live' ? last : Math.min(this.playback.frame, last);
  }

  #paintBodies() {
    const scene = this.#scene;
    if (!scene) return;
    const painter = beginPainting(this.#bodies, this.#camera);
    if (scene.run) this.#paintRun(painter, scene, scene.run);
    else paintBodies(painter, scene, this.playback.time);
    uncoverLabels(painter, scene);
  }

  /** @type {(painter: Painter, scene: Scene, run: Run) => void} */
  #paintRun(painter, scene, run) {
    const { state, arcs } = scene;
    const frame = this.runFrame;
    const isPlayMode = this.#showing !== 'answer';
    paintFixtures(painter, run, frame, isPlayMode);
    if (isPlayMode) paintTrail(painter, run, frame, state);
    // The jump that fails is flown after the run that leads to it.
    const timeAfter = this.playback.time - run.frames[run.frames.length - 1].t;
    const isOver = timeAfter > 0 && arcs.some((arc) => arc.trajectory);
    if (isOver) paintBodies(painter, scene, timeAfter);
    else paintPlayer(painter, run, frame, state);
    this.onRunFrame(run, frame, isOver);
  }

  /** Paints the run's present frame. The camera goes along, unless it shows the whole level. */
  followRun() {
    const level = this.#scene?.state.level;
    if (!this.run || !level) return;
    const { centre } = this.#camera;
    if (!cornersOf(level.bounds).every((corner) => this.#camera.isVisible(corner))) {
      this.#camera.track(this.run.frames[this.runFrame]);
    }
    const moved = Math.hypot(this.#camera.centre.x - centre.x, this.#camera.centre.y - centre.y);
    if (moved * this.#camera.scale > 1e-3) this.#paint();
    else this.#paintBodies();
  }

  /** @type {(scene: Scene, run: Run) => void} */
  #fitRun({ state: { level, values } }, run) {
    const camera = this.#camera;
    const scale = Math.min(camera.width, camera.height) / CELLS_IN_PLAY / Number(values.cell);
    const { x, y } = run.frames[this.runFrame];
    if (level && camera.scaleFor(level.bounds) > scale / 2) camera.fit(level.bounds);
    else Object.assign(camera, { scale, centre: { x, y } });
  }

  #paint() {
    if (!this.#scene) return;
    const { cell, unit } = this.#scene.state.values;
    const painter = beginPainting(this.#world, this.#camera);
    paintLevel(painter, this.#scene);
    paintGrid(painter, Number(cell));
    paintArcs(painter, this.#scene);
    paintRulers(painter, Number(cell), String(unit));
    this.#paintBodies();
    this.#handles.updatePositions();
  }

  #onNavigate() {
    this.#isFollowing = false;
    this.#paint();
  }

  /** Fits the camera to the arcs, and makes it follow them again. */
  fit() {
    if (!this.#scene) return;
    if (this.run && this.#showing !== 'answer') this.#fitRun(this.#scene, this.run);
    else this.#camera.fit(boxToFit(this.#scene, this.#camera));
    this.#isFollowing = true;
    this.#paint();
  }

  /** Fits the camera to the level's bounds, if a level is open. */
  fitLevel() {
    if (!this.#scene?.state.level) return;
    this.#camera.fit(this.#scene.state.level.bounds);
    this.#onNavigate();
  }

  /**
   * Zooms by one step around the centre of the stage.
   * @param {1 | -1} direction 1 zooms in, and -1 zooms out.
   */
  zoom(direction) {
    this.#camera.zoom(ZOOM_STEP ** direction);
    this.#onNavigate();
  }

  /** Repaints after a change of theme. */
  recolour() {
    clearColourCache();
    this.#paint();
  }

  /**
   * Shows an answer's scene, and moves the camera if that is needed.
   * @param {Answer} answer
   */
  show(answer) {
    this.#answer = answer;
    if (this.#showing === 'answer') this.#load(answer.scene, answer.isPending);
  }

  /**
   * Shows a scene of Play mode in place of the answer's, or without one the answer's again. In a
   * live scene the last frame of the run is shown, and otherwise the timeline plays the run.
   * @type {(scene?: Scene, isLive?: boolean) => void}
   */
  showInstead(scene, isLive = false) {
    const wasAnswer = this.#showing === 'answer';
    this.#showing = scene ? isLive ? 'live' : 'replay' : 'answer';
    if (isLive) this.playback.pause();
    if (!scene) this.playback.restart();
    const next = scene ?? this.#answer?.scene;
    if (next) this.#load(next, false);
    if (wasAnswer || !scene) this.fit();
    else this.followRun();
  }

  /** @type {(scene: Scene, isPending: boolean) => void} */
  #load(scene, isPending) {
    const old = this.#scene;
    if (scene === old && isPending) return;
    this.#scene = scene;
    this.#camera.up = upSign(scene.state);
    this.#handles.load(scene.handles, !isPending);
    if (scene.focus && scene.focus.id !== old?.focus?.id) {
      this.#isFollowing = true;
      this.playback.restart();
    }
    this.playback.load(scene);
    byId('fit-level').hidden = !scene.state.level;
    setChildren(byId('legend'), ...legendOf(scene));

    if (!old || cameraKeyOf(old) !== cameraKeyOf(scene) || this.#mustFollow(scene)) this.fit();
    else this.#paint();
  }

  /** @param {Scene} scene */
  #mustFollow(scene) {
    return this.#showing === 'answer' && this.#isFollowing && !this.#handles.isDragging
      && needsRefit(scene, this.#camera);
  }
}
