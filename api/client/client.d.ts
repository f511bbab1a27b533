// The types of the arcd client. Lengths may be in any one unit, times are in seconds, and angles
// are in degrees above the horizontal. Coordinates and velocities are signed in `y_axis`, but a
// field named *height is always measured upward.

/** Creates a client. `baseUrl` defaults to http://127.0.0.1:8080, and may end in a path. */
export function createClient(baseUrl?: string | URL, settings?: ClientSettings): Client;

/**
 * Returns the exact position and velocity at time `t`, computed from the segments. A time outside
 * the trajectory gives its start or end. At a bounce or an event, the velocity is the one after it.
 */
export function pointAt(trajectory: Pick<Trajectory, 'segments' | 'end'>, t: number): Motion;

/**
 * Wraps `task` so that a slow result never arrives after a newer one. Each call aborts the
 * previous one, which then resolves to undefined.
 *
 * With `patience`, a running call is given that many milliseconds to finish before it is aborted,
 * and only the last of the calls made meanwhile runs. Dragging a control then shows results even
 * on a slow connection.
 */
export function latest<Args extends unknown[], Result>(
  task: (signal: AbortSignal, ...args: Args) => Promise<Result>,
  options?: { patience?: number },
): (...args: Args) => Promise<Result | undefined>;

/**
 * The error with which a failed call rejects. An aborted call rejects with its signal's reason
 * instead.
 */
export class ArcdError extends Error {
  constructor(problem: Problem, options?: { cause?: unknown });
  readonly code: ErrorCode;
  /** The HTTP status; 0 if there was no reply. */
  readonly status: number;
  /** The dotted path of the field at fault, such as `release.time`. */
  readonly field: string | undefined;
  /** The closest value of `field` that works. For a point inside a solid, the nearest free one. */
  readonly nearest: number | Vector | undefined;
  readonly problem: Problem;
}

export interface Client {
  readonly url: string;
  jump(request: JumpRequest, options?: CallOptions): Promise<JumpReply>;
  bounce(request: OneBounceRequest, options?: CallOptions): Promise<BounceReply>;
  /** Calls /bounce with `scatter`, for a burst of throws. */
  scatter(request: BurstRequest, options?: CallOptions): Promise<BurstReply>;
  throw(request: ThrowRequest, options?: CallOptions): Promise<ThrowReply>;
  aim(request: AimRequest, options?: CallOptions): Promise<AimReply>;
  /** Returns the source of a function with which a game bounces loot to any target itself. */
  bounceCode(
    request: BounceRequest & { language: Language }, options?: CallOptions,
  ): Promise<string>;
  /** Generates source code that moves a character along its exact jump curve. */
  controller(request: ControllerRequest, options?: CallOptions): Promise<ControllerReply>;
  /** Moves a character through a level, frame by frame, by a list of button presses. */
  play(request: PlayRequest, options?: CallOptions): Promise<PlayReply>;
  /** Finds where a character can get to in a level, and by which jumps. */
  reach(request: ReachRequest, options?: CallOptions): Promise<ReachReply>;
  /** Returns the result of `reach` as an SVG picture. */
  reachSvg(request: ReachRequest, options?: CallOptions): Promise<string>;
  /** Sends many requests in one round trip. An item that fails gives an ArcdError at its index. */
  batch<S extends keyof FrameRequests>(
    solver: S, requests: readonly FrameRequests[S][] | Batch<FrameRequests[S]>,
    options?: CallOptions,
  ): Promise<(FrameReplies[S] | ArcdError)[]>;
  /** Returns the frames as CSV, with a header row. */
  csv<S extends keyof FrameRequests>(
    solver: S, request: FrameRequests[S], options?: CallOptions,
  ): Promise<string>;
  /** Returns a plot as a standalone SVG image. */
  svg<S extends keyof FrameRequests>(
    solver: S, request: FrameRequests[S], options?: CallOptions,
  ): Promise<string>;
  /**
   * Imports a Tiled or LDtk file. Pass the result to a solver as `level`. An option that selects
   * layers may be an array of names, and an empty array selects none.
   */
  level(file: LevelFile | LevelFiles | { grid: Grid }, options?: LevelOptions): Promise<Level>;
  engines(options?: CallOptions): Promise<Engine[]>;
  health(options?: CallOptions): Promise<{ status: string; version: string }>;
  /** Returns the service's metrics in Prometheus's text format. */
  metrics(options?: CallOptions): Promise<string>;
  openapi(options?: CallOptions): Promise<Record<string, unknown>>;
  /**
   * Checks a level and prepares it for many calls. Later changes to `level` have no effect on the
   * result. The module indexes the level once; a service is sent only the members that it reads.
   */
  open(level: OpenableLevel, options?: CallOptions): Promise<OpenLevel>;
}

/** Anything that a request's field `level` may hold. */
export type OpenableLevel = NonNullable<CommonRequest['level']>;
/** A request to an open level, which supplies the field `level`. */
export type InLevel<Request> = Omit<Request, 'level'>;

/** A level with the client's calls that take one. Each call is made in this level. */
export interface OpenLevel {
  jump(request: InLevel<JumpRequest>, options?: CallOptions): Promise<JumpReply>;
  bounce(request: InLevel<OneBounceRequest>, options?: CallOptions): Promise<BounceReply>;
  scatter(request: InLevel<BurstRequest>, options?: CallOptions): Promise<BurstReply>;
  throw(request: InLevel<ThrowRequest>, options?: CallOptions): Promise<ThrowReply>;
  aim(request: InLevel<AimRequest>, options?: CallOptions): Promise<AimReply>;
  play(request: InLevel<PlayRequest>, options?: CallOptions): Promise<PlayReply>;
  reach(request: InLevel<ReachRequest>, options?: CallOptions): Promise<ReachReply>;
  reachSvg(request: InLevel<ReachRequest>, options?: CallOptions): Promise<string>;
  batch<S extends keyof FrameRequests>(
    solver: S, requests: readonly InLevel<FrameRequests[S]>[] | Batch<InLevel<FrameRequests[S]>>,
    options?: CallOptions,
  ): Promise<(FrameReplies[S] | ArcdError)[]>;
  csv<S extends keyof FrameRequests>(
    solver: S, request: InLevel<FrameRequests[S]>, options?: CallOptions,
  ): Promise<string>;
  svg<S extends keyof FrameRequests>(
    solver: S, request: InLevel<FrameRequests[S]>, options?: CallOptions,
  ): Promise<string>;
  /**
   * Frees the level. Calls that were made before still finish, and later ones fail with the code
   * `closed`. Closing it again does nothing.
   */
  close(): void;
}

/** @internal What 'arcd-client/wasm' shares with this file. It may change in any release. */
export const internals: Internals;
/** @internal */
export interface Internals {
  clientMethods(send: Send): Omit<Client, 'url' | 'open'>;
  requestMethods(post: Send<unknown>): Omit<OpenLevel, 'close'>;
  stringify(request: unknown): string;
  failure(code: ErrorCode, status: number, detail: string, options?: { cause?: unknown }): ArcdError;
  closedLevel(): ArcdError;
}
/** @internal Makes a call, and returns or resolves to what `read` makes of the reply's text. */
export type Send<Body = LevelFile | undefined> =
  (path: string, body: Body, read: Reader, options?: CallOptions) => any;
