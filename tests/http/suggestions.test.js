// Tests that a value which a reply suggests, such as `nearest` or a free point, works when it is
// sent back in a new request.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { requestTo, solvers } from '../release/requests.js';
import { seeded, times } from '../support/random.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';

withService('a value that a reply suggests', (service) => {
  /** Solves 8 batches of 500 random requests, and yields each batch as [request, reply] pairs. */
  async function* solveRandomBatches(path, makeRequest) {
    const random = seeded(7);
    for (let round = 0; round < 8; round++) {
      const requests
        = times(500, () => ({ ...makeRequest(random), frames: false, format: undefined }));
      const replies = await service.solve(path, requests);
      yield requests.map((request, i) => [request, replies[i]]);
    }
  }

  /**
   * Sends each random request again with its reply's suggestion, and asserts `isAccepted` of the
   * new reply. `suggestionOf(reply)` returns the fields to change, or a falsy value if there are
   * none. Returns the number of requests that were sent again.
   */
  async function sendBack(path, makeRequest, suggestionOf, isAccepted) {
    let count = 0;
    for await (const pairs of solveRandomBatches(path, makeRequest)) {
      const retries = pairs.flatMap(([request, reply]) =>
        (suggestionOf(reply) ? [{ ...request, ...suggestionOf(reply) }] : []));
      for (const [i, reply] of (await service.solve(path, retries)).entries()) {
        assert.ok(isAccepted(reply), `${JSON.stringify(retries[i])} gives ${reply.detail}`);
      }
      count += retries.length;
    }
    return count;
  }

  for (const path of solvers) {
    const makeRequest = (random) => requestTo(random, path);

    it(`works if it is a nearest value from ${path}`, async () => {
      const suggestionOf = ({ field, nearest }) =>
        typeof nearest === 'number' && { [field]: nearest };
      const count = await sendBack(path, makeRequest, suggestionOf, (reply) => !reply.code);
      // /throw has no target to miss, so it never suggests a value. /aim seldom does, because it
      // reports min_speed for a target that is out of range.
      const isCountPlausible = { '/throw': count === 0, '/aim': count > 5 }[path] ?? count > 100;
      assert.ok(isCountPlausible, `${count} were offered`);
    });

    it(`works if it is a free point from ${path}`, async () => {
      const suggestionOf = ({ detail }) => /free point/.test(detail)
        && { origin: /\((.*), (.*)\)$/.exec(detail).slice(1) };
      assert.ok(await sendBack(path, makeRequest, suggestionOf,
        (reply) => reply.field !== 'origin') > 100);
      const nearestOf = (reply) => suggestionOf(reply) && { origin: reply.nearest };
      assert.ok(await sendBack(path, makeRequest, nearestOf,
        (reply) => reply.field !== 'origin') > 100);
    });
  }

  it('works if it is min_speed, as does every higher speed', async () => {
    const makeRequest = ({ below, pick, maybe }) => {
      const point = () => [below(5) - 2, below(5) - 2].map((value) => value * pick([1, 1, 2.37]));
      return { target: point(), target_velocity: maybe(point()) };
    };
    for (const [factor, extra] of [[1, 0], [1.000001, 0], [1, 2.12], [30, 1]]) {
      const suggestionOf = (reply) => ({ speed: reply.min_speed * factor + extra });
      await sendBack('/aim', makeRequest, suggestionOf, (reply) => reply.reachable);
    }
    const request = { target: [0, 0], target_velocity: [1, 5], speed: 2.12 };
    assertLike(await service.solve('/aim', request), {
      min_speed: 0, solutions: [{ speed: 2.12, duration: 0 }], warnings: [{ code: 'met_at_once' }],
    });
  });

  it('works if it is the height where an event ends a rise, also as quoted', async () => {
    const request = { gravity: 44.3, v0: 11.7, events: [{ time: 0.207, velocity: -8.66 }] };
    const { body } = await service.post('/jump', { ...request, landing_height: 1.61 });
    assertLike(body.nearest, 11.7 * 0.207 - 44.3 * 0.207 ** 2 / 2, 1e-12);
    for (const height of [body.nearest, body.detail.split(' ').at(-1), body.nearest + 1e-14]) {
      assertLike(await service.solve('/jump', { ...request, landing_height: height }),
        { duration: 0.207 });
    }
  });

  it('works if it is the lowest peak of the classic profile', async () => {
    const request = { duration: 1.28, distance: 4.24, start_height: 1.43, profile: 'classic' };
    const { body } = await service.post('/bounce', { ...request, peak_height: 0.657 });
    assertLike(body.nearest, 1.43 + 1.28 / (2 * 2.28 ** 2));
    await service.solve('/bounce', { ...request, peak_height: body.nearest });
  });

  it('is left out if another field is also wrong, and that field is named', async () => {
    const request = { height: 3, apex_time: 0.5, min_height: 4, landing_height: 5 };
    assertProblem(await service.post('/jump', request),
      { field: 'min_height', nearest: undefined, detail: /not enough: landing_height 5/ });
  });

  it('works if it is a point above stacked solids, also with start_height', async () => {
    const solids = [[-900, 900.1], [2, 1]].map(([y, height]) => ({ x: -5, y, width: 9, height }));
    for (const [more, point] of [[{}, /\(0, 0\.1/], [{ start_height: 2.5 }, /\(0, 3\)/]]) {
      const request = { duration: 1, distance: 1, origin: [0, -800], level: { solids }, ...more };
      const { body } = await service.post('/bounce', request);
      assert.match(body.detail, point);
      const origin = /\((.*), (.*)\)/.exec(body.detail).slice(1);
      await service.solve('/bounce', { ...request, origin });
    }
  });
});
