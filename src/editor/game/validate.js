// Has the service check a character, or the `reach` of a project file, with no level to search.
import { ArcdError } from '../../client.js';
import { solveOne } from '../views/request.js';

/** @import { Settings } from './project-file.js' */

/** A valid character, for requests that are about something else. */
export const ANY_CHARACTER = { jump: { height: 1, apex_time: 1 }, run_speed: 1 };

/**
 * Rejects with the service's refusal if a character is not valid at this frame rate.
 * @type {(character: any, fps: number) => Promise<unknown>}
 */
export const checkCharacter = (character, fps) => solveOne('play', {
  character,
  fps,
  level: { solids: [{ x: 0, y: -2, width: 1, height: 1 }] },
  start: { x: 0, y: 0 },
  frames: false,
});

/**
 * Rejects with the service's refusal if a field is unknown or has a wrong value. The service reads
 * the fields before it finds that the level is empty. Names of markers are not looked up.
 * @type {(reach: Settings) => Promise<unknown>}
 */
export async function checkReach(reach) {
  const supplied = ['character', 'level', 'format'].find((name) => name in reach);
  if (supplied) throw new Error(`reach.${supplied} cannot be given, as arcd check supplies it.`);
  return solveOne('reach', { ...reach, character: ANY_CHARACTER, level: { solids: [] } })
    .catch((error) => {
      if (!(error instanceof ArcdError && error.field === 'level')) throw error;
    });
}
