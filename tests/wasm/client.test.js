// Tests the client's calls with each backend: the service, the module, and the module in workers.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { sideScroller } from '../bench/reach.js';
import { RUNNER } from '../reach/levels.js';
import { requestTo, solvers } from '../release/requests.js';
import { seeded, times } from '../support/random.js';
import { root } from '../support/service.js';
import { assertLike, withService } from '../support/suite.js';
import {
  ArcdError, buildFolder, createClient, loadArcd, moduleBytes, rawModule,
} from './module.js';

const caveFile = readFileSync(`${root}api/examples/cave.tmx`);
const hero = JSON.parse(readFileSync(`${root}api/examples/hero.json`));

const FLOOR = { solids: [{ x: -50, y: -3, width: 100, height: 2 }] };
/** This jump falls 4 from its apex to FLOOR, with gravity 24. */
const HOP = { height: 3, apex_time: 0.5 };
const HOP_REPLY = { outcome: 'landed', duration: 0.5 + Math.sqrt(8 / 24) };

/** Returns a check for `assert.rejects` or `assert.throws`. */
const arcdError = (expected) => (error) => {
  assert.ok(error instanceof ArcdError, String(error));
  assertLike(error, expected);
  return true;
};

/** Resolves to the result of a call, or to its problem. */
const outcomeOf = (call) => call.catch((error) => error.problem ?? Promise.reject(error));

