/* Groups the levels of an LDtk project by world and depth, and reads their positions. */
#include "level/ldtk/worlds.h"

#include "level/model/map.h"

#include <stdio.h>
#include <stdlib.h>

struct stacked_room {
    int64_t depth;
    size_t index; /* its place in the world's list of levels */
    struct arc_layout_room room;
};

static int compare_depths(const void *left, const void *right) {
    const struct stacked_room *a = left;
    const struct stacked_room *b = right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static enum arc_room_arrangement read_arrangement(struct arc_import *import, const cJSON *world,
                                                  const cJSON *first_level) {
    const char *name = arc_member_text(world, "worldLayout");
    /* Before LDtk 0.6 there were neither layouts nor positions, and the levels formed a row. */
    if (!*name)
        return arc_json_get(first_level, "worldX") ? ARC_ROOMS_PLACED : ARC_ROOMS_IN_ROW;
    if (strcmp(name, "LinearHorizontal") == 0)
        return ARC_ROOMS_IN_ROW;
    if (strcmp(name, "LinearVertical") == 0)
        return ARC_ROOMS_IN_COLUMN;
    if (strcmp(name, "Free") != 0 && strcmp(name, "GridVania") != 0)
        arc_import_set_problem(import, ARC_INVALID, "worldLayout",
                               "worldLayout cannot be \"%.40s\"; it is Free, GridVania, "
                               "LinearHorizontal or LinearVertical",
                               name);
    return ARC_ROOMS_PLACED;
}

/* Reads the name of a level and, unless the layout is linear, its position and depth. */
static void read_room(struct arc_import *import, const struct arc_layout *world, const cJSON *level,
                      struct stacked_room *entry) {
    const char *name = arc_member_text(level, "identifier");
    entry->room = (struct arc_layout_room){name, world->file, .tree = level};
    if (!arc_text_trim(arc_text_of(name)).length)
        arc_import_set_problem(import, ARC_MISSING, "identifier",
                               "level %zu of the world has no identifier", entry->index);
    if (world->arrangement != ARC_ROOMS_PLACED)
        return;
    const char *previous_name = import->file;
    import->file = name;
    entry->room.position.x = arc_member_number(import, level, "worldX", ARC_REQUIRED);
    entry->room.position.y = arc_member_number(import, level, "worldY", ARC_REQUIRED);
    entry->depth = arc_member_integer(import, level, "worldDepth", -ARC_MAX_MAP_INTEGER,
                                      ARC_MAX_MAP_INTEGER, 0);
    import->file = previous_name;
}

/* Appends the layouts of one world. `json` is the project itself unless it has a list of worlds. */
static void add_world(struct arc_import *import, const struct arc_file *project, const cJSON *json,
                      struct arc_layouts *layouts) {
    const cJSON *levels = arc_member_list(import, json, "levels");
    size_t count = arc_list_length(levels);
    if (!count || !arc_import_spend(import, ARC_SPEND_LEVELS, count))
        return;
    /* LDtk calls the only world of a project "World". */
    const char *name = arc_member_text_or_null(json, "identifier");
    struct arc_layout world = {arc_import_join_name(import, NULL, name ? name : "World"), project,
                               .arrangement = read_arrangement(import, json, levels->child)};
    struct stacked_room *stack = arc_import_allocate(import, count, sizeof *stack);
    struct arc_layout_room *rooms = arc_import_allocate(import, count, sizeof *rooms);
    if (!stack || !rooms)
        return;
    size_t index = 0;
    for (const cJSON *level = levels->child; level; level = level->next, index++) {
        stack[index].index = index;
        read_room(import, &world, level, &stack[index]);
    }
    qsort(stack, count, sizeof *stack, compare_depths);

    for (size_t start = 0, end = 0; start < count; start = end) {
        for (; end < count && stack[end].depth == stack[start].depth; end++)
            rooms[end] = stack[end].room;
        struct arc_layout *layout = &layouts->items[layouts->count++];
        *layout = world;
        layout->rooms = rooms + start;
        layout->room_count = end - start;
        if (layout->room_count == count)
            continue;
        char depth[32];
        snprintf(depth, sizeof depth, "depth %lld", (long long)stack[start].depth);
        layout->name = arc_import_join_name(import, world.name, depth);
    }
}

void arc_ldtk_list_worlds(struct arc_import *import, const struct arc_file *project,
                          struct arc_layouts *layouts) {
    add_world(import, project, project->tree, layouts);
    const cJSON *worlds = arc_member_list(import, project->tree, "worlds");
    const cJSON *world = NULL;
    cJSON_ArrayForEach (world, worlds)
        add_world(import, project, world, layouts);
}
