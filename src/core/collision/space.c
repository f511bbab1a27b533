/* The request fields that all solvers share, and their validation. */
#include "core/collision/space.h"

#include "core/collision/nearest.h"
#include "core/collision/placement.h"
#include "core/collision/top_down.h"

const struct arc_field arc_body_fields[] = {
    {ARC_FIELD(struct arc_body, width, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, .required = true},
    {ARC_FIELD(struct arc_body, height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, .required = true},
    {0},
};

static const char *snap_mode_name(size_t index) {
    return index == ARC_NO_SNAP ? "none" : index == ARC_SNAP_TO_FLOOR ? "floor" : NULL;
}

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
#define SNAP_FIELD                                                                                 \
    ARC_FIELD(struct arc_space, snap, ARC_CHOICE),                                                 \
        .choice = snap_mode_name,                                                                  \
        .about =                                                                                   \
            "With `floor`, `origin` moves to the nearest place in the level where the body can "   \
            "stand, and the reply has the `origin` that was used. The default is `none`."

const struct arc_field arc_space_fields[] = {
    {Y_AXIS_FIELD},
    {ARC_FIELD(struct arc_space, origin, ARC_OBJECT), ARC_OFFSET,
     .about = "The take-off point, which is `[0,0]` by default."},
    {SNAP_FIELD},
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
    {SNAP_FIELD},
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
    return space->is_as_read ||
           (arc_fields_check(fields, definition, NULL, problem) &&
            (has_defaults(space) || arc_fields_check(arc_space_fields, space, NULL, problem)));
}

/* Returns the search for a place near the origin where the body fits, and fits `start_height`
 * higher too. */
static struct arc_nearest_query query_near_origin(const struct arc_space *space,
                                                  double start_height) {
    return (struct arc_nearest_query){.world = space->world,
                                      .body = arc_space_body(space),
                                      .up = arc_space_axes(space).up,
                                      .target = space->origin,
                                      .lift = start_height};
}

/* Returns the search for a place near `center` where a footprint fits, in a level that is seen from
 * above. As in any scene, it works with the middle of the box's bottom edge. */
static struct arc_nearest_query query_from_above(const struct arc_space *space,
                                                 struct arc_vec2 center) {
    struct arc_nearest_query query = query_near_origin(space, 0);
    query.target = (struct arc_vec2){center.x, center.y - query.up * query.body.height / 2};
    return query;
}

void arc_space_offer_nearest(const struct arc_space *space, struct arc_vec3 point,
                             struct arc_budget *budget, struct arc_problem *problem) {
    struct arc_nearest_query query = query_near_origin(space, 0);
    query.target = (struct arc_vec2){point.x, point.y};
    if (space->up_axis == ARC_UP_IS_Z)
        query = query_from_above(space, query.target);
    arc_offer_nearest_free_point(&query, budget, problem);
    if (space->up_axis == ARC_UP_IS_Z) {
        problem->nearest_y += query.up * query.body.height / 2;
        problem->nearest_z = arc_or(point.z, 0);
    }
}

/* From above, the body can stand wherever its footprint fits. */
static bool snap_from_above(struct arc_space *space, struct arc_budget *budget,
                            struct arc_problem *problem) {
    struct arc_scene scene =
        arc_top_down_scene(space->world, arc_space_body(space), arc_space_axes(space), budget);
    struct arc_free_directions free_directions;
    if (arc_body_fits(&scene, (struct arc_vec2){0, 0}, &free_directions))
        return arc_scene_check_budget(&scene, problem);
    struct arc_nearest_query query = query_from_above(space, space->origin);
    struct arc_vec2 found;
    if (!arc_nearest_free_point(&query, budget, &found, problem))
        return false;
    if (!arc_given(found.x))
        return arc_fail(problem, ARC_INFEASIBLE, "snap", "the level has no room for the body");
    space->origin =
        (struct arc_vec2){found.x, arc_as_printed(found.y + query.up * query.body.height / 2)};
    return true;
}

bool arc_space_snap(struct arc_space *space, double start_height, struct arc_budget *budget,
                    struct arc_problem *problem) {
    if (!space->world)
        return arc_fail(problem, ARC_MISSING, "level",
                        "snap needs a level in which to find a floor");
    if (space->up_axis == ARC_UP_IS_Z)
        return snap_from_above(space, budget, problem);
    struct arc_nearest_query query = query_near_origin(space, start_height);
    struct arc_vec2 found;
    if (!arc_nearest_floor(&query, budget, &found, problem))
        return false;
    if (!arc_given(found.x))
        return arc_fail(problem, ARC_INFEASIBLE, "snap",
                        "the level has no floor on which the body can stand%s",
                        start_height != 0 ? " with room for start_height" : "");
    space->origin = found;
    return true;
}

bool arc_space_make_start_scene(const struct arc_space *space, double start_height,
                                struct arc_budget *budget, struct arc_scene *scene,
                                struct arc_warnings *warnings, struct arc_problem *problem) {
    *scene = arc_space_scene(space, budget);
    if (!space->world && arc_given(space->body.width))
        arc_warn(warnings, "body_unused", "body has no effect without a level");
    if (!space->world || arc_check_start_fits(scene, start_height, problem))
        return true;
    struct arc_nearest_query query = query_near_origin(space, start_height);
    arc_offer_nearest_free_point(&query, budget, problem);
    return false;
}
