// Tests the engine adapters, the generated files that connect a controller to an engine. They are
// run in the engines that are available here, and only parsed or compiled for the others.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { assertLike } from '../support/suite.js';
import { ADVANCED_MIXES, ADVANCED_MOVES, advancedMoves } from './characters.js';
import { ENGINES, require } from './engines.js';
import { ask, folderWith } from './languages.js';

const character = {
  jump: {
    height: 64, apex_time: 0.38, fall_multiplier: 1.8, max_fall_speed: 420,
    apex_hang: { speed: 50, gravity_multiplier: 0.5 }, min_height: 20,
  },
  run_speed: 120,
  coyote_time: 0.1,
  jump_buffer: 0.25,
  air_jumps: [{ height: 32 }],
};
const body = { x: -6, y: -24, width: 12, height: 22 };
const floor = { x: -400, y: 0, width: 500, height: 40 };
const lowFloor = { x: 100, y: 200, width: 900, height: 40 };

/** Expands [keys, seconds] pairs to the keys for each frame, after 0.5 s to land on the floor. */
const timeline = (fps, ...parts) => [['', 0.5], ...parts].flatMap(([keys, seconds]) =>
  times(Math.max(1, Math.round(seconds * fps)), () => keys));

describe('the engine adapters', () => {
  const filesOf = (engine, more) => ask('controller', { character, engine, ...more }).files;

  for (const { title, engine, margin, play } of ENGINES) {
    for (const [fps, axis] of [[30, 'down'], [60, 'down'], [144, 'up']]) {
      it(`jump as designed in ${title} at ${fps} fps`, async (t) => {
        const files = filesOf(engine, { y_axis: axis });
        /**
         * Heights are measured from where the body rests, which is within `margin` of the floor.
         */
        async function runKeys(solids, ...parts) {
          const positions = await play(files, { fps, body, solids, keys: timeline(fps, ...parts) });
          const rest = positions[Math.round(0.5 * fps) - 1][1];
          assertLike(rest, 0, margin * 1.01, 'the resting position');
          const heights = positions.slice(Math.round(0.5 * fps)).map(([, y]) => rest - y);
          return { heights, peak: Math.max(...heights), x: positions.at(-1)[0] };
        }
        let worst = 0;
        const assertNear = (actual, expected, what) => {
          assertLike(actual, expected, margin, what);
          worst = Math.max(worst, Math.abs(actual - expected));
        };

        const held = await runKeys([floor], ['jump', 1.2]);
        assertNear(held.peak, 64, 'the held jump');
        assertNear(held.heights.at(-1), 0, 'the landing');

        const release = { time: 1 / fps };
        const { apex } = ask('jump', { ...character.jump, release });
        assertNear((await runKeys([floor], ['jump', 0], ['', 1])).peak, apex.y, 'the tap');

        const { heights, peak } = await runKeys([floor], ['jump', 0.5], ['', 0], ['jump', 1.2]);
        const dip = heights.find((y, i) => i > 1 && y < heights[i - 1] && y < heights[i + 1]);
        assertNear(peak - dip, 32, 'the second jump');

        const roof = { x: -400, y: -100, width: 800, height: 48 };
        const bumped = await runKeys([floor, roof], ['jump', 0.4]);
        assertLike(bumped.peak, 52 - 22, 2.02 * margin, 'the height under a roof');
        assertNear(bumped.heights.at(-1), 0, 'the landing soon after the bump');

        const run = await runKeys([floor], ['left', 0.5], ['left jump', 1], ['', 0.2]);
        assertNear(run.peak, 64, 'the running jump');
        assertLike(run.x, -120 * 1.5, 120 / fps + margin, 'the distance run');

        // The body leaves the floor after 106 / 120 s, and falls less than 9 px in the next 0.1 s.
        const late = await runKeys([floor, lowFloor], ['right', 0.92], ['right jump', 1]);
        assert.ok(late.peak > 55 && late.peak < 64 + margin, `coyote time: ${late.peak}`);
        const later = await runKeys([floor, lowFloor], ['right', 1.1], ['right jump', 1]);
        assert.ok(later.peak < 32, `after coyote time: ${later.peak}`);
        t.diagnostic(`largest error ${worst.toExponential(1)} px`);
      });
    }
  }

  /** Returns the fields that give the character the advanced moves numbered `mix`. */
  const withMoves = (mix) =>
    ({ character: { ...character, ...advancedMoves(seeded(mix), mix, character) } });

  it('parse as Godot 4\'s GDScript', () => {
    const Parser = require('tree-sitter');
    const parser = new Parser();
    parser.setLanguage(require('tree-sitter-gdscript'));
    for (const more of [{ y_axis: 'up' }, ...times(ADVANCED_MIXES, withMoves)]) {
      for (const { name, text } of filesOf('godot4', more)) {
        assert.equal(parser.parse(text).rootNode.hasError, false, name);
        assert.equal(parser.parse(text.replace('func ', 'func (')).rootNode.hasError, true, name);
      }
    }
  });

  it('compile against the members that Unity documents', () => {
    // These are no advanced move, each one alone, and all of them.
    const mixes = [0, ...ADVANCED_MOVES.map((_, bit) => 1 << bit), ADVANCED_MIXES - 1];
    const cases = mixes.flatMap((mix) => [['unity', 'up', mix], ['unity2d', 'down', mix]]);
    for (const [engine, axis, mix] of cases) {
      const { run, take } = folderWith(filesOf(engine, { y_axis: axis, ...withMoves(mix) }));
      take('UnityEngine.cs');
      const sources = ['-t:library', '-warnaserror', 'UnityEngine.cs', 'Player.cs'];
      run('mcs', [...sources, 'Controller.cs']);
      // In such a project the old Input throws, so it is not declared there.
      run('mcs', [...sources, 'Controller.cs', '-d:UNITY_6000_0_OR_NEWER;ENABLE_INPUT_SYSTEM']);
      if (mix === 0) assert.throws(() => run('mcs', sources), /Controller' could not be found/);
    }
  });
});
