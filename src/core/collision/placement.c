/* Tests whether a body fits, suggests a free start when it does not, and finds floors. */
#include "core/collision/placement.h"

#include "core/collision/sweep.h"

/* A distance, in multiples of the tolerance, that takes a point from a corner to clearly inside one
 * of its sectors. */
enum { SECTOR_OFFSET = 4000 };

/* Returns whether an opening is on the underside of an open line. */
static bool is_under_a_line(const struct arc_opening *opening) {
    const double straight_up = 1;
    if (arc_angle_between(opening->first->angle, straight_up) < opening->span - ARC_PARALLEL &&
        fabs(opening->first->angle - straight_up) > ARC_PARALLEL)
        return false;
    for (enum arc_facing facing = ARC_COUNTER_CLOCKWISE; facing <= ARC_CLOCKWISE; facing++) {
        const struct arc_ray_face *boundary = arc_opening_face(opening, facing);
        if (boundary->is_line && boundary->face.normal.y < -ARC_PARALLEL)
            return true;
    }
    return false;
}

/* Closes the openings that lead into a polygon, because a polygon's edges alone do not tell a point
 * or line body which side is the inside. Also closes those under an open line, if another opening
 * remains. Returns whether any opening is left. */
static bool keep_outer_openings(struct arc_scene *scene, struct arc_corner *corner) {
    bool has_any = false;
    bool has_upper = false;
    struct arc_opening opening;
    for (size_t cursor = 0; arc_corner_next_opening(corner, &cursor, &opening);) {
        struct arc_vec2 offset =
            arc_scale(arc_opening_middle(&opening), SECTOR_OFFSET * corner->tolerance);
        *opening.is_open =
            arc_scene_polygon_around(scene, arc_add(corner->at, offset)) == ARC_NO_SOLID;
        has_any |= *opening.is_open;
        has_upper |= *opening.is_open && !is_under_a_line(&opening);
    }
    for (size_t cursor = 0; has_upper && arc_corner_next_opening(corner, &cursor, &opening);)
        *opening.is_open = !is_under_a_line(&opening);
    return has_any;
}

static double tolerance_at(const struct arc_scene *scene, struct arc_vec2 feet) {
    return arc_scene_tolerance(scene, (struct arc_aabb){feet, feet});
}

bool arc_body_fits(struct arc_scene *scene, struct arc_vec2 feet,
                   struct arc_free_directions *free_directions) {
    struct arc_corner corner;
    arc_corner_gather(&corner, scene, feet, tolerance_at(scene, feet));
    bool fits = corner.inside == ARC_NO_SOLID &&
                (corner.rays.count && arc_corner_side_matters(&corner)
                     ? keep_outer_openings(scene, &corner)
                     : arc_scene_polygon_around(scene, feet) == ARC_NO_SOLID);
    *free_directions = (struct arc_free_directions){{{0, 1}}, 1};
    arc_free_directions_update(free_directions, &corner);
    arc_corner_free(&corner);
    return fits;
}

static size_t min_index(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Returns a solid that strictly contains the body, or ARC_NO_SOLID. */
static size_t solid_containing(struct arc_scene *scene, struct arc_vec2 feet) {
    struct arc_corner corner;
    arc_corner_gather(&corner, scene, feet, tolerance_at(scene, feet));
    arc_corner_free(&corner);
    return corner.inside != ARC_NO_SOLID ? corner.inside : arc_scene_polygon_around(scene, feet);
}

/* A point or line body may be in the seam between two solids, and so strictly inside neither. The
 * result is then a solid just below that position or, failing that, one that the body touches. */
size_t arc_solid_overlapping_body(struct arc_scene *scene, struct arc_vec2 feet) {
    struct arc_corner corner;
    arc_corner_gather(&corner, scene, feet, tolerance_at(scene, feet));
    double offset = SECTOR_OFFSET * corner.tolerance;
    double x_offset = arc_corner_is_thin(&corner, scene->body.width) ? offset / 100 : 0;
    double y = feet.y - (arc_corner_is_thin(&corner, scene->body.height) ? offset : 0);
    size_t touched = ARC_NO_SOLID;
    for (size_t i = 0; i < 2 * corner.rays.count; i++)
        touched = min_index(touched, corner.rays.items[i / 2].faces[i % 2].face.solid);
    arc_corner_free(&corner);

    size_t solid = min_index(solid_containing(scene, (struct arc_vec2){feet.x - x_offset, y}),
                             solid_containing(scene, (struct arc_vec2){feet.x + x_offset, y}));
    return solid != ARC_NO_SOLID ? solid : min_index(touched, solid_containing(scene, feet));
}

/* Returns the height of the lowest upward face straight above `feet`, or infinity. One-way tops do
 * not count. */
static double next_top_above(struct arc_scene *scene, struct arc_vec2 feet) {
    double level_top =
        arc_axes_local_aabb(scene->axes, arc_aabb_pad_for_rounding(scene->world->extent)).max.y;
    struct arc_aabb column = {feet, {feet.x, arc_max(level_top, feet.y)}};
    double top = INFINITY;
    struct arc_scene_search search;
    arc_scene_search(&search, scene, column, feet, tolerance_at(scene, feet));
    for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);) {
        for (const struct arc_face *face = obstacle.faces;
             face < obstacle.faces + obstacle.face_count && !obstacle.one_way; face++) {
            if (face->normal.y <= 0 || feet.x > face->start.x + face->tolerance ||
                feet.x < face->end.x - face->tolerance)
                continue;
            double y = arc_face_y(face, feet.x);
            if (y > feet.y + face->tolerance && y < top) {
                top = column.max.y = y;
                arc_scene_narrow(&search, column);
            }
        }
    }
    return top;
}

