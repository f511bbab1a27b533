/* Walks along the faces around a target, to find the nearest place that suits a body. */
#include "core/collision/nearest.h"

#include "core/collision/placement.h"

/* What rounding a place as a reply prints it costs, counted as collision tests. */
enum { COST_OF_PRINTING = 200 };

/* Solids that the body must be free of when its feet are `lift` above the place. */
struct blocker {
    struct arc_scene scene;
    double lift;
};

/* The search works in the level's coordinates, but with y growing upward. */
struct nearest_search {
    const struct arc_nearest_query *query;
    bool needs_floor;
    struct arc_axes axes;
    struct arc_vec2 target;
    struct blocker blockers[3]; /* The first is the level itself, with no lift. */
    size_t blocker_count;

    bool stays_in_bounds;
    struct arc_aabb region; /* Only places in this box count. */
    double margin;          /* how far a place keeps from the end of a floor, or of the bounds */
    double radius;          /* Only places this near count. It shrinks as they are found. */
    struct arc_vec2 best;   /* NaN until a place is found */
};

static struct arc_aabb box_at(struct arc_vec2 point) {
    return (struct arc_aabb){point, point};
}

static struct arc_vec2 raised(struct arc_vec2 point, double height) {
    return (struct arc_vec2){point.x, point.y + height};
}

static struct arc_aabb raised_box(struct arc_aabb box, double height) {
    return (struct arc_aabb){raised(box.min, height), raised(box.max, height)};
}

static struct arc_aabb intersection(struct arc_aabb a, struct arc_aabb b) {
    return (struct arc_aabb){{arc_max(a.min.x, b.min.x), arc_max(a.min.y, b.min.y)},
                             {arc_min(a.max.x, b.max.x), arc_min(a.max.y, b.max.y)}};
}

static struct arc_vec2 clamp_to_box(struct arc_vec2 point, struct arc_aabb box) {
    return (struct arc_vec2){arc_clamp(point.x, box.min.x, box.max.x),
                             arc_clamp(point.y, box.min.y, box.max.y)};
}

/* Returns the point of a face's line that is closest to `point`. On a horizontal or vertical face
 * it is exact, so that the places of a tile map are round numbers. */
static struct arc_vec2 project(const struct arc_face *face, struct arc_vec2 point) {
    if (face->normal.x == 0)
        return (struct arc_vec2){point.x, face->start.y};
    if (face->normal.y == 0)
        return (struct arc_vec2){face->start.x, point.y};
    return arc_add(face->start, arc_scale(arc_face_direction(face), arc_face_behind(face, point)));
}

static struct arc_face raised_face(struct arc_face face, double height) {
    face.start.y += height;
    face.end.y += height;
    return face;
}

/* Returns the distance within which two places count as equally near. */
static double tie_distance(const struct nearest_search *search) {
    return ARC_ROUNDING * (search->radius + arc_aabb_magnitude(box_at(search->target)));
}

/* Returns the part of the region that is within the radius, as a box. For a target far outside the
 * region this is much smaller than the box around the circle. */
static struct arc_aabb box_within_radius(const struct nearest_search *search) {
    struct arc_vec2 gap = arc_sub(clamp_to_box(search->target, search->region), search->target);
    double radius = search->radius + tie_distance(search);
    struct arc_vec2 half = {sqrt(arc_max(radius * radius - gap.y * gap.y, 0)),
                            sqrt(arc_max(radius * radius - gap.x * gap.x, 0))};
    return intersection(search->region, (struct arc_aabb){arc_sub(search->target, half),
                                                          arc_add(search->target, half)});
}

/* Returns whether a place is nearer than the best so far. Of two that are equally near, a floor
 * prefers the lower and a free point the higher, and after that the one on the left wins. */
static bool is_better(const struct nearest_search *search, struct arc_vec2 place) {
    double gain = search->radius - arc_length(arc_sub(place, search->target));
    double tie = tie_distance(search);
    if (fabs(gain) > tie || !arc_given(search->best.x))
        return gain >= -tie;
    if (fabs(place.y - search->best.y) > tie)
        return (place.y < search->best.y) == search->needs_floor;
    return place.x < search->best.x - tie;
}

