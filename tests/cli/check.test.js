// Tests the verdicts and the output of `arcd check`. tests/support/game.js derives which gaps can
// be jumped.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync, symlinkSync, writeFileSync,
} from 'node:fs';
import { describe, it } from 'node:test';
import { baseProject, game, gap, hero, ldtkProject, pit, tiledMap } from '../support/game.js';
import { binary, root, runArcd } from '../support/service.js';
import { assertLike, column } from '../support/suite.js';
import { box, objects, times } from '../tiled/maps.js';

const easy = tiledMap(gap(5));
const hard = tiledMap(gap(6));
const faster = { character: { run_speed: 120 } };

describe('arcd check', () => {
  it('prints one line a level, in natural order, with the cause of each failure', (test) => {
    const { run } = game(test, { '10.tmx': easy, '2.tmx': hard, '1.tmx': easy, 'end.tmx': '' },
      { skip: ['end.tmx'] });
    const { status, stdout, stderr } = run();
    assertLike(stdout.split('\n'), [
      /^ok {6}1\.tmx: Complete: 1 of 1 goal reached; 2 of 2 surfaces, 0 traps\.$/,
      /^FAILED {2}2\.tmx: missed: Door at \(192, 64\); to fix: the jump from .* is [\d.]+ short$/,
      /^ok {6}10\.tmx: Complete/,
      'skipped end.tmx',
      '4 levels: 2 passed, 1 failed, 1 skipped.',
      '',
    ]);
    assert.deepEqual([status, stderr], [3, '']);
  });

  it('exits with 0 if all pass, with 1 if one is not checked, and with 2 on bad usage', (test) => {
    const { run } = game(test, { 'a.tmx': easy });
    assertLike(run(), { status: 0, stdout: /1 level: 1 passed\.\n$/ });
    assert.equal(game(test, { 'a.tmx': hard, 'b.tmx': '<map' }).run().status, 1);
    for (const args of [['format=svg'], ['pictures='], ['threads=0'], ['threads=2x'], ['--fail'],
      ['threads=257'], ['exit=Door'], ['arcd.json', 'other.json']]) {
      assertLike(run(...args),
        { status: 2, stdout: '', stderr: new RegExp(`not "${args.at(-1)}"`) });
    }
  });

  it('fails if its report cannot be written', (test) => {
    const { cwd } = game(test, { 'a.tmx': easy });
    const readOnly = openSync(`${cwd}/a.tmx`, 'r');
    test.after(() => closeSync(readOnly));
    assertLike(runArcd(['check'], { cwd, stdio: ['ignore', readOnly, 'pipe'] }),
      { status: 1, stderr: /cannot write the report/ });
  });

  it('fails on a trap only if fail_on says so', (test) => {
    const files = { 'gap.tmx': hard, 'pit.tmx': tiledMap(pit) };
    const statusesWith = (project) => Object.values(game(test, files, project).json().statuses);
    assert.deepEqual(statusesWith({}), ['failed', 'passed']);
    assert.deepEqual(statusesWith({ fail_on: ['trap'] }), ['passed', 'failed']);
    assert.deepEqual(statusesWith({ fail_on: [] }), ['passed', 'passed']);
    const both = { fail_on: ['incomplete', 'trap'] };
    assert.deepEqual(statusesWith(both), ['failed', 'failed']);
    assert.deepEqual(statusesWith({ ...both, overrides: { 'pit.tmx': { fail_on: 'incomplete' } } }),
      ['failed', 'passed']);
    assertLike(game(test, files, { fail_on: 'trap' }).run(), {
      status: 3,
      stdout: /^ok +gap\.tmx: Not complete.*\nFAILED +pit\.tmx: trap: the floor from \(5, 144\)\n/,
    });
  });

  it('gives both causes of a level that has a dead end and a trap', (test) => {
    const { run, json } = game(test, { 'a.tmx': tiledMap(pit.with(8, ' c #####')) },
      { reach: { exit: 'Door', goals: 'Coin' }, fail_on: ['trap', 'incomplete'] });
    assert.match(run().stdout, /a\.tmx: dead end: Coin at \(16, 128\), [^;]*; trap: the floor/);
    assertLike(json().levels[0], {
      complete: false,
      traps: 1,
      failures: [{ kind: 'incomplete', cause: /^dead end/ }, { kind: 'trap', cause: /^trap/ }],
    });
  });

  it('gives the report of arcd reach, and a playthrough that finishes in arcd play', (test) => {
    const { cwd, json } = game(test, { 'a.tmx': easy, 'b.tmx': hard });
    const { levels } = json();
    const fields = [`character=${JSON.stringify(hero)}`, 'exit=Door'];
    for (const { file, report } of levels) {
      assert.equal(report, runArcd(['reach', file, 'solid=Ground', ...fields], { cwd }).stdout);
    }
    const { start, playthrough } = levels[0];
    const played = runArcd(['play', 'level=@a.tmx', ...fields, `start=[${start.x},${start.y}]`,
      `inputs=${JSON.stringify(playthrough.inputs)}`], { cwd });
    assert.equal(JSON.parse(played.stdout).outcome, 'finished');
  });

  it('gives the same output on any number of threads', (test) => {
    const files = Object.fromEntries(times(60, (i) => [`${i}.tmx`, tiledMap(gap(1 + i % 9))]));
    const { run, json } = game(test, files);
    assert.deepEqual(column(json('threads=7').levels, 'complete'), times(60, (i) => i % 9 < 5));
    assert.equal(run('threads=7').stdout, run('threads=1').stdout);
  });

  it('shows progress on a terminal, and erases it', (test) => {
    const { cwd } = game(test, { 'a.tmx': easy, 'b.tmx': easy });
    const { stdout } = spawnSync('script', ['-qec', `'${binary}' check threads=1`, '/dev/null'],
      { cwd, encoding: 'utf8' });
    assert.match(stdout, /Checked 0 of 2 levels.*Checked 1 of 2 levels/s);
    const screen = stdout.split('\r\n').map((line) => line.split('\r\x1b[K').at(-1));
    assertLike(screen, [/^ok +a\.tmx/, /^ok +b\.tmx/, '2 levels: 2 passed.', '']);
  });

  it('reads paths from the folder of the project file, and each file once', (test) => {
    const project = {
      ...baseProject,
      levels: ['../maps/*.tmx', './../maps//a.tmx'],
      character: 'hero.json',
      skip: './../maps/b.tmx',
    };
    const { cwd, json } = game(test, {
      'ci [x]/game.json': JSON.stringify(project),
      'ci [x]/hero.json': JSON.stringify(hero),
      'maps/a.tmx': easy,
      'maps/b.tmx': hard,
      'maps/folder.tmx/c.tmx': hard,
    });
    for (const path of ['ci [x]/game.json', `${cwd}/ci [x]/game.json`]) {
      assertLike(json(path),
        { status: 0, levels: [{ name: '../maps/a.tmx' }, { status: 'skipped' }] });
    }
  });

  it('reports each level that cannot be checked, and still checks the others', (test) => {
    const { cwd, run, json } = game(test, {
      'a.tmx': '<map><layer',
      'b.tmx': easy.replace('"Ground"', '"Floor"'),
      'c.tmx': tiledMap(gap(5), [], { tilesets: [{ firstgid: 1, source: 'gone.tsx' }] }),
      'd.tmx': easy.replace('"Door"', '"Gate"'),
      'f.tmx': easy,
      'g.tmx': hard,
    });
    symlinkSync('nowhere', `${cwd}/e.tmx`);
    assertLike(json(), {
      status: 1,
      errors: [],
      levels: [
        { status: 'error', error: { code: 'malformed' } },
        { status: 'error', error: { field: 'solid', detail: /"Ground", which is no layer/ } },
        { status: 'error', error: { detail: /gone\.tsx/ }, complete: undefined },
        { status: 'error', error: { field: 'exit', detail: /"Gate"/ } },
        { status: 'error', error: { detail: /cannot read e\.tmx: No such file/ } },
        { status: 'passed' },
        { status: 'failed' },
      ],
    });
    assert.match(run().stdout, /^ERROR +d\.tmx: exit is "Door".*1 passed, 1 failed, 5 not checked/ms);
  });

  it('prints warnings on stderr, and lists them in JSON', (test) => {
    const { run, json } = game(test, { 'a.tmx': easy }, { import: {} });
    assertLike(run(), { status: 0, stderr: /^arcd: a\.tmx: took the layers "Ground"[^\n]*\n$/ });
    assertLike(json().levels[0].warnings, [{ code: 'solids_guessed' }]);
  });
});

