// Explains in the Reach view why a locked door stays shut.
import { boundingBox, centreOf, cornersOf } from '../geometry.js';
import { card, note } from './report.js';
import { formatPoint } from './scene.js';

/** @import { ReachGoal, Rectangle } from '../../client.js' */
/** @import { SearchResult } from './reach-search.js' */
/** @import { GoalDetail } from './route.js' */

/** @type {(place: Rectangle & { name: string }) => string} */
const formatPlace = (place) => `${place.name} at ${formatPoint(centreOf(place))}`;

/**
 * Says why a door stays shut, in words that can follow "because". `keys` are those that fit it,
 * `count` is how many it needs, and `index` is its place in the reply's `doors`.
 * @type {(keys: ReachGoal[], count: number, index: number) => string}
 */
function whyShut(keys, count, index) {
  if (!keys.length) return 'it has no key';
  if (keys.length < count) return `it needs ${count} keys and has only ${keys.length}`;
  const missed = keys.filter(({ reached }) => !reached);
  if (keys.length - missed.length >= count) {
    return `no run comes to it with its ${count === 1 ? 'key' : 'keys'}`;
  }
  return `${formatPlace(missed[0])}, which opens it, ${
    missed[0].blocked_by?.door === index ? 'lies behind it' : 'is not reached'}`;
}

/**
 * Returns the arcs, marks and card for a goal that is missed because of the door at `index`.
 * @type {(goal: ReachGoal, reply: SearchResult, index: number) => GoalDetail}
 */
export function shutDoorTo(goal, { doors = [], keys = [] }, index) {
  const door = doors[index];
  const reason = whyShut(door.keys.map((i) => keys[i]), door.count, index);
  // The body cannot enter the door, so the run goes to a box that is a little larger.
  const margin = Math.min(door.width, door.height) / 16;
  return {
    place: boundingBox(cornersOf(door), margin),
    arcs: [],
    marks: [{ ...centreOf(door), tone: 'bad', isContact: true, text: 'Stays shut' }],
    card: card(`Door to fix for ${goal.name}`,
      note(`${formatPlace(door)} stays shut, because ${reason}.`)),
  };
}
