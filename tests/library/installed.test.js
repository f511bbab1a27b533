// Tests the library's files as `make install` and the Debian package leave them: what they export
// and need, and that C and C++ programs build against them and run cleanly.
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { readSource, run, scratchFolder } from '../shipping/support.js';
import { build, CPP, EXAMPLES, installWithMake, LINKS, unpackPackage } from './support.js';

const VALGRIND = ['valgrind', '--quiet', '--error-exitcode=9'];
const MEMCHECK = [...VALGRIND, '--leak-check=full', '--errors-for-leak-kinds=all'];
const HELGRIND = [...VALGRIND, '--tool=helgrind'];

const declared = [...readSource('api/arcd.h').matchAll(/^(?!static|typedef)\w.*?(arcd_\w+)\(/gm)]
  .map((match) => match[1]).sort();
const symbols = (...args) =>
  run('nm', ['--defined-only', '--just-symbols', ...args]).trim().split('\n').sort();
const needs = (file) => run('readelf', ['--dynamic', file]).match(/(?<=NEEDED.*\[)[^\]]+/g).join();

const buildGame = (installed, link) =>
  build(installed, readSource('tests/library/game.c'), { link, flags: '-pthread -lm' });

for (const [way, install] of [['make install', installWithMake], ['the package', unpackPackage]]) {
  describe(`the library from ${way}`, () => {
    let installed;
    before(() => (installed = install()));

    it('exports the functions of the header, and nothing else', () => {
      assert.ok(declared.includes('arcd_call'));
      assert.deepEqual(symbols('--dynamic', `${installed.libdir}/libarcd.so`), declared);
      assert.deepEqual(symbols('--extern-only', `${installed.libdir}/libarcd.a`), declared);
    });

    it('has a soname and a version, and does not need libmicrohttpd', () => {
      const library = `${installed.libdir}/libarcd.so`;
      const ask = (...args) => run('pkg-config', [...args, 'arcd'], installed).trim();
      assert.match(run('readelf', ['--dynamic', library]), /SONAME.*\[libarcd\.so\.0\]/);
      assert.equal(ask('--modversion'), process.env.ARCD_VERSION);
      assert.doesNotMatch(`${needs(library)} ${ask('--static', '--libs')}`, /microhttpd/);
    });

    for (const link of Object.keys(LINKS)) {
      it(`runs a C program with ${link} linking, clean under Memcheck and Helgrind`, () => {
        const game = buildGame(installed, link);
        assert.equal(needs(game.path).includes('libarcd.so.0'), link === 'shared');
        for (const tool of [MEMCHECK, HELGRIND]) {
          assert.equal(game.run(tool, { LC_ALL: 'C' }), '0.5 ok\n');
        }
      });

      it(`runs a C++ program with ${link} linking, clean under Memcheck and Helgrind`, () => {
        const game = build(installed, readSource('tests/library/game.cpp'),
          { link, compiler: CPP, flags: '-pthread' });
        // A jump lasts 2·√(2h / 8) = √h seconds, at 3 a second.
        for (const tool of [MEMCHECK, HELGRIND]) {
          assert.equal(game.run(tool),
            '3.000000\n6.000000\n9.000000\nheight must be above 0, not -1\n');
        }
      });
    }
  });
}

describe('the installed library', () => {
  let installed;
  before(() => (installed = installWithMake()));

  // Turkish also has its own lower case of the letter I.
  for (const locale of ['de_DE', 'tr_TR']) {
    it(`gives the same answers in ${locale}, and leaves the game its decimal comma`, () => {
      const folder = scratchFolder();
      run('localedef', ['-i', locale, '-f', 'UTF-8', `${folder}/${locale}.UTF-8`]);
      const variables = { LOCPATH: folder, LC_ALL: `${locale}.UTF-8` };
      assert.equal(buildGame(installed, 'shared').run([], variables), '0,5 ok\n');
    });
  }

  it('runs each example of its page, with the output that the page shows', () => {
    assert.ok(EXAMPLES.length >= 6);
    for (const { source, output } of EXAMPLES) {
      assert.equal(build(installed, source).run(MEMCHECK), output, source);
    }
  });

  it('works in a game that is built with -ffast-math', () => {
    const [{ source, output }] = EXAMPLES;
    assert.equal(build(installed, source, { flags: '-O2 -ffast-math' }).run(), output);
  });

  it('links statically into a shared library, such as a plug-in for an engine', () => {
    const flags = '-shared -fPIC -Wl,--no-undefined';
    const { path } = build(installed, EXAMPLES[0].source, { link: 'static', flags });
    assert.ok(symbols('--dynamic', path).includes('arcd_solve_jump'));
  });
});
