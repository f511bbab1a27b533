// Stores the most recent projects in IndexedDB, so that a reload or a permalink can find their
// files.

/** @import { Project } from './project.js' */

const STORE_NAME = 'projects';
const MAX_PROJECTS = 12;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function openObjectStore(mode) {
  if (!database) {
    const request = indexedDB.open('arcd', 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(STORE_NAME, { keyPath: 'id' }).createIndex('used', 'used');
    database = resultOf(request);
  }
  return (await database).transaction(STORE_NAME, mode).objectStore(STORE_NAME);
}

/**
 * Stores a project under its id, and deletes the oldest beyond MAX_PROJECTS. It rejects if the
 * browser's storage is full or blocked.
 * @param {Project} project
 */
export async function saveProject(project) {
  const projects = await openObjectStore('readwrite');
  projects.put({ ...project, used: Date.now() });
  const ids = await resultOf(projects.index('used').getAllKeys());
  for (const id of ids.slice(0, -MAX_PROJECTS)) projects.delete(id);
  await new Promise((resolve, reject) =>
    Object.assign(projects.transaction, { oncomplete: resolve, onabort: reject }));
}

/**
 * Loads a stored project. Resolves to undefined if there is none, or if storage is blocked.
 * @type {(id: string) => Promise<Project | undefined>}
 */
export const loadProject = (id) =>
  openObjectStore('readonly').then((projects) => resultOf(projects.get(id))).catch(() => undefined);
