// Chooses where the editor's requests are answered: by the service that served the page, or by
// arcd.wasm in the page itself. `make site` chooses the module, by the page's `data-backend`.
import { createClient } from '../client.js';

/** @import { Client } from '../client.js' */

/** Whether this copy of the editor comes with arcd.wasm, and has no service behind it. */
const usesModule = document.documentElement.dataset.backend === 'module';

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
