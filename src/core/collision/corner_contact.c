/* Resolves a contact at a corner in three steps. First it closes the openings that the body cannot
 * be in. Then it looks for an opening that the path leaves through, and in which no one-way top
 * supports the body. If there is none, it ranks the faces that the path enters and picks the
 * barrier. */
#include "core/collision/corner_contact.h"

/* The inputs of one call of arc_corner_lets_through. */
struct contact_query {
    struct arc_corner *corner;
    const struct arc_local_path *behind, *ahead;
    struct arc_free_directions free_directions; /* As they were when the body arrived. */
    /* The rays of the one-way tops that the path comes down through: [0] to the right of the point
     * and [1] to the left. Each is NULL if there is none. */
    const struct arc_ray *one_ways[2];
    /* On each side, whether any of those tops goes through the point. It need not be the highest.
     */
    bool has_through_top[2];
};

/* Returns the side of a line to which a path first moves clearly away: 1 for the front, -1 for the
 * back, or 0 if it stays on the line. "Clearly" means by more than `margin` plus the rounding error
 * of the distance travelled. The path starts `offset` in front of the line, but a positive offset
 * does not help it to count as in front. */
static int departure_side(const struct arc_local_path *path, struct arc_vec2 normal, double offset,
                          double margin) {
    double normal_velocity = arc_dot(normal, path->velocity);
    double normal_acceleration = arc_dot(normal, path->acceleration);
    double max_speed = arc_max(fabs(path->velocity.x), fabs(path->velocity.y));
    double max_acceleration = arc_max(fabs(path->acceleration.x), fabs(path->acceleration.y));
    /* The distance from the line is greatest where the path turns round, or at its end. */
    double times[] = {normal_velocity * normal_acceleration < 0
                          ? arc_min(path->duration, -normal_velocity / normal_acceleration)
                          : 0,
                      path->duration};
    for (size_t i = 0; i < ARC_COUNT(times); i++) {
        double distance = times[i] * (normal_velocity + normal_acceleration * times[i] / 2);
        double threshold =
            margin + ARC_ROUNDING * times[i] * (max_speed + max_acceleration * times[i] / 2);
        if (arc_min(offset, 0) + distance > threshold)
            return 1;
        if (distance < 0 && offset + distance < -threshold)
            return -1;
    }
    return 0;
}

/* Returns whether the path ahead goes behind the face's line. */
static bool enters_face(const struct contact_query *query, const struct arc_face *face) {
    return departure_side(query->ahead, face->normal, arc_face_distance(face, query->corner->at),
                          face->tolerance) < 0;
}

/* Returns 1 if the body came from in front of the face, -1 if from behind, and 0 if along it. */
static int side_came_from(const struct contact_query *query, const struct arc_face *face) {
    return departure_side(query->behind, face->normal, arc_face_distance(face, query->corner->at),
                          arc_face_contact_distance(face));
}

/* Returns whether the body came from in front of the face. If it came along the face,
 * `free_direction` decides. */
static bool came_from_front(const struct contact_query *query, const struct arc_face *face,
                            struct arc_vec2 free_direction) {
    int came_from = side_came_from(query, face);
    return came_from ? came_from > 0 : arc_dot(face->normal, free_direction) >= -ARC_ROUNDING;
}

static bool may_have_come_from_front(const struct contact_query *query,
                                     const struct arc_face *face) {
    for (size_t i = 0; i < query->free_directions.count; i++)
        if (came_from_front(query, face, query->free_directions.items[i]))
            return true;
    return false;
}

/* Returns whether a direction is inside an opening, given which of the two bounding faces it is in
 * front of. An opening of under half a turn needs both, and a wider one needs either. */
static bool is_inside_opening(const struct arc_opening *opening, bool in_front_of_first,
                              bool in_front_of_second) {
    return arc_is_under_half_turn(opening->span) ? in_front_of_first && in_front_of_second
                                                 : in_front_of_first || in_front_of_second;
}

/* Returns whether the body may have arrived through this opening. */
static bool came_in_by(const struct contact_query *query, const struct arc_opening *opening) {
    const struct arc_face *first = &arc_opening_face(opening, ARC_COUNTER_CLOCKWISE)->face;
    const struct arc_face *second = &arc_opening_face(opening, ARC_CLOCKWISE)->face;
    for (size_t i = 0; i < query->free_directions.count; i++) {
        struct arc_vec2 free_direction = query->free_directions.items[i];
        if (is_inside_opening(opening, came_from_front(query, first, free_direction),
                              came_from_front(query, second, free_direction)))
            return true;
    }
    return false;
}

