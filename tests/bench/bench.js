// The program behind `make bench`. It measures arcd and prints the Markdown tables of
// docs/performance.md. With arguments, it runs only the parts that they name.
import { cpus } from 'node:os';
import { dirname } from 'node:path';
import { seeded, times } from '../support/random.js';
import { noRelease, releaseBinary } from '../support/release.js';
import { binary, root } from '../support/service.js';
import { assertLike } from '../support/suite.js';
import { box, flag, map, objects, tileset } from '../tiled/maps.js';
import {
  compare,
  cpuSeconds,
  figure,
  heading,
  mebibytes,
  median,
  rounds,
  row,
  save,
  seconds,
  startPinned,
} from './measure.js';
import { playing } from './play.js';
import { benchmarkReach } from './reach.js';
import { benchmarkThrows } from './throws.js';

const baselineProgram = `${dirname(binary)}/tests/bench/baseline`;
const startArcd = (program = binary) => startPinned(program, '--port', '0', '--threads', '1');

let random = seeded(1);
/** Returns a random number in a range, rounded to four decimals. */
const between = (low, high) => Math.round(random.between(low, high) * 1e4) / 1e4;

/** Returns a random /jump request of about one second, with any fields of `more` added. */
const randomJump = (more) => ({
  height: between(1, 5),
  apex_time: between(0.485, 0.499),
  horizontal_speed: between(2, 9),
  ...more,
});
/** Returns a random /bounce request of about 20 seconds, which is 1,200 frames. */
const randomBounce = () => ({
  duration: between(19.97, 19.983),
  distance: between(20, 90),
  gravity: between(9, 11),
  start_height: between(0.2, 0.5),
});
/** Returns a workload (see `compare`) of batches that each have `items` jumps and no frames. */
const batchWorkload = (items) => ({
  path: '/jump',
  connections: 8,
  bodies: times(32, () => times(items, () => randomJump({ frames: false }))),
});
/** Returns a workload of ten-second jumps that are sampled at `fps`. */
const longJumpWorkload = (fps) => ({
  path: '/jump',
  connections: 1,
  bodies: times(32, () => randomJump({ apex_time: between(4.9998, 4.9999), fps })),
});

/** Returns `count` solid tiles in ten rows. The first row is a floor with its top at y = 0. */
const solidTiles = (count) => times(count, (i) => ({
  x: 16 * Math.floor(i / 10) - 160,
  y: 48 * (i % 10) - 16,
  width: i % 10 ? 6 : 16,
  height: 16,
}));
const jumpInLevel = (more) =>
  randomJump({ height: between(30, 90), horizontal_speed: between(40, 140),
    origin: [11, 0], ...more });
/** Returns a workload of single jumps that each send a level of `count` solids. */
const levelWorkload = (count) => ({
  path: '/jump',
  connections: 8,
  bodies: times(32, () => jumpInLevel({ body: [8, 14], level: { solids: solidTiles(count) } })),
});
/** Returns a workload of batches in which `items` jumps share one level of `count` solids. */
const sharedLevelWorkload = (count, items) => ({
  path: '/jump',
  connections: 2,
  bodies: times(4, () => ({
    defaults: { body: [8, 14], level: { solids: solidTiles(count) } },
    items: times(items, () =>
      jumpInLevel({ origin: [11 + 16 * random.below(count / 10 - 19), 0] })),
  })),
});

/** Returns a square Tiled map, `side` cells wide, with platforms in every sixth row. */
function tiledMap(side) {
  const data = times(side * side, (i) => Number(Math.floor(i / side) % 6 === 0 && i % 23 < 14));
  const size = { width: side, height: side };
  const layers = [{ type: 'tilelayer', name: 'Ground', ...size, data }];
  return map(layers, size);
}

/** Returns the map of `tiledMap` with spikes, ladders, and one named object per 100 cells. */
function mapWithRoles(side) {
  const { layers: [ground], ...rest } = tiledMap(side);
  const data = ground.data.map((cell, i) => cell && [2, 3, 1, 1, 1][Math.min(i % 23, 4)]);
  const coins = times(side * side / 100, (i) =>
    box(16 * (i * 100 % side), 16 * Math.floor(i * 100 / side), 8, 8, { name: `coin ${i}` }));
  const tileDefinitions = [{ id: 0, ...flag('collides') }, { id: 1, type: 'spike' },
    { id: 2, type: 'ladder' }];
  const layers = [{ ...ground, data }, objects('Things', coins)];
  return { ...rest, layers, tilesets: [tileset(tileDefinitions)] };
}

const workloads = {
  jump: { title: '61-frame jump', path: '/jump', bodies: times(1000, () => randomJump()) },
  bounce: {
    title: '1,200-frame bounce',
    path: '/bounce',
    connections: 8,
    bodies: times(1000, randomBounce),
  },
  batch: { title: 'batch of 100, no frames', ...batchWorkload(100) },
  long: { title: '100,000-frame jump', ...longJumpWorkload(10000) },
};

