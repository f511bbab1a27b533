// The table of views. A view turns a state into a scene by sending requests to the service.
import { aimScene } from './aim.js';
import { adjustBounce, bounceScene } from './bounce.js';
import { adjustJump, jumpScene } from './jump.js';
import { reachHandles, reachScene } from './reach.js';
import { throwScene } from './throw.js';

/** @import { View } from '../state/fields.js' */
/** @import { State } from '../state/store.js' */
/** @import { Adjust, HandleSpec, Scene } from './scene.js' */

/**
 * The functions of each view. `sceneOf` solves a state, and `adjust` tries to rescue a refused
 * edit. `handlesOf` gives the handles to show when solving fails, for a view whose handles are not
 * plain point fields.
 * @type {Record<View, { sceneOf: (state: State, signal: AbortSignal) => Promise<Scene>,
 *   adjust?: Adjust, handlesOf?: (state: State) => HandleSpec[] }>}
 */
export const VIEW_SOLVERS = {
  jump: { sceneOf: jumpScene, adjust: adjustJump },
  bounce: { sceneOf: bounceScene, adjust: adjustBounce },
  aim: { sceneOf: aimScene },
  throw: { sceneOf: throwScene },
  reach: { sceneOf: reachScene, adjust: adjustJump, handlesOf: reachHandles },
};
