// Tests /bounce in a level with default settings. Every bounce must be on a floor, and the launch
// should be upward whenever that is possible.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

/** Returns a level whose floor is at height 0 up to x = `edge`, and `drop` lower after that. */
const stepDown = (edge, drop) =>
  ({ solids: [box(-50, -99, 50 + edge, 99), box(edge, -99, 999, 99 - drop)] });

/**
 * Returns the speed of the first impact and of `count` rebounds in the eased profile, as fractions
 * of the first. The formula is in docs/maths.md.
 */
function easedSpeedFractions(count) {
  const lost = (n) => times(n, (i) => (i + 1) / (i + 2)).reduce((sum, loss) => sum + loss, 0);
  return times(count + 1, (i) => 1 - lost(i) / lost(count + 1));
}

const SPEED_FRACTIONS = times(9, easedSpeedFractions);

/**
 * Simulates a throw over the step, with `count` bounces and the upward speed `launch`. Returns the
 * heights of the floors that it hits, and how long after `duration` it hits the last.
 */
function simulate({ edge, drop, distance, duration, gravity, start_height }, count, launch) {
  const fractions = SPEED_FRACTIONS[count];
  const floors = [];
  let [t, y, vy] = [0, start_height, launch];
  for (let arc = 0; arc <= count; arc++) {
    const fallTime = (floor) => (vy + Math.sqrt(vy * vy + 2 * gravity * (y - floor))) / gravity;
    const isOverEdge = y < 0 || (t + fallTime(0)) * distance / duration > edge;
    const floor = isOverEdge ? -drop : 0;
    const time = fallTime(floor);
    [t, y, vy] = [t + time, floor, (gravity * time - vy) * fractions[arc + 1] / fractions[arc]];
    floors.push(floor);
  }
  return { floors: floors.join(), lateness: t - duration };
}

/**
 * Scans 400 launch speeds from 0 upward, with up to 8 bounces each. Returns whether one of the
 * throws can end on time.
 */
function hasUpwardLaunch(step) {
  const maxLaunch = step.gravity * step.duration;
  const scan = (count) => times(400, (i) => simulate(step, count, maxLaunch * i / 399));
  return SPEED_FRACTIONS.some((_, count) => scan(count)
    .some((run, i, runs) =>
      i > 0 && run.floors === runs[i - 1].floors && run.lateness * runs[i - 1].lateness <= 0));
}

const isOnTop = ({ solids }, { x, y }, halfWidth) => solids.some((solid) =>
  Math.abs(solid.y + solid.height - y) < 1e-6
  && x > solid.x - halfWidth - 1e-6 && x < solid.x + solid.width + halfWidth + 1e-6);

