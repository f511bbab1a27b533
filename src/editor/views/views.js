// The views: each makes a scene of a state.
import { aimScene } from './aim.js';
import { bounceScene, mendBounce } from './bounce.js';
import { jumpScene, mendJump } from './jump.js';
import { reachGrips, reachScene } from './reach.js';
import { throwScene } from './throw.js';

/** @import { View } from '../state/fields.js' */
/** @import { State } from '../state/store.js' */
/** @import { Grip, Mend, Scene } from './scene.js' */

/**
 * `gripsOf` is for a view whose handles need no answer, and are not its point fields.
 * @type {Record<View, { sceneOf: (state: State, signal: AbortSignal) => Promise<Scene>,
 *   mend?: Mend, gripsOf?: (state: State) => Grip[] }>}
 */
export const SOLVERS = {
  jump: { sceneOf: jumpScene, mend: mendJump },
  bounce: { sceneOf: bounceScene, mend: mendBounce },
  aim: { sceneOf: aimScene },
  throw: { sceneOf: throwScene },
  reach: { sceneOf: reachScene, mend: mendJump, gripsOf: reachGrips },
};
