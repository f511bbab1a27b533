/* Lists the worlds in a request's files, chooses one, and reads its rooms one after another. */
#include "level/join.h"

#include "level/ldtk/ldtk.h"
#include "level/ldtk/worlds.h"
#include "level/model/joiner.h"
#include "level/tiled/tiled.h"
#include "level/tiled/world.h"
#include "text/names.h"
#include "text/number.h"

/* Lists the worlds in `layouts`, and their names in the import's result. The rooms of a Tiled world
 * are not looked up yet, because only the chosen world needs its maps. */
static bool list_worlds(struct arc_import *import, const struct arc_files *files,
                        struct arc_layouts *layouts) {
    layouts->items = arc_import_allocate(import, ARC_MAX_LEVELS, sizeof *layouts->items);
    if (!layouts->items)
        return false;
    for (size_t i = 0; i < files->count; i++) {
        const struct arc_file *file = &files->items[i];
        import->file = file->name;
        if (file->kind == ARC_LDTK_PROJECT)
            arc_ldtk_list_worlds(import, file, layouts);
        else if (file->kind == ARC_TILED_WORLD && arc_import_spend(import, ARC_SPEND_LEVELS, 1))
            layouts->items[layouts->count++] = (struct arc_layout){
                arc_import_join_name(import, NULL, file->name ? file->name : "world"),
                .file = file};
    }
    import->file = NULL;
    if (!layouts->count)
        return arc_import_fail(import, ARC_INVALID, "join",
                               "join needs a file that says where the rooms lie: an .ldtk project "
                               "that has levels, or a Tiled .world file with its maps");

    struct arc_level_file *level = import->level;
    level->levels = arc_import_allocate_result(import, layouts->count, sizeof *level->levels);
    for (size_t i = 0; level->levels && i < layouts->count; i++)
        level->levels[level->level_count++] = layouts->items[i].name;
    return !import->failed;
}

/* Returns the index of the world with this name or index, or the count if there is none. */
static size_t find_world(const struct arc_layouts *layouts, struct arc_text wanted) {
    struct arc_fold_buffer buffer;
    struct arc_text folded = arc_fold_case(wanted, &buffer);
    for (size_t i = 0; i < layouts->count; i++)
        if (arc_folds_to(layouts->items[i].name, folded))
            return i;
    double number = 0;
    bool is_index = arc_number_parse(wanted, &number) && number >= 0 &&
                    number < (double)layouts->count && number == floor(number);
    return is_index ? (size_t)number : layouts->count;
}

/* Returns the world that `wanted` names, or the only one if it is NULL. Returns NULL on failure. */
static struct arc_layout *choose_world(struct arc_import *import, const struct arc_layouts *layouts,
                                       const char *wanted) {
    size_t index = wanted ? find_world(layouts, arc_text_trim(arc_text_of(wanted))) : 0;
    if (wanted ? index < layouts->count : layouts->count == 1)
        return &layouts->items[index];

    struct arc_name_list names = {.max_length = 600};
    for (size_t i = 0; i < layouts->count; i++)
        arc_name_list_add(&names, layouts->items[i].name);
    if (wanted)
        arc_import_set_problem(import, ARC_INVALID, "level",
                               "with join, level names a world, and there is no world \"%.80s\"; "
                               "give an index from 0 to %zu, or one of %s",
                               wanted, layouts->count - 1, names.text);
    else
        arc_import_set_problem(import, ARC_MISSING, "level",
                               "the rooms are in %zu worlds or depths, which share no space; set "
                               "level to one of %s",
                               layouts->count, names.text);
    return NULL;
}

/* Reads one room into `map`, and sets the level's tile size and bounds to the room's. `ldtk` is
 * NULL for a Tiled map. */
