// Tests how the solvers treat a level's hazards, ladders and markers.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { fixture, importer } from '../tiled/imports.js';
import { box } from '../tiled/maps.js';

const floor = box(-99, -1, 199, 1);

withService('a body in a level with hazards', (service) => {
  /** This jump follows x = 4·t and y = 12·t - 12·t². */
  const plain = { height: 3, apex_time: 0.5, horV: 4, frames: false };
  const jump = (hazards, more) =>
    service.solve('/jump', { ...plain, level: { solids: [floor], hazards }, ...more });

  for (const [name, hazards, body, expected] of [
    ['the side of a hazard', [box(1, 0, 1, 9)], undefined, { t: 0.25, x: 1, y: 2.25, index: 0 }],
    ['the nearer of two hazards',
      [box(3, 0, 1, 9), box(2, 0, 1, 9)], [2, 1], { t: 0.25, index: 1 }],
    ['the first listed of two hazards that it touches at once',
      [box(1, 2, 1, 9), box(1, 0, 1, 9)], [0, 1], { index: 0 }],
    ['a hazard above its head', [box(-9, 3.25, 19, 1)], [1, 1], { t: 0.25, y: 2.25 }],
    ['a hazard whose top is flush with the floor',
      [box(3.5, -1, 1, 1)], undefined, { t: 1, x: 4, y: 0 }],
    ['two flush hazards that together cover the floor under it',
      [box(4, -1, 1, 1), box(3, -1, 1, 1)], [2, 1], { t: 1, x: 4, index: 0 }],
    ['a flush hazard under its start', [box(-1, -1, 2, 1)], [2, 1], { t: 0, x: 0 }],
    ['a sloped hazard', [{ points: [[2, 1.25], [4, 3.25], [4, 0]] }], undefined, { t: 0.75, x: 3 }],
    ['a hazard that is a line',
      [{ points: [[3, 0], [3, 9]], open: true }], undefined, { t: 0.75, y: 2.25 }],
    ['a box-shaped hazard that it starts in', [box(-9, -9, 99, 99)], [1, 1], { t: 0, x: 0, y: 0 }],
    ['a polygonal hazard that it starts in',
      [{ points: [[-99, -9], [99, -9], [0, 99]] }], [1, 1], { t: 0 }],
  ]) {
    it(`is hurt by ${name}`, async () => {
      assertLike((await jump(hazards, { body })).hazard, expected, 1e-9);
    });
  }

  for (const [name, hazards, body] of [
    ['a hazard above that it only touches at the apex', [box(-9, 4, 19, 1)], [1, 1]],
    ['the side of a hazard that it starts against', [box(-1.5, 0, 1, 1)], [1, 1]],
    ['the side of a hazard that it lands against', [box(4.5, 0, 1, 1)], [1, 1]],
    ['a flush hazard under only a part of it', [box(3.6, -1, 9, 1)], [1, 1]],
    ['flush hazards on both sides of a safe tile',
      [box(2, -1, 1.9, 1), box(4.1, -1, 2, 1)], [1, 1]],
    ['the very end of a flush hazard, if it is a point', [box(4, -1, 1, 1)], undefined],
  ]) {
    it(`is not hurt by ${name}`, async () => {
      assertLike(await jump(hazards, { body }), { outcome: 'landed', hazard: undefined });
    });
  }

  it('is hurt on a hazardous ledge, even if it mostly overhangs the edge', async () => {
    const ledge = box(4.4, -1, 1, 1);
    const level = { solids: [box(-1, -1, 2, 1), ledge], hazards: [ledge] };
    assertLike((await jump([], { level, body: [1, 1] })).hazard, { t: 1, x: 4, y: 0 }, 1e-9);
  });

  it('is hurt on a hazardous slope that only its corner stands on', async () => {
    // The body's right corner, at x = 4·t + 0.5, meets y = x - 1.25 at t = 0.75.
    const slope = { points: [[3, 1.75], [5, 3.75], [5, 0]] };
    const level = { solids: [floor, slope], hazards: [slope] };
    assertLike((await jump([], { level, body: [1, 1] })).hazard, { t: 0.75, x: 3, y: 2.25 }, 1e-9);
  });

  it('is hurt when it bounces or rolls on a flush hazard', async () => {
    const request = { distance: 20, duration: 4, profile: 'classic', body: [0.2, 0.2] };
    const solids = [floor];
    const { bounces, segments } = await service.solve('/bounce', { ...request, level: { solids } });
    const roll = segments.at(-1);
    assert.equal(roll.phase, 'roll');
    const hazardHitFor = async (left, width) => (await service.solve('/bounce',
      { ...request, level: { solids, hazards: [box(left, -1, width, 1)] } })).hazard;
    assertLike(await hazardHitFor(bounces[0].x - 0.15, 0.3), { t: bounces[0].t }, 1e-9);
    // The body rolls at 5 units per second, and is hurt once its back edge leaves the safe floor.
    assertLike(await hazardHitFor(roll.x, 9), { x: roll.x + 0.1, t: roll.t + 0.02 }, 1e-9);
    assert.equal(await hazardHitFor(roll.x, 0.19), undefined);
  });

  it('is not hurt by hazards that it passes over or under', async () => {
    assert.equal((await jump([box(1.5, 0, 1, 2), box(0, 3.000001, 4, 1)])).hazard, undefined);
  });

  it('gets its first hazard contact from every solver, and no other change', async () => {
    for (const [path, request] of Object.entries({
      '/jump': plain,
      '/bounce': { distance: 8, duration: 2 },
      '/throw': { velocity: [4, 9] },
      '/aim': { target: [8, 0], flight_time: 2 },
    })) {
      const level = { solids: [floor], ladders: [box(0, 0, 1, 9)], markers: [{ x: 1, y: 1 }] };
      const reply = await service.solve(path,
        { ...request, level: { ...level, hazards: [box(2, 0, 1, 99)] } });
      const flight = reply.solutions?.[0] ?? reply;
      assertLike(flight.hazard, { t: 0.5, x: 2, index: 0 });
      delete flight.hazard;
      assert.deepEqual(reply,
        await service.solve(path, { ...request, level: { solids: [floor] } }));
    }
  });

  it('has its hazard contact reported separately for each engine flight', async () => {
    // Semi-implicit Euler at 60 fps peaks 0.1 lower, unless it is calibrated.
    const { hazard, engine }
      = await jump([box(-9, 2.95, 19, 1)], { engine: 'semi_implicit_euler' });
    assertLike([hazard, engine.calibrated.flight.hazard], [{ y: 2.95 }, { y: 2.95 }]);
    assert.equal(engine.flight.hazard, undefined);
  });

  it('is hurt when a small-step simulation says so, with y up or down', async () => {
    const { between, pick } = seeded(5);
    let touches = 0;
    for (let round = 0; round < 300; round++) {
      const hazards = times(3, () =>
        box(between(-6, 6), between(0, 5), between(0.2, 1), between(0.2, 1)));
      const [speed, width, height] = [between(-6, 6), pick([0, 0.5]), pick([0, 0.8])];
      const gap = (t, { x, y, ...size }) => {
        const [bodyX, bodyY] = [speed * t, 12 * t - 12 * t * t];
        return Math.max(x - bodyX - width / 2, bodyX - width / 2 - x - size.width,
          y - bodyY - height, bodyY - y - size.height);
      };
      const flip = (shape) => (round % 2 ? { ...shape, y: -shape.y - shape.height } : shape);
      const { hazard } = await service.solve('/jump', {
        ...plain, horV: speed, body: [width, height], y_axis: round % 2 ? 'down' : 'up',
        level: { solids: [flip(floor)], hazards: hazards.map(flip) },
      });
      for (let t = 0; t < (hazard?.t ?? 1) - 1e-9; t += 1e-3) {
        assert.ok(hazards.every((shape) => gap(t, shape) > 0), `round ${round} at ${t}`);
      }
      if (hazard) assert.ok(gap(hazard.t, hazards[hazard.index]) < 1e-9, `round ${round}`);
      touches += Boolean(hazard);
    }
    assert.ok(touches > 50 && touches < 250, `${touches} touches`);
  });

  it('is hurt in an imported level, all of which the SVG draws', async () => {
    const level = await importer(service).read(fixture('roles.tmx'));
    level.markers[0].name = '<b>&\u0001\uffff';
    const request = { height: 20, apex_time: 0.4, horV: 60, origin: [24, 80], body: [8, 8], level };
    // The body meets the hazard while falling, where 80 - 100·t + 125·t² = 72.
    assertLike((await service.solve('/jump', request)).hazard,
      { t: 0.4 + Math.sqrt(0.096), y: 72, index: 0 });
    const { text } = await service.post('/jump', { ...request, horV: 150, format: 'svg' });
    for (const name of ['hazards', 'ladders', 'markers']) {
      assert.match(text, new RegExp(`<g class="${name}"[^>]*>\\n<(path|circle)`));
    }
    assert.match(text, />&#60;b&#62;&#38;</);
    assert.match((await service.post('/jump', { ...request, format: 'svg' })).text, />hazard \(/);
  });

  it('is refused with the field\'s name if a hazard, ladder or marker is bad', async () => {
    for (const [more, field] of [
      [{ hazards: [{ x: 0, y: 0, width: 1 }] }, 'level.hazards.0.height'],
      [{ ladders: [floor, { ...floor, one_way: true }] }, 'level.ladders.1.one_way'],
      [{ markers: [{ name: 'a', x: 0 }] }, 'level.markers.0.y'],
      [{ markers: times(10001, () => ({ x: 0, y: 0 })) }, 'level.markers'],
    ]) {
      const level = { solids: [], ...more };
      assertProblem(await service.post('/jump', { ...plain, level }), { field });
    }
  });
});
