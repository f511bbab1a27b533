// Test scenarios for a generated controller. Each is a list of frames of input, with a check of the
// velocities that the controller returns. Positions are compared with what /jump gives for the same
// inputs, which is computed independently of the controllers.
import assert from 'node:assert/strict';
import { times } from '../support/random.js';
import { assertLike } from '../support/suite.js';

/** Lists of frame lengths in seconds, each of which repeats. The last one is uneven. */
export const CLOCKS = [
  [1 / 7], [1 / 30], [1 / 60], [1 / 240], [1 / 60, 0.11, 0.004, 1 / 60, 0.033, 0.0007, 0.05],
];

const RUN_UP_FRAMES = 3;

/** Returns the speed and the distance after running for `time` with the stick at 1. */
function runUp({ run_speed: topSpeed, acceleration = Infinity }, time) {
  const ramp = Math.min(time, topSpeed / acceleration);
  const speed = Math.min(topSpeed, acceleration * time);
  return [speed, speed * (time - ramp / 2)];
}

/** Returns the position and the vertical velocity at `time`, from a /jump reply's segments. */
function stateAt({ segments }, time) {
  const { t, x, y, vx, vy, ax, ay } = segments.findLast((segment) => segment.t <= time);
  const elapsed = time - t;
  return {
    x: x + (vx + ax * elapsed / 2) * elapsed,
    y: y + (vy + ay * elapsed / 2) * elapsed,
    vy: vy + ay * elapsed,
  };
}

/**
 * Returns the expected state for the frame from time `before` to `t`. A frame that contains an apex
 * ends at the height of that apex.
 */
function frameOf(reply, up, before, t) {
  const state = { t, ...stateAt(reply, t) };
  const apex = reply.segments.find((segment) =>
    segment.t > before && segment.t < t && up * segment.vy < 1e-9);
  return apex && up * stateAt(reply, before + 2e-11).vy > 1e-6 ? { ...state, y: apex.y } : state;
}

/**
 * Builds a scenario: a run-up, a jump, and then changes of input at random later frames. It keeps a
 * matching request to /jump, whose reply gives the expected frames.
 */
class Scenario {
  static async start(service, random, character, clock, up) {
    const scenario = Object.assign(new Scenario(), { service, random, character, clock, up });
    const { acceleration, air_acceleration: inAir = acceleration, jump } = character;
    const [speed, runUpDistance] = runUp(character, RUN_UP_FRAMES * clock[0]);
    const stick = random.pick([1, -1, 0.5, 0]);
    Object.assign(scenario, { stick, runUpDistance, latest: 0, changes: new Map() });
    scenario.request = {
      ...jump,
      release: { ...jump.release, time: 1e6 },
      y_axis: up > 0 ? 'up' : 'down',
      decimals: 12,
      landing_height: -jump.height,
      events: [],
      frames: false,
      ...inAir === undefined
        ? { horizontal_speed: stick * character.run_speed }
        : {
            horizontal_speed: speed,
            air_control: { acceleration: inAir, max_speed: stick * character.run_speed },
          },
    };
    await scenario.solve();
    return scenario;
  }

  async solve() {
    const reply = this.reply = await this.service.solve('/jump', this.request);
    this.frames = [];
    for (let t = 0, before = 0; t < reply.duration;) {
      this.frames.push(frameOf(reply, this.up, before, t));
      [before, t] = [t, t + this.clock[(this.frames.length - 1) % this.clock.length]];
    }
  }

  /**
   * Changes the input at a random frame within `seconds` of the latest change, and calls
   * `updateRequest` to make the request to /jump match. Returns false if too few frames are left.
   */
  async change(seconds, input, updateRequest) {
    const { frames, latest } = this;
    const near = frames.filter(({ t }, i) => i > latest && t < frames[latest].t + seconds).length;
    if (latest + 3 > frames.length) return false;
    this.latest += 1 + this.random.below(Math.max(1, Math.min(near, frames.length - latest - 2)));
    this.changes.set(this.latest, input);
    updateRequest(frames[this.latest]);
    await this.solve();
    return true;
  }

  /** Changes the input, and adds a matching event just after the start of that frame. */
  event(seconds, input, fields) {
    return this.change(seconds, input, ({ t }) =>
      this.request.events.push({ time: t + 1e-11, ...fields }));
  }

  releaseButton(seconds) {
    return this.change(seconds, { jump: false }, ({ t }) => {
      this.request.release.time = t + 1e-11;
    });
  }