/**
 * Parses a reply, and replaces its SVG path with the numbers in it. They can then be compared with
 * a tolerance, because a baseline may round a tie in the other direction.
 */
const parseReply = (text) =>
  JSON.parse(text, (key, value) => (key === 'path' ? value.match(/-?[\d.]+/g).map(Number) : value));

/**
 * Prints the speed of arcd and of three baseline servers on one workload, after checking that they
 * give the same reply. The "floor" baseline only sends a fixed reply, so it shows the cost of HTTP
 * alone.
 */
async function compareWithBaselines(arcd, workload) {
  const { text } = await arcd.post(workload.path, workload.bodies[0]);
  const servers = {
    arcd,
    floor: await startPinned(baselineProgram, 'floor', save('reply', text)),
    Node: await startPinned(process.execPath, `${root}tests/bench/node-baseline.js`),
    cJSON: await startPinned(baselineProgram, 'tree'),
  };
  for (const server of Object.values(servers)) {
    const reply = await server.post(workload.path, workload.bodies[0]);
    assertLike(parseReply(reply.text), parseReply(text), 1.01e-6);
    assertLike(parseReply(text), parseReply(reply.text), 1.01e-6);
  }
  const results = await compare(Object.values(servers).map((server) => [server, workload]));
  for (const [index, [name, server]] of Object.entries(servers).entries()) {
    const { rate, cpu, p99 } = results[index];
    const title = index ? '' : `${workload.title}, ${figure(text.length / 1000)} kB`;
    row(
      title,
      name,
      figure(rate),
      figure(cpu * 1e6),
      figure(p99 * 1e3),
      index ? figure(results[0].rate / rate) : '',
    );
    if (index) await server.stop();
  }
}

/** Prints how the CPU time of a request grows with its frames, batch items and solids. */
async function benchmarkScaling(arcd) {
  const level = levelWorkload(500);
  const parser = await startPinned(baselineProgram, 'parse');
  heading('CPU a request, µs', 'small', 'large', 'ratio');
  for (const [title, small, large] of [
    ['10,000 and 100,000 frames', [arcd, longJumpWorkload(1000)], [arcd, longJumpWorkload(10000)]],
    ['100 and 1,000 batch items', [arcd, batchWorkload(100)], [arcd, batchWorkload(1000)]],
    ['500 solids: cJSON\'s parse alone, and the whole jump', [parser, level], [arcd, level]],
  ]) {
    const [a, b] = await compare([small, large]);
    row(title, figure(a.cpu * 1e6), figure(b.cpu * 1e6), figure(b.cpu / a.cpu));
  }
  await parser.stop();
}

/**
 * Prints the CPU time of jumps that share a level in a batch. The cost of each further jump comes
 * from the difference between a batch of 1,000 and a batch of one.
 */
async function benchmarkSharedLevel(arcd) {
  const sizes = [200, 20000];
  const results = await compare(sizes.flatMap((count) =>
    [1, 1000].map((items) => [arcd, sharedLevelWorkload(count, items)])));
  const [few, many] = [0, 2].map((at) => [results[at].cpu, results[at + 1].cpu]);
  heading('CPU in a batch that shares a level, µs', '200 solids', '20,000 solids', 'ratio');
  for (const [title, cost] of [
    ['each further jump', ([one, all]) => (all - one) / 999],
    ['the level and the first jump', ([one]) => one],
    ['a batch of 1,000, for each jump', ([, all]) => all / 1000],
  ]) row(title, ...[cost(few) * 1e6, cost(many) * 1e6, cost(many) / cost(few)].map(figure));
}

/**
 * Returns `count` solids: ground with steps of up to three tiles, under blocks and one-way
 * platforms. A throw that was planned for flat ground seldom works there, so arcd must search.
 */
function terrain(count) {
  const rng = seeded(2);
  return times(count, (i) => {
    const x = 48 * (i >> 1) - 160;
    return i % 2
      ? { x: x + 16, y: 96 + 16 * rng.below(8), width: 16, height: 16, one_way: rng.chance(0.5) }
      : { x, y: -64, width: 48, height: x < 32 ? 64 : 32 + 16 * rng.below(4) };
  });
}

/**
 * Prints the CPU time of /bounce and /aim with and without a search of the level. Each is measured
 * with one item per request, as when an editor's user drags a handle, and with 100 items that share
 * the level, which shows the cost of the search itself.
 */
