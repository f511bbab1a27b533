// Checks the importer against the real Tiled. A map must import the same after Tiled has rewritten
// it, and the solids must be where Tiled draws the tiles.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { withService } from '../support/suite.js';
import { importer } from './imports.js';
import {
  box, encode, FLIP_Y, formats, group, map, objects, sampler, samplerOptions, shaped, templateXml,
  tiles, tileset, tilesetXml, times, tmx, TRANSPOSE,
} from './maps.js';

const folder = mkdtempSync(join(tmpdir(), 'arcd-tiled-'));
const save = (name, text) => writeFileSync(join(folder, name), text);
const load = (name) => readFileSync(join(folder, name));

function run(program, ...args) {
  const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder };
  const options = { cwd: folder, env: { ...env, QT_QPA_PLATFORM: 'offscreen' }, stdio: 'pipe' };
  execFileSync(program, args, options);
}

function convert(source, syntax, ...flags) {
  run('tiled', '--export-map', syntax, ...flags, source, `out.${syntax}`);
  return load(`out.${syntax}`).toString();
}

const within = ({ x, y, width, height }, [px, py]) => (
  px > x && px < x + width && py > y && py < y + height);

function covers(solid, [x, y]) {
  if (!solid.points) return within(solid, [x, y]);
  return solid.points.reduce((inside, [ax, ay], i) => {
    const [bx, by] = solid.points.at(i - 1);
    return inside !== ((ay > y) !== (by > y) && x < ax + ((bx - ax) * (y - ay)) / (by - ay));
  }, false);
}

/**
 * Returns a tileset with one 24 x 40 tile shaped like an F, which looks different under every flip.
 * The image is white exactly where the tile's collision shapes are.
 */
function letterTileset(more) {
  const parts = [box(0, 0, 8, 40), box(8, 0, 16, 8), box(8, 16, 8, 8)];
  const pixel = (x, y) => (parts.some((part) => within(part, [x + 0.5, y + 0.5])) ? '#' : '.');
  const rows = times(40, (y) => `"${times(24, (x) => pixel(x, y)).join('')}"`);
  const lines = ['"24 40 2 1"', '"# c #ffffff"', '". c None"', ...rows];
  save('f.xpm', `/* XPM */\nstatic char *f[] = {\n${lines.join(',\n')}};\n`);
  const tile = { ...shaped(0, ...parts), image: 'f.xpm', imagewidth: 24, imageheight: 40 };
  return tileset([tile], { tilewidth: 24, tileheight: 40, columns: 0, tilecount: 1, ...more });
}

withService('Tiled itself', (service) => {
  const { read } = importer(service);
  after(() => rmSync(folder, { recursive: true }));

  /**
   * Renders the map with Tiled, and asserts that a pixel is white exactly where the import is
   * solid. Pixels on the edge of a solid may be either.
   */
  async function assertDrawnAsSolid(source, solid) {
    save('drawn.tmx', tmx(source));
    run('tmxrasterizer', '--no-smoothing', 'drawn.tmx', 'drawn.ppm');
    const image = load('drawn.ppm');
    const [header, width, height] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(image.toString('latin1'));
    const { solids } = await read(tmx(source), { solid });
    const isSolid = (x, y) => solids.some((one) => covers(one, [x + 0.501, y + 0.502]));

    let white = 0;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const isWhite = image[header.length + 3 * (y * width + x)] > 127;
        white += isWhite;
        if (isWhite === isSolid(x, y)) continue;
        const near = times(9, (i) => isSolid(x - 1 + (i % 3), y - 1 + Math.floor(i / 3)));
        assert.ok(near.includes(isWhite), `the pixel ${x}, ${y} is ${isWhite ? '' : 'not '}drawn`);
      }
    }
    assert.ok(white > 2000, `only ${white} pixels were drawn`);
  }

  for (const format of formats) {
    for (const chunk of [undefined, [5, 3]]) {
      it(`rewrites ${chunk ? 'an infinite' : 'a finite'} map in ${format}`, async () => {
        const expected = await read(sampler(), samplerOptions);
        save('in.tmx', tmx(encode(sampler(), format, chunk)));
        for (const syntax of ['tmx', 'json']) {
          const text = convert('in.tmx', syntax);
          assert.equal(text.includes('chunk'), Boolean(chunk));
          if (/z/.test(format)) assert.ok(text.includes(`"${format}"`));
          const level = await read(text, samplerOptions);
          assert.deepEqual(level.solids, expected.solids);
          assert.deepEqual(level.layers, expected.layers);
        }
      });
    }
  }

  it('embeds tilesets and detaches templates to the same solids', async () => {
    const files = {
      'f.tsx': tilesetXml(letterTileset({ firstgid: undefined })),
      'sign.tx': templateXml({
        tileset: { firstgid: 1, source: 'f.tsx' }, object: { gid: 1, width: 48, height: 20 },
      }),
      'egg.tx': templateXml({ object: { width: 8, height: 12, rotation: 20, ellipse: true } }),
      'in.tmx': tmx(map([objects('Solid', [
        { template: 'sign.tx', x: 5, y: 50 },
        { template: 'sign.tx', x: 5, y: 90, gid: 9 + FLIP_Y },
        { template: 'egg.tx', x: 70, y: 5 },
        { template: 'egg.tx', x: 90, y: 5, width: 30, height: 5, rotation: 0 },
      ])], { tilesets: [{ firstgid: 9, source: 'f.tsx' }] })),
    };
    Object.entries(files).forEach(([name, text]) => save(name, text));
    const { solids } = await read({ files });
    assert.equal(solids.length, 8);
    for (const syntax of ['tmx', 'json']) {
      const text = convert('in.tmx', syntax, '--embed-tilesets', '--detach-templates');
      assert.deepEqual((await read(text)).solids, solids);
    }
  });

  it('draws a large, offset tile in all eight flips where its shapes are', async () => {
    const cell = (x, y) => (x % 4 === 1 && y % 5 === 4 ? 1 + (x >> 2) * TRANSPOSE : 0);
    const ground = tiles('Ground', times(7, (y) => times(32, (x) => cell(x, y))), { offsetx: 2 });
    const tilesets = [letterTileset({ tileoffset: { x: 5, y: -3 } })];
    const layers = [group('All', [ground], { offsetx: 3, offsety: 6 })];
    const size = { width: 32, height: 7, tileheight: 12 };
    await assertDrawnAsSolid(map(layers, { ...size, tilesets }), 'All');
  });

  const anchors = 'topleft top topright left center right bottomleft bottom bottomright';
  for (const objectalignment of ['unspecified', ...anchors.split(' ')]) {
    it(`draws scaled, rotated and flipped tile objects anchored ${objectalignment}`, async () => {
      const list = times(4, (i) => (
        box(80 + 150 * i, 90, 48, 30 + 10 * i, { gid: 1 + i * FLIP_Y, rotation: 45 * i })));
      const set = letterTileset({ objectalignment, tileoffset: { x: 4, y: 2 } });
      const size = { width: 40, height: 12 };
      await assertDrawnAsSolid(map([objects('All', list)], { ...size, tilesets: [set] }), 'All');
    });
  }
});
