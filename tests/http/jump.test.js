// Worked jumps. The expected values are derived from y = v0·t + g·t²/2.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';

const basic = { height: 3, apex_time: 0.5 };
const highest = (reply) => Math.max(...column(reply.frames, 'y'));

withService('/jump', (service) => {
  const jump = (request) => service.solve('/jump', request);
  const refused = async (request, problem) =>
    assertProblem(await service.post('/jump', request), problem);

  it('turns a height and a time into constants, segments, a path and frames', async () => {
    const reply = await jump({ ...basic, fps: 5, horizontal_speed: 4 });
    assertLike(
      reply,
      {
        ...basic,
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
      assert.equal(highest(reply), 4);
    }
    const step = await jump({ height: 1.25, gravity: 30, fps: 10 });
    assertLike([highest(step), step.apex_time], [1.25, 0.288675]);
    assert.deepEqual(column((await jump({ ...basic, fps: 0.5 })).frames, 'y'), [0, 3, 0]);
  });

  it('takes the air time from a distance and a speed', async () => {
    const reply = await jump({ height: 2, distance: 5, horizontal_speed: 5, fps: 4 });
    assertLike(reply, { gravity: -16, end: { vy: -8 } }, 0);
    assert.deepEqual(column(reply.frames, 'y'), [0, 1.5, 2, 1.5, 0]);
    // Up for 0.5 s, down for 0.25 s to a ledge at 2.25: H - H·(0.25/0.5)² = 2.25.
    const ledge = { apex_time: 0.5, landing_height: 2.25, distance: 3, horizontal_speed: 4 };
    assertLike(await jump(ledge), { height: 3, duration: 0.75 }, 1e-12);
  });

  it('goes left when either the speed or the distance is negative', async () => {
    for (const way of [{ distance: -5 }, { horizontal_speed: -5 }, { distance: -5, horV: 5 }]) {
      const expected = { horizontal_speed: -5, distance: -5, end: { x: -5 } };
      assertLike(await jump({ ...basic, ...way }), expected, 0);
    }
  });

  it('takes constants from a y-down engine, and signs its reply in that axis', async () => {
    assertLike(await jump({ initial_velocity: -400, gravity: 980, y_axis: 'down' }), {
      height: 81.632653,
      apex: { y: -81.632653 },
      gravity: 980,
      initial_velocity: -400,
    });
    const placed = { ...basic, y_axis: 'down', origin: [10, 20], landing_height: 2.25, horV: 4 };
    assertLike(
      await jump(placed),
      {
        apex: { x: 12, y: 17 },
        end: { t: 0.75, x: 13, y: 17.75, vy: 6 },
        path: 'M10 20 Q11 17 12 17 Q12.5 17 13 17.75',
      },
      0,
    );
  });

  it('resumes the parabola after a head bump', async () => {
    const reply = await jump({ ...basic, fps: 5, events: [{ time: 0.25, velocity: 0 }] });
    assertLike(reply, { height: 3, apex: { y: 2.25 }, duration: 0.683013 });
    assert.equal(highest(reply), 2.25);
  });

  it('applies events in order of time, and reports each on its parabola', async () => {
    const events = [
      { time: 0.75, height: 3, horizontal_speed: -2 },
      { time: 0.5, horV: 8 },
    ];
    const reply = await jump({ ...basic, horizontal_speed: 4, fps: 4, events });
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
    const down = await jump({ ...basic, y_axis: 'down', events: [{ time: 0.5, velocity: -6 }] });
    assertLike(down, { apex: { y: -3.75 }, events: [{ velocity: -6, local_time: -0.25 }] }, 0);
  });

  it('lands on a ledge that only the second jump reaches', async () => {
    const reply = await jump({
      ...basic,
      landing_height: 4.5,
      events: [{ time: 0.75, height: 3 }],
    });
    assertLike(reply.end, { t: 1.5, y: 4.5, vy: -6 }, 1e-12);
  });

  it('warns of what comes after the landing', async () => {
    const reply = await jump({ ...basic, events: [{ time: 2, height: 1 }], release: { time: 3 } });
    assertLike(reply, {
      duration: 1,
      events: [],
      warnings: [{ code: 'event_after_landing' }, { code: 'release_after_landing' }],
    });
  });

  it('ends on the apex, or at once, without a sliver', async () => {
    const level = await jump({ height: 1.25, gravity: 30, landing_height: 1.25, fps: 5 });
    assertLike(level, { segments: [{ phase: 'rise' }], frames: [{}, {}, { y: 1.25, vy: 0 }] });
    const still = await jump({ ...basic, events: [{ time: 0, velocity: -1 }] });
    assertLike(still, { duration: 0, segments: [{ duration: 0 }], frames: [{ t: 0, y: 0 }] }, 0);
    assert.equal((await jump({ height: 1, apex_time: 0.666667 })).frames.length, 81);
  });

  it('keeps to the clock without snap_apex, and to uneven frame_times', async () => {
    const even = await jump({ ...basic, fps: 5, snap_apex: false });
    assert.deepEqual(column(even.frames, 't'), [0, 0.2, 0.4, 0.6, 0.8, 1]);
    const uneven = await jump({ ...basic, frame_times: [0.1, 0.25] });
    assert.deepEqual(column(uneven.frames, 't'), [0, 0.1, 0.35, 0.45, 0.5, 0.6, 0.85, 0.95, 1]);
    assertLike(uneven.frames[3].step_vy, (3 - 2.97) / 0.25);
  });

  it('reads times in frames', async () => {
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
    assert.equal('frames' in (await jump({ ...basic, frames: false })), false);
  });

  it('writes a long speed whole in every frame', async () => {
    const speed = -(123456 + 2 ** -12); // exact in 12 decimals
    const { frames } = await jump({ ...basic, horizontal_speed: speed, decimals: 12 });
    assert.deepEqual(column(frames, 'vx'), Array(61).fill(speed));
  });

  it('accepts more than two quantities only if they agree', async () => {
    assertLike(await jump({ ...basic, gravity: 24.00001, v0: 12 }), { gravity: -24 }, 0);
    await refused(
      { ...basic, gravity: 24.0001 },
      { code: 'conflict', field: 'gravity', nearest: 24 },
    );
    await refused(
      { ...basic, distance: 5, horV: 4 },
      { code: 'conflict', field: 'distance', nearest: 4 },
    );
    await refused(
      { apex_time: 0.5, distance: 1.5, horV: 4 },
      { code: 'missing', field: 'height', nearest: undefined, detail: /covers 4; leave out/ },
    );
    await refused({ apex_time: 0.5, distance: 4, horV: 4 }, { code: 'missing', field: 'height' });
  });

  it('walks off a ledge with a launch of 0', async () => {
    const drop = { gravity: 900, v0: 0, horV: 150, landing_height: -1 };
    const free = { height: 0, apex_time: 0, duration: 0.047140, distance: 7.071068 };
    assertLike(await jump(drop), free);
    assertLike(await jump({ ...drop, gravity: undefined, distance: 7.5 }), { gravity: -800 });
    assertLike(await jump({ ...drop, hold_time: 0.1 }), { duration: 0.147140 });
    assertLike(await jump({ ...drop, engine: 'box2d', horV: 1 }),
      { warnings: [], engine: { peak: 0, calibrated: { initial_velocity: 0, gravity: -900 } } });
    await refused({ v0: 0 }, { code: 'missing', field: 'gravity' });
    for (const measure of ['height', 'apex_time', 'fall_time']) {
      await refused({ ...drop, [measure]: 1 }, { code: 'invalid', field: 'initial_velocity' });
    }
  });

  it('cuts a second jump', async () => {
    const events = [{ time: 5, cut: 4.8 }, { time: 13, velocity: 11 }, { time: 15, cut: 4.8 }];
    const request = { gravity: 0.6, v0: 11, fps: 1, engine: 'semi_implicit_euler', events };
    // 47.5 to the first cut, 19.2 after each cut, and 20.8 in the second jump's two frames.
    assertLike(await jump(request),
      { apex: { y: 106.7 }, engine: { peak: 99.8 }, events: { 0: { cut: 4.8, velocity: 4.8 } } });
    assertLike(await jump({ ...basic, y_axis: 'down', events: [{ time: 0, cut: 6 }] }),
      { apex: { y: -0.75 } });
    assertLike(await jump({ ...basic, events: [{ time: 0.75, cut: 0 }] }), { duration: 1 });
    await refused({ ...basic, events: [{ time: 0, cut: 1, height: 1 }] },
      { code: 'conflict', field: 'events.0.cut' });
  });

  it('makes the checks of an engine in every format', async () => {
    for (const format of ['json', 'csv', 'svg']) {
      await refused({ ...basic, engine: { name: 'matter', damping: 5 }, format },
        { code: 'infeasible', field: 'engine.damping' });
    }
  });

  it('says what is missing, and what would work', async () => {
    await refused({}, { code: 'missing', field: 'height', detail: /two of height, apex_time/ });
    await refused({ height: 3 }, { code: 'missing', field: 'apex_time', detail: /only height/ });
    await refused(
      { ...basic, landing_height: 4 },
      {
        code: 'infeasible',
        field: 'landing_height',
        detail: /highest reachable landing_height is 3$/,
      },
    );
    await refused(
      { ...basic, events: [{ time: 1 }] },
      { code: 'missing', field: 'events.0.velocity' },
    );
    await refused(
      { ...basic, events: [{ time: 1, velocity: 1, height: 1 }] },
      { code: 'conflict' },
    );
    await refused({ ...basic, distance: 4, events: [{ time: 1, horV: 1 }] }, { field: 'distance' });
    await refused({ ...basic, distance: 4, horV: 0 }, { code: 'conflict', field: 'distance' });
  });
});

withService('/jump feel', (service) => {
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
    // At 0.2 s it is at height 3 and rises at 10; gravity is 50.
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

  it('steers toward the stick\'s speed and stays there', async () => {
    const air_control = { acceleration: 20, max_speed: -4 };
    // From 2 to -4 takes 0.3 s and covers -0.3; the other 0.5 s cover -2.
    assertLike(await jump({ ...full, horV: 2, air_control }), { distance: -2.3, end: { vx: -4 } });
  });

  it('says so when max_fall_speed holds an event back', async () => {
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
