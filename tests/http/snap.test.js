// Tests `snap` and the `nearest` free point: on worked examples, and against a brute-force search.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { bruteForce, POINT_SIZE } from '../support/standing.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';

const box = (x, y, width, height, more) => ({ x, y, width, height, ...more });
const jump = { height: 1, apex_time: 0.5, frames: false };
const floor = box(-20, -1, 40, 1);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

const COLUMNS = 8;
const ROWS = 6;

/** Returns a level of unit tiles, or of shapes at random places if it is not `isAligned`. */
function randomLevel({ below, between, chance, pick, maybe }, isAligned) {
  const shapeAt = (x, y, w, h) => pick([
    box(x, y, w, h), box(x, y, w, h), box(x, y, w, h),
    box(x, y, w, h, { one_way: pick([true, true, 'left', 'down']) }),
    { points: [[x, y], [x + w, y], [pick([x, x + w]), y + h]], one_way: chance(0.2) },
    { points: [[x, y], [x + w, y], [x + w / 2, y + h * pick([0.25, 1])]] },
  ]);
  const solids = isAligned
    ? times(COLUMNS * ROWS, (i) => shapeAt(i % COLUMNS, Math.floor(i / COLUMNS), 1, 1))
        .filter(() => chance(0.45))
    : times(4 + below(10), () =>
        shapeAt(between(0, 6), between(0, 4), between(0.3, 2.5), between(0.3, 2)));
  return { solids, bounds: maybe(box(0, 0, COLUMNS, ROWS)) };
}

/** Returns the level with y growing downward, if `up` is -1. */
function flipped({ solids, bounds }, up) {
  const flip = (shape) => (shape.points
    ? { ...shape, points: shape.points.map(([x, y]) => [x, up * y]) }
    : { ...shape, y: up < 0 ? -shape.y - shape.height : shape.y });
  const axis = up < 0 ? 'down' : 'up';
  return { solids: solids.map(flip), bounds: bounds && flip(bounds), y_axis: axis };
}

