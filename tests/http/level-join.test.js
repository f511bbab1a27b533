// Tests `join`, which makes one level of the rooms of an LDtk world or a Tiled world.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { onDisk } from '../support/disk.js';
import { seeded } from '../support/random.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { codes, fixture, importer } from '../tiled/imports.js';
import { entities, intGrid, project, room } from '../tiled/ldtk.js';
import {
  box, encode, flag, FLIP_X, group, map, objects, polygon, shaped, tiles, tileset, tilesetXml,
  times, tmx,
} from '../tiled/maps.js';

const named = (name, ...sides) => ({ name, ...box(...sides) });
const detailOf = (level, wanted) => level.warnings.find(({ code }) => code === wanted)?.detail;

/** Returns a Tiled map that is as large as its first layer, which has tiles. */
const mapOf = (layers, more) =>
  map(layers, { width: layers[0].width, height: layers[0].height, ...more });

/** Returns the files of a Tiled world. Each room is [file name, x, y, map]. */
const worldOf = (rooms, more) => ({
  files: {
    'game.world': { type: 'world', maps: rooms.map(([fileName, x, y]) => ({ fileName, x, y })) },
    ...Object.fromEntries(rooms.map(([fileName, , , file]) => [fileName, file])),
    ...more,
  },
});

/** Returns "x,y" for each square of 16 pixels in each of the rectangles. */
const squaresOf = (shapes) => shapes.flatMap(({ x, y, width, height }) =>
  times(width * height / 256, (i) =>
    `${x + 16 * (i % (width / 16))},${y + 16 * Math.floor(i / (width / 16))}`)).sort();

