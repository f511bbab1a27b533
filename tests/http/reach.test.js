// Tests /reach on small levels whose answers can be worked out on paper. The `reach` helper also
// replays every link of each reply through /jump.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { reach } from '../support/links.js';
import { seeded, times } from '../support/random.js';
import { sketch } from '../support/sketch.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const jump = { height: 48, apex_time: 0.4 };
const hero = { jump, run_speed: 100, body: [10, 14] };

withService('/reach across a gap', (service) => {
  /**
   * Searches a level of two platforms that are `gap` apart. The first is `first` long, and the
   * second is `rise` higher. `more` overrides fields of the character. Returns the goal on the
   * second platform, with that platform's surface as `floor`.
   */
  async function crossGap(gap, more, { first = 500, rise = 0, ...rest } = {}) {
    const solids = [box(-first, -200, first, 200), box(gap, -200, 500, 200 + rise)];
    const { goals, surfaces } = await reach(service, {
      character: { ...hero, ...more }, level: { solids }, start: [-5, 0],
      goals: [[gap + 400, rise + 5]], ...rest,
    });
    return { ...goals[0], floor: surfaces[1] };
  }

  /**
   * Returns on how many frames a jump across a gap can be started, worked out for a character that
   * turns at once. It stands on the multiples of one frame's run from x = -5, up to x = 5. Gravity
   * is 600. The last move across is in the last frame that starts no lower than the far side.
   */
  function expectedSlack(gap, { rise = 0, coyote = 0, fps = 60 } = {}) {
    const step = 100 / fps;
    const crosses = (x, depth) => {
      if (48 - rise - depth < 0) return false;
      const time = 0.4 + Math.sqrt(2 * (48 - rise - depth) / 600);
      return x + step * (Math.floor(time * fps + 1e-9) + 1) > gap - 5 + 1e-6;
    };
    const lastOnFloor = Math.ceil(10 / step - 1e-9) - 1;
    const frames = times(200, (i) => lastOnFloor + Math.floor(coyote * fps + 1e-9) - i);
    return frames.filter((frame) =>
      crosses(-5 + frame * step, 300 * (Math.max(0, frame - lastOnFloor) / fps) ** 2)).length;
  }

  it('gives the slack that was worked out for each gap', async () => {
    assert.deepEqual([70, 89, 91].map((gap) => expectedSlack(gap)), [12, 1, 0]);
    for (const [gap, coyote, fps] of [[70, 0, 60], [70, 0.1, 60], [89, 0, 60], [95, 0.1, 60],
      [70, 0, 30], [70, 0.1, 144]]) {
      const { slack } = await crossGap(gap, { coyote_time: coyote }, { fps });
      assert.equal(slack, expectedSlack(gap, { coyote, fps }), String([gap, coyote, fps]));
    }
  });

  it('crosses a gap only up to the width that was worked out', async () => {
    // On a platform 10 long, the feet have 20 to speed up in, which gives 63 at the most. That
    // carries 51 in 0.8 s, and the body's width adds 10.
    const slow = { acceleration: 100, air_acceleration: 0 };
    assert.deepEqual([98.3, 98.4].map((gap) => expectedSlack(gap, { coyote: 0.1 })), [1, 0]);
    for (const [gap, more, reached] of [
      [89.9, {}, true], [90.1, {}, false],
      [98.3, { coyote_time: 0.1 }, true], [98.4, { coyote_time: 0.1 }, false],
      [57, slow, true], [62, slow, false],
    ]) {
      assertLike(await crossGap(gap, more, more === slow ? { first: 10 } : {}),
        { reached }, 0, gap);
    }
  });

  it('gives the slack of the closed-form solution for any gap and rise', async () => {
    const random = seeded(3);
    for (const [gap, rise, more] of times(200, (i) => [
      ...i % 2
        ? [random.between(20, 130), random.between(-90, 47)]
        : [16 * (2 + random.below(6)), 16 * (random.below(6) - 3)],
      random.pick([{}, { acceleration: 900 }]),
    ])) {
      const label = String([gap, rise, more.acceleration]);
      const expected = expectedSlack(gap, { rise });
      const dropMargin = rise < 0 ? 100 * Math.sqrt(2 * -rise / 600) + 10 - gap : -Infinity;
      const { reached, slack } = await crossGap(gap, more, { rise });
      // With acceleration the take-offs lie up to a frame's run from the ones above.
      const tolerance = more.acceleration ? 1 : 0;
      const error = Math.abs((slack ?? 0) - expected);
      if (slack === undefined && reached) assert.ok(dropMargin > -100 / 60, label);
      else assert.ok(dropMargin < 100 / 60 && error <= tolerance, label);
    }
  });

  it('reports short_by as the closest approach, both upward and in a fall', async () => {
    const { surfaces } = await reach(service, {
      character: { ...hero, jump: { ...jump, height: 40 } }, start: [0, 0],
      level: { solids: [box(-50, -9, 100, 9), box(-9, 50, 18, 2, { one_way: true })] },
    });
    assertLike(surfaces, [{ points: [[-55, 0], [55, 0]] }, { reachable: false, short_by: 12 }]);
    // The last take-off is at x = 10/3, and 49 frames from there end at 85. The floor begins at 86.
    assertLike((await crossGap(91, {})).floor.short_by, 1);
  });

  it('leaves out jumps that have less slack than min_slack, and names the jump', async () => {
    assertLike(await crossGap(70, {}, { min_slack: 12 }), { reached: true });
    assertLike(await crossGap(70, {}, { min_slack: 12.1 }),
      { reached: false, blocked_by: { from: 0, surface: 1, short_by: 0, slack: 12 } });
    assertLike(await crossGap(70, { coyote_time: 0.1 }, { min_slack: 17 }), { reached: true });
  });

  // The second of two equal jumps goes farthest if it starts at take-off height. The widest gap is
  // then 2 · 80 plus the body's width of 10.
  it('finds the longest double jump, to within a frame or two', async () => {
    const doubleJump = { air_jumps: [{ height: 48 }] };
    assertLike([await crossGap(167, doubleJump), await crossGap(170.1, doubleJump)],
      [{ reached: true }, { reached: false }]);
  });
});

