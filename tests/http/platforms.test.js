// Tests moving platforms in /play and /reach. The character clears a gap of 90.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { reach } from '../support/links.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const character = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 20] };
const ferry = (x, path, more) => ({ at: box(x, -8, 40, 8), path, speed: 50, ...more });

const gapOf = (width, platforms, more) => ({
  character,
  level: { solids: [box(-100, -10, 100, 10), box(width, -10, 100, 10)] },
  start: [-50, 0],
  exit: [width + 90, 1],
  platforms,
  ...more,
});

withService('moving platforms in /play', (service) => {
  const level = { solids: [box(-500, -200, 1000, 10)] };
  const play = (fields) => service.solve('/play', { character, level, start: [20, 0], ...fields });
  const positionAfter = async (frames, fields) => {
    const { end } = await play({ inputs: { frames }, ...fields });
    return [end.x, end.y];
  };

  it('carry a body there and back, or round a loop', async () => {
    const path = [[0, 0], [30, 40], [30, 0]];
    const after = (seconds, more) =>
      positionAfter(60 * seconds, { platforms: ferry(0, path, more) });
    assertLike(await after(1), [50, 40]);
    assertLike(await after(1.5), [50, 15]);
    assertLike(await after(2), [50, 10]);
    assertLike(await after(3.6), [20, 0]);
    assertLike(await after(2, { loop: true }), [40, 0]);
    assertLike(await after(3.4, { loop: true }), [50, 40]);
  });

  for (const [axis, up] of Object.entries({ up: 1, down: -1 })) {
    it(`are in the layout with all other places, where y grows ${axis}ward`, async () => {
      const at = (x, y, width, height) => box(x, up > 0 ? y : -y - height, width, height);
      const { layout, events } = await play({
        level: { solids: [at(-500, -10, 1000, 10)], bounds: at(-500, -10, 1000, 200) },
        y_axis: axis,
        platforms: { at: at(0, 92, 40, 8), path: [[0, 0], [30, 40 * up]], speed: 50, loop: true },
        goals: [{ ...at(40, 0, 4, 4), name: 'Coin' }],
        doors: { at: at(100, 0, 10, 50), key: at(60, 0, 4, 4) },
        exit: at(150, 0, 4, 4),
        springs: { at: at(-50, 0, 8, 2), height: 10 },
        passages: { from: at(-90, 0, 8, 8), to: [300, 0] },
        edges: { right: 'death' },
        inputs: { frames: 100, stick: 1 },
        layout: true,
      });
      const path = [{ x: 20, y: 96 * up }, { x: 50, y: 136 * up }, { x: 20, y: 96 * up }];
      assertLike(layout, {
        platforms: [{ width: 40, height: 8, speed: 50, loop: true, one_way: true, path }],
        places: [
          { kind: 'goal', index: 0, name: 'Coin', ...at(40, 0, 4, 4) },
          { kind: 'key', index: 0, ...at(60, 0, 4, 4) },
          { kind: 'exit', index: 1, ...at(150, 0, 4, 4) },
          { kind: 'spring', index: 0, ...at(-50, 0, 8, 2) },
          { kind: 'passage', index: 0, to: { x: 300, y: 0 } },
          { kind: 'door', index: 0, ...at(100, 0, 10, 50) },
        ],
        edges: { left: 'wall', right: 'death', top: 'open', bottom: 'death' },
      });
      assert.deepEqual(events.map(({ kind, index }) => `${kind} ${index}`),
        ['goal 0', 'key 0', 'door 0', 'exit 1']);
      assert.equal((await play({})).layout, undefined);
    });
  }

  it('give the body no speed when it leaves', async () => {
    const { frames } = await play({
      platforms: ferry(0, [[0, 0], [500, 0]]), inputs: [{ frames: 6 }, { frames: 24, jump: true }],
    });
    assertLike(frames.at(-1), { x: 20 + 50 * 7 / 60, y: 48 });
  });

  it('pick up a body from a floor that they rise through, but do not drag it along', async () => {
    const floor = { solids: [box(-100, -10, 300, 10)] };
    const rising = ferry(0, [[0, -25], [0, 100]]);
    assertLike(await positionAfter(60, { level: floor, platforms: rising }), [20, 25]);
    const passing = ferry(0, [[0, 0], [100, 0]]);
    assertLike(await positionAfter(60, { level: floor, platforms: passing }), [20, 0]);
  });

  it('end a run at their side only if they are solid', async () => {
    const floor = { solids: [box(-100, -10, 300, 10)] };
    const run = (more) => play({
      level: floor, platforms: ferry(50, [[0, 15], [-100, 15]], more), inputs: { frames: 60 },
    });
    assertLike(await run(), { outcome: 'playing', end: { x: 20, y: 0 } });
    // The platform starts 25 from the body, and so touches it after half a second.
    assertLike(await run({ one_way: false }),
      { outcome: 'hazard', events: [{ kind: 'platform', frame: 31 }] });
  });

  it('keep their time in a run that is cut in two', async () => {
    const platforms = ferry(0, [[0, 0], [30, 40]]);
    const { state } = await play({ platforms, inputs: { frames: 45 } });
    assertLike(await positionAfter(45, { platforms, state, start: undefined }), [35, 20]);
  });

  // Each of these is a platform 40 wide whose top starts at (0, 0) to (40, 0), and moves right.
  const marked = {
    'a rectangle that is the track': [
      [box(0, -5, 240, 2, { name: 'Raft', properties: { speed: 50 } })],
      { at: 'Raft', size: [40, 8] }],
    'a polyline that is the track': [
      [box(20, -4, 200, 0, { name: 'Raft', points: [[20, -4], [220, -4]], open: true })],
      { at: 'Raft', size: [40, 8], speed: 50 }],
    'a field of points': [
      [box(0, -8, 40, 8,
        { class: 'Lift', properties: { MoveSpeed: 50 }, paths: { route: [[220, -4]] } })],
      { at: 'Lift', path_property: 'route', speed_property: 'MoveSpeed' }, true],
    'a reference to a polyline': [
      [box(0, -8, 40, 8,
        { name: 'MovingPlatform', properties: { speed: 50, way: 7 }, references: { way: ['7'] } }),
      box(3, 90, 200, 0, { id: '7', points: [[3, 90], [203, 90]], open: true })],
      { at: 'MovingPlatform', path_property: 'way', speed_property: 'speed' }, true],
  };
  for (const [name, [markers, platform, isPlain]] of Object.entries(marked)) {
    it(`follow ${name}`, async () => {
      const fields = { level: { ...level, markers }, inputs: { frames: 300 } };
      // After 5 s it has gone the whole 200, and 50 back.
      assertLike(await play({ ...fields, platforms: platform }), { end: { x: 170, y: 0 } });
      assertLike(await play({ ...fields, platforms: [] }), { end: { x: 20, y: -190 } });
      const { guessed, end } = await play(fields);
      assert.deepEqual(guessed, isPlain && { platforms: [platform] });
      assertLike(end.y, isPlain ? 0 : -190);
    });
  }

  const refusals = [
    [ferry(0, [[0, 0]]), 'platforms.0.path', /has one point/],
    [ferry(0, [[5, 5], [5, 5]]), 'platforms.0.path', /in one spot/],
    [ferry(0, [[0, 0], [9, 0]], { speed: 0 }), 'platforms.0.speed', /above 0/],
    [ferry(0, [[0, 0], [9, 0]], { speed: undefined }), 'platforms.0.speed', /is required/],
    [ferry(0, Array(257).fill([0, 0])), 'platforms.0.path', /limit is 256/],
    [ferry(0, undefined), 'platforms.0', /one of path, path_property and size/],
    [{ at: 'Raft', size: [40, 8] }, 'platforms.0.speed', /above 0.*Raft at \(0, 0\)/],
    [{ at: 'Raft', size: [400, 8], speed: 1 }, 'platforms.0.size', /no room to move/],
    [{ at: 'Raft', path_property: 'route', speed: 1 }, 'platforms.0.path_property', /no field/],
    [{ at: 'Rat', size: [40, 8] }, 'platforms.0.at', /no marker has.*Raft/],
  ];
  it('are refused with the field and the cause', async () => {
    const markers = [box(0, 0, 200, 8, { name: 'Raft', properties: { speed: 0 } })];
    for (const [platforms, field, detail] of refusals) {
      const request = { character, level: { ...level, markers }, start: [20, 0], platforms };
      assertProblem(await service.post('/play', request), { field, detail });
    }
  });
});

