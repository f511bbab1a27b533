// The route to one goal in the Reach view. Its jumps, runs and climbs are joined into one
// trajectory to draw and play, and a card lists its steps.
import { ArcdError, pointAt } from '../../client.js';
import { arcd } from '../backend.js';
import { html } from '../dom.js';
import { capitalise } from '../messages.js';
import { clamp } from '../numbers.js';
import { edit } from '../state/edit.js';
import { store } from '../state/store.js';
import { formatSlack } from './reach-verdict.js';
import { card, note } from './report.js';
import { formatPoint } from './scene.js';

/** @import { JumpReply, Link, Point, ReachReply, Surface } from '../../client.js' */
/** @import { State } from '../state/store.js' */
/** @import { ReachSearch } from './reach-search.js' */
/** @import { Arc, Flight, Mark } from './scene.js' */

/**
 * What the Reach view shows about one goal.
 * @typedef {{ arcs: Arc[], marks: Mark[], card: HTMLElement }} GoalDetail
 */

/** The maximum number of frame dots on a route. A longer route is sampled below the frame rate. */
const MAX_FRAMES = 4000;

/** @param {Surface | Link} polyline */
const pointsOf = ({ points = [] }) => points.map(([x, y]) => ({ x, y }));

/**
 * Returns the SVG path data of a surface.
 * @param {Surface} surface
 */
export const surfacePath = ({ points }) => `M${points.map((point) => point.join(' ')).join('L')}`;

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
 * Joins the route from the start to a goal into one trajectory.
 * @param {ReachReply} reply
 * @param {number} index The index of a reached goal in `reply.goals`.
 * @param {Map<Link, JumpReply>} flights The solved jump of each link that has one.
 * @param {number} speed The speed of running and climbing, and along a link's `points`, which have
 *   no times. Acceleration is ignored.
 * @param {number} fps
 * @returns {Flight}
 */
export function routeTrajectory({ start, goals, links, surfaces }, index, flights, speed, fps) {
  const goal = goals[index];
  /** @type {any[]} */
  const segments = [];
  /** @type {Point} */
  let position = start;
  let [t, surface] = [0, surfaces[start.surface]];
  let path = `M${position.x} ${position.y}`;

  /**
   * Appends a straight segment to each of the points in turn.
   * @type {(points: Point[], phase: string) => void}
   */
  function follow(points, phase) {
    for (const next of points) {
      const [dx, dy] = [next.x - position.x, next.y - position.y];
      const duration = Math.hypot(dx, dy) / speed;
      if (duration < 1e-6) continue;
      const motion = {
        t, x: position.x, y: position.y, vx: dx / duration, vy: dy / duration, ax: 0, ay: 0,
      };
      segments.push({ ...motion, duration, phase });
      path += `L${next.x} ${next.y}`;
      [position, t] = [next, t + duration];
    }
  }

  /**
   * Appends the segments that run or climb along the current surface to `to`.
   * @param {Point} to
   */
  function walk(to) {
    const isFloor = surface.kind === 'floor';
    const corners = pointsOf(surface)
      .filter(({ x }) => isFloor && (x - position.x) * (x - to.x) < 0);
    follow([...to.x < position.x ? corners.reverse() : corners, to], isFloor ? 'run' : 'climb');
  }

  const route = (goal.route ?? []).map((i) => links[i]);
  for (const link of route) {
    const jump = flights.get(link);
    walk(takeOffOf(link, jump)
      ?? nearestOnSurface(surface, nearestOnSurface(surfaces[link.to], position)));
    follow(pointsOf(link), kindOf(link));
    surface = surfaces[link.to];
    if (!jump) continue;
    for (const segment of jump.segments) segments.push({ ...segment, t: t + segment.t });
    path += jump.path;
    [position, t] = [jump.end, t + jump.duration];
  }
  if (!route.some((link) => link.goal === index)) {
    walk(nearestOnSurface(surface, { x: goal.x + goal.width / 2, y: goal.y + goal.height / 2 }));
  }

  const end = { t, x: position.x, y: position.y, vx: 0, vy: 0 };
  const trajectory = { duration: t, apex: end, end, segments, path };
  const step = Math.max(1 / fps, t / MAX_FRAMES);
  const frames = Array.from({ length: Math.ceil(t / step) + 1 }, (_, i) =>
    ({ ...pointAt(trajectory, i * step), step_vy: 0 }));
  return { ...trajectory, frames };
}

/**
 * Replays a jump of the search in the Jump view. That view's own jump is moved to the same take-off
 * point, and turned to face the same direction.
 * @type {(state: State, step: Pick<Link, 'jump' | 'ends_run' | 'traced'>, flight: JumpReply) =>
 *   void}
 */
export function openInJumpView(state, { jump, ends_run, traced }, flight) {
  // The jump belongs to the state that was searched. Ignore the click if there was an edit since.
  if (store.state !== state) return;
  const { x, y } = pointAt(flight, 0);
  const key = state.values['jump.distance'] === null ? 'jump.horizontal_speed' : 'jump.distance';
  store.apply(() => edit({ ...state, view: 'jump' }, {
    'jump.origin.x': x,
    'jump.origin.y': y,
    [key]: Math.abs(Number(state.values[key])) * (flight.end.x < x ? -1 : 1),
    'reach.jump': JSON.stringify({ ...jump, ends_run, traced }),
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
  const flights = new Map(replies.map((flight, i) => {
    if (flight instanceof ArcdError) throw flight;
    return [jumps[i], flight];
  }));
  const trajectory = routeTrajectory(reply, index, flights, request.character.run_speed,
    Number(state.values.fps));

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
        'onclick': () => openInJumpView(state, link, flight),
      }, 'Open'));
  });

  return {
    arcs: [
      { tone: 'main', pattern: 'solid', path: tightestFlight?.path ?? '' },
      { name: 'Route', tone: 'second', trajectory },
    ],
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
