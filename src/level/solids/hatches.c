#include "level/solids/hatches.h"

#include "level/solids/shapes.h"

#include <stdlib.h>

/* The part of one solid rectangle that lies on top of a ladder. */
struct hatch {
    uint32_t solid;
    double left, right;
};

/* Returns the index of a solid that has the point in it, or UINT32_MAX. A polygon counts as its
 * bounding box. */
static uint32_t solid_at(const struct arc_world *world, struct arc_vec2 point) {
    struct arc_aabb_tree_search search;
    arc_aabb_tree_search(&search, &world->tree, (struct arc_aabb){point, point}, point);
    for (const struct arc_aabb_item *item; (item = arc_aabb_tree_next(&search));)
        if (!world->definition.solids[item->solid].one_way)
            return item->solid;
    return UINT32_MAX;
}

/* Lists the hatches, and returns how many there are. y grows downward. */
static size_t find_hatches(const struct arc_level_file *level, const struct arc_world *world,
                           struct hatch *hatches) {
    const struct arc_shapes *ladders = &level->shapes[ARC_LADDERS];
    double nudge = level->tile_height / 16;
    size_t count = 0;
    for (size_t i = 0; i < ladders->count; i++) {
        struct arc_rectangle ladder = ladders->items[i].rectangle;
        double x = ladder.x + ladder.width / 2;
        uint32_t index = ladders->items[i].point_count
                             ? UINT32_MAX
                             : solid_at(world, (struct arc_vec2){x, ladder.y - nudge});
        if (index == UINT32_MAX || world->definition.solids[index].point_count)
            continue;
        struct arc_rectangle floor = world->definition.solids[index].rectangle;
        if (floor.height <= level->tile_height &&
            solid_at(world, (struct arc_vec2){x, floor.y - nudge}) == UINT32_MAX)
            hatches[count++] =
                (struct hatch){index, arc_max(ladder.x, floor.x),
                               arc_min(ladder.x + ladder.width, floor.x + floor.width)};
    }
    return count;
}

static int compare_hatches(const void *first, const void *second) {
    const struct hatch *a = first;
    const struct hatch *b = second;
    return a->solid != b->solid ? (a->solid > b->solid) - (a->solid < b->solid)
                                : (a->left > b->left) - (a->left < b->left);
}

/* Replaces one solid by its hatches and by what is left between them. The first hatch takes the
 * solid's place in the list. */
static void cut_floor(struct arc_shape_sink sink, const struct hatch *hatches, size_t count) {
    struct arc_solid *solid = &sink.shapes->items[hatches->solid];
    struct arc_aabb floor = arc_rectangle_aabb(solid->rectangle);
    solid->rectangle.x = hatches->left;
    solid->rectangle.width = arc_snap(hatches->right - hatches->left);
    solid->one_way = ARC_PASS_UP;
    for (size_t i = 0; i < count; i++) {
        struct hatch hatch = hatches[i];
        if (hatch.left > floor.min.x)
            arc_add_rectangle(sink, floor.min, (struct arc_vec2){hatch.left, floor.max.y},
                              ARC_PASS_NONE);
        if (i > 0)
            arc_add_rectangle(sink, (struct arc_vec2){hatch.left, floor.min.y},
                              (struct arc_vec2){hatch.right, floor.max.y}, ARC_PASS_UP);
        floor.min.x = arc_max(floor.min.x, hatch.right);
    }
    arc_add_rectangle(sink, floor.min, floor.max, ARC_PASS_NONE);
}

bool arc_open_hatches(struct arc_import *import) {
    struct arc_level_file *level = import->level;
    struct arc_shape_sink sink = {import, ARC_SOLIDS, &level->shapes[ARC_SOLIDS]};
    struct hatch *hatches =
        arc_import_allocate(import, level->shapes[ARC_LADDERS].count + 1, sizeof *hatches);
    if (!hatches)
        return false;
    struct arc_world world = {0};
    struct arc_world_definition solids = {.solids = sink.shapes->items,
                                          .solid_count = sink.shapes->count};
    import->failed |= !arc_world_index(&solids, &world, import->problem);
    size_t count = import->failed ? 0 : find_hatches(level, &world, hatches);
    arc_world_free(&world);
    qsort(hatches, count, sizeof *hatches, compare_hatches);
    for (size_t first = 0, end = 0; first < count && !import->failed; first = end) {
        while (end < count && hatches[end].solid == hatches[first].solid)
            end++;
        cut_floor(sink, hatches + first, end - first);
    }
    return !import->failed;
}
