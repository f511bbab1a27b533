// Checks that the generated code is short, and passes each language's linter or formatter.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { root } from '../support/service.js';
import { ADVANCED_MIXES, ADVANCED_MOVES, advancedMoves, character, MIXES } from './characters.js';
import { ask, folderWith, LANGUAGES } from './languages.js';

/** Each of these lines makes a template harder to read as ordinary code. */
const MAX_DIRECTIVE_LINES = 446;

const plainCharacter = { jump: { height: 3, apex_time: 0.5 }, run_speed: 5 };
const tool = (name) => `${root}tests/node_modules/.bin/${name}`;

describe('the generated code', () => {
  /**
   * Returns the files for the plain character, the controllers for every seventh other one, and the
   * files for each combination of advanced moves, on the plain character and on a random one.
   */
  function samples(language, engine) {
    const random = seeded(2);
    const items = times(Math.floor(MIXES / 7), (i) => ({ character: character(random, 7 * i) }));
    const [first, ...rest] = ask('controller',
      { defaults: { language }, items: [{ character: plainCharacter, engine }, ...items] });
    const advanced = ask('controller', times(2 * ADVANCED_MIXES, (i) => {
      const rules = i % 2 ? character(random, random.below(MIXES)) : plainCharacter;
      return { character: { ...rules, ...advancedMoves(random, i >> 1, rules) }, language, engine };
    }));
    return [...first.files, ...[...rest, ...advanced].flatMap(({ files }, i) =>
      files.map(({ name, text }) => ({ name: `${i}/${name}`, text })))];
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

  it('has the code of an advanced move only for a character that has the move', () => {
    const words = {
      wall_slide_speed: /wall_?slide/i,
      wall_jump: /wall_?jump/i,
      dash: /dash/i,
      drop_through: /dropp(ed|ing)|on_?one_?way/i,
      ledge_grab: /ledge|wall_?top/i,
    };
    const targets = [{ language: 'c' },
      ...['godot3', 'godot4', 'love', 'phaser', 'unity', 'unity2d'].map((engine) => ({ engine }))];
    const random = seeded(3);
    for (let mix = 0; mix < ADVANCED_MIXES; mix++) {
      const hero = { ...plainCharacter, ...advancedMoves(random, mix, plainCharacter) };
      const replies = ask('controller', { defaults: { character: hero }, items: targets });
      for (const { files } of replies) {
        const code = files.map(({ text }) => text).join('').replace(/(\/\/|--|# ).*/g, '');
        assert.deepEqual(ADVANCED_MOVES.filter((move) => words[move].test(code)),
          ADVANCED_MOVES.filter((move) => move in hero), files.at(-1).name);
      }
    }
  });

  it('comes from templates that have few directive lines', () => {
    const folder = `${root}src/controller/templates`;
    const text = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`)).join('');
    const count = text.match(/^%/gm).length;
    assert.ok(count <= MAX_DIRECTIVE_LINES, `there are ${count}`);
  });

  it('passes ESLint with this project\'s rules, and TypeScript\'s strict checks', () => {
    const files = samples('javascript', 'phaser');
    const { run } = folderWith(files);
    run(tool('eslint'), ['--config', `${root}tests/eslint.config.js`, '.']);
    const controllers = files.map(({ name }) => name).filter((name) => !name.endsWith('player.js'));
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
