// Checks arcd's engine presets against the real engines. It asks arcd about jumps and throws,
// simulates them in each engine, and prints a table of the errors. It also writes traces.jsonl to
// the workspace, for `make conformance-record`.
//
// Each engine has a driver, which is an object with these members:
//   preset            the name of the engine's preset in arcd
//   up                the sign of upward on the engine's y axis
//   damping           a damping value other than the default, if the engine has damping
//   textbookSettings  ({ g, v0, fps, damping }) => uncalibrated settings, made without arcd
//   simulate          (settings, horizontal speed, frame count) => { version, frames },
//                     where each frame is [x, y, vy]
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { startService } from '../support/service.js';
import { compareFeel, FEEL_REQUESTS } from './feel.js';
import { libraryDrivers } from './libraries.js';
import { frameError, rescaled, rescaleFactor, TOLERANCE } from './measure.js';
import { programDrivers, workspace } from './programs.js';
import {
  compareRebounds, compareShots, compareShots3D, SCENES, SHOTS, SHOTS_3D,
} from './throws.js';

const FRAME_RATES = [30, 60, 144];
const JUMPS = [
  { height: 3, apex_time: 0.5 },
  { height: 1.3, apex_time: 0.37, horizontal_speed: -4 },
  { height: 96, apex_time: 0.4, horizontal_speed: 150 }, // in pixels
  { height: 4000, apex_time: 0.45, horizontal_speed: 12000 }, // over every speed cap on both axes
];
/** This jump is so slow at its apex that Godot would put the body to sleep there. */
const FLOATY_JUMP = { height: 3, apex_time: 1.2, horizontal_speed: 0.5, fps: 50 };
const SAMPLE_COUNT = 4;

// The engines block this process for longer than the service keeps an idle connection by default.
const service = await startService(['--timeout', '600']);
const solveJump = (request) => service.solve('/jump', { ...request, decimals: 12 });

/**
 * Simulates `count` frames in the driver's engine, and returns them with y up. A setting that is
 * undefined keeps the engine's default.
 */
function simulate(driver, settings, request, count) {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const { frames }
    = driver.simulate(Object.fromEntries(given), request.horizontal_speed ?? 0, count);
  assert.equal(frames.length, count, 'the engine gave the wrong number of frames');
  return frames.map(([x, y, vy]) => [x, driver.up * y, driver.up * vy]);
}

function simulateTextbook(driver, g, v0, request, count) {
  const { fps, engine: { damping } } = request;
  return simulate(driver, driver.textbookSettings({ g, v0, fps, damping }), request, count);
}

const peakOf = (frames) => Math.max(...frames.map(([, y]) => y));
const frameCountOf = (request) => Math.ceil(2 * request.apex_time * request.fps);

function assertInTolerance(error, what) {
  assert.ok(error <= TOLERANCE, `${what}: off by ${error.toExponential(1)}`);
  return error;
}

/** Checks that the reply's calibrated settings reach the requested height. Returns the error. */
function checkSettings(driver, request, { engine }) {
  const peak = peakOf(simulate(driver, engine.settings, request, frameCountOf(request)));
  return assertInTolerance(Math.abs(peak / request.height - 1), 'calibrated peak');
}

/**
 * Checks a jump that exceeds the engine's speed cap. The jump must work at the scale that the
 * warning suggests, and fall short at its original scale. Returns the error of the scaled peak.
 */
async function checkClamped(driver, request, reply) {
  assert.deepEqual(reply.warnings.map(({ code }) => code), ['speed_clamped']);
  let factor = rescaleFactor(reply);
  // Calibration raises the horizontal speed to make up for damping. That can exceed the cap again,
  // and then a second factor is needed.
  const first = await solveJump(rescaled(request, factor));
  if (first.warnings.length > 0) {
    assert.deepEqual(first.warnings.map(({ code }) => code), ['partly_calibrated']);
    checkSettings(driver, rescaled(request, factor), first);
    factor *= rescaleFactor(first);
  }
  const smaller = rescaled(request, factor);
  const smallerReply = await solveJump(smaller);
  assert.deepEqual(smallerReply.warnings, []);

  const { gravity, initial_velocity: v0 } = smallerReply.engine.calibrated;
  const frames
    = simulateTextbook(driver, -gravity * factor, v0 * factor, request, frameCountOf(request));
  assert.ok(peakOf(frames) < request.height * (1 - TOLERANCE), 'the engine has no such cap');
  return checkSettings(driver, smaller, smallerReply);
}

/** Picks a few evenly spaced frames, ending with the last, and rounds them for the trace. */
function sampleFrames(frames) {
  const indices = Array.from({ length: SAMPLE_COUNT },
    (_, i) => Math.ceil((i + 1) * (frames.length - 1) / SAMPLE_COUNT));
  return Object.fromEntries(indices.map((index) => [index, frames[index].map(roundToFloat)]));
}

const roundToFloat = (value) => Number(value.toPrecision(8));

/**
 * Compares one jump with the engine, both with textbook constants and with calibrated settings.
 * Returns the two errors and the trace to record.
 */
