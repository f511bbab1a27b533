// Tests the solvers on level geometry that is easy to get wrong: corners, ceilings, ledges, and
// platforms that a jump misses.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, withService } from '../support/suite.js';

const box = (x, y, width, height) => ({ x, y, width, height });
const oneWay = (...sides) => ({ ...box(...sides), one_way: true });
const shape = (...numbers) =>
  ({ points: numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]])) });
const line = (...numbers) => ({ ...shape(...numbers), open: true });

const floor = box(-9, -1, 30, 1);
const step = shape(0, 0, 32, 0, 32, 32, 16, 32, 16, 16, 0, 16);

withService('solving in a level', (service) => {
  const jump = (solids, request) => service.solve('/jump', { ...request, level: { solids } });

  /**
   * Solves a jump with y = 12·t - 12·t² for a 1 × 1 body, which meets a wall at x = 1 after 0.125
   * s.
   */
  const standardJump = (solids, more) => jump([floor, ...solids],
    { height: 3, apex_time: 0.5, horV: 4, body: [1, 1], ...more });

  it('keeps a point out of a concave polygon at its corner', async () => {
    const origin = [16, 16];
    assertLike(await jump([step], { height: 8, apex_time: 0.4, horV: 32, origin }),
      { outcome: 'landed', end: { t: 0.8, x: 16, y: 16 } });
    const shot = { origin, target: [28, 24], level: { solids: [step] } };
    assertLike(await service.solve('/aim', shot), { solutions: [{ outcome: 'blocked' }] });
  });

  it('treats a polygon as the same shape in rectangles', async () => {
    const request = { height: 40, apex_time: 0.5, horV: 16, origin: [4, -8] };
    const hook = shape(0, 32, 16, 32, 16, 16, 8, 16, 8, 24, 0, 24);
    const { outcome, end } = await jump([box(0, 24, 16, 8), box(8, 16, 8, 8)], request);
    assert.equal(outcome, 'fell');
    assertLike(await jump([hook], request), { outcome, end });
  });

  it('keeps a point inside lines that share a vertex', async () => {
    const lines = [line(-2, 0, 2, 0), line(2, 0, 2, 2), line(2, 2, -2, 2), line(2, 2, 4, 4)];
    assertLike(await jump(lines, { height: 3, apex_time: 0.5, horV: 40 }),
      { outcome: 'landed', apex: { x: 2, y: 2 }, end: { x: 2, y: 0 } });
  });

  it('ends a rise at once under a sloped ceiling', async () => {
    const { segments, collisions } = await jump(
      [box(-100, -16, 200, 16), shape(-40, 84, 44, 0, 44, 84)],
      { height: 40, apex_time: 0.4, horV: 128, body: [8, 16], events: [{ time: 0.2, height: 32 }] },
    );
    assertLike(collisions, [{ kind: 'ceiling' }, { kind: 'ceiling', t: 0.2 }, { kind: 'floor' }]);
    for (const { vx, vy } of segments.slice(1)) assert.ok(vx >= 0 && vx <= 128 && vy <= 0);
  });

  it('falls past a one-way top that it only touches, on either side', async () => {
    for (const side of [1, -1]) {
      const x = side > 0 ? 16 : -32;
      const solids = [box(x, 0, 16, 16), box(x, 16, 16, 16), oneWay(x, -16, 16, 16)];
      const request = { height: 16, apex_time: 0.4, body: [16, 16] };
      assertLike(await jump(solids, { ...request, horV: 80 * side, origin: [8 * side, 0] }),
        { outcome: 'fell' });
    }
  });

  it('solves a jump that starts with the head touching a ceiling', async () => {
    const request = { height: 1.4, apex_time: 0.5, body: [1.6, 1.6], origin: [0.63, 0.7] };
    assertLike(await jump([box(0.3, 2.3, 1.6, 1.6)], request),
      { outcome: 'fell', duration: 0, collisions: [{ kind: 'ceiling' }] });
  });

  it('balances a point on a symmetric spike', async () => {
    assertLike(await jump([shape(-1, -9, 1, -9, 0, -1)], { height: 3, apex_time: 0.5 }),
      { outcome: 'landed', collisions: [{ x: 0, y: -1, normal: { x: 0, y: 1 }, kind: 'floor' }] });
  });

  it('does not stop a throw at bounces that are too small to tell from the floor', async () => {
    const level = { solids: [box(-100, -47, 320, 16)] };
    const bounce = { duration: 13, distance: 15, restitution: 0.2384, origin: [48, -31], level };
    assertLike(await service.solve('/bounce', bounce), { outcome: 'clear', bounce_count: 15 });
  });

  it('detects a start inside a many-sided polygon, and lands where many lines meet', async () => {
    const circle = (radius) => Array.from({ length: 200 }, (_, i) =>
      [radius * Math.cos(i * Math.PI / 100), radius * Math.sin(i * Math.PI / 100)]);
    const request = { height: 3, apex_time: 0.5, level: { solids: [{ points: circle(10) }] } };
    assert.match((await service.post('/jump', request)).body.detail, /solid 0;.*\(0, 10\)/);
    assertLike(await service.solve('/jump', { ...request, origin: [5, 9] }), { outcome: 'landed' });

    const spokes = circle(10).map(([x, y]) => line(0, 0, x, y));
    assertLike(await jump(spokes, { height: 3, apex_time: 0.5, origin: [0.001, 5] }),
      { outcome: 'landed', end: { x: 0, y: 0 } });
  });

  for (const [name, solids, more, expected] of [
    ['that it misses by a little', [box(1, 0, 5, 3.1)], {}, [0.1, false, true]],
    ['of two tiles', [box(1, 0, 5, 2), box(1, 2, 5, 1.5)], {}, [0.5, false, true]],
    ['that it slides over', [box(1, 0, 5, 2.5)], {}, [0, true, true]],
    ['of exactly its height', [box(1, 0, 5, 3)], {}, [0, true, true]],
    ['under a ceiling', [box(1, 0, 5, 5), box(-9, 5, 20, 1)], {}, [2, false, false]],
    ['that goes on through a ceiling', [box(1, 0, 5, 9), box(-9, 5, 20, 1)], {}, [2, false, false]],
    ['with no room on top', [box(1, 0, 5, 3.5), box(-9, 4, 20, 1)], {}, [0.5, false, false]],
    ['with a slot that it fits', [box(1, 0, 5, 3.25), box(1, 4.25, 5, 9)], {}, [0.25, false, true]],
    [
      'that it jumps away from',
      [box(1, 0, 5, 4)], { events: [{ time: 0.25, height: 3, horV: -4 }] }, [1.75, false, true],
    ],
    [
      'that a second jump clears',
      [box(1, 0, 9, 4)], { events: [{ time: 0.5, height: 2 }] }, [0, true, true],
    ],
  ]) {
    it(`explains a wall ${name}`, async () => {
      const [shortBy, cleared, ledge] = expected;
      assertLike((await standardJump(solids, more)).collisions[0],
        { t: 0.125, kind: 'wall', short_by: shortBy, cleared, ledge }, 1e-12);
    });
  }

  it('lists the one-way tops that were too high', async () => {
    const solids = [
      box(-99, -16, 199, 16),
      oneWay(-8, 62, 16, 8),
      oneWay(4, 48, 16, 4), // This one overlaps the body's side.
      oneWay(5, 48, 16, 4), // This one only touches the body's side.
      oneWay(-8, 76, 16, 4), // This one is higher than two jumps would go.
    ];
    const request = { height: 40, apex_time: 0.4, body: [10, 20] };
    const missed = [{ solid: 2, x: 0, y: 52, short_by: 12 }, { solid: 1, y: 70, short_by: 30 }];
    assertLike(await jump(solids, request), { missed });

    const upsideDown = solids.map((solid) => ({ ...solid, y: 100 - solid.y - solid.height }));
    assertLike(await jump(upsideDown, { ...request, y_axis: 'down', origin: [0, 100] }),
      { missed: missed.map((top) => ({ ...top, y: 100 - top.y })) });
    assertLike(await standardJump([]), { missed: [] });
  });

  it('walks off a ledge in a level', async () => {
    const request = { gravity: 8, v0: 0, horV: 2, origin: [21.5, 0], body: [1, 1] };
    assertLike(await jump([floor, box(0, -5, 99, 1)], request),
      { outcome: 'landed', end: { t: 1, x: 23.5, y: -4 } });
  });
});
