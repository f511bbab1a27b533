/* Grows solids into obstacles, searches for them, and tests whether a point is inside a polygon. */
#include "core/collision/scene.h"

#include <stdlib.h>

/* Adds a face from `start` to `end`, unless it has no length or is a side of a one-way obstacle
 * that stops nothing. `face` supplies the solid and the tolerance. */
static void add_face(struct arc_obstacle *obstacle, struct arc_vec2 start, struct arc_vec2 end,
                     struct arc_face face) {
    struct arc_vec2 side = arc_sub(end, start);
    if (side.x == 0 && side.y == 0)
        return;
    face.start = start;
    face.end = end;
    if (side.x == 0 || side.y == 0) {
        face.normal = (struct arc_vec2){(side.y > 0) - (side.y < 0), (side.x < 0) - (side.x > 0)};
    } else {
        double length = arc_length(side);
        face.normal = (struct arc_vec2){side.y / length, -side.x / length};
    }
    if (!obstacle->one_way ||
        arc_dot(face.normal, arc_pass_vector(obstacle->one_way)) >= ARC_FLOOR_COSINE)
        obstacle->faces[obstacle->face_count++] = face;
}

/* Returns the positions of the feet at which the body touches or overlaps `box`. */
static struct arc_aabb grow_by_body(struct arc_aabb box, struct arc_body body) {
    return (struct arc_aabb){{box.min.x - body.width / 2, box.min.y - body.height},
                             {box.max.x + body.width / 2, box.max.y}};
}

void arc_obstacle_grow_box(struct arc_obstacle *obstacle, struct arc_aabb box, struct arc_body body,
                           struct arc_face prototype) {
    box = grow_by_body(box, body);
    struct arc_vec2 lower_right = {box.max.x, box.min.y};
    struct arc_vec2 upper_left = {box.min.x, box.max.y};
    add_face(obstacle, box.min, lower_right, prototype);
    add_face(obstacle, lower_right, box.max, prototype);
    add_face(obstacle, box.max, upper_left, prototype);
    add_face(obstacle, upper_left, box.min, prototype);
}

/* The obstacle is the hexagon that the body's box sweeps out along the edge. */
void arc_obstacle_grow_edge(struct arc_obstacle *obstacle, struct arc_vec2 from, struct arc_vec2 to,
                            struct arc_body body, struct arc_face prototype) {
    struct arc_vec2 left = from.x <= to.x ? from : to;
    struct arc_vec2 right = from.x <= to.x ? to : from;
    bool slopes_up = right.y >= left.y;
    struct arc_aabb a = grow_by_body((struct arc_aabb){left, left}, body);
    struct arc_aabb b = grow_by_body((struct arc_aabb){right, right}, body);
    struct arc_vec2 corners[] = {
        a.min, slopes_up ? (struct arc_vec2){a.max.x, a.min.y} : b.min, {b.max.x, b.min.y},
        b.max, slopes_up ? (struct arc_vec2){b.min.x, b.max.y} : a.max, {a.min.x, a.max.y},
        a.min,
    };
    /* A level edge gets its top as one face, whose ends then tell where the edge itself ends. */
    if (left.y == right.y)
        corners[4] = corners[5];
    for (size_t i = 0; i < 6; i++)
        add_face(obstacle, corners[i], corners[i + 1], prototype);
}

/* Making an obstacle and testing its faces costs about as much as this many box tests. */
enum { OBSTACLE_COST = 16 };

int arc_compare_solids(const void *left, const void *right) {
    size_t a = *(const size_t *)left;
    size_t b = *(const size_t *)right;
    return (a > b) - (a < b);
}

bool arc_scene_skips(const struct arc_scene *scene, size_t solid) {
    return scene->skipped_count &&
           bsearch(&solid, scene->skipped, scene->skipped_count, sizeof solid, arc_compare_solids);
}

