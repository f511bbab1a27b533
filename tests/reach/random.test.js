// Tests /reach on seeded random levels. The `reach` helper plays every run of each reply on the
// generated controller, so a false yes fails any of these tests. The environment variable SEED
// selects other levels, and SCALE multiplies their number.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { linkCounts, reach } from '../support/links.js';
import { replayCounts } from '../support/playthrough.js';
import { seeded, times } from '../support/random.js';
import { withService } from '../support/suite.js';
import { randomCharacter, randomCourse, randomLevel, randomMaze } from './levels.js';

const seed = Number(process.env.SEED ?? 1);
const scale = Number(process.env.SCALE ?? 1);
const reachableIndices = (reply) =>
  reply.surfaces.flatMap((surface, i) => (surface.reachable ? [i] : []));

/** Returns the names of the things in a request that a proof has to get right. */
function featuresOf({ level, character, springs, passages, fps }) {
  const grip = character.acceleration / character.run_speed;
  const features = {
    'no acceleration': !character.acceleration,
    'acceleration': grip > 2,
    'ice': grip <= 2,
    'air jumps': character.air_jumps,
    'hazards': level.hazards.length,
    'ladders': level.ladders.length,
    'slopes': level.solids.some(({ points }) => points),
    'springs': springs.length,
    'passages': passages.length,
    'random numbers': level.solids.some(({ x = 0 }) => x % 16),
    'whole tiles': level.solids.every(({ x = 0 }) => x % 16 === 0),
    [`${fps} fps`]: true,
  };
  return Object.keys(features).filter((name) => features[name]);
}

const anyCharacter = (random) => randomCharacter(random,
  random.pick([{ accelerates: false }, { accelerates: true }, { onIce: true }]));

/** Returns the same request with y growing upward, for one in which it grows downward. */
const turnUpward = (request) => JSON.parse(JSON.stringify(request), (key, value) => {
  if (key === 'y_axis') return 'up';
  if (key === 'points') return value.map(([x, y]) => [x, -y]);
  return value.y === undefined ? value : { ...value, y: -value.y - value.height };
});

