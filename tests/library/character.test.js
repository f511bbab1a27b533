// Tests that a character which the library steps does what /play says, in every frame.
import assert from 'node:assert/strict';
import { before, it } from 'node:test';
import { ADVANCED_MIXES, advancedMoves, character, MIXES } from '../controller/characters.js';
import { readSource } from '../shipping/support.js';
import { randomDungeon, requestFor, solveDungeon } from '../support/dungeons.js';
import { randomFixtureLevel } from '../support/fixture-runs.js';
import { seeded, times } from '../support/random.js';
import { randomAdvancedInputs, randomRoom, reflect } from '../support/runs.js';
import { assertLike, withService } from '../support/suite.js';
import { playLoaded, playTyped, runStatements } from './program.js';
import { installWithMake } from './support.js';

withService('a character of the library', (service) => {
  let installed;
  before(() => (installed = installWithMake()));

  /** Plays each request in both ways and compares them. Returns the library's runs. */
  async function compare(requests, translate) {
    const runs = runStatements(installed, requests.map(translate));
    assert.equal(runs.length, requests.length);
    for (const [index, request] of requests.entries()) {
      const { status, body } = await service.post('/play', { ...request, decimals: 12 });
      const expected = status === 200
        ? {
            outcome: body.outcome,
            warnings: body.warnings,
            frames: body.frames.map((frame, number) => ({
              ...frame,
              events: body.events.filter((event) => event.frame === number)
                .map(({ kind, name = '', index: item = -1 }) => ({ kind, name, index: item })),
            })),
          }
        : { code: body.code, field: body.field };
      assertLike(runs[index], expected, 1e-10, `run ${index}`);
    }
    return runs.filter((run) => run.frames);
  }

  function assertHappened(runs, kinds) {
    const seen = new Set(runs.flatMap((run) => run.frames).flatMap((frame) => frame.events)
      .map((event) => event.kind));
    assert.deepEqual(kinds.filter((kind) => !seen.has(kind)), []);
  }

  it('matches /play from typed definitions, with every move and either y axis', async () => {
    const random = seeded(2501);
    const runs = await compare(times(200, () => {
      const rules = character(random, random.below(MIXES));
      const size = rules.jump.height / random.pick([2, 3, random.between(1.5, 4)]);
      const moves = advancedMoves(random, random.below(ADVANCED_MIXES), rules);
      const request = {
        ...randomRoom(random, size, 1),
        character: { ...rules, ...moves, body: [size * random.pick([0.5, 1]), size] },
        inputs: randomAdvancedInputs(random, 300),
      };
      const { level, start, inputs } = reflect(request, 1, random.pick([1, -1]));
      return { level, start, inputs, character: request.character, fps: random.maybe(50) };
    }), playTyped);
    assertHappened(runs, ['jump', 'air_jump', 'wall_jump', 'dash', 'drop_through', 'ledge_grab',
      'land', 'ceiling', 'ladder', 'hazard', 'fell']);
  });

  it('matches /play from JSON, among doors, platforms, springs and passages', async () => {
    const random = seeded(2502);
    const runs = await compare(times(200, () =>
      ({ ...randomFixtureLevel(random), inputs: randomAdvancedInputs(random, 300) })), playLoaded);
    assertHappened(runs, ['goal', 'exit', 'key', 'door', 'spring', 'passage']);
  });

  it('finishes each level with the playthrough that /reach found', async () => {
    const random = seeded(2503);
    const cave = {
      level: await service.solve('/level', readSource('api/examples/cave.tmx')),
      character: JSON.parse(readSource('api/examples/hero.json')),
      exit: 'Door',
    };
    const dungeons = times(30, () => randomDungeon(random))
      .filter((dungeon) => solveDungeon(dungeon, 'touch').complete)
      .map((dungeon) => requestFor(dungeon, 'touch'));
    const plays = [];
    for (const request of [cave, { ...cave, goals: 'Coin', exit_mode: 'interact' }, ...dungeons]) {
      const { playthrough } = await service.solve('/reach', request);
      plays.push({ ...request, inputs: playthrough.inputs });
    }
    const runs = await compare(plays, playLoaded);
    assertHappened(runs, ['goal', 'key', 'door']);
    assert.deepEqual(runs.map((run) => run.outcome), plays.map(() => 'finished'));
  });
});