describe('the overrides of arcd check', () => {
  const passes = (test, project, level = hard) =>
    game(test, { 'a.tmx': level }, project).json().levels[0].status === 'passed';
  const withOverride = (override, project) => ({ ...project, overrides: { 'a.tmx': override } });

  it('change only the levels that they name, in the order of the file', (test) => {
    const { json } = game(test, { 'a1.tmx': hard, 'a2.tmx': hard, 'b.tmx': hard },
      { overrides: { 'a*': faster, 'a2.tmx': { character: { run_speed: 90 } } } });
    assert.deepEqual(json().statuses,
      { 'a1.tmx': 'passed', 'a2.tmx': 'failed', 'b.tmx': 'failed' });
  });

  it('merge objects at any depth, whatever the spelling or the shorthand', (test) => {
    // A flight of 1 s clears 110, and a body that is 20 wide clears 100.
    assert.ok(passes(test, withOverride({ character: { jump: { apexTime: 0.5 } } })));
    assert.ok(passes(test, withOverride({ character: { body: { width: 20 } } }),
      tiledMap(gap(6).with(4, ' P          D'))));
    assert.ok(!passes(test, withOverride({ character: { body: { height: 10 } } })));
  });

  it('remove a member with null, and replace a list or a place whole', (test) => {
    const character = { ...hero, air_jumps: [{ height: 48 }] };
    assert.ok(passes(test, { character }));
    assert.ok(!passes(test, withOverride({ character: { air_jumps: null } }, { character })));
    assert.ok(!passes(test, withOverride({ character: { air_jumps: [] } }, { character })));
    const reach = { exit: { x: 40, y: 70 } };
    assert.ok(passes(test, { reach }));
    assert.ok(!passes(test, withOverride({ reach: { exit: { name: 'Door' } } }, { reach })));
  });

  it('replace the whole character with one from a file', (test) => {
    const { json } = game(test,
      { 'a.tmx': hard, 'b.tmx': hard, 'plain.json': JSON.stringify(hero) },
      withOverride({ character: 'plain.json' }, { character: { ...hero, coyote_time: 0.2 } }));
    assert.deepEqual(json().statuses, { 'a.tmx': 'failed', 'b.tmx': 'passed' });
  });

  it('change the import', (test) => {
    const bridged = tiledMap(gap(6), [objects('Bridge', [box(64, 80, 96, 16)])]);
    assert.ok(!passes(test, {}, bridged));
    assert.ok(passes(test, withOverride({ import: { one_way: 'Bridge' } }), bridged));
  });
});

