// Lengths are in any one unit, times in seconds, angles in degrees above the horizontal.
// Coordinates and velocities are signed in `y_axis`; a field named *height is measured upward.

/** `baseUrl` defaults to http://127.0.0.1:8080 and may end in a path. */
export function createClient(baseUrl?: string | URL, settings?: ClientSettings): Client;

/**
 * Position and velocity at time `t`, exact, from the segments. Times outside the trajectory give
 * its start or end. At a bounce or an event the velocity is the one after it.
 */
export function pointAt(trajectory: Pick<Trajectory, 'segments' | 'end'>, t: number): Motion;

/**
 * Wraps `task` so that a slow result never arrives after a newer one. A call aborts the one before
 * it, which then resolves to undefined.
 *
 * With `patience`, in milliseconds, a running call has that long to finish first, and of the calls
 * made meanwhile only the last runs. A drag then shows results even on a slow connection.
 */
export function latest<Args extends unknown[], Result>(
  task: (signal: AbortSignal, ...args: Args) => Promise<Result>,
  options?: { patience?: number },
): (...args: Args) => Promise<Result | undefined>;

/** What every call rejects with, unless it was aborted: then it rejects with the signal's reason. */
export class ArcdError extends Error {
  constructor(problem: Problem, options?: { cause?: unknown });
  readonly code: ErrorCode;
  /** The HTTP status; 0 if there was no reply. */
  readonly status: number;
  /** The dotted path of the field at fault, such as `release.time`. */
  readonly field: string | undefined;
  /** The closest value of `field` that works. */
  readonly nearest: number | undefined;
  readonly problem: Problem;
}

export interface Client {
  readonly url: string;
  jump(request: JumpRequest, options?: CallOptions): Promise<JumpReply>;
  bounce(request: BounceRequest, options?: CallOptions): Promise<BounceReply>;
  throw(request: ThrowRequest, options?: CallOptions): Promise<ThrowReply>;
  aim(request: AimRequest, options?: CallOptions): Promise<AimReply>;
  /** Source code that moves a character on its exact curve. */
  controller(request: ControllerRequest, options?: CallOptions): Promise<ControllerReply>;
  /** Where a character can get to in a level, and by which jumps. */
  reach(request: ReachRequest, options?: CallOptions): Promise<ReachReply>;
  /** The same as a picture. */
  reachSvg(request: ReachRequest, options?: CallOptions): Promise<string>;
  /** Many requests in one round trip. An item that fails is an error in its place. */
  batch<S extends Solver>(
    solver: S, requests: readonly Requests[S][] | Batch<Requests[S]>, options?: CallOptions,
  ): Promise<(Replies[S] | ArcdError)[]>;
  /** The frames, with a header row. */
  csv<S extends Solver>(solver: S, request: Requests[S], options?: CallOptions): Promise<string>;
  /** A standalone plot. */
  svg<S extends Solver>(solver: S, request: Requests[S], options?: CallOptions): Promise<string>;
  /**
   * Reads a Tiled or LDtk file. Pass the result to a solver as `level`. Layers may be named in an
   * array, and an empty one takes none.
   */
  level(file: LevelFile | LevelFiles, options?: LevelOptions): Promise<Level>;
  engines(options?: CallOptions): Promise<Engine[]>;
  health(options?: CallOptions): Promise<{ status: string; version: string }>;
  /** In Prometheus's text format. */
  metrics(options?: CallOptions): Promise<string>;
  openapi(options?: CallOptions): Promise<Record<string, unknown>>;
}

export interface ClientSettings {
  /** Sent with every call, as for a proxy that wants a token. */
  headers?: Record<string, string>;
  fetch?: typeof fetch;
}
export interface CallOptions { signal?: AbortSignal }

export type Solver = keyof Requests;
export interface Requests {
  jump: JumpRequest; bounce: BounceRequest; throw: ThrowRequest; aim: AimRequest;
}
export interface Replies { jump: JumpReply; bounce: BounceReply; throw: ThrowReply; aim: AimReply }
/**
 * An item takes each field that it lacks, whole, from the defaults. A `level` there is sent, read
 * and indexed once.
 */
