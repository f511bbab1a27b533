// The program behind `make classic`. It counts how often each bounce profile lands exactly at the
// end of a throw, and prints the table for docs/maths.md.
import { seeded } from '../support/random.js';
import { startService } from '../support/service.js';

const { between } = seeded(1);
const randomThrows = Array.from({ length: 10000 }, (_, index) => ({
  distance: between(1, 30),
  horizontal_speed: between(2, 12),
  start_height: index % 2 ? between(0, 2) : 0,
}));

/**
 * Classifies how a throw ends: landing exactly, within a frame of landing, still in the air, or
 * already rolling. It computes this from the last segment, and does not trust the miss that the
 * reply itself reports.
 */
function classifyEnding({ segments }) {
  const { phase, y, vy, ay, duration } = segments.at(-1);
  if (phase === 'roll') return duration > 1 / 60 ? 'rolling' : 'near';
  const height = y + vy * duration + (ay * duration ** 2) / 2;
  if (Math.abs(height) < 1e-9) return 'exact';
  return height + (vy + ay * duration) / 60 + ay / 7200 > 0 ? 'airborne' : 'near';
}

const service = await startService();
console.log('| profile | lands exactly | within a frame | still in the air | already rolling |');
console.log('| --- | --- | --- | --- | --- |');
for (const profile of ['eased', 'classic']) {
  const counts = { exact: 0, near: 0, airborne: 0, rolling: 0 };
  for (let first = 0; first < randomThrows.length; first += 1000) {
    const batch = randomThrows.slice(first, first + 1000);
    for (const reply of await service.solve(`/bounce?frames=false&profile=${profile}`, batch)) {
      counts[classifyEnding(reply)]++;
    }
  }
  console.log(
    `| \`${profile}\` | ${Object.values(counts)
      .map((count) => count.toLocaleString('en'))
      .join(' | ')} |`,
  );
}
await service.stop();
