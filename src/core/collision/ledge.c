/* Finds the top of each wall that a flight hit, and the one-way tops above its apex. */
#include "core/collision/ledge.h"

#include "core/base/array.h"
#include "core/collision/sweep.h"

/* The length, in multiples of the tolerance, that a test sweep needs to be sure of what it hits. */
enum { PROBE_LENGTH = 4000 };

/* The search for the top of a wall. A wall may consist of many solids, so the search moves the body
 * up it from face to face. */
struct wall_top_search {
    struct arc_scene *scene;
    struct arc_vec2 position, free_direction;
    struct arc_vec2 normal, face_top; /* These belong to the face that is being climbed. */
    double tolerance;
    bool fits_on_top; /* Whether the body fits on top of the wall, once the climb has ended. */
};

/* Returns whether the body hits anything within `length` of its position, along the unit vector
 * `direction`. One-way tops are ignored. */
static bool probe_hits(struct wall_top_search *climb, struct arc_vec2 direction, double length,
                       struct arc_contact *contact) {
    struct arc_segment segment = {
        .start = {0, climb->position.x, climb->position.y, direction.x, direction.y},
        .duration = length + PROBE_LENGTH * climb->tolerance};
    struct arc_sweep sweep = arc_sweep_start(
        climb->scene, climb->position, (struct arc_free_directions){{climb->free_direction}, 1});
    sweep.passes_one_ways = true;
    return arc_sweep_run(&sweep, &segment, contact) &&
           contact->elapsed <= length + arc_face_contact_distance(&contact->barrier.face);
}

/* Continues the climb on the face that was hit, if that face is a further part of the same wall.
 * Returns whether it is. */
static bool switch_to_next_face(struct wall_top_search *climb, const struct arc_contact *contact) {
    const struct arc_barrier *barrier = &contact->barrier;
    if (arc_normal_kind(barrier->normal) != ARC_WALL || barrier->normal.x * climb->normal.x < 0 ||
        arc_face_top(&barrier->face).y <=
            climb->position.y + arc_face_contact_distance(&barrier->face))
        return false;
    climb->normal = barrier->normal;
    climb->face_top = arc_face_top(&barrier->face);
    climb->free_direction = barrier->free_direction;
    return true;
}

/* Moves the body up the current face. Returns true if the wall continues with another face, and
 * false at the wall's top or under an obstacle. */
static bool climb_face(struct wall_top_search *climb) {
    climb->tolerance =
        arc_scene_tolerance(climb->scene, arc_aabb_around(climb->position, climb->face_top)) +
        arc_aabb_rounding_error(climb->scene->world->extent);
    double inward = climb->normal.x < 0 ? 1 : -1;
    struct arc_vec2 upward = {inward * climb->normal.y, -inward * climb->normal.x};
    double length = arc_max(0, arc_dot(upward, arc_sub(climb->face_top, climb->position)));
    struct arc_contact contact;
    bool is_stopped = probe_hits(climb, upward, length, &contact);
    climb->position = is_stopped ? contact.position : climb->face_top;
    climb->free_direction = is_stopped ? contact.barrier.free_direction : climb->normal;
    if (is_stopped && switch_to_next_face(climb, &contact))
        return true;

    /* Probe into the wall, rising just enough to prefer a face that continues upward. */
    bool is_blocked_inward =
        probe_hits(climb, (struct arc_vec2){inward, ARC_NEGLIGIBLE}, 0, &contact);
    climb->fits_on_top =
        !is_stopped || !is_blocked_inward || arc_normal_kind(contact.barrier.normal) == ARC_FLOOR;
    return !is_stopped && is_blocked_inward && switch_to_next_face(climb, &contact);
}

/* Returns the height of the wall's top when a ceiling has stopped the climb. A vertical wall may
 * continue beside the body, and it counts up to the height of the body's head. */
