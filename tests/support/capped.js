// Starts the service with limits on its memory and CPU time, and checks its peak memory use. It
// works only on Linux.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { binary, launch } from './service.js';

/**
 * Shell commands that limit the data segment to 512 MiB and the CPU time to 120 seconds. A
 * sanitizer build gets no limits, because it needs terabytes of address space and several times the
 * memory and time.
 */
const ULIMITS = process.env.SANITIZED ? '' : `ulimit -d ${512 << 10} && ulimit -t 120 && `;

/** Starts a limited service with one thread. Resolves to what `launch` does, plus `assertPeak`. */
export async function startCapped() {
  const service = await launch('sh', ['-c', `${ULIMITS}exec "$0" --port 0 --threads 1`, binary]);

  /**
   * Returns the peak resident memory of the process in MiB, and fails if that is 256 or more. It
   * never fails for a sanitizer build.
   */
  function assertPeak() {
    const status = readFileSync(`/proc/${service.child.pid}/status`, 'utf8');
    const peak = Math.ceil(/VmHWM:\s*(\d+)/.exec(status)[1] / 1024);
    assert.ok(peak < 256 || !ULIMITS, `the peak was ${peak} MiB`);
    return peak;
  }
  return { ...service, assertPeak };
}
