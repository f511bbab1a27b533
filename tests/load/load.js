// Drives wrk with the requests of mix.lua.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { root } from '../support/service.js';
import { readMetrics } from '../support/socket.js';

/** Returns how many requests the service has finished, by status. */
async function countByStatus(service) {
  const counts = {};
  for (const [name, count] of await readMetrics(service)) {
    const status = /status="(\d+)"/.exec(name)?.[1];
    if (status) counts[status] = (counts[status] ?? 0) + count;
  }
  return counts;
}

/**
 * Runs wrk for two seconds at a time, at least once, until the service has finished `total`
 * requests since it started. Returns the counts by status.
 */
export async function loadUntil(service, total) {
  const levels = `${root}tests/fixtures/levels`;
  const script = ['-s', `${root}tests/load/mix.lua`, service.url, '--', levels];
  for (let finished = 0; finished < total;) {
    const { stdout } = await promisify(execFile)('wrk', ['-t1', '-c32', '-d2s', ...script]);
    assert.match(stdout, /[1-9]\d* requests in/);
    finished = Object.values(await countByStatus(service)).reduce((sum, count) => sum + count, 0);
  }
  const counts = await countByStatus(service);
  for (const status of [200, 204, 400, 404, 405, 413, 422]) {
    assert.ok(counts[status], `no request got a ${status}`);
  }
  return counts;
}
