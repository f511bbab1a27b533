// A project is the open level files, the selected level and the layer picks, as one immutable
// value. This module decides whether dropped files update the open project or start a new one.
import { quoteNames } from '../messages.js';
import {
  baseName, fileOfLevel, identifierIn, isSameFile, kindOf, mentionsFile, pathsOfKind,
  withoutCopySuffix,
} from './files.js';
import { isJoined } from './options.js';
import { isVersionOf } from './versions.js';

/** @import { State, Values } from '../state/store.js' */
/** @import { Files } from './files.js' */
/** @import { Picks } from './picks.js' */

/**
 * Projects are stored in IndexedDB as they are, so these properties must not be renamed.
 * @typedef {object} Project
 * @property {string} name The name of the file that holds the selected level.
 * @property {Files} files Empty if the project came from a permalink without its files.
 * @property {string} [id] The key of this version of the files in the browser's storage.
 * @property {string} [level] The name of the selected level. The default is the first.
 * @property {Picks} [picks] Absent while the user has chosen nothing.
 * @property {boolean} [isSample]
 * @property {string | boolean} [placedIn] The name of the level that the arcs' positions belong to.
 *   True means the selected level, false means a level that no longer exists, and a new project has
 *   none.
 * @property {Record<string, Values>} [places] The arcs' last positions in the other levels, by
 *   level name.
 * @property {string[]} [dropNotes] Messages about the last drop, to show once it has been read.
 * @property {{ level?: string, checksum: string }} [awaited] Identifies the level that a link was
 *   made with but left out, until the dropped files give that level.
 * @property {string[]} [levels] The names of all levels. This and the following properties are set
 *   when the project is read.
 * @property {string} [packed] The level packed for a permalink, if it fits.
 * @property {boolean} [packsMarkers] Whether `packed` has the level's markers.
 * @property {string} [lack] A message that says why there is no level to show.
 * @property {string[]} [notes] Messages about choices that had to change to fit the files.
 */

const sampleResponse = await fetch(new URL('../sample.tmx', import.meta.url));

/**
 * The sample project, which is open when the editor starts.
 * @type {Project}
 */
export const SAMPLE = {
  name: 'sample.tmx',
  files: { 'sample.tmx': await sampleResponse.text() },
  picks: {
    selectors: { solid: ['Ground', 'Slopes'], one_way: ['Ledges'], ladder: [], hazard: [] },
  },
  isSample: true,
};

/** @param {Project} project */
export const hasFiles = ({ files }) => Object.keys(files).length > 0;

/**
 * Returns the part of a project's id that stays the same when its files are dropped again.
 * @param {Pick<Project, 'id'>} project
 */
export const familyOf = ({ id }) => id?.split('.')[0];

/**
 * The project that was open when each set of files was dropped.
 * @type {WeakMap<Files, Project | null>}
 */
const replacedProjects = new WeakMap();

/** @param {Project} project */
export const projectBeforeDrop = ({ files }) => replacedProjects.get(files);

/** The kinds of file that maps need, but that hold no level. */
const SUPPORT_KINDS = ['companion', 'classes', 'world'];

/**
 * Support files that were dropped before their map.
 * @type {Files}
 */
let pendingFiles = {};

/**
 * The tilesets and templates of the projects that were open before.
 * @type {Files}
 */
let spareFiles = {};

/** @type {(files: Files, paths: string[]) => Files} */
const filesAt = (files, paths) => Object.fromEntries(paths.map((path) => [path, files[path]]));

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf('/') + 1);

/**
 * Returns the files of `newer`, and those of `older` that have another name.
 * @type {(older: Files, newer: Files) => Files}
 */
const replaceByName = (older, newer) => ({
  ...filesAt(older, Object.keys(older)
    .filter((path) => !Object.keys(newer).some((name) => isSameFile(name, path)))),
  ...newer,
});

/**
 * Returns the path under which each dropped file joins the open project. A copy, such as
 * "cave (1).tmj", gets the path of its original, so that it replaces that file.
 * @type {(open: Project, dropped: Files) => [droppedPath: string, path: string][]}
 */
function pathsInProject(open, dropped) {
  const texts = Object.values({ ...open.files, ...dropped });
  return Object.keys(dropped).map((path) => {
    const known = open.id ? Object.keys(open.files) : [folderOf(path) + open.name];
    const matches = known.filter((name) => isSameFile(name, path));
    const isAlone = Object.keys(dropped).filter((name) => isSameFile(name, path)).length === 1;
    if (matches.length === 1 && isAlone) return [path, matches[0]];
    const original = withoutCopySuffix(path);
    const isCopy = original !== path && !mentionsFile(texts, path) && mentionsFile(texts, original);
    return [path, isCopy ? original : path];
  });
}

