// A soak test: the server's memory must not grow over a million requests.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { memory, untilInFlight, untilMetric } from '../support/socket.js';
import { withService } from '../support/suite.js';
import { loadUntil } from './load.js';

// This allows for the allocator's own drift, but not for a leak of 4 bytes per request.
const MAX_GROWTH_MIB = 3;

withService('a million good and bad requests', (service) => {
  /**
   * Returns the minimum of three readings in MiB, because the allocator returns memory to the
   * system only occasionally.
   */
  async function steadyMemory(total) {
    const readings = [];
    while (readings.length < 3) {
      await loadUntil(service, total);
      await untilInFlight(service, 0);
      readings.push(memory(service));
    }
    return Math.min(...readings);
  }

  it('leave the memory where it was after the warm-up', async (t) => {
    const warm = await steadyMemory(100_000);
    const before = Object.values(await loadUntil(service, 1)).reduce((sum, count) => sum + count);
    const counts = await loadUntil(service, before + 1_000_000);
    const last = await steadyMemory(1);
    t.diagnostic(`${warm.toFixed(1)} MiB, then ${last.toFixed(1)} MiB; ${JSON.stringify(counts)}`);
    assert.ok(last < warm + MAX_GROWTH_MIB);
    await untilMetric(service, 'arcd_body_bytes', 0);
  });
}, ['--threads', '2']);
