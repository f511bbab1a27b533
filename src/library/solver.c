/* Runs a solver of the C library, and checks the value that its error suggests. */
#include "library/solver.h"

#include "library/entry.h"

#include <string.h>

static void verify_nearest(arc_solver *solve, const struct arc_def_type *type, const void *def,
                           struct arc_problem *problem) {
    union {
        arcd_jump_def jump;
        arcd_bounce_def bounce;
        arcd_throw_def thrown;
        arcd_aim_def aim;
    } retry;
    memcpy(&retry, def, type->size);
    double *number = arc_def_find_number(type, &retry, problem->field);
    if (!number) {
        problem->nearest = ARC_ABSENT;
        return;
    }
    *number = problem->nearest;
    struct arc_problem first = *problem;
    struct arc_problem next;
    arcd_trajectory *trajectory = solve(&retry, &next);
    if (!trajectory && next.code == ARC_BUSY)
        *problem = next;
    else if (!trajectory)
        arc_problem_set(problem, first.code, first.field, "%s. That alone is not enough: %s",
                        first.detail, next.detail);
    arcd_destroy_trajectory(trajectory);
}

arcd_trajectory *arc_solver_run(arc_solver *solve, const struct arc_def_type *type, const void *def,
                                arcd_error *error) {
    struct arc_entry entry;
    arcd_trajectory *trajectory = arc_entry_begin(&entry) ? solve(def, &entry.problem) : NULL;
    if (!trajectory && error && isfinite(entry.problem.nearest))
        verify_nearest(solve, type, def, &entry.problem);
    arc_entry_end(&entry, trajectory, error);
    return trajectory;
}
