// Tests what must hold for every run of /play, on seeded random rooms with slopes and polygons.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { character, MIXES } from '../controller/characters.js';
import { seeded, times } from '../support/random.js';
import { COLUMNS, randomInputs, randomRoom, reflect, ROWS } from '../support/runs.js';
import { assertLike, withService } from '../support/suite.js';

const RUNS = Number(process.env.RUNS ?? 400);
const SEED = Number(process.env.SEED ?? 1);
const ENGINES = ['explicit_euler', 'semi_implicit_euler', 'verlet', 'matter', 'godot3_rigid'];

/** Returns a ramp or a spike whose corners are on the grid, or a star with random corners. */
function randomPolygon(random, size) {
  const [column, row] = [random.below(COLUMNS), random.pick([1, 1, 1, random.below(ROWS - 3)])];
  const [width, height] = [random.pick([1, 1, 2, 3]), random.pick([0.5, 1, 1, 2, 3, -1])];
  const count = 5 + random.below(6);
  const star = () => times(count, (i) => {
    const radius = random.between(0.2, 1) * (i % 2 ? 1 : 2);
    return [Math.cos, Math.sin].map((f) => radius * f(2 * Math.PI * i / count));
  });
  const corners = random.pick([
    () => [[0, 0], [width, 0], [width, height]],
    () => [[0, 0], [width, 0], [0, height]],
    () => [[0, 0], [width, 0], [width / 2, height]],
    () => [[0, 0], [2 * width, 0], [2 * width, height + 1], [width, 0.25], [0, height + 1]],
    star,
  ])();
  return {
    points: corners.map(([x, y]) => [(column + x) * size, (row + y) * size]),
    ...random.pick([{}, {}, {}, {}, { one_way: true }, { open: true }]),
  };
}

const cornersOf = ({ points, x, y, width, height }) =>
  points ?? [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];

/** Whether a line segment has a point in a box, by clipping it to each pair of sides. */
function crossesBox(from, to, low, high) {
  let [enter, exit] = [0, 1];
  for (const axis of [0, 1]) {
    const span = to[axis] - from[axis];
    if (!span && (from[axis] < low[axis] || from[axis] > high[axis])) return false;
    const ends = span ? [low, high].map((side) => (side[axis] - from[axis]) / span) : [0, 1];
    [enter, exit] = [Math.max(enter, Math.min(...ends)), Math.min(exit, Math.max(...ends))];
  }
  return enter <= exit;
}

/** Whether a body is more than `depth` inside a solid. A body with no size is tested as a point. */
function isInside(solid, { x, y }, [width, height], depth) {
  const corners = cornersOf(solid);
  const edges = corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]])
    .slice(0, solid.open ? -1 : undefined);
  const [low, high] = [[x - width / 2, y], [x + width / 2, y + height]];
  const crossesBody = (inset) => edges.some(([from, to]) =>
    crossesBox(from, to, low.map((value) => value + inset), high.map((value) => value - inset)));
  if (width && crossesBody(depth)) return true;
  if (solid.open || (!width && crossesBody(-depth))) return false;
  const middle = y + height / 2;
  return edges.filter(([[x1, y1], [x2, y2]]) =>
    (y1 > middle) !== (y2 > middle) && x < x1 + (x2 - x1) * (middle - y1) / (y2 - y1))
    .length % 2 === 1;
}

function randomRequest(random) {
  const rules = character(random, random.below(MIXES));
  const { height, apex_time: apexTime } = rules.jump;
  const size = height / random.pick([2, 3, 3, random.between(1.5, 4)]);
  const body = random.chance(0.15)
    ? [0, 0]
    : [size * random.pick([0.5, 0.625, 1]), size * random.pick([0.75, 1, 2])];
  const room = randomRoom(random, size, 2 * height / apexTime);
  const spots = [room.start, ...room.passages.map(({ to }) => to)];
  const polygons = times(12, () => randomPolygon(random, size)).filter((polygon) =>
    spots.every(([x, y]) => !isInside(polygon, { x, y }, [size, 2 * size], -size / 8)));
  const tiles = room.level.solids.filter(({ y }) => y === 0 || random.chance(0.3));
  return {
    ...room,
    level: { ...room.level, solids: [...tiles, ...polygons] },
    character: { ...rules, body },
    inputs: randomInputs(random, 400),
    fps: random.pick([3, 10, 30, 60, 60, 144]),
    engine: random.maybe(random.pick(ENGINES), 0.2),
    exit_mode: random.pick(['touch', 'interact']),
    decimals: 10,
  };
}

