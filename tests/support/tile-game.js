// A small game around a character controller, with collision code that belongs to the tests. It
// shares no code with arcd, and follows "One frame" in docs/play.md.
//
// Inside, y grows upward. A position { x, y } is that of the feet.
import { findPlaces, listOf } from './places.js';
import {
  boxOf, depthIn, grow, isFloor, isInPolygon, isSteep, meet, piecesOf, sweep, topUnder,
} from './shapes.js';

/** In skins: the size of a body that has none, so that it cannot slip between two tiles. */
const TINY = 8;
/**
 * In skins: a box is grown by this where touching it must count as overlapping it. With 2, a body
 * on a 45° slope would also touch a box whose corner it only passes.
 */
const TOUCH = 1.5;
const EVERYWHERE = { left: -Infinity, right: Infinity, bottom: -Infinity, top: Infinity };

/** Returns the sign of upward on a request's y axis. */
export const upOf = (request) => ((request.level.y_axis ?? request.y_axis) === 'down' ? -1 : 1);

/** Returns the [width, height] of a character's body. */
export const sizeOf = ({ body = [0, 0] }) =>
  (Array.isArray(body) ? body : [body.width ?? 0, body.height ?? 0]);

/** Whether the game knows all that a request has. It has no engines, and only upright ladders. */
export function canPlayInGame({ engine, level }) {
  const isUpright = ({ points }) => !points || points.every(([x]) => x === points[0][0]);
  return !engine && (level.ladders ?? []).every(isUpright);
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

/** Returns the solids that the edges add: the walls, and the columns above an open top. */
function solidsOfEdges(edges, bounds, solids, skin) {
  const walls = Object.entries({ left: 'right', right: 'left', top: 'bottom', bottom: 'top' })
    .filter(([side]) => edges[side] === 'wall')
    .map(([side, facing]) => ({ ...EVERYWHERE, [facing]: bounds[side] }));
  const touchesTop = (piece) => edges.top === 'open' && !piece.oneWay
    && piece.top >= bounds.top - skin && piece.bottom <= bounds.top + skin;
  const columns = solids.filter(touchesTop).map(({ left, right, top, slope }) => ({
    left: slope > 0 ? right : left, right: slope < 0 ? left : right, bottom: top, top: Infinity,
  }));
  return [...walls, ...columns];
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
  const edges = level.bounds ? chooseEdges(request, bounds, [...goals, ...exits, ...points]) : {};
  const solids = pieces(level.solids);
  return {
    start, bounds, edges, passages,
    solids: [...solids, ...solidsOfEdges(edges, bounds, solids, skin)],
    hazards: pieces(level.hazards),
    // A ladder that is a line is as wide as the body.
    ladders: pieces(level.ladders).map((box) => grow(box, box.right > box.left ? 0 : width / 2, 0)),
    goals: goals.map(sensor),
    exits: exits.map(sensor),
    springs: listOf(request.springs).flatMap((spring) => boxes(spring.at).map((box) =>
      ({ ...spring, ...sensor(box), bottom: box.bottom, top: box.top }))),
  };
}

/** Moves a body through a level's solids. Each move returns a new position, and changes nothing. */
class Mover {
  constructor(level, [width, height], skin) {
    this.width = Math.max(width, TINY * skin);
    this.height = Math.max(height, TINY * skin);
    this.level = level;
    this.skin = skin;
  }

  bodyAt({ x, y }) {
    return { left: x - this.width / 2, right: x + this.width / 2, bottom: y, top: y + this.height };
  }

  /** Returns those of the pieces that are within `distance` of the body. */
  near(pieces, at, distance = 0) {
    const region = grow(this.bodyAt(at), distance + 8 * this.skin);
    return pieces.filter((piece) => meet(piece, region));
  }

  /**
   * Moves by up to `length` times (dx, dy). Returns the position, the `time` that it took, and the
   * `piece` and `side` that stopped it, if any. `moreTops` stop it too, as one-way tops do.
   */
  cast(at, dx, dy, length, moreTops = []) {
    const { skin } = this;
    const body = this.bodyAt(at);
    const pieces = this.near(this.level.solids, at, length * Math.hypot(dx, dy));
    let first = { time: Infinity };
    for (const piece of [...pieces, ...moreTops]) {
      const hit = sweep(piece, body, dx, dy, skin);
      if (!hit || hit.time > length + skin) continue;
      // A body that slants down onto the very corner of a floor lands on it.
      const there = this.bodyAt({ x: at.x + dx * hit.time, y: at.y + dy * hit.time });
      if (hit.side.y === 0 && dy < 0 && there.bottom >= topUnder(piece, there) - skin) {
        const isOnSlant = topUnder(piece, there) < piece.top - skin;
        const y = isOnSlant ? 1 / Math.hypot(1, piece.slope) : 1;
        if (isFloor({ y })) hit.side = { ...hit.side, x: 0, y };
      }
      const stops = piece.oneWay
        ? isFloor(hit.side) && hit.side.gap >= -skin
        : hit.side.gap >= -8 * skin;
      // Of two pieces that are met at once, a solid counts first, and then the flatter one.
      const isFirst = Math.abs(hit.time - first.time) > skin / 4
        ? hit.time < first.time
        : (!piece.oneWay - !first.piece.oneWay
          || Math.abs(hit.side.y) - Math.abs(first.side.y)) > 0;
      if (stops && isFirst) first = { time: hit.time, side: hit.side, piece };
    }
    const time = first.piece ? first.time : length;
    return { x: at.x + dx * time, y: at.y + dy * time, time, piece: first.piece, side: first.side };
  }

  /** Returns the { gradient, length } of the highest floor that leads from the feet to `side`. */
  floorAhead(at, side) {
    const body = this.bodyAt(at);
    const [front, back] = side > 0 ? [body.right, body.left] : [-body.left, -body.right];
    return this.near(this.level.solids, at).flatMap((piece) => {
      const [begin, end] = side > 0 ? [piece.left, piece.right] : [-piece.right, -piece.left];
      if (front + this.skin <= begin || back + this.skin >= end
        || Math.abs(topUnder(piece, body) - at.y) > 4 * this.skin) return [];
      // The body climbs on its front corner, crosses a peak level, and descends on its back corner.
      const gradient = side * (piece.slope ?? 0);
      const toPeak = gradient > 0 ? end - front : begin - back;
      const isBeforePeak = toPeak > this.skin;
      const isSlanted = gradient > 0 ? isBeforePeak : gradient < 0 && !isBeforePeak;
      if (isSlanted && !isFloor({ y: 1 / Math.hypot(1, gradient) })) return [];
      const length = gradient && isBeforePeak ? toPeak : end - back;
      return [{ gradient: isSlanted ? gradient : 0, length }];
    }).sort((a, b) => b.gradient - a.gradient || b.length - a.length)[0];
  }

  /** Moves across, and up any floor in the way. A body that is walking follows its floor down. */
  across(from, distance, isWalking) {
    const side = Math.sign(distance);
    const path = [];
    let at = from;
    let [followsFloor, stalls] = [isWalking, 0];
    for (let left = Math.abs(distance); left > 0;) {
      const floor = followsFloor && this.floorAhead(at, side);
      const { gradient, length } = floor && (isWalking || floor.gradient > 0)
        ? floor
        : { gradient: 0, length: left };
      path.push(at = this.cast(at, side, gradient, Math.min(left, length)));
      left -= at.time;
      stalls = at.time > this.skin ? 0 : stalls + 1;
      if (at.piece && (!isFloor(at.side) || stalls > 3)) {
        return { x: at.x, y: at.y, path, isBlocked: true };
      }
      followsFloor ||= Boolean(at.piece);
    }
    return { x: at.x, y: at.y, path, isBlocked: false };
  }

  /** Moves up or down, and slides along steep faces. A fall ends on the top of a spring. */
  vertically(from, distance, isClimbing) {
    const { skin } = this;
    const dy = distance > 0 ? 1 : -1;
    const springs = this.level.springs.map(({ left, right, top }) =>
      ({ left, right, top, bottom: top, oneWay: true, isSpring: true }));
    const path = [];
    let [at, left, dx, length] = [from, Math.abs(distance), 0, Infinity];
    for (let stalls = 0; stalls < 4; stalls = at.time > skin ? 0 : stalls + 1) {
      path.push(at = this.cast(at, dx, dy, Math.min(left, length), springs));
      left = Math.max(0, left - at.time);
      const { piece, side } = at;
      length = Infinity;
      if (!piece) {
        if (left === 0) return { x: at.x, y: at.y, path, isStopped: false };
        dx = 0;
      } else if (isClimbing && distance < 0 && piece.oneWay && !piece.isSpring
        && this.ladderAt({ x: at.x, y: at.y - 4 * skin }) !== undefined) {
        at = { ...at, y: at.y - 2 * skin };
        left = Math.max(0, left - 2 * skin);
      } else if (isSteep(side) && side.x * dx >= 0) {
        const body = this.bodyAt(at);
        dx = -dy * side.y / side.x;
        length = Math.max(0, (dx > 0 ? piece.right - body.left : piece.left - body.right) / dx);
      } else {
        return { x: at.x, y: at.y, path, isStopped: !piece.isSpring };
      }
    }
    return { x: at.x, y: at.y, path, isStopped: true };
  }

  /** Whether the body touches a wall on that side. */
  touchesWall(at, side) {
    return this.near(this.level.solids, at).some((piece) => {
      const hit = !piece.oneWay && sweep(piece, this.bodyAt(at), side, 0, this.skin);
      return hit && hit.time <= this.skin && !isFloor(hit.side);
    });
  }

  /** Returns the solids within `distance` of the body that are over or under it, not beside it. */
  inColumn(at, distance) {
    const { left, right } = this.bodyAt(at);
    return this.near(this.level.solids, at, distance).filter((piece) =>
      piece.left < right - this.skin && piece.right > left + this.skin);
  }

  /** Whether the body stands on one-way tops, and on nothing else. */
  standsOnOneWay(at) {
    const body = this.bodyAt(at);
    const supports = this.inColumn(at, 0).filter((piece) =>
      Math.abs(topUnder(piece, body) - at.y) <= this.skin);
    return supports.length > 0 && supports.every((piece) => piece.oneWay);
  }

  /** Returns how far above the feet a piece is, or 0 if the body cannot rise to stand on it. */
  riseOnto(piece, at, body) {
    const top = topUnder(piece, body);
    const isOnSlant = top < piece.top - this.skin;
    if (isOnSlant && !isFloor({ y: 1 / Math.hypot(1, piece.slope) })) return 0;
    return this.cast(at, 0, 1, top - at.y).time < top - at.y - this.skin ? 0 : top - at.y;
  }

  /** Returns how far up the top of the wall on one side is, or 0. It looks as far as `reach`. */
  wallTop(at, side, reach) {
    const inWall = { x: at.x + side * 3.7 * this.skin, y: at.y };
    const body = this.bodyAt(inWall);
    let highest;
    // The body is lifted out of one piece after another, until it fits.
    for (let pieces; (pieces = this.solidsAround(inWall, 0.5)).length;) {
      [highest] = pieces.sort((a, b) => topUnder(b, body) - topUnder(a, body));
      const top = topUnder(highest, body);
      if (top <= inWall.y || top > at.y + reach) return 0;
      inWall.y = top;
    }
    return highest ? this.riseOnto(highest, at, body) : 0;
  }

  /** Returns how far up the nearest one-way top over the feet is, or 0. */
  oneWayTop(at, reach) {
    const body = this.bodyAt(at);
    const rises = this.inColumn(at, reach)
      .filter((piece) => piece.oneWay && topUnder(piece, body) > at.y + this.skin)
      .map((piece) => this.riseOnto(piece, at, body));
    return rises.filter((rise) => rise > 0).sort((a, b) => a - b)[0] ?? 0;
  }

  /** Returns the nearest middle of a ladder at the feet, if any. Halfway between two, it is x. */
  ladderAt({ x, y }) {
    const middles = this.level.ladders
      .filter((box) => meet(grow(box, this.skin), { left: x, right: x, bottom: y, top: y }))
      .map((box) => (box.left + box.right) / 2)
      .sort((a, b) => Math.abs(a - x) - Math.abs(b - x));
    const isHalfway = middles.some((other) => Math.abs(other + middles[0] - 2 * x) <= this.skin);
    return isHalfway ? x : middles[0];
  }

  /** Shortens a climb so that it ends at the top of the ladder. */
  limitClimb({ x, y }, distance) {
    const { skin } = this;
    let top = y;
    for (const box of this.level.ladders.toSorted((a, b) => a.bottom - b.bottom)) {
      const isInColumn = x >= box.left - skin && x <= box.right + skin;
      if (isInColumn && box.bottom <= top + skin && box.top > top + skin) top = box.top;
    }
    return Math.min(distance, top - y);
  }

  /** Moves to the ladder's middle, if the body gets further along the ladder from there. */
  centre(at, distance) {
    const centred = this.across(at, (this.ladderAt(at) ?? at.x) - at.x, false);
    const [here, there] = [at, centred].map((from) => this.vertically(from, distance, true));
    const isBetter = here.isStopped && Math.sign(distance) * (there.y - here.y) > 4 * this.skin;
    return isBetter ? centred : { x: at.x, y: at.y, path: [] };
  }

  /** Returns the solids that the body is inside by more than rounding. */
  solidsAround(at, skins = 10) {
    return this.near(this.level.solids, at).filter((piece) =>
      !piece.oneWay && depthIn(piece, this.bodyAt(at)) > skins * this.skin);
  }

  /** Moves a new body inside the edges that are walls, and lifts it out of its floor. */
  place({ x, y }) {
    const { bounds, edges } = this.level;
    if (edges.left === 'wall') x = Math.max(x, bounds.left + this.width / 2);
    if (edges.right === 'wall') x = Math.min(x, bounds.right - this.width / 2);
    if (edges.top === 'wall') y = Math.min(y, bounds.top - this.height);
    const body = this.bodyAt({ x, y });
    const tops = this.solidsAround({ x, y }, 1.5).map((piece) => topUnder(piece, body));
    return { x, y: Math.max(y, ...tops.filter((top) => top < body.top)) };
  }

  /** Returns the stretches [left, right] in which the pieces touch the underside of the body. */
  underfoot(pieces, at, areFloors = false) {
    const { skin } = this;
    const body = this.bodyAt(at);
    return this.near(pieces, at).flatMap((piece) => {
      const [left, right] = [Math.max(piece.left, body.left), Math.min(piece.right, body.right)];
      if (Math.abs(topUnder(piece, body) - at.y) > skin || left > right + skin) return [];
      // A level floor that only touches a corner of the body does not hold it up.
      const isBeside = piece.left >= body.right - skin || piece.right <= body.left + skin;
      if (areFloors && isBeside && !piece.slope) return [];
      return [[piece.slope > 0 ? right : left, piece.slope < 0 ? left : right]];
    });
  }

  /** Whether hazards cover all that the body stands on. */
  standsOnHazards(at) {
    const covers = this.underfoot(this.level.hazards, at).sort(([a], [b]) => a - b);
    const isCovered = ([left, right]) => {
      let end = -Infinity;
      for (const cover of covers) {
        if (cover[0] <= Math.max(left, end) + this.skin) end = Math.max(end, cover[1]);
      }
      return end >= right - this.skin;
    };
    const supports = covers.length ? this.underfoot(this.level.solids, at, true) : [];
    return supports.length > 0 && supports.every(isCovered);
  }

  /** Whether its floor hurts the body anywhere on a straight walk. */
  walksOnHazards(from, to) {
    const half = this.width / 2;
    const xs = this.near(this.level.hazards, from, Math.abs(to.x - from.x))
      .flatMap(({ left, right }) => [left + half, right - half, (left + right) / 2])
      .filter((x) => (x - from.x) * (x - to.x) < 0);
    const between = xs.map((x) =>
      ({ x, y: from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x) }));
    return [from, to, ...between].some((at) => this.standsOnHazards(at));
  }
}

