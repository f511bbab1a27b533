/* Finds the slowest shot that a level lets through, for /aim's `avoid`.
 *
 * If a face blocks the shot with some flight time, it also blocks those with nearby times. That can
 * change only at a critical time, where the path goes through an end of the face, grazes the face
 * or ends on it. The search starts at each time where the launch speed has a minimum, and moves
 * outward from one critical time to the next. It therefore skips no shot that arrives. */
#ifndef ARC_CORE_THROW_AVOID_H
#define ARC_CORE_THROW_AVOID_H

#include "core/collision/scene.h"
#include "core/throw/shot.h"

struct arc_clear_shot {
    double time; /* The flight time, or NaN if no shot arrives. */
    /* The solid that the slowest of all shots hits or passes too closely, or ARC_NO_SOLID. */
    size_t obstruction;
};

/* Searches for the shot, and keeps it `clearance` away from solids as inflated_body.h describes.
 * Returns false only if the budget or memory runs out. */
bool arc_find_clear_shot(const struct arc_shot *shot, struct arc_scene *scene, double clearance,
                         struct arc_clear_shot *clear_shot, struct arc_problem *problem);

#endif
