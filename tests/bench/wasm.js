// Part of `make bench`: arcd.wasm in this process, compared with the service.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { RUNNER } from '../reach/levels.js';
import { seeded, times } from '../support/random.js';
import { createClient, loadArcd, moduleBytes } from '../wasm/module.js';
import { cpuSeconds, figure, heading, median, rounds, row, seconds } from './measure.js';
import { reachRequests } from './reach.js';

const TILE = 16;
const GROUND = 4 * TILE;

/**
 * Returns a level of `count` solids that has the same density at any size, and jumps of about one
 * second from its ground. Each stretch of four tiles has a piece of ground and a block above it.
 */
function levelWithJumps(count) {
  const random = seeded(1);
  const solids = times(count / 2, (i) => [
    { x: 4 * TILE * i, y: 0, width: 4 * TILE, height: GROUND },
    { x: 4 * TILE * i, y: GROUND + TILE * (3 + random.below(4)), width: TILE, height: TILE },
  ]).flat();
  const jumps = times(500, () => ({
    origin: [Math.round(random.between(200, 2 * TILE * count - 200)), GROUND],
    body: [12, 22],
    height: 40 + random.below(20),
    apex_time: 0.5,
    horizontal_speed: random.pick([-130, 130]),
  }));
  return { level: { solids }, jumps };
}

const wallClock = () => performance.now() / 1e3;
const ownCpu = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;

/**
 * Runs each { call, clock } in turn, for every round, after one round of warming up. Returns the
 * median seconds that a call takes on its clock. `call` receives a counter.
 */
async function timeEach(entries) {
  const runs = entries.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, { call, clock = wallClock }] of entries.entries()) {
      const [before, until] = [clock(), wallClock() + seconds / 4];
      let count = 0;
      do await call(count++);
      while (wallClock() < until);
      if (round) runs[index].push((clock() - before) / count);
    }
  }
  return runs.map(median);
}

async function benchmarkJumps(server) {
  const [small, large] = [200, 20_000].map(levelWithJumps);
  const [local, inWorker] = [await loadArcd(), await loadArcd({ worker: true })];
  const http = createClient(server.url);
  const jumpsIn = async (client, { level, jumps }, more) => {
    const open = await client.open(level);
    const requests = jumps.map((jump) => ({ ...jump, ...more }));
    return { call: (i) => open.jump(requests[i % requests.length]) };
  };

  heading('a jump in an open level, µs', 'module', 'in a worker', '`fetch`', '`fetch` ÷ module',
    'module, 20,000 solids', '20,000 ÷ 200');
  for (const [title, more] of [['with its frames', {}], ['`frames: false`', { frames: false }]]) {
    const entries = await Promise.all([[local, small], [inWorker, small], [http, small],
      [local, large]].map(([client, level]) => jumpsIn(client, level, more)));
    assert.deepEqual(await entries[0].call(0), await entries[2].call(0));
    const [direct, posted, fetched, amongMany] = await timeEach(entries);
    row(title, ...[direct * 1e6, posted * 1e6, fetched * 1e6, fetched / direct, amongMany * 1e6,
      amongMany / direct].map(figure));
  }
  inWorker.close();

  const costs = await timeEach([small, large].flatMap(({ level, jumps }) => {
    const open = local.sync.open(level);
    const frame = { character: RUNNER, start: jumps[0].origin, inputs: [{ stick: 1, frames: 1 }] };
    return [{ call: () => local.sync.open(level).close() }, { call: () => open.sync.play(frame) }];
  }));
  heading('in the module, µs', '200 solids', '20,000 solids');
  row('`open` and `close`', figure(costs[0] * 1e6), figure(costs[2] * 1e6));
  row('one frame of /play', figure(costs[1] * 1e6), figure(costs[3] * 1e6));
}

async function benchmarkSearches(server) {
  const { sync } = await loadArcd();
  heading('/reach, CPU in ms', 'service', 'module', 'ratio');
  for (const [title, request] of await reachRequests(server)) {
    assert.equal(sync.reach(request).complete, (await server.solve('/reach', request)).complete);
    const [native, module] = await timeEach([
      { call: () => server.solve('/reach', request), clock: () => cpuSeconds(server) },
      { call: () => sync.reach(request), clock: ownCpu },
    ]);
    row(title, ...[native * 1e3, module * 1e3, module / native].map(figure));
  }
}

/** Prints the tables for the module. `startArcd` starts a server. */
export async function benchmarkModule(startArcd) {
  const server = await startArcd();
  await benchmarkJumps(server);
  await benchmarkSearches(server);
  await server.stop();
  console.log(`\narcd.wasm is ${figure(moduleBytes.length / 1e3)} kB, or ${
    figure(gzipSync(moduleBytes).length / 1e3)} kB gzipped.`);
}
