#include "core/play/footing.h"

/* What a body stands on at one position. */
struct footing {
    const struct arc_collider_cache *solids;
    struct arc_vec2 feet;
    bool has_floor;
    bool has_safe_floor;   /* One of its floors is a slope, or is not covered by hazards. */
    bool has_safe_fixture; /* One such floor is a door or a platform. */
    uint32_t hazard;       /* the first hazard that covers any of it */
};

/* The search for hazards whose tops go on from `covered_to` at the height of the feet. */
struct cover_search {
    struct footing *footing;
    double covered_to, next;
};

static bool is_hazard(const struct arc_collider *collider) {
    return collider->kind == ARC_HAZARD_COLLIDER && collider->index < ARC_DEADLY_BORDER_INDEX;
}

static void search_at(const struct arc_collider_cache *solids, enum arc_collider_layer layer,
                      struct arc_aabb box, arc_collider_visitor *visit, void *context) {
    arc_colliders_search(solids->field, layer,
                         arc_padded_aabb(box.min, box.max, solids->field->skin), solids->budget,
                         visit, context);
}

static void consider_cover(const struct arc_collider *collider, void *context) {
    struct cover_search *search = context;
    struct footing *footing = search->footing;
    const struct arc_playfield *field = footing->solids->field;
    double half = field->body.width / 2;
    if (!is_hazard(collider) || collider->normal.y != 0 ||
        fabs(collider->box.max.y - footing->feet.y) > field->skin ||
        collider->box.min.x + half > search->covered_to + field->skin)
        return;
    search->next = arc_max(search->next, collider->box.max.x - half);
    footing->hazard = collider->index < footing->hazard ? collider->index : footing->hazard;
}

/* Returns whether hazards cover the part of a level top that is under the body. */
static bool is_covered(struct footing *footing, struct arc_aabb top) {
    const struct arc_playfield *field = footing->solids->field;
    double half = field->body.width / 2;
    double right = arc_min(top.max.x - half, footing->feet.x + half);
    struct cover_search search = {footing, arc_max(top.min.x + half, footing->feet.x - half),
                                  -INFINITY};
    while (true) {
        search_at(footing->solids, ARC_SENSING_LAYER,
                  (struct arc_aabb){footing->feet, footing->feet}, consider_cover, &search);
        if (search.next >= right - field->skin || search.next <= search.covered_to)
            return search.next >= right - field->skin;
        search.covered_to = search.next;
    }
}

static void consider_floor(const struct arc_collider *collider, void *context) {
    struct footing *footing = context;
    struct arc_vec2 feet = footing->feet;
    double skin = footing->solids->field->skin;
    struct arc_collider floor = *collider;
    bool is_fixture = floor.kind >= ARC_DOOR_COLLIDER;
    if (is_fixture &&
        !arc_collider_cache_resolve(footing->solids, arc_padded_aabb(feet, feet, skin), &floor))
        return;
    if ((floor.kind != ARC_SOLID_COLLIDER && floor.kind != ARC_ONE_WAY_COLLIDER) ||
        feet.x <= floor.box.min.x + skin || feet.x >= floor.box.max.x - skin ||
        fabs(arc_collider_top(&floor, feet.x) - feet.y) > skin)
        return;
    bool is_safe = floor.normal.y != 0 || !is_covered(footing, floor.box);
    footing->has_floor = true;
    footing->has_safe_fixture |= is_fixture && is_safe;
    footing->has_safe_floor |= is_safe;
}

static struct footing footing_at(const struct arc_collider_cache *solids, struct arc_vec2 feet) {
    struct footing footing = {solids, feet, .hazard = UINT32_MAX};
    search_at(solids, ARC_BLOCKING_LAYER, (struct arc_aabb){feet, feet}, consider_floor, &footing);
    return footing;
}

struct walk {
    const struct arc_collider_cache *solids;
    struct arc_vec2 from, to;
    struct arc_hazard_hit hit;
};

/* A body can only become covered at the ends of its walk, or where it has just got onto a hazard,
 * so only those positions are tried. */
static void try_positions_on(const struct arc_collider *collider, void *context) {
    struct walk *walk = context;
    const struct arc_playfield *field = walk->solids->field;
    struct arc_aabb box = collider->box;
    if (!is_hazard(collider) || fabs(box.max.y - walk->to.y) > field->skin)
        return;
    const double candidates[] = {walk->from.x, walk->to.x, box.min.x + field->body.width,
                                 box.max.x - field->body.width, (box.min.x + box.max.x) / 2};
    for (size_t i = 0; i < ARC_COUNT(candidates) && !walk->hit.is_hit; i++) {
        struct arc_vec2 feet = {candidates[i], walk->to.y};
        if ((feet.x - walk->from.x) * (feet.x - walk->to.x) > 0)
            continue;
        struct footing footing = footing_at(walk->solids, feet);
        if (footing.has_floor && !footing.has_safe_floor)
            walk->hit = (struct arc_hazard_hit){true, 0, feet, .index = footing.hazard};
    }
}

struct arc_hazard_hit arc_footing_find_hazard(const struct arc_collider_cache *solids,
                                              struct arc_vec2 from, struct arc_vec2 to) {
    const struct arc_playfield *field = solids->field;
    struct arc_scene scene = arc_playfield_scene(field, solids->budget);
    struct walk walk = {solids, from, to, arc_hazard_underfoot(&scene, from, to, field->skin)};
    if (!field->door_count && !field->platform_count)
        return walk.hit;
    /* The top of a door or a platform is level, so no walk on a slope is on one. */
    if (fabs(to.y - from.y) > field->skin)
        return walk.hit;
    if (walk.hit.is_hit && footing_at(solids, walk.hit.position).has_safe_fixture)
        walk.hit.is_hit = false;
    if (!walk.hit.is_hit)
        search_at(solids, ARC_SENSING_LAYER, arc_aabb_around(from, to), try_positions_on, &walk);
    return walk.hit;
}