export interface Batch<Request> { defaults?: Partial<Request>; items: readonly Partial<Request>[] }

// Errors

/** The last two are the client's own: no reply, and a reply that is not arcd's. */
export type ErrorCode =
  | 'malformed' | 'not_found' | 'method_not_allowed' | 'too_large' | 'missing' | 'unknown_field'
  | 'invalid' | 'conflict' | 'infeasible' | 'limit' | 'busy' | 'unreachable' | 'bad_reply';

/** RFC 9457. */
export interface Problem {
  type: string;
  title: string;
  status: number;
  detail: string;
  code: ErrorCode;
  field?: string;
  nearest?: number;
  line?: number;
  column?: number;
}
export interface Warning { code: string; detail: string }

// What the solvers share

/** Seconds, or frames at `fps` as in "12f". */
export type Time = number | `${number}f`;
export interface Point { x: number; y: number }
export type PointLike = Point | readonly [x: number, y: number];
export interface Size { width: number; height: number }
export interface Motion extends Point { t: number; vx: number; vy: number }

export interface Trajectory {
  duration: number;
  apex: Point & { t: number };
  end: Motion;
  segments: Segment[];
  /** SVG path data, which `new Path2D` takes too. */
  path: string;
  /** Absent with `frames: false`. */
  frames?: Frame[];
  /** With a level. */
  outcome?: 'landed' | 'fell' | 'clear' | 'blocked' | 'grabbed';
  /** With a level. */
  collisions?: Collision[];
  hazard?: HazardTouch;
}
/** A stretch of constant acceleration, from time `t`. */
export interface Segment extends Motion {
  phase: 'hold' | 'rise' | 'hang' | 'fall' | 'terminal' | 'roll';
  duration: number;
  ax: number;
  ay: number;
}
export interface Frame extends Motion {
  /** The velocity that, kept for one whole frame, reaches the next frame's `y`. */
  step_vy: number;
}
export interface Collision extends Point {
  t: number;
  normal: Point;
  kind: 'floor' | 'ceiling' | 'wall';
  /** An index into the level's solids. */
  solid: number;
  /** At a wall: the least distance from the feet up to its top, while the body slid along it. */
  short_by?: number;
  /** At a wall: the body then went over the top. */
  cleared?: boolean;
  /** At a wall: the body has room on top. */
  ledge?: boolean;
}

// Jump

export interface JumpReply extends Trajectory {
  height: number;
  apex_time: number;
  gravity: number;
  initial_velocity: number;
  horizontal_speed: number;
  distance: number;
  fall_gravity: number;
  fall_time: number;
  /** With `min_height`: the speed to which a release cuts the rise. */
  cut_velocity?: number;
  /** Those that happened. */
  events: (Point & {
    index: number; time: number; velocity: number; horizontal_speed: number; local_time: number;
    height?: number; cut?: number;
  })[];
  /** With a level: the one-way tops that were too high, the nearest first. */
  missed?: (Point & { solid: number; short_by: number })[];
  engine?: EngineRun;
  warnings: Warning[];
}
/** What an engine does with the textbook constants, and the constants that correct it. */
export interface EngineRun {
  name: string;
  fps: number;
  verified: boolean;
  peak: number;
  peak_error: number;
  /** `peak` minus the height that this very trajectory reaches. */
  drift: number;
  apex_time: number;
  frames?: EngineFrame[];
  /** Absent with the warning `engine_limit`. */
  flight?: EngineFlight;
  /** Absent, as `settings` is, with the warning `speed_clamped`. */
  calibrated?: EngineCut & {
    initial_velocity: number; gravity: number; peak: number;
    fall_gravity?: number; horizontal_speed?: number; max_fall_speed?: number;
    air_control?: { acceleration: number; max_speed: number };
    events?: (EngineCut & {
      index: number; velocity?: number; horizontal_speed?: number; steer?: number;
    })[];
    flight?: EngineFlight;
  };
  /** Under the engine's own property names, units and signs; `script.*` are for the game. */
  settings?: Record<string, number | boolean>;
}
export interface EngineFrame extends Point { t: number; vy: number }
/** What letting go does: at most one of these. */
export interface EngineCut { cut_velocity?: number; cut_multiplier?: number; cut_gravity?: number }
/** A jump as the engine flies it, in the level if there is one. */
export interface EngineFlight {
  peak: number;
  end: Point & { t: number };
  frames?: EngineFrame[];
  outcome?: 'landed' | 'fell' | 'grabbed';
  collisions?: Collision[];
  hazard?: HazardTouch;
}
/** The first touch of one of the level's hazards, which changes nothing else. */
export interface HazardTouch extends Point { t: number; index: number }
export interface ControllerReply {
  language: Language;
  y_axis: 'up' | 'down';
  /** The controller and, with an engine, the file that joins it to that. */
  files: { name: string; text: string }[];
  warnings: Warning[];
}
export interface Engine {
  name: string;
  version: string;
  /** Whether it was compared with the running engine. */
  verified: boolean;
  /** The default, if it has damping. */
  damping?: number;
  /** If it has a fixed step of its own. */
  fps?: number;
  note: string;
}

