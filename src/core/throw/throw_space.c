/* Counts the numbers in a throw's points, and makes its axes and its scene. */
#include "core/throw/throw_space.h"

#include "core/collision/placement.h"
#include "core/collision/top_down.h"

/* The names of the first field that has two numbers and of the first that has three, or NULL. */
struct dimension_count {
    const char *with_two, *with_three;
};

static void count_numbers(struct dimension_count *count, const char *name, struct arc_vec3 vector) {
    if (arc_given(vector.z))
        count->with_three = count->with_three ? count->with_three : name;
    else if (arc_vector_is_given(vector))
        count->with_two = count->with_two ? count->with_two : name;
}

bool arc_throw_axes_make(const struct arc_space *space, const struct arc_named_vector *vectors,
                         struct arc_axes3 *axes, struct arc_problem *problem) {
    struct dimension_count count = {NULL, NULL};
    count_numbers(&count, "origin", space->throw_origin);
    for (; vectors->name; vectors++)
        count_numbers(&count, vectors->name, *vectors->value);
    bool is_z_up = space->up_axis == ARC_UP_IS_Z;
    if (count.with_two && count.with_three)
        return arc_fail(problem, ARC_CONFLICT, count.with_two,
                        "%s has two numbers but %s has three; give every point and vector the "
                        "same count",
                        count.with_two, count.with_three);
    if (count.with_two && is_z_up)
        return arc_fail(problem, ARC_CONFLICT, count.with_two,
                        "%s has two numbers, but with up_axis z it needs three; the third is the "
                        "height",
                        count.with_two);

    struct arc_axes flat = arc_space_axes(space);
    double z = arc_or(space->throw_origin.z, 0);
    if (is_z_up)
        *axes = (struct arc_axes3){{{flat.origin.x, z}, 1}, {flat.origin.y, flat.up, true}};
    else /* When y is up, z usually points toward the camera, which is down the screen. */
        *axes = (struct arc_axes3){flat, {z, count.with_three ? -1 : 0, false}};
    return true;
}

/* Returns the solid that the body overlaps at a position of the scene, or ARC_NO_SOLID. */
static size_t wall_at(struct arc_scene *scene, struct arc_vec2 position) {
    struct arc_free_directions free_directions;
    return arc_body_fits(scene, position, &free_directions)
               ? ARC_NO_SOLID
               : arc_solid_overlapping_body(scene, position);
}

bool arc_throw_space_make(const struct arc_space *space, const struct arc_named_vector *vectors,
                          double start_height, struct arc_budget *budget,
                          struct arc_throw_space *throw_space, struct arc_warnings *warnings,
                          struct arc_problem *problem) {
    struct arc_scene *scene = &throw_space->scene;
    if (!arc_throw_axes_make(space, vectors, &throw_space->axes, problem))
        return false;
    if (!space->world || !arc_throw_space_has_depth(throw_space))
        return arc_space_make_start_scene(space, start_height, budget, scene, warnings, problem);
    if (!throw_space->axes.depth.is_z_up)
        return arc_fail(problem, ARC_CONFLICT, "level",
                        "with three numbers a level is a map seen from above, which needs up_axis "
                        "z; for a side view, give every point two numbers");

    *scene = arc_top_down_scene(space->world, arc_space_body(space),
                                arc_axes3_ground(throw_space->axes), budget);
    size_t wall = wall_at(scene, (struct arc_vec2){0, 0});
    if (!arc_scene_check_budget(scene, problem))
        return false;
    if (wall == ARC_NO_SOLID)
        return true;
    arc_problem_set(problem, ARC_INFEASIBLE, "origin",
                    "the body starts inside solid %zu, which is a wall of any height; move origin "
                    "out of it",
                    wall);
    arc_space_offer_nearest(space, arc_axes3_origin(throw_space->axes), budget, problem);
    return false;
}

bool arc_check_target_fits(const struct arc_space *space, struct arc_throw_space *throw_space,
                           struct arc_vec3 target, struct arc_problem *problem) {
    struct arc_scene *scene = &throw_space->scene;
    size_t wall =
        wall_at(scene, arc_scene_project(scene, arc_axes3_local(throw_space->axes, target)));
    if (!arc_scene_check_budget(scene, problem))
        return false;
    if (wall == ARC_NO_SOLID)
        return true;
    arc_problem_set(problem, ARC_INFEASIBLE, "target",
                    "at the target the body is inside solid %zu%s; move the target out of it", wall,
                    scene->is_top_down ? ", which is a wall of any height" : "");
    arc_space_offer_nearest(space, target, scene->budget, problem);
    return false;
}

bool arc_check_wind(struct arc_vec3 wind, double gravity, struct arc_problem *problem) {
    return wind.y <= 0 || gravity - wind.y >= arc_max(ARC_MIN_MAGNITUDE, ARC_ROUNDING * gravity) ||
           arc_fail(
               problem, ARC_INFEASIBLE, "wind",
               "wind lifts the body by %.12g and gravity is only %.12g, so it would never come "
               "down; the upward part of wind must be less than gravity",
               wind.y, gravity);
}
