// The collision code of the tests' own game. It shares no code with arcd, and follows "One frame"
// in docs/play.md. y grows upward, and a position { x, y } is that of the feet.
import { depthIn, grow, isFloor, isSteep, meet, sweep, topUnder } from './shapes.js';
import { TINY } from './tile-level.js';

const isFaceOf = ({ passes }, side) => side.x === passes.x && side.y === passes.y;

/** Moves a body through a level's solids. Each move returns a new position, and changes nothing. */
export class Mover {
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

  /** Whether all of the body is on the far side of a gate, so that it cannot go back. */
  isPast({ left, top, passes }, at) {
    const body = this.bodyAt(at);
    const gap = passes.y ? top - body.top : passes.x > 0 ? body.left - left : left - body.right;
    return gap >= -this.skin;
  }

  /**
   * Moves by up to `length` times (dx, dy). Returns the position, the `time` that it took, and the
   * `piece` and `side` that stopped it, if any. `moreTops` stop it too, as one-way tops do.
   */
  cast(at, dx, dy, length, moreTops = []) {
    const { skin } = this;
    const body = this.bodyAt(at);
    const pieces = this.near(this.level.solids, at, length * Math.hypot(dx, dy));
    const gates = this.level.gates.filter((gate) => this.isPast(gate, at));
    let first = { time: Infinity };
    for (const piece of [...pieces, ...gates, ...moreTops]) {
      const hit = sweep(piece, body, dx, dy, skin);
      if (!hit || hit.time > length + skin) continue;
      if (piece.passes && !isFaceOf(piece, hit.side)) continue;
      // A body that slants down onto the very corner of a floor lands on it.
      const there = this.bodyAt({ x: at.x + dx * hit.time, y: at.y + dy * hit.time });
      if (!piece.passes && hit.side.y === 0 && dy < 0
        && there.bottom >= topUnder(piece, there) - skin) {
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

  /** Returns the gates that would stop the body on its way to that side. */
  gatesAgainst(at, side) {
    return this.level.gates.filter((gate) => gate.passes.x === -side && this.isPast(gate, at));
  }

  /** Whether the body touches a wall on that side. */
  touchesWall(at, side) {
    return this.near([...this.level.solids, ...this.gatesAgainst(at, side)], at).some((piece) => {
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
    const gates = this.gatesAgainst(at, side);
    let highest;
    // The body is lifted out of one piece after another, until it fits. A gate is no ledge.
    const inTheWay = () => [...this.solidsAround(inWall, 0.5), ...gates.filter((gate) =>
      depthIn(gate, this.bodyAt(inWall)) > this.skin / 2)];
    for (let pieces; (pieces = inTheWay()).length;) {
      [highest] = pieces.sort((a, b) => topUnder(b, body) - topUnder(a, body));
      const top = topUnder(highest, body);
      if (top <= inWall.y || top > at.y + reach) return 0;
      inWall.y = top;
    }
    return highest && !highest.passes ? this.riseOnto(highest, at, body) : 0;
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
      // A floor that only touches a corner of the body does not hold it up.
      const isBeside = piece.left >= body.right - skin || piece.right <= body.left + skin;
      if (areFloors && isBeside) return [];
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