/** @internal Turns the text of a successful reply into a result. `parse` replaces JSON.parse. */
export type Reader = (text: string, parse?: (text: string) => any) => any;

export interface ClientSettings {
  /** Headers to send with every call, such as a token for a proxy. */
  headers?: Record<string, string>;
  fetch?: typeof fetch;
}
export interface CallOptions { signal?: AbortSignal }

export type Solver = keyof Requests;
export interface Requests {
  jump: JumpRequest; bounce: BounceRequest; throw: ThrowRequest; aim: AimRequest;
}
export interface Replies { jump: JumpReply; bounce: BounceReply; throw: ThrowReply; aim: AimReply }
/** These two add /play, which is no solver, but has batches, CSV and SVG as the solvers do. */
export interface FrameRequests extends Requests { play: PlayRequest }
export interface FrameReplies extends Replies { play: PlayReply }
/**
 * A batch with shared fields. An item takes each field that it lacks, whole, from `defaults`. A
 * `level` in `defaults` is sent, read and indexed only once.
 */
export interface Batch<Request> { defaults?: Partial<Request>; items: readonly Partial<Request>[] }

// Errors

/**
 * The kind of an error. The client itself produces the last three: `unreachable` if there was no
 * reply, `bad_reply` if the reply was not one of arcd's, and `closed` for a call after `close`.
 */
export type ErrorCode =
  | 'malformed' | 'not_found' | 'method_not_allowed' | 'too_large' | 'missing' | 'unknown_field'
  | 'invalid' | 'conflict' | 'infeasible' | 'limit' | 'busy' | 'unreachable' | 'bad_reply'
  | 'closed';

/** An error reply, in the "problem details" format of RFC 9457. */
export interface Problem {
  type: string;
  title: string;
  status: number;
  detail: string;
  code: ErrorCode;
  field?: string;
  nearest?: number | Vector;
  line?: number;
  /** The row of a grid, counted from 1 as `line` and `column` are. */
  row?: number;
  column?: number;
}
export interface Warning { code: string; detail: string }

// Types that all solvers share

/** A time in seconds, or in frames at `fps`, as in "12f". */
export type Time = number | `${number}f` | AnyString;
export interface Point { x: number; y: number }
export type PointLike = Point | readonly [x: number, y: number];
/** A point of a throw. It has `z` if the request's points have three numbers. */
export interface Vector extends Point { z?: number }
export type VectorLike = PointLike | Vector | readonly [x: number, y: number, z: number];
export interface Size { width: number; height: number }
export type SizeLike = Size | readonly [width: number, height: number] | readonly number[];
/** Admits a string from an imported JSON file, but keeps an editor's suggestions for the others. */
type AnyString = string & {};
export interface Motion extends Vector { t: number; vx: number; vy: number; vz?: number }

export interface Trajectory {
  duration: number;
  apex: Vector & { t: number };
  end: Motion;
  segments: Segment[];
  /** The trajectory as SVG path data, which `new Path2D` also accepts. */
  path: string;
  /** With `up_axis: 'z'`, the track over the ground. `path` then has the height drawn upward. */
  shadow?: string;
  /** The sampled frames. Absent with `frames: false`. */
  frames?: Frame[];
  /** How the flight ended. Present only with a level. */
  outcome?: 'landed' | 'fell' | 'clear' | 'blocked' | 'grabbed';
  /** The body's contacts with solids. Present only with a level. */
  collisions?: Collision[];
  hazard?: HazardTouch;
}
/** A part of a trajectory that has constant acceleration, and starts at time `t`. */
export interface Snapped {
  /** With `snap: 'floor'`, the origin that was used. */
  origin?: Vector;
}
export interface Segment extends Motion {
  phase: 'hold' | 'rise' | 'hang' | 'fall' | 'terminal' | 'roll';
  duration: number;
  ax: number;
  ay: number;
  az?: number;
}
export interface Frame extends Motion {
  /** The vertical velocity that reaches the next frame's `y` if it is kept for one whole frame. */
  step_vy: number;
  /** With `up_axis: 'z'`, this takes the place of `step_vy`. */
  step_vz?: number;
}
export interface Collision extends Vector {
  t: number;
  normal: Vector;
  kind: 'floor' | 'ceiling' | 'wall';
  /** An index into the level's solids. */
  solid: number;
  /** For a wall, the smallest distance from the feet up to its top while the body slid along it. */
  short_by?: number;
  /** For a wall, whether the body went on to pass over its top. */
  cleared?: boolean;
  /** For a wall, whether the body would fit on its top. */
  ledge?: boolean;
}

// Jump

export interface JumpReply extends Trajectory, Snapped {
  height: number;
  apex_time: number;
  gravity: number;
  initial_velocity: number;
  horizontal_speed: number;
  distance: number;
  fall_gravity: number;
  fall_time: number;
  /** With `min_height`, the upward speed to which releasing the button limits the rise. */
  cut_velocity?: number;
  /** The request's events that happened before the jump ended. */
  events: (Point & {
    index: number; time: number; velocity: number; horizontal_speed: number; local_time: number;
    height?: number; cut?: number;
  })[];
  /** With a level, the one-way platforms that were too high to land on, nearest first. */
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
  /** `peak` minus the height that the reply's exact trajectory reaches. */
  drift: number;
  apex_time: number;
  frames?: EngineFrame[];
  /** The engine's flight with the textbook constants. Absent with the warning `engine_limit`. */
  flight?: EngineFlight;
  /** The corrected constants. This and `settings` are absent with the warning `speed_clamped`. */
  calibrated?: EngineCut & {
    initial_velocity: number; gravity: number; peak: number;
    fall_gravity?: number; horizontal_speed?: number; max_fall_speed?: number;
    air_control?: { acceleration: number; max_speed: number };
    events?: (EngineCut & {
      index: number; velocity?: number; horizontal_speed?: number; steer?: number;
    })[];
    flight?: EngineFlight;
  };
  /**
   * The corrected constants under the engine's own property names, units and signs. The game's own
   * code must apply those that are named `script.*`.
   */
  settings?: Record<string, number | boolean>;
}
export interface EngineFrame extends Point { t: number; vy: number }
/** What releasing the jump button does. At most one of these members is present. */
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
/** Where one of the level's hazards first hurts the body. The path goes on unchanged. */
export interface HazardTouch extends Vector { t: number; index: number }
export interface ControllerReply {
  language: Language;
  y_axis: 'up' | 'down';
  /** The controller and, with an engine, the file that connects it to that engine. */
  files: { name: string; text: string }[];
  warnings: Warning[];
}
export interface Engine {
  name: string;
  version: string;
  /** Whether arcd's model of the engine has been compared with the real engine. */
  verified: boolean;
  /** The engine's default damping, if it has damping. */
  damping?: number;
  /** The engine's own fixed frame rate, if it has one. */
  fps?: number;
  note: string;
}

// Play