double arc_scene_bottom(const struct arc_scene *scene, double landing_height) {
    const struct arc_world_definition *level = &scene->world->definition;
    if (arc_given(level->bounds.y)) {
        struct arc_aabb bounds = arc_rectangle_aabb(level->bounds);
        return arc_min(0, arc_axes_local_aabb(scene->axes, bounds).min.y);
    }
    double bottom = arc_min(0, landing_height);
    return level->solid_count
               ? arc_min(bottom, arc_axes_local_aabb(scene->axes, scene->world->extent).min.y)
               : bottom;
}

bool arc_scene_check_budget(const struct arc_scene *scene, struct arc_problem *problem) {
    if (scene->is_out_of_memory)
        return arc_fail_memory(problem);
    if (arc_is_cancelled(scene->budget->cancelled))
        return arc_fail_cancelled(problem);
    return scene->budget->collision_tests ||
           arc_fail(problem, ARC_LIMIT, "level",
                    "the request takes more than the limit of %d collision tests; send only the "
                    "solids near the arc",
                    ARC_MAX_COLLISION_TESTS);
}

/* Returns the area that the body can cover while its feet are inside `box`, in the world's
 * coordinates and padded for rounding error. */
static struct arc_aabb swept_world_box(const struct arc_scene *scene, struct arc_aabb box,
                                       double tolerance) {
    double margin = 8 * arc_max(tolerance, arc_scene_tolerance(scene, box));
    double half_width = scene->body.width / 2 + margin;
    struct arc_vec2 min = {box.min.x - half_width, box.min.y - margin};
    struct arc_vec2 max = {box.max.x + half_width, box.max.y + scene->body.height + margin};
    return arc_aabb_around(arc_axes_point(scene->axes, min), arc_axes_point(scene->axes, max));
}

void arc_scene_search(struct arc_scene_search *search, struct arc_scene *scene, struct arc_aabb box,
                      struct arc_vec2 from, double tolerance) {
    search->scene = scene;
    search->tolerance = tolerance;
    search->piece = NULL;
    arc_aabb_tree_search(&search->tree, &scene->world->tree, swept_world_box(scene, box, tolerance),
                         arc_axes_point(scene->axes, from));
}

void arc_scene_narrow(struct arc_scene_search *search, struct arc_aabb box) {
    search->tree.box = swept_world_box(search->scene, box, search->tolerance);
}

/* Returns the next piece that is not skipped, and charges the box tests to the budget. Returns NULL
 * at the end, or when the budget is spent. */
static const struct arc_aabb_item *next_piece(struct arc_scene *scene,
                                              struct arc_aabb_tree_search *search) {
    const struct arc_aabb_item *piece = arc_aabb_tree_next(search);
    while (piece && arc_scene_skips(scene, piece->solid))
        piece = arc_aabb_tree_next(search);
    bool has_budget = arc_scene_spend(scene, search->tests);
    search->tests = 0;
    return has_budget ? piece : NULL;
}

/* Returns a point of the solid. The index after the last point means point 0. */
static struct arc_vec2 vertex(const struct arc_solid *solid, size_t index) {
    return solid->points[index < solid->point_count ? index : 0];
}

/* Grows one edge of a polygon or line into `obstacle`. It adds no faces if the edge is outside the
 * search, or belongs to a one-way solid and is not a top. */
static void grow_solid_edge(const struct arc_scene_search *search, size_t edge,
                            struct arc_face prototype, struct arc_obstacle *obstacle) {
    struct arc_scene *scene = search->scene;
    const struct arc_solid *solid = &scene->world->definition.solids[prototype.solid];
    struct arc_aabb box = arc_aabb_around(vertex(solid, edge), vertex(solid, edge + 1));
    if (!arc_aabb_intersects(search->tree.box, arc_aabb_pad_for_rounding(box)))
        return;
    struct arc_vec2 from = arc_axes_local(scene->axes, vertex(solid, edge));
    struct arc_vec2 to = arc_axes_local(scene->axes, vertex(solid, edge + 1));
    if (solid->one_way &&
        !arc_edge_is_top(solid, search->piece->winding * scene->axes.up, from, to))
        return;
    prototype.tolerance += arc_aabb_rounding_error(box);
    arc_obstacle_grow_edge(obstacle, from, to, scene->body, prototype);
}