/** Returns the pairs of neighbours in a list of positions. */
const stretchesOf = (path) => path.slice(1).map((to, i) => [path[i], to]);

/** One run through a level. */
class Game {
  /** The frame in which each collected goal was first touched, by the goal's index. */
  goals = new Map();
  /** The exits that the body is on: the indices of markers, and the names of the level's sides. */
  exits = [];
  frame = 0;

  constructor(request, createController, { skin, gravity }) {
    Object.assign(this, { request, createController, skin, gravity, up: upOf(request) });
    this.level = loadLevel(request, skin);
    this.mover = new Mover(this.level, sizeOf(request.character), skin);
    this.spawn(this.level.start);
  }

  spawn(feet) {
    this.hero = this.createController();
    this.at = this.mover.vertically(this.mover.place(feet), 0, false);
    this.onFloor = this.at.isStopped;
    this.onCeiling = false;
    this.blockedSide = 0;
  }

  /** Whether the middle of the body is inside one of these shapes that is a polygon. */
  isInAnyPolygon(shapes = []) {
    const { x, y } = this.at;
    return shapes.some((shape) => shape.points && !shape.one_way
      && isInPolygon(shape, this.up, x, y + this.mover.height / 2));
  }

  /**
   * Returns the `wallTop` and `oneWayTop` for a character that grabs ledges. They include ledges
   * that are out of its reach, which the controller has to refuse.
   */
  findLedges(onWall) {
    const { mover, at, skin } = this;
    const reach = this.request.character.ledge_grab;
    if (!reach) return {};
    // A ledge that is within a skin of the reach is in reach.
    const round = (rise) => (Math.abs(rise - reach) <= skin ? reach : rise);
    // This is no round number, so that rounding never decides whether a ledge is seen.
    const sight = Math.SQRT2 * reach;
    return {
      wallTop: onWall ? round(mover.wallTop(at, onWall, sight)) : 0,
      oneWayTop: round(mover.oneWayTop(at, sight)),
    };
  }