/* Returns whether the body suits the position `feet` of the given axes. */
static bool suits_body(struct nearest_search *search, struct arc_axes axes, struct arc_vec2 feet) {
    bool suits = true;
    for (size_t i = 0; suits && i < search->blocker_count; i++) {
        struct blocker *blocker = &search->blockers[i];
        struct arc_free_directions unused;
        blocker->scene.axes = axes;
        suits = i == 0 && search->needs_floor
                    ? arc_body_stands(&blocker->scene, feet)
                    : arc_body_fits(&blocker->scene, raised(feet, blocker->lift), &unused);
        blocker->scene.axes = search->axes;
    }
    return suits;
}

static bool is_in_a_room(struct nearest_search *search, struct arc_vec2 point) {
    const struct arc_world_definition *level = &search->query->world->definition;
    if (!search->stays_in_bounds || level->room_count < 2)
        return true;
    struct arc_aabb at = box_at(arc_axes_point(search->axes, point));
    arc_scene_spend(&search->blockers->scene, level->room_count);
    for (size_t i = 0; i < level->room_count; i++)
        if (arc_aabb_intersects(arc_rectangle_aabb(level->rooms[i].box), at))
            return true;
    return false;
}

/* Makes a place the best so far if it suits the body. `normal` points to its free side. The last
 * test is the one that a solver makes when the printed place is sent back as its origin. */
static bool try_place(struct nearest_search *search, struct arc_vec2 place,
                      struct arc_vec2 normal) {
    const struct arc_nearest_query *query = search->query;
    if (!suits_body(search, search->axes, place) ||
        !is_in_a_room(search, arc_add(place, arc_scale(normal, search->margin))) ||
        !arc_scene_spend(&search->blockers->scene, COST_OF_PRINTING))
        return false;
    struct arc_vec2 printed = {arc_as_printed(place.x), arc_as_printed(place.y)};
    struct arc_axes moved = {arc_axes_point(search->axes, printed), query->up};
    if (!suits_body(search, moved, (struct arc_vec2){0, 0}) ||
        (query->accepts && !query->accepts(moved.origin, query->context)))
        return false;
    search->best = printed;
    search->radius = arc_length(arc_sub(place, search->target));
    return true;
}

/* A straight walk along a face, from the point that is closest to the target toward one end. */
struct face_walk {
    const struct arc_face *face;
    struct arc_vec2 at, direction, end;
};

/* Where a walk comes out of an obstacle. */
struct obstacle_exit {
    double distance;
    struct arc_vec2 point;
};

/* Records where the walk leaves one obstacle: in `inside` if it is in that obstacle now and leaves
 * it later than any other, and otherwise in `ahead` if it leaves it sooner than any other. */
static void find_exit(const struct face_walk *walk, const struct arc_obstacle *obstacle,
                      double lift, struct obstacle_exit *inside, struct obstacle_exit *ahead) {
    bool is_inside = true;
    struct obstacle_exit first = {INFINITY, walk->at};
    for (size_t i = 0; i < obstacle->face_count; i++) {
        struct arc_face face = raised_face(obstacle->faces[i], -lift);
        double depth = -arc_face_distance(&face, walk->at);
        double approach = arc_dot(face.normal, walk->direction);
        bool is_behind = depth > arc_face_contact_distance(&face);
        is_inside &= is_behind;
        if (!is_behind || approach <= ARC_PARALLEL || depth / approach >= first.distance)
            continue;
        struct arc_vec2 point = arc_add(walk->at, arc_scale(walk->direction, depth / approach));
        if (arc_face_spans(&face, point))
            first = (struct obstacle_exit){depth / approach, project(&face, point)};
    }
    if (is_inside && isfinite(first.distance) && first.distance > inside->distance)
        *inside = first;
    else if (first.distance < ahead->distance)
        *ahead = first;
}

/* Moves the walk to the next point where the body may have become free. Returns false if there is
 * none within `max_distance`. */
