// Tests /reach with the advanced moves, on levels whose answers are worked out by hand. The
// character rises 48 in 0.4 s under a gravity of 600, runs at 100, and is 10 wide. So it is in the
// air for 80, and clears a gap of 90. The `reach` helper plays each playthrough again.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { reach } from '../support/links.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const PLAIN = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 20] };
const DASH = { speed: 300, duration: 0.2 };
const WALL_JUMP = { velocity: 240, horizontal_speed: 100, lock_time: 0.15 };

const gapOf = (width, moves) => ({
  character: { ...PLAIN, ...moves },
  level: { solids: [box(-100, -10, 100, 10), box(width, -10, 100, 10)] },
  start: [-50, 0],
  exit: [width + 90, 1],
});

const shaftWith = (moves) => ({
  character: { ...PLAIN, ...moves },
  level: { solids: [box(0, -10, 50, 10), box(-20, -10, 20, 210), box(50, -10, 200, 210)] },
  start: [25, 0],
  exit: [240, 201],
});

const wallOf = (height, moves) => ({
  character: { ...PLAIN, ...moves },
  level: { solids: [box(-200, -10, 200, 10), box(0, -10, 200, height + 10)] },
  start: [-50, 0],
  exit: [190, height + 1],
});

withService('/reach with advanced moves', (service) => {
  const report = async (request) =>
    (await service.post('/reach', { ...request, format: 'text' })).text;
  const isComplete = async (request) => (await reach(service, request)).complete;

  // The dash is best made 24 under the apex, on the way down: 10 + 40 + 28.3 + 60 + 28.3 = 166.6.
  it('dashes over a gap of 160, but not over one of 172', async () => {
    const reply = await reach(service, gapOf(160, { dash: DASH }));
    assertLike(reply, { complete: true, playthrough: { moves: ['dash'] } });
    assertLike(reply.links[reply.goals[0].route[0]], { kind: 'dash', moves: ['dash'] });
    assert.match(await report(gapOf(160, { dash: DASH })), /playthrough: .*; it uses dash\n/);

    const { complete, goals: [exit] } = await reach(service, gapOf(172, { dash: DASH }));
    assert.equal(complete, false);
    // The feet miss by 5.4 across, and by less along a line that slants down to the corner.
    assertLike(exit.blocked_by, { from: 0, surface: 1, short_by: 5.4 }, 3);
  });

  // Two dashes add 120. The fall of 48 is then split in three, and each third takes 23.1.
  it('uses a second dash', async () => {
    const twice = { dash: { ...DASH, count: 2 } };
    assert.equal(await isComplete(gapOf(228, twice)), true);
    assert.equal(await isComplete(gapOf(245, twice)), false);
  });

  // A dash straight up from the apex adds 60 to the 48.
  it('dashes upward only with eight directions', async () => {
    const eight = { dash: { ...DASH, directions: 'eight' } };
    assert.equal(await isComplete(wallOf(104, eight)), true);
    assert.equal(await isComplete(wallOf(110, eight)), false);
    assert.equal(await isComplete(wallOf(50, { dash: DASH })), false);
  });

  it('climbs a shaft by wall jumps', async () => {
    const reply = await reach(service, shaftWith({ wall_jump: WALL_JUMP }));
    assertLike(reply, { complete: true, playthrough: { moves: ['wall_jump'] } });
    const { kind, points, slack } = reply.links[reply.goals[0].route[0]];
    assert.equal(kind, 'wall_jump');
    assert.ok(slack >= 2, `the slack is ${slack}`);
    assertLike([points[0][1], points.at(-1)[1]], [0, 200]);
    assert.equal(await isComplete(shaftWith({})), false);
  });

  // Each wall jump gains at most 48, so this takes over 60 of them.
  it('refuses a shaft that is too long for one link, and does not call it impossible', async () => {
    const solids = [box(0, -10, 50, 10), box(-20, -10, 20, 3010), box(50, -10, 200, 3010)];
    const shaft = shaftWith({ wall_jump: WALL_JUMP });
    const request = { ...shaft, level: { solids }, exit: [240, 3001] };
    assertProblem(await service.post('/reach', request), { code: 'limit', detail: /too long/ });
  });

  // The body is back at the wall after twice the lock. It is then 240 t - 300 t² higher.
  it('climbs one wall only if a wall jump comes back to it higher', async () => {
    const lockedFor = (time) => wallOf(60, { wall_jump: { ...WALL_JUMP, lock_time: time } });
    assert.equal(await isComplete(lockedFor(0.3)), true);
    assert.equal(await isComplete(lockedFor(0.45)), false);
  });

  it('never jumps off the edge of the level, which a game need not treat as a wall', async () => {
    const request = {
      character: { ...PLAIN, wall_jump: WALL_JUMP },
      start: [25, 0],
      goals: [[10, 150]],
    };
    const level = { solids: [box(0, -10, 300, 10)], bounds: box(0, -10, 300, 300) };
    assert.equal(await isComplete({ ...request, level }), false);
    level.solids.push(box(0, 0, 2, 250));
    assert.equal(await isComplete({ ...request, level }), true);
  });

  it('grabs a ledge that is within its reach above the apex', async () => {
    assertLike(await reach(service, wallOf(57, { ledge_grab: 10 })),
      { complete: true, playthrough: { moves: ['ledge_grab'] } });
    assert.equal(await isComplete(wallOf(59, { ledge_grab: 10 })), false);
  });

  it('drops through a one-way top to what lies under it', async () => {
    const request = {
      level: {
        solids: [box(0, -10, 100, 10), box(0, 90, 100, 10, { one_way: true })],
        bounds: box(0, -10, 100, 200),
      },
      start: [50, 100],
      exit: [90, 1],
    };
    assert.equal(await isComplete({ ...request, character: PLAIN }), false);
    const reply = await reach(service, { ...request, character: { ...PLAIN, drop_through: true } });
    assertLike(reply, { complete: true, playthrough: { moves: ['drop_through'] } });
    assert.equal(reply.links[reply.goals[0].route[0]].kind, 'drop_through');
  });

  it('counts the slack of a dash, and leaves out one that is too tight', async () => {
    const slackOf = async (width) =>
      (await reach(service, gapOf(width, { dash: DASH }))).goals[0].slack;
    // Each frame by which the take-off is early costs 1.67 of the 6.6 that there is to spare.
    const [easy, tight] = [await slackOf(110), await slackOf(160)];
    assert.ok(easy >= 6 && tight <= 5, `the slacks are ${easy} and ${tight}`);
    assert.equal(await isComplete({ ...gapOf(160, { dash: DASH }), min_slack: 6 }), false);
    assert.equal(await isComplete({ ...gapOf(110, { dash: DASH }), min_slack: 6 }), true);
  });

  it('collects coins in the air and comes back', async () => {
    const request = shaftWith({ wall_jump: WALL_JUMP, wall_slide_speed: 40, acceleration: 900 });
    const goals = [box(20, 100, 8, 8), box(5, 170, 8, 8), [10, 5]];
    assertLike(await reach(service, { ...request, goals }), { complete: true });
  });

  it('moves the body as an engine does', async () => {
    const engine = 'godot3_kinematic';
    assert.equal(await isComplete({ ...gapOf(150, { dash: DASH }), engine }), true);
    assert.equal(await isComplete({ ...shaftWith({ wall_jump: WALL_JUMP }), engine }), true);
  });
});
