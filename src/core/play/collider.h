/* The shapes of a playfield as the simulator tests them, and a cache of those near the body.
 *
 * A collider is a rectangle, or one edge of a polygon, grown by the body's box (their Minkowski
 * sum). The body then counts as the point at its feet. A grown rectangle is a box, and a grown edge
 * is a box with two corners cut off by lines that are parallel to the edge. */
#ifndef ARC_CORE_PLAY_COLLIDER_H
#define ARC_CORE_PLAY_COLLIDER_H

#include "core/play/playfield.h"

/* When two colliders stop a body at once, the one that comes first in this list is reported. */
enum arc_collider_kind {
    ARC_SOLID_COLLIDER,
    ARC_ONE_WAY_COLLIDER,
    ARC_SPRING_TOP_COLLIDER, /* It ends a fall as a one-way top does, but is no floor. */
    /* A thin box behind the blocking face of a gate. These are in the order of their directions. */
    ARC_LEFT_GATE_COLLIDER,
    ARC_RIGHT_GATE_COLLIDER,
    ARC_DOWN_GATE_COLLIDER,
    ARC_HAZARD_COLLIDER,
    ARC_TRIGGER_COLLIDER,
    ARC_LADDER_COLLIDER, /* Only the feet hold a ladder, so it is not grown by the body. */
    /* These two change during a run, and only arc_colliders_search reports them. A cache reports
     * what they are at present: a solid, a one-way top, a hazard, or nothing. */
    ARC_DOOR_COLLIDER,
    ARC_TRACK_COLLIDER, /* all the positions of a moving platform */
};

/* The indices of colliders that are none of the level's own shapes. */
#define ARC_EDGE_INDEX UINT32_MAX /* an edge of the level, or a border of a room */
#define ARC_PLATFORM_INDEX (UINT32_MAX - 1)
#define ARC_DEADLY_BORDER_INDEX (UINT32_MAX - 2)

struct arc_collider {
    struct arc_aabb box;
    /* For a slanted edge, this is the upward unit normal of the two cutting lines, and the collider
     * holds the points whose dot product with it is between the two offsets. For a box it is 0. */
    struct arc_vec2 normal;
    double min_offset, max_offset;
    enum arc_collider_kind kind;
    /* Its place in the level's solids, hazards or ladders, or in the playfield's triggers, doors or
     * platforms. */
    uint32_t index;
};

static inline bool arc_collider_is_gate(const struct arc_collider *collider) {
    return collider->kind >= ARC_LEFT_GATE_COLLIDER && collider->kind <= ARC_DOWN_GATE_COLLIDER;
}

/* Returns the normal of a gate's blocking face, which is the direction in which it is passed. */
static inline struct arc_vec2 arc_gate_normal(const struct arc_collider *gate) {
    return arc_pass_vector(ARC_PASS_LEFT + (gate->kind - ARC_LEFT_GATE_COLLIDER));
}

/* Returns whether a collider of the blocking layer is one that a body can stand on. */
static inline bool arc_collider_has_floor(const struct arc_collider *collider) {
    return collider->kind <= ARC_ONE_WAY_COLLIDER;
}

/* The sets of colliders that can be searched. */
enum arc_collider_layer {
    /* solids, one-way tops, gates, the tops of springs, doors, platforms, and edges that are walls
     */
    ARC_BLOCKING_LAYER,
    ARC_SENSING_LAYER, /* hazards, triggers, solid platforms and deadly borders */
    ARC_LADDER_LAYER,
};

typedef void arc_collider_visitor(const struct arc_collider *collider, void *context);

/* Calls `visit` for each collider of the layer that may intersect `box`, in no fixed order. It
 * stops early when the budget is spent, which the caller must check for. */
void arc_colliders_search(const struct arc_playfield *field, enum arc_collider_layer layer,
                          struct arc_aabb box, struct arc_budget *budget,
                          arc_collider_visitor *visit, void *context);

enum { ARC_MAX_CACHED_COLLIDERS = 48 };

/* The colliders of one layer in a region around the body. A body stays in one region for many
 * frames, so most frames search no tree. The cache never changes a result. */
