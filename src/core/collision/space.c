/* The request fields that all solvers share, and their validation. */
#include "core/collision/space.h"

#include "core/collision/placement.h"

const struct arc_field arc_body_fields[] = {
    {ARC_FIELD(struct arc_body, width, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, .required = true},
    {ARC_FIELD(struct arc_body, height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, .required = true},
    {0},
};

#define Y_AXIS_FIELD                                                                               \
    ARC_FIELD(struct arc_space, y_axis, ARC_CHOICE),                                               \
        .choice = arc_y_axis_name,                                                                 \
        .about =                                                                                   \
            "The direction in which y grows. The default is the level's direction, or `up`. "      \
            "Coordinates, velocities and gravity in the reply are signed in it. A field named "    \
            "`*height` always counts upward."
#define BODY_FIELD                                                                                 \
    ARC_FIELD(struct arc_space, body, ARC_OBJECT), ARC_SIZE,                                       \
        .about =                                                                                   \
            "The size of the box that collides with the level. By default the body is a point. "   \
            "The trajectory follows the middle of the box's bottom edge, or its center in a "      \
            "level that is seen from above."

const struct arc_field arc_space_fields[] = {
    {Y_AXIS_FIELD},
    {ARC_FIELD(struct arc_space, origin, ARC_OBJECT), ARC_OFFSET,
     .about = "The take-off point, which is `[0,0]` by default."},
    {BODY_FIELD},
    {0},
};

static const char *up_axis_name(size_t index) {
    return index == ARC_UP_IS_Y ? "y" : index == ARC_UP_IS_Z ? "z" : NULL;
}

const struct arc_field arc_throw_space_fields[] = {
    {Y_AXIS_FIELD},
    {ARC_FIELD_AT(struct arc_space, throw_origin, "origin", ARC_OBJECT), ARC_VECTOR,
     .about = "Where the throw starts, with two or three numbers, which are 0 by default. With "
              "`start_height` it is the point on the ground under the start."},
    {ARC_FIELD(struct arc_space, up_axis, ARC_CHOICE), .choice = up_axis_name,
     .type_name = "UpAxis",
     .about = "Which of three numbers is the height: `y` (the default, as in Unity, Godot and "
              "three.js) or `z` (as in top-down maps, Unreal and Blender). With `z`, a `level` is "
              "the map seen from above."},
    {BODY_FIELD},
    {0},
};

const char *arc_y_axis_name(size_t index) {
    return index == ARC_Y_UP ? "up" : index == ARC_Y_DOWN ? "down" : NULL;
}

struct arc_space arc_space_defaults(void) {
    struct arc_space space = {.throw_origin = {ARC_ABSENT, ARC_ABSENT, ARC_ABSENT}, .up_axis = -1};
    arc_fields_clear(arc_space_fields, &space);
    return space;
}

/* Returns whether none of the space's fields is given, so that there is nothing to check. */
static bool has_defaults(const struct arc_space *space) {
    return space->y_axis == -1 && space->origin.x == 0 && space->origin.y == 0 &&
           !arc_given(space->body.width) && !arc_given(space->body.height);
}

bool arc_space_check(const struct arc_space *space, const struct arc_field *fields,
                     const void *definition, struct arc_problem *problem) {
    return arc_fields_check(fields, definition, NULL, problem) &&
           (has_defaults(space) || arc_fields_check(arc_space_fields, space, NULL, problem));
}

bool arc_space_make_start_scene(const struct arc_space *space, double start_height,
                                struct arc_budget *budget, struct arc_scene *scene,
                                struct arc_warnings *warnings, struct arc_problem *problem) {
    *scene = arc_space_scene(space, budget);
    if (!space->world && arc_given(space->body.width))
        arc_warn(warnings, "body_unused", "body has no effect without a level");
    return !space->world || arc_check_start_fits(scene, start_height, problem);
}