  /** Moves the body for one frame. Returns all of its `path`, and the part that was a `walk`. */
  move({ stick = 0, vertical = 0, jump = false, dash = false }) {
    const { mover, hero, onFloor, onCeiling } = this;
    let from = this.at;
    const fps = this.request.fps ?? 60;
    const [left, right] = [-1, 1].map((side) =>
      this.blockedSide === side || mover.touchesWall(from, side));
    const onWall = left && right ? Math.sign(stick) : right - left;
    const onLadder = mover.ladderAt(from) !== undefined;
    const onOneWay = onFloor && vertical < 0 && mover.standsOnOneWay(from);
    const { vx, vy } = hero.step(1 / fps, {
      stick, vertical, jump, dash, onFloor, onCeiling, onWall, onLadder, onOneWay,
      ...this.findLedges(onWall),
    });
    // A one-way top does not stop a body that is already under it.
    if (hero.justDropped) from = { x: from.x, y: from.y - 2 * this.skin };

    let rise = this.up * vy / fps;
    const isWalking = onFloor && rise <= 0 && !hero.justDropped;
    const across = mover.across(from, vx / fps, isWalking);
    let centred = { x: across.x, y: across.y, path: [] };
    if (hero.isClimbing && rise) {
      rise = rise > 0 ? mover.limitClimb(across, rise) : rise;
      centred = mover.centre(across, rise);
    }
    this.at = mover.vertically(centred, rise, hero.isClimbing);
    this.onFloor = this.at.isStopped && rise <= 0;
    this.onCeiling = this.at.isStopped && rise > 0;
    // A body that walks up a slope into a ceiling is stopped as if by a wall.
    const isWedged = across.isBlocked && Math.abs(this.at.y - across.y) <= this.skin;
    this.blockedSide = isWedged ? Math.sign(vx) : 0;
    return {
      path: [from, ...across.path, ...centred.path, ...this.at.path],
      walk: isWalking ? [from, ...across.path] : [],
      isRising: this.up * vy > 0,
    };
  }

