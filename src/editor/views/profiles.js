// The bounce profiles side by side: their sketches and their losses.
import { ArcdError } from '../../client.js';
import { html, sketch } from '../dom.js';
import { show } from '../numbers.js';
import { boxAround } from '../geometry.js';
import { edit, upOf } from '../state/edit.js';
import { PROFILES, unitOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { plainWords } from '../words.js';
import { card, note } from './report.js';

/** @import { BounceProfile, BounceReply, Motion } from '../../client.js' */
/** @import { State } from '../state/store.js' */

/** @typedef {{ profile: BounceProfile, reply: BounceReply | ArcdError }} Rival */

const MAX_ROWS = 24;

/** The results panel marks such elements while their value is the chosen. @param {string} value */
const choiceOf = (value) => ({ 'data-key': 'bounce.profile', 'data-value': value });

/**
 * Small plots at one scale; each is the button for its profile. A throw on the spot goes by time.
 * @type {(state: State, rivals: Rival[]) => Node[]}
 */
export function profileButtons(state, rivals) {
  const replies = rivals.flatMap(({ reply }) => (reply instanceof ArcdError ? [] : [reply]));
  const isOnSpot = replies.every(({ distance }) => distance === 0);
  /** Where its velocity carries it in `dt`. @param {Motion} from */
  const place = ({ t, x, y, vx, vy }, dt = 0) =>
    ({ x: isOnSpot ? t + dt : x + vx * dt, y: -upOf(state) * (y + vy * dt) });
  const box = boxAround(replies.flatMap(({ segments, end, apex }) =>
    [...segments, end, { ...end, ...apex }].map((motion) => place(motion))), 1e-6);
  /** @param {BounceReply} reply */
  const pathOf = ({ segments, end }) => segments.map((segment, i) => {
    const [a, b, c] = [place(segment), place(segment, segment.duration / 2),
      place(segments[i + 1] ?? end)];
    return `M${a.x} ${a.y}Q${b.x} ${b.y} ${c.x} ${c.y}`;
  }).join('');

  return rivals.map(({ profile, reply }) => html('button', {
    ...choiceOf(profile),
    id: `profile-${profile}`,
    class: 'profile',
    title: reply instanceof ArcdError && plainWords(reply.message, 'bounce'),
    onclick: () => store.apply((now) => edit(now, { 'bounce.profile': profile })),
  }, reply instanceof ArcdError
    ? html('small', {}, 'No such arc')
    : sketch(`${box.x} ${box.y} ${box.width} ${box.height}`, pathOf(reply)),
  PROFILES[profile]));
}

/** @type {(state: State, rivals: Rival[]) => HTMLElement} */
export function lossesCard(state, rivals) {
  const columns = rivals.map(({ profile, reply }) =>
    ({ profile, bounces: reply instanceof ArcdError ? [] : reply.bounces }));
  const count = Math.max(...columns.map(({ bounces }) => bounces.length));
  const rows = Array.from({ length: Math.min(count, MAX_ROWS) }, (_, i) => html('tr', {},
    html('th', { scope: 'row' }, String(i + 1)),
    ...columns.map(({ profile, bounces }) =>
      html('td', choiceOf(profile), bounces[i] ? show(bounces[i].velocity_loss, 5) : '–'))));
  const table = html('table', { id: 'losses' },
    html('thead', {}, html('tr', {},
      html('th', { 'scope': 'col', 'aria-label': 'Bounce' }, '#'),
      ...columns.map(({ profile }) =>
        html('th', { scope: 'col', ...choiceOf(profile) }, PROFILES[profile])))),
    html('tbody', {}, ...rows));
  return card('Losses',
    note(`The speed that each bounce takes, in ${unitOf('speed', state)}.`),
    html('div', { class: 'scroller', tabindex: 0 }, table),
    count > MAX_ROWS && note(`The first ${MAX_ROWS} of ${count}. The JSON has them all.`));
}
