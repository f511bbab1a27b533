// Worked shots, all under a gravity of 10.
import { it } from 'node:test';
import { assertLike, assertProblem, withService } from '../support/suite.js';

withService('/aim', (service) => {
  for (const [name, request, expected, tolerance] of [
    [
      'a target out of range',
      { target: [12, 0], speed: 10 },
      { reachable: false, min_speed: 10.954451, solutions: [] },
    ],
    [
      'the edge of range',
      { target: [10, 0], speed: 10 },
      { reachable: true, solutions: [{ angle: 45, speed: 10, end: { x: 10, y: 0 } }] },
      1e-12,
    ],
    [
      'a raised target',
      { target: [20, 5], speed: 20 },
      { solutions: [{ angle: 30.361 }, { angle: 73.675 }] },
      5e-4,
    ],
    [
      'a raised target, quickest first',
      { target: [20, 5], speed: 20 },
      { solutions: [{ duration: 1.1589 }, { duration: 3.5576 }] },
      5e-5,
    ],
    ['a target above the apex', { target: [5, 4], apex_height: 3 }, { reachable: false }],
    [
      'a target at the apex',
      { target: [5, 5], apex_height: 5 },
      { solutions: [{ vx: 5, vy: 10, duration: 1, end: { vy: 0 } }] },
    ],
    [
      'a lob to a given apex',
      { target: [6, 0], apex_height: 5 },
      { solutions: [{ vx: 3, vy: 10, apex: { y: 5 } }] },
    ],
    [
      'a target behind',
      { target: [-10, 0], angle: 45 },
      { solutions: [{ speed: 10, angle: 45, vx: -Math.sqrt(50) }] },
    ],
    [
      'a target behind, by its horizontal speed',
      { target: [-10, 0], horizontal_speed: 5 },
      { solutions: [{ vx: -5, vy: 10 }] },
    ],
    [
      'a leftward speed and a target on the right',
      { target: [10, 0], horizontal_speed: -5 },
      { reachable: false },
    ],
    ['an angle under the target', { target: [10, 10], angle: 45 }, { reachable: false }],
    ['a level throw', { target: [10, -5], angle: 0 }, { solutions: [{ speed: 10, vy: 0 }] }],
    [
      'a target straight above, going up and coming down',
      { target: [0, 15], speed: 20 },
      {
        solutions: [
          { angle: 90, duration: 1 },
          { angle: 90, duration: 3 },
        ],
      },
    ],
    [
      'a target straight above, as slowly as can be',
      { target: [0, 5] },
      { min_speed: 10, solutions: [{ angle: 90, vy: 10, duration: 1 }] },
    ],
    [
      'a target straight below',
      { target: [0, -15], speed: 10 },
      {
        min_speed: 0,
        solutions: [
          { angle: -90, duration: 1 },
          { angle: 90, duration: 3 },
        ],
      },
    ],
    [
      'a target straight below, by a drop',
      { target: [0, -5] },
      { solutions: [{ speed: 0, angle: -90, duration: 1 }] },
      1e-14,
    ],
    [
      'a vertical shot of any speed',
      { target: [0, 5], angle: 90 },
      { solutions: [{ speed: 10 }], warnings: [{ code: 'launch_not_unique' }] },
    ],
    [
      'a vertical shot at a target to the side',
      { target: [1, 5], angle: 90 },
      { reachable: false },
    ],
    [
      'a vertical shot at a target that passes over',
      { target: [4, 0], target_velocity: [-2, 0], angle: 90 },
      { solutions: [{ vx: 0, vy: 10, duration: 2 }], warnings: [] },
    ],
    ['the origin itself', { target: [0, 0] }, { min_speed: 0, solutions: [{ duration: 0 }] }],
    [
      'the origin itself, at a speed',
      { target: [0, 0], speed: 10 },
      { solutions: [{ angle: 90, duration: 2 }] },
    ],
    [
      'a target that runs away',
      { target: [10, 0], target_velocity: { x: 3 }, flight_time: 2 },
      { solutions: [{ vx: 8, vy: 10, end: { x: 16, y: 0 } }] },
    ],
    [
      'a y-down world',
      { origin: [1, 9], target: [7, 4], target_velocity: [0, -5], flight_time: 1, y_axis: 'down' },
      { solutions: [{ vx: 6, vy: -15, angle: 68.198591, end: { x: 7, y: -1 } }] },
    ],
  ]) {
    it(`solves ${name}`, async () => {
      assertLike(await service.solve('/aim', { gravity: 10, ...request }), expected, tolerance);
    });
  }

  it('refuses what it cannot aim by', async () => {
    for (const [request, code, field] of [
      [{ speed: 3 }, 'missing', 'target'],
      [{ target: { x: 3 } }, 'missing', 'target.y'],
      [{ target: [1, 2, 3] }, 'invalid', 'target'],
      [{ target: [1, 2], speed: 3, angle: 4 }, 'conflict', 'angle'],
      [{ target: [1, 2], angle: 135 }, 'invalid', 'angle'],
    ]) {
      assertProblem(await service.post('/aim', request), { code, field });
    }
  });
});