export interface PlayReply {
  outcome: 'playing' | 'finished' | 'hazard' | 'fell';
  /** Where the feet are in the first frame, and the name of the marker that was used. */
  start: Point & { frame: number; name?: string };
  /** The last frame. A run that ends stops there, even if inputs are left. */
  end: Motion & { frame: number };
  events: PlayEvent[];
  guessed?: Guessed;
  /** Only with `layout: true`. */
  layout?: Layout;
  warnings: Warning[];
  /** Send this in place of `start` to continue from `end`. It is not meant to be stored. */
  state: string;
  /** The first frame, and then one for each frame of input. Absent with `frames: false`. */
  frames?: Motion[];
}
/** Where the things are that a request to /play names or guesses, so that they can be drawn. */
export interface Layout {
  places: LayoutPlace[];
  platforms: LayoutPlatform[];
  edges: Record<'left' | 'right' | 'top' | 'bottom', Edge>;
}
export interface LayoutPlace extends Rectangle {
  /** With `index`, this is the same as in the event that is about the place. */
  kind: 'goal' | 'key' | 'exit' | 'spring' | 'passage' | 'door';
  index: number;
  name?: string;
  /** Where a passage puts the feet. */
  to?: Point;
}
export interface LayoutPlatform extends Size {
  speed: number;
  /** If this is false, the platform comes back along its path. */
  loop: boolean;
  one_way: boolean;
  /** The points that its centre goes through, from time 0 on. A loop ends with the first again. */
  path: Point[];
}
export interface PlayEvent extends Point {
  /**
   * `key` is the first touch of a key, and `door` is a door that opens. `platform` is a touch of
   * the side or the underside of a solid platform, which ends the run with the outcome `hazard`.
   */
  kind:
    | 'jump' | 'air_jump' | 'land' | 'ceiling' | 'ladder' | 'spring' | 'passage' | 'goal' | 'exit'
    | 'hazard' | 'fell' | 'wall_jump' | 'dash' | 'drop_through' | 'ledge_grab' | 'key' | 'door'
    | 'platform';
  /** The first frame that shows the event's effect. */
  frame: number;
  /** Which goal, exit, spring, passage, hazard, key or door it is. */
  index?: number;
  name?: string;
}
/**
 * The doors and platforms that were guessed from the markers, as fields to edit and send with a
 * request. A reply has this only if something was guessed.
 */
export interface Guessed {
  doors?: { at: string; key?: string; door_property?: string; key_property?: string }[];
  platforms?: { at: string; path_property: string; speed_property: string; loop?: boolean }[];
}

// Reach

/**
 * A place in a level: the name or class of some markers, a point, or a box. With a point or a box,
 * `name` is only a label.
 */
export type Place =
  | string | readonly [x: number, y: number]
  | (Point & { name?: string; width?: number; height?: number });

export interface ReachReply {
  /**
   * True if the playthrough collects every goal, and ends at an exit if there is one. With
   * `separate_runs`, all runs together collect every goal, and each ends at an exit. It can be
   * false although every goal is reached.
   */
  complete: boolean;
  /** Where the body first stands, and the name of the marker that was used. */
  start: Point & { surface: number; name?: string };
  /** One run that collects as many goals as it can, and then ends at the exit. */
  playthrough: Playthrough;
  /** Only with `separate_runs`: more runs, for the goals that the playthrough leaves. */
  other_runs?: Playthrough[];
  /** The goals, then the exits, then each edge of kind `exit`, such as "right edge". */
  goals: ReachGoal[];
  /** The locked doors. It is absent if the level has none. */
  doors?: ReachDoor[];
  /** The keys of those doors. A missed key does not by itself make the level incomplete. */
  keys?: ReachGoal[];
  surfaces: Surface[];
  /** The moves from one reachable surface to another. Several may join the same two surfaces. */
  links: Link[];
  guessed?: Guessed;
  /** `markers_unused` names markers that look like doors, keys or platforms and have no role. */
  warnings: Warning[];
}
/** An advanced move. `ride` is standing on a moving platform. */
export type Move =
  'air_jump' | 'wall_slide' | 'wall_jump' | 'dash' | 'drop_through' | 'ledge_grab' | 'ride';
/** A run that begins at the reply's `start`, standing still. `play` replays it. */
export interface Playthrough {
  /** What the player does, in order. Members that are 0 or false are left out. */
  inputs: (Input & { frames: number })[];
  /** The total of the inputs' frames. */
  frames: number;
  /** Indexes into the reply's `goals`, in the order collected. Exits are not included. */
  goals: number[];
  /** The index in the reply's `goals` of the exit at which the run ends, if it ends at one. */
  exit?: number;
  /** The advanced moves that the run uses, if any. Another run may do without them. */
  moves?: Move[];
}
/** A goal, an exit or a key, and whether the body gets to it. */
export interface ReachGoal extends Point, Size {
  name: string;
  /** The name of the room that its middle is in, if the level has `rooms`. */
  room?: string;
  exit?: boolean;
  /** True if the simulator has played there from the start. */
  reached: boolean;
  /** The indexes of the links that lead from the start to this goal. */
  route?: number[];
  /** The least slack of the route's links, in frames. */
  slack?: number;
  /** True if the exit cannot be reached after this goal. */
  dead_end?: boolean;
  /** The least distance by which the body misses this goal. */
  short_by?: number;
  /** What is in the way. Most missed goals have one. */
  blocked_by?: BlockedBy;
}
/** A locked door. */
export interface ReachDoor extends Point, Size {
  name: string;
  /** The name of the room that its middle is in, if the level has `rooms`. */
  room?: string;
  /** The indexes in the reply's `keys` of the keys that fit. A door with none stays shut. */
  keys: number[];
  /** How many keys the door needs. */
  count: number;
}
/** The first jump that fails on the way to a missed goal, or the exit or door in the way. */
export interface BlockedBy {
  /** The index of the reachable surface that the jump starts on. */
  from: number;
  /** The index of the unreachable surface that it misses. Absent if it misses the goal itself. */
  surface?: number;
  /** The distance by which the jump misses. With `exit` or `door` it is 0, and no jump fails. */
  short_by: number;
  /** The jump's slack, only if `min_slack` is what rules it out. `short_by` is then 0. */
  slack?: number;
  /** Only if the goal lies behind an exit, which ends the run: that exit's index in `goals`. */
  exit?: number;
  /** Only if a door that stays shut is in the way: that door's index in `doors`. */
  door?: number;
  /**
   * The nearest attempt, as a request to /jump that is sent with the level. It may be absent, as
   * when that attempt uses a move that /jump cannot fly.
   */
  jump?: JumpRequest;
}
export interface Surface {
  kind: 'floor' | 'ladder';
  /** The positions of the feet along the surface. */
  points: [x: number, y: number][];
  /** The width of a ladder. */
  width?: number;
  reachable: boolean;
  trap: boolean;
  short_by?: number;
}
export interface Link {
  from: number;
  to: number;
  kind:
    | 'jump' | 'drop' | 'climb' | 'spring' | 'passage' | 'walk' | 'wall_jump' | 'dash'
    | 'drop_through' | 'ride';
  /** The advanced moves that the link uses, if any. */
  moves?: Move[];
  /** The index of the goal that the link touches in the air. */
  goal?: number;
  /** The index in the reply's `keys` of the key that the link touches in the air. */
  key?: number;
  /**
   * The number of consecutive frames on which the link's tightest input works, so 1 is
   * frame-perfect. The take-off, a release, a second press, a turn of the stick and the grab of a
   * ladder all count. It is absent if no input needs timing. An easy link may have more slack than
   * is given, but no link has less.
   */
  slack?: number;
  /**
   * True if the link ends the run at the exit, which is its `goal`. If no landing would follow,
   * `to` equals `from`, and `jump` ends with `grab_time` at the touch.
   */
  ends_run?: boolean;
  /**
   * True if the exact curve cannot follow the played frames, as with `engine`. The events of `jump`
   * then only retrace the frames' positions, and are not button presses.
   */
  traced?: boolean;
  /** A request to /jump that reproduces the link when it is sent with the level. */
  jump?: JumpRequest;
  /**
   * In place of `jump`, if the link has any of `moves` but `air_jump`: the path of the feet as a
   * polyline, from the take-off to the end. The points are not evenly spaced in time.
   */
  points?: [x: number, y: number][];
}

