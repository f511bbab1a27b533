// Tests batches of the form { defaults, items }, where each item takes missing fields from the
// defaults.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { requestTo, solvers } from '../release/requests.js';
import { seeded, times } from '../support/random.js';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';

const floorAt = (y) => ({ solids: [{ x: -99, y: y - 1, width: 199, height: 1 }] });

withService('a batch with defaults', (service) => {
  for (const path of solvers) {
    it(`answers ${path} as if the defaults were merged into each item`, async () => {
      const random = seeded(5);
      const randomFields = () => Object.entries(requestTo(random, path))
        .filter(([, value]) => value !== null && value !== '');
      let solved = 0;
      for (let round = 0; round < 60; round++) {
        const defaults = Object.fromEntries(randomFields());
        const items = times(6, () => Object.fromEntries(randomFields().filter(([name]) =>
          name in defaults && random.chance(0.3))));
        const replies = await service.solve(path, { defaults, items });
        assert.deepEqual(replies,
          await service.solve(path, items.map((item) => ({ ...defaults, ...item }))));
        solved += replies.filter(({ code }) => !code).length;
      }
      assert.ok(solved > 100);
    });
  }

  it('lets an item replace a whole field, and the query supply the rest', async () => {
    const defaults = { height: 3, level: { ...floorAt(-9), y_axis: 'up' }, origin: { x: 5, y: 0 } };
    const items = [{}, { level: floorAt(0) }, { origin: { y: 1 }, height: null }, { apex_time: 1 }];
    const replies = await service.solve('/jump?apex_time=0.5&height=7', { defaults, items });
    assertLike(replies, [
      { height: 3, end: { t: 1.5, x: 5, y: -9 } },
      { end: { t: 1, y: 0 } },
      { height: 3, end: { x: 0, y: -9 } },
      { gravity: -6, end: { y: -9 } },
    ]);
  });

  it('shares a level among items that differ in y axis and frame rate', async () => {
    const defaults = { height: 3, apex_time: '30f', level: floorAt(5), origin: [0, 9] };
    const items = [{ fps: 30 }, { y_axis: 'down', origin: [0, 0] }];
    assertLike(await service.solve('/jump', { defaults, items }),
      [{ apex_time: 1, end: { y: 5 } }, { apex_time: 0.5, end: { y: 4 } }]);
  });

  it('answers a thousand jumps among 20,000 solids', async () => {
    const solids = times(20000, (i) => ({ x: 2 * i, y: -1 - i % 7, width: 2, height: 1 }));
    const defaults = { height: 3, apex_time: 0.5, frames: false, level: { solids } };
    const items = times(1000, (i) => ({ origin: [40 * i + 1, 0] }));
    const replies = await service.solve('/jump', { defaults, items });
    assert.deepEqual(replies.map(({ collisions }) => collisions[0].solid),
      times(1000, (i) => 20 * i));
  });

  it('reports an error in the defaults for each item that uses that field', async () => {
    const defaults = { height: 3, apex_time: 0.5, level: { solids: [{ x: 1 }] } };
    const items = [{}, { level: floorAt(0) }, 7, {}];
    const replies = await service.solve('/jump', { defaults, items });
    assert.deepEqual(column(replies, 'code'), ['missing', undefined, 'invalid', 'missing']);
    assert.equal(replies[3].field, 'level.solids.0.y');
  });

  it('stops with a limit error when many items reuse very long defaults', async () => {
    const defaults = { height: 3, apex_time: 0.5, frames: false, frame_times: times(1e5, () => 1) };
    const replies = await service.solve('/jump', { defaults, items: times(1000, () => ({})) });
    assertLike(replies, { 0: { height: 3 }, 999: { code: 'limit' } });
  });

  it('accepts any letter case, null defaults, forms, no items and stdin', async () => {
    for (const body of [
      '\ufeff{"Items":[{"g":24}],"DEFAULTS":{"v0":12}}',
      '{"defaults":null,"items":[{"g":24,"v0":12}]}',
      'defaults.v0=12&items=[{"g":24}]',
    ]) assertLike(await service.solve('/jump', body), [{ height: 3 }]);
    assert.deepEqual(await service.solve('/jump', { items: [] }), []);
    const input = '{"defaults":{"g":24},"items":[{"v0":12}]}';
    const { stdout } = runArcd(['jump', '-'], { input });
    assertLike(JSON.parse(stdout), [{ height: 3 }]);
  });

  it('refuses a batch whose structure is wrong', async () => {
    for (const [body, code, field] of [
      [{ defaults: {} }, 'missing', 'items'],
      [{ items: {} }, 'invalid', 'items'],
      [{ items: [], defaults: [] }, 'invalid', 'defaults'],
      [{ items: [], height: 3 }, 'unknown_field', 'height'],
      ['{"items":[],"items":[]}', 'conflict', 'items'],
      [{ items: times(1001, () => ({})) }, 'limit', 'items'],
    ]) assertProblem(await service.post('/jump', body), { code, field });
  });
});
