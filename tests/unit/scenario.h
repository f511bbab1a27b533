/* Random jumps, bounces and shots in a tile grid, which are passed directly to the core. They use
 * round numbers, so that ties are common. */
#ifndef ARC_TESTS_SCENARIO_H
#define ARC_TESTS_SCENARIO_H

#include "grid.h"

#include "core/jump/jump.h"
#include "core/throw/aim.h"
#include "core/throw/bounce.h"

struct scenario {
    uint64_t seed;
    struct grid grid;
    enum { JUMP, BOUNCE, AIM } solver;
    struct arc_body body;
    struct arc_vec2 origin, target;
    double height, speed, hold_time, air_speed; /* The last two are NaN if absent. */
    struct arc_event event;                     /* Its time is NaN if there is no event. */
};

/* Returns the scenario for a seed. Its start may be inside a solid. */
struct scenario random_scenario(uint64_t seed, bool slopes);

/* Returns the scenario with every x negated. The grid is unchanged; see mirror_level. */
struct scenario mirrored_scenario(struct scenario scenario);

/* What a solver returned for a scenario. Zero-initialise it, and free it with free_result. */
struct result {
    const struct arc_flight *flight; /* NULL if the start is inside a solid. */
    struct arc_jump jump;
    struct arc_bounce bounce;
    struct arc_aim aim;
};

/* Builds the world of a level. The caller frees it. */
void build_world(const struct level *level, struct arc_world *world);

/* Solves the scenario in a level. The test fails on any error but a start inside a solid. */
void run_scenario(const struct scenario *scenario, const struct level *level,
                  struct result *result);
void free_result(struct result *result);

/* These append to a query string. The first adds one field, unless its value is NaN. The second
 * adds the origin, the body and the level. */
void format_field(struct arc_buffer *text, const char *name, double value);
void format_space(struct arc_buffer *text, const struct scenario *scenario,
                  const struct level *level);

/* Returns the scenario as a URL, for a failure message. The text is valid until the next call. */
const char *format_scenario(const struct scenario *scenario, const struct level *level);

/* Returns how many cases a test runs: `count`, times the environment variable SCALE if it is
 * set. */
uint64_t scaled_count(uint64_t count);

#endif
