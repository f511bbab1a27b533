/* Copies the properties and references of a marker out of a request's JSON tree. */
#include "request/marker_properties.h"

static size_t *count_of(const struct arc_field *field, void *target) {
    return (void *)((char *)target - field->offset + field->count_offset);
}

/* Replaces the field's list with a copy that has space for `extra` more entries. Returns the copy,
 * or NULL if memory runs out. */
static struct arc_marker_property *grow_list(struct arc_pool *pool, const struct arc_field *field,
                                             void *target, size_t extra) {
    const struct arc_marker_property **list = target;
    size_t count = *count_of(field, target);
    struct arc_marker_property *copy = arc_pool_alloc(pool, (count + extra) * sizeof *copy);
    if (copy && count)
        memcpy(copy, *list, count * sizeof *copy);
    if (copy)
        *list = copy;
    return copy;
}

static bool is_scalar(const cJSON *value) {
    return value->type == cJSON_String || value->type == cJSON_True || value->type == cJSON_False ||
           (value->type == cJSON_Number && isfinite(value->valuedouble));
}

bool arc_properties_read(struct arc_pool *pool, const struct arc_field *field, const cJSON *value,
                         void *target, struct arc_problem *problem) {
    const cJSON *first = value->type == cJSON_Object ? value->child : NULL;
    size_t extra = 0;
    for (const cJSON *member = first; member; member = member->next)
        extra += is_scalar(member);
    if (!extra)
        return true;
    struct arc_marker_property *list = grow_list(pool, field, target, extra);
    if (!list)
        return arc_fail_memory(problem);

    size_t *count = count_of(field, target);
    for (const cJSON *member = first; member; member = member->next) {
        if (!is_scalar(member))
            continue;
        struct arc_marker_property property = {arc_pool_copy(pool, arc_text_of(member->string)),
                                               .number = ARC_ABSENT};
        bool is_text = member->type == cJSON_String;
        if (is_text)
            property.text = arc_pool_copy(pool, arc_text_of(member->valuestring));
        else if (member->type == cJSON_Number)
            property.number = member->valuedouble;
        else
            property.number = member->type == cJSON_True;
        if (!property.name || (is_text && !property.text))
            return arc_fail_memory(problem);
        list[(*count)++] = property;
    }
    return true;
}

/* The next two functions iterate over the ids of one member of `references`. */
static const cJSON *first_id(const cJSON *member) {
    return member->type == cJSON_String ? member : member->child;
}

static const cJSON *next_id(const cJSON *member, const cJSON *id) {
    return id == member ? NULL : id->next;
}

/* Checks one member of `references`, and adds the number of its ids to `*count`. */
static bool count_ids(const cJSON *member, const struct arc_field_path *path, size_t *count,
                      struct arc_problem *problem) {
    if (!cJSON_IsArray(member) && !cJSON_IsString(member) && !cJSON_IsNull(member))
        return arc_fail_at(problem, ARC_INVALID, path,
                           "must be a list of ids such as [\"12\"], not %s",
                           arc_value_kind(member));
    size_t index = 0;
    for (const cJSON *id = first_id(member); id; id = next_id(member, id), index++)
        if (!cJSON_IsString(id))
            return arc_fail_at(problem, ARC_INVALID, &(struct arc_field_path){path, NULL, index},
                               "must be text, not %s", arc_value_kind(id));
    *count += index;
    return true;
}

bool arc_references_read(struct arc_pool *pool, const struct arc_field *field, const cJSON *value,
                         const struct arc_field_path *path, void *target,
                         struct arc_problem *problem) {
    if (!cJSON_IsObject(value))
        return arc_fail_at(problem, ARC_INVALID, path,
                           "must be an object such as {\"opens\": [\"12\"]}, not %s",
                           arc_value_kind(value));
    size_t extra = 0;
    for (const cJSON *member = value->child; member; member = member->next)
        if (!count_ids(member, &(struct arc_field_path){path, member->string, 0}, &extra, problem))
            return false;
    if (!arc_field_check_count(field, extra, path, problem))
        return false;
    if (!extra)
        return true;
    struct arc_marker_property *list = grow_list(pool, field, target, extra);
    if (!list)
        return arc_fail_memory(problem);

    size_t *count = count_of(field, target);
    for (const cJSON *member = value->child; member; member = member->next) {
        const char *name = arc_pool_copy(pool, arc_text_of(member->string));
        for (const cJSON *id = first_id(member); id; id = next_id(member, id)) {
            const char *text = arc_pool_copy(pool, arc_text_of(id->valuestring));
            if (!name || !text)
                return arc_fail_memory(problem);
            list[(*count)++] = (struct arc_marker_property){name, text, ARC_ABSENT, true, NULL, 0};
        }
    }
    return true;
}

bool arc_paths_add(struct arc_pool *pool, const struct arc_field *field, const cJSON *value,
                   const struct arc_field_path *path, void *target,
                   struct arc_marker_property **first, struct arc_problem *problem) {
    if (!cJSON_IsObject(value))
        return arc_fail_at(problem, ARC_INVALID, path,
                           "must be an object such as {\"route\": [[8, 24]]}, not %s",
                           arc_value_kind(value));
    size_t extra = (size_t)cJSON_GetArraySize(value);
    if (!arc_field_check_count(field, extra, path, problem))
        return false;
    struct arc_marker_property *list = grow_list(pool, field, target, extra);
    if (!list)
        return arc_fail_memory(problem);
    size_t *count = count_of(field, target);
    *first = list + *count;
    for (const cJSON *member = value->child; member; member = member->next) {
        const char *name = arc_pool_copy(pool, arc_text_of(member->string));
        if (!name)
            return arc_fail_memory(problem);
        list[(*count)++] = (struct arc_marker_property){name, .number = ARC_ABSENT};
    }
    return true;
}
