// Helpers for the shipping tests. Run those with `make test-shipping`, which provides their tools
// and namespaces.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanEnvironment, root } from '../support/service.js';
import { assertLike } from '../support/suite.js';

export const JUMP = { height: 3, apex_time: 0.5, fps: 30 };
/** The expected reply to JUMP, from v = 2h/t and g = -2h/t². */
export const JUMP_REPLY = { initial_velocity: 12, gravity: -24, frames: { length: 31 } };

/** Returns the path of a program that the Makefile has installed for these tests. */
export const tool = (name) => `${process.env.SHIPPING_TOOLS}/${name}`;
/** Returns the text of a file, given its path from the repository's root. */
export const readSource = (path) => readFileSync(root + path, 'utf8');

/** Runs a command and returns its stdout. Throws if the command fails. */
export function run(command, args, options = {}) {
  const defaults = { encoding: 'utf8', stdio: 'pipe', env: cleanEnvironment };
  return execFileSync(command, args, { ...defaults, ...options });
}

/** Creates a temporary folder outside the checkout, which is removed when the process exits. */
export function scratchFolder() {
  const folder = mkdtempSync(`${tmpdir()}/arcd-`);
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Returns `count` unused TCP ports, for programs that cannot pick their own with port 0. */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/**
 * Retries `condition` until it returns a truthy value without throwing. Fails after a minute, with
 * the text from `explain` in the error.
 */
export async function until(condition, explain = () => '') {
  let failure = 'it stayed false';
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
    try {
      if (await condition()) return;
    } catch (error) {
      failure = error.message;
    }
  }
  throw new Error(`waited in vain for ${condition}: ${failure}\n${explain()}`);
}

/**
 * Starts a server other than arcd. Returns an object with its stderr as `log`, and `stop(signal)`.
 */
export function startDaemon(command, args) {
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'close');
  const daemon = { log: '', stop: (signal) => child.kill(signal) && exited };
  child.stderr.on('data', (text) => (daemon.log += text));
  return daemon;
}

/** Checks that the service solves a jump and a bounce. */
export async function assertServesBoth(service) {
  assertLike(await service.solve('/jump', JUMP), JUMP_REPLY);
  const thrown = { horizontal_speed: 5, distance: 20, gravity: 9.8, start_height: 1.5 };
  assertLike(await service.solve('/bounce', thrown), { duration: 4, end: { x: 20, y: 0 } });
}