static double wall_top_beside_body(const struct wall_top_search *climb) {
    struct arc_vec2 feet = climb->position;
    double highest = feet.y;
    struct arc_scene_search search;
    arc_scene_search(&search, climb->scene, (struct arc_aabb){feet, feet}, feet,
                     arc_scene_tolerance(climb->scene, (struct arc_aabb){feet, feet}));
    for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);) {
        /* The side of a grown edge consists of two faces, which are joined here. */
        struct arc_aabb wall = {{0, INFINITY}, {0, -INFINITY}};
        double contact_distance = arc_face_contact_distance(obstacle.faces);
        for (const struct arc_face *face = obstacle.faces;
             face < obstacle.faces + obstacle.face_count; face++)
            if (face->normal.x * climb->normal.x > 1 - ARC_ROUNDING &&
                fabs(arc_face_distance(face, feet)) <= contact_distance)
                wall = arc_aabb_union(wall, arc_aabb_around(face->start, face->end));
        if (wall.min.y < feet.y - contact_distance)
            highest = arc_max(highest, wall.max.y);
    }
    return arc_min(highest, feet.y + climb->scene->body.height);
}

/* Returns whether the body lands on the wall's top, or passes it at that height or above, without
 * first going under the wall. */
static bool goes_over(const struct wall_top_search *climb, const struct arc_flight *flight,
                      const struct arc_collision *collision) {
    const struct arc_trajectory *trajectory = &flight->trajectory;
    struct arc_vec2 top = climb->position;
    double inward = collision->normal.x < 0 ? 1 : -1;
    double margin =
        8 * arc_max(climb->tolerance,
                    arc_scene_tolerance(climb->scene,
                                        arc_aabb_around(top, arc_state_position(trajectory->end))));
    double top_y = top.y - margin;
    for (size_t i = 0; i < trajectory->count && arc_scene_spend(climb->scene, 1); i++) {
        struct arc_segment part = trajectory->segments[i];
        struct arc_state end = arc_trajectory_segment_end(trajectory, i);
        if (end.t <= collision->slide_end_time)
            continue;
        if (arc_max(part.start.y, end.y) >= top_y) {
            double crossing = arc_min(arc_segment_time_to(&part, top_y), part.duration);
            if (part.start.y < top_y) {
                part.start = arc_segment_at(&part, crossing);
                part.duration -= crossing;
            } else if (end.y < top_y) {
                part.duration = crossing;
            }
            struct arc_aabb bounds = arc_segment_bounds(&part);
            if ((inward > 0 ? bounds.max.x - top.x : top.x - bounds.min.x) > margin)
                return true;
        }
        if (end.y < top_y &&
            arc_min(inward * (end.x - top.x), inward * (end.x - collision->slide_end.x)) > margin)
            return false;
    }
    /* The body may also have risen past a slot in the wall and landed on a higher top. */
    size_t last = flight->collisions[flight->collision_count - 1].solid;
    double above = trajectory->end.y - top.y;
    return (flight->outcome == ARC_LANDED || flight->outcome == ARC_REST) &&
           inward * (trajectory->end.x - top.x) >= -margin && above >= -margin &&
           (above <= margin || climb->scene->world->definition.solids[last].one_way != ARC_PASS_UP);
}

/* Extends a wall collision's slide by that of the next collision, if the body slid straight on. A
 * bend in a wall is recorded as a separate collision, but it is the same slide. */
static void join_slides(struct arc_collision *collision, const struct arc_collision *next) {
    if (next->kind != ARC_WALL || next->normal.x * collision->normal.x < 0 ||
        next->t > collision->slide_end_time * (1 + ARC_ROUNDING))
        return;
    collision->slide_max_y = arc_max(collision->slide_max_y, next->slide_max_y);
    if (next->slide_end_time > collision->slide_end_time) {
        collision->slide_end_time = next->slide_end_time;
        collision->slide_end = next->slide_end;
    }
}

