// Turns a request into the boxes and pieces of the tests' own game. It shares no code with arcd,
// and follows docs/play.md and docs/fixtures.md. Inside, y grows upward.
import { findPlaces, listOf } from './places.js';
import { boxOf, gateOf, grow, isGate, piecesOf } from './shapes.js';
import { EVERYWHERE, findBorders } from './tile-borders.js';

/** In skins: the size of a body that has none, so that it cannot slip between two tiles. */
export const TINY = 8;
/**
 * In skins: a box is grown by this where touching it must count as overlapping it. With 2, a body
 * on a 45° slope would also touch a box whose corner it only passes.
 */
export const TOUCH = 1.5;

/** Returns the sign of upward on a request's y axis. */
export const upOf = (request) => ((request.level.y_axis ?? request.y_axis) === 'down' ? -1 : 1);

/** Returns the [width, height] of a character's body. */
export const sizeOf = ({ body = [0, 0] }) =>
  (Array.isArray(body) ? body : [body.width ?? 0, body.height ?? 0]);

/**
 * Whether the game knows all that a request has. It has no engines, only upright ladders, and
 * shrinks only rectangles. It reads no properties of markers, and guesses nothing.
 */
export function canPlayInGame({ engine, level, doors, platforms, hazard_inset: inset }) {
  const isUpright = ({ points }) => !points || points.every(([x]) => x === points[0][0]);
  return !engine && (level.ladders ?? []).every(isUpright)
    && !(inset && level.hazards?.some(({ points, open }) => points && !open))
    && listOf(doors).every((door) => !door.door_property && !door.key_property)
    && listOf(platforms).every(({ path, speed }) => path && speed);
}

/** Returns what each side of the bounds does. `needed` are the boxes that the player must visit. */
function chooseEdges(request, bounds, needed) {
  const isLeft = (box) => box.right <= bounds.left && box.left < bounds.left;
  const isRight = (box) => box.left >= bounds.right && box.right > bounds.right;
  return {
    left: needed.some(isLeft) ? 'open' : 'wall',
    right: needed.some(isRight) ? 'open' : 'wall',
    top: 'open',
    bottom: 'death',
    ...JSON.parse(JSON.stringify(request.edges ?? {})),
  };
}

/** Moves each side of a rectangle inward, but no further than to its middle. */
function shrink(shape, inset) {
  if (shape.points) return shape;
  const { x, y, width = 0, height = 0 } = shape;
  const [dx, dy] = [width, height].map((size) => Math.min(inset, size / 2));
  return { x: x + dx, y: y + dy, width: width - 2 * dx, height: height - 2 * dy };
}

/** Lengthens a ladder that ends in or right under a one-way rectangle, up to that one's top. */
function extendLadder(ladder, oneWays, skin) {
  const middle = (ladder.left + ladder.right) / 2;
  const tops = oneWays.filter(({ left, right, bottom, top }) =>
    left <= middle + skin && right >= middle - skin && bottom <= ladder.top + skin
    && top - ladder.top <= ladder.right - ladder.left + skin).map(({ top }) => top);
  return { ...ladder, top: Math.max(ladder.top, ...tops) };
}

/** Returns the corners { x, y } that a platform goes through before it is back at the first. */
function roundTrip({ path, loop }, up) {
  const corners = path.map(([x, y]) => ({ x, y: up * y }));
  return [...corners, ...loop ? [corners[0]] : corners.toReversed().slice(1)];
}

/** Returns the box of one of a level's `platforms` after `time` seconds. */
export function platformAt({ box, corners, speed }, time) {
  const legs = corners.slice(1).map((to, i) =>
    ({ from: corners[i], to, length: Math.hypot(to.x - corners[i].x, to.y - corners[i].y) }));
  let distance = speed * time % legs.reduce((sum, { length }) => sum + length, 0);
  let [{ x, y }] = corners;
  for (const { from, to, length } of legs) {
    if (distance < length) {
      [x, y] = ['x', 'y'].map((axis) => from[axis] + (to[axis] - from[axis]) * distance / length);
      break;
    }
    distance -= length;
  }
  return { left: box.left + x, right: box.right + x, bottom: box.bottom + y, top: box.top + y };
}

