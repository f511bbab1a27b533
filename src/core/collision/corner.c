/* Turns the faces at one contact point into rays, and finds the openings between the rays. */
#include "core/collision/corner.h"

#include <stdlib.h>
#include <string.h>

/* Returns the angle of a direction in quarter turns, from 0 to 4. */
static double pseudo_angle(struct arc_vec2 direction) {
    double fraction = direction.y / (fabs(direction.x) + fabs(direction.y));
    return direction.x < 0 ? 2 - fraction : fraction < 0 ? 4 + fraction : fraction;
}

/* Makes sure that the list has capacity for one more ray. Returns false if memory runs out. */
static bool reserve_ray(struct arc_rays *rays) {
    if (rays->count < rays->capacity)
        return true;
    struct arc_ray *items = malloc(2 * rays->capacity * sizeof *items);
    if (!items)
        return false;
    memcpy(items, rays->items, rays->count * sizeof *items);
    if (rays->items != rays->inline_items)
        free(rays->items);
    rays->items = items;
    rays->capacity *= 2;
    return true;
}

/* Returns the ray in this direction, and inserts it in angle order if it is new. Returns NULL if
 * memory runs out. */
static struct arc_ray *find_or_add_ray(struct arc_rays *rays, struct arc_vec2 direction) {
    double angle = pseudo_angle(direction);
    size_t index = 0;
    for (struct arc_ray *ray = rays->items; ray < rays->items + rays->count; ray++) {
        if (arc_dot(ray->direction, direction) > 0 &&
            fabs(arc_cross(ray->direction, direction)) < ARC_PARALLEL)
            return ray;
        index += ray->angle < angle;
    }
    if (!reserve_ray(rays))
        return NULL;
    struct arc_ray *ray = rays->items + index;
    memmove(ray + 1, ray, (rays->count++ - index) * sizeof *ray);
    ray->direction = direction;
    ray->angle = angle;
    ray->solid_span = 0;
    ray->is_sealed = ray->faces[0].found = ray->faces[1].found = false;
    return ray;
}

/* Adds one ray of a face. With ARC_CLOCKWISE it is the ray toward the face's end, because the
 * normal is clockwise of that ray. With ARC_COUNTER_CLOCKWISE it is the ray toward the face's
 * start. Returns NULL if the budget or memory runs out. */
static struct arc_ray *add_ray(struct arc_corner *corner, struct arc_scene *scene,
                               struct arc_rays *rays, enum arc_facing facing,
                               struct arc_ray_face ray_face) {
    struct arc_vec2 direction = arc_face_direction(&ray_face.face);
    struct arc_ray *ray =
        find_or_add_ray(rays, arc_scale(direction, facing == ARC_CLOCKWISE ? 1 : -1));
    scene->is_out_of_memory |= !ray;
    if (!ray || !arc_scene_spend(scene, rays->count))
        return NULL;
    ray->is_sealed |= arc_face_is_sealed(&ray_face.face, corner->body);

    struct arc_ray_face *kept = &ray->faces[facing];
    bool is_line = ray_face.is_line || (kept->found && kept->is_line);
    if (!kept->found || ray_face.goes_through > kept->goes_through ||
        (ray_face.goes_through == kept->goes_through && ray_face.face.solid < kept->face.solid))
        *kept = ray_face;
    kept->is_line = is_line;
    return ray;
}

/* The faces of one obstacle that extend from the contact point, indexed by enum arc_facing. A face
 * that passes through the point is in both lists. */
struct touching_faces {
    const struct arc_face *faces[2][6];
    size_t counts[2];
    bool is_inside; /* True if the point is strictly inside the obstacle. */
};

