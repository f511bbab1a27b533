// Small Tiled and LDtk levels for the tests to drop on the page.

const baseFields = {
  type: 'map', orientation: 'orthogonal', width: 20, height: 12, tilewidth: 16, tileheight: 16,
};

/**
 * Returns a Tiled map. `layers` maps each layer's name to its rectangles, as [x, y, width, height,
 * class].
 */
export const tiledMap = (layers) => JSON.stringify({
  ...baseFields,
  tilesets: [],
  layers: Object.entries(layers).map(([name, boxes]) => ({
    name,
    type: 'objectgroup',
    objects: boxes.map(([x, y, width, height, type], id) => ({ id, x, y, width, height, type })),
  })),
});

/** A Tiled map with a tile floor at y = 176. With the `slabs` tileset, the floor is at y = 184. */
export const tiledFloor = JSON.stringify({
  ...baseFields,
  tilesets: [{ firstgid: 1, source: 'art/slabs.tsx' }],
  layers: [{
    name: 'Floor', type: 'tilelayer', width: 20, height: 12,
    data: [...Array(220).fill(0), ...Array(20).fill(1)],
  }],
});

/** The external tileset of `tiledFloor`. Its tile is solid only in the lower half. */
export const slabs = `<?xml version="1.0"?>
<tileset name="slabs" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <tile id="0"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
</tileset>`;

/**
 * Returns an LDtk layer of 16 by 16 entities, each given as [name, x, y] of its top left corner.
 */
const entityLayer = (entities) => ({
  __identifier: 'Things', __type: 'Entities', __cWid: 20, __cHei: 12, __gridSize: 16,
  __pxTotalOffsetX: 0, __pxTotalOffsetY: 0, layerDefUid: 2,
  entityInstances: entities.map(([name, ...px]) =>
    ({ __identifier: name, __pivot: [0, 0], px, width: 16, height: 16, fieldInstances: [] })),
});

/**
 * Returns an LDtk project. `floors` maps each level's name to the top row of its floor, and
 * `entities` maps a level's name to its entities.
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

/**
 * Returns the same project as ldtkProject with each level in its own file, as texts by file name.
 */
export function ldtkExternalLevels(floors) {
  const project = JSON.parse(ldtkProject(floors));
  const files = {};
  for (const level of project.levels) {
    files[`${level.identifier}.ldtkl`] = JSON.stringify(level);
    level.layerInstances = null;
    level.externalRelPath = `world/${level.identifier}.ldtkl`;
  }
  return { 'world.ldtk': JSON.stringify({ ...project, externalLevels: true }), ...files };
}

/** A floor at y = 160 with a crate on it. The service does not guess that the crate is solid. */
export const steps = tiledMap({ Walls: [[0, 160, 320, 32]], Crates: [[128, 112, 64, 48]] });

/** A map that is too large to pack into a permalink, or to pass as one command-line argument. */
export const bigMap = tiledMap({
  Shelf: [[96, 140, 160, 4]],
  Walls: [
    [0, 160, 320, 32],
    ...Array.from({ length: 4000 }, (_, i) =>
      [400 + (i * i * 7919) % 100_003, (i * i * i) % 9973, 1 + i % 97, 1 + i % 89]),
  ],
});

/**
 * Returns a Tiled map of 20 by 12 tiles. `layers` maps each layer's name to its objects, as [x, y,
 * width, height, class, members]. Of those members, `properties` is an object of plain values, in
 * which `{ object: id }` is a reference.
 */
export const objectMap = (layers, more) => JSON.stringify({
  ...baseFields,
  ...more,
  tilesets: [],
  layers: Object.entries(layers).map(([layer, list]) => ({
    name: layer,
    type: 'objectgroup',
    objects: list.map(([x, y, width, height, type, { properties = {}, ...members } = {}]) => ({
      x, y, width, height, type, ...members,
      properties: Object.entries(properties).map(([name, value]) => ({
        name,
        type: { boolean: 'bool', number: 'float' }[typeof value] ?? typeof value,
        value: value.object ?? value,
      })),
    })),
  })),
});

/** The start and the exit of most small levels. Both stand on a floor at y = 160. */
export const [PLAYER, EXIT] = [[15, 144, 10, 16, 'Player'], [296, 144, 8, 16, 'Exit']];

/** Returns a level whose floor has a gap of this width, from x = 60 on. */
export const gapLevel = (gap, ...things) => objectMap({
  Walls: [[0, 160, 60, 32], [60 + gap, 160, 260 - gap, 32]], Things: [PLAYER, EXIT, ...things],
});

/** Returns a level whose exit is on a cliff of this height, which rises at x = 200. */
export const cliffLevel = (height, ...things) => objectMap({
  Walls: [[0, 160, 320, 32], [200, 160 - height, 120, height]],
  Things: [PLAYER, [296, 144 - height, 8, 16, 'Exit'], ...things],
});

/** Returns a corridor from y = 64 to 160, with these markers and the player in it. */
export const corridorLevel = (...things) =>
  objectMap({ Walls: [[0, 160, 320, 32], [0, 0, 320, 64]], Things: [PLAYER, ...things] });
