// Tests how `arcd check` reads its project file: the mistakes that it names, its limits, and the
// forms in which the file may be saved.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { savedForms } from '../support/encodings.js';
import { baseProject, game, gap, hero, ldtkProject, tiledMap } from '../support/game.js';
import { root, runArcd } from '../support/service.js';
import { assertLike } from '../support/suite.js';
import { times } from '../tiled/maps.js';

const files = { 'a.tmx': tiledMap(gap(5)), 'maps/b.tmx': tiledMap(gap(6)), 'list.json': '[]' };
const inOverride = (override) => ({ overrides: { 'a.tmx': override } });

/** Each is the members that make the project wrong, the field at fault, and the cause. */
const MISTAKES = [
  [{ skp: [] }, 'skp', /did you mean skip/],
  [{ levels: undefined }, 'levels', /is required/],
  [{ levels: [] }, 'levels', /is empty/],
  [{ levels: ['a.tmx', 7] }, 'levels.1', /must be text, not a number/],
  [{ levels: ['a.tmx', ''] }, 'levels.1', /is required/],
  [{ levels: ['a.tmx', 'mpas/*.tmx'] }, 'levels.1', /"mpas\/\*\.tmx", which matches no file/],
  [{ levels: ['maps'] }, 'levels.0', /only folders/],
  [{ levels: ['**/*.tmx'] }, 'levels.0', /\*\*, which is not supported/],
  [{ levels: ['maps\tutorial.tmx'] }, 'levels.0', /backslash.*write \//],
  [{ levels: ['a'.repeat(1025)] }, 'levels.0', /limit of 1024 bytes/],
  [{ levels: times(1001, () => 'a.tmx') }, 'levels', /1000/],
  [{ skip: ['maps/b.tmx'] }, 'skip.0', /matches no level; the levels are "a\.tmx"/],
  [{ skip: ['a.tmx#Lab'] }, 'skip.0', /matches no level/],
  [{ levels: ['a.tmx', 'maps/*'], skip: ['*b.tmx'] }, 'skip.0', /matches no level/],
  [{ skip: ['*'] }, 'skip', /nothing to check/],
  [{ skip: times(1001, () => 'a.tmx') }, 'skip', /1000/],
  [{ fail_on: ['trap', 'traps'] }, 'fail_on.1', /"traps"; it is one of incomplete, trap/],
  [{ fail_on: times(17, () => 'trap') }, 'fail_on', /16/],
  [{ character: undefined }, 'character', /is required/],
  [{ character: 5 }, 'character', /an object, or the path of a file/],
  [{ character: 'hero.json' }, 'character', /cannot read hero\.json: No such file/],
  [{ character: 'maps' }, 'character', /not a regular file/],
  [{ character: 'list.json' }, 'character', /list\.json must hold a JSON object/],
  [{ character: 'a.tmx' }, 'character', /a\.tmx: .*line 1/],
  [{ character: { ...hero, run_sped: 1 } }, 'character.run_sped', /did you mean run_speed/],
  [{ character: { jump: hero.jump } }, 'character.run_speed', /is required/],
  [{ import: 'Ground' }, 'import', /must be an object/],
  [{ import: { soild: 'Ground' } }, 'import.soild', /did you mean solid/],
  [{ import: { level: '1' } }, 'import.level', /every level of a file is checked/],
  [{ reach: { min_slak: 3 } }, 'reach.min_slak', /did you mean min_slack/],
  [{ reach: { min_slack: -1 } }, 'reach.min_slack', /-1/],
  [{ reach: { format: 'svg' } }, 'reach.format', /not a known field/],
  [{ reach: { springs: [{ height: 3 }] } }, 'reach.springs.0.at', /is required/],
  [{ reach: { goals: times(1001, (i) => `g${i}?`).join() } }, 'reach.goals', /1000 optional/],
  [{ overrides: [] }, 'overrides', /must be an object/],
  [{ overrides: { 'b.tmx': {} } }, 'overrides', /"b\.tmx", which matches no level/],
  [{ overrides: Object.fromEntries(times(1001, (i) => [i, {}])) }, 'overrides', /limit is 1000/],
  [inOverride(true), 'overrides.a.tmx', /must be an object/],
  [inOverride({ skip: true }), 'overrides.a.tmx.skip', /not a known field/],
  [inOverride({ fail_on: 'x' }), 'overrides.a.tmx.fail_on.0', /one of incomplete, trap/],
  [inOverride({ character: 'no.json' }), 'overrides.a.tmx.character', /cannot read no\.json/],
  [inOverride({ character: { jump: { hieght: null } } }), 'overrides.a.tmx.character.jump.hieght',
    /override for "a\.tmx", .*did you mean height/],
  [inOverride({ character: { jump: null } }), 'overrides.a.tmx.character.jump', /is required/],
];

describe('the project file of arcd check', () => {
  it('is refused with the field and the cause of a mistake, and no level is checked', (test) => {
    for (const [project, field, detail] of MISTAKES) {
      const { run, json } = game(test, files, project);
      assertLike(json(), { status: 1, levels: [], errors: [{ field, detail }] }, 0, field);
      assertLike(run(), { status: 1, stdout: '', stderr: detail }, 0, field);
    }
  });

  it('is refused if it is missing, too large, not JSON or has a member twice', (test) => {
    const { run } = game(test, {
      'comma.json': '{\n"levels": [],\n}',
      'slash.json': '{"levels": "maps\\1.tmx"}',
      'twice.json': '{"levels": "a", "levels": "b"}',
      'large.json': ' '.repeat(2 ** 20 + 1),
      'empty.json': '',
    });
    for (const [path, stderr] of Object.entries({
      'none.json': /cannot read none\.json: No such file/,
      'none/arcd.json': /cannot read none\/arcd\.json: No such file/,
      './none.json': /cannot read \.\/none\.json: No such file/,
      './': /not a regular file/,
      'comma.json': /comma\.json: .*line 2.*trailing comma/,
      'slash.json': /slash\.json: .*(backslash|escape)/,
      'twice.json': /levels is repeated/,
      'large.json': /over the limit of 1 MiB/,
      'empty.json': /empty\.json: /,
    })) assertLike(run(path), { status: 1, stdout: '', stderr }, 0, path);
  });

  it('may have 10,000 levels and no more', (test) => {
    const world = ldtkProject(...times(9999, (i) => [`L${i}`, {}]));
    const project = { levels: ['*.tmx', 'w.ldtk'], skip: 'w.ldtk#*' };
    assertLike(game(test, { ...files, 'w.ldtk': world }, project).run(),
      { status: 0, stdout: /10000 levels: 1 passed, 9999 skipped/ });
    assertLike(game(test, { ...files, 'c.tmx': '', 'w.ldtk': world }, project).run(),
      { status: 1, stderr: /limit of 10000 levels/ });
  });

  it('means the same in any encoding, with CRLF, and with backslashes', (test) => {
    const project = {
      ...baseProject,
      levels: ['.\\*.tmx', 'maps\\*.tmx'],
      skip: ['maps\\é.tmx'],
      character: 'data\\hero.json',
      overrides: { 'maps\\b.tmx': { character: { run_speed: 120 } } },
    };
    const characters = savedForms(JSON.stringify(hero, null, 2));
    for (const [form, bytes] of Object.entries(savedForms(JSON.stringify(project, null, 2)))) {
      const { json } = game(test,
        { ...files, 'maps/é.tmx': '', 'arcd.json': bytes, 'data/hero.json': characters[form] });
      assert.deepEqual(json().statuses,
        { 'a.tmx': 'passed', 'maps/b.tmx': 'passed', 'maps/é.tmx': 'skipped' }, form);
    }
  });

  // Studios keep these files in their repositories, so this fixture must never be edited. Without
  // its override, each of 2.tmx, 3.tmx and Far would fail.
  it('keeps its meaning from the first release of the format', () => {
    const { status, stdout }
      = runArcd(['check', `${root}tests/fixtures/project-v1/arcd.json`, 'format=json']);
    assert.equal(status, 3);
    assertLike(JSON.parse(stdout), {
      passed: false,
      errors: [],
      levels: [
        { name: 'levels/1.tmx', status: 'passed', playthrough: { goals: [0], exit: 1 } },
        { name: 'levels/2.tmx', status: 'passed', playthrough: { goals: [], exit: 0 } },
        { name: 'levels/3.tmx', status: 'passed', complete: true, traps: 1 },
        { name: 'levels/4.tmx', status: 'failed', complete: true, failures: [{ kind: 'trap' }] },
        { name: 'levels/credits.tmx', status: 'skipped' },
        { name: 'world.ldtk#Near', file: 'world.ldtk', level: 'Near', status: 'passed' },
        { name: 'world.ldtk#Far', status: 'passed' },
        { name: 'world.ldtk#Too_far', status: 'failed', failures: [{ kind: 'incomplete' }] },
        { name: 'world.ldtk#Lab', status: 'skipped' },
      ],
    });
  });
});
