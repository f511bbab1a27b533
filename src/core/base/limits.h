/* The core's limits on the size of its input and on the work of a request, the range of its
 * numbers, and the tolerances that its solvers share. */
#ifndef ARC_CORE_BASE_LIMITS_H
#define ARC_CORE_BASE_LIMITS_H

enum {
    ARC_MAX_FPS = 10000,
    ARC_MAX_BOUNCES = 1000,
    ARC_MAX_BURST = 1000, /* the throws of one `scatter` */
    ARC_MAX_EVENTS = 1000,
    ARC_MAX_AIR_JUMPS = 8,
    ARC_MAX_SOLIDS = 100000, /* The same limit applies to hazards and to ladders. */
    ARC_MAX_MARKERS = 10000,
    ARC_MAX_ROOMS = 1000,
    /* The limit on the ids in one marker's references. An import applies it to all of its markers
     * together. */
    ARC_MAX_REFERENCES = 10000,
    /* The limit on polygon vertices. It applies to a level file, and again to the level that is
     * built from it. */
    ARC_MAX_POINTS = 1000000,
    /* The limit on the segments of one jump. It is enough for the phases of every event, and for a
     * slide past each of many tiles. */
    ARC_MAX_SEGMENTS = 20000,
    /* The rest are what one request may spend on all of its batch items together (budget.h). */
    ARC_MAX_FRAMES = 100000,
    ARC_MAX_SOLVER_STEPS = 20000000, /* engine frames, and the segments of candidate jumps */
    ARC_MAX_COLLISION_TESTS = 100000000,
    /* The limit on the steps, collision tests and stored frames of tuning and flying a jump in an
     * engine. Past it, those results are left out of the reply. */
    ARC_MAX_ENGINE_WORK = 40000000,
    ARC_MAX_ROUTE_LINKS = 2000000, /* the links in the routes to all the goals of /reach */
};

/* The range of magnitudes that an input may have. It keeps every product and quotient in the
 * formulas far inside the range of a double. */
#define ARC_MAX_MAGNITUDE 1e9
#define ARC_MIN_MAGNITUDE 1e-9

/* Where 0 is allowed, a number may also be tiny, as a computed cos(90°) is. A magnitude below this
 * is read as 0. */
#define ARC_NEGLIGIBLE 1e-30

/* The tolerances follow, each with its unit and its reason. */

/* The relative tolerance within which redundant inputs must agree. It accepts values that were
 * rounded to about seven digits. */
#define ARC_INPUT_TOLERANCE 1e-6

/* The relative tolerance for two results that differ only by rounding. It is a few thousand units
 * in the last place, which also covers a value that was printed with 15 digits and sent back. */
#define ARC_ROUNDING 1e-12

/* The relative tolerance on a bound that an error message quotes with 12 digits, so that the quoted
 * value is accepted when it is sent back. */
#define ARC_QUOTED_TOLERANCE 1e-11

/* The shortest last step between two frames, in seconds. A shorter one would print the same time
 * twice at the default six decimals. It is therefore merged with the step before it, unless it is
 * more than ARC_MIN_FRAME_FRACTION of a frame. */
#define ARC_MIN_FRAME_STEP 1e-6
#define ARC_MIN_FRAME_FRACTION 0.01

/* A relative margin for exclusive bounds. Such a bound is not itself allowed, so the nearest value
 * that an error offers is this far inside it. */
#define ARC_MARGIN 1e-6

/* The cosine of 50°. A face that is at most that steep is a floor, or a ceiling if its normal
 * points down. */
#define ARC_FLOOR_COSINE (0.6427876096865394 - ARC_ROUNDING)

#endif
