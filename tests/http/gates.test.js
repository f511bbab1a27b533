// Tests one-way gates with answers that can be worked out on paper. The basic flight is x = 4·t and
// y = 12·t - 12·t², which passes the height 2.25 at 0.25 s and at 0.75 s.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sketchWithGates } from '../support/gates.js';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const floor = box(-20, -1, 40, 1);
const basicJump = { height: 3, apex_time: 0.5, horizontal_speed: 4 };
const post = (direction) => box(1, 0, 1, 9, { one_way: direction });
const roof = (direction) => box(-9, 2.25, 18, 0.5, { one_way: direction });

withService('gates in the solvers', (service) => {
  const jump = (solids, more) =>
    service.solve('/jump', { ...basicJump, level: { solids }, ...more });
  const unhindered = { end: { x: 4, y: 0 }, collisions: [{ kind: 'floor', solid: 0 }] };

  for (const [name, gate, more, expected] of [
    ['stop a point that moves against them', post('left'), {}, {
      end: { x: 1, y: 0 },
      collisions: [{ t: 0.25, x: 1, y: 2.25, kind: 'wall', normal: { x: -1, y: 0 }, short_by: 6 },
        { t: 1, kind: 'floor' }],
    }],
    ['stop a box half its width earlier', post('left'), { body: [1, 1] }, {
      collisions: [{ t: 0.125, x: 0.5, y: 1.3125, kind: 'wall', solid: 1 }, { x: 0.5, y: 0 }],
    }],
    ['stop a body that starts on the face', post('left'), { origin: [1, 0] }, { end: { x: 1 } }],
    ['let a body through in their direction', post('right'), { body: [1, 1] }, unhindered],
    ['let a body go back that is partly inside', post('left'), { body: [3, 1] }, unhindered],
    ['have no sides if they lead down', post('down'), { body: [1, 1] }, unhindered],
    ['are a ceiling if they lead down', roof('down'), {},
      { collisions: [{ t: 0.25, x: 1, y: 2.25, kind: 'ceiling', solid: 1 }, { y: 0 }] }],
    ['have no ceiling and no floor if they lead left', roof('left'), {}, unhindered],
    ['have no ceiling and no floor if they lead right', roof('right'), {}, unhindered],
    ['have no floor if they lead down', roof('down'), { origin: [0, 3] }, { end: { y: 0 } }],
    ['are a one-way top if they lead up', roof('up'), {}, { end: { y: 2.75 } }],
    // At 0.75 s the point comes down exactly on the upper end of the face.
    ['stop a body that moves in over the end of the face', box(3, 0, 1, 2.25, { one_way: 'left' }),
      {}, { collisions: [{ t: 0.75, kind: 'wall' }, { x: 3, y: 0, kind: 'floor' }] }],
  ]) {
    it(name, async () => assertLike(await jump([floor, gate], more), expected));
  }

  it('keep their direction on the screen when y grows downward', async () => {
    const solids = (direction) => [box(-20, 0, 40, 1), { ...roof(direction), y: -2.75 }];
    assertLike(await jump(solids('down'), { y_axis: 'down' }),
      { collisions: [{ t: 0.25, y: -2.25, kind: 'ceiling' }, { y: 0 }] });
    assertLike(await jump(solids('up'), { y_axis: 'down' }), { end: { y: -2.75 } });
  });

  it('do not decide a tie for a body that is leaving them', async () => {
    // At its apex, (2, 3), the body is just out of the gate. It also meets a one-way top that has a
    // solid standing on it, and so it falls back through that top.
    const solids = [floor, box(1.5, 2, 1, 1, { one_way: true }), box(1.5, 3, 1, 1),
      box(0.5, 2, 1, 1, { one_way: 'right' })];
    assertLike(await jump(solids, { body: [1, 0] }), { end: { x: 4, y: 0 } });
  });

  it('are not listed as missed tops', async () => {
    const above = (direction) => jump([floor, box(-9, 3.5, 18, 1, { one_way: direction })]);
    assert.equal((await above('up')).missed.length, 1);
    for (const direction of ['left', 'right', 'down']) {
      assert.deepEqual((await above(direction)).missed ?? [], []);
    }
  });

  it('turn back a throw that has passed them', async () => {
    // It passes the gate, rebounds from x = 2.25 at 0.5625 s with half its speed across, and is
    // back at x = 2 an eighth of a second later.
    const { collisions } = await service.solve('/throw', {
      velocity: [4, 12],
      gravity: 24,
      restitution: 0.5,
      level: { solids: [floor, post('right'), box(2.25, 0, 1, 9)] },
    });
    assertLike(collisions.slice(0, 2),
      [{ t: 0.5625, solid: 2 }, { t: 0.6875, x: 2, solid: 1, normal: { x: 1, y: 0 } }]);
  });

  it('block /bounce and /aim from one side only', async () => {
    const fields = { distance: 6, duration: 1.5, gravity: 20, restitution: 0.5, bounces: 2 };
    const bounce = (gate) =>
      service.solve('/bounce', { ...fields, level: { solids: [floor, gate] } });
    assertLike(await bounce(post('left')), { outcome: 'blocked', end: { x: 1 } });
    assertLike(await bounce(post('right')), { outcome: 'clear', end: { x: 6 } });
    const aim = (gate) => service.solve('/aim',
      { target: [4, 0], gravity: 24, flight_time: 1, level: { solids: [floor, gate] } });
    assertLike((await aim(post('left'))).solutions, [{ outcome: 'blocked', end: { y: 2.25 } }]);
    assertLike((await aim(post('right'))).solutions, [{ outcome: 'clear' }]);
  });

  it('are avoided only where they block', async () => {
    const speed = async (gate, more) => (await service.solve('/aim',
      { target: [4, 0], gravity: 10, avoid: true, level: { solids: [floor, gate] }, ...more }))
      .min_speed;
    // The slowest shot in free air has v² = g·4. The one through the face's top at (1, 9) has a
    // slope of 12 at the start, so vx² = g·4 / (2·12), and v² is 145 times that.
    assertLike(await speed(post('right'), { clearance: 0.25 }), Math.sqrt(40), 1e-5);
    assertLike(await speed(post('left')), Math.sqrt(145 * 40 / 24), 1e-5);
    // With the clearance the corner is at (0.75, 9.25), and the slope is 9.25·4 / (0.75·3.25).
    const slope = 37 / (0.75 * 3.25);
    assertLike(await speed(post('left'), { clearance: 0.25 }),
      Math.sqrt((1 + slope ** 2) * 20 / slope), 1e-5);
  });

  it('stop a body that an engine steps', async () => {
    const end = async (gate) =>
      (await jump([floor, gate], { engine: 'box2d', body: [1, 1] })).engine.flight.end.x;
    assertLike(await end(post('left')), 0.5);
    assert.equal(await end(post('right')), await end(box(-9, 0, 1, 1)));
  });

  it('keep every spelling of true and false', async () => {
    for (const value of [true, 1, 'true', '1', ' TRUE ', 'up', 'Up']) {
      assertLike(await jump([floor, post(value), roof(value)]), { end: { y: 2.75 } });
    }
    for (const value of [false, 0, 'false', '0', null, '']) {
      assertLike(await jump([floor, post(value)]), { end: { x: 1, y: 0 } });
    }
  });

  it('are refused with another direction, as points and as hazards', async () => {
    const line = { points: [[1, 0], [1, 9]], open: true, one_way: 'left' };
    for (const [level, list, detail] of [
      [{ solids: [post('west')] }, 'solids', /one of true, false, up, left, right, down/],
      [{ solids: [post(2)] }, 'solids', /one of true, false/],
      [{ solids: [line] }, 'solids', /"left" only on a rectangle/],
      [{ solids: [], hazards: [post('left')] }, 'hazards', /is for solids/],
    ]) {
      const reply = await service.post('/jump', { ...basicJump, level });
      assertProblem(reply, { field: `level.${list}.0.one_way` });
      assert.match(reply.body.detail, detail);
    }
  });

  it('are drawn with an arrowhead that points the way through', async () => {
    for (const [direction, way] of [['left', [-1, 0]], ['right', [1, 0]], ['down', [0, 1]]]) {
      const level = { solids: [floor, box(1, 0, 1, 1, { one_way: direction })] };
      const { text } = await service.post('/jump', { ...basicJump, level, format: 'svg' });
      const [, , , , x1, y1, x, y, x2, y2]
        = text.match(/class="gate" d="([^"]*)"/)[1].match(/[\d.]+/g).map(Number);
      assertLike([x - (x1 + x2) / 2, y - (y1 + y2) / 2].map((d) => Math.sign(Math.round(d))), way);
    }
  });
});

