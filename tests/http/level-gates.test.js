// Tests how /level imports one-way gates.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertProblem, withService } from '../support/suite.js';
import {
  box, flag, FLIP_X, group, map, objects, polyline, shaped, tiles, tileset, tmx,
} from '../tiled/maps.js';

const way = (value) => ({ properties: [{ name: 'one_way', type: 'string', value }] });
const gate = (direction, ...sides) => box(...sides, { one_way: direction });
const ground = tiles('Ground', [[0], [0], [0], [1]]);
const groundBox = box(0, 48, 16, 16);

/** Tile 1 is plain, and tiles 2 to 5 lead left, right, down and up. */
const tilesets
  = [tileset(['left', 'Right', 'down', 'up'].map((value, i) => ({ id: i + 1, ...way(value) })))];

withService('gates in /level', (service) => {
  /** Resolves to the solids, after checking that the reply's `options` give them again. */
  async function solidsOf(source, query = '') {
    const { solids, options } = await service.solve(`/level?${query}`, source);
    const again = await service.solve(`/level?${new URLSearchParams(options)}`, source);
    assert.deepEqual(again.solids, solids);
    return solids;
  }

  it('merge only along their blocking face, and only with their own kind', async () => {
    const rows = [[2, 2, 3, 4, 4, 5], [2, 2, 3, 4, 4, 5], [3, 1, 1, 0, 0, 0]];
    const source = map([tiles('Ground', rows)], { tilesets });
    const expected = [
      gate(true, 80, 0, 16, 16), gate('left', 0, 0, 16, 32), gate('left', 16, 0, 16, 32),
      gate('right', 32, 0, 16, 32), gate('down', 48, 0, 32, 16), gate(true, 80, 16, 16, 16),
      gate('down', 48, 16, 32, 16), box(16, 32, 32, 16), gate('right', 0, 32, 16, 16),
    ];
    assert.deepEqual(await solidsOf(source), expected);
    assert.deepEqual(await solidsOf(tmx(source), 'solid=Ground'), expected);
  });

  it('do not merge across an empty row, and give way to a solid cell', async () => {
    const layers = [tiles('A', [[2], [0], [2], [2]]), ground];
    assert.deepEqual(await solidsOf(map(layers, { tilesets }), 'solid=*'),
      [gate('left', 0, 0, 16, 16), gate('left', 0, 32, 16, 16), groundBox]);
  });

  it('keep their direction in a flipped tile, and can be made solid', async () => {
    const source = map([tiles('Ground', [[2 + FLIP_X]])], { tilesets });
    assert.deepEqual(await solidsOf(source), [gate('left', 0, 0, 16, 16)]);
    assert.deepEqual(await solidsOf(source, 'solid=Ground&one_way=!Ground'), [box(0, 0, 16, 16)]);
  });

  it('take their direction from a layer or a group, unless a tile has its own', async () => {
    const expected = [gate('left', 16, 0, 16, 16), gate('down', 0, 0, 16, 16), groundBox];
    const layer = (more) => tiles('Hatches', [[1, 2]], more);
    assert.deepEqual(await solidsOf(map([ground, layer(way('down'))], { tilesets })), expected);
    const grouped = map([ground, group('All', [layer()], way('down'))], { tilesets });
    assert.deepEqual(await solidsOf(grouped, 'solid=*'), expected);
  });

  it('are found among other objects by a property or a class', async () => {
    for (const more of [way('right'), flag('one_way_right'), { type: 'OneWayRight' }]) {
      const coin = box(64, 0, 8, 8, { name: 'Coin' });
      const things = objects('Things', [box(32, 0, 8, 48, more), coin]);
      assert.deepEqual(await solidsOf(map([ground, things], { tilesets })),
        [groundBox, gate('right', 32, 0, 8, 48)]);
    }
  });

  it('may be the collision shape of a tile', async () => {
    const set = tileset([shaped(0, box(0, 0, 16, 8, way('left')))]);
    assert.deepEqual(await solidsOf(map([tiles('Ground', [[1, 1]])], { tilesets: [set] })),
      [gate('left', 0, 0, 16, 8), gate('left', 16, 0, 16, 8)]);
  });

  it('are read from the values of an LDtk IntGrid and from the fields of entities', async () => {
    const intGridValues
      = [{ value: 1, identifier: 'wall' }, { value: 2, identifier: 'one_way_left' }];
    const entity = {
      __identifier: 'Hatch',
      px: [0, 32],
      __pivot: [0, 0],
      width: 32,
      height: 8,
      fieldInstances: [{ __identifier: 'oneWay', __type: 'LocalEnum.Way', __value: 'Down' }],
    };
    const grid = { __cWid: 2, __cHei: 1, __gridSize: 16, layerDefUid: 1, intGridCsv: [1, 2] };
    const layerInstances = [
      { __identifier: 'Things', __type: 'Entities', __gridSize: 16, entityInstances: [entity] },
      { __identifier: 'Collisions', __type: 'IntGrid', ...grid },
    ];
    const project = {
      jsonVersion: '1.5.3',
      defs: { layers: [{ uid: 1, identifier: 'Collisions', intGridValues }] },
      levels: [{ identifier: 'A', pxWid: 32, pxHei: 48, layerInstances }],
    };
    assert.deepEqual(await solidsOf(project),
      [box(0, 0, 16, 16), gate('left', 16, 0, 16, 16), gate('down', 0, 32, 32, 8)]);
  });

  it('are refused if they are not upright rectangles', async () => {
    for (const shape of [polyline([0, 0], [0, 9]), { rotation: 30 }, { ellipse: true }]) {
      const source = map([objects('Ground', [box(32, 16, 8, 8, { ...shape, ...way('left') })])]);
      const reply = await service.post('/level', source);
      assertProblem(reply, {});
      assert.match(reply.body.detail, /\(32, 16\).*"left".*upright rectangle/);
    }
  });
});