// Reach

/** Markers by their name or class, a point, or a box, which a name may label. */
export type Place =
  | string | readonly [x: number, y: number]
  | (Point & { name?: string; width?: number; height?: number });

export interface ReachReply {
  /** All goals are reached, and the exit can still be reached after each. */
  complete: boolean;
  start: Point & { surface: number };
  goals: ReachGoal[];
  surfaces: Surface[];
  links: Link[];
  warnings: Warning[];
}
export interface ReachGoal extends Point, Size {
  name: string;
  exit?: boolean;
  reached: boolean;
  /** Links from the start. */
  route?: number[];
  /** Of the route's tightest jump, in frames. */
  slack?: number;
  /** The exit cannot be reached after it. */
  dead_end?: boolean;
  short_by?: number;
}
export interface Surface {
  kind: 'floor' | 'ladder';
  /** Places of the feet. */
  points: [x: number, y: number][];
  /** Of a ladder. */
  width?: number;
  reachable: boolean;
  trap: boolean;
  short_by?: number;
}
export interface Link {
  from: number;
  to: number;
  kind: 'jump' | 'drop' | 'climb' | 'spring' | 'passage';
  /** The goal that it touches in the air. */
  goal?: number;
  /** The frames that the player has to press in. */
  slack?: number;
  /** Flies it, when it is sent with the level. */
  jump?: JumpRequest;
}

// Bounce and throw

export interface Rebound extends Point {
  t: number;
  impact_speed: number;
  rebound_speed: number;
  velocity_loss: number;
  /** How far it would then rise in free air. */
  peak_height: number;
}
export interface BounceReply extends Trajectory {
  initial_velocity: number;
  gravity: number;
  horizontal_speed: number;
  distance: number;
  profile: BounceProfile;
  bounce_count: number;
  bounces: Rebound[];
  /** For `classic`: how long it rolled, and how high it is at the end. */
  miss?: { time: number; height: number };
  warnings: Warning[];
}
export interface ThrowReply extends Omit<Trajectory, 'outcome' | 'collisions'> {
  vx: number;
  vy: number;
  gravity: number;
  outcome: 'rest' | 'fell' | 'timeout';
  collisions: Collision[];
  bounce_count: number;
  /** The last contact is the end, and not one of these. `solid` needs a level. */
  bounces: (Rebound & Pick<Collision, 'normal' | 'kind'> & { solid?: number })[];
  warnings: Warning[];
}

// Aim

export interface AimSolution extends Trajectory {
  speed: number;
  angle: number;
  vx: number;
  vy: number;
  engine?: EngineShot;
  warnings: Warning[];
}
/** What an engine does with the textbook launch, and the launch that corrects it. */
export interface EngineShot
  extends Pick<EngineRun, 'name' | 'fps' | 'verified' | 'frames' | 'settings'> {
  /** The frame nearest to the flight time. */
  frame: number;
  /** Where the textbook launch is on that frame. */
  end: Point;
  /** How far that is from the target. */
  miss: number;
  /** On the target on that frame. Absent, with a warning, if no launch is. */
  calibrated?: { vx: number; vy: number; outcome?: 'clear' | 'blocked' };
}
export interface AimReply {
  /** Some solution arrives. */
  reachable: boolean;
  min_speed: number;
  /** Quickest first. */
  solutions: AimSolution[];
  warnings: Warning[];
}

