#include "level/import.h"

#include "core/limits.h"
#include "wire/json_read.h"
#include "wire/number.h"
#include "wire/scalars.h"
#include "wire/unicode.h"

#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

void arc_import_blame(struct arc_import *import, enum arc_code code, const char *field,
                      const char *format, ...) {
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

bool arc_import_adopt(struct arc_import *import, const struct arc_problem *problem) {
    if (import->failed)
        return false;
    arc_import_blame(import, problem->code, problem->field, "%s", problem->detail);
    import->problem->line = problem->line;
    import->problem->column = problem->column;
    return false;
}

bool arc_import_fail_memory(struct arc_import *import) {
    import->failed = true;
    return arc_fail_memory(import->problem);
}

bool arc_import_spend(struct arc_import *import, enum arc_budget budget, size_t amount) {
    static const struct {
        size_t most;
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
    };
    if (amount > budgets[budget].most - import->spent[budget])
        return arc_import_fail(import, ARC_LIMIT, NULL,
                               "the level has more than the limit of %zu %s", budgets[budget].most,
                               budgets[budget].what);
    import->spent[budget] += amount;
    return !import->failed;
}

/* Every count is within a budget or the body's length, so the product cannot overflow. */
static void *allocate(struct arc_import *import, struct arc_pool *pool, size_t count, size_t size) {
    if (import->failed)
        return NULL;
    void *items = arc_pool_allocate(pool, count * size, NULL);
    if (!items)
        arc_import_fail_memory(import);
    return items;
}

void *arc_import_allocate(struct arc_import *import, size_t count, size_t size) {
    return allocate(import, &import->scratch, count, size);
}

void *arc_import_keep(struct arc_import *import, size_t count, size_t size) {
    return allocate(import, &import->level->pool, count, size);
}

const char *arc_import_path(struct arc_import *import, const char *parent, const char *name) {
    struct arc_text own = arc_text_trim(arc_text_of(name));
    size_t length = (parent ? strlen(parent) + 1 : 0) + own.length;
    if (length > ARC_MAX_NAME)
        arc_import_blame(import, ARC_LIMIT, NULL,
                         "the name \"%.40s\" is over the limit of %d bytes, its groups' included",
                         name, ARC_MAX_NAME);
    char *path = arc_import_keep(import, length + 1, 1);
    if (path)
        arc_put_bytes(parent ? arc_put(arc_put(path, parent), "/") : path, own.data, own.length);
    return path ? path : "";
}

const cJSON *arc_member(const cJSON *object, const char *name) {
    for (const cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member;
         member = member->next)
        if (member->string[0] == name[0] && strcmp(member->string, name) == 0)
            return cJSON_IsNull(member) ? NULL : member;
    return NULL;
}

static double read_number(struct arc_import *import, const cJSON *value, const char *name) {
    double number = 0;
    if (!value)
        arc_import_blame(import, ARC_MISSING, name, "%s is missing", name);
    else if (cJSON_IsNumber(value))
        number = value->valuedouble;
    else if (!cJSON_IsString(value))
        arc_import_blame(import, ARC_INVALID, name, "%s must be a number, not %s", name,
                         arc_value_kind(value));
    else if (!arc_number_parse(arc_text_trim(arc_text_of(value->valuestring)), &number))
        arc_import_blame(import, ARC_INVALID, name,
                         "%s must be a plain number such as 3.5, not \"%.40s\"", name,
                         value->valuestring);
    return number;
}

double arc_value_number(struct arc_import *import, const cJSON *value, const char *name) {
    double number = read_number(import, value, name);
    if (!(fabs(number) <= ARC_MAX_MAGNITUDE))
        arc_import_blame(import, ARC_LIMIT, name, "%s is too large; the magnitude limit is 1e9",
                         name);
    return import->failed ? 0 : number;
}

int64_t arc_value_whole(struct arc_import *import, const cJSON *value, const char *name,
                        int64_t least, int64_t most) {
    double number = read_number(import, value, name);
    if (!(number >= (double)least && number <= (double)most) || number != (double)(int64_t)number)
        arc_import_blame(import, ARC_INVALID, name,
                         "%s must be a whole number from %lld to %lld, not %.12g", name,
                         (long long)least, (long long)most, number);
    return import->failed ? least : (int64_t)number;
}

double arc_member_number(struct arc_import *import, const cJSON *object, const char *name,
                         double fallback) {
    const cJSON *value = arc_member(object, name);
    return value || isnan(fallback) ? arc_value_number(import, value, name) : fallback;
}

int64_t arc_member_whole(struct arc_import *import, const cJSON *object, const char *name,
                         int64_t least, int64_t most, double fallback) {
    const cJSON *value = arc_member(object, name);
    return value || isnan(fallback) ? arc_value_whole(import, value, name, least, most)
                                    : (int64_t)fallback;
}

const char *arc_member_text(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(arc_member(object, name));
    return text ? text : "";
}

const cJSON *arc_member_list(struct arc_import *import, const cJSON *object, const char *name) {
    const cJSON *list = arc_member(object, name);
    bool fits = !list || cJSON_IsArray(list);
    for (const cJSON *item = list ? list->child : NULL; item && fits; item = item->next)
        fits = cJSON_IsObject(item);
    if (!fits)
        arc_import_blame(import, ARC_INVALID, name, "%s must be a list of objects", name);
    return import->failed ? NULL : list;
}

int arc_value_truth(const cJSON *value) {
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? 1 : -1;
    if (cJSON_IsNumber(value))
        return (value->valuedouble == 1) - (value->valuedouble == 0);
    const char *text = cJSON_IsString(value) ? value->valuestring : "";
    return (strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0) -
           (strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0);
}
