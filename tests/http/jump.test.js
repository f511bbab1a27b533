// Tests /jump against jumps that are worked out from y = v0·t + g·t²/2.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';

const basicJump = { height: 3, apex_time: 0.5 };
const maxFrameY = (reply) => Math.max(...column(reply.frames, 'y'));

withService('/jump', (service) => {
  const jump = (request) => service.solve('/jump', request);
  const assertRefused = async (request, problem) =>
    assertProblem(await service.post('/jump', request), problem);

  it('turns a height and a time into constants, segments, a path and frames', async () => {
    const reply = await jump({ ...basicJump, fps: 5, horizontal_speed: 4 });
    assertLike(
      reply,
      {
        ...basicJump,
        gravity: -24,
        initial_velocity: 12,
        duration: 1,
        distance: 4,
        fall_gravity: -24,
        fall_time: 0.5,
        apex: { t: 0.5, x: 2, y: 3 },
        end: { t: 1, x: 4, y: 0, vx: 4, vy: -12 },
        segments: [
          { phase: 'rise', t: 0, duration: 0.5, x: 0, y: 0, vx: 4, vy: 12, ax: 0, ay: -24 },
          { phase: 'fall', t: 0.5, duration: 0.5, x: 2, y: 3, vx: 4, vy: 0, ax: 0, ay: -24 },
        ],
        path: 'M0 0 Q1 3 2 3 Q3 3 4 0',
        warnings: [],
      },
      0,
    );
    assert.deepEqual(column(reply.frames, 't'), [0, 0.2, 0.4, 0.5, 0.7, 0.9, 1]);
    assert.deepEqual(column(reply.frames, 'y'), [0, 1.92, 2.88, 3, 2.52, 1.08, 0]);
    assert.deepEqual(column(reply.frames, 'vy'), [12, 7.2, 2.4, 0, -4.8, -9.6, -12]);
    assert.deepEqual(column(reply.frames, 'step_vy'), [9.6, 4.8, 0.6, -2.4, -7.2, -5.4, 0]);
  });

  it('reaches its height at any frame rate', async () => {
    for (const fps of [7, 30, 59.94, 144]) {
      const reply = await jump({ height: 4, apex_time: 0.4, fps });
      assertLike(reply, { gravity: -50, initial_velocity: 20 }, 0);
      assert.equal(maxFrameY(reply), 4);
    }
    const step = await jump({ height: 1.25, gravity: 30, fps: 10 });
    assertLike([maxFrameY(step), step.apex_time], [1.25, 0.288675]);
    assert.deepEqual(column((await jump({ ...basicJump, fps: 0.5 })).frames, 'y'), [0, 3, 0]);
  });

  it('takes the air time from a distance and a speed', async () => {
    const reply = await jump({ height: 2, distance: 5, horizontal_speed: 5, fps: 4 });
    assertLike(reply, { gravity: -16, end: { vy: -8 } }, 0);
    assert.deepEqual(column(reply.frames, 'y'), [0, 1.5, 2, 1.5, 0]);
    // The jump rises for 0.5 s, and falls for 0.25 s to a ledge at 2.25. Its height H therefore
    // satisfies H - H·(0.25/0.5)² = 2.25.
    const ledge = { apex_time: 0.5, landing_height: 2.25, distance: 3, horizontal_speed: 4 };
    assertLike(await jump(ledge), { height: 3, duration: 0.75 }, 1e-12);
  });

  it('goes left when either the speed or the distance is negative', async () => {
    for (const left of [{ distance: -5 }, { horizontal_speed: -5 }, { distance: -5, horV: 5 }]) {
      const expected = { horizontal_speed: -5, distance: -5, end: { x: -5 } };
      assertLike(await jump({ ...basicJump, ...left }), expected, 0);
    }
  });

  it('takes constants from a y-down engine, and replies in that axis', async () => {
    assertLike(await jump({ initial_velocity: -400, gravity: 980, y_axis: 'down' }), {
      height: 81.632653,
      apex: { y: -81.632653 },
      gravity: 980,
      initial_velocity: -400,
    });
    const offset = {
      ...basicJump, y_axis: 'down', origin: [10, 20], landing_height: 2.25, horV: 4,
    };
    assertLike(
      await jump(offset),
      {
        apex: { x: 12, y: 17 },
        end: { t: 0.75, x: 13, y: 17.75, vy: 6 },
        path: 'M10 20 Q11 17 12 17 Q12.5 17 13 17.75',
      },
      0,
    );
  });

  it('resumes the parabola after a head bump', async () => {
    const reply = await jump({ ...basicJump, fps: 5, events: [{ time: 0.25, velocity: 0 }] });
    assertLike(reply, { height: 3, apex: { y: 2.25 }, duration: 0.683013 });
    assert.equal(maxFrameY(reply), 2.25);
  });

  it('applies events in order of time, and reports each on its parabola', async () => {
    const events = [
      { time: 0.75, height: 3, horizontal_speed: -2 },
      { time: 0.5, horV: 8 },
    ];
    const reply = await jump({ ...basicJump, horizontal_speed: 4, fps: 4, events });
    assertLike(
      reply,
      {
        events: [
          { index: 1, time: 0.5, x: 2, y: 3, velocity: 0, horizontal_speed: 8, local_time: 0 },
          { index: 0, time: 0.75, x: 4, y: 2.25, velocity: 12, local_time: -0.5 },
        ],
        apex: { t: 1.25, x: 3, y: 5.25 },
        frames: { 3: { t: 0.75, vx: -2, vy: 12 } },
      },
      0,
    );
    const down
      = await jump({ ...basicJump, y_axis: 'down', events: [{ time: 0.5, velocity: -6 }] });
    assertLike(down, { apex: { y: -3.75 }, events: [{ velocity: -6, local_time: -0.25 }] }, 0);
  });

  it('lands on a ledge that only the second jump reaches', async () => {
    const reply = await jump({
      ...basicJump,
      landing_height: 4.5,
      events: [{ time: 0.75, height: 3 }],
    });
    assertLike(reply.end, { t: 1.5, y: 4.5, vy: -6 }, 1e-12);
  });

  it('warns about an event or a release that comes after the landing', async () => {
    const reply
      = await jump({ ...basicJump, events: [{ time: 2, height: 1 }], release: { time: 3 } });
    assertLike(reply, {
      duration: 1,
      events: [],
      warnings: [{ code: 'event_after_landing' }, { code: 'release_after_landing' }],
    });
  });

  it('ends at the apex, or at once, without a tiny extra segment or frame', async () => {
    const atApex = await jump({ height: 1.25, gravity: 30, landing_height: 1.25, fps: 5 });
    assertLike(atApex, { segments: [{ phase: 'rise' }], frames: [{}, {}, { y: 1.25, vy: 0 }] });
    const instant = await jump({ ...basicJump, events: [{ time: 0, velocity: -1 }] });
    assertLike(instant, { duration: 0, segments: [{ duration: 0 }], frames: [{ t: 0, y: 0 }] }, 0);
    assert.equal((await jump({ height: 1, apex_time: 0.666667 })).frames.length, 81);
  });

  it('spaces frames evenly without snap_apex, and follows frame_times', async () => {
    const even = await jump({ ...basicJump, fps: 5, snap_apex: false });
    assert.deepEqual(column(even.frames, 't'), [0, 0.2, 0.4, 0.6, 0.8, 1]);
    const uneven = await jump({ ...basicJump, frame_times: [0.1, 0.25] });
    assert.deepEqual(column(uneven.frames, 't'), [0, 0.1, 0.35, 0.45, 0.5, 0.6, 0.85, 0.95, 1]);
    assertLike(uneven.frames[3].step_vy, (3 - 2.97) / 0.25);
  });

  it('reads times that are given in frames', async () => {
    const events = [{ time: '6F', velocity: 0 }];
    assertLike(await jump({ height: 3, apex_time: '12f', fps: 24, events }), {
      apex_time: 0.5,
      apex: { y: 2.25 },
    });
    assertLike((await jump({ height: 3, apex_time: '30f' })).apex_time, 0.5);
  });

  it('rounds frames and the path only, and never to -0', async () => {
    const reply = await service.post('/jump', { height: 1, gravity: 3, horV: -0.01, decimals: 0 });
    assertLike(reply.body, { apex_time: Math.sqrt(2 / 3), path: 'M0 0 Q0 1 0 1 Q0 1 0 0' }, 1e-14);
    assert.doesNotMatch(reply.text, /-0[,} ]|null|nan/i);
    assert.equal('frames' in (await jump({ ...basicJump, frames: false })), false);
  });

  it('writes every digit of a long horizontal speed in each frame', async () => {
    const speed = -(123456 + 2 ** -12); // This is exact in 12 decimals.
    const { frames } = await jump({ ...basicJump, horizontal_speed: speed, decimals: 12 });
    assert.deepEqual(column(frames, 'vx'), Array(61).fill(speed));
  });

  it('accepts more than two quantities only if they agree', async () => {
    assertLike(await jump({ ...basicJump, gravity: 24.00001, v0: 12 }), { gravity: -24 }, 0);
    await assertRefused(
      { ...basicJump, gravity: 24.0001 },
      { code: 'conflict', field: 'gravity', nearest: 24 },
    );
    await assertRefused(
      { ...basicJump, distance: 5, horV: 4 },
      { code: 'conflict', field: 'distance', nearest: 4 },
    );
    await assertRefused(
      { apex_time: 0.5, distance: 1.5, horV: 4 },
      { code: 'missing', field: 'height', nearest: undefined, detail: /covers 4; leave out/ },
    );
    await assertRefused({ apex_time: 0.5, distance: 4, horV: 4 },
      { code: 'missing', field: 'height' });
  });

  it('walks off a ledge when the launch velocity is 0', async () => {
    const drop = { gravity: 900, v0: 0, horV: 150, landing_height: -1 };
    const expected = { height: 0, apex_time: 0, duration: 0.047140, distance: 7.071068 };
    assertLike(await jump(drop), expected);
    assertLike(await jump({ ...drop, gravity: undefined, distance: 7.5 }), { gravity: -800 });
    assertLike(await jump({ ...drop, hold_time: 0.1 }), { duration: 0.147140 });
    assertLike(await jump({ ...drop, engine: 'box2d', horV: 1 }),
      { warnings: [], engine: { peak: 0, calibrated: { initial_velocity: 0, gravity: -900 } } });
    await assertRefused({ v0: 0 }, { code: 'missing', field: 'gravity' });
    for (const field of ['height', 'apex_time', 'fall_time']) {
      await assertRefused({ ...drop, [field]: 1 }, { code: 'invalid', field: 'initial_velocity' });
    }
  });

  it('applies a cut event to both the first and the second jump', async () => {
    const events = [{ time: 5, cut: 4.8 }, { time: 13, velocity: 11 }, { time: 15, cut: 4.8 }];
    const request = { gravity: 0.6, v0: 11, fps: 1, engine: 'semi_implicit_euler', events };
    // The body rises 47.5 before the first cut, 19.2 after each of the two cuts, and 20.8 in the
    // two frames between the second jump and its cut.
    assertLike(await jump(request),
      { apex: { y: 106.7 }, engine: { peak: 99.8 }, events: { 0: { cut: 4.8, velocity: 4.8 } } });
    assertLike(await jump({ ...basicJump, y_axis: 'down', events: [{ time: 0, cut: 6 }] }),
      { apex: { y: -0.75 } });
    assertLike(await jump({ ...basicJump, events: [{ time: 0.75, cut: 0 }] }), { duration: 1 });
    await assertRefused({ ...basicJump, events: [{ time: 0, cut: 1, height: 1 }] },
      { code: 'conflict', field: 'events.0.cut' });
  });

  it('validates the engine in every reply format', async () => {
    for (const format of ['json', 'csv', 'svg']) {
      await assertRefused({ ...basicJump, engine: { name: 'matter', damping: 5 }, format },
        { code: 'infeasible', field: 'engine.damping' });
    }
  });

  it('says what is missing, and what would work', async () => {
    await assertRefused({}, { code: 'missing', field: 'height', detail: /two of height, apex_time/ });
    await assertRefused({ height: 3 }, { code: 'missing', field: 'apex_time', detail: /only height/ });
    await assertRefused(
      { ...basicJump, landing_height: 4 },
      {
        code: 'infeasible',
        field: 'landing_height',
        detail: /highest reachable landing_height is 3$/,
      },
    );
    await assertRefused(
      { ...basicJump, events: [{ time: 1 }] },
      { code: 'missing', field: 'events.0.velocity' },
    );
    await assertRefused(
      { ...basicJump, events: [{ time: 1, velocity: 1, height: 1 }] },
      { code: 'conflict' },
    );
    await assertRefused({ ...basicJump, distance: 4, events: [{ time: 1, horV: 1 }] },
      { field: 'distance' });
    await assertRefused({ ...basicJump, distance: 4, horV: 0 },
      { code: 'conflict', field: 'distance' });
  });
});