/* Returns whether a point or line body can get into an opening without crossing a face. */
static bool is_accessible(const struct contact_query *query, const struct arc_opening *opening) {
    const struct arc_corner *corner = query->corner;
    if (arc_corner_is_thin(corner, corner->body.width + corner->body.height))
        return came_in_by(query, opening);
    double sign = copysign(1, arc_dot(corner->divider, arc_opening_middle(opening)));
    struct arc_face divider = {.start = corner->at,
                               .normal = arc_scale(corner->divider, sign),
                               .tolerance = corner->tolerance};
    return may_have_come_from_front(query, &divider);
}

static void close_inaccessible_openings(const struct contact_query *query) {
    struct arc_corner *corner = query->corner;
    if (!arc_corner_side_matters(corner))
        return;
    struct arc_opening opening;
    for (size_t cursor = 0; arc_corner_next_opening(corner, &cursor, &opening);)
        *opening.is_open = is_accessible(query, &opening);
}

/* Returns whether the path ahead leads into this opening. In an exact gap, it must also not run
 * backward along the gap's ray. */
static bool leaves_by(const struct contact_query *query, const struct arc_opening *opening) {
    return is_inside_opening(
               opening,
               !enters_face(query, &arc_opening_face(opening, ARC_COUNTER_CLOCKWISE)->face),
               !enters_face(query, &arc_opening_face(opening, ARC_CLOCKWISE)->face)) &&
           (opening->span > 0 || departure_side(query->ahead, opening->first->direction, 0,
                                                query->corner->tolerance) >= 0);
}

/* Returns whether the body came down over a one-way top on this side of the point. */
static bool came_down_over(const struct contact_query *query, enum arc_facing facing) {
    const struct arc_rays *rays = &query->corner->one_ways;
    for (const struct arc_ray *ray = rays->items; ray < rays->items + rays->count; ray++)
        if ((ray->direction.x > 0) == (facing == ARC_COUNTER_CLOCKWISE) &&
            ray->direction.x * query->behind->velocity.x > 0 &&
            side_came_from(query, &ray->faces[facing].face) > 0)
            return true;
    return false;
}

/* Fills in the query's `one_ways`, with the highest top on each side that the path comes down
 * through. A top faces counter-clockwise from a ray that points right, and clockwise from one that
 * points left. */
static void find_one_ways(struct contact_query *query) {
    const struct arc_rays *rays = &query->corner->one_ways;
    for (const struct arc_ray *ray = rays->items; ray < rays->items + rays->count; ray++) {
        enum arc_facing facing = ray->direction.x > 0 ? ARC_COUNTER_CLOCKWISE : ARC_CLOCKWISE;
        const struct arc_face *face = &ray->faces[facing].face;
        const struct arc_ray *best = query->one_ways[facing];
        /* A curve that only grazes a slope from below does not get onto it. An apex does, and so
         * does a curve that comes over the top that joins the slope. */
        if (!enters_face(query, face) ||
            (!query->behind->is_earlier_segment && side_came_from(query, face) < 0 &&
             !came_down_over(query, !facing)))
            continue;
        query->has_through_top[facing] |= ray->faces[facing].goes_through;
        if (!best || ray->direction.y > best->direction.y)
            query->one_ways[facing] = ray;
    }
}

/* Returns the angle of the part of an opening that is above one of the query's one-way rays. It is
 * negative if there is no such ray, or if a solid hides the ray from this opening. A NULL opening
 * means all directions. */
static double angle_above_one_way(const struct contact_query *query,
                                  const struct arc_opening *opening, enum arc_facing facing) {
    const struct arc_ray *ray = query->one_ways[facing];
    if (!ray || !opening)
        return ray ? 4 : -1;
    double under = facing == ARC_COUNTER_CLOCKWISE
                       ? arc_angle_between(opening->first->angle, ray->angle + ARC_PARALLEL)
                       : arc_angle_between(ray->angle, opening->second->angle + ARC_PARALLEL);
    double above = opening->span - fmod(under, 4) + ARC_PARALLEL;
    return above < -ARC_PARALLEL ? -1 : arc_max(above, 0);
}

/* Returns whether the body is on the middle of a one-way top, and not at an end of one. */
static bool is_on_one_way(const struct contact_query *query) {
    return query->has_through_top[0] && query->has_through_top[1];
}

/* Returns whether one of the query's one-way rays supports a body that is in `opening`. A NULL
 * opening means all directions. At its very end, a top supports a body that is moving in over it.
 * It also supports a body with no width that cannot fall past it on the other side. */
