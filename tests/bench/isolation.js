// Part of `make bench`: how long light requests wait while a heavy one is being answered. The
// server has one network thread, and all its threads share one CPU.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { longReply, manyCells, manyClasses, manySteps, manyTests } from '../isolation/heavy.js';
import { binary } from '../support/service.js';
import { map, tiles } from '../tiled/maps.js';
import { figure, heading, median, row, startPinned } from './measure.js';

const LIGHT_PATHS = ['/jump?height=3&apex_time=0.5', '/healthz'];
const HEAVY_REQUESTS = {
  'import, 64 long classes': manyClasses,
  'import, 16 million cells': manyCells,
  'batch, every solver step': manySteps,
  'throw, among 600 slopes': manyTests,
  'batch, 1,000 long throws': () => longReply(1000),
};

/** Sends a request on a new connection, and returns the milliseconds until the reply ends. */
async function timeRequest(server, path, body) {
  const start = performance.now();
  const request = http.request(server.url + path, { method: body ? 'POST' : 'GET', agent: false });
  const [reply] = await once(request.end(body), 'response');
  await once(reply.resume(), 'end');
  assert.equal(reply.statusCode, 200, path.slice(0, 40));
  return performance.now() - start;
}

heading('heavy request', 'body, kB', 'its ms', 'light request', 'sent', 'median ms', 'longest ms',
  'heavy / longest');
for (const [name, makeRequest] of Object.entries(HEAVY_REQUESTS)) {
  const [path, text] = makeRequest();
  const body = Buffer.from(text);
  const server = await startPinned(binary, '--port', '0', '--threads', '1');
  for (const light of LIGHT_PATHS) await timeRequest(server, light);

  let heavyTime;
  // Repeats a light request, 10 ms apart, until the heavy one is done. Returns the latencies.
  const probe = async (light) => {
    const waits = [];
    for (; heavyTime === undefined; await sleep(10)) waits.push(await timeRequest(server, light));
    return waits;
  };
  const heavy = timeRequest(server, path, body).then((milliseconds) => (heavyTime = milliseconds));
  const [, ...waits] = await Promise.all([heavy, ...LIGHT_PATHS.map(probe)]);
  for (const [index, latencies] of waits.entries()) {
    const longest = Math.max(...latencies);
    row(name, figure(body.length / 1000), figure(heavyTime),
      `\`${LIGHT_PATHS[index].split('?')[0]}\``,
      ...[latencies.length, median(latencies), longest, heavyTime / longest].map(figure));
  }
  await server.stop();
}

// Measure the overhead of handing a request to a worker thread and back, on an idle server.
const server = await startPinned(binary, '--port', '0', '--threads', '1');
heading('alone, 500 times', 'median ms', '99th percentile ms');
for (const [name, ...request] of [
  ['small `/jump`', LIGHT_PATHS[0]],
  ['import of one cell', '/level', JSON.stringify(map([tiles('Solid', [[1]])]))],
]) {
  const waits = [];
  while (waits.length < 500) waits.push(await timeRequest(server, ...request));
  row(name, figure(median(waits)), figure(waits.sort((a, b) => a - b)[494]));
}
await server.stop();