withService('snap and nearest', (service) => {
  const snap = async (origin, solids, more) => (await service.solve('/jump',
    { ...jump, level: { solids }, origin, snap: 'floor', ...more })).origin;

  it('moves the origin to the nearest floor, from the air or from inside a solid', async () => {
    const solids = [floor, box(4, 0, 2, 5), box(-8, 3, 2, 1, { one_way: true })];
    for (const [origin, body, expected] of [
      [[0.1, 2], [1, 2], [0.1, 0]],
      [[0.1, -0.5], [1, 2], [0.1, 0]],
      [[0.1, 0], [1, 2], [0.1, 0]],
      [[4.2, 1], [1, 2], [3.5, 0]],
      [[4.2, 1], [0, 0], [4, 0]],
      [[5.8, 4], [1, 2], [5.8, 5]],
      [[-7, 3.5], [1, 2], [-7, 4]],
      [[-7, 2], [1, 2], [-7, 0]], // Both floors are 2 away.
      [[-5, 4], [1, 2], [-5.51, 4]], // A hundredth of the body stays on the ledge.
      [[900, 900], [1, 2], [20.49, 0]],
    ]) {
      assertLike(await snap(origin, solids, { body }), { x: expected[0], y: expected[1] }, 1e-12);
    }
  });

  it('stands a point on a slope, and a box on its corner', async () => {
    const ramp = { points: [[0, 0], [10, 0], [10, 10]] };
    assertLike(await snap([4, 6], [ramp]), { x: 5, y: 5 }, 1e-12);
    assertLike(await snap([4, 6], [ramp], { body: [2, 2] }), { x: 4.5, y: 5.5 }, 1e-12);
    assertLike(await snap([4, 6], [{ points: [[0, 0], [10, 10]], open: true }]), { x: 5, y: 5 });
    // A face of 63° is a wall, and the inside of a concave polygon is no place to stand.
    const steep = { points: [[0, 0], [5, 0], [5, 10]] };
    assertLike(await snap([1, 2.5], [floor, steep]), { x: 0, y: 0 });
    const cup = { points: [[0, 0], [9, 0], [9, 9], [8, 9], [8, 3], [1, 3], [1, 9], [0, 9]] };
    assertLike(await snap([4, 1.2], [cup, box(3, 0.5, 2, 0.5)]), { x: 4, y: 3 });
  });

  it('stands at the foot of a one-way slope that rises from a one-way top', async () => {
    const solids = [box(-9, -1, 18, 1, { one_way: true }),
      { points: [[1, 0], [3, 0], [3, 2]], one_way: true }];
    const request = { ...jump, level: { solids }, body: [2, 1], snap: 'floor' };
    assertLike(await service.solve('/jump', request),
      { origin: { x: 0, y: 0 }, outcome: 'landed', end: { y: 0 } }, 0);
  });

  it('stays in the bounds and the rooms, unless there is no floor in them', async () => {
    const solids = [box(0, 0, 9, 1), box(0, 8, 9, 1)];
    const bounds = box(0, 0, 9, 9);
    assertLike(await snap([4, 8.5], solids), { y: 9 });
    assertLike(await snap([4, 8.5], [], { level: { solids, bounds } }), { y: 1 });
    const rooms = [{ ...bounds, name: 'A' }, box(9, 0, 9, 20, { name: 'B' })];
    assertLike(await snap([4, 8.5], [], { level: { solids, rooms, bounds: box(0, 0, 18, 20) } }),
      { y: 1 });
    assertLike(await snap([4, 8.5], [], { level: { solids: solids.slice(1), bounds } }), { y: 9 });
  });

  it('gives every solver the reply of the origin that it used', async () => {
    const level = { solids: [floor, box(0, 1, 4, 1)] };
    for (const [path, request, origin] of [
      ['/jump', { ...jump, fps: 9000, frames: true, horizontal_speed: -1 }, { x: 1, y: 0 }],
      ['/aim', { target: [-8, 0], speed: 20 }, { x: 1, y: 0 }],
      ['/throw', { velocity: [-1, 0] }, { x: 1, y: 0 }],
      // The start must not be in the slab overhead.
      ['/throw', { velocity: [-1, 0], start_height: 1.5 }, { x: 0, y: 0 }],
      ['/bounce', { distance: -5, duration: 2, start_height: 1.5 }, { x: 0, y: 0 }],
    ]) {
      const snapped = { ...request, level, origin: [1, 0.25], snap: 'floor' };
      const plain = { ...request, level, origin, snap: 'none' };
      const reply = await service.solve(path, plain);
      assert.equal(reply.origin, undefined);
      assert.deepEqual(await service.solve(path, snapped), { ...reply, origin });
      for (const format of ['csv', 'svg'].filter(() => !request.fps)) {
        assert.equal((await service.post(path, { ...snapped, format })).text,
          (await service.post(path, { ...plain, format })).text);
      }
    }
  });

  it('says why it cannot snap', async () => {
    const send = (more) => service.post('/jump', { ...jump, snap: 'floor', ...more });
    assertProblem(await send({}), { code: 'missing', field: 'level', detail: /snap needs/ });
    for (const solids of [[], [box(0, 0, 1, 1, { one_way: 'left' })]]) {
      assertProblem(await send({ level: { solids } }), { code: 'infeasible', field: 'snap' });
    }
    assertProblem(await send({ snap: 'wall' }), { field: 'snap', detail: /none, floor/ });
  });

  it('offers the nearest free point for an origin inside a solid', async () => {
    const level = { solids: [floor, box(4, 0, 2, 50)] };
    assertProblem(await service.post('/jump', { ...jump, level, origin: [4.2, 3], body: [1, 2] }),
      { code: 'infeasible', field: 'origin', nearest: { x: 3.5, y: 3 } });
    const start = { velocity: [1, 1], level: { solids: [box(-9, 5, 18, 4)] }, start_height: 6 };
    assertProblem(await service.post('/throw', start), { nearest: { x: 0, y: -1 } });
  });

  it('offers one for the start of a run, beside doors and within the edges', async () => {
    const character = { jump: { height: 2, apex_time: 0.3 }, run_speed: 5, body: [1, 2] };
    const level = {
      solids: [floor, box(4, 0, 2, 20), box(-20, 0, 1, 20)],
      bounds: box(-20, -1, 40, 21),
      markers: [box(10, 0, 2, 9, { name: 'RedDoor' }), box(8, 0, 1, 1, { name: 'RedKey' })],
    };
    for (const [start, x, y] of [
      [[4.2, 3], 3.5, 3], [[-19.9, 3], -18.5, 3], [[11.7, 0], 12.5, 0], [[4.2, 30], 3.5, 20],
    ]) {
      for (const path of ['/play', '/reach']) {
        const refusal = await service.post(path, { character, level, start });
        assertProblem(refusal, { code: 'infeasible', field: 'start' });
        assertLike(refusal.body.nearest, { x, y }, 0.011);
        await service.solve(path, { character, level, start: refusal.body.nearest });
      }
    }
  });

  /** Yields random levels, each with a body, the brute-force search and points to hover over. */
  function* randomCases(seed, count) {
    const random = seeded(seed);
    for (let i = 0; i < count; i++) {
      const isAligned = i % 2 === 0;
      const level = randomLevel(random, isAligned);
      const body = random.pick([[0, 0], [1, 1], [0.5, 1.5], [0.75, 0.75], [2, 1]]);
      const coordinate = (size) => (isAligned
        ? random.below(4 * size + 9) / 4 - 1
        : random.between(-1, size + 1));
      const points = times(40, () => ({ x: coordinate(COLUMNS), y: coordinate(ROWS) }));
      const up = random.pick([1, -1]);
      const flip = ({ x, y }) => ({ x, y: up * y });
      const hover = (path, fields, origins) => service.solve(path, {
        defaults: { ...fields, level: flipped(level, up), body, frames: false },
        items: origins.map((origin) => ({ origin: flip(origin) })),
      });
      const name = JSON.stringify({ level, body, up });
      yield { level, body, points, flip, hover, name, isAligned, lift: random.pick([0, 0, 0.7]) };
    }
  }
  const count = Number(process.env.ARCD_SNAP_LEVELS ?? 120);

  it('finds a floor that is as near as any that brute force finds', async () => {
    let checked = 0;
    for (const example of randomCases(1, count)) {
      const { level, body, points, flip, hover, name, lift, isAligned } = example;
      // The body may stick out over the top of the bounds at its start_height.
      const { placesAt } = bruteForce({ solids: level.solids }, body);
      const { fits } = bruteForce({ solids: [], bounds: level.bounds }, body);
      const all = times(14 * 64, (i) => placesAt(i / 64 - 2, lift)).flat();
      // Shapes at random places can leave a sliver of floor, of which a box cannot keep 0.01.
      const isSliver = (place) => !isAligned && ![-0.011, 0.011].some((dx) =>
        placesAt(place.x + dx, lift).some((other) => distance(other, place) < 0.02));
      const inBounds = all.filter((place) => fits(place.x, place.y) && !isSliver(place));
      if (!inBounds.length) continue;
      const request = { velocity: [0, 0], start_height: lift, max_time: 0.01, snap: 'floor' };
      const replies = await hover('/throw', request, points);
      for (const [i, point] of points.entries()) {
        assert.ok(replies[i].origin, `${replies[i].detail} in ${name}`);
        const found = flip(replies[i].origin);
        const where = `${JSON.stringify({ point, found, lift })} in ${name}`;
        const nearby = [0, -1e-3, 1e-3, -POINT_SIZE / 2, POINT_SIZE / 2]
          .flatMap((dx) => placesAt(found.x + dx, lift));
        assert.ok(nearby.some((place) => distance(place, found) < 3e-3 && fits(place.x, place.y)),
          `it cannot stand at ${where}`);
        const best = Math.min(...inBounds.map((place) => distance(place, point)));
        // A box keeps 0.01 from the end of a floor, which brute force does not.
        assert.ok(distance(found, point) < best + (body[0] ? 0.011 : 1e-3),
          `${best} is nearer than ${where}`);
        checked++;
      }
      // A body that stands somewhere lands there again after a hop.
      const origins = replies.map(({ origin }) => flip(origin));
      const hops = await hover('/jump', { height: 1e-3, gravity: 9 }, origins);
      for (const [i, { end, outcome }] of hops.entries()) {
        assert.ok(outcome === 'landed' && distance(flip(end), origins[i]) < 2e-3,
          `a hop from ${JSON.stringify(origins[i])} does not land there in ${name}`);
      }
    }
    assert.ok(checked > 30 * count);
  });

  it('finds a free point that is as near as any that brute force finds', async () => {
    let checked = 0;
    for (const { level, body, points, flip, hover, name } of randomCases(2, count / 2)) {
      const { fits } = bruteForce(level, body);
      const free = times(96 * 88, (i) => ({ x: (i % 96) / 8 - 2, y: Math.floor(i / 96) / 8 - 2 }))
        .filter(({ x, y }) => fits(x, y));
      const replies = await hover('/jump', jump, points);
      const refused = points.map((point, i) => [point, replies[i]]).filter(([, { code }]) => code);
      const offered = refused.map(([, { nearest }]) => flip(nearest));
      for (const [i, [point]] of (free.length ? refused : []).entries()) {
        const best = Math.min(...free.map((place) => distance(place, point)));
        assert.ok(distance(offered[i], point) < best + 0.011,
          `${best} is nearer than ${JSON.stringify([point, offered[i]])} in ${name}`);
        checked++;
      }
      for (const reply of await hover('/jump', jump, offered)) assert.ok(!reply.code, name);
    }
    assert.ok(checked > 3 * count);
  });
});
