// Tests the guessing of roles on each convention that games use to mark what their layers are.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, withService } from '../support/suite.js';
import { codes, fixture, importer } from '../tiled/imports.js';
import {
  box, encode, flag, group, map, objects, polyline, shaped, tiles, tileset, times,
} from '../tiled/maps.js';

const text = (name, value) => ({ properties: [{ name, value }] });
const row = (name, cells, more) => tiles(name, [cells], more);

/** Returns a layer whose only cell is in this column. */
const at = (column, name, more) => row(name, [...times(column, () => 0), 99], more);
const objectAt = (column, more) => box(16 * column, 0, 16, 16, more);

/** Returns a reply's top row with one letter per cell: S solid, O one-way, H hazard, L ladder. */
function roleString({ solids, hazards, ladders }) {
  const cells = times(8, () => '');
  for (const [letter, shapes] of [['S', solids], ['H', hazards], ['L', ladders]]) {
    for (const { x, width, one_way } of shapes) {
      for (let i = x / 16; i < (x + width) / 16; i++) cells[i] += one_way ? 'O' : letter;
    }
  }
  return cells.map((cell) => cell || '.').join('').replace(/\.+$/, '');
}

/**
 * Each case has its layers, the metadata of its tiles from gid 1 on, and the expected roleString.
 */
const conventions = {
  'a property before a name': [[at(0, 'Walls'), at(1, 'A', flag('isSolid'))], [], '.S'],
  'a layer that says nocollide': [[at(0, 'A', text('nocollide', 'true')), at(1, 'B')], [], '.S'],
  'a layer with collision=false':
    [[at(0, 'Ground', flag('collision', false)), at(1, 'B')], [], '.S'],
  'a layer\'s class': [[at(0, 'A', { class: 'Collision' }), at(1, 'B')], [], 'S'],
  'tiles that collide, beside others': [[row('A', [1, 2]), at(2, 'B')], [flag('collides')], 'S'],
  'tiles of the class solid': [[row('A', [1, 2])], [{ type: 'Solid' }], 'S'],
  'a property that only has to be there': [[row('A', [1, 2])], [text('blocked', '')], 'S'],
  'a tile that says nocollide': [[row('Ground', [1, 2])], [flag('noCollide')], '.S'],
  'a value for each kind of collision': [[row('A', [1, 2, 3, 4])],
    ['solid', 'platform', 'none'].map((value) => text('collision', value)), 'SO'],
  'values that are about something else': [[row('A', [1])], [text('sound', 'lava')], 'S'],
  'an object that says solid':
    [[at(0, 'A'), objects('B', [objectAt(1, flag('solid')), objectAt(2)])], [], 'SS'],
  'a prop that shows a tile that collides':
    [[row('A', [1]), objects('B', [box(16, 16, 16, 16, { gid: 1 })])], [flag('collides')], 'S'],
  'ground beside unnamed layers': [[at(0, 'Terrain'), at(1, 'A'), at(2, 'Walls')], [], 'S.S'],
  'a collision layer over its artwork': [[at(0, 'Ground'), at(1, 'collisions')], [], '.S'],
  'artwork whose tiles collide': [[row('Background', [1]), row('FG', [0, 1]), row('A', [0, 0, 1]),
    row('wall decorations', [0, 0, 0, 1])], [flag('collides')], '..S'],
  'nothing but artwork': [[at(0, 'Background'), at(1, 'Foreground')], [], '.S'],
  'a background alone': [[at(0, 'Background')], [], 'S'],
  'a layer that scrolls': [[at(0, 'A', { parallaxx: 0.5 }), at(1, 'B')], [], '.S'],
  'platforms beside ground': [[at(0, 'Ground'), at(1, 'Platforms')], [], 'SO'],
  'platforms alone': [[at(0, 'A'), at(1, 'Platforms')], [], '.S'],
  'solid platforms': [[at(0, 'Walls'), at(1, 'SolidPlatforms')], [], 'SS'],
  'a class called platform': [[
    objects('Collision', [objectAt(0), objectAt(1, { type: 'Platform' }),
      objectAt(2, { type: 'platform_end' })]),
    objects('A', [objectAt(3, { type: 'Platform' })])], [], 'SOS'],
  'one-way tiles in any layer':
    [[at(0, 'Ground'), row('Background', [0, 1, 2])], [flag('jumpThrough')], 'SO'],
  'a solid layer of one-way tiles':
    [[row('Walls', [1]), at(1, 'B')], [flag('one_way')], 'O'],
  'hazards and ladders in the solid layer': [[row('Ground', [1, 2, 3, 4, 5], flag('solid'))],
    [flag('isLethal'), { type: 'floor_spike' }, { type: 'Vine' }, flag('isLethal', false)],
    'HHLSS'],
  'decorative spikes, and a ladder in the background': [
    [at(0, 'Ground'), row('Background', [0, 1, 2])],
    [{ type: 'spike' }, { type: 'ladder' }], 'S.L'],
  'water':
    [[at(0, 'Water'), row('A', [0, 1, 2]), at(3, 'deadly water')], [{ type: 'water' }], '..SH'],
  'moving platforms':
    [[objects('Moving Platforms', [objectAt(0, { name: 'saw' })]), at(1, 'A')], [], '.S'],
  'a layer of points': [[objects('Walls', [{ point: true }]), at(1, 'A')], [], '.S'],
  'an empty layer': [[row('Collision', [0], flag('solid')), at(1, 'A')], [], '.S'],
  'a layer of tiles with solid=false':
    [[row('Walls', [1]), at(1, 'A')], [flag('solid', false)], '.S'],
  'an object called floor':
    [[objects('A', [objectAt(0, { name: 'floor' })]), at(1, 'FG')], [], '.S'],
  'objects called floor, and nothing else':
    [[objects('A', [objectAt(0, { name: 'floor' }), objectAt(1, { name: 'hero' })])], [], 'S'],
  'the collision of the water':
    [[at(0, 'Ground'), at(1, 'Water Collision'), objects('Enemy Collision', [objectAt(2)])],
      [], 'S'],
  'the collision of the water, in groups': [[at(0, 'Ground'), group('Water', [at(1, 'Collision')]),
    group('Collision', [at(2, 'Water'), at(3, 'Camera'), at(4, 'Doors')])], [], 'S'],
  'objects that are the collision of something else': [[objects('Collision',
    [objectAt(0), objectAt(1, { name: 'camera collider' }),
      objectAt(2, { type: 'CoinCollision' })])], [], 'S'],
  'artwork whose name is a compound word': [[at(0, 'collision'), at(1, 'backwall')], [], 'S'],
  'a group that is named for its theme':
    [[group('Lava world', [at(0, 'Ground')]), group('Lava', [at(1, 'Floor')])], [], 'SH'],
};

