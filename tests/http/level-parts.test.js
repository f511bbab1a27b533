// Tests selectors for parts of layers, the lists of parts and markers, and resending the options.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded } from '../support/random.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { fixture, importer } from '../tiled/imports.js';
import {
  box, flag, group, map, objects, polygon, shaped, tiles, tileset, times,
} from '../tiled/maps.js';

const value = (name, own, type) => ({ properties: [{ name, value: own, type }] });
const objectAt = (column, more) => box(32 * column, 0, 16, 16, more);

/** Returns a layer with a gap after each cell, so that the cells never merge. */
const spaced = (name, gids, more) => tiles(name, [gids.flatMap((gid) => [gid, 0])], more);

withService('/level with parts of layers', (service) => {
  const { read, readBoth, send } = importer(service);
  const columns = (shapes) => shapes.map(({ x, one_way }) => `${x / 32}${one_way ? '^' : ''}`)
    .sort().join(' ');
  async function check(source, cases) {
    for (const [options, expected] of cases) {
      assert.equal(columns((await readBoth(source, options)).solids), expected, options);
    }
  }

  it('picks objects by name, where no class or property has it', () => check(map([
    objects('A', [objectAt(0, { name: 'Crate' }), objectAt(1, { name: 'box' }),
      objectAt(2, { type: 'box' })]),
    objects('B', [objectAt(3, { name: 'box' })]),
  ]), [['solid=A:crate', '0'], ['solid=A:box', '2'], ['solid=B:box', '3'],
    ['solid=*:box', '2 3']]));

  it('picks tiles by id, and asks for the tileset where two have it', async () => {
    const source = map([
      spaced('A', [1, 2, 13, 21, 103]), spaced('B', [0, 0, 0, 0, 0, 1, 101]),
      objects('C', [box(224, 16, 16, 16, { gid: 13 })]),
    ], { tilesets: [tileset([], { name: 'Rock' }), { firstgid: 101, source: 'art/ice.tsx' }] });
    await check(source, [
      ['solid=A:%230', '0'], ['solid=A:%2312-20', '2 3'], ['solid=A:rock%230-2', '0 1'],
      ['solid=*:ice%230-9', '4 6'], ['solid=*:%2312', '2 7'], ['solid=A,!A:%231', '0 2 3 4'],
      ['solid=A:@2', '1'],
    ]);
    assertProblem(await send(source, { solid: 'B:#0' }), { detail: /"Rock" and "ice".*"Rock#0"/ });
    for (const solid of 'A:#7 A:#20-12 A:sand#0 A:#1x !A:# *:lava A:@6 ! !X'.split(' ')) {
      assertProblem(await send(source, { solid }), { code: 'invalid', field: 'solid' });
    }
  });

  it('picks by a property\'s value, with the object\'s own before its tile\'s', () => check(map([
    objects('A', [
      box(0, 16, 16, 16, { gid: 1 }), box(32, 16, 16, 16, { gid: 1, ...value('kind', 'ice') }),
      objectAt(2, value('speed', 0.5, 'float')), objectAt(3, flag('wet', false)),
    ]),
  ], { tilesets: [tileset([{ id: 0, ...value('kind', 'Stone') }])] }), [
    ['solid=A:kind=stone', '0'], ['solid=A:KIND=ice', '1'], ['solid=A:speed=.50', '2'],
    ['solid=A:wet=false', '3'],
  ]));

  it('excludes with "!" in any order, which also overrides a one_way property', () => {
    const tileMetadata
      = [{ id: 1, ...flag('one_way') }, shaped(2, box(0, 0, 16, 4, flag('one_way')))];
    const layers = [group('G', [spaced('A', [1, 2, 3]), spaced('B', [0, 0, 0, 1])])];
    return check(map(layers, { tilesets: [tileset(tileMetadata)] }), [
      ['solid=G', '0 1^ 2^ 3'], ['solid=!B,G', '0 1^ 2^'], ['solid=G,! A:one_way', '0 2^ 3'],
      ['solid=G&one_way=!A:one_way', '0 1 2^ 3'], ['solid=G&one_way=B,!A', '0 1 2 3^'],
      ['solid=,&one_way=A,!A:%231', '0^ 2^'],
    ]);
  });

  it('prefers a real name to the selector syntax that it resembles', () => check(map([
    spaced('*', [1, 2]), spaced('!A', [0, 0, 1]), spaced('A', [0, 0, 0, 1, 2, 3]),
  ], { tilesets: [tileset([
    { id: 0, type: '#1' }, { id: 1, type: 'k=v' }, { id: 2, ...value('k', 'v') }])] }),
  [['solid=*', '0 1'], ['solid=!A', '2'], ['solid=A:%231', '3'], ['solid=A:k=v', '4']]));

  it('ranks hazard over ladder over one-way over solid', async () => {
    const level = await read(map([spaced('A', [1, 2, 3, 4])]),
      { solid: 'A', one_way: 'A:#1-3', ladder: 'A:#2-3', hazard: 'A:#3' });
    assert.deepEqual([level.solids, level.ladders, level.hazards].map(columns), ['0 1^', '2', '3']);
  });

  it('lists each layer\'s parts with their counts and roles', async () => {
    const { layers } = await read(fixture('roles.tmx'));
    const parts = (index) => layers[index].parts.map((p) => `${p.selector} ${p.count} ${p.role}`);
    assert.deepEqual(layers.map(({ role }) => role), ['mixed', 'mixed', 'one_way', 'none', 'none']);
    assert.deepEqual(parts(1), [
      'Ground:collides 16 solid', 'Ground:Spikes 2 hazard', 'Ground:material=stone 16 solid']);
    assert.deepEqual(parts(4).slice(0, 3), [
      'Things:Exit 1 none', 'Things:Start 1 none', 'Things:Tür 1 none']);
  });

  it('lists objects without a role as markers, with their properties', async () => {
    const start = box(24, 80, 0, 0, { name: 'Start', class: '', layer: 'Things' });
    const properties = { coins: 1, delay: 0.5, locked: false, sign: 'Mind the\n"gap" & go' };
    const exit = box(144, 16, 16, 16, { name: 'Tür', class: 'Exit', layer: 'Things', properties });
    const coin = box(64, 16, 16, 16, { name: '', class: 'Coin', layer: 'Coins' });
    for (const [options, expected] of [
      ['', [start, exit]], ['markers=Coins,Things,!Things:Exit', [coin, start]], ['markers=,', []],
      ['solid=Things', [{ x: 48, layer: 'Platforms' }, start]],
      ['solid=Things&markers=Things:Exit', [exit]],
    ]) assertLike((await read(fixture('roles.tmx'), options)).markers, expected);
  });

  it('gives a marker the box that the editor draws, and what it inherits', async () => {
    const tile = { ...shaped(0, box(0, 0, 1, 1)), type: 'Gem', properties: [
      { name: 'a', value: 'tile' }, { name: 'b"', value: 'tile' }] };
    const { markers } = await readBoth(map([objects('A', [
      box(0, 40, 32, 8, { gid: 1, ...value('a', 'own') }), box(10, 10, 8, 2, { rotation: 90 }),
      box(5, 5, 0, 0, polygon([0, 0], [4, -2], [-1, 3])),
    ], { offsetx: 100 })], { tilesets: [tileset([tile])] }));
    assertLike(markers, [
      box(100, 32, 32, 8, { class: 'Gem' }), box(108, 10, 2, 8), box(104, 3, 5, 5)]);
    assert.deepEqual(markers[0].properties, { 'a': 'own', 'b"': 'tile' });
  });

  const LAYERS = ['Ground', 'Walls', 'Platforms', 'One way', 'Lava', 'Ladders', 'Background', 'A',
    'a', '!Ground', '*', 'Moving', 'x,y', 'Ground:spike', 'Coins', '', 'Collision'];
  const LABELS = ['spike', 'Spike', 'ladder', 'platform', 'solid', 'collides', 'one_way', 'oneWay',
    'nocollide', 'coin', 'water', 'lava, hot', ' vine', '#1', '@1', '@2', 'type=saw', 'rock'];

  function randomMap({ below, chance, pick, maybe }) {
    const properties = () => times(below(3), () => (chance(0.8)
      ? { name: pick(LABELS), type: 'bool', value: chance(0.7) }
      : { name: 'type', value: pick(['saw', ...LABELS]) }));
    const metadata = () => ({ type: maybe(pick(LABELS), 0.4), properties: properties() });
    const object = () => box(16 * below(6), 16 * below(4), 16, 16, {
      ...metadata(), name: maybe(pick(LABELS), 0.4), ...pick([{}, {}, { point: true }, { gid: 1 }]),
    });
    const layer = () => ({
      ...chance(0.5)
        ? tiles(pick(LAYERS), times(4, () => times(6, () => below(2) * (1 + below(8)))))
        : objects(pick(LAYERS), times(below(6), object)),
      properties: maybe(properties(), 0.2),
    });
    const set = (firstgid) => tileset(times(4, (id) =>
      ({ ...maybe(shaped(id, box(0, 0, 8, 8, maybe(flag('one_way')))), 0.2),
        id, ...metadata() })), { firstgid });
    const layers = [...times(1 + below(3), layer), group(pick(LAYERS), times(below(3), layer))];
    return map(layers, { tilesets: chance(0.5) ? [set(1)] : [set(1), set(5)] });
  }

  it('gives the same reply when its options are sent back', async () => {
    const random = seeded(13);
    const withoutGuessWarnings = ({ warnings, ...rest }) => ({
      ...rest, warnings: warnings.filter(({ code }) => !/solids_guessed|hazard_kept/.test(code)),
    });
    const seen = new Set();
    for (let round = 0; round < 600; round++) {
      const source = randomMap(random);
      const first = await read(source);
      const selectors = first.layers.flatMap(({ name, parts }) =>
        [name, ...parts.map(({ selector }) => selector)]);
      const some = () => times(1 + random.below(3), () =>
        random.pick(['', '', '!  ']) + random.pick(selectors)).join();
      const given = Object.fromEntries(['solid', 'one_way', 'hazard', 'ladder', 'markers']
        .filter(() => random.chance(0.3)).map((option) => [option, some()]));
      for (const level of [first, await read(source, given)]) {
        assert.deepEqual(withoutGuessWarnings(await read(source, level.options)),
          withoutGuessWarnings(level), `${round}`);
      }
      const guessed = Object.values(first.options).join();
      for (const sign of guessed.match(/!|:#\d|:@|=/g) ?? []) seen.add(sign);
    }
    assert.ok(['!', ':#1', ':@', '='].every((sign) => seen.has(sign)), [...seen].join(' '));
  });

  it('selects exactly as many things with a listed part as its count says', async () => {
    const random = seeded(14);
    for (let round = 0; round < 100; round++) {
      const source = randomMap(random);
      for (const { name, parts } of (await read(source)).layers) {
        for (const { selector, count } of parts.filter(() => random.chance(0.3))) {
          const { markers } = await read(source, { markers: selector });
          assert.deepEqual(markers.map(({ layer }) => layer), times(count, () => name), selector);
        }
      }
    }
  });
});