  finish(name, { ceiling = Infinity } = {}) {
    const { frames, clock, up, character: { jump: { height } } } = this;
    let jump = true;
    const inputs = [
      ...times(RUN_UP_FRAMES, () => ({ dt: clock[0], stick: 1, onFloor: true })),
      ...times(frames.length - 1, (i) => {
        const change = this.changes.get(i);
        jump = change?.jump ?? jump;
        return { dt: clock[i % clock.length], stick: this.stick, jump, onFloor: !i, ...change };
      }),
    ];
    const check = (velocities) => {
      let [x, y, worst] = [-this.runUpDistance, 0, 0];
      velocities.forEach(([vx, vy], i) => {
        x += vx * inputs[i].dt;
        y = Math.min(y + up * vy * inputs[i].dt, ceiling);
        if (i < RUN_UP_FRAMES) {
          assert.ok(y < 0, 'it must press on the floor, or the engine loses it');
          y = 0;
        }
        const frame = frames[i + 1 - RUN_UP_FRAMES] ?? { x, y: 0 };
        worst = Math.max(worst, Math.abs(y - up * frame.y), Math.abs(x - frame.x));
      });
      return worst / height;
    };
    return { name, inputs, check, request: this.request };
  }
}

async function airJumpScenario(scenario) {
  const { character: { air_jumps: jumps, jump }, up, random } = scenario;
  await scenario.releaseButton(0.6);
  for (const { height, velocity } of jumps) {
    const launch = height ? { height } : { velocity: up * Math.abs(velocity) };
    if (!await scenario.event(0.4, { jump: true }, { ...launch, press: true })) break;
    const asCut = jump.release?.max_speed !== undefined && random.chance(0.5);
    const releaseFields = asCut ? { cut: jump.release.max_speed } : { release: true };
    await scenario.event(0.5, { jump: false }, releaseFields);
  }
  // One press too many does nothing.
  await scenario.change(0.2, { jump: true }, () => {});
  return scenario.finish('double');
}

/** The controller learns of a ceiling only at the end of the frame, and starts to fall then. */
async function ceilingScenario(scenario) {
  const { frames, up, random, request } = scenario;
  const rising = frames.filter(({ vy }, i) => i && up * vy > 1e-6).length;
  const at = 1 + random.below(rising);
  const isOnFrame = random.chance(0.5);
  const ceiling = up * (isOnFrame ? frames[at].y : (frames[at - 1].y + frames[at].y) / 2);
  const y = up > 0 ? ceiling : -ceiling - 1;
  request.level = { solids: [{ x: -1e4, y, width: 2e4, height: 1 }] };
  scenario.changes.set(at, { onCeiling: true });
  await scenario.solve();
  const bumpTime = scenario.reply.segments.find((segment) => up * segment.vy < 1e-9).t;
  for (const frame of scenario.frames.slice(at)) {
    frame.y = stateAt(scenario.reply, frame.t - frames[at].t + bumpTime).y;
  }
  return scenario.finish('bump', { ceiling });
}

/** After a launch the button has no effect, so the rest is a plain jump from that position. */
async function springScenario(scenario) {
  const { character: { jump }, up, random } = scenario;
  const velocity = up * random.between(-3, 4) * jump.height / jump.apex_time;
  const releasesFirst = random.chance(0.5);
  if (releasesFirst) await scenario.releaseButton(0.3);
  if (!await scenario.change(0.6, { launch: velocity }, () => {})) return scenario.finish('spring');
  const { reply, frames, latest } = scenario;
  const rest = await scenario.service.solve('/jump', {
    gravity: reply.gravity,
    initial_velocity: reply.initial_velocity,
    fall_multiplier: reply.fall_gravity / reply.gravity,
    max_fall_speed: jump.max_fall_speed,
    events: [{ time: 1e-11, velocity }],
    landing_height: -1e3 * jump.height,
    y_axis: scenario.request.y_axis,
    decimals: 12,
    frames: false,
  });
  const start = frames[latest].t;
  const from = stateAt(reply, start).y;
  for (let i = latest + 1; i < frames.length; i++) {
    frames[i].y = from + frameOf(rest, up, frames[i - 1].t - start, frames[i].t - start).y;
  }
  if (!releasesFirst) scenario.changes.set(latest + 1 + random.below(3), { jump: false });
  return scenario.finish('spring');
}

/**
 * Checks whether the last frame starts a jump from the floor. That frame is so short that its
 * velocity equals the launch velocity if it does.
 */
function timingScenario(name, inputs, jumps, launch) {
  const check = (velocities) => {
    assert.equal(Math.abs(velocities.at(-1)[1] / launch - 1) < 1e-3, jumps, 'whether it jumps');
    return 0;
  };
  return { name, inputs, check };
}

