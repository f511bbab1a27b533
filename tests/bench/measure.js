// Helpers for the benchmarks. They load a server with wrk, measure its CPU time and memory, and
// print Markdown tables. They work only on Linux, because they read /proc.
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { promisify } from 'node:util';
import { launch, root } from '../support/service.js';

/** How many times each measurement is repeated. The median is reported. */
export const rounds = Number(process.env.ROUNDS ?? 5);
/** How long wrk loads the server in one round. */
export const seconds = Number(process.env.SECONDS_EACH ?? 2);

const tempFolder = mkdtempSync(`${tmpdir()}/arcd-bench-`);
process.on('exit', () => rmSync(tempFolder, { recursive: true }));

/** Writes a temporary file, which is removed on exit, and returns its path. */
export function save(name, text) {
  writeFileSync(`${tempFolder}/${name}`, text);
  return `${tempFolder}/${name}`;
}

/** Returns the middle value, or the higher of the two middle values. */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * Returns the program and arguments that run `command` pinned to one CPU. This gives the server and
 * wrk a CPU each, if the machine has two.
 */
const pinToCpu = (cpu, command) =>
  ['taskset', ['-c', `${cpu % availableParallelism()}`, ...command]];

/** Starts a server that is pinned to the first CPU. The caller must stop it. */
export const startPinned = (...command) => launch(...pinToCpu(0, command));

/** Returns the CPU time that all the threads of a server have used so far, in seconds. */
export function cpuSeconds({ child }) {
  const tasks = `/proc/${child.pid}/task`;
  return readdirSync(tasks).reduce(
    (sum, task) => sum + parseInt(readFileSync(`${tasks}/${task}/schedstat`, 'utf8')) / 1e9,
    0,
  );
}

/** Returns a server's resident memory in MiB. `kind` is VmRSS (current) or VmHWM (peak). */
export function mebibytes({ child }, kind) {
  return (
    new RegExp(`${kind}:\\s*(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]
      / 1024
  );
}

/**
 * Sends one request after another for one round, and at least one. This is for requests that may
 * take longer than a round, of which wrk would complete none.
 */
async function measureOneByOne(server, path, body) {
  const [before, started] = [cpuSeconds(server), performance.now()];
  const latencies = [];
  do {
    const sent = performance.now();
    await server.solve(path, body);
    latencies.push((performance.now() - sent) / 1e3);
  } while (performance.now() - started < seconds * 1e3);
  return {
    rate: latencies.length / latencies.reduce((sum, latency) => sum + latency),
    cpu: (cpuSeconds(server) - before) / latencies.length,
    p99: Math.max(...latencies),
  };
}

/** Loads a server with wrk for one round. Throws if any request fails, or if none completes. */
async function measureRound(server, { path, bodies, connections = 32, isSlow }) {
  if (isSlow) return measureOneByOne(server, path, bodies[0]);
  const file = save('requests', bodies.map((body) => JSON.stringify(body)).join('\n'));
  const before = cpuSeconds(server);
  const { stdout } = await promisify(execFile)(
    ...pinToCpu(1, [
      'wrk',
      '-t1',
      `-c${connections}`,
      `-d${seconds}s`,
      '--timeout',
      '60s',
      '-s',
      `${root}tests/bench/requests.lua`,
      server.url + path,
      '--',
      file,
    ]),
  );
  // One more request waits until the server has finished those that wrk left in flight.
  await server.post(path, bodies[0]);
  const run = JSON.parse(stdout.trim().split('\n').at(-1));
  if (run.errors || !run.requests) throw new Error(`wrk failed on ${path}: ${stdout}`);
  return {
    rate: run.requests / run.seconds,
    // The divisor also counts that request, and half a request for each one left in flight.
    cpu: (cpuSeconds(server) - before) / (run.requests + connections / 2 + 1),
    p99: run.p99,
  };
}

/**
 * Measures each [server, workload] in turn, and repeats that for every round. A workload has a
 * `path`, the request `bodies` to cycle through, and optionally a number of `connections`, or
 * `isSlow` to send its first body one request at a time. Returns the
 * medians for each entry: `rate` in requests per second, `cpu` in seconds per request, and
 * `p99`, the 99th percentile of latency in seconds.
 */
export async function compare(entries) {
  const runs = entries.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, entry] of entries.entries()) runs[index].push(await measureRound(...entry));
  }
  const medianOf = (entryRuns, key) => median(entryRuns.map((run) => run[key]));
  return runs.map((entryRuns) => ({
    rate: medianOf(entryRuns, 'rate'),
    cpu: medianOf(entryRuns, 'cpu'),
    p99: medianOf(entryRuns, 'p99'),
  }));
}

/** Formats a number with at most three significant digits. */
export function figure(value) {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** Prints one row of a Markdown table. */
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

/** Starts a Markdown table with the given column headings. */
export function heading(...cells) {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}