/** Turns a /play request into the lists of boxes and pieces that the game works with. */
export function loadLevel(request, skin) {
  const { level } = request;
  const up = upOf(request);
  const [width, height] = sizeOf(request.character);
  const pieces = (shapes = []) => shapes.flatMap((shape) => piecesOf(shape, up));
  const boxes = (places) => findPlaces(level, places).map((place) => boxOf(place, up));
  const feetAt = (place) => {
    const [{ left, right, bottom }] = boxes(place);
    return { x: (left + right) / 2, y: bottom };
  };
  // Along an axis on which the body or the box has no size, touching counts as overlapping. The
  // tiny size that such a body is given does not count.
  const sensor = (box) => {
    const [dx, dy] = [width && box.right > box.left, height && box.top > box.bottom]
      .map((haveSizes) => (haveSizes ? 0 : TOUCH * skin));
    const grown = grow(box, width ? dx : dx - TINY * skin / 2, dy);
    return { ...grown, bottom: grown.bottom + (height ? 0 : TINY * skin) };
  };

  const start = feetAt(request.start);
  const [goals, exits] = [boxes(request.goals), boxes(request.exit)];
  const passages = listOf(request.passages).flatMap(({ from, to }) =>
    boxes(from).map((box) => ({ ...sensor(box), to: feetAt(to) })));
  const bounds = level.bounds ? boxOf(level.bounds, up) : EVERYWHERE;
  const points = [start, ...passages.map(({ to }) => to)].map(({ x }) => ({ left: x, right: x }));
  const keys = listOf(request.doors).flatMap(({ key }) => boxes(key));
  const needed = [...goals, ...keys, ...exits, ...points];
  const edges = level.bounds ? chooseEdges(request, bounds, needed) : {};
  const borders = findBorders(edges, bounds, level.rooms?.map((room) => boxOf(room, up)), skin);
  const withColumns = (solids) => [...solids, ...solids.flatMap(borders.columnsOn)];
  const shapes = level.solids ?? [];
  const oneWays = shapes.filter((shape) => shape.one_way && !isGate(shape) && !shape.points)
    .map((shape) => boxOf(shape, up));
  return {
    start, bounds, edges, passages,
    solids: [...withColumns(pieces(shapes.filter((shape) => !isGate(shape)))), ...borders.walls],
    gates: shapes.filter(isGate).map((shape) => gateOf(shape, up)).flatMap((gate) => (gate.passes.x
      ? withColumns([gate]).map((part) => ({ ...part, passes: gate.passes }))
      : gate)),
    deadlyBorders: borders.deadly,
    doors: listOf(request.doors).flatMap(({ at, key, count = 1 }) => boxes(at).map((box) =>
      ({ solids: withColumns([box]), keys: boxes(key).map(sensor), count }))),
    platforms: listOf(request.platforms).flatMap((item) => boxes(item.at).map((box) =>
      ({ box, corners: roundTrip(item, up), speed: item.speed, hurts: item.one_way === false }))),
    hazards: pieces(level.hazards?.map((shape) => shrink(shape, request.hazard_inset ?? 0))),
    // A ladder that is a line is as wide as the body.
    ladders: pieces(level.ladders).map((box) => grow(box, box.right > box.left ? 0 : width / 2, 0))
      .map((box) => extendLadder(box, oneWays, skin)),
    goals: goals.map(sensor),
    exits: exits.map(sensor),
    springs: listOf(request.springs).flatMap((spring) => boxes(spring.at).map((box) =>
      ({ ...spring, ...sensor(box), bottom: box.bottom, top: box.top }))),
  };
}
