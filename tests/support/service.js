// Starts the arcd binary on a free loopback port, for tests, benchmarks and conformance runs.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** The path of the checkout, with a trailing slash. */
export const root = fileURLToPath(new URL('../..', import.meta.url));
/** The path of the binary under test. */
export const binary = process.env.ARCD_BINARY ?? `${root}build/arcd`;

/** This process's environment, without the variables that would configure arcd. */
export const cleanEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(ARCD_|PORT$)/.test(name)),
);

/**
 * Starts a server, and waits until it prints "listening on URL" on stderr. Rejects if it exits
 * first. `options` are those of `spawn`, and `options.env` is added to the clean environment.
 *
 * Resolves to an object with the server's `url` and `port`, the `child` process, its `output` so
 * far as { stdout, stderr }, the promise `exited` of [code, signal], and the functions below. The
 * server is killed if it is still running when this process exits.
 */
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

  /**
   * Fetches `path`, and resolves to { status, headers, text, body }. `body` is the parsed JSON, or
   * undefined if the reply is not JSON.
   */
  async function send(path, init) {
    const response = await fetch(url + path, init);
    const text = await response.text();
    const isJson = text && response.headers.get('content-type')?.includes('json');
    const { status, headers } = response;
    return { status, headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  /** Posts a request, and resolves as `send` does. Anything but a string or bytes goes as JSON. */
  function post(path, request, headers) {
    const isRaw = typeof request === 'string' || request instanceof Uint8Array;
    return send(path, { method: 'POST', headers, body: isRaw ? request : JSON.stringify(request) });
  }

  /** Posts a request, and resolves to the parsed reply. Rejects unless the status is 200. */
  async function solve(path, request) {
    const reply = await post(path, request);
    if (reply.status !== 200) throw new Error(`${path} gave ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  /**
   * Sends SIGTERM and waits for the exit. Rejects unless the exit code is 0, so a sanitizer's
   * report fails the test too.
   */
  async function stop() {
    child.kill('SIGTERM');
    const [code, signal] = await exited;
    if (code !== 0) throw new Error(`${command} ended with ${code ?? signal}: ${output.stderr}`);
  }

  return { url, port: Number(new URL(url).port), child, output, exited, send, post, solve, stop };
}

/** Starts arcd on a free port with extra command-line flags. See `launch` for the result. */
export function startService(flags = [], options = {}) {
  return launch(binary, ['--port', '0', ...flags], options);
}

/**
 * Runs arcd with `args` until it exits, for at most two minutes, and returns { status, stdout,
 * stderr }. `options` are those of `spawnSync`.
 */
export function runArcd(args, options = {}) {
  const env = { ...cleanEnvironment, ...options.env };
  const defaults = { encoding: 'utf8', maxBuffer: 1 << 28, timeout: 120_000 };
  return spawnSync(binary, args, { ...defaults, ...options, env });
}
