// Opens the level files and folders that the user drops on the page or selects in the file dialog.
import { byId, withBusy } from '../dom.js';
import { store } from '../state/store.js';
import { projectWithFiles } from './project.js';

/** @typedef {[path: string, file: File]} FoundFile */

/** Matches the files that the service can use. A folder's images and sounds are ignored. */
const LEVEL_FILE = /\.(tmx|tmj|tsx|tsj|tx|tj|ldtk|ldtkl|json|xml|world|tiled-project)$/i;

/** Matches hidden entries, and folders that hold backups or third-party files. */
const SKIPPED_FOLDER = /^(\..*|backups?|node_modules|__MACOSX)$/i;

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
    const texts = await Promise.all(levelFiles.map(async ([path, file]) =>
      [path, await file.text()]));
    const project = projectWithFiles(store.state, Object.fromEntries(texts));
    store.apply((state) => ({ ...state, project, levelError: undefined }));
  } catch (error) {
    store.amend({ ...store.state, levelError: /** @type {Error} */ (error).message });
  }
});

/** Installs the handlers for drag and drop and for the Open button. */
export function initDropping() {
  const input = /** @type {HTMLInputElement} */ (byId('level-files'));
  byId('level-open').onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) openFiles([...input.files].map((file) => [[file.name, file]]));
    input.value = '';
  };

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
