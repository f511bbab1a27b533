/* Runs the stages of an import: lists the levels in the request's files, reads the chosen one, and
 * builds its shapes and bounds. */
#include "level/level.h"

#include "level/files/files.h"
#include "level/grid/grid.h"
#include "level/join.h"
#include "level/ldtk/ldtk.h"
#include "level/meaning/roles.h"
#include "level/solids/extent.h"
#include "level/solids/hatches.h"
#include "level/solids/markers.h"
#include "level/solids/merge.h"
#include "level/solids/rooms.h"
#include "level/solids/shapes.h"
#include "level/tiled/tiled.h"
#include "text/names.h"
#include "text/number.h"
#include "text/unicode.h"

/* One level that the request's files contain. */
struct level_entry {
    const struct arc_file *file;
    const cJSON *tree; /* the file's whole tree, or one level within an LDtk project */
};

/* The levels in a request's files: each Tiled map, and each level of an LDtk project. The files are
 * visited twice: to count the levels while `entries` is NULL, and then to store them. */
struct level_list {
    struct arc_import *import;
    struct level_entry *entries;
    size_t count;
};

static void add_level(struct level_list *list, const struct arc_file *file, const cJSON *tree,
                      const char *world, const char *name) {
    if (list->entries) {
        list->entries[list->count] = (struct level_entry){file, tree};
        list->import->level->levels[list->count] = arc_import_join_name(list->import, world, name);
    }
    list->count++;
}

static void add_world(struct level_list *list, const struct arc_file *file, const cJSON *world,
                      const char *name) {
    const cJSON *levels = arc_member_list(list->import, world, "levels");
    for (const cJSON *level = levels ? levels->child : NULL; level && !list->import->failed;
         level = level->next)
        add_level(list, file, level, name, arc_member_text(level, "identifier"));
}

static bool is_grid(const struct arc_file *file) {
    return file->kind == ARC_GRID_OBJECT || file->kind == ARC_GRID_ROWS;
}

/* Adds the levels of every file. An .ldtkl file counts as a level only without a project, since a
 * project lists that level itself. */
static void add_files(struct level_list *list, const struct arc_files *files, bool has_project) {
    for (const struct arc_file *file = files->items; file < files->items + files->count; file++) {
        if (file->kind == ARC_TILED_MAP) {
            add_level(list, file, file->tree, NULL, file->name ? file->name : "map");
        } else if (is_grid(file)) {
            add_level(list, file, NULL, NULL, file->name ? file->name : "grid");
        } else if (file->kind == ARC_LDTK_LEVEL && !has_project) {
            add_level(list, file, file->tree, NULL, arc_member_text(file->tree, "identifier"));
        } else if (file->kind == ARC_LDTK_PROJECT) {
            add_world(list, file, file->tree, NULL);
            const cJSON *worlds = arc_member_list(list->import, file->tree, "worlds");
            bool has_several_worlds = arc_list_length(worlds) > 1;
            const cJSON *world = NULL;
            cJSON_ArrayForEach (world, worlds)
                add_world(list, file, world,
                          has_several_worlds ? arc_member_text(world, "identifier") : NULL);
        }
    }
}

/* Reports that the files contain no level, with advice that fits the kind of the first file. */
static void refuse_no_levels(struct arc_import *import, const struct arc_files *files) {
    enum arc_file_kind kind = files->items[0].kind;
    if (arc_tiled_support_file_name(kind))
        arc_import_set_problem(import, ARC_INVALID, NULL,
                               "this is a Tiled %s, not a map; send it with its map, as "
                               "{\"files\": {name: text}}",
                               arc_tiled_support_file_name(kind));
    else if (kind == ARC_TILED_WORLD)
        arc_import_set_problem(
            import, ARC_INVALID, NULL,
            "this is a Tiled world, which only says where its maps lie; send one of "
            "those maps, a .tmx or .tmj file, or send the world with all of them and set "
            "join=true");
    else if (kind == ARC_LDTK_SIMPLIFIED)
        arc_import_set_problem(
            import, ARC_INVALID, NULL,
            "this is LDtk's simplified export, which lacks the grids; send the .ldtk "
            "project, with the level's .ldtkl file if it is saved apart");
    else if (kind == ARC_LDTK_PROJECT)
        arc_import_set_problem(import, ARC_INVALID, "levels", "the LDtk project has no levels");
    else
        arc_import_set_problem(
            import, ARC_INVALID, NULL,
            "this is neither a Tiled map nor an LDtk project or level; send one as "
            "its editor saved it, several files as {\"files\": {name: text}}, or a grid as "
            "{\"grid\": {…}} with nothing beside it");
}

/* Returns the index of the level that `wanted` names, or the count if there is none. A listed name
 * takes priority. Otherwise the first level with that index, "#uid", identifier or iid is used. */
