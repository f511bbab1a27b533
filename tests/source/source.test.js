// Tests the structure of the source: which modules may depend on which, and that the generated
// files are up to date.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, it } from 'node:test';
import { binary, root } from '../support/service.js';

const run = (command, ...args) => execFileSync(command, args, { cwd: root, encoding: 'utf8' });

/**
 * The folders of src, from the top layer to the bottom one. A file may use only files in its own
 * folder or in a lower layer.
 */
const LAYERS = [
  ['.', 'make'], ['cli'], ['http', 'library', 'wasm'], ['routes'], ['request'], ['reply'],
  ['level', 'controller', 'reach'], ['play'],
  ['level/tiled', 'level/ldtk', 'level/grid', 'level/meaning'], ['level/solids'], ['level/files'],
  ['level/model'], ['text'],
  ['core/play'],
  ['core/engine'], ['core/jump', 'core/throw'], ['core/collision'], ['core/trajectory'],
  ['core/base'],
];

/**
 * Returns a map from each module to the set of modules that it includes or links to. A module is a
 * .c file with its header, and is named by its path below src without the extension.
 */
function findDependencies() {
  const files = run('find', 'src', '-name', '*.[ch]').trim().split('\n');
  const uses = new Map(files.map((file) => [file.slice(4, -2), new Set()]));
  for (const file of files) {
    for (const [, used] of readFileSync(root + file, 'utf8').matchAll(/#include "(.*)\.h"/g)) {
      uses.get(file.slice(4, -2)).add(used);
    }
  }
  const objects = files.filter((file) => file.endsWith('.c'))
    .map((file) => `${dirname(binary)}/${file.slice(0, -1)}o`);
  const listing = run('nm', '-A', '-g', ...objects);
  const symbols = [...listing.matchAll(/.*\/src\/(.*)\.o:.* (\w) (arc_\w+)/g)];
  // nm marks a symbol with U where an object file uses it without defining it.
  const definedIn = new Map(symbols.filter(([, , kind]) => kind !== 'U')
    .map(([, module, , name]) => [name, module]));
  for (const [, module, , name] of symbols) uses.get(module).add(definedIn.get(name) ?? module);
  for (const [module, used] of uses) used.delete(module);
  return uses;
}

describe('the source', () => {
  it('has no module that depends on another folder in the same or a higher layer', () => {
    const layerOf = (module) => LAYERS.findIndex((layer) => layer.includes(dirname(module)));
    for (const [module, used] of findDependencies()) {
      assert.ok(layerOf(module) >= 0, `the folder of ${module} is in no layer`);
      for (const other of used) {
        assert.ok(dirname(other) === dirname(module) || layerOf(other) > layerOf(module),
          `${module} uses ${other}`);
      }
    }
  });

  it('has no dependency cycles between modules', () => {
    const uses = findDependencies();
    const done = new Set();
    const visit = (module, path) => {
      assert.ok(!path.includes(module), [...path, module].join(' → '));
      if (!done.has(module)) for (const used of uses.get(module)) visit(used, [...path, module]);
      done.add(module);
    };
    for (const module of uses.keys()) visit(module, []);
    // One known dependency shows that the graph is not empty by mistake.
    assert.ok(uses.get('core/jump/path').has('core/collision/mover'));
  });

  it('can include all of its headers in one file', () => {
    const headers = run('find', 'src', '-name', '*.h').trim().split('\n').sort();
    const libraries = run('pkg-config', '--cflags', 'libmicrohttpd', 'libcjson', 'expat');
    const flags = ['-std=c11', '-D_GNU_SOURCE', '-Isrc', '-Iapi', '-Wredundant-decls', '-Werror',
      ...libraries.match(/\S+/g) ?? [], '-fsyntax-only', '-x', 'c', '-'];
    const compile = (paths, more = '') => spawnSync('cc', flags, {
      cwd: root,
      encoding: 'utf8',
      input: paths.map((path) => `#include "${path}"\n`).join('') + more,
    });
    for (const order of [headers, headers.toReversed()]) {
      const { status, stderr } = compile(order);
      assert.equal(status, 0, stderr);
    }
    assert.match(compile(headers, 'struct arc_vec2 { int x; };').stderr, /redefinition/);
  });

  it('has generated schemas, types and docs tables that match the field tables', () => {
    const tables = run(`${dirname(binary)}/describe`);
    const check = (input) => spawnSync(process.execPath, ['src/make/generate/main.js', '--check'],
      { cwd: root, input, encoding: 'utf8' });
    const { status, stderr } = check(tables);
    assert.equal(status, 0, stderr);

    // The check must notice a changed description in each file that holds it.
    const changed = check(tables.replace('"about":"Terminal velocity."', '"about":"Changed."'));
    assert.equal(changed.status, 1);
    assert.deepEqual(changed.stderr.match(/^\S+/gm),
      ['api/openapi.json', 'api/client/client.d.ts', 'docs/feel.md']);
  });
});