const namesByRole = {
  'S': ['Ground', 'GROUND_2', 'tileCollision', 'mywalls', 'Terrain-Tiles', 'blockedLayer',
    'Player Collision', 'Collision Objects', 'Underwater Collision', 'Water World Collision',
    'Walls and Doors Collision', 'Player and Enemy Collision', 'solidwall'],
  'O': ['One Way', 'one-way', 'ONEWAY', 'oneWayPlatforms', 'Semi-solids', 'jump_thru', '1way'],
  'H': ['Spikes', 'hotLava', 'Don\'t Touch', 'KillZone', 'HAZARDS', 'death_zones',
    'SpikeCollision'],
  'L': ['Ladders', 'rope_ladder', 'Vines', 'climbable', 'ladder colliders'],
  '': ['Wallpaper', 'Non-solid', 'No Collision', 'platformer', 'Underground', 'Skills', 'Ravine',
    'Trapdoor', 'Seesaw', 'BG walls', 'Enemy spikes', 'Coins', 'backwall', 'bgwalls', 'wallsbg',
    'decowall', 'Water Collision', 'watercollision', 'EnemyCollision', 'enemycolliders',
    'Enemy Walls', 'Door Collision', 'collision_doors', 'Camera Collider', 'Coin Collisions',
    'NPC blocking'],
};

