// Generates random single-screen rooms, and characters that have wall jumps and dashes. Each
// `random` parameter is a generator from `seeded` in support/random.js. Lengths are in pixels
// unless a name or a comment says tiles, and a tile is 16 pixels wide.
import { times } from '../support/random.js';
import { sketch } from '../support/sketch.js';
import { boundsOf, mergeTiles } from './levels.js';

/** The size of a room in tiles, inside its solid border. */
const [COLUMNS, ROWS] = [18, 10];

/** The groups of characters, each with the moves that it has. */
export const GROUPS = {
  'wall jump': { hasWallJump: true },
  'horizontal dash': { directions: ['horizontal'], dashCount: 1 },
  'dash in eight directions': { directions: ['eight'], dashCount: 1 },
  'two dashes': { directions: ['horizontal', 'eight', 'eight'], dashCount: 2 },
  'wall jump with dash': { hasWallJump: true, directions: ['horizontal', 'eight'], dashCount: 1 },
};

/** Returns a character with the moves of a group. Some get round values, which tie with tiles. */
function randomMover(random, { hasWallJump, directions, dashCount }) {
  const isRound = random.chance(0.3);
  const pick = (round, low, high) => (isRound ? random.pick(round) : random.between(low, high));
  const height = pick([32, 40], 26, 44);
  const runSpeed = pick([80, 100], 80, 115);
  const accelerates = random.chance(0.3);
  return {
    jump: {
      height,
      apex_time: pick([0.3], 0.26, 0.36),
      min_height: random.maybe(height * pick([0.25], 0.1, 0.3)),
      fall_multiplier: random.maybe(pick([2], 1, 2), 0.3),
      max_fall_speed: random.maybe(pick([240], 160, 320), 0.4),
    },
    run_speed: runSpeed,
    acceleration: accelerates ? runSpeed * pick([10], 6, 14) : undefined,
    air_acceleration: accelerates ? random.maybe(runSpeed * pick([6], 4, 8)) : undefined,
    coyote_time: random.maybe(pick([0.1], 0.05, 0.12)),
    jump_buffer: random.maybe(0.1, 0.3),
    body: [pick([8, 12], 7, 13), pick([12, 20], 10, 24)],
    wall_slide_speed: hasWallJump && random.maybe(pick([40], 25, 80)),
    wall_jump: hasWallJump && {
      height: height * pick([1], 0.7, 1.1),
      horizontal_speed: runSpeed * pick([1], 0.8, 1.5),
      lock_time: random.maybe(pick([0.15, 0.3], 0.08, 0.35), 0.65),
    },
    dash: dashCount && {
      speed: pick([240, 300], 220, 320),
      duration: pick([0.15, 0.2], 0.12, 0.2),
      end_speed: random.maybe(runSpeed * pick([1], 0.5, 1.6)),
      directions: random.pick(directions),
      count: dashCount,
      cooldown: random.maybe(pick([0.2], 0.05, 0.3), 0.4),
    },
  };
}

/**
 * Returns rough limits of a character in tiles: the `gap` and the `rise` that it clears with a jump
 * alone, and what its dashes add to each. Obstacles are sized by these, so that most need a move
 * and some are too much for it.
 */
function estimateLimits({ jump, run_speed: runSpeed, coyote_time: coyoteTime = 0, body, dash }) {
  const airTime = coyoteTime + jump.apex_time * (1 + (jump.fall_multiplier ?? 1) ** -0.5);
  const dashLength = dash ? dash.count * dash.speed * dash.duration : 0;
  return {
    gap: (runSpeed * airTime + body[0]) / 16,
    rise: jump.height / 16,
    dashGap: dashLength / 16,
    dashRise: dash?.directions === 'eight' ? dashLength / 16 : 0,
  };
}

/** Returns a whole number of tiles that is over `limit`, by at most about `extra`. */
const justOver = (random, limit, extra) =>
  Math.floor(limit + 1 + random.between(0, Math.max(0, extra - 0.5)));

/** Returns a column of tiles, bottom first, that is solid below `ground` and from `roof` up. */
const column = (ground, roof = ROWS) =>
  times(ROWS, (row) => (row < ground || row >= roof ? '#' : ' '));

/** Returns a column with spikes in place of the top tile of its ground. */
const spikedColumn = (ground, roof) =>
  column(ground, roof).map((symbol, row) => (row === ground - 1 ? '^' : symbol));

/**
 * The obstacles of a room. Each is given the height of the ground before it and the character's
 * limits. It returns its `columns`, and the height of the `ground` after it.
 */
