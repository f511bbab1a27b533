// Gives the tests and the benchmark the client as `make package` assembled it, with arcd.wasm.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { binary } from '../support/service.js';

/** The folder that make builds in. */
export const buildFolder = dirname(binary);

const fileOf = (name) => pathToFileURL(`${buildFolder}/wasm/package/${name}`);

export const { ArcdError, createClient } = await import(fileOf('client.js'));
export const { loadArcd } = await import(fileOf('wasm/node.js'));
export const moduleBytes = readFileSync(fileOf('arcd.wasm'));

const { Instance } = await import(fileOf('wasm/instance.js'));

/**
 * Returns a function from a path and a body to the module's { status, text }. It is the layer below
 * the client, and so also takes forms and queries.
 */
export function rawModule() {
  const instance = new Instance(new WebAssembly.Module(moduleBytes));
  return (path, body) => instance.answer({ path, body, isWhole: true });
}
