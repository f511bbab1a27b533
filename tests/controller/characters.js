// Generates seeded random characters, one for each combination of the features that a controller
// can have.
import { times } from '../support/random.js';

/** The ways in which releasing the jump button can cut a jump short. */
const JUMP_CUTS = [
  () => ({}),
  (random, { height }, speed) => (random.chance(0.5)
    ? { min_height: height * random.pick([0, 0.01, random.between(0, 0.1)]) }
    : { release: { max_speed: speed * random.between(0, 0.5) } }),
  (random) => ({ release: { velocity_multiplier: random.pick([0, 0.5, random.between(0, 1)]) } }),
  (random) => ({ release: { gravity_multiplier: random.pick([3, random.between(0.5, 4)]) } }),
];

/** The kinds of horizontal acceleration. */
const RUN_OPTIONS = [
  () => ({}),
  (random, speed) => ({
    acceleration: speed * random.between(1, 30),
    air_acceleration: random.pick([undefined, 0, speed * random.between(1, 9)]),
  }),
  (random, speed) => ({ air_acceleration: random.pick([0, speed * random.between(1, 9)]) }),
];

/** How many options each feature has, in the order in which `character` reads them. */
const OPTION_COUNTS = [2, 2, 2, JUMP_CUTS.length, RUN_OPTIONS.length, 2, 2, 2];

/** The number of combinations of features. */
export const MIXES = OPTION_COUNTS.reduce((product, size) => product * size);

/**
 * Returns a character with the combination of features numbered `mix`, from 0 to MIXES - 1. Half of
 * the characters have round numbers, which put an apex or the end of a hold exactly on a frame.
 */
export function character(random, mix) {
  const [capped, holds, hangs, cut, run, coyote, buffer, airJumps] = OPTION_COUNTS.map((size) => {
    const digit = mix % size;
    mix = Math.floor(mix / size);
    return digit;
  });
  const isRound = random.chance(0.5);
  const height = isRound ? random.pick([3, 48, 64]) : 10 ** random.between(0, 2.5);
  const time = isRound ? random.pick([0.4, 0.5]) : random.between(0.35, 0.7);
  const speed = 2 * height / time;
  const roundOrRandom = (round, low, high) => (isRound ? round : random.between(low, high));
  const cap = capped ? speed * roundOrRandom(0.75, 0.4, 1.2) : undefined;
  const jump = {
    height,
    apex_time: time,
    ...random.pick([
      {},
      { fall_multiplier: roundOrRandom(2, 0.6, 3) },
      { fall_time: time * roundOrRandom(0.75, 0.6, 1.2) + (cap ? height / cap : 0) },
    ]),
    max_fall_speed: cap,
    hold_time: holds ? time * roundOrRandom(0.25, 0.1, 0.5) : undefined,
    apex_hang: hangs
      ? {
          speed: speed * roundOrRandom(0.25, 0.05, 0.6),
          gravity_multiplier: roundOrRandom(0.5, 0.3, 1.5),
        }
      : undefined,
  };
  const airJump = () => (random.chance(0.5)
    ? { height: height * roundOrRandom(0.5, 0.3, 1.2) }
    : { velocity: speed * roundOrRandom(0.45, 0.4, 1.2) * random.pick([1, -1]) });
  return {
    jump: { ...jump, ...JUMP_CUTS[cut](random, jump, speed) },
    run_speed: height * roundOrRandom(2, 0.5, 3),
    ...RUN_OPTIONS[run](random, 2 * height),
    coyote_time: coyote ? roundOrRandom(0.1, 0.03, 0.2) : undefined,
    jump_buffer: buffer ? roundOrRandom(0.1, 0.03, 0.2) : undefined,
    air_jumps: airJumps ? times(1 + random.below(2), airJump) : undefined,
    climb_speed: random.chance(0.5) ? height * roundOrRandom(1, 0.5, 2) : undefined,
  };
}

/** The fields of the advanced moves. Each has one bit in the `mix` of `advancedMoves`. */
export const ADVANCED_MOVES
  = ['wall_slide_speed', 'wall_jump', 'dash', 'drop_through', 'ledge_grab'];

/** The number of combinations of advanced moves. */
export const ADVANCED_MIXES = 2 ** ADVANCED_MOVES.length;

/**
 * Returns the fields that give a character the combination of advanced moves numbered `mix`. Half
 * of the results have round numbers, which end a dash or a lock exactly on a frame.
 */
export function advancedMoves(random, mix, { jump: { height, apex_time: time } }) {
  const speed = 2 * height / time;
  const isRound = random.chance(0.5);
  const roundOrRandom = (round, low, high) => (isRound ? round : random.between(low, high));
  const all = {
    wall_slide_speed: speed * roundOrRandom(0.25, 0.05, 0.9),
    wall_jump: {
      ...random.pick([
        { height: height * roundOrRandom(0.5, 0.3, 1.2) },
        { velocity: speed * roundOrRandom(1, 0.4, 1.2) * random.pick([1, -1]) },
      ]),
      horizontal_speed: height * roundOrRandom(2, 0, 4),
      lock_time: random.maybe(roundOrRandom(0.2, 0.01, 0.4), 0.75),
    },
    dash: {
      speed: height * roundOrRandom(5, 2, 8),
      duration: roundOrRandom(0.2, 0.01, 0.3),
      end_speed: random.maybe(height * roundOrRandom(2, 0.5, 5)),
      directions: random.pick([undefined, 'horizontal', 'eight', 'eight']),
      count: random.pick([undefined, 2, 3]),
      cooldown: random.maybe(roundOrRandom(0.1, 0.01, 0.5)),
    },
    drop_through: true,
    ledge_grab: height * roundOrRandom(0.25, 0.05, 0.6),
  };
  return Object.fromEntries(
    ADVANCED_MOVES.filter((_, bit) => mix >> bit & 1).map((name) => [name, all[name]]));
}