static bool step_to_next_exit(struct nearest_search *search, struct face_walk *walk,
                              double max_distance) {
    struct obstacle_exit inside = {0, walk->at};
    struct obstacle_exit ahead = {INFINITY, walk->at};
    for (size_t i = 0; i < search->blocker_count; i++) {
        struct blocker *blocker = &search->blockers[i];
        struct arc_vec2 from = raised(walk->at, blocker->lift);
        struct arc_aabb box =
            arc_aabb_around(from, arc_add(from, arc_scale(walk->direction, max_distance)));
        struct arc_scene_search obstacles;
        arc_scene_search(&obstacles, &blocker->scene, box, from,
                         arc_scene_tolerance(&blocker->scene, box_at(from)));
        for (struct arc_obstacle obstacle; arc_scene_next(&obstacles, &obstacle);) {
            if (obstacle.one_way)
                continue;
            find_exit(walk, &obstacle, blocker->lift, &inside, &ahead);
            double reach = inside.distance > 0 ? 0 : arc_min(ahead.distance, max_distance);
            arc_scene_narrow(
                &obstacles,
                arc_aabb_around(from, arc_add(from, arc_scale(walk->direction, reach))));
        }
    }
    const struct obstacle_exit *next = inside.distance > 0 ? &inside : &ahead;
    walk->at = project(walk->face, next->point);
    return next->distance <= max_distance + arc_face_contact_distance(walk->face);
}

/* Returns how far a walk may still go before it ends, or is beyond the radius. */
static double distance_left(const struct nearest_search *search, const struct face_walk *walk) {
    struct arc_vec2 offset = arc_sub(search->target, walk->at);
    double across = arc_cross(walk->direction, offset);
    double radius = search->radius + tie_distance(search);
    return arc_min(arc_dot(walk->direction, arc_sub(walk->end, walk->at)),
                   arc_dot(walk->direction, offset) +
                       sqrt(arc_max(radius * radius - across * across, 0)));
}

/* Tries the places along a walk whose start does not suit the body, up to the first that does. */
static void follow_walk(struct nearest_search *search, struct face_walk walk) {
    /* A body that only touches the end of a floor would drop past it, so it stands just inside. */
    struct arc_vec2 inward =
        project(walk.face, arc_add(walk.at, arc_scale(walk.direction, search->margin)));
    bool is_at_end = arc_min(arc_face_behind(walk.face, walk.at),
                             arc_face_ahead(walk.face, walk.at)) < search->margin;
    if (search->needs_floor && is_at_end && distance_left(search, &walk) >= search->margin &&
        is_better(search, inward) && try_place(search, inward, walk.face->normal))
        return;
    for (double left = 0; (left = distance_left(search, &walk)) > 0 &&
                          step_to_next_exit(search, &walk, left) && is_better(search, walk.at);)
        if (try_place(search, walk.at, walk.face->normal))
            return;
}

/* Finds the ends of the part of a face that is in the region. Returns false if there is none. */
static bool clip_to_region(const struct nearest_search *search, const struct arc_face *face,
                           struct arc_vec2 *first, struct arc_vec2 *last) {
    struct arc_aabb box = intersection(search->region, arc_aabb_around(face->start, face->end));
    if (box.min.x > box.max.x || box.min.y > box.max.y)
        return false;
    *first = clamp_to_box(face->start, box);
    *last = clamp_to_box(face->end, box);
    if (face->normal.x == 0 || face->normal.y == 0)
        return true;
    struct arc_vec2 along = arc_sub(face->end, face->start);
    double from =
        arc_max((first->x - face->start.x) / along.x, (first->y - face->start.y) / along.y);
    double to = arc_min((last->x - face->start.x) / along.x, (last->y - face->start.y) / along.y);
    *first = arc_add(face->start, arc_scale(along, from));
    *last = arc_sub(face->end, arc_scale(along, 1 - to));
    return from <= to;
}

/* For a point, each edge of a polygon has a face on both of its sides. Returns whether this is the
 * inner one, such as the upper side of a polygon's bottom edge, which is no floor. */
static bool faces_inward(struct nearest_search *search, const struct arc_face *face) {
    struct arc_scene *scene = &search->blockers->scene;
    if (scene->body.width > 0 || scene->body.height > 0 ||
        !scene->world->definition.solids[face->solid].point_count)
        return false;
    struct arc_vec2 middle = arc_scale(arc_add(face->start, face->end), 0.5);
    struct arc_vec2 in_front = arc_scale(face->normal, 16 * arc_face_contact_distance(face));
    return arc_scene_polygon_around(scene, arc_add(middle, in_front)) == face->solid;
}

