#include "core/play/collider.h"

/* In skins: the thickness that is given to a top which has none, so that a ray can enter it. */
enum { TOP_THICKNESS = 8 };

/* Making a collider costs about this many tests of a box. */
enum { COLLIDER_COST = 4 };

/* The smallest fraction of its margin that a cache uses. */
#define MIN_CACHE_SCALE 0.25

struct search {
    const struct arc_playfield *field;
    struct arc_aabb box;
    struct arc_budget *budget;
    arc_collider_visitor *visit;
    void *context;
};

/* Takes tests from the budget, and returns whether any are left. */
static bool spend(const struct search *search, size_t tests) {
    size_t *left = &search->budget->collision_tests;
    *left = *left > tests ? *left - tests : 0;
    return *left > 0;
}

/* Returns the next item of a tree search, or NULL at its end or when the budget is spent. */
static const struct arc_aabb_item *next_item(const struct search *search,
                                             struct arc_aabb_tree_search *found) {
    const struct arc_aabb_item *item = arc_aabb_tree_next(found);
    size_t tests = found->tests + (item ? COLLIDER_COST * (1U + item->edge_count) : 0);
    found->tests = 0;
    return spend(search, tests) ? item : NULL;
}

/* Returns where the feet are while the body touches `box`. */
static struct arc_aabb grow_by_body(struct arc_aabb box, struct arc_body body) {
    return (struct arc_aabb){{box.min.x - body.width / 2, box.min.y - body.height},
                             {box.max.x + body.width / 2, box.max.y}};
}

/* Cuts two corners off the box around an edge, unless the edge is level or upright. */
static void cut_corners(struct arc_collider *collider, struct arc_vec2 from, struct arc_vec2 to,
                        struct arc_body body) {
    struct arc_vec2 left = from.x < to.x ? from : to;
    struct arc_vec2 along = arc_sub(from.x < to.x ? to : from, left);
    if (along.x == 0 || along.y == 0)
        return;
    double length = arc_length(along);
    struct arc_vec2 normal = collider->normal =
        (struct arc_vec2){-along.y / length, along.x / length};
    double half_width = fabs(normal.x) * body.width / 2;
    collider->max_offset = arc_dot(normal, left) + half_width;
    collider->min_offset = collider->kind == ARC_ONE_WAY_COLLIDER
                               ? -INFINITY
                               : arc_dot(normal, left) - half_width - normal.y * body.height;
}

static void visit_box(const struct search *search, struct arc_aabb box, enum arc_collider_kind kind,
                      uint32_t index) {
    if (arc_aabb_intersects(search->box, box))
        search->visit(&(struct arc_collider){.box = box, .kind = kind, .index = index},
                      search->context);
}

static bool has_open_top(const struct arc_playfield *field) {
    return field->has_bounds && field->edges[ARC_TOP_EDGE] == ARC_OPEN_EDGE;
}

/* If a solid touches the open top of the level, this visits the column that stands on its highest
 * part and goes on upward for ever. A body could otherwise jump over the level's walls. */
static void visit_column_above(const struct search *search, const struct arc_collider *solid) {
    const struct arc_playfield *field = search->field;
    double top = field->bounds.max.y;
    struct arc_aabb column = solid->box;
    if (column.max.y < top - field->skin || column.min.y + field->body.height > top + field->skin)
        return;
    if (solid->normal.y != 0)
        *(solid->normal.x < 0 ? &column.min.x : &column.max.x) = arc_collider_crest(solid);
    column.min.y = column.max.y - TOP_THICKNESS * field->skin;
    column.max.y = INFINITY;
    visit_box(search, column, ARC_SOLID_COLLIDER, solid->index);
}

