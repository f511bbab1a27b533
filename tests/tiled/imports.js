// Helpers that the tests of /level share.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { root } from '../support/service.js';
import { tmx } from './maps.js';

/** Returns the path of a file in tests/fixtures/levels. */
export const fixturePath = (name) => `${root}tests/fixtures/levels/${name}`;

/** Returns the text of a file in tests/fixtures/levels. */
export const fixture = (name) => readFileSync(fixturePath(name), 'utf8');

/** Returns the total area of a list of rectangles. */
export const area = (solids) => solids.reduce((sum, { width, height }) => sum + width * height, 0);

/** Returns the codes of a reply's warnings. */
export const codes = (level) => level.warnings.map(({ code }) => code);

/** Returns the names of the layers that a reply uses for solids. */
export const used = (level) => level.layers.filter(({ used }) => used).map(({ name }) => name);

/** Returns each layer's number of cells or objects, by the layer's name. */
export const counts = (level) => Object.fromEntries(level.layers.map((l) => [l.name, l.count]));

/**
 * Returns functions that post to /level on `service`. `read` expects success and resolves to the
 * level, while `send` resolves to the whole response. Options are a query string or an object.
 */
export function importer(service) {
  const path = (options = '') => `/level?${new URLSearchParams(options)}`;
  const read = (body, options) => service.solve(path(options), body);
  return {
    read,
    send: (body, options) => service.post(path(options), body),
    /** Imports a map as JSON and as TMX, checks that the replies agree, and returns the level. */
    async readBoth(map, options) {
      const level = await read(map, options);
      assert.deepEqual(await read(tmx(map), options), level);
      return level;
    },
  };
}
