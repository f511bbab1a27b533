// Runs the generated controllers, for every combination of features and in every language, and
// compares their motion with /jump.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { withService } from '../support/suite.js';
import { character, MIXES } from './characters.js';
import { LANGUAGES, linesOf, printed } from './languages.js';
import { CLOCKS, scenariosFor } from './plays.js';

/** The allowed error, as a fraction of the jump's height. Godot's Vector2 has single precision. */
const toleranceOf = (language) => (language === 'gdscript' ? 2e-5 : 1e-6);

withService('the controllers', (service) => {
  const random = seeded(Number(process.env.SEED ?? 1));
  const characters = times(MIXES, (mix) =>
    ({ character: character(random, mix), up: random.pick([1, -1]) }));
  let prepared;

  // The numbers of combinations and of clocks have no common factor, so every feature is tested
  // with every clock.
  async function prepareScenarios() {
    const all = [];
    for (const [index, { character: one, up }] of characters.entries()) {
      const clock = CLOCKS[index % CLOCKS.length];
      const ownScenarios = await scenariosFor(service, random, one, clock, up);
      all.push(...ownScenarios.map((scenario) => ({ ...scenario, index })));
    }
    const code = {};
    for (const language of Object.keys(LANGUAGES)) {
      const replies = await service.solve('/controller', characters.map(({ character: one, up }) =>
        ({ character: one, language, y_axis: up > 0 ? 'up' : 'down' })));
      code[language] = replies.map(({ files }) => files[0].text);
    }
    return { scenarios: all, code };
  }

  for (const [language, run] of Object.entries(LANGUAGES)) {
    it(`follow /jump's curve and keep their timers, in ${language}`, async (t) => {
      const { scenarios, code } = await (prepared ??= prepareScenarios());
      const script = scenarios.flatMap(({ index, inputs }) =>
        [`0 ${index}`, ...inputs.flatMap(linesOf)]);
      const rows = printed(run(code[language], `${script.join('\n')}\n`));

      let [at, worst] = [0, 0];
      for (const { name, index, inputs, check, request } of scenarios) {
        const velocities = rows.slice(at, at += inputs.length);
        try {
          assert.equal(velocities.length, inputs.length, 'frames run');
          const error = check(velocities);
          assert.ok(error <= toleranceOf(language), `off by ${error} of the height`);
          worst = Math.max(worst, error);
        } catch (error) {
          assert.fail(`${name}: ${error.message}\n${JSON.stringify([characters[index], request])}`);
        }
      }
      t.diagnostic(`${scenarios.length} scenarios, ${at} frames; worst ${worst.toExponential(1)}`);
    });
  }
});
