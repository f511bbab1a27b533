// Imports levels from public projects. The expected counts were taken from the files without arcd.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { sampleFolder } from '../support/samples.js';
import { assertProblem, withService } from '../support/suite.js';
import { area, codes, counts, importer, used } from '../tiled/imports.js';

const skip = !existsSync(sampleFolder) && `there are no sample levels in ${sampleFolder}`;
const sample = (name) => readFileSync(`${sampleFolder}/${name}`, 'utf8');

const expectedCounts = [
  ['tiled-platformer/map2.json', 0, {
    'back layer': 57, 'player': 2, 'slimes': 6, 'coins': 13, 'front layer': 28, 'flies': 2,
    'collision': 13,
  }],
  ['tiled-city-shapes.tmj', 0, {
    'Ground': 10000, 'Ground Level 2': 16, 'Solid': 562, 'Solid Level 2': 340, 'Above': 13,
    'Above Level 2': 0, 'Parallax': 6, 'CollectionTiles': 3, 'TintOpacity': 3, 'Camera': 3,
    'Objects': 23, 'Templates': 2,
  }],
  ['tiled-gzip-objects.json', 0, { Board: 100, Static: 16, Enemies: 6, Players: 2, Paths: 1 }],
  ['tiled-zstd-group.json', 0, { 'Tile Layer 1': 48, 'Group 1/Object Layer 1': 1 }],
  ['tiled-zlib-infinite.tmx', 0, {
    'Background': 2304, 'Ground': 273, 'Overlay': 3, 'Object group': 4,
  }],
  ['ldtk-platformer.ldtk', 0, { Entities: 6, Collisions: 672, Bg_textures: 454 }],
  ['ldtk-platformer.ldtk', 'Top', { Entities: 6, Collisions: 722, Bg_textures: 222 }],
  ['ldtk-platformer.ldtk', 'Bottom', { Entities: 1, Collisions: 400, Bg_textures: 74 }],
  ['ldtk-old-intgrid.ldtk', 0, { Entities: 8, Shadows: 31, Collisions: 172 }],
  ['ldtk-old-intgrid.ldtk', 'Level', { Entities: 5, Shadows: 29, Collisions: 210 }],
  ['ldtk-old-intgrid.ldtk', 'Level2', { Entities: 0, Shadows: 61, Collisions: 248 }],
  ['SeparateLevelFiles/World_Level_0.ldtkl', 0, { IntGrid: 18 }],
];

withService('/level with real levels', (service) => {
  const { read, send } = importer(service);

  for (const [name, level, expected] of expectedCounts) {
    it(`counts the layers of ${name}, level ${level}`, { skip }, async () => {
      assert.deepEqual(counts(await read(sample(name), { level })), expected);
      const all = await read(sample(name), { level, solid: Object.keys(expected).join() });
      assert.deepEqual(used(all), Object.keys(expected));
    });
  }

  it('covers as many cells as each value or layer has', { skip }, async () => {
    for (const [name, options, cells] of [
      ['ldtk-platformer.ldtk', '', 451 + 199],
      ['ldtk-platformer.ldtk', 'solid=Collisions', 672],
      ['ldtk-platformer.ldtk', 'solid=Collisions:ladder', 22],
      ['ldtk-platformer.ldtk', 'level=Top&solid=Collisions:3', 134],
      ['ldtk-platformer.ldtk', 'level=2&solid=Collisions:dirt', 376],
      ['ldtk-old-intgrid.ldtk', 'solid=Collisions:walls', 172],
      ['tiled-zlib-infinite.tmx', 'solid=Ground', 273],
      ['tiled-gzip-objects.json', 'solid=Static', 16],
    ]) {
      const { solids, tile_size } = await read(sample(name), options);
      assert.equal(area(solids) / area([tile_size]), cells, `${name} ${options}`);
    }
  });

  it('finds the platforms of a side-scroller, with its tileset', { skip }, async () => {
    const names = ['tiled-platformer/map2.json', 'tiled-platformer/tileset.json'];
    const files = Object.fromEntries(names.map((name) => [name, sample(name)]));
    const level = await read({ files }, 'one_way=collision:platform');
    const count = (member) => level.solids.filter((solid) => solid[member]).length;
    assert.deepEqual([count('width'), count('open'), count('one_way')], [4, 9, 7]);
    assert.deepEqual(codes(level), ['solids_guessed']);
  });

  it('refuses an isometric map, and a level whose file was not sent', { skip }, async () => {
    assertProblem(await send(sample('tiled-isometric.tmx')), { detail: /isometric/ });
    const names = ['SeparateLevelFiles.ldtk', 'SeparateLevelFiles/World_Level_0.ldtkl'];
    assertProblem(await send(sample(names[0])), { detail: /World_Level_0\.ldtkl/ });
    const files = Object.fromEntries(names.map((name) => [name, sample(name)]));
    assert.equal(area((await read({ files }, 'solid=IntGrid:walls')).solids), 18 * 256);
    assertProblem(await send({ files }, 'level=1'), { detail: /World_Level_1\.ldtkl/ });
  });
});