// Bounce and throw

export interface Rebound extends Vector {
  t: number;
  impact_speed: number;
  rebound_speed: number;
  velocity_loss: number;
  /** How high the body would rise after this bounce if nothing were in the way. */
  peak_height: number;
}
export interface BounceReply extends Trajectory, Snapped {
  initial_velocity: number;
  gravity: number;
  horizontal_speed: number;
  distance: number;
  profile: BounceProfile;
  bounce_count: number;
  bounces: Rebound[];
  /** For the `classic` profile, how long the body rolled and how high it is at the end. */
  miss?: { time: number; height: number };
  /** With `language`, the source of the function for the game. */
  code?: string;
  warnings: Warning[];
}
export type OneBounceRequest = Omit<BounceRequest, 'scatter'>;
export type BurstRequest = BounceRequest & Required<Pick<BounceRequest, 'scatter'>>;
export interface BurstReply extends Snapped {
  /** One throw for each spot. `target` is that spot. */
  throws: (BounceReply & { target: Vector })[];
  /** With `language`, the source of the function for the game. */
  code?: string;
  warnings: Warning[];
}
export interface ThrowReply extends Omit<Trajectory, 'outcome' | 'collisions'>, Snapped {
  vx: number;
  vy: number;
  vz?: number;
  gravity: number;
  outcome: 'rest' | 'fell' | 'timeout';
  collisions: Collision[];
  bounce_count: number;
  /**
   * The rebounds. The last contact ends the throw and is not among them. `solid` is present only
   * with a level.
   */
  bounces: (Rebound & Pick<Collision, 'normal' | 'kind'> & { solid?: number })[];
  warnings: Warning[];
}

// Aim

export interface AimSolution extends Trajectory {
  speed: number;
  angle: number;
  vx: number;
  vy: number;
  vz?: number;
  engine?: EngineShot;
  warnings: Warning[];
}
/** What an engine does with the textbook launch, and the launch that corrects it. */
export interface EngineShot
  extends Pick<EngineRun, 'name' | 'fps' | 'verified' | 'settings'> {
  /** The textbook launch on each frame. With `up_axis: 'z'`, `vz` takes the place of `vy`. */
  frames?: (EngineFrame & { z?: number; vz?: number })[];
  /** The frame nearest to the flight time. */
  frame: number;
  /** Where the textbook launch is on that frame. */
  end: Vector;
  /** The distance from `end` to the target. */
  miss: number;
  /**
   * The launch that is exactly on the target on that frame. If there is none, this is absent and
   * there is a warning.
   */
  calibrated?: { vx: number; vy: number; vz?: number; outcome?: 'clear' | 'blocked' };
}
export interface AimReply extends Snapped {
  /** True if at least one solution arrives at the target. */
  reachable: boolean;
  min_speed: number;
  /** The solutions, with the shortest flight time first. */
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
  & { one_way?: boolean | 'up' | 'left' | 'right' | 'down' };
export type Role = 'solid' | 'one_way' | 'hazard' | 'ladder';

/** A point or box in a level that has no role. A point's width and height are 0. */
export interface Marker extends Rectangle {
  name: string;
  class: string;
  layer: string;
  properties?: Record<string, string | number | boolean>;
  /** Tiled's object id or LDtk's iid, if a marker refers to this one. */
  id?: string;
  /** The ids that each property refers to. */
  references?: Record<string, string[]>;
  /** The points of each LDtk Point field: the centres of its cells, in the level's coordinates. */
  paths?: Record<string, [x: number, y: number][]>;
  /** The points of a Tiled polygon or polyline, in the level's coordinates. */
  points?: [x: number, y: number][];
  /** True if `points` is a polyline. */
  open?: boolean;
}

/** One of the rooms that a level was joined from. */
export interface Room extends Rectangle { name: string }

/** A level that is written by hand, in the request's own axis. */
export interface LevelShapes {
  solids: readonly Solid[];
  hazards?: readonly Solid[];
  ladders?: readonly Solid[];
  markers?: readonly (Partial<Marker> & { x: number; y: number })[];
  bounds?: Rectangle;
  rooms?: readonly Room[];
}

/** What each symbol of a grid is: a role, `none`, or else the name of a marker. */
export type Legend = Readonly<Record<string, Role | 'none' | AnyString>>;
/** A grid of square tiles. Its first row is the top one, and y grows downward. */
export interface Grid {
  /** Each row is a string or a list of cells. The text of a text or CSV file also works. */
  rows: readonly (string | readonly (number | string | null)[])[] | string;
  tile_size: number;
  /** A space, `.`, 0 and -1 are empty unless this lists them. */
  legend: Legend;
}
/** A level that is a grid, with any other shapes and markers added to it. */
export interface GridLevel extends Partial<LevelShapes> { grid: Grid }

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
  /** A reply stored from an older version may lack `role` and `parts`. */
  role?: LayerPart['role'];
  parts?: LayerPart[];
  parts_left_out?: number;
}
export interface Level {
  version: 1;
  source: 'tiled' | 'ldtk' | 'grid';
  y_axis: 'down';
  name: string;
  levels: string[];
  tile_size: Size;
  bounds: Rectangle;
  /** Only a level that was imported with `join` has rooms. */
  rooms?: Room[];
  layers: Layer[];
  solids: Solid[];
  /**
   * A reply stored from an older version may lack `hazards`, `ladders`, `markers` and `options`.
   */
  hazards?: Solid[];
  ladders?: Solid[];
  markers?: Marker[];
  /** The options that make `level()` give this same reply again. */
  options?: Record<Role, string> & { markers?: string };
  warnings: Warning[];
}

// Requests

// Start of the generated types. `make generate` writes them from the service's field tables.

/**
 * Lengths are in any one unit. A time is seconds, or frames at fps as in "12f". No magnitude may
 * pass 1e9.
 */
export interface CommonRequest {
  /**
   * The number of frames per second, which may be fractional. The default is 60, or the engine's
   * own fixed rate.
   */
  fps?: number;
  /**
   * The length of each frame; the list repeats as needed. `fps` may be given with it only to
   * convert times such as `"12f"` or to step an engine.
   */
  frame_times?: readonly number[];
  /** Whether the reply includes `frames`. Default true. */
  frames?: boolean;
  /**
   * How many decimals the numbers in `frames` and `path` have. Other numbers have 15 significant
   * digits. Default 6.
   */
  decimals?: number;
  /**
   * The level: a /level reply unchanged, `{grid}`, or just `{solids}` in the request's own
   * `y_axis`.
   */
  level?: Level | LevelShapes | GridLevel;
  /**
   * The direction in which y grows. The default is the level's direction, or `up`. Coordinates,
   * velocities and gravity in the reply are signed in it. A field named `*height` always counts
   * upward.
   */
  y_axis?: 'up' | 'down';
  /** The take-off point, which is `[0,0]` by default. */
  origin?: PointLike;
  /**
   * With `floor`, `origin` moves to the nearest place in the level where the body can stand, and
   * the reply has the `origin` that was used. The default is `none`.
   */
  snap?: 'none' | 'floor';
  /**
   * The size of the box that collides with the level. By default the body is a point. The
   * trajectory follows the middle of the box's bottom edge, or its center in a level that is seen
   * from above.
   */
  body?: SizeLike;
}

