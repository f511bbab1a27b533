// Tests non-ASCII text: its encodings, its letter case, and how messages quote it.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { encoders, savedForms } from '../support/encodings.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { codes, importer, used } from '../tiled/imports.js';
import { box, map, objects, tiles, tileset, tilesetXml, tmx } from '../tiled/maps.js';

const cell = (name, more) => tiles(name, [[1]], more);
// The last three have a different length in bytes in upper case.
const UNICODE_NAMES = ['έδαφος', 'ґрунт', 'șine', 'հող', 'đất', '𐐨𐐩', 'straße', 'ⱥⱦ', 'ﬂoor'];

withService('text', (service) => {
  const { read, readBoth, send } = importer(service);

  it('reads each encoding, with or without a byte order mark', async () => {
    const name = `é🌋${'地'.repeat(160)}`;
    const source = map([cell(name)]);
    for (const text of [JSON.stringify(source), tmx(source)]) {
      for (const [form, bytes] of Object.entries(savedForms(text))) {
        assert.deepEqual(used(await read(bytes)), [name], form);
      }
    }
  });

  it('reports the position of an invalid character', async () => {
    const refuses = async (bytes, detail) =>
      assertProblem(await service.post('/jump', bytes), { status: 400, code: 'malformed', detail });
    for (const [name, encode] of Object.entries(encoders).slice(1)) {
      const start = `the text starts as ${name.slice(0, 6)} but`;
      const detail = `${start} byte ${encode('{"').length + 1} is no character; send UTF-8`;
      for (const rest of ['\uD800"}', '\uDC00"}', '\uD800']) {
        await refuses(encode(`{"${rest}`), detail);
      }
      await refuses(encode('{}').subarray(0, -1), `${start} ends in the middle of a character`);
    }
    await refuses(Buffer.from([0x7B, 0, 0, 0, 0, 0, 0x11, 0]), /UTF-32 but byte 5 is no character/);
  });

  it('matches layers, classes, levels and files regardless of letter case', async () => {
    const layers = map(UNICODE_NAMES.map((name) => cell(name)));
    const classes = map([objects('A', UNICODE_NAMES.map((type, x) => box(x, 0, 1, 1, { type })))]);
    for (const [x, name] of UNICODE_NAMES.entries()) {
      const upperCase = name.toUpperCase();
      assert.deepEqual(used(await readBoth(layers, { solid: upperCase })), [name]);
      assert.deepEqual(used(await read(map([cell(upperCase)]), { solid: name })), [upperCase]);
      assertLike(await read(classes, { solid: `a:${upperCase}` }), { solids: [{ x }] });

      const source = map([cell('A')], { tilesets: [{ firstgid: 1, source: `${upperCase}.TSX` }] });
      const files = {
        'first.tmj': JSON.stringify(map([cell('A')])),
        [`${name}.tmj`]: JSON.stringify(source),
        [`${name}.tsx`]: tilesetXml(tileset([])),
      };
      const level = await read({ files }, { level: `${upperCase}.TMJ`, solid: 'A' });
      assert.deepEqual([level.name, codes(level)], [`${name}.tmj`, []]);
    }
  });

  it('splits a list of names whose lengths change in upper case', async () => {
    const names = ['ⱥ, ﬂ', 'ⱦ:ß', 'șine'];
    const source = map([...names, 'other'].map((name) => cell(name)));
    assert.deepEqual(used(await read(source, { solid: names.join(' , ').toUpperCase() })), names);
    assertProblem(await send(source, { solid: 'ȾȾ,ȘINE' }), { detail: /names "ȾȾ", which/ });
  });

  it('tells apart letters that differ in more than case', async () => {
    const source = map(['șine', 'sine', 'Ґрунт', 'ґрунт'].map((name) => cell(name)));
    assert.deepEqual(used(await read(source, { solid: 'SINE,ҐРУНТ@4' })), ['sine', 'ґрунт@4']);
  });

  it('truncates long names between characters', async () => {
    for (const letter of ['ж', '地', '🌋']) {
      for (const start of ['', 'a', 'aa', 'aaa']) {
        const name = start + letter.repeat(120);
        const several = map([...'123456789'].map((end) => cell(end + name)));
        for (const reply of [
          await send(several),
          await send(several, { solid: name }),
          await send(several, { solid: `1${name}:${name}` }),
          await send(several, { level: name }),
          await send(map([cell(name, { data: name, encoding: name })])),
          await send(map([cell('A')], { tilesets: [{ firstgid: 1, source: name }] })),
          await send({ files: {}, [name]: 1 }),
          await service.post('/jump', { [name]: 1 }),
          await service.post('/jump', { height: name }),
          await service.post('/jump', { engine: name }),
        ]) {
          const message = JSON.stringify(reply.body.warnings ?? reply.body);
          assert.ok(message.includes(letter.repeat(9)), message);
          assert.doesNotMatch(message, /\uFFFD/);
        }
      }
    }
  });
});