struct arc_collider_cache {
    const struct arc_playfield *field;
    enum arc_collider_layer layer;
    struct arc_budget *budget;
    struct arc_vec2 margin; /* by which a region is larger than the box that it was loaded for */
    double scale;           /* the fraction of that margin which is used at present */
    struct arc_aabb region;
    /* The state of the run, which decides where the platforms are and which doors are open. The
     * simulator keeps it up to date if the playfield has fixtures. */
    double time;
    uint64_t door_keys;
    /* If this is over the maximum, they did not fit, and each search uses the tree. */
    size_t count;
    struct arc_collider items[ARC_MAX_CACHED_COLLIDERS];
    struct arc_collider resolved; /* the door or the platform that is being visited */
};

/* Starts an empty cache. */
void arc_collider_cache_start(struct arc_collider_cache *cache, const struct arc_playfield *field,
                              enum arc_collider_layer layer, struct arc_vec2 margin,
                              struct arc_budget *budget);

/* Moves the cache's region to the surroundings of `box`. */
void arc_collider_cache_load(struct arc_collider_cache *cache, struct arc_aabb box);

/* Shrinks `box` around the feet until it is within the cache's region and has no collider in it. It
 * keeps as much as it can of the way that the body is heading. The result may be reversed. */
void arc_collider_cache_clear_box(const struct arc_collider_cache *cache, struct arc_vec2 feet,
                                  struct arc_vec2 heading, struct arc_aabb *box);

/* Turns a door or a track into what it is at present. Returns false if that is nothing, or does not
 * intersect `box`. */
bool arc_collider_cache_resolve(const struct arc_collider_cache *cache, struct arc_aabb box,
                                struct arc_collider *collider);

/* Searches the tree, for a cache whose colliders did not fit. */
void arc_collider_cache_bypass(const struct arc_collider_cache *cache, struct arc_aabb box,
                               arc_collider_visitor *visit, void *context);

/* Does what arc_colliders_search does, from the cache if it can. It is always inlined, so that
 * `visit` is inlined too. `visit` must not search the same cache. */
__attribute__((always_inline)) static inline void
arc_collider_cache_search(struct arc_collider_cache *cache, struct arc_aabb box,
                          arc_collider_visitor *visit, void *context) {
    const struct arc_aabb *region = &cache->region;
    if (!(box.min.x >= region->min.x && box.max.x <= region->max.x && box.min.y >= region->min.y &&
          box.max.y <= region->max.y))
        arc_collider_cache_load(cache, box);
    if (cache->count > ARC_MAX_CACHED_COLLIDERS) {
        arc_collider_cache_bypass(cache, box, visit, context);
        return;
    }
    size_t *tests_left = &cache->budget->collision_tests;
    *tests_left -= *tests_left > cache->count ? cache->count + 1 : *tests_left;
    for (size_t i = 0; i < cache->count; i++) {
        /* Nearly every collider is missed, but on a different side each time. With one branch in
         * place of four, the processor can predict that. */
        const struct arc_aabb *other = &cache->items[i].box;
        double gap = arc_max(arc_max(box.min.x - other->max.x, other->min.x - box.max.x),
                             arc_max(box.min.y - other->max.y, other->min.y - box.max.y));
        if (gap > 0)
            continue;
        const struct arc_collider *collider = &cache->items[i];
        if (__builtin_expect(collider->kind >= ARC_DOOR_COLLIDER, false)) {
            cache->resolved = *collider;
            collider = &cache->resolved;
            if (!arc_collider_cache_resolve(cache, box, &cache->resolved))
                continue;
        }
        visit(collider, context);
    }
}

/* Returns the box around two points, with `padding` more on every side. */
static inline struct arc_aabb arc_padded_aabb(struct arc_vec2 a, struct arc_vec2 b,
                                              double padding) {
    struct arc_aabb box = arc_aabb_around(a, b);
    return (struct arc_aabb){{box.min.x - padding, box.min.y - padding},
                             {box.max.x + padding, box.max.y + padding}};
}

