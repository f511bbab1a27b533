// A small game around a character controller, with collision code that belongs to the tests. It
// shares no code with arcd, and follows "One frame" in docs/play.md, and docs/fixtures.md.
//
// Inside, y grows upward. A position { x, y } is that of the feet.
import { depthIn, grow, isInPolygon, sweep } from './shapes.js';
import { loadLevel, platformAt, sizeOf, TOUCH, upOf } from './tile-level.js';
import { Mover } from './tile-mover.js';

export { canPlayInGame, loadLevel, upOf } from './tile-level.js';

/** Returns the pairs of neighbours in a list of positions. */
const stretchesOf = (path) => path.slice(1).map((to, i) => [path[i], to]);

/** One run through a level. */
class Game {
  /** The frame in which each collected goal was first touched, by the goal's index. */
  goals = new Map();
  /** The exits that the body is on: the indices of markers, and the names of the level's sides. */
  exits = [];
  /** The frame in which each open door got its last key, by the door's index. */
  doors = new Map();
  /** The keys that have been touched. Each door has its own copy of a key that several share. */
  touchedKeys = new Set();
  /** In how many frames a platform carried the body, and in how many one picked it up. */
  rides = { carried: 0, lifted: 0 };
  frame = 0;

  constructor(request, createController, { skin, gravity }) {
    Object.assign(this, { request, createController, skin, gravity, up: upOf(request) });
    this.level = loadLevel(request, skin);
    this.fps = request.fps ?? 60;
    this.mover = new Mover({ ...this.level }, sizeOf(request.character), skin);
    this.spawn(this.level.start);
  }

  /** Returns the boxes of the platforms in a frame. */
  platformsIn(frame) {
    return this.level.platforms.map((platform) => platformAt(platform, frame / this.fps));
  }

  /** Gives the mover the level's solids, the doors that are shut, and the tops of `platforms`. */
  setSolids(platforms) {
    const { solids, doors } = this.level;
    this.mover.level.solids = solids.concat(
      doors.flatMap((door, index) => (this.doors.has(index) ? [] : door.solids)),
      platforms.map((box) => ({ ...box, bottom: box.top, oneWay: true })));
  }

  spawn(feet) {
    this.hero = this.createController();
    this.setSolids(this.platformsIn(this.frame));
    this.at = this.mover.vertically(this.mover.place(feet), 0, false);
    this.onFloor = this.at.isStopped;
    this.onCeiling = false;
    this.findWalls(0);
  }

  /** Notes whether the body touches a wall on its left and on its right, for the next frame. */
  findWalls(blockedSide) {
    this.walls = [-1, 1].map((side) =>
      blockedSide === side || this.mover.touchesWall(this.at, side));
  }

  /** Moves the platforms on by one frame, and the body with the one that carries or lifts it. */
  movePlatforms() {
    const { mover, at, skin } = this;
    const [before, after] = [this.platformsIn(this.frame - 1), this.platformsIn(this.frame)];
    const body = mover.bodyAt(at);
    const isInColumn = (box) => box.left < body.right - skin && box.right > body.left + skin;
    this.setSolids([]);
    // The top of a spring counts as a fixed floor.
    const isOnFixedFloor = this.onFloor && mover.vertically(at, 0, false).path[0].piece;
    let best;
    for (const [i, to] of (this.hero.isClimbing ? [] : after).entries()) {
      const from = before[i];
      const rises = to.top > at.y + skin;
      const carries = this.onFloor && Math.abs(from.top - at.y) <= skin && isInColumn(from)
        && (rises || !isOnFixedFloor);
      const lifts = rises && from.top <= at.y + skin && isInColumn(to);
      if ((carries || lifts) && !(best?.top >= to.top - skin)) {
        best = { top: to.top, dx: carries ? to.left - from.left : 0, carries };
      }
    }
    this.setSolids(after);
    if (!best) return;
    const across = mover.across(at, best.dx, false);
    this.at = mover.vertically(across, best.top - across.y, false);
    this.rides[best.carries ? 'carried' : 'lifted']++;
  }

  /** Notes the keys that `touched` finds, and opens the doors that now have enough of them. */
  collectKeys(touched) {
    for (const [index, { keys, count }] of this.level.doors.entries()) {
      for (const key of touched(keys)) this.touchedKeys.add(key);
      const isOpen = keys.filter((key) => this.touchedKeys.has(key)).length >= count;
      if (isOpen && !this.doors.has(index)) this.doors.set(index, this.frame);
    }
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
    const { mover, hero, onFloor, onCeiling, fps, walls: [left, right] } = this;
    let from = this.at;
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
    this.findWalls(isWedged ? Math.sign(vx) : 0);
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
    if (level.doors.length || level.platforms.length) this.movePlatforms();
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
    this.collectKeys(touched);
    const solidPlatforms = this.platformsIn(this.frame).filter((_, i) => level.platforms[i].hurts);
    if (touched([...level.hazards, ...solidPlatforms]).length
      || this.isInAnyPolygon(request.level.hazards)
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
    const outcome = this.crossEdges(stretches);
    if (outcome === 'playing' && !isRising) this.bounce(stretches);
    return outcome;
  }

  /** Returns the outcome that the level's edges and the sides of its rooms give to the feet. */
  crossEdges(stretches) {
    const { bounds: { left, right, top, bottom }, edges, deadlyBorders } = this.level;
    const crosses = (line) => stretches.some(([from, to]) => {
      const feet = { left: from.x, right: from.x, bottom: from.y, top: from.y };
      return sweep(line, feet, to.x - from.x, to.y - from.y, this.skin)?.enter < 1;
    });
    if (deadlyBorders.some(crosses)) return 'fell';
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
 * `doors` gives the frame in which each door was opened, and `rides` counts what platforms did.
 * Without `bounds` the body may fall for ever.
 *
 * @param {object} request
 * @param {() => object} createController
 * @param {{ skin: number, gravity?: number }} constants
 * @returns {{ frames: { x: number, y: number }[], outcome: string, goals: Map<number, number>,
 *   exits: (number | string)[], doors: Map<number, number>,
 *   rides: { carried: number, lifted: number } }}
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
  const { goals, exits, doors, rides } = game;
  return { frames, outcome, goals, exits, doors, rides };
}
