// Checks jumps that use feel options, such as apex hang and a jump cut, in the real engines. Each
// jump runs with arcd's calibrated settings and the script of script.js.
import assert from 'node:assert/strict';
import { TOLERANCE } from './measure.js';

/** Each jump's `tap` is the `release` field to use when the button is released early. */
const JUMPS = [
  {
    height: 3.2, apex_time: 0.38, horizontal_speed: 6, fall_multiplier: 1.8, max_fall_speed: 16,
    apex_hang: { speed: 2.5, gravity_multiplier: 0.5 }, min_height: 1, tap: { time: 0 },
  },
  {
    height: 2, apex_time: 0.45, horizontal_speed: -4, hold_time: 0.15, fall_time: 0.3,
    tap: { time: 0.1, velocity_multiplier: 0.5 },
  },
  { height: 4, apex_time: 0.5, horizontal_speed: 3, tap: { time: 0.07, gravity_multiplier: 3 } },
];

/**
 * Four /jump requests for each jump: held and tapped, each with and without a second jump. The
 * second jump peaks above the first.
 */
export const FEEL_REQUESTS = JUMPS.flatMap(({ tap, ...jump }) => [
  jump,
  { ...jump, release: tap },
  { ...jump, events: [{ time: 1.2 * jump.apex_time, height: 0.6 * jump.height, press: true }] },
  { ...jump, release: tap, events: [{ time: 0.3, height: jump.height, press: true }] },
]);

/**
 * Simulates a request in the driver's engine, and returns the error of its peak as a fraction of
 * the exact peak. Fails if that exceeds the tolerance, or if the landing is over a frame off.
 */
export async function compareFeel(service, driver, request) {
  const { apex, end, warnings, engine } = await service.solve('/jump', request);
  assert.deepEqual(warnings, []);
  const frames = driver.simulate(engine.settings, 0, Math.ceil(2 * end.t * request.fps)).frames
    .map(([x, y]) => [x, driver.up * y]);
  const peakError = Math.abs(Math.max(...frames.map(([, y]) => y)) / apex.y - 1);
  assert.ok(peakError <= TOLERANCE, `the peak is off by ${peakError.toExponential(1)}`);

  const landing = frames.findIndex(([, y], i) => i > 0 && y <= 0);
  const frameDistance = Math.abs(frames[landing][0] - frames[landing - 1][0]);
  const landingError = Math.abs(frames[landing][0] - end.x);
  assert.ok(landingError <= frameDistance + TOLERANCE * request.height,
    `it lands ${landingError / frameDistance} frames off`);
  return peakError;
}