withService('/level guessing roles', (service) => {
  const { read, readBoth } = importer(service);
  const withTiles = (layers, tileMetadata) =>
    map(layers, { tilesets: [tileset(tileMetadata.map((metadata, id) => ({ id, ...metadata })))] });

  for (const [name, [layers, tileMetadata, expected]] of Object.entries(conventions)) {
    it(`reads ${name}`, async () => {
      assert.equal(roleString(await readBoth(withTiles(layers, tileMetadata))), expected);
    });
  }

  it('takes the usual spellings of each word, and none of their lookalikes', async () => {
    for (const [letter, names] of Object.entries(namesByRole)) {
      for (const name of names) {
        assert.equal(roleString(await read(map([at(0, 'Walls'), at(1, name)]))),
          `S${letter}`, name);
      }
    }
  });

  /** Returns a layer of 16 × 8 cells, with a tile wherever `has(x, y)` is true. */
  const room = (name, has, more) =>
    tiles(name, times(8, (y) => times(16, (x) => (has(x, y) ? 99 : 0))), more);
  const ground = (x, y) => y === 7 && (x < 6 || x > 8);
  const bridge = (x, y) => y === 7 && x >= 6 && x <= 8;
  const sides = (x, y) => y < 7 && (x === 0 || x === 15);
  const optionsOf = async (layers, chunk) =>
    (await read(encode(map(layers, { width: 16 }), 'csv', chunk))).options;

  it('keeps the main layer solid beside a small extra layer with a solid name', async () => {
    for (const [main, extra] of [
      ['Level', room('Bridge', bridge)],
      ['Tiles', room('Secret Walls', (x, y) => x === 3 && y > 4)],
      ['Map', room('Invisible Walls', sides)],
      ['Map', objects('Invisible Walls', [box(0, 0, 16, 112), box(240, 0, 16, 112)])],
      ['Tile Layer 1', room('Walls', sides)],
      ['Niveau', room('Bridge', bridge)],
      ['Foreground', room('Slopes', bridge)],
      ['Ground', room('Extra Collision', bridge)],
      ['Ground', room('Bridge', bridge, flag('solid'))],
    ]) {
      for (const chunk of [undefined, [16, 16]]) {
        const layers = [room('Background', () => true), room(main, ground), extra];
        assert.equal((await optionsOf(layers, chunk)).solid, `${main},${extra.name}`);
      }
    }
    assertLike(await optionsOf([room('Level', ground), room('Platforms', bridge)]),
      { solid: 'Level', one_way: 'Platforms' });
  });

  it('still takes a named layer alone beside its artwork, a backdrop or scenery', async () => {
    const islands = (x, y) => y === 5 && x % 8 < 2;
    const stars = (x, y) => y < 5 && (x + y) % 2 === 0;
    for (const [layers, solid] of [
      [[room('Tiles', (x, y) => islands(x, y) || stars(x, y)), room('Collision', islands)],
        'Collision'],
      [[room('Layer 1', stars), room('Layer 2', islands), room('Collision', islands)], 'Collision'],
      [[room('Tile Layer 1', () => true), room('Ground', islands)], 'Ground'],
      [[room('Tile Layer 1', (x, y) => !islands(x, y)), room('Ground', islands)], 'Ground'],
      [[room('Tile Layer 2', stars), room('Ground', ground)], 'Ground'],
      [[room('Stars', stars), room('Collision', islands)], 'Collision'],
    ]) assert.equal((await optionsOf(layers)).solid, solid, layers[0].name);
  });

  it('uses shapes that outline the tiles instead of the tiles', async () => {
    const hill = (name) => tiles(name, [[0, 0, 0, 0], [0, 0, 1, 1], [1, 1, 1, 1]]);
    const boxes = [box(0, 33, 32, 15), box(32, 15, 32, 33)];
    const line = box(0, 32, 0, 0, polyline([0, 0], [32, 0], [32, -16], [64, -16]));
    const cells = [box(32, 16, 32, 16), box(0, 32, 64, 16)];
    const camera = objects('B', [box(0, 0, 64, 48)]);
    const gem = [tiles('C', [[0], [1]]), objects('D', [box(0, 16, 16, 16)])];
    for (const [layers, expected] of [
      [[hill('Ground'), objects('Object Layer 1', boxes), camera], boxes],
      [[hill('Terrain'), objects('Platforms', boxes)], boxes],
      [[hill('A'), objects('B', [line])], [{ points: [[0, 32], [32, 32], [32, 16], [64, 16]] }]],
      [[hill('Ground'), camera, ...gem], cells],
      [[hill('A'), objects('B', boxes.map((one) => ({ ...one, type: 'music' })))], cells],
    ]) {
      for (const chunk of [undefined, [2, 2]]) {
        assertLike((await read(encode(map(layers), 'csv', chunk))).solids, expected);
      }
    }
  });

  it('guesses each role that is not given, and never overrides an option', async () => {
    const source = withTiles(
      [row('Ground', [1, 2, 3]), at(3, 'Platforms'), at(4, 'Lava'), at(5, 'Ladders')],
      [{}, { type: 'spike' }, { type: 'ladder' }]);
    for (const [options, expected, warnings] of [
      ['', 'SHLOHL', ['solids_guessed']],
      ['solid=Ground', 'SSS.HL', ['hazard_kept_solid']],
      ['solid=Ground,!Ground:spike', 'SHS.HL', []],
      ['solid=Ground&hazard=Ground:spike', 'SHS..L', []],
      ['one_way=Ladders', 'SHLSHO', ['solids_guessed']],
      ['hazard=,&ladder=Lava', 'S..OL', ['solids_guessed']],
      ['markers=Lava', 'SHLO.L', ['solids_guessed']],
    ]) {
      const level = await read(source, options);
      assert.deepEqual([roleString(level), codes(level)], [expected, warnings], options);
    }
  });

  it('reports the guessed selectors for each role', async () => {
    const options = {
      solid: 'Ground:collides', one_way: 'Platforms', ladder: 'Background:isLadder',
      hazard: 'Ground:Spikes',
    };
    const query = Object.entries(options).map((pair) => pair.join('=')).join('&');
    assertLike(await read(fixture('roles.tmx')), {
      solids: [box(128, 32, 32, 48), box(0, 80, 160, 16), box(48, 32, 48, 4, { one_way: true })],
      hazards: [box(64, 72, 32, 8)],
      ladders: [box(112, 32, 16, 48)],
      options,
      warnings: [{ code: 'solids_guessed', detail: new RegExp(`"Ground".*${query};`) }],
    });
  });

  it('reads solid and one_way wherever Tiled can put them', async () => {
    const member = { name: 'body', type: 'class', value: { inner: { solid: false } } };
    const float = { name: 'solid', type: 'float', value: '0.0' };
    const plank = shaped(2, box(0, 0, 16, 4));
    Object.assign(plank.objectgroup, flag('one_way'));
    const source = withTiles([row('A', [1, 2, 3, 4])],
      [{ properties: [member] }, { properties: [float] }, plank]);
    assert.equal(roleString(await readBoth(source, 'solid=A')), '..OS');
  });

  it('gives a hazard the collision shapes that are marked as not solid', async () => {
    const sensor = shaped(0, box(0, 8, 16, 8, flag('solid', false)), box(0, 0, 2, 2));
    const source = withTiles([row('A', [1], flag('collides'))], [sensor]);
    assert.deepEqual((await read(source)).solids, [box(0, 0, 2, 2)]);
    assert.deepEqual((await read(source, 'hazard=A')).hazards, [box(0, 0, 2, 2), box(0, 8, 16, 8)]);
  });

  it('multiplies the factors of parallax', async () => {
    const scrolled = (parallaxx) =>
      map([group('G', [at(0, 'A', { parallaxx })], { parallaxx: 2 })]);
    assert.deepEqual(codes(await readBoth(scrolled(0.5), 'solid=A')), []);
    assert.deepEqual(codes(await readBoth(scrolled(1), 'solid=A')), ['parallax_ignored']);
  });
});
