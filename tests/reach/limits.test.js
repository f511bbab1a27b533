// Tests the largest /reach searches, on a service whose memory and CPU time are limited.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { startCapped } from '../support/capped.js';
import { seeded, times } from '../support/random.js';
import { assertProblem } from '../support/suite.js';
import { platforms, RUNNER } from './levels.js';

/**
 * Declares a test that has its own limited service, and checks the peak memory afterwards. `check`
 * receives two functions that post to /reach: post(request) and postBatch(defaults, items).
 */
function itWithCaps(title, check) {
  it(title, async (t) => {
    const service = await startCapped();
    t.after(() => service.stop());
    const common = { character: RUNNER, start: [0, 0] };
    await check((request) => service.post('/reach', { ...common, format: 'text', ...request }),
      (defaults, items) => service.post('/reach', { defaults: { ...common, ...defaults }, items }));
    t.diagnostic(`${service.assertPeak()} MiB`);
  });
}

const floor = { x: -9, y: -9, width: 99, height: 9 };
const runnerWithAirJumps = (count) =>
  ({ ...RUNNER, air_jumps: times(count, () => ({ height: 52 })) });

itWithCaps('searches a map of 1,000 × 1,000 tiles of platforms', async (post) => {
  const level = platforms(seeded(1), 1000, 1000);
  assert.ok(level.solids.length >= 44000, 'the map is smaller than docs/reach.md says');
  const { text } = await post({ level, exit: { x: 15000, y: 15900, width: 999, height: 99 } });
  const [, reached, all] = /^Complete: .*; (\d+) of (\d+) surfaces/.exec(text) ?? assert.fail(text);
  assert.ok(all === String(level.solids.length) && reached > 0.99 * all, text);
});

itWithCaps('refuses a level with too many floors for air jumps, before searching', async (post) => {
  const reply
    = await post({ level: platforms(seeded(1), 1000, 1000), character: runnerWithAirJumps(1) });
  assertProblem(reply, { code: 'limit', field: 'level', detail: /12000 with 1 air jump/ });
});

itWithCaps('refuses a slope or a ladder that is too long to search', async (post) => {
  for (const request of [
    { level: { solids: [floor, { points: [[99, 0], [1e8, 1e8], [1e8, 0]] }] }, exit: [1e8, 1e8] },
    { level: { solids: [floor], ladders: [{ x: 0, y: 0, width: 9, height: 1e8 }] } },
  ]) assertProblem(await post(request), { code: 'limit', field: 'level' });
});

itWithCaps('follows a fall of eight minutes, with eight air jumps to try', async (post) => {
  const level = { solids: [floor, { ...floor, y: -1e8 }] };
  const { text } = await post({ level, character: runnerWithAirJumps(8) });
  assert.match(text, /2 of 2 surfaces, 1 trap/);
});

itWithCaps('counts a level\'s parsed JSON against the search\'s memory limit', async (post) => {
  const solids = [floor, { points: [[99, 0], [1e8, 1e8], [1e8, 0]] }];
  const layers = times(2e6, () => 0);
  assertProblem(await post({ level: { solids, layers }, exit: [1e8, 1e8] }),
    { code: 'limit', field: 'level', detail: /takes 12\d MiB when it is parsed.*208 MiB/ });
});

itWithCaps('still searches a small level whose JSON is that large', async (post) => {
  const { text } = await post({ level: { solids: [floor], layers: times(2e6, () => 0) } });
  assert.match(text, /^No goals/);
});

/** Returns a row of platforms that the character can jump along, each with a coin on it. */
const platformRow = (count) => ({
  solids: times(count, (i) => ({ x: 48 * i - 9, y: -9, width: 24, height: 9 })),
  markers: times(count, (i) => ({ name: 'Coin', x: 48 * i, y: 1, width: 4, height: 4 })),
});

itWithCaps('limits routes to 2,000,000 links, also across a batch', async (post, postBatch) => {
  assertProblem(await post({ level: platformRow(8000), goals: 'Coin', format: 'json' }),
    { code: 'limit', field: 'goals', detail: /2000000 links/ });
  // The route to coin n has at most n links, counting from 0. One item with 1,500 coins therefore
  // needs at most 1,124,250 links and fits, but twenty items do not.
  const { body, text }
    = await postBatch({ level: platformRow(1500), goals: 'Coin' }, times(20, () => ({})));
  const links = body.flatMap(({ goals }) => goals ?? []).map(({ route }) => route.length);
  assert.ok(body[0].complete && body.at(-1).code === 'limit' && text.length < 20e6);
  assert.ok(links.reduce((sum, count) => sum + count) <= 2e6);
});

itWithCaps('finds 1,000 long names among 10,000 markers within its budget', async (post) => {
  const nameOf = (i) => `${'coin_'.repeat(50)}${i}`;
  const markers = times(10000, (i) => ({ name: nameOf(i), x: 9, y: 1 }));
  const { text } = await post({ level: { solids: [floor], markers }, goals: times(1000, nameOf) });
  assert.match(text, /^Complete: 1000 of 1000 goals/);
});

itWithCaps('refuses goal names that match too many places or too much text', async (post) => {
  const coins = times(10000, () => ({ name: 'a', x: 9, y: 1 }));
  assertProblem(await post({ level: { solids: [floor], markers: coins }, goals: 'a,'.repeat(1e6) }),
    { code: 'limit', field: 'goals.0', detail: /20000 places/ });
  const markers = [{ name: 'x'.repeat(2e6), class: 'a', x: 9, y: 1 }];
  assertProblem(await post({ level: { solids: [floor], markers }, goals: 'a,'.repeat(1e4) }),
    { code: 'limit', detail: /places is more work than the limit/ });
});
