import assert from 'node:assert/strict';
import { it } from 'node:test';
import { memory, untilInFlight, untilMetric } from '../support/socket.js';
import { withService } from '../support/suite.js';
import { loadUntil } from './load.js';

// MiB. The allocator's own drift fits in it; a leak of 4 bytes a request does not.
const SLACK = 3;

withService('a million good and bad requests', (service) => {
  /** The least of a few readings, as the allocator gives memory back only now and then. */
  async function settledMemory(total) {
    const readings = [];
    while (readings.length < 3) {
      await loadUntil(service, total);
      await untilInFlight(service, 0);
      readings.push(memory(service));
    }
    return Math.min(...readings);
  }

  it('leave the memory where it was after the warm-up', async (t) => {
    const warm = await settledMemory(100_000);
    const before = Object.values(await loadUntil(service, 1)).reduce((sum, count) => sum + count);
    const counts = await loadUntil(service, before + 1_000_000);
    const last = await settledMemory(1);
    t.diagnostic(`${warm.toFixed(1)} MiB, then ${last.toFixed(1)} MiB; ${JSON.stringify(counts)}`);
    assert.ok(last < warm + SLACK);
    await untilMetric(service, 'arcd_body_bytes', 0);
  });
}, ['--threads', '2']);
