// The route to one goal: what is drawn and played, and the card that lists its links.
import { ArcdError, pointAt } from '../../client.js';
import { arcd } from '../api.js';
import { html } from '../dom.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { caption } from '../words.js';
import { card, note } from './report.js';
import { showPoint } from './scene.js';
import { fateOf, isStrict, showSlack } from './tally.js';
import { tourOf } from './tour.js';

/** @import { JumpReply, Link, ReachGoal } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { Arc, Mark } from './scene.js' */
/** @import { Survey } from './survey.js' */

/**
 * Shows a link in the Jump view, whose own jump then starts there and goes the same way.
 * @type {(state: State, link: Link, flight: JumpReply) => void}
 */
function open(state, link, flight) {
  // The link is that character's, which an edit since may have changed.
  if (store.state !== state) return;
  const { x, y } = pointAt(flight, 0);
  const key = state.values['jump.distance'] === null ? 'jump.horizontal_speed' : 'jump.distance';
  store.apply(() => edit({ ...state, view: 'jump' }, {
    'jump.origin.x': x,
    'jump.origin.y': y,
    [key]: Math.abs(Number(state.values[key])) * (flight.end.x < x ? -1 : 1),
    'reach.jump': JSON.stringify(link.jump),
  }));
}

/** @type {(goal: ReachGoal, state: State) => string} */
function whyNot(goal, state) {
  return `${goal.name} is ${fateOf(goal, state)}. No way to it was found${
    isStrict(state) ? ' that has the Least slack' : ''}.`;
}

/**
 * @type {(state: State, survey: Survey, index: number, signal: AbortSignal) =>
 *   Promise<{ arcs: Arc[], marks: Mark[], card: HTMLElement }>}
 */
export async function routeTo(state, { request, reply }, index, signal) {
  const goal = reply.goals[index];
  const title = `Route to ${goal.name}`;
  if (!goal.route) return { arcs: [], marks: [], card: card(title, note(whyNot(goal, state))) };

  const links = goal.route.map((i) => reply.links[i]);
  const jumps = links.filter(({ jump }) => jump);
  const defaults = { level: state.level ?? undefined, frames: false };
  const items = jumps.map(({ jump }) => jump ?? {});
  const replies = items.length ? await arcd.batch('jump', { defaults, items }, { signal }) : [];
  const flown = new Map(replies.map((flight, i) => {
    if (flight instanceof ArcdError) throw flight;
    return [jumps[i], flight];
  }));
  const tour = tourOf(reply, index, flown, request.character.run_speed, Number(state.values.fps));

  const tightest = links.findIndex(({ slack }) => slack !== undefined && slack === goal.slack);
  const tight = flown.get(links[tightest]);
  const slack = showSlack(goal.slack ?? 0);
  const steps = links.map((link, i) => {
    const flight = flown.get(link);
    return html('li', { class: i === tightest && 'tightest' },
      html('span', {}, `${i + 1}. ${caption(link.kind)}`,
        flight && html('small', {}, showPoint(pointAt(flight, 0)))),
      link.slack !== undefined && showSlack(link.slack),
      flight && html('button', {
        'id': `open-link-${i + 1}`,
        'class': 'button',
        'aria-label': `Open step ${i + 1} in the Jump view`,
        'onclick': () => open(state, link, flight),
      }, 'Open'));
  });

  return {
    arcs: [
      { tone: 'main', pattern: 'solid', path: tight?.path ?? '' },
      { name: 'Route', tone: 'second', trajectory: tour },
    ],
    marks: tight ? [{ ...tight.apex, tone: 'main', text: `Tightest: ${slack}` }] : [],
    card: card(title,
      note(tight
        ? `The tightest jump is step ${tightest + 1}, with ${slack} to press in.`
        : 'It needs no press of the button.'),
      goal.dead_end && note('From there the exit cannot be reached.', 'warning'),
      steps.length > 0 && html('ul', { id: 'route' }, ...steps)),
  };
}
