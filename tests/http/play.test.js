// Tests /play against answers that are worked out by hand, and its refusals.
//
// The hero jumps 48 high in 0.4 s, so its gravity is 600 and its launch speed 240. It runs at 120,
// which is 2 a frame at 60 fps. Unless a level is sketched, y grows upward and the floor is at 0.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { sketch } from '../support/sketch.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';

const hero = { jump: { height: 48, apex_time: 0.4 }, run_speed: 120, body: [10, 20] };
const box = (x, y, width, height, more) => ({ x, y, width, height, ...more });
const floor = box(-999, -16, 1998, 16);
const run = (frames, more) => ({ frames, stick: 1, ...more });
const wait = (frames) => ({ frames });
const hold = (frames) => ({ frames, jump: true });

/** Returns the events as texts such as "land 48". */
const eventsOf = (reply) => reply.events.map(({ kind, frame }) => `${kind} ${frame}`);
const peakOf = (reply) => Math.max(...column(reply.frames, 'y'));

withService('/play', (service) => {
  const requestOf = (inputs, {
    solids = [], hazards, ladders, bounds, character, ...more
  } = {}) => ({
    level: { solids: [floor, ...solids], hazards, ladders, bounds },
    character: { ...hero, ...character },
    start: [0, 0],
    inputs,
    ...more,
  });
  const play = (inputs, more) => service.solve('/play', requestOf(inputs, more));
  const refusal = (inputs, more) => service.post('/play', requestOf(inputs, more));

  it('follows the parabola of a held jump, and reports when it jumps and lands', async () => {
    const reply = await play([run(60, { jump: true })]);
    assertLike(reply.frames, times(61, (i) => {
      const t = i / 60;
      return { t, x: 2 * i, y: Math.max(0, 240 * t - 300 * t * t) };
    }));
    assertLike(reply.frames[12], { vx: 120, vy: 120 });
    assertLike(reply, {
      outcome: 'playing',
      start: { frame: 0, x: 0, y: 0 },
      end: { frame: 60, t: 1, x: 120, y: 0, vx: 120, vy: 0 },
      events: [{ kind: 'jump', frame: 1, x: 2 }, { kind: 'land', frame: 48, x: 96, y: 0 }],
    });
  });

  it('gives only the first frame for no inputs, and counts an input as one frame', async () => {
    assertLike((await play(undefined)).frames, [{ t: 0, x: 0, y: 0, vx: 0, vy: 0 }]);
    assertLike((await play([{ stick: -0.5, dash: true }, run(0)])).end, { frame: 1, x: -1 });
  });

  it('cuts a jump when the button is let go', async () => {
    // One frame rises 4 - 1/12. The cut then leaves the speed that rises another 12.
    const character = { jump: { ...hero.jump, min_height: 12 } };
    assertLike(peakOf(await play([hold(1), wait(60)], { character })), 16 - 1 / 12);
  });

  it('counts coyote time, the jump buffer and air jumps', async () => {
    const ledge = { solids: [box(-99, 0, 99, 100)], start: [0, 100] };
    const character = { coyote_time: '5f', jump_buffer: '3f' };
    // The body's back edge leaves the ledge in frame 3, which is the last to start on a floor.
    const late = (frames) => play([run(frames), hold(1)], { ...ledge, character });
    assert.deepEqual([eventsOf(await late(7)), eventsOf(await late(8))], [['jump 8'], []]);
    // The first jump lands in frame 48, so frame 49 is the first that can jump again.
    const early = (frames) => play([hold(1), wait(frames - 1), hold(9)], { character });
    assert.deepEqual(eventsOf(await early(45)), ['jump 1', 'land 48', 'jump 49']);
    assert.deepEqual(eventsOf(await early(44)), ['jump 1', 'land 48']);
    const twice = await play([hold(23), wait(1), hold(30), wait(1), hold(9)],
      { character: { air_jumps: [{ height: 12 }] } });
    // From the apex it rises for 12 more frames, and then falls for 26.8.
    assert.deepEqual(eventsOf(twice), ['jump 1', 'air_jump 25', 'land 63']);
    assertLike(peakOf(twice), 60);
  });

  it('loses its speed against a wall', async () => {
    const { frames } = await play([run(60), run(6, { stick: -1 })],
      { solids: [box(40, 0, 16, 99)], character: { acceleration: 600 } });
    assertLike([frames[60], frames[66]], [{ x: 35, vx: 0 }, { x: 35 - 300 * 0.1 ** 2, vx: -60 }]);
  });

  it('stops at a ceiling, and falls from there at once', async () => {
    // The head meets the ceiling when 240·t - 300·t² = 36, at t = 0.2.
    const reply = await play([hold(18)], { solids: [box(-99, 56, 198, 9)] });
    assert.deepEqual(eventsOf(reply), ['jump 1', 'ceiling 12']);
    assertLike(reply.end, { y: 36 - 300 * 0.1 ** 2 });
  });

  it('does not tunnel, however long a frame is', async () => {
    const line = (points) => ({ points, open: true });
    const solids = [line([[50, 0], [50, 999]]), line([[-99, 300], [99, 300]])];
    for (const body of [[10, 20], [0, 0]]) {
      const { end } = await play([run(1)],
        { solids, start: [0, 400], fps: 0.01, character: { body } });
      assertLike(end, { x: 50 - body[0] / 2, y: 300 }, 1e-5);
    }
  });

  it('fits a gap and a ledge of exactly its size, and nothing tighter', async () => {
    const endX = async (solids, jump) => (await play([run(60, { jump })], { solids })).end.x;
    assertLike([await endX([box(20, 20, 40, 9)]), await endX([box(20, 19.999, 40, 9)])], [120, 15]);
    assert.ok(await endX([box(20, 0, 999, 48)], true) > 20);
    assertLike(await endX([box(20, 0, 999, 48.001)], true), 15);
    const shaft = (width) =>
      ({ solids: [box(-99, 0, 94, 50), box(width - 5, 0, 99, 50)], start: [0, 60] });
    assertLike([await play([wait(60)], shaft(10)), await play([wait(60)], shaft(9.999))],
      [{ end: { y: 0 } }, { end: { y: 50 } }]);
  });

  it('lands on a one-way top only from above', async () => {
    const top = (y) => ({ solids: [box(-20, y - 4, 40, 4, { one_way: true })] });
    assertLike((await play([hold(60)], top(48))).end, { y: 48 });
    assertLike((await play([hold(60)], top(48.001))).end, { y: 0 });
    assertLike((await play([run(30)], { ...top(8), start: [-30, 0] })).end, { x: 30, y: 0 });
  });

  for (const degrees of [15, 45, 50]) {
    it(`runs over a hill of ${degrees}° at its full speed, and stays on it`, async () => {
      const gradient = Math.tan(degrees * Math.PI / 180);
      const hill = { points: [[20, 0], [60, 40 * gradient], [100, 0]] };
      const reply = await play([run(60)], { solids: [hill] });
      // The body stands on its corner that is nearer to the peak.
      assertLike(reply.frames, times(61, (i) =>
        ({ x: 2 * i, y: gradient * Math.max(0, Math.min(40, 45 - Math.abs(2 * i - 60))) })));
      assert.deepEqual(reply.events, []);
      const stood = await play([run(20), wait(600)], { solids: [hill] });
      assertLike(stood.end, { x: 40, y: 25 * gradient });
    });
  }

  it('cannot walk up a slope of 51°, and slides down it', async () => {
    const cliff = { points: [[20, 0], [60, 40 * Math.tan(51 * Math.PI / 180)], [60, 0]] };
    assertLike((await play([run(60)], { solids: [cliff] })).end, { x: 15, y: 0, vx: 0 });
    // The slide takes nothing from the fall, which takes 0.4 s from a height of 48.
    const slid = await play([wait(60)], { solids: [cliff], start: [45, 48] });
    assertLike(slid.events, [{ kind: 'land', frame: 24, x: 15, y: 0 }]);
  });

  it('stands in a V of steep faces, and can jump out of it', async () => {
    const pit = { points: [[-20, 60], [0, 20], [20, 60], [20, 0], [-20, 0]] };
    const reply = await play([wait(60), hold(24)], { solids: [pit], start: [7, 70] });
    assertLike([reply.frames[60], reply.end], [{ x: 0, y: 30 }, { x: 0, y: 78 }]);
  });

  const shaft = {
    solids: [box(-99, 96, 91, 16), box(8, 96, 91, 16), box(-8, 108, 16, 4, { one_way: true })],
    ladders: times(7, (i) => box(-8, 16 * i, 16, 16)),
    character: { body: [16, 16] },
  };

  it('climbs at the run speed, or at climb_speed, and hangs on', async () => {
    const inputs = [{ frames: 10, vertical: 1 }, wait(30)];
    assertLike((await play(inputs, shaft)).end, { y: 20 });
    const slow = await play(inputs, { ...shaft, character: { climb_speed: 30 } });
    assertLike([slow.frames[5], slow.end, slow.events],
      [{ vy: 30 }, { y: 5, vy: 0 }, [{ kind: 'ladder' }]]);
  });

  it('moves to the middle of a ladder to fit through a hole, in both directions', async () => {
    const up = await play([{ frames: 90, vertical: 1 }, wait(9)], { ...shaft, start: [5, 0] });
    assertLike([up.frames[30], up.end], [{ x: 5, y: 60 }, { x: 0, y: 112 }]);
    assert.equal(peakOf(up), 112);
    const down = await play([{ frames: 90, vertical: -1 }], { ...shaft, start: [-5, 112] });
    assertLike(down.end, { x: 0, y: 0 });
  });

  it('lets go of a ladder with a jump, and stays on a one-way top under one', async () => {
    const jumped = await play([{ frames: 10, vertical: 1 }, hold(24)], shaft);
    assertLike(jumped.end, { y: 68 });
    const standing = {
      solids: [box(-8, 28, 16, 4, { one_way: true })], ladders: [box(-8, 32, 16, 32)],
    };
    const down = await play([{ frames: 30, vertical: -1 }], { ...standing, start: [0, 32] });
    assertLike(down.end, { y: 32 });
  });

  it('climbs a ladder that is a polygon as far as its outline', async () => {
    const ladders = [{ points: [[-20, 0], [20, 0], [20, 80]] }];
    assertLike((await play([{ frames: 60, vertical: 1 }], { ladders })).end, { y: 40 });
  });

  it('is launched by a spring that it falls or walks onto, whatever the button does', async () => {
    const character = { jump: { ...hero.jump, min_height: 1 } };
    const springs = [{ at: box(20, 0, 16, 8), height: 100 }];
    for (const fps of [7, 60]) {
      const fallen = await play([wait(3 * fps)], { springs, character, fps, start: [28, 50] });
      assertLike([peakOf(fallen), fallen.events[0]], [108, { kind: 'spring', y: 8, index: 0 }]);
    }
    const walked = await play([run(9), hold(3), wait(50)], { springs, character });
    assertLike([peakOf(walked), walked.events[0]], [108, { kind: 'spring', frame: 8, y: 0 }]);
    const flush = [{ at: box(20, -4, 16, 4), velocity: -360 }];
    assertLike(peakOf(await play([run(60)], { springs: flush })), 360 ** 2 / 1200);
  });

  it('takes a passage when it enters one, but not the one that it arrives in', async () => {
    const [near, far] = [box(20, 0, 16, 32), box(500, 0, 16, 32)];
    const passages = [{ from: near, to: far }, { from: far, to: near }];
    const there = await play([run(8), wait(60)], { passages });
    assertLike(there, { events: [{ kind: 'passage', frame: 8, index: 0 }], end: { x: 508 } });
    const back = await play([run(28), run(20, { stick: -1 })], { passages });
    assert.deepEqual(column(back.events, 'index'), [0, 1]);
  });

  it('collects each goal once, and ends at the exit', async () => {
    const level = sketch(['S oo E o', '########']);
    const request = { level, character: hero, goals: 'Coin', exit: 'Exit', inputs: run(99) };
    assertLike(await service.solve('/play', request), {
      outcome: 'finished',
      start: { x: 8, y: 16, name: 'Start' },
      events: [{ kind: 'goal', frame: 10, index: 0, name: 'Coin' }, { frame: 18, index: 1 },
        { kind: 'exit', frame: 34, index: 3, name: 'Exit' }],
      end: { frame: 34 },
    });
    const interact = (inputs) =>
      service.solve('/play', { ...request, exit_mode: 'interact', inputs });
    assertLike(await interact([run(55)]), { outcome: 'playing', events: { length: 4 } });
    assertLike(await interact([run(55), run(15, { stick: -1 })]), { outcome: 'finished' });
  });

  it('collects a goal that it passes within one frame, and a point on its outline', async () => {
    const goals = [box(50, 0, 1, 1), [60, 20], box(70, 20, 9, 9), [80, 20.001]];
    assert.deepEqual(column((await play([run(1)], { goals, fps: 1 })).events, 'index'), [0, 1]);
  });

  it('is hurt by overlapping a hazard, but not by touching one', async () => {
    const spike = { hazards: [box(99, 50, 1, 1), box(25, 0, 16, 8)] };
    assertLike(await play([run(10), wait(9)], spike), { outcome: 'playing' });
    assertLike(await play([run(99)], spike),
      { outcome: 'hazard', events: [{ kind: 'hazard', frame: 11, index: 1 }] });
    const lake = { hazards: [{ points: [[-99, -9], [99, -9], [0, 200]] }] };
    assertLike(await play([wait(9)], lake), { outcome: 'hazard', end: { frame: 1 } });
    const both = await play([run(1)], { ...spike, exit: box(9, 0, 9, 9), fps: 1 });
    assertLike(both, { outcome: 'hazard' });
  });

  // The body is 10 wide, so all that it stands on is covered from x = 25 to 55.
  it('treats a level polygon as a rectangle, both as a hazard and as a floor', async () => {
    const asPolygon = ({ x, y, width, height }) =>
      ({ points: [[x, y], [x + width, y], [x + width, y + height], [x, y + height]] });
    const spikes = box(20, -8, 40, 8);
    for (const ground of [floor, asPolygon(floor)]) {
      for (const hazard of [spikes, asPolygon(spikes)]) {
        const level = { solids: [ground], hazards: [hazard] };
        const outcomeAt = async (x) => (await service.solve('/play',
          { level, character: hero, start: [x, 0], inputs: wait(1) })).outcome;
        assert.deepEqual(await Promise.all([24, 26, 40, 54, 56].map(outcomeAt)),
          ['playing', 'hazard', 'hazard', 'hazard', 'playing']);
      }
    }
  });

  it('is hurt by a floor of hazards only when it has nothing else to stand on', async () => {
    const strip = (width, fps) => play([run(fps)], { hazards: [box(25, -4, width, 4)], fps });
    assertLike(await strip(16, 60), { outcome: 'hazard', end: { x: 30 } });
    assertLike(await strip(16, 2), { outcome: 'hazard' });
    assertLike(await strip(9.9, 60), { outcome: 'playing' });
    // The tile between two spike pits is a floor, though the body is as wide as the tile.
    const level = sketch(['  S  ', '', '#^#^#']);
    const character = { ...hero, body: [16, 16] };
    assertLike(await service.solve('/play', { level, character, inputs: wait(60) }),
      { outcome: 'playing', end: { y: 32 } });
  });

  const bounds = box(-50, -16, 100, 60);

  it('has walls at the sides of its bounds, unless edges says otherwise', async () => {
    const runRight = (right) => play([run(60)], { bounds, edges: { right } });
    assertLike(await runRight(undefined), { outcome: 'playing', end: { x: 45, vx: 0 } });
    assertLike(await runRight('open'), { outcome: 'playing', end: { x: 120 } });
    assertLike(await runRight('death'), { outcome: 'fell', events: [{ kind: 'fell', frame: 26 }] });
    assertLike(await runRight('exit'),
      { outcome: 'finished', events: [{ kind: 'exit', frame: 26 }] });
    assertLike(peakOf(await play([hold(60)], { bounds })), 48);
    assertLike(peakOf(await play([hold(60)], { bounds, edges: { top: 'wall' } })), 24);
    assertLike((await play([], { bounds, start: [-48, 0] })).start, { x: -45 });
  });

  it('opens a side that the start, a goal or the exit lies beyond', async () => {
    assertLike((await play([run(60)], { bounds, goals: [[200, 99]] })).end, { x: 120 });
    assertLike(await play([run(60)], { bounds, exit: box(50, 0, 9, 9) }), { outcome: 'finished' });
    const { state } = await play([run(30)], { bounds, start: [-60, 0] });
    const later = await play([run(30, { stick: -1 })], { bounds, start: undefined, state });
    assertLike(later.end, { x: -60 });
  });

  it('cannot jump over a solid that touches the top', async () => {
    const wide = { ...bounds, width: 999 };
    const jump = async (solid) =>
      (await play([run(60, { jump: true })], { solids: [solid], bounds: wide })).end.x;
    assertLike(await jump(box(45, 0, 4, 44)), 40);
    assert.ok(await jump({ points: [[45, 0], [49, 0], [49, 44]] }) < 45);
    assertLike(await jump(box(45, 0, 4, 43)), 120);
  });

  it('falls out of the bottom, with or without bounds', async () => {
    const level = { solids: [box(-9, -16, 18, 16)] };
    const drop = (more) => play([run(600)], { ...more, level: { ...level, ...more.level } });
    const wide = { level: { bounds: { ...bounds, width: 9999 } } };
    assertLike(await drop({}), { outcome: 'fell' });
    const { frames, outcome } = await drop(wide);
    assert.ok(outcome === 'fell' && frames.at(-1).y < -16 && frames.at(-2).y >= -16);
    assertLike(await drop({ ...wide, edges: { bottom: 'wall' } }), { end: { frame: 600, y: -16 } });
    assertLike(await drop({ ...wide, edges: { bottom: 'exit' } }), { outcome: 'finished' });
  });

  it('steps as an engine does', async () => {
    // Explicit Euler rises 20 + 18.5 + … + 0.5, and semi-implicit Euler leaves out the 20.
    const character = { jump: { gravity: 1.5, initial_velocity: 20 } };
    const peakIn = async (engine) => peakOf(await play([hold(30)], { character, engine, fps: 1 }));
    assertLike([await peakIn('explicit_euler'), await peakIn('semi_implicit_euler')],
      [143.5, 123.5]);
    // Unity steps 50 times a second, and this damping takes a tenth of the speed in each step.
    assertLike((await play([run(50)], { engine: { name: 'unity', damping: 5 } })).end,
      { t: 1, x: 108 });
  });

  it('lifts a start out of a floor, and lets a start in the air fall', async () => {
    assertLike(await play([], { start: [0, -3] }),
      { start: { y: 0 }, warnings: [{ code: 'start_lifted', detail: /by 3$/ }] });
    assert.deepEqual(eventsOf(await play([wait(60)], { start: [0, 48] })), ['land 24']);
  });

  it('gives CSV and SVG by format or by Accept, and answers a batch', async () => {
    const request = requestOf([run(2)], { goals: { x: 3, y: 3, name: '<b>' } });
    const csv = await service.post('/play', request, { accept: 'text/csv' });
    assert.equal(csv.text, 't,x,y,vx,vy\n0,0,0,0,0\n0.016667,2,0,120,0\n0.033333,4,0,120,0\n');
    const { text } = await service.post('/play', { ...request, format: 'svg' });
    assert.match(text, /^<svg .*1 of 1 goals.*class="run"[^>]* d="M[^ML]*L[^L]*L[^L]*".*<\/svg>\n$/s);
    assert.doesNotMatch(text, /<b>/);
    const items = [{}, { inputs: run(9) }, { start: [0, -16] }];
    assertLike(await service.solve('/play', { defaults: request, items }),
      [{ end: { x: 4 } }, { end: { x: 18 } }, { field: 'start' }]);
  });

  it('plays and streams the longest run that is allowed', async () => {
    const { frames, end } = await play([run(49999), run(50000, { stick: -1 })], { bounds });
    assertLike([frames.length, frames.at(-1), end], [100000, { x: -45 }, { x: -45, frame: 99999 }]);
  });

  for (const [inputs, more, expected] of [
    [[run(1, { stick: 1.5 })], {}, { field: 'inputs.0.stick', detail: /from -1 to 1, not 1.5/ }],
    [[wait(1), { vertical: -2 }], {}, { field: 'inputs.1.vertical' }],
    [[wait(1.5)], {}, { field: 'inputs.0.frames', detail: /whole number/ }],
    [[wait(-1)], {}, { field: 'inputs.0.frames' }],
    [[{ jump: 'maybe' }], {}, { field: 'inputs.0.jump' }],
    [[{ stik: 1 }], {}, { field: 'inputs.0.stik', detail: /did you mean stick/ }],
    [[wait(6e4), wait(4e4)], {}, { code: 'limit', field: 'inputs', detail: /100000 frames/ }],
    [[], { start: undefined }, { code: 'missing', field: 'start' }],
    [[], { start: [0, -16] }, { code: 'infeasible', field: 'start', detail: /inside a solid$/ }],
    [[], { bounds, start: [60, 0], edges: { right: 'wall' } }, { field: 'start', detail: /bounds/ }],
    [[], { passages: [{ from: [9, 9], to: [0, -16] }] }, { field: 'passages.0.to' }],
    [[], { passages: [{ from: [9, 9], to: {} }] }, { field: 'passages.0.to' }],
    [[], { springs: [{ at: [9, 9] }] }, { field: 'springs.0' }],
    [[], { goals: 'Coin' }, { field: 'goals.0', detail: /no marker/ }],
    [[], { edges: { left: 'open' } }, { code: 'conflict', field: 'edges' }],
    [[], { bounds, edges: { left: 'lava' } }, { field: 'edges.left' }],
    [[], { exit_mode: 'press' }, { field: 'exit_mode' }],
    [[], { engine: { name: 'verlet', damping: 1 } }, { field: 'engine.damping' }],
    [[], { state: '00' }, { code: 'conflict', field: 'state' }],
    [[], { format: 'csv', frames: false }, { field: 'frames' }],
    [[], { level: undefined }, { field: 'level' }],
  ]) {
    it(`names ${expected.field} for ${JSON.stringify({ inputs, ...more })}`, async () => {
      assertProblem(await refusal(inputs, more), expected);
    });
  }

  it('refuses a state that is cut short, or that does not fit the request', async () => {
    const character = { air_jumps: [{ height: 9 }] };
    const { state } = await play([hold(1), wait(1), hold(1)], { character });
    const goOn = (text, more) =>
      refusal([run(9)], { character, start: undefined, state: text, ...more });
    assert.equal((await goOn(` ${state.toUpperCase()}\n`)).status, 200);
    for (let length = 1; length < state.length; length++) {
      assertProblem(await goOn(state.slice(0, length)), { field: 'state', detail: /digits/ });
    }
    assertProblem(await goOn(`${state.slice(1)}g`), { field: 'state', detail: /hexadecimal/ });
    assertProblem(await goOn(state, { goals: [[9, 9]] }), { field: 'state', detail: /goals/ });
    assertProblem(await goOn(state, { character: {} }), { field: 'state', detail: /in a move/ });
    assertProblem(await goOn(state, { solids: [box(-9, 0, 18, 99)] }),
      { field: 'state', detail: /inside a solid/ });
  });

  it('plays an edited state or refuses it, and never gives what is not a number', async () => {
    const random = seeded(4);
    const more = { ...shaft, goals: [[9, 9]], springs: [{ at: [30, 0], height: 9 }] };
    const { state } = await play([run(9, { jump: true })], more);
    const counts = { played: 0, refused: 0 };
    for (let round = 0; round < 1500; round++) {
      const digits = [...state];
      // The first digits of a word are a number's sign and exponent.
      for (let edits = 1 + random.below(4); edits > 0; edits--) {
        const at = 16 * random.below(11) + random.pick([0, 1, 2, random.below(16)]);
        digits[at] = random.pick([...'0123456789abcdef7f']);
      }
      const reply = await refusal([run(20, { vertical: random.pick([0, 1]) }), hold(20)],
        { ...more, start: undefined, state: digits.join(''), engine: random.maybe('box2d') });
      if (reply.status === 200) assert.ok(reply.body.frames.every(({ x, y }) => isFinite(x + y)));
      else assertProblem(reply, { field: 'state' });
      counts[reply.status === 200 ? 'played' : 'refused']++;
    }
    assert.ok(counts.played > 300 && counts.refused > 300, JSON.stringify(counts));
  });
});
