// Measures the CPU time of /play, as a multiple of the time that a plain /jump request takes.
import assert from 'node:assert/strict';
import { seeded, times } from '../support/random.js';
import { compare, figure, heading, row } from './measure.js';

const FRAMES = 1000;

const CHARACTER = {
  jump: { height: 52, apex_time: 0.35, min_height: 6 },
  run_speed: 130,
  acceleration: 900,
  coyote_time: 0.1,
  jump_buffer: 0.1,
  body: [12, 22],
};

/**
 * Returns a side-scroller of 500 solids: uneven ground of 300 single tiles, under 200 blocks and
 * one-way tops. With `hasSlopes`, a ramp takes the place of each step in the ground.
 */
function sideScroller(random, hasSlopes) {
  const heights = times(60, () => 16 * random.below(2));
  const groundAt = (column) => heights[Math.floor(column / 5)] ?? 0;
  const ground = times(300, (column) => {
    const [x, top, next] = [16 * column, groundAt(column), groundAt(column + 1)];
    return hasSlopes && next !== top
      ? { points: [[x, -16], [x + 16, -16], [x + 16, next], [x, top]] }
      : { x, y: -16, width: 16, height: 16 + top };
  });
  const blocks = times(200, (i) => ({
    x: 24 * i, y: 64 + 16 * random.below(5), width: 16, height: 16, one_way: random.chance(0.4),
  }));
  return { solids: [...ground, ...blocks] };
}

/** Returns the inputs of a player who runs to the right, and jumps about once a second. */
function running(random) {
  return times(FRAMES / 50, () => {
    const held = 3 + random.below(25);
    return [{ frames: 50 - held, stick: 1 }, { frames: held, stick: 1, jump: true }];
  }).flat();
}

/** Prints the table for /play. `jumps` is the workload of plain jumps. */
export async function playing(startArcd, jumps) {
  const arcd = await startArcd();
  const random = seeded(5);
  const coins = times(100, (i) => ({ x: 48 * i, y: 40, width: 8, height: 8 }));
  const requests = (hasSlopes, more) => times(16, () => ({
    level: sideScroller(random, hasSlopes),
    character: CHARACTER,
    start: [40, 16],
    inputs: running(random),
    frames: false,
    ...more,
  }));
  const workloads = Object.entries({
    'no frames: reading and indexing the level': requests(false, { inputs: [] }),
    '1,000 frames among rectangles': requests(false),
    '1,000 frames with slopes': requests(true),
    '1,000 frames with slopes and 100 goals': requests(true, { goals: coins }),
    '1,000 frames among rectangles, written out': requests(false, { frames: true }),
  });
  // A run that ended early, or stood at a wall, would be cheaper than it should be.
  for (const request of workloads.slice(1).flatMap(([, bodies]) => bodies)) {
    const { end } = await arcd.solve('/play', request);
    assert.ok(end.frame === FRAMES && end.x > 1000, `a run ends at ${JSON.stringify(end)}`);
  }

  const [plain, ...costs] = await compare([[arcd, jumps],
    ...workloads.map(([, bodies]) => [arcd, { path: '/play', connections: 8, bodies }])]);
  const [levelOnly] = costs;
  heading('/play in a level of 500 solids', 'CPU a request, µs', 'in 61-frame jumps',
    'the frames alone, in jumps');
  workloads.forEach(([title], i) => row(title, figure(costs[i].cpu * 1e6),
    figure(costs[i].cpu / plain.cpu), i ? figure((costs[i].cpu - levelOnly.cpu) / plain.cpu) : ''));
  await arcd.stop();
}
