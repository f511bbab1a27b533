/* Reads the members of a grid, merges its cells into shapes, and lists its markers. */
#include "level/grid/grid.h"

#include "level/grid/grid_text.h"
#include "level/solids/merge.h"
#include "text/names.h"
#include "text/number.h"
#include "text/unicode.h"

#define LAYER_NAME "grid"
#define MEMBER_PATH(source, name) (&(struct arc_field_path){(source)->path, name, 0})

enum { ROWS, LEGEND, TILE_SIZE, MEMBER_COUNT };
static const char *const member_names[MEMBER_COUNT] = {"rows", "legend", "tile_size"};

/* Fills the empty places of `members` from one object. */
static bool match_members(const struct arc_grid_source *source, const cJSON *object,
                          const cJSON *members[static MEMBER_COUNT], struct arc_problem *problem) {
    if (!object)
        return true;
    if (!cJSON_IsObject(object))
        return arc_fail_at(problem, ARC_INVALID, source->path,
                           "must be an object with rows, legend and tile_size, not %s",
                           arc_value_kind(object));
    bool is_seen[MEMBER_COUNT] = {false};
    for (const cJSON *member = object->child; member; member = member->next) {
        size_t i = 0;
        while (i < MEMBER_COUNT && !arc_names_match(member->string, member_names[i]))
            i++;
        if (i == MEMBER_COUNT)
            return arc_fail_at(problem, ARC_UNKNOWN_FIELD, MEMBER_PATH(source, member->string),
                               "is not a known field; there are rows, legend and tile_size");
        if (is_seen[i])
            return arc_fail_at(problem, ARC_CONFLICT, MEMBER_PATH(source, member_names[i]),
                               "is repeated");
        is_seen[i] = true;
        if (!members[i] && !cJSON_IsNull(member))
            members[i] = member;
    }
    return true;
}

static bool read_tile_size(const struct arc_grid_source *source, const cJSON *member, double *size,
                           struct arc_problem *problem) {
    const struct arc_field_path *path = MEMBER_PATH(source, "tile_size");
    *size = member ? member->valuedouble : source->tile_size;
    if (member && !cJSON_IsNumber(member) &&
        !(cJSON_IsString(member) &&
          arc_number_parse(arc_text_trim(arc_text_of(member->valuestring)), size)))
        return arc_fail_at(problem, ARC_INVALID, path, "must be a number such as 16, not %s",
                           arc_value_kind(member));
    if (!arc_given(*size))
        return arc_fail_at(problem, ARC_MISSING, path,
                           "is required: the side of a cell, in the unit of the other lengths");
    return (*size >= ARC_MIN_TILE_SIZE && *size <= ARC_MAX_MAGNITUDE) ||
           arc_fail_at(problem, ARC_INVALID, path, "must be from %g to 1e9, not %.12g",
                       ARC_MIN_TILE_SIZE, *size + 0.0);
}

/* Finds the grid's three members, and checks that it has them all. */
static bool read_members(const struct arc_grid_source *source,
                         const cJSON *members[static MEMBER_COUNT], double *tile_size,
                         struct arc_problem *problem) {
    if (!match_members(source, source->object, members, problem) ||
        !match_members(source, source->fallback, members, problem))
        return false;
    members[ROWS] = members[ROWS] ? members[ROWS] : source->rows;
    members[LEGEND] = members[LEGEND] ? members[LEGEND] : source->legend;
    for (size_t i = ROWS; i <= LEGEND; i++)
        if (!members[i])
            return arc_fail_at(problem, ARC_MISSING, MEMBER_PATH(source, member_names[i]),
                               "is required");
    return read_tile_size(source, members[TILE_SIZE], tile_size, problem);
}

/* Adds one item of a row that is a list: a number, a symbol, or null for an empty cell. */
static void add_listed_cell(struct arc_grid_rows *rows, const cJSON *cell) {
    char number[ARC_NUMBER_SIZE];
    if (cJSON_IsString(cell) || cJSON_IsNull(cell)) {
        arc_grid_rows_add(rows, arc_text_of(cJSON_IsNull(cell) ? "" : cell->valuestring));
    } else if (cJSON_IsNumber(cell) && isfinite(cell->valuedouble)) {
        char *end = arc_put_number(number, cell->valuedouble);
        arc_grid_rows_add(rows, (struct arc_text){number, (size_t)(end - number)});
    } else {
        rows->at.column++;
        arc_grid_rows_refuse(rows, rows->at, "has %s; a cell is a number or a string",
                             cJSON_IsNumber(cell) ? "an infinite number" : arc_value_kind(cell));
    }
}

static void read_listed_rows(struct arc_grid_rows *rows, const cJSON *list) {
    size_t cell_count = 0;
    for (const cJSON *row = list->child; row; row = row->next)
        cell_count += cJSON_IsString(row) ? strlen(row->valuestring) : arc_list_length(row);
    arc_grid_rows_reserve(rows, arc_list_length(list), cell_count);
    for (const cJSON *row = list->child; row && arc_import_can_continue(rows->import);
         row = row->next) {
        arc_grid_rows_start_row(rows, 0);
        if (cJSON_IsString(row))
            arc_grid_rows_add_characters(rows, arc_text_of(row->valuestring));
        else if (!cJSON_IsArray(row))
            arc_grid_rows_refuse(rows, (struct arc_grid_position){rows->at.row, 1, 0},
                                 "has %s in place of a row, which is a string or a list of cells",
                                 arc_value_kind(row));
        for (const cJSON *cell = row->child; cell && !rows->import->failed; cell = cell->next)
            add_listed_cell(rows, cell);
    }
}