/* Returns how far a point is inside the collider. That is negative if it is outside. */
static inline double arc_collider_depth(const struct arc_collider *collider,
                                        struct arc_vec2 point) {
    const struct arc_aabb *box = &collider->box;
    double depth = arc_min(arc_min(point.x - box->min.x, box->max.x - point.x),
                           arc_min(point.y - box->min.y, box->max.y - point.y));
    if (collider->normal.y == 0)
        return depth;
    double offset = arc_dot(collider->normal, point);
    return arc_min(depth, arc_min(offset - collider->min_offset, collider->max_offset - offset));
}

/* Returns the height of the collider's top at `x`, which must be within its box. */
static inline double arc_collider_top(const struct arc_collider *collider, double x) {
    if (collider->normal.y == 0)
        return collider->box.max.y;
    return arc_min(collider->box.max.y,
                   (collider->max_offset - collider->normal.x * x) / collider->normal.y);
}

/* Returns whether feet at this position are on the collider's top. */
static inline bool arc_collider_supports(const struct arc_collider *collider, struct arc_vec2 feet,
                                         double skin) {
    return feet.x > collider->box.min.x + skin && feet.x < collider->box.max.x - skin &&
           fabs(arc_collider_top(collider, feet.x) - feet.y) <= skin;
}

/* Returns the x at which a slanted collider's top changes from slanted to level. */
static inline double arc_collider_crest(const struct arc_collider *collider) {
    return (collider->max_offset - collider->normal.y * collider->box.max.y) / collider->normal.x;
}

/* Where a ray goes through a collider. Distances along the ray are in lengths of its direction. */
struct arc_ray_hit {
    /* The ray is more than a skin inside the collider from `enter` to `exit`. If `enter` is not
     * less than `exit`, it only touches the collider or misses it. */
    double enter, exit;
    double contact;         /* where it crosses the collider's outline on its way in */
    struct arc_vec2 normal; /* the normal of the side by which it enters */
    double gap;             /* how far the ray's origin is in front of that side */
};

/* Clips a ray against one side of a collider. Its origin is `gap` in front of the side, and the gap
 * changes by `rate` for each length of the ray's direction. */
static inline void arc_ray_clip(struct arc_ray_hit *hit, struct arc_vec2 normal, double gap,
                                double rate, double skin) {
    if (rate < 0) {
        double enter = (gap + skin) / -rate;
        hit->contact = arc_max(hit->contact, gap / -rate);
        if (enter > hit->enter)
            *hit = (struct arc_ray_hit){enter, hit->exit, hit->contact, normal, gap};
    } else if (gap >= -skin) {
        hit->exit = -INFINITY;
    } else if (rate > 0) {
        hit->exit = arc_min(hit->exit, (gap + skin) / -rate);
    }
}

/* Casts an endless ray at a collider, by the slab method. */
__attribute__((always_inline)) static inline struct arc_ray_hit
arc_collider_cast(const struct arc_collider *collider, struct arc_vec2 from,
                  struct arc_vec2 direction, double skin) {
    const struct arc_aabb *box = &collider->box;
    struct arc_ray_hit hit = {-INFINITY, INFINITY, -INFINITY, {0, 0}, 0};
    arc_ray_clip(&hit, (struct arc_vec2){0, 1}, from.y - box->max.y, direction.y, skin);
    arc_ray_clip(&hit, (struct arc_vec2){0, -1}, box->min.y - from.y, -direction.y, skin);
    arc_ray_clip(&hit, (struct arc_vec2){1, 0}, from.x - box->max.x, direction.x, skin);
    arc_ray_clip(&hit, (struct arc_vec2){-1, 0}, box->min.x - from.x, -direction.x, skin);
    if (collider->normal.y != 0) {
        double offset = arc_dot(collider->normal, from);
        double rate = arc_dot(collider->normal, direction);
        arc_ray_clip(&hit, collider->normal, offset - collider->max_offset, rate, skin);
        arc_ray_clip(&hit, arc_scale(collider->normal, -1), collider->min_offset - offset, -rate,
                     skin);
    }
    return hit;
}

#endif
