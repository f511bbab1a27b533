// Chooses where the editor's requests are answered: by the service that served the page, or by
// arcd.wasm in the page itself. The build says what there is in the page's `data-backend`:
// `service`, `module` for a static site, or `both` for a service that also serves the module.
import { createClient } from '../client.js';

/** @import { Client } from '../client.js' */

const { backend } = document.documentElement.dataset;
const usesModule = backend === 'module';

/**
 * The address of the service, for the commands that a user copies. A static site has none, so its
 * commands are for the one that `make run` starts.
 */
export const serviceUrl = createClient(usesModule ? undefined : new URL('..', import.meta.url)).url;

/**
 * The client that the whole editor shares. It is set by `connect`.
 * @type {Client}
 */
export let arcd;

/** Sets `arcd`. The module runs in workers, so that a search never holds up a drag. */
export async function connect() {
  arcd = usesModule
    ? await (await import('../wasm.js')).loadArcd({ worker: true })
    : createClient(serviceUrl);
}

/** @type {Promise<Pick<Client, 'open'>> | undefined} */
let moduleOnThisThread;

/**
 * Resolves to the client that steps the frames of Play. That is the module if the build has one. It
 * runs on the page's own thread, so that a key press shows in the next picture.
 */
export async function playClient() {
  if (backend === 'service') return arcd;
  moduleOnThisThread ??= import('../wasm.js').then(({ loadArcd }) => loadArcd()).catch((error) => {
    moduleOnThisThread = undefined;
    throw error;
  });
  return moduleOnThisThread;
}
