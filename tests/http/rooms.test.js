// Tests /play and /reach in a level of several rooms, and with smaller hazards.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { reach } from '../support/links.js';
import { checkPlaythroughs } from '../support/playthrough.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const character = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 20] };

// A hall has a cellar under its left half, and a tower beside it. Its floor has a hole over the
// cellar and a hole over nothing.
const level = {
  solids: [box(0, 0, 40, 10), box(70, 0, 70, 10), box(170, 0, 130, 10), box(0, -100, 100, 10),
    box(100, -100, 200, 10)],
  bounds: box(0, -100, 300, 300),
  rooms: [box(0, 0, 200, 50, { name: 'Hall' }), box(0, -100, 100, 100, { name: 'Cellar' }),
    box(200, 0, 100, 200, { name: 'Tower' })],
};

withService('a level of several rooms', (service) => {
  const play = (start, inputs, more) =>
    service.solve('/play', { character, level, start, inputs, frames: false, ...more });

  it('lets the body pass where two rooms meet', async () => {
    assertLike(await play([55, 10], { frames: 60 }), { outcome: 'playing', end: { y: -90 } });
    assertLike(await play([180, 10], { frames: 60, stick: 1 }), { end: { x: 280, y: 10 } });
  });

  it('applies the edges where a room has no neighbour', async () => {
    assertLike(await play([155, 10], { frames: 60 }), { outcome: 'fell', end: { frame: 11 } });
    assertLike(await play([155, 10], { frames: 60 }, { edges: { bottom: 'wall' } }),
      { outcome: 'playing', end: { y: 0 } });
    assertLike(await play([50, -90], { frames: 60, stick: 1 }), { end: { x: 95 } });
    assertLike(await play([50, -90], { frames: 60, stick: 1 }, { edges: { right: 'death' } }),
      { outcome: 'fell', end: { frame: 31 } });
  });

  it('keeps a body from jumping over a wall that touches the top of its room', async () => {
    const withWall = (height) => ({
      character,
      level: { ...level, solids: [...level.solids, box(100, 10, 10, height)] },
      start: [20, 10],
      exit: [290, 11],
    });
    assertLike(await reach(service, withWall(39)), { complete: true });
    assertLike(await reach(service, withWall(40)), { complete: false });
  });

  it('is searched as one world, and the report names the rooms', async () => {
    const request = { character, level, start: [20, 10], goals: [[50, -85]], exit: [290, 11] };
    assertLike(await reach(service, request), {
      complete: false,
      goals: [{ room: 'Cellar', dead_end: true }, { room: 'Tower', reached: true }],
    });
    const { text } = await service.post('/reach', { ...request, format: 'text' });
    assert.match(text, /dead end: a goal at \(50, -85\) in Cellar/);
  });

  it('has no edge that is an exit', async () => {
    const request = { character, level, start: [20, 10], edges: { right: 'exit' } };
    assertProblem(await service.post('/reach', request), { field: 'edges', detail: /rooms/ });
  });
});

withService('hazard_inset', (service) => {
  const floor = [box(-100, -10, 400, 10)];
  const hurtAt = async (hazard, inset) => {
    const { outcome, end } = await service.solve('/play', {
      character, level: { solids: floor, hazards: [hazard] }, start: [0, 0], hazard_inset: inset,
      fps: 1000, inputs: { frames: 1000, stick: 1 }, frames: false,
    });
    return outcome === 'hazard' ? end.x + 5 : undefined;
  };

  it('moves the sides of a rectangle inward, but never makes it vanish', async () => {
    assertLike(await hurtAt(box(50, 0, 16, 16), 3), 53, 0.11);
    assertLike(await hurtAt(box(50, 0, 16, 16), 100), 58, 0.11);
  });

  // A base angle of 45° puts the new corner 1 / tan(22.5°) insets further in.
  it('moves the sides of a polygon inward, in either winding', async () => {
    const points = [[50, 0], [90, 0], [70, 20]];
    assertLike(await hurtAt({ points }, 2), 50 + 2 * (1 + Math.SQRT2), 0.11);
    assertLike(await hurtAt({ points: points.toReversed() }, 2), 50 + 2 * (1 + Math.SQRT2), 0.11);
    assert.ok(await hurtAt({ points }, 50) < 70, 'a polygon that is too small has vanished');
  });

  // The feet are 8 up for 73 of the jump's 80, and 4 up for 76.6.
  it('lets /reach clear spikes that are too wide without it', async () => {
    const request = {
      character, level: { solids: floor, hazards: [box(50, 0, 70, 8)] }, start: [0, 0],
      exit: [200, 1],
    };
    assertLike(await reach(service, request), { complete: false });
    const inset = { ...request, hazard_inset: 4 };
    const reply = await service.solve('/reach', inset);
    assert.equal(reply.complete, true);
    await checkPlaythroughs(service, inset, reply);
  });
});
