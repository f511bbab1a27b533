// Provides the suite set-up and the assertions that most tests of the service use.
import assert from 'node:assert/strict';
import { after, before, describe } from 'node:test';
import { startService } from './service.js';

/**
 * Declares a suite that has its own service, started with `flags`. `define` receives the service
 * object while it is still empty, so use its members only inside tests and hooks.
 */
export function withService(name, define, flags = []) {
  describe(name, () => {
    const service = {};
    before(async () => Object.assign(service, await startService(flags)));
    after(() => service.stop());
    define(service);
  });
}

/**
 * Asserts that `actual` contains everything in `expected`, at any depth. Numbers may differ by
 * `tolerance`, a RegExp must match a string, and arrays must have the same length. The default
 * tolerance suits values that are rounded to six decimals. `path` names the value in a failure.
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

/**
 * Asserts that `reply` is an RFC 9457 problem whose body matches `expected`, as in `assertLike`.
 * The status must be 422 unless `expected` has another.
 */
export function assertProblem(reply, expected) {
  const status = expected.status ?? 422;
  assert.equal(reply.status, status, reply.text.slice(0, 400));
  assert.equal(reply.headers.get('content-type'), 'application/problem+json');
  assertLike(reply.body, { type: /./, title: /./, detail: /./, status, ...expected });
}

/** Returns the member `name` of each object in `rows`. */
export const column = (rows, name) => rows.map((row) => row[name]);
