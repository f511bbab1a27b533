// Tests the client as users get it: packed by npm, installed in an empty folder, type-checked and
// run.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { advancedPlays, advancedSearches } from '../../support/advanced.js';
import { root } from '../../support/service.js';
import { assertLike, withService } from '../../support/suite.js';
import { box } from '../../tiled/maps.js';
import { tiledMap } from '../maps.js';

withService('the packed client', (service) => {
  const folder = mkdtempSync(join(tmpdir(), 'arcd-client-'));
  const installed = join(folder, 'node_modules/arcd-client');

  // This must not block, or `fetch` would miss that the service has closed an idle connection.
  const run = (command, ...args) => new Promise((resolve, reject) => {
    execFile(command, args, { cwd: folder }, (error, stdout, stderr) =>
      (error ? reject(new Error(stdout + stderr, { cause: error })) : resolve(stdout.trim())));
  });
  const compile = (file) => run(`${root}tests/node_modules/.bin/tsc`,
    '--strict', '--module', 'nodenext', '--target', 'es2022', file);

  before(async () => {
    await writeFile(join(folder, 'package.json'), '{"type": "module"}');
    const tarball = await run('npm', 'pack', '--silent', `${root}api/client`);
    await run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);
  });
  after(() => rmSync(folder, { recursive: true }));

  it('has no dependencies, and is the file that the service serves', async () => {
    const packages = readdirSync(join(folder, 'node_modules')).filter((name) => name[0] !== '.');
    assert.deepEqual(packages, ['arcd-client']);
    const served = await service.send('/client.js');
    assert.equal(readFileSync(join(installed, 'client.js'), 'utf8'), served.text);
  });

  it('type-checks and runs against the service', async () => {
    copyFileSync(new URL('consumer.ts', import.meta.url), join(folder, 'consumer.ts'));
    copyFileSync(`${root}api/examples/hero.json`, join(folder, 'hero.json'));
    await compile('consumer.ts');
    const consumer = await import(pathToFileURL(join(folder, 'consumer.js')));
    assertLike(await consumer.run(service.url, tiledMap({ Walls: [[0, 160, 320, 32]] })), {
      quarter: { x: 1, y: 2.25, vx: 4, vy: 6 },
      reachable: [false],
      floor: 160,
      arrival: 8,
      angles: [15, 75],
      code: 'missing',
    });
    const onFloor = { x: 20, y: 32 };
    assert.deepEqual(await consumer.hover(service.url),
      { origins: [onFloor, onFloor, onFloor], height: 1, nearest: onFloor });
    // The gap of 120 is 40 more than the jump covers, and the dash adds 60.
    assert.deepEqual(await consumer.prove(service.url, {
      solids: [box(0, -10, 100, 10), box(220, -10, 200, 10)],
      markers: [box(10, 0, 8, 8, { name: 'Player' }), box(50, 0, 8, 8, { name: 'RedKey' }),
        box(300, 0, 8, 200, { name: 'RedDoor' }), box(380, 0, 8, 8, { name: 'Exit' })],
    }), {
      outcome: 'finished', moves: ['dash'], hasDashPath: true,
      keys: ['RedKey'], opened: ['RedDoor'],
    });
  });

  it('declares exactly what it exports', async () => {
    const names = Object.keys(await import(pathToFileURL(join(installed, 'client.js'))));
    await writeFile(join(folder, 'exports.ts'), `import * as client from 'arcd-client';
      export const all: Record<keyof typeof client, 0> = { ${names.map((n) => `${n}: 0`)} };`);
    await compile('exports.ts');
  });

  it('declares exactly the request fields of the OpenAPI document', async () => {
    const { schemas } = (await service.send('/openapi.json')).body.components;
    const lines = ['JumpRequest', 'BounceRequest', 'ThrowRequest', 'AimRequest'].map((type) => {
      // `format` is left out, because the client has separate methods for CSV and SVG.
      const fields = { ...schemas.CommonRequest.properties, ...schemas[type].properties };
      const names = Object.keys(fields).filter((name) => name !== 'format')
        .map((name) => `${name}: 0`);
      return `export const all${type}: Record<keyof Api.${type}, 0> = { ${names} };`;
    });
    await writeFile(join(folder, 'requests.ts'),
      ['import type * as Api from "arcd-client";', ...lines].join('\n'));
    await compile('requests.ts');
  });

  it('declares real replies, with no field missing or left over', async () => {
    const map = tiledMap({ Walls: [[0, 160, 320, 32], [60, 0, 8, 160]] });
    const level = await service.solve('/level', map);
    const shared = { level, origin: [20, 160], fps: 5 };
    const replies = {
      'Level': level,
      'Engine[]': (await service.send('/engines')).body.engines,
      'Problem': (await service.post('/jump', { height: 3, gravity: 9, landing_height: 4 })).body,
      'JumpReply': await service.solve('/jump', {
        ...shared, height: 40, apex_time: 0.5, horizontal_speed: 90, min_height: 9,
        events: [{ time: 0.6, height: 9 }], engine: 'cannon',
      }),
      'BounceReply': await service.solve('/bounce',
        { ...shared, distance: 20, duration: 4, profile: 'classic' }),
      'ControllerReply': await service.solve('/controller',
        { character: { jump: { g: 9, v0: 4 }, run_speed: 1 }, engine: 'unity' }),
      'ReachReply': await service.solve('/reach', {
        level, character: { jump: { g: 900, v0: 400 }, run_speed: 99 }, start: [20, 160],
        goals: [[40, 150], [30, -200]], exit: [10, 60], separate_runs: true,
      }),
      'ReachReply[]': await service.solve('/reach', advancedSearches),
      'PlayReply[]': await service.solve('/play', advancedPlays),
      'BurstReply': await service.solve('/bounce',
        { origin: [1, 2, 3], scatter: { count: 2, max_distance: 5 }, duration: 1, language: 'c' }),
      'AimReply[]': await service.solve('/aim', [{ target: [3, 0, 4], engine: 'cannon', fps: 2 }]),
      'ThrowReply[]': await service.solve('/throw',
        [{ level, up_axis: 'z', origin: [20, 20, 0], velocity: [90, 0, 9], frames: false }]),
      'ThrowReply': await service.solve('/throw', { ...shared, velocity: [30, -20] }),
      'AimReply': await service.solve('/aim', { ...shared, target: [100, 160], engine: 'rapier' }),
    };
    await writeFile(join(folder, 'replies.ts'), [
      'import type * as Api from "arcd-client";',
      ...Object.entries(replies).map(([type, reply], i) =>
        `export const reply${i}: Api.${type} = ${JSON.stringify(reply, null, 1)};`),
    ].join('\n'));
    await compile('replies.ts');
  });
});
