// Tests how the one-shot commands read files with @FILE and NAME=@FILE, and tests --fail.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after, describe, it } from 'node:test';
import { savedForms } from '../support/encodings.js';
import { runArcd } from '../support/service.js';
import { assertLike } from '../support/suite.js';
import { fixture, used } from '../tiled/imports.js';
import { box, map, tiles, tmx } from '../tiled/maps.js';

const JUMP = { height: 3, apex_time: 0.5 };
const JUMP_ARGS = ['height=3', 'apex_time=0.5'];
/** The fields of a jump that starts half a unit above a floor whose top is at y = 16. */
const DROP_ARGS = [...JUMP_ARGS, 'origin=[8,15.5]', 'frames=false'];
const LANDED_REPLY = { end: { x: 8, y: 16 } };
const floor = map([tiles('Ground & 100% + "more"', [[0], [1]])]);

describe('files on the command line', () => {
  const cwd = mkdtempSync(`${tmpdir()}/arcd-files-`);
  after(() => rmSync(cwd, { recursive: true }));

  /** Writes `files`, as { name: contents }, and runs a command beside them. */
  function run(args, files = {}, input = '') {
    for (const [name, contents] of Object.entries(files)) writeFileSync(`${cwd}/${name}`, contents);
    return runArcd(args, { cwd, input });
  }
  function replyTo(...args) {
    const { status, stdout, stderr } = run(...args);
    assert.equal(status, 0, stdout + stderr);
    return JSON.parse(stdout);
  }

  it('reads a body or a value from a file in any encoding', () => {
    const level = replyTo(['level', '-'], {}, tmx(floor));
    for (const [args, text, expected] of [
      [['jump', '@file'], JSON.stringify(JUMP, null, 2), { gravity: -24 }],
      [['jump', '@file', 'apex_time=0.5'], 'height=3\n', { gravity: -24 }],
      [['jump', 'height=@file', 'apex_time=0.5'], '3\n', { gravity: -24 }],
      [['aim', 'target=@file', 'speed=20', 'gravity=10'], '\n[40,\n0]', { min_speed: 20 }],
      [['jump', 'level=@file', ...DROP_ARGS], JSON.stringify(level, null, 2), LANDED_REPLY],
      [['jump', 'level=@file', ...DROP_ARGS], tmx(floor), LANDED_REPLY],
      [['jump', 'Level=@file', ...DROP_ARGS], JSON.stringify(floor, null, 2), LANDED_REPLY],
      [['level', '@file'], tmx(floor), level],
    ]) {
      for (const file of Object.values(savedForms(text))) {
        assertLike(replyTo(args, { file }), expected);
      }
    }
  });

  it('takes a level that was written by hand, from a file or stdin', () => {
    const file = JSON.stringify({ y_axis: 'down', solids: [box(0, 16, 16, 1)] });
    assertLike(run(['jump', 'level=@file', ...DROP_ARGS], { file }), { status: 0, stderr: '' });
    assertLike(replyTo(['jump', 'level=@-', ...DROP_ARGS], {}, file), LANDED_REPLY);
  });

  it('imports each kind of map as arcd level does, and passes on the warnings', () => {
    for (const name of ['features.tmx', 'features.tmj', 'features.ldtk', 'companions.json']) {
      const level = replyTo(['level', name], { [name]: fixture(name) });
      const { x } = level.solids.find((solid) => solid.width);
      const request = { ...JUMP, origin: [x + 1, level.bounds.y - 1] };
      const expected = run(['jump', '-'], {}, JSON.stringify({ ...request, level }));
      assert.equal(JSON.parse(expected.stdout).outcome, 'landed');
      assertLike(run(['jump', '-', `level=@${name}`], {}, JSON.stringify(request)), {
        status: 0,
        stdout: expected.stdout,
        stderr: level.warnings.map(({ detail }) => `arcd: ${name}: ${detail}\n`).join(''),
      });
    }
  });

  it('shares a level among the items of a batch', () => {
    const files = { 'batch': '[{"height":1},{"height":2}]', 'map.tmx': tmx(floor) };
    assertLike(replyTo(['jump', '@batch', 'level=@map.tmx', ...DROP_ARGS], files),
      [LANDED_REPLY, LANDED_REPLY]);
  });

  it('prints the problem of a level that cannot be read', () => {
    for (const [file, problem] of [
      [tmx({ ...floor, orientation: 'isometric' }), { detail: /isometric/ }],
      ['{"solids":\n[}', { code: 'malformed', line: 2, column: 2 }],
    ]) {
      const { status, stdout, stderr } = run(['jump', 'level=@file', ...DROP_ARGS], { file });
      assertLike([status, JSON.parse(stdout), stderr],
        [1, problem, 'arcd: cannot read a level from file\n']);
    }
    const { stdout } = run(['jump', 'level=@file', ...DROP_ARGS], { file: '{"solidz":[]}' });
    assertLike(JSON.parse(stdout), { code: 'unknown_field', field: 'level.solidz' });
  });

  for (const [args, file, status, cause] of [
    [['jump', '@absent'], '', 1, 'cannot read absent: No such file'],
    [['jump', 'level=@absent.tmx'], '', 1, 'cannot read absent.tmx: No such file'],
    [['level', '@absent.ldtk'], '', 1, 'cannot read absent.ldtk: No such file'],
    [['jump', 'height=@.'], '', 1, 'cannot read .: Is a directory'],
    [['jump', 'height=@file'], '\r\n', 1, 'file is empty'],
    [['jump', 'height=@file'], Buffer.from([0x89, 0x50]), 1, 'file is not UTF-8'],
    [['jump', 'events=@file'], '\n[{},]', 1, 'file: .*line 2'],
    [['jump', 'engine=@file'], '\n\n{"name"}', 1, 'file: .*line 3'],
    [['jump', 'height=@file'], '3'.padEnd((4 << 20) + 1), 1, 'file is over the limit of 4 MiB'],
    [['jump', '@file', '-'], '{}', 2, 'expected one body'],
    [['jump', '-', 'level=@-'], '', 2, 'stdin can be read only once'],
  ]) {
    it(`prints a one-line error: ${cause}`, () => {
      const stderr = new RegExp(`^arcd: ${cause}.*\\n$`);
      assertLike(run(args, { file }), { status, stdout: '', stderr });
    });
  }

  it('reads a value file of exactly the size limit', () => {
    const file = '3'.padEnd(4 << 20);
    assertLike(replyTo(['jump', 'height=@file', 'apex_time=0.5'], { file }), { gravity: -24 });
  });

  it('keeps an @ that is part of a layer, level or file name', () => {
    const named = tmx(map(['A', '', '@home'].map((name) => tiles(name, [[1]]))));
    const files = { '@a.tmx': named, 'a.tmx': '', '2': 'A', 'home': '\0', 'names': 'A,@2\r\n' };
    const usedLayers = (...options) => used(replyTo(['level', '@a.tmx', ...options], files));
    assert.deepEqual(usedLayers('solid=@2'), ['@2']);
    assert.deepEqual(usedLayers('solid=@home'), ['@home']);
    assert.deepEqual(usedLayers('solid=@names'), ['A', '@2']);
    assert.deepEqual(usedLayers('solid=@names', 'one_way=@2'), ['A', '@2']);
    assert.match(run(['level', '@a.tmx', 'solid=@absent']).stdout, /@absent.*which is no layer/);
    assertLike(replyTo(['jump', ...JUMP_ARGS, 'level.solids=[]', 'level.name=@home']),
      { height: 3 });
    assertLike(replyTo(['jump', '@@a=b'], { '@a=b': JSON.stringify(JUMP) }), { height: 3 });
  });

  it('exits 1 for a failed item only with --fail', () => {
    for (const wrap of [(items) => items, (items) => ({ defaults: { fps: 600 }, items })]) {
      for (const [items, status] of [
        [[], 0], [[JUMP, JUMP], 0], [[{}, JUMP], 1], [[...Array(99).fill(JUMP), {}], 1],
      ]) {
        const plain = run(['jump', '@file'], { file: JSON.stringify(wrap(items)) });
        assert.equal(plain.status, 0);
        assert.equal(JSON.parse(plain.stdout).length, items.length);
        assertLike(run(['jump', '--fail', '@file']), { status, stdout: plain.stdout });
      }
    }
    assertLike(run(['jump', ...JUMP_ARGS, '--fail']), { status: 0 });
    assertLike(run(['jump', '--fail']), { status: 1 });
  });

  it('detects a failed item whose reply starts across two output blocks', () => {
    const batch = (items) => run(['jump', '-', '--fail'], {}, JSON.stringify([...items, {}]));
    const problemOffsetAfter = (items) => batch(items).stdout.indexOf('{"type":"urn');
    // The replies of these two items differ by a few bytes. A mix of them fills a 64 KiB output
    // block until only a few bytes are left.
    const [short, long] = [1, 10].map((x) => ({ ...JUMP, origin: [x, 0], frames: false }));
    const [size, longSize] = [short, long].map((item) => problemOffsetAfter([item]) - 1);
    const capacity = (64 << 10) - 2;
    const items = Array(Math.floor(capacity / size)).fill(short)
      .fill(long, 0, Math.floor(capacity % size / (longSize - size)));
    assertLike(problemOffsetAfter(items), (64 << 10) - 12, 11);
    assert.equal(batch(items).status, 1);
  });
});