const character = { jump: { height: 40, apex_time: 0.35 }, run_speed: 120, body: [10, 14] };
const corridor = (row) => ['#'.repeat(row.length + 2), `#${row}#`, '#'.repeat(row.length + 2)];

withService('gates in /play', (service) => {
  const play = (rows, inputs, more) =>
    service.solve('/play', { character, level: sketchWithGates(rows), inputs, ...more });
  const right = { frames: 100, stick: 1 };

  it('are passed one way, and are a wall on the way back', async () => {
    assertLike(await play(corridor('S  <  '), right), { end: { x: 64 - 5, vx: 0 } });
    assertLike(await play(corridor('S  >  '), right), { end: { x: 112 - 5 } });
    assertLike(await play(corridor('S  >  '), [right, { frames: 100, stick: -1 }]),
      { end: { x: 80 + 5 } });
  });

  it('let a body turn back that is not yet through', async () => {
    // After 30 frames the feet are at 84, so the body is still 1 inside the gate.
    const inputs = [{ frames: 30, stick: 1 }, { frames: 100, stick: -1 }];
    assertLike(await play(corridor('S  >  '), inputs), { end: { x: 16 + 5 } });
  });

  it('stop a point that starts on the face', async () => {
    const more = { character: { ...character, body: [0, 0] }, start: [64, 32] };
    assertLike(await play(corridor('   <  '), right, more), { end: { x: 64 } }, 1e-5);
  });

  it('are a ceiling if they lead down, and never a floor', async () => {
    const { frames, events } = await play(['v', ' ', 'S', '#'], { frames: 60, jump: true });
    assertLike(Math.min(...column(frames, 'y')), 16 + 14);
    assert.deepEqual(column(events, 'kind'), ['jump', 'ceiling', 'land']);
    for (const gate of '<>v') {
      assertLike(await play(['S', gate, ' ', '#'], { frames: 60 }), { end: { y: 48 } });
    }
  });

  it('can be slid down and jumped off', async () => {
    const rows = [' S<', ...Array(9).fill('  <'), '###'];
    const walls = { wall_slide_speed: 20, wall_jump: { velocity: 200, horizontal_speed: 100 } };
    const more = { character: { ...character, ...walls } };
    const slide = { frames: 30, stick: 1 };
    assertLike(await play(rows, slide, more), { end: { x: 32 - 5, vy: 20 } });
    const { events } = await play(rows, [slide, { stick: 1, jump: true }], more);
    assert.deepEqual(column(events, 'kind'), ['wall_jump']);
  });

  it('are no ledge, and leave no room on the ledge that they block', async () => {
    // The jump of 40 is 8 short of the top of the wall.
    const highest = async (top, wall) => {
      const rows = [` ${top}`, ` ${wall}`, ' #', 'S#', '##'];
      const { frames } = await play(rows, { frames: 40, stick: 1, jump: true },
        { character: { ...character, ledge_grab: 10 } });
      return Math.round(64 - Math.min(...column(frames, 'y')));
    };
    for (const [cells, height] of [[' #', 48], ['>#', 48], ['<#', 40], [' <', 40]]) {
      assert.equal(await highest(...cells), height, cells);
    }
  });

  it('cannot be jumped over where they touch the open top', async () => {
    const level = { ...sketchWithGates(['S <  ', '#####']), bounds: box(0, 0, 80, 32) };
    assertLike(await play([], { ...right, jump: true }, { level }), { end: { x: 32 - 5 } });
  });
});

