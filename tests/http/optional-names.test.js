// Tests names that end in "?", in the selectors of /level and in the places of /reach and /play.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { hero } from '../support/game.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { box, map, objects } from '../tiled/maps.js';

/** Each object is known by its x. */
const thing = (x, name) => box(x, 0, 8, 8, { name });
const layers = [
  objects('Ground', [thing(0)]),
  objects('Things', [thing(10, 'crate'), thing(20, 'box'), thing(30, 'box?')]),
  objects('Secret', [thing(40)]),
  objects('Secret?', [thing(50, 'crate')]),
  objects('a:b', [thing(60)]),
  objects('c, d', [thing(70, 'crate')]),
];

withService('optional selectors', (service) => {
  const importWith = (options) =>
    service.post(`/level?${new URLSearchParams(options)}`, map(layers));
  const absentIn = ({ warnings }) =>
    warnings.find(({ code }) => code === 'names_absent')?.detail.split('level: ')[1];

  it('select what is there, and warn of what is not', async () => {
    for (const [solid, xs, absent] of [
      ['Ground?', [0]],
      [' ground ? , Things:crate? ', [0, 10]],
      ['Things?:crate', [10]],
      ['Things?:crate?', [10]],
      ['*:crate?', [10, 50, 70]],
      ['Things,!Things:crate?', [20, 30]],
      ['Things:@2?', [20]],
      ['a:b?', [60]],
      ['c, d:crate?', [70]],
      ['Water?,Ground', [0], '"Water?"'],
      ['Things:barrel?,Ground', [0], '"Things:barrel?"'],
      ['Ground,Water:deep?,Lava?:hot', [0], '"Water:deep?", "Lava?:hot"'],
      ['Ground,!Ground:soft?,!Water?', [0], '"!Ground:soft?", "!Water?"'],
      ['Things:#7?,Things:@9?,*:kind=ice?', [], '"Things:#7?", "Things:@9?", "*:kind=ice?"'],
    ]) {
      const { body, status, text } = await importWith({ solid });
      assert.equal(status, 200, text);
      assert.deepEqual([column(body.solids, 'x'), absentIn(body)], [xs, absent], solid);
    }
  });

  it('leave a real name that ends in a question mark as it is', async () => {
    for (const [solid, xs] of [
      ['Secret?', [50]], ['Secret', [40]], ['Secret??', [50]], ['Secret?:crate', [50]],
      ['Things:box?', [30]], ['Things:box', [20]], ['Things:box??', [30]],
    ]) {
      const { body } = await importWith({ solid });
      assert.deepEqual([column(body.solids, 'x'), absentIn(body)], [xs, undefined], solid);
    }
  });

  it('do not excuse any other unknown name', async () => {
    for (const solid of ['Water?,Lava', 'Lava,Water?', 'Things?:barrel', 'Secret?:barrel', '?',
      '!?', 'Things:?', '?:crate', 'Wa?ter']) {
      assertProblem(await importWith({ solid }), { code: 'invalid', field: 'solid' });
    }
  });

  it('count against the limit on selectors', async () => {
    const half = 'x?,'.repeat(1000);
    assert.equal((await importWith({ solid: half, hazard: half })).status, 200);
    assertProblem(await importWith({ solid: half, hazard: `${half}x?` }), { code: 'limit' });
  });
});

withService('optional places', (service) => {
  // The floor ends at x = 200, and the island at x = 900 is far out of reach.
  const markers = Object.entries({
    'Player': 10, 'Coin': 50, 'Pipe': 80, 'Why': 100, 'Why?': 120, 'Door': 180, 'Gem': 950,
  }).map(([name, x]) => ({ name, x, y: 0, width: 8, height: 8 }));
  const level = { solids: [box(0, -9, 200, 9), box(900, -9, 100, 9)], markers };
  const requestWith = (fields) => ({ character: hero, level, exit: 'Door', ...fields });
  const reach = (fields) => service.solve('/reach', requestWith(fields));

  it('are goals if the level has them', async () => {
    for (const [goals, names, complete] of [
      ['Star?', [], true],
      ['Star?, coin?', ['Coin'], true],
      [['Star?', 'Gem?'], ['Gem'], false],
      ['Why?', ['Why?'], true],
      ['Why??', ['Why?'], true],
      ['Why', ['Why'], true],
    ]) {
      const reply = await reach({ goals });
      assert.deepEqual([column(reply.goals, 'name'), reply.complete],
        [[...names, 'Door'], complete]);
    }
  });

  it('do not excuse any other unknown name', async () => {
    for (const goals of ['Star?,Moon', 'Moon,Star?', '?', 'St?ar']) {
      assertProblem(await service.post('/reach', requestWith({ goals })), { field: 'goals.0' });
    }
  });

  it('never leave a level without its exit or its start', async () => {
    assertLike(await reach({ exit: 'Flag?,Gem?', start: 'Hero?,Coin?' }),
      { complete: false, start: { name: 'Coin' }, goals: [{ name: 'Gem', exit: true }] });
    for (const route of ['/reach', '/play']) {
      for (const field of ['exit', 'start']) {
        assertProblem(await service.post(route, requestWith({ [field]: 'Flag?,Hero?' })),
          { code: 'invalid', field, detail: /needs one even if the names are optional/ });
      }
    }
  });

  it('leave out a spring or a passage that the level lacks', async () => {
    const toGem = (fields) => reach({ exit: 'Gem', ...fields });
    const absent = { from: 'Warp?', to: 'Target?' };
    assertLike(await toGem({ passages: absent, springs: { at: 'Pad?', height: 9999 } }),
      { complete: false });
    // A launch to 9,999 lasts over 11 s, in which the body covers more than the gap of 700.
    assertLike(await toGem({ springs: { at: 'Pipe?', height: 9999 } }), { complete: true });
    assertLike(await toGem({ passages: [absent, { from: 'Pipe?', to: 'Gem?' }] }),
      { complete: true });
    const passages = { ...absent, from: 'Pipe' };
    assertProblem(await service.post('/reach', requestWith({ passages })),
      { field: 'passages.0.to' });
  });

  it('work in /play', async () => {
    const { outcome, events } = await service.solve('/play',
      requestWith({ goals: ['Star?', 'Coin?'], inputs: { stick: 1, frames: 200 } }));
    assert.equal(outcome, 'finished');
    assert.deepEqual(column(events, 'name').filter(Boolean), ['Coin', 'Door']);
  });
});