async function compareJump(driver, request) {
  const reply = await solveJump(request);
  const { height, apex_time: time } = request;
  const count = reply.engine.frames.length;
  const frames
    = simulateTextbook(driver, 2 * height / time ** 2, 2 * height / time, request, count);
  const { settings } = reply.engine;
  assertInTolerance(Math.abs(peakOf(frames) - reply.engine.peak) / height, 'peak');
  return {
    frameError: assertInTolerance(frameError(reply, frames), 'frames'),
    peakError: await (settings ? checkSettings : checkClamped)(driver, request, reply),
    trace: { request, peak: roundToFloat(peakOf(frames)), frames: sampleFrames(frames), settings },
  };
}

/**
 * Checks that the driver rejects an unknown setting, and that changing any of arcd's settings
 * changes the motion. Together these show that arcd names the settings correctly.
 */
async function checkSettingNames(driver) {
  const request = { ...FLOATY_JUMP, engine: { name: driver.preset, damping: driver.damping } };
  const reply = await solveJump(request);
  const { settings } = reply.engine;
  const simulateWith = (change) =>
    simulate(driver, { ...settings, ...change }, request, frameCountOf(request));
  checkSettings(driver, request, reply);
  for (const name of ['gravitas.y', 'physics/2d/gravitas']) {
    assert.throws(() => simulateWith({ [name]: 1 }), /unknown setting/);
  }
  const baseline = simulateWith({});
  for (const [name, value] of Object.entries(settings)) {
    const changed = simulateWith({ [name]: typeof value === 'boolean' ? !value : value / 2 });
    assert.notDeepEqual(changed, baseline, `the setting ${name} has no effect`);
  }
}

const failures = [];

/** Returns the result of `check`. If it throws, records the failure and returns undefined. */
async function recordFailure(what, check) {
  try {
    return await check();
  } catch (error) {
    failures.push(`${what}: ${error.message}`);
  }
}

function printRow(...cells) {
  console.log(`| ${cells.map((cell, i) => String(cell).padEnd(i ? 7 : 16)).join(' | ')} |`);
}

/** Runs `check` on each case, and returns two table cells: "passed/total" and the largest error. */
async function runCases(cases, check) {
  const errors = [];
  for (const testCase of cases) {
    errors.push(await recordFailure(JSON.stringify(testCase), () => check(testCase)));
  }
  const passed = errors.filter((error) => error !== undefined);
  return [`${passed.length}/${cases.length}`, Math.max(...passed).toExponential(1)];
}

function checkShots(driver) {
  const engine = { name: driver.preset, damping: driver.damping };
  return runCases(SHOTS.flatMap((shot) => FRAME_RATES.map((fps) => ({ ...shot, fps, engine }))),
    (request) => compareShots(service, driver, request));
}

function checkFeel(driver) {
  const requests = [...new Set([undefined, driver.damping])].flatMap((damping) =>
    FEEL_REQUESTS.flatMap((request) =>
      FRAME_RATES.map((fps) => ({ ...request, fps, engine: { name: driver.preset, damping } }))));
  return runCases(requests, (request) => compareFeel(service, driver, request));
}

/** Runs every check for one engine, prints its row of the table, and returns its trace lines. */
async function checkDriver(driver) {
  const { preset: name } = driver;
  const { version } = driver.simulate({}, 0, 1);
  await recordFailure(name, () => checkSettingNames(driver));
  const requests = [...new Set([undefined, driver.damping])].flatMap((damping) =>
    JUMPS.flatMap((jump) =>
      FRAME_RATES.map((fps) => ({ ...jump, fps, engine: { name, damping } }))));
  const results = [];
  for (const request of requests) {
    const result = await recordFailure(JSON.stringify(request), () => compareJump(driver, request));
    if (result) results.push(result);
  }
  const maxOf = (key) => Math.max(...results.map((result) => result[key])).toExponential(1);
  const clamped = results.filter(({ trace }) => !trace.settings).length;
  printRow(name, version, `${results.length}/${requests.length}`, clamped, maxOf('frameError'),
    maxOf('peakError'), ...await checkFeel(driver), ...await checkShots(driver));
  return results.map(({ trace }) => JSON.stringify({ version, ...trace }));
}

printRow('preset', 'version', 'passed', 'clamped', 'frames', 'peak', 'feels', 'miss', 'shots',
  'miss');
printRow(...Array(10).fill('---'));
const traces = [];
for (const driver of [...programDrivers, ...libraryDrivers]) {
  traces.push(...await checkDriver(driver));
}

console.log();
printRow('/throw in Box2D', 'passed', 'gap');
printRow(...Array(3).fill('---'));
for (const [name, scene] of Object.entries(SCENES)) {
  const check = (restitution) => compareRebounds(service, scene, restitution);
  printRow(name, ...await runCases([0.3, 0.5, 0.8], check));
}

console.log();
printRow('3D shots in cannon-es', 'passed', 'miss');
printRow(...Array(3).fill('---'));
for (const [name, wind] of [['still air', undefined], ['wind', [-2, 1.5, 3]]]) {
  const requests = SHOTS_3D.flatMap((shot) => FRAME_RATES.flatMap((fps) =>
    [undefined, 0, 0.4].map((damping) =>
      ({ ...shot, wind, fps, engine: { name: 'cannon', damping } }))));
  printRow(name, ...await runCases(requests, (request) => compareShots3D(service, request)));
}
await service.stop();

writeFileSync(`${workspace}/traces.jsonl`, `${traces.join('\n')}\n`);
for (const failure of failures) console.error(`FAILED ${failure}`);
process.exitCode = failures.length > 0 ? 1 : 0;