withService('the client', (service) => {
  const backends = {
    'the service': () => createClient(service.url),
    'the module': () => loadArcd(),
    'workers': () => loadArcd({ worker: true }),
  };
  for (const [name, connect] of Object.entries(backends)) {
    describe(`with ${name}`, () => {
      let arcd;
      before(async () => (arcd = await connect()));
      after(() => arcd.close?.());

      it('has every method of the HTTP client', async () => {
        const http = createClient(service.url);
        for (const key of Object.keys(http)) assert.equal(typeof arcd[key], typeof http[key], key);
        for (const key of ['engines', 'health', 'openapi']) {
          assert.deepEqual(await arcd[key](), await http[key]());
        }
        const request = { character: hero, engine: 'phaser' };
        assert.deepEqual(await arcd.controller(request), await http.controller(request));
      });

      it('imports text, bytes, a Blob and a set of files', async () => {
        const { solids } = await service.solve('/level', caveFile);
        const padded = Buffer.concat([Buffer.from('xx'), caveFile]);
        const files = [String(caveFile), padded.subarray(2), new Uint8Array(caveFile).buffer,
          new Blob([caveFile]), { files: { 'cave.tmx': String(caveFile) } }];
        for (const file of files) assert.deepEqual((await arcd.level(file)).solids, solids);
      });

      it('answers in an open level as it does with the level in the request', async () => {
        const cave = await arcd.level(caveFile);
        const level = await arcd.open(cave);
        const from = { origin: [60, 40], snap: 'floor' };
        const [jump, game] = [{ ...from, character: hero }, { character: hero, exit: 'Door' }];
        const play = { character: hero, inputs: [{ stick: 1, frames: 40 }] };
        for (const [method, ...args] of [
          ['jump', jump], ['bounce', { ...from, distance: 9, duration: 1, peak_height: 5 }],
          ['scatter', { ...from, scatter: { count: 2, max_distance: 9 }, duration: 1 }],
          ['throw', { ...from, velocity: [40, -90], gravity: 300 }],
          ['aim', { ...from, target: [90, 60], gravity: 300 }], ['play', play], ['reach', game],
          ['reachSvg', game], ['csv', 'jump', jump], ['svg', 'jump', jump], ['svg', 'play', play],
        ]) {
          const whole = [...args.slice(0, -1), { ...args.at(-1), level: cave }];
          assert.deepEqual(await level[method](...args), await arcd[method](...whole), method);
        }

        // The open level wins over any other, and a refusal stays in its place in a batch.
        const expected = await arcd.jump({ ...jump, level: cave });
        assert.deepEqual(await level.jump({ ...jump, level: FLOOR }), expected);
        for (const batch of [
          [jump, { ...jump, level: FLOOR }, { ...jump, height: -1 }],
          { defaults: { ...jump, level: FLOOR }, items: [{}, { level: FLOOR }, { height: -1 }] },
        ]) {
          const replies = await level.batch('jump', batch);
          assert.deepEqual(replies.slice(0, 2), [expected, expected]);
          arcdError({ field: 'height' })(replies[2]);
        }
      });

      it('does so for random requests and levels too', async () => {
        const random = seeded(1);
        let opened = 0;
        for (const path of times(300, () => random.pick(solvers))) {
          const request = { ...requestTo(random, path), format: undefined };
          const { level, ...rest } = request;
          const open = level?.solids && await outcomeOf(arcd.open(level));
          if (!open?.close) continue;
          const method = path.slice(1);
          assert.deepEqual(await outcomeOf(open[method](rest)),
            await outcomeOf(arcd[method](request)), JSON.stringify(request));
          open.close();
          opened++;
        }
        assert.ok(opened > 100);
      });

      it('keeps a level as it was when it was opened', async () => {
        const shapes = structuredClone(FLOOR);
        const opening = arcd.open(shapes);
        shapes.solids.length = 0;
        assertLike(await (await opening).jump(HOP), HOP_REPLY);
      });

      it('gives an ArcdError for each mistake, and works afterwards', async () => {
        const [level, closed] = [await arcd.open(FLOOR), await arcd.open(FLOOR)];
        const early = closed.jump(HOP);
        closed.close();
        closed.close();
        assertLike(await early, HOP_REPLY);
        const flat = { x: 0, y: 0, width: 1 };
        for (const [call, expected] of [
          [() => level.jump({ ...HOP, height: NaN }), { status: 422, field: 'height' }],
          [() => level.jump({ hieght: 3 }), { code: 'unknown_field' }],
          [() => level.jump(), { code: 'missing' }],
          [() => level.jump('high'), { code: /invalid|malformed/ }],
          [() => level.jump({ ...HOP, origin: [0, -1.5] }), { nearest: { x: 0, y: -1 } }],
          [() => arcd.open({ solids: [flat] }), { code: 'missing', field: /^level.solids.0/ }],
          [() => arcd.open({ ...FLOOR, markers: [{ x: 'a' }] }), { field: /^level.markers.0/ }],
          [() => arcd.open({ grid: { rows: ['?'], tile_size: 1, legend: { a: 'solid' } } }),
            { problem: { row: 1, column: 1 } }],
          [() => arcd.open(), { field: 'level.solids' }],
          [() => arcd.open(String(caveFile)), { field: 'level' }],
          [() => arcd.level('<map'), { status: 400 }],
          [() => closed.jump(HOP), { code: 'closed', status: 0 }],
          [() => level.jump({ height: 3, apex_time: 60, fps: 10000 }), { code: 'limit' }],
          [() => level.batch('jump', times(1001, () => HOP)), { code: 'limit' }],
          [() => arcd.jump({ name: 'x'.repeat(4 << 20) }), { code: 'too_large', status: 413 }],
          [() => arcd.open({ solids: times(2e5, () => flat) }), { code: 'too_large' }],
        ]) {
          await assert.rejects(call, arcdError(expected), String(call));
          assertLike(await level.jump(HOP), HOP_REPLY);
        }
      });

      it('rejects an aborted call with the reason', async () => {
        const reason = new Error('no longer wanted');
        await assert.rejects(arcd.jump(HOP, { signal: AbortSignal.abort(reason) }), reason);
      });
    });
  }

  it('sends a service only the members of an open level that the route reads', async () => {
    const members = [];
    const arcd = createClient(service.url, {
      fetch(url, init) {
        members.push(Object.keys(JSON.parse(init.body).level ?? {}).sort().join(' '));
        return fetch(url, init);
      },
    });
    const level = await arcd.open(await service.solve('/level', caveFile));
    await level.jump({ character: hero, origin: [60, 40], snap: 'floor' });
    await level.play({ character: hero, inputs: [] });
    assert.deepEqual(members.slice(1), ['bounds hazards solids version y_axis',
      'bounds hazards ladders markers solids version y_axis']);
  });
});

