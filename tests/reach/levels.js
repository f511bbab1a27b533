// Generates random tile levels and characters for /reach. Each `random` parameter is a generator
// from `seeded` in support/random.js. Lengths are in pixels, and a tile is 16 pixels wide.
import { times } from '../support/random.js';
import { sketch } from '../support/sketch.js';

/**
 * Returns a level of up to 25 × 15 tiles, made of short runs of solids, one-way platforms, hazards
 * and ladders. It has a Start marker on a free floor, and at least one Coin marker. `slopes` says
 * whether to put slopes on some of the floors.
 */
export function randomLevel(random, { slopes = random.chance(0.25) } = {}) {
  const [width, height] = [18 + random.below(8), 12 + random.below(4)];
  const rows = times(height, () => Array(width).fill(' '));
  const symbols = random.pick(['#####--^^H', '######^^^', '########-', '###^^^^-H']);
  for (let strokes = 14 + random.below(22); strokes > 0; strokes--) {
    const symbol = random.pick([...symbols]);
    const isVertical = symbol === 'H' || (symbol !== '-' && random.chance(0.3));
    const [x, y] = [random.below(width), 1 + random.below(height - 1)];
    for (let i = random.below(5); i >= 0; i--) {
      if (rows[y + (isVertical ? i : 0)]?.[x + (isVertical ? 0 : i)]) {
        rows[y + (isVertical ? i : 0)][x + (isVertical ? 0 : i)] = symbol;
      }
    }
  }
  for (let tries = slopes ? 60 : 0; tries > 0; tries--) {
    const [x, y] = [random.below(width), random.below(height - 1)];
    if (rows[y][x] === ' ' && rows[y + 1][x] === '#') rows[y][x] = random.pick(['/', '\\']);
  }
  for (let coins = 0; coins < 4; coins++) rows[random.below(height)][random.below(width)] = 'o';
  const [x, y] = [1 + random.below(width - 2), 2 + random.below(height - 3)];
  for (const dx of [-1, 0, 1]) {
    [rows[y - 2][x + dx], rows[y - 1][x + dx], rows[y][x + dx]] = [' ', ' ', ' '];
    rows[y + 1][x + dx] = '#';
  }
  rows[y][x] = 'S';
  rows[0][0] = 'o';
  return sketch(rows);
}

/** Returns the rectangle of `columns` × `rows` tiles that has its corner at the origin. */
export const boundsOf = (columns, rows) =>
  ({ x: 0, y: 0, width: 16 * columns, height: 16 * rows });

/**
 * Returns a /reach request, without a character, for a `randomLevel` with coins. Some have an exit,
 * springs, bounds and their own edges.
 */
export function randomMaze(random, options) {
  const level = randomLevel(random, options);
  const someTile = () => random.pick(level.solids.filter(({ points, y }) => !points && y > 0));
  const [start] = level.markers.filter(({ name }) => name === 'Start');
  const isClear = ({ x, y }) => Math.hypot(x - start.x, y - start.y) > 40;
  const above = ({ x, y }, height) => ({ x, y: y - height, width: 16, height });
  const hasBounds = random.chance(0.6);
  const side = () => random.maybe(random.pick(['open', 'death']), 0.3);
  return {
    level: { ...level, bounds: hasBounds ? boundsOf(25, 15) : undefined },
    goals: 'Coin',
    exit: [above(someTile(), 16)].find(isClear),
    springs: times(random.pick([0, 0, 2]), () => above(someTile(), random.pick([0, 4])))
      .filter(isClear).map((at) => ({ at, velocity: random.pick([300, 400]) })),
    edges: hasBounds ? { left: side(), right: side(), top: random.maybe('wall', 0.2) } : undefined,
    fps: random.pick([30, 60]),
  };
}

/**
 * The obstacles of a course. Each takes a `column` function, which appends a column of tiles and is
 * given the height of its ground and a map from heights above that ground to symbols. It returns
 * how much higher the ground is afterwards.
 */
const OBSTACLES = {
  pit(random, column) {
    times(1 + random.below(3), () => column(-99));
    return random.below(3) - 1;
  },
  step: (random) => random.pick([-3, -2, -1, 1, 1, 2]),
  spikes(random, column) {
    const isFlush = random.chance(0.5);
    times(1 + random.below(2), () => (isFlush ? column(-1, { 0: '^' }) : column(0, { 0: '^' })));
    return 0;
  },
  spikesOverhead(random, column) {
    const height = 3 + random.below(2);
    for (const ground of [0, -99, 0]) column(ground, { [height - ground]: '^' });
    return 0;
  },
  island(random, column) {
    for (const ground of [-99, random.below(2), -99]) column(ground);
    return 0;
  },
  shelf(random, column) {
    const symbol = random.pick(['-', '-', '#']);
    times(3, (i) => column(0, { 2: symbol, 3: i === 1 ? 'o' : ' ' }));
    return 0;
  },
  ladder(random, column) {
    const height = 3 + random.below(2);
    column(0, Object.fromEntries(times(height, (i) => [i, 'H'])));
    return height;
  },
  spring(random, column) {
    column(0, { 0: '*' });
    column(0);
    return 4;
  },
  hill(random, column) {
    column(0, { 0: '/' });
    times(random.below(3), () => column(1));
    column(0, { 0: '\\' });
    return 0;
  },
  door(random, column) {
    column(0, { 0: 'a' });
    column(30);
    column(0, { 0: 'b' });
    return 0;
  },
};

/**
 * Returns a /reach request, without a character, for a side-scroller that most characters can
 * finish: a row of obstacles, with coins on the way and an exit at the end. Half of the levels have
 * their tiles, and in the others each solid is moved and resized by a random amount. The option
 * `without` lists the names of obstacles to leave out.
 */