export interface Character {
  /**
   * The character's jump, in the vertical fields of /jump. Give two of `height`, `apex_time`,
   * `gravity` and `initial_velocity`, any feel options, and `min_height` or a `release` without
   * `time`. Letting go of the button always ends the hold and the hang.
   */
  jump: CharacterJump;
  /** The top horizontal speed, on the ground and in the air. */
  run_speed: number;
  /**
   * The horizontal acceleration toward the speed that the stick asks for. Without it, the character
   * has that speed at once.
   */
  acceleration?: number;
  /**
   * The horizontal acceleration in the air. The default is `acceleration`, and 0 means no control
   * in the air.
   */
  air_acceleration?: number;
  /** How long after leaving a floor a press of the button still starts a jump. Default 0. */
  coyote_time?: Time;
  /** How long before reaching a floor a press of the button still counts for a jump. Default 0. */
  jump_buffer?: Time;
  /**
   * The jumps that the character can make in mid-air, in order of use. Each has a `height`, or an
   * upward `velocity` whose sign is ignored. Air jumps have no hold, and they hang and are cut as
   * the first jump is.
   */
  air_jumps?: readonly {
    height?: number;
    velocity?: number;
  }[];
  /** The size of the character's collision box. By default the character is a point. */
  body?: SizeLike;
  /**
   * The speed up and down a ladder. The default is `run_speed`. A generated controller has code for
   * ladders only if this is given.
   */
  climb_speed?: number;
  /** The fastest that the body falls while the stick pushes it against a wall. */
  wall_slide_speed?: number;
  /**
   * A press in the air, past coyote time, launches a body that touches a wall up and away from it.
   * It comes before an air jump, and uses none.
   */
  wall_jump?: WallJump;
  /** A press of `dash` moves the body in a straight line, with no gravity, steering or jumping. */
  dash?: Dash;
  /**
   * Whether holding down and pressing `jump` drops the body through a one-way top. Default false.
   */
  drop_through?: boolean;
  /**
   * A body in the air whose feet are at most this far under a ledge is pulled up onto it. A ledge
   * is the top of a wall that the stick pushes at, or a one-way top straight above a falling body.
   */
  ledge_grab?: number;
}

export interface CharacterJump {
  /** The height of the full jump, with the button held and no events. */
  height?: number;
  /** The time from take-off to the apex of the full jump. */
  apex_time?: Time;
  /** The gravity while rising. Its sign is ignored. */
  gravity?: number;
  /** The upward speed at take-off. Its sign is ignored. */
  initial_velocity?: number;
  /** The factor by which gravity is multiplied while falling. */
  fall_multiplier?: number;
  /** The time from the apex down to take-off height, as an alternative to `fall_multiplier`. */
  fall_time?: Time;
  /** Terminal velocity. */
  max_fall_speed?: number;
  /**
   * Multiplies gravity by a further `gravity_multiplier` while the vertical speed is under `speed`,
   * both rising and falling.
   */
  apex_hang?: {
    speed: number;
    gravity_multiplier: number;
  };
  /** How long the launch velocity is kept, without gravity. */
  hold_time?: Time;
  /**
   * The height of a tapped jump. Letting go of the button limits the upward speed to the speed that
   * rises this far.
   */
  min_height?: number;
  /**
   * What letting go of the button does to a rise, as an alternative to `min_height`. Give one of
   * its three members.
   */
  release?: {
    velocity_multiplier?: number;
    max_speed?: number;
    gravity_multiplier?: number;
  };
}

export interface WallJump {
  /** How high the wall jump rises. Give this or `velocity`. */
  height?: number;
  /** Its upward speed. The sign is ignored. */
  velocity?: number;
  /** Its speed away from the wall. */
  horizontal_speed: number;
  /** For how long the body keeps that speed, whatever the stick does. Default 0. */
  lock_time?: Time;
}

export interface Dash {
  /** The speed along the dash's line. */
  speed: number;
  /** How long the dash lasts. */
  duration: Time;
  /** The speed along that line with which it ends. Default 0. */
  end_speed?: number;
  /** `horizontal`, the default, or `eight` for a dash that `vertical` aims too. */
  directions?: 'horizontal' | 'eight' | AnyString;
  /** How many dashes the character has until it stands on a floor or holds a ladder. Default 1. */
  count?: number;
  /** How long after the end of one dash the next one can start. Default 0. */
  cooldown?: Time;
}

/**
 * Any two of height, apex_time, gravity and initial_velocity; horizontal_speed with distance counts
 * as one.
 */
