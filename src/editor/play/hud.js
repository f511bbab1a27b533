// What the page says about a run: the keys that are down, the frame, and how the game stands.
import { isOutage } from '../api.js';
import { byId } from '../dom.js';
import { rewordMessage } from '../messages.js';
import { formatPoint } from '../views/scene.js';
import { hasKeyboard } from './devices.js';
import { inputAt } from './run.js';

/** @import { Status } from '../views/scene.js' */
/** @import { Run } from './run.js' */
/** @import { Session } from './session.js' */

/**
 * Shows the keys that led to a frame of a run, and where the feet are in it. No key is down
 * once the run is over.
 * @type {(run: Run, frame: number, isOver: boolean) => void}
 */
export function showFrame(run, frame, isOver) {
  const { stick = 0, vertical = 0, jump = false, dash = false } = isOver ? {} : inputAt(run, frame);
  /** @type {Record<string, boolean>} */
  const down
    = { left: stick < 0, right: stick > 0, up: vertical > 0, down: vertical < 0, jump, dash };
  for (const key of byId('pad').children) {
    const control = String(key.getAttribute('data-control'));
    key.toggleAttribute('data-down', down[control]);
    if (control === 'dash') key.toggleAttribute('hidden', !run.game.character.dash);
  }
  byId('run-frame').textContent = `frame ${frame}, ${formatPoint(run.frames[frame])}`;
}

/**
 * Returns how many goals a run has collected, such as "2 of 5 goals". It is empty without goals.
 * @param {Run} run
 */
function goalCountOf({ layout, events }) {
  const [all, collected] = [layout.places, events]
    .map((list) => list.filter(({ kind }) => kind === 'goal').length);
  return all ? `${collected} of ${all} goal${all === 1 ? '' : 's'}` : '';
}

/**
 * Describes an error that keeps a game from starting or from going on.
 * @type {(error: unknown) => Status}
 */
export const errorStatus = (error) => (isOutage(error)
  ? { tone: 'bad', title: 'No reply from arcd', detail: 'Is it running?' }
  : {
      tone: 'bad',
      title: 'Cannot play',
      detail: rewordMessage(/** @type {Error} */ (error).message, 'reach'),
    });

/**
 * Describes how a run stands in its last frame. `hint` says what the player can do next.
 * @type {(run: Run, title: string, hint: string) => Status}
 */
export function runStatus(run, title, hint) {
  const seconds = run.frames[run.frames.length - 1].t.toFixed(2);
  /** @type {Record<Run['outcome'], [Status['tone'], string]>} */
  const outcomes = {
    playing: ['second', title],
    finished: ['good', `Finished in ${seconds} s`],
    hazard: ['bad', run.events.at(-1)?.kind === 'platform' ? 'Hit a platform' : 'Hit a hazard'],
    fell: ['bad', 'Fell out of the level'],
  };
  const [tone, words] = outcomes[run.outcome];
  return { tone, title: [words, goalCountOf(run)].filter(Boolean).join(', '), detail: hint };
}

/**
 * Describes a game that is being played.
 * @type {(session: Session) => Status}
 */
export function sessionStatus({ run, error, isOver, isAtExit }) {
  if (error) return errorStatus(error);
  if (isOver) return runStatus(run, 'The run is at its limit', 'Jump to play again.');
  if (isAtExit) return runStatus(run, 'At the exit', 'Press Up to leave.');
  if (matchMedia('(pointer: coarse)').matches) return runStatus(run, 'Playing', '');
  return runStatus(run, 'Playing', hasKeyboard()
    ? `Arrows move, Space jumps, ${run.game.character.dash ? 'X dashes, ' : ''}Esc stops.`
    : 'Press G, or click the stage, to use the keys again.');
}
