// Tests /bounce against throws that are worked out from the formulas in docs/maths.md.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';

const longThrow = { horizontal_speed: 5, distance: 20, gravity: 9.8 };

withService('/bounce', (service) => {
  const bounce = (request) => service.solve('/bounce', request);
  const assertRefused = async (request, problem) =>
    assertProblem(await service.post('/bounce', request), problem);

  for (const [name, request, launch, losses, expected] of [
    [
      'from the ground',
      {},
      4.557208,
      [0.431379, 0.575172, 0.647068, 0.690206, 0.718965, 0.739506],
      { profile: 'eased', gravity: -9.8, duration: 4, end: { x: 20, y: 0 }, warnings: [] },
    ],
    [
      'from a height',
      { start_height: 1.5 },
      1.830352,
      [0.649262, 0.865682, 0.973893, 1.038819, 1.082103],
      { frames: { 0: { y: 1.5 }, 240: { t: 4, x: 20, y: 0 }, length: 241 }, warnings: [] },
    ],
    [
      'that starts too high for an upward launch',
      { distance: 5, start_height: 1.5 },
      -0.55,
      [3],
      { end: { t: 1, x: 5, y: 0 }, warnings: [{ code: 'start_too_high' }] },
    ],
    [
      'with the classic profile',
      { profile: 'classic' },
      4.32,
      [0.432, 0.576, 0.648, 0.6912, 0.72, 0.740571],
      { miss: { time: 0.342484, height: 0 }, segments: { 14: { phase: 'roll' } } },
    ],
  ]) {
    it(`solves a throw ${name}`, async () => {
      const reply = await bounce({ ...longThrow, ...request });
      assertLike(reply, { initial_velocity: launch, bounce_count: losses.length, ...expected });
      assertLike(column(reply.bounces, 'velocity_loss'), losses);
    });
  }

  it('lowers peaks equally in the even profile, and speeds in the linear one', async () => {
    const even = await bounce({ ...longThrow, profile: 'even' });
    assertLike(even.initial_velocity, 3.847631);
    assertLike(
      column(even.bounces, 'peak_height'),
      [0.647, 0.54, 0.432, 0.324, 0.216, 0.108],
      5e-4,
    );
    // In units of the first rise, the rest of the throw lasts k = 1 + 2·(6/7 + ... + 1/7) = 7. The
    // launch speed is therefore g·T/8, where T is the duration.
    const linear = await bounce({ ...longThrow, profile: 'linear' });
    assertLike(linear.initial_velocity, 4.9);
    assertLike(column(linear.bounces, 'velocity_loss'), Array(6).fill(0.7));
  });

  it('keeps a fixed fraction of the speed with restitution', async () => {
    // In units of the first rise, the rest of the throw lasts k = 1 + 2·(0.5 + 0.25) = 2.5. The
    // launch speed is therefore 9.8·4/3.5.
    assertLike(await bounce({ ...longThrow, restitution: 0.5, bounces: 2 }), {
      profile: 'restitution',
      initial_velocity: 11.2,
      bounces: [{ rebound_speed: 5.6 }, { rebound_speed: 2.8 }],
    });
    const decayed = await bounce({ duration: 500, distance: 5, restitution: 0.1, frames: false });
    assert.ok(decayed.bounces.every((contact) => contact.peak_height > 0));
    assertLike(decayed.end, { t: 500, x: 5, y: 0 }, 0);
  });

  it('solves gravity from peak_height, and makes one arc with no bounces', async () => {
    assertLike(await bounce({ duration: 2, distance: 4, peak_height: 5, bounces: 0 }), {
      gravity: -10,
      initial_velocity: 10,
      apex: { t: 1, x: 2, y: 5 },
      bounces: [],
    });
    assertLike(
      await bounce({ duration: 1, distance: 4, gravity: 10, start_height: 8, bounces: 0 }),
      { initial_velocity: -3, apex: { t: 0, y: 8 }, end: { y: 0, vy: -13 }, warnings: [] },
    );
  });

  it('reports the height at which the classic profile is cut off', async () => {
    // There are no bounces, and the launch speed is 4.9·0.5/1.5. The body starts at height 3, and
    // is still in the air when the 0.5 s are over.
    const height = 3 + (4.9 / 3) * 0.5 - 4.9 * 0.25;
    const request = {
      duration: 0.5,
      distance: 1,
      gravity: 9.8,
      start_height: 3,
      profile: 'classic',
    };
    assertLike(await bounce(request), {
      bounce_count: 0,
      miss: { time: 0, height },
      end: { y: height },
    });
  });

  it('gives a frame that falls on a bounce the velocity after the bounce', async () => {
    // The launch speed is g·duration/3 = 10, so the first arc takes 2 s.
    const reply = await bounce({
      duration: 3,
      distance: 3,
      g: 10,
      bounces: 1,
      profile: 'linear',
      fps: 1,
    });
    assert.deepEqual(column(reply.frames, 'vy'), [10, 0, 5, -5]);
  });

  it('derives distance, duration or horizontal speed from the other two', async () => {
    for (const [request, expected] of [
      [
        { distance: 1, horizontal_speed: 10 },
        { bounce_count: 2, end: { x: 1, y: 0, t: 0.1 } },
      ],
      [{ distance: 20, horizontal_speed: 5, acceleration: 1 }, { duration: 3.0622577483 }],
      [
        { distance: 12.5, horizontal_speed: 5, acceleration: -1 },
        { duration: 5, end: { vx: 0 } },
      ],
      [{ distance: 8, horizontal_speed: 0, acceleration: 4 }, { duration: 2 }],
      [
        { duration: 2, horV: -3, a: 1 },
        { distance: -8, end: { x: -8, vx: -5 } },
      ],
      [{ duration: '120f', directDis: 8, a: 1 }, { horizontal_speed: 3 }],
      [
        { duration: 2, distance: 0 },
        { horizontal_speed: 0, bounce_count: 4 },
      ],
      [{ distance: 0.3, horizontal_speed: 0.1 }, { bounce_count: 5 }],
    ]) {
      assertLike(await bounce(request), expected, 1e-10);
    }
  });

  it('counts heights upward from the ground in a y-down world', async () => {
    assertLike(
      await bounce({ ...longThrow, start_height: 1.5, y_axis: 'down', origin: { x: 1, y: 10 } }),
      {
        gravity: 9.8,
        initial_velocity: -1.830352,
        frames: { 0: { x: 1, y: 8.5 } },
        end: { x: 21, y: 10 },
      },
    );
  });

  for (const [request, code, field, detail] of [
    [{ duration: 5, distance: 5, restitution: 1 }, 'invalid', 'restitution', /below 1/],
    [{ distance: 20, horizontal_speed: 5, a: -1 }, 'infeasible', 'distance', /stops at 12\.5/],
    [{ distance: 20, horizontal_speed: 0 }, 'infeasible', 'distance', /stops at 0/],
    [
      { duration: 9, horizontal_speed: 5, a: -1 },
      'infeasible',
      'duration',
      /stops at 12\.5 after 5/,
    ],
    [{ duration: 2, distance: 2, a: 3 }, 'infeasible', 'acceleration', /works is 1$/],
    [{ distance: 0, horizontal_speed: 5 }, 'invalid', 'distance', /give duration/],
    [{ distance: 20 }, 'missing', 'horizontal_speed', /two of/],
    [{ ...longThrow, duration: 5 }, 'conflict', 'duration', /distance of 25, not 20/],
    [{ ...longThrow, peak_height: 1 }, 'conflict', 'peak_height', /gravity/],
    [
      { duration: 1, distance: 1, peak_height: 1, start_height: 2 },
      'infeasible',
      'peak_height',
      /is 2$/,
    ],
    [{ ...longThrow, profile: 'restitution' }, 'missing', 'restitution', /above 0 and below 1/],
    [{ ...longThrow, profile: 'even', restitution: 0.5 }, 'conflict', 'restitution', /even/],
    [{ ...longThrow, profile: 'classic', bounces: 2 }, 'conflict', 'bounce_count', /classic/],
    [
      { ...longThrow, restitution: 0.5, start_height: 99 },
      'infeasible',
      'start_height',
      /works is 19\.6$/,
    ],
    [{ ...longThrow, bounces: 2.5 }, 'invalid', 'bounce_count', /whole number/],
    [{ ...longThrow, restitution: 0.1, bounces: 500 }, 'limit', 'bounce_count', /too small/],
    [
      { duration: 2000, distance: 1, profile: 'classic', frames: false },
      'limit',
      'duration',
      /1000 bounces/,
    ],
  ]) {
    it(`refuses ${JSON.stringify(request)}`, () => assertRefused(request, { code, field, detail }));
  }
});
