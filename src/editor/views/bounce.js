// The Bounce view: one profile on the stage, and all of them side by side.
import { ArcdError } from '../../client.js';
import { arcd } from '../api.js';
import { html, sketch } from '../dom.js';
import { show } from '../numbers.js';
import { edit, pointOf, upOf } from '../state/edit.js';
import { PROFILES, unitOf } from '../state/fields.js';
import { store } from '../state/store.js';
import { card, figures, note } from './report.js';
import { contactMarks, pointGrip, requestOf, showLength, solveBoth, verdictOf } from './scene.js';

/** @import { BounceProfile, BounceReply, BounceRequest } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Grip, Scene } from './scene.js' */

/** @typedef {{ profile: BounceProfile, reply: BounceReply | ArcdError }} Rival */

const NAMES = /** @type {BounceProfile[]} */ (Object.keys(PROFILES));
const MAX_ROWS = 24;

/** @type {(request: BounceRequest, profile: BounceProfile) => BounceRequest} */
const withProfile = (request, profile) => ({
  ...request,
  profile,
  restitution: profile === 'restitution' ? request.restitution : undefined,
  bounce_count: profile === 'classic' ? undefined : request.bounce_count,
});

/**
 * Small plots at one scale; each is the button for its profile.
 * @type {(state: State, rivals: Rival[]) => Node[]}
 */
function profileButtons(state, rivals) {
  const replies = rivals.flatMap(({ reply }) => (reply instanceof ArcdError ? [] : [reply]));
  const top = Math.max(...replies.map(({ apex }) => -apex.y));
  return rivals.map(({ profile, reply }) => html('button', {
    'id': `profile-${profile}`,
    'class': 'profile',
    'title': reply instanceof ArcdError && reply.message,
    'aria-pressed': String(profile === state.values['bounce.profile']),
    'onclick': () => store.set(edit(store.state, { 'bounce.profile': profile })),
  }, reply instanceof ArcdError
    ? html('small', {}, 'No such arc')
    : sketch(`${Math.min(reply.end.x, 0)} ${-top} ${Math.abs(reply.end.x)} ${top}`, reply.path),
  PROFILES[profile]));
}

/** @type {(state: State, rivals: Rival[]) => HTMLElement} */
function lossesCard(state, rivals) {
  const columns = rivals.map(({ profile, reply }) => ({
    profile,
    bounces: reply instanceof ArcdError ? [] : reply.bounces,
    class: profile === state.values['bounce.profile'] && 'chosen',
  }));
  const count = Math.max(...columns.map(({ bounces }) => bounces.length));
  const rows = Array.from({ length: Math.min(count, MAX_ROWS) }, (_, i) => html('tr', {},
    html('th', { scope: 'row' }, String(i + 1)),
    ...columns.map((column) => html('td', { class: column.class },
      column.bounces[i] ? show(column.bounces[i].velocity_loss, 3) : '–'))));
  return card('Losses',
    note(`The speed that each bounce takes, in ${unitOf('speed', state)}.`),
    html('table', { id: 'losses' },
      html('thead', {}, html('tr', {},
        html('th', { 'scope': 'col', 'aria-label': 'Bounce' }, '#'),
        ...columns.map((column) =>
          html('th', { scope: 'col', class: column.class }, PROFILES[column.profile])))),
      html('tbody', {}, ...rows)),
    count > MAX_ROWS && note(`The first ${MAX_ROWS} of ${count}. The JSON has them all.`));
}

/** @type {(state: State, free: BounceReply) => Grip[]} */
function gripsOf(state, free) {
  const origin = pointOf(state, 'bounce.origin');
  const up = upOf(state);
  return [pointGrip(state, 'bounce.origin', 'Start', 'muted'), {
    id: 'bounce.start',
    name: 'Start height',
    tone: 'second',
    at: { x: origin.x, y: origin.y + up * Number(state.values['bounce.start_height']) },
    move: ({ y }, round) => ({ 'bounce.start_height': Math.max(0, round((y - origin.y) * up)) }),
  }, {
    id: 'bounce.apex',
    name: 'Apex',
    tone: 'main',
    at: free.apex,
    text: `${showLength((free.apex.y - origin.y) * up, state)} high`,
    move: ({ y }, round) => ({ 'bounce.peak_height': round((y - origin.y) * up) }),
  }, {
    id: 'bounce.landing',
    name: 'Landing point',
    tone: 'main',
    at: { x: origin.x + free.distance, y: origin.y },
    text: `${showLength(Math.abs(free.distance), state)} across`,
    isLabelBelow: true,
    move: ({ x }, round) => ({ 'bounce.distance': round(x - origin.x) }),
  }];
}

/** @type {(state: State, signal: AbortSignal) => Promise<Scene>} */
export async function bounceScene(state, signal) {
  const fields = requestOf(state);
  const plain = { ...fields, frames: false, origin: undefined, y_axis: 'down' };
  const [{ request, reply, free }, replies] = await Promise.all([
    solveBoth('bounce', withProfile(fields, fields.profile), state, signal),
    arcd.batch('bounce', NAMES.map((profile) => withProfile(plain, profile)), { signal }),
  ]);
  const rivals = NAMES.map((profile, i) => ({ profile, reply: replies[i] }));
  const ground = pointOf(state, 'bounce.origin').y;
  const { miss } = reply;

  return {
    state,
    request,
    arcs: [
      { tone: 'main', trajectory: reply, dots: reply.frames },
      { tone: 'main', trajectory: free, isGuide: true },
    ],
    solved: {
      'bounce.distance': free.distance,
      'bounce.duration': free.duration,
      'bounce.horizontal_speed': free.horizontal_speed,
      'bounce.peak_height': (free.apex.y - ground) * upOf(state),
      'bounce.gravity': Math.abs(free.gravity),
    },
    marks: [
      ...reply.bounces.map(({ x }) => ({ x, y: ground, tone: /** @type {const} */ ('main') })),
      ...contactMarks(reply, state),
    ],
    grips: gripsOf(state, free),
    verdict: miss?.height
      ? { ...verdictOf(reply, 'Arrives in mid-air'), tone: 'bad' }
      : verdictOf(reply, 'Arrives'),
    warnings: reply.warnings,
    report: [
      card('Constants', figures(state, [
        ['Gravity', reply.gravity, 'acceleration'],
        ['Launch velocity', reply.initial_velocity, 'speed'],
        ['Ground speed', reply.horizontal_speed, 'speed'],
        ['Bounces', reply.bounce_count, 'count'],
        ['Rolls for', miss?.time, 'time'],
        ['Ends at height', miss?.height, 'length'],
      ])),
      lossesCard(state, rivals),
    ],
    strip: profileButtons(state, rivals),
  };
}
