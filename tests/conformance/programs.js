// Drivers for the engines that run as separate programs: Box2D 2, Chipmunk and Godot 3. run.js
// describes the members of a driver.
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { root } from '../support/service.js';
import { splitSettings } from './script.js';

/** The folder that holds the compiled programs and the files that a run writes. */
export const workspace = process.env.CONFORMANCE ?? `${root}build/conformance`;

/**
 * Runs an engine's program, and returns { version, frames }. The output lines that start with "> "
 * hold the version and then the frames. Other lines are the engine's own messages.
 */
function runEngine(command, args, env) {
  const options = { encoding: 'utf8', stdio: 'pipe', timeout: 20_000 };
  const output = execFileSync(command, args, { ...options, env: { ...process.env, ...env } });
  const [version, ...rows] = output.match(/(?<=^> ).*/gm);
  return { version, frames: rows.map((row) => row.split(' ').map(Number)) };
}

/** Returns a driver's `simulate` function for an engine that native.cpp links. */
const nativeSimulator = (name) => (settings, vx, count) => {
  const pairs = Object.entries(settings).map(([key, value]) => `${key}=${Number(value)}`);
  return runEngine(`${workspace}/native`, [name, count, vx, ...pairs]);
};

const godotProject = `${workspace}/godot`;
cpSync(`${root}tests/conformance/godot`, godotProject, { recursive: true });

/** Returns a driver's `simulate` function for a RigidBody2D, or else for a KinematicBody2D. */
const godotSimulator = (rigid) => (allSettings, vx, count) => {
  const [settings, feel] = splitSettings(allSettings);
  const lines = Object.entries(settings)
    .filter(([name]) => name.includes('/'))
    .map(([name, value]) => name.replace(/^(.*?)\/(.*)/, `[$1]\n$2=${value}`));
  writeFileSync(`${godotProject}/project.godot`, ['config_version=4', ...lines, ''].join('\n'));
  const job = { rigid, settings, feel, horizontal_speed: vx, frames: count };
  writeFileSync(`${godotProject}/job.json`, JSON.stringify(job));

  // --fixed-fps only stops Godot from waiting for real time. Physics still steps at the project's
  // rate.
  const args = ['--path', godotProject, '--fixed-fps', '240', '--script', 'simulate.gd'];
  return runEngine('godot3-server', args, { HOME: godotProject });
};

export const programDrivers = [
  {
    preset: 'box2d',
    up: 1,
    damping: 0.8,
    textbookSettings: ({ g, v0, fps, damping }) => ({
      'gravity.y': -g, 'linearVelocity.y': v0, 'linearDamping': damping, 'timeStep': 1 / fps,
    }),
    simulate: nativeSimulator('box2d'),
  },
  {
    preset: 'chipmunk',
    up: 1,
    damping: 0.6,
    textbookSettings: ({ g, v0, fps, damping }) => ({
      'gravity.y': -g, 'velocity.y': v0, damping, 'dt': 1 / fps,
    }),
    simulate: nativeSimulator('chipmunk'),
  },
  {
    preset: 'godot3_rigid',
    up: -1,
    damping: 0.8,
    textbookSettings: ({ g, v0, fps, damping }) => ({
      'physics/2d/default_gravity': g,
      'physics/2d/default_linear_damp': damping,
      'physics/common/physics_fps': fps,
      'linear_velocity.y': -v0,
      'can_sleep': false,
    }),
    simulate: godotSimulator(true),
  },
  {
    preset: 'godot3_kinematic',
    up: -1,
    textbookSettings: ({ g, v0, fps }) => ({
      'gravity': g, 'velocity.y': -v0, 'physics/common/physics_fps': fps,
    }),
    simulate: godotSimulator(false),
  },
];
