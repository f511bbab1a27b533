// Creates temporary files for the tests of the command line.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runArcd } from './service.js';

/**
 * Writes `files`, given as { relative path: contents }, into a folder that is removed when `test`
 * ends. Returns the folder as `cwd`, and `run(args, stdin)`, which runs arcd there and parses its
 * output as JSON.
 */
export function onDisk(test, files) {
  const cwd = mkdtempSync(join(tmpdir(), 'arcd-files-'));
  test.after(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const run = (args, input) => JSON.parse(runArcd(args, { cwd, input }).stdout);
  return { cwd, run };
}