/**
 * Returns the maps, of a project that has several, that the drop has unchanged under a new name.
 * @type {(open: Project, dropped: Files) => [oldPath: string, newPath: string][]}
 */
function renamedMaps({ files }, dropped) {
  const [before, now] = [files, dropped].map((each) => pathsOfKind(each, 'map'));
  const [gone, added] = [[before, now], [now, before]].map(([paths, others]) =>
    paths.filter((path) => !others.some((other) => isSameFile(other, path))));
  return (before.length > 1 ? added : []).flatMap((path) => {
    const old = gone.filter((name) => files[name] === dropped[path]);
    return old.length === 1 ? [([old[0], path])] : [];
  });
}

/**
 * Returns the open project without the maps that have been renamed, or that a folder which is
 * dropped again no longer has, and with the dropped files as `added`.
 * @type {(open: Project, dropped: Files) => { open: Project, added: Files }}
 */
function updateProject(open, dropped) {
  const paths = pathsInProject(open, dropped);
  const added = Object.fromEntries(paths.map(([from, to]) => [to, dropped[from]]));
  const inFolders = paths.filter(([from]) => from.includes('/'));
  const renamed = new Map(renamedMaps(open, dropped));
  const gone = pathsOfKind(open.files, 'map', 'level').filter((path) => !(path in added)
    && (renamed.has(path) || inFolders.some(([from, to]) =>
      folderOf(to) === folderOf(path) || from.split('/')[0] === path.split('/')[0])));
  const files = filesAt(open.files, Object.keys(open.files).filter((path) => !gone.includes(path)));
  const shown = [...renamed].find(([old]) => baseName(old) === open.placedIn);
  const dropNotes = gone.length ? [`No longer listed: ${quoteNames(gone.map(baseName))}.`] : [];
  const moved = shown && { placedIn: baseName(shown[1]), level: baseName(shown[1]) };
  return { open: { ...open, files, dropNotes, ...moved }, added };
}

/**
 * Returns whether the dropped files update the open project. A map or an LDtk project must be a
 * version of a file that is open, or refer to the open .ldtkl file. For other files it is enough
 * that an open file or a warning mentions them.
 * @type {(open: Project, dropped: Files, warnings: string[]) => boolean}
 */
function belongsToProject(open, dropped, warnings) {
  const mainFiles = pathsOfKind(dropped, 'project', 'map');
  /** @type {(...kinds: string[]) => boolean} */
  const mentionsOpenFile = (...kinds) =>
    mentionsFile(pathsOfKind(dropped, ...kinds).map((path) => dropped[path]), open.name);
  if (!open.id) {
    // Of a project from a link, only the name is known.
    const paths = Object.keys({ ...pendingFiles, ...dropped });
    if (paths.some((path) => isSameFile(path, open.name))) return true;
  }
  const known = Object.entries(open.files);
  if (mainFiles.length === 0) {
    const texts = [...Object.values(open.files), ...warnings];
    const addsClasses = pathsOfKind(dropped, 'classes').length > 0 && known.length > 0;
    return addsClasses || mentionsOpenFile('world') || Object.keys(dropped).some((path) =>
      known.some(([name]) => isSameFile(name, path))
      || mentionsFile(texts, withoutCopySuffix(path)));
  }
  const versions = mainFiles.flatMap((path) => known.filter(([name]) => isSameFile(name, path))
    .map((file) => isVersionOf(file, [path, dropped[path]])));
  return versions.includes(true) || renamedMaps(open, dropped).length > 0
    || (/\.ldtkl$/i.test(open.name) && mentionsOpenFile('project'));
}

/**
 * Returns the level to select after a drop. A map or a level file that was dropped by itself
 * selects its own level. Otherwise `chosen` stays selected, if there is one.
 * @type {(added: Files, state: State, chosen?: string) => string | undefined}
 */
function levelToShow(added, { project }, chosen) {
  const known = project?.levels ?? [];
  const [projects, maps, levels] = ['project', 'map', 'level'].map((kind) =>
    pathsOfKind(added, kind));
  /** @param {string[]} names */
  const isAlone = (names) => names.length === 1 && projects.length === 0;
  const map = isAlone(maps) && (known.includes(maps[0]) ? maps[0] : baseName(maps[0]));
  const hasLevelFile = isAlone(levels) || (levels.length > 0 && !map && !chosen);
  return hasLevelFile ? identifierIn(added[levels[0]]) : map || chosen;
}

/**
 * Returns the open project if the dropped files belong to it, and otherwise undefined.
 * @type {(state: State, dropped: Files) => Project | undefined}
 */
