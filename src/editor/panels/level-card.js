// The Level card. It shows the open project, and lets the user select a level and the role of each
// layer and of each part of a layer.
import { byId, html, setChildren, toast } from '../dom.js';
import { pathsOfKind } from '../level/files.js';
import { givenOptionsOf, isJoined, worldFileOf } from '../level/options.js';
import { assignRole, mainRoleOf, shownRoleOf } from '../level/picks.js';
import { SAMPLE, fileNameOf, hasFiles, withoutShownMap } from '../level/project.js';
import { rewordLevelMessage } from '../messages.js';
import { formatNumber } from '../numbers.js';
import { linkGapOf } from '../state/permalink.js';
import { store } from '../state/store.js';
import { scaleToTiles, unscaledOf } from '../state/tile-size.js';
import { note } from '../views/report.js';
import { initFocusKeeping } from './focus.js';

/** @import { Layer, LayerPart, Level } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { Project } from '../level/project.js' */
/** @import { State } from '../state/store.js' */

const ROLE_LABELS = {
  solid: 'Solid', one_way: 'One-way', hazard: 'Hazard', ladder: 'Ladder', markers: 'Markers',
  none: 'Off',
};

const OTHER_FILES_MESSAGE = 'These files do not give the level that the link was made with. One of '
  + 'them is missing or has changed.';

/**
 * Whether each layer's list of parts is expanded, for the layers that the user has toggled.
 * @type {Map<string, boolean>}
 */
const expandedLayers = new Map();

/** @type {(change: (project: Project) => Project | null) => void} */
const changeProject = (change) => store.apply((state) =>
  ({ ...state, project: change(state.project ?? SAMPLE), levelError: undefined }));

/** @type {(id: string, label: string, onclick: () => void) => Node} */
const button = (id, label, onclick) => html('button', { id, class: 'button', onclick }, label);

/** @type {(...children: Child[]) => Node} */
const offer = (...children) => html('div', { class: 'offer' }, ...children);

/**
 * Creates the row that selects the role of a layer or, if `part` is given, of that part.
 * @type {(id: string, level: Level, layer: Layer, part?: LayerPart) => Node}
 */
function roleRow(id, level, layer, part) {
  const { name, count } = part ?? layer;
  const role = shownRoleOf(level, layer, part);
  const nameStart = part ? 0 : name.lastIndexOf('/') + 1;
  const mainRole = !part && role === 'mixed' && mainRoleOf(level, layer);
  // Objects that are off are markers already.
  const choices = Object.entries(ROLE_LABELS)
    .filter(([value]) => value !== 'markers' || layer.kind === 'tiles');
  return html('div', { 'class': 'role', 'data-role': role },
    html('label', { for: id, title: `${count} ${layer.kind}` },
      nameStart > 0 && html('small', {}, name.slice(0, nameStart)), name.slice(nameStart)),
    html('select', {
      id,
      onchange: ({ target }) => changeProject((project) => ({
        ...project,
        picks: assignRole(project.picks, level, target.value, layer, part),
      })),
    }, role === 'mixed' && html('option', { value: role, selected: true, disabled: true },
      mainRole ? `${ROLE_LABELS[mainRole]}, in part` : 'Mixed'),
    ...choices.map(([value, text]) =>
      html('option', { value, selected: value === role }, text))));
}

/** @param {Level} level */
const layerList = (level) => html('ul', { id: 'layers' }, ...level.layers.map((layer, i) => {
  const { name, role, parts = [], parts_left_out: unlisted } = layer;
  const open = expandedLayers.get(name)
    ?? (role === 'mixed' || (role !== 'none' && parts.length < 7));
  return html('li', {}, roleRow(`layer-${i}`, level, layer), parts.length > 0 && html('details',
    { open },
    html('summary', { onclick: ({ target }) => expandedLayers.set(name, !target.parentNode.open) },
      parts.length === 1 ? '1 part' : `${parts.length} parts`),
    ...parts.map((part, k) => roleRow(`part-${i}-${k}`, level, layer, part)),
    Boolean(unlisted) && note(`${unlisted} more are not listed.`)));
}));

/** @param {Level} level */
function summaryOf({ bounds, solids, hazards = [], ladders = [], markers = [] }) {
  const lists = { solid: solids, hazard: hazards, ladder: ladders, marker: markers };
  const counts = Object.entries(lists)
    .filter(([, list], i) => list.length > 0 || i === 0)
    .map(([name, { length }]) => `${length} ${name}${length === 1 ? '' : 's'}`);
  return [`${formatNumber(bounds.width)} × ${formatNumber(bounds.height)} px`,
    ...counts].join(', ');
}

