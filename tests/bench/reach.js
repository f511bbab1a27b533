// Part of `make bench`: the cost of /reach compared with a plain jump, and how that cost grows with
// the length of a level.
import { existsSync, readFileSync } from 'node:fs';
import { RUNNER } from '../reach/levels.js';
import { seeded } from '../support/random.js';
import { sampleFolder } from '../support/samples.js';
import { root } from '../support/service.js';
import { compare, figure, heading, mebibytes, row } from './measure.js';

const LDTK_SAMPLE_PATH = `${sampleFolder}/ldtk-platformer.ldtk`;
const LARGE_CASE_PATH = `${sampleFolder}/../cases/large-double-jump.json`;
const ACCELERATOR = { ...RUNNER, acceleration: 900 };
const TILE = 16;

/**
 * Returns a /reach request for a side-scroller that is `width` × 16 tiles, with y up. It has ground
 * with steps, pits and spikes, and platforms above it, which makes about one floor for every four
 * tiles. Each platform has a coin, some pits have one in the air, and the exit is at the far end.
 */
export function sideScroller(random, width) {
  const tiles = (x, y, across, up) =>
    ({ x: TILE * x, y: TILE * y, width: TILE * across, height: TILE * up });
  const coin = (x, y) => ({ name: 'Coin', x: TILE * x + 4, y: TILE * y + 4, width: 8, height: 8 });
  const level = { solids: [], hazards: [], markers: [], bounds: tiles(0, 0, width, 16) };
  let ground = 3;
  for (let x = 0; x < width;) {
    const length = x + 20 > width ? width - x : 6 + random.below(5);
    level.solids.push(tiles(x, 0, length, ground));
    if (x > 0 && random.chance(0.3)) level.hazards.push(tiles(x + length - 3, ground, 1, 0.5));
    for (let tier = 1; tier <= 2 && random.chance(0.75); tier++) {
      const [left, top] = [x + 2 * tier - 1, ground + 3 * tier];
      level.solids.push({ ...tiles(left, top - 1, 2, 1), one_way: random.chance(0.5) });
      level.markers.push(coin(left, top));
    }
    x += length;
    if (x >= width) break;
    const gap = random.below(4);
    if (gap === 3) level.markers.push(coin(x + 1, ground + 2));
    x += gap;
    ground = Math.min(Math.max(ground + random.pick([-2, -1, 1, 2]), 2), 6);
  }
  const exit = tiles(width - 1, ground, 1, 2);
  return { level, start: [TILE / 2, 3 * TILE], goals: 'Coin', exit };
}

/**
 * Returns a request for a side-scroller with twelve doors, each with a key of its own. With
 * `areInARow` each key lies just before its door. Otherwise all keys lie in the first half of the
 * level, and all doors in the second.
 */
export function withTwelveDoors(areInARow) {
  const plain = { ...sideScroller(seeded(1), 200), character: ACCELERATOR };
  const grounds = plain.level.solids.filter(({ y }) => y === 0);
  const doors = Array.from({ length: 12 }, (_, i) => {
    const key = grounds[areInARow ? 1 + i : 1 + Math.floor(i * 0.75)];
    const door = grounds[areInARow ? 1 + i : grounds.length - 1 - Math.floor(i * 0.75)];
    const shift = areInARow ? 0 : 12 * (i % 2);
    return {
      at: { x: door.x + door.width - 24 + shift, y: door.height, width: 4, height: 16 * TILE },
      key: { x: key.x + 20 + shift, y: key.height + 4, width: 8, height: 8 },
    };
  });
  return { ...plain, doors };
}

/**
 * Returns a request for a level with twelve side rooms that each hold a coin. With `hasDoors`, each
 * room has a door of its own, so that they can be opened in any order.
 */
function withSideRooms(hasDoors) {
  const box = (x, y, width, height) => ({ x, y, width, height });
  const roomX = (i) => 200 + 240 * (i % 12);
  const rooms = Array.from({ length: 12 }, (_, i) => ({
    solids: [box(roomX(i), 32, 96, 8), box(roomX(i) + 32, 80, 64, 8), box(roomX(i) + 88, 40, 8, 40),
      box(roomX(i) + 140, 0, 32, 16)],
    door: { at: box(roomX(i) + 32, 40, 4, 40), key: box(roomX(5 * i + 3) + 150, 20, 8, 8) },
    coin: box(roomX(i) + 64, 44, 8, 8),
  }));
  return {
    level: { solids: [box(0, -16, 3200, 16), ...rooms.flatMap(({ solids }) => solids)] },
    character: ACCELERATOR,
    start: [20, 0],
    exit: box(3150, 0, 16, 32),
    goals: rooms.map(({ coin }) => coin),
    doors: hasDoors ? rooms.map(({ door }) => door) : undefined,
  };
}

