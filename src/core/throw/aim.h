/* The solver for /aim: finds every launch that hits a target, and flies each one through the
 * level. */
#ifndef ARC_CORE_THROW_AIM_H
#define ARC_CORE_THROW_AIM_H

#include "core/throw/shot.h"
#include "core/throw/throw_space.h"

/* The input of /aim. Start from arc_aim_defaults. arc_aim_fields describes each member. */
struct arc_aim_definition {
    struct arc_shot_definition shot; /* In the caller's coordinates. */
    bool avoid;
    double clearance;
    struct arc_space space;
};

/* The request fields of a definition, apart from its space. */
extern const struct arc_field arc_aim_fields[];

/* Returns a definition in which every field is absent or has its default. */
struct arc_aim_definition arc_aim_defaults(void);

/* The result, in the caller's coordinates. Zero-initialise it, and free it with arc_aim_free even
 * if solving failed. */
struct arc_aim {
    bool is_reachable; /* True if at least one launch arrives without being blocked. */
    /* The slowest speed that hits the target; with `avoid`, the slowest that the level lets
     * through. */
    double min_speed;
    size_t count; /* The number of launches, and of flights. */
    /* The launches, with the shortest flight time first. */
    struct arc_launch {
        double speed;
        /* Degrees above the horizontal, from -90 to 90, on the side that the shot leaves toward. */
        double angle;
        struct arc_vec3 velocity;
        double flight_time; /* Seconds to the target, even if the level stops the shot earlier. */
    } launches[ARC_MAX_SOLUTIONS];
    struct arc_flight flights[ARC_MAX_SOLUTIONS];

    /* The definition's shot in solver coordinates, and the space that it was solved in. */
    struct arc_shot_definition shot;
    struct arc_throw_space space;
};

/* Validates and solves a definition. Returns false with a problem if it is invalid or infeasible,
 * or if the budget or memory runs out. A target that is out of range is not a failure. */
bool arc_aim_solve(const struct arc_aim_definition *definition, struct arc_aim *aim,
                   struct arc_budget *budget, struct arc_warnings *warnings,
                   struct arc_problem *problem);

/* Frees the flights. */
void arc_aim_free(struct arc_aim *aim);

#endif
