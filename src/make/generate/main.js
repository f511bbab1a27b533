// Regenerates the parts of api/openapi.json, api/client/client.d.ts and the docs that describe
// request fields, and all of api/arcd.schema.json. It reads the output of describe.c on stdin, and
// must run in the project's root. With --check it writes nothing, and fails if a file is out of
// date.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { json } from 'node:stream/consumers';
import { generateClient } from './client.js';
import { generateDocs } from './docs.js';
import { generateOpenApi } from './openapi.js';
import { generateProjectSchema } from './project.js';

/**
 * Reads a file, with LF line endings.
 * @type {(path: string) => string}
 */
const readText = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

const tables = /** @type {import('./tables.js').Tables} */ (await json(process.stdin));
const openApi = generateOpenApi(readText('api/openapi.json'), tables);
const pages = readdirSync('docs').filter((name) => name.endsWith('.md'))
  .map((name) => [`docs/${name}`, readText(`docs/${name}`)]);
const files = {
  'api/openapi.json': openApi,
  'api/client/client.d.ts': generateClient(readText('api/client/client.d.ts'), tables, openApi),
  'api/arcd.schema.json': generateProjectSchema(tables),
  ...generateDocs(Object.fromEntries(pages), tables),
};

for (const [path, text] of Object.entries(files)) {
  if (text === readText(path)) continue;
  if (process.argv.includes('--check')) {
    process.stderr.write(`${path} is stale; run make generate\n`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, text);
  }
}