static bool one_way_supports(const struct contact_query *query, const struct arc_opening *opening,
                             enum arc_facing facing) {
    const struct arc_corner *corner = query->corner;
    const struct arc_ray *ray = query->one_ways[facing];
    double angle_above = angle_above_one_way(query, opening, facing);
    /* A body with no height cannot get between a one-way top and a solid that stands on it. */
    if (arc_corner_is_thin(corner, corner->body.height) && angle_above >= 0 &&
        angle_above <= 2 * ARC_PARALLEL && opening && opening->span > ARC_PARALLEL)
        return false;
    bool has_width = !arc_corner_is_thin(corner, corner->body.width);
    if (has_width && is_on_one_way(query))
        return true;
    if (!ray || angle_above < 0)
        return false;
    struct arc_vec2 velocity = query->ahead->velocity;
    if (arc_dot(ray->direction, velocity) > ARC_PARALLEL * fabs(velocity.y))
        return true;
    if (has_width || angle_above_one_way(query, opening, !facing) >= 0)
        return !has_width;
    const struct arc_face *far = opening ? &arc_opening_face(opening, !facing)->face : NULL;
    return far && angle_above > 2 * ARC_PARALLEL &&
           (arc_is_under_half_turn(angle_above) ? may_have_come_from_front(query, far)
                                                : enters_face(query, far));
}

static bool is_supported_by_one_way(const struct contact_query *query,
                                    const struct arc_opening *opening) {
    return one_way_supports(query, opening, ARC_COUNTER_CLOCKWISE) ||
           one_way_supports(query, opening, ARC_CLOCKWISE);
}

/* A face that may become the barrier. */
struct barrier_candidate {
    const struct arc_ray_face *ray_face; /* NULL until a face has been considered. */
    struct arc_vec2 free_direction;
    int rank; /* From face_rank. The highest wins. */
    /* Decides between equally good faces: 2 if the face goes through the contact point, 1 if the
     * body is moving in over it, and otherwise 0. */
    int tie_priority;
    bool is_symmetric_tie; /* True if a face with a different normal is exactly as good. */
};

/* Ranks a face at a corner; the highest rank wins. A floor comes before a wall, and a wall before a
 * ceiling. A face ranks lower if it does not continue in the direction of the vertical motion. For
 * example, a rising body at the top of a ramp slides up the wall that begins there. */
static int face_rank(const struct arc_ray *ray, struct arc_vec2 normal, bool rising) {
    bool continues = rising ? ray->direction.y > 0 : ray->direction.y < 0;
    switch (arc_normal_kind(normal)) {
    case ARC_FLOOR:
        return continues || !rising ? 5 : 3;
    case ARC_WALL:
        return continues ? 4 : 0;
    default:
        return continues ? 2 : 1;
    }
}

/* Compares two normals of equal rank, and returns a value above 0 if `a` is better. The better
 * floor is the one that is hit more squarely, and the better wall is the one that deflects the body
 * less. A mirrored level gives the same result. */
static double compare_normals(const struct arc_local_path *ahead, struct arc_vec2 a,
                              struct arc_vec2 b) {
    struct arc_vec2 difference = arc_sub(a, b);
    double sign = arc_normal_kind(a) == ARC_WALL ? 1 : -1;
    double by_velocity = sign * arc_dot(difference, ahead->velocity);
    if (fabs(by_velocity) > ARC_PARALLEL * arc_length(ahead->velocity))
        return by_velocity;
    return fabs(difference.y) > ARC_PARALLEL ? fabs(a.y) - fabs(b.y)
                                             : sign * difference.x * ahead->acceleration.x;
}

/* Returns the unit vector along which a path sets off. The path must not stand still. */
static struct arc_vec2 heading_of(const struct arc_local_path *path) {
    struct arc_vec2 heading = arc_length(path->velocity) > 0 ? path->velocity : path->acceleration;
    return arc_scale(heading, 1 / arc_length(heading));
}

/* Compares two normals as compare_normals does, for a level that is seen from above. No direction
 * is special there, so the better wall is simply the one that is hit more squarely. */
static double compare_top_down_normals(const struct arc_local_path *ahead, struct arc_vec2 a,
                                       struct arc_vec2 b) {
    double advantage = arc_dot(arc_sub(b, a), heading_of(ahead));
    return fabs(advantage) > ARC_PARALLEL ? advantage : 0;
}

/* Replaces `best` with a face of this ray, if the path enters that face and it is better. Faces are
 * compared by rank, then by normal, then by tie priority, and then by solid index. */
