// Tests the commands with text and CSV grids. tests/http/level-grid.test.js has the ways in which
// such a file may be saved.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { onDisk } from '../support/disk.js';
import { runArcd } from '../support/service.js';
import { assertLike } from '../support/suite.js';

const legend = {
  '#': 'solid', 'P': 'Player', 'E': 'Exit', '1': 'solid', '2': 'Player', '3': 'Exit',
};
// This jump lasts 0.6 s and covers 54, so it clears a gap of two tiles and not one of five.
const character = { jump: { height: 24, apex_time: 0.3 }, run_speed: 90, body: [10, 14] };
const files = {
  'easy.txt': '\uFEFFP..E\r\n#..#\r\n',
  'hard.csv': '2;0;0;0;0;0;3;\n1;0;0;0;0;0;1;\n',
  'easy.json': JSON.stringify({ grid: { rows: ['P..E', '#..#'], tile_size: 16, legend } }),
  'legend.json': JSON.stringify(legend),
  'hero.json': JSON.stringify(character),
};
const grid = ['legend=@legend.json', 'tile_size=16'];
const hero = 'character=@hero.json';

describe('the commands with a grid', () => {
  it('import a file with a legend that is a file, JSON, or dotted fields', (test) => {
    const { run } = onDisk(test, files);
    const expected = run(['level', 'easy.json']);
    assertLike(expected, { solids: [{ x: 0, y: 16 }, { x: 48, y: 16 }] });
    for (const args of [
      ['easy.txt', ...grid],
      ['easy.txt', `legend=${JSON.stringify(legend)}`, 'tileSize=16'],
      ['easy.txt', 'legend.#=solid', 'legend.P=Player', 'legend.E=Exit', 'tile_size=16'],
      ['-', ...grid],
    ]) assert.deepEqual(run(['level', ...args], files['easy.txt']), expected);
    assertLike(run(['level', 'easy.txt', 'hard.csv', 'level=hard.csv', ...grid]),
      { levels: ['easy.txt', 'hard.csv'], bounds: { width: 112 } });
  });

  it('take one as level=@FILE', (test) => {
    const { run } = onDisk(test, files);
    for (const level of [
      ['level=@easy.txt', ...grid],
      ['level=@easy.json'],
      ['level=@easy.txt', 'legend.#=solid', 'legend.P=Player', 'legend.E=Exit', 'tile_size=16'],
      ['level.grid.legend=@legend.json', 'level.grid.tile_size=16',
        'level.grid.rows=["P..E","#..#"]'],
    ]) {
      assertLike(run(['jump', hero, 'origin=[8,20]', 'snap=floor', ...level]),
        { origin: { x: 8, y: 16 }, end: { x: 62, y: 16 } });
      assertLike(run(['play', hero, ...level]), { frames: [{ x: 8, y: 16 }] });
      assertLike(run(['reach', hero, 'exit=Exit', 'format=json', ...level]), { complete: true });
    }
  });

  it('prove several with arcd reach and arcd check', (test) => {
    const project = {
      levels: ['*.txt', '*.csv'], character, import: { legend, tile_size: 16 },
      reach: { exit: 'Exit' },
    };
    const { cwd } = onDisk(test, { ...files, 'arcd.json': JSON.stringify(project) });
    assertLike(runArcd(['reach', 'easy.txt', 'hard.csv', hero, 'exit=Exit', ...grid], { cwd }),
      { status: 3, stdout: /^easy\.txt: Complete.*\nhard\.csv: Not complete/s, stderr: '' });
    assertLike(runArcd(['check'], { cwd }),
      { status: 3, stdout: /^ok +easy\.txt.*\nFAILED +hard\.csv/, stderr: '' });
  });

  it('say what is missing or wrong', (test) => {
    const { cwd } = onDisk(test,
      { ...files, 'broken.json': '{"#": solid}', 'typo.txt': 'P.\n#3x' });
    for (const [args, expected] of [
      [['level', 'easy.txt'], { stdout: /give legend and tile_size/ }],
      [['level', 'easy.txt', 'legend=@legend.json'], { stdout: /tile_size is required/ }],
      [['level', 'easy.txt', 'legend=@absent.json'], { stderr: /cannot read absent\.json/ }],
      [['reach', 'easy.txt', 'legend=@broken.json'], { stderr: /broken\.json: .*column 7/ }],
      [['jump', hero, 'level=@typo.txt', ...grid],
        { stderr: /typo\.txt/, stdout: /row 2, column 3/ }],
      [['jump', hero, ...grid], { stdout: /legend is not a field of this route/ }],
    ]) assertLike(runArcd(args, { cwd }), { status: 1, ...expected });
  });
});
