// The settings that say how a level is played and checked.
import { choice, flag, isRecord, jsonField, number } from './field-types.js';

/** @import { Section } from './field-types.js' */
/** @import { State } from './store.js' */

/** @param {State} state */
const hasSprings = ({ values }) =>
  `${values['reach.markers']}${values['reach.placed']}`.includes('"spring"');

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
];

const MARKER_ROLES = ['start', 'goal', 'exit', 'spring'];

/** The Reach view's JSON fields. The "Links" section of docs/editor.md gives their formats. */
export const REACH_JSON_FIELDS = [
  jsonField('reach.markers', (roles) => isRecord(roles)
    && Object.values(roles).every((role) => role === 'none' || MARKER_ROLES.includes(role))),
  jsonField('reach.placed', (list) => list.length <= 1000 && list.every((/** @type {any} */ item) =>
    MARKER_ROLES.includes(item[0]) && Number.isFinite(item[1]) && Number.isFinite(item[2]))),
  jsonField('reach.goal', ([name, x, y]) => typeof name === 'string' && Number.isFinite(x + y)),
  jsonField('reach.jump', isRecord),
];
