// Counts what happens in a random test, so that the test can show that it was not an idle one.
import assert from 'node:assert/strict';

export class Tally {
  counts = new Map();

  /** Adds to the count of `name`. `amount` may be a condition, which counts as 1 if it holds. */
  add(name, amount = 1) {
    this.counts.set(name, (this.counts.get(name) ?? 0) + Number(amount));
  }

  /** Prints the counts that `least` names, and asserts that each is at least `scale` times that. */
  assertAtLeast(test, least, scale) {
    const counts = Object.keys(least).map((name) => [name, this.counts.get(name) ?? 0]);
    test.diagnostic(counts.map((pair) => pair.join(' ')).join(', '));
    for (const [name, count] of counts) {
      assert.ok(count >= least[name] * scale, `only ${count} of "${name}"`);
    }
  }
}