static void search_face(struct nearest_search *search, const struct arc_face *face) {
    struct arc_vec2 first;
    struct arc_vec2 last;
    if ((search->needs_floor && arc_normal_kind(face->normal) != ARC_FLOOR) ||
        !clip_to_region(search, face, &first, &last))
        return;
    struct arc_vec2 direction = arc_face_direction(face);
    struct arc_vec2 closest = arc_dot(direction, arc_sub(search->target, first)) <= 0 ? first
                              : arc_dot(direction, arc_sub(search->target, last)) >= 0
                                  ? last
                                  : project(face, search->target);
    if (!is_better(search, closest) || (search->needs_floor && faces_inward(search, face)) ||
        try_place(search, closest, face->normal))
        return;
    follow_walk(search, (struct face_walk){face, closest, direction, last});
    follow_walk(search, (struct face_walk){face, closest, arc_scale(direction, -1), first});
}

static void search_blocker(struct nearest_search *search, struct blocker *blocker) {
    struct arc_aabb box = raised_box(box_within_radius(search), blocker->lift);
    struct arc_scene_search obstacles;
    arc_scene_search(&obstacles, &blocker->scene, box, raised(search->target, blocker->lift),
                     arc_scene_tolerance(&blocker->scene, box));
    for (struct arc_obstacle obstacle; arc_scene_next(&obstacles, &obstacle);) {
        if (arc_is_gate(obstacle.one_way) || (obstacle.one_way && !search->needs_floor))
            continue;
        for (size_t i = 0; i < obstacle.face_count; i++) {
            struct arc_face face = raised_face(obstacle.faces[i], -blocker->lift);
            search_face(search, &face);
        }
        arc_scene_narrow(&obstacles, raised_box(box_within_radius(search), blocker->lift));
    }
}

/* Searches the sides of the region, where the nearest free point of a target outside it may be. */
static void search_sides(struct nearest_search *search) {
    struct arc_obstacle sides = {.face_count = 0};
    arc_obstacle_grow_box(&sides, search->region, (struct arc_body){0, 0},
                          (struct arc_face){.tolerance = arc_scene_tolerance(
                                                &search->blockers->scene, search->region)});
    for (size_t i = 0; i < sides.face_count; i++)
        search_face(search, &sides.faces[i]);
}

/* Returns the size of things near the target: that of the body, or for a point the length of the
 * shortest face of a solid nearby. */
static double typical_length(struct nearest_search *search) {
    struct arc_scene *scene = &search->blockers->scene;
    double length = arc_max(scene->body.width, scene->body.height);
    if (length > 0)
        return length;
    struct arc_scene_search obstacles;
    struct arc_obstacle obstacle;
    arc_scene_search(&obstacles, scene, arc_axes_local_aabb(search->axes, scene->world->extent),
                     search->target, 0);
    if (!arc_scene_next(&obstacles, &obstacle))
        return 1;
    length = INFINITY;
    for (size_t i = 0; i < obstacle.face_count; i++)
        length = arc_min(length, arc_face_ahead(&obstacle.faces[i], obstacle.faces[i].start));
    return length;
}

/* Searches the region, with a radius that starts `step` beyond the way to it. */
static void search_region(struct nearest_search *search, double step) {
    struct arc_aabb region = search->region;
    if (region.min.x > region.max.x || region.min.y > region.max.y)
        return;
    double gap = arc_length(arc_sub(clamp_to_box(search->target, region), search->target));
    double diagonal = arc_length(arc_sub(region.max, region.min));
    for (bool is_last = false; !is_last && !arc_given(search->best.x) &&
                               search->blockers->scene.budget->collision_tests;) {
        search->radius = gap + step;
        is_last = step >= diagonal;
        step *= 2;
        for (size_t i = 0; i < (search->needs_floor ? 1 : search->blocker_count); i++)
            search_blocker(search, &search->blockers[i]);
        if (gap > 0 && search->stays_in_bounds && !search->needs_floor)
            search_sides(search);
    }
}

/* Returns the positions of the feet at which the body is between the sides of the bounds, and under
 * their top. A floor may be level with their bottom, but the underside of the level must not count
 * as free. */
static struct arc_aabb region_in_bounds(const struct nearest_search *search) {
    const struct arc_nearest_query *query = search->query;
    struct arc_aabb bounds =
        arc_axes_local_aabb(search->axes, arc_rectangle_aabb(query->world->definition.bounds));
    double side = query->body.width > 0 ? query->body.width / 2 : search->margin;
    double bottom = query->body.height > 0 || search->needs_floor ? 0 : search->margin;
    return (struct arc_aabb){{bounds.min.x + side, bounds.min.y + bottom},
                             {bounds.max.x - side, bounds.max.y - search->margin}};
}

