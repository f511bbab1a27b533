// The Level card: the open project, its levels, and the role of each layer and part.
import { byId, fill, html, toast } from '../dom.js';
import { ROLES, guessOf, pick } from '../level/picks.js';
import { SAMPLE } from '../level/project.js';
import { show } from '../numbers.js';
import { store } from '../state/store.js';
import { note } from '../views/report.js';
import { levelWords } from '../words.js';

/** @import { Layer, LayerPart, Level } from '../../client.js' */
/** @import { Child } from '../dom.js' */
/** @import { Project } from '../level/project.js' */
/** @import { State } from '../state/store.js' */

const CAPTIONS = {
  solid: 'Solid', one_way: 'One-way', hazard: 'Hazard', ladder: 'Ladder', none: 'Off',
};

/** The layers whose parts the user has unfolded or folded. @type {Map<string, boolean>} */
const unfolded = new Map();

/** @type {(change: (project: Project) => Project | null) => void} */
const choose = (change) => store.apply((state) =>
  ({ ...state, project: change(state.project ?? SAMPLE), levelError: undefined }));

/** @type {(id: string, level: Level, layer: Layer, part?: LayerPart) => Node} */
function roleRow(id, level, layer, part) {
  const { name, count, role = 'none' } = part ?? layer;
  const cut = part ? 0 : name.lastIndexOf('/') + 1;
  const guess = !part && role === 'mixed' && guessOf(level);
  const most = guess && ROLES.find((each) => guess[each].includes(name));
  return html('div', { 'class': 'role', 'data-role': role },
    html('label', { for: id, title: `${count} ${layer.kind}` },
      cut > 0 && html('small', {}, name.slice(0, cut)), name.slice(cut)),
    html('select', {
      id,
      onchange: ({ target }) => choose((project) =>
        ({ ...project, picks: pick(project.picks ?? guessOf(level), target.value, layer, part) })),
    }, role === 'mixed' && html('option', { value: role, selected: true, disabled: true },
      most ? `${CAPTIONS[most]}, in part` : 'Mixed'),
    ...Object.entries(CAPTIONS).map(([value, text]) =>
      html('option', { value, selected: value === role }, text))));
}

/** @param {Level} level */
const layerList = (level) => html('ul', { id: 'layers' }, ...level.layers.map((layer, i) => {
  const { name, role, parts = [], parts_left_out: more } = layer;
  const open = unfolded.get(name) ?? (role === 'mixed' || (role !== 'none' && parts.length < 7));
  return html('li', {}, roleRow(`layer-${i}`, level, layer), parts.length > 0 && html('details',
    { open },
    html('summary', { onclick: ({ target }) => unfolded.set(name, !target.parentNode.open) },
      parts.length === 1 ? '1 part' : `${parts.length} parts`),
    ...parts.map((part, k) => roleRow(`part-${i}-${k}`, level, layer, part)),
    Boolean(more) && note(`${more} more are not listed.`)));
}));

/** @param {Level} level */
function summaryOf({ bounds, solids, hazards = [], ladders = [], markers = [] }) {
  const lists = { solid: solids, hazard: hazards, ladder: ladders, marker: markers };
  const counts = Object.entries(lists)
    .filter(([, list], i) => list.length > 0 || i === 0)
    .map(([name, { length }]) => `${length} ${name}${length === 1 ? '' : 's'}`);
  return [`${show(bounds.width)} × ${show(bounds.height)} px`, ...counts].join(', ');
}

/** @param {Project} project */
const hasFiles = ({ files }) => Object.keys(files).length > 0;

/** @type {(project: Project, level: Level) => Child[]} */
function detailsOf(project, level) {
  const { notes = [], picks, packed, isSample } = project;
  // The list of layers already shows the guess.
  const warnings = level.warnings.filter(({ code }) => code !== 'solids_guessed');
  return [
    ...[...notes, ...warnings.map(({ detail }) => levelWords(detail))]
      .map((text) => note(text, 'warning')),
    ...hasFiles(project)
      ? [layerList(level), !picks && note('These roles are a guess. Check them.')]
      : [note('This level came in a link. Drop its files to pick other layers.')],
    !packed && !isSample
    && note('This level is too big for a link. Send its files with it.', 'warning'),
  ];
}

/** @param {Project} project */
function levelChoice(project) {
  const { levels = [] } = project;
  return hasFiles(project) && levels.length > 1 && html('select', {
    'id': 'level-choice',
    'aria-label': 'Level of the project',
    'onchange': ({ target }) => choose((open) => ({ ...open, level: target.value })),
  }, ...levels.map((value) => html('option', { value, selected: value === project.level }, value)));
}

/** @param {State} state */
function render({ project, readFrom, level: lastRead }) {
  byId('level-close').hidden = !project;
  byId('level-sample').hidden = project?.picks === SAMPLE.picks;
  if (!project) {
    return fill(byId('level-details'),
      note('Drop a Tiled or LDtk file anywhere on the page, with its tilesets; or its folder.'));
  }
  const isRead = project === readFrom;
  const level = isRead && lastRead;
  fill(byId('level-details'),
    html('p', { id: 'level-name' }, html('strong', {}, project.name),
      html('small', {}, level ? summaryOf(level) : 'Not read yet')),
    levelChoice(project),
    isRead && project.lack && note(project.lack, 'warning'),
    ...level ? detailsOf(project, level) : []);
}

/** @type {(state: State, before: State) => boolean} */
function needsRendering({ project, readFrom, level }, before) {
  // A choice in the card stands there already, until the service has read it.
  const isOwn = project !== readFrom && project?.files === readFrom?.files
    && level === before.level;
  return !isOwn && (project !== before.project || readFrom !== before.readFrom);
}

/** What reading the level has just changed. @type {(state: State, before: State) => string[]} */
function newsOf({ project, readFrom, level, values }, before) {
  if (project !== readFrom || before.project === before.readFrom) return [];
  const notes = [...new Set(readFrom === before.readFrom ? [] : project?.notes)];
  return level && values.cell !== before.values.cell
    ? [...notes, `Tiles here are ${values.cell} px. The arcs keep their size in tiles.`]
    : notes;
}

export function initLevelCard() {
  byId('level-sample').onclick = () => choose(() => ({ ...SAMPLE }));
  byId('level-close').onclick = () => choose(() => null);

  /** @type {State | undefined} */
  let shown;
  store.listen((state) => {
    const before = shown ?? state;
    if (!shown || needsRendering(state, before)) render(state);
    shown = state;
    const isNewError = state.levelError !== before.levelError;
    if (isNewError) fill(byId('level-error'), state.levelError);
    // The card may be off screen.
    const news = [isNewError && state.levelError, ...newsOf(state, before)].filter(Boolean);
    if (news.length) toast(news.join(' '));
  });
}
