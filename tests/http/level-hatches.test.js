// Tests the import's `hatches`, and ladders that lead through one-way tiles.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { reach } from '../support/links.js';
import { withService } from '../support/suite.js';

const character = { jump: { height: 20, apex_time: 0.3 }, run_speed: 80, body: [8, 12] };

// The first two ladders end under a floor of one tile, and the third under a wall.
const ROWS = [
  '      # ',
  '########',
  ' H H  H ',
  ' H H  H ',
  ' H H  H ',
  '########',
];

const layer = (name, symbol) => ({
  type: 'tilelayer', name, width: 8, height: 6,
  data: [...ROWS.join('')].map((own) => Number(own === symbol)),
});
const map = {
  type: 'map', orientation: 'orthogonal', width: 8, height: 6, tilewidth: 16, tileheight: 16,
  tilesets: [{ firstgid: 1, name: 'tiles', tilewidth: 16, tileheight: 16, tilecount: 1 }],
  layers: [layer('Ground', '#'), layer('Ladders', 'H')],
};

withService('hatches', (service) => {
  it('are the solid tiles between a ladder and the open air', async () => {
    const { solids } = await service.solve('/level?hatches=true', map);
    const floor = solids.filter(({ y }) => y === 16).sort((a, b) => a.x - b.x)
      .map(({ x, width, height, one_way: oneWay = false }) => [x, width, height, oneWay]);
    assert.deepEqual(floor, [[0, 16, 16, false], [16, 16, 16, true], [32, 16, 16, false],
      [48, 16, 16, true], [64, 64, 16, false]]);
  });

  it('let the player climb through in both directions', async () => {
    for (const hatches of [false, true]) {
      const level = await service.solve(`/level?hatches=${hatches}`, map);
      for (const [start, exit] of [[[8, 16], [120, 75]], [[8, 80], [80, 10]]]) {
        assert.equal((await reach(service, { character, level, start, exit })).complete, hatches);
      }
    }
  });
});