withService('/bounce on the floors of a level', (service) => {
  const loot = { distance: 200, duration: 2, gravity: 600, start_height: 16, frames: false };

  it('lowers the bounce count until the launch is upward', async () => {
    const step = { ...loot, edge: 144, drop: 32 };
    for (const ground of [undefined, 'level']) {
      const reply = await service.solve('/bounce', { ...loot, ground, level: stepDown(144, 32) });
      assertLike(reply, { bounce_count: 1, end: { t: 2, x: 200, y: -32 }, warnings: [] });
      assertLike(reply.initial_velocity, 339, 0.5);
      assertLike(simulate(step, 1, reply.initial_velocity), { floors: '0,-32', lateness: 0 });
    }
  });

  it('keeps a given bounce count, even if the launch is then downward', async () => {
    const request = { ...loot, bounce_count: 2, level: stepDown(144, 32) };
    const { bounce_count: count, initial_velocity: launch }
      = await service.solve('/bounce', request);
    assertLike([count, launch], [2, -465], 0.5);
    assertLike(simulate({ ...loot, edge: 144, drop: 32 }, 2, launch).lateness, 0);
  });

  it('launches upward over every step down where that is possible', async (t) => {
    const random = seeded(1);
    const alignedSteps = [16, 32, 48, 64].flatMap((drop) => times(12, (i) => 16 * (i + 1))
      .flatMap((edge) => [0.5, 1, 2, 3].map((duration) => ({ ...loot, edge, drop, duration }))));
    const randomSteps = times(400, () => ({
      ...loot,
      edge: random.between(1, 199),
      drop: random.between(1, 64),
      duration: random.between(0.3, 5),
      gravity: random.between(200, 1500),
      start_height: random.pick([0, random.between(0, 48)]),
    }));
    const steps = [...alignedSteps, ...randomSteps].filter(hasUpwardLaunch);
    for (const { edge, drop, ...request } of steps) {
      const reply = await service.solve('/bounce', { ...request, level: stepDown(edge, drop) });
      assert.ok(reply.initial_velocity >= 0, JSON.stringify({ edge, drop, ...request }));
      assertLike(reply, { outcome: 'clear', end: { t: request.duration, x: 200, y: -drop } });
    }
    t.diagnostic(`${steps.length} of ${alignedSteps.length + randomSteps.length} steps allow it`);
    assert.ok(steps.length > 500);
  });

  it('never bounces where there is no floor, with any profile', async (t) => {
    const random = seeded(2);
    const outcomes = { clear: 0, blocked: 0, infeasible: 0 };
    for (let i = 0; i < 1500; i++) {
      const jitter = () => (i % 2 ? random.between(-6, 6) : 0);
      const pillar = (n) => box(32 * n + 16, -99, 32, 99 + 16 * random.pick([0, 0, 0, -1, -3, 1, 9])
        + jitter());
      const level = {
        solids: [box(-16, -99, 32, 99), ...times(7, pillar).filter(() => random.chance(0.85))],
      };
      const width = random.pick([0, 8]);
      const request = {
        ...loot,
        level,
        body: [width, width],
        distance: 16 * (1 + random.below(13)) + jitter(),
        duration: random.pick([0.75, 1, 2]),
        profile: random.pick([undefined, 'even', 'linear', 'classic']),
      };
      const { body: reply } = await service.post('/bounce', request);
      outcomes[reply.outcome ?? reply.code]++;
      if (reply.code) continue;
      const arrives = reply.outcome === 'clear' && !reply.miss?.height;
      for (const contact of [...reply.bounces, ...arrives ? [reply.end] : []]) {
        assert.ok(isOnTop(level, contact, width / 2), JSON.stringify(request));
      }
    }
    t.diagnostic(JSON.stringify(outcomes));
    assert.deepEqual(Object.values(outcomes).map((count) => count > 100), [true, true, true]);
  });

  it('reports a blocked throw only if each earlier bounce has a floor', async () => {
    const wall = box(180, -99, 8, 9999);
    const walled = (edge) => ({ ...loot, level: { solids: [...stepDown(edge, 32).solids, wall] } });
    const stopped = await service.solve('/bounce', walled(300));
    assertLike(stopped, { outcome: 'blocked', end: { x: 180 } });
    for (const request of [walled(20), { ...walled(300), ground: 'level' }]) {
      assertProblem(await service.post('/bounce', request),
        { code: 'infeasible', field: 'ground', detail: /0 to 6 bounces: solid 2 is in the way/ });
    }
  });

  it('asks for bounce_count when there are too many counts to try', async () => {
    const level = { solids: [box(-50, -9, 400, 9), box(180, 0, 8, 1e7)] };
    assertProblem(await service.post('/bounce', { ...loot, duration: 100, level }),
      { code: 'limit', field: 'bounce_count', detail: /0 to 104 .* give bounce_count/ });
  });

  it('refuses the classic profile if it would bounce or roll over a gap', async () => {
    const classic = { distance: 10, duration: 2, profile: 'classic' };
    const { bounces, segments } = await service.solve('/bounce', { ...classic, duration: 9 });
    assertProblem(await service.post('/bounce', { ...classic, level: stepDown(1, 3) }),
      { code: 'infeasible', field: 'profile', detail: /^bounce 1, at .* has no floor under it/ });

    assert.equal(segments.at(-1).phase, 'roll');
    const pitAt = (Math.max(bounces.at(-1).x, segments.at(-1).x) + 10) / 2;
    const level = { solids: [box(-1, -1, 1 + pitAt, 1), box(pitAt + 0.001, -1, 9, 1)] };
    assertProblem(await service.post('/bounce', { ...classic, duration: 9, level }),
      { code: 'infeasible', field: 'profile', detail: /^the roll at the end passes over a gap/ });
  });
});
