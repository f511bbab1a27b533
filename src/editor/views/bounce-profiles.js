// Compares all bounce profiles for one throw, in small plots and in a table.
import { ArcdError } from '../../client.js';
import { arcd } from '../backend.js';
import { html, pathIcon } from '../dom.js';
import { boundingBox } from '../geometry.js';
import { rewordMessage } from '../messages.js';
import { formatNumber } from '../numbers.js';
import { edit, upSign } from '../state/edit.js';
import { unitOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { PROFILES, isTopDown } from '../state/throw-fields.js';
import { sideRequestOf } from './bounce-request.js';
import { pathOf } from './perspective.js';
import { card, note } from './report.js';
import { levelFields } from './request.js';
import { withValues } from './scene.js';

/** @import { BounceProfile, BounceReply, BounceRequest, Motion } from '../../client.js' */
/** @import { State } from '../state/store.js' */

/**
 * The reply for one bounce profile, or the error if that profile has no solution.
 * @typedef {{ profile: BounceProfile, reply: BounceReply | ArcdError }} ProfileResult
 */

const MAX_ROWS = 24;

/**
 * Returns the attributes by which panels/results.js highlights an element while its profile is
 * selected.
 * @param {string} value
 */
const choiceAttributes = (value) => ({ 'data-key': 'bounce.profile', 'data-value': value });

/**
 * Creates a button for each profile, with a small plot of its arc. All plots share one scale. If
 * the throw is vertical, their horizontal axis is time.
 * @type {(state: State, results: ProfileResult[]) => Node[]}
 */
function profileButtons(state, results) {
  const replies = results.flatMap(({ reply }) => (reply instanceof ArcdError ? [] : [reply]));
  const isVertical = replies.every(({ distance }) => distance === 0);
  /**
   * Returns the plot position after `dt` seconds at constant velocity.
   * @param {Motion} from
   */
  const plotPoint = ({ t, x, y, vx, vy }, dt = 0) =>
    ({ x: isVertical ? t + dt : x + vx * dt, y: -upSign(state) * (y + vy * dt) });
  const box = boundingBox(replies.flatMap(({ segments, end, apex }) =>
    [...segments, end, { ...end, ...apex }].map((motion) => plotPoint(motion))), 1e-6);

  return results.map(({ profile, reply }) => html('button', {
    ...choiceAttributes(profile),
    id: `profile-${profile}`,
    class: 'profile',
    title: reply instanceof ArcdError && rewordMessage(reply.message, 'bounce'),
    onclick: () => store.apply((current) => edit(current, { 'bounce.profile': profile })),
  }, reply instanceof ArcdError
    ? html('small', {}, 'No such arc')
    : pathIcon(`${box.x} ${box.y} ${box.width} ${box.height}`, pathOf(reply, plotPoint)),
  PROFILES[profile]));
}

/**
 * Creates the table of the speed that is lost at each bounce, with a column for each profile.
 * @type {(state: State, results: ProfileResult[]) => HTMLElement}
 */
function lossesCard(state, results) {
  const columns = results.map(({ profile, reply }) =>
    ({ profile, bounces: reply instanceof ArcdError ? [] : reply.bounces }));
  const count = Math.max(...columns.map(({ bounces }) => bounces.length));
  const rows = Array.from({ length: Math.min(count, MAX_ROWS) }, (_, i) => html('tr', {},
    html('th', { scope: 'row' }, String(i + 1)),
    ...columns.map(({ profile, bounces }) =>
      html('td', choiceAttributes(profile),
        bounces[i] ? formatNumber(bounces[i].velocity_loss, 5) : '–'))));
  const table = html('table', { id: 'losses' },
    html('thead', {}, html('tr', {},
      html('th', { 'scope': 'col', 'aria-label': 'Bounce' }, '#'),
      ...columns.map(({ profile }) =>
        html('th', { scope: 'col', ...choiceAttributes(profile) }, PROFILES[profile])))),
    html('tbody', {}, ...rows));
  return card('Losses',
    note(`The speed that each bounce takes, in ${unitOf('speed', state)}.`),
    html('div', { class: 'scroller', tabindex: 0 }, table),
    count > MAX_ROWS && note(`The first ${MAX_ROWS} of ${count}. The JSON has them all.`));
}

const PROFILE_NAMES = /** @type {BounceProfile[]} */ (Object.keys(PROFILES));

/**
 * Solves the state's throw in every profile, and returns the buttons and the table that compare
 * them. A top-down throw is compared from the side, on flat ground. `overrides` replace members of
 * each request.
 * @type {(state: State, signal: AbortSignal, overrides?: Partial<BounceRequest>) =>
 *   Promise<{ strip: Node[], losses: HTMLElement }>}
 */
export async function compareProfiles(state, signal, overrides) {
  const defaults = { ...!isTopDown(state) && levelFields(state), frames: false };
  const items = PROFILE_NAMES.map((profile) =>
    ({ ...sideRequestOf(withValues(state, { 'bounce.profile': profile })), ...overrides }));
  const replies = await arcd.batch('bounce', { defaults, items }, { signal });
  const results = PROFILE_NAMES.map((profile, i) => ({ profile, reply: replies[i] }));
  return { strip: profileButtons(state, results), losses: lossesCard(state, results) };
}
