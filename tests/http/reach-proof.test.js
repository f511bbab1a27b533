// Tests that /reach judges whole runs, on levels where single jumps mislead. The `reach` helper
// plays each reply's runs again, in the tests' own game and through /play.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { RUNNER, platforms } from '../reach/levels.js';
import { distanceTo, reach } from '../support/links.js';
import { seeded, times } from '../support/random.js';
import { root } from '../support/service.js';
import { sketch } from '../support/sketch.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const hero = JSON.parse(readFileSync(`${root}api/examples/hero.json`, 'utf8'));
const door = (x, y, height = 24) => box(x, y, 16, height, { name: 'Door' });
const coin = (x, y, name = 'Coin') => box(x, y, 8, 8, { name });

withService('/reach gives no false yes', (service) => {
  const report = async (request) =>
    (await service.post('/reach', { ...request, format: 'text' })).text;

  // One frame's press rises 12.1, and the spikes overhead leave 10.
  it('for a press that is shorter than a frame', async () => {
    const request = {
      character: { ...hero, coyote_time: 0 }, start: [20, 0], exit: [180, 10],
      level: {
        solids: [box(0, -16, 200, 16)], hazards: [box(0, 30, 200, 16), box(100, 0, 4, 2)],
      },
    };
    assertLike(await reach(service, request), { complete: false });
    assertLike(await reach(service, { ...request, fps: 240 }), { complete: true });
  });

  // The jump has to land at about 200, which takes 66 to brake from, and the floor has 28.
  it('for a landing that has no room to brake', async () => {
    const requestWith = (acceleration) => ({
      character: {
        jump: { height: 42, apex_time: 0.33 }, run_speed: 200, acceleration, air_acceleration: 100,
        body: [10, 20],
      },
      level: {
        solids: [box(0, -16, 200, 16), box(330, -16, 30, 16),
          box(320, 36, 40, 4, { one_way: true })],
        hazards: [box(360, -16, 16, 300)],
      },
      start: [20, 0], exit: [340, 95], min_slack: 3,
    });
    assertLike(await reach(service, requestWith(300)), { complete: false });
    assertLike(await reach(service, requestWith(3000)), { complete: true });
  });

  it('for a way round the edge of the map', async () => {
    const level = { ...sketch(['', ' S', '######', '', '', '  E', '######']) };
    level.bounds = box(0, 0, 96, 112);
    const request = { level, character: hero, exit: 'Exit' };
    assertLike(await reach(service, request), { complete: false });
    assertLike(await reach(service, { ...request, edges: { left: 'open' } }), { complete: true });
  });

  it('for a coin behind the exit', async () => {
    const request = {
      character: hero, start: [20, 0], goals: [coin(250, 4)], exit: door(150, 0, 32),
      level: {
        solids: [box(0, -16, 300, 16), box(0, 32, 300, 16), box(-16, -16, 16, 64),
          box(300, -16, 16, 64)],
      },
    };
    assertLike(await reach(service, request), {
      complete: false,
      goals: [{ reached: false, blocked_by: { exit: 1 } }, { reached: true }],
      playthrough: { goals: [], exit: 1 },
    });
    assert.match(await report(request), /to fix: Door .* is in the way.*exit_mode=interact/);
    assertLike(await reach(service, { ...request, exit_mode: 'interact' }),
      { complete: true, playthrough: { goals: [0], exit: 1 } });
  });

  it('for two goals on branches that cannot both be taken', async () => {
    const request = {
      character: hero, start: [200, 300], exit: door(192, 0),
      goals: [coin(100, 100, 'Key A'), coin(300, 100, 'Key B')],
      level: {
        solids: [box(-16, 0, 16, 400), box(400, 0, 16, 400), box(0, -16, 400, 16),
          box(150, 100, 100, 200), box(40, 84, 320, 16)],
      },
    };
    const one = await reach(service, request);
    assertLike([one.complete, column(one.goals, 'reached'), one.playthrough.goals.length],
      [false, [true, true, true], 1]);
    assert.match(await report(request), /not all in one run.*\n {2}not in this run: Key/);
    const both = await reach(service, { ...request, separate_runs: true });
    assert.deepEqual([both.playthrough, ...both.other_runs].flatMap((run) => run.goals).sort(),
      [0, 1]);
    assert.ok(both.complete);
  });

  it('for a walk over springs that launch the body into spikes', async () => {
    const level = { solids: [box(0, 0, 600, 16), box(0, 100, 600, 16)] };
    const request = {
      character: hero, start: [20, 16], exit: door(560, 16), level,
      springs: [{ at: box(100, 12, 400, 4), height: 150 }],
    };
    assertLike(await reach(service, request), { complete: true });
    level.hazards = [box(100, 90, 400, 10)];
    assertLike(await reach(service, request), { complete: false });
  });

  // The two jumps add up to 82 and the wall is 81.9, so the second must start within 0.1 of the
  // apex. Under a gravity of 771 that is 0.016 s to either side, or two frames in all.
  it('for a second press that is tighter than the take-off', async () => {
    const request = {
      character: { ...hero, air_jumps: [{ height: 40 }] }, start: [20, 0], exit: door(200, 82),
      level: { solids: [box(0, -16, 100, 16), box(150, -16, 100, 97.9)] },
    };
    assertLike((await reach(service, request)).goals[0].slack, 2, 1);
    const { complete, goals } = await reach(service, { ...request, min_slack: 10 });
    assertLike([complete, goals[0].blocked_by.slack], [false, 2], 1);
    assert.match(await report({ ...request, min_slack: 10 }), /to fix: .* of slack, and min_slack/);
  });

  // The body is under the coin's top for 4 frames after a press, and must be past x = 111 by then.
  // So the press comes from x = 103.7 to the end of coyote time at 113.8, which is about 6 frames.
  it('for the slack of a goal whose easiest way ends in a trap', async () => {
    const { goals, links, surfaces, complete } = await reach(service, {
      character: hero, start: [20, 0], goals: [coin(116, 8)], exit: door(300, 0),
      level: {
        solids: [box(-16, -200, 16, 400), box(400, -200, 16, 400), box(0, -216, 400, 16),
          box(0, -200, 100, 200), box(140, -200, 260, 200)],
      },
    });
    assertLike([complete, goals[0].slack], [true, 6], 1);
    assert.equal(surfaces[links[goals[0].route.at(-1)].to].trap, false);
  });
});