  /** Plays one frame, and returns the outcome after it. */
  step(input) {
    const { level, mover, skin, request } = this;
    this.frame++;
    const { path, walk, isRising } = this.move(input);
    if (path.some((at) => mover.solidsAround(at).length)
      || this.isInAnyPolygon(request.level.solids)) return 'inside a solid';

    const stretches = stretchesOf(path);
    const isTouched = (piece) => stretches.some(([from, to]) =>
      sweep(piece, mover.bodyAt(from), to.x - from.x, to.y - from.y, skin)?.enter < 1);
    const isOn = (piece, at) => depthIn(piece, mover.bodyAt(at)) > skin;
    const travel = Math.max(...path.map(({ x, y }) => Math.hypot(x - this.at.x, y - this.at.y)));
    const touched = (pieces) => mover.near(pieces, this.at, travel).filter(isTouched);

    for (const index of touched(level.goals).map((goal) => level.goals.indexOf(goal))) {
      if (!this.goals.has(index)) this.goals.set(index, this.frame);
    }
    if (touched(level.hazards).length || this.isInAnyPolygon(request.level.hazards)
      || (this.onFloor && mover.standsOnHazards(this.at))
      || stretchesOf(walk).some(([from, to]) => mover.walksOnHazards(from, to))) return 'hazard';

    const endsOnTouch = request.exit_mode !== 'interact';
    this.exits = touched(level.exits).filter((exit) => endsOnTouch || isOn(exit, this.at))
      .map((exit) => level.exits.indexOf(exit));
    if (this.exits.length && endsOnTouch) return 'finished';
    const passage = touched(level.passages).find((box) => !isOn(box, path[0]));
    if (passage) {
      this.exits = [];
      this.spawn(passage.to);
      return 'playing';
    }
    const outcome = this.crossEdges();
    if (outcome === 'playing' && !isRising) this.bounce(stretches);
    return outcome;
  }

