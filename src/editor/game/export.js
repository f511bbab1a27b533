// Downloads the character as hero.json, and the whole game as an arcd.json with which `arcd check`
// gives the page's verdict for every level. Where it cannot, the user is told why.
import { ArcdError } from '../../client.js';
import { unlessRefused } from '../api.js';
import { byId, download, toast, withBusy } from '../dom.js';
import { baseName } from '../level/files.js';
import { levelOptionsOf } from '../level/import.js';
import { startOf } from '../level/markers.js';
import { isJoined } from '../level/options.js';
import { hasFiles } from '../level/project.js';
import { quoteNames, rewordMessage } from '../messages.js';
import { store } from '../state/store.js';
import { reachRequestOf, solveFreeFlight } from '../views/reach-search.js';
import { characterOf } from '../views/request.js';
import { stateInLevel } from './level-states.js';
import {
  addressOf, findListing, listingOf, listsProject, projectFileOf,
} from './project-file.js';
import { controlledRules } from './rules.js';
import { reachSettingsOf } from './settings.js';
import { checkCharacter } from './validate.js';
import { projectFileFor } from './write-project.js';

/** @import { Level } from '../../client.js' */
/** @import { Project } from '../level/project.js' */
/** @import { State } from '../state/store.js' */
/** @import { ProjectFile, Settings } from './project-file.js' */
/** @import { Entry } from './write-project.js' */

/** Why `arcd check` may not give the page's verdict, each as a sentence about a list of levels. */
const CAVEATS = {
  unread: 'The page could not read LEVELS, so nothing is set there.',
  added: 'It now lists LEVELS too. Check the path.',
  linked: 'LEVELS came in a link without its files, so arcd check guesses the layers’ roles and '
    + 'may give another verdict.',
  incomplete: 'A tileset or a template of LEVELS was not dropped. arcd check reads it from the '
    + 'disk, and may give another verdict.',
  aimless: 'There is no exit and no goal in LEVELS, which arcd check reports as an error. Set one, '
    + 'or list the level in “skip”.',
  exits: 'The file can hold only the first exit of LEVELS, so the verdict may differ. Several '
    + 'exits must all be markers with names of their own.',
  start: 'The start in LEVELS is a guess.',
  worlds: 'arcd check joins one world of a file, so LEVELS is left out.',
};

/** @typedef {(caveat: keyof typeof CAVEATS) => void} Warn */

/** The most levels that one caveat names. */
const MAX_NAMED = 3;