withService('/level with join, for LDtk', (service) => {
  const { read, send } = importer(service);
  const join = (file, options = '') => read(file, `join=true&${options}`);

  it('puts each room at its place, merges floors, and keeps references between rooms', async () => {
    const level = await join(fixture('rooms.ldtk'));
    assertLike(level, {
      name: 'World',
      levels: ['World'],
      bounds: box(0, -16, 112, 48),
      rooms: [named('Hall', 0, 0, 64, 32), named('Vault', 64, -16, 48, 48)],
      layers: [{ name: 'Things', count: 2 }, { name: 'Collisions', count: 8 }],
      solids: [box(0, 16, 80, 16), box(96, 16, 16, 16)],
      hazards: [box(80, 16, 16, 16)],
      ladders: [box(48, 0, 16, 16)],
      markers: [{ x: 16, y: 0, references: { opens: ['door'] } }, { x: 96, y: 0, id: 'door' }],
    });
    assert.deepEqual(codes(level), ['solids_guessed']);
    const again = await join(fixture('rooms.ldtk'), new URLSearchParams(level.options));
    assert.deepEqual(again, { ...level, warnings: [] });
    assert.equal((await read(fixture('rooms.ldtk'), 'join=false')).rooms, undefined);
  });

  it('moves the paths of entities with their room and their layer', async () => {
    const file = JSON.parse(fixture('rooms.ldtk'));
    Object.assign(file.levels[0], { worldX: -1000, worldY: 300 });
    file.levels[0].layerInstances[0].__pxTotalOffsetX = 3;
    assertLike((await join(file)).markers[0], { x: -981, paths: { patrol: [[-957, 308]] } });
  });

  it('covers exactly the cells of random worlds', async () => {
    const random = seeded(1);
    for (let round = 0; round < 40; round++) {
      const wanted = { '#': [], 'H': [], '^': [] };
      const rooms = times(1 + random.below(9), (i) => {
        // The last row of rooms is off the grid of the others.
        const [x, y] = [64 * (i % 3) - 64 + (i > 5 ? 5 : 0), 48 * Math.floor(i / 3) - 48];
        const width = 3 + random.below(2);
        const rows = times(2 + random.below(2), (row) => times(width, (cell) => {
          const sign = random.pick([...'###..H^']);
          wanted[sign]?.push(`${x + 16 * cell},${y + 16 * row}`);
          return sign;
        }).join(''));
        return room(`R${i}`, x, y, rows);
      });
      const level = await join(project(rooms, { worldLayout: 'GridVania' }));
      assert.deepEqual([level.solids, level.ladders, level.hazards].map(squaresOf),
        Object.values(wanted).map((squares) => squares.sort()));
    }
  });

  it('leaves no seam in a floor where the grids do not line up', async () => {
    const shifted = intGrid(['..', '##'], { __gridSize: 8, __pxTotalOffsetY: 3 });
    const level = await join(project([
      room('A', 3, 0, ['...', '...', '###']),
      room('B', 51, 21, ['.'], [], { pxHei: 19, layerInstances: [shifted] }),
      room('C', 67, 16, ['...', '###']),
    ]));
    assert.deepEqual(level.solids.map(({ x, y, width }) => [x, y, width]).sort(),
      [[3, 32, 48], [51, 32, 16], [67, 32, 48]]);
    const { frames } = await service.solve('/play', {
      level,
      character: { jump: { height: 48, apex_time: 0.4 }, run_speed: 120, body: [6, 8] },
      start: [10, 32],
      inputs: [{ frames: 45, stick: 1 }],
    });
    assertLike(frames.at(-1), { x: 100, y: 32 });
  });

  it('puts the rooms of a linear layout edge to edge, and says so', async () => {
    const rooms = [
      room('A', -1, -1, ['##']), room('B', 80, 0, ['#', '#', '#'], [], { worldDepth: 1 }),
    ];
    const row = await join(project(rooms, { worldLayout: 'LinearHorizontal' }));
    assert.deepEqual(row.rooms, [named('A', 0, 0, 32, 16), named('B', 32, 0, 16, 48)]);
    assert.match(detailOf(row, 'room_positions_assumed'), /their tops in line.*without join$/);
    const shaft = await join(project(rooms, { worldLayout: 'LinearVertical' }));
    assert.deepEqual(shaft.rooms, [named('A', 0, 0, 32, 16), named('B', 0, 16, 16, 48)]);
    assert.deepEqual(shaft.solids, [box(0, 0, 32, 16), box(0, 16, 16, 48)]);
    const old = rooms.map((level) => ({ ...level, worldX: undefined, worldY: undefined }));
    assert.deepEqual(await join(project(old, { worldLayout: undefined })), row);
  });

  it('reads rooms that are saved apart, and refuses to leave one out', async (test) => {
    const whole = JSON.parse(fixture('rooms.ldtk'));
    const pathOf = ({ identifier }) => `game/${identifier}.ldtkl`;
    const levels = whole.levels.map((level) =>
      ({ ...level, layerInstances: null, externalRelPath: pathOf(level) }));
    const apart = Object.fromEntries(whole.levels.map((l) => [pathOf(l), JSON.stringify(l)]));
    const files = { 'game.ldtk': JSON.stringify({ ...whole, levels }), ...apart };
    const expected = await join(whole);
    assert.deepEqual(await join({ files }), expected);
    assert.deepEqual(onDisk(test, files).run(['level', 'game.ldtk', 'join=true']), expected);
    assertProblem(await send({ files: { ...files, 'game/Vault.ldtkl': undefined } }, 'join=true'),
      { field: 'files', detail: /"Vault" is saved apart, in "game\/Vault.ldtkl"/ });
    assertProblem(await send({ files: apart }, 'join=true'),
      { field: 'join', detail: /an .ldtk project/ });
  });

  it('joins one world and one depth, and asks which if there are several', async () => {
    const at = (name, x, worldDepth) => room(name, x, 0, ['#'], [], { worldDepth });
    const town = [at('A', 0, 0), at('B', 0, -1), at('C', 16, 0)];
    const file = project([], { worlds: [
      { identifier: 'Town', worldLayout: 'Free', levels: town },
      { identifier: 'Empty', worldLayout: 'Free', levels: [] },
      { identifier: 'Sky', worldLayout: 'LinearVertical', levels: [at('D', -1, 0)] },
    ] });
    const names = /"Town\/depth -1", "Town\/depth 0", "Sky"$/;
    assertProblem(await send(file, 'join=true'), { field: 'level', detail: names });
    assertProblem(await send(file, 'join=true&level=A'), { field: 'level', detail: names });
    assertProblem(await send(file, 'join=true&level=3'), { field: 'level', detail: /0 to 2/ });
    for (const [level, rooms] of [['town/depth 0', ['A', 'C']], ['0', ['B']], ['Sky', ['D']]]) {
      assert.deepEqual(column((await join(file, `level=${level}`)).rooms, 'name'), rooms);
    }
  });

  it('selects by the tags of auto-tiles in every room', async () => {
    const tagged = (name, x, rows, autoLayerTiles) => room(name, x, 0, rows, [],
      { layerInstances: [intGrid(rows, { __tilesetDefUid: 9, autoLayerTiles })] });
    const file = project([
      tagged('A', 0, ['###'], [{ px: [0, 0], t: 4 }]),
      tagged('B', 48, ['##'], [{ px: [16, 0], t: 4 }]),
    ]);
    file.defs.tilesets = [{ uid: 9, enumTags: [{ enumValueId: 'Hot', tileIds: [4] }] }];
    assertLike(await join(file, 'hazard=Collisions:Hot'), {
      layers: [{ name: 'Collisions' }],
      hazards: [box(0, 0, 16, 16), box(64, 0, 16, 16)],
      solids: [box(16, 0, 48, 16)],
    });
  });

  it('warns of cells that overhang into another room, if they have a role', async () => {
    const warningFor = async (rows, x) => detailOf(await join(project([
      room('A', 0, 0, rows, [], { pxWid: 24 }), room('B', x, 0, ['#']),
    ])), 'room_overhangs');
    assert.match(await warningFor(['##'], 24), /of "A" reach into another room/);
    assert.equal(await warningFor(['#.'], 24), undefined);
    assert.equal(await warningFor(['##'], 32), undefined);
  });

  it('names what is wrong with a world', async () => {
    const first = room('A', 0, 0, ['##', '##']);
    const withSecond = (more, settings) =>
      project([first, room('B', 32, 0, ['#'], [], more)], settings);
    for (const [file, field, detail] of [
      [withSecond({ worldX: 30, worldY: -4 }), 'join', /"A" and "B" overlap by 2 x 12 .* \(30, 0\)/],
      [withSecond({ worldY: null }), 'worldY', /^B: worldY is missing/],
      [withSecond({ worldDepth: 0.5 }), 'worldDepth', /^B: worldDepth must be a whole number/],
      [withSecond({ identifier: ' ' }), 'identifier', /level 1 of the world has no identifier/],
      [withSecond({ layerInstances: [entities([{}])] }), 'px', /^B: layer "Things": px must be/],
      [withSecond({}, { worldLayout: 'Spiral' }), 'worldLayout', /cannot be "Spiral"/],
      [withSecond({ worldX: 1e9 }), undefined, /magnitude limit/],
      [project([]), 'join', /project that has levels/],
    ]) assertProblem(await send(file, 'join=true'), { field, detail });
    assertProblem(await send(withSecond(), 'join=maybe'), { field: 'join' });
  });

  it('joins 1,000 rooms, which a solver accepts, and no more', async () => {
    const extra = times(4, (i) => entities([], { __identifier: `Extra${i}` }));
    const rooms = times(1001, (i) => room(`R${i}`, 16 * i, 0, ['#'], [],
      { layerInstances: [intGrid(['#']), ...extra] }));
    assertProblem(await send(project(rooms), 'join=true'),
      { field: 'levels', detail: /1001 levels; the limit for join is 1000/ });
    const level = await join(project(rooms.slice(0, 1000)));
    assertLike(level, { solids: [box(0, 0, 16000, 16)], layers: { length: 5 } });
    assert.equal(level.rooms.length, 1000);
    await service.solve('/jump', { level, height: 3, apex_time: 1 });
  });
});

