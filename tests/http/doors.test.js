// Tests keys and doors in /play and /reach.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { reach } from '../support/links.js';
import { times } from '../support/random.js';
import { sketch } from '../support/sketch.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const character = { jump: { height: 40, apex_time: 0.35 }, run_speed: 120, body: [10, 14] };

/** Makes a level as `sketch` does. A capital from A to D is a door, and its small letter a key. */
function withDoors(rows, more) {
  const level = sketch(rows);
  const letters = new Set();
  rows.forEach((row, line) => [...row].forEach((symbol, i) => {
    if (/[A-D]/.test(symbol)) letters.add(symbol);
    const name = /[A-D]/.test(symbol) ? `Bars${symbol}` : `Gem${symbol.toUpperCase()}`;
    if (/[a-d]/i.test(symbol)) level.markers.push(box(16 * i, 16 * line, 16, 16, { name }));
  }));
  const doors = [...letters].map((letter) => ({ at: `Bars${letter}`, key: `Gem${letter}?` }));
  return { character, level, exit: 'Exit', doors, ...more };
}

const corridor = (row, more) =>
  withDoors(['#'.repeat(row.length + 2), `#${row}#`, '#'.repeat(row.length + 2)], more);

withService('doors in /play', (service) => {
  const run = (request, frames = 200) =>
    service.solve('/play', { ...request, inputs: { frames, stick: 1 }, frames: false });

  it('stop the body until it has touched their key', async () => {
    assertLike(await run(corridor('S  A a E')), { outcome: 'playing', end: { x: 64 - 5 } });
    // The body's side starts 19 from the key, and moves 2 in each frame.
    assertLike(await run(corridor('S a  A E')), {
      outcome: 'finished',
      events: [{ kind: 'key', frame: 10, index: 0, name: 'GemA' },
        { kind: 'door', frame: 10, index: 0, name: 'BarsA' }, { kind: 'exit', index: 0 }],
    });
  });

  it('count their keys', async () => {
    const needing = (count) =>
      run(corridor('S aa A aE', { doors: { at: 'BarsA', key: 'GemA', count } }));
    assert.equal((await needing(2)).outcome, 'finished');
    assert.equal((await needing(3)).outcome, 'playing');
  });

  it('stay open in a run that is cut in two', async () => {
    const request = corridor('S a  A E');
    const { state } = await run(request, 30);
    assert.equal((await run({ ...request, state })).outcome, 'finished');
    assertProblem(await service.post('/play', { ...request, state, doors: [] }),
      { field: 'state', detail: /holds a key/ });
  });

  /** A corridor with two keys, and then two doors. Only the first key can be touched. */
  function pairedBy(firstKey, secondKey, firstDoor, secondDoor) {
    const { level } = corridor('S        E');
    level.markers.push(box(48, 16, 8, 16, firstKey), box(48, 90, 8, 16, secondKey),
      box(80, 16, 8, 16, firstDoor), box(112, 16, 8, 16, secondDoor));
    return { character, level, exit: 'Exit' };
  }
  const item = (type) => ({ class: 'Item', properties: { type } });
  const needs = (requiredItem) =>
    ({ class: 'Door', properties: { requiredItem, requireLevelComplete: true } });
  const pairings = {
    'a value': [pairedBy(item('Red'), item('Blue'), needs('red'), needs('Blue')),
      [{ at: 'Door', key: 'Item', door_property: 'requiredItem', key_property: 'type' }]],
    'a reference to the key': [pairedBy({ name: 'Orb', id: '1' }, { name: 'Orb', id: '2' },
      { name: 'Gate', references: { key: ['1'] } },
      { name: 'Gate', references: { key: ['1', '2'] } }), [{ at: 'Gate', door_property: 'key' }]],
    'a reference to the door': [pairedBy({ name: 'Lever', references: { opens: ['1'] } },
      { name: 'Lever', references: { opens: ['2'] } }, { name: 'Door', id: '1' },
      { name: 'Door', id: '2' }), [{ at: 'Door', key: 'Lever', key_property: 'opens' }]],
    'their names': [pairedBy({ name: 'RedKey' }, { name: 'key_blue' }, { name: 'red door' },
      { name: 'BlueDoor' }),
    [{ at: 'red door', key: 'RedKey' }, { at: 'BlueDoor', key: 'key_blue' }]],
    'nothing, if a locked door has no key': [pairedBy({}, {}, { name: 'Door' },
      { name: 'LockedDoor' }), [{ at: 'LockedDoor' }]],
  };
  for (const [name, [request, doors]] of Object.entries(pairings)) {
    it(`are paired with their keys by ${name}, which is guessed`, async () => {
      const { guessed, ...reply } = await run(request);
      assert.deepEqual(guessed, { doors });
      assertLike(reply, { outcome: 'playing', end: { x: 112 - 5 } });
      assert.deepEqual(await run({ ...request, doors }), reply);
      assert.equal((await run({ ...request, doors: [] })).outcome, 'finished');
    });
  }

  it('are not locked if their property is not set', async () => {
    const request = pairedBy(item('Red'), item('Blue'), needs('Red'), needs(''));
    assert.equal((await run(request)).outcome, 'finished');
  });

  it('are refused with the field and the cause', async () => {
    const [request] = pairings['a value'];
    const keys = times(65, (i) => box(i, 200, 1, 1, { name: 'Coin' }));
    const level = { ...request.level, markers: [...request.level.markers, ...keys] };
    for (const [doors, field, detail] of [
      [{ at: 'Door', key: 'Kye' }, 'doors.0.key', /no marker has that name.*"Item"/],
      [{ at: 'Door', key: 'Item', count: 0 }, 'doors.0.count', /above 0/],
      [{ at: 'Door', key: 'Coin' }, 'doors.0.key', /limit of 64 keys/],
      [{ at: [80, 20], key: 'Item' }, 'doors.0.at', /needs a width or a height/],
      [{ at: 'Door', key_property: 'type' }, 'doors.0.key', /is required/],
      [{ at: 'Door', key: 'Item', door_property: 'requiredItm' }, 'doors.0.door_property',
        /did you mean "requiredItem"/],
      [{ at: box(0, 0, 1, 1), door_property: 'key' }, 'doors.0.at', /must name markers/],
    ]) {
      assertProblem(await service.post('/play', { ...request, level, doors }), { field, detail });
    }
  });
});

