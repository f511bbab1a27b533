/* The part of a definition that all solvers share: the take-off point, the direction of y, the body
 * and the level. */
#ifndef ARC_CORE_COLLISION_SPACE_H
#define ARC_CORE_COLLISION_SPACE_H

#include "core/collision/scene.h"

enum arc_y_axis { ARC_Y_UP, ARC_Y_DOWN };
enum arc_up_axis { ARC_UP_IS_Y, ARC_UP_IS_Z };

enum arc_snap_mode { ARC_NO_SNAP, ARC_SNAP_TO_FLOOR };

struct arc_space {
    int y_axis;             /* An arc_y_axis, or -1 for the default, which is up. */
    struct arc_vec2 origin; /* The take-off point, in the caller's coordinates. */
    struct arc_body body;   /* NaN if no body was given, which makes it a point. */
    /* True if every field of the solver's definition is as the field reader left it. The reader has
     * then checked each one, so that arc_space_check need not. */
    bool is_as_read;
    /* Only throws read these two. A request for a throw gives its origin as `throw_origin`, with
     * two or three numbers or none, and arc_space_copy_origin then sets `origin` from it. */
    struct arc_vec3 throw_origin;
    int up_axis; /* An arc_up_axis, or -1 for the default, which is y. */
    /* NULL if there is no level. Borrowed for as long as the solver's result is in use. */
    const struct arc_world *world;
    int snap; /* An arc_snap_mode, or -1. Solvers ignore it; their caller calls arc_space_snap. */
};

/* The request fields of a space, for a jump and for a throw. */
extern const struct arc_field arc_space_fields[], arc_throw_space_fields[];

/* Sets `origin` to the first two numbers of `throw_origin`. */
static inline void arc_space_copy_origin(struct arc_space *space) {
    space->origin =
        (struct arc_vec2){arc_or(space->throw_origin.x, 0), arc_or(space->throw_origin.y, 0)};
}

/* The request fields that read {width, height} or [width, height] into a struct arc_body. */
extern const struct arc_field arc_body_fields[];
#define ARC_SIZE .members = arc_body_fields, .shorthand = ARC_AS_ARRAY, .type_name = "Size"

/* Returns the request's name for an arc_y_axis, or NULL if `index` is past the last one. */
const char *arc_y_axis_name(size_t index);

/* Returns a space with y up, the origin at (0, 0), a point body and no level. */
struct arc_space arc_space_defaults(void);

/* Returns the conversion between solver coordinates and the caller's. */
static inline struct arc_axes arc_space_axes(const struct arc_space *space) {
    return (struct arc_axes){space->origin, space->y_axis == ARC_Y_DOWN ? -1 : 1};
}

/* Returns the body, with a size of 0 if none was given. */
static inline struct arc_body arc_space_body(const struct arc_space *space) {
    return (struct arc_body){arc_or(space->body.width, 0), arc_or(space->body.height, 0)};
}

/* Returns the scene for this space. Its searches spend `budget`. */
static inline struct arc_scene arc_space_scene(const struct arc_space *space,
                                               struct arc_budget *budget) {
    return (struct arc_scene){space->world, arc_space_body(space), arc_space_axes(space),
                              .budget = budget};
}

/* Validates a solver's definition against its field table, and then validates the space. Returns
 * false with a problem at the first invalid field. */
bool arc_space_check(const struct arc_space *space, const struct arc_field *fields,
                     const void *definition, struct arc_problem *problem);

/* Adds to an infeasible `problem` the place nearest to `point`, in the caller's coordinates, where
 * the body fits. The space must have a level. */
ARC_COLD void arc_space_offer_nearest(const struct arc_space *space, struct arc_vec3 point,
                                      struct arc_budget *budget, struct arc_problem *problem);

/* Moves the origin to the nearest place where the body can stand, and also fits `start_height`
 * above that. Returns false with a problem if there is no level or no such place. */
bool arc_space_snap(struct arc_space *space, double start_height, struct arc_budget *budget,
                    struct arc_problem *problem);

/* Makes the scene for a body that starts `start_height` above the origin. Returns false with a
 * problem, and the nearest free point, if the body starts inside a solid. Warns if a body was given
 * without a level. */
bool arc_space_make_start_scene(const struct arc_space *space, double start_height,
                                struct arc_budget *budget, struct arc_scene *scene,
                                struct arc_warnings *warnings, struct arc_problem *problem);

#endif
