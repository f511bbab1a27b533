// Tests that the module's memory stays the same size however long it is used. A WebAssembly memory
// never shrinks, so a leak shows as growth once the free space in it is used up.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { levelRequest } from '../release/maps.js';
import { requestTo } from '../release/requests.js';
import { seeded, times } from '../support/random.js';
import { root } from '../support/service.js';
import { ArcdError, loadArcd } from './module.js';

const hero = JSON.parse(readFileSync(`${root}api/examples/hero.json`));
const caveFile = readFileSync(`${root}api/examples/cave.tmx`);

/** Returns a new module's synchronous calls, and a function that gives its memory's size. */
async function loadMeasured(test) {
  const { mock } = test.mock.method(WebAssembly, 'Instance');
  const { sync } = await loadArcd();
  function bytes() {
    assert.equal(mock.callCount(), 1, 'the module was started again');
    return mock.calls[0].result.exports.memory.buffer.byteLength;
  }
  return { sync, bytes };
}

/** Runs each call `rounds` times, and returns how many were refused. */
function repeat(calls, rounds) {
  let refused = 0;
  for (let i = 0; i < rounds * calls.length; i++) {
    try {
      calls[i % calls.length]();
    } catch (error) {
      if (!(error instanceof ArcdError) || !error.status) throw error;
      refused++;
    }
  }
  return refused;
}

it('does not grow over 100,000 calls, with refusals among them', async (test) => {
  const { sync, bytes } = await loadMeasured(test);
  const level = sync.open(sync.level(caveFile)).sync;
  const random = seeded(1);
  const randomCalls = (method, count) => times(count, () => {
    const request = { ...requestTo(random, `/${method}`), format: undefined };
    return () => sync[method](request);
  });
  const calls = [
    ...times(760, () => [random.below(400), random.below(200)]).map((origin, i) =>
      () => level.jump({ character: hero, origin, snap: i % 2 ? 'floor' : 'none' })),
    ...['jump', 'bounce', 'throw', 'aim'].flatMap((method) => randomCalls(method, 50)),
    ...randomCalls('controller', 5),
    ...randomCalls('reach', 1),
    ...times(20, (frames) => () => level.play({ character: hero, inputs: [{ stick: 1, frames }] })),
    ...times(4, (height) => () => level.batch('jump', [{ character: hero, height }, {}])),
    ...times(10, () => levelRequest(random)).map(([, file]) => () => sync.level(file)),
  ];
  assert.equal(calls.length, 1000);
  repeat(calls, 2);
  const before = bytes();
  const refused = repeat(calls, 100);
  test.diagnostic(`${refused} refusals; ${before} bytes before, and ${bytes()} after`);
  assert.ok(refused > 10_000 && refused < 60_000);
  assert.equal(bytes(), before);
});

it('does not grow over 1,000 levels that are closed, but does if they are not', async (test) => {
  const { sync, bytes } = await loadMeasured(test);
  const cave = sync.level(caveFile);
  const grid = { rows: times(30, () => '#.o.'.repeat(20)), tile_size: 16 };
  const large = { solids: times(2000, (x) => ({ x, y: 0, width: 1, height: 1 })) };
  const levels = [cave, { grid: { ...grid, legend: { '#': 'solid', 'o': 'Coin' } } }, cave, large,
    { grid: { ...grid, legend: { '#': 'solid' } } }, { ...cave, hazards: [{ x: 0 }] }];
  const calls = levels.map((level) => () => sync.open(level).close());
  repeat(calls, 2);
  const before = bytes();
  assert.equal(repeat(calls, 250), 500);
  assert.equal(bytes(), before);

  repeat([() => sync.open(cave)], 100);
  assert.ok(bytes() > before);
});