static void consider_face(const struct contact_query *query, const struct arc_ray *ray,
                          enum arc_facing facing, struct arc_vec2 free_direction,
                          struct barrier_candidate *best) {
    const struct arc_ray_face *ray_face = &ray->faces[facing];
    struct arc_vec2 normal = ray_face->face.normal;
    struct arc_vec2 velocity = query->ahead->velocity;
    if (!enters_face(query, &ray_face->face) || ray_face->face.solid == ARC_NO_SOLID)
        return;
    bool leads_in = ray->direction.x * velocity.x > ARC_PARALLEL * fabs(velocity.y);
    bool is_top_down = query->corner->is_top_down;
    if (is_top_down)
        leads_in = arc_dot(ray->direction, velocity) > 0;
    struct barrier_candidate candidate = {ray_face, free_direction,
                                          is_top_down ? 0 : face_rank(ray, normal, velocity.y > 0),
                                          ray_face->goes_through ? 2 : leads_in, false};
    if (!best->ray_face || candidate.rank > best->rank) {
        *best = candidate;
        return;
    }
    if (candidate.rank < best->rank)
        return;

    struct arc_vec2 best_normal = best->ray_face->face.normal;
    bool is_different =
        fabs(arc_cross(normal, best_normal)) > ARC_PARALLEL || arc_dot(normal, best_normal) < 0;
    double advantage = !is_different ? 0
                       : is_top_down ? compare_top_down_normals(query->ahead, normal, best_normal)
                                     : compare_normals(query->ahead, normal, best_normal);
    candidate.is_symmetric_tie = advantage == 0 && (best->is_symmetric_tie || is_different);
    if (advantage == 0)
        best->is_symmetric_tie = candidate.is_symmetric_tie;
    if (advantage > 0 ||
        (advantage == 0 && (candidate.tie_priority != best->tie_priority
                                ? candidate.tie_priority > best->tie_priority
                                : ray_face->face.solid < best->ray_face->face.solid)))
        *best = candidate;
}

static void consider_one_ways(const struct contact_query *query, const struct arc_opening *opening,
                              struct barrier_candidate *best) {
    for (enum arc_facing facing = ARC_COUNTER_CLOCKWISE; facing <= ARC_CLOCKWISE; facing++)
        if (one_way_supports(query, opening, facing))
            consider_face(query, query->one_ways[facing], facing, (struct arc_vec2){0, 1}, best);
}

/* Returns whether the face on this ray lies flat against a side of the body's box, and does not
 * just touch one of its corners. */
static bool touches_a_side(const struct arc_corner *corner, const struct arc_ray *ray,
                           enum arc_facing facing) {
    struct arc_vec2 axis = {fabs(ray->direction.x), fabs(ray->direction.y)};
    return ray->faces[facing].goes_through && axis.x * axis.y < ARC_PARALLEL &&
           !arc_corner_is_thin(corner, axis.x * corner->body.width + axis.y * corner->body.height);
}

/* Considers every face at the corner, including those that bound no opening. A body with a size can
 * rest against such a face, such as the floor of a shaft of exactly its width. The caller first
 * asks for faces that touch a side of the body, and for the others only if it has found no
 * barrier. */
static void consider_hidden_faces(const struct contact_query *query, bool must_touch_a_side,
                                  struct barrier_candidate *best) {
    const struct arc_rays *rays = &query->corner->rays;
    for (const struct arc_ray *ray = rays->items; ray < rays->items + rays->count; ray++) {
        for (enum arc_facing facing = ARC_COUNTER_CLOCKWISE; facing <= ARC_CLOCKWISE; facing++) {
            const struct arc_ray_face *ray_face = &ray->faces[facing];
            if (ray_face->found &&
                (!ray->is_sealed || may_have_come_from_front(query, &ray_face->face)) &&
                (!must_touch_a_side || touches_a_side(query->corner, ray, facing)))
                consider_face(query, ray, facing, ray_face->face.normal, best);
        }
    }
}

/* Considers the two faces of the blocked sector between two openings, if the path leads into that
 * sector. */
static void consider_blocked_sector(const struct contact_query *query,
                                    const struct arc_opening *before,
                                    const struct arc_opening *after,
                                    struct barrier_candidate *best) {
    double span = before->is_open == after->is_open
                      ? 4 - after->span
                      : arc_angle_between(before->second->angle, after->first->angle);
    if (arc_is_under_half_turn(span) &&
        !(enters_face(query, &arc_opening_face(before, ARC_CLOCKWISE)->face) &&
          enters_face(query, &arc_opening_face(after, ARC_COUNTER_CLOCKWISE)->face)))
        return;
    consider_face(query, before->second, ARC_CLOCKWISE, arc_opening_middle(before), best);
    consider_face(query, after->first, ARC_COUNTER_CLOCKWISE, arc_opening_middle(after), best);
}