  /** Returns the outcome that the level's edges give to the feet. */
  crossEdges() {
    const { bounds: { left, right, top, bottom }, edges } = this.level;
    const { x, y } = this.at;
    const beyond = { left: left - x, right: x - right, top: y - top, bottom: bottom - y };
    const crossed = (kind) =>
      Object.keys(edges).filter((side) => edges[side] === kind && beyond[side] > this.skin);
    this.exits.push(...crossed('exit'));
    return crossed('exit').length ? 'finished' : crossed('death').length ? 'fell' : 'playing';
  }

  /** Launches the body if its feet have been in a spring. */
  bounce(stretches) {
    const { mover, skin } = this;
    const spring = this.level.springs.find((box) => stretches.some(([from, to]) => {
      const soles = { ...mover.bodyAt(from), top: from.y };
      const hit = sweep(grow(box, 0, TOUCH * skin), soles, to.x - from.x, to.y - from.y, skin);
      return hit?.enter < 1;
    }));
    if (!spring) return;
    const rise = Math.max(0, spring.top + spring.height - this.at.y);
    this.hero.launch(this.up * Math.abs(spring.velocity ?? Math.sqrt(2 * this.gravity * rise)));
  }
}

/**
 * Plays a /play request that has a `start`. `createController` returns an object with the generated
 * controller's `step` and `launch`, in the request's y axis. Shapes that are within `skin` of each
 * other touch. `gravity` is the character's on its way up, for springs that have a `height`.
 *
 * `goals` gives the frame in which each collected goal was first touched, by the goal's index.
 * `exits` has the indices of the exits at which the run ends, or the name of the level's side.
 * Without `bounds` the body may fall for ever.
 *
 * @param {object} request
 * @param {() => object} createController
 * @param {{ skin: number, gravity?: number }} constants
 * @returns {{ frames: { x: number, y: number }[], outcome: string, goals: Map<number, number>,
 *   exits: (number | string)[] }}
 */
export function playInGame(request, createController, constants) {
  const game = new Game(request, createController, constants);
  const position = () => ({ x: game.at.x, y: game.up * game.at.y });
  const frames = [position()];
  let outcome = 'playing';
  for (const input of request.inputs) {
    for (let i = 0; i < (input.frames ?? 1) && outcome === 'playing'; i++) {
      outcome = game.step(input);
      frames.push(position());
    }
  }
  if (outcome === 'playing' && game.exits.length) outcome = 'finished';
  return { frames, outcome, goals: game.goals, exits: game.exits };
}
