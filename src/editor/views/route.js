// The route to one goal in the Reach view: a card lists its steps, and the tightest is drawn.
import { pointAt } from '../../client.js';
import { throwIfError } from '../api.js';
import { arcd } from '../backend.js';
import { html } from '../dom.js';
import { linePath } from '../geometry.js';
import { capitalise } from '../messages.js';
import { clamp } from '../numbers.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { formatSlack } from './reach-verdict.js';
import { card, note } from './report.js';
import { formatPoint } from './scene.js';

/** @import { JumpReply, Link, Point, Rectangle, Surface } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { ReachSearch } from './reach-search.js' */
/** @import { Arc, Mark, Status } from './scene.js' */

/**
 * What the Reach view shows about one goal. The run on the stage goes to `place`. Without that, it
 * is the playthrough.
 * @typedef {{ arcs: Arc[], marks: Mark[], card: HTMLElement, place?: Rectangle }} GoalDetail
 */

/**
 * The verdict of a proved step that touches a hazard in /jump, which knows no `hazard_inset`.
 * @type {Status}
 */
const CLEARS_INSET_HAZARD
  = { tone: 'good', title: 'Makes it', detail: 'past a hazard, with Smaller hazards' };

/** @param {Surface | Link} polyline */
const pointsOf = ({ points = [] }) => points.map(([x, y]) => ({ x, y }));

/**
 * Returns the SVG path data of a surface.
 * @param {Surface} surface
 */
export const surfacePath = (surface) => linePath(pointsOf(surface));

/**
 * Returns the point on a surface that is nearest to `to`. On a floor, only the horizontal distance
 * counts.
 * @type {(surface: Surface, to: Point) => Point}
 */
export function nearestOnSurface(surface, to) {
  const corners = pointsOf(surface);
  const [first, last] = [corners[0], corners[corners.length - 1]];
  const half = (surface.width ?? 0) / 2;
  const x = clamp(to.x, first.x - half, last.x + half);
  if (surface.kind === 'ladder') {
    return { x, y: clamp(to.y, Math.min(first.y, last.y), Math.max(first.y, last.y)) };
  }
  const index = corners.findIndex((corner) => corner.x >= x);
  const [a, b] = [corners[Math.max(index - 1, 0)], corners[index]];
  return { x, y: a.x === b.x ? b.y : a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x) };
}

/**
 * Returns a link's kind in words, such as "wall jump".
 * @param {Link} link
 */
const kindOf = ({ kind }) => kind.replace('_', ' ');

/**
 * Returns where a link takes off, or undefined if it has neither a solved jump nor `points`.
 * @type {(link: Link, flight?: JumpReply) => Point | undefined}
 */
const takeOffOf = (link, flight) => (flight ? pointAt(flight, 0) : pointsOf(link).at(0));

/**
 * Shows a jump of the search in the Jump view, from its own take-off point. `target` is the surface
 * that it is meant to reach, and `verdict` is what the search has found wrong with it.
 * @type {(state: State, step: Pick<Link, 'jump' | 'ends_run' | 'traced'>, flight: JumpReply,
 *   aim: { target?: Surface['points'], verdict?: Status }) => void}
 */
export function openInJumpView(state, { jump, ends_run, traced }, flight, aim) {
  // The jump belongs to the state that was searched. Ignore the click if there was an edit since.
  if (store.state !== state) return;
  const { x, y } = pointAt(flight, 0);
  store.apply(() => edit({ ...state, view: 'jump' }, {
    'jump.origin.x': x,
    'jump.origin.y': y,
    'reach.jump': JSON.stringify({ ...jump, ends_run, traced, ...aim }),
  }));
}

/**
 * Solves the jumps on the route to the reached goal at `index`, and returns its arcs, marks and
 * card.
 * @type {(state: State, search: ReachSearch, index: number, signal: AbortSignal) =>
 *   Promise<GoalDetail>}
 */
export async function routeTo(state, { request, reply }, index, signal) {
  const goal = reply.goals[index];
  const links = (goal.route ?? []).map((i) => reply.links[i]);
  const jumps = links.filter(({ jump }) => jump);
  const defaults = { level: state.level ?? undefined, frames: false };
  const items = jumps.map(({ jump }) => jump ?? {});
  const replies = items.length ? await arcd.batch('jump', { defaults, items }, { signal }) : [];
  const flights = new Map(replies.map((flight, i) => [jumps[i], throwIfError(flight)]));

  const tightest = links.findIndex(({ slack }) => slack !== undefined && slack === goal.slack);
  const tightestFlight = flights.get(links[tightest]);
  const slack = formatSlack(goal.slack ?? 0);
  const steps = links.map((link, i) => {
    const flight = flights.get(link);
    const takeOff = takeOffOf(link, flight);
    return html('li', { class: i === tightest && 'tightest' },
      html('span', {}, `${i + 1}. ${capitalise(kindOf(link))}`,
        takeOff && html('small', {}, formatPoint(takeOff))),
      link.slack !== undefined && formatSlack(link.slack),
      flight && html('button', {
        'id': `open-link-${i + 1}`,
        'class': 'button',
        'aria-label': `Open step ${i + 1} in the Jump view`,
        'onclick': () => openInJumpView(state, link, flight, {
          target: link.ends_run ? undefined : reply.surfaces[link.to].points,
          verdict: request.hazard_inset && flight.hazard ? CLEARS_INSET_HAZARD : undefined,
        }),
      }, 'Open'));
  });

  return {
    place: goal,
    arcs: [{ tone: 'main', pattern: 'solid', path: tightestFlight?.path ?? '' }],
    marks: tightestFlight
      ? [{ ...tightestFlight.apex, tone: 'main', text: `Tightest: ${slack}` }]
      : [],
    card: card(`Route to ${goal.name}`,
      note(tightest < 0
        ? 'No input on it needs timing.'
        : `The tightest is step ${tightest + 1}, with ${slack} of slack.`),
      goal.isLeftOut && note('No single run collects it together with all the other goals. '
        + 'If the level branches on purpose, switch on Separate runs.', 'warning'),
      goal.dead_end && note('From there the exit cannot be reached.', 'warning'),
      steps.length > 0 && html('ul', { id: 'route' }, ...steps)),
  };
}
