// Tests `character` on /jump, by comparing each request with one that spells out what it means.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, assertProblem, withService } from '../support/suite.js';

withService('/jump with a character', (service) => {
  // All three have a height of 4, an apex time of 0.5, a gravity of 32 and a launch of 16.
  const timed = { height: 4, apex_time: 0.5 };
  const physical = { gravity: 32, initial_velocity: 16 };
  const launched = { height: 4, initial_velocity: 16 };

  async function assertMeans(cases) {
    for (const [jump, fields, meaning] of cases) {
      const expected = await service.solve('/jump', { horizontal_speed: 7, ...meaning });
      const reply = await service.solve('/jump', { character: { jump, run_speed: 7 }, ...fields });
      assert.deepEqual(Object.keys(reply), Object.keys(expected));
      assertLike(reply, expected, 2e-6, JSON.stringify([jump, fields]));
    }
  }

  it('is a running jump with all of the feel', () => {
    const feel = {
      ...timed, hold_time: '3f', apex_hang: { speed: 2, gravity_multiplier: 0.5 }, fall_time: 0.4,
      max_fall_speed: 18, min_height: 1,
    };
    return assertMeans([[feel, { fps: 30 }, { ...feel, fps: 30 }], [physical, {}, physical]]);
  });

  it('lets a quantity of the rise win, and keeps one of its own', () => assertMeans([
    [timed, { height: 9 }, { height: 9, apex_time: 0.5 }],
    [timed, { gravity: 8 }, { height: 4, gravity: 8 }],
    [timed, { initial_velocity: 20 }, { gravity: 32, initial_velocity: 20 }],
    [physical, { height: 9 }, { height: 9, gravity: 32 }],
    [physical, { apex_time: 1 }, { height: 4, apex_time: 1 }],
    [physical, { gravity: 8 }, { gravity: 8, initial_velocity: 16 }],
    [{ ...timed, ...physical }, { height: 9 }, { height: 9, gravity: 32 }],
    [timed, { g: 5, v0: 6 }, { g: 5, v0: 6 }],
    [timed, { distance: 3 }, { ...timed, horizontal_speed: 3 }],
    [timed, { horizontal_speed: 0 }, { ...timed, horizontal_speed: 0 }],
    [timed, { horizontal_speed: 2, distance: 4 }, { height: 4, apex_time: 1, horizontal_speed: 2 }],
    [timed, { height: 1, horizontal_speed: 2, distance: 4 },
      { height: 1, apex_time: 1, horizontal_speed: 2 }],
  ]));

  it('lets either way to give the fall or the cut displace the other', () => {
    const halved = { velocity_multiplier: 0.5 };
    const events = [{ time: 0.1, release: true }];
    return assertMeans([
      [{ ...timed, fall_time: 0.25 }, { fall_multiplier: 2 }, { ...timed, fall_multiplier: 2 }],
      [{ ...timed, fall_multiplier: 2 }, { fall_time: 0.25 }, { ...timed, fall_time: 0.25 }],
      [{ ...timed, release: halved }, {}, timed],
      [{ ...timed, release: halved }, { release: { time: 0.1 } },
        { ...timed, release: { time: 0.1, ...halved } }],
      [{ ...timed, release: halved }, { events }, { ...timed, events, release: halved }],
      [{ ...timed, release: halved }, { min_height: 1, release: { time: 0 } },
        { ...timed, min_height: 1, release: { time: 0 } }],
      [{ ...timed, min_height: 1 }, { release: { time: 0, ...halved } },
        { ...timed, release: { time: 0, ...halved } }],
      [{ ...timed, min_height: 2 }, { height: 1 }, { height: 1, apex_time: 0.5 }],
    ]);
  });

  it('walks off a ledge with the gravity of its fall', () => {
    const drop = { initial_velocity: 0, landing_height: -3 };
    return assertMeans([[{ ...launched, fall_time: 0.25, min_height: 1 }, drop,
      { ...drop, gravity: 32, fall_multiplier: 4 }]]);
  });

  it('collides with its body, unless another is given', async () => {
    const request = {
      character: { jump: timed, run_speed: 7, body: [2, 1] },
      level: { solids: [{ x: 3, y: 0, width: 1, height: 99 }] },
    };
    assertLike((await service.solve('/jump', request)).collisions[0], { x: 2 });
    assertLike((await service.solve('/jump', { ...request, body: [0, 0] })).collisions[0],
      { x: 3 });
    assertLike(await service.solve('/jump', { ...request, snap: 'floor' }),
      { origin: { x: 2.01, y: 99 } });
    assertLike(await service.solve('/jump', { ...request, level: undefined }), { warnings: [] });
  });

  it('accepts a spread jump whose release has no time, and says that it is not cut', async () => {
    const request = { ...timed, release: { max_speed: 0 } };
    assertLike(await service.solve('/jump', request),
      { apex: { y: 4 }, warnings: [{ code: 'release_unused' }] });
    // After 0.1 s the body is at 16 × 0.1 - 32 × 0.1² / 2, and stops rising.
    assertLike(await service.solve('/jump', { ...request, events: [{ time: 0.1, release: true }] }),
      { apex: { y: 1.44 }, warnings: [] });
  });

  it('refuses a character as /reach does', async () => {
    for (const [character, expected] of [
      [{ jump: timed }, { code: 'missing', field: 'character.run_speed' }],
      [{ jump: { height: 4 }, run_speed: 1 }, { field: 'character.jump.apex_time' }],
      [{ jump: { ...timed, min_height: 5 }, run_speed: 1 },
        { field: 'character.jump.min_height', nearest: 4 }],
    ]) assertProblem(await service.post('/jump', { character }), expected);
  });
});
