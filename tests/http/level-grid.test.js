// Tests grids of tiles: as the body of /level, as the `level` of other routes, and as files.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';

const legend = {
  '#': 'solid', '-': 'one_way', '^': 'hazard', 'H': 'ladder', '~': 'none', 'P': 'Player',
  'E': 'Exit', 'o': 'Coin', 'k': 'RedKey', 'D': 'RedDoor', '<': 'one_way_left',
};
const gridOf = (rows, more) => ({ grid: { rows, tile_size: 16, legend, ...more } });
const box = (x, y, width, height, more) => ({ x, y, width, height, ...more });
const character = { jump: { height: 24, apex_time: 0.3 }, run_speed: 90, body: [10, 14] };
const jump = { character, frames: false };

withService('a grid', (service) => {
  const sendFile = (text, symbols = legend, more = {}) => service.post(
    `/level?${new URLSearchParams({ legend: JSON.stringify(symbols), tile_size: 16, ...more })}`,
    text);

  it('becomes merged shapes and markers, with y downward', async () => {
    assertLike(await service.solve('/level', gridOf(['~ P.H<', '##--H', '##^^'])), {
      version: 1, source: 'grid', y_axis: 'down', tile_size: { width: 16, height: 16 },
      bounds: box(0, 0, 96, 48),
      solids: [box(80, 0, 16, 16, { one_way: 'left' }), box(0, 16, 32, 32),
        box(32, 16, 32, 16, { one_way: true })],
      hazards: [box(32, 32, 32, 16)],
      ladders: [box(64, 0, 16, 32)],
      markers: [box(32, 0, 16, 16, { name: 'Player' })],
      warnings: [],
    });
  });

  it('covers each cell with exactly its own role, whatever the rows look like', async () => {
    const { below, pick, chance } = seeded(3);
    for (let round = 0; round < 60; round++) {
      const size = pick([1, 16, 0.1, 2.5]);
      const rows = [...times(below(8), () => times(below(9), () => pick([...'##-^Ho. ']))), ['.']];
      const level = await service.solve('/level',
        gridOf(rows.map((row) => (chance(0.5) ? row : row.join(''))), { tile_size: size }));
      const shapes = [['solids', '#'], ['hazards', '^'], ['ladders', 'H'], ['markers', 'o']]
        .flatMap(([list, symbol]) =>
          level[list].map((shape) => ({ ...shape, symbol: shape.one_way ? '-' : symbol })));
      const covers = (start, length, cell) => start < (cell + 0.5) * size
        && (cell + 0.5) * size < start + length;
      const drawn = times(9, (y) => times(9, (x) => column(shapes.filter((shape) =>
        covers(shape.x, shape.width, x) && covers(shape.y, shape.height, y)), 'symbol').join('')));
      assert.deepEqual(drawn,
        times(9, (y) => times(9, (x) => rows[y]?.[x]?.replace(/[. ]/, '') ?? '')));
    }
  });

  it('takes numbers, and lets the legend give the empty symbols a meaning', async () => {
    const solidsOf = async (rows, symbols) =>
      (await service.solve('/level', gridOf(rows, { legend: symbols, tile_size: 1 }))).solids;
    assert.deepEqual(await solidsOf([[0, 12, null], '1'], { 1: 'Solid', 12: 'one-way' }),
      [box(1, 0, 1, 1, { one_way: true }), box(0, 1, 1, 1)]);
    assert.deepEqual(await solidsOf([[-1, 0]], { 0: 'solid' }), [box(1, 0, 1, 1)]);
    assert.deepEqual(await solidsOf(['. 0'], { '.': 'solid', ' ': 'solid' }), [box(0, 0, 2, 1)]);
  });

  it('gives every route the same reply as its import does, also in a batch', async () => {
    const grid = gridOf(['#......E#', '#.o..H###', '#....H...', '#.P..H...', '###^####.']);
    const imported = await service.solve('/level', grid);
    const origin = [40, 64];
    for (const [path, request] of [
      ['/jump', { ...jump, origin }],
      ['/bounce', { origin, distance: -10, duration: 1, gravity: 900 }],
      ['/throw', { origin, velocity: [50, -200], gravity: 900 }],
      ['/aim', { origin, target: [100, 16], speed: 400, gravity: 900 }],
      ['/play', { character, inputs: { stick: 1, frames: 60 } }],
      ['/reach', { character, goals: 'Coin', exit: 'Exit' }],
    ]) {
      const expected = await service.solve(path, { ...request, level: imported });
      assert.deepEqual(await service.solve(path, { ...request, level: grid }), expected);
      assert.deepEqual(await service.solve(path,
        { defaults: { ...request, level: grid }, items: [{}, { level: grid }, {}] }),
      [expected, expected, expected]);
    }
  });

  it('is played with its ladders, hazards, edges and doors', async () => {
    const isComplete = async (...rows) =>
      (await service.solve('/reach', { character, level: gridOf(rows), exit: 'Exit' })).complete;
    assert.ok(await isComplete('...E', '..H#', '..H#', 'P.H#', '####'));
    assert.ok(!await isComplete('...E', '...#', '...#', 'P..#', '####'));
    assert.ok(await isComplete('', '', 'P.^..E', '######'));
    assert.ok(!await isComplete('', '', 'P^^^^^^E', '########'));
    assert.ok(await isComplete('####', '..D.', 'kPDE', '####'));
    assert.ok(!await isComplete('#####', '..D..', '.PDkE', '#####'));
    const run = (stick, edges) => service.solve('/play',
      { character, level: gridOf(['P..', '#..']), inputs: { stick, frames: 90 }, edges });
    assertLike((await run(-1)).frames.at(-1), { x: 5, y: 16 });
    assertLike(await run(1), { outcome: 'fell' });
    assertLike(await run(-1, { left: 'exit' }), { outcome: 'finished' });
  });

  it('comes before the other shapes and markers of a level', async () => {
    const level = {
      ...gridOf(['....', '####']),
      solids: [box(40, 0, 8, 16)],
      markers: [{ name: 'Player', x: 8, y: 16 }],
    };
    const { collisions } = await service.solve('/jump',
      { ...jump, level, origin: [8, 16], height: 4 });
    assert.deepEqual(column(collisions, 'solid'), [1, 0]);
    assertLike((await service.solve('/play', { character, level })).frames[0], { x: 8, y: 16 });
  });

  it('gives the row and the column of a cell that is wrong', async () => {
    for (const [rows, expected] of [
      [['..', '.é?'], { row: 2, column: 2, detail: /"é" \(U\+00E9\).*"#"/ }],
      [['', [0, 0, 7]], { row: 2, column: 3, detail: /"7", which is not in the legend/ }],
      [['', [0, true]], { row: 2, column: 2, detail: /a number or a string/ }],
      [['', { a: 1 }], { row: 2, column: 1, detail: /in place of a row/ }],
      [[[-1], [-1, 0]], { row: 2, column: 2, detail: /Tiled's CSV/ }],
    ]) {
      assertProblem(await service.post('/level', gridOf(rows)),
        { code: 'invalid', field: 'grid.rows.1', ...expected });
      assertProblem(await service.post('/jump', { ...jump, level: gridOf(rows) }),
        { code: 'invalid', field: 'level.grid.rows.1', ...expected });
    }
  });

  it('names a member that is wrong, and each limit', async () => {
    const many = Object.fromEntries(times(10_001, (i) => [i, 'none']));
    for (const [more, code, field, detail] of [
      [{ rows: undefined }, 'missing', 'grid.rows', /required/],
      [{ rows: 3 }, 'invalid', 'grid.rows', /list of rows/],
      [{ rows: ['', []] }, 'invalid', undefined, /no cells/],
      [{ legend: undefined }, 'missing', 'grid.legend', /required/],
      [{ legend: ['#'] }, 'invalid', 'grid.legend', /JSON object/],
      [{ legend: { '#': 1 } }, 'invalid', 'grid.legend', /"#" one of solid/],
      [{ legend: { '': 'solid' } }, 'invalid', 'grid.legend', /from 1 to 64 bytes/],
      [{ legend: { '#': 'x'.repeat(101) } }, 'limit', 'grid.legend', /100 bytes/],
      [{ legend: many }, 'limit', 'grid.legend', /10000/],
      [{ tile_size: undefined }, 'missing', 'grid.tile_size', /required/],
      [{ tile_size: 0 }, 'invalid', 'grid.tile_size', /from 0.001/],
      [{ tile_size: [1, 2] }, 'invalid', 'grid.tile_size', /a number/],
      [{ tile_size: 1e9 }, 'limit', undefined, /1e9/],
      [{ tiles: [] }, 'unknown_field', 'grid.tiles', /rows, legend and tile_size/],
      [{ rows: times(100_001, () => '') }, 'limit', undefined, /100001 rows/],
      [{ rows: ['.'.repeat(16_000_001)] }, 'limit', undefined, /16000001 cells/],
      [{ rows: ['o'.repeat(10_001)] }, 'limit', undefined, /10001 markers/],
      [{ rows: ['#.'.repeat(100_001)] }, 'limit', undefined, /100000 solids/],
    ]) assertProblem(await service.post('/level', gridOf(['##'], more)), { code, field, detail });

    const level = gridOf(['#']);
    for (const [path, body, field] of [
      ['/level?solid=A', level, 'solid'],
      ['/level?join=true', level, 'join'],
      ['/jump', { ...jump, level, y_axis: 'up' }, 'y_axis'],
      ['/jump', { ...jump, level: { ...level, y_axis: 'up' } }, 'level.y_axis'],
    ]) assertProblem(await service.post(path, body), { code: 'conflict', field });
  });

  it('warns of a marker that was probably meant as a role, and of a lost cell', async () => {
    for (const name of ['soild', 'Wall']) {
      const level = gridOf(['#='], { legend: { '#': 'solid', '=': name } });
      const warnings = [{ code: 'taken_as_marker', detail: /"=".*did you mean solid/ }];
      assertLike(await service.solve('/level', level), { warnings });
      assertLike(await service.solve('/jump', { ...jump, level }), { warnings });
    }
    assertLike(await service.solve('/level', gridOf(['#..#', '#.#', '####'])),
      { warnings: [{ code: 'uneven_row', detail: /^row 2 has 3 cells and the others have 4/ }] });
  });

  it('reads a file in the same way however it was saved', async () => {
    const symbols = { ...legend, '1': 'solid', '25': 'Player', '█': 'solid', '☺️': 'Player' };
    const expected = await service.solve('/level', gridOf(['.P.', '#.#']));
    const utf16 = (text) => new Uint8Array(Buffer.from(`\uFEFF${text}`, 'utf16le'));
    for (const text of [
      '.P.\n#.#', '\uFEFF.P.\r\n#.#\r\n', '.P.\r#.#\r', '.P.\r\r\n#.#\r\r\n',
      '\n\n.P. \t\n#.#  \n\n',
      ' P\n# #\n', '.☺️.\n█.█\n', utf16('.☺️.\r\n█.█\r\n'), '0,25,0\n1,0,1\n',
      '0,25,0,\r\n1,0,1,\r\n', '0;25;0\n1;0;1', '0\t25\t0\t\n1\t0\t1', '-1,25,-1\n1,-1,1\n',
      '"0","25","0"\n"1","0","1"', ' 0 , 25 , 0\n 1 ,  0 ,  1\n', '0 25 0\n1  0 1\n',
      ',P\n#,,#\n,,\n',
      'sep=|\n0|25|0\n1|0|1', '0.0,25.0,0.0\n01,00,01', ',,\n0,25\n1,0,1\n,,\n',
      '-1,-2147483623,-1\n1073741825,-1,1', '[[0,25,0],"#.#"]',
    ]) {
      assert.deepEqual((await sendFile(text, symbols)).body, expected, JSON.stringify(text));
    }
    assert.deepEqual(await service.solve('/level', gridOf('\uFEFF.P.\r\n#.#\r\n')), expected);
    // What the legend lists is a symbol, even if it could be a separator or start XML.
    assertLike((await sendFile('<,\n##', { ...legend, ',': 'none' })).body,
      { solids: [{ one_way: 'left' }, { width: 32 }] });
    assertLike((await sendFile('"a,b",""""', { 'a,b': 'Coin', '"': 'solid' })).body,
      { markers: [{ x: 0 }], solids: [{ x: 16 }] });
  });

  it('takes a blank line as a row only where the file has no other way to write one', async () => {
    const warnings = [{ code: 'blank_lines', detail: /line 2/ }];
    assertLike((await sendFile(' P\n\n##')).body, { solids: [{ y: 32 }], warnings });
    assertLike((await sendFile(',P\n,\n#,#')).body, { solids: [{ y: 32 }], warnings: [] });
    assertLike((await sendFile('.,P\n\n#,#')).body, { solids: [{ y: 16 }], warnings });
    for (const text of ['.P\n\n##', '.,P\n,\n#,#', ',P\n\n#,#']) {
      assertProblem(await sendFile(text), { line: 2, detail: /blank line.*write "\."/ });
    }
  });

  it('says what is wrong with a file that it cannot read', async () => {
    for (const [text, expected] of [
      ['\n\n.P\n#?', { row: 2, line: 4, column: 2, detail: /^row 2 \(line 4\), column 2/ }],
      ['.P\u00A0#', { detail: /U\+00A0/ }],
      ['..,.\n####', { detail: /read as CSV, because it has a comma/ }],
      ['\tP\n####', { detail: /replace the tabs with spaces/ }],
      ['"#,#\n', { detail: /""#,#"/ }],
      [new Uint8Array([35, 10, 35, 0xE9]), { status: 400, detail: /line 2 .* not UTF-8/ }],
    ]) assertProblem(await sendFile(text), expected);
    assertProblem(await sendFile('#', legend, { tile_size: '' }), { field: 'tile_size' });
    assertProblem(await service.post('/level', '#..#\n####'), { status: 400, detail: /legend/ });
    assertProblem(await service.post('/level', '0,1\n1,1'), { field: 'legend' });
  });
});