describe('arcd check on an LDtk project', () => {
  const levels = ['*.ldtk'];
  const world = ldtkProject(['One', gap(5)], ['Two', gap(6)], ['Three', gap(6)], ['Lab', gap(9)]);

  it('checks each level, and lets skip and overrides name one', (test) => {
    const { json } = game(test, { 'w#1.ldtk': world, 'x.ldtk': ldtkProject(['Lab', gap(1)]) },
      { levels, skip: ['w#1.ldtk#Lab'], overrides: { '*#Th*': faster } });
    const output = json();
    assert.deepEqual(Object.entries(output.statuses), [
      ['w#1.ldtk#One', 'passed'], ['w#1.ldtk#Two', 'failed'], ['w#1.ldtk#Three', 'passed'],
      ['w#1.ldtk#Lab', 'skipped'], ['x.ldtk#Lab', 'passed'],
    ]);
    assertLike(output.levels[1], { file: 'w#1.ldtk', level: 'Two' });
  });

  it('applies an override for the file to each of its levels', (test) => {
    const { json } = game(test, { 'w.ldtk': world }, { levels, overrides: { 'w.ldtk': faster } });
    assert.deepEqual(column(json().levels, 'complete'), [true, true, true, false]);
  });

  it('checks the other levels when the first one cannot be read', (test) => {
    const lost = ['Lost', { layerInstances: null, externalRelPath: 'w/Lost.ldtkl' }];
    const { json } = game(test, { 'w.ldtk': ldtkProject(lost, ['Two', gap(5)]) }, { levels });
    assertLike(json(), { status: 1, levels: [{ error: { detail: /Lost\.ldtkl/ } }, { complete: true }] });
  });

  it('checks the other files when a pattern names a level of a broken one', (test) => {
    const { json } = game(test, { 'w.ldtk': world.slice(0, 99), 'a.tmx': easy },
      { levels: ['w.ldtk', 'a.tmx'], skip: 'w.ldtk#Lab', overrides: { 'w.ldtk#Two': faster } });
    assert.deepEqual(json().statuses, { 'w.ldtk': 'error', 'a.tmx': 'passed' });
  });

  it('never gives one level the verdict of another with a confusing name', (test) => {
    const statusesOf = (...list) =>
      column(game(test, { 'w.ldtk': ldtkProject(...list) }, { levels }).json().levels, 'status');
    assert.deepEqual(statusesOf(['A', gap(5)], ['A', gap(6)]), ['passed', 'failed']);
    assert.deepEqual(statusesOf(['1', gap(5)], ['2', gap(6)], ['3', gap(5)], ['4', gap(6)]),
      ['passed', 'failed', 'passed', 'failed']);
    assert.deepEqual(statusesOf(['1.0', gap(5)], ['B', gap(6)]), ['passed', 'error']);
  });

  const { paths } = JSON.parse(readFileSync(`${root}api/openapi.json`, 'utf8'));
  const canJoin = paths['/level'].post.parameters.some(({ name }) => name === 'join');
  it('takes the file as one level if the import joins its rooms', { skip: !canJoin }, (test) => {
    const files = { 'w.ldtk': world };
    const namesWith = (project) => column(game(test, files, project).json().levels, 'name');
    assert.deepEqual(namesWith({ levels, import: { join: true } }), ['w.ldtk']);
    assert.deepEqual(namesWith({ levels, overrides: { 'w.ldtk': { import: { join: true } } } }),
      ['w.ldtk']);
    assert.equal(namesWith({ levels, import: { join: false } }).length, 4);
    const oneRoom = { levels, overrides: { 'w.ldtk#Two': { import: { join: true } } } };
    assertLike(game(test, files, oneRoom).json().errors, [{ detail: /applies to a whole file/ }]);
  });
});