export function randomCourse(random, { without = [], length = 3 + random.below(4) } = {}) {
  const ROWS = 18;
  const columns = [];
  let ground = 4;
  const column = (rise, symbols = {}) => columns.push(times(ROWS, (row) =>
    symbols[row - ground - rise] ?? (row < ground + rise ? '#' : ' ')));
  const plain = () => times(2 + random.below(3), () =>
    column(0, random.chance(0.15) ? { [random.below(3)]: 'o' } : {}));
  const names = Object.keys(OBSTACLES).filter((name) => !without.includes(name));

  column(0);
  column(0, { 0: 'S' });
  column(0, { [random.below(3)]: 'o' });
  for (let i = 0; i < length; i++) {
    plain();
    const rise = OBSTACLES[random.pick(names)](random, column);
    ground = Math.min(Math.max(ground + rise, 2), ROWS - 6);
  }
  plain();
  column(0, { 0: 'E' });
  column(0);

  const level = sketch(times(ROWS, (row) => columns.map((tiles) => tiles[ROWS - 1 - row])));
  level.bounds = boundsOf(columns.length, ROWS);
  level.solids = mergeTiles(level.solids);
  if (random.chance(0.5)) level.solids = level.solids.map((solid) => roughen(random, solid));
  const tilesOf = (symbol) => columns.flatMap((tiles, x) => (tiles.includes(symbol)
    ? [{ x: 16 * x, y: 16 * (ROWS - 1 - tiles.indexOf(symbol)), width: 16, height: 16 }]
    : []));
  return {
    level,
    goals: 'Coin',
    exit: 'Exit',
    springs: tilesOf('*').map((tile) =>
      ({ at: { ...tile, y: tile.y + 12, height: 4 }, height: 80 })),
    passages: tilesOf('a').map((from, i) => ({ from, to: tilesOf('b')[i] })),
    fps: random.pick([30, 60]),
  };
}

/** Joins rectangles that share a whole side: first those above each other, and then across. */
export function mergeTiles(solids) {
  const merge = (list, along, size, across, thickness) => list.reduce((merged, solid) => {
    const before = !solid.points && merged.find((other) => other.one_way === solid.one_way
      && other[along] + other[size] === solid[along] && other[across] === solid[across]
      && other[thickness] === solid[thickness]);
    if (before) before[size] += solid[size];
    return before ? merged : [...merged, { ...solid }];
  }, []);
  const pillars = merge(solids, 'y', 'height', 'x', 'width');
  return merge(pillars, 'x', 'width', 'y', 'height');
}

/** Lowers a rectangle's top and widens it, by up to 3 and 1.5 pixels. y grows downward. */
function roughen(random, solid) {
  if (solid.points || solid.y === 0) return solid;
  const [drop, left, right] = [3, 1.5, 1.5].map((most) => random.between(0, most));
  const { x, y, width, height } = solid;
  return { ...solid, x: x - left, y: y + drop, width: width + left + right, height: height - drop };
}

/**
 * Returns a character with a random mix of jump features. With the option `accelerates` it needs up
 * to a third of a second to get up to speed, or with `onIce` up to two seconds. Otherwise it
 * changes speed instantly. Some characters get round values, which make exact ties with the tiles.
 */
export function randomCharacter(random, options = {}) {
  const { onIce = false, accelerates = onIce || random.chance(0.25) } = options;
  const isRound = random.chance(0.4);
  const pick = (round, low, high) => (isRound ? random.pick(round) : random.between(low, high));
  const height = pick([32, 48], 25, 60);
  const time = pick([0.3, 0.4], 0.28, 0.42);
  const runSpeed = pick([80, 120], 70, 140);
  const grip = onIce ? pick([0.5, 1], 0.5, 1.5) : pick([5, 10], 3, 12);
  return {
    jump: {
      height,
      apex_time: time,
      min_height: random.maybe(height * pick([0.125], 0.05, 0.25), 0.7),
      fall_multiplier: random.maybe(pick([2], 1, 2), 0.3),
      max_fall_speed: random.maybe(pick([240], 150, 400), 0.3),
      hold_time: random.maybe(0.1, 0.15),
      apex_hang: random.maybe({ speed: 40, gravity_multiplier: 0.5 }, 0.2),
    },
    run_speed: runSpeed,
    acceleration: accelerates ? runSpeed * grip : undefined,
    air_acceleration:
      accelerates ? random.maybe(runSpeed * random.pick([0, 2, 4]), 0.4) : undefined,
    coyote_time: random.maybe(pick([0.1], 0.05, 0.15)),
    jump_buffer: random.maybe(0.1, 0.3),
    climb_speed: random.maybe(pick([60], 40, 90)),
    air_jumps: random.maybe([{ height: height * pick([0.5, 1], 0.5, 1) }], 0.3),
    body: [pick([8, 12], 7, 15), pick([12, 24], 10, 28)],
  };
}

/**
 * Returns a level of `width` × `height` tiles, with y up. It has a floor, and about one platform in
 * every 8 × 3 tiles.
 */
export function platforms(random, width, height) {
  const solids = [{ x: 0, y: -16, width: 16 * width, height: 16 }];
  for (let y = 2; y < height; y += 3) {
    for (let x = random.below(4); x < width; x += 3 + random.below(3)) {
      const length = 2 + random.below(4);
      solids.push({ x: 16 * x, y: 16 * y, width: 16 * length, height: 16 });
      x += length;
    }
  }
  return { solids };
}

/** A typical platformer character for levels with 16-pixel tiles. */
export const RUNNER = {
  jump: { height: 52, apex_time: 0.35, min_height: 6 },
  run_speed: 130,
  coyote_time: 0.1,
  body: [12, 22],
};
