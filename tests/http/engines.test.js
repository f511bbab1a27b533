// Tests the presets that the `engine` field of /jump can name. Their predictions are compared with
// jumps recorded in the real engines, and with known values. It also tests the settings that a
// reply gives for each engine, and the warnings and errors.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { frameError, rescaled, rescaleFactor, TOLERANCE } from '../conformance/measure.js';
import { root } from '../support/service.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';

const JUMP = { height: 3, apex_time: 0.5 };
const INTEGRATORS = ['explicit_euler', 'semi_implicit_euler', 'verlet', 'leapfrog'];
/** The jumps that tests/conformance recorded in real engines, each with its request to /jump. */
const traces = readFileSync(`${root}tests/conformance/traces.jsonl`, 'utf8')
  .trim().split('\n').map((line) => JSON.parse(line));
const tracesOf = (name) => traces.filter(({ request }) => request.engine.name === name);
/** The names of the presets that have at least one recorded jump. */
const RECORDED_ENGINES = [...new Set(traces.map(({ request }) => request.engine.name))];
const codes = (reply) => column(reply.warnings, 'code');

withService('engine presets', (service) => {
  const jump = (request) => service.solve('/jump', request);
  const presets = async () => (await service.send('/engines')).body.engines;

  for (const name of RECORDED_ENGINES) {
    it(`predicts the recorded runs of ${name}, and gives the recorded settings`, async () => {
      for (const { request, peak, frames, settings } of tracesOf(name)) {
        const label = JSON.stringify(request);
        const reply = await jump({ ...request, decimals: 12 });
        assert.ok(frameError(reply, frames) <= TOLERANCE, label);
        assertLike(reply.engine.peak, peak, TOLERANCE * request.height, label);
        assert.equal(reply.engine.frames.length - 1, Number(Object.keys(frames).at(-1)), label);
        // A recording has no settings exactly when the engine's speed cap prevents the jump.
        assert.equal(codes(reply).includes('speed_clamped'), !settings, label);
        assert.deepEqual(Object.keys(reply.engine.settings ?? {}), Object.keys(settings ?? {}));
        assertLike(reply.engine.settings, settings, 1e-10 * request.height, label);
      }
    });
  }

  it('marks as verified only the presets and versions that were run', async () => {
    const all = await presets();
    const verified = all.filter((preset) => preset.verified);
    assert.deepEqual(column(verified, 'name').sort(), [...INTEGRATORS, ...RECORDED_ENGINES].sort());
    const recorded = all.filter((preset) => RECORDED_ENGINES.includes(preset.name));
    for (const { name, version } of recorded) {
      const recordedVersions = [...new Set(column(tracesOf(name), 'version'))];
      // Each version number that the preset claims, such as 3.5, must match a recorded version,
      // such as 3.5.2.
      const claimed = version.match(/\d[\d.]*/g).map((number) => new RegExp(`^${number}(\\.|$)`));
      assertLike(recordedVersions, claimed, 0, name);
    }
    for (const { name, verified } of all) {
      assertLike((await jump({ ...JUMP, engine: name })).engine, { name, verified });
    }
  });

  it('gives the known peak and constants of each engine at 60 fps', async () => {
    // Each row has the engines, the peak that they reach with the textbook constants, the
    // calibrated launch speed and gravity, and optionally the tolerance for the peak.
    for (const [names, peak, v0, g, rounding] of [
      [['explicit_euler', 'chipmunk', 'godot3_kinematic', 'godot4_character'], 3.1, 11.8, 24],
      [['semi_implicit_euler', 'box2d', 'planck', 'phaser_arcade', 'gamemaker'], 2.9, 12.2, 24],
      [['verlet', 'leapfrog', 'unreal_character'], 3, 12, 24],
      [['rapier', 'box2d3'], 2.975, 12.05, 24],
      [['matter'], 2.397, 12.879330, 21.543813, 5e-4],
      [['cannon'], 2.890, 12.210753, 23.957854, 5e-4],
      [['godot3_rigid', 'godot4_rigid'], 2.8018, 12.307921, 23.582109, 5e-5],
    ]) {
      for (const name of names) {
        const { engine, warnings } = await jump({ ...JUMP, engine: name });
        assertLike(engine, { fps: 60, peak, peak_error: peak - 3 }, rounding, name);
        assertLike(engine.calibrated, { initial_velocity: v0, gravity: -g, peak: 3 }, 5e-7, name);
        assert.deepEqual(warnings, []);
      }
    }
  });

  it('gives the known peaks of both Euler methods at other frame rates', async () => {
    for (const [fps, ...peaks] of [[15, 3.4133, 2.6133], [30, 3.2, 2.8], [144, 3.0417, 2.9583]]) {
      const eulers = ['explicit_euler', 'semi_implicit_euler'];
      const replies = await jump(eulers.map((engine) => ({ ...JUMP, fps, engine })));
      assertLike(replies.map(({ engine }) => engine.peak), peaks, 5e-5);
    }
  });

  it('applies the damping formulas of Box2D 3, Godot 4 and Unity', async () => {
    // Box2D 3 divides a frame into four substeps, and applies damping and then gravity in each.
    const substeps = (v) => [1, 2, 3, 4].reduce((u) => u / (1 + 2 / 240) - 24 / 240, v);
    for (const [name, fps, vy] of [
      ['box2d3', 60, substeps(12)],
      ['godot4_rigid', 60, 12 * (1 - 2 / 60) - 24 / 60],
      ['unity', 50, (12 - 24 / 50) * (1 - 2 / 50)],
      ['unity2d', 50, (12 - 24 / 50) / (1 + 2 / 50)],
    ]) {
      const { engine } = await jump({ ...JUMP, engine: { name, damping: 2 } });
      assertLike([engine.fps, engine.frames[1].vy], [fps, vy], undefined, name);
    }
  });

  it('reports a peak that is lower than designed, and corrects the launch', async () => {
    const { engine } = await jump({ height: 4, apex_time: 0.4, engine: 'semi_implicit_euler' });
    assertLike(engine, { peak: 3.833333, calibrated: { initial_velocity: 20.416667 } });
  });

  it('holds Celeste\'s jump for twelve frames, not thirteen', async () => {
    const reply = await jump({
      gravity: 900, initial_velocity: 105, hold_time: 0.2, max_fall_speed: 160,
      apex_hang: { speed: 40, gravity_multiplier: 0.5 }, engine: 'semi_implicit_euler',
    });
    assertLike(reply, { height: 28.013889, apex_time: 0.361111, engine: { peak: 26.75 } });
  });

  it('steps the per-frame constants of Super Mario Bros', async () => {
    const reply = await jump({
      gravity: 0.125, initial_velocity: 4, fall_multiplier: 3.5, fps: 1, engine: 'explicit_euler',
    });
    assertLike(reply, { height: 64, engine: { peak: 66 } });
  });

  it('leaves the rest of the reply on the exact curve', async () => {
    const { engine, ...rest } = await jump({ ...JUMP, engine: 'matter' });
    assert.equal(engine.name, 'matter');
    assert.deepEqual(rest, await jump(JUMP));
  });

  it('uses y_axis for frames and constants, and the engine\'s axis for settings', async () => {
    const down = { ...JUMP, y_axis: 'down', origin: [10, 20], horizontal_speed: 6 };
    const { engine } = await jump({ ...down, engine: 'box2d' });
    assertLike(engine, {
      peak: 2.9,
      calibrated: { initial_velocity: -12.2, gravity: 24 },
      settings: { 'linearVelocity.y': 12.2, 'gravity.y': -24 },
    });
    assertLike(engine.frames[1], { t: 1 / 60, x: 10.1, y: 20 - 11.6 / 60, vy: -11.6 });
    const plain = await jump({ ...down, engine: 'verlet' });
    assertLike(plain.engine.settings, { initial_velocity: -12, gravity: 24, dt: 1 / 60 });
  });

  it('converts settings to the units of GameMaker, Unreal and Unity', async () => {
    for (const [engine, settings] of Object.entries({
      gamemaker: { vspeed: -12.2 / 60, gravity: 24 / 3600, gamespeed_fps: 60 },
      unreal_character: { JumpZVelocity: 12, GravityScale: 24 / 980 },
      unity: { 'linearVelocity.y': 12.24, 'Physics.gravity.y': -24, 'Time.fixedDeltaTime': 0.02 },
    })) {
      assertLike((await jump({ ...JUMP, engine })).engine.settings, settings, 1e-10, engine);
    }
  });

  it('steps the engine at fps even with frame_times, or with frames off', async () => {
    const uneven = await jump({ ...JUMP, frame_times: [0.1, 0.2], fps: 30, engine: 'box2d' });
    assertLike(uneven.engine, { fps: 30, peak: 2.8 });
    const { engine } = await jump({ ...JUMP, frames: false, engine: 'box2d' });
    assertLike(engine, { peak: 2.9, frames: undefined });
  });

  it('warns when a jump exceeds the speed cap, and gives the smallest divisor', async () => {
    for (const [engine, peak] of [['box2d', 7.0], ['rapier', 67.5]]) {
      const request = { height: 96, apex_time: 0.4, engine };
      const reply = await jump(request);
      assertLike(reply.engine, { peak, calibrated: undefined, settings: undefined }, 0.05);
      assert.deepEqual(codes(reply), ['speed_clamped']);
      // The warning gives a factor to divide all lengths by. That factor must remove the warning,
      // and one that is 1% smaller must not.
      const factor = rescaleFactor(reply);
      assert.deepEqual(codes(await jump(rescaled(request, factor))), []);
      assert.equal((await jump(rescaled(request, factor * 0.99))).warnings.length, 1);
    }
  });

  it('keeps the calibration when only the fall reaches the speed cap', async () => {
    const request = { height: 20, apex_time: 0.5, fall_multiplier: 4, engine: 'box2d' };
    const reply = await jump(request);
    assert.deepEqual(codes(reply), ['flight_clamped']);
    assertLike(reply.engine.calibrated.peak, 20);
    assertLike(reply.engine.frames.at(-1).vy, -120);
    assert.deepEqual(codes(await jump(rescaled(request, rescaleFactor(reply)))), []);
  });

  it('refuses unknown engines and values that an engine cannot use', async () => {
    const damped = (name, damping) => ({ engine: { name, damping } });
    for (const [fields, code, field, detail = /./] of [
      [{ engine: 'box2e' }, 'invalid', /^engine/, /box2d/],
      [{ engine: { damping: 1 } }, 'missing', 'engine.name'],
      [{ engine: { name: 'box2d', dampng: 1 } }, 'unknown_field', 'engine.dampng', /damping/],
      [damped('box2d', -1), 'invalid', 'engine.damping'],
      [damped('verlet', 0.1), 'conflict', 'engine.damping', /no damping/],
      [damped('chipmunk', 1.5), 'invalid', 'engine.damping', /0 to 1/],
      [damped('phaser_arcade', 200), 'invalid', 'engine.damping', /0 to 1/],
      [damped('chipmunk', 0), 'infeasible', 'engine.damping', /raise it/],
      [damped('cannon', 1), 'infeasible', 'engine.damping', /lower it$/],
      [damped('godot3_rigid', 60), 'infeasible', 'engine.damping', /raise fps/],
      [{ engine: 'godot3_rigid', fps: 59.94 }, 'infeasible', 'fps', /nearest fps is 60$/],
      [{ engine: 'box2d', apex_time: 1000, frames: false }, 'limit', 'fps', /100000 frames/],
    ]) {
      assertProblem(await service.post('/jump', { ...JUMP, ...fields }), { code, field, detail });
    }
  });

  it('counts the engine\'s frames and steps against the limits of the request', async () => {
    const longJump = { height: 3, apex_time: 3, fps: 10000 };
    assert.equal((await jump(longJump)).frames.length, 60001);
    assertProblem(await service.post('/jump', { ...longJump, engine: 'verlet' }),
      { code: 'limit' });

    const replies = await jump(Array(200).fill({ ...longJump, frames: false, engine: 'verlet' }));
    assertLike(replies[0].engine.peak, 3);
    assertLike(replies.at(-1), { code: 'limit', detail: /solver steps/ });
  });
});