/* Visits a rectangle, or the edge between two points, which are in the playfield's coordinates. */
static inline void visit_shape(const struct search *search, struct arc_collider collider,
                               struct arc_vec2 from, struct arc_vec2 to, bool is_edge) {
    const struct arc_playfield *field = search->field;
    struct arc_body body = field->body;
    if (collider.kind == ARC_LADDER_COLLIDER) {
        bool is_line = arc_ladder_is_line(&field->world->definition.ladders[collider.index]);
        body = (struct arc_body){is_line ? field->line_ladder_width : 0, 0};
    }
    struct arc_aabb box = arc_aabb_around(from, to);
    collider.box = grow_by_body(box, body);
    if (collider.kind == ARC_ONE_WAY_COLLIDER)
        collider.box.min.y = (is_edge ? box.min.y : box.max.y) - TOP_THICKNESS * field->skin;
    if (is_edge)
        cut_corners(&collider, from, to, body);
    if (arc_aabb_intersects(search->box, collider.box))
        search->visit(&collider, search->context);
    if (collider.kind == ARC_SOLID_COLLIDER && has_open_top(field))
        visit_column_above(search, &collider);
}

/* Visits the blocking face of a gate whose box has been grown by the body. */
static void visit_gate_face(const struct search *search, struct arc_aabb box,
                            enum arc_pass_direction way, uint32_t index) {
    double thickness = TOP_THICKNESS * search->field->skin;
    if (way == ARC_PASS_LEFT)
        box.max.x = box.min.x + thickness;
    else if (way == ARC_PASS_RIGHT)
        box.min.x = box.max.x - thickness;
    else
        box.max.y = box.min.y + thickness;
    visit_box(search, box, ARC_LEFT_GATE_COLLIDER + (way - ARC_PASS_LEFT), index);
}

/* Visits the blocking face of a gate. A left or right gate that touches the open top of the level
 * goes on upward for ever, as a solid does. */
__attribute__((noinline)) static void visit_gate(const struct search *search,
                                                 const struct arc_solid *gate, uint32_t index) {
    const struct arc_playfield *field = search->field;
    struct arc_aabb own = arc_axes_local_aabb(field->axes, arc_rectangle_aabb(gate->rectangle));
    struct arc_aabb box = grow_by_body(own, field->body);
    if (arc_is_side_gate(gate->one_way) && has_open_top(field) &&
        own.max.y >= field->bounds.max.y - field->skin &&
        own.min.y <= field->bounds.max.y + field->skin)
        box.max.y = INFINITY;
    visit_gate_face(search, box, gate->one_way, index);
}

static void search_shapes(const struct search *search, const struct arc_world *shapes,
                          enum arc_collider_kind kind) {
    if (!shapes)
        return;
    const struct arc_playfield *field = search->field;
    struct arc_axes axes = field->axes;
    /* This is all that the body covers while its feet are in the searched box. */
    struct arc_aabb box =
        arc_padded_aabb(search->box.min, search->box.max, TOP_THICKNESS * field->skin);
    double width = kind == ARC_LADDER_COLLIDER ? field->line_ladder_width : field->body.width;
    box = (struct arc_aabb){{box.min.x - width / 2, box.min.y},
                            {box.max.x + width / 2, box.max.y + field->body.height}};
    if (kind == ARC_SOLID_COLLIDER && has_open_top(field))
        box.min.y = arc_min(box.min.y, field->bounds.max.y - field->skin);
    box = arc_aabb_around(arc_axes_point(axes, box.min), arc_axes_point(axes, box.max));

    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(&found, &shapes->tree, box, box.min);
    for (const struct arc_aabb_item *item; (item = next_item(search, &found));) {
        const struct arc_solid *solid = &shapes->definition.solids[item->solid];
        struct arc_collider collider = {.kind = kind, .index = item->solid};
        if (solid->one_way) {
            if (arc_is_gate(solid->one_way)) {
                visit_gate(search, solid, item->solid);
                continue;
            }
            collider.kind = ARC_ONE_WAY_COLLIDER;
        }
        if (item->kind == ARC_RECTANGLE) {
            struct arc_aabb own = arc_rectangle_aabb(solid->rectangle);
            visit_shape(search, collider, arc_axes_local(axes, own.min),
                        arc_axes_local(axes, own.max), false);
        }
        for (size_t i = item->first_edge; i < item->first_edge + item->edge_count; i++) {
            struct arc_vec2 from = arc_axes_local(axes, solid->points[i]);
            struct arc_vec2 to =
                arc_axes_local(axes, solid->points[i + 1 < solid->point_count ? i + 1 : 0]);
            if (!solid->one_way || arc_edge_is_top(solid, item->winding * axes.up, from, to))
                visit_shape(search, collider, from, to, true);
        }
    }
}

