/* The C library's trajectories. One is a copy of a solver's result in the caller's coordinates, so
 * it depends on neither the definition nor the world. */
#ifndef ARC_LIBRARY_TRAJECTORY_H
#define ARC_LIBRARY_TRAJECTORY_H

#include "core/base/problem.h"
#include "core/trajectory/flight.h"

#include <arcd.h>

/* What a trajectory is made from. Gravity and velocity are signed in the caller's axes. */
struct arc_solution {
    const struct arc_flight *flight;
    const struct arc_bounce_list *rebounds; /* NULL if the solver has none. */
    const struct arc_warnings *warnings;
    double gravity, fall_gravity;
    double cut_velocity; /* NaN if there is none. */
};

/* Allocates a trajectory. Returns NULL with a problem if memory runs out. */
arcd_trajectory *arc_solution_export(const struct arc_solution *solution,
                                     struct arc_problem *problem);

#endif
