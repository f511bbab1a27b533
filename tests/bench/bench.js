// `make bench`: prints the tables of docs/performance.md. Arguments pick parts by name.
import { cpus } from 'node:os';
import { dirname } from 'node:path';
import { dice, times } from '../support/random.js';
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
import { reaching } from './reach.js';

const baseline = `${dirname(binary)}/tests/bench/baseline`;
const startArcd = (program = binary) => startPinned(program, '--port', '0', '--threads', '1');

let random = dice(1);
const between = (low, high) => Math.round(random.between(low, high) * 1e4) / 1e4;

const jump = (more) => ({
  height: between(1, 5),
  apex_time: between(0.485, 0.499),
  horizontal_speed: between(2, 9),
  ...more,
});
const toss = () => ({
  duration: between(19.97, 19.983),
  distance: between(20, 90),
  gravity: between(9, 11),
  start_height: between(0.2, 0.5),
});
const batches = (items) => ({
  path: '/jump',
  connections: 8,
  bodies: times(32, () => times(items, () => jump({ frames: false }))),
});
const longJumps = (fps) => ({
  path: '/jump',
  connections: 1,
  bodies: times(32, () => jump({ apex_time: between(4.9998, 4.9999), fps })),
});

/** Ten rows of tiles, as long as it takes. The first is a floor at y = 0. */
const tiles = (count) => times(count, (i) => ({
  x: 16 * Math.floor(i / 10) - 160,
  y: 48 * (i % 10) - 16,
  width: i % 10 ? 6 : 16,
  height: 16,
}));
const jumpInLevel = (more) =>
  jump({ height: between(30, 90), horizontal_speed: between(40, 140), origin: [11, 0], ...more });
const inLevel = (count) => ({
  path: '/jump',
  connections: 8,
  bodies: times(32, () => jumpInLevel({ body: [8, 14], level: { solids: tiles(count) } })),
});
const sharingALevel = (count, items) => ({
  path: '/jump',
  connections: 2,
  bodies: times(4, () => ({
    defaults: { body: [8, 14], level: { solids: tiles(count) } },
    items: times(items, () =>
      jumpInLevel({ origin: [11 + 16 * random.below(count / 10 - 19), 0] })),
  })),
});

function tiledMap(side) {
  const data = times(side * side, (i) => Number(Math.floor(i / side) % 6 === 0 && i % 23 < 14));
  const size = { width: side, height: side };
  const layers = [{ type: 'tilelayer', name: 'Ground', ...size, data }];
  return map(layers, size);
}

/** The same with spikes, ladders, and an object with a name of its own for each 100 cells. */
function mapWithRoles(side) {
  const { layers: [ground], ...rest } = tiledMap(side);
  const data = ground.data.map((cell, i) => cell && [2, 3, 1, 1, 1][Math.min(i % 23, 4)]);
  const coins = times(side * side / 100, (i) =>
    box(16 * (i * 100 % side), 16 * Math.floor(i * 100 / side), 8, 8, { name: `coin ${i}` }));
  const said = [{ id: 0, ...flag('collides') }, { id: 1, type: 'spike' },
    { id: 2, type: 'ladder' }];
  const layers = [{ ...ground, data }, objects('Things', coins)];
  return { ...rest, layers, tilesets: [tileset(said)] };
}

const workloads = {
  jump: { title: '61-frame jump', path: '/jump', bodies: times(1000, () => jump()) },
  bounce: {
    title: '1,200-frame bounce',
    path: '/bounce',
    connections: 8,
    bodies: times(1000, toss),
  },
  batch: { title: 'batch of 100, no frames', ...batches(100) },
  long: { title: '100,000-frame jump', ...longJumps(10000) },
};

/** With a path as its numbers, as a baseline may round a half the other way. */
const parse = (text) =>
  JSON.parse(text, (key, value) => (key === 'path' ? value.match(/-?[\d.]+/g).map(Number) : value));

