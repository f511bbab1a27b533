/* What the C library's four solvers have in common. */
#ifndef ARC_LIBRARY_SOLVER_H
#define ARC_LIBRARY_SOLVER_H

#include "library/binding.h"

/* clang-format off */
/* The bindings of the members that all four definitions have. */
#define ARC_SPACE_BINDINGS \
    {ARC_BIND_TO(body.width, space.body.width)}, \
    {ARC_BIND_TO(body.height, space.body.height)}, \
    {ARC_BIND_AS(ARC_BOUND_CHOICE, y_axis, space.y_axis), .last_choice = ARCD_Y_DOWN}
/* clang-format on */

/* Reads a public definition and solves it. Returns NULL with a problem if it is refused. */
typedef arcd_trajectory *arc_solver(const void *def, struct arc_problem *problem);

/* Runs a solver as a public function. As in a route, an error has a `nearest` value only if the
 * definition has been solved again with that value, and succeeded. */
arcd_trajectory *arc_solver_run(arc_solver *solve, const struct arc_def_type *type, const void *def,
                                arcd_error *error);

#endif
