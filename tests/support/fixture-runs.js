// Generates seeded random levels with doors, moving platforms, gates and rooms. y grows upward.
import { ADVANCED_MIXES, advancedMoves, character, MIXES } from '../controller/characters.js';
import { times } from './random.js';
import { COLUMNS, randomRoom, ROWS } from './runs.js';

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Returns the cells [column, row, width, height] of two to four rooms with uneven outlines. */
function randomFloorPlan(random) {
  const [column, row] = [4 + random.below(8), 3 + random.below(4)];
  const [floor, roof, gap] = [random.pick([0, 0, 2]), random.pick([5, 7, ROWS]), random.below(3)];
  return [
    [0, 0, column, row],
    [column, floor, COLUMNS - column, roof - floor],
    ...random.pick([
      [],
      [[0, row, column, ROWS - row]],
      [[2, row + gap, column - 2, 3]],
      [[0, row, 2, 2], [column - 1, row, 1, 4]],
    ]),
  ];
}

/** Returns an item of `platforms` that starts at `at`. */
function randomPlatform(random, at, size, speed, isAligned) {
  const offset = (most) =>
    size * (isAligned ? random.below(2 * most + 1) - most : random.between(-most, most));
  const far = size * random.pick([-4, -2, 1, 3, 5]);
  const path = random.pick([
    [[0, 0], [far, 0]],
    [[0, 0], [0, far]],
    [[0, far], [0, 0]],
    [[0, 0], [far, offset(3)], ...times(random.below(3), () => [offset(4), offset(3)])],
  ]);
  return {
    at,
    path,
    speed: speed * (isAligned ? random.pick([0.25, 0.5, 1, 2]) : random.between(0.1, 2.5)),
    loop: random.maybe(true, 0.3),
    one_way: random.maybe(false, 0.1),
  };
}

/**
 * Returns a request for /play or /reach without `inputs`. Half of the results have everything on
 * the grid of tiles, which makes for exact ties.
 */
export function randomFixtureLevel(random) {
  const rules = character(random, random.below(MIXES));
  const { height, apex_time: apexTime } = rules.jump;
  const moves = advancedMoves(random, random.chance(0.6) ? random.below(ADVANCED_MIXES) : 0, rules);
  const isAligned = random.chance(0.5);
  const size = height / (isAligned ? random.pick([2, 3]) : random.between(1.5, 4));
  const body = [size * random.pick([0.5, 0.625, 1]), size * random.pick([0.75, 1, 1.25, 2])];
  const room = randomRoom(random, size, 2 * height / apexTime);
  const { level } = room;

  const box = (column, row, width, rows) =>
    ({ x: column * size, y: row * size, width: width * size, height: rows * size });
  const jitter = () => (isAligned ? 0 : random.between(-0.5, 0.5));
  const startColumn = Math.floor(room.start[0] / size);
  const nearStart = (width, rows, lift = 0) => box(startColumn - 4 + random.below(9) + jitter(),
    1 + lift + random.below(random.pick([1, 3, 6])) + jitter(), width, rows);
  // The largest body, less a little so that it may touch what lies on the grid.
  const spots = [room.start, ...room.passages.map(({ to }) => to)].map(([x, y]) =>
    box(x / size - 0.5 + 1e-9, y / size + 1e-9, 1 - 2e-9, 2 - 2e-9));
  const isClear = (shape) => !spots.some((spot) => overlap(spot, shape));

  const keys = times(4, (i) =>
    ({ ...nearStart(...random.pick([[0.5, 0.5], [1, 1], [0, 0]])), name: `Gem${i}` }));
  const doors = times(random.below(6), () => {
    const key = keys.filter(() => random.chance(0.6)).map(({ name }) => name).join() || undefined;
    const at = nearStart(...random.pick([[1, 1], [0.25, 3], [3, 0.5], [1, ROWS]]));
    return { at, key, count: random.maybe(2, 0.2) };
  }).filter(({ at }) => isClear(at));
  const platforms = times(random.below(6), () => randomPlatform(random,
    nearStart(random.pick([1, 2, 3]), 0.25, -0.25), size, rules.run_speed, isAligned));
  const gates = times(random.below(5), () =>
    ({ ...nearStart(1, random.pick([1, 2])), one_way: random.pick(['left', 'right', 'down']) }));
  const hatches = level.ladders.filter(() => random.chance(0.15)).map(({ x, y }) =>
    ({ x, y: y + size * random.pick([0.5, 1]), width: size, height: size, one_way: true }));
  const spikes = times(random.below(2), () => nearStart(1, random.pick([0.5, 1]))).filter(isClear);

  // The rooms are kept only if the body starts, and comes out of its passage, within one of them.
  const rooms = randomFloorPlan(random).map((cells, i) => ({ ...box(...cells), name: `Room${i}` }));
  const isInRoom = ({ x, y, width, height: tall }) => rooms.some((one) => one.x <= x && one.y <= y
    && one.x + one.width >= x + width && one.y + one.height >= y + tall);
  const edge = (...kinds) => random.maybe(random.pick(kinds), 0.25);
  return {
    ...room,
    level: {
      ...level,
      solids: [...level.solids.filter(({ y }) => y === 0 || random.chance(0.6)), ...gates,
        ...hatches],
      hazards: [...level.hazards, ...spikes],
      markers: keys,
      rooms: random.maybe(rooms, spots.every(isInRoom) ? 0.8 : 0),
    },
    character: { ...rules, ...moves, body },
    doors,
    platforms,
    hazard_inset: random.maybe(size * (isAligned ? 0.25 : random.between(0, 0.6)), 0.4),
    edges: {
      left: edge('wall', 'open', 'death'),
      right: edge('wall', 'open', 'death'),
      top: edge('wall', 'death'),
      bottom: edge('wall', 'open'),
    },
  };
}

