/* Every limit and tolerance of the solvers, with its unit and its reason. */
#ifndef ARC_CORE_LIMITS_H
#define ARC_CORE_LIMITS_H

#include <stddef.h>

enum {
    ARC_MAX_FPS = 10000,
    ARC_MAX_DECIMALS = 12,
    ARC_MAX_BOUNCES = 1000,
    ARC_MAX_EVENTS = 1000,
    ARC_MAX_BATCH = 1000,
    ARC_MAX_SOLIDS = 100000,
    ARC_MAX_NESTING = 64,
    ARC_MAX_BODY = 4 << 20, /* bytes */
    /* Pieces of one jump: room for every event's phases, and for a slide past each of many tiles.
     */
    ARC_MAX_STEPS = 20000,
    /* What one request may spend, all its batch items together. */
    ARC_MAX_FRAMES = 100000,
    ARC_MAX_ENGINE_STEPS = 1000000,
    ARC_MAX_COLLISION_TESTS = 100000000,
};

/* Inputs in this range keep every product and quotient of the formulas far inside a double. */
#define ARC_MAX_MAGNITUDE 1e9
#define ARC_MIN_MAGNITUDE 1e-9

/* Relative. Redundant inputs agree when they were rounded to about seven digits. */
#define ARC_AGREEMENT 1e-6

/* Relative. Two results this close differ by rounding alone: a few thousand units in the last
 * place, which also covers a value that was printed with 15 digits and sent back. */
#define ARC_ROUNDING 1e-12

/* Relative. A bound that a message gave with 12 digits is accepted when it is sent back. */
#define ARC_QUOTED 1e-11

/* Seconds. A last step shorter than this would repeat a frame's time at the default six decimals,
 * so it joins the step before it, unless it is more than ARC_SLIVER_SHARE of a frame. */
#define ARC_SLIVER 1e-6
#define ARC_SLIVER_SHARE 0.01

/* The work that a request may still ask for. */
struct arc_allowance {
    size_t frames;
    size_t engine_steps;
    size_t collision_tests;
};

#define ARC_FULL_ALLOWANCE                                                                         \
    ((struct arc_allowance){ARC_MAX_FRAMES, ARC_MAX_ENGINE_STEPS, ARC_MAX_COLLISION_TESTS})

#endif
