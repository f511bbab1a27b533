/* Checked access to the members of a parsed file. */
#include "level/model/tree.h"

#include "text/number.h"
#include "text/unicode.h"

#include <strings.h>

const cJSON *arc_json_get(const cJSON *object, const char *name) {
    for (const cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member;
         member = member->next)
        if (member->string[0] == name[0] && strcmp(member->string, name) == 0)
            return cJSON_IsNull(member) ? NULL : member;
    return NULL;
}

static double read_number(struct arc_import *import, const cJSON *value, const char *name) {
    double number = 0;
    if (!value)
        arc_import_set_problem(import, ARC_MISSING, name, "%s is missing", name);
    else if (cJSON_IsNumber(value))
        number = value->valuedouble;
    else if (!cJSON_IsString(value))
        arc_import_set_problem(import, ARC_INVALID, name, "%s must be a number, not %s", name,
                               arc_value_kind(value));
    else if (!arc_number_parse(arc_text_trim(arc_text_of(value->valuestring)), &number))
        arc_import_set_problem(import, ARC_INVALID, name,
                               "%s must be a plain number such as 3.5, not \"%.40s\"", name,
                               value->valuestring);
    return number;
}

double arc_value_number(struct arc_import *import, const cJSON *value, const char *name) {
    double number = read_number(import, value, name);
    if (!(fabs(number) <= ARC_MAX_MAGNITUDE))
        arc_import_set_problem(import, ARC_LIMIT, name,
                               "%s is too large; the magnitude limit is 1e9", name);
    return import->failed ? 0 : number;
}

int64_t arc_value_integer(struct arc_import *import, const cJSON *value, const char *name,
                          int64_t min, int64_t max) {
    double number = read_number(import, value, name);
    if (!(number >= (double)min && number <= (double)max) || number != (double)(int64_t)number)
        arc_import_set_problem(import, ARC_INVALID, name,
                               "%s must be a whole number from %lld to %lld, not %.12g", name,
                               (long long)min, (long long)max, number);
    return import->failed ? min : (int64_t)number;
}

double arc_member_number(struct arc_import *import, const cJSON *object, const char *name,
                         double fallback) {
    const cJSON *value = arc_json_get(object, name);
    return value || isnan(fallback) ? arc_value_number(import, value, name) : fallback;
}

int64_t arc_member_integer(struct arc_import *import, const cJSON *object, const char *name,
                           int64_t min, int64_t max, double fallback) {
    const cJSON *value = arc_json_get(object, name);
    return value || isnan(fallback) ? arc_value_integer(import, value, name, min, max)
                                    : (int64_t)fallback;
}

const char *arc_member_text(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(arc_json_get(object, name));
    return text ? text : "";
}

const char *arc_member_text_or_null(const cJSON *object, const char *name) {
    const char *text = arc_member_text(object, name);
    return *text ? text : NULL;
}

static void refuse_list(struct arc_import *import, const char *name) {
    arc_import_set_problem(import, ARC_INVALID, name, "%s must be a list of objects", name);
}

/* Returns the value as a tree, parsing it into the scratch pool if it was deferred. */
static const cJSON *parse_if_deferred(struct arc_import *import, const cJSON *value) {
    struct arc_problem problem;
    if (!cJSON_IsRaw(value))
        return value;
    value = arc_json_parse(arc_json_text(value), &import->scratch, &problem);
    if (!value)
        arc_import_copy_problem(import, &problem);
    return value;
}

struct arc_list_iterator arc_member_iterator(struct arc_import *import, const cJSON *object,
                                             const char *name) {
    const cJSON *list = arc_json_get(object, name);
    if (list && !cJSON_IsArray(list) && !cJSON_IsRaw(list))
        refuse_list(import, name);
    return (struct arc_list_iterator){arc_json_items_of(import->failed ? NULL : list), name};
}

bool arc_tree_pack(struct arc_import *import, cJSON *object, const char *const *pairs) {
    size_t size = 1;
    for (size_t i = 0; pairs[i]; i++)
        size += strlen(pairs[i]) + 1;
    char *cursor = object->valuestring = arc_import_allocate(import, size, 1);
    for (size_t i = 0; cursor && pairs[i]; i++)
        cursor = arc_put(cursor, pairs[i]) + 1;
    return cursor;
}

/* Returns a copy of the object in the temporary pool, with its packed members as ordinary nodes
 * ahead of the others. Returns NULL on failure. */
static const cJSON *unpack_members(struct arc_import *import, const cJSON *packed) {
    cJSON *object = arc_json_add(&import->temporary, NULL, NULL, cJSON_Object);
    for (char *name = packed->valuestring; object && *name;) {
        cJSON *member = arc_json_add(&import->temporary, object, name, cJSON_String);
        if (!member) {
            object = NULL;
            break;
        }
        member->valuestring = name + strlen(name) + 1;
        name = member->valuestring + strlen(member->valuestring) + 1;
    }
    if (object)
        *(object->child ? &object->child->prev->next : &object->child) = packed->child;
    else
        arc_import_fail_memory(import);
    return object;
}

const cJSON *arc_list_iterator_next(struct arc_import *import, struct arc_list_iterator *list) {
    if (!list->items.left || import->failed)
        return NULL;
    arc_pool_reset(&import->temporary);
    struct arc_problem problem;
    const cJSON *item = arc_json_next_item(
        &list->items, &(struct arc_json_reader){&import->temporary, &import->scratch, NULL, 0},
        &problem);
    if (!item)
        arc_import_copy_problem(import, &problem);
    else if (!cJSON_IsObject(item))
        refuse_list(import, list->name);
    else if (item->valuestring)
        item = unpack_members(import, item);
    return import->failed ? NULL : item;
}

const cJSON *arc_member_list(struct arc_import *import, const cJSON *object, const char *name) {
    const cJSON *list = parse_if_deferred(import, arc_json_get(object, name));
    bool is_valid = !list || cJSON_IsArray(list);
    for (const cJSON *item = list ? list->child : NULL; item && is_valid; item = item->next)
        is_valid = cJSON_IsObject(item);
    if (!is_valid)
        refuse_list(import, name);
    return import->failed ? NULL : list;
}

int arc_value_tristate(const cJSON *value) {
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? 1 : -1;
    if (cJSON_IsNumber(value))
        return (value->valuedouble == 1) - (value->valuedouble == 0);
    const char *text = cJSON_IsString(value) ? value->valuestring : "";
    return (strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0) -
           (strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0);
}
