// The Bounce view, which uses /bounce to plan a throw that bounces to a target. The selected
// profile is drawn on the stage, and all profiles are compared in small plots and in a table.
import { ArcdError } from '../../client.js';
import { arcd } from '../backend.js';
import { html, pathIcon } from '../dom.js';
import { boundingBox } from '../geometry.js';
import { rewordMessage } from '../messages.js';
import { formatNumber, roundDigits } from '../numbers.js';
import { edit, upSign } from '../state/edit.js';
import { unitOf } from '../state/fields.js';
import { PROFILES } from '../state/throw-fields.js';
import { store } from '../state/store.js';
import { card, figureList, note } from './report.js';
import { levelFields, requestOf, solveWithFreeFlight } from './request.js';
import {
  failureOf, formatLength, formatMoment, heightsOf, pointHandle, startHeightHandle,
} from './scene.js';

/** @import { BounceProfile, BounceReply, BounceRequest, Motion } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Adjust, HandleSpec, Mark, Scene, Status } from './scene.js' */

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
   * Returns the plot position after `dt` seconds at constant velocity. Half a segment's duration
   * gives the control point of its quadratic curve.
   * @param {Motion} from
   */
  const plotPoint = ({ t, x, y, vx, vy }, dt = 0) =>
    ({ x: isVertical ? t + dt : x + vx * dt, y: -upSign(state) * (y + vy * dt) });
  const box = boundingBox(replies.flatMap(({ segments, end, apex }) =>
    [...segments, end, { ...end, ...apex }].map((motion) => plotPoint(motion))), 1e-6);
  /** @param {BounceReply} reply */
  const pathOf = ({ segments, end }) => segments.map((segment, i) => {
    const [a, b, c] = [plotPoint(segment), plotPoint(segment, segment.duration / 2),
      plotPoint(segments[i + 1] ?? end)];
    return `M${a.x} ${a.y}Q${b.x} ${b.y} ${c.x} ${c.y}`;
  }).join('');

  return results.map(({ profile, reply }) => html('button', {
    ...choiceAttributes(profile),
    id: `profile-${profile}`,
    class: 'profile',
    title: reply instanceof ArcdError && rewordMessage(reply.message, 'bounce'),
    onclick: () => store.apply((current) => edit(current, { 'bounce.profile': profile })),
  }, reply instanceof ArcdError
    ? html('small', {}, 'No such arc')
    : pathIcon(`${box.x} ${box.y} ${box.width} ${box.height}`, pathOf(reply)),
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
 * The values that adjustBounce tries: peak heights in cells above the landing floor, and bounce
 * counts.
 */
const [PEAK_OFFSETS, BOUNCE_COUNTS] = [[1.5, 3, 6, 10], [0, 1, 2, 3, 4, 5, 6]];

/**
 * Returns the /bounce request for one profile, without the level.
 * @type {(state: State, profile: BounceProfile) => BounceRequest}
 */
function bounceRequestOf(state, profile) {
  const request = requestOf(edit(state, { 'bounce.profile': profile }), 'bounce');
  return {
    ...request,
    // The classic profile cannot follow the level's floors. It is planned on flat ground, and the
    // page marks where it fails.
    ground: profile === 'classic' ? 'flat' : request.ground,
    restitution: profile === 'restitution' ? request.restitution : undefined,
    bounce_count: profile === 'classic' ? undefined : request.bounce_count,
  };
}

/** @type {(state: State, reply: BounceReply, freeFlight: BounceReply) => Status} */
function statusOf(state, reply, freeFlight) {
  const failure = failureOf(reply)?.status;
  const remaining = formatLength(Math.abs(freeFlight.end.x - reply.end.x), state);
  if (failure && reply.hazard) return failure;
  if (failure) return { ...failure, detail: `${failure.detail}; ${remaining} before the target` };
  const onAir = reply.warnings.find(({ code }) => code === 'bounces_on_air');
  if (onAir) {
    const cause = reply.profile === 'classic' ? onAir.detail.replace(/;.*/, '') : onAir.detail;
    return { tone: 'bad', title: 'No floor there', detail: rewordMessage(cause, 'bounce') };
  }
  const detail = formatMoment(reply.end);
  return reply.miss?.height
    ? { tone: 'bad', title: 'Arrives in mid-air', detail }
    : { tone: 'good', title: 'Arrives', detail };
}

/** @type {(state: State, freeFlight: BounceReply) => HandleSpec[]} */
function handlesOf(state, freeFlight) {
  const { origin, heightAt } = heightsOf(state);
  const isClassic = freeFlight.profile === 'classic';
  const start = pointHandle(state, 'bounce.origin', 'Start');
  const landing = { x: origin.x + freeFlight.distance, y: isClassic ? origin.y : freeFlight.end.y };
  return [{
    ...start,
    // The landing height is relative to the start, so moving the start in a level clears it.
    move: (to, round) =>
      ({ ...start.move(to, round), ...state.level && { 'bounce.landing_height': null } }),
  }, {
    id: 'bounce.landing',
    name: 'Landing point',
    tone: 'main',
    at: landing,
    text: `${formatLength(Math.abs(freeFlight.distance), state)} across`,
    isLabelBelow: true,
    floor: isClassic ? undefined : 'below',
    move: ({ x, y }, round) => ({
      'bounce.distance': roundDigits(round(x - origin.x)),
      ...!isClassic && { 'bounce.landing_height': round(heightAt(y)) },
      ...!isClassic && state.level && y !== origin.y && { 'bounce.ground': 'level' },
    }),
  }, {
    id: 'bounce.apex',
    name: 'Apex',
    tone: 'main',
    at: freeFlight.apex,
    text: `${formatLength(heightAt(freeFlight.apex.y), state)} high`,
    move: ({ y }, round) => ({ 'bounce.peak_height': round(heightAt(y)) }),
  }, startHeightHandle(state)];
}

/**
 * Few combinations of peak height and bounce count end on a given floor. When a moved landing point
 * is refused, this finds the closest combination that works.
 * @type {Adjust}
 */
export async function adjustBounce(state, before, { code, field }, signal) {
  const { values } = state;
  const request = requestOf(state, 'bounce');
  const isMoved = ['bounce.distance', 'bounce.landing_height']
    .some((key) => values[key] !== before[key]);
  const isObstructed = code === 'infeasible' && ['ground', 'peak_height'].includes(field ?? '');
  if (!isMoved || !isObstructed || request.ground !== 'level') return undefined;

  const { peak_height: peak, bounce_count: count = 3, landing_height: floor = 0 } = request;
  const peaks = PEAK_OFFSETS.map((offset) => Math.ceil(floor / Number(values.cell) + offset))
    .map((cells) => roundDigits(cells * Number(values.cell))).filter((height) => height > peak);
  const counts = [...new Set([count, ...BOUNCE_COUNTS])]
    .sort((a, b) => Math.abs(a - count) - Math.abs(b - count));
  const candidates = [peak, ...peaks].flatMap((height) => counts.map((bounces) =>
    ({ 'bounce.bounce_count': bounces, ...height && { 'bounce.peak_height': height } })));
  const items = candidates.map((changes) => bounceRequestOf(edit(state, changes), request.profile));
  const defaults = { ...levelFields(state), frames: false };
  const replies = await arcd.batch('bounce', { defaults, items }, { signal });
  return candidates.find((_, i) => !(replies[i] instanceof ArcdError));
}

/**
 * Solves the Bounce view and returns its scene. It rejects if the selected profile is refused.
 * @type {(state: State, signal: AbortSignal) => Promise<Scene>}
 */
export async function bounceScene(state, signal) {
  const fields = bounceRequestOf(state,
    /** @type {BounceProfile} */ (state.values['bounce.profile']));
  const defaults = { ...levelFields(state), frames: false };
  const items = PROFILE_NAMES.map((profile) => bounceRequestOf(state, profile));
  const [{ request, reply, freeFlight }, replies] = await Promise.all([
    solveWithFreeFlight('bounce', fields, state, signal, fields.ground === 'level'),
    arcd.batch('bounce', { defaults, items }, { signal }),
  ]);
  const results = PROFILE_NAMES.map((profile, i) => ({ profile, reply: replies[i] }));
  const { origin, heightAt, yAt } = heightsOf(state);
  const miss = reply.outcome === 'blocked' ? undefined : reply.miss;
  /** @type {Mark[]} */
  const rebounds = reply.bounces.map(({ x, y }) => ({ x, y, tone: 'main' }));

  return {
    state,
    source: { solver: 'bounce', requests: { bounce: request } },
    arcs: [
      { tone: 'main', trajectory: reply },
      { tone: 'main', trajectory: freeFlight, isGuide: true },
    ],
    solved: {
      'bounce.distance': freeFlight.distance,
      'bounce.duration': freeFlight.duration,
      'bounce.horizontal_speed': freeFlight.horizontal_speed,
      'bounce.gravity': Math.abs(freeFlight.gravity),
      // A throw that starts downward has no peak, so its peak height cannot be pinned.
      ...freeFlight.apex.t > 0 && { 'bounce.peak_height': heightAt(freeFlight.apex.y) },
    },
    pinChanges: freeFlight.profile === 'classic'
      ? {}
      : { 'bounce.bounce_count': freeFlight.bounce_count },
    marks: [...rebounds, ...failureOf(reply)?.marks ?? []],
    handles: handlesOf(state, freeFlight),
    floors: [origin.y, yAt(fields.landing_height ?? 0)],
    status: statusOf(state, reply, freeFlight),
    warnings: reply.warnings.filter(({ code }) => code !== 'bounces_on_air'),
    report: [
      card('Constants', figureList(state, [
        ['Gravity', reply.gravity, 'acceleration'],
        ['Launch velocity', reply.initial_velocity, 'speed'],
        ['Ground speed', reply.horizontal_speed, 'speed'],
        ['Bounces', reply.bounces.length, 'count'],
        ['Rolls for', miss?.time, 'time'],
        ['Ends at height', miss?.height, 'length'],
      ])),
      lossesCard(state, results),
    ],
    strip: profileButtons(state, results),
  };
}