/* Visits each edge that is a wall, as a solid that fills everything beyond it. */
static void search_edges(const struct search *search) {
    const struct arc_playfield *field = search->field;
    if (!field->has_bounds)
        return;
    struct arc_aabb bounds = field->bounds;
    double half_width = field->body.width / 2;
    const struct arc_aabb beyond[ARC_EDGE_COUNT] = {
        [ARC_LEFT_EDGE] = {{-INFINITY, -INFINITY}, {bounds.min.x + half_width, INFINITY}},
        [ARC_RIGHT_EDGE] = {{bounds.max.x - half_width, -INFINITY}, {INFINITY, INFINITY}},
        [ARC_TOP_EDGE] = {{-INFINITY, bounds.max.y - field->body.height}, {INFINITY, INFINITY}},
        [ARC_BOTTOM_EDGE] = {{-INFINITY, -INFINITY}, {INFINITY, bounds.min.y}},
    };
    for (size_t i = 0; i < ARC_EDGE_COUNT; i++)
        if (field->edges[i] == ARC_WALL_EDGE)
            visit_box(search, beyond[i], ARC_SOLID_COLLIDER, ARC_EDGE_INDEX);
}

/* Returns where the feet are while the body is on a trigger. Along an axis on which both have a
 * size they must overlap, and otherwise touching is enough. A spring needs the feet themselves to
 * be between its bottom and its top. */
static struct arc_aabb grow_trigger(const struct arc_playfield *field,
                                    const struct arc_trigger *trigger) {
    struct arc_aabb box = trigger->box;
    struct arc_body body = field->real_body;
    bool is_spring = trigger->kind == ARC_SPRING_TRIGGER;
    /* This is over a skin, so that touching counts as overlapping. It is no round number of skins,
     * so that a ramp of tiles does not pass exactly through the padded corner. */
    double touch = 1.7 * field->skin;
    double pad_x = arc_min(body.width, box.max.x - box.min.x) > touch ? 0 : touch;
    double pad_y = arc_min(body.height, box.max.y - box.min.y) > touch && !is_spring ? 0 : touch;
    return (struct arc_aabb){
        {box.min.x - body.width / 2 - pad_x, box.min.y - (is_spring ? 0 : body.height) - pad_y},
        {box.max.x + body.width / 2 + pad_x, box.max.y + pad_y}};
}

static void search_triggers(const struct search *search, bool wants_spring_tops) {
    const struct arc_playfield *field = search->field;
    if (wants_spring_tops ? !field->has_springs : !field->trigger_count)
        return;
    double margin = field->body.width + field->body.height + TOP_THICKNESS * field->skin;
    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(&found, &field->trigger_tree,
                         arc_padded_aabb(search->box.min, search->box.max, margin),
                         search->box.min);
    for (const struct arc_aabb_item *item; (item = next_item(search, &found));) {
        const struct arc_trigger *trigger = &field->triggers[item->solid];
        struct arc_aabb box = grow_trigger(field, trigger);
        if (!wants_spring_tops) {
            visit_box(search, box, ARC_TRIGGER_COLLIDER, item->solid);
        } else if (trigger->kind == ARC_SPRING_TRIGGER) {
            box.max.y = trigger->box.max.y;
            box.min.y = box.max.y - TOP_THICKNESS * field->skin;
            visit_box(search, box, ARC_SPRING_TOP_COLLIDER, item->solid);
        }
    }
}