export interface JumpRequest extends CommonRequest {
  /** The height of the full jump, with the button held and no events. */
  height?: number;
  /** The time from take-off to the apex of the full jump. */
  apex_time?: Time;
  /** The gravity while rising. Its sign is ignored. */
  gravity?: number;
  /**
   * The upward speed at take-off. Its sign is ignored. To walk off a ledge, give 0 together with
   * `gravity`.
   */
  initial_velocity?: number;
  /**
   * The horizontal velocity, which is negative toward the left. It determines `distance`, or is
   * derived from it.
   */
  horizontal_speed?: number;
  /**
   * The horizontal distance that this trajectory covers, including the effect of its release and
   * events. Together with `horizontal_speed` it fixes the air time.
   */
  distance?: number;
  /** The height above take-off at which the fall ends. Default 0. */
  landing_height?: number;
  /** Changes that happen in mid-air, such as a double jump, a wall jump or a knock-back. */
  events?: readonly {
    /** The time of the event, measured from take-off. */
    time: Time;
    /** The new vertical velocity, whose sign follows `y_axis`. Setting it ends any earlier hold. */
    velocity?: number;
    /** The height of a new rise that starts at the event, as an alternative to `velocity`. */
    height?: number;
    /**
     * A limit on the upward speed, as when the button is let go in a second jump. It is an
     * alternative to `velocity` and `height`. If it slows the body, the hold ends.
     */
    cut?: number;
    /**
     * How long the event's `velocity`, which must be given, is kept without gravity. A `velocity`
     * of 0 makes this an air dash, and a downward one makes it a ground pound.
     */
    hold_time?: Time;
    /**
     * Whether the event is a new press of the button, which needs `velocity` or `height`. The new
     * rise then hangs again, until a `cut` or a `release` lets go of the button.
     */
    press?: boolean;
    /**
     * Whether the event lets go of the button, which applies the jump's own cut. It is an
     * alternative to `velocity`, `height` and `cut`.
     */
    release?: boolean;
    /** The new horizontal velocity. It may be the only change that the event makes. */
    horizontal_speed?: number;
    /**
     * The new `max_speed` of `air_control`, as when the stick is moved. It may be the only change
     * that the event makes.
     */
    steer?: number;
  }[];
  /** The factor by which gravity is multiplied while falling. */
  fall_multiplier?: number;
  /** The time from the apex down to take-off height, as an alternative to `fall_multiplier`. */
  fall_time?: Time;
  /** Terminal velocity. */
  max_fall_speed?: number;
  /**
   * Multiplies gravity by a further `gravity_multiplier` while the vertical speed is under `speed`,
   * both rising and falling.
   */
  apex_hang?: {
    speed: number;
    gravity_multiplier: number;
  };
  /** How long the launch velocity is kept, without gravity. */
  hold_time?: Time;
  /**
   * When the button is let go, and what that does. Letting go ends the hold and the hang. If the
   * body is still rising, at most one of the three cuts applies. The `gravity_multiplier` cut lasts
   * until the apex. Without a `time`, the button stays down unless an event releases it.
   */
  release?: {
    time?: Time;
    velocity_multiplier?: number;
    max_speed?: number;
    gravity_multiplier?: number;
  };
  /**
   * The height of a tapped jump. It adds `cut_velocity` to the reply, which is the
   * `release.max_speed` with which a release at time 0 peaks at this height. That speed is the
   * default cut of `release`.
   */
  min_height?: number;
  /**
   * Steering with a stick that is held in the air. The horizontal velocity accelerates toward
   * `max_speed`, which is signed.
   */
  air_control?: {
    acceleration: number;
    max_speed: number;
  };
  /**
   * The time at which a jump in a level ends with the `outcome` `grabbed`, as when the character
   * grabs a ladder.
   */
  grab_time?: Time;
  /**
   * The character that /reach and /controller take. It supplies the jump, the `body`, and
   * `run_speed` as `horizontal_speed`. Any other field wins over it.
   */
  character?: Character;
  /**
   * If true, a step that would cross an apex stops on it, and the clock goes on from there. If
   * false, frame i is at the time i/fps. Default true.
   */
  snap_apex?: boolean;
  /**
   * A game engine to simulate. The reply then also says how that engine flies the jump. The
   * engine's name alone may be given in place of the object.
   */
  engine?: string | {
    /** The name of one of the presets that /engines lists. */
    name: string;
    /**
     * The body's damping, as the engine itself defines it. The default is the engine's own. It is
     * refused for a preset that has no damping.
     */
    damping?: number;
  };
}

export type Ground = 'flat' | 'level';

export type BounceProfile = 'eased' | 'even' | 'linear' | 'restitution' | 'classic';

export type Language = 'c' | 'csharp' | 'gdscript' | 'javascript' | 'lua';

export type UpAxis = 'y' | 'z';

/**
 * Two of horizontal_speed, distance and duration. A target or a scatter takes the place of
 * distance.
 */
export interface BounceRequest extends Omit<CommonRequest, 'origin'> {
  /**
   * The point on which the throw ends, with two or three numbers, in the same coordinates as
   * `origin`. It takes the place of `distance` and `landing_height`.
   */
  target?: VectorLike;
  /** The horizontal speed at the start. A negative value goes left. */
  horizontal_speed?: number;
  /** The horizontal distance to the target. A negative value goes left. */
  distance?: number;
  /** The time that the whole throw takes. */
  duration?: Time;
  /** The horizontal acceleration, in the direction of motion. Default 0. */
  acceleration?: number;
  /**
   * The acceleration of gravity. Its sign is ignored. The default is 9.81, unless `peak_height` is
   * given.
   */
  gravity?: number;
  /** The height of the top of the first arc. `gravity` is solved from it. */
  peak_height?: number;
  /** The height above `origin` at which the throw starts. Default 0. */
  start_height?: number;
  /**
   * On `flat` ground, the height above `origin` at which the throw bounces and ends; the default is
   * 0. On `level` ground it selects the floor to end on, and without it any floor will do.
   */
  landing_height?: number;
  /**
   * What the throw bounces on. `level` uses the level's floors, and is the default when there is a
   * level. `flat` plans the throw without the level.
   */
  ground?: Ground;
  /**
   * The number of rebounds. The default is floor(`duration`) + 2, lowered until the launch is
   * horizontal or upward, but not below 1 on `flat` ground or 0 on `level` ground.
   */
  bounce_count?: number;
  /**
   * How the bounces lose speed: `eased` (the default; early bounces lose less), `even` (peaks fall
   * by equal steps), `linear` (equal losses of speed), `restitution` or `classic`.
   */
  profile?: BounceProfile;
  /**
   * The fraction of its speed that a bounce keeps, between 0 and 1. Giving it selects the
   * `restitution` profile.
   */
  restitution?: number;
  /**
   * A burst of loot in place of one target. The reply then has `throws`, each to a spot of its own.
   */
  scatter?: {
    /** The number of throws, which may be up to 1,000. */
    count: number;
    /** The least horizontal distance from `origin` to a spot. Default 0. */
    min_distance?: number;
    /** The greatest horizontal distance from `origin` to a spot. */
    max_distance: number;
    /**
     * A whole number that picks one of many bursts. The same seed gives the same burst. Default 0.
     */
    seed?: number;
  };
  /**
   * The language of the function for the game: `c`, `csharp`, `gdscript`, `javascript` or `lua`.
   * With `format=code` the reply is that file alone. Otherwise a JSON reply has it as `code`.
   */
  language?: Language;
  /**
   * If true, a step that would cross a bounce stops on it, so that every bounce has a frame at the
   * moment of contact. Default false.
   */
  snap_bounces?: boolean;
  /**
   * Where the throw starts, with two or three numbers, which are 0 by default. With `start_height`
   * it is the point on the ground under the start.
   */
  origin?: VectorLike;
  /**
   * Which of three numbers is the height: `y` (the default, as in Unity, Godot and three.js) or `z`
   * (as in top-down maps, Unreal and Blender). With `z`, a `level` is the map seen from above.
   */
  up_axis?: UpAxis;
}

/**
 * At most one of speed, angle, flight_time, apex_height and horizontal_speed; with none, the
 * slowest launch.
 */