async function againstBaselines(arcd, workload) {
  const { text } = await arcd.post(workload.path, workload.bodies[0]);
  const servers = {
    arcd,
    floor: await startPinned(baseline, 'floor', save('reply', text)),
    Node: await startPinned(process.execPath, `${root}tests/bench/node-baseline.js`),
    cJSON: await startPinned(baseline, 'tree'),
  };
  for (const server of Object.values(servers)) {
    const reply = await server.post(workload.path, workload.bodies[0]);
    assertLike(parse(reply.text), parse(text), 1.01e-6);
    assertLike(parse(text), parse(reply.text), 1.01e-6);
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

async function scaling(arcd) {
  const level = inLevel(500);
  const parser = await startPinned(baseline, 'parse');
  heading('CPU a request, µs', 'small', 'large', 'ratio');
  for (const [title, small, large] of [
    ['10,000 and 100,000 frames', [arcd, longJumps(1000)], [arcd, longJumps(10000)]],
    ['100 and 1,000 batch items', [arcd, batches(100)], [arcd, batches(1000)]],
    ['500 solids: cJSON\'s parse alone, and the whole jump', [parser, level], [arcd, level]],
  ]) {
    const [a, b] = await compare([small, large]);
    row(title, figure(a.cpu * 1e6), figure(b.cpu * 1e6), figure(b.cpu / a.cpu));
  }
  await parser.stop();
}

/** What a jump adds is the batch of 1,000 less the batch of one. */
async function sharing(arcd) {
  const sizes = [200, 20000];
  const results = await compare(sizes.flatMap((count) =>
    [1, 1000].map((items) => [arcd, sharingALevel(count, items)])));
  const [few, many] = [0, 2].map((at) => [results[at].cpu, results[at + 1].cpu]);
  heading('CPU in a batch that shares a level, µs', '200 solids', '20,000 solids', 'ratio');
  for (const [title, cost] of [
    ['each further jump', ([one, all]) => (all - one) / 999],
    ['the level and the first jump', ([one]) => one],
    ['a batch of 1,000, for each jump', ([, all]) => all / 1000],
  ]) row(title, ...[cost(few) * 1e6, cost(many) * 1e6, cost(many) / cost(few)].map(figure));
}

/** Steps of up to three tiles, under blocks and one-way tops: the flat throw seldom works. */
function terrain(count) {
  const own = dice(2);
  return times(count, (i) => {
    const x = 48 * (i >> 1) - 160;
    return i % 2
      ? { x: x + 16, y: 96 + 16 * own.below(8), width: 16, height: 16, one_way: own.chance(0.5) }
      : { x, y: -64, width: 48, height: x < 32 ? 64 : 32 + 16 * own.below(4) };
  });
}

/** With the level in each request, as in a drag; and once for 100, to show the search itself. */
async function searching(arcd) {
  const shared = { level: { solids: terrain(500) }, body: [6, 6], gravity: 600 };
  const loot = () => ({ distance: between(60, 400), duration: between(1.2, 2.5) });
  const shot = () => {
    const { x, y, height } = shared.level.solids[2 * (5 + random.below(9))];
    return { target: [x + between(8, 40), y + height] };
  };
  heading('CPU in a level of 500 solids, µs', 'plain', 'searching', 'ratio', 'found');
  for (const [path, make, search] of [
    ['/bounce', loot, { ground: 'level' }],
    ['/aim', shot, { avoid: true }],
    ['/aim', shot, { avoid: true, clearance: 2 }],
  ]) {
    const items = times(100, make);
    const replies = await arcd.solve(path, { defaults: { ...shared, ...search }, items });
    const found = replies.filter((reply) => reply.reachable ?? !reply.code).length;
    for (const [size, batches] of [[1, items.map((item) => [item])], [100, [items]]]) {
      const [plain, searched] = await compare([{}, search].map((more) => [arcd, {
        path,
        connections: 2,
        bodies: batches.map((own) => ({ defaults: { ...shared, ...more }, items: own })),
      }]));
      const [was, is] = [plain, searched].map(({ cpu }) => cpu * 1e6 / size);
      row(`${path}, ${Object.keys(search).join(' and ')}, ${size} a request`,
        ...[was, is, is / was].map(figure), `${found}%`);
    }
  }
}

async function againstRelease(arcd) {
  if (noRelease) return console.log(`\nNot compared with the release: ${noRelease}.`);
  const released = await startArcd(releaseBinary);
  heading('CPU a request, µs', 'release', 'this build', 'ratio');
  for (const workload of [
    ...Object.values(workloads),
    { title: 'a jump among 20 solids', ...inLevel(20) },
    { title: 'a jump among 500 solids', ...inLevel(500) },
    { title: 'a map of 250 × 250', path: '/level', connections: 2, bodies: [tiledMap(250)] },
  ]) {
    const [was, is] = await compare([[released, workload], [arcd, workload]]);
    row(workload.title, figure(was.cpu * 1e6), figure(is.cpu * 1e6), figure(is.cpu / was.cpu));
  }
  await released.stop();
}

async function importing(title, make) {
  heading(title, 'CPU, ms', 'ns a cell', 'memory above idle, MiB', 'bytes a cell');
  for (const side of [250, 500, 1000]) {
    const file = JSON.stringify(make(side));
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

const wanted = (part) => process.argv.length === 2 || process.argv.includes(part);
const arcd = await startArcd();
console.log(
  `${cpus()[0].model}, Node ${process.versions.node}; medians of ${rounds} rounds of ${seconds} s.`,
);
console.log(`Idle memory: ${figure(mebibytes(arcd, 'VmRSS'))} MiB.`);
heading('workload', 'server', 'requests/s', 'CPU a request, µs', 'p99, ms', 'arcd\'s rate ÷ this');
for (const [name, workload] of Object.entries(workloads)) {
  if (wanted(name)) await againstBaselines(arcd, workload);
}
const parts = { scaling, sharing, searching, release: againstRelease };
for (const [name, part] of Object.entries(parts)) {
  random = dice(3); // so that a part sends the same requests, whichever others run
  if (wanted(name)) await part(arcd);
}
await arcd.stop();
if (wanted('reach')) await reaching(startArcd, workloads.jump);
if (wanted('import')) {
  await importing('Tiled JSON map', tiledMap);
  await importing('with hazards, ladders and markers', mapWithRoles);
}
if (wanted('isolation')) await import('./isolation.js');
