// Tests how a level's tilesets, templates and .ldtkl files are found in the request or on the disk.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { it } from 'node:test';
import { onDisk } from '../support/disk.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { codes, fixture, importer } from '../tiled/imports.js';
import {
  box, map, objects, shaped, templateXml, tiles, tileset, tilesetXml, tmx, TRANSPOSE,
} from '../tiled/maps.js';

/** Returns a tileset that a test can recognise by the height of its first tile's shape. */
const set = (height) => tilesetXml(tileset([shaped(0, box(0, 0, 1, height))]));
const mapUsing = (...sources) => tmx(map([tiles('Ground', [sources.map((_, i) => 1 + 10 * i)])], {
  tilesets: sources.map((source, i) => ({ firstgid: 1 + 10 * i, source })),
}));
const heights = ({ solids }) => [...solids].sort((a, b) => a.x - b.x).map(({ height }) => height);

withService('/level with referenced files', (service) => {
  const { read, send } = importer(service);
  const both = mapUsing('a/tiles.tsx', '../b/tiles.tsx');

  it('tells files of one name apart by their paths', async () => {
    for (const files of [
      { 'm': both, 'a/tiles.tsx': set(1), 'b/tiles.tsx': set(2) },
      { 'b/tiles.tsx': set(2), 'maps/m': both, 'maps/./a/tiles.tsx': set(1) },
      { 'C:\\game\\maps\\m': both, 'C:\\Game\\Maps\\A\\Tiles.tsx': set(1), 'b\\tiles.tsx': set(2) },
    ]) {
      const level = await read({ files }, 'solid=Ground');
      assert.deepEqual([heights(level), codes(level)], [[1, 2], []]);
    }
  });

  it('does not mistake a file for another with the same base name', async () => {
    for (const [name, expected, missing] of [
      ['a/tiles.tsx', [1, 16], [/"..\/b\/tiles.tsx".*under that path/]],
      ['b/tiles.tsx', [16, 1], [/"a\/tiles.tsx"/]],
      ['tiles.tsx', [16], [/"a\/tiles.tsx"/, /"..\/b\/tiles.tsx"/]],
    ]) {
      const level = await read({ files: { m: both, [name]: set(1) } }, 'solid=Ground');
      assert.deepEqual(heights(level), expected);
      assertLike(level.warnings, missing.map((detail) => ({ code: 'tileset_missing', detail })));
    }
    const m = tmx(map([objects('Solid', [{ template: 'b/t.tx' }, { template: 'a/t.tx', x: 9 }])]));
    assertLike(await read({ files: { m, 'a/t.tx': templateXml({ object: box(0, 0, 2, 3) }) } }), {
      solids: [box(9, 0, 2, 3)], warnings: [{ detail: /"b\/t.tx"/ }, { code: 'solids_guessed' }],
    });
  });

  it('refuses to choose between files that fit a reference equally', async () => {
    const files = { 'm': mapUsing('tiles.tsx'), 'a/tiles.tsx': set(1), 'b/tiles.tsx': set(2) };
    assertProblem(await send({ files }), { code: 'conflict', detail: /"a\/tiles.tsx" or "b\// });
  });

  it('keeps a template\'s size unless an object gives both dimensions, as Tiled does', async () => {
    const sizes = [{ width: 8 }, { width: 0, height: 0 }, { width: 8, height: 9 }];
    const m = map([objects('Solid', sizes.map((size) => ({ template: 't', ...size })))]);
    assert.deepEqual((await read({ files: { m, t: { object: box(0, 0, 2, 3) } } })).solids,
      [box(0, 0, 2, 3), box(0, 0, 2, 3), box(0, 0, 8, 9)]);
  });

  it('warns of a non-square tile that extends past its cell when transposed', async () => {
    const oblong = (gid) => map([tiles('A', [[gid]])],
      { tileheight: 8, tilesets: [tileset([], { tileheight: 8 })] });
    assert.deepEqual(codes(await read(oblong(1), 'solid=A')), []);
    assert.deepEqual(codes(await read(oblong(1 + TRANSPOSE), 'solid=A')), ['tiles_overhang']);
  });

  it('reads from the command line what a map names, relative to each file', (test) => {
    const { run } = onDisk(test, {
      'maps/m.tmx': both, 'maps/a/tiles.tsx': set(1), 'b/tiles.tsx': set(2),
      'new/a/tiles.tsx': set(3),
      'maps/t.tmx': tmx(map([objects('Solid', [{ template: '..\\parts\\t.tx', y: 16 }])])),
      'parts/t.tx': templateXml(
        { tileset: { firstgid: 1, source: '../b/tiles.tsx' }, object: { gid: 1 } }),
    });
    assertLike(run(['level', 'maps/m.tmx', 'solid=Ground']),
      { name: 'map', solids: [{ height: 1 }, { height: 2 }], warnings: [] });
    assert.deepEqual(heights(run(['level', 'maps/m.tmx', 'new/a/tiles.tsx'])), [3, 2]);
    assert.deepEqual(heights(run(['level', 'maps/t.tmx'])), [2]);
    assert.deepEqual(heights(run(['level', '-'], mapUsing('b/tiles.tsx'))), [16]);
    assertLike(run(['jump', 'g=9', 'v0=1', 'origin=[0.5,-5]', 'level=@maps/m.tmx']).end, { y: 0 });
    assertLike(run(['jump', 'g=9', 'v0=1', 'origin=[5,-5]', 'level=@maps/m.tmx']),
      { outcome: 'fell' });
  });

  it('reads only the chosen level of a project that saves levels in separate files', (test) => {
    const project = JSON.parse(fixture('features.ldtk'));
    const { run } = onDisk(test, {
      'w/p.ldtk': fixture('features.ldtk'),
      'w/features/Summit.ldtkl': JSON.stringify(project.worlds[0].levels[0]),
    });
    assertLike(run(['level', 'w/p.ldtk', 'level=Summit']),
      { name: 'Sky/Summit', ladders: [box(12, -2, 8, 16)] });
  });

  it('names a referenced file that is absent, not a regular file, broken or too large', (test) => {
    const { cwd, run } = onDisk(test, {
      'absent': mapUsing('none.tsx', 'pipe', 'folder'), 'folder/a': '',
      'broken': mapUsing('cut.tsx'), 'cut.tsx': '<tileset>',
      'large': mapUsing('large.tsx'), 'large.tsx': set(1).padEnd(32 << 20),
    });
    execFileSync('mkfifo', [join(cwd, 'pipe')]);
    assertLike(run(['level', 'absent', 'solid=Ground']).warnings,
      [{ detail: /"none.tsx"/ }, { detail: /"pipe"/ }, { detail: /"folder"/ }]);
    assertLike(run(['level', 'broken']), { code: 'malformed', detail: /^cut.tsx: / });
    assertLike(run(['level', 'large']), { code: 'limit', detail: /"large.tsx".*32 MiB/ });
  });
});
