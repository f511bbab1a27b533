// Checks that the generated code is short, and passes each language's linter or formatter.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { root } from '../support/service.js';
import { character, MIXES } from './characters.js';
import { ask, folderWith, LANGUAGES } from './languages.js';

const plainCharacter = { jump: { height: 3, apex_time: 0.5 }, run_speed: 5 };
const tool = (name) => `${root}tests/node_modules/.bin/${name}`;

describe('the generated code', () => {
  /** Returns the files for the plain character, and the controllers for every seventh other one. */
  function samples(language, engine) {
    const random = seeded(2);
    const items = times(Math.floor(MIXES / 7), (i) => ({ character: character(random, 7 * i) }));
    const [first, ...rest] = ask('controller',
      { defaults: { language }, items: [{ character: plainCharacter, engine }, ...items] });
    return [...first.files,
      ...rest.map(({ files: [{ name, text }] }, i) => ({ name: `${i}/${name}`, text }))];
  }

  it('is under 80 lines for a plain jump, and has no code for unused features', () => {
    for (const language of Object.keys(LANGUAGES)) {
      const [{ text }, ...rest] = samples(language);
      assert.ok(text.split('\n').length < 80, language);
      assert.doesNotMatch(text, /coyote|buffer|hang|hold|cut|air|max_?fall|acceleration/i);
      for (const line of rest.flatMap((file) => file.text.split('\n'))) {
        assert.ok(line.replaceAll('\t', '    ').length <= 100, line);
      }
    }
  });

  it('passes ESLint with this project\'s rules, and TypeScript\'s strict checks', () => {
    const files = samples('javascript', 'phaser');
    const { run } = folderWith(files);
    run(tool('eslint'), ['--config', `${root}tests/eslint.config.js`, '.']);
    const controllers = files.map(({ name }) => name).filter((name) => name !== 'player.js');
    run(tool('tsc'), ['--checkJs', '--allowJs', '--noEmit', '--strict', '--noUnusedLocals',
      '--target', 'es2022', ...controllers]);
  });

  it('passes luacheck', () => {
    folderWith(samples('lua', 'love')).run('luacheck', ['--std', 'min+love', '-q', '.']);
  });

  it('is formatted as clang-format requires', () => {
    const files = samples('c');
    folderWith(files).run('clang-format', [`--style=file:${root}.clang-format`, '--dry-run',
      '--Werror', ...files.map(({ name }) => name)]);
  });
});
