// Compares /throw's bounces with Box2D's, and checks /aim's calibrated launches in every engine.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { add, length, scale, subtract } from '../support/vectors.js';
import { flyInCannon } from './libraries.js';
import { TOLERANCE } from './measure.js';
import { workspace } from './programs.js';

/**
 * The largest error allowed in a bounce's position, as a fraction of its distance from the start.
 * It allows for the skin of 0.02 units that Box2D keeps between polygons.
 */
const REBOUND_TOLERANCE = 0.01;

const box = (x, y, width, height) =>
  [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
const FLOOR = box(-200, -5, 400, 5);

/**
 * The throws to compare. `normal` is the x component of the normal expected at the first bounce,
 * which confirms that the body hits the intended face.
 */
export const SCENES = {
  floor: { polygons: [FLOOR], velocity: [9, 12], normal: 0 },
  wall: { polygons: [FLOOR, box(20, 0, 5, 40)], velocity: [18, 14], normal: -1 },
  slope: {
    polygons: [FLOOR, [[-10, 0], [-10, 45], [98, 0]]],
    origin: [0, 48],
    velocity: [5, 6],
    normal: 5 / 13,
  },
  ramp: {
    polygons: [FLOOR, [[12, 0], [52, 30], [52, 0]]],
    velocity: [14, 12],
    normal: -0.6,
  },
};

/**
 * Returns the largest relative distance between the first three bounces of /throw and those of
 * Box2D. Fails if it exceeds the tolerance.
 */
export async function compareRebounds(service, scene, restitution) {
  const { polygons, origin = [0, 2], velocity, normal } = scene;
  const [gravity, body] = [10, [0.5, 0.8]];
  const { bounces } = await service.solve('/throw', {
    gravity, restitution, body, origin, velocity, frames: false,
    level: { solids: polygons.map((points) => ({ points })) },
  });
  const input = [gravity, restitution, body, origin, velocity,
    polygons.map((points) => [points.length, points])].flat(4).join(' ');
  const box2dBounces = execFileSync(`${workspace}/rebound`, { input, encoding: 'utf8' })
    .trim().split('\n');
  assert.equal(box2dBounces.length, 3, 'Box2D did not bounce three times');
  assert.ok(Math.abs(bounces[0].normal.x - normal) < 1e-9, 'the first bounce is on the wrong face');
  const maxError = Math.max(...box2dBounces.map((line, i) => {
    const [x, y] = line.split(' ').map(Number);
    return Math.hypot(bounces[i].x - x, bounces[i].y - y)
      / Math.hypot(x - origin[0], y - origin[1]);
  }));
  assert.ok(maxError <= REBOUND_TOLERANCE, `a bounce is off by ${maxError.toExponential(1)}`);
  return maxError;
}

/** The /aim requests to check in each engine. */
export const SHOTS = [
  { target: [20, 0], flight_time: 2 },
  { target: [-12, 3], speed: 16 },
  { target: [9, -4], target_velocity: [-2, 1], flight_time: 0.87 },
];

/**
 * Simulates each solution of an /aim request in the driver's engine, with the reply's settings.
 * Returns the largest miss as a fraction of the target's distance. Fails if it exceeds the
 * tolerance.
 */
export async function compareShots(service, driver, request) {
  const { target: [x, y], target_velocity: [vx, vy] = [0, 0], fps } = request;
  const { solutions } = await service.solve('/aim', { ...request, gravity: 10, frames: false });
  assert.ok(solutions.length > 0, 'there is no solution');
  const maxError = Math.max(...solutions.map(({ duration, engine }) => {
    const frame = Math.round(duration * fps);
    const [realX, realY] = driver.simulate(engine.settings, 0, frame + 1).frames[frame];
    const target = [x + vx * frame / fps, y + vy * frame / fps];
    return Math.hypot(realX - target[0], driver.up * realY - target[1]) / Math.hypot(...target);
  }));
  assert.ok(maxError <= TOLERANCE, `the calibrated shot is off by ${maxError.toExponential(1)}`);
  return maxError;
}

/** The /aim requests with three numbers to check in cannon-es, one for each way to pin a shot. */
export const SHOTS_3D = [
  { target: [12, 5, 16], speed: 20 },
  { target: [10, 0, 0], target_velocity: [0, 0, 5], flight_time: 2 },
  { origin: [3, 1, -2], target: [-9, 2, 7], angle: 55 },
  { up_axis: 'z', origin: [1, 2, 1.5], target: [-8, 14, 0], apex_height: 6 },
  { up_axis: 'z', target: [15, -6, 2], target_velocity: [-1, 2, 0], horizontal_speed: 11 },
  { target: [-4, -3, 25] },
];

/** Does what compareShots does, for a request with three numbers. */
export async function compareShots3D(service, request) {
  const zero = [0, 0, 0];
  const { origin = zero, target_velocity = zero, wind = zero, fps } = request;
  const { solutions } = await service.solve('/aim', { ...request, gravity: 10, frames: false });
  assert.ok(solutions.length > 0, 'there is no solution');
  const maxError = Math.max(...solutions.map(({ duration, engine }) => {
    const frame = Math.round(duration * fps);
    const target = add(request.target, scale(target_velocity, frame / fps));
    const end = flyInCannon(engine.settings, origin, wind, frame);
    return length(subtract(end, target)) / length(subtract(target, origin));
  }));
  assert.ok(maxError <= TOLERANCE, `the calibrated shot is off by ${maxError.toExponential(1)}`);
  return maxError;
}
