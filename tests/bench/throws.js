// Measures the CPU time of throws with two and three numbers, and of bursts.
import assert from 'node:assert/strict';
import { seeded, times } from '../support/random.js';
import { noRelease, releaseBinary } from '../support/release.js';
import { overlapDepth } from '../support/vectors.js';
import { box } from '../tiled/maps.js';
import { compare, figure, heading, row } from './measure.js';

const random = seeded(6);
const between = (low, high) => Math.round(random.between(low, high) * 1e4) / 1e4;

/**
 * Returns a request to each route. `vector(along, up)` makes a vector from its horizontal and
 * vertical parts, so that the requests with two and with three numbers are the same throws.
 */
const REQUESTS = {
  '/bounce': (vector, [distance]) => ({
    ...vector(distance, 0).length === 2 ? { distance } : { target: vector(distance, 0) },
    duration: 1,
    peak_height: 2,
  }),
  '/throw': (vector, [along, up]) => ({ velocity: vector(along, up), restitution: 0.4 }),
  '/aim': (vector, [along, up]) => ({ target: vector(along, up), speed: 16 }),
};

async function compareDimensions(arcd, released) {
  heading('CPU a request, µs', 'release', 'two numbers', '÷ release', 'three, y up', '÷ two',
    'three, z up', '÷ two');
  const samples = times(64, () => [between(4, 12), between(2, 6), between(0, 2 * Math.PI)]);
  const onGround = (along, angle) =>
    [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(along * part * 1e4) / 1e4);
  for (const [path, make] of Object.entries(REQUESTS)) {
    for (const frames of [true, false]) {
      const workload = (vectorAt, more) => ({
        path,
        bodies: samples.map((sample) =>
          ({ ...make(vectorAt(sample[2]), sample), frames, ...more })),
      });
      const flat = workload(() => (along, up) => [along, up]);
      const yUp = workload((angle) => (along, up) => {
        const [x, z] = onGround(along, angle);
        return [x, up, z];
      });
      const zUp = workload((angle) => (along, up) => [...onGround(along, angle), up],
        { up_axis: 'z' });
      const [two, y, z, before] = (await compare([[arcd, flat], [arcd, yUp], [arcd, zUp],
        ...released ? [[released, flat]] : []])).map(({ cpu }) => cpu * 1e6);
      row(`${path}${frames ? '' : ', no frames'}`, ...[before, two, two / before, y, y / two, z,
        z / two].map((value) => (value ? figure(value) : '')));
    }
  }
}

/** Returns a map of 500 walls of one to three tiles, which covers about a quarter of the ground. */
function dungeon() {
  const walls = [];
  while (walls.length < 500) {
    const [x, y] = times(2, () => 16 * (random.below(80) - 40));
    const wall = box(x, y, 16 + 16 * random.below(3), 16 + 16 * random.below(2));
    if (overlapDepth(wall, [0, 0], [16, 16]) <= 0) walls.push(wall);
  }
  return { solids: walls };
}

/** Returns a side view of 500 tiles, whose ground steps up and down by one tile. */
function steps() {
  const tops = times(125, (i) => (i === 62 ? 0 : -16 * random.below(2)));
  return { solids: times(500, (i) => box(16 * (i - 250), -48, 16, 48 + tops[i >> 2])) };
}

async function compareBursts(arcd, jumps) {
  const burst = { duration: 0.8, peak_height: 24, body: [8, 8] };
  const requests = (more) => times(16, (seed) =>
    ({ ...burst, scatter: { count: 20, min_distance: 16, max_distance: 96, seed }, ...more() }));
  const workloads = Object.entries({
    'on open ground': requests(() => ({ up_axis: 'z' })),
    'among 500 walls': requests(() => ({ up_axis: 'z', level: dungeon() })),
    'from the side, on 500 tiles': requests(() => ({ level: steps() })),
  });
  for (const request of workloads.flatMap(([, bodies]) => bodies)) {
    assert.equal((await arcd.solve('/bounce', request)).throws.length, 20);
  }
  const [plain, ...costs] = await compare([[arcd, jumps],
    ...workloads.map(([, bodies]) => [arcd, { path: '/bounce', connections: 8, bodies }])]);
  heading('a burst of 20, with its frames', 'CPU a request, µs', 'in 61-frame jumps');
  workloads.forEach(([title], i) =>
    row(title, figure(costs[i].cpu * 1e6), figure(costs[i].cpu / plain.cpu)));
}

/** Prints the tables for throws. `jumps` is the workload of plain jumps. */
export async function benchmarkThrows(startArcd, jumps) {
  const arcd = await startArcd();
  const released = noRelease ? undefined : await startArcd(releaseBinary);
  await compareDimensions(arcd, released);
  await compareBursts(arcd, jumps);
  await released?.stop();
  await arcd.stop();
}