// Levels

/** A file's text or bytes, as its editor saved it. */
export type LevelFile = string | Blob | ArrayBuffer | ArrayBufferView;
/** A map with its tilesets, templates or separate levels: the text of each, by file name. */
export interface LevelFiles { files: Record<string, string> }
export type Rectangle = Point & Size;
export type Solid = (Rectangle | { points: [x: number, y: number][]; open?: boolean })
  & { one_way?: boolean };
export type Role = 'solid' | 'one_way' | 'hazard' | 'ladder';

/** A place that has no role. A point's width and height are 0. */
export interface Marker extends Rectangle {
  name: string;
  class: string;
  layer: string;
  properties?: Record<string, string | number | boolean>;
}

/** A level that is written by hand, in the request's own axis. */
export interface LevelShapes {
  solids: readonly Solid[];
  hazards?: readonly Solid[];
  ladders?: readonly Solid[];
  markers?: readonly (Partial<Marker> & { x: number; y: number })[];
  bounds?: Rectangle;
}

export interface LayerPart {
  selector: string;
  name: string;
  count: number;
  role: Role | 'none' | 'mixed';
}

export interface Layer {
  name: string;
  kind: 'tiles' | 'objects';
  count: number;
  used: boolean;
  /** The IntGrid values that were taken, if the service's guess left some out. */
  values?: number[];
  /** A stored reply may lack this and the next. */
  role?: LayerPart['role'];
  parts?: LayerPart[];
  parts_left_out?: number;
}
export interface Level {
  version: 1;
  source: 'tiled' | 'ldtk';
  y_axis: 'down';
  name: string;
  levels: string[];
  tile_size: Size;
  bounds: Rectangle;
  layers: Layer[];
  solids: Solid[];
  /** A stored reply may lack this and the next three. */
  hazards?: Solid[];
  ladders?: Solid[];
  markers?: Marker[];
  /** Send these to `level()` for the same reply. */
  options?: Record<Role, string> & { markers?: string };
  warnings: Warning[];
}

// Requests

// From here on, `make generate` writes.

/**
 * Lengths are in any one unit. A time is seconds, or frames at fps as in "12f". No magnitude may
 * pass 1e9.
 */
export interface CommonRequest {
  /** Frames a second: 60, or the engine's own fixed rate. Fractions are fine. */
  fps?: number;
  /**
   * Frame lengths, repeated as needed. `fps` may stand beside it only to count `"12f"` times or to
   * step an engine.
   */
  frame_times?: readonly number[];
  /** False leaves the frames out. Default true. */
  frames?: boolean;
  /** Of `frames` and `path`. Other numbers have 15 significant digits. Default 6. */
  decimals?: number;
  /** A /level reply unchanged, or just `{solids}` in the request's own axis. */
  level?: Level | LevelShapes;
  /**
   * The way y grows: by default the level's, or `up`. Coordinates, velocities and gravity in the
   * reply are signed in it. A field named `*height` always counts upward.
   */
  y_axis?: 'up' | 'down';
  /** The take-off point, `[0,0]` by default; for /bounce, the ground under the start. */
  origin?: PointLike;
  /**
   * The box that meets the level; a point by default. The trajectory follows the middle of its
   * bottom edge.
   */
  body?: Size;
}

/**
 * Any two of height, apex_time, gravity and initial_velocity; horizontal_speed with distance counts
 * as one.
 */
