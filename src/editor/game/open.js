// Opens a character file (hero.json) or a project file (arcd.json) that is dropped or chosen, alone
// or with levels.
import { toast } from '../dom.js';
import { onDrop } from '../level/drop.js';
import { baseName, isSameFile, kindOf, parseJson } from '../level/files.js';
import { importErrorOf, withLevelOptions } from '../level/options.js';
import { familyOf, hasFiles } from '../level/project.js';
import { edit, setField } from '../state/edit.js';
import { isRecord } from '../state/field-types.js';
import { store } from '../state/store.js';
import { solveOne } from '../views/request.js';
import { characterValues, leavesOf } from './character-file.js';
import { FRAMES, decode, inUsualForm, parseFile } from './file-syntax.js';
import { depthOf, listsProject, merge, projectFileOf, withOverrides } from './project-file.js';
import { blaming, readProjectFile } from './read-project.js';
import { checkCharacter } from './validate.js';

/** @import { Change } from '../level/drop.js' */
/** @import { Files } from '../level/files.js' */
/** @import { State, Values } from '../state/store.js' */
/** @import { ProjectFile, Settings } from './project-file.js' */

/**
 * The character file that was last opened by itself, with the values that it gave. A project file
 * that is dropped next may name it.
 * @type {{ files: Files, values: Values }}
 */
let lastCharacter = { files: {}, values: {} };

/**
 * Tells a project file from a character file, by its members or else by its name. In a folder, a
 * game has many JSON files of its own, so there the name must fit too.
 * @type {(path: string, text: string) => 'project' | 'character' | undefined}
 */
function settingsKindOf(path, text) {
  if (isSameFile(path, 'arcd.json')) return 'project';
  if (!/\.json$/i.test(path) || kindOf(text)) return undefined;
  const isHero = isSameFile(path, 'hero.json');
  if (path.includes('/') && !isHero) return undefined;
  const object = parseJson(decode(text));
  if (!isRecord(object)) return isHero ? 'character' : undefined;
  const names = Object.keys(object).join(' ');
  if (/\bcharacter\b/i.test(names) && /\blevels\b/i.test(names)) return 'project';
  return isRecord(object.jump) || /\brun[-_]?speed\b/i.test(names) ? 'character' : undefined;
}

/**
 * Returns the one file of a kind that is to be opened: the one with the fewest folders.
 * @type {(paths: string[], kind: string) => string | undefined}
 */
function chooseFile(paths, kind) {
  const [first, second] = paths.toSorted((a, b) => depthOf(a) - depthOf(b));
  if (second && depthOf(second) === depthOf(first)) {
    throw new Error(`${first} and ${second} are both ${kind} files. Open one at a time.`);
  }
  return first;
}

/**
 * Checks a character, also under each override of a project file, and returns the values for it.
 * @type {(name: string, given: Settings, fps: number, file: ProjectFile | null) => Promise<Values>}
 */
async function readCharacter(name, given, fps, file) {
  const character = merge({}, inUsualForm(given));
  await checkCharacter(character, fps);
  const [inFrames] = leavesOf(character).find(([, value]) => FRAMES.test(String(value))) ?? [];
  await Promise.all(Object.entries({ ...file?.overrides }).map(([key, override]) =>
    blaming(`in the override for “${key}”, `, async () => {
      const rate = override.reach?.fps;
      if (inFrames && rate !== undefined && rate !== fps && !override.replaces) {
        throw new Error(`the frame rate changes, but the editor can hold ${inFrames} of the `
          + 'character only in seconds. Give it in seconds.');
      }
      const overrides = /** @type {[string, Settings][]} */ ([[key, override]]);
      await checkCharacter(withOverrides({ overrides }, 'character', character), fps);
    })));
  const flight = await solveOne('jump', { ...character.jump, release: undefined, fps });
  return {
    ...characterValues(character, fps, flight.apex_time), 'character.file': JSON.stringify(name),
  };
}

/**
 * Returns the state whose project is read with the `import` of the open project file, if that file
 * lists it. What the user had placed in its other levels is forgotten.
 * @type {(state: State) => State}
 */