describe('the pictures of arcd check', () => {
  it('are those of arcd reach, in a folder that is relative to the working directory', (test) => {
    const { cwd, json } = game(test, {
      'game/arcd.json': JSON.stringify({ ...baseProject, levels: 'maps/*.tmx' }),
      'game/maps/a.tmx': easy,
      'game/maps/b.tmx': hard,
    });
    const { levels } = json('game/arcd.json', 'pictures=out');
    assert.deepEqual(column(levels, 'picture'), ['maps_a.tmx.svg', 'maps_b.tmx.svg']);
    for (const { file, picture } of levels) {
      const { stdout } = runArcd(['reach', `game/${file}`, 'solid=Ground', 'exit=Door',
        `character=${JSON.stringify(hero)}`, 'format=svg'], { cwd });
      assert.match(stdout, /^<svg/);
      assert.equal(readFileSync(`${cwd}/out/${picture}`, 'utf8'), stdout);
    }
  });

  it('stay in their folder and apart from each other, and names stay text', (test) => {
    const names = ['../../../up', 'a/b', 'a_b', 'A_B', 'a_b~2', 'a_b', '"\\\x1b[2J\nok\u009b', '地下',
      `${'é'.repeat(200)}1`, `${'é'.repeat(200)}2`];
    const { cwd, run, json } = game(test,
      { '-w.ldtk': ldtkProject(...names.map((name) => [name, gap(5)])) }, { levels: '*.ldtk' });
    const { levels, status } = json('pictures=out');
    assert.deepEqual([status, column(levels, 'level')], [0, names]);
    const pictures = column(levels, 'picture');
    assert.deepEqual(readdirSync(`${cwd}/out`).sort(), pictures.toSorted());
    assert.equal(new Set(pictures.map((name) => name.toLowerCase())).size, names.length);
    for (const name of pictures) assert.match(name, /^_w\.ldtk_[\p{L}\d_.~-]+\.svg$/u);
    assert.deepEqual(readdirSync(cwd).sort(), ['-w.ldtk', 'arcd.json', 'out']);

    const lines = run().stdout.split('\n');
    assert.equal(lines.length, names.length + 2);
    assert.doesNotMatch(lines.join(''), /\p{Cc}/u);
  });

  it('replace old files without following a link, and leave none that is stale', (test) => {
    const { cwd, run } = game(test, { 'a.tmx': easy, 'b.tmx': '<', 'out/b.tmx.svg': 'old' });
    writeFileSync(`${cwd}/precious`, 'kept');
    symlinkSync('../precious', `${cwd}/out/a.tmx.svg`);
    run('pictures=out');
    assert.equal(readFileSync(`${cwd}/precious`, 'utf8'), 'kept');
    assert.match(readFileSync(`${cwd}/out/a.tmx.svg`, 'utf8'), /^<svg/);
    assert.ok(!existsSync(`${cwd}/out/b.tmx.svg`));
  });

  it('give an error if they cannot be written', (test) => {
    const { cwd, run } = game(test, { 'a.tmx': easy });
    assertLike(run('pictures=a.tmx'), { status: 1, stderr: /pictures: .*a\.tmx: Not a directory/ });
    mkdirSync(`${cwd}/out/a.tmx.svg`, { recursive: true });
    assertLike(run('pictures=out'), { status: 1, stdout: /^ERROR.*cannot write out\/a\.tmx\.svg/ });
  });
});