withService('gates in /reach', (service) => {
  /** Resolves to the reply, after checking its playthrough in /play. */
  async function reach(rows, more) {
    const request = { character, level: sketchWithGates(rows), exit: 'Exit', ...more };
    const reply = await service.solve('/reach', request);
    if (reply.complete) {
      const run = await service.solve('/play', { ...request, inputs: reply.playthrough.inputs });
      assert.equal(run.outcome, 'finished');
    }
    return reply;
  }
  /** Returns [reachable, trap] for each floor at the height `y`, from left to right. */
  const floorsAt = ({ surfaces }, y) => surfaces
    .filter(({ kind, points }) => kind === 'floor' && points[0][1] === y)
    .sort((a, b) => a.points[0][0] - b.points[0][0])
    .map(({ reachable, trap }) => [reachable, Boolean(trap)]);

  it('lead to the exit in their direction only', async () => {
    for (const [row, complete] of [['S  >  E', true], ['S  <  E', false], ['E  <  S', true],
      ['E  >  S', false], ['S >>> E', true], ['S > < E', false], ['S  v  E', true]]) {
      assert.equal((await reach(corridor(row))).complete, complete, row);
    }
  });

  it('part a floor, and what lies behind them is not reachable', async () => {
    for (const [row, floors] of [['E S  <   ', [[true, false], [false, false]]],
      ['   >  S E', [[false, false], [true, false]]]]) {
      assert.deepEqual(floorsAt(await reach(corridor(row)), 32), floors, row);
    }
  });

  it('leave the floor whole if they stand on its very edge', async () => {
    for (const row of ['<SE', 'ES>']) {
      assert.deepEqual(floorsAt(await reach([row, '###']), 16), [[true, false]], row);
    }
  });

  it('make a trap of a floor with no way back', async () => {
    const [safe, trap] = [[true, false], [true, true]];
    assert.deepEqual(floorsAt(await reach(corridor('E S  >   ')), 32), [safe, trap]);
    assert.deepEqual(floorsAt(await reach(corridor('   <  S E')), 32), [trap, safe]);
    const pit = await reach(['S   E', '##v##', '#   #', '#####']);
    assert.deepEqual([pit.complete, floorsAt(pit, 48)], [true, [trap]]);
    assert.deepEqual(floorsAt(await reach(['S   E', '## ##', '#   #', '#####']), 48), [safe]);
  });

  it('make a dead end of a goal behind them', async () => {
    assertLike(await reach(corridor('E S  >  o '), { goals: 'Coin' }),
      { complete: false, goals: [{ reached: true, dead_end: true }, { reached: true }] });
  });

  it('are jumped over if they are low, and jumped through in their direction', async () => {
    assert.ok((await reach(['S  <  E', '#######'])).complete);
    const gap = (gate) => [...Array(5).fill(`    ${gate}`), `S   ${gate}   E`, '###   ###'];
    assert.ok((await reach(gap('>'))).complete);
    assert.ok(!(await reach(gap('<'))).complete);
  });

  it('are named as the thing to fix', () => {
    for (const [rows, line] of [
      [corridor('S  <  E'), /to fix: the gate at \(64, 16\) is in the way, and it only leads left/],
      [corridor('E  >  S'), /to fix: the gate at \(64, 16\) is in the way, and it only leads right/],
      [['  E', '#v#', '#S#', '###'], /to fix: the gate at \(16, 16\) .* only leads down/],
      // This gate can be jumped over, but the gap cannot.
      [['S<            E', '###          ##'], /to fix: the jump from/],
    ]) {
      const fields = Object.entries({ character, level: sketchWithGates(rows) })
        .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
      assert.match(runArcd(['reach', 'exit=Exit', ...fields]).stdout, line);
    }
  });

  it('let a ladder be climbed down but not up', async () => {
    const climb = (top, bottom, hatch) => {
      const rows = [top, `###${hatch}#`, '', '', '', '', bottom, '#####'];
      const level = { ...sketchWithGates(rows), ladders: [box(48, 16, 16, 96)] };
      return reach([], { level, character: { ...character, climb_speed: 60 } });
    };
    assert.ok((await climb('E', 'S', ' ')).complete);
    assert.ok(!(await climb('E', 'S', 'v')).complete);
    assert.ok((await climb('S', 'E', 'v')).complete);
  });
});