function withImport(state) {
  const [file, { project }] = [projectFileOf(state), state];
  if (!file || !project || !hasFiles(project) || !listsProject(file, project)) return state;
  const { level, ...options } = { ...file.import };
  const settings = { import: options, overrides: file.overrides };
  const next = withLevelOptions(project, settings, file.folder + file.name);
  return { ...state, project: { ...next, places: undefined, level: level ?? next.level } };
}

/**
 * Says that a project file has been opened, and what is still needed for it to take effect.
 * @type {(file: ProjectFile, state: State) => string}
 */
function describeOpened(file, { project }) {
  const isListed = project && listsProject(file, project);
  return [
    `Opened ${file.name}.`,
    file.lacks && `Drop ${file.lacks} too, which has its character.`,
    !isListed && 'Drop the levels that it lists.',
    isListed && !hasFiles(project) && 'This level came in a link, so its layers keep their roles.',
  ].filter(Boolean).join(' ');
}

/** @type {(path: string, texts: Files) => Promise<Change>} */
async function openProjectFile(path, texts) {
  const name = baseName(path);
  const object = parseFile(name, texts[path]);
  const isLastInUse = Object.entries(lastCharacter.values)
    .every(([key, value]) => store.state.values[key] === value);
  const files = { ...isLastInUse && lastCharacter.files, ...texts };
  const { file, values } = await blaming(`In ${name}, `, async () => {
    const { character, ...read } = await readProjectFile(path, object, files);
    const { level, ...options } = { ...read.file.import };
    const error = importErrorOf(options.join ? options : { level: level ?? null, ...options },
      'import');
    if (error) throw new Error(error);
    const own = character
      && await readCharacter(name, character, Number(read.values.fps), read.file);
    return { file: read.file, values: { ...read.values, ...own } };
  });
  return (state) => {
    const inPixels = state.values.unit === 'px' ? state : setField(state, 'unit', 'px');
    toast(describeOpened(file, state));
    return withImport(edit(inPixels, {
      ...values, 'reach.file': JSON.stringify(file), 'reach.markers': null, 'reach.placed': null,
    }));
  };
}

/** @type {(path: string, texts: Files) => Promise<Change>} */
async function openCharacterFile(path, texts) {
  const name = baseName(path);
  const [object, file] = [parseFile(name, texts[path]), projectFileOf(store.state)];
  const values = await blaming(`In ${name}, `, () =>
    readCharacter(name, object, Number(store.state.values.fps), file?.lacks ? file : null));
  lastCharacter = { files: { [name]: texts[path] }, values };
  return (state) => {
    toast(`Opened the character in ${name}.`);
    // Values in another unit would be converted as the level opens.
    const isReady = state.values.unit === 'px' || !state.project;
    return edit(isReady ? state : setField(state, 'unit', 'px'),
      { ...values, 'reach.file': file && JSON.stringify({ ...file, lacks: undefined }) });
  };
}

/**
 * Takes the character file and the project file out of a drop, and returns the change that they
 * make. Levels that are dropped later still get the `import` of an open project file.
 * @type {(texts: Files) => Promise<Change | undefined>}
 */
async function takeSettings(texts) {
  const [projects, characters] = ['project', 'character'].map((kind) =>
    Object.keys(texts).filter((path) => settingsKindOf(path, texts[path]) === kind));
  const project = chooseFile(projects, 'project');
  const character = !project && chooseFile(characters, 'character');
  const change = project
    ? await openProjectFile(project, texts)
    : character ? await openCharacterFile(character, texts) : undefined;
  for (const path of [...projects, ...characters]) delete texts[path];
  if (project || !projectFileOf(store.state) || !Object.values(texts).some(kindOf)) return change;
  const { project: before } = store.state;
  return (state) => {
    const isNew = !before?.id || familyOf(before) !== familyOf(state.project ?? {});
    const next = change?.(state) ?? state;
    return isNew && !state.project?.picks ? withImport(next) : next;
  };
}

/** Starts to open these files whenever they are dropped. */
export const initOpening = () => onDrop(takeSettings);