withService('/reach gives no false no', (service) => {
  const isComplete = async (request) => (await reach(service, request)).complete;

  it('for an exit with no floor under it', async () => {
    const level = { solids: [box(0, 0, 100, 16)], bounds: box(0, -50, 300, 200) };
    const request = { character: hero, level, start: [20, 16] };
    assert.ok(await isComplete({ ...request, exit: door(165, 0, 64) }));
    assertLike(await reach(service, { ...request, edges: { bottom: 'exit' } }), {
      complete: true, goals: [{ name: 'bottom edge', exit: true }], playthrough: { exit: 0 },
    });
    assert.ok(!await isComplete({ ...request, edges: { right: 'exit' } }));
  });

  it('for a coin straight overhead, however much slack is asked for', async () => {
    const request = { level: { solids: [box(0, -9, 300, 9)] }, start: [20, 0], min_slack: 25 };
    for (const character of [hero, { ...hero, acceleration: 800 }]) {
      assert.ok(await isComplete({ ...request, character, goals: [coin(150, 58)] }));
    }
  });

  it('for a floor that goes on past an edge which kills', async () => {
    assert.ok(await isComplete({
      character: { ...hero, acceleration: 1200 }, start: [50, 0], exit: door(200, 0),
      level: { solids: [box(-50, -9, 150, 9), box(150, -9, 99, 9)], bounds: box(0, -50, 300, 200) },
      edges: { left: 'death' },
    }));
  });

  it('for a goal that can only be collected on the way into the exit', async () => {
    assert.ok(await isComplete({
      character: hero, start: [20, 16], goals: [coin(130, -30)], exit: box(100, -100, 200, 10),
      level: { solids: [box(0, 0, 100, 16)] },
    }));
  });

  it('for a floor between two pits of spikes that are level with it', async () => {
    assert.ok(await isComplete({
      y_axis: 'down', start: [16, 64], exit: box(160, 48, 16, 16),
      level: {
        solids: [box(0, 64, 48, 16), box(80, 64, 16, 16), box(128, 64, 64, 16)],
        hazards: [box(48, 64, 32, 16), box(96, 64, 32, 16)],
      },
      character: {
        jump: {
          gravity: 900, initial_velocity: 260, max_fall_speed: 400,
          release: { velocity_multiplier: 0.5 },
        },
        run_speed: 120, acceleration: 800, coyote_time: 5 / 60, body: [16, 16],
      },
    }));
  });

  it('for a ladder through a hole of exactly the body\'s width', async () => {
    const request = (width) => ({
      character: { ...hero, body: [width, 16] }, start: [20, 0], exit: door(150, 112),
      level: {
        solids: [box(0, -16, 200, 16), box(0, 96, 64, 16), box(80, 96, 120, 16)],
        ladders: [box(64, 0, 16, 112)],
      },
    });
    assert.deepEqual([await isComplete(request(16)), await isComplete(request(16.01))],
      [true, false]);
  });

  it('for a jump that needs a press of medium length', async () => {
    const { complete, playthrough } = await reach(service, {
      character: {
        jump: { gravity: 930, initial_velocity: 203, hold_time: 0.1, release: { max_speed: 118 } },
        run_speed: 103, body: [10, 21],
      },
      level: {
        solids: [box(96, -16, 160, 16), box(176, 48, 16, 16), box(192, 32, 16, 16)],
        hazards: [box(144, 0, 32, 8)],
      },
      start: [110, 0], exit: door(230, 0),
    });
    const held = playthrough.inputs.find((input) => input.jump).frames;
    assert.ok(complete && held > 1 && held < 12, String(held));
  });

  // The exact curve rises 20² / (2 · 1.5) = 133.3, and Euler 20 + 18.5 + … + 0.5 = 143.5.
  it('for a jump that an engine steps higher than the exact curve', async () => {
    const request = {
      y_axis: 'down', fps: 1, level: { solids: [box(0, 250, 900, 150)] }, start: [100, 250],
      character: { jump: { gravity: 1.5, initial_velocity: 20 }, run_speed: 5, body: [60, 70] },
      goals: [20, 30, 40].map((y) => box(400, y, 10, 10)),
    };
    assertLike((await reach(service, request)).goals,
      [{ short_by: 150 - 400 / 3 }, { short_by: 140 - 400 / 3 }, { reached: true }], 1e-4);
    assertLike((await reach(service, { ...request, engine: 'explicit_euler' })).goals,
      [{ reached: false, short_by: 6.5 }, { reached: true }, { reached: true }]);
  });

  // From rest, a floor of 8 gives the feet 18 to speed up in, and so a jump of 38 across. The gaps
  // need 50.
  it('for small platforms of ice that can only be crossed at speed', async () => {
    const solids = [box(-300, -9, 300, 9), ...times(4, (i) => box(60 + 68 * i, -9, 8, 9)),
      box(332, -9, 400, 9)];
    const character = { ...hero, acceleration: 90, air_acceleration: 0, coyote_time: 0 };
    const request = { character, level: { solids }, exit: door(500, 0) };
    assert.ok(await isComplete({ ...request, start: [-20, 0] }));
    assert.ok(!await isComplete({ ...request, start: [64, 0] }));
  });

  it('for a large level with acceleration and a double jump', async () => {
    const level = platforms(seeded(1), 100, 20);
    const goals = level.solids.slice(1).map(({ x, y }) => coin(x + 4, y + 20));
    const character = { ...RUNNER, acceleration: 800, air_jumps: [{ height: 32 }] };
    assert.ok(goals.length > 70 && await isComplete({ level, character, start: [0, 0], goals }));
  });
});

