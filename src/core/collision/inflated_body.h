/* Keeps a path clear of solids by sweeping a larger body, as /aim's `clearance` needs.
 *
 * The body's box is enlarged by the clearance on every side. The solids that the path starts and
 * ends on are skipped, because the larger body would begin inside them. */
#ifndef ARC_CORE_COLLISION_INFLATED_BODY_H
#define ARC_CORE_COLLISION_INFLATED_BODY_H

#include "core/collision/scene.h"

/* The larger body for one path. Zero-initialise it, and free it with arc_inflated_body_free. */
struct arc_inflated_body {
    struct arc_scene scene; /* The scene in which to sweep the larger body. */
    size_t *skipped;        /* The storage for the scene's list of skipped solids. */
    size_t capacity;
    /* A face of some other solid that is within the clearance of the start or the end, so that no
     * path can keep the clearance. The face is grown by the original body. Its `solid` is
     * ARC_NO_SOLID if there is no such face. */
    struct arc_face intruder;
};

/* Prepares the larger body for a path from `start` to `end`. The original body must fit at both. It
 * may be called again for other ends. Returns false if the budget or memory runs out. */
bool arc_inflated_body_make(struct arc_inflated_body *inflated, struct arc_scene *scene,
                            double clearance, struct arc_vec2 start, struct arc_vec2 end,
                            struct arc_problem *problem);

/* Frees the list of skipped solids. */
void arc_inflated_body_free(struct arc_inflated_body *inflated);

#endif