export interface JumpRequest extends CommonRequest {
  /** Of the full jump: button held, no events. */
  height?: number;
  /** From take-off to the apex of the full jump. */
  apex_time?: Time;
  /** While rising. The sign is ignored. */
  gravity?: number;
  /** Upward; the sign is ignored. 0, with `gravity`, walks off a ledge. */
  initial_velocity?: number;
  /** Negative goes left. It gives `distance`, or follows from it. */
  horizontal_speed?: number;
  /**
   * Of this very trajectory, with its release and events. With `horizontal_speed` it fixes the air
   * time.
   */
  distance?: number;
  /** Where the fall ends, above take-off. Default 0. */
  landing_height?: number;
  /** Changes in mid-air: a double jump, a wall jump, a knock-back. */
  events?: readonly {
    /** From take-off. */
    time: Time;
    /** The new vertical velocity, signed in `y_axis`. It ends the hold. */
    velocity?: number;
    /** In place of `velocity`: a new rise of this height. */
    height?: number;
    /**
     * In place of either: the upward speed is limited to this, as when a second jump is let go. If
     * that slows it, the hold ends.
     */
    cut?: number;
    /**
     * Beside an upward `velocity`: it is kept for this long, as in a jump that is pressed after
     * walking off a ledge.
     */
    hold_time?: Time;
    /**
     * Beside `velocity` or `height`: it is a new press of the button, so this rise hangs again,
     * until a `cut` or a `release` lets go.
     */
    press?: boolean;
    /** In place of `velocity`, `height` or `cut`: the button is let go, with the jump's own cut. */
    release?: boolean;
    /** The new horizontal velocity. It may stand alone. */
    horizontal_speed?: number;
    /** The stick moves: this is `air_control`'s new `max_speed`. It may stand alone. */
    steer?: number;
  }[];
  /** A factor on gravity while falling. */
  fall_multiplier?: number;
  /** In place of `fall_multiplier`: the time from the apex down to take-off height. */
  fall_time?: Time;
  /** Terminal velocity. */
  max_fall_speed?: number;
  /** A further factor on gravity while the vertical speed is under `speed`, up and down. */
  apex_hang?: {
    speed: number;
    gravity_multiplier: number;
  };
  /** The launch velocity is kept, without gravity, for this long. */
  hold_time?: Time;
  /**
   * The button is let go, which ends the hold and the hang. If still rising, at most one of the
   * three cuts applies; `gravity_multiplier` lasts until the apex.
   */
  release?: {
    time: Time;
    velocity_multiplier?: number;
    max_speed?: number;
    gravity_multiplier?: number;
  };
  /**
   * The reply gains `cut_velocity`, the `release.max_speed` with which a release at time 0 peaks
   * here. It is the default cut of `release`.
   */
  min_height?: number;
  /** The stick is held: horizontal velocity moves toward the signed `max_speed`. */
  air_control?: {
    acceleration: number;
    max_speed: number;
  };
  /** In a level, the jump ends at this time, as on a ladder, with the `outcome` `grabbed`. */
  grab_time?: Time;
  /**
   * A step that would cross an apex stops on it, and the clock goes on from there. False puts
   * frames at i/fps. Default true.
   */
  snap_apex?: boolean;
  /** Adds what that engine makes of the jump. Its name may stand alone. */
  engine?: string | {
    /** A preset of /engines. */
    name: string;
    /** In the engine's own terms; its default if absent. Refused for a preset that has none. */
    damping?: number;
  };
}

export type Ground = 'flat' | 'level';

export type BounceProfile = 'eased' | 'even' | 'linear' | 'restitution' | 'classic';

/** Two of horizontal_speed, distance and duration. */
export interface BounceRequest extends CommonRequest {
  /** At the start. Negative goes left. */
  horizontal_speed?: number;
  /** To the target. Negative goes left. */
  distance?: number;
  /** The travel time. */
  duration?: Time;
  /** Along the motion. Default 0. */
  acceleration?: number;
  /** 9.81, unless `peak_height` is given. The sign is ignored. */
  gravity?: number;
  /** The top of the first arc, which solves `gravity`. */
  peak_height?: number;
  /** Above `origin`. Default 0. */
  start_height?: number;
  /**
   * The ground that it bounces and ends on, above `origin`; 0 by default. With `ground: level` it
   * names the floor to end on, and without it any will do.
   */
  landing_height?: number;
  /** `flat` (the default), or `level` to bounce on the level's floors. */
  ground?: Ground;
  /**
   * Rebounds. By default floor(`duration`) + 2, lowered as far as 1 until the launch is level or
   * upward.
   */
  bounce_count?: number;
  /**
   * `eased` (the default; early bounces lose less), `even` (peaks fall by equal steps), `linear`
   * (equal losses of speed), `restitution` or `classic`.
   */
  profile?: BounceProfile;
  /** The share of its speed that a bounce keeps, between 0 and 1. It selects that profile. */
  restitution?: number;
  /**
   * A step that would cross a bounce stops on it, so that a frame touches at each one. Default
   * false.
   */
  snap_bounces?: boolean;
}

