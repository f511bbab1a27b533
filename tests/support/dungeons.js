// Generates seeded random dungeons in which every move is easy, and solves them as abstract graphs.
//
// A dungeon is a stack of corridors. Each is a row of cells, and is too low for the body to pass
// anything without touching it. A cell is { kind }, and is one of these:
//
//     floor    start    wall    coin    exit
//     key, with its `colour`
//     door, with `colour` and `count`
//     hole, a shaft to the corridor below that can be neither crossed nor climbed
//     landing, the floor under a hole
//     ladder, which has `goesDown` in the upper corridor and `goesUp` in the lower one
//     gate, with the `step` of -1 or 1 in which it may be passed
import { times } from './random.js';

const COLOURS = ['Red', 'Green', 'Blue', 'Gold'];
/** In units of the level. The character jumps 24 high, and clears less than a cell. */
const [CELL, STOREY, HEADROOM] = [64, 96, 24];

/** Returns { rows, start }. The top row is first, and `start` is a [row, column]. */
export function randomDungeon(random) {
  const [height, width] = [1 + random.below(4), 8 + random.below(7)];
  const rows = times(height, () => times(width, () => ({ kind: 'floor' })));
  const isFree = (row, column) => rows[row][column].kind === 'floor';
  /** Puts a cell on a free spot, if a few tries find one, and returns that spot. */
  function put(cell, row = random.below(height), below = undefined) {
    const column = times(20, () => random.below(width))
      .find((one) => isFree(row, one) && (!below || isFree(row + 1, one)));
    if (column === undefined) return undefined;
    rows[row][column] = cell;
    if (below) rows[row + 1][column] = below;
    return [row, column];
  }
  const start = put({ kind: 'start' }, random.pick([0, 0, 0, random.below(height)]));
  put({ kind: 'exit' }, height - 1);
  for (let row = 0; row + 1 < height; row++) {
    times(1 + random.below(2), () => (random.chance(0.5)
      ? put({ kind: 'hole' }, row, { kind: 'landing' })
      : put({ kind: 'ladder', goesDown: true }, row, { kind: 'ladder', goesUp: true })));
  }
  for (const colour of COLOURS.slice(0, 1 + random.below(height + 1))) {
    const keyCount = random.pick([1, 1, 2, 3]);
    times(keyCount, () => put({ kind: 'key', colour }, random.below(1 + random.below(height))));
    times(1 + random.below(2), () =>
      put({ kind: 'door', colour, count: random.pick([1, 1 + random.below(keyCount)]) }));
  }
  times(random.below(4), () => put({ kind: 'coin' }));
  times(random.pick([0, 0, 1, 2]), () => put({ kind: 'gate', step: random.pick([-1, 1]) }));
  times(random.pick([0, 0, 0, 1]), () => put({ kind: 'wall' }));
  return { rows, start };
}

/** Returns the dungeon's cells of one kind, each with its `row` and `column` and its `name`. */
function cellsOf({ rows }, kind) {
  return rows.flatMap((cells, row) => cells.map((cell, column) =>
    ({ ...cell, row, column, name: `${kind} ${row}.${column}` })))
    .filter((cell) => cell.kind === kind);
}

/** Returns the request to /reach for a dungeon. y grows upward. */
export function requestFor(dungeon, exitMode) {
  const { rows, start } = dungeon;
  const box = ({ row, column }, inset, lift, height) =>
    ({ x: column * CELL + inset, y: lift - row * STOREY, width: CELL - 2 * inset, height });
  const post = (cell) => box(cell, 28, 0, HEADROOM);
  const all = (kind) => cellsOf(dungeon, kind);
  const ladders = all('ladder').filter((cell) => cell.goesDown);
  const solids = rows.flatMap((cells, row) => cells.flatMap(({ kind, goesDown }, column) => {
    const whole = box({ row, column }, 0, HEADROOM - STOREY, STOREY - HEADROOM);
    if (goesDown) {
      return [{ ...whole, width: 24 }, { ...whole, x: whole.x + 40, width: 24 },
        { ...box({ row, column }, 24, -4, 4), one_way: true }];
    }
    return kind === 'hole' ? [] : whole;
  }));
  const width = rows[0].length * CELL;
  const keys = all('key');
  const gates = all('gate').map((gate) =>
    ({ ...post(gate), one_way: gate.step > 0 ? 'right' : 'left' }));
  return {
    character: { jump: { height: 24, apex_time: 0.3 }, run_speed: 60, body: [10, 20] },
    level: {
      solids: [...solids, { x: 0, y: HEADROOM, width, height: 8 }, ...all('wall').map(post),
        ...gates],
      ladders: ladders.map((cell) => box(cell, 24, -STOREY, STOREY)),
      markers: [...keys, ...all('coin'), ...all('exit')].map((cell) =>
        ({ ...post(cell), name: cell.name, class: cell.colour ?? cell.kind })),
      bounds: { x: 0, y: -rows.length * STOREY, width, height: rows.length * STOREY + 32 },
    },
    start: [(start[1] + 0.5) * CELL, -start[0] * STOREY],
    goals: all('coin').map(({ name }) => name),
    exit: 'exit',
    exit_mode: exitMode,
    doors: all('door').map((door) => ({
      at: post(door),
      key: keys.some(({ colour }) => colour === door.colour) ? door.colour : undefined,
      count: door.count,
    })),
  };
}

/**
 * Tries every walk through a dungeon, with every set of keys and coins. Returns whether it is
 * `complete`, and the names of the cells that are `reached`.
 */
export function solveDungeon(dungeon, exitMode) {
  const { rows } = dungeon;
  const things = [...cellsOf(dungeon, 'key'), ...cellsOf(dungeon, 'coin')];
  const heldOf = (held) => things.filter((_, i) => held >> i & 1);
  const canEnter = ({ kind, colour, count, step }, direction, held) => (kind === 'door'
    ? heldOf(held).filter((key) => key.colour === colour).length >= count
    : kind !== 'wall' && (kind !== 'gate' || step === direction));
  function movesFrom(row, column, held) {
    const { kind, goesDown, goesUp } = rows[row][column];
    if (kind === 'hole') return [[row + 1, column]];
    if (kind === 'exit' && exitMode === 'touch') return [];
    const steps = [-1, 1].filter((step) => rows[row][column + step]
      && canEnter(rows[row][column + step], step, held)
      && (kind !== 'gate' || step === rows[row][column].step));
    return [...steps.map((step) => [row, column + step]),
      ...goesDown ? [[row + 1, column]] : [], ...goesUp ? [[row - 1, column]] : []];
  }

  const states = new Map([['start', [...dungeon.start, 0]]]);
  const reached = new Set();
  let complete = false;
  for (const [row, column, held] of states.values()) {
    const { kind } = rows[row][column];
    reached.add(`${kind} ${row}.${column}`);
    complete ||= kind === 'exit' && things.every((thing, i) => thing.colour || held >> i & 1);
    for (const [y, x] of movesFrom(row, column, held)) {
      const index = things.findIndex((thing) => thing.row === y && thing.column === x);
      const next = [y, x, index < 0 ? held : held | 1 << index];
      states.set(next.join(), next);
    }
  }
  return { complete, reached };
}
