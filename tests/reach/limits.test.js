// The largest searches, under a cap on memory and time.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { startCapped } from '../support/capped.js';
import { dice, times } from '../support/random.js';
import { assertProblem } from '../support/suite.js';
import { platforms, RUNNER } from './levels.js';

function capped(title, check) {
  it(title, async (t) => {
    const service = await startCapped();
    t.after(() => service.stop());
    await check((request) =>
      service.post('/reach', { character: RUNNER, start: [0, 0], format: 'text', ...request }));
    t.diagnostic(`${service.assertPeak()} MiB`);
  });
}

const airJumps = (count) => ({ ...RUNNER, air_jumps: times(count, () => ({ height: 52 })) });

capped('searches a map of 1,000 × 1,000 tiles of platforms', async (ask) => {
  const level = platforms(dice(1), 1000, 1000);
  assert.ok(level.solids.length >= 44000, 'as many as docs/reach.md says');
  const { text } = await ask({ level, exit: { x: 15000, y: 15900, width: 999, height: 99 } });
  const [, reached, all] = /^Complete: .*; (\d+) of (\d+) surfaces/.exec(text) ?? assert.fail(text);
  assert.ok(all === String(level.solids.length) && reached > 0.99 * all, text);
});

capped('refuses too many floors for the air jumps, before it searches', async (ask) => {
  const reply = await ask({ level: platforms(dice(1), 1000, 1000), character: airJumps(1) });
  assertProblem(reply, { code: 'limit', field: 'level', detail: /12000 with 1 air jump/ });
});

capped('refuses a slope, a ladder or a fall that is too long for the jump', async (ask) => {
  const floor = { x: -9, y: -9, width: 99, height: 9 };
  for (const request of [
    { level: { solids: [floor, { points: [[99, 0], [1e8, 1e8], [1e8, 0]] }] } },
    { level: { solids: [floor], ladders: [{ x: 0, y: 0, width: 9, height: 1e8 }] } },
    { level: { solids: [floor, { ...floor, y: -1e8 }] }, character: airJumps(8) },
  ]) assertProblem(await ask(request), { code: 'limit', field: 'level' });
});