withService('/reach on random levels', (service) => {
  it('finishes a fair share of the courses that have each feature', async (t) => {
    const random = seeded(seed);
    const counts = {};
    for (let i = 0; i < 300 * scale; i++) {
      const request = { ...randomCourse(random), character: anyCharacter(random) };
      const { complete } = await reach(service, request);
      for (const name of ['all', ...featuresOf(request)]) {
        counts[name] ??= { complete: 0, all: 0 };
        counts[name].all++;
        counts[name].complete += complete;
      }
    }
    assert.equal(Object.keys(counts).length, 14);
    for (const [name, { complete, all }] of Object.entries(counts)) {
      t.diagnostic(`${name}: ${complete} of ${all} complete`);
      assert.ok(complete >= Math.max(15, all / 3), `${name}: only ${complete} of ${all} complete`);
    }
  });

  it('gives runs that replay in mazes, with every way of ending a run', async (t) => {
    const random = seeded(seed + 1);
    const total = { goals: 0, exits: 0, otherRuns: 0 };
    for (let i = 0; i < 300 * scale; i++) {
      const maze = randomMaze(random);
      const side = random.pick(['left', 'right', 'top', 'bottom']);
      const { playthrough, other_runs: otherRuns = [] } = await reach(service, {
        ...maze,
        character: anyCharacter(random),
        edges: maze.edges && { ...maze.edges, ...random.maybe({ [side]: 'exit' }, 0.3) },
        exit_mode: random.maybe('interact', 0.3),
        separate_runs: random.maybe(true),
        min_slack: random.maybe(3, 0.2),
      });
      total.goals += playthrough.goals.length;
      total.exits += playthrough.exit !== undefined;
      total.otherRuns += otherRuns.length;
    }
    t.diagnostic(JSON.stringify(total));
    assert.ok(total.goals > 200 && total.exits > 50 && total.otherRuns > 0, JSON.stringify(total));
  });

  it('gives runs that replay with y upward, and with an engine', async (t) => {
    const random = seeded(seed + 4);
    const total = { upward: 0, engine: 0 };
    for (let i = 0; i < 30 * scale; i++) {
      const course = { ...randomCourse(random), character: anyCharacter(random) };
      const engine = random.pick(['box2d', 'godot4_character', 'phaser_arcade', 'unity2d']);
      total.engine += (await reach(service, { ...course, engine })).complete;
      total.upward += (await reach(service, turnUpward(course))).complete;
    }
    t.diagnostic(JSON.stringify(total));
    assert.ok(total.upward >= 10 && total.engine >= 10, JSON.stringify(total));
  });

  it('gives runs that replay for edge-case bodies and every kind of jump cut', async () => {
    const random = seeded(seed + 3);
    let goalCount = 0;
    for (const request of times(100 * scale, () => {
      const character = randomCharacter(random);
      const release = random.pick([
        { velocity_multiplier: 0.5 }, { gravity_multiplier: random.pick([0.5, 3]) },
      ]);
      return {
        level: randomLevel(random, { slopes: random.chance(0.5) }),
        goals: ['Coin', [random.below(300), random.below(200)]],
        springs: random.maybe([{ at: 'Coin', height: 70 }]),
        character: {
          ...character,
          jump: { ...character.jump, min_height: undefined, release },
          body: random.pick([undefined, [16, 16], [16, 32], [0, 16], [16, 0]]),
        },
      };
    })) {
      goalCount += (await reach(service, request)).playthrough.goals.length;
    }
    assert.ok(goalCount > 50, `only ${goalCount} goals were collected`);
  });

  // With one more air jump, every run can still be played, so nothing may be lost. That is not so
  // for the other two changes. A faster body moves in longer steps, so whole frames may no longer
  // line it up with a narrow gap. More coyote time turns an early air jump into a higher jump from
  // the floor, which may hit a hazard. Those two may therefore lose up to 1% of the surfaces.
  it('loses no surface with another air jump, and hardly any with more speed or coyote time',
    async (t) => {
      const random = seeded(seed + 2);
      const lost = { air_jumps: 0, coyote_time: 0, run_speed: 0 };
      let surfaceCount = 0;
      for (let i = 0; i < 100 * scale; i++) {
        const [level, character] = [randomLevel(random), randomCharacter(random)];
        const search = async (change) =>
          reachableIndices(await reach(service, { level, character: { ...character, ...change } }));
        const before = await search({});
        surfaceCount += before.length;
        for (const [name, value] of Object.entries({
          air_jumps: [...character.air_jumps ?? [], { height: random.pick([8, 40]) }],
          coyote_time: (character.coyote_time ?? 0) + random.pick([0.01, 0.05, 0.2]),
          run_speed: character.run_speed * random.pick([1.01, 1.5]),
        })) {
          const after = await search({ [name]: value });
          const gone = before.filter((index) => !after.includes(index));
          if (gone.length) t.diagnostic(`level ${i} loses the surfaces ${gone} with more ${name}`);
          lost[name] += gone.length;
        }
      }
      const summary = `lost ${JSON.stringify(lost)} of ${surfaceCount} surfaces`;
      t.diagnostic(summary);
      assert.ok(lost.air_jumps === 0
        && Math.max(lost.coyote_time, lost.run_speed) <= 0.01 * surfaceCount, summary);
    });

  it('gave nearly all of their links as key presses that /jump reproduces', (t) => {
    const { replayed, traced, withoutJump } = linkCounts;
    t.diagnostic(JSON.stringify(linkCounts));
    assert.ok(replayed > 10000 && traced <= 0.05 * replayed && withoutJump <= 0.001 * replayed);
  });

  it('played all of these runs on the generated controller, but for those with an engine', (t) => {
    t.diagnostic(JSON.stringify(replayCounts));
    assert.ok(replayCounts.inGame >= 1000 && replayCounts.onlyInPlay === 30 * scale);
  });
});
