// What the tests of /level share.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { root } from '../support/service.js';
import { tmx } from './maps.js';

export const fixturePath = (name) => `${root}tests/fixtures/levels/${name}`;
export const fixture = (name) => readFileSync(fixturePath(name), 'utf8');

export const area = (solids) => solids.reduce((sum, { width, height }) => sum + width * height, 0);
export const codes = (level) => level.warnings.map(({ code }) => code);
export const used = (level) => level.layers.filter(({ used }) => used).map(({ name }) => name);
export const counts = (level) => Object.fromEntries(level.layers.map((l) => [l.name, l.count]));

/** Calls on a service. Options are a query string or an object. */
export function importer(service) {
  const path = (options = '') => `/level?${new URLSearchParams(options)}`;
  const read = (body, options) => service.solve(path(options), body);
  return {
    read,
    send: (body, options) => service.post(path(options), body),
    /** Sends a map as JSON and as TMX, which must agree, and gives the reply. */
    async readBoth(map, options) {
      const level = await read(map, options);
      assert.deepEqual(await read(tmx(map), options), level);
      return level;
    },
  };
}
