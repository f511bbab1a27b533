// Builds small games for the tests of `arcd check` and of optional names. Cells are 16 pixels wide.
import assert from 'node:assert/strict';
import { box, map, objects, tiles, tmx } from '../tiled/maps.js';
import { onDisk } from './disk.js';
import { runArcd } from './service.js';

/**
 * This character is in the air for 0.8 s, so with its body it clears a gap of 80 + 10 = 90. A gap
 * of 5 cells (80) can be jumped, and one of 6 (96) cannot. At a speed of 120 it clears 106.
 */
export const hero = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 20] };

const MARKERS = { P: 'Player', D: 'Door', c: 'Coin', g: 'Gem', x: 'crate', q: 'What?' };

/** Returns the rows of a level with a gap of this many cells. `things` stand before the gap. */
export const gap = (cells, things = '') =>
  ['', '', '', '', `P${things.padEnd(3 + cells)}  D`, `####${' '.repeat(cells)}###`];

/** A level with a way to the door, and a pit of 64, which a jump of 48 cannot leave. */
export const pit = ['', '', '', '', '    P  D', ...Array(4).fill('   #####'), '########'];

/** Returns the cells and the markers of rows of text, in which # is ground. */
function readRows(rows) {
  const width = Math.max(...rows.map((row) => row.length));
  const grid = rows.map((row) => [...row.padEnd(width)]);
  return {
    width,
    cells: grid.map((row) => row.map((letter) => Number(letter === '#'))),
    markers: grid.flatMap((row, y) => row.flatMap((letter, x) =>
      MARKERS[letter] ? [box(16 * x, 16 * y, 16, 16, { name: MARKERS[letter] })] : [])),
  };
}

/** Returns a TMX map with the layers Ground and Things, and any further `layers`. */
export function tiledMap(rows, layers = [], more = {}) {
  const { width, cells, markers } = readRows(rows);
  return tmx(map([tiles('Ground', cells), objects('Things', markers), ...layers],
    { width, height: rows.length, ...more }));
}

/** Returns an LDtk project with the same layers, from [name, rows or members] for each level. */
export function ldtkProject(...levels) {
  const levelOf = ([identifier, rows]) => {
    if (!Array.isArray(rows)) return { identifier, ...rows };
    const { width, cells, markers } = readRows(rows);
    const entityInstances = markers.map(({ name, x, y }) =>
      ({ __identifier: name, px: [x, y], __pivot: [0, 0], width: 16, height: 16 }));
    const size = { __cWid: width, __cHei: rows.length, __gridSize: 16 };
    return {
      identifier,
      pxWid: 16 * width,
      pxHei: 16 * rows.length,
      layerInstances: [
        { __identifier: 'Things', __type: 'Entities', __gridSize: 16, entityInstances },
        { __identifier: 'Ground', __type: 'IntGrid', ...size, intGridCsv: cells.flat() },
      ],
    };
  };
  return JSON.stringify({ jsonVersion: '1.5.3', defs: {}, levels: levels.map(levelOf) });
}

/** The members that a test's project file has unless the test gives its own. */
export const baseProject
  = { levels: ['*.tmx'], character: hero, import: { solid: 'Ground' }, reach: { exit: 'Door' } };

/**
 * Writes `files` and an arcd.json into a temporary folder, `cwd`. `run(...args)` runs `arcd check`
 * there. `json(...args)` adds format=json, and returns the parsed output with the exit `status`,
 * and with each level's status under its name in `statuses`.
 */
export function game(test, files, project = {}) {
  const { cwd }
    = onDisk(test, { 'arcd.json': JSON.stringify({ ...baseProject, ...project }), ...files });
  const run = (...args) => runArcd(['check', ...args], { cwd });
  function json(...args) {
    const { status, stdout, stderr } = run('format=json', ...args);
    assert.equal(stderr, '');
    const output = JSON.parse(stdout);
    assert.equal(output.passed, status === 0);
    const statuses = Object.fromEntries(output.levels.map((level) => [level.name, level.status]));
    return { ...output, status, statuses };
  }
  return { cwd, run, json };
}
