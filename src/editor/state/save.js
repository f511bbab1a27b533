// Saves every state so that it survives a reload. The project's files go in the browser's storage,
// and everything else goes in the URL.
import { toast, withBusy } from '../dom.js';
import { saveProject } from '../level/storage.js';
import { writePermalink } from './permalink.js';
import { store } from './store.js';

/** @import { Project } from '../level/project.js' */

const saveFiles = withBusy((/** @type {Project} */ project) => saveProject(project).catch(() =>
  toast('This browser did not keep the files. Drop them again after a reload.')));

/** Starts saving the state whenever it changes. */
export function initSaving() {
  /** @type {Project | undefined} */
  let saved;
  /**
   * The URL is not rewritten until the first edit, so that an opened link keeps any parts that
   * could not be read.
   */
  let isEdited = false;
  addEventListener('hashchange', () => (isEdited = false));
  store.listen((state) => {
    if (state.project?.id && state.project !== saved) saveFiles(saved = state.project);
    isEdited ||= store.canUndo;
    // A number that is being typed, or a drag, is saved only when it ends.
    if (!isEdited || store.draft) return;
    const fragment = writePermalink(state);
    if (fragment !== location.hash) history.replaceState(null, '', fragment);
  });
}