static bool fits_at_height(struct arc_scene *scene, double height) {
    struct arc_free_directions free_directions;
    return arc_body_fits(scene, (struct arc_vec2){0, height}, &free_directions);
}

/* Sets the origin of `moved` to `height` above the origin of `from`, and returns whether the body
 * can start there. The new origin is rounded as a message prints it, because the caller will send
 * that number back. */
static bool works_as_origin(struct arc_scene *moved, struct arc_axes from, double height,
                            double start_height) {
    moved->axes.origin.y = arc_as_printed(arc_axes_y(from, height));
    return fits_at_height(moved, 0) && fits_at_height(moved, start_height);
}

/* Raises the origin of `moved`, a copy of the scene, from one top to the next until the body can
 * start there. */
static void rise_to_free_point(struct arc_scene *scene, struct arc_scene *moved,
                               double start_height) {
    enum { COST_OF_PRINTING = 200 };
    struct arc_vec2 top = {0, start_height};
    while (arc_scene_spend(scene, COST_OF_PRINTING)) {
        top.y = next_top_above(scene, top);
        if (isinf(top.y) || works_as_origin(moved, scene->axes, top.y, start_height))
            return;
        /* A top that is near y = 0 but far from the start has lost digits to cancellation, so
         * measure it again from the moved origin. */
        double remaining = next_top_above(moved, (struct arc_vec2){0, 0});
        if (remaining <= tolerance_at(scene, top) &&
            works_as_origin(moved, moved->axes, remaining, start_height))
            return;
    }
}

bool arc_check_start_fits(struct arc_scene *scene, double start_height,
                          struct arc_problem *problem) {
    if (fits_at_height(scene, start_height))
        return arc_scene_check_budget(scene, problem);
    size_t solid = arc_solid_overlapping_body(scene, (struct arc_vec2){0, start_height});
    struct arc_scene moved = *scene;
    rise_to_free_point(scene, &moved, start_height);
    scene->is_out_of_memory |= moved.is_out_of_memory;
    if (!arc_scene_check_budget(scene, problem))
        return false;
    if (fabs(moved.axes.origin.y) > ARC_MAX_MAGNITUDE)
        return arc_fail(problem, ARC_INFEASIBLE, "origin",
                        "the body starts inside solid %zu, and has no room above within the "
                        "magnitude limit of 1e9",
                        solid);
    return arc_fail(problem, ARC_INFEASIBLE, "origin",
                    "the body starts inside solid %zu; the nearest free point above is "
                    "(%.15g, %.15g)",
                    solid, moved.axes.origin.x + 0.0, moved.axes.origin.y + 0.0);
}

/* The length, in multiples of the tolerance, that a test sweep needs to be sure of what it hits. */
enum { PROBE_LENGTH = 4000 };

/* Returns whether the body fits at `feet`, and one of the first `probe_count` probes hits a floor.
 */
static bool probe_for_floor(struct arc_scene *scene, struct arc_vec2 feet, size_t probe_count) {
    /* The slanted probes find the very end of a floor, which a vertical one slips past. */
    static const double probe_vx[] = {0, -0.5, 0.5};
    struct arc_free_directions free_directions;
    if (!arc_body_fits(scene, feet, &free_directions))
        return false;
    for (size_t i = 0; i < probe_count; i++) {
        struct arc_sweep sweep = arc_sweep_start(scene, feet, free_directions);
        struct arc_segment probe = {
            .start = {0, feet.x, feet.y, probe_vx[i], -1},
            .duration =
                PROBE_LENGTH * (sweep.tolerance + arc_aabb_rounding_error(scene->world->extent))};
        struct arc_contact contact;
        if (arc_sweep_run(&sweep, &probe, &contact) &&
            arc_normal_kind(contact.barrier.normal) == ARC_FLOOR)
            return true;
    }
    return false;
}