describe('optional names in arcd check', () => {
  const files = { 'a.tmx': tiledMap(gap(5, 'c')), 'b.tmx': tiledMap(gap(5, ' xq')) };
  const errorsOf = (test, project, more = files) => game(test, more, project).json().errors;

  it('may be absent from some levels', (test) => {
    const { run, json } = game(test, files,
      { import: { solid: 'Ground,Things:crate?' }, reach: { exit: 'Door', goals: 'Coin?' } });
    assertLike(run(), { status: 0, stderr: '', stdout: /2 of 2 goals.*\n.*1 of 1 goal/ });
    assertLike(json(), { levels: [{ report: /2 of 2 surfaces/ }, { report: /of 4 surfaces/ }] });
  });

  it('are an error if they are absent from every level, in whichever field', (test) => {
    const { run, json } = game(test, files, {
      import: { solid: 'Ground, Things:crate?, Things:crat?', hazard: 'Spikes?:big' },
      reach: {
        exit: 'Door,Flag?',
        goals: ['Coin?', { name: 'Coin?,Con?' }, { name: 'Label?', x: 8, y: 70 }],
        springs: { at: 'Pad?', height: 9 },
      },
    });
    assertLike(json(), {
      status: 1,
      statuses: { 'a.tmx': 'passed', 'b.tmx': 'passed' },
      errors: [
        { field: 'import.solid', detail: /"Things:crat\?", which is absent from every level/ },
        { field: 'import.hazard', detail: /"Spikes\?:big"/ },
        { field: 'reach.goals', detail: /"Con\?"/ },
        { field: 'reach.exit', detail: /"Flag\?"/ },
        { field: 'reach.springs', detail: /"Pad\?"/ },
      ],
    });
    assertLike(run(), { status: 1, stderr: /^arcd: import\.solid names "Things:crat\?"/ });
  });

  it('are told apart even when a level lacks more than its warning can list', (test) => {
    const layers = times(60, (i) => `A_long_layer_name_${i}`);
    const maps = Object.fromEntries([0, 1].map((half) => [`${half}.tmx`,
      tiledMap(gap(5), layers.filter((_, i) => i % 2 === half).map((name) => objects(name, [])))]));
    const solid = ['Ground', ...layers.map((name) => `${name}?`)].join();
    assert.deepEqual(errorsOf(test, { import: { solid } }, maps), []);
    assertLike(errorsOf(test, { import: { solid: `${solid},Typo?`, ladder: 'Vine?' } }, maps),
      [{ detail: /"Typo\?"/ }, { detail: /"Vine\?"/ }]);
  });

  it('count only in the levels that are checked with them', (test) => {
    const reach = { exit: 'Door', goals: 'Coin?' };
    assert.equal(errorsOf(test, { reach, skip: 'a.tmx' }).length, 1);
    assert.equal(errorsOf(test, { overrides: { 'b.tmx': { reach } } }).length, 1);
    assert.equal(errorsOf(test, { overrides: { 'a.tmx': { reach } } }).length, 0);
    // The coin may be in the level that cannot be read.
    assert.equal(errorsOf(test, { reach }, { ...files, 'a.tmx': '<' }).length, 0);
  });

  it('do not include real names that end in a question mark', (test) => {
    const level
      = tiledMap(gap(5, 'q'), [objects('Why?', [box(32, 64, 8, 8, { name: 'Go, go?' })])]);
    const { json } = game(test, { 'a.tmx': level, 'b.tmx': level.replace('"Things"', '"More"') }, {
      import: { solid: 'Ground', markers: 'Why?,Things?,More?' },
      reach: { exit: 'Door', goals: ['What?', 'Go, go?'] },
    });
    assertLike(json(), { status: 0, levels: times(2, () => ({ report: /3 of 3 goals/ })) });
  });

  it('never let a level pass that lacks its exit, its start or all of its goals', (test) => {
    const firstWith = (reach) => game(test, files, { reach }).json().levels[1];
    assertLike(firstWith({ exit: 'Coin?' }), { status: 'error', error: { field: 'exit' } });
    assertLike(firstWith({ exit: 'Door', start: 'Coin?' }), { error: { field: 'start' } });
    for (const reach of [{ goals: 'Coin?' }, {}]) {
      assertLike(firstWith(reach), { status: 'error', error: { detail: /nothing to prove/ } });
    }
  });

  it('are not taken to be absent from a level that has too many markers to list', (test) => {
    const coins = objects('Coins', times(10_001, () => box(500, 0, 8, 8, { name: 'Coin' })));
    const { json } = game(test, { ...files, 'b.tmx': tiledMap(gap(5), [coins]) },
      { reach: { start: [8, 80], exit: [40, 70], goals: 'Coin?' } });
    assertLike(json().levels, [{ status: 'passed' }, { error: { field: 'markers' } }]);
  });
});
