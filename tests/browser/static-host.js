// A plain static file server on loopback, like the hosts that people publish pages on.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

/** Everything else, arcd.wasm included, is sent as application/octet-stream. */
const MEDIA_TYPES = {
  '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml',
};
const PREFIX = '/some/sub%20path/';

/**
 * Serves `folder` below a sub-path, and resolves to { url, refused, close }. `refused` lists the
 * requests that were not a GET of a file. `edit` may change a file, from its name and its bytes.
 */
export async function serveFolder(folder, edit = (name, bytes) => bytes) {
  const refused = [];
  const server = createServer(async ({ method, url }, reply) => {
    const { pathname } = new URL(url, 'http://127.0.0.1');
    const name = pathname.slice(PREFIX.length) || 'index.html';
    const isFile = method === 'GET' && pathname.startsWith(PREFIX);
    const bytes = isFile && await readFile(join(folder, name)).catch(() => undefined);
    const body = bytes && edit(name, bytes);
    if (!body) refused.push(`${method} ${url}`);
    const type = MEDIA_TYPES[extname(name)] ?? 'application/octet-stream';
    reply.writeHead(body ? 200 : 404, { 'Content-Type': type }).end(body || '');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${PREFIX}`,
    refused,
    close: () => server.close().closeAllConnections(),
  };
}
