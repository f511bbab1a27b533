/* The space of one throw or shot: whether it has two or three dimensions, which axis is up, and
 * whether its level is seen from the side or from above. /bounce, /throw and /aim all start here.
 */
#ifndef ARC_CORE_THROW_THROW_SPACE_H
#define ARC_CORE_THROW_THROW_SPACE_H

#include "core/collision/space.h"

struct arc_throw_space {
    struct arc_axes3 axes;
    struct arc_scene scene; /* Its `world` is NULL if there is no level. */
};

/* One of a request's points or vectors, with its field's name. A NULL name ends a list of them. */
struct arc_named_vector {
    const char *name;
    const struct arc_vec3 *value;
};

/* Returns whether a request gave any number of a point or a vector. */
static inline bool arc_vector_is_given(struct arc_vec3 vector) {
    return arc_given(vector.x) || arc_given(vector.y) || arc_given(vector.z);
}

/* Finds the axes of a throw from its space and its other `vectors`. Returns false with a problem if
 * some have two numbers and some have three. */
bool arc_throw_axes_make(const struct arc_space *space, const struct arc_named_vector *vectors,
                         struct arc_axes3 *axes, struct arc_problem *problem);

/* Finds the axes in the same way, and makes the scene for a body that starts `start_height` above
 * the origin. It also fails if the level does not suit the axes, or the body starts in a solid. */
bool arc_throw_space_make(const struct arc_space *space, const struct arc_named_vector *vectors,
                          double start_height, struct arc_budget *budget,
                          struct arc_throw_space *throw_space, struct arc_warnings *warnings,
                          struct arc_problem *problem);

/* Returns whether the throw has three dimensions. */
static inline bool arc_throw_space_has_depth(const struct arc_throw_space *space) {
    return space->axes.depth.sign != 0;
}

/* Fails, with the nearest free point, if the body is inside a solid at the target. The target is in
 * the caller's coordinates, and there must be a level. */
bool arc_check_target_fits(const struct arc_space *space, struct arc_throw_space *throw_space,
                           struct arc_vec3 target, struct arc_problem *problem);

/* The field table row for `wind`. `owner` is a struct type, and `member` is its arc_vec3. */
#define ARC_WIND_FIELD(owner, member)                                                              \
    ARC_FIELD_AT(owner, member, "wind", ARC_OBJECT), ARC_VECTOR,                                   \
        .about = "A constant acceleration that acts beside gravity, with two or three numbers. "   \
                 "Its upward part must be less than `gravity`."

/* Fails if the wind, in solver coordinates, lifts a body as strongly as `gravity` pulls it. */
bool arc_check_wind(struct arc_vec3 wind, double gravity, struct arc_problem *problem);

#endif
