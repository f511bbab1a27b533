// Starts the real binary on a free loopback port, for tests, benchmarks and conformance runs.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const binary = process.env.ARCD_BINARY ?? `${root}build/arcd`;

/** The environment without anything that would configure arcd. */
export const cleanEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(ARCD_|PORT$)/.test(name)),
);

/** Runs a program that announces "listening on URL" on stderr. */
export async function launch(command, args, options = {}) {
  const child = spawn(command, args, { ...options, env: { ...cleanEnvironment, ...options.env } });
  const killAtExit = () => child.kill('SIGKILL');
  process.once('exit', killAtExit);
  const exited = once(child, 'close').finally(() => process.off('exit', killAtExit));
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));

  const url = await new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => {
      output.stderr += text;
      const announced = /listening on (\S+)\n/.exec(output.stderr);
      if (announced) resolve(announced[1]);
    });
    exited.then(() => reject(new Error(`${command} ended early: ${output.stderr}`)), reject);
  });

  /** Resolves to { status, headers, text, body }, where body is the parsed JSON, if it is JSON. */
  async function send(path, init) {
    const response = await fetch(url + path, init);
    const text = await response.text();
    const isJson = text && response.headers.get('content-type')?.includes('json');
    const { status, headers } = response;
    return { status, headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  /** Strings and bytes go as they are, anything else as JSON. */
  function post(path, request, headers) {
    const isRaw = typeof request === 'string' || request instanceof Uint8Array;
    return send(path, { method: 'POST', headers, body: isRaw ? request : JSON.stringify(request) });
  }

  /** The body of a reply that must be a 200. */
  async function solve(path, request) {
    const reply = await post(path, request);
    if (reply.status !== 200) throw new Error(`${path} gave ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  /** Sends SIGTERM. Fails unless the exit is clean, so a sanitizer's report fails it too. */
  async function stop() {
    child.kill('SIGTERM');
    const [code, signal] = await exited;
    if (code !== 0) throw new Error(`${command} ended with ${code ?? signal}: ${output.stderr}`);
  }

  return { url, port: Number(new URL(url).port), child, output, exited, send, post, solve, stop };
}

export function startService(flags = [], options = {}) {
  return launch(binary, ['--port', '0', ...flags], options);
}

/** Runs a one-shot command and returns { status, stdout, stderr }. */
export function runArcd(args, options = {}) {
  const env = { ...cleanEnvironment, ...options.env };
  const defaults = { encoding: 'utf8', maxBuffer: 1 << 28, timeout: 120_000 };
  return spawnSync(binary, args, { ...defaults, ...options, env });
}