const OBSTACLES = {
  /** A pit of spikes that is too wide for a jump. */
  pit(random, ground, { gap, dashGap }) {
    const width = Math.min(justOver(random, gap, dashGap), 11);
    const depth = random.pick([1, ground]);
    return { columns: times(width, () => spikedColumn(depth)), ground: ground + random.below(2) };
  },
  /** Spikes under an overhang that leaves no room to jump. */
  tunnel(random, ground, { dashGap }) {
    const width = justOver(random, 2, dashGap - 2);
    return { columns: times(width, () => spikedColumn(ground, ground + 2)), ground };
  },
  /** A wall that is too high for a jump, sometimes with spikes at its foot. */
  cliff(random, ground, { rise, dashRise }) {
    const columns = times(random.below(3), () => spikedColumn(ground));
    return { columns, ground: ground + justOver(random, rise, dashRise || 2) };
  },
  /** A cliff that faces a hanging wall. The way in is under that wall. */
  shaft(random, ground, { rise }) {
    const floor = () => (random.chance(0.2) ? spikedColumn(ground) : column(ground));
    const columns = [column(ground, ground + 2), ...times(2 + random.below(3), floor)];
    return { columns, ground: ground + justOver(random, rise, 5) };
  },
  /** A shelf that sticks out from a cliff's top, so that the way up leads out and around it. */
  overhang(random, ground, { rise, dashRise }) {
    const top = Math.min(ground + justOver(random, Math.max(rise, 2), dashRise || 2), ROWS - 2);
    const shelf = () => column(ground).map((symbol, row) => (row === top - 1 ? '#' : symbol));
    return { columns: [column(ground), ...times(1 + random.below(2), shelf)], ground: top };
  },
  /** A pit of spikes with a pillar in the middle, which has spikes on top too. */
  pillar(random, ground, { gap }) {
    const half = () => times(Math.max(1, Math.round(gap / 2) + random.below(2)), () =>
      spikedColumn(1));
    return { columns: [...half(), spikedColumn(ground + 1 + random.below(2)), ...half()], ground };
  },
};

/** Returns the names of the obstacles that a character's moves may get it past. */
function obstaclesFor({ wall_jump: wallJump, dash }) {
  return [
    ...wallJump ? ['shaft', 'shaft', 'shaft', 'cliff'] : [],
    ...dash ? ['pit', 'pit', 'tunnel', 'pillar'] : [],
    ...dash?.directions === 'eight' ? ['cliff', 'cliff', 'overhang', 'overhang'] : [],
  ];
}

/** Returns the columns of a room in which obstacles lie between the start and the exit. */
function layOutObstacles(random, character) {
  const limits = estimateLimits(character);
  let ground = 1 + random.below(3);
  const columns = times(2, () => column(ground));
  columns[0][ground] = 'S';
  for (let tries = 0; tries < 6; tries++) {
    const obstacle = OBSTACLES[random.pick(obstaclesFor(character))](random, ground, limits);
    if (columns.length + obstacle.columns.length >= COLUMNS) continue;
    ground = Math.min(obstacle.ground, ROWS - 2);
    columns.push(...obstacle.columns, ...times(1 + random.below(2), () => column(ground)));
    // High ground leaves no room for the next obstacle, so it leads down again.
    if (ground > 4 && columns.length < COLUMNS - 6) {
      ground = 1 + random.below(3);
      columns.push(column(ground), column(ground));
    }
  }
  const room = times(COLUMNS, (x) => columns[x] ?? column(ground));
  room[COLUMNS - 1][ground] = 'E';
  return room;
}

/** Draws short runs of solids, one-way tops and spikes, but not next to the start or the exit. */
function scatterTiles(random, room, count) {
  const isFree = (x, y) => room[x]?.[y] === ' '
    && [-1, 0, 1].every((dx) => [-1, 0].every((dy) => !/[SE]/.test(room[x + dx]?.[y + dy] ?? '')));
  for (let i = 0; i < count; i++) {
    const symbol = random.pick([...'###--^^']);
    const [dx, dy] = symbol !== '-' && random.chance(0.5) ? [0, 1] : [1, 0];
    const [x, y] = [random.below(COLUMNS), random.below(ROWS)];
    for (let step = random.below(symbol === '^' ? 2 : 4); step >= 0; step--) {
      if (isFree(x + step * dx, y + step * dy)) room[x + step * dx][y + step * dy] = symbol;
    }
  }
}

/**
 * Returns the columns of a room that has no planned route: two ledges on opposite sides, over a
 * floor that is mostly spikes. Only a character that can climb has its exit above its start.
 */
function layOutLedges(random, { wall_jump: wallJump, dash }) {
  const room = times(COLUMNS, () => (random.chance(0.8) ? spikedColumn(1) : column(1)));
  const climbs = wallJump || dash.directions === 'eight';
  const heights = climbs ? [1 + random.below(3), 5 + random.below(4)] : [4, 2 + random.below(3)];
  for (const [i, symbol] of [...'SE'].entries()) {
    const x = i ? COLUMNS - 2 - random.below(4) : random.below(3);
    room[x][heights[i] - 1] = room[x + 1][heights[i] - 1] = '#';
    room[x + i][heights[i]] = symbol;
  }
  return room;
}

/**
 * Returns a /reach request for a room of 20 × 12 tiles with a solid border, a start and an exit.
 * Its character has the moves of `group`, which is one of the values of `GROUPS`.
 */
export function randomRoom(random, group) {
  const character = randomMover(random, group);
  const isPlanned = random.chance(0.7);
  const room = (isPlanned ? layOutObstacles : layOutLedges)(random, character);
  scatterTiles(random, room, isPlanned ? 1 + random.below(5) : 6 + random.below(8));
  if (random.chance(0.5)) room.reverse();
  const border = '#'.repeat(COLUMNS + 2);
  const rows = times(ROWS, (row) => `#${room.map((tiles) => tiles[ROWS - 1 - row]).join('')}#`);
  const level = sketch([border, ...rows, border]);
  return {
    level: { ...level, solids: mergeTiles(level.solids), bounds: boundsOf(COLUMNS + 2, ROWS + 2) },
    character,
    exit: 'Exit',
    fps: random.pick([30, 60]),
  };
}
