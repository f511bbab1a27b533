// Tests `arcd reach` as a game's CI would call it.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after, describe, it } from 'node:test';
import { onDisk } from '../support/disk.js';
import { root, runArcd } from '../support/service.js';
import { assertLike, column } from '../support/suite.js';
import {
  box, map, objects, templateXml, tiles, tileset, tilesetXml, times, tmx,
} from '../tiled/maps.js';

const cave = `${root}api/examples/cave.tmx`;
const hero = `character=@${root}api/examples/hero.json`;
const folder = mkdtempSync(`${tmpdir()}/arcd-reach-`);

/** Returns an LDtk level with a player and a door, and a gap of `gap` cells between them. */
const levelWith = (gap) => ({
  identifier: `Gap_${gap}`,
  pxWid: 16 * (gap + 2),
  pxHei: 48,
  layerInstances: [
    {
      __identifier: 'Things', __type: 'Entities', __gridSize: 16,
      entityInstances: [['Player', 0], ['Door', gap + 1]].map(([name, column]) =>
        ({ __identifier: name, px: [16 * column, 16], __pivot: [0, 0], width: 16, height: 16 })),
    },
    {
      __identifier: 'Ground', __type: 'IntGrid', __cWid: gap + 2, __cHei: 3, __gridSize: 16,
      intGridCsv: [...Array(2 * (gap + 2)).fill(0), 1, ...Array(gap).fill(0), 1],
    },
  ],
});

/** Writes an LDtk project with one level for each gap, and returns its path. */
function writeProject(...gaps) {
  const path = `${folder}/${gaps.join('-')}.ldtk`;
  writeFileSync(path,
    JSON.stringify({ jsonVersion: '1.5.3', defs: {}, levels: gaps.map(levelWith) }));
  return path;
}

/**
 * Returns the TMX of a closed 7 × 7 room with a start and a door, and optionally a wall between
 * them.
 */
function roomMap({ isWalled = false, things = [], ...more } = {}) {
  const isRock = (x, y) => x % 6 === 0 || y % 6 === 0 || (isWalled && x === 3);
  return tmx(map([
    tiles('Ground', times(7, (y) => times(7, (x) => Number(isRock(x, y))))),
    objects('Things',
      [box(20, 76, 10, 20, { name: 'Hero' }), box(80, 76, 16, 20, { name: 'Door' }), ...things]),
  ], { width: 7, height: 7, ...more }));
}

