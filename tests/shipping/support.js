// What the shipping tests share. They run through `make test-shipping`, which sets up the rest.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanEnvironment, root } from '../support/service.js';
import { assertLike } from '../support/suite.js';

export const JUMP = { height: 3, apex_time: 0.5, fps: 30 };
/** v = 2h/t and g = -2h/t². */
export const JUMP_REPLY = { initial_velocity: 12, gravity: -24, frames: { length: 31 } };

export const tool = (name) => `${process.env.SHIPPING_TOOLS}/${name}`;
export const readSource = (path) => readFileSync(root + path, 'utf8');

/** The output of a command that must succeed. */
export function run(command, args, options = {}) {
  const defaults = { encoding: 'utf8', stdio: 'pipe', env: cleanEnvironment };
  return execFileSync(command, args, { ...defaults, ...options });
}

/** A folder outside the checkout, removed at exit. */
export function scratchFolder() {
  const folder = mkdtempSync(`${tmpdir()}/arcd-`);
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** For programs that cannot take port 0. */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Waits until `condition` gives something true without throwing. */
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

/** Starts a server that is not arcd. */
export function startDaemon(command, args) {
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'close');
  const daemon = { log: '', stop: (signal) => child.kill(signal) && exited };
  child.stderr.on('data', (text) => (daemon.log += text));
  return daemon;
}

export async function assertServesBoth(service) {
  assertLike(await service.solve('/jump', JUMP), JUMP_REPLY);
  const thrown = { horizontal_speed: 5, distance: 20, gravity: 9.8, start_height: 1.5 };
  assertLike(await service.solve('/bounce', thrown), { duration: 4, end: { x: 20, y: 0 } });
}
