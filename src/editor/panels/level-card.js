// The Level card. It shows the open project, and lets the user select a level and the role of each
// layer and of each part of a layer.
import { byId, html, setChildren, toast } from '../dom.js';
import { ROLES, assignRole, guessedPicks } from '../level/picks.js';
import { SAMPLE } from '../level/project.js';
import { rewordLevelMessage } from '../messages.js';
import { formatNumber } from '../numbers.js';
import { store } from '../state/store.js';
import { note } from '../views/report.js';

/** @import { Layer, LayerPart, Level } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { Project } from '../level/project.js' */
/** @import { State } from '../state/store.js' */

const ROLE_LABELS = {
  solid: 'Solid', one_way: 'One-way', hazard: 'Hazard', ladder: 'Ladder', none: 'Off',
};

/**
 * Whether each layer's list of parts is expanded, for the layers that the user has toggled.
 * @type {Map<string, boolean>}
 */
const expandedLayers = new Map();

/** @type {(change: (project: Project) => Project | null) => void} */
const changeProject = (change) => store.apply((state) =>
  ({ ...state, project: change(state.project ?? SAMPLE), levelError: undefined }));

/**
 * Creates the row that selects the role of a layer or, if `part` is given, of that part.
 * @type {(id: string, level: Level, layer: Layer, part?: LayerPart) => Node}
 */
function roleRow(id, level, layer, part) {
  const { name, count, role = 'none' } = part ?? layer;
  const nameStart = part ? 0 : name.lastIndexOf('/') + 1;
  const guess = !part && role === 'mixed' && guessedPicks(level);
  const mainRole = guess && ROLES.find((each) => guess[each].includes(name));
  return html('div', { 'class': 'role', 'data-role': role },
    html('label', { for: id, title: `${count} ${layer.kind}` },
      nameStart > 0 && html('small', {}, name.slice(0, nameStart)), name.slice(nameStart)),
    html('select', {
      id,
      onchange: ({ target }) => changeProject((project) => ({
        ...project,
        picks: assignRole(project.picks ?? guessedPicks(level), target.value, layer, part),
      })),
    }, role === 'mixed' && html('option', { value: role, selected: true, disabled: true },
      mainRole ? `${ROLE_LABELS[mainRole]}, in part` : 'Mixed'),
    ...Object.entries(ROLE_LABELS).map(([value, text]) =>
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

/** @param {Project} project */
const hasFiles = ({ files }) => Object.keys(files).length > 0;

/**
 * Returns the warnings and the layer list of a level that has been read.
 * @type {(project: Project, level: Level) => Child[]}
 */
function detailsOf(project, level) {
  const { notes = [], picks, packed, isSample } = project;
  // The layer list already shows which solids were guessed.
  const warnings = level.warnings.filter(({ code }) => code !== 'solids_guessed');
  return [
    ...[...notes, ...warnings.map(({ detail }) => rewordLevelMessage(detail))]
      .map((text) => note(text, 'warning')),
    ...hasFiles(project)
      ? [layerList(level), !picks && note('These roles are a guess. Check them.')]
      : [note('This level came in a link. Drop its files to pick other layers.')],
    !packed && !isSample
    && note('This level is too big for a link. Send its files with it.', 'warning'),
  ];
}

/**
 * Creates the drop-down list of levels, or returns false if there is nothing to choose from.
 * @param {Project} project
 */
function levelSelect(project) {
  const { levels = [] } = project;
  return hasFiles(project) && levels.length > 1 && html('select', {
    'id': 'level-choice',
    'aria-label': 'Level of the project',
    'onchange': ({ target }) => changeProject((open) => ({ ...open, level: target.value })),
  }, ...levels.map((value) => html('option', { value, selected: value === project.level }, value)));
}

/** @param {State} state */
function render({ project, readFrom, level: lastRead }) {
  byId('level-close').hidden = !project;
  byId('level-sample').hidden = project?.picks === SAMPLE.picks;
  if (!project) {
    return setChildren(byId('level-details'),
      note('Drop a Tiled or LDtk file anywhere on the page, with its tilesets; or its folder.'));
  }
  const isRead = project === readFrom;
  const level = isRead && lastRead;
  setChildren(byId('level-details'),
    html('p', { id: 'level-name' }, html('strong', {}, project.name),
      html('small', {}, level ? summaryOf(level) : 'Not read yet')),
    levelSelect(project),
    isRead && project.lack && note(project.lack, 'warning'),
    ...level ? detailsOf(project, level) : []);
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
function noticesOf({ project, readFrom, level, values }, before) {
  if (project !== readFrom || before.project === before.readFrom) return [];
  const notes = [...new Set(readFrom === before.readFrom ? [] : project?.notes)];
  return level && values.cell !== before.values.cell
    ? [...notes, `Tiles here are ${values.cell} px. The arcs keep their size in tiles.`]
    : notes;
}

/** Sets up the card's buttons, and renders it whenever the project changes. */
export function initLevelCard() {
  setChildren(byId('level-card'), html('h2', {}, 'Level'),
    html('div', { class: 'buttons' },
      html('button', {
        id: 'level-open', class: 'button', title: 'Or drop Tiled or LDtk files on the page',
      }, 'Open Tiled or LDtk…'),
      html('button', { id: 'level-sample', class: 'button' }, 'Sample'),
      html('button', { id: 'level-close', class: 'button' }, 'Close')),
    html('p', { id: 'level-error', class: 'error', role: 'alert' }),
    html('div', { id: 'level-details' }),
    html('input', { id: 'level-files', type: 'file', multiple: true, hidden: true }));
  byId('level-sample').onclick = () => changeProject(() => ({ ...SAMPLE }));
  byId('level-close').onclick = () => changeProject(() => null);

  /** @type {State | undefined} */
  let shown;
  store.listen((state) => {
    const before = shown ?? state;
    if (!shown || needsRendering(state, before)) render(state);
    shown = state;
    const isNewError = state.levelError !== before.levelError;
    if (isNewError) setChildren(byId('level-error'), state.levelError);
    // The card may be scrolled out of view, so its messages are shown in a toast too.
    const notices = [isNewError && state.levelError, ...noticesOf(state, before)].filter(Boolean);
    if (notices.length) toast(notices.join(' '));
  });
}