/**
 * At most one of speed, angle, flight_time, apex_height and horizontal_speed; with none, the
 * slowest launch.
 */
export interface AimRequest extends CommonRequest {
  /** `[x,y]` or `{x,y}`, in the same coordinates as `origin`. */
  target: PointLike;
  /** Signed in `y_axis`; at rest by default. */
  target_velocity?: PointLike;
  /** The sign is ignored. Default 9.81. */
  gravity?: number;
  /** Of the launch. Up to two solutions, or four for a moving target. */
  speed?: number;
  /** From -90 to 90, above the horizontal on the side that the shot leaves on. */
  angle?: number;
  /** Until the target is met. Always one solution. */
  flight_time?: Time;
  /** Above the origin. A hit on the way up does not count. */
  apex_height?: number;
  /** Toward the target; if negative, leftward only. */
  horizontal_speed?: number;
  /**
   * With nothing pinned: the slowest shot that arrives, over or under what is in the way. Default
   * false.
   */
  avoid?: boolean;
  /**
   * With `avoid`: the room to keep on every side of the body, from all solids but those that it
   * starts and ends on. Default 0.
   */
  clearance?: number;
  /** Adds what that engine makes of each shot. Its name may stand alone. */
  engine?: string | {
    /** A preset of /engines. */
    name: string;
    /** In the engine's own terms; its default if absent. Refused for a preset that has none. */
    damping?: number;
  };
}

/** velocity, or speed and angle; with neither, it is dropped. */
export interface ThrowRequest extends CommonRequest {
  /** Of the launch: `[vx,vy]`, signed in `y_axis`. At rest by default. */
  velocity?: PointLike;
  /** With `angle`, in place of `velocity`. */
  speed?: number;
  /** From -360 to 360: 0 is to the right, 90 up and 180 to the left, in either `y_axis`. */
  angle?: number;
  /** The sign is ignored. Default 9.81. */
  gravity?: number;
  /** Above `origin`. Without a level, the ground is at the height of `origin`. Default 0. */
  start_height?: number;
  /**
   * From 0 to under 1: the share of the speed along the normal that a contact gives back. Default
   * 0.5.
   */
  restitution?: number;
  /** From 0 to 1: the share of the speed along the surface that a rebound takes. Default 0. */
  friction?: number;
  /**
   * A contact that is slower than this along the normal does not rebound. By default `gravity` /
   * 30.
   */
  bounce_threshold?: number;
  /** A fuse: the throw ends then at the latest. */
  max_time?: Time;
  /**
   * A step that would cross a bounce stops on it, so that a frame touches at each one. Default
   * false.
   */
  snap_bounces?: boolean;
}

export interface Character {
  /**
   * The vertical fields of /jump: two of `height`, `apex_time`, `gravity` and `initial_velocity`,
   * any feel, and `min_height` or a `release` without `time`. Letting go always ends the hold and
   * the hang.
   */
  jump: CharacterJump;
  /** The top speed, on the ground and in the air. */
  run_speed: number;
  /** Toward the stick's speed. Without it, that speed is had at once. */
  acceleration?: number;
  /** The same in the air; `acceleration` by default. 0 is no control there. */
  air_acceleration?: number;
  /** A press counts this long after leaving a floor. Default 0. */
  coyote_time?: Time;
  /** A press counts this long before reaching a floor. Default 0. */
  jump_buffer?: Time;
  /**
   * In order of use, each with a `height` or an upward `velocity`, whose sign is ignored. They have
   * no hold; they hang and are cut as the first jump is.
   */
  air_jumps?: readonly {
    height?: number;
    velocity?: number;
  }[];
  /** Its box; a point by default. */
  body?: Size;
  /** On ladders. It changes neither a controller nor what is reached. */
  climb_speed?: number;
}

