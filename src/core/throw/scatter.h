/* The solver for /bounce's `scatter`: a burst of planned throws, each to a spot of its own.
 *
 * The spots are an evenly spread pattern of points. Where a level rules some of them out, a denser
 * pattern is tried, until enough remain. Those are then as evenly spread over what can be got to.
 */
#ifndef ARC_CORE_THROW_SCATTER_H
#define ARC_CORE_THROW_SCATTER_H

#include "core/throw/bounce.h"

/* arc_scatter_fields describes each member. `count` is NaN if a request has no `scatter`. */
struct arc_scatter_definition {
    double count, min_distance, max_distance, seed;
};

extern const struct arc_field arc_scatter_fields[];

/* The result. Zero-initialise it, and free it with arc_burst_free even if solving failed. */
struct arc_burst {
    struct arc_burst_throw {
        struct arc_bounce bounce;
        struct arc_vec3 target; /* The spot, in the caller's coordinates. */
        /* The throw's own warning. Its `code` is NULL if there is none. */
        struct arc_warning warning;
    } * throws;
    size_t count, capacity;
};

/* Validates the definitions and solves the burst. Returns false with a problem if they are invalid,
 * the level has no room for the burst, or the budget or memory runs out. */
bool arc_scatter_solve(const struct arc_bounce_definition *definition,
                       const struct arc_scatter_definition *scatter, struct arc_burst *burst,
                       struct arc_budget *budget, struct arc_warnings *warnings,
                       struct arc_problem *problem);

void arc_burst_free(struct arc_burst *burst);

#endif