async function benchmarkSearches(arcd) {
  const shared = { level: { solids: terrain(500) }, body: [6, 6], gravity: 600 };
  const lootThrow = () => ({ distance: between(60, 400), duration: between(1.2, 2.5) });
  const shot = () => {
    const { x, y, height } = shared.level.solids[2 * (5 + random.below(9))];
    return { target: [x + between(8, 40), y + height] };
  };
  heading('CPU in a level of 500 solids, µs', 'plain', 'searching', 'ratio', 'found');
  for (const [path, make, search, plainFields = {}] of [
    ['/bounce', lootThrow, { ground: 'level' }, { ground: 'flat' }],
    ['/aim', shot, { avoid: true }],
    ['/aim', shot, { avoid: true, clearance: 2 }],
  ]) {
    const items = times(100, make);
    const replies = await arcd.solve(path, { defaults: { ...shared, ...search }, items });
    const found = replies.filter((reply) => reply.reachable ?? !reply.code).length;
    for (const [size, batches] of [[1, items.map((item) => [item])], [100, [items]]]) {
      const [plain, searched] = await compare([plainFields, search].map((more) => [arcd, {
        path,
        connections: 2,
        bodies: batches.map((batch) => ({ defaults: { ...shared, ...more }, items: batch })),
      }]));
      const [before, after] = [plain, searched].map(({ cpu }) => cpu * 1e6 / size);
      row(`${path}, ${Object.keys(search).join(' and ')}, ${size} a request`,
        ...[before, after, after / before].map(figure), `${found}%`);
    }
  }
}

/** Prints the CPU time of this build next to that of the last release, if it is available. */
async function compareWithRelease(arcd) {
  if (noRelease) return console.log(`\nNot compared with the release: ${noRelease}.`);
  const released = await startArcd(releaseBinary);
  heading('CPU a request, µs', 'release', 'this build', 'ratio');
  for (const workload of [
    ...Object.values(workloads),
    { title: 'a jump among 20 solids', ...levelWorkload(20) },
    { title: 'a jump among 500 solids', ...levelWorkload(500) },
    { title: 'a map of 250 × 250', path: '/level', connections: 2, bodies: [tiledMap(250)] },
  ]) {
    const [before, after] = await compare([[released, workload], [arcd, workload]]);
    row(workload.title, figure(before.cpu * 1e6), figure(after.cpu * 1e6),
      figure(after.cpu / before.cpu));
  }
  await released.stop();
}

/**
 * Prints the CPU time and peak memory of /level for three sizes of the map that `makeMap` returns.
 * Each import gets a new server, so that the peak is its own.
 */
async function benchmarkImport(title, makeMap) {
  heading(title, 'CPU, ms', 'ns a cell', 'memory above idle, MiB', 'bytes a cell');
  for (const side of [250, 500, 1000]) {
    const file = JSON.stringify(makeMap(side));
    const runs = [];
    for (let round = 0; round < rounds; round++) {
      const server = await startArcd();
      const [cpu, idle] = [cpuSeconds(server), mebibytes(server, 'VmRSS')];
      await server.solve('/level', file);
      runs.push([cpuSeconds(server) - cpu, mebibytes(server, 'VmHWM') - idle]);
      await server.stop();
    }
    const [cpu, memory] = [0, 1].map((key) => median(runs.map((run) => run[key])));
    row(
      `${side} × ${side}`,
      figure(cpu * 1e3),
      figure((cpu * 1e9) / side ** 2),
      figure(memory),
      figure((memory * 2 ** 20) / side ** 2),
    );
  }
}

/** Returns whether to run a part: the command line names it, or names no part at all. */
const shouldRun = (part) => process.argv.length === 2 || process.argv.includes(part);
const arcd = await startArcd();
console.log(
  `${cpus()[0].model}, Node ${process.versions.node}; medians of ${rounds} rounds of ${seconds} s.`,
);
console.log(`Idle memory: ${figure(mebibytes(arcd, 'VmRSS'))} MiB.`);
heading('workload', 'server', 'requests/s', 'CPU a request, µs', 'p99, ms', 'arcd\'s rate ÷ this');
for (const [name, workload] of Object.entries(workloads)) {
  if (shouldRun(name)) await compareWithBaselines(arcd, workload);
}
const partsByName = {
  scaling: benchmarkScaling,
  sharing: benchmarkSharedLevel,
  searching: benchmarkSearches,
  release: compareWithRelease,
};
for (const [name, part] of Object.entries(partsByName)) {
  // Reseed, so that a part sends the same requests whichever other parts run.
  random = seeded(3);
  if (shouldRun(name)) await part(arcd);
}
await arcd.stop();
if (shouldRun('play')) await playing(startArcd, workloads.jump);
if (shouldRun('throws')) await benchmarkThrows(startArcd, workloads.jump);
if (shouldRun('reach')) await benchmarkReach(startArcd, workloads.jump);
if (shouldRun('wasm')) await (await import('./wasm.js')).benchmarkModule(startArcd);
if (shouldRun('import')) {
  await benchmarkImport('Tiled JSON map', tiledMap);
  await benchmarkImport('with hazards, ladders and markers', mapWithRoles);
}
if (shouldRun('isolation')) await import('./isolation.js');
