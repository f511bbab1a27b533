/* The solver for /throw: follows a given launch as it rebounds through a level, until it comes to
 * rest. */
#ifndef ARC_CORE_THROW_THROW_H
#define ARC_CORE_THROW_THROW_H

#include "core/collision/space.h"
#include "core/trajectory/flight.h"

/* The input of /throw. Start from arc_throw_defaults. Absent numbers are NaN, and arc_throw_fields
 * describes each member. */
struct arc_throw_definition {
    struct arc_vec3 velocity, wind;
    double speed, angle;
    double gravity, start_height;
    double restitution, friction, rolling_friction, bounce_threshold;
    double max_time;
    struct arc_space space;
};

/* The request fields of a definition, apart from its space. */
extern const struct arc_field arc_throw_fields[];

/* Returns a definition in which every field is absent or has its default. */
struct arc_throw_definition arc_throw_defaults(void);

/* The result. Its own members are in the caller's coordinates. Zero-initialise it, and free it with
 * arc_throw_free even if solving failed. */
struct arc_throw {
    struct arc_vec3 velocity; /* The launch velocity. */
    double gravity;           /* Signed along the up axis. */
    struct arc_bounce_list rebounds;
    struct arc_flight flight;
};

/* Validates a definition and simulates the throw. Returns false with a problem if it is invalid,
 * starts inside a solid or exceeds a limit, or if memory runs out. */
bool arc_throw_solve(const struct arc_throw_definition *definition, struct arc_throw *thrown,
                     struct arc_budget *budget, struct arc_warnings *warnings,
                     struct arc_problem *problem);

/* Frees the flight and the bounces. */
void arc_throw_free(struct arc_throw *thrown);

#endif