static size_t find_level(const struct level_list *list, struct arc_text wanted) {
    struct arc_fold_buffer fold_buffer;
    struct arc_text folded = arc_fold_case(wanted, &fold_buffer);
    for (size_t i = 0; i < list->count; i++)
        if (arc_folds_to(list->import->level->levels[i], folded))
            return i;

    bool is_uid = wanted.length && wanted.data[0] == '#';
    double number = NAN;
    if (!arc_number_parse((struct arc_text){wanted.data + is_uid, wanted.length - is_uid}, &number))
        number = NAN;
    for (size_t i = 0; i < list->count; i++) {
        const cJSON *tree = list->entries[i].tree;
        if (number == (is_uid ? cJSON_GetNumberValue(arc_json_get(tree, "uid")) : (double)i) ||
            arc_folds_to(arc_member_text(tree, "identifier"), folded) ||
            arc_folds_to(arc_member_text(tree, "iid"), folded))
            return i;
    }
    return list->count;
}

static void refuse_unknown_level(struct arc_import *import, const char *wanted) {
    const struct arc_level_file *level = import->level;
    struct arc_name_list names = {.max_length = 700};
    for (size_t i = 0; i < level->level_count; i++)
        arc_name_list_add(&names, level->levels[i]);
    arc_import_set_problem(import, ARC_INVALID, "level",
                           "there is no level \"%.80s\"; give an index from 0 to %zu, or one of %s",
                           wanted, level->level_count - 1, names.text);
}

static size_t count_projects(const struct arc_files *files) {
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++)
        count += files->items[i].kind == ARC_LDTK_PROJECT;
    return count;
}

/* Lists the level names in the import's result, and returns the level that `wanted` names, or the
 * first if `wanted` is NULL. Returns NULL on failure. */
static const struct level_entry *choose_level(struct arc_import *import,
                                              const struct arc_files *files, const char *wanted) {
    size_t project_count = count_projects(files);
    struct level_list list = {.import = import};
    add_files(&list, files, project_count);
    if (!list.count)
        refuse_no_levels(import, files);
    arc_import_spend(import, ARC_SPEND_LEVELS, list.count);

    struct arc_level_file *level = import->level;
    level->levels = arc_import_allocate_result(import, list.count, sizeof *level->levels);
    list.entries = arc_import_allocate(import, list.count, sizeof *list.entries);
    if (!list.entries)
        return NULL;
    list.count = 0;
    add_files(&list, files, project_count);
    if (import->failed)
        return NULL;
    level->level_count = list.count;

    size_t index = wanted ? find_level(&list, arc_text_trim(arc_text_of(wanted))) : 0;
    if (index == list.count) {
        refuse_unknown_level(import, wanted);
        return NULL;
    }
    level->name = level->levels[index];
    return &list.entries[index];
}

/* Builds the solids, the hazards or the ladders from the cells and objects that have that role. */
static bool build_shape_list(struct arc_import *import, const struct arc_map *map,
                             enum arc_shape_list list) {
    struct arc_shape_sink sink = {import, list, &import->level->shapes[list]};
    if (!arc_merge_cells(sink, map))
        return false;
    for (const struct arc_layer *layer = map->layers; layer < map->layers + map->layer_count;
         layer++)
        for (size_t i = 0; i < layer->object_count && !import->failed; i++)
            if (arc_shape_sink_accepts(sink, &layer->items[i]))
                arc_add_object(sink, &layer->objects[i], &layer->items[i], layer->offset);
    return !import->failed;
}

/* Assigns the roles, and builds the level's shapes, markers and bounds from the map. */
static bool build_level(struct arc_import *import, struct arc_map *map,
                        const struct arc_level_options *options) {
    struct arc_aabb extent = ARC_EMPTY_EXTENT;
    const struct arc_layer *end = map->layers + map->layer_count;
    for (const struct arc_layer *layer = map->layers; map->is_infinite && layer < end; layer++)
        for (size_t i = 0; i < layer->chunk_count; i++)
            arc_extent_add_chunk(&extent, layer, &layer->chunks[i]);

    if (!arc_assign_roles(import, map, options) ||
        (options->join && !arc_finish_rooms(import, map, &extent)) ||
        !build_shape_list(import, map, ARC_SOLIDS) || !build_shape_list(import, map, ARC_HAZARDS) ||
        !build_shape_list(import, map, ARC_LADDERS) ||
        (options->hatches && !arc_open_hatches(import)) ||
        !arc_add_markers(import, map, options->selectors[ARC_MARKERS]))
        return false;

    if (!import->level->shapes[ARC_SOLIDS].count)
        arc_level_warn(
            import->level, "no_solids",
            "nothing in this level was taken as solid; set solid to the layers that are");
    return !import->failed && arc_finish_bounds(import, map->is_infinite, extent);
}

/* Reads one level of a Tiled or LDtk file into `map`. */
static bool read_level(struct arc_import *import, struct arc_files *files,
                       const struct level_entry *entry, struct arc_map *map) {
    const struct arc_file *file = entry->file;
    arc_files_set_main(files, file);
    import->file = file->name;
    if (file->kind == ARC_TILED_MAP) {
        arc_tiled_read(import, files, entry->tree, map);
    } else {
        struct arc_ldtk_reader *reader =
            arc_ldtk_reader_create(import, file->kind == ARC_LDTK_PROJECT ? file->tree : NULL);
        if (reader)
            arc_ldtk_read(reader, files, entry->tree, map);
    }
    import->file = import->layer = NULL;
    map->width = import->level->bounds.width;
    return !import->failed;
}