/* Visits a border that blocks. `box` is the border's, grown by the body. */
static void visit_border(const struct search *search, struct arc_aabb box,
                         const struct arc_border *border) {
    if (border->door)
        visit_box(search, box, ARC_DOOR_COLLIDER, border->door - 1);
    else if (border->gate)
        visit_gate_face(search, box, border->gate, ARC_EDGE_INDEX);
    else
        visit_box(search, box, ARC_SOLID_COLLIDER, ARC_EDGE_INDEX);
}

/* Visits the doors, the platforms' tracks and the borders that belong to a layer. */
static void search_fixtures(const struct search *search, enum arc_collider_layer layer) {
    const struct arc_playfield *field = search->field;
    if (!field->has_fixtures)
        return;
    bool blocks = layer == ARC_BLOCKING_LAYER;
    double margin = field->body.width + field->body.height + TOP_THICKNESS * field->skin;
    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(&found, &field->fixture_tree,
                         arc_padded_aabb(search->box.min, search->box.max, margin),
                         search->box.min);
    for (const struct arc_aabb_item *item; (item = next_item(search, &found));) {
        struct arc_aabb box = grow_by_body(item->box, field->body);
        uint32_t platform = item->solid - (uint32_t)field->door_count;
        if (item->solid < field->door_count) {
            if (blocks)
                visit_box(search, box, ARC_DOOR_COLLIDER, item->solid);
        } else if (platform < field->platform_count) {
            if (blocks || field->platforms[platform].is_solid)
                visit_box(search, box, ARC_TRACK_COLLIDER, platform);
        } else if (!field->borders[platform - field->platform_count].is_deadly) {
            if (blocks)
                visit_border(search, box, &field->borders[platform - field->platform_count]);
        } else if (!blocks) {
            visit_box(search, item->box, ARC_HAZARD_COLLIDER, ARC_DEADLY_BORDER_INDEX);
        }
    }
}

void arc_colliders_search(const struct arc_playfield *field, enum arc_collider_layer layer,
                          struct arc_aabb box, struct arc_budget *budget,
                          arc_collider_visitor *visit, void *context) {
    struct search search = {field, box, budget, visit, context};
    switch (layer) {
    case ARC_BLOCKING_LAYER:
        search_shapes(&search, field->world, ARC_SOLID_COLLIDER);
        search_edges(&search);
        search_triggers(&search, true);
        search_fixtures(&search, layer);
        break;
    case ARC_SENSING_LAYER:
        search_shapes(&search, field->world->hazards, ARC_HAZARD_COLLIDER);
        search_triggers(&search, false);
        search_fixtures(&search, layer);
        break;
    case ARC_LADDER_LAYER:
        search_shapes(&search, field->world->ladders, ARC_LADDER_COLLIDER);
        break;
    }
}

