/* The solver for /bounce: a throw that bounces and ends exactly on its target, at a given time.
 * docs/maths.md has the derivation. */
#ifndef ARC_CORE_THROW_BOUNCE_H
#define ARC_CORE_THROW_BOUNCE_H

#include "core/collision/space.h"
#include "core/throw/bounce_plan.h"

/* Whether the throw bounces on an imaginary flat ground, or on the floors of the level. */
enum arc_ground { ARC_FLAT_GROUND, ARC_LEVEL_GROUND };

/* The input of /bounce. Start from arc_bounce_defaults. Absent numbers are NaN, and
 * arc_bounce_fields describes each member. */
struct arc_bounce_definition {
    struct arc_ground_motion_definition motion;
    double gravity, peak_height, start_height, landing_height;
    double bounce_count, restitution;
    int profile, ground; /* An arc_profile and an arc_ground. Each is -1 if it is absent. */
    struct arc_space space;
};

/* The request fields of a definition, apart from its space. */
extern const struct arc_field arc_bounce_fields[];

/* Returns a definition in which every field is absent or has its default. */
struct arc_bounce_definition arc_bounce_defaults(void);

/* The result, in the caller's coordinates. Zero-initialise it, and free it with arc_bounce_free
 * even if solving failed. */
struct arc_bounce {
    const char *profile;              /* The name of the profile that was used. */
    double initial_velocity, gravity; /* Both are vertical, and signed. */
    double horizontal_speed, distance;
    struct arc_bounce_list rebounds;
    /* True for the classic profile, which need not land exactly when the time is up. */
    bool may_miss;
    double miss_time, miss_height; /* How long it rolls at the end, and how high it still is. */
    struct arc_flight flight;
};

/* Validates and solves a definition. Returns false with a problem if it is invalid or infeasible,
 * or if the budget or memory runs out. */
bool arc_bounce_solve(const struct arc_bounce_definition *definition, struct arc_bounce *bounce,
                      struct arc_budget *budget, struct arc_warnings *warnings,
                      struct arc_problem *problem);

/* Frees the flight and the bounces. */
void arc_bounce_free(struct arc_bounce *bounce);

#endif
