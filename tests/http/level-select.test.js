// Tests how solid layers are chosen, by guessing or by options, over HTTP and on the command line.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { seeded } from '../support/random.js';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { codes, fixture, fixturePath, importer, used } from '../tiled/imports.js';
import {
  box, flag, group, map, objects, shaped, tiles, tileset, tilesetXml, times, tmx,
} from '../tiled/maps.js';

const cell = (name, more) => tiles(name, [[1]], more);

withService('/level choosing solids', (service) => {
  const { read, readBoth, send } = importer(service);
  const usedLayers = async (layers, options) => used(await readBoth(map(layers), options));

  it('guesses by property, then by name, then takes every tile layer', async () => {
    const plain = [cell('One'), cell('Wallpaper'), cell('Two'), objects('Coins', [])];
    const named = [cell('WALLS', { visible: false }), objects('Colliders', []), cell('platforms')];
    const marked = [cell('A', flag('Solid')), objects('B', [], flag('collides'))];
    assert.deepEqual(await usedLayers([...plain, ...named, ...marked]), ['A', 'B']);
    assert.deepEqual(await usedLayers([...plain, ...named]), ['WALLS', 'Colliders', 'platforms']);
    assert.deepEqual(await usedLayers(plain), ['One', 'Two']);
    assert.deepEqual(await usedLayers([cell('Walls', flag('solid', false)), cell('A')]), ['A']);
    assert.deepEqual(await usedLayers([group('Collision', [cell('A')]), cell('B')]),
      ['Collision/A']);
    assert.deepEqual(await usedLayers([cell('Walls'), cell('B', flag('one_way'))]), ['Walls', 'B']);
    assert.deepEqual(await usedLayers([...plain, ...named], 'one_way=Coins'), [
      'Coins', 'WALLS', 'Colliders', 'platforms']);
  });

  it('answers with its layers where nothing qualifies', async () => {
    assertLike(await readBoth(map([objects('Coins', [box(0, 0, 1, 1)])])), {
      layers: [{ name: 'Coins', count: 1, used: false }],
      solids: [],
      warnings: [{ code: 'no_solids' }],
    });
    assert.deepEqual(codes(await read(map([cell('Walls')]), 'solid=,')), ['no_solids']);
  });

  it('selects by path, own name, group or id, in any letter case', async () => {
    const layers = [
      cell('Böden'), cell('СТЕНЫ'),
      group('Near', [cell('Rock', { id: 7 }), cell('Ice')]), group('Far', [cell('Rock')]),
    ];
    for (const [solid, expected] of [
      [' bÖDEN , стены,', ['Böden', 'СТЕНЫ']], ['far/rock', ['Far/Rock']],
      ['Rock', ['Near/Rock', 'Far/Rock']], ['Near', ['Near/Rock', 'Near/Ice']],
      ['#7', ['Near/Rock']],
    ]) assert.deepEqual(await usedLayers(layers, { solid }), expected);
  });

  it('lists names that select just their layers, however awkward', async () => {
    const random = seeded(3).below;
    const parts = ['a', 'A', 'b', ',', ':', '/', ' ', '@2', '#1', '[1]', '&', '%', '+', '"', 'é'];
    const name = () => times(random(4), () => parts[random(random(2) ? 5 : parts.length)]).join('');
    for (let round = 0; round < 200; round++) {
      const some = () => times(3, () => cell(name(), { id: random(3) }));
      const source = map([...some(), group(name(), some()), ...some()]);
      const names = (await read(source)).layers.map((layer) => layer.name);
      for (const wanted of [[names[random(9)]], names.filter(() => random(2)), names]) {
        const solid = wanted.join(',');
        if (solid) assert.deepEqual(used(await read(source, { solid })), wanted, names.join('|'));
      }
    }
    assert.deepEqual(await usedLayers(['A', 'a', 'x, y: z'].map((text) => cell(text))), [
      'A@1', 'a@2', 'x, y: z']);
  });

  it('picks classes and properties, inherited from tiles, and lets one_way win', async () => {
    const tilesets = [tileset([
      { id: 0, type: 'ledge' }, { id: 1, ...flag('collides') }, { id: 2, ...flag('solid', false) },
      shaped(3, box(0, 0, 16, 2, flag('oneWay')), box(0, 8, 4, 4, flag('solid', false))),
    ])];
    const source = map([
      tiles('Map', [[1, 0, 2, 0, 3, 0, 4]]),
      objects('Things', [
        box(0, 9, 1, 1, { gid: 1 }), box(2, 9, 1, 1, { gid: 1, type: 'crate' }),
        box(4, 9, 1, 1, { gid: 2, ...flag('collides', false) }),
      ]),
    ], { tilesets });
    const found = async (options) => (await readBoth(source, options)).solids
      .map(({ x, one_way }) => `${x}${one_way ? '^' : ''}`).sort();
    assert.deepEqual(await found('solid=Map'), ['0', '32', '96^']);
    assert.deepEqual(await found('solid=Map:collides'), ['32']);
    assert.deepEqual(await found('solid=Things&one_way=Things:Ledge'), ['0^', '2']);
    assert.deepEqual(await found('solid=Things:crate&one_way=Things'), ['0^', '2^']);
    assertProblem(await send(source, 'one_way=Things:lift'), {
      code: 'invalid', field: 'one_way', detail: /"lift".*"Things".*"ledge", "crate"/,
    });
  });

  it('refuses an unknown layer or option, and lists the valid ones', async () => {
    const source = map([cell('Ground'), group('G', [cell('Ice')])]);
    assertProblem(await send(source, 'solid=Ground,Grund'), {
      code: 'invalid', field: 'solid', detail: /"Grund".*"Ground", "G\/Ice"/,
    });
    assertProblem(await send(source, 'solids=Ice'), { code: 'unknown_field', detail: /solid\?/ });
    assertProblem(await service.send('/level'), { status: 405 });
  });

  const folder = mkdtempSync(join(tmpdir(), 'arcd-level-'));
  after(() => rmSync(folder, { recursive: true }));
  const run = (args, input) => runArcd(['level', ...args], { cwd: folder, input });

  it('prints the same reply from the command line', async () => {
    const expected = (await send(fixture('features.tmx'), 'solid=Grass')).text;
    assert.equal(run(['solid=Grass', fixturePath('features.tmx')]).stdout, expected);
    assert.equal(run(['-', 'solid=Grass'], fixture('features.tmx')).stdout, expected);
  });

  it('opens the files that the command line names, which the service never does', async () => {
    const set = tilesetXml(tileset([shaped(0, box(0, 0, 3, 3))]));
    const path = join(folder, 'set.tsx');
    writeFileSync(path, Buffer.from(`\ufeff${set}`, 'utf16le'));
    const text = tmx(map([cell('A & B')], { tilesets: [{ firstgid: 1, source: path }] }));
    writeFileSync(join(folder, 'v=2.tmx'), text);

    assertLike(JSON.parse(run(['set.tsx', 'v=2.tmx', 'solid=A & B']).stdout), {
      name: 'v=2.tmx', solids: [box(0, 0, 3, 3)], warnings: [],
    });
    const level = await read(text);
    assert.deepEqual([level.solids, codes(level)[0]], [[box(0, 0, 16, 16)], 'tileset_missing']);
  });

  it('says what is wrong with the command line', () => {
    writeFileSync(join(folder, 'a.png'), Buffer.from([0x89, 0x50, 0x4e, 0x47]));
    const level = fixturePath('features.tmx');
    assertLike(run(['solid=A']), { status: 2, stderr: /expected a level's file/ });
    assertLike(run(['absent.tmx']), { status: 1, stderr: /cannot read absent.tmx: No such/ });
    assertLike(run([level, 'a.png']), { status: 1, stderr: /a.png is not UTF-8/ });
    assertLike(run([level, 'solid=A']), { status: 1, stdout: /"code":"invalid"/ });
  });
});