export interface CharacterJump {
  /** Of the full jump: button held, no events. */
  height?: number;
  /** From take-off to the apex of the full jump. */
  apex_time?: Time;
  /** While rising. The sign is ignored. */
  gravity?: number;
  /** Upward; the sign is ignored. */
  initial_velocity?: number;
  /** A factor on gravity while falling. */
  fall_multiplier?: number;
  /** In place of `fall_multiplier`: the time from the apex down to take-off height. */
  fall_time?: Time;
  /** Terminal velocity. */
  max_fall_speed?: number;
  /** A further factor on gravity while the vertical speed is under `speed`, up and down. */
  apex_hang?: {
    speed: number;
    gravity_multiplier: number;
  };
  /** The launch velocity is kept, without gravity, for this long. */
  hold_time?: Time;
  /** Of a tap: letting go limits the upward speed to what rises this far. */
  min_height?: number;
  /** In place of `min_height`: what letting go does to a rise. Give one of the three. */
  release?: {
    velocity_multiplier?: number;
    max_speed?: number;
    gravity_multiplier?: number;
  };
}

export type Language = 'c' | 'csharp' | 'gdscript' | 'javascript' | 'lua';

export type ControllerEngine = 'godot3' | 'godot4' | 'unity' | 'unity2d' | 'phaser' | 'love' |
  'godot3_kinematic' | 'godot4_character' | 'phaser_arcade';

export interface ControllerRequest {
  /** How the player jumps and runs. */
  character: Character;
  /** `c`, `csharp`, `gdscript`, `javascript` or `lua`; the engine's by default. */
  language?: Language;
  /**
   * Adds the file that joins the controller to `godot3`, `godot4`, `unity` (CharacterController),
   * `unity2d` (Rigidbody2D), `phaser` or `love`. The names that /jump has for these bodies work
   * too.
   */
  engine?: ControllerEngine;
  /** The way y grows in the controller's velocities: by default the engine's, or `up`. */
  y_axis?: 'up' | 'down';
  /**
   * Only the length of a frame in a time such as `"6f"`. The code works at any rate. Default 60.
   */
  fps?: number;
}

export interface ReachRequest {
  /** How the player jumps and runs. */
  character: Character;
  /**
   * Of the feet: a point, or the middle of a marker's bottom. By default the one marker named like
   * player, start or spawn. The body falls from there to its first floor.
   */
  start?: Place;
  /** Each is reached when the body overlaps it or holds its point, on foot or in the air. */
  goals?: string | readonly Place[];
  /** One more goal, to get to after each other. Of several markers, any one will do. */
  exit?: Place;
  /**
   * Coming down on the top of `at` launches the body, to a `height` above that or at an upward
   * `velocity`.
   */
  springs?: readonly {
    at: Place;
    height?: number;
    velocity?: number;
  }[];
  /** A door, a teleporter or a lift, one way: touching `from` may start the body anew at `to`. */
  passages?: readonly {
    from: Place;
    to: Place;
  }[];
  /**
   * Leaves out jumps with less slack than this many frames, to see the level as a beginner does.
   * Default 0.
   */
  min_slack?: number;
  /** Only counts frames. Default 60. */
  fps?: number;
  /** A /level reply unchanged, or just `{solids}` in the request's own axis. */
  level: Level | LevelShapes;
  /** The way y grows: by default the level's, or `up`. */
  y_axis?: 'up' | 'down';
}

export interface LevelOptions extends CallOptions {
  /**
   * A name from `levels`, or an index from 0; the first by default. An LDtk level also answers to
   * its identifier, its `iid` and `#uid`.
   */
  level?: string | number;
  /**
   * What is solid, as selectors with commas. Without it, that is guessed. `solid=,` takes nothing.
   */
  solid?: string | readonly string[];
  /** What a body passes from below and lands on from above. */
  one_way?: string | readonly string[];
  /** What ends the attempt when it is touched. */
  hazard?: string | readonly string[];
  /** What can be climbed. */
  ladder?: string | readonly string[];
  /** What is listed in `markers`, tiles too. Without it, every object that has no role. */
  markers?: string | readonly string[];
}

// Up to here.