withService('/level with join, for Tiled', (service) => {
  const { read, send } = importer(service);
  const join = (file, options = '') => read(file, `join=true&${options}`);
  const ground = (more) => mapOf([tiles('Ground', [[1, 1]], more)]);

  it('joins maps that number their tilesets differently', async () => {
    const level = await join(fixture('world.json'));
    assertLike(level, {
      name: 'castle.world',
      source: 'tiled',
      bounds: box(0, 0, 64, 32),
      rooms: [named('hall.tmj', 0, 0, 32, 32), named('cellar.tmj', 32, 0, 32, 32)],
      layers: [{ name: 'Ground', count: 5 }, { name: 'Things', count: 2 }],
      solids: [box(48, 0, 16, 16), box(0, 16, 48, 16)],
      hazards: [box(48, 16, 16, 16)],
    });
    assert.deepEqual((await join(fixture('world.json'), 'solid=Ground:rock%230')).solids,
      [box(0, 16, 48, 16)]);
  });

  it('covers exactly the cells of random worlds, with tilesets in any order', async () => {
    const random = seeded(2);
    const sets = {
      rock: [], traps: [{ id: 2, type: 'spikes' }], ropes: [{ id: 0, type: 'ladder' }],
    };
    const setOf = (name) => tileset(sets[name], { name, type: 'tileset' });
    const external = Object.fromEntries(Object.keys(sets).map((name) =>
      [`${name}.tsj`, setOf(name)]));
    for (let round = 0; round < 40; round++) {
      const wanted = { rock: [], traps: [], ropes: [] };
      const rooms = times(1 + random.below(6), (i) => {
        const [x, y] = [64 * (i % 2) - 64, 48 * Math.floor(i / 2) - 48];
        const shift = random.below(3);
        const firstGids = Object.fromEntries(Object.keys(sets).map((name, index) =>
          [name, 1 + (4 + i) * ((index + shift) % 3)]));
        const tilesets = Object.entries(firstGids).map(([name, firstgid]) =>
          ({ ...random.chance(0.5) ? setOf(name) : { source: `${name}.tsj` }, firstgid }));
        const rows = times(3, (row) => times(4, (cell) => {
          const name = random.pick(['rock', 'rock', 'traps', 'ropes', undefined]);
          wanted[name]?.push(`${x + 16 * cell},${y + 16 * row}`);
          const id = { rock: random.below(4), traps: 2, ropes: 0 }[name];
          return name ? firstGids[name] + id : 0;
        }));
        const file = encode(mapOf([tiles('Ground', rows)], { tilesets }), 'zlib',
          random.maybe([2, 2]));
        return [`${i}.tmx`, x, y, random.chance(0.5) ? tmx(file) : file];
      });
      const level = await join(worldOf(rooms, external));
      assert.deepEqual([level.solids, level.hazards, level.ladders].map(squaresOf),
        Object.values(wanted).map((squares) => squares.sort()));
    }
  });

  it('places tile shapes, flips, objects and the offsets of groups', async () => {
    const tilesets = [tileset([shaped(1, box(0, 0, 0, 0, polygon([0, 16], [16, 0], [16, 16])))])];
    const layersOf = (offsetx) => [group('All', [
      tiles('Ground', [[0, 2 + FLIP_X]], { offsety: 4 }), objects('Walls', [box(1, 2, 3, 4)]),
    ], { offsetx })];
    const level = await join(worldOf([
      ['a.tmj', 0, 0, map(layersOf(0), { tilesets })],
      ['b.tmj', 1000, -500, map(layersOf(10), { tilesets })],
    ]), 'solid=All');
    assert.deepEqual(column(level.layers, 'name'), ['All/Ground', 'All/Walls']);
    assert.deepEqual(level.solids, [
      { points: [[32, 20], [16, 4], [16, 20]] },
      { points: [[1042, -480], [1026, -496], [1026, -480]] },
      box(1, 2, 3, 4), box(1011, -498, 3, 4),
    ]);
  });

  it('keeps layers of one name apart if their properties or grids differ', async () => {
    const level = await join(worldOf([
      ['a.tmj', 0, 0, ground()], ['b.tmj', 32, 0, ground(flag('one_way'))],
      ['c.tmj', 64, 0, { ...ground(), tilewidth: 8 }], ['d.tmj', -32, 0, ground()],
    ]), 'solid=Ground');
    assert.deepEqual(column(level.layers, 'count'), [4, 2, 2]);
    assert.deepEqual(level.solids,
      [box(64, 0, 16, 16), box(-32, 0, 64, 16), box(32, 0, 32, 16, { one_way: true })]);
  });

  it('guesses once for the world, and names a room that is left without solids', async () => {
    const withSky = mapOf([tiles('Background', [[1, 1]]), tiles('Ground', [[0, 0]])]);
    assert.equal((await read(withSky)).solids.length, 1, 'alone, its background is solid');
    const level = await join(worldOf([['a.tmj', 0, 0, ground()], ['b.tmj', 32, 0, withSky]]));
    assert.deepEqual(level.solids, [box(0, 0, 32, 16)]);
    assert.match(detailOf(level, 'room_without_solids'), /^nothing in "b.tmj" was taken/);
  });

  it('sees that shapes outline the tiles, in rooms that are off the grid', async () => {
    const rows = [times(8, () => 1), times(8, () => 0), times(8, () => 1)];
    const file = mapOf([tiles('Art', rows), objects('Shapes', [box(0, 32, 128, 4)])]);
    const level = await join(worldOf([['a.tmj', 7, 9, file], ['b.tmj', 500, 410, file]]));
    assert.deepEqual(level.solids, [box(7, 41, 128, 4), box(500, 442, 128, 4)]);
  });

  it('keeps each reference within its own map', async () => {
    const opens = { properties: [{ name: 'opens', type: 'object', value: 2 }] };
    const things = (more) =>
      objects('Things', [{ id: 1, x: 0, y: 0, ...more }, { id: 2, x: 8, y: 0 }]);
    const keyTile = mapOf([tiles('Keys', [[1]]), things()],
      { tilesets: [tileset([{ id: 0, ...opens }])] });
    const { markers } = await join(worldOf([
      ['a.tmj', 0, 0, map([things()])], ['b.tmj', 128, 0, map([things(opens)])],
      ['c.tmj', 256, 0, keyTile],
    ]), 'solid=,&markers=Things,Keys');
    assert.deepEqual(markers.map(({ x, id, references }) => [x, id ?? references?.opens]), [
      [0, undefined], [8, undefined], [128, ['b.tmj#2']], [136, 'b.tmj#2'],
      [256, undefined], [264, 'c.tmj#2'], [256, ['c.tmj#2']],
    ]);
  });

  it('measures an infinite map by its tiles and solid objects', async () => {
    const infinite = encode(mapOf([
      tiles('Ground', [[0, 0, 0], [0, 1, 1]]), objects('Walls', [box(-8, 20, 4, 4)]),
    ]), 'csv', [2, 2]);
    const level = await join(worldOf([['a.tmj', 100, 200, infinite]]), 'solid=Ground,Walls');
    assert.deepEqual(level.rooms, [named('a.tmj', 92, 216, 56, 16)]);
  });

  it('warns once of a missing tileset, and of a wall that stands in the next room', async () => {
    const file = mapOf([tiles('Ground', [[1, 1]]), objects('Walls', [box(32, 0, 8, 16)])],
      { tilesets: [{ firstgid: 1, source: 'gone.tsx' }] });
    const level = await join(worldOf([['a.tmj', 0, 0, file], ['b.tmj', 32, 0, file]]),
      'solid=Ground,Walls');
    assert.deepEqual(codes(level), ['tileset_missing', 'room_overhangs']);
    assert.match(detailOf(level, 'room_overhangs'), /of "a.tmj" reach/);
  });

  it('finds the maps on the disk, and each map its own tileset', async (test) => {
    const file = tmx(mapOf([tiles('Ground', [[1, 2]])],
      { tilesets: [{ firstgid: 1, source: 'set.tsx' }] }));
    const spikesAt = (id) => tilesetXml(tileset([{ id, type: 'spikes' }]));
    const { files } = worldOf([['up/room.tmx', 0, 0, file], ['down/room.tmx', 0, 16, file]],
      { 'up/set.tsx': spikesAt(0), 'down/set.tsx': spikesAt(1) });
    files['game.world'] = JSON.stringify(files['game.world']);
    const expected = {
      rooms: [{ name: 'up/room.tmx' }, { name: 'down/room.tmx' }],
      hazards: [box(0, 0, 16, 16), box(16, 16, 16, 16)],
    };
    assertLike(onDisk(test, files).run(['level', 'game.world', 'join=true']), expected);
    assertLike(await join({ files }), expected);
    assertProblem(await send({ files: { ...files, 'up/room.tmx': undefined } }, 'join=true'),
      { field: 'files', detail: /map "up\/room.tmx" is missing/ });
    const partial = await join({ files: { ...files, 'up/set.tsx': undefined } });
    assertLike(partial.hazards, [box(16, 16, 16, 16)]);
    assert.match(detailOf(partial, 'tileset_missing'), /"set.tsx" was not sent/);
  });

  it('names what is wrong with a world', async () => {
    const a = ['a.tmj', 0, 0, ground()];
    const withFile = (world) => worldOf([a], { 'game.world': { type: 'world', ...world } });
    const withTile = (source) =>
      mapOf([tiles('Ground', [[2e8]])], { tilesets: [{ firstgid: 1, source }] });
    const withLayers = (name) => map(times(1001, (i) => objects(`${name}${i}`, [])));
    for (const [file, field, detail] of [
      [withFile({ patterns: [{ regexp: '(\\d+)-(\\d+)' }] }), 'patterns', /list each map in maps/],
      [withFile({ maps: [] }), 'maps', /has no maps/],
      [withFile({ maps: [{ x: 0 }] }), 'fileName', /map 0 of the world has no fileName/],
      [withFile({ maps: times(1001, () => ({})) }), 'maps', /1001 maps; the limit is 1000/],
      [withFile({ maps: [{ fileName: 'a.tmj', x: 'left' }] }), 'x', /^game.world: x must be/],
      [worldOf([a, ['a.tmj', 64, 0, ground()]]), 'maps', /lists the map "a.tmj" twice/],
      [worldOf([a, ['b.tmj', 16, 0, ground()]]), 'join', /"a.tmj" and "b.tmj" overlap by 16 x 16/],
      [worldOf([a, ['b.tmj', 64, 0, { ...ground(), orientation: 'isometric' }]]),
        'orientation', /^b.tmj: /],
      [worldOf([a], { 'other.world': { type: 'world' } }), 'level', /"game.world", "other.world"/],
      [worldOf([['a.tmj', 0, 0, withTile('a.tsx')], ['b.tmj', 16, 0, withTile('b.tsx')]]),
        undefined, /highest tile ids .* limit of 268435455/],
      [worldOf([['a.tmj', 0, 0, withLayers('a')], ['b.tmj', 128, 0, withLayers('b')]]),
        undefined, /limit of 2000 different layers/],
      [ground(), 'join', /a Tiled .world file with its maps/],
    ]) assertProblem(await send(file, 'join=true'), { field, detail });
    assertProblem(await send({ type: 'world', maps: [] }), { detail: /set join=true$/ });
  });
});

withService('a solver with rooms', (service) => {
  const jump = (rooms) =>
    service.post('/jump', { height: 3, apex_time: 1, level: { solids: [], rooms } });

  it('accepts rooms that touch, even with a rounding error', async () => {
    const rooms = [named('A', 0.1, 0, 0.2, 1), named('B', 0.3, 0, 1, 1), named('C', 0, 1, 9, 1)];
    assert.equal((await jump(rooms)).text, (await jump()).text);
  });

  it('names a bad room', async () => {
    const first = named('A', 0, 0, 10, 10);
    for (const [rooms, field, detail] of [
      [[box(0, 0, 1, 1)], '.0.name', /is required/],
      [[first, named('B', 10, 0, 0, 1)], '.1.width', /must be above 0/],
      [[{ name: 'A', x: 0, width: 1, height: 1 }], '.0.y', /is required/],
      [[first, named('B', 20, 0, 1, 1), named('C', 9.99, 9, 5, 5)], '.2', /"C".*room 0 \("A"\)/],
      [times(1001, (i) => named('A', i, 0, 1, 1)), '', /1001 items; the limit is 1000/],
    ]) assertProblem(await jump(rooms), { field: `level.rooms${field}`, detail });
  });
});