export interface AimRequest extends Omit<CommonRequest, 'origin'> {
  /** The point to hit, as `[x,y]` or `[x,y,z]`, in the same coordinates as `origin`. */
  target: VectorLike;
  /** The velocity of the target, signed in `y_axis`. By default the target is at rest. */
  target_velocity?: VectorLike;
  /** The acceleration of gravity. Its sign is ignored. Default 9.81. */
  gravity?: number;
  /**
   * A constant acceleration that acts beside gravity, with two or three numbers. Its upward part
   * must be less than `gravity`.
   */
  wind?: VectorLike;
  /** The launch speed. It gives up to two solutions, or up to four for a moving target. */
  speed?: number;
  /**
   * The launch angle, from -90 to 90 degrees above the horizontal on the side toward which the shot
   * leaves.
   */
  angle?: number;
  /** The time until the shot meets the target. It always gives one solution. */
  flight_time?: Time;
  /** The height of the shot's apex above `origin`. A hit on the way up does not count. */
  apex_height?: number;
  /**
   * The horizontal speed of the launch. A negative value allows only shots that leave to the left,
   * against x.
   */
  horizontal_speed?: number;
  /**
   * Whether to find the slowest shot that arrives, passing over or under any obstacles. Use it
   * without `speed`, `angle`, `flight_time`, `apex_height` and `horizontal_speed`. Default false.
   */
  avoid?: boolean;
  /**
   * With `avoid`, the distance to keep between every side of the body and all solids, except those
   * that it starts and ends on. Default 0.
   */
  clearance?: number;
  /**
   * A game engine to simulate. The reply then also says how that engine flies each shot. The
   * engine's name alone may be given in place of the object.
   */
  engine?: string | {
    /** The name of one of the presets that /engines lists. */
    name: string;
    /**
     * The body's damping, as the engine itself defines it. The default is the engine's own. It is
     * refused for a preset that has no damping.
     */
    damping?: number;
  };
  /**
   * Where the throw starts, with two or three numbers, which are 0 by default. With `start_height`
   * it is the point on the ground under the start.
   */
  origin?: VectorLike;
  /**
   * Which of three numbers is the height: `y` (the default, as in Unity, Godot and three.js) or `z`
   * (as in top-down maps, Unreal and Blender). With `z`, a `level` is the map seen from above.
   */
  up_axis?: UpAxis;
}

/** velocity, or speed and angle; with neither, it is dropped. */
export interface ThrowRequest extends Omit<CommonRequest, 'origin'> {
  /**
   * The launch velocity as `[vx,vy]` or `[vx,vy,vz]`, signed in `y_axis`. By default the body
   * starts at rest.
   */
  velocity?: VectorLike;
  /** The launch speed. Give it with `angle`, in place of `velocity`. */
  speed?: number;
  /**
   * The launch angle, from -360 to 360 degrees. 0 is along x, 90 is up and 180 is against x, in
   * either `y_axis`.
   */
  angle?: number;
  /** The acceleration of gravity. Its sign is ignored. Default 9.81. */
  gravity?: number;
  /**
   * A constant acceleration that acts beside gravity, with two or three numbers. Its upward part
   * must be less than `gravity`.
   */
  wind?: VectorLike;
  /**
   * The height above `origin` at which the throw starts. Unless a level is seen from the side, the
   * ground is flat, at the height of `origin`. Default 0.
   */
  start_height?: number;
  /**
   * The fraction of the speed along the normal that the body keeps when it rebounds, from 0 to less
   * than 1. Default 0.5.
   */
  restitution?: number;
  /**
   * The fraction of the speed along the surface that the body loses in each rebound, from 0 to 1.
   * Default 0.
   */
  friction?: number;
  /**
   * If it is given, the body rolls after its last rebound, and slows by this fraction of the part
   * of gravity that presses it against the surface. Without it the body stops dead.
   */
  rolling_friction?: number;
  /**
   * The minimum speed along the normal at which a contact rebounds. The default is `gravity` / 30.
   */
  bounce_threshold?: number;
  /** The time at which the throw ends if it has not ended already, like a grenade's fuse. */
  max_time?: Time;
  /**
   * If true, a step that would cross a bounce stops on it, so that every bounce has a frame at the
   * moment of contact. Default false.
   */
  snap_bounces?: boolean;
  /**
   * Where the throw starts, with two or three numbers, which are 0 by default. With `start_height`
   * it is the point on the ground under the start.
   */
  origin?: VectorLike;
  /**
   * Which of three numbers is the height: `y` (the default, as in Unity, Godot and three.js) or `z`
   * (as in top-down maps, Unreal and Blender). With `z`, a `level` is the map seen from above.
   */
  up_axis?: UpAxis;
}

export type ControllerEngine = 'godot3' | 'godot4' | 'unity' | 'unity2d' | 'phaser' | 'love' |
  'godot3_kinematic' | 'godot4_character' | 'phaser_arcade';

export interface ControllerRequest {
  /** How the player jumps and runs. */
  character: Character;
  /**
   * The language of the controller: `c`, `csharp`, `gdscript`, `javascript` or `lua`. The default
   * is the engine's language.
   */
  language?: Language;
  /**
   * The engine for which to add a file that connects the controller to it: `godot3`, `godot4`,
   * `unity` (CharacterController), `unity2d` (Rigidbody2D), `phaser` or `love`. The names that
   * /jump has for these bodies work too.
   */
  engine?: ControllerEngine;
  /**
   * The direction in which y grows in the controller's velocities. The default is the engine's
   * direction, or `up` without an engine.
   */
  y_axis?: 'up' | 'down';
  /**
   * The frame rate that converts a time such as `"6f"` to seconds. It has no other effect: the
   * generated code works at any rate. Default 60.
   */
  fps?: number;
}

export interface Input {
  /** The number of frames for which this input is held. Default 1. */
  frames?: number;
  /** From -1 to 1, positive to the right. Default 0. */
  stick?: number;
  /**
   * From -1 to 1, positive upward whichever way y grows. It climbs ladders, aims a dash, and with
   * `jump` drops through a one-way top. Default 0.
   */
  vertical?: number;
  /** Whether the jump button is down. Default false. */
  jump?: boolean;
  /** Whether the dash button is down. A character without a dash ignores it. Default false. */
  dash?: boolean;
}

export interface Door {
  /** The door. Each marker that this names is a door of its own. */
  at: Place;
  /** The places that open it when the body touches them. A door with none stays shut. */
  key?: Place;
  /**
   * How many of its keys the door needs. The default is 1, or all of them if the door and its keys
   * are paired by references.
   */
  count?: number;
  /**
   * The door's property that says which keys fit: a value that the keys have too, or a reference to
   * them. A door on which it is not set is not locked.
   */
  door_property?: string;
  /**
   * The key's property that has the value of `door_property`. Without that field, it is a reference
   * to the door, and a door that no key refers to is not locked.
   */
  key_property?: string;
}

export interface Platform {
  /**
   * The platform's box, or its track if `size` is given. Each marker that this names is a platform
   * of its own.
   */
  at: Place;
  /** Two or more `[dx, dy]` offsets from the box. The platform is at the first in frame 0. */
  path?: readonly PointLike[];
  /**
   * In place of `path`: the marker's LDtk field of points, or its reference to a Tiled polyline or
   * polygon.
   */
  path_property?: string;
  /**
   * In place of `path`: the size of a platform whose marker is its track. It moves within a
   * rectangle along the longer side, or with its centre on a polyline.
   */
  size?: SizeLike;
  /** The speed along the path. The default is the marker's `speed_property`. */
  speed?: number;
  /** The marker's property that has its speed. The default is `speed`. */
  speed_property?: string;
  /**
   * Whether it goes on from the last point to the first, and not back the way it came. A polygon is
   * always a loop. Default false.
   */
  loop?: boolean;
  /** If this is false, touching its sides or its underside ends the run. Default true. */
  one_way?: boolean;
}

export type Edge = 'wall' | 'open' | 'death' | 'exit';