function ownerOf({ project, level }, dropped) {
  const warnings = level?.warnings.map(({ detail }) => detail) ?? [];
  return project && !project.isSample && belongsToProject(project, dropped, warnings)
    ? project
    : undefined;
}

/**
 * Keeps support files until their map is dropped, and throws an error that says so.
 * @param {Files} added
 */
function deferSupportFiles(added) {
  pendingFiles = { ...pendingFiles, ...added };
  const [[path, text]] = Object.entries(added);
  throw new Error(kindOf(text) === 'companion'
    ? `${baseName(path)} is a tileset or a template. It is kept for its map: drop that next.`
    : `${baseName(path)} holds no level itself. It is kept for its maps: drop those next.`);
}

/**
 * Returns those tilesets and templates of earlier projects that `files` refer to but lack.
 * @type {(files: Files) => Files}
 */
function spareFilesFor(files) {
  const all = replaceByName(spareFiles, files);
  const texts = Object.values(filesAt(files, pathsOfKind(files, 'map', 'companion')));
  const wanted = Object.keys(all).filter((path) => !(path in files) && mentionsFile(texts, path));
  if (wanted.length === 0) return {};
  // A template may refer to a tileset in its turn.
  const found = filesAt(all, wanted);
  return { ...found, ...spareFilesFor({ ...files, ...found }) };
}

/**
 * Returns a new project's files, with what it can use of earlier projects, and a note on those.
 * @type {(added: Files, last: Project | null) => Pick<Project, 'files' | 'dropNotes'>}
 */
function borrowFiles(added, last) {
  const files = last?.files ?? {};
  spareFiles = replaceByName(spareFiles, filesAt(files, pathsOfKind(files, 'companion')));
  const spare = spareFilesFor(added);
  if (Object.keys(spare).length === 0) return { files: spare };
  // Maps that share a tileset share the classes of their Tiled project too.
  const sharesClasses = pathsOfKind(added, 'classes').length === 0
    && Object.keys(spare).some((path) => path in files);
  const borrowed = { ...spare, ...sharesClasses && filesAt(files, pathsOfKind(files, 'classes')) };
  const names = quoteNames(Object.keys(borrowed).map(baseName));
  return { files: borrowed, dropNotes: [`It uses ${names}, as dropped earlier.`] };
}

/**
 * Returns a new id for a version of the project's files.
 * @param {Pick<Project, 'id'>} project
 */
function newIdFor(project) {
  const random = `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))}`;
  return project.id ? `${familyOf(project)}.${random}` : random;
}

/**
 * Returns the project to open after these files are dropped: the open one updated, or a new one. It
 * throws an error for the user if they are only support files that have no map yet.
 * @type {(state: State, all: Files) => Project}
 */
export function projectWithFiles(state, all) {
  // Unrecognised files are sent only if there are no others, so that the service can explain what
  // is wrong with them.
  const usable = Object.entries(all).filter(([, text]) => kindOf(text));
  const dropped = usable.length ? Object.fromEntries(usable) : all;
  const owner = ownerOf(state, dropped);
  /** @type {{ open: Partial<Project>, added: Files }} */
  const { open, added } = owner ? updateProject(owner, dropped) : { open: {}, added: dropped };
  const isSupport = pathsOfKind(added, ...SUPPORT_KINDS).length === Object.keys(added).length;
  if (isSupport && !open.id) deferSupportFiles(added);

  const given = replaceByName(pendingFiles, { ...open.files, ...added });
  pendingFiles = {};
  const borrowed = open.id ? undefined : borrowFiles(given, state.project);
  const files = { ...given, ...borrowed?.files };
  replacedProjects.set(files, state.project);
  const project = { ...open, ...borrowed, name: nameOf(added, open), files, id: newIdFor(open) };
  return isJoined(project) ? project : { ...project, level: levelToShow(added, state, open.level) };
}

/** @type {(added: Files, open: Partial<Project>) => string} */
const nameOf = (added, open) => baseName(pathsOfKind(added, 'project')[0] ?? open.name
  ?? pathsOfKind(added, 'map')[0] ?? pathsOfKind(added, 'level')[0] ?? Object.keys(added)[0]);

/**
 * Returns the project without the selected Tiled map.
 * @type {(project: Project) => Project}
 */
export function withoutShownMap(project) {
  const shown = fileOfLevel(project.files, project.level ?? '');
  const files = filesAt(project.files, Object.keys(project.files).filter((path) => path !== shown));
  return { ...project, files, id: newIdFor(project), level: undefined };
}

/**
 * Returns the name of the file that holds the selected level, also before it has been read.
 * @param {Project} project
 */
export const fileNameOf = ({ files, level = '', name }) =>
  baseName(fileOfLevel(files, level) ?? name);