static bool read_rows(struct arc_grid_rows *rows, const cJSON *value) {
    if (cJSON_IsArray(value))
        read_listed_rows(rows, value);
    else if (cJSON_IsString(value) || cJSON_IsRaw(value))
        arc_grid_text_read(rows, cJSON_IsRaw(value) ? arc_json_text(value)
                                                    : arc_text_of(value->valuestring));
    else
        rows->import->failed = !arc_fail_at(rows->import->problem, ARC_INVALID, rows->path,
                                            "must be a list of rows, or the text of a file, not %s",
                                            arc_value_kind(value));
    return arc_grid_rows_finish(rows);
}

/* Counts the cells of each item and of the layer, and returns the length of the longest row. */
static int32_t count_cells(struct arc_layer *layer) {
    int32_t width = 0;
    for (const struct arc_chunk *row = layer->chunks; row < layer->chunks + layer->chunk_count;
         row++) {
        width = row->width > width ? row->width : width;
        for (int32_t x = 0; x < row->width; x++) {
            if (row->cells[x]) {
                arc_cell_item(layer, row->cells[x])->count++;
                layer->count++;
            }
        }
    }
    return width;
}

/* Warns of a short row in a grid whose rows are all of one length otherwise. That is more likely a
 * lost cell, which shifts the rest of its row, than a style of drawing. */
static void warn_of_uneven_row(struct arc_level_file *level, const struct arc_layer *layer) {
    if (layer->chunk_count < 3)
        return;
    const struct arc_chunk *rows = layer->chunks;
    int32_t usual = rows[0].width == rows[1].width ? rows[0].width : rows[2].width;
    const struct arc_chunk *odd = NULL;
    for (const struct arc_chunk *row = rows; row < rows + layer->chunk_count; row++) {
        if (row->width == usual || !row->width)
            continue;
        if (odd)
            return;
        odd = row;
    }
    if (odd && usual)
        arc_level_warn(level, "uneven_row",
                       "row %d has %d cells and the others have %d; the shorter were filled up "
                       "with empty cells on the right",
                       odd->y + 1, odd->width, usual);
}

/* Adds a marker for each cell whose symbol stands for one, row by row. */
static bool add_markers(struct arc_import *import, const struct arc_layer *layer,
                        const struct arc_legend *legend) {
    struct arc_level_file *level = import->level;
    size_t count = 0;
    for (size_t i = 0; i < legend->count; i++)
        count += legend->items[i].is_marker ? legend->items[i].count : 0;
    if (count > ARC_MAX_MARKERS)
        return arc_import_fail(import, ARC_LIMIT, NULL,
                               "the grid has %zu markers, and the limit is %d; in the legend, make "
                               "decorations none",
                               count, ARC_MAX_MARKERS);
    level->markers = arc_import_allocate_result(import, count + 1, sizeof *level->markers);
    double size = layer->cell_width;
    for (const struct arc_chunk *row = layer->chunks; level->markers && level->marker_count < count;
         row++)
        for (int32_t x = 0; x < row->width; x++)
            if (row->cells[x] && arc_cell_item(layer, row->cells[x])->is_marker)
                level->markers[level->marker_count++].marker = (struct arc_marker){
                    .name = legend->entries[row->cells[x] - 1].meaning,
                    .class_name = "",
                    .layer = LAYER_NAME,
                    .box = {arc_snap(x * size), arc_snap(row->y * size), size, size}};
    return !import->failed;
}

static bool build_shapes(struct arc_import *import, struct arc_layer *layer) {
    struct arc_map map = {.layers = layer, .layer_count = 1};
    for (enum arc_shape_list list = ARC_SOLIDS; list < ARC_SHAPE_LIST_COUNT; list++)
        if (!arc_merge_cells((struct arc_shape_sink){import, list, &import->level->shapes[list]},
                             &map))
            return false;
    return true;
}

bool arc_grid_build(struct arc_import *import, const struct arc_grid_source *source) {
    const cJSON *members[MEMBER_COUNT] = {NULL};
    double size = 0;
    if (!read_members(source, members, &size, import->problem)) {
        import->failed = true;
        return false;
    }
    struct arc_legend legend;
    struct arc_grid_rows rows = {import, &legend,
                                 .path = source->path ? MEMBER_PATH(source, "rows") : NULL};
    if (!arc_legend_read(import, members[LEGEND], MEMBER_PATH(source, "legend"), &legend) ||
        !read_rows(&rows, members[ROWS]))
        return false;

    struct arc_layer layer = {.cell_width = size,
                              .cell_height = size,
                              .chunks = rows.chunks,
                              .chunk_count = rows.at.row,
                              .items = legend.items,
                              .item_count = legend.count};
    int32_t width = count_cells(&layer);
    if (!width)
        return arc_import_fail(import, ARC_INVALID, NULL, "the grid has no cells");
    warn_of_uneven_row(import->level, &layer);

    struct arc_level_file *level = import->level;
    level->source = "grid";
    level->tile_width = level->tile_height = size;
    level->bounds = (struct arc_rectangle){0, 0, arc_snap(width * size),
                                           arc_snap((double)layer.chunk_count * size)};
    return arc_check_magnitude(import, arc_max(level->bounds.width, level->bounds.height)) &&
           build_shapes(import, &layer) && add_markers(import, &layer, &legend);
}
