// Tests that broken and oversized levels are refused with the cause, and that each limit is exact.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { it } from 'node:test';
import { startCapped } from '../support/capped.js';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { codes, fixture, importer } from '../tiled/imports.js';
import {
  box, encode, group, map, objects, pack, polyline, shaped, tiles, tileset, times, tmx,
} from '../tiled/maps.js';

function packed(width, height, compression, data) {
  return { type: 'tilelayer', name: 'A', width, height, encoding: 'base64', compression, data };
}

const filled = (width, height, cells) => packed(width, height, 'zlib', pack(cells, 'zlib'));
const ones = (count) => new Uint32Array(count).fill(1);
const inMap = (xml) => tmx(map([])).replace('</map>', () => `${xml}</map>`);

withService('/level with bad input', (service) => {
  const { read, send } = importer(service);
  async function refuseBoth(source, expected) {
    assertProblem(await send(source), expected);
    assertProblem(await send(tmx(source)), expected);
  }

  it('says that a file is truncated, wherever it is cut', async () => {
    for (const name of ['features.tmx', 'features.tmj', 'features.ldtk']) {
      const text = fixture(name).trimEnd();
      for (let length = 1; length < text.length; length += 23) {
        const reply = await send(text.slice(0, length));
        assertProblem(reply, { status: 400, code: 'malformed', detail: /line \d+, column \d+/ });
        if (!/[a-z]$/.test(text.slice(0, length))) assert.match(reply.body.detail, /truncated/);
      }
    }
    assertProblem(await send({ files: { 'map.tmx': tmx(map([])), 'set.tsx': '\n<tileset>' } }), {
      status: 400, detail: /^set.tsx: .*truncated/, line: 2,
    });
  });

  it('says which formats it accepts when it gets another', async () => {
    for (const [body, expected] of [
      ['', { status: 400, detail: /empty/ }],
      ['map.tmx', { status: 400, detail: /neither JSON nor XML/ }],
      ['// saved\n{}', { status: 400, detail: /a comment/ }],
      ['<map><a></b></map>', { status: 400, detail: /mismatched tag/ }],
      ['<svg/>', { detail: /<svg>/ }],
      [[map([])], { detail: /neither a Tiled map nor an LDtk/ }],
      [tileset([]), { detail: /a Tiled tileset, not a map/ }],
      [{ defs: {}, levels: [] }, { detail: /no levels/ }],
      [{ files: [] }, { field: 'files' }],
      [{ files: { a: 1 } }, { field: 'files', detail: /^a: / }],
      [{ files: { a: map([]) }, solid: 'A' }, { code: 'unknown_field', field: 'solid' }],
      [{ files: { 'a/m': map([]), './A/M': map([]) } }, { code: 'conflict', detail: /"a\/m"/ }],
      [{ type: 'world', maps: [{ fileName: 'a.tmx' }] }, { detail: /Tiled world.*\.tmx/ }],
      [{ patterns: [{ regexp: 'a' }] }, { detail: /Tiled world/ }],
      [{ identifier: 'A', layers: ['a.png'], entities: {} }, { detail: /simplified.*\.ldtk/ }],
      ['0,0,1,\r\n1,1,1\r\n', { detail: /CSV.*simplified export.*\.ldtk/ }],
      [map([5]), { field: 'layers' }],
    ]) assertProblem(await send(body), expected);
  });

  it('names a member that is wrong', async () => {
    await refuseBoth(map([], { tilewidth: 0 }), { code: 'invalid', field: 'tilewidth' });
    await refuseBoth(map([], { height: undefined }), { code: 'missing', field: 'height' });
    await refuseBoth(map([objects('A', [{ x: '1,5' }])]), { field: 'x', detail: /"A".*"1,5"/ });
    await refuseBoth(map([objects('A', [{ y: 2e9 }])]), { code: 'limit', field: 'y' });
    await refuseBoth(map([objects('A', [polyline([0, 'up'])])]), { code: 'invalid' });
    for (const gid of [-1, 1.5, 2 ** 32]) {
      const source = encode(map([tiles('A', [[gid]])]), 'csv');
      await refuseBoth(source, { code: 'invalid', field: 'data' });
    }
  });

  it('names bad base64 and broken compression', async () => {
    const cut = (format) => pack([1, 2, 3], format).slice(0, 16);
    for (const [compression, data, detail] of [
      ['', 'AQAA*AAA', /not base64 from character \d+/], ['', 'AQ==AAAA', /not base64/],
      ['', 'AQAAA', /not base64/], ['zlib', 'AQAAAA==', /not valid zlib/],
      ['zlib', cut('zlib'), /not valid zlib: it is truncated/],
      ['gzip', cut('gzip'), /not valid gzip: it is truncated/],
      ['zstd', cut('zstd'), /not valid zstd/], ['lz4', 'AQAAAA==', /"lz4"/],
    ]) await refuseBoth(map([packed(3, 1, compression, data)]), { code: 'invalid', detail });
  });

  it('names data of the wrong length', async () => {
    for (const format of ['csv', 'elements', 'base64', 'zlib', 'gzip', 'zstd']) {
      const layer = (count) => encode(map([tiles('A', [[1, 1]], { width: count })]), format);
      await refuseBoth(layer(3), { field: 'data', detail: /layer "A": data has the wrong length/ });
      await refuseBoth(layer(1), { field: 'data', detail: /wrong length|inflates past/ });
    }
  });

  it('stops data that inflates past its size', async () => {
    for (const format of ['zlib', 'gzip', 'zstd']) {
      await refuseBoth(map([packed(4, 4, format, pack(new Uint32Array(2e7), format))]), {
        code: 'limit', detail: /inflates past its limit: the 64 bytes/,
      });
    }
    await refuseBoth(map([packed(1e9, 1e9, 'zlib', '')]), { code: 'limit', detail: /cells/ });
  });

  it('expands no entity', async () => {
    const entities = times(12, (i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`).join('');
    const bomb = `<!DOCTYPE map [<!ENTITY e0 "ha">${entities}]><map>&e12;</map>`;
    assertProblem(await send(bomb), { code: 'invalid', detail: /declares entities/ });
  });

  it('fetches nothing that a level names', async (test) => {
    let connections = 0;
    const listener = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
    listener.on('connection', () => connections++);
    test.after(() => listener.close());
    await once(listener, 'listening');
    const url = `http://127.0.0.1:${listener.address().port}/bait`;

    const tilesets = [{ firstgid: 1, source: `${url}.tsx` }, tileset([], { image: url })];
    const text = tmx(map([objects('A', [{ template: `${url}.tx` }])], { tilesets }));
    const level = await read(text.replace('<map', `<!DOCTYPE map SYSTEM "${url}"><map`));
    assert.deepEqual(codes(level), ['tileset_missing', 'template_missing', 'no_solids']);
    assertProblem(await send(`<!DOCTYPE map [<!ENTITY e SYSTEM "${url}">]><map>&e;</map>`), {});
    const project = { defs: {}, levels: [{ externalRelPath: url }] };
    assertProblem(await send(project), { code: 'missing' });
    assert.equal(connections, 0);
  });
});

withService('/level at its limits', (service) => {
  const { read, send } = importer(service);

  async function sendCapped(request) {
    const capped = await startCapped();
    try {
      const reply = await importer(capped).send(...[request].flat());
      capped.assertPeak();
      return reply;
    } finally {
      await capped.stop();
    }
  }

  /**
   * Adds a test that `max` of something is accepted and one more is refused with a message that
   * matches `what`. `make(count)` returns a body, or a body and options, with `count` of that
   * thing.
   */
  function limit(max, what, make) {
    it(`takes ${max} ${what.source}, and no more`, async () => {
      const [under, reply] = [await sendCapped(make(max)), await sendCapped(make(max + 1))];
      assert.equal(under.status, 200, under.text.slice(0, 400));
      assertProblem(reply, { code: 'limit', detail: what });
      assert.match(reply.body.detail, new RegExp(`\\b${max}\\b`));
    });
  }

  /** Returns a map with a column of `count` tiles, each of which has these collision shapes. */
  const column = (count, ...shapes) => map([filled(1, count, ones(count))], {
    tilesets: [tileset([shaped(0, ...shapes)])],
  });
  const line = (count) => ({ polyline: times(count, (x) => ({ x, y: 0 })) });
  const countValues = (value) => (
    typeof value === 'object' ? Object.values(value).reduce((n, v) => n + countValues(v), 1) : 1);
  const blank = (count) => map([tiles('A', [times(count, () => 0)])]);
  const padded = (count) => blank(count - countValues(blank(0)));

  limit(16e6, /cells/, (count) => map([filled(4000, 3999, ones(4000 * 3999)),
    filled(count - 4000 * 3999, 1, ones(count - 4000 * 3999))]));
  limit(4e6, /JSON values/, padded);
  limit(4e6, /JSON values, XML/, (count) => ({
    files: { a: JSON.stringify(padded(2e6)), b: JSON.stringify(padded(count - 2e6 - 4)) },
  }));
  limit(4e6, /XML elements/, (count) => inMap('<a/>'.repeat(count - 6)));
  limit(64, /nesting/, (count) => inMap('<a>'.repeat(count - 1) + '</a>'.repeat(count - 1)));
  limit(1000, /files/, (count) => ({
    files: Object.fromEntries(times(count, (i) => [i, i ? tileset([]) : map([])])),
  }));
  limit(1e4, /levels/, (count) => ({
    defs: {}, levels: times(count, () => ({ pxWid: 1, pxHei: 1, layerInstances: [] })),
  }));
  limit(2000, /layers/, (count) => map([group('G', times(count - 1, () => tiles('A', [[1]])))]));
  limit(512, /bytes/, (count) => map([group('G', [tiles('n'.repeat(count - 2), [[1]])])]));
  limit(1e4, /tilesets/, (count) => map([], {
    tilesets: times(count, (i) => ({ firstgid: i + 1, source: `${i}.tsx` })),
  }));
  limit(5e5, /tiles/, (count) => map([], { tilesets: [tileset(times(count, (id) => ({ id })))] }));
  limit(5e5, /objects/, (count) => map([objects('A', times(count - 1, () => ({}))),
    objects('B', [{}])]));
  limit(1e6, /polygon points/, (count) => tmx(map([objects('A', [line(count)])])));
  limit(1e6, /points in its solids/, (count) => {
    const source = column(999, line(1000));
    source.layers.push(objects('B', [line(count - 999e3)]));
    return [source, 'solid=A,B'];
  });
  limit(4e6, /placed shapes/, (count) => column(count, box(0, 0, 1e-8, 1e-8)));
  limit(1e5, /solids/, (count) => column(count, box(0, 0, 1, 1)));
  limit(2000, /names/, (count) => [map([tiles('A', [[1]])]), { solid: 'A,'.repeat(count) }]);
  limit(1e5, /hazards/, (count) => [column(count, box(0, 0, 1, 1)), 'hazard=A']);
  limit(1e5, /ladders/, (count) => [column(count, box(0, 0, 1, 1)), 'ladder=A']);
  limit(1e4, /markers/, (count) => [map([filled(1, count, ones(count))]), 'markers=A']);
  const different = (count) => map([filled(count, 1, ones(count).map((_, i) => i + 1))]);
  limit(1e6, /different tiles/, different);
  limit(5e7, /comparisons/, (count) => {
    const source = different(1e5);
    source.layers.push(tiles('B', [[1]]));
    return [source, { solid: 'A:#0,'.repeat(500) + 'B:#0,'.repeat(count - 5e7) }];
  });
  limit(4e6, /properties of objects/, (count) => {
    const properties = times(1000, (i) => ({ name: `p${i}`, value: i }));
    const list = [...times(4000, () => ({ gid: 1 })),
      { properties: properties.slice(0, count - 4e6) }];
    return map([objects('A', list)], { tilesets: [tileset([{ id: 0, properties }])] });
  });

  it('leaves out markers, parts and options that are too many, and says so', async () => {
    const named = (count, name) => map([objects('A', times(count, (i) =>
      box(i, 0, 1, 1, { name: `${name} ${i}` })))]);
    assertLike(await read(named(1e4, 'coin')), {
      markers: { length: 1e4 }, layers: [{ parts: { length: 200 }, parts_left_out: 9800 }],
    });
    for (const source of [named(1e4 + 1, 'coin'), named(5000, 'c'.repeat(500))]) {
      const level = await read(source);
      assert.deepEqual([level.markers, codes(level)], [[], ['markers_left_out', 'no_solids']]);
    }
    const level = await read(named(2000, 'spike'), 'solid=,');
    assert.deepEqual([level.hazards.length, level.options, codes(level)],
      [2000, undefined, ['options_left_out', 'no_solids']]);
  });

  it('stays under its memory limit with as many names as objects', async () => {
    const list = times(2e5, (i) => ({ name: `n${i}`, type: `c${i}` }));
    assert.equal((await sendCapped(map([objects('A', list)]))).status, 200);
  });

  it('takes a body of 32 MiB, and no more', async () => {
    const body = tmx(map([])).padEnd(32 << 20);
    await read(body);
    assertLike(JSON.parse(runArcd(['level', '-'], { input: `${body} ` }).stdout), { status: 413 });
  });

  it('keeps every coordinate within 1e9', async () => {
    const extendingTo = (x) => map([objects('Solid', [box(1e9 - 1, 0, x, 1)])]);
    await read(extendingTo(1));
    const chunks = [box(1e9, 0, 1, 2, { data: [1, 1] })];
    for (const source of [
      extendingTo(2), map([], { width: 1e8 }),
      map([{ type: 'tilelayer', chunks }], { width: 1, tilewidth: 1e9 }),
    ]) assertProblem(await send(source), { code: 'limit', detail: /1e9/ });
  });

  it('names 32 missing files, then says that there are more', async () => {
    const tilesets = times(80, (i) => ({ firstgid: i + 1, source: `${i >> 1}.tsx` }));
    const { warnings } = await read(map([tiles('A', [[1]])], { tilesets }), 'solid=A');
    assertLike(warnings.slice(31), [{ detail: /"31.tsx"/ }, { detail: /more files/ }]);
  });

  it('warns when the reply is too large to send to a solver', async () => {
    for (const count of [8e4, 1e5]) {
      const reply = await send(column(count, box(0.5, 0, 1.25, 1.25)), 'solid=A');
      assert.equal(reply.body.solids.length, count);
      assert.equal(reply.text.length > 4 << 20, count === 1e5);
      assert.deepEqual(codes(reply.body), count === 1e5 ? ['too_large_to_solve'] : []);
    }
  });

  it('merges a map of 1,000 x 1,000 cells', async () => {
    const stripes = Uint32Array.from({ length: 1e6 }, (_, i) => i % 2);
    const { solids } = await read(map([filled(1000, 1000, stripes)]));
    assert.deepEqual(solids, times(500, (i) => box(32 * i + 16, 0, 16, 16000)));
  });
});
