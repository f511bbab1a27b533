// Tests an event's hold_time, which keeps the vertical velocity constant for a while. That velocity
// may be upward, zero or downward.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { assertLike, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

// This jump reaches its apex of 48 after 0.4 s, at x = 48.
const jump = { gravity: 600, initial_velocity: 240, horizontal_speed: 120, frames: false };
const dash = [
  { time: 0.4, velocity: 0, hold_time: 0.15, horizontal_speed: 400 },
  { time: 0.55, horizontal_speed: 120 },
];

withService('an event with hold_time', (service) => {
  const solve = (more) => service.solve('/jump', { ...jump, ...more });

  it('makes a horizontal dash in the air', async () => {
    assertLike(await solve({ events: dash }), {
      distance: 48 + 400 * 0.15 + 48,
      duration: 0.95,
      segments: [{ phase: 'rise' }, { phase: 'hold', y: 48, vy: 0, ay: 0 }, { x: 108, y: 48 }],
    });
  });

  it('makes a ground pound at constant speed, with y up or down', async () => {
    for (const [axis, up] of [['up', 1], ['down', -1]]) {
      const events = [{ time: 0.4, velocity: -up * 480, hold_time: 1 }];
      assertLike(await solve({ y_axis: axis, events }), { duration: 0.5, end: { vy: -up * 480 } });
    }
  });

  it('keeps the body\'s height against a wall until the dash ends', async () => {
    const level = { solids: [box(-99, -9, 999, 9), box(60, 0, 9, 99)] };
    assertLike(await solve({ events: dash, level }),
      { collisions: [{ t: 0.43, y: 48, kind: 'wall' }, { t: 0.95, x: 60, kind: 'floor' }] });
  });

  it('also applies to an engine\'s frames', async () => {
    const { engine } = await solve({ engine: 'verlet', fps: 20, frames: true, events: dash });
    const heights = engine.frames.slice(8, 13).map(({ y }) => y);
    assertLike(heights, [48, 48, 48, 48, 48 - 300 * 0.05 ** 2]);
  });

  it('keeps its velocity until it ends or the body collides, in random levels', async () => {
    const random = seeded(1);
    let completedHolds = 0;
    for (let i = 0; i < 1500; i++) {
      // Every other case uses exact multiples of `step`, so that contacts and events coincide.
      const randomMultiple = (step, count) =>
        step * (i % 2 ? random.below(count) : random.between(0, count));
      const slope = (x, y) =>
        ({ points: [[x, y], [x + 32, y + random.pick([16, 32, 64, -32])], [x + 32, y]] });
      const solids = times(4, () => random.pick([slope, (x, y) => box(x, y, 16, 16)])(
        16 + randomMultiple(16, 8), randomMultiple(16, 5)));
      const event = {
        time: randomMultiple(0.1, 7),
        velocity: -randomMultiple(60, 2),
        hold_time: 0.05 + randomMultiple(0.1, 3),
      };
      const request = {
        events: [event],
        level: { solids: [box(-99, -9, 999, 9), ...solids] },
        body: random.maybe([8, 16]),
        engine: random.maybe('box2d', 0.2),
      };
      const { events: [start], segments, collisions } = await solve(request);
      const holds = segments.filter(({ phase }) => phase === 'hold');
      for (const { vy, ay } of holds) assertLike([vy, ay], [event.velocity, 0]);
      if (start && !collisions.some(({ t }) => t <= event.time + event.hold_time + 1e-9)) {
        assertLike(holds, [{ t: event.time, duration: event.hold_time }]);
        completedHolds++;
      }
    }
    assert.ok(completedHolds > 200, `${completedHolds} holds ran to their end`);
  });
});
