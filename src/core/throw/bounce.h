/* The solver for /bounce: a throw that bounces and ends exactly on its target, at a given time.
 * docs/maths.md has the derivation. */
#ifndef ARC_CORE_THROW_BOUNCE_H
#define ARC_CORE_THROW_BOUNCE_H

#include "core/throw/bounce_plan.h"
#include "core/throw/throw_space.h"

/* Whether the throw bounces on an imaginary flat ground, or on the floors of the level. */
enum arc_ground { ARC_FLAT_GROUND, ARC_LEVEL_GROUND };

/* The input of /bounce. Start from arc_bounce_defaults. Absent numbers are NaN, and
 * arc_bounce_fields describes each member. */
struct arc_bounce_definition {
    struct arc_ground_motion_definition motion;
    struct arc_vec3 target;
    double gravity, peak_height, start_height, landing_height;
    double bounce_count, restitution;
    int profile, ground; /* An arc_profile and an arc_ground. Each is -1 if it is absent. */
    struct arc_space space;
};

/* The request fields of a definition, apart from its space. */
extern const struct arc_field arc_bounce_fields[];

/* Returns a definition in which every field is absent or has its default. */
struct arc_bounce_definition arc_bounce_defaults(void);

/* The result. Its own members are in the caller's coordinates. Zero-initialise it, and free it with
 * arc_bounce_free even if solving failed. */
struct arc_bounce {
    const char *profile;              /* The name of the profile that was used. */
    double initial_velocity, gravity; /* Both are vertical, and signed. */
    /* These are signed along x, unless the throw has a target with three numbers. */
    double horizontal_speed, distance;
    struct arc_bounce_list rebounds;
    /* True for the classic profile, which need not land exactly when the time is up. */
    bool may_miss;
    double miss_time, miss_height; /* How long it rolls at the end, and how high it still is. */
    bool bounces_on_air; /* On `flat` ground in a level, a bounce or the end has no floor under it.
                          */
    struct arc_flight flight;
};

/* Validates and solves a definition. Returns false with a problem if it is invalid or infeasible,
 * or if the budget or memory runs out. */
bool arc_bounce_solve(const struct arc_bounce_definition *definition, struct arc_bounce *bounce,
                      struct arc_budget *budget, struct arc_warnings *warnings,
                      struct arc_problem *problem);

/* The rest are the steps of arc_bounce_solve, for solvers that make many throws from one definition
 * or that only need its tuning. */

/* Returns the profile that a definition selects. */
enum arc_profile arc_bounce_profile(const struct arc_bounce_definition *definition);

/* Returns the greatest number of rebounds that can be computed with a definition's profile. */
double arc_bounce_max_count(const struct arc_bounce_definition *definition);

/* Checks the fields that shape the arcs wherever the throw ends, such as the profile and the
 * count. */
bool arc_bounce_check_tuning(const struct arc_bounce_definition *definition,
                             struct arc_problem *problem);

/* Checks every field on its own, and makes the space of the throw. */
bool arc_bounce_make_space(const struct arc_bounce_definition *definition,
                           struct arc_budget *budget, struct arc_throw_space *space,
                           struct arc_warnings *warnings, struct arc_problem *problem);

/* Solves a throw that ends at `target`, which is in solver coordinates, whatever the definition's
 * own target and distance are. If the target's y is NaN, it may end on any floor. */
bool arc_bounce_solve_to(const struct arc_bounce_definition *definition,
                         struct arc_throw_space *space, struct arc_vec3 target,
                         struct arc_bounce *bounce, struct arc_warnings *warnings,
                         struct arc_problem *problem);

/* Frees the flight and the bounces. */
void arc_bounce_free(struct arc_bounce *bounce);

#endif
