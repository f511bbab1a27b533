// Small levels for the tests to drop on the page.

const base = {
  type: 'map', orientation: 'orthogonal', width: 20, height: 12, tilewidth: 16, tileheight: 16,
};

/** A Tiled map with a layer of rectangles, [x, y, width, height, class], for each name. */
export const tiledMap = (layers) => JSON.stringify({
  ...base,
  tilesets: [],
  layers: Object.entries(layers).map(([name, boxes]) => ({
    name,
    type: 'objectgroup',
    objects: boxes.map(([x, y, width, height, type], id) => ({ id, x, y, width, height, type })),
  })),
});

/** A floor at y = 176, of tiles whose tileset lowers it to y = 184. */
export const tiledFloor = JSON.stringify({
  ...base,
  tilesets: [{ firstgid: 1, source: 'art/slabs.tsx' }],
  layers: [{
    name: 'Floor', type: 'tilelayer', width: 20, height: 12,
    data: [...Array(220).fill(0), ...Array(20).fill(1)],
  }],
});

export const slabs = `<?xml version="1.0"?>
<tileset name="slabs" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <tile id="0"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
</tileset>`;

/** A layer of entities, each [name, x, y] of its top left corner and 16 square. */
const entityLayer = (entities) => ({
  __identifier: 'Things', __type: 'Entities', __cWid: 20, __cHei: 12, __gridSize: 16,
  __pxTotalOffsetX: 0, __pxTotalOffsetY: 0, layerDefUid: 2,
  entityInstances: entities.map(([name, ...px]) =>
    ({ __identifier: name, __pivot: [0, 0], px, width: 16, height: 16, fieldInstances: [] })),
});

/**
 * An LDtk project whose levels, by name, each have a floor with its top in the given row, and
 * perhaps entities.
 */
export const ldtkProject = (floors, entities = {}) => JSON.stringify({
  __header__: { fileType: 'LDtk Project JSON' },
  jsonVersion: '1.5.3',
  defaultGridSize: 16,
  defs: { layers: [{ uid: 1, identifier: 'Walls', intGridValues: [{ value: 1 }] }] },
  levels: Object.entries(floors).map(([identifier, row], uid) => ({
    identifier, uid, pxWid: 320, pxHei: 192,
    layerInstances: [{
      __identifier: 'Walls', __type: 'IntGrid', __cWid: 20, __cHei: 12, __gridSize: 16,
      __pxTotalOffsetX: 0, __pxTotalOffsetY: 0, layerDefUid: 1,
      intGridCsv: Array.from({ length: 240 }, (_, i) => Number(i >= 20 * row)),
    }, ...entities[identifier] ? [entityLayer(entities[identifier])] : []],
  })),
});

/** The same project with each level saved apart: the texts of all its files, by name. */
export function ldtkApart(floors) {
  const project = JSON.parse(ldtkProject(floors));
  const files = {};
  for (const level of project.levels) {
    files[`${level.identifier}.ldtkl`] = JSON.stringify(level);
    level.layerInstances = null;
    level.externalRelPath = `world/${level.identifier}.ldtkl`;
  }
  return { 'world.ldtk': JSON.stringify({ ...project, externalLevels: true }), ...files };
}

/** A floor at y = 160, and a crate on it that the guess leaves out. */
export const steps = tiledMap({ Walls: [[0, 160, 320, 32]], Crates: [[128, 112, 64, 48]] });

/** Too irregular to compress into a link, or to pass as one argument of a command. */
export const bigMap = tiledMap({
  Shelf: [[96, 140, 160, 4]],
  Walls: [
    [0, 160, 320, 32],
    ...Array.from({ length: 4000 }, (_, i) =>
      [400 + (i * i * 7919) % 100_003, (i * i * i) % 9973, 1 + i % 97, 1 + i % 89]),
  ],
});