void arc_collider_cache_start(struct arc_collider_cache *cache, const struct arc_playfield *field,
                              enum arc_collider_layer layer, struct arc_vec2 margin,
                              struct arc_budget *budget) {
    cache->field = field;
    cache->layer = layer;
    cache->budget = budget;
    cache->margin = margin;
    cache->scale = 1;
    cache->region = (struct arc_aabb){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    cache->time = 0;
    cache->door_keys = cache->count = 0;
}

bool arc_collider_cache_resolve(const struct arc_collider_cache *cache, struct arc_aabb box,
                                struct arc_collider *collider) {
    const struct arc_playfield *field = cache->field;
    if (collider->kind == ARC_DOOR_COLLIDER) {
        collider->kind = ARC_SOLID_COLLIDER;
        return !arc_door_is_open(&field->doors[collider->index], cache->door_keys);
    }
    collider->box = grow_by_body(
        arc_platform_box_at(&field->platforms[collider->index], cache->time), field->body);
    collider->index = ARC_PLATFORM_INDEX;
    collider->kind = ARC_HAZARD_COLLIDER;
    if (cache->layer == ARC_BLOCKING_LAYER) {
        collider->kind = ARC_ONE_WAY_COLLIDER;
        collider->box.min.y = collider->box.max.y - TOP_THICKNESS * field->skin;
    }
    return arc_aabb_intersects(box, collider->box);
}

struct bypass {
    const struct arc_collider_cache *cache;
    struct arc_aabb box;
    arc_collider_visitor *visit;
    void *context;
};

static void visit_resolved(const struct arc_collider *collider, void *context) {
    const struct bypass *bypass = context;
    struct arc_collider present = *collider;
    if (present.kind < ARC_DOOR_COLLIDER ||
        arc_collider_cache_resolve(bypass->cache, bypass->box, &present))
        bypass->visit(&present, bypass->context);
}

void arc_collider_cache_bypass(const struct arc_collider_cache *cache, struct arc_aabb box,
                               arc_collider_visitor *visit, void *context) {
    arc_colliders_search(cache->field, cache->layer, box, cache->budget, visit_resolved,
                         &(struct bypass){cache, box, visit, context});
}

static void add_to_cache(const struct arc_collider *collider, void *context) {
    struct arc_collider_cache *cache = context;
    if (cache->count < ARC_MAX_CACHED_COLLIDERS)
        cache->items[cache->count] = *collider;
    cache->count++;
}

void arc_collider_cache_load(struct arc_collider_cache *cache, struct arc_aabb box) {
    /* Among many small tiles the region shrinks until they fit, and elsewhere it grows back. */
    if (cache->count < ARC_MAX_CACHED_COLLIDERS / 4)
        cache->scale = arc_min(1, 2 * cache->scale);
    for (bool is_done = false; !is_done;) {
        struct arc_vec2 margin = arc_scale(cache->margin, cache->scale);
        cache->region = (struct arc_aabb){arc_sub(box.min, margin), arc_add(box.max, margin)};
        cache->count = 0;
        arc_colliders_search(cache->field, cache->layer, cache->region, cache->budget, add_to_cache,
                             cache);
        is_done = cache->count <= ARC_MAX_CACHED_COLLIDERS || cache->scale <= MIN_CACHE_SCALE;
        cache->scale /= is_done ? 1 : 2;
    }
}

void arc_collider_cache_clear_box(const struct arc_collider_cache *cache, struct arc_vec2 feet,
                                  struct arc_vec2 heading, struct arc_aabb *box) {
    struct arc_aabb clear = {
        {arc_max(box->min.x, cache->region.min.x), arc_max(box->min.y, cache->region.min.y)},
        {arc_min(box->max.x, cache->region.max.x), arc_min(box->max.y, cache->region.max.y)}};
    if (cache->count > ARC_MAX_CACHED_COLLIDERS)
        clear.max.x = -INFINITY;
    for (size_t i = 0; i < cache->count && clear.min.x < clear.max.x; i++) {
        const struct arc_aabb *other = &cache->items[i].box;
        if (!arc_aabb_intersects(clear, *other))
            continue;
        bool is_right = other->min.x > feet.x;
        bool is_above = other->min.y > feet.y;
        double gap_x = is_right ? other->min.x - feet.x : feet.x - other->max.x;
        double gap_y = is_above ? other->min.y - feet.y : feet.y - other->max.y;
        /* Of the two sides that could be moved, this takes the one that the body gets to later. */
        double speed_x = arc_max(0, is_right ? heading.x : -heading.x);
        double speed_y = arc_max(0, is_above ? heading.y : -heading.y);
        if (gap_y <= 0 || (gap_x > 0 && gap_x * speed_y >= gap_y * speed_x))
            *(is_right ? &clear.max.x : &clear.min.x) = is_right ? other->min.x : other->max.x;
        else
            *(is_above ? &clear.max.y : &clear.min.y) = is_above ? other->min.y : other->max.y;
    }
    *box = clear;
}