withService('doors in /reach', (service) => {
  const report = async (request) =>
    (await service.post('/reach', { ...request, format: 'text' })).text;
  const isComplete = async (request) => (await reach(service, request)).complete;

  it('stay shut if the key lies behind them', async () => {
    const request = corridor('S  A a E');
    assertLike(await reach(service, request), {
      complete: false,
      goals: [{ exit: true, reached: false, blocked_by: { door: 0 } }],
      doors: [{ name: 'BarsA', x: 64, keys: [0], count: 1 }],
      keys: [{ name: 'GemA', reached: false, blocked_by: { door: 0 } }],
    });
    assert.match(await report(request),
      /to fix: BarsA at \(64, 16\) stays shut, because GemA at \(96, 16\), which opens it, lies behind it\n/);
    assert.match(await report(corridor('S  A   E')), /stays shut, because it has no key\n/);
  });

  it('are named as the cause if the exit itself is locked', async () => {
    const request = corridor('S    E', { doors: { at: 'Exit' } });
    assert.match(await report(request), /to fix: Exit at \(96, 16\) stays shut/);
    const withKey = corridor('a S  E', { doors: { at: 'Exit', key: 'GemA' } });
    assert.equal(await isComplete(withKey), true);
  });

  it('are named in a warning unless a field gives them a role, by name or by box', async () => {
    const { level } = corridor('S    E');
    level.markers[1].name = 'Door';
    const codesWith = async (exit) =>
      column((await reach(service, { character, level, exit })).warnings, 'code');
    assert.deepEqual(await codesWith([80, 30]), ['markers_unused']);
    assert.deepEqual(await codesWith('Door'), []);
    assert.deepEqual(await codesWith(box(96, 16, 16, 16)), []);
  });

  it('open if the key comes first, even behind the start', async () => {
    assertLike(await reach(service, corridor('S a  A E')),
      { complete: true, playthrough: { goals: [], exit: 0 }, keys: [{ reached: true }] });
    assert.equal(await isComplete(corridor('a  S A E')), true);
    assert.equal(await isComplete(corridor('c B aS A b C o E', { goals: 'Coin' })), true);
    assert.equal(await isComplete(corridor('b B aS A c B o E', { goals: 'Coin' })), false);
  });

  it('name the jump to a key that is missed', async () => {
    const text = await report(withDoors([
      '##########',
      '#  a   ###',
      '#      ###',
      '#      ###',
      '#      ###',
      '#      ###',
      '# S    AE#',
      '##########',
    ]));
    // The head gets to 14 + 40 above the floor, and the key is 80 above it.
    assert.match(text, /which opens it, is missed\n {2}to fix: the jump .* is 26 short/);
  });

  it('show a drop without the key as a trap', async () => {
    const request = withDoors([
      '##########',
      '#a S     #',
      '####### ##',
      '####### ##',
      '####### ##',
      '####### ##',
      '#E A     #',
      '##########',
    ]);
    const { complete, surfaces } = await reach(service, request);
    assert.equal(complete, true);
    assert.deepEqual(surfaces.filter(({ trap }) => trap).map(({ points }) => points[0][1]), [112]);
    assert.doesNotMatch(await report({ ...request, doors: [] }), /trap:/);
  });

  it('stay shut if there is no way back from the key', async () => {
    assert.match(await report(withDoors([
      '##########',
      '#E A S   #',
      '####### ##',
      '####### ##',
      '####### ##',
      '####### ##',
      '#a       #',
      '##########',
    ])), /Not complete[^]*stays shut, because no run comes to it with its key/);
  });

  it('are floors while they are shut, and holes once they are open', async () => {
    const hatch = (row, floor) =>
      withDoors(['#'.repeat(14), row, floor, '#   E        #', '#'.repeat(14)]);
    assert.equal(await isComplete(hatch('#S          a#', '###A##########')), true);
    assert.equal(await isComplete(hatch('#S           #', '###A##########')), false);
    // The key cannot be avoided, and takes the bridge away.
    const bridge = (row) => withDoors(['#'.repeat(14), row, '####AAAAAAA###']);
    assert.equal(await isComplete(bridge('#S          E#')), true);
    assertLike(await reach(service, bridge('#Sa         E#')),
      { complete: false, goals: [{ reached: false }] });
  });

  it('part a ladder', async () => {
    const tower = (row) => {
      const request = withDoors(['#######', '#  H E#', '###H###', '###H###', '###A###', '###H###',
        '###H###', row, '#######']);
      request.level.ladders.push(box(48, 64, 16, 16));
      return request;
    };
    assert.equal(await isComplete(tower('#S H a#')), true);
    assert.match(await report(tower('#S H  #')), /Not complete[^]*it has no key/);
  });

  it('let one run take a key that is off the way, and the coins on both sides', async () => {
    const request = withDoors([
      '################',
      '#      #       #',
      '#o   a #   o   #',
      '##  ## #  ###  #',
      '#  S   A     oE#',
      '################',
    ], { goals: 'Coin' });
    for (const acceleration of [undefined, 600]) {
      const slider = { ...character, acceleration };
      assert.equal(await isComplete({ ...request, character: slider }), true);
    }
  });

  it('cost no search for each order of their keys', async () => {
    // Each key is on a ledge that can be passed by, and each step down cannot be undone.
    const steps = times(24, (i) => box(100 * i, -60 * i - 10, 100, 10));
    const [x, y] = [2400, -60 * 23];
    const request = {
      character,
      level: { solids: [...steps, box(x, y - 10, 800, 10), box(x, y + 20, 800, 2000)] },
      start: [10, 0],
      exit: [x + 790, y + 1],
      doors: times(24, (i) =>
        ({ at: box(x + 30 * i, y, 8, 20), key: box(100 * i + 50, 45 - 60 * i, 8, 8) })),
    };
    const reply = await reach(service, request);
    assert.equal(reply.complete, true);
    assert.deepEqual(column(reply.keys, 'reached'), Array(24).fill(true));
  });
});