/**
 * Creates the switch for one of /level's options. `change` has what else a click changes.
 * @type {(name: 'join' | 'hatches', label: string, title: string, checked: boolean,
 *   change?: Partial<Project>) => Node}
 */
const optionSwitch = (name, label, title, checked, change) => html('div', { class: 'control' },
  html('label', { for: `level-${name}`, title }, label),
  html('input', {
    id: `level-${name}`,
    type: 'checkbox',
    class: 'switch',
    checked,
    onchange: ({ target }) => changeProject((project) =>
      ({ ...project, ...change, picks: { ...project.picks, [name]: target.checked } })),
  }));

/**
 * Creates the switches that can make a difference to this project.
 * @type {(project: Project, level: Level | null) => Child[]}
 */
function optionSwitches(project, level) {
  const joined = isJoined(project);
  const hasRooms = worldFileOf(project) !== undefined && project.levels?.length !== 1;
  const hatches = Boolean(givenOptionsOf(project, project.level ?? '').hatches);
  return [
    (joined || hasRooms) && optionSwitch('join', 'Join rooms',
      'Makes one level of all the rooms, placed as in the world view.', joined,
      { level: undefined }),
    (hatches || Boolean(level?.ladders?.length)) && optionSwitch('hatches',
      'Ladders lead through floors', 'A solid tile on top of a ladder becomes one-way.', hatches),
  ];
}

/**
 * Says where the roles come from, with a button that returns to the guess.
 * @type {(project: Project) => Child}
 */
function rolesNote(project) {
  const { corrections, options, selectors } = project.picks ?? {};
  if (project.isSample) return undefined;
  if (!corrections && !options && !selectors) return note('These roles are a guess. Check them.');
  const { join, hatches } = givenOptionsOf(project, project.level ?? '');
  const picks = { join: join ?? undefined, hatches: hatches ?? undefined };
  return offer(
    note(options || selectors
      ? `These roles came with ${options ? 'an arcd.json' : 'a link'}.`
      : 'Roles that you have not picked are a guess.'),
    button('level-reset', 'Reset roles', () => changeProject((open) => ({ ...open, picks }))));
}

/**
 * Returns the warnings and the layer list of a level that has been read.
 * @type {(state: State, project: Project, level: Level) => Child[]}
 */
function detailsOf(state, project, level) {
  const { notes = [], awaited } = project;
  const gap = hasFiles(project) && linkGapOf(state);
  // The layer list already shows which solids were guessed, and which layers there are.
  const warnings = level.warnings
    .filter(({ code }) => !['solids_guessed', 'names_absent'].includes(code));
  return [
    awaited && hasFiles(project) && offer(note(OTHER_FILES_MESSAGE, 'warning'),
      button('level-accept', 'Use these files',
        () => changeProject((open) => ({ ...open, awaited: undefined })))),
    ...[...notes, ...warnings.map(({ detail }) => rewordLevelMessage(detail))]
      .map((text) => note(text, 'warning')),
    ...hasFiles(project)
      ? [layerList(level), rolesNote(project)]
      : [note('This level came in a link. Drop its files to pick other layers.')],
    gap && note(gap, 'warning'),
  ];
}

/**
 * Creates the drop-down list of levels, or returns false if there is nothing to choose from.
 * @param {Project} project
 */
function levelSelect(project) {
  const { levels = [] } = project;
  const isMap = !isJoined(project) && pathsOfKind(project.files, 'map').length > 1;
  return hasFiles(project) && levels.length > 1 && offer(html('select', {
    'id': 'level-choice',
    'aria-label': 'Level of the project',
    'onchange': ({ target }) => changeProject((open) => ({ ...open, level: target.value })),
  }, ...levels.map((value) =>
    html('option', { value, selected: value === project.level }, value))),
  isMap && button('level-remove', 'Remove map', () => changeProject(withoutShownMap)));
}

/**
 * Returns the message about the user's lengths that did not follow the tile size, if any.
 * @param {State} state
 */
function scaleMessageOf(state) {
  const cells = new Set(unscaledOf(state).map(([, { cell }]) => formatNumber(cell)));
  return state.level && cells.size > 0
    ? `Tiles here are ${state.values.cell} px, not ${[...cells].join(' or ')}. The values that `
    + 'you set are unchanged.'
    : undefined;
}