/** Returns a workload that repeats one /reach request on a single connection. */
const reachWorkload = (body, isSlow) =>
  ({ path: '/reach', connections: 1, bodies: [body], isSlow });

/** Resolves to the titles and requests to measure. Samples that are not there are left out. */
export async function reachRequests(arcd) {
  const hasProject = existsSync(LDTK_SAMPLE_PATH);
  const file = hasProject ? LDTK_SAMPLE_PATH : `${root}api/examples/cave.tmx`;
  const sample = {
    level: await arcd.solve('/level', readFileSync(file)),
    goals: hasProject ? 'Chest' : 'Coin,Door',
  };
  const name = file.split('/').at(-1);
  const doubleJumper = { ...ACCELERATOR, air_jumps: [{ height: 52 }] };
  return [
    [`${name}, without acceleration`, { ...sample, character: RUNNER }],
    [name, { ...sample, character: ACCELERATOR }],
    [`${name}, with an air jump`, { ...sample, character: doubleJumper }],
    ['side-scroller, 200 × 16 tiles', { ...sideScroller(seeded(1), 200), character: ACCELERATOR }],
    ['side-scroller, 2,000 × 16', { ...sideScroller(seeded(1), 2000), character: ACCELERATOR }],
    ['200 × 16, with 12 doors in a row', withTwelveDoors(true)],
    ['200 × 16, with 12 keys before 12 doors', withTwelveDoors(false)],
    ['12 side rooms', withSideRooms(false)],
    ['12 side rooms, with independent doors', withSideRooms(true)],
    ...existsSync(LARGE_CASE_PATH)
      ? [['large-double-jump.json', JSON.parse(readFileSync(LARGE_CASE_PATH, 'utf8'))]]
      : [],
  ];
}

/**
 * Prints the table for /reach. `startArcd` starts a server, and `jumps` is the workload of plain
 * jumps to compare with.
 */
export async function benchmarkReach(startArcd, jumps) {
  const first = await startArcd();
  const requests = await reachRequests(first);
  // Each request has a server of its own, so that its peak memory can be told apart.
  process.setMaxListeners(process.getMaxListeners() + requests.length);
  const servers = await Promise.all(requests.map(() => startArcd()));
  const idle = servers.map((server) => mebibytes(server, 'VmRSS'));
  const replies = await Promise.all(servers.map((arcd, i) => arcd.solve('/reach', requests[i][1])));
  const isSlow = (reply) => reply.surfaces.length > 100 || 'doors' in reply;
  const [plain, ...costs] = await compare([[first, jumps],
    ...servers.map((server, i) => [server, reachWorkload(requests[i][1], isSlow(replies[i]))])]);
  heading('/reach', 'surfaces', 'links', 'CPU, ms', 'in 61-frame jumps', 'memory above idle, MiB');
  requests.forEach(([title], i) => row(title, ...[
    replies[i].surfaces.length, replies[i].links.length, costs[i].cpu * 1e3,
    costs[i].cpu / plain.cpu, mebibytes(servers[i], 'VmHWM') - idle[i],
  ].map(figure)));
  const [short, long] = costs.filter((_, i) => requests[i][0].startsWith('side-scroller'));
  console.log(`\nTen times the length takes ${figure(long.cpu / short.cpu)} times the CPU.`);
  const [inRow, keysFirst, independent] = costs.filter((_, i) => requests[i][1].doors);
  const openRooms = costs.find((_, i) => requests[i][0] === '12 side rooms');
  console.log(`Twelve doors take ${figure(inRow.cpu / short.cpu)} times the CPU in a row, ${
    figure(keysFirst.cpu / short.cpu)} times after all their keys, and ${
    figure(independent.cpu / openRooms.cpu)} times on side rooms.`);
  await Promise.all([first, ...servers].map((server) => server.stop()));
}
