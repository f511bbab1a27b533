// Tests doors, platforms and gates where they meet hazards, ladders and the open top of a room.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { reach } from '../support/links.js';
import { loadGame } from '../support/playthrough.js';
import { assertLike, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const character = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 20] };

withService('where fixtures meet other things', (service) => {
  /** Plays a request through /play, and asserts that the tests' own game agrees. */
  async function play(fields) {
    const request = { character, start: [20, 0], ...fields, inputs: [fields.inputs] };
    const reply = await service.solve('/play', request);
    const { frames, outcome } = (await loadGame(service, request))(request);
    assertLike(reply, { frames, outcome }, 1e-5);
    return reply;
  }

  /** A hall that is 40 high and open at the top, beside a tower. */
  const hallWith = (...solids) => ({
    solids: [box(0, -10, 300, 10), ...solids],
    bounds: box(0, -10, 300, 210),
    rooms: [box(0, -10, 200, 50, { name: 'Hall' }), box(200, -10, 100, 210, { name: 'Tower' })],
  });
  const isComplete = async (fields) =>
    (await reach(service, { character, start: [20, 0], exit: [290, 1], ...fields })).complete;

  it('a door that touches the top of its room cannot be jumped over', async () => {
    const withDoor = (height, key) =>
      isComplete({ level: hallWith(), doors: { at: box(100, 0, 10, height), key } });
    assert.equal(await withDoor(40), false);
    assert.equal(await withDoor(39), true);
    assert.equal(await withDoor(40, [50, 5]), true);
  });

  it('a gate that touches the top of its room cannot be jumped over', async () => {
    const withGate = (height, way) =>
      isComplete({ level: hallWith(box(100, 0, 10, height, { one_way: way })) });
    assert.equal(await withGate(40, 'left'), false);
    assert.equal(await withGate(39, 'left'), true);
    assert.equal(await withGate(40, 'right'), true);
  });

  it('a solid that is clear of a room\'s open top does not reach down to it', async () => {
    const { end } = await play(
      { level: hallWith(box(0, 55, 60, 10)), inputs: { frames: 12, jump: true } });
    assertLike(end.y, 55 - 20);
  });

  it('a solid platform acts before the exit, even where the feet leave their room', async () => {
    const { outcome } = await play({
      level: { ...hallWith(), solids: [] },
      start: [20, -10],
      platforms: { at: box(0, 0, 40, 5), path: [[0, 0], [9, 0]], speed: 1, one_way: false },
      exit: box(0, -10, 40, 5),
      inputs: {},
    });
    assert.equal(outcome, 'hazard');
  });

  it('a start that is a little inside a shut door is lifted onto it', async () => {
    const fields = { level: { solids: [] }, doors: { at: box(0, -10, 50, 12) }, inputs: {} };
    assertLike(await play(fields), { end: { y: 2 }, warnings: [{ code: 'start_lifted' }] });
  });

  it('a ladder does not go on through a gate', async () => {
    const climbedTo = async (way) => (await play({
      level: {
        solids: [box(0, -10, 99, 10, { one_way: true }), box(12, 32, 16, 16, { one_way: way })],
        ladders: [box(12, 0, 16, 32)],
      },
      inputs: { frames: 60, vertical: 1 },
    })).end.y;
    assertLike([await climbedTo(true), await climbedTo('left')], [48, 32]);
  });

  it('a hazard that covers a door or a platform hurts a body on it', async () => {
    const level = { solids: [box(0, -10, 50, 10)], hazards: [box(80, -10, 20, 10)] };
    const at = box(50, -10, 200, 10);
    const platforms = { at, path: [[0, 0], [1, 0]], speed: 1 };
    for (const floor of [{ doors: { at } }, { platforms }]) {
      const { outcome, end } = await play({ level, ...floor, inputs: { frames: 90, stick: 1 } });
      assertLike([outcome, end.x], ['hazard', 85], 2);
    }
  });

  it('a body that stands partly on a bare door is not hurt by spikes in the floor', async () => {
    const spikes = box(20, -10, 50, 10);
    const fields = { level: { solids: [spikes], hazards: [spikes] }, inputs: { frames: 5 } };
    const doors = { at: box(0, -10, 20, 10) };
    assertLike(await play({ ...fields, doors }), { outcome: 'playing' });
    assertLike(await play(fields), { outcome: 'hazard' });
  });

  it('the peak of a slope that only touches a corner of the body is no safe floor', async () => {
    const ramp = (x) => ({ points: [[x, -10], [x + 10, -10], [x + 10, 0]] });
    const spike = { points: [[25, -10], [35, -10], [25, 0]] };
    const level = { solids: [ramp(5), ramp(15)], hazards: [spike] };
    assertLike(await play({ level, inputs: { frames: 5 } }), { outcome: 'hazard' });
  });
});