static bool import_grid_file(struct arc_import *import, const struct arc_file *file,
                             const struct arc_level_options *options) {
    for (size_t option = ARC_SOLID; option < ARC_OPTION_COUNT; option++)
        if (options->selectors[option])
            return arc_import_fail(import, ARC_CONFLICT, arc_option_name(option),
                                   "%s selects among the layers of a map; a grid's legend says "
                                   "what its symbols are",
                                   arc_option_name(option));
    struct arc_field_path path = {NULL, "grid", 0};
    struct arc_grid_source source = {.legend = options->legend,
                                     .tile_size =
                                         options->tile_size > 0 ? options->tile_size : ARC_ABSENT};
    if (file->kind == ARC_GRID_OBJECT) {
        source.object = file->tree->child;
        source.path = &path;
    } else {
        source.rows = file->tree;
    }
    import->file = file->name;
    if (!arc_grid_build(import, &source) || (options->hatches && !arc_open_hatches(import)))
        return false;
    if (!import->level->shapes[ARC_SOLIDS].count)
        arc_level_warn(import->level, "no_solids", "no cell of this grid is solid or one_way");
    return true;
}

/* Parses the request's files, and builds the chosen level or world. */
static bool import_files(struct arc_import *import, struct arc_text text,
                         const struct arc_level_options *options) {
    struct arc_files files = {.disk = options->disk, .legend = options->legend};
    if (!arc_files_read(import, text, &files))
        return false;
    if (count_projects(&files) > 1)
        return arc_import_fail(import, ARC_CONFLICT, "files", "send one LDtk project at a time");
    if (options->join && is_grid(files.items))
        return arc_import_fail(import, ARC_CONFLICT, "join",
                               "join is for the rooms of an LDtk or Tiled world, not for a grid");
    const struct level_entry *entry =
        options->join ? NULL : choose_level(import, &files, options->level);
    if (entry && is_grid(entry->file))
        return import_grid_file(import, entry->file, options);

    if (options->legend || options->tile_size > 0)
        arc_level_warn(import->level, "grid_options_unused",
                       "legend and tile_size are for a grid, and have no effect on this level");
    struct arc_map map = {.layers =
                              arc_import_allocate(import, ARC_MAX_LAYERS, sizeof *map.layers)};
    return map.layers &&
           (entry ? read_level(import, &files, entry, &map)
                  : arc_join_world(import, &files, options->level, &map)) &&
           build_level(import, &map, options);
}

static void start_import(struct arc_import *import, struct arc_level_file *level,
                         struct arc_problem *problem) {
    *import = (struct arc_import){
        .level = level, .problem = problem, .memory = {ARC_MAX_IMPORT_MEMORY, false}};
    import->temporary.budget = import->scratch.budget = level->pool.budget = &import->memory;
}

/* Frees all but the level, and returns `result`. */
static bool end_import(struct arc_import *import, bool result) {
    arc_pool_free(&import->temporary);
    arc_pool_free(&import->scratch);
    import->level->pool.budget = NULL;
    return result;
}

enum arc_file_use arc_level_file_use(struct arc_text text) {
    struct arc_level_file level = {0};
    struct arc_problem problem;
    struct arc_import import;
    start_import(&import, &level, &problem);
    struct arc_files files = {0};
    enum arc_file_kind kind = arc_files_read(&import, text, &files) && files.count == 1
                                  ? files.items->kind
                                  : ARC_OTHER_FILE;
    end_import(&import, true);
    arc_level_file_free(&level);
    return arc_tiled_support_file_name(kind) ? ARC_HOLDS_NO_LEVEL
           : kind == ARC_LDTK_PROJECT        ? ARC_HOLDS_LDTK_PROJECT
           : kind == ARC_LDTK_LEVEL          ? ARC_HOLDS_LDTK_LEVEL
                                             : ARC_HOLDS_LEVELS;
}

bool arc_level_import(struct arc_text text, const struct arc_level_options *options,
                      struct arc_level_file *level, struct arc_problem *problem) {
    struct arc_import import;
    start_import(&import, level, problem);
    import.cancelled = options->cancelled;
    return end_import(&import, import_files(&import, text, options));
}

bool arc_level_import_grid(const cJSON *grid, const cJSON *fallback, struct arc_level_file *level,
                           struct arc_problem *problem) {
    struct arc_grid_source source = {
        grid, fallback,
        &(struct arc_field_path){&(struct arc_field_path){NULL, "level", 0}, "grid", 0},
        .tile_size = ARC_ABSENT};
    struct arc_import import;
    start_import(&import, level, problem);
    return end_import(&import, arc_grid_build(&import, &source));
}