bool arc_floor_is_under(struct arc_scene *scene, struct arc_vec2 feet) {
    return probe_for_floor(scene, feet, 3);
}

bool arc_body_stands(struct arc_scene *scene, struct arc_vec2 feet) {
    return probe_for_floor(scene, feet, 1);
}

struct arc_floor arc_floor_near(struct arc_scene *scene, struct arc_vec2 feet,
                                double max_distance) {
    struct arc_floor floor = {ARC_ABSENT, {0, 1}};
    struct arc_aabb extent = arc_axes_local_aabb(scene->axes, scene->world->extent);
    max_distance = arc_min(max_distance, fabs(feet.y) + arc_aabb_magnitude(extent));
    struct arc_aabb column = {{feet.x, feet.y - max_distance}, {feet.x, feet.y + max_distance}};
    struct arc_scene_search search;
    arc_scene_search(&search, scene, column, feet,
                     arc_scene_tolerance(scene, (struct arc_aabb){feet, feet}));
    for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);) {
        for (const struct arc_face *face = obstacle.faces;
             face < obstacle.faces + obstacle.face_count; face++) {
            if (arc_normal_kind(face->normal) != ARC_FLOOR)
                continue;
            struct arc_vec2 on = {feet.x, arc_face_y(face, feet.x)};
            double distance = fabs(on.y - feet.y);
            /* Of two floors that are equally near, the lower one wins. */
            if (distance > max_distance || (distance == max_distance && on.y >= floor.y) ||
                !arc_face_spans(face, on) || !arc_floor_is_under(scene, on))
                continue;
            floor = (struct arc_floor){on.y, face->normal};
            max_distance = distance;
        }
    }
    return floor;
}

/* Returns the displacement along the floor under `feet` toward `x`, as far as `x` or the end of
 * that face. If several floors touch the feet, it follows the one that climbs most. Returns zero if
 * no floor leads that way. */
static struct arc_vec2 step_along_floor(struct arc_scene *scene, struct arc_vec2 feet, double x,
                                        double tolerance) {
    double sign = x > feet.x ? 1 : -1;
    struct arc_vec2 step = {0, 0};
    struct arc_scene_search search;
    arc_scene_search(&search, scene, (struct arc_aabb){feet, feet}, feet, tolerance);
    for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);) {
        for (const struct arc_face *face = obstacle.faces;
             face < obstacle.faces + obstacle.face_count; face++) {
            if (arc_normal_kind(face->normal) != ARC_FLOOR || !arc_face_touches(face, feet))
                continue;
            double end =
                sign * arc_min(arc_max(sign * face->start.x, sign * face->end.x), sign * x);
            struct arc_vec2 candidate = {end - feet.x, arc_face_y(face, end) - feet.y};
            if (sign * candidate.x > arc_face_contact_distance(face) &&
                (step.x == 0 || candidate.y / fabs(candidate.x) > step.y / fabs(step.x)))
                step = candidate;
        }
    }
    return step;
}

bool arc_floor_connects(struct arc_scene *scene, struct arc_vec2 from, struct arc_vec2 to) {
    double tolerance = arc_scene_tolerance(scene, arc_aabb_around(from, to));
    double max_error = PROBE_LENGTH * (tolerance + arc_aabb_rounding_error(scene->world->extent));
    struct arc_free_directions free_directions;
    if (!arc_body_fits(scene, from, &free_directions))
        return arc_length(arc_sub(to, from)) <= max_error;
    struct arc_sweep sweep = arc_sweep_start(scene, from, free_directions);
    while (fabs(to.x - from.x) > max_error) {
        struct arc_vec2 step = step_along_floor(scene, from, to.x, tolerance);
        struct arc_segment segment = {.start = {0, from.x, from.y, step.x, step.y}, .duration = 1};
        struct arc_contact contact;
        if (step.x == 0)
            return false;
        if (!arc_sweep_run(&sweep, &segment, &contact))
            from = arc_add(from, step);
        else if (arc_normal_kind(contact.barrier.normal) == ARC_FLOOR && contact.elapsed > 0)
            from = contact.position;
        else
            return arc_length(arc_sub(to, contact.position)) <= max_error;
    }
    return fabs(to.y - from.y) <= 2 * max_error;
}