/* Picks the face that stops the path. Returns false if the path enters no face. */
static bool choose_barrier(const struct contact_query *query, struct arc_barrier *barrier) {
    struct barrier_candidate best = {0};
    struct arc_opening before = {0};
    struct arc_opening opening;
    /* The openings form a circle, so start with the last one as `before`. */
    for (size_t cursor = 0; arc_corner_next_opening(query->corner, &cursor, &before);)
        continue;
    for (size_t cursor = 0; arc_corner_next_opening(query->corner, &cursor, &opening);
         before = opening) {
        consider_blocked_sector(query, &before, &opening, &best);
        consider_one_ways(query, &opening, &best);
    }
    if (!query->corner->rays.count ||
        (is_on_one_way(query) && !arc_corner_is_thin(query->corner, query->corner->body.width)))
        consider_one_ways(query, NULL, &best);
    consider_hidden_faces(query, true, &best);
    if (!best.ray_face)
        consider_hidden_faces(query, false, &best);
    if (!best.ray_face)
        return false;

    struct arc_vec2 normal = best.ray_face->face.normal;
    if (best.is_symmetric_tie)
        normal = query->corner->is_top_down ? arc_scale(heading_of(query->ahead), -1)
                                            : (struct arc_vec2){0, copysign(1, normal.y)};
    *barrier = (struct arc_barrier){best.ray_face->face, normal, best.free_direction};
    return true;
}

void arc_free_directions_update(struct arc_free_directions *free_directions,
                                struct arc_corner *corner) {
    size_t count = 0;
    struct arc_opening opening;
    for (size_t cursor = 0; count < ARC_COUNT(free_directions->items) &&
                            arc_corner_next_opening(corner, &cursor, &opening);)
        free_directions->items[count++] = arc_opening_middle(&opening);
    if (count)
        free_directions->count = count;
}

/* Returns whether a gate whose blocking face the body touches must count as solid. A body with no
 * thickness across the face can be on either side of it, and the gate counts whenever it is
 * outside. For any other body the gate counts only if the path turns into it. */
static bool is_gate_closed(const struct contact_query *query, const struct arc_face *face) {
    if (arc_face_is_sealed(face, query->corner->body))
        return may_have_come_from_front(query, face);
    return enters_face(query, face) &&
           (query->behind->is_earlier_segment || side_came_from(query, face) >= 0);
}

void arc_corner_close_gates(struct arc_corner *corner, struct arc_scene *scene,
                            const struct arc_local_path *behind, const struct arc_local_path *ahead,
                            const struct arc_free_directions *free_directions) {
    struct contact_query query = {corner, behind, ahead, *free_directions,
                                  .one_ways = {NULL, NULL}};
    struct arc_scene_search search;
    arc_scene_search(&search, scene, (struct arc_aabb){corner->at, corner->at}, corner->at,
                     corner->tolerance);
    for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);)
        if (arc_is_gate(obstacle.one_way) && arc_face_touches(obstacle.faces, corner->at) &&
            is_gate_closed(&query, obstacle.faces))
            arc_corner_add_gate(corner, scene, obstacle.faces);
}

static bool can_exit_by(const struct contact_query *query, const struct arc_opening *opening) {
    return leaves_by(query, opening) && !is_supported_by_one_way(query, opening);
}

bool arc_corner_lets_through(struct arc_corner *corner, const struct arc_local_path *behind,
                             const struct arc_local_path *ahead,
                             struct arc_free_directions *free_directions,
                             struct arc_barrier *barrier) {
    if (!corner->rays.count && !corner->one_ways.count)
        return true;
    struct contact_query query = {corner, behind, ahead, *free_directions,
                                  .one_ways = {NULL, NULL}};
    close_inaccessible_openings(&query);
    find_one_ways(&query);

    bool is_free = !corner->rays.count && !is_supported_by_one_way(&query, NULL);
    struct arc_opening opening;
    for (size_t cursor = 0; !is_free && arc_corner_next_opening(corner, &cursor, &opening);)
        is_free = can_exit_by(&query, &opening);
    if (arc_corner_side_matters(corner)) {
        for (size_t cursor = 0; is_free && arc_corner_next_opening(corner, &cursor, &opening);)
            *opening.is_open = can_exit_by(&query, &opening);
        arc_free_directions_update(free_directions, corner);
    }
    return is_free || !choose_barrier(&query, barrier);
}