static void find_touching_faces(const struct arc_obstacle *obstacle, struct arc_vec2 at,
                                struct touching_faces *touching) {
    touching->counts[0] = touching->counts[1] = 0;
    touching->is_inside = !obstacle->one_way;
    for (const struct arc_face *face = obstacle->faces;
         face < obstacle->faces + obstacle->face_count; face++) {
        double contact_distance = arc_face_contact_distance(face);
        touching->is_inside &= arc_face_distance(face, at) < -contact_distance;
        if (!arc_face_touches(face, at))
            continue;
        if (arc_face_behind(face, at) > contact_distance)
            touching->faces[ARC_COUNTER_CLOCKWISE][touching->counts[ARC_COUNTER_CLOCKWISE]++] =
                face;
        if (arc_face_ahead(face, at) > contact_distance)
            touching->faces[ARC_CLOCKWISE][touching->counts[ARC_CLOCKWISE]++] = face;
    }
}

/* Adds the rays of one obstacle, and records the sector that it fills. */
static void add_obstacle(struct arc_corner *corner, struct arc_scene *scene,
                         const struct arc_obstacle *obstacle) {
    struct touching_faces touching;
    find_touching_faces(obstacle, corner->at, &touching);
    if (touching.is_inside && obstacle->faces->solid < corner->inside)
        corner->inside = obstacle->faces->solid;

    /* An obstacle with no thickness touches the point with both of its sides, and fills no
     * sector. */
    bool fills_sector = touching.counts[0] == 1 && touching.counts[1] == 1;
    bool goes_through =
        touching.counts[0] && touching.counts[1] &&
        (!fills_sector || obstacle->one_way ||
         arc_dot(touching.faces[0][0]->normal, touching.faces[1][0]->normal) > 1 - ARC_ROUNDING);
    struct arc_rays *rays = obstacle->one_way ? &corner->one_ways : &corner->rays;
    double end_angle = 0;
    for (enum arc_facing facing = ARC_COUNTER_CLOCKWISE; facing <= ARC_CLOCKWISE; facing++) {
        for (size_t i = 0; i < touching.counts[facing]; i++) {
            const struct arc_face *face = touching.faces[facing][i];
            struct arc_ray *ray =
                add_ray(corner, scene, rays, facing,
                        (struct arc_ray_face){*face, true, goes_through, obstacle->is_line});
            if (!ray)
                return;
            corner->tolerance = arc_max(corner->tolerance, face->tolerance);
            if (goes_through && ray->is_sealed && !obstacle->one_way)
                corner->divider = face->normal;
            if (facing == ARC_COUNTER_CLOCKWISE)
                end_angle = ray->angle;
            else if (fills_sector)
                ray->solid_span =
                    arc_max(ray->solid_span, arc_angle_between(ray->angle, end_angle));
        }
    }
}

/* Returns whether an obstacle fills the directions just counter-clockwise of ray `index`. With
 * `on_both_sides`, one obstacle must fill the directions on both sides of the ray. */
static bool is_filled(const struct arc_rays *rays, size_t index, bool on_both_sides) {
    for (size_t i = 0; i < rays->count; i++)
        if (!(on_both_sides && i == index) &&
            arc_angle_between(rays->items[i].angle, rays->items[index].angle) <
                rays->items[i].solid_span)
            return true;
    return false;
}

/* Gives one side of a ray a reversed copy of the face on its other side. An obstacle that is
 * thinner than the tolerance can leave a ray with an opening on a side that has no face, and every
 * opening needs two faces. */
static void mirror_ray_face(struct arc_ray *ray, enum arc_facing facing) {
    struct arc_ray_face other = ray->faces[!facing];
    ray->faces[facing] = other;
    ray->faces[facing].face.start = other.face.end;
    ray->faces[facing].face.end = other.face.start;
    ray->faces[facing].face.normal = arc_scale(other.face.normal, -1);
    ray->faces[facing].found = false;
}

/* Finds out for every ray whether the body can pass along it, or in the sector beside it. */
static void find_openings(struct arc_rays *rays) {
    bool was_open = rays->count && !is_filled(rays, rays->count - 1, false);
    for (size_t i = 0; i < rays->count; i++) {
        struct arc_ray *ray = &rays->items[i];
        ray->opens[0] = !is_filled(rays, i, false);
        ray->opens[1] = !ray->opens[0] && !was_open && !ray->is_sealed && !is_filled(rays, i, true);
        was_open = ray->opens[0];
        for (enum arc_facing facing = ARC_COUNTER_CLOCKWISE; facing <= ARC_CLOCKWISE; facing++)
            if (!ray->faces[facing].found && ray->faces[!facing].found)
                mirror_ray_face(ray, facing);
    }
}

