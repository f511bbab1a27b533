// Builds small LDtk projects for the tests of /level. Every layer has cells of 16 pixels.
const CELL = 16;

/** Returns a field of an entity. `type` is LDtk's name for it, such as "Array<Point>". */
export const field = (name, type, value) => ({ __identifier: name, __type: type, __value: value });

/** Returns the value of an EntityRef field. */
export const refTo = (iid) => ({ entityIid: iid, layerIid: 'a', levelIid: 'b', worldIid: 'c' });

/** Returns an entity that is one cell large, with its top left at x, y. */
export const entity = (name, x, y, more) =>
  ({ __identifier: name, px: [x, y], __pivot: [0, 0], width: CELL, height: CELL, ...more });

/** Returns a layer of entities. */
export const entities = (list, more) => ({
  __identifier: 'Things', __type: 'Entities', __gridSize: CELL, entityInstances: list, ...more,
});

/** Returns an IntGrid layer from rows of text, in which # is rock, H a ladder and ^ spikes. */
export const intGrid = (rows, more) => ({
  __identifier: 'Collisions', __type: 'IntGrid', __gridSize: CELL, layerDefUid: 1,
  __cWid: rows[0].length, __cHei: rows.length,
  intGridCsv: [...rows.join('')].map((sign) => '#H^'.indexOf(sign) + 1), ...more,
});

/** Returns a level with its top left at x, y of the world, and with `rows` as its IntGrid. */
export const room = (name, x, y, rows, things = [], more = {}) => ({
  identifier: name, worldX: x, worldY: y, pxWid: CELL * rows[0].length, pxHei: CELL * rows.length,
  layerInstances: [entities(things), intGrid(rows)], ...more,
});

/** Returns a project with one world, in the Free layout. */
export function project(levels, more) {
  const intGridValues = ['rock', 'ladder', 'spikes'].map((identifier, i) =>
    ({ identifier, value: i + 1 }));
  return { defs: { layers: [{ uid: 1, intGridValues }] }, worldLayout: 'Free', levels, ...more };
}
