// Tests /aim against shots that can be worked out on paper. Gravity is 10 in all of them.
import { it } from 'node:test';
import { assertLike, assertProblem, withService } from '../support/suite.js';

withService('/aim', (service) => {
  for (const [name, request, expected, tolerance] of [
    [
      'at a target that is out of range',
      { target: [12, 0], speed: 10 },
      { reachable: false, min_speed: 10.954451, solutions: [] },
    ],
    [
      'at a target at the limit of its range',
      { target: [10, 0], speed: 10 },
      { reachable: true, solutions: [{ angle: 45, speed: 10, end: { x: 10, y: 0 } }] },
      1e-12,
    ],
    [
      'at a raised target, with a low and a high angle',
      { target: [20, 5], speed: 20 },
      { solutions: [{ angle: 30.361 }, { angle: 73.675 }] },
      5e-4,
    ],
    [
      'at a raised target, and lists the quicker solution first',
      { target: [20, 5], speed: 20 },
      { solutions: [{ duration: 1.1589 }, { duration: 3.5576 }] },
      5e-5,
    ],
    ['at a target above the given apex height',
      { target: [5, 4], apex_height: 3 }, { reachable: false }],
    [
      'at a target exactly at the given apex height',
      { target: [5, 5], apex_height: 5 },
      { solutions: [{ vx: 5, vy: 10, duration: 1, end: { vy: 0 } }] },
    ],
    [
      'with a given apex height',
      { target: [6, 0], apex_height: 5 },
      { solutions: [{ vx: 3, vy: 10, apex: { y: 5 } }] },
    ],
    [
      'at a target on the left',
      { target: [-10, 0], angle: 45 },
      { solutions: [{ speed: 10, angle: 45, vx: -Math.sqrt(50) }] },
    ],
    [
      'at a target on the left, with a given horizontal speed',
      { target: [-10, 0], horizontal_speed: 5 },
      { solutions: [{ vx: -5, vy: 10 }] },
    ],
    [
      'with a leftward speed, at a target on the right',
      { target: [10, 0], horizontal_speed: -5 },
      { reachable: false },
    ],
    ['whose angle is too low for the target',
      { target: [10, 10], angle: 45 }, { reachable: false }],
    ['that is launched horizontally',
      { target: [10, -5], angle: 0 }, { solutions: [{ speed: 10, vy: 0 }] }],
    [
      'at a target straight above, both rising and falling',
      { target: [0, 15], speed: 20 },
      {
        solutions: [
          { angle: 90, duration: 1 },
          { angle: 90, duration: 3 },
        ],
      },
    ],
    [
      'at a target straight above, with the minimum speed',
      { target: [0, 5] },
      { min_speed: 10, solutions: [{ angle: 90, vy: 10, duration: 1 }] },
    ],
    [
      'at a target straight below',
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
      'at a target straight below, by dropping from rest',
      { target: [0, -5] },
      { solutions: [{ speed: 0, angle: -90, duration: 1 }] },
      1e-14,
    ],
    [
      'straight up, and warns that the speed is not unique',
      { target: [0, 5], angle: 90 },
      { solutions: [{ speed: 10 }], warnings: [{ code: 'launch_not_unique' }] },
    ],
    [
      'straight up, at a target to the side',
      { target: [1, 5], angle: 90 },
      { reachable: false },
    ],
    [
      'straight up, at a target that passes overhead',
      { target: [4, 0], target_velocity: [-2, 0], angle: 90 },
      { solutions: [{ vx: 0, vy: 10, duration: 2 }], warnings: [] },
    ],
    ['at its own origin', { target: [0, 0] }, { min_speed: 0, solutions: [{ duration: 0 }] }],
    [
      'at its own origin, with a given speed',
      { target: [0, 0], speed: 10 },
      { solutions: [{ angle: 90, duration: 2 }] },
    ],
    [
      'at a target that moves away',
      { target: [10, 0], target_velocity: { x: 3 }, flight_time: 2 },
      { solutions: [{ vx: 8, vy: 10, end: { x: 16, y: 0 } }] },
    ],
    [
      'in a world whose y axis points down',
      { origin: [1, 9], target: [7, 4], target_velocity: [0, -5], flight_time: 1, y_axis: 'down' },
      { solutions: [{ vx: 6, vy: -15, angle: 68.198591, end: { x: 7, y: -1 } }] },
    ],
  ]) {
    it(`solves a shot ${name}`, async () => {
      assertLike(await service.solve('/aim', { gravity: 10, ...request }), expected, tolerance);
    });
  }

  it('refuses a missing, invalid or conflicting field', async () => {
    for (const [request, code, field] of [
      [{ speed: 3 }, 'missing', 'target'],
      [{ target: { x: 3 } }, 'missing', 'target.y'],
      [{ target: [1, 2, 3, 4] }, 'invalid', 'target'],
      [{ target: [1, 2], speed: 3, angle: 4 }, 'conflict', 'angle'],
      [{ target: [1, 2], angle: 135 }, 'invalid', 'angle'],
    ]) {
      assertProblem(await service.post('/aim', request), { code, field });
    }
  });
});
