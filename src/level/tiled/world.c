/* Resolves the list of maps in a Tiled world. */
#include "level/tiled/world.h"

#include "level/tiled/tiled.h"

static void add_room(struct arc_import *import, struct arc_files *files, const cJSON *json,
                     struct arc_layout *layout) {
    const char *reference = arc_member_text(json, "fileName");
    if (!*arc_base_name(reference)) {
        arc_import_set_problem(import, ARC_MISSING, "fileName",
                               "map %zu of the world has no fileName", layout->room_count);
        return;
    }
    const struct arc_file *file =
        arc_files_find(import, files, layout->file, reference, ARC_TILED_MAP);
    if (!file) {
        arc_import_set_problem(import, ARC_MISSING, "files",
                               "the world's map \"%.300s\" is missing, or is not a Tiled map; send "
                               "the world with all of its maps, as {\"files\": {name: text}}",
                               reference);
        return;
    }
    for (size_t i = 0; i < layout->room_count; i++)
        if (layout->rooms[i].file == file)
            arc_import_set_problem(import, ARC_CONFLICT, "maps",
                                   "the world lists the map \"%.300s\" twice; a map has one place",
                                   reference);
    /* The entry's width and height are only a copy of the map's size, and may be out of date. */
    double x = arc_member_number(import, json, "x", 0);
    double y = arc_member_number(import, json, "y", 0);
    layout->rooms[layout->room_count++] =
        (struct arc_layout_room){reference, file, file->tree, {x, y}};
}

bool arc_tiled_read_world(struct arc_import *import, struct arc_files *files,
                          struct arc_layout *layout) {
    /* A pattern matches whatever files are in the world's folder. A request cannot show that it
     * holds them all, and a room that is left out would silently become a pit or a wall. */
    if (arc_list_length(arc_member_list(import, layout->file->tree, "patterns")))
        return arc_import_fail(
            import, ARC_INVALID, "patterns",
            "the world finds its maps by patterns, which are not supported; list "
            "each map in maps, with its fileName, x and y");
    const cJSON *maps = arc_member_list(import, layout->file->tree, "maps");
    size_t count = arc_list_length(maps);
    if (!count)
        return arc_import_fail(import, ARC_INVALID, "maps", "the world has no maps");
    if (count > ARC_MAX_ROOMS)
        return arc_import_fail(import, ARC_LIMIT, "maps", "the world has %zu maps; the limit is %d",
                               count, ARC_MAX_ROOMS);

    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, maps)
        arc_files_record_reference(import, files, arc_member_text(json, "fileName"));
    layout->rooms = arc_import_allocate(import, count, sizeof *layout->rooms);
    for (json = maps->child; json && layout->rooms && !import->failed; json = json->next)
        add_room(import, files, json, layout);

    /* This comes before any map is read, so that one map's tileset cannot stand in for another
     * map's, which has the same base name but was not sent. */
    for (size_t i = 0; layout->rooms && i < layout->room_count && !import->failed; i++) {
        const struct arc_layout_room *room = &layout->rooms[i];
        arc_files_set_main(files, room->file);
        import->file = room->name;
        arc_tiled_record_references(import, files, room->tree);
    }
    return !import->failed;
}
