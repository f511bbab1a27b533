// Tests the advanced moves in /play against values that are worked out by hand. The character has a
// gravity of 600, runs at 100, and is 10 wide.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const PLAIN = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 20] };
const DASH = { speed: 300, duration: 0.205 };
const level = { solids: [box(-500, -10, 1000, 10), box(5, 0, 50, 300)] };

withService('advanced moves in /play', (service) => {
  const play = (moves, inputs, more) => service.solve('/play',
    { character: { ...PLAIN, ...moves }, level, start: [0, 200], inputs, ...more });

  // The fall takes 0.1 s and 3 to reach 60.
  it('slide down a wall only while the stick pushes at it', async () => {
    const slide = { wall_slide_speed: 60 };
    assertLike(await play(slide, { frames: 30, stick: 1 }), { end: { y: 200 - 3 - 24, vy: -60 } });
    assertLike(await play(slide, { frames: 30 }), { end: { y: 200 - 75 } });
  });

  it('jump off a wall, and ignore the stick during the lock, at any frame rate', async () => {
    const wallJump = { wall_jump: { height: 27, horizontal_speed: 80, lock_time: 0.21 } };
    for (const fps of [20, 60, 1000]) {
      const inputs = { frames: 0.3 * fps, stick: 1, jump: true };
      assertLike(await play(wallJump, inputs, { fps }),
        { end: { x: -80 * 0.21 + 100 * 0.09, y: 227 }, events: [{ kind: 'wall_jump', frame: 1 }] });
    }
  });

  it('keep the air jump for after a wall jump', async () => {
    const moves = { wall_jump: { velocity: 90, horizontal_speed: 80, lock_time: 1 },
      air_jumps: [{ height: 9 }] };
    const { events } = await play(moves, [{ jump: true }, {}, { jump: true }, {}, { jump: true }]);
    assert.deepEqual(column(events, 'kind'), ['wall_jump', 'air_jump']);
  });

  it('dash for exactly the duration, and then fall, at any frame rate', async () => {
    for (const fps of [20, 60, 1000]) {
      const inputs = [{ dash: true, stick: -1 }, { frames: 0.4 * fps - 1 }];
      assertLike(await play({ dash: DASH }, inputs, { fps }),
        { end: { x: -61.5, y: 200 - 300 * 0.195 ** 2 } });
    }
  });

  it('dash along a diagonal, and end with the end speed', async () => {
    const dash = { speed: 300, duration: 0.2, directions: 'eight', end_speed: 100 };
    const { end } = await play({ dash }, [{ dash: true, stick: -1, vertical: 1 }, { frames: 11 }]);
    const part = Math.SQRT1_2;
    assertLike(end, { x: -60 * part, y: 200 + 60 * part, vx: -100 * part, vy: 100 * part });
  });

  it('count dashes until the body stands, and wait for the cooldown', async () => {
    const taps = Array(30).fill([{ dash: true, stick: -1 }, {}]).flat();
    const framesOf = async (dash, start) => (await play({ dash }, taps, { start })).events
      .filter(({ kind }) => kind === 'dash').map(({ frame }) => frame);
    const dash = { speed: 10, duration: 0.1, cooldown: 0.2, count: 2 };
    assert.deepEqual(await framesOf(dash, [0, 290]), [1, 19]);
    assert.deepEqual(await framesOf(dash, [0, 0]), [1, 19, 37, 55]);
  });

  it('are refused with the field and the cause', async () => {
    for (const [moves, field, detail] of [
      [{ dash: {} }, 'character.dash.speed', /is required/],
      [{ dash: { ...DASH, speed: 0 } }, 'character.dash.speed', /above 0/],
      [{ dash: { ...DASH, count: 9 } }, 'character.dash.count', /at most 8/],
      [{ dash: { ...DASH, directions: 'four' } }, 'character.dash.directions', /eight/],
      [{ wall_jump: { height: 9 } }, 'character.wall_jump.horizontal_speed', /is required/],
      [{ wall_jump: { horizontal_speed: 9 } }, 'character.wall_jump', /height and velocity/],
      [{ ledge_grab: -1 }, 'character.ledge_grab', /above 0/],
    ]) {
      const request = { character: { ...PLAIN, ...moves }, level, start: [0, 0] };
      assertProblem(await service.post('/play', request), { field, detail });
    }
  });
});
