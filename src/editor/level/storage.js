// Stores the most recent projects in IndexedDB, so that a reload or a permalink can find their
// files.
import { familyOf } from './project.js';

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

/** @param {string} id */
const lockNameOf = (id) => `arcd project ${id}`;

/** @type {{ id?: string, release?: (value?: unknown) => void }} */
let lock = {};

/**
 * Tells the other tabs that this one shows the project `id`, by holding a Web Lock until it shows
 * another. Browsers have no locks on a page that another machine serves over plain HTTP.
 * @param {string} id
 */
function holdProject(id) {
  if (lock.id === id) return;
  lock.release?.();
  const released = new Promise((release) => (lock = { id, release }));
  // Without the lock, the project is still kept for as long as it is among the most recent.
  navigator.locks?.request(lockNameOf(id), { mode: 'shared' }, () => released).catch(() => {});
}

/**
 * Returns the ids to delete, given all of them with the oldest first. The earlier versions of files
 * that were dropped again go first, and a project that a tab shows never goes.
 * @type {(ids: string[], locks: LockInfo[]) => string[]}
 */
function surplusOf(ids, locks) {
  const families = ids.map((id) => familyOf({ id }));
  const superseded = ids.filter((_, i) => families.includes(families[i], i + 1));
  return [...new Set([...superseded, ...ids])]
    .filter((id) => id !== lock.id && !locks.some(({ name }) => name === lockNameOf(id)))
    .slice(0, Math.max(ids.length - MAX_PROJECTS, 0));
}

/**
 * Stores the project that this tab shows under its id, and deletes others beyond MAX_PROJECTS. It
 * rejects if the browser's storage is full or blocked.
 * @param {Project} project
 */
export async function saveProject(project) {
  holdProject(String(project.id));
  const { held = [] } = await navigator.locks?.query() ?? {};
  const projects = await openObjectStore('readwrite');
  projects.put({ ...project, used: Date.now() });
  const ids = await resultOf(projects.index('used').getAllKeys());
  for (const id of surplusOf(ids.map(String), held)) projects.delete(id);
  await new Promise((resolve, reject) =>
    Object.assign(projects.transaction, { oncomplete: resolve, onabort: reject }));
}

/**
 * Loads a stored project. Resolves to undefined if there is none, or if storage is blocked.
 * @type {(id: string) => Promise<Project | undefined>}
 */
export const loadProject = (id) =>
  openObjectStore('readonly').then((projects) => resultOf(projects.get(id))).catch(() => undefined);
