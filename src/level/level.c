/* Runs the stages of an import: lists the levels in the request's files, reads the chosen one, and
 * builds its shapes and bounds. */
#include "level/level.h"

#include "core/base/numeric.h"
#include "level/files/files.h"
#include "level/ldtk/ldtk.h"
#include "level/meaning/roles.h"
#include "level/solids/markers.h"
#include "level/solids/merge.h"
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

/* Adds the levels of every file. An .ldtkl file counts as a level only without a project, since a
 * project lists that level itself. */
static void add_files(struct level_list *list, const struct arc_files *files, bool has_project) {
    for (const struct arc_file *file = files->items; file < files->items + files->count; file++) {
        if (file->kind == ARC_TILED_MAP) {
            add_level(list, file, file->tree, NULL, file->name ? file->name : "map");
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
            "those maps, a .tmx or .tmj file");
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
            "its editor saved it, or several files as {\"files\": {name: text}}");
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

/* Lists the level names in the import's result, and returns the level that `wanted` names, or the
 * first if `wanted` is NULL. Returns NULL on failure. */
static const struct level_entry *choose_level(struct arc_import *import,
                                              const struct arc_files *files, const char *wanted) {
    size_t project_count = 0;
    for (size_t i = 0; i < files->count; i++)
        project_count += files->items[i].kind == ARC_LDTK_PROJECT;
    if (project_count > 1)
        arc_import_set_problem(import, ARC_CONFLICT, "files", "send one LDtk project at a time");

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

/* A bounding box that grows as cells and shapes are added. It is empty while min > max. */
struct level_extent {
    struct arc_vec2 min, max;
};

static void extend_by_point(struct level_extent *extent, double x, double y) {
    extent->min = (struct arc_vec2){arc_min(extent->min.x, x), arc_min(extent->min.y, y)};
    extent->max = (struct arc_vec2){arc_max(extent->max.x, x), arc_max(extent->max.y, y)};
}

static void extend_by_chunk(struct level_extent *extent, const struct arc_layer *layer,
                            const struct arc_chunk *chunk) {
    for (int32_t row = 0; chunk->width && row < chunk->height; row++) {
        const uint32_t *cells = chunk->cells + (size_t)row * (size_t)chunk->width;
        int32_t start = 0;
        int32_t end = chunk->width;
        while (start < end && !(cells[start] & ARC_CELL_ID))
            start++;
        while (start < end && !(cells[end - 1] & ARC_CELL_ID))
            end--;
        if (start == end)
            continue;
        double top = layer->offset.y + (chunk->y + row) * layer->cell_height;
        extend_by_point(extent, layer->offset.x + (chunk->x + start) * layer->cell_width, top);
        extend_by_point(extent, layer->offset.x + (chunk->x + end) * layer->cell_width,
                        top + layer->cell_height);
    }
}

static void extend_by_solid(struct level_extent *extent, const struct arc_solid *solid) {
    for (size_t i = 0; i < solid->point_count; i++)
        extend_by_point(extent, solid->points[i].x, solid->points[i].y);
    if (solid->point_count)
        return;
    const struct arc_rectangle *box = &solid->rectangle;
    extend_by_point(extent, box->x, box->y);
    extend_by_point(extent, box->x + box->width, box->y + box->height);
}

/* Grows `extent` around the shapes. Returns the largest magnitude among the extent's coordinates
 * and the sizes of the shapes' rectangles. */
static double extend_by_shapes(struct level_extent *extent, const struct arc_shapes *shapes) {
    double magnitude = 0;
    for (const struct arc_solid *solid = shapes->items;
         solid && solid < shapes->items + shapes->count; solid++) {
        extend_by_solid(extent, solid);
        magnitude = arc_max(magnitude, arc_max(solid->rectangle.width, solid->rectangle.height));
    }
    magnitude = arc_max(magnitude, arc_max(extent->max.x, extent->max.y));
    return arc_max(magnitude, -arc_min(extent->min.x, extent->min.y));
}

/* Sets the bounds of an infinite map, and refuses a level whose coordinates are too large for the
 * solvers. `extent` already contains an infinite map's cells. */
static bool finish_bounds(struct arc_import *import, bool is_infinite, struct level_extent extent) {
    struct arc_level_file *level = import->level;
    double magnitude = extend_by_shapes(&extent, &level->shapes[ARC_SOLIDS]);
    if (is_infinite && extent.min.x <= extent.max.x)
        level->bounds = (struct arc_rectangle){arc_snap(extent.min.x), arc_snap(extent.min.y),
                                               arc_max(1, arc_snap(extent.max.x - extent.min.x)),
                                               arc_max(1, arc_snap(extent.max.y - extent.min.y))};

    magnitude = arc_max(magnitude, arc_max(level->bounds.width, level->bounds.height));
    magnitude = arc_max(magnitude, extend_by_shapes(&extent, &level->shapes[ARC_HAZARDS]));
    magnitude = arc_max(magnitude, extend_by_shapes(&extent, &level->shapes[ARC_LADDERS]));
    return arc_check_magnitude(import, magnitude);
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
    struct level_extent extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    const struct arc_layer *end = map->layers + map->layer_count;
    for (const struct arc_layer *layer = map->layers; map->is_infinite && layer < end; layer++)
        for (size_t i = 0; i < layer->chunk_count; i++)
            extend_by_chunk(&extent, layer, &layer->chunks[i]);

    if (!arc_assign_roles(import, map, options) || !build_shape_list(import, map, ARC_SOLIDS) ||
        !build_shape_list(import, map, ARC_HAZARDS) ||
        !build_shape_list(import, map, ARC_LADDERS) ||
        !arc_add_markers(import, map, options->selectors[ARC_MARKERS]))
        return false;

    if (!import->level->shapes[ARC_SOLIDS].count)
        arc_level_warn(
            import->level, "no_solids",
            "nothing in this level was taken as solid; set solid to the layers that are");
    return !import->failed && finish_bounds(import, map->is_infinite, extent);
}

/* Parses the request's files, chooses the level, and reads it into `map`. */
static bool read_map(struct arc_import *import, struct arc_text text,
                     const struct arc_level_options *options, struct arc_map *map) {
    struct arc_files files = {.disk = options->disk};
    if (!arc_files_read(import, text, &files))
        return false;
    const struct level_entry *entry = choose_level(import, &files, options->level);
    map->layers = arc_import_allocate(import, ARC_MAX_LAYERS, sizeof *map->layers);
    if (!entry || !map->layers)
        return false;

    const struct arc_file *file = files.main = entry->file;
    const cJSON *project = file->kind == ARC_LDTK_PROJECT ? file->tree : NULL;
    import->file = file->name;
    bool read = file->kind == ARC_TILED_MAP
                    ? arc_tiled_read(import, &files, entry->tree, map)
                    : arc_ldtk_read(import, &files, project, entry->tree, map);
    import->file = import->layer = NULL;
    return read;
}

enum arc_file_use arc_level_file_use(struct arc_text text) {
    struct arc_level_file level = {0};
    struct arc_problem problem;
    struct arc_import import = {
        .level = &level, .problem = &problem, .memory = {ARC_MAX_IMPORT_MEMORY, false}};
    import.scratch.budget = &import.memory;
    struct arc_files files = {0};
    enum arc_file_kind kind = arc_files_read(&import, text, &files) && files.count == 1
                                  ? files.items->kind
                                  : ARC_OTHER_FILE;
    arc_pool_free(&import.scratch);
    arc_level_file_free(&level);
    return arc_tiled_support_file_name(kind) ? ARC_HOLDS_NO_LEVEL
           : kind == ARC_LDTK_PROJECT        ? ARC_HOLDS_LDTK_PROJECT
           : kind == ARC_LDTK_LEVEL          ? ARC_HOLDS_LDTK_LEVEL
                                             : ARC_HOLDS_LEVELS;
}

bool arc_level_import(struct arc_text text, const struct arc_level_options *options,
                      struct arc_level_file *level, struct arc_problem *problem) {
    struct arc_import import = {.level = level,
                                .problem = problem,
                                .cancelled = options->cancelled,
                                .memory = {ARC_MAX_IMPORT_MEMORY, false}};
    import.temporary.budget = import.scratch.budget = level->pool.budget = &import.memory;
    struct arc_map map = {0};
    bool imported = read_map(&import, text, options, &map) && build_level(&import, &map, options);
    arc_pool_free(&import.temporary);
    arc_pool_free(&import.scratch);
    level->pool.budget = NULL;
    return imported;
}
