/* Queries about a body that is at rest: whether it fits at a position, and which floor it can stand
 * or walk on.
 *
 * Touching a solid does not count as being inside it, and a one-way solid has no inside. Positions
 * are those of the feet, in solver coordinates. The queries spend the scene's budget, so call
 * arc_scene_check_budget before trusting a result. */
#ifndef ARC_CORE_COLLISION_PLACEMENT_H
#define ARC_CORE_COLLISION_PLACEMENT_H

#include "core/collision/corner_contact.h"
#include "core/collision/scene.h"

/* Returns false if the body is inside a solid at `feet`. Otherwise sets `free_directions` to the
 * openings that the body may be in, as a sweep needs them. A body on an open line counts as above
 * it. */
bool arc_body_fits(struct arc_scene *scene, struct arc_vec2 feet,
                   struct arc_free_directions *free_directions);

/* Returns the index of the solid that the body is inside, for a position where it does not fit. */
size_t arc_solid_overlapping_body(struct arc_scene *scene, struct arc_vec2 feet);

/* Returns false with a problem if the body is inside a solid at `start_height` above the origin.
 * The message names the solid, and the nearest point above that works as the origin. */
bool arc_check_start_fits(struct arc_scene *scene, double start_height,
                          struct arc_problem *problem);

/* Returns whether the body fits at `feet` and has a floor directly under it. The very end of a
 * floor counts. */
bool arc_floor_is_under(struct arc_scene *scene, struct arc_vec2 feet);

/* The same, but the very end of a floor does not count, because a body that drops straight down
 * misses it. */
bool arc_body_stands(struct arc_scene *scene, struct arc_vec2 feet);

/* A floor that arc_floor_near found. */
struct arc_floor {
    double y; /* The height of the feet on it, or NaN if there is no floor. */
    struct arc_vec2 normal;
};

/* Returns the nearest floor straight above or below `feet` on which the body can stand, at most
 * `max_distance` away. */
struct arc_floor arc_floor_near(struct arc_scene *scene, struct arc_vec2 feet, double max_distance);

/* Returns whether the body can walk from one position on a floor to another without jumping or
 * falling. */
bool arc_floor_connects(struct arc_scene *scene, struct arc_vec2 from, struct arc_vec2 to);

#endif