describe('the module', () => {
  it('is at most 600 kB gzipped', (test) => {
    const { length } = gzipSync(moduleBytes);
    test.diagnostic(`${length} bytes`);
    assert.ok(length <= 600e3);
  });

  it('has synchronous calls', async () => {
    const { sync } = await loadArcd();
    const level = sync.open(FLOOR);
    assertLike(level.sync.jump(HOP), HOP_REPLY);
    assert.equal(sync.level(caveFile).source, 'tiled');
    assert.throws(() => sync.level(new Blob([caveFile])), arcdError({ message: /Blob/ }));
    assert.throws(() => level.sync.jump({}), arcdError({ code: 'missing' }));
    level.close();
    assert.throws(() => level.sync.jump(HOP), arcdError({ code: 'closed' }));
  });

  it('parses each reply to exactly what JSON.parse gives', async () => {
    const [{ sync }, raw, random] = [await loadArcd(), rawModule(), seeded(2)];
    const far = (i) => ({ ...HOP, horizontal_speed: -(7 ** i), origin: [9 ** i, -i], decimals: i });
    const requests = [...times(10, (i) => ['/jump', far(i)]), ['/jump', { ...HOP, fps: 5000 }],
      ['/jump', { ...HOP, horizontal_speed: 1e9, apex_time: 9 }],
      ...times(3000, () => random.pick(solvers))
        .map((path) => [path, { ...requestTo(random, path), format: undefined }])];
    let frames = 0;
    for (const [path, request] of requests) {
      const { status, text } = raw(path, JSON.stringify(request));
      if (status !== 200 || text[0] !== '{') continue;
      const reply = sync[path.slice(1)](request);
      assert.deepEqual(reply, JSON.parse(text));
      frames += reply.frames?.length ?? 0;
    }
    assert.ok(frames > 10_000);
  });

  it('keeps its open levels after a call that overflows the stack', async () => {
    const level = (await loadArcd()).sync.open(FLOOR);
    let interrupted = 0;
    // This calls at every depth on the way back from an overflow, until the call has enough room.
    (function descend() {
      try {
        descend();
      } catch {
        try {
          level.sync.jump(HOP);
        } catch (error) {
          interrupted += error.code === 'unreachable';
          throw error;
        }
      }
    })();
    assert.ok(interrupted > 0);
    assertLike(level.sync.jump(HOP), HOP_REPLY);
  });

  it('loads from a path, a URL or bytes, and says why it cannot', async () => {
    const path = `${buildFolder}/wasm/arcd.wasm`;
    for (const wasm of [path, `file://${path}`, new URL(`file://${path}`), moduleBytes]) {
      assert.equal((await (await loadArcd({ wasm })).jump(HOP)).gravity, -24);
    }
    for (const [wasm, message] of [[`${path}.gone`, /ENOENT/], [caveFile, /magic/]]) {
      await assert.rejects(loadArcd({ wasm }), arcdError({ code: 'unreachable', message }));
    }
  });

  for (const worker of [false, true]) {
    it(`refuses calls after close, with worker: ${worker}`, async () => {
      const arcd = await loadArcd({ worker });
      const level = await arcd.open(FLOOR);
      arcd.close();
      await assert.rejects(arcd.jump(HOP), arcdError({ code: 'closed' }));
      await assert.rejects(level.jump(HOP), arcdError({ code: 'closed' }));
      level.close();
    });
  }
});

describe('the workers', () => {
  const { level: longLevel, ...places } = sideScroller(seeded(1), 8000);
  const longSearch = { ...places, character: { ...RUNNER, air_jumps: [{ height: 52 }] } };

  it('answer quick calls during a search, and stop the search when it is aborted', async () => {
    const arcd = await loadArcd({ worker: true });
    const [level, floor] = [await arcd.open(longLevel), await arcd.open(FLOOR)];
    const shortSearch = { character: { jump: HOP, run_speed: 4 }, start: [0, -1], exit: [9, 0] };
    assert.equal((await floor.reach(shortSearch)).complete, true);

    const stop = new AbortController();
    const searches = times(2, () => level.reach(longSearch, { signal: stop.signal }));
    const waiting = floor.reach(shortSearch);
    assertLike(await floor.jump(HOP), HOP_REPLY);
    stop.abort();
    for (const search of searches) await assert.rejects(search, { name: 'AbortError' });
    // The new worker has to open this level again.
    assert.equal((await waiting).complete, true);

    // A search that went on would use as much CPU time as passes.
    await sleep(300);
    const { user } = process.cpuUsage();
    await sleep(500);
    assert.ok(process.cpuUsage().user - user < 50_000);
    arcd.close();
  });

  it('fail the calls that `close` cuts short', async () => {
    const arcd = await loadArcd({ worker: true });
    const searches = times(2, () => arcd.reach({ ...longSearch, level: longLevel }));
    await arcd.health();
    arcd.close();
    await Promise.all(searches.map((call) => assert.rejects(call, arcdError({ code: 'closed' }))));
  });

  it('let Node.js exit without `close`', () => {
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', `
      const { loadArcd } = await import('./wasm/node.js');
      const arcd = await loadArcd({ worker: true });
      console.log((await arcd.jump({ height: 3, apex_time: 0.5 })).gravity);`,
    ], { cwd: `${buildFolder}/wasm/package`, encoding: 'utf8', timeout: 60_000 });
    assert.deepEqual([status, stdout], [0, '-24\n'], stderr);
  });
});