withService('/reach says what it did', (service) => {
  const stairs = (firstStep) => ({
    character: hero, start: [20, 0], exit: door(480, firstStep + 60),
    level: {
      solids: [box(0, -16, 100, 16), box(100, -16, 150, 16 + firstStep),
        box(250, -16, 150, 46 + firstStep), box(400, -16, 100, 76 + firstStep)],
    },
  });

  it('names the first jump that fails, and not the distance to the goal', async () => {
    const request = stairs(45.25);
    const { goals: [{ blocked_by: blocker, short_by: distance }], surfaces }
      = await reach(service, request);
    assertLike([blocker, distance > 300], [{ from: 0, surface: 1, short_by: 3.25 }, true]);
    const { frames } = await service.solve('/jump', { ...blocker.jump, level: request.level });
    const nearest = Math.min(...frames.map(({ x, y }) => distanceTo(surfaces[1], [x, y])));
    assertLike(nearest, 3.25, 0.05);
    const reportAs = async (format) => (await service.post('/reach', { ...request, format })).text;
    assert.match(await reportAs('text'), /to fix: the jump from .* at \(95, 45.25\) is 3.25 short/);
    assert.match(await reportAs('svg'), /class="search".*<path class="blocked".*class="key"/s);
  });

  it('blames the ledge for a coin on it whose side the body can touch', async () => {
    const { goals } = await reach(service, { ...stairs(45.25), goals: [coin(100, 45.25)] });
    assertLike(goals[0], { reached: false, blocked_by: { surface: 1, short_by: 3.25 } });
  });

  it('plays a simple level as a player would, and names its start and its exit', async () => {
    const { playthrough } = await reach(service, stairs(30));
    const presses = playthrough.inputs.filter(({ jump }) => jump).length;
    assert.ok(presses === 3 && playthrough.inputs.every(({ stick }) => stick === 1));
    assert.match((await service.post('/reach', { ...stairs(30), format: 'text' })).text,
      /\n {2}start: standing at \(20, 0\)\n {2}exit: Door at \(480, 90\)\n {2}playthrough: /);
  });

  it('refuses edges without bounds, and a choice that it does not know', async () => {
    for (const [more, field] of [[{ edges: { left: 'open' } }, 'edges'],
      [{ exit_mode: 'walk' }, 'exit_mode'], [{ engine: 'doom' }, /^engine/],
      [{ separate_runs: 'maybe' }, 'separate_runs']]) {
      assertProblem(await service.post('/reach', { ...stairs(30), ...more }), { field });
    }
  });
});