/* Returns a box that holds every face of every blocker, within the range of a request's numbers. */
static struct arc_aabb region_of_solids(const struct nearest_search *search) {
    struct arc_aabb box = search->query->world->extent;
    if (search->query->more_solids)
        box = arc_aabb_union(box, search->query->more_solids->extent);
    box = arc_axes_local_aabb(search->axes, box);
    struct arc_body body = search->query->body;
    box = (struct arc_aabb){{box.min.x - body.width / 2, box.min.y - body.height},
                            {box.max.x + body.width / 2, box.max.y}};
    box = arc_aabb_union(box, raised_box(box, -search->query->lift));
    struct arc_vec2 limit = {ARC_MAX_MAGNITUDE, ARC_MAX_MAGNITUDE};
    return intersection(arc_aabb_pad_for_rounding(box),
                        (struct arc_aabb){arc_scale(limit, -1), limit});
}

/* Returns a distance that is small beside the body, but well above the level's rounding error. It
 * is a power of ten, so that a place which it moves is still short to print. */
static double margin_for(const struct arc_nearest_query *query) {
    double magnitude = arc_aabb_magnitude(query->world->extent) + query->body.height;
    /* A body with no width needs more, because placement.c probes around it to find its side. */
    double least = (query->body.width > 0 ? 1000 * ARC_ROUNDING : ARC_MARGIN) *
                   (magnitude + ARC_MIN_MAGNITUDE);
    return pow(10, floor(log10(arc_max(query->body.width / 50, least))));
}

static bool find_nearest(const struct arc_nearest_query *query, bool needs_floor,
                         struct arc_budget *budget, struct arc_vec2 *found,
                         struct arc_problem *problem) {
    struct arc_axes axes = {.up = query->up};
    struct arc_scene scene = {query->world, query->body, axes, .budget = budget};
    struct nearest_search search = {query, needs_floor, axes, arc_axes_local(axes, query->target),
                                    .best = {ARC_ABSENT, ARC_ABSENT}};
    search.blockers[search.blocker_count++] = (struct blocker){scene, 0};
    if (query->lift != 0)
        search.blockers[search.blocker_count++] = (struct blocker){scene, query->lift};
    if (query->more_solids) {
        scene.world = query->more_solids;
        search.blockers[search.blocker_count++] = (struct blocker){scene, 0};
    }

    search.margin = margin_for(query);
    double step = arc_max(typical_length(&search), search.margin);
    search.stays_in_bounds = arc_given(query->world->definition.bounds.x);
    if (search.stays_in_bounds) {
        search.region = region_in_bounds(&search);
        if (needs_floor)
            search.region = intersection(search.region, region_of_solids(&search));
        search_region(&search, step);
    }
    if (!arc_given(search.best.x)) {
        search.stays_in_bounds = false;
        search.region = region_of_solids(&search);
        search_region(&search, step);
    }
    *found = arc_axes_point(axes, search.best);
    for (size_t i = 0; i < search.blocker_count; i++)
        if (!arc_scene_check_budget(&search.blockers[i].scene, problem))
            return false;
    return true;
}

bool arc_nearest_floor(const struct arc_nearest_query *query, struct arc_budget *budget,
                       struct arc_vec2 *found, struct arc_problem *problem) {
    return find_nearest(query, true, budget, found, problem);
}

bool arc_nearest_free_point(const struct arc_nearest_query *query, struct arc_budget *budget,
                            struct arc_vec2 *found, struct arc_problem *problem) {
    return find_nearest(query, false, budget, found, problem);
}

void arc_offer_nearest_free_point(const struct arc_nearest_query *query, struct arc_budget *budget,
                                  struct arc_problem *problem) {
    enum { MAX_TESTS = ARC_MAX_COLLISION_TESTS / 20 };
    if (problem->code != ARC_INFEASIBLE)
        return;
    size_t held_back =
        budget->collision_tests > MAX_TESTS ? budget->collision_tests - MAX_TESTS : 0;
    budget->collision_tests -= held_back;
    struct arc_vec2 found;
    struct arc_problem ignored;
    if (find_nearest(query, false, budget, &found, &ignored)) {
        problem->nearest_x = found.x;
        problem->nearest_y = found.y;
    }
    budget->collision_tests += held_back;
}
