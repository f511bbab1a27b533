// Tests that the tests' own game and /play agree on all that a level can have. The game is what
// proves /reach's playthroughs, so it must know slopes, edges and exits as well as tiles.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { loadGame } from '../support/playthrough.js';
import { seeded, times } from '../support/random.js';
import {
  COLUMNS, randomAdvancedInputs, randomInputs, randomRoom, reflect, ROWS,
} from '../support/runs.js';
import { withService } from '../support/suite.js';
import { ADVANCED_MIXES, advancedMoves, character, MIXES } from './characters.js';

const PLAIN_COUNT = 500 * Number(process.env.SCALE ?? 1);
const ADVANCED_COUNT = PLAIN_COUNT / 2;

/** Returns a polygon or a line within one tile: a slope, a steep face, or any triangle. */
function randomPolygon(random, { x, y, width: size }) {
  const corners = random.pick([
    [[0, 0], [1, 0], [1, 1]],
    [[0, 0], [1, 0], [1, 0.5]],
    [[0, 0], [1, 0], [1, 1], [0, 0.5]],
    [[0.5, 0], [1, 0], [1, 1]],
    [[0, 1], [1, 1], [1, 0]],
    [[0, 0], [1, 0], [0.5, 1]],
    times(3, () => [random.between(0, 1), random.between(0, 1)]),
  ]);
  const isMirrored = random.chance(0.5);
  const points = corners.map(([u, v]) => [x + size * (isMirrored ? 1 - u : u), y + size * v]);
  return { points, open: random.maybe(true, 0.1) };
}

/** Returns a /play request for a room in which some of the tiles have become polygons. */
function randomRequest(random, isAdvanced) {
  const rules = character(random, random.below(MIXES));
  const { height, apex_time: apexTime } = rules.jump;
  const size = height / random.pick([2, 3, random.between(1.5, 4)]);
  const body = [size * random.pick([0.5, 0.625, 1]), size * random.pick([0.75, 1, 1.25, 2])];
  const room = randomRoom(random, size, 2 * height / apexTime);
  const reshape = (shape) => (shape.y > 0 && !shape.one_way && random.chance(0.6)
    ? randomPolygon(random, shape)
    : shape);
  room.level.solids = room.level.solids.map((solid) =>
    ({ ...reshape(solid), one_way: solid.one_way ?? random.maybe(true, solid.y > 0 ? 0.1 : 0) }));
  room.level.hazards = room.level.hazards.map(reshape);
  room.springs = room.springs.map((spring) =>
    (random.chance(0.5) ? spring : { at: spring.at, height: 1.5 * height }));
  room.goals.push([random.below(COLUMNS) * size, random.below(ROWS) * size]);

  const mix = isAdvanced ? 1 + random.below(ADVANCED_MIXES - 1) : 0;
  const inputs = (mix ? randomAdvancedInputs : randomInputs)(random, 400);
  const request = reflect({ ...room, inputs }, 1, random.pick([1, -1]));
  const edge = () => random.maybe(random.pick(['wall', 'open', 'death', 'exit']), 0.3);
  return {
    ...request,
    character: { ...rules, ...isAdvanced && advancedMoves(random, mix, rules), body },
    fps: random.pick([30, 60]),
    exit_mode: random.maybe('interact'),
    edges: { left: edge(), right: edge(), top: edge(), bottom: edge() },
  };
}

withService('/play and the tests\' game', (service) => {
  it('agree on every frame among polygons, with every kind of edge and exit', async (t) => {
    const random = seeded(Number(process.env.SEED ?? 1));
    const outcomes = { playing: 0, finished: 0, hazard: 0, fell: 0 };
    const moves = { wall_jump: 0, dash: 0, drop_through: 0, ledge_grab: 0 };
    for (let i = 0; i < PLAIN_COUNT + ADVANCED_COUNT; i++) {
      const request = randomRequest(random, i >= PLAIN_COUNT);
      const reply = await service.solve('/play', { ...request, decimals: 10 });
      const game = (await loadGame(service, request))(request);
      try {
        for (const [frame, { x, y }] of game.frames.slice(0, reply.frames.length).entries()) {
          const other = reply.frames[frame];
          assert.ok(Math.hypot(x - other.x, y - other.y) <= 1e-6 * request.character.jump.height,
            `frame ${frame} is ${x}, ${y}, not ${other.x}, ${other.y}`);
        }
        assert.deepEqual([game.outcome, game.frames.length], [reply.outcome, reply.frames.length]);
        const goals = reply.events.filter(({ kind }) => kind === 'goal');
        assert.deepEqual(game.goals, new Map(goals.map(({ index, frame }) => [index, frame])));
      } catch (error) {
        assert.fail(`${error.message}\n${JSON.stringify(request)}`);
      }
      outcomes[reply.outcome]++;
      for (const { kind } of reply.events) if (kind in moves) moves[kind]++;
    }
    const counts = { ...outcomes, ...moves };
    t.diagnostic(JSON.stringify(counts));
    assert.ok(Object.values(counts).every((count) => count >= 20), JSON.stringify(counts));
  });
});
