/* Every limit and tolerance of the solvers, with its unit and its reason. */
#ifndef ARC_CORE_LIMITS_H
#define ARC_CORE_LIMITS_H

enum {
    ARC_MAX_FPS = 10000,
    ARC_MAX_DECIMALS = 12,
    ARC_MAX_BOUNCES = 1000,
    ARC_MAX_EVENTS = 1000,
    ARC_MAX_BATCH = 1000,
    ARC_MAX_SOLIDS = 100000,
    ARC_MAX_POINTS = 1000000, /* of polygons: in a level file, and again once placed */
    ARC_MAX_NESTING = 64,
    ARC_MAX_BODY = 4 << 20, /* bytes */
    /* Pieces of one jump: room for every event's phases, and for a slide past each of many tiles.
     */
    ARC_MAX_PIECES = 20000,
    /* What one request may spend, all its batch items together. */
    ARC_MAX_FRAMES = 100000,
    ARC_MAX_SOLVER_STEPS = 20000000, /* engine frames and the pieces of trial jumps */
    ARC_MAX_COLLISION_TESTS = 100000000,
};

/* Inputs in this range keep every product and quotient of the formulas far inside a double. */
#define ARC_MAX_MAGNITUDE 1e9
#define ARC_MIN_MAGNITUDE 1e-9

/* Where 0 is allowed, a number may be tiny, as cos(90°) is. Below this it is read as 0. */
#define ARC_NEGLIGIBLE 1e-30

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

/* Relative. An open bound is not itself allowed; the nearest value offered is this far inside. */
#define ARC_MARGIN 1e-6

/* The cosine of 50°: a face at most that steep is a floor, or a ceiling if it looks down. */
#define ARC_FLOOR_COSINE (0.6427876096865394 - ARC_ROUNDING)

#endif
