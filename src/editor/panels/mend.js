// The card that offers to mend a level which cannot be finished. It looks for the least change of
// the jump's height, and of the run speed, with which /reach calls the level complete.
import { latest } from '../../client.js';
import { onAnswer } from '../answer.js';
import { isOutage, unlessRefused } from '../api.js';
import { byId, focusPanel, html, setChildren } from '../dom.js';
import { floorPowerOfTen, formatNumber, roundTo } from '../numbers.js';
import { edit } from '../state/edit.js';
import { FIELDS, unitOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { reachRequestOf } from '../views/reach-search.js';
import { note } from '../views/report.js';
import { solveOne } from '../views/request.js';

/** @import { Level } from '../../client.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { Scene } from '../views/scene.js' */

/**
 * A setting to vary. `changesFor` returns the field changes that give it a magnitude.
 * @typedef {{ key: string, value: number, changesFor: (value: number) => Values }} Knob
 */

/** The factors that are tried, the nearest to 1 first. The search then narrows the gap. */
const FACTORS = [1.01, 1.02, 0.98, 1.04, 1.08, 0.92, 1.16, 0.84, 1.32, 0.7, 1.6, 0.5, 2, 3];

/** No search starts after this long. In a large level, one may take seconds. */
const TIME_LIMIT_MS = 30_000;

/**
 * Returns the two settings to vary. If the height is not pinned, a value that it follows from is.
 * @type {(scene: Scene) => Knob[]}
 */
function knobsOf({ state: { values }, solved }) {
  const key = ['jump.height', 'jump.initial_velocity'].find((name) => values[name] !== null)
    ?? 'jump.apex_time';
  const speed = solved['jump.horizontal_speed'];
  return [{
    key,
    value: Math.abs(Number(values[key])),
    changesFor: (value) => ({ [key]: value }),
  }, {
    key: 'jump.horizontal_speed',
    value: Math.abs(speed),
    changesFor: (value) =>
      ({ 'jump.distance': null, 'jump.horizontal_speed': Math.sign(speed) * value }),
  }];
}

/**
 * Returns whether the level is complete after the changes. Values that are refused do not mend it.
 * @type {(state: State, changes: Values, signal: AbortSignal) => Promise<boolean>}
 */
async function isMended(state, changes, signal) {
  const changed = { ...state, values: { ...state.values, ...changes } };
  const search = reachRequestOf(changed, /** @type {Level} */ (state.level), signal)
    .then(({ request }) => solveOne('reach', request, signal));
  return (await unlessRefused(search))?.complete ?? false;
}

/**
 * Returns the value nearest to `value`, to three digits, that was found to work.
 * @param {number} value
 * @param {(value: number) => Promise<boolean>} works
 * @param {() => boolean} isLate
 * @returns {Promise<number | undefined>}
 */
async function nearestThatWorks(value, works, isLate) {
  const step = floorPowerOfTen(value) / 100;
  const failed = { above: value, below: value };
  for (const factor of FACTORS) {
    const side = factor > 1 ? 'above' : 'below';
    let good = roundTo(value * factor, step);
    if (isLate()) break;
    if (!await works(good)) {
      failed[side] = good;
      continue;
    }
    for (let bad = failed[side]; !isLate();) {
      const middle = roundTo((good + bad) / 2, step);
      if (middle === good || middle === bad) break;
      if (await works(middle)) good = middle;
      else bad = middle;
    }
    return good;
  }
  return undefined;
}

/**
 * Creates the button that applies a value which mends the level.
 * @type {(state: State, knob: Knob, value: number, index: number) => HTMLElement}
 */
function mendButton(state, { key, value: old, changesFor }, value, index) {
  const { label = '', kind = 'plain' } = FIELDS.get(key) ?? {};
  return html('button', {
    id: `mend-${index}`,
    class: 'button',
    onclick() {
      store.apply((current) => edit(current, changesFor(value)));
      focusPanel('report');
    },
  }, `Set ${label} to ${formatNumber(value)} ${unitOf(kind, state)}`,
  html('small', {}, `${value > old ? '+' : ''}${formatNumber(value - old, 3)}`));
}

/**
 * Searches for each setting in turn, and shows its button as soon as it is found.
 * @type {(signal: AbortSignal, scene?: Scene) => Promise<void>}
 */
async function findMends(signal, scene) {
  if (!scene) return;
  const { state } = scene;
  const buttons = [];
  let wasLate = false;
  for (const [i, knob] of knobsOf(scene).entries()) {
    const deadline = performance.now() + TIME_LIMIT_MS / 2;
    const isLate = () => performance.now() > deadline;
    const value = await nearestThatWorks(knob.value,
      (tried) => isMended(state, knob.changesFor(tried), signal), isLate);
    if (signal.aborted) return;
    wasLate ||= isLate();
    if (value === undefined) continue;
    buttons.push(mendButton(state, knob, value, i));
    setChildren(byId('mend-offers'), ...buttons);
  }
  if (buttons.length === 0) {
    setChildren(byId('mend-offers'), note(wasLate
      ? 'No other jump height or run speed was found in time that mends it.'
      : 'No jump height or run speed was found that mends it, from half to three times its own.'));
  }
  byId('mend').ariaBusy = 'false';
}

/** Looks for a way to mend the level after every finished edit that leaves it incomplete. */
export function initMend() {
  const search = latest(findMends);
  /**
   * The search that the card belongs to, and the settings that were varied. Choosing a goal gives a
   * new scene with the same ones.
   * @type {{ search?: object, keys?: string }}
   */
  let shown = {};
  onAnswer(({ scene, isStale, isPending }) => {
    // Nothing is searched during a drag, so that the drag is not slowed down.
    const wanted = isStale || isPending || store.draft ? undefined : scene.failedSearch;
    byId('mend').hidden = isStale || !scene.failedSearch;
    const keys = wanted && String(knobsOf(scene).map(({ key }) => key));
    if (wanted && wanted === shown.search && keys === shown.keys) return;
    shown = { search: wanted, keys };
    byId('mend').ariaBusy = 'true';
    setChildren(byId('mend-offers'), note('Looking for the least change…'));
    search(wanted && scene).catch((error) => {
      if (!isOutage(error)) throw error;
      setChildren(byId('mend-offers'), note('There was no reply from arcd.'));
      byId('mend').ariaBusy = 'false';
    });
  });
}