describe('arcd reach', () => {
  after(() => rmSync(folder, { recursive: true }));
  const run = (...args) => runArcd(['reach', ...args]);

  it('exits with 0 if complete, 3 if not, 1 on an error and 2 on bad usage', () => {
    assertLike(run(cave, hero, 'exit=Door'), { status: 0, stdout: /^Complete: 1 of 1 goal/ });
    assertLike(run(cave, hero, 'exit=Door', 'min_slack=99'), { status: 3, stdout: /missed: Door/ });
    assertLike(run(cave, hero, 'exit=Gate'), { status: 1, stdout: /"field":"exit"/ });
    assertLike(run(`${folder}/none.tmx`, hero), { status: 1, stderr: /none\.tmx/ });
    assertLike(run(writeProject(1), hero, 'level=*', 'format=svg'), { status: 2, stderr: /one level/ });
    assertLike(run('-', 'character=@-'), { status: 2, stderr: /only once/ });
  });

  it('checks each level of an LDtk project whose levels are named with numbers', (test) => {
    const levels = [1, 9].map((gap, i) => ({ ...levelWith(gap), identifier: String(i + 1) }));
    const { run: runJson }
      = onDisk(test, { 'w.ldtk': JSON.stringify({ jsonVersion: '1.5.3', defs: {}, levels }) });
    const replies = runJson(['reach', 'w.ldtk', hero, 'exit=Door', 'level=*', 'format=json']);
    assert.deepEqual(column(replies, 'complete'), [true, false]);
  });

  it('accepts import options, and a level or a request body from a file', () => {
    const runJson = (...args) => JSON.parse(run(...args, 'format=json').stdout);
    const countLadders = (reply) => reply.surfaces.filter(({ kind }) => kind === 'ladder').length;
    const expected = runJson(cave, hero, 'goals=Coin');
    assert.deepEqual([expected, runJson(cave, hero, 'ladder=,')].map(countLadders), [1, 0]);
    assert.deepEqual(runJson(`level=@${cave}`, hero, 'goals=Coin'), expected);
    writeFileSync(`${folder}/body.json`, '{"goals": ["coin"]}');
    assert.deepEqual(runJson(cave, hero, `@${folder}/body.json`), expected);
  });

  it('checks every level of a project', () => {
    assertLike(run(writeProject(2, 3), hero, 'exit=Door', 'level=*'),
      { status: 0, stdout: /^Gap_2: Complete.*^Gap_3: Complete/ms });
    const { status, stdout } = run(writeProject(9, 2), hero, 'exit=Door', 'level=*', 'format=json');
    assert.deepEqual([status, column(JSON.parse(stdout), 'complete')], [3, [false, true]]);
    assertLike(run(writeProject(9, 2), hero, 'exit=Door', 'level=Gap_2'), { status: 0 });
  });

  const runIn = (cwd, ...args) => runArcd(['reach', ...args, hero, 'exit=Door'], { cwd });

  it('checks every map that is named, and uses the other named files for them', (t) => {
    const { cwd } = onDisk(t, {
      'open.tmx': roomMap({ tilesets: [{ firstgid: 1, source: 'elsewhere/rock.tsx' }] }),
      'rock.tsx': tilesetXml(tileset([])),
      'a/open.tmx': roomMap(),
      'walled.tmx': roomMap({ isWalled: true }),
      'notes.json': '{"layers": 2}',
    });
    assertLike(runIn(cwd, 'open.tmx', 'rock.tsx', 'walled.tmx'),
      { status: 3, stdout: /^open.tmx: Complete.*^walled.tmx: Not complete/ms });
    assertLike(runIn(cwd, 'rock.tsx', 'open.tmx', 'a/open.tmx'),
      { status: 0, stdout: /^open.tmx: Complete.*^a\/open.tmx: Complete/ms });
    assertLike(runIn(cwd, 'rock.tsx', 'open.tmx'), { status: 0, stdout: /^Complete/ });
    assertLike(runIn(cwd, 'a/open.tmx', 'walled.tmx', 'level=walled.tmx'),
      { status: 3, stdout: /^Not complete/ });
    assertLike(runIn(cwd, 'a/open.tmx', 'walled.tmx', 'format=svg'), { status: 2 });

    const { status, stdout, stderr } = runIn(cwd, 'none.tmx', 'notes.json', 'walled.tmx',
      writeProject(2, 9), 'a/open.tmx', 'format=json');
    assertLike([status, stderr, JSON.parse(stdout)], [1, /cannot read none.tmx/, [
      null, { detail: /neither a Tiled map/ }, { complete: false },
      { complete: true }, { complete: false }, { complete: true }]]);
  });

  it('warns when it checks only the first level of a project', () => {
    assertLike(run(writeProject(2, 9), hero, 'exit=Door'),
      { status: 0, stdout: /^Complete/, stderr: /first of 2 levels; level=\*/ });
  });

  it('starts at the Hero marker and not at FireStarter, and reports where', (t) => {
    const things = [box(66, 76, 10, 20, { name: 'FireStarter' })];
    const { cwd } = onDisk(t, { 'm.tmx': roomMap({ isWalled: true, things }) });
    assertLike(runIn(cwd, 'm.tmx'),
      { status: 3, stdout: /^Not complete.*^ {2}start: Hero, standing at \(25, 96\)$/ms });
  });

  it('fails without a report if a map\'s tileset or template is missing', (t) => {
    const { cwd } = onDisk(t, {
      'tiles.tmx': roomMap({ tilesets: [{ firstgid: 1, source: 'rock.tsx' }] }),
      'wall.tmx': roomMap({ things: [{ template: 'wall.tx', x: 48, y: 0 }] }),
      'crate.tmx': roomMap({ things: [{ template: 'crate.tx', x: 48, y: 96 }] }),
      'crate.tx': templateXml({
        tileset: { firstgid: 1, source: 'props.tsx' }, object: { gid: 1 },
      }),
    });
    for (const [name, missing] of
      [['tiles.tmx', /"rock.tsx"/], ['wall.tmx', /"wall.tx"/], ['crate.tmx', /"props.tsx"/]]) {
      for (const argument of [name, `level=@${name}`]) {
        assertLike(runIn(cwd, argument), { status: 1, stdout: '', stderr: missing });
      }
    }
  });

  it('prints text for a request file, and JSON for a batch or on request', (t) => {
    const { cwd } = onDisk(t, {
      'm.tmx': roomMap(), 'one.json': '{}', 'batch.json': '[{}, {}]',
      'json.json': '{"Format": "JSON"}',
    });
    assertLike(runIn(cwd, 'level=@m.tmx', '@one.json'), { status: 0, stdout: /^Complete: / });
    const runJson = (...args) => JSON.parse(runIn(cwd, ...args).stdout);
    assertLike(runJson('m.tmx', '@batch.json'), [{ complete: true }, { complete: true }]);
    assertLike(runJson('m.tmx', 'm.tmx', '@json.json'), [{ complete: true }, { complete: true }]);
  });

  it('says that a comment is the reason why a file is not valid JSON', (t) => {
    const character = readFileSync(`${root}api/examples/hero.json`, 'utf8');
    for (const comment of ['// The hero', '/* The hero */', '\uFEFF\r\n# The hero']) {
      const { cwd } = onDisk(t, { 'hero.json': `${comment}\n${character}` });
      assertLike(runArcd(['reach', cave, 'character=@hero.json'], { cwd }),
        { status: 1, stderr: /hero.json: .*a comment/ });
    }
  });

  it('draws the same picture as docs/reach.svg', () => {
    const { stdout } = run(cave, hero, 'goals=Coin', 'exit=Door', 'format=svg');
    assert.equal(stdout, readFileSync(`${root}docs/reach.svg`, 'utf8'), 'run make reach-picture');
  });
});
