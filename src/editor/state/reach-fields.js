// The settings that say how a level is played and checked.
import { choice, flag, isRecord, jsonField, number } from './field-types.js';

/** @import { Field, Section } from './field-types.js' */
/** @import { State } from './store.js' */

/** @param {State} state */
const hasSprings = ({ values }) =>
  `${values['reach.markers']}${values['reach.placed']}`.includes('"spring"');

/** @type {(side: string, label: string, initial: string) => Field} */
const edge = (side, label, initial) => choice(`reach.edges.${side}`, label, initial,
  { wall: 'A wall', open: 'Open', death: 'Deadly', exit: 'An exit' },
  'What happens to a body that comes to this side of the level.');

/** @type {Section[]} */
export const REACH_SECTIONS = [
  { view: 'reach', title: 'Player', fields: [
    number('reach.min_slack', 'Least slack', 'frames', 0, [0, 30],
      'Leaves out jumps that give fewer frames to time an input, as a beginner would miss them.'),
    choice('reach.exit_mode', 'Exit', 'touch', { touch: 'On touch', interact: 'On a key press' },
      'When the exit ends the run. If it needs a key press, the player may pass it and come back.'),
    flag('reach.separate_runs', 'Separate runs', false,
      'For a level that branches on purpose: each goal may be collected in a run of its own.'),
  ] },
  { title: 'Springs', slot: 'spring-fields', fields: [
    number('reach.spring_height', 'Spring height', 'length', 128, [1, 20],
      'How high a spring throws the body, above its top.', { when: hasSprings }),
  ] },
  { title: 'Hazards', slot: 'hazard-fields', fields: [
    number('reach.hazard_inset', 'Smaller hazards', 'length', null, [0, 0.5],
      'Moves every side of every hazard inward, for hit boxes that are smaller than their tiles.',
      { onValue: 0.125 }),
  ] },
  { title: 'Edges', slot: 'edge-fields', fields: [
    edge('left', 'Left', 'wall'), edge('right', 'Right', 'wall'), edge('top', 'Top', 'open'),
    edge('bottom', 'Bottom', 'death'),
  ] },
];

const MARKER_ROLES = ['start', 'goal', 'exit', 'spring'];
const PLACED_ROLES = [...MARKER_ROLES, 'entrance', 'arrival'];

/** @param {any} role */
const isRole = (role) => role === 'none' || MARKER_ROLES.includes(role);

/** @param {any} value */
const isText = (value) => typeof value === 'string';

/** @param {any} place */
const isPlace = (place) => isText(place) || (isRecord(place) && Number.isFinite(place.x + place.y));

/** @type {(value: any, isValid: (value: any) => boolean) => boolean} */
const isAbsentOr = (value, isValid) => value === undefined || value === null || isValid(value);

/**
 * Checks the members of a door, a platform, a passage or a spring that the page itself reads. The
 * service checks the rest.
 * @param {any} item
 */
const isItem = (item) => isRecord(item)
  && [item.at, item.key, item.from, item.to].every((place) => isAbsentOr(place, isPlace))
  && isAbsentOr(item.door_property, isText) && isAbsentOr(item.size, isRecord)
  && isAbsentOr(item.path, (path) => path.every(Array.isArray));

/** @param {any} choice */
const isChoice = (choice) => isRole(choice) || (isRecord(choice) && isAbsentOr(choice.role, isRole)
  && [choice.doors, choice.platforms, choice.passages].every((item) => !item || isItem(item)));

/** @param {any} reach */
const isReach = ({ start, exit, goals, springs, doors, platforms, passages }) =>
  [start, exit, ...goals ?? []].every((place) => isAbsentOr(place, isPlace))
  && [springs, doors, platforms, passages].every((list) => isAbsentOr(list, () => list.every(
    (/** @type {any} */ item) => isItem(item) && (item.at ?? item.from))))
  && isAbsentOr(goals, Array.isArray);

/** @param {any} file */
const isProjectFile = (file) => isText(file.name) && isText(file.folder)
  && [file.levels, file.skip ?? []].every((list) => list.every(isText))
  && [file, ...Object.values(file.overrides ?? {})].every(({ reach }) => isReach(reach ?? {}));

/** The Reach view's JSON fields. The "Links" section of docs/editor.md gives their formats. */
export const REACH_JSON_FIELDS = [
  jsonField('reach.markers', (choices) =>
    isRecord(choices) && Object.values(choices).every(isChoice)),
  jsonField('reach.placed', (list) => list.length <= 1000 && list.every((/** @type {any} */ item) =>
    PLACED_ROLES.includes(item[0]) && Number.isFinite(item[1]) && Number.isFinite(item[2]))),
  jsonField('reach.goal', ([name, x, y]) => typeof name === 'string' && Number.isFinite(x + y)),
  jsonField('reach.jump', isRecord),
  jsonField('reach.file', isProjectFile),
  // The name of the file that the character came from. It marks the character as the user's own, so
  // that it does not follow the tile size even if it equals a preset.
  jsonField('character.file', isText),
];