function timingScenarios(character, launch) {
  const { coyote_time: coyote = 0, jump_buffer: buffer = 0, air_jumps: air = [] } = character;
  const TINY_DT = 1e-5;
  const wait = (seconds, first, rest) =>
    times(6, (i) => ({ dt: seconds / 6, ...rest, ...i ? {} : first }));
  const late = (seconds) => [...wait(seconds, { onFloor: true }), { dt: TINY_DT, jump: true }];
  const early = (seconds) => [
    ...air.flatMap(() => [{ dt: 0.01, jump: true }, { dt: 0.01 }]),
    ...times(20, () => ({ dt: 0.2 })),
    ...wait(seconds, {}, { jump: true }),
    { dt: TINY_DT, jump: true, onFloor: true },
  ];
  const cases = [['coyote', coyote, late], ['buffer', buffer, early]];
  return [
    ...cases.flatMap(([name, limit, inputs]) => [
      timingScenario(`after ${name}`, inputs(limit + TINY_DT), false, launch),
      ...(limit ? [limit - TINY_DT, limit] : []).map((seconds) =>
        timingScenario(`within ${name}`, inputs(seconds), true, launch)),
    ]),
    timingScenario('coyote after a jump', [
      { dt: 0.005, jump: true, onFloor: true }, { dt: 0.005, launch: -launch },
      { dt: TINY_DT, jump: true },
    ], false, launch),
    timingScenario('a paused frame',
      [{ dt: 0, jump: true }, { dt: TINY_DT, jump: true, onFloor: true }], true, launch),
  ];
}

const DT = 1 / 60;
const framesOf = (count, input) => times(count, () => ({ dt: DT, ...input }));

/** Makes a scenario whose `check` only asserts, and so reports no distance from a curve. */
const assertionScenario = (name, inputs, check) =>
  ({ name, inputs, check: (rows) => check(rows) ?? 0 });

/** After pushing against a wall, a turn starts from rest, at a·dt / 2 in the first frame. */
function wallTurnScenario({ run_speed: topSpeed, acceleration = Infinity }) {
  const pushing = { stick: 1, onFloor: true };
  const inputs = [...framesOf(90, pushing), ...framesOf(1, { ...pushing, stick: -1, onWall: 1 })];
  const [, distance] = runUp({ run_speed: topSpeed, acceleration }, DT);
  return assertionScenario('a turn at a wall', inputs,
    (rows) => assertLike(rows.at(-1)[0] / topSpeed, -distance / DT / topSpeed, 1e-5));
}

function flagsScenario({ air_jumps: airJumps }) {
  const inputs = [
    ...framesOf(2, { onFloor: true }), ...framesOf(2, { onFloor: true, jump: true }),
    ...framesOf(1, {}), ...framesOf(1, { jump: true }), ...framesOf(20, { dt: 0.2 }),
    ...framesOf(2, { onFloor: true }),
  ];
  return assertionScenario('justJumped and justLanded', inputs, (rows) => assert.deepEqual(
    [2, 3].map((column) => rows.flatMap((row, i) => (row[column] ? i : []))),
    [airJumps ? [2, 5] : [2], [26]]));
}

function ladderScenario({ climb_speed: speed }, up, launch) {
  const onLadder = true;
  const inputs = [
    { onLadder, onFloor: true, vertical: 1 }, { onLadder, vertical: -0.5 }, { onLadder },
    { onLadder, vertical: 1, jump: true, dt: 1e-5 },
    { onLadder, vertical: 1, jump: true, dt: 1e-5 },
    { onLadder, jump: true, dt: 1e-5 }, { onLadder, vertical: 1, jump: true }, { vertical: 1 },
  ].map((input) => ({ dt: DT, ...input }));
  return assertionScenario('a ladder', inputs, (rows) => {
    const rises = rows.map(([, vy]) => up * vy);
    if (!speed) return assert.ok(rises[0] < 0, 'it does not climb without climb_speed');
    // It climbs, hangs still, jumps off although up is held, grabs the ladder again, and falls.
    assertLike([0, 1, 2, 6].map((i) => rises[i] / speed), [1, -0.5, 0, 1], 1e-6);
    assertLike([3, 4, 5].map((i) => rows[i][1] / launch), [1, 1, 1], 1e-3);
    assert.ok(rises[7] < 0);
  });
}

/**
 * Returns all scenarios for one character, as { name, inputs, check, request }. `check` takes the
 * rows that the runner printed, and returns the largest error as a fraction of the jump's height.
 * `up` is 1 if y grows upward, and otherwise -1.
 */
export async function scenariosFor(service, random, character, clock, up) {
  const start = () => Scenario.start(service, random, character, clock, up);
  const held = await start();
  const tapped = await start();
  await tapped.releaseButton(random.pick([0.1, 0.4, 0.8]));
  return [
    held.finish('held'),
    tapped.finish('tapped'),
    ...character.air_jumps ? [await airJumpScenario(await start())] : [],
    await ceilingScenario(await start()),
    await springScenario(await start()),
    ...timingScenarios(character, held.frames[0].vy),
    wallTurnScenario(character),
    flagsScenario(character),
    ladderScenario(character, up, held.frames[0].vy),
  ];
}