withService('moving platforms in /reach', (service) => {
  const isComplete = async (request) => (await reach(service, request)).complete;

  it('ferry the player over a gap of 300', async () => {
    const reply = await reach(service, gapOf(300, [ferry(10, [[0, 0], [240, 0]])]));
    assertLike(reply, { complete: true, playthrough: { moves: ['ride'] } });
    assert.equal(reply.links[reply.goals[0].route[0]].kind, 'ride');
    assert.equal(await isComplete(gapOf(300, [])), false);
  });

  it('are of no use if they always stay 160 apart', async () => {
    const first = ferry(20, [[0, 0], [100, 0]]);
    assert.equal(await isComplete(gapOf(380, [first, ferry(220, [[0, 0], [100, 0]])])), false);
  });

  // They come within 60 of each other, but are on their way for all of the jump's 0.8 s. That adds
  // 40 to the gap at a speed of 50, and 24 at a speed of 30.
  it('can be crossed where they meet, if they are slow enough', async () => {
    const meetingAt = (speed) => gapOf(380,
      [ferry(20, [[0, 0], [100, 0]], { speed }), ferry(220, [[100, 0], [0, 0]], { speed })]);
    assert.equal(await isComplete(meetingAt(30)), true);
    assert.equal(await isComplete(meetingAt(50)), false);
  });

  // The platform starts at the far side, and is within a jump of the near one after 3.2 s.
  it('are waited for', async () => {
    const { playthrough } = await reach(service, gapOf(300, [ferry(10, [[240, 0], [0, 0]])]));
    assert.ok(playthrough.exit === 0 && playthrough.frames > 60 * 4.8, `${playthrough.frames}`);
  });

  it('take a player that slides there, back and there again', async () => {
    const request = gapOf(300, [ferry(10, [[0, 0], [240, 0]], { one_way: false })],
      { character: { ...character, acceleration: 700 }, goals: [[350, 5], [150, 60]] });
    const reply = await reach(service, { ...request, exit: [-95, 1] });
    assertLike(reply, { complete: true });
    assert.deepEqual(column(reply.surfaces, 'trap'), [false, false]);
  });

  it('lift the player, and meet another of a different period', async () => {
    const platforms = [ferry(20, [[0, 0], [0, 200]]),
      { at: box(100, 200, 40, 8), path: [[0, 0], [250, 0]], speed: 37 }];
    const level = { solids: [box(-100, -10, 100, 10), box(420, 200, 100, 10)] };
    assert.equal(await isComplete(gapOf(0, platforms, { level, exit: [510, 211] })), true);
  });

  it('are named in the report if they have no role, even when the level is complete', async () => {
    const request = gapOf(50);
    request.level.markers = [box(0, 90, 40, 8, { name: 'MovingPlatform' })];
    assertLike(await reach(service, request),
      { complete: true, warnings: [{ code: 'markers_unused', detail: /"MovingPlatform"/ }] });
  });
});