bool arc_ledges_measure(struct arc_scene *scene, struct arc_flight *flight,
                        struct arc_problem *problem) {
    for (size_t i = flight->collision_count; i-- > 0;) {
        struct arc_collision *collision = &flight->collisions[i];
        if (collision->kind != ARC_WALL)
            continue;
        if (i + 1 < flight->collision_count)
            join_slides(collision, collision + 1);
        struct wall_top_search climb = {scene,
                                        collision->position,
                                        collision->free_direction,
                                        collision->normal,
                                        collision->face_top,
                                        0,
                                        false};
        while (climb_face(&climb))
            continue;
        collision->ledge = climb.fits_on_top;
        collision->cleared = climb.fits_on_top && goes_over(&climb, flight, collision);
        double shortfall = (climb.fits_on_top ? climb.position.y : wall_top_beside_body(&climb)) -
                           collision->slide_max_y;
        collision->short_by = collision->cleared || shortfall <= climb.tolerance ? 0 : shortfall;
    }
    return arc_scene_check_budget(scene, problem);
}

static int compare_by_height(const void *first, const void *second) {
    const struct arc_missed_top *a = first;
    const struct arc_missed_top *b = second;
    if (a->short_by != b->short_by)
        return a->short_by < b->short_by ? -1 : 1;
    return (a->solid > b->solid) - (a->solid < b->solid);
}

static int compare_by_solid(const void *first, const void *second) {
    const struct arc_missed_top *a = first;
    const struct arc_missed_top *b = second;
    return a->solid == b->solid ? compare_by_height(a, b) : a->solid < b->solid ? -1 : 1;
}

/* Returns the height at which the feet would stand on a one-way obstacle at `x`, or NaN if they
 * would not. A body with a width that only touches the obstacle's end is not over it. */
static double one_way_top_at(const struct arc_scene *scene, const struct arc_obstacle *obstacle,
                             double x) {
    double contact_distance = arc_face_contact_distance(obstacle->faces);
    double y = ARC_ABSENT;
    bool extends_left = scene->body.width == 0;
    bool extends_right = extends_left;
    for (const struct arc_face *face = obstacle->faces;
         face < obstacle->faces + obstacle->face_count; face++) {
        extends_left |= face->end.x < x - contact_distance;
        extends_right |= face->start.x > x + contact_distance;
        if (face->end.x <= x + contact_distance && face->start.x >= x - contact_distance)
            y = fmax(y, arc_face_y(face, x));
    }
    return extends_left && extends_right ? y : ARC_ABSENT;
}

bool arc_missed_tops_find(struct arc_scene *scene, struct arc_vec2 apex, double max_distance,
                          struct arc_missed_tops *misses, struct arc_problem *problem) {
    if (!scene->world->has_one_ways)
        return true;
    struct arc_aabb column = {apex, {apex.x, apex.y + max_distance}};
    struct arc_scene_search search;
    arc_scene_search(&search, scene, column, apex, arc_scene_tolerance(scene, column));
    for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);) {
        double y =
            obstacle.one_way == ARC_PASS_UP ? one_way_top_at(scene, &obstacle, apex.x) : ARC_ABSENT;
        double contact_distance = arc_face_contact_distance(obstacle.faces);
        if (!(y - apex.y > contact_distance && y - apex.y < max_distance - contact_distance))
            continue;
        struct arc_missed_top *items =
            arc_array_grow(misses->items, misses->count, &misses->capacity, sizeof *items);
        if (!items)
            return arc_fail_memory(problem);
        misses->items = items;
        items[misses->count++] = (struct arc_missed_top){
            obstacle.faces->solid, arc_axes_point(scene->axes, (struct arc_vec2){apex.x, y}),
            y - apex.y};
    }
    if (misses->count > 1) {
        /* A polygon may have several tops above the apex. Keep only the lowest. */
        qsort(misses->items, misses->count, sizeof *misses->items, compare_by_solid);
        size_t kept = 1;
        for (size_t i = 1; i < misses->count; i++)
            if (misses->items[i].solid != misses->items[kept - 1].solid)
                misses->items[kept++] = misses->items[i];
        misses->count = kept;
        qsort(misses->items, misses->count, sizeof *misses->items, compare_by_height);
    }
    return arc_scene_check_budget(scene, problem);
}