withService('/reach in a level', (service) => {
  const search = (rows, more, rest) => reach(service,
    { level: sketch(rows), character: { ...hero, ...more }, exit: 'Exit', ...rest });
  const isComplete = async (...args) => (await search(...args)).complete;
  const routeOf = ({ goals, links }) => goals.at(-1).route.map((index) => links[index]);

  it('jumps out and back around an overhang if it can turn in the air', async () => {
    const rows = ['E', '#', ' ', 'S', '#'];
    const higher = { jump: { height: 52, apex_time: 0.4 } };
    assert.equal(await isComplete(rows, higher, { exit: [8, 15] }), true);
    assert.equal(await isComplete(rows, { ...higher, acceleration: 2000 }, { exit: [8, 15] }),
      true);
    assert.equal(await isComplete(rows, { ...higher, air_acceleration: 0 }, { exit: [8, 15] }),
      false);
  });

  it('hops under spikes, if the jump can be cut', async () => {
    const rows = ['^^^^^^^^', '        ', '        ', ' S     E', '###  ###'];
    const reply = await search(rows, { jump: { ...jump, min_height: 4 } });
    assert.ok(routeOf(reply)[0].jump.release.time < 0.4);
    assert.equal(await isComplete(rows), false);
  });

  it('goes down and up a shaft of exactly the body\'s width, beside a wall', async () => {
    const rows = ['#  S #', '# ####', '#   E#', '######'];
    const reply = await search(rows, { body: [16, 14] }, { exit: undefined, goals: 'Exit' });
    assertLike([reply.complete, column(reply.surfaces, 'trap').includes(true)], [true, false]);
    assert.equal(await isComplete(rows, { body: [16.01, 14] }), false);
  });

  it('climbs a ladder that is drawn as a line', async () => {
    const level = sketch([' E', ' -', '', '', '', '', '', 'S', '####']);
    assertLike(await reach(service, { level, character: hero, exit: 'Exit' }), { complete: false });
    level.ladders.push({ points: [[24.3, 16], [24.3, 128]], open: true });
    assertLike(await reach(service, { level, character: hero, exit: 'Exit' }), { complete: true });
  });

  it('answers for a floor that stands for endless ground', async () => {
    const reply = await reach(service, {
      character: hero, start: [0, 0], exit: [300, 45],
      level: { solids: [box(-1e6, -9, 2e6, 9), box(280, 0, 40, 40)] },
    });
    assertLike(reply, { complete: true });
  });

  it('jumps again at the last moment, to get under a wall', async () => {
    const rows = ['    #   ', '    #   ', '    #   ', '    #   ', '    #   ', '    #   ',
      '  S #   ',
      '### #   ', '### #   ', '###    E', '###   ##', '###^^^##'];
    const doubleJump = { air_jumps: [{ height: 24 }], run_speed: 160, body: [10, 10] };
    const reply = await search(rows, { ...doubleJump, jump: { ...jump, height: 30 } });
    assertLike(routeOf(reply).at(-1).jump.events.filter(({ press }) => press).length, 1);
    assert.equal(await isComplete(rows, { ...doubleJump, air_jumps: [] }), false);
  });

  it('joins floors across seams and slopes, until a wall, spike or low roof', async () => {
    const { surfaces } = await search(['         #  ', '#S /#\\ ^    ', '############'],
      { body: [8, 20] }, { exit: undefined });
    const floors = surfaces.filter(({ points }) => points.some(([, y]) => y === 32));
    assertLike(column(floors, 'points'), [
      [[20, 32], [44, 32], [60, 16], [84, 16], [100, 32], [108, 32]], [[132, 32], [140, 32]],
      [[164, 32], [196, 32]],
    ], 1e-4);
  });

  it('climbs ladders, through one-way tops, and jumps from one to another', async () => {
    const rows = ['        E', '     H -#', ' H   H   ', ' H       ', ' H       ', ' H       ',
      ' H       ', 'SH       ', '##       '];
    const reply = await search(rows, { jump: { height: 30, apex_time: 0.3 } });
    assert.deepEqual(column(routeOf(reply), 'kind').slice(0, 2), ['climb', 'jump']);
    assertLike(reply.surfaces.find(({ kind }) => kind === 'ladder'),
      { points: [[24, 128], [24, 32]], width: 16 });
    assert.equal(await isComplete(rows.with(4, ' ^'), { jump: { height: 30, apex_time: 0.3 } }),
      false);
  });

  it('uses springs and passages', async () => {
    const rows = ['     E', '    ##', '', '', '', '', '', 'S o', '######'];
    assert.equal(await isComplete(rows), false);
    const withSpring = await search(rows, {}, { springs: { at: 'Coin', height: 98 } });
    assertLike(routeOf(withSpring), [{ kind: 'spring' }]);
    assert.equal(await isComplete(rows, {}, { springs: { at: 'Coin', height: 60 } }), false);
    for (const from of ['Coin', [40, 80]]) {
      const reply = await search(rows, {}, { passages: [{ from, to: [70, 0] }] });
      assertLike(routeOf(reply), [{ kind: 'passage' }]);
      assert.equal(!!routeOf(reply)[0].jump, from !== 'Coin');
    }
  });

  it('finds traps, and goals after which the level cannot be finished', async () => {
    const rows = ['S    E', '##  ##', '##  ##', '##  ##', '##  ##', '##  ##', '##o ##', '######'];
    const reply = await search(rows, {}, { goals: 'Coin' });
    assertLike(reply,
      { complete: false, goals: [{ reached: true, dead_end: true }, { exit: true }] });
    assertLike(reply.surfaces.filter(({ trap }) => trap), [{ points: [[37, 112], [59, 112]] }]);
    assert.equal(await isComplete(rows), true);
  });

  it('collects a goal in the air, and comes back down', async () => {
    const reply = await search([' o', '', '', 'S', '###'], {}, { exit: undefined, goals: 'Coin' });
    assertLike(routeOf(reply), [{ from: 0, to: 0, kind: 'jump', goal: 0 }]);
    const high = await search([' o', '', '', '', 'S', '###'], {}, { exit: 'Coin' });
    assertLike(high.goals, [{ reached: false, short_by: 64 - 48 - 14 }]);
  });

  it('prefers the route with more slack to the one with fewer jumps', async () => {
    const reply = await reach(service, {
      character: hero, start: [-5, 0], exit: [300, 5],
      level: { solids: [box(-99, -9, 99, 9), box(40, -9, 5, 9), box(85, -9, 300, 9)] },
    });
    assertLike(column(routeOf(reply), 'to'), [1, 2]);
    // The feet have 15 to land on and to jump from, which is 9 frames of running.
    assertLike(reply.goals[0].slack, 9, 1);
  });

  it('lifts a start out of the floor, and warns about moving platforms', async () => {
    const level = sketch(['     E', '', '', '', '', '', 'S', '##']);
    level.markers.push({ class: 'MovingPlatform', ...box(0, 0, 1, 1) });
    const reply = await reach(service, { level, character: hero, start: [8, 115], exit: 'exit' });
    assertLike(reply, {
      start: { x: 8, y: 112 },
      warnings: [{ code: 'start_lifted' }, { code: 'markers_unused', detail: /MovingPlatform/ }],
    });
  });

  it('escapes marker names in the text report and in the SVG', async () => {
    const level = sketch(['o', '', '', '', '', '', 'S', '#']);
    level.markers[0].name = '<b>\u001b[2J\n&';
    const postAs = (format) =>
      service.post('/reach', { level, character: hero, goals: level.markers[0].name, format });
    assert.match((await postAs('text')).text, /^Not complete: 0 of 1 .*\n {2}missed: <b>\?\[2J\?& at/);
    const { text } = await postAs('svg');
    assert.ok(!text.includes('<b>') && /class="missed".*class="key"/s.test(text));
  });

  it('refuses a bad start, goal or level, and lists the markers that exist', async () => {
    const level = sketch(['S o  E', '##### ', '##### ', '##### ']);
    const twoStarts = sketch(['S S', '###']);
    for (const [request, code, field, detail] of [
      [{ level: sketch(['o E', '###']) }, 'missing', 'start', /"Coin", "Exit"/],
      [{ level: twoStarts }, 'conflict', 'start', /Start at 0, 0.*Start at 32, 0/],
      [{ level: twoStarts, start: 'Start' }, 'conflict', 'start', /2 markers/],
      [{ goals: 'Coin, Key' }, 'invalid', 'goals.0', /"Key".*"Start", "Coin", "Exit"/],
      [{ exit: 'Door' }, 'invalid', 'exit', /"Exit"/],
      [{ start: [40, 50] }, 'infeasible', 'start', /inside a solid.*"Start"/],
      [{ start: [200, 0] }, 'infeasible', 'start', /falls out/],
      [{ start: { x: 1 } }, 'missing', 'start', /both x and y/],
      [{ start: [1, 2, 3] }, 'invalid', 'start', /\[x, y\]/],
      [{ springs: [{ at: 'Coin' }] }, 'missing', 'springs.0', /height and velocity/],
      [{ passages: [{ from: 'Coin', to: 'Exit' }] }, 'infeasible', 'passages.0.to', /falls out/],
      [{ level: null }, 'missing', 'level', /required/],
      [{ level: { solids: [] } }, 'missing', 'level', /solids/],
      [{ y_axis: 'up' }, 'conflict', 'y_axis', /level's/],
    ]) {
      const reply = await service.post('/reach', { level, character: hero, ...request });
      assertProblem(reply, { code, field, detail });
    }
  });
});

withService('the /jump fields that replay a /reach link', (service) => {
  const floor = { solids: [box(-9, -1, 9, 1), box(-99, -99, 999, 1)] };

  it('hold a late press, steer in the air, and end the flight with a grab', async () => {
    const reply = await service.solve('/jump', {
      gravity: 10, v0: 0, horV: 2, level: floor, grab_time: 2,
      air_control: { acceleration: 1, max_speed: 2 },
      events: [{ time: 1, velocity: 4, hold_time: 0.5, press: true }, { time: 1, steer: -2 }],
    });
    assertLike(reply, { outcome: 'grabbed', end: { t: 2, x: 3.5, y: -5 + 2 + 0.75, vx: 1 } });
  });

  it('are refused without the fields that they depend on', async () => {
    for (const [event, field] of [[{ steer: 1 }, 'steer'],
      [{ height: 1, hold_time: 1 }, 'velocity']]) {
      const reply = await service.post('/jump', { g: 9, v0: 4, events: [{ time: 0, ...event }] });
      assertProblem(reply, { field: `events.0.${field}` });
    }
  });
});