/** @param {string} text */
const escapePattern = (text) => text.replace(/[[*?]/g, '[$&]');

/**
 * Returns JSON with two spaces of indentation, and with each short list or object on one line.
 * @param {unknown} value
 */
const formatJson = (value) => `${JSON.stringify(value, null, 2)
  .replace(/([[{])\n((?:.*[^[{\n]\n)+?) *([\]}])/g, (whole, open, members, close) => {
    const line = open + members.trim().replace(/\n */g, ' ') + close;
    return line.length <= 70 ? line : whole;
  })}\n`;

/**
 * Returns the page's character. It rejects if the service refuses that.
 * @type {(state: State, signal: AbortSignal) => Promise<Settings>}
 */
async function checkedCharacter(state, signal) {
  const character = characterOf(state, (await solveFreeFlight(state, signal)).horizontal_speed);
  await checkCharacter(character, Number(state.values.fps));
  return character;
}

/**
 * Returns the folder that was dropped, with a final "/", if all of a project's files are in one.
 * @param {Project} project
 */
function droppedFolderOf({ files }) {
  const [first = '', ...others] = Object.keys(files).map((path) => /^[^/]*\//.exec(path)?.[0]);
  return others.every((folder) => folder === first) ? first : '';
}

/**
 * Returns the path of a dropped file as the exported project file should have it. If an opened one
 * does not tell where the file is, it is taken to be beside the first of its levels.
 * @type {(path: string, project: Project, file: ProjectFile | null) => string}
 */
function exportedPath(path, project, file) {
  if (!file) return path.slice(droppedFolderOf(project).length);
  return file.folder && path.startsWith(file.folder)
    ? path.slice(file.folder.length)
    : file.levels[0].replace(/[^/]*$/, '') + baseName(path);
}

/**
 * Returns the patterns that match a level and its file, and the opened project file's overrides for
 * it. `isAdded` means that `levels` needs the file's pattern.
 * @type {(project: Project, level: Level, file: ProjectFile | null) =>
 *   Pick<Entry, 'file' | 'key' | 'overrides' | 'isAdded'>}
 */
function patternsOf(project, level, file) {
  const dropped = addressOf(project, level);
  const listed = file && findListing(file, dropped)?.address.path;
  const path = listed || exportedPath(dropped.path, project, file);
  // With a project file, the folders may be its own wildcards.
  const folder = file ? path.slice(0, -baseName(path).length) : '';
  const pattern = folder + escapePattern(path.slice(folder.length));
  const listing = file && findListing(listed ? file : { ...file, levels: [pattern] }, dropped);
  return {
    file: pattern,
    key: dropped.name === undefined ? pattern : `${pattern}#${escapePattern(dropped.name)}`,
    overrides: listing?.overrides ?? [],
    isAdded: !listed,
  };
}

/**
 * Returns the `reach` for the state's level, as far as a project file can hold it.
 * @type {(state: State, level: Level, warn: Warn) => Settings}
 */
function exportedReach(state, level, warn) {
  const { reach, exits } = reachSettingsOf(state, level);
  if (!listingOf(state)?.isSkipped) {
    const hasExit = exits.length > 0 || Object.values({ ...reach.edges }).includes('exit');
    if (!hasExit && !reach.goals) warn('aimless');
    else if (reach.start && startOf(state).caveat) warn('start');
    if (exits.length > 0 && !reach.exit) warn('exits');
  }
  return { ...reach, exit: reach.exit ?? exits[0] };
}

/**
 * Returns the state's level with its settings.
 * @type {(state: State, project: Project, file: ProjectFile | null, warn: Warn,
 *   signal: AbortSignal) => Promise<Entry>}
 */
async function entryOf(state, project, file, warn, signal) {
  const level = /** @type {Level} */ (state.level);
  const { request: { character } } = await reachRequestOf(state, level, signal);
  if (!hasFiles(project)) warn('linked');
  if (level.warnings.some(({ code }) => /^(tileset|template)_missing$/.test(code))) {
    warn('incomplete');
  }
  const options = hasFiles(project)
    ? await levelOptionsOf(project, level.name, signal)
    : { join: level.rooms && true };
  const patterns = patternsOf(project, level, file);
  if (file && patterns.isAdded) warn('added');
  const world = level.rooms && level.levels.length > 1 ? level.name : undefined;
  return {
    level,
    ...patterns,
    settings: {
      character, import: { ...options, level: world }, reach: exportedReach(state, level, warn),
    },
  };
}

/**
 * Returns the entry of each level that can have one, and the sentences that say where `arcd check`
 * may give another verdict than the page.
 * @type {(state: State, project: Project, file: ProjectFile | null, signal: AbortSignal) =>
 *   Promise<{ entries: Entry[], caveats: string[] }>}
 */
async function collectEntries(state, project, file, signal) {
  /** @type {Map<keyof typeof CAVEATS, string[]>} */
  const affected = new Map();
  const entries = [];
  for (const name of hasFiles(project) ? project.levels ?? [] : [project.level ?? '']) {
    /** @type {Warn} */
    const warn = (caveat) => void affected.set(caveat, [...affected.get(caveat) ?? [], name]);
    if (isJoined(project) && name !== project.level) {
      warn('worlds');
      continue;
    }
    const own = await unlessRefused(stateInLevel(state, project, name, signal));
    if (own) entries.push(await entryOf(own, project, file, warn, signal));
    else warn('unread');
  }
  const caveats = [...affected].map(([caveat, names]) => CAVEATS[caveat].replace('LEVELS', () =>
    quoteNames(names.slice(0, MAX_NAMED))
    + (names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '')));
  return { entries, caveats };
}

/**
 * Returns the opened project file, if it is the project's. Joined rooms are one level, so what the
 * file says of single rooms is left out.
 * @type {(state: State, project: Project) => ProjectFile | null}
 */
function fileToKeep(state, project) {
  const file = projectFileOf(state);
  if (!file || !listsProject(file, project)) return null;
  if (!isJoined(project)) return file;
  /** @param {string} pattern */
  const isKept = (pattern) => !baseName(pattern).startsWith(`${project.name}#`);
  const overrides = Object.entries({ ...file.overrides }).filter(([key]) => isKept(key));
  return listingOf(state)
    ? { ...file, skip: file.skip?.filter(isKept), overrides: Object.fromEntries(overrides) }
    : null;
}

/**
 * Downloads arcd.json, and resolves to the message for the user.
 * @type {(state: State, signal: AbortSignal) => Promise<string>}
 */
async function exportProject(state, signal) {
  const { project, level } = state;
  if (!project || !level || project !== state.readFrom) {
    return 'arcd.json lists levels, so open one first.';
  }
  const character = await checkedCharacter(state, signal);
  const file = fileToKeep(state, project);
  const { entries, caveats } = await collectEntries(state, project, file, signal);
  if (entries.length === 0) return caveats.join(' ');
  const contents = projectFileFor(character, controlledRules(state), entries, file);
  download('arcd.json', formatJson(contents), 'application/json');
  if (project.isSample) download(project.name, project.files[project.name]);
  const folder = droppedFolderOf(project);
  const place = folder ? `in the folder “${folder.slice(0, -1)}”` : `beside ${project.name}`;
  return [
    `Save arcd.json ${file ? 'over the file that you opened' : place}, and run “arcd check” there.`,
    ...caveats,
  ].join(' ');
}

/**
 * Downloads hero.json, and resolves to the message for the user.
 * @type {(state: State, signal: AbortSignal) => Promise<string>}
 */
async function exportCharacter(state, signal) {
  download('hero.json', formatJson(await checkedCharacter(state, signal)), 'application/json');
  return listingOf(state)?.overrides.some(([, { character }]) => character)
    ? 'hero.json has the character without this level’s override. Overrides are in arcd.json.'
    : '';
}

/** Sets up the two buttons of the Export menu. */
export function initExports() {
  const exports = { 'download-character': exportCharacter, 'download-project': exportProject };
  for (const [id, run] of Object.entries(exports)) {
    byId(id).onclick = withBusy(async () => {
      const { state } = store;
      try {
        toast(await run(state, new AbortController().signal));
      } catch (error) {
        if (!(error instanceof ArcdError)) throw error;
        toast(`Nothing was exported. ${rewordMessage(error.message, 'reach')}`);
      }
    });
  }
}
