// Tests how each feature of an LDtk project is imported.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { codes, fixture, importer } from '../tiled/imports.js';
import { box } from '../tiled/maps.js';

const project = () => JSON.parse(fixture('features.ldtk'));
const entry = () => project().worlds[0].levels[0];

withService('/level with LDtk projects', (service) => {
  const { read, send } = importer(service);
  const solidsOf = async (options) => (await read(project(), options)).solids;

  it('takes the IntGrid at its total offset, without the ladder', async () => {
    const part = (selector, count, role) =>
      ({ selector, name: selector.split(':')[1], count, role });
    const unused = { used: false, role: 'none' };
    const lift = { name: '', class: 'Lift', layer: 'Things' };
    assert.deepEqual(await read(fixture('features.ldtk')), {
      version: 1, source: 'ldtk', y_axis: 'down', name: 'Caves/Entry',
      levels: ['Caves/Entry', 'Sky/Entry', 'Sky/Summit'],
      tile_size: { width: 8, height: 8 }, bounds: box(0, 0, 30, 24),
      layers: [
        { name: 'Things', kind: 'objects', count: 2, ...unused, parts: [
          part('Things:Lift', 2, 'none'), part('Things:moving', 1, 'none'),
          part('Things:OneWay', 1, 'none')] },
        { name: 'Terrain', kind: 'tiles', count: 7, used: true, values: [1, 3, 4], role: 'mixed',
          parts: [
            part('Terrain:rock', 2, 'solid'), part('Terrain:hard', 4, 'solid'),
            part('Terrain:Rope_ladder', 2, 'ladder'), part('Terrain:ice', 2, 'solid'),
            part('Terrain:4', 1, 'solid')] },
        { name: 'Paint', kind: 'tiles', count: 3, ...unused, parts: [
          part('Paint:Block', 2, 'none'), part('Paint:Hot', 1, 'none')] },
        { name: 'Wall_shadows', kind: 'tiles', count: 1, ...unused, parts: [] },
      ],
      solids: [box(28, 6, 8, 8), box(4, 14, 32, 8)],
      hazards: [],
      ladders: [box(12, -2, 8, 16)],
      markers: [
        box(4, 3, 12, 4, { ...lift, properties: { OneWay: true } }), box(17, 7, 6, 2, lift)],
      options: { solid: 'Terrain', one_way: ',', ladder: 'Terrain:Rope_ladder', hazard: ',' },
      warnings: [{
        code: 'solids_guessed',
        detail: 'took the layers "Terrain" (named like solids); the guess is '
          + 'solid=Terrain&ladder=Terrain:Rope_ladder; set those options to choose',
      }],
    });
  });

  it('picks IntGrid values by number, name or group', async () => {
    assert.deepEqual(await solidsOf('solid=Terrain:1,Terrain:3,Terrain:4'), await solidsOf());
    assert.deepEqual(await solidsOf('solid=terrain:ICE'), [box(20, 14, 16, 8)]);
    assert.deepEqual(await solidsOf('solid=Terrain:hard'), [box(4, 14, 32, 8)]);
    assert.deepEqual(await solidsOf('solid=Terrain:hard&one_way=Terrain:3'), [
      box(4, 14, 16, 8), box(20, 14, 16, 8, { one_way: true })]);
    assert.deepEqual((await solidsOf('solid=Terrain'))[0], box(12, -2, 8, 16));
    assert.deepEqual(await solidsOf('level=1&solid=Terrain:ice'), []);
    assertProblem(await send(project(), 'solid=Terrain:lava'), {
      code: 'invalid', field: 'solid', detail: /"lava".*"rock", "hard", "1".*"ice"/,
    });
  });

  it('picks tiles by enum tag, on their layer\'s own grid or between its cells', async () => {
    assert.deepEqual(await solidsOf('solid=Paint'), [box(0, 0, 8, 4), box(12, 0, 4, 4)]);
    assert.deepEqual(await solidsOf('solid=Paint:block'), [box(0, 0, 8, 4)]);
    assert.deepEqual(await solidsOf('solid=Paint:hot,Terrain:4'), [
      box(4, 0, 4, 4), box(28, 6, 8, 8)]);
    const level = await read(project(), 'solid=Wall_shadows');
    assert.deepEqual([level.solids, codes(level)], [[box(4, 8, 8, 8)], ['parallax_ignored']]);
  });

  it('places entities by their pivot, which old files leave to the definition', async () => {
    const lift = box(4, 3, 12, 4, { one_way: true });
    assert.deepEqual(await solidsOf('solid=Things:Lift'), [lift, box(17, 7, 6, 2)]);
    assert.deepEqual(await solidsOf('solid=Things:moving'), [lift]);
  });

  it('counts the old sparse grid from zero, and prefers the new grid', async () => {
    assert.deepEqual(await solidsOf('level=1'), [box(12, 8, 8, 8)]);
    const both = project();
    both.worlds[1].levels[0].layerInstances[0].intGridCsv = [0, 1, 0, 0];
    assert.deepEqual((await read(both, 'level=1')).solids, [box(12, 0, 8, 8)]);

    const old = project();
    old.defs.layers[1].intGridValues = [{ identifier: 'water' }, { identifier: 'wall' }];
    assert.deepEqual((await read(old, 'level=1')).solids, [box(4, 0, 8, 8)]);
  });

  it('picks an IntGrid\'s cells by the enum tags of the tiles that are drawn on them', async () => {
    const source = project();
    Object.assign(source.worlds[0].levels[0].layerInstances[1], {
      __tilesetDefUid: 6,
      autoLayerTiles: [[8, 16, 7], [8, 16, 3], [0, 0, 7], [800, 0, 7]].map(([x, y, t]) =>
        ({ px: [x, y], t })),
    });
    assertLike(await read(source, 'solid=Terrain:hard&hazard=Terrain:hot'), {
      solids: [box(4, 14, 8, 8), box(20, 14, 16, 8)], hazards: [box(12, 14, 8, 8)],
    });
    assert.deepEqual((await read(source)).solids, await solidsOf());
  });

  it('gives a value the role that its group is named for', async () => {
    const source = project();
    source.defs.layers[1].intGridValuesGroups[0].identifier = 'Deadly';
    assertLike(await read(source), { solids: [box(28, 6, 8, 8)], hazards: [box(4, 14, 32, 8)] });
  });

  it('warns of tiles that are larger than their grid', async () => {
    const source = project();
    source.defs.tilesets[0].tileGridSize = 16;
    const level = await read(source, 'solid=Paint');
    assert.deepEqual([level.solids, codes(level)],
      [await solidsOf('solid=Paint'), ['tiles_overhang']]);
  });

  it('finds a level by name, index, iid or uid', async () => {
    for (const level of ['sky/entry', '1', 'b-2', '#21']) {
      assert.equal((await read(project(), { level })).name, 'Sky/Entry');
    }
    assert.equal((await read(project(), 'level=Entry')).name, 'Caves/Entry');
    for (const level of ['3', '-1', '0.5', 'Exit']) {
      assertProblem(await send(project(), { level }), {
        code: 'invalid', field: 'level', detail: /0 to 2.*"Caves\/Entry", "Sky\/Entry"/,
      });
    }
  });

  it('needs the .ldtkl file of a separately saved level, which also works alone', async () => {
    assertProblem(await send(project(), 'level=Summit'), {
      code: 'missing', detail: /features\/Summit\.ldtkl/,
    });
    const files = { 'Summit.ldtkl': JSON.stringify(entry()), 'p.ldtk': fixture('features.ldtk') };
    assertLike(await read({ files }, 'level=2'), {
      name: 'Sky/Summit', levels: [/./, /./, /./], solids: await solidsOf(),
    });
    assertLike(await read(entry(), 'solid=Terrain:2'), {
      name: 'Entry', levels: ['Entry'], solids: [box(12, -2, 8, 16)],
    });
  });

  it('names what is wrong with a layer', async () => {
    for (const [change, expected] of [
      [{ intGridCsv: [1, 1] }, { field: 'intGridCsv', detail: /"Terrain".*2 values.*need 12/ }],
      [{ intGridCsv: [-1] }, { field: 'intGridCsv', detail: /whole number/ }],
      [{ intGridCsv: null }, { code: 'missing', field: 'intGridCsv' }],
      [{ intGridCsv: null, intGrid: [{ coordId: 12, v: 0 }] }, { field: 'coordId' }],
      [{ __gridSize: 0 }, { field: '__gridSize' }],
      [{ __type: 'Voxels' }, { field: '__type' }],
      [{ __type: 'Tiles', gridTiles: [{ px: [1] }] }, { field: 'px' }],
    ]) {
      const level = entry();
      Object.assign(level.layerInstances[1], change);
      assertProblem(await send(level), expected);
    }
  });
});
