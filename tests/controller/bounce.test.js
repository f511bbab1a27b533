// Runs the bounce function that /bounce generates with each language's own tool, and compares it
// with /bounce's frames for starts and targets that the code was not generated from.
//
// A runner reads lines of "START_X START_Y START_Z TARGET_X TARGET_Y TARGET_Z TIME", and prints
// "> X Y Z IS_DONE" for each. With two numbers, every z is 0.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { drawing } from '../support/arenas.js';
import { seeded, times } from '../support/random.js';
import { root, runArcd } from '../support/service.js';
import { length, positionOf, subtract } from '../support/vectors.js';
import { ask, folderWith, GODOT_PROJECT, printed, runners } from './languages.js';

const PROFILES = ['eased', 'even', 'linear', 'restitution', 'classic'];
const VIEWS = [
  { origin: [0, 0] }, { origin: [0, 0], y_axis: 'down' }, { origin: [0, 0, 0] },
  { origin: [0, 0, 0], up_axis: 'z', y_axis: 'down' },
];

const random = seeded(Number(process.env.SEED ?? 4));

/** One tuning for each profile with each way to give the time, the height and the count. */
const tunings = times(8 * PROFILES.length, (i) => {
  const profile = PROFILES[i >> 3];
  const draw = drawing(random, random.chance(0.5));
  return {
    ...random.pick(VIEWS),
    profile,
    restitution: profile === 'restitution' ? draw(0.25, 0.75, 0.25) : undefined,
    ...i & 1 ? { duration: draw(0.5, 3, 0.5) } : { horizontal_speed: draw(4, 12) },
    ...i & 2 ? { gravity: draw(8, 32, 8) } : { peak_height: draw(3, 6) },
    bounce_count: i & 4 && profile !== 'classic' ? random.below(5) : undefined,
    acceleration: random.maybe(draw(-0.5, 0.5, 0.25)),
    start_height: random.maybe(draw(0, 2)),
  };
});

const padded = (vector) => [...vector, 0].slice(0, 3);

/**
 * Returns the rows to check for a tuning. Each has the `input` numbers, and the distance between
 * the start and the target as its `scale`. It has the `expected` position if that is defined.
 */
function rowsOf(tuning) {
  const up = tuning.up_axis ? 2 : 1;
  const items = times(16, (i) => {
    const draw = drawing(random, i % 2 === 0);
    const origin = tuning.origin.map(() => draw(-20, 20));
    // Every fourth target is too high for some tunings, and the last is the start itself.
    const rise = tuning.profile === 'classic' && i % 4 ? 0 : draw(-4, i % 4 ? 2 : 30);
    const target = origin.map((start, axis) => start + (axis === up
      ? rise * (tuning.y_axis === 'down' && up === 1 ? -1 : 1)
      : random.pick([1, -1]) * draw(3, 15)));
    return { origin, target: i === 15 ? origin : target };
  });
  const replies = ask('bounce', { defaults: { ...tuning, fps: 9.7, decimals: 12 }, items });
  return items.flatMap(({ origin, target }, i) => {
    const scale = Math.max(length(subtract(target, origin)), 1);
    const row = (time, expected, isDone) =>
      ({ input: [...padded(origin), ...padded(target), time], scale, expected, isDone });
    const { frames = [], code } = replies[i];
    // Where /bounce has no throw, the function must still give numbers, and end on the target.
    const arrival = tuning.profile === 'classic' ? undefined : padded(target);
    return [
      ...frames.map((frame, j) =>
        row(frame.t, padded(positionOf(frame)), j + 1 < frames.length ? 0 : undefined)),
      ...code
        ? [0, 0.1, 0.4].map((time) => row(time))
        : [row(-1, padded(positionOf(frames[0])), 0)],
      row(1000, arrival, 1),
    ];
  });
}

const rows = tunings.map(rowsOf);
const inputs = rows.map((own, i) =>
  ({ name: `${i}.txt`, text: own.map(({ input }) => `${input.join(' ')}\n`).join('') }));
const numbered = (texts, name) => texts.map((text, i) => ({ name: name(i), text }));
const tool = (name) => `${root}tests/node_modules/.bin/${name}`;