bool arc_scene_next(struct arc_scene_search *search, struct arc_obstacle *obstacle) {
    struct arc_scene *scene = search->scene;
    for (obstacle->face_count = 0; !obstacle->face_count;) {
        if (!search->piece || search->edges_done == search->piece->edge_count) {
            search->piece = next_piece(scene, &search->tree);
            search->edges_done = 0;
        }
        const struct arc_aabb_item *piece = search->piece;
        if (!piece)
            return false;
        const struct arc_solid *solid = &scene->world->definition.solids[piece->solid];
        struct arc_face prototype = {.tolerance = search->tolerance, .solid = piece->solid};
        obstacle->one_way = solid->one_way;
        obstacle->is_line = solid->open;
        if (piece->kind == ARC_EDGES) {
            grow_solid_edge(search, piece->first_edge + search->edges_done++, prototype, obstacle);
        } else if (piece->kind == ARC_RECTANGLE) {
            struct arc_aabb box = arc_solid_aabb(solid);
            prototype.tolerance += arc_aabb_rounding_error(box);
            arc_obstacle_grow_box(obstacle, arc_axes_local_aabb(scene->axes, box), scene->body,
                                  prototype);
        }
    }
    return arc_scene_spend(scene, OBSTACLE_COST);
}

/* Returns whether `count` edges, starting at index `first`, cross the ray straight up from `point`
 * an odd number of times. */
static bool crosses_odd_times(const struct arc_scene *scene, const struct arc_solid *solid,
                              size_t first, size_t count, struct arc_vec2 point) {
    bool is_odd = false;
    for (size_t i = first; i < first + count; i++) {
        struct arc_vec2 a = arc_axes_local(scene->axes, vertex(solid, i));
        struct arc_vec2 b = arc_axes_local(scene->axes, vertex(solid, i + 1));
        is_odd ^= (a.x > point.x) != (b.x > point.x) &&
                  point.y < a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x);
    }
    return is_odd;
}

/* Tests a point against a polygon by the even-odd rule. `inside` is the polygon's interior piece.
 * `around` is a box around the point in the world's coordinates, padded for rounding error. */
static bool polygon_contains(struct arc_scene *scene, const struct arc_aabb_item *inside,
                             struct arc_aabb around, struct arc_vec2 point) {
    enum { FEW_EDGES = 32 }; /* Testing this many edges is faster than searching the tree. */
    const struct arc_solid *solid = &scene->world->definition.solids[inside->solid];
    if (solid->point_count <= FEW_EDGES)
        return arc_scene_spend(scene, solid->point_count) &&
               crosses_odd_times(scene, solid, 0, solid->point_count, point);

    struct arc_vec2 far = {around.min.x,
                           scene->axes.up > 0 ? inside->box.max.y : inside->box.min.y};
    struct arc_aabb_tree_search search;
    arc_aabb_tree_search(&search, &scene->world->tree,
                         arc_aabb_union(around, (struct arc_aabb){far, far}), far);
    bool is_odd = false;
    for (const struct arc_aabb_item *piece; (piece = next_piece(scene, &search));)
        if (piece->solid == inside->solid)
            is_odd ^= crosses_odd_times(scene, solid, piece->first_edge, piece->edge_count, point);
    return is_odd;
}

size_t arc_scene_polygon_around(struct arc_scene *scene, struct arc_vec2 feet) {
    struct arc_vec2 center = {feet.x, feet.y + scene->body.height / 2};
    struct arc_vec2 world_center = arc_axes_point(scene->axes, center);
    double padding = arc_scene_tolerance(scene, (struct arc_aabb){center, center});
    struct arc_aabb around = {{world_center.x - padding, world_center.y - padding},
                              {world_center.x + padding, world_center.y + padding}};

    size_t first = ARC_NO_SOLID;
    struct arc_aabb_tree_search search;
    arc_aabb_tree_search(&search, &scene->world->tree, around, world_center);
    for (const struct arc_aabb_item *piece; (piece = next_piece(scene, &search));)
        if (piece->kind == ARC_INSIDE && piece->solid < first &&
            polygon_contains(scene, piece, around, center))
            first = piece->solid;
    return first;
}
