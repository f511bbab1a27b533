// Generates seeded random values with Mulberry32, so that every run tests the same inputs.

/**
 * Returns a random generator for the integer `seed`, with these functions:
 *   below(count)               an integer from 0 to count - 1
 *   between(low, high)         a number from low up to, but not including, high
 *   chance(probability)        true with that probability
 *   pick(list)                 one item of the list
 *   maybe(value, probability)  the value with that probability (default 0.5), or else undefined
 */
export function seeded(seed) {
  function nextUint32() {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (mixed ^ (mixed >>> 14)) >>> 0;
  }
  const below = (count) => nextUint32() % count;
  const between = (low, high) => low + (high - low) * nextUint32() / 2 ** 32;
  const chance = (probability) => between(0, 1) < probability;
  return {
    below,
    between,
    chance,
    pick: (list) => list[below(list.length)],
    maybe: (value, probability = 0.5) => (chance(probability) ? value : undefined),
  };
}

/** Returns the array [make(0), ..., make(count - 1)]. */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