static bool read_room(struct arc_import *import, struct arc_files *files,
                      struct arc_ldtk_reader *ldtk, const struct arc_layout_room *room,
                      struct arc_map *map) {
    /* This limit applies to each room. The joiner applies it again to the joined layers. */
    import->spent[ARC_SPEND_LAYERS] = 0;
    arc_files_set_main(files, room->file);
    import->file = import->level->name = room->name;
    bool is_read = ldtk ? arc_ldtk_read(ldtk, files, room->tree, map)
                        : arc_tiled_read(import, files, room->tree, map);
    import->file = import->layer = NULL;
    return is_read;
}

static bool read_rooms(struct arc_import *import, struct arc_files *files,
                       struct arc_ldtk_reader *ldtk, const struct arc_layout *layout,
                       struct arc_map *map) {
    struct arc_level_file *level = import->level;
    level->rooms = arc_import_allocate_result(import, layout->room_count, sizeof *level->rooms);
    bool *is_infinite = arc_import_allocate(import, layout->room_count, sizeof *is_infinite);
    struct arc_layer *room_layers =
        arc_import_allocate(import, ARC_MAX_LAYERS, sizeof *room_layers);
    if (!level->rooms || !is_infinite || !room_layers)
        return false;
    map->is_room_infinite = is_infinite;
    map->has_ids_per_room = !ldtk;

    struct arc_joiner joiner = {import, .map = map};
    struct arc_vec2 tile_size = {0};
    struct arc_vec2 next = {0}; /* where the next room of a row or a column goes */
    for (size_t i = 0; i < layout->room_count; i++) {
        const struct arc_layout_room *room = &layout->rooms[i];
        struct arc_vec2 position = layout->arrangement == ARC_ROOMS_PLACED ? room->position : next;
        struct arc_map room_map = {.layers = room_layers};
        if (!read_room(import, files, ldtk, room, &room_map) ||
            !arc_joiner_add(&joiner, &room_map, position))
            return false;
        struct arc_rectangle box = {position.x, position.y, level->bounds.width,
                                    level->bounds.height};
        level->rooms[level->room_count++] =
            (struct arc_room){arc_import_join_name(import, NULL, room->name), box};
        is_infinite[i] = room_map.is_infinite;
        map->width += box.width;
        if (!i)
            tile_size = (struct arc_vec2){level->tile_width, level->tile_height};
        if (layout->arrangement == ARC_ROOMS_IN_ROW)
            next.x += box.width;
        else
            next.y += box.height;
    }
    level->name = layout->name;
    level->tile_width = tile_size.x;
    level->tile_height = tile_size.y;
    return arc_joiner_finish(&joiner);
}

bool arc_join_world(struct arc_import *import, struct arc_files *files, const char *wanted,
                    struct arc_map *map) {
    struct arc_layouts layouts = {0};
    struct arc_layout *layout =
        list_worlds(import, files, &layouts) ? choose_world(import, &layouts, wanted) : NULL;
    if (!layout)
        return false;
    if (layout->room_count > ARC_MAX_ROOMS)
        return arc_import_fail(import, ARC_LIMIT, "levels",
                               "the world has %zu levels; the limit for join is %d",
                               layout->room_count, ARC_MAX_ROOMS);

    arc_files_set_main(files, layout->file);
    import->file = layout->file->name;
    struct arc_ldtk_reader *ldtk = NULL;
    if (layout->file->kind == ARC_LDTK_PROJECT)
        ldtk = arc_ldtk_reader_create(import, layout->file->tree);
    else
        arc_tiled_read_world(import, files, layout);
    if (import->failed)
        return false;

    if (layout->arrangement != ARC_ROOMS_PLACED && layout->room_count > 1)
        arc_level_warn(
            import->level, "room_positions_assumed",
            "a linear layout gives only the order of the rooms, so they were put edge to "
            "edge with their %s in line; if the game moves the player from room to room, "
            "check each room without join",
            layout->arrangement == ARC_ROOMS_IN_ROW ? "tops" : "left sides");
    return read_rooms(import, files, ldtk, layout, map);
}