withService('/jump with feel options', (service) => {
  const jump = (request) => service.solve('/jump', request);
  const full = { height: 4, apex_time: 0.4 };

  it('makes a short hop from a tap', async () => {
    for (const [time, y] of [
      [0, 1],
      [0.1, 2.75],
      [0.2, 4],
    ]) {
      const reply = await jump({ ...full, min_height: 1, release: { time } });
      assertLike(reply, { height: 4, cut_velocity: 10, apex: { y } }, 1e-12);
    }
  });

  it('cuts the rise in each of three ways', async () => {
    // At 0.2 s the body is at height 3 and rises at a speed of 10. Gravity is 50.
    const cuts = [
      [{ velocity_multiplier: 0.5 }, 3.25],
      [{ max_speed: 0 }, 3],
      [{ gravity_multiplier: 2 }, 3.5],
    ];
    for (const [cut, y] of cuts) {
      const reply = await jump({ ...full, release: { time: 0.2, ...cut } });
      assertLike([reply.apex.y, reply.segments.at(-1).ay], [y, -50], 1e-12);
    }
  });

  it('reproduces Celeste and Super Mario Bros from their constants', async () => {
    const celeste = await jump({
      gravity: 900,
      initial_velocity: 105,
      hold_time: 0.2,
      apex_hang: { speed: 40, gravity_multiplier: 0.5 },
      max_fall_speed: 160,
    });
    assertLike(celeste, { height: 28.013889, apex_time: 0.361111, end: { vy: -160 } });
    assert.equal(column(celeste.segments, 'phase').join(), 'hold,rise,hang,hang,fall,terminal');
    const mario = await jump({ gravity: 0.125, initial_velocity: 4, fall_multiplier: 3.5, fps: 1 });
    assertLike(mario, { height: 64, apex_time: 32, fall_gravity: -0.4375 }, 0);
  });

  it('accelerates to the air control speed, and then keeps that speed', async () => {
    const air_control = { acceleration: 20, max_speed: -4 };
    // Going from a speed of 2 to -4 takes 0.3 s and covers -0.3. The other 0.5 s cover -2.
    assertLike(await jump({ ...full, horV: 2, air_control }), { distance: -2.3, end: { vx: -4 } });
  });

  it('warns when max_fall_speed limits an event\'s velocity', async () => {
    const reply = await jump({
      ...full,
      max_fall_speed: 8,
      events: [{ time: 0.4, velocity: -30 }],
    });
    assertLike(reply, { duration: 0.9, warnings: [{ code: 'event_speed_capped' }] });
  });

  const impossible = [
    [{ ...full, hold_time: 0.5 }, 'hold_time', 0.4],
    [{ ...full, hold_time: 0.4 }, 'hold_time', 0.4],
    [{ height: 4, initial_velocity: 10, hold_time: 0.5 }, 'hold_time', 0.4],
    [{ ...full, min_height: 5 }, 'min_height', 4],
    [{ gravity: 50, initial_velocity: 20, hold_time: 0.1, min_height: 5 }, 'min_height', 4],
    [{ ...full, fall_time: 0.3, max_fall_speed: 8 }, 'fall_time', 0.5],
    [{ ...full, landing_height: 3.5, release: { time: 0.2, max_speed: 0 } }, 'landing_height', 3],
    [{ height: 1, max_fall_speed: 2, horizontal_speed: 10, distance: 1 }, 'distance', 5],
  ];
  for (const [request, field, nearest] of impossible) {
    it(`offers the nearest ${field} that works for ${JSON.stringify(request)}`, async () => {
      const reply = await service.post('/jump', request);
      assertProblem(reply, { code: 'infeasible', field });
      assertLike(reply.body.nearest, nearest, 2e-6 * nearest);
      const quoted = Number(/[\d.e-]+$/.exec(reply.body.detail));
      for (const value of [reply.body.nearest, quoted]) await jump({ ...request, [field]: value });
    });
  }

  it('refuses options that contradict each other', async () => {
    for (const [options, field] of [
      [{ fall_time: 0.3, fall_multiplier: 2 }, 'fall_time'],
      [{ release: { time: 0, max_speed: 1, gravity_multiplier: 2 } }, 'release'],
      [{ distance: 3, air_control: { acceleration: 1, max_speed: 1 } }, 'distance'],
    ]) {
      assertProblem(await service.post('/jump', { ...full, ...options }), {
        code: 'conflict',
        field,
      });
    }
  });
});