/* Charges the rays to the budget, and finds the openings between them. */
static inline void finish_corner(struct arc_corner *corner, struct arc_scene *scene) {
    size_t count = corner->rays.count + corner->one_ways.count;
    if (!arc_scene_spend(scene, count * count) || scene->is_out_of_memory)
        corner->rays.count = corner->one_ways.count = 0;
    find_openings(&corner->rays);
}

static void init_rays(struct arc_rays *rays) {
    rays->items = rays->inline_items;
    rays->count = 0;
    rays->capacity = ARC_COUNT(rays->inline_items);
}

void arc_corner_gather(struct arc_corner *corner, struct arc_scene *scene, struct arc_vec2 at,
                       double tolerance) {
    corner->at = at;
    corner->body = scene->body;
    corner->tolerance = tolerance;
    corner->divider = (struct arc_vec2){0, 0};
    corner->has_gates = false;
    corner->is_top_down = scene->is_top_down;
    corner->inside = ARC_NO_SOLID;
    init_rays(&corner->rays);
    init_rays(&corner->one_ways);

    struct arc_scene_search search;
    arc_scene_search(&search, scene, (struct arc_aabb){at, at}, at, tolerance);
    for (struct arc_obstacle obstacle; arc_scene_next(&search, &obstacle);) {
        if (arc_is_gate(obstacle.one_way))
            corner->has_gates = true;
        else
            add_obstacle(corner, scene, &obstacle);
    }
    finish_corner(corner, scene);
}

void arc_corner_add_gate(struct arc_corner *corner, struct arc_scene *scene,
                         const struct arc_face *face) {
    struct arc_vec2 along = arc_face_direction(face);
    struct arc_vec2 depth = arc_scale(face->normal, arc_face_behind(face, face->end));
    struct arc_obstacle gate = {
        .faces = {*face,
                  {face->end, arc_sub(face->end, depth), along, face->tolerance, ARC_NO_SOLID},
                  {arc_sub(face->start, depth), face->start, arc_scale(along, -1), face->tolerance,
                   ARC_NO_SOLID}},
        .face_count = 3};
    add_obstacle(corner, scene, &gate);
    finish_corner(corner, scene);
}

void arc_corner_free(struct arc_corner *corner) {
    if (corner->rays.items != corner->rays.inline_items)
        free(corner->rays.items);
    if (corner->one_ways.items != corner->one_ways.inline_items)
        free(corner->one_ways.items);
}

bool arc_corner_next_opening(struct arc_corner *corner, size_t *cursor,
                             struct arc_opening *opening) {
    struct arc_rays *rays = &corner->rays;
    while (*cursor < 2 * rays->count) {
        size_t index = *cursor / 2;
        size_t is_exact_gap = (*cursor)++ % 2;
        struct arc_ray *first = &rays->items[index];
        if (!first->opens[is_exact_gap])
            continue;
        struct arc_ray *second = is_exact_gap              ? first
                                 : index + 1 < rays->count ? first + 1
                                                           : rays->items;
        double span = is_exact_gap      ? 0
                      : second == first ? 4
                                        : arc_angle_between(first->angle, second->angle);
        *opening = (struct arc_opening){first, second, span, &first->opens[is_exact_gap]};
        return true;
    }
    return false;
}

struct arc_vec2 arc_opening_middle(const struct arc_opening *opening) {
    struct arc_vec2 a = opening->first->direction;
    struct arc_vec2 b = opening->second->direction;
    /* Near half a turn the sum of the two rays cancels out, so their normals are summed instead. */
    struct arc_vec2 middle = opening->span < 1   ? arc_add(a, b)
                             : opening->span > 3 ? arc_scale(arc_add(a, b), -1)
                                                 : (struct arc_vec2){b.y - a.y, a.x - b.x};
    return arc_scale(middle, 1 / arc_length(middle));
}
