// Tests /reach on the levels of real games, with each game's own movement constants.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { reach } from '../support/links.js';
import { withService } from '../support/suite.js';
import { games, noGames as skip } from '../tiled/games.js';
import { gameRequests, requestOf } from './games.js';
import { compareWithOracle } from './oracle.js';

const countReached = ({ goals }) => goals.filter(({ reached }) => reached).length;

withService('/reach in real games', (service) => {
  it('reaches all goals in four games, and fewer with a low jump', { skip }, async () => {
    for (const name of ['flame-1', 'flame-2', 'flixel-tiled', 'pirate-3']) {
      const game = games().find((candidate) => candidate.name === name);
      assert.equal(countReached(await reach(service, requestOf(game))), game.goals.length, name);
      assert.ok(countReached(await reach(service, requestOf(game, 1 / 3))) < game.goals.length,
        name);
    }
  });

  it('finds 99% of the surfaces and goals that the oracle reaches', { skip }, async (t) => {
    const total = { found: 0, missed: 0 };
    for (const [name, request] of gameRequests()) {
      const reply = await reach(service, request);
      const { found, missed, unmatched } = await compareWithOracle(service, request, reply);
      t.diagnostic(`${name}: ${countReached(reply)} of ${reply.goals.length} goals; ${
        missed.length} of the oracle's ${found} missed; ${unmatched.length} unmatched`);
      total.found += found;
      total.missed += missed.length + unmatched.length;
    }
    assert.ok(total.found > 50 && total.missed <= 0.01 * total.found, JSON.stringify(total));
  });
});
