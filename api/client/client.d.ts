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
  aim(request: AimRequest, options?: CallOptions): Promise<AimReply>;
  /** Many requests in one round trip. An item that fails is an error in its place. */
  batch<S extends Solver>(
    solver: S, requests: readonly Requests[S][], options?: CallOptions,
  ): Promise<(Replies[S] | ArcdError)[]>;
  /** The frames, with a header row. */
  csv<S extends Solver>(solver: S, request: Requests[S], options?: CallOptions): Promise<string>;
  /** A standalone plot. */
  svg<S extends Solver>(solver: S, request: Requests[S], options?: CallOptions): Promise<string>;
  /** Reads a Tiled or LDtk file. Pass the result to a solver as `level`. */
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
export interface Requests { jump: JumpRequest; bounce: BounceRequest; aim: AimRequest }
export interface Replies { jump: JumpReply; bounce: BounceReply; aim: AimReply }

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

export interface CommonRequest {
  /** Default 60. */
  fps?: number;
  /** Frame lengths in seconds, repeated as needed, in place of `fps`. */
  frame_times?: readonly number[];
  /** False leaves the frames out. */
  frames?: boolean;
  /** Of frames and path: 0 to 12, default 6. */
  decimals?: number;
  /** Default: the level's, or else up. */
  y_axis?: 'up' | 'down';
  /** The take-off point; for a bounce, the ground under the start. */
  origin?: PointLike;
  level?: Level | { solids: readonly Solid[] };
  /** Default a point. The trajectory follows the middle of its bottom edge. */
  body?: Size;
}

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
  outcome?: 'landed' | 'fell' | 'clear' | 'blocked';
  /** With a level. */
  collisions?: Collision[];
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
  /** At a wall: how far the feet were below its top. */
  short_by?: number;
}

// Jump

/** Give any two of `height`, `apex_time`, `gravity` and `initial_velocity`. */
export interface JumpRequest extends CommonRequest {
  height?: number;
  apex_time?: Time;
  gravity?: number;
  initial_velocity?: number;
  horizontal_speed?: number;
  distance?: number;
  landing_height?: number;
  /** Default true: some frame falls exactly on each apex. */
  snap_apex?: boolean;
  /** Mid-air changes: a double jump, a wall jump, a knock-back. */
  events?: readonly { time: Time; velocity?: number; height?: number; horizontal_speed?: number }[];
  fall_multiplier?: number;
  fall_time?: Time;
  max_fall_speed?: number;
  apex_hang?: { speed: number; gravity_multiplier: number };
  hold_time?: Time;
  /** The button is let go. Give at most one of the three cuts. */
  release?: {
    time: Time; velocity_multiplier?: number; max_speed?: number; gravity_multiplier?: number;
  };
  /** The height of the shortest tap. */
  min_height?: number;
  air_control?: { acceleration: number; max_speed: number };
  engine?: string | { name: string; damping?: number };
}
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
    height?: number;
  })[];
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
  apex_time: number;
  frames?: (Point & { t: number; vy: number })[];
  /** Absent, as `settings` is, with the warning `speed_clamped`. */
  calibrated?: { initial_velocity: number; gravity: number; peak: number };
  /** Under the engine's own property names, units and signs. */
  settings?: Record<string, number | boolean>;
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

// Bounce

export type BounceProfile = 'eased' | 'even' | 'linear' | 'restitution' | 'classic';
/** Give two of `horizontal_speed`, `distance` and `duration`. */
export interface BounceRequest extends CommonRequest {
  horizontal_speed?: number;
  distance?: number;
  duration?: Time;
  acceleration?: number;
  gravity?: number;
  /** The top of the first arc, in place of `gravity`. */
  peak_height?: number;
  start_height?: number;
  bounce_count?: number;
  profile?: BounceProfile;
  restitution?: number;
}
export interface BounceReply extends Trajectory {
  initial_velocity: number;
  gravity: number;
  horizontal_speed: number;
  distance: number;
  profile: BounceProfile;
  bounce_count: number;
  bounces: {
    t: number; x: number; impact_speed: number; rebound_speed: number; velocity_loss: number;
    peak_height: number;
  }[];
  /** For `classic`: how long it rolled, and how high it is at the end. */
  miss?: { time: number; height: number };
  warnings: Warning[];
}

// Aim

/** Give at most one of the last five; with none, the answer is the slowest launch. */
export interface AimRequest extends CommonRequest {
  target: PointLike;
  target_velocity?: PointLike;
  gravity?: number;
  speed?: number;
  angle?: number;
  flight_time?: Time;
  apex_height?: number;
  horizontal_speed?: number;
}
export interface AimSolution extends Trajectory {
  speed: number;
  angle: number;
  vx: number;
  vy: number;
  warnings: Warning[];
}
export interface AimReply {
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
export interface LevelOptions extends CallOptions {
  /** LDtk: a level's name or index. */
  level?: string | number;
  /**
   * Layer names. `Layer:x` picks one IntGrid value or one class of objects. Without `solid` the
   * service guesses; an empty array takes no layer.
   */
  solid?: string | readonly string[];
  one_way?: string | readonly string[];
}
export type Rectangle = Point & Size;
export type Solid = (Rectangle | { points: [x: number, y: number][]; open?: boolean })
  & { one_way?: boolean };
export interface Layer {
  name: string;
  kind: 'tiles' | 'objects';
  count: number;
  used: boolean;
  /** The IntGrid values that were taken, if the service's guess left some out. */
  values?: number[];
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
  warnings: Warning[];
}