withService('every run of /play', (service) => {
  /** Calls `check` with each random request and its reply, and shows the request if that fails. */
  async function forEachRun(seed, check) {
    const random = seeded(1000 * SEED + seed);
    for (let i = 0; i < RUNS; i++) {
      const request = randomRequest(random);
      try {
        await check(request, await service.solve('/play', request), random);
      } catch (error) {
        assert.fail(`${error.message.slice(0, 600)}\n${JSON.stringify(request)}`);
      }
    }
  }

  it('keeps the body out of every solid', async (test) => {
    let framesOnSlopes = 0;
    await forEachRun(1, ({ level, character: { body, jump } }, { frames }) => {
      const solids = level.solids.filter((solid) => !solid.one_way);
      for (const [i, frame] of frames.entries()) {
        const index = solids.findIndex((solid) => isInside(solid, frame, body, 1e-7 * jump.height));
        assert.ok(index < 0, `frame ${i} is inside ${JSON.stringify(solids[index])}`);
        framesOnSlopes += i > 0 && !frame.vy && !frames[i - 1].vy && frame.y !== frames[i - 1].y;
      }
    });
    test.diagnostic(`${framesOnSlopes} frames walked on slopes`);
    assert.ok(framesOnSlopes > 5 * RUNS);
  });

  it('is mirrored by a mirrored request, and the same with y downward', () =>
    forEachRun(2, async (request, reply, random) => {
      const [xSign, ySign] = random.pick([[-1, 1], [-1, 1], [1, -1], [-1, -1]]);
      const mirrored = await service.solve('/play', reflect(request, xSign, ySign));
      const flip = ({ x, y }) => ({ x: xSign * x, y: ySign * y });
      assertLike(mirrored, {
        frames: reply.frames.map(flip),
        events: reply.events.map((event) => ({ ...event, ...flip(event) })),
        outcome: reply.outcome,
      }, 1e-7 * request.character.jump.height);
    }));

  it('does not depend on the order of the solids', () =>
    forEachRun(3, async (request, reply) => {
      const level = { ...request.level, solids: request.level.solids.toReversed() };
      assert.deepEqual(await service.solve('/play', { ...request, level }), reply);
    }));

  it('can be cut in two and continued from its state', () =>
    forEachRun(4, async (request, whole, random) => {
      const single = request.inputs.flatMap((input) =>
        times(input.frames, () => ({ ...input, frames: 1 })));
      // Half of the cuts are at an event, where the state has the most to remember.
      const cut = random.chance(0.5)
        ? random.below(single.length)
        : random.pick([...whole.events, whole.end]).frame;
      const first = await service.solve('/play', { ...request, inputs: single.slice(0, cut) });
      const second = await service.solve('/play',
        { ...request, start: undefined, state: first.state, inputs: single.slice(cut) });
      assert.deepEqual(second.frames[0], first.frames.at(-1));
      assert.deepEqual([...first.frames, ...second.frames.slice(1)], whole.frames);
      assert.deepEqual([...first.events, ...second.events], whole.events);
      assert.deepEqual([second.outcome, second.state], [whole.outcome, whole.state]);
    }));

  it('peaks where /jump says if the button is held, with or without an engine', async () => {
    const random = seeded(SEED);
    for (let mix = 0; mix < MIXES; mix++) {
      const rules = character(random, mix);
      const { height } = rules.jump;
      const fps = random.pick([7, 30, 50, 60, 144]);
      const engine = random.maybe(random.pick([...ENGINES, 'box2d3', 'rapier', 'chipmunk']), 0.4);
      // The jump starts from level ground or from a slope.
      const rise = random.pick([0, 0.3, -1]) * height;
      const ground = { points: [[-height, -rise], [height, rise], [0, -9 * height]] };
      const { frames } = await service.solve('/play', {
        character: { ...rules, body: [0, 0] }, level: { solids: [ground] }, start: [0, 0],
        inputs: { frames: 3 * fps, jump: true }, fps, engine, decimals: 10,
      });
      const jump = await service.solve('/jump',
        { ...rules.jump, release: undefined, fps, engine, decimals: 10 });
      const context = JSON.stringify({ rules, fps, engine });
      assertLike(Math.max(...frames.map(({ y }) => y)) - frames[0].y,
        engine ? jump.engine.peak : jump.apex.y, 1e-8 * height, context);
      for (const [i, { y }] of (engine ? jump.engine.frames.slice(0, -1) : []).entries()) {
        assertLike(frames[i]?.y - frames[0].y, y, 1e-8 * height, `frame ${i} of ${context}`);
      }
    }
  });
});
