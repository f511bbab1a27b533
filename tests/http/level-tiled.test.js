// Tests how each feature of a Tiled map is imported. tests/tiled compares with the real Tiled.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded } from '../support/random.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { codes, counts, fixture, importer } from '../tiled/imports.js';
import {
  box, encode, flag, FLIP_X, FLIP_Y, formats, map, objects, polygon, polyline, sampler,
  samplerOptions, shaped, templateXml, tiles, tileset, tilesetXml, times, tmx, TRANSPOSE,
} from '../tiled/maps.js';

withService('/level with Tiled maps', (service) => {
  const { read, readBoth, send } = importer(service);
  const solidsOf = async (...args) => (await readBoth(map(...args))).solids;
  const placed = (list, sets = []) => solidsOf([objects('Solid', list)], { tilesets: sets });

  it('gives the whole reply for a map of many features, in both syntaxes', async () => {
    const level = await read(fixture('features.tmx'));
    assert.deepEqual(await read(fixture('features.tmj')), level);
    assert.equal(level.solids.pop().points.length, 32);
    assert.deepEqual(codes(level), ['solids_guessed']);
    const layers = level.layers.map(({ name, kind, count, used }) => ({ name, kind, count, used }));
    const thing = { class: '', layer: 'World/Props/Things' };
    assert.deepEqual({ ...level, layers, warnings: [] }, {
      version: 1, source: 'tiled', y_axis: 'down', name: 'map', levels: ['map'],
      tile_size: { width: 16, height: 16 }, bounds: box(0, 0, 128, 80),
      layers: [
        { name: 'Grass', kind: 'tiles', count: 2, used: false },
        { name: 'World/Ground', kind: 'tiles', count: 15, used: true },
        { name: 'World/Props/Things', kind: 'objects', count: 8, used: true },
      ],
      solids: [
        box(0, 16, 48, 4, { one_way: true }),
        box(80, 32, 16, 32),
        { points: [[64, 64], [80, 48], [80, 64]] },
        { points: [[112, 64], [96, 48], [96, 64]] },
        box(0, 64, 128, 16),
        box(10, 40, 12, 8),
        box(66, 2, 4, 10),
        { points: [[80, 10], [90, 14], [100, 10]], open: true },
        { points: [[100, 20], [108, 20], [104, 22], [108, 28], [100, 28]] },
        { points: [[30, 40], [62, 32], [62, 40]] },
      ],
      hazards: [],
      ladders: [],
      markers: [
        box(14, 30, 0, 0, { ...thing, name: 'start' }), box(10, 0, 40, 10, { ...thing, name: '' })],
      options: {
        solid: 'World/Ground,World/Props/Things', one_way: 'World/Ground:one_way', ladder: ',',
        hazard: ',',
      },
      warnings: [],
    });
  });

  it('gives the same solids in every encoding, finite and infinite', async () => {
    const expected = await read(sampler(), samplerOptions);
    assert.ok(expected.solids.length > 300);
    for (const format of formats) {
      for (const chunk of [undefined, [16, 16], [5, 3]]) {
        const level = await readBoth(encode(sampler(), format, chunk), samplerOptions);
        assert.deepEqual(level.solids, expected.solids, `${format} ${chunk}`);
        assert.deepEqual(level.layers, expected.layers);
      }
    }
  });

  it('merges random layers into rectangles that cover each cell once', async () => {
    const random = seeded(1).below;
    for (let round = 0; round < 300; round++) {
      const expected = new Map();
      const layers = ['Thin', 'Thin', 'Hard', 'Hard'].map((name) => {
        const [width, height, density] = [1 + random(14), 1 + random(14), random(11)];
        const [left, top] = [random(7) - 3, random(7) - 3];
        const rows = times(height, (y) => times(width, (x) => {
          if (random(10) >= density) return random(2) * FLIP_X;
          expected.set(`${x + left},${y + top}`, name);
          return 1 + random(3) + random(16) * 0x10000000;
        }));
        return tiles(name, rows, { offsetx: 16 * left + 0.25, offsety: 10 * top });
      });
      const chunk = random(2) ? [1 + random(6), 1 + random(6)] : undefined;
      const source = encode(map(layers, { tileheight: 10 }), 'csv', chunk);
      const { solids } = await read(source, 'solid=Hard&one_way=Thin');

      const covered = new Map();
      for (const { x, y, width, height, one_way } of solids) {
        assert.ok(!one_way || height === 10, 'each row of one-way cells keeps its top');
        const [left, top, columns] = [(x - 0.25) / 16, y / 10, width / 16];
        for (let i = 0; i < columns * (height / 10); i++) {
          const key = `${left + (i % columns)},${top + Math.floor(i / columns)}`;
          assert.ok(!covered.has(key), `round ${round} covers ${key} twice`);
          covered.set(key, one_way ? 'Thin' : 'Hard');
        }
        const joins = (other) => other.one_way === one_way && other.x === x + width
          && other.y < y + height && y < other.y + other.height;
        assert.ok(!solids.some(joins), `round ${round} leaves a seam in a floor`);
      }
      assert.deepEqual(covered, expected, `round ${round}`);
    }
  });

  it('places far-apart chunks, and bounds an infinite map by its contents', async () => {
    const chunks = [-3e7, 3e7].map((at) => box(at, at, 2, 1, { data: [0, 1] }));
    const layer = { type: 'tilelayer', name: 'Ground', chunks };
    const level = await readBoth(map([layer], { infinite: true }));
    assert.deepEqual(level.solids, [box(16 - 48e7, -48e7, 16, 16), box(16 + 48e7, 48e7, 16, 16)]);
    assert.deepEqual(level.bounds, box(16 - 48e7, -48e7, 96e7 + 16, 96e7 + 16));
  });

  it('flips a tile\'s shapes: across the diagonal first', async () => {
    const tilesets = [tileset([shaped(0, box(1, 2, 3, 5))])];
    for (const [flags, expected] of [
      [0, box(1, 2, 3, 5)], [FLIP_X, box(12, 2, 3, 5)], [FLIP_Y, box(1, 9, 3, 5)],
      [TRANSPOSE, box(2, 1, 5, 3)], [TRANSPOSE + FLIP_X, box(9, 1, 5, 3)],
      [TRANSPOSE + FLIP_Y, box(2, 12, 5, 3)], [TRANSPOSE + FLIP_X + FLIP_Y, box(9, 12, 5, 3)],
      [0x10000000, box(1, 2, 3, 5)],
    ]) {
      assert.deepEqual(await solidsOf([tiles('A', [[1 + flags]])], { tilesets }), [expected]);
    }
  });

  it('finds a gid\'s tile among unordered tilesets and ids with gaps', async () => {
    const strip = (id, height) => shaped(id, box(0, 0, 1, height));
    const tilesets = [
      tileset([strip(900, 4), strip(0, 3)], { firstgid: 50, tilecount: 2 }),
      tileset([strip(48, 2), strip(0, 1), shaped(5, box(0, 0, 16, 16))]),
    ];
    const solids = await solidsOf([tiles('A', [[1, 49, 50, 950, 6, 7]])], { tilesets });
    assert.deepEqual(solids, [...times(4, (i) => box(16 * i, 0, 1, i + 1)), box(64, 0, 32, 16)]);
  });

  it('aligns a large tile with the bottom left of its cell, or fits it into the cell', async () => {
    const large = { tilewidth: 32, tileheight: 64, tileoffset: { x: 4, y: -8 } };
    const fitted = { ...large, tilerendersize: 'grid' };
    for (const [more, expected] of [
      [large, box(4, -56, 32, 16)],
      [fitted, box(2, -2, 16, 4)],
      [{ ...fitted, fillmode: 'preserve-aspect-fit' }, box(5, -2, 8, 4)],
    ]) {
      const tilesets = [tileset([shaped(0, box(0, 0, 32, 16))], more)];
      assert.deepEqual(await solidsOf([tiles('A', [[1]])], { tilesets }), [expected]);
    }
    const tilesets = [tileset([], large)];
    const level = await readBoth(map([tiles('A', [[1]])], { tilesets }), 'solid=A');
    assert.deepEqual([level.solids, codes(level)], [[box(0, 0, 16, 16)], ['tiles_overhang']]);
  });

  it('rotates an object clockwise about its x, y', async () => {
    const root = Math.sqrt(3);
    const corners = [[10, 20], [10 + 4 * root, 24], [9 + 4 * root, 24 + root], [9, 20 + root]];
    assertLike(await placed([30, -270].map((rotation) => box(10, 20, 8, 2, { rotation }))), [
      { points: corners }, box(8, 20, 2, 8)]);
  });

  it('traces ellipses and capsules within their box', async () => {
    const [ellipse, capsule] = await placed([
      box(0, 0, 40, 20, { ellipse: true }), box(0, 0, 10, 50, { capsule: true })]);
    for (const [x, y] of ellipse.points) assertLike(Math.hypot(x / 20 - 1, y / 10 - 1), 1);
    for (const [x, y] of capsule.points) {
      assertLike(Math.hypot(x - 5, y - Math.min(Math.max(y, 5), 45)), 5, 1e-6);
    }
    const ys = capsule.points.map(([, y]) => y);
    assert.deepEqual([ellipse.points.length, ys.length], [32, 34]);
    assert.deepEqual([Math.min(...ys), Math.max(...ys)], [0, 50]);
  });

  it('drops or repairs degenerate shapes that a solver would refuse', async () => {
    assert.deepEqual(await placed([
      box(1, 1, 0, 5), box(1, 1, 5, 1e-8), box(1, 1, 0, 0, { ellipse: true }), { x: 1, y: 1 },
      polygon(), polyline([1, 1], [1, 1]), box(5, 5, -2, -3),
      polygon([0, 0], [4, 0], [4, 0], [0, 0]), polygon([0, 0], [4, 0], [0, 4], [0, 0]),
    ]), [
      box(3, 2, 2, 3), { points: [[0, 0], [4, 0]], open: true },
      { points: [[0, 0], [4, 0], [0, 4]] },
    ]);
  });

  it('anchors and scales tile objects', async () => {
    const object = box(100, 100, 32, 8, { gid: 1 });
    const centred = tileset([], { objectalignment: 'center', tileoffset: { x: 1, y: 2 } });
    const picture = { id: 0, image: 'a.png', imagewidth: 50, imageheight: 30 };
    assert.deepEqual(await placed([object]), [box(100, 92, 32, 8)]);
    assert.deepEqual(await placed([object], [centred]), [box(86, 97, 32, 8)]);
    assert.deepEqual(await placed([{ gid: 1 }], [tileset([picture])]), [box(0, -30, 50, 30)]);
    const part = tileset([{ ...picture, width: 20, height: 10 }]);
    assert.deepEqual(await placed([{ gid: 1 }], [part]), [box(0, -10, 20, 10)]);
  });

  it('finds tilesets and templates by base name, and warns of each missing one', async () => {
    const set = tileset([shaped(2, box(0, 8, 16, 8))], { firstgid: undefined });
    const sign = {
      tileset: { firstgid: 1, source: '../sets/half.set' },
      object: { gid: 3, width: 32, height: 32, type: 'sign' },
    };
    const source = map([
      tiles('Ground', [[12]]),
      objects('Things', [
        { template: 'parts/sign.part', x: 0, y: 100 },
        { template: 'parts/sign.part', x: 50, y: 100, width: 8, height: 32, type: 'post' },
      ]),
    ], { tilesets: [{ firstgid: 10, source: 'C:\\art\\Half.set' }] });
    const options = 'solid=Ground,Things&one_way=Things:sign';

    for (const files of [
      { 'a/m': tmx(source), 'half.set': JSON.stringify(set), 'sign.part': sign },
      { 'half.set': tilesetXml(set), 'b/sign.part': templateXml(sign), 'm': source },
    ]) {
      assertLike(await read({ files }, options), {
        name: 'm', warnings: [],
        solids: [box(0, 8, 16, 8), box(0, 84, 32, 16, { one_way: true }), box(50, 84, 8, 16)],
      });
    }
    assertLike(await readBoth(source, 'solid=Ground,Things'), {
      solids: [box(0, 0, 16, 16)],
      layers: [{ count: 1 }, { count: 2 }],
      warnings: [
        { code: 'tileset_missing', detail: /"Half.set"/ },
        { code: 'template_missing', detail: /"sign.part"/ },
      ],
    });
  });

  it('reads an infinite map that comes with its tileset and template', async () => {
    assertLike(await read(fixture('companions.json')), {
      levels: ['map.tmx'],
      bounds: box(-16, 0, 48, 48),
      solids: [box(0, 8, 16, 8), box(-16, 0, 16, 16), box(0, 16, 16, 16), box(16, 40, 16, 8)],
    });
  });

  it('terminates when a tileset and a template refer to each other', async () => {
    const reference = { firstgid: 1, source: 'set' };
    const files = {
      map: map([objects('Solid', [{ template: 'part', y: 16 }])], { tilesets: [reference] }),
      set: tileset([shaped(0, { template: 'part', width: 4, height: 4 })]),
      part: { tileset: reference, object: { gid: 1, template: 'part' } },
    };
    assert.deepEqual((await read({ files })).solids, [box(0, 0, 4, 4)]);
  });

  it('offers each of several maps as a level', async () => {
    const files = { 'a.tmj': map([tiles('A', [[1]])]), 'b.tmx': tmx(map([tiles('B', [[1, 1]])])) };
    const level = await read({ files }, 'level=b.tmx');
    assert.deepEqual([level.levels, counts(level)], [['a.tmj', 'b.tmx'], { B: 2 }]);
  });

  it('reads the formats of Tiled 1.0 and 1.9', async () => {
    const old = tileset({ 1: shaped(undefined, box(0, 0, 2, 2)) }, {
      tileproperties: { 1: { one_way: 'true' }, 0: { solid: false } },
    });
    const layers = [tiles('A', [[1, 2]], { properties: { collides: 'true' } }), tiles('B', [[3]])];
    const level = await read(map(layers, { type: undefined, version: 1, tilesets: [old] }));
    assert.deepEqual(level.solids, [box(16, 0, 2, 2, { one_way: true })]);

    const list = [box(0, 0, 1, 1, { class: 'lift' }), box(5, 0, 1, 1, flag('lift', false))];
    assert.equal((await readBoth(map([objects('A', list)]), 'solid=A:lift')).solids.length, 1);
  });

  it('reads text as editors and shells save it', async () => {
    const text = tmx(map([tiles('Mauer ü', [[1]])]));
    const expected = await read(text);
    for (const body of [
      `\ufeff${text}`, `\r\n  ${text.replaceAll('\n', '\r\n')}`,
      Buffer.from(`\ufeff${text.replace('UTF-8', 'UTF-16')}`, 'utf16le'),
      Buffer.from(text.replace('UTF-8', 'ISO-8859-1'), 'latin1'),
      text.replace('<map', '<!DOCTYPE map SYSTEM "map.dtd"><!-- old --><map'),
    ]) assert.deepEqual(await read(body), expected);
  });

  it('gives replies that a solver takes unchanged', async () => {
    const jump = { height: 8, apex_time: 0.3, origin: [20, -40], landing_height: -500 };
    for (const [source, options] of [
      [fixture('features.tmx')], [fixture('features.ldtk')], [sampler(), samplerOptions],
      [encode(sampler(), 'zlib', [5, 3]), samplerOptions],
    ]) {
      const level = await read(source, options);
      assert.equal((await service.solve('/jump', { ...jump, level })).outcome, 'landed');
    }
    const level = await read(map([]));
    assert.equal((await service.solve('/jump', { ...jump, level })).outcome, 'fell');
  });

  it('refuses a map that is not orthogonal, by its orientation', async () => {
    for (const orientation of ['isometric', 'staggered', 'hexagonal', 'oblique']) {
      const expected = { code: 'invalid', field: 'orientation', detail: new RegExp(orientation) };
      assertProblem(await send(map([], { orientation })), expected);
      assertProblem(await send(tmx(map([], { orientation }))), expected);
    }
  });
});