/** @param {string | undefined} message */
const renderScaleOffer = (message) => setChildren(byId('level-scale-offer'), message && offer(
  note(message, 'warning'),
  button('level-scale', 'Scale them to the tiles', () => store.apply(scaleToTiles)),
  button('level-keep', 'Keep them',
    () => store.apply((state) => ({ ...state, unscaled: undefined })))));

/** @param {State} state */
function render(state) {
  const { project, readFrom, level: lastRead } = state;
  byId('level-close').hidden = !project;
  byId('level-sample').hidden = project?.picks === SAMPLE.picks;
  if (!project) {
    return setChildren(byId('level-details'),
      note('Drop a Tiled or LDtk file anywhere on the page, with its tilesets; or its folder.'));
  }
  const isRead = project === readFrom;
  const level = isRead ? lastRead : null;
  setChildren(byId('level-details'),
    html('p', { id: 'level-name' }, html('strong', {}, fileNameOf(project)),
      html('small', {}, level ? summaryOf(level) : 'Not read yet')),
    levelSelect(project),
    ...hasFiles(project) ? optionSwitches(project, level) : [],
    isRead && project.lack && note(project.lack, 'warning'),
    ...level ? detailsOf(state, project, level) : [project.picks?.options && rolesNote(project)]);
}

/** @type {(state: State, before: State) => boolean} */
function needsRendering({ project, readFrom, level }, before) {
  // A choice that was made in this card is already visible, so the card is left alone until the
  // service has read it.
  const isPendingChoice = project !== readFrom && project?.files === readFrom?.files
    && level === before.level;
  return !isPendingChoice && (project !== before.project || readFrom !== before.readFrom);
}

/**
 * Returns messages about what changed, if the project has just been read.
 * @type {(state: State, before: State) => string[]}
 */
function noticesOf(state, before) {
  const { project, readFrom, level, values } = state;
  if (project !== readFrom || before.project === before.readFrom) return [];
  const isNew = readFrom !== before.readFrom;
  return [
    ...isNew && project ? readingNoticesOf(project) : [],
    ...level && values.cell !== before.values.cell ? [tileNoticeOf(state, before)] : [],
  ];
}

/** @param {Project} project */
function readingNoticesOf(project) {
  const { notes = [], lack, awaited } = project;
  const problem = hasFiles(project) && (lack ?? (awaited && OTHER_FILES_MESSAGE));
  return [...new Set(notes), ...problem ? [problem] : []];
}

/** @type {(state: State, before: State) => string} */
function tileNoticeOf(state, before) {
  const kept = scaleMessageOf(state);
  if (kept) return `${kept} The Level card can scale them.`;
  const scaled = state.values.unit === before.values.unit ? 'Defaults and presets' : 'The arcs';
  return `Tiles here are ${state.values.cell} px. ${scaled} keep their size in tiles.`;
}

/** Sets up the card's buttons, and renders it whenever the project changes. */
export function initLevelCard() {
  setChildren(byId('level-card'), html('h2', {}, 'Level'),
    html('div', { class: 'buttons' },
      html('button', {
        id: 'level-open', class: 'button', title: 'Or drop Tiled or LDtk files on the page',
      }, 'Open Tiled or LDtk…'),
      html('button', { id: 'level-open-folder', class: 'button' }, 'Open folder…'),
      html('button', { id: 'level-sample', class: 'button' }, 'Sample'),
      html('button', { id: 'level-close', class: 'button' }, 'Close')),
    html('p', { id: 'level-error', class: 'error', role: 'alert' }),
    html('div', { id: 'level-scale-offer' }),
    html('div', { id: 'level-details' }),
    html('input', { id: 'level-folder', type: 'file', webkitdirectory: true, hidden: true }),
    html('input', { id: 'level-files', type: 'file', multiple: true, hidden: true }));
  byId('level-sample').onclick = () => changeProject(() => ({ ...SAMPLE }));
  byId('level-close').onclick = () => changeProject(() => null);

  /** @type {State | undefined} */
  let shown;
  initFocusKeeping();
  store.listen((state) => {
    const before = shown ?? state;
    if (!shown || needsRendering(state, before)) render(state);
    const scaleMessage = scaleMessageOf(state);
    if (!shown || scaleMessage !== scaleMessageOf(before)) renderScaleOffer(scaleMessage);
    shown = state;
    const isNewError = state.levelError !== before.levelError;
    if (isNewError) setChildren(byId('level-error'), state.levelError);
    // The card may be scrolled out of view, so its messages are shown in a toast too.
    const notices = [isNewError && state.levelError, ...noticesOf(state, before)].filter(Boolean);
    if (notices.length) toast(notices.join(' '));
  });
}
