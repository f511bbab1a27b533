// Tests each export of the JavaScript client.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ArcdError, createClient, latest, pointAt } from '../../../api/client/client.js';
import { assertLike, withService } from '../../support/suite.js';
import { slabs, tiledFloor } from '../maps.js';

const JUMP_REQUEST = { height: 3, apex_time: 0.5, distance: 4 };

withService('calls', (service) => {
  const arcd = () => createClient(`${service.url}/`);

  it('call every endpoint', async () => {
    assert.equal((await arcd().health()).status, 'ok');
    assert.match(await arcd().metrics(), /^# HELP/);
    assert.deepEqual(await arcd().openapi(), (await service.send('/openapi.json')).body);
    assert.ok((await arcd().engines()).some(({ name }) => name === 'box2d'));
    assert.equal((await arcd().throw({ start_height: 2 })).outcome, 'rest');
    const character = { jump: { g: 9, v0: 4 }, run_speed: 1 };
    assert.equal((await arcd().controller({ character, engine: 'love' })).language, 'lua');
    const search
      = { character, start: [0, 0], level: { solids: [{ x: -1, y: -1, width: 2, height: 1 }] } };
    assert.equal((await arcd().reach(search)).surfaces.length, 1);
    assert.match(await arcd().reachSvg(search), /<svg/);
    const run = { ...search, inputs: { frames: 30, stick: 1 } };
    assertLike((await arcd().play(run)).end, { frame: 30, x: 0.5 });
    assert.match(await arcd().svg('play', run), /<title>Play/);
    assert.match(await arcd().csv('jump', JUMP_REQUEST), /^t,x,y/);
    assert.match(await arcd().svg('aim', { target: [3, 0] }), /<svg/);
  });

  it('replay the playthrough of a search', async () => {
    const game = {
      character: { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 20] },
      level: { solids: [-99, 70].map((x) => ({ x, y: -9, width: 99, height: 9 })) },
      exit: [120, 5],
    };
    const { start: { x, y }, playthrough } = await arcd().reach({ ...game, start: [-50, 0] });
    assertLike(await arcd().play({ ...game, start: [x, y], inputs: playthrough.inputs }),
      { outcome: 'finished', end: { frame: playthrough.frames } });
  });

  it('send a level as text, bytes, a blob or several files', async () => {
    for (const file of [tiledFloor, Buffer.from(tiledFloor), new Blob([tiledFloor])]) {
      assertLike((await arcd().level(file)).solids, [{ y: 176, height: 16 }]);
    }
    const files = { 'floor.tmj': tiledFloor, 'slabs.tsx': slabs };
    const { solids } = await arcd().level({ files }, { one_way: ['Floor'] });
    assertLike(solids[0], { y: 184, one_way: true });
    assert.deepEqual((await arcd().level({ files }, { solid: [] })).solids, []);
  });

  it('reject with an ArcdError that holds the problem', async () => {
    const error = await arcd().jump({ ...JUMP_REQUEST, landing_height: 5 })
      .catch((reason) => reason);
    assert.ok(error instanceof ArcdError);
    assertLike(error, { code: 'infeasible', status: 422, field: 'landing_height', nearest: 3 });
    assert.equal(error.message, error.problem.detail);
  });

  it('reject NaN instead of treating it as an absent field', async () => {
    await assert.rejects(arcd().jump({ ...JUMP_REQUEST, fps: NaN }),
      { code: 'invalid', field: 'fps' });
  });

  it('distinguish no reply from a reply that is not from arcd', async () => {
    const jumpWithFetch = (fetch) => createClient(service.url, { fetch }).jump(JUMP_REQUEST);
    const cause = new TypeError('fetch failed');
    await assert.rejects(jumpWithFetch(() => Promise.reject(cause)),
      { code: 'unreachable', cause });
    for (const status of [200, 502]) {
      await assert.rejects(jumpWithFetch(async () => new Response('<html>', { status })),
        { code: 'bad_reply', status });
    }
  });

  it('scatters loot, and gets the code that bounces it', async () => {
    const request = { up_axis: 'z', duration: 1, scatter: { count: 3, max_distance: 9 } };
    assert.equal((await arcd().scatter(request)).throws.length, 3);
    assert.match(await arcd().bounceCode({ ...request, language: 'c' }), /^#define BOUNCE_H$/m);
  });

  it('can be cancelled', async () => {
    const controller = new AbortController();
    const call = arcd().jump(JUMP_REQUEST, { signal: controller.signal });
    controller.abort();
    await assert.rejects(call, { name: 'AbortError' });
  });

  it('pointAt agrees with the frames, and clamps times outside them', async () => {
    const common = { decimals: 12, fps: 47, y_axis: 'down' };
    for (const reply of [
      await arcd().jump({ ...JUMP_REQUEST, ...common, hold_time: 0.1, max_fall_speed: 5 }),
      await arcd().bounce({ ...common, distance: 20, horizontal_speed: 5, acceleration: 1 }),
    ]) {
      for (const { t, x, y, vx, vy } of reply.frames) {
        assertLike(pointAt(reply, t), { x, y, vx, vy }, 1e-9);
      }
      assertLike(pointAt(reply, -1), { t: 0, x: 0, y: 0 });
      assert.deepEqual(pointAt(reply, Infinity), reply.end);
    }
  });
});

describe('latest', () => {
  /**
   * Wraps fake tasks in `latest`. They ignore their abort signals, and end only when the test says
   * so.
   */
  function createFakeTasks(options) {
    const tasks = {};
    const call = latest((signal, name) => new Promise((resolve, reject) => {
      tasks[name] = { signal, finish: () => resolve(name), fail: () => reject(new Error(name)) };
    }), options);
    async function started(name) {
      while (!tasks[name]) await new Promise(setImmediate);
      return tasks[name];
    }
    return { tasks, call, started };
  }

  it('aborts an older call, and drops its result or its error', async () => {
    const { tasks, call } = createFakeTasks();
    const results = Promise.all(['a', 'b', 'c'].map((name) => call(name)));
    assert.deepEqual(Object.values(tasks).map(({ signal }) => signal.aborted), [true, true, false]);
    tasks.c.finish();
    tasks.b.fail();
    tasks.a.finish();
    assert.deepEqual(await results, [undefined, undefined, 'c']);
  });

  it('passes on the error of the newest call', async () => {
    const { tasks, call } = createFakeTasks();
    const result = call('a');
    tasks.a.fail();
    await assert.rejects(result, { message: 'a' });
  });

  it('with patience, lets a call finish and skips those in between', async () => {
    const { tasks, call, started } = createFakeTasks({ patience: 1e6 });
    const results = Promise.all(['a', 'b', 'c'].map((name) => call(name)));
    tasks.a.finish();
    (await started('c')).finish();
    assert.deepEqual(await results, ['a', undefined, 'c']);
    assert.equal(tasks.b, undefined);
  });

  it('gives up on a call once patience runs out', async () => {
    const { tasks, call, started } = createFakeTasks({ patience: 1 });
    const results = Promise.all([call('a'), call('b')]);
    (await started('b')).finish();
    tasks.a.finish();
    assert.deepEqual(await results, [undefined, 'b']);
  });
});
