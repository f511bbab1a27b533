// Opens the level files and folders that the user drops on the page or selects in the file dialog.
import { byId, withBusy } from '../dom.js';
import { store } from '../state/store.js';
import { kindOf } from './files.js';
import { projectWithFiles } from './project.js';

/** @import { State } from '../state/store.js' */
/** @import { Files } from './files.js' */

/**
 * Takes the files that are not levels out of a drop. It is given the text of every dropped file by
 * its path, and deletes those that it takes. It returns the change that they make, or undefined if
 * it takes none. The change is applied after the level files and in the same undo step, to a state
 * whose `project` may not have been read yet. The hook and the change may both throw an error for
 * the user, and then nothing of the drop is opened.
 * @typedef {(state: State) => State} Change
 * @typedef {(texts: Files) => Change | undefined | Promise<Change | undefined>} DropHook
 */

/** @typedef {[path: string, file: File]} FoundFile */

/** Matches the files that the service can use. A folder's images and sounds are ignored. */
const LEVEL_FILE = /\.(tmx|tmj|tsx|tsj|tx|tj|ldtk|ldtkl|json|xml|world|tiled-project)$/i;

/** Matches hidden entries, and folders that hold backups or third-party files. */
const SKIPPED_FOLDER = /^(\..*|backups?|node_modules|__MACOSX)$/i;

/** @type {DropHook[]} */
const dropHooks = [];

/**
 * Registers a hook that is offered the files of every drop, before they are opened as levels.
 * @param {DropHook} hook
 */
export const onDrop = (hook) => void dropHooks.push(hook);

/**
 * Lists the files in a dropped folder recursively, with their paths.
 * @type {(entry: FileSystemEntry) => Promise<FoundFile[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const source = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1),
      await new Promise((...callbacks) => source.file(...callbacks))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((...callbacks) => reader.readEntries(...callbacks));
    if (batch.length === 0) return found;
    for (const child of batch) {
      if (!SKIPPED_FOLDER.test(child.name)) found.push(...await filesUnder(child));
    }
  }
}

/**
 * Reads the level files among those given, and opens them. A failure is shown in the Level card.
 */
const openFiles = withBusy(async (/** @type {(FoundFile[] | Promise<FoundFile[]>)[]} */ lists) => {
  try {
    const found = (await Promise.all(lists)).flat()
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
    const levelFiles = found.filter(([path]) => LEVEL_FILE.test(path));
    if (levelFiles.length === 0) {
      const subject = found.length === 1 ? `${found[0][0]} is not a` : 'That holds no';
      throw new Error(`${subject} Tiled or LDtk file, such as .tmx, .tmj or .ldtk.`);
    }
    const texts = Object.fromEntries(await Promise.all(levelFiles.map(async ([path, file]) =>
      [path, await file.text()])));
    /** @type {(Change | undefined)[]} */
    const changes = [];
    for (const hook of dropHooks) changes.push(await hook(texts));
    // A folder has other JSON files too, which are no reason to refuse what a hook has taken.
    const hasLevels = !changes.some(Boolean) || Object.values(texts).some(kindOf);
    store.apply((state) => {
      const project = hasLevels ? projectWithFiles(state, texts) : state.project;
      /** @type {State} */
      const opened = { ...state, project, levelError: undefined };
      return changes.reduce((next, change) => change?.(next) ?? next, opened);
    });
  } catch (error) {
    // The error is cleared first, so that the same mistake made twice is announced twice.
    store.amend({ ...store.state, levelError: undefined });
    store.amend({ ...store.state, levelError: /** @type {Error} */ (error).message });
  }
});

/** Installs the handlers for drag and drop and for the Open buttons. */
export function initDropping() {
  const choosers = { 'level-open': 'level-files', 'level-open-folder': 'level-folder' };
  for (const [button, chooser] of Object.entries(choosers)) {
    const input = /** @type {HTMLInputElement} */ (byId(chooser));
    byId(button).onclick = () => input.click();
    input.onchange = () => {
      const found = [...input.files ?? []]
        .map((file) => /** @type {FoundFile} */ ([file.webkitRelativePath || file.name, file]))
        .filter(([path]) => !path.split('/').slice(1).some((name) => SKIPPED_FOLDER.test(name)));
      if (input.files?.length) openFiles([found]);
      input.value = '';
    };
  }

  const overlay = byId('drop');
  document.ondragenter = (event) => (overlay.hidden = !event.dataTransfer?.types.includes('Files'));
  overlay.ondragleave = () => (overlay.hidden = true);
  document.ondragover = (event) => overlay.hidden || event.preventDefault();
  document.ondrop = (event) => {
    overlay.hidden = true;
    const items = [...event.dataTransfer?.items ?? []].filter(({ kind }) => kind === 'file');
    if (items.length === 0) return;
    event.preventDefault();
    openFiles(items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) return filesUnder(entry);
      return file ? [[file.name, file]] : [];
    }));
  };
}
