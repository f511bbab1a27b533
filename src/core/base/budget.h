/* The work budget of a request: how much computing it may still cause. All the items of a batch
 * draw on the same budget. limits.h has the amounts with which a request starts. */
#ifndef ARC_CORE_BASE_BUDGET_H
#define ARC_CORE_BASE_BUDGET_H

#include "core/base/limits.h"
#include "core/base/problem.h"

#include <stdatomic.h>

struct arc_budget {
    size_t frames;          /* frames that may still be sampled for the reply */
    size_t solver_steps;    /* engine frames and path segments that may still be computed */
    size_t collision_tests; /* collision tests that may still be made */
    size_t engine_work; /* what is left for tuning and flights in an engine (engine/engine_run.h) */
    /* Another thread sets this flag when the reply is no longer wanted. The pointer may be NULL. */
    const atomic_bool *cancelled;
    /* The number of links that the routes of /reach have listed so far. It counts up from 0. */
    size_t route_links;
    /* The memory that the parsed request takes up. It counts up from 0, and is subtracted from the
     * memory that a search may use. */
    size_t input_bytes;
};

/* The budget of a request that has spent nothing yet. */
#define ARC_FULL_BUDGET                                                                            \
    ((struct arc_budget){ARC_MAX_FRAMES, ARC_MAX_SOLVER_STEPS, ARC_MAX_COLLISION_TESTS,            \
                         ARC_MAX_ENGINE_WORK, .cancelled = NULL})

/* Returns whether the solver steps, the collision tests or the engine work have run out. */
static inline bool arc_budget_is_spent(const struct arc_budget *budget) {
    return !budget->solver_steps || !budget->collision_tests || !budget->engine_work;
}

/* Returns whether a cancellation flag is set. A NULL flag is never set. */
static inline bool arc_is_cancelled(const atomic_bool *flag) {
    return flag && atomic_load_explicit(flag, memory_order_relaxed);
}

/* Fills in the problem for a cancelled request, and evaluates to false. */
#define arc_fail_cancelled(problem) arc_fail(problem, ARC_BUSY, NULL, "the request was cancelled")

/* Takes `steps` solver steps from the budget. Returns false and fills in `problem` if the request
 * was cancelled, or if too few steps are left, in which case the rest is used up. */
static inline bool arc_budget_spend_steps(struct arc_budget *budget, size_t steps,
                                          struct arc_problem *problem) {
    if (arc_is_cancelled(budget->cancelled))
        return arc_fail_cancelled(problem);
    if (steps <= budget->solver_steps) {
        budget->solver_steps -= steps;
        return true;
    }
    budget->solver_steps = 0;
    return arc_fail(problem, ARC_LIMIT, NULL,
                    "the request takes more than the limit of %d solver steps; send a smaller "
                    "batch, fewer events or a lower fps",
                    ARC_MAX_SOLVER_STEPS);
}

#endif