/**
 * Returns a request for /reach in a level that is small enough to be searched quickly. A gap that
 * is often too wide for a jump lies between the start and the exit, with platforms over it. A door
 * stands before the exit, and its key may be anywhere.
 */
export function randomCrossing(random) {
  const rules = character(random, random.below(MIXES));
  const { height, apex_time: apexTime } = rules.jump;
  const isAligned = random.chance(0.5);
  const size = height / (isAligned ? 2 : random.between(1.5, 3));
  const runSpeed = size / apexTime * (isAligned ? 1 : random.between(0.8, 1.4));
  const box = (column, row, width, rows) =>
    ({ x: column * size, y: row * size, width: width * size, height: rows * size });
  const upTo = (most) => (isAligned ? random.below(most + 1) : random.between(0, most));
  const [far, rise] = [5 + upTo(3), upTo(3)];
  const bounds = box(0, -1, far + 3, 8);
  const ferry = {
    ...randomPlatform(random, box(2, 0.75, 1.5, 0.25), size, runSpeed, isAligned),
    speed: runSpeed * (isAligned ? random.pick([1, 2]) : random.between(0.8, 2.5)),
    path: [[0, 0], [(far - 3.5) * size, rise * size]],
  };
  const others = times(random.pick([0, 0, 0, 1]), () =>
    randomPlatform(random, box(2 + upTo(4), upTo(3), 1, 0.25), size, runSpeed, isAligned));
  const anywhere = () => box(upTo(far), 1 + upTo(2), 0.5, 0.5);
  const mix = random.below(ADVANCED_MIXES) & random.below(ADVANCED_MIXES);
  const moves = advancedMoves(random, mix, rules);
  return {
    character: {
      ...rules,
      ...moves,
      // Each further move in the air multiplies the time that the search takes.
      dash: moves.dash && { ...moves.dash, count: 1 },
      air_jumps: moves.dash ? undefined : rules.air_jumps?.slice(0, 1),
      run_speed: runSpeed,
      body: [size * random.pick([0.5, 0.625]), size * random.pick([0.75, 1])],
    },
    level: {
      solids: [box(0, -1, 2, 2), box(far, -1, 3, 2 + rise),
        { ...box(0, 2 + upTo(1), 1, 0.25), one_way: true }],
      hazards: times(random.below(2), () => box(2.5 + upTo(2), upTo(2), 1, 0.5)),
      ladders: [],
      markers: [{ ...anywhere(), name: 'Gem' }],
      bounds,
    },
    start: [size, size],
    goals: [anywhere()],
    exit: box(far + 2.5, 1 + rise, 0.5, 1),
    springs: [],
    passages: [],
    doors: [{ at: box(far + 1.5, 1 + rise, 0.25, 6 - rise), key: 'Gem' }],
    platforms: [ferry, ...others],
    hazard_inset: random.maybe(size / 8),
    fps: 30,
  };
}
