// Tests that /reach hardly ever gives a false no, by comparing it with the oracle on seeded random
// levels. The environment variable SEED selects other levels, and SCALE multiplies their number. If
// MISSES names a folder, each miss is saved there with the oracle's way, as requests.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { it } from 'node:test';
import { reach } from '../support/links.js';
import { findPlaces } from '../support/places.js';
import { seeded } from '../support/random.js';
import { withService } from '../support/suite.js';
import { randomCharacter, randomCourse, randomMaze } from './levels.js';
import { compareWithOracle, isConfirmed, runOracle } from './oracle.js';

const seed = Number(process.env.SEED ?? 1);
const scale = Number(process.env.SCALE ?? 1);

/** Each kind of character, with the options of `randomCharacter` and its number of levels. */
const KINDS = [
  ['turns at once', { accelerates: false }, 40],
  ['accelerates', { accelerates: true }, 24],
  ['is on ice', { onIce: true }, 12],
];

/** Reports what the oracle finds in a level and /reach does not. */
function reportMiss(t, label, request, finds) {
  const name = `seed-${seed}-${label.replaceAll(' ', '-')}`;
  t.diagnostic(`${name} misses ${finds.map((find) => find.name).join(', ')}`);
  if (!process.env.MISSES) return;
  writeFileSync(`${process.env.MISSES}/${name}.json`, JSON.stringify(request));
  writeFileSync(`${process.env.MISSES}/${name}.play.json`, JSON.stringify(finds[0].play()));
}

withService('/reach and the oracle', (service) => {
  for (const [index, [title, options, count]] of KINDS.entries()) {
    it(`finds 99% of the surfaces, goals and exits for a character that ${title}`, async (t) => {
      const random = seeded(10 * seed + index);
      const total = { found: 0, claimed: 0, missed: 0, unmatched: 0, unconfirmed: 0 };
      for (let i = 0; i < count * scale; i++) {
        const request = {
          ...i % 4 ? randomMaze(random) : randomCourse(random, { without: ['door'] }),
          character: randomCharacter(random, options),
        };
        const result = await compareWithOracle(service, request, await reach(service, request));
        const misses = [...result.missed, ...result.unmatched];
        if (misses.length) reportMiss(t, `${title} ${i}`, request, misses);
        for (const name of Object.keys(total)) total[name] += result[name].length ?? result[name];
      }
      const summary = JSON.stringify(total);
      t.diagnostic(summary);
      assert.ok(total.missed <= 0.01 * total.found, summary);
      assert.equal(total.unmatched, 0, 'the oracle stands where the reply has no surface');
      // An oracle that found little, or that broke the rules, would make this comparison worthless.
      assert.ok(total.found > 5 * count && total.found >= 0.8 * total.claimed, summary);
      assert.ok(total.unconfirmed <= 0.01 * total.found, summary);
    });
  }

  it('calls 99% of the courses complete that the oracle completes', async (t) => {
    const random = seeded(10 * seed + KINDS.length);
    const total = { complete: 0, missed: 0, impossible: 0 };
    for (let i = 0; i < 120 * scale; i++) {
      // Each goal doubles the oracle's work, so only two of the coins are goals.
      const course = randomCourse(random, { without: ['door'], length: 3 });
      const request = {
        ...course,
        goals: findPlaces(course.level, 'Coin').slice(-2),
        character: randomCharacter(random, KINDS[i % KINDS.length][1]),
      };
      // A level that /reach has completed is proved, so the oracle is only needed for the others.
      const { complete, start } = await reach(service, request);
      const [run] = complete
        ? []
        : await runOracle(service, request, start, { wantsComplete: true });
      const isMissed = run && await isConfirmed(service, run);
      if (isMissed) reportMiss(t, `course ${i}`, request, [{ ...run, name: 'a complete run' }]);
      total[complete ? 'complete' : isMissed ? 'missed' : 'impossible']++;
    }
    const summary = JSON.stringify(total);
    t.diagnostic(summary);
    assert.ok(total.complete > 60, summary);
    assert.ok(total.missed <= 0.01 * (total.complete + total.missed), summary);
  });
});
