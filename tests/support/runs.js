// Generates seeded random requests to /play: a room of tiles, and a player who mashes the buttons.
import { times } from './random.js';

export const COLUMNS = 16;
export const ROWS = 11;

/** Returns about `frames` frames of inputs, each held for as long as a person might hold it. */
export function randomInputs(random, frames) {
  const inputs = [];
  for (let count = 0; count < frames; count += inputs.at(-1).frames) {
    inputs.push({
      frames: random.pick([1, 2, 1 + random.below(12), 1 + random.below(40)]),
      stick: random.pick([-1, -1, 0, 1, 1, random.pick([0.5, -0.25, random.between(-1, 1)])]),
      vertical: random.pick([0, 0, 1, 1, -1, random.between(-1, 1)]),
      jump: random.chance(0.45),
    });
  }
  return inputs;
}

/** Returns inputs like `randomInputs`, with a dash button, more drops and shorter presses. */
export function randomAdvancedInputs(random, frames) {
  return randomInputs(random, frames).flatMap((input) => {
    const first = { ...input, dash: random.chance(0.25) };
    if (input.frames < 4) return [first];
    const half = Math.floor(input.frames / 2);
    const vertical = random.pick([input.vertical, -1]);
    const second = { ...input, frames: input.frames - half, jump: !input.jump, vertical };
    return [{ ...first, frames: half }, second];
  });
}

/**
 * Returns the fields of a /play request, without the character and the inputs, for a room whose
 * tiles are `size` wide. Each tile is a solid of its own, so the room is full of seams. y grows
 * upward. A body of up to one tile by two fits at the start and at the end of the passage.
 */
export function randomRoom(random, size, launchSpeed) {
  const box = (column, row, width = 1, height = 1) =>
    ({ x: column * size, y: row * size, width: width * size, height: height * size });
  const level = { solids: [], hazards: [], ladders: [], bounds: box(0, 0, COLUMNS, ROWS) };
  const spots = times(2, () => [random.below(COLUMNS), 1 + random.below(5)]);
  const isKeptFree = (column, row) =>
    spots.some(([x, y]) => column === x && row >= y && row < y + 2);
  const density = random.between(0.05, 0.25);
  for (let column = 0; column < COLUMNS; column++) {
    for (let row = 0; row < ROWS; row++) {
      if (isKeptFree(column, row)) continue;
      if (random.chance(row ? density : 0.96)) {
        level.solids.push(box(column, row));
        if (random.chance(0.02)) level.hazards.push(box(column, row));
      } else if (random.chance(0.08)) {
        level.solids.push({ ...box(column, row + 0.75, 1, 0.25), one_way: true });
      } else if (random.chance(0.004)) {
        level.hazards.push(box(column, row, 1, 0.5));
      }
    }
    if (random.chance(0.25)) {
      const bottom = 1 + random.below(3);
      level.ladders.push(...times(2 + random.below(6), (i) => box(column, bottom + i)));
    }
  }
  const anywhere = (width, height) =>
    box(random.below(COLUMNS), 1 + random.below(6), width, height);
  const [start, to] = spots.map(([column, row]) => [(column + 0.5) * size, row * size]);
  return {
    level,
    start,
    goals: times(6, () => anywhere(0.5, 0.5)),
    exit: random.maybe(anywhere(1, 1), 0.3),
    springs: times(random.below(3), () => ({
      at: { ...anywhere(1, 0.25), y: random.pick([0.75, 1]) * size },
      velocity: launchSpeed * random.pick([1, 1.25]),
    })),
    passages: times(random.below(2), () => ({ from: anywhere(1, 2), to })),
  };
}

/**
 * Returns the request reflected left to right if `xSign` is -1, and described with y growing
 * downward if `ySign` is -1. The request must have y growing upward.
 */
export function reflect(request, xSign, ySign) {
  const point = ([x, y]) => [xSign * x, ySign * y];
  const shape = (one) => {
    if (Array.isArray(one)) return point(one);
    if (one.points) return { ...one, points: one.points.map(point) };
    const x = xSign > 0 ? one.x : -one.x - one.width;
    const y = ySign > 0 ? one.y : -one.y - one.height;
    return { ...one, x, y };
  };
  const turn = (side) => (xSign < 0 && { left: 'right', right: 'left' }[side]) || side;
  const { solids, hazards, ladders, bounds, rooms, markers } = request.level;
  return {
    ...request,
    level: {
      y_axis: ySign > 0 ? 'up' : 'down',
      solids: solids.map((solid) => ({ ...shape(solid), one_way: turn(solid.one_way) })),
      hazards: hazards.map(shape),
      ladders: ladders.map(shape),
      bounds: shape(bounds),
      rooms: rooms?.map(shape),
      markers: markers?.map(shape),
    },
    start: point(request.start),
    goals: request.goals.map(shape),
    exit: request.exit && shape(request.exit),
    springs: request.springs.map((spring) => ({ ...spring, at: shape(spring.at) })),
    passages: request.passages.map(({ from, to }) => ({ from: shape(from), to: point(to) })),
    doors: request.doors?.map((door) => ({ ...door, at: shape(door.at) })),
    platforms: request.platforms?.map((platform) =>
      ({ ...platform, at: shape(platform.at), path: platform.path.map(point) })),
    edges: request.edges && Object.fromEntries(
      Object.entries(request.edges).map(([side, kind]) => [turn(side), kind])),
    inputs: request.inputs?.map((input) => ({ ...input, stick: xSign * input.stick })),
  };
}
