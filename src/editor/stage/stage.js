// The picture in the middle of the page: decides what is in view and when it is drawn.
import { byId, fill } from '../dom.js';
import { upOf } from '../state/edit.js';
import { Camera, boxAround, cornersOf } from './camera.js';
import { enableClicks } from './clicks.js';
import { createHandles } from './handles.js';
import { legendOf } from './legend.js';
import { ZOOM_STEP, enableNavigation } from './navigate.js';
import { paintArcs, pointsOf } from './paint-arcs.js';
import { paintBodies } from './paint-bodies.js';
import { paintGrid, paintLevel, paintRulers } from './paint-world.js';
import { forgetColours, penFor } from './pen.js';
import { createPlayer } from './player.js';

/** @import { Answer } from '../answer.js' */
/** @import { State } from '../state/store.js' */
/** @import { Scene } from '../views/scene.js' */

/** A whole level is shown if that leaves the arcs this share of the size they could have. */
const LEAST_SHARE = 0.7;

/** The camera comes closer once the arcs could be this many times as large. */
const SLACK = 2.5;

/** When this changes, the old view of the stage means nothing. @param {State} state */
const settingOf = ({ view, project, level, values }) =>
  JSON.stringify([view, project?.name, level?.name, values.unit, values.y_axis]);

export function createStage() {
  const world = /** @type {HTMLCanvasElement} */ (byId('world'));
  const bodies = /** @type {HTMLCanvasElement} */ (byId('bodies'));
  const camera = new Camera();
  const handles = createHandles(camera);
  /** @type {Scene | undefined} */
  let scene;
  /** Until the user pans or zooms, the camera keeps the arcs in view. */
  let isFollowing = true;

  const player = createPlayer(animate);

  function animate() {
    if (scene) paintBodies(penFor(bodies, camera), scene, player.time);
  }

  function paint() {
    if (!scene) return;
    const { cell, unit } = scene.state.values;
    const pen = penFor(world, camera);
    paintLevel(pen, scene);
    paintGrid(pen, Number(cell));
    paintArcs(pen, scene);
    paintRulers(pen, Number(cell), String(unit));
    animate();
    handles.place();
  }

  /** What the camera shows when it follows. @param {Scene} shown */
  function frameOf(shown) {
    const { level, values } = shown.state;
    const points = pointsOf(shown);
    const cellsAround = level && Math.min(camera.width, camera.height) > 500 ? 3.5 : 1;
    const cell = Number(values.cell);
    const arcs = points.length > 1
      ? boxAround(points, cellsAround * cell)
      : boxAround([points[0] ?? { x: 0, y: 0 }], 8 * cell);
    const all = level && boxAround([...points, ...cornersOf(level.bounds)]);
    return all && camera.scaleFor(all) > LEAST_SHARE * camera.scaleFor(arcs) ? all : arcs;
  }

  function fit() {
    if (!scene) return;
    camera.fit(frameOf(scene));
    isFollowing = true;
    paint();
  }

  function onNavigate() {
    isFollowing = false;
    paint();
  }

  function fitLevel() {
    if (!scene?.state.level) return;
    camera.fit(scene.state.level.bounds);
    onNavigate();
  }

  /** @param {number} factor */
  const zoomBy = (factor) => () => {
    camera.zoom(factor);
    onNavigate();
  };
  const [zoomIn, zoomOut] = [zoomBy(ZOOM_STEP), zoomBy(1 / ZOOM_STEP)];

  enableNavigation(world, camera, onNavigate);
  byId('zoom-in').onclick = zoomIn;
  byId('zoom-out').onclick = zoomOut;
  byId('fit').onclick = fit;
  byId('fit-level').onclick = fitLevel;
  const snap = byId('snap');
  snap.onclick = () => (snap.ariaPressed = String(snap.ariaPressed !== 'true'));
  new ResizeObserver(([{ contentRect: { width, height } }]) => {
    Object.assign(camera, { width, height });
    if (isFollowing) fit();
    else paint();
  }).observe(world);
  document.fonts.ready.then(paint);

  return {
    fit,
    fitLevel,
    zoomIn,
    zoomOut,
    togglePlay: player.toggle,
    onNextClick: enableClicks(camera, () => scene),

    recolour() {
      forgetColours();
      paint();
    },

    /** @param {Answer} answer */
    show({ scene: next, isPending }) {
      if (next === scene && isPending) return;
      const isNewSetting = !scene || settingOf(scene.state) !== settingOf(next.state);
      const isCued = next.cue !== undefined && next.cue.id !== scene?.cue?.id;
      scene = next;
      camera.up = upOf(scene.state);
      handles.load(scene.grips, !isPending);
      if (isCued) player.restart();
      player.load(scene);
      byId('fit-level').hidden = !scene.state.level;
      fill(byId('legend'), ...legendOf(scene));

      const isLost = !pointsOf(scene).every((point) => camera.sees(point))
        || camera.scaleFor(frameOf(scene)) > SLACK * camera.scale;
      if (isNewSetting || ((isFollowing || isCued) && !handles.isDragging && isLost)) fit();
      else paint();
    },
  };
}
