// What every test file over HTTP starts with.
import assert from 'node:assert/strict';
import { after, before, describe } from 'node:test';
import { startService } from './service.js';

/** A suite with a service of its own. `define` gets it before it has started: use it in tests. */
export function withService(name, define, flags = []) {
  describe(name, () => {
    const service = {};
    before(async () => Object.assign(service, await startService(flags)));
    after(() => service.stop());
    define(service);
  });
}

/**
 * Asserts that `actual` has all that `expected` has, with numbers within `tolerance`. Arrays must
 * be of one length. The default suits figures that are rounded to six decimals.
 */
export function assertLike(actual, expected, tolerance = 5.01e-7, path = 'reply') {
  if (typeof expected === 'number') {
    const isNear = typeof actual === 'number' && Math.abs(actual - expected) <= tolerance;
    assert.ok(isNear, `${path} is ${actual}, not ${expected}`);
  } else if (expected instanceof RegExp) {
    assert.match(actual, expected, `${path} is ${JSON.stringify(actual)}, not like ${expected}`);
  } else if (typeof expected === 'object' && expected !== null) {
    assert.ok(actual, `${path} is missing`);
    if (Array.isArray(expected)) assertLike(actual.length, expected.length, 0, `${path}.length`);
    for (const [key, value] of Object.entries(expected)) {
      assertLike(actual[key], value, tolerance, `${path}.${key}`);
    }
  } else {
    assert.equal(actual, expected, `${path} is ${JSON.stringify(actual)}, not ${expected}`);
  }
}

/** Asserts an RFC 9457 reply; `expected` is as for assertLike, and 422 unless it has a status. */
export function assertProblem(reply, expected) {
  const status = expected.status ?? 422;
  assert.equal(reply.status, status, reply.text.slice(0, 400));
  assert.equal(reply.headers.get('content-type'), 'application/problem+json');
  assertLike(reply.body, { type: /./, title: /./, detail: /./, status, ...expected });
}

export const column = (rows, name) => rows.map((row) => row[name]);
