// Tests that no single request takes more than 256 MiB. It is either answered within that, or
// refused with an error that names a limit.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { times } from '../support/random.js';
import { startCapped } from '../support/capped.js';
import { assertLike, assertProblem } from '../support/suite.js';
import { box, map, objects, pack, tiles, tmx } from '../tiled/maps.js';

const MIB = 1 << 20;

const inMap = (xml) => tmx(map([])).replace('</map>', () => `${xml}</map>`);
const packed = (width, height, cells, format = 'zlib') => ({
  type: 'tilelayer', name: 'A', width, height, encoding: 'base64',
  compression: format === 'zlib' ? format : '', data: pack(cells, format),
});
const stripes = (count, length = 1) =>
  Uint32Array.from({ length: count }, (_, i) => Math.floor(i / length) % 2);

/**
 * Returns `before`, as many comma-separated copies of `item` as fit in `size` bytes, and `after`.
 */
function fill(size, before, item, after) {
  const count = Math.floor((size - before.length - after.length + 1) / (item.length + 1));
  return before + Array(count).fill(item).join() + after;
}

const ldtk = (layer) => ({ pxWid: 16, pxHei: 16, layerInstances: [{ __gridSize: 16, ...layer }] });
const jump = '"height":3,"apex_time":0.5,"frames":false';

describe('the memory of one request', () => {
  function checkRequest(name, path, makeBody, expected) {
    it(name, async (test) => {
      const service = await startCapped();
      test.after(() => service.stop());
      const reply = await service.post(path, makeBody());
      if (expected.code) assertProblem(reply, expected);
      else assertLike(reply.body, expected, 0, reply.text.slice(0, 200));
      test.diagnostic(`${service.assertPeak()} MiB`);
    });
  }
  const refuses = (name, makeBody, detail) =>
    checkRequest(`refuses ${name}`, '/level', makeBody, { code: 'limit', detail });
  const imports = (name, makeBody, count, query = '') =>
    checkRequest(`imports ${name}`, `/level?${query}`, makeBody, { layers: { 0: { count } } });

  refuses('millions of groups', () => inMap('<group/>'.repeat(3.99e6)), /2000 layers/);
  refuses('a row of millions of solids',
    () => map(times(2, () => packed(8e6, 1, stripes(8e6)))), /100000 solids/);
  refuses('an element with millions of attributes',
    () => inMap(`<a ${times(2.9e6, (i) => `a${i.toString(36)}=""`).join(' ')}/>`), /MiB of memory/);
  refuses('millions of values that no editor writes',
    () => ({ ...map([]), pad: Array(3.99e6).fill(0) }), /MiB of memory/);
  refuses('16 million cells beside millions of such values', () => ({
    ...map([packed(4000, 4000, stripes(16e6, 4000))]), pad: Array(3e6).fill(0),
  }), /MiB of memory/);

  imports('a JSON list of 1,990 × 1,990 cells',
    () => map([tiles('A', times(1990, (row) => Array(1990).fill(row % 2)))]), 1990 * 995);
  imports('16 million cells of CSV', () => inMap(`<layer name="A" width="4000" height="4000">${
    `<data encoding="csv">${stripes(16e6, 4000).join()}</data></layer>`}`), 8e6);
  imports('the same from a set of files', () => ({
    files: { 'a.tmx': inMap(`<layer name="A" width="4000" height="4000">${
      `<data encoding="csv">${stripes(16e6, 4000).join()}</data></layer>`}`) },
  }), 8e6);
  imports('6 million cells of plain base64',
    () => tmx(map([packed(2000, 3000, stripes(6e6, 2000), 'base64')])), 3e6);

  const crate = (i) =>
    box(i % 1000 * 16, Math.floor(i / 1000) * 16, 16, 16, { id: i + 1, name: '', type: '' });
  imports('300,000 objects of Tiled\'s JSON', () => map([objects('A', times(3e5, (i) =>
    ({ ...crate(i), rotation: 0, visible: true })))]), 3e5, 'solid=,');
  imports('500,000 objects of TMX', () => inMap(`<objectgroup name="A">${times(5e5, (i) => {
    const { id, x, y } = crate(i);
    return `  <object id="${id}" x="${x}" y="${y}" width="16" height="16"/>\n`;
  }).join('')}</objectgroup>`), 5e5, 'solid=,');
  imports('330,000 tiles of an LDtk auto-layer', () => ldtk({
    __type: 'AutoLayer',
    autoLayerTiles: times(3.3e5, (i) =>
      ({ px: [crate(i).x, crate(i).y], src: [16, 32], f: 0, t: 7, d: [i], a: 1 })),
  }), 3.3e5);

  checkRequest('answers a jump beside a line of 690,000 points', '/jump', () => fill(4 * MIB,
    `{${jump},"level":{"solids":[{"open":true,"points":[`, '[9,9]', ']}]}}'), { outcome: 'fell' });
  checkRequest('answers the same in a batch', '/jump', () => fill(4 * MIB,
    `{"items":[{}],"defaults":{${jump},"level":{"solids":[{"open":true,"points":[`,
    '[9,9]', ']}]}}}'),
  [{ outcome: 'fell' }]);
  checkRequest('refuses a solver\'s body with the maximum number of values', '/jump',
    () => fill(4 * MIB, `{${jump},"events":[`, '0', ']}'), { code: 'limit', field: 'events' });
  checkRequest('refuses as many values in a form', '/jump',
    () => fill(4 * MIB, 'events=[', '0', ']'), { code: 'limit', field: 'events' });

  it('is really measured: a large import shows in the peak', async () => {
    const service = await startCapped();
    await service.solve('/level', map([packed(4000, 4000, stripes(16e6, 4000))]));
    assert.ok(service.assertPeak() > 16e6 * 4 / MIB);
    await service.stop();
  });
});
