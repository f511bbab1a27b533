/* Finds the place nearest to a point where a body can stand, or where it fits at all.
 *
 * Such a place lies on a face of an obstacle (scene.h). On each face it is the point that is
 * closest to the target, or else a point where the face comes out of another obstacle. The search
 * looks at the faces within a radius that doubles until it holds an answer, so its cost depends on
 * what lies between the target and the answer, and not on the size of the level.
 *
 * A place within the level's bounds and rooms is preferred to any outside them, such as the roof.
 */
#ifndef ARC_CORE_COLLISION_NEAREST_H
#define ARC_CORE_COLLISION_NEAREST_H

#include "core/collision/scene.h"

/* Positions are those of the feet, in the level's coordinates. */
struct arc_nearest_query {
    const struct arc_world *world;
    struct arc_body body;
    double up; /* as in struct arc_axes */
    struct arc_vec2 target;
    double lift; /* The body must also fit this far above the place. It may be 0. */
    const struct arc_world *more_solids; /* in the same coordinates; may be NULL */
    /* A last test of a place that would be the best so far. May be NULL. */
    bool (*accepts)(struct arc_vec2 feet, void *context);
    void *context;
};

/* Sets `found` to the nearest place where the body stands on a floor, or to NaN if there is none.
 * The place is rounded as a reply prints it. Returns false with a problem if the budget or memory
 * runs out. */
bool arc_nearest_floor(const struct arc_nearest_query *query, struct arc_budget *budget,
                       struct arc_vec2 *found, struct arc_problem *problem);

/* Does the same for the nearest place where the body fits. It must not fit at the target. */
bool arc_nearest_free_point(const struct arc_nearest_query *query, struct arc_budget *budget,
                            struct arc_vec2 *found, struct arc_problem *problem);

/* If `problem` is infeasible, adds to it the nearest place where the body fits, rounded in the same
 * way. The problem gets none if the search takes more than a small part of a full budget. */
ARC_COLD void arc_offer_nearest_free_point(const struct arc_nearest_query *query,
                                           struct arc_budget *budget, struct arc_problem *problem);

#endif
