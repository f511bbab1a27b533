// Load from wrk, and what a server spends on it. Linux only, as it reads /proc.
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { promisify } from 'node:util';
import { launch, root } from '../support/service.js';

export const rounds = Number(process.env.ROUNDS ?? 5);
export const seconds = Number(process.env.SECONDS_EACH ?? 2);

const folder = mkdtempSync(`${tmpdir()}/arcd-bench-`);
process.on('exit', () => rmSync(folder, { recursive: true }));

export function save(name, text) {
  writeFileSync(`${folder}/${name}`, text);
  return `${folder}/${name}`;
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** The server and wrk each get a CPU of their own, where there are two. */
const onCpu = (cpu, command) => ['taskset', ['-c', `${cpu % availableParallelism()}`, ...command]];

export const startPinned = (...command) => launch(...onCpu(0, command));

export function cpuSeconds({ child }) {
  const tasks = `/proc/${child.pid}/task`;
  return readdirSync(tasks).reduce(
    (sum, task) => sum + parseInt(readFileSync(`${tasks}/${task}/schedstat`, 'utf8')) / 1e9,
    0,
  );
}

/** `kind` is VmRSS for now, or VmHWM for the peak. */
export function mebibytes({ child }, kind) {
  return (
    new RegExp(`${kind}:\\s*(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]
      / 1024
  );
}

async function load(server, { path, bodies, connections = 32 }) {
  const file = save('requests', bodies.map((body) => JSON.stringify(body)).join('\n'));
  const before = cpuSeconds(server);
  const { stdout } = await promisify(execFile)(
    ...onCpu(1, [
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
  await server.post(path, bodies[0]); // waits out the requests that wrk left behind
  const run = JSON.parse(stdout.trim().split('\n').at(-1));
  if (run.errors || !run.requests) throw new Error(`wrk failed on ${path}: ${stdout}`);
  return {
    rate: run.requests / run.seconds,
    cpu: (cpuSeconds(server) - before) / (run.requests + connections / 2 + 1),
    p99: run.p99,
  };
}

/** Runs each [server, workload] in turn, round after round, and returns the medians of each. */
export async function compare(entries) {
  const runs = entries.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, entry] of entries.entries()) runs[index].push(await load(...entry));
  }
  const medianOf = (own, key) => median(own.map((run) => run[key]));
  return runs.map((own) => ({
    rate: medianOf(own, 'rate'),
    cpu: medianOf(own, 'cpu'),
    p99: medianOf(own, 'p99'),
  }));
}

export function figure(value) {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function heading(...cells) {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}
