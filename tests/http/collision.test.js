// Tests collisions that can be worked out on paper. The basic jump is y = 12·t - 12·t², which
// passes the height 2.25 at 0.25 s and at 0.75 s.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const floor = box(-20, -1, 40, 1);
const basicJump = { height: 3, apex_time: 0.5, horizontal_speed: 4 };

withService('a body in a level', (service) => {
  const jump = (solids, more) =>
    service.solve('/jump', { ...basicJump, level: { solids }, ...more });

  it('lands from a fast fall at any frame rate', async () => {
    for (const fps of [0.1, 1, 60, 10000]) {
      const level = { solids: [box(-8, 990, 16, 16)] };
      const request = { gravity: 2000, initial_velocity: 1, y_axis: 'down', fps, level };
      assertLike(
        await service.solve('/jump', request),
        {
          outcome: 'landed',
          end: { y: 990 },
          collisions: [{ kind: 'floor', normal: { x: 0, y: -1 } }],
        },
        0,
      );
    }
  });

  for (const [name, solids, more, expected] of [
    [
      'lands on a ledge',
      [floor, box(2.5, 0, 2, 2.25)],
      {},
      {
        outcome: 'landed',
        distance: 4,
        collisions: [{ t: 0.75, x: 3, y: 2.25, kind: 'floor', solid: 1 }],
      },
    ],
    [
      'bumps its head and falls',
      [floor, box(-5, 3.25, 10, 1)],
      { body: [1, 1], fps: 5 },
      {
        collisions: [
          { t: 0.25, kind: 'ceiling', normal: { y: -1 } },
          { t: 0.683013, kind: 'floor' },
        ],
        frames: { 2: { t: 0.25, y: 2.25, vy: 0 } },
      },
    ],
    [
      'does not collide with a ceiling that it only touches at the apex',
      [floor, box(-5, 4, 10, 1)],
      { body: [1, 1] },
      { collisions: [{ t: 1, kind: 'floor' }] },
    ],
    [
      'slides down a wall, and reports how far short of the top it was',
      [floor, box(3.5, 0, 1, 3), box(3.5, 3, 2, 1)],
      { body: [1, 1] },
      {
        collisions: [
          { t: 0.75, x: 3, kind: 'wall', short_by: 1.75, normal: { x: -1 } },
          { t: 1, x: 3 },
        ],
        end: { vx: 0 },
      },
    ],
    [
      'slides up a wall and goes on over it',
      [floor, box(0.5, 0, 9, 2.25)],
      {},
      {
        collisions: [
          { t: 0.125, kind: 'wall' },
          { t: 0.75, x: 2.5, y: 2.25, kind: 'floor' },
        ],
      },
    ],
    [
      'gets onto a step that is exactly as high as its jump',
      [floor, box(1, 0, 9, 3)],
      { body: [1, 1] },
      { outcome: 'landed', end: { t: 0.5, x: 0.5, y: 3 } },
    ],
    [
      'leaves a wall that it starts against',
      [floor, box(-1.5, 0, 1, 9)],
      { body: [1, 1] },
      { collisions: [{ t: 1, x: 4 }] },
    ],
    [
      'passes up through a one-way platform',
      [floor, box(-5, 2, 10, 0.25, { one_way: true })],
      { body: [1, 1] },
      { apex: { y: 3 }, collisions: [{ t: 0.75, y: 2.25, solid: 1 }] },
    ],
    [
      'falls back through a one-way platform that its feet never cleared',
      [floor, box(-5, 3.25, 10, 1, { one_way: true })],
      { body: [1, 1] },
      { collisions: [{ t: 1, solid: 0 }] },
    ],
    [
      'passes up through a one-way line',
      [
        {
          points: [
            [9, 2.25],
            [-9, 2.25],
          ],
          open: true,
          one_way: true,
        },
      ],
      {},
      { collisions: [{ t: 0.75, y: 2.25 }] },
    ],
    [
      'starts on a line and lands on it',
      [
        {
          points: [
            [-9, 0],
            [4, 0],
            [9, 0],
          ],
          open: true,
        },
      ],
      {},
      { outcome: 'landed', collisions: [{ t: 1, x: 4 }] },
    ],
    [
      'lands on a slope by the corner of its body',
      [
        {
          points: [
            [1.25, 0],
            [9.25, 8],
            [9.25, 0],
          ],
        },
      ],
      { body: [1, 1] },
      {
        collisions: [
          { t: 0.75, x: 3, y: 2.25, kind: 'floor', normal: { x: -Math.SQRT1_2, y: Math.SQRT1_2 } },
        ],
      },
    ],
    [
      'slides back down a slope that is too steep',
      [
        floor,
        {
          points: [
            [1.875, 0],
            [5.875, 8],
            [5.875, 0],
          ],
        },
      ],
      {},
      {
        collisions: [
          { t: 0.75, kind: 'wall', short_by: 5.75 },
          { t: 1, x: 1.875, kind: 'floor' },
        ],
      },
    ],
    [
      'comes to rest in a concave notch',
      [
        {
          points: [
            [-3, 0],
            [-1, 0],
            [0, -3],
            [1, 0],
            [3, 0],
            [0, -9],
          ],
        },
      ],
      { horizontal_speed: 0.1, body: [1, 1] },
      { outcome: 'landed', end: { x: 0, y: -1.5 } },
    ],
    [
      'collides with a slope whose tip it meets at a tangent',
      [
        {
          points: [
            [4, 0],
            [4, -3],
            [5, -3],
          ],
        },
      ],
      {},
      { collisions: [{ t: 1, x: 4, y: 0, kind: 'wall' }], end: { x: 5, y: -3 } },
    ],
    [
      'lands on the seam between two tiles',
      [box(-1, -3, 1, 1), box(0, -3, 1, 1)],
      { horizontal_speed: 0 },
      { outcome: 'landed', end: { y: -2 } },
    ],
    [
      'falls past a ledge that it only touches',
      [box(0, -3, 1, 1)],
      { horizontal_speed: 0 },
      { outcome: 'fell', end: { y: -3 }, collisions: [] },
    ],
    [
      'falls to landing_height in an empty level',
      [],
      { landing_height: -9 },
      { outcome: 'fell', end: { t: 1.5, y: -9 } },
    ],
    [
      'jumps off a wall',
      [floor, box(1, 0, 1, 9)],
      { events: [{ time: 0.75, height: 3, horV: -4 }] },
      { apex: { x: -1, y: 5.25 }, collisions: [{ t: 0.25, kind: 'wall' }, { kind: 'floor' }] },
    ],
  ]) {
    it(name, async () => assertLike(await jump(solids, more), expected));
  }

  it('falls out of the bottom of the bounds, using the level\'s y axis', async () => {
    const level = { y_axis: 'down', bounds: box(0, 0, 20, 20), solids: [] };
    const request = { ...basicJump, origin: [1, 11], level };
    assertLike(await service.solve('/jump', request), {
      gravity: 24,
      outcome: 'fell',
      end: { t: 1.5, y: 20 },
    });
    const wrongAxis = await service.post('/jump', { ...request, y_axis: 'up' });
    assertProblem(wrongAxis, { code: 'conflict', field: 'y_axis' });
  });

  it('collides with the solids of a stored version 1 /level reply', async () => {
    const level
      = '{"version":1,"source":"ldtk","y_axis":"down","name":"A","levels":["A"],'
        + '"tile_size":{"width":1,"height":1},"bounds":{"x":0,"y":0,"width":9,"height":9},'
        + '"layers":[{"name":"Ground","kind":"tiles","count":9,"used":true,"values":[1]}],'
        + '"solids":[{"x":0,"y":8,"width":9,"height":1},'
        + '{"points":[[0,5.75],[9,5.75]],"open":true,"one_way":true}],'
        + '"warnings":[{"code":"solids_guessed","detail":"took Ground"}]}';
    const reply = await service.solve('/jump', {
      ...basicJump,
      origin: [1, 8],
      level: JSON.parse(level),
    });
    assertLike(reply.collisions, [{ t: 0.75, x: 4, y: 5.75, solid: 1 }]);
  });

  it('cannot start inside a solid, and is given the nearest free point above', async () => {
    const ramp = {
      points: [
        [-2, 0],
        [2, 0],
        [2, 4],
      ],
    };
    for (const [solids, body, detail] of [
      [[box(5, 5, 1, 1), box(-1, -1, 2, 2), box(-1, 1.5, 2, 1)], [1, 1], /solid 1;.*\(0, 2\.5\)/],
      [[box(-1, -1, 1, 2), box(0, -1, 1, 2)], [0, 0], /\(0, 1\)/],
      [
        [
          {
            points: [
              [-9, -9],
              [9, -9],
              [0, 7],
            ],
          },
        ],
        [0, 0],
        /solid 0;.*\(0, 7\)/,
      ],
      [[ramp], [1, 1], /\(0, 2\.5\)/],
    ]) {
      const reply = await service.post('/jump', { ...basicJump, body, level: { solids } });
      assertProblem(reply, { code: 'infeasible', field: 'origin', detail });
    }
  });

  it('cannot be simulated if a solid is incomplete or contradictory', async () => {
    for (const [solid, code, field] of [
      [{ x: 1, y: 1, width: 1 }, 'missing', 'height'],
      [box(1, 1, -1, 1), 'invalid', 'width'],
      [
        {
          points: [
            [1, 1],
            [2, 2],
          ],
        },
        'invalid',
        'points',
      ],
      [
        {
          x: 1,
          points: [
            [1, 1],
            [2, 2],
            [3, 1],
          ],
        },
        'conflict',
        'x',
      ],
      [box(1, 1, 1, 1, { open: true }), 'conflict', 'open'],
    ]) {
      const reply
        = await service.post('/jump', { ...basicJump, level: { solids: [floor, solid] } });
      assertProblem(reply, { code, field: `level.solids.1.${field}` });
    }
  });

  it('bounces along the floor in a flat throw, and stops at a wall', async () => {
    const flatThrow = { distance: 20, horizontal_speed: 5, gravity: 9.8, ground: 'flat' };
    for (const profile of ['eased', 'classic']) {
      const unblocked
        = await service.solve('/bounce', { ...flatThrow, profile, level: { solids: [floor] } });
      assertLike(unblocked, { outcome: 'clear', collisions: [], end: { x: 20 } });
      const level = { solids: [floor, box(19, 0, 1, 9)] };
      const stopped = await service.solve('/bounce', { ...flatThrow, profile, level });
      assertLike(stopped, {
        outcome: 'blocked',
        end: { t: 3.8, x: 19 },
        collisions: [{ kind: 'wall' }],
      });
      assert.deepEqual(
        stopped.bounces,
        unblocked.bounces.filter(({ t }) => t < 3.8),
      );
    }
  });

  it('is blocked by a wall on a low shot, and clears it on a high one', async () => {
    const level = { solids: [floor, box(9, 0, 1, 6)] };
    assertLike(await service.solve('/aim', { target: [20, 0], speed: 20, gravity: 10, level }), {
      reachable: true,
      solutions: [
        { outcome: 'blocked', end: { x: 9 } },
        { outcome: 'clear', end: { x: 20, y: 0 } },
      ],
    });
  });

  it('causes a warning if the request has no level', async () => {
    const reply = await service.solve('/jump', { ...basicJump, body: [1, 1] });
    assertLike(reply.warnings, [{ code: 'body_unused' }]);
  });
});
