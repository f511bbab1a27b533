/* The work that one request may still ask for, all its batch items together. */
#ifndef ARC_CORE_ALLOWANCE_H
#define ARC_CORE_ALLOWANCE_H

#include "core/limits.h"
#include "core/problem.h"

struct arc_allowance {
    size_t frames;
    size_t solver_steps;
    size_t collision_tests;
};

#define ARC_FULL_ALLOWANCE                                                                         \
    ((struct arc_allowance){ARC_MAX_FRAMES, ARC_MAX_SOLVER_STEPS, ARC_MAX_COLLISION_TESTS})

static inline bool arc_allowance_spend_steps(struct arc_allowance *allowance, size_t steps,
                                             struct arc_problem *problem) {
    if (steps <= allowance->solver_steps) {
        allowance->solver_steps -= steps;
        return true;
    }
    allowance->solver_steps = 0;
    return arc_fail(problem, ARC_LIMIT, NULL,
                    "the request takes more than the limit of %d solver steps; send a smaller "
                    "batch, fewer events or a lower fps",
                    ARC_MAX_SOLVER_STEPS);
}

#endif