export interface PlayRequest {
  /** How the player jumps and runs. */
  character: Character;
  /** What the player does, in order. */
  inputs?: Input | readonly Input[];
  /**
   * Where the feet start: a point, or the middle of a marker's bottom. By default it is the one
   * marker that is named like the player or, failing that, like a start.
   */
  start?: Place;
  /** In place of `start`: the `state` of an earlier reply, to go on from where that ended. */
  state?: string;
  /** Things to collect. The body collects one when it overlaps its box or holds its point. */
  goals?: string | readonly Place[];
  /** Where the level ends. If it names several markers, any one of them will do. */
  exit?: Place;
  /**
   * With `touch`, the default, touching the exit ends the run. With `interact` the player may pass
   * it, and has finished if the inputs end there.
   */
  exit_mode?: 'touch' | 'interact';
  /**
   * A body that comes down on `at` or walks onto it is launched, to a `height` above its top or at
   * an upward `velocity`.
   */
  springs?: readonly {
    at: Place;
    height?: number;
    velocity?: number;
  }[];
  /** Doors and teleporters. A body that enters `from` starts again, at rest, at `to`. */
  passages?: readonly {
    from: Place;
    to: Place;
  }[];
  /**
   * Locked doors. Each is solid until the body has touched its keys. By default they are guessed
   * from the markers, and `[]` means none.
   */
  doors?: Door | readonly Door[];
  /**
   * Moving platforms. Each carries a body that stands on it. By default they are guessed from the
   * markers, and `[]` means none.
   */
  platforms?: Platform | readonly Platform[];
  /**
   * Shrinks every hazard by this much on all sides, for hit boxes that are smaller than their
   * tiles. Default 0.
   */
  hazard_inset?: number;
  /**
   * What each side of the level's `bounds` is: `wall`, `open`, `death` or `exit`. By default the
   * left and right are walls, the top is open and the bottom is death.
   */
  edges?: {
    left?: Edge;
    right?: Edge;
    top?: Edge;
    bottom?: Edge;
  };
  /** Frames a second: 60 by default, or the engine's own fixed rate. */
  fps?: number;
  /**
   * Moves the body as that engine does, with its integrator and damping, and not along the exact
   * curve. Its name may stand alone.
   */
  engine?: string | {
    /** The name of one of the presets that /engines lists. */
    name: string;
    /**
     * The body's damping, as the engine itself defines it. The default is the engine's own. It is
     * refused for a preset that has no damping.
     */
    damping?: number;
  };
  /** Whether the reply includes its `frames`. Default true. */
  frames?: boolean;
  /**
   * Whether the reply includes its `layout`, which says where the goals, doors and platforms are.
   * Default false.
   */
  layout?: boolean;
  /** How many decimals the numbers of `frames` have. Default 6. */
  decimals?: number;
  /**
   * The level: a /level reply unchanged, `{grid}`, or just `{solids}` in the request's own
   * `y_axis`.
   */
  level: Level | LevelShapes | GridLevel;
  /** The direction in which y grows. The default is the level's direction, or `up`. */
  y_axis?: 'up' | 'down';
}

export interface ReachRequest {
  /** How the player jumps and runs. */
  character: Character;
  /**
   * Where the feet start: a point, or the middle of a marker's bottom edge. The default is the one
   * marker that is named like the player or, failing that, like a start or a spawn point. The body
   * falls from there to its first floor.
   */
  start?: Place;
  /**
   * The things to collect. The body collects one when it overlaps its box or contains its point, on
   * foot or in the air.
   */
  goals?: string | readonly Place[];
  /**
   * Where the level ends, after all goals have been collected. If it names several markers, any one
   * of them will do.
   */
  exit?: Place;
  /**
   * With `touch`, the default, touching the exit ends the run. With `interact` the player may pass
   * it and come back, as with a door that needs a key press.
   */
  exit_mode?: 'touch' | 'interact';
  /**
   * For a level with branches on purpose: each goal only has to be collected in some run that ends
   * at the exit, and not all in one. Default false.
   */
  separate_runs?: boolean;
  /**
   * A body that comes down on `at` or walks onto it is launched, to a `height` above its top or at
   * an upward `velocity`.
   */
  springs?: readonly {
    at: Place;
    height?: number;
    velocity?: number;
  }[];
  /**
   * One-way doors, teleporters or lifts. A body that enters `from` starts again, at rest, at `to`.
   */
  passages?: readonly {
    from: Place;
    to: Place;
  }[];
  /**
   * Locked doors. Each is solid until the body has touched its keys. By default they are guessed
   * from the markers, and `[]` means none.
   */
  doors?: Door | readonly Door[];
  /**
   * Moving platforms. Each carries a body that stands on it. By default they are guessed from the
   * markers, and `[]` means none.
   */
  platforms?: Platform | readonly Platform[];
  /**
   * Shrinks every hazard by this much on all sides, for hit boxes that are smaller than their
   * tiles. Default 0.
   */
  hazard_inset?: number;
  /**
   * What each side of the level's `bounds` is: `wall`, `open`, `death` or `exit`. By default the
   * left and right are walls, the top is open and the bottom is death.
   */
  edges?: {
    left?: Edge;
    right?: Edge;
    top?: Edge;
    bottom?: Edge;
  };
  /**
   * The minimum slack of a jump, in frames. Jumps with less are left out, which shows the level as
   * a beginner finds it. Default 0.
   */
  min_slack?: number;
  /**
   * The frame rate at which the character is played: 60 by default, or the engine's own fixed rate.
   */
  fps?: number;
  /**
   * Moves the body as that engine does, with its integrator and damping, and not along the exact
   * curve. Its name may stand alone.
   */
  engine?: string | {
    /** The name of one of the presets that /engines lists. */
    name: string;
    /**
     * The body's damping, as the engine itself defines it. The default is the engine's own. It is
     * refused for a preset that has no damping.
     */
    damping?: number;
  };
  /**
   * The level: a /level reply unchanged, `{grid}`, or just `{solids}` in the request's own
   * `y_axis`.
   */
  level: Level | LevelShapes | GridLevel;
  /** The direction in which y grows. The default is the level's direction, or `up`. */
  y_axis?: 'up' | 'down';
}

export interface LevelOptions extends CallOptions {
  /**
   * Which level of the file to import: a name from `levels`, or an index from 0. The default is the
   * first. An LDtk level can also be named by its identifier, its `iid` or `#uid`.
   */
  level?: string | number;
  /**
   * If true, all the rooms of an LDtk world or a Tiled `.world` file become one level. `level` then
   * names the world, and is needed only if there are several. Default false.
   */
  join?: boolean;
  /**
   * Comma-separated selectors for what is solid. Without this field, arcd guesses. `solid=,`
   * selects nothing.
   */
  solid?: string | readonly string[];
  /**
   * Selectors for one-way platforms, which a body passes through from below and lands on from
   * above.
   */
  one_way?: string | readonly string[];
  /** Selectors for hazards, which end the player's attempt when they hurt the body. */
  hazard?: string | readonly string[];
  /** Selectors for ladders, which can be climbed. */
  ladder?: string | readonly string[];
  /**
   * If true, a solid tile that lies on top of a ladder, with nothing solid above it, becomes
   * one-way. This is for games whose ladders lead through floors. Default false.
   */
  hatches?: boolean;
  /**
   * Selectors for the objects and tiles to list in `markers`. Without this field, every object that
   * has no role is listed.
   */
  markers?: string | readonly string[];
  /**
   * For a grid: a JSON object that says what each symbol is. With it, the body may be a text or CSV
   * file.
   */
  legend?: Legend;
  /** For a grid: the side of one cell. */
  tile_size?: number;
}

// End of the generated types.