/** For each language, a function that takes the source texts and returns the runner's output. */
const LANGUAGES = {
  c(texts) {
    const { run, take } = folderWith(numbered(texts, (i) => `${i}/bounce.h`));
    take('bounce.c.in');
    return tunings.map(({ origin }, i) => {
      run('gcc', ['-std=c11', '-Werror', ...process.env.C_WARNINGS.split(' '), `-I${i}`,
        `-DHAS_DEPTH=${origin.length - 2}`, '-x', 'c', 'bounce.c.in', '-lm']);
      return run('./a.out', [], { input: inputs[i].text });
    }).join('');
  },

  csharp(texts) {
    const wrapped = texts.map((text, i) => `namespace N${i} {\n${text}}\n`);
    const files = numbered(wrapped, (i) => `${i}.cs`);
    const { run, take } = folderWith([...files, ...inputs]);
    take('RunBounce.cs');
    run('mcs', ['-warn:4', '-warnaserror', 'RunBounce.cs', ...files.map(({ name }) => name)]);
    return run('mono', ['RunBounce.exe']);
  },

  gdscript(texts) {
    const files = numbered(texts, (i) => `${i}.gd`);
    const { run, take } = folderWith([...files, ...inputs, GODOT_PROJECT]);
    take('bounce.gd');
    return run('godot3-server', ['--path', '.', '--script', 'bounce.gd']);
  },

  async javascript(texts) {
    const files = numbered(texts, (i) => `${i}.js`);
    const { run } = folderWith(files);
    run(tool('eslint'), ['--config', `${root}tests/eslint.config.js`, '.']);
    run(tool('tsc'), ['--checkJs', '--allowJs', '--noEmit', '--strict', '--noUnusedLocals',
      '--target', 'es2022', ...files.map(({ name }) => name)]);
    const modules = await Promise.all(texts.map((text) =>
      import(`data:text/javascript,${encodeURIComponent(text)}`)));
    return rows.flatMap((own, i) => own.map(({ input: n }) => {
      const [start, target] = [0, 3].map((at) => ({ x: n[at], y: n[at + 1], z: n[at + 2] }));
      const { x, y, z = 0, isDone } = modules[i].bounce(start, target, n[6]);
      return `> ${x} ${y} ${z} ${Number(isDone)}\n`;
    })).join('');
  },

  lua(texts) {
    const files = numbered(texts, (i) => `${i}.lua`);
    const { run } = folderWith([...files, ...inputs]);
    run('luacheck', ['--std', 'min', '-q', '.']);
    return run('lua5.4', [`${runners}/bounce.lua`, String(texts.length)]);
  },
};

describe('the generated bounce function', () => {
  for (const [language, runAll] of Object.entries(LANGUAGES)) {
    it(`matches /bounce in ${language}, in under 70 lines`, async (context) => {
      const texts = tunings.map((tuning) => runArcd(['bounce', '-'],
        { input: JSON.stringify({ ...tuning, language, format: 'code' }) }).stdout);
      const lengths = texts.map((text) => text.trimEnd().split('\n').length);
      assert.ok(Math.max(...lengths) < 70, `there are ${Math.max(...lengths)} lines`);
      for (const line of texts.join('').split('\n')) {
        assert.ok(line.replaceAll('\t', '    ').length <= 100, line);
      }

      const results = printed(await runAll(texts));
      const cases = rows.flatMap((own, i) => own.map((row) => ({ ...row, tuning: tunings[i] })));
      assert.equal(results.length, cases.length);
      // Godot's vectors have single precision.
      const tolerance = language === 'gdscript' ? 2e-5 : 1e-6;
      let worst = 0;
      cases.forEach((row, i) => {
        const [x, y, z, isDone] = results[i];
        const error = length(subtract([x, y, z], row.expected ?? [x, y, z])) / row.scale;
        assert.ok(error <= tolerance && isDone === (row.isDone ?? isDone),
          `${results[i]} for ${JSON.stringify(row)}`);
        worst = Math.max(worst, error);
      });
      const compared = cases.filter(({ expected }) => expected).length;
      assert.ok(compared > 5000);
      context.diagnostic(`${compared} positions, off by at most ${worst.toExponential(1)} of the `
        + `distance; up to ${Math.max(...lengths)} lines`);
    });
  }
});
