/* Error reporting, budgets and memory for an import, and the functions of its result. */
#include "level/model/import.h"

#include "core/base/limits.h"
#include "level/model/result.h"
#include "text/json_read.h"
#include "text/unicode.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void arc_import_set_problem(struct arc_import *import, enum arc_problem_code code,
                            const char *field, const char *format, ...) {
    if (import->failed)
        return;
    import->failed = true;

    char cause[ARC_DETAIL_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);

    const char *file = import->file;
    const char *layer = import->layer;
    arc_problem_set(import->problem, code, field, "%.100s%s%s%.100s%s%s", file ? file : "",
                    file ? ": " : "", layer ? "layer \"" : "", layer ? layer : "",
                    layer ? "\": " : "", cause);
}

bool arc_import_copy_problem(struct arc_import *import, const struct arc_problem *problem) {
    if (import->failed)
        return false;
    if (problem->code == ARC_BUSY)
        return arc_import_fail_memory(import);
    arc_import_set_problem(import, problem->code, problem->field, "%s", problem->detail);
    import->problem->line = problem->line;
    import->problem->column = problem->column;
    return false;
}

bool arc_import_fail_memory(struct arc_import *import) {
    if (import->memory.is_spent)
        return arc_import_fail(
            import, ARC_LIMIT, NULL,
            "the level takes more than the limit of %d MiB of memory to read; send fewer "
            "files, or a level with fewer objects",
            ARC_MAX_IMPORT_MEMORY >> 20);
    import->failed = true;
    return arc_fail_memory(import->problem);
}

bool arc_import_reserve(struct arc_import *import, size_t size) {
    return arc_memory_budget_spend(&import->memory, size) || arc_import_fail_memory(import);
}

bool arc_import_spend(struct arc_import *import, enum arc_import_budget budget, size_t amount) {
    static const struct {
        size_t max;
        const char *what;
    } budgets[] = {
        [ARC_SPEND_VALUES] = {ARC_MAX_JSON_VALUES, "JSON values, XML elements and attributes"},
        [ARC_SPEND_FILES] = {ARC_MAX_FILES, "files"},
        [ARC_SPEND_LEVELS] = {ARC_MAX_LEVELS, "levels"},
        [ARC_SPEND_LAYERS] = {ARC_MAX_LAYERS, "layers and groups"},
        [ARC_SPEND_CELLS] = {ARC_MAX_CELLS, "cells once decompressed, all layers together"},
        [ARC_SPEND_TILESETS] = {ARC_MAX_TILESETS, "tilesets"},
        [ARC_SPEND_TILES] = {ARC_MAX_TILES, "tiles described in tilesets"},
        [ARC_SPEND_OBJECTS] = {ARC_MAX_OBJECTS, "objects"},
        [ARC_SPEND_POINTS_READ] = {ARC_MAX_POINTS, "polygon points"},
        [ARC_SPEND_POINTS_PLACED] = {ARC_MAX_POINTS, "points in its solids; select fewer layers"},
        [ARC_SPEND_SHAPES_PLACED] = {ARC_MAX_PLACED_SHAPES, "placed shapes; select fewer layers"},
        [ARC_SPEND_SOLIDS] = {ARC_MAX_SOLIDS, "solids; select fewer layers"},
        [ARC_SPEND_HAZARDS] = {ARC_MAX_SOLIDS, "hazards; set hazard to fewer layers"},
        [ARC_SPEND_LADDERS] = {ARC_MAX_SOLIDS, "ladders; set ladder to fewer layers"},
        [ARC_SPEND_ITEMS] = {ARC_MAX_ITEMS, "objects and different tiles, counted layer by layer"},
        [ARC_SPEND_PROPERTIES] = {ARC_MAX_ITEM_PROPERTIES,
                                  "properties of objects and different tiles"},
        [ARC_SPEND_COMPARISONS] = {ARC_MAX_COMPARISONS,
                                   "comparisons to find its files and what the options name"},
    };
    if (amount > budgets[budget].max - import->spent[budget])
        return arc_import_fail(import, ARC_LIMIT, NULL,
                               "the level has more than the limit of %zu %s", budgets[budget].max,
                               budgets[budget].what);
    import->spent[budget] += amount;
    return arc_import_can_continue(import);
}

/* Every count is bounded by a budget or by the length of the request's body, so `count * size`
 * cannot overflow. */
static void *allocate(struct arc_import *import, struct arc_pool *pool, size_t count, size_t size) {
    if (import->failed)
        return NULL;
    void *items = arc_pool_alloc_zeroed(pool, count * size, NULL);
    if (!items)
        arc_import_fail_memory(import);
    return items;
}

void *arc_import_allocate(struct arc_import *import, size_t count, size_t size) {
    return allocate(import, &import->scratch, count, size);
}

void *arc_import_allocate_result(struct arc_import *import, size_t count, size_t size) {
    return allocate(import, &import->level->pool, count, size);
}

static const char *copy_or_empty(char *copy, struct arc_text text) {
    return copy && text.length ? memcpy(copy, text.data, text.length) : "";
}

const char *arc_import_result_text(struct arc_import *import, struct arc_text text) {
    return copy_or_empty(arc_import_allocate_result(import, text.length + 1, 1), text);
}

const char *arc_import_copy_text(struct arc_import *import, struct arc_text text) {
    return copy_or_empty(arc_import_allocate(import, text.length + 1, 1), text);
}

const char *arc_import_join_name(struct arc_import *import, const char *parent, const char *name) {
    struct arc_text trimmed = arc_text_trim(arc_text_of(name));
    size_t length = (parent ? strlen(parent) + 1 : 0) + trimmed.length;
    if (length > ARC_MAX_NAME)
        arc_import_set_problem(
            import, ARC_LIMIT, NULL,
            "the name \"%.40s\" is over the limit of %d bytes, its groups' included", name,
            ARC_MAX_NAME);
    char *path = arc_import_allocate_result(import, length + 1, 1);
    if (path)
        arc_put_bytes(parent ? arc_put(arc_put(path, parent), "/") : path, trimmed.data,
                      trimmed.length);
    return path ? path : "";
}

const char *arc_option_name(size_t option) {
    static const char *const names[ARC_OPTION_COUNT] = {
        [ARC_NO_ROLE] = "none",  [ARC_SOLID] = "solid",   [ARC_ONE_WAY] = "one_way",
        [ARC_LADDER] = "ladder", [ARC_HAZARD] = "hazard", [ARC_MARKERS] = "markers",
    };
    return names[option];
}

void arc_level_file_free(struct arc_level_file *level) {
    for (size_t i = 0; i < ARC_SHAPE_LIST_COUNT; i++)
        free(level->shapes[i].items);
    arc_pool_free(&level->pool);
}
