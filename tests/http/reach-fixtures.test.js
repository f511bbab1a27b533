// Tests /reach on seeded random levels with doors, moving platforms, gates and advanced moves.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { randomDungeon, requestFor, solveDungeon } from '../support/dungeons.js';
import { randomCrossing } from '../support/fixture-runs.js';
import { reach } from '../support/links.js';
import { replayCounts } from '../support/playthrough.js';
import { seeded } from '../support/random.js';
import { reflect } from '../support/runs.js';
import { withService } from '../support/suite.js';
import { Tally } from '../support/tally.js';

const SCALE = Number(process.env.SCALE ?? 1);
const SEED = Number(process.env.SEED ?? 1);

withService('/reach among doors and platforms', (service) => {
  it('gives runs that replay on the generated controller', async (test) => {
    const random = seeded(SEED);
    const tally = new Tally();
    for (let i = 0; i < 8 * SCALE; i++) {
      const request = reflect(randomCrossing(random), random.pick([1, -1]), random.pick([1, -1]));
      const { inGame } = replayCounts;
      const reply = await reach(service, request).catch(({ message }) =>
        assert.fail(`${message.slice(0, 600)}\n${JSON.stringify(request)}`));
      assert.equal(replayCounts.inGame, inGame + 1, 'the run was played only through /play');
      const { moves = [] } = reply.playthrough;
      tally.add('ride', moves.includes('ride'));
      tally.add('advanced move', moves.some((move) => move !== 'ride' && move !== 'air_jump'));
      tally.add('complete', reply.complete);
    }
    tally.assertAtLeast(test, { 'complete': 4, 'ride': 3, 'advanced move': 1 }, SCALE);
  });

  it('agrees with a search over all sets of keys, where every move is easy', async (test) => {
    const random = seeded(SEED);
    const tally = new Tally();
    for (let i = 0; i < 200 * SCALE; i++) {
      const dungeon = randomDungeon(random);
      const exitMode = random.pick(['touch', 'interact']);
      const request = requestFor(dungeon, exitMode);
      const { complete, reached } = solveDungeon(dungeon, exitMode);
      const reply = await reach(service, request);
      const things = [...reply.goals, ...reply.keys ?? []];
      assert.deepEqual(
        [reply.complete, things.filter((thing) => thing.reached).map(({ name }) => name)],
        [complete, things.map(({ name }) => name).filter((name) => reached.has(name))],
        `the verdict is wrong for ${JSON.stringify(request)}`);

      const opensDoor = [...reached].some((name) => name.startsWith('door'));
      tally.add('complete', complete && opensDoor);
      tally.add('a key is missed', reply.keys?.some((key) => !key.reached) ?? false);
      tally.add('not in one run', !complete && reply.goals.every((goal) => goal.reached));
    }
    const least = { 'complete': 20, 'a key is missed': 20, 'not in one run': 3 };
    tally.assertAtLeast(test, least, SCALE);
  });
});
