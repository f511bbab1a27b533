/* Looks up fields by name, expands shorthands, and reports unknown and repeated members. */
#include "request/schema.h"

#include "text/json_tree.h"
#include "text/names.h"

#include <assert.h>
#include <stdlib.h>

/* Hashes the first two bytes of `name`, which must not be empty. */
static size_t bucket_of(const char *name) {
    return (5U * (unsigned char)name[0] + (unsigned char)name[1]) % 64;
}

void arc_schema_start(struct arc_schema *schema, enum arc_shorthand shorthand) {
    schema->count = schema->required = 0;
    schema->shorthand = shorthand;
    memset(schema->bucket_heads, 0, sizeof schema->bucket_heads);
}

void arc_schema_add(struct arc_schema *schema, const struct arc_field *table, size_t offset) {
    for (; table->name; table++, schema->count++) {
        assert(schema->count < ARC_MAX_FIELDS);
        schema->fields[schema->count] = table;
        schema->offsets[schema->count] = offset + table->offset;
        uint8_t *entry = &schema->bucket_heads[bucket_of(table->name)];
        while (*entry)
            entry = &schema->next_in_bucket[*entry - 1];
        *entry = (uint8_t)(schema->count + 1);
        schema->next_in_bucket[schema->count] = 0;
        schema->required |= (uint32_t)table->required << schema->count;
    }
}

size_t arc_index_in_name(const char *name) {
    size_t digits = strspn(name, "0123456789");
    return digits && digits < 8 && !name[digits] ? strtoul(name, NULL, 10) : SIZE_MAX;
}

/* Half the names in a level are "x" or "y", which this compares without a call. Neither name may be
 * empty. */
static inline bool is_same_name(const char *a, const char *b) {
    return a[1] ? strcmp(a, b) == 0 : a[0] == b[0] && !b[1];
}

static inline size_t find_exact(const struct arc_schema *schema, const char *name) {
    for (size_t entry = name[0] ? schema->bucket_heads[bucket_of(name)] : 0; entry;
         entry = schema->next_in_bucket[entry - 1])
        if (is_same_name(name, schema->fields[entry - 1]->name))
            return entry - 1;
    return schema->count;
}

size_t arc_schema_find(const struct arc_schema *schema, const char *name) {
    size_t index = find_exact(schema, name);
    if (index < schema->count || !name[0])
        return index;
    if (schema->shorthand == ARC_AS_ARRAY && arc_index_in_name(name) < schema->count)
        return arc_index_in_name(name);
    for (size_t i = 0; i < schema->count; i++) {
        const struct arc_field *field = schema->fields[i];
        if (arc_names_match(name, field->name) ||
            (field->alias && arc_names_match(name, field->alias)))
            return i;
    }
    return schema->count;
}

/* Fails with a problem that suggests the most similar field, or lists all fields if none is
 * similar. */
static bool refuse_unknown(const struct arc_schema *schema, const struct arc_field_path *path,
                           struct arc_problem *problem) {
    const char *nearest = NULL;
    size_t min_distance = ARC_NAMES_FAR;
    for (size_t i = 0; i < schema->count; i++) {
        const char *candidates[] = {schema->fields[i]->name, schema->fields[i]->alias};
        for (size_t j = 0; j < 2 && candidates[j]; j++) {
            size_t distance = arc_names_distance(path->name, candidates[j]);
            if (distance < min_distance) {
                min_distance = distance;
                nearest = candidates[0];
            }
        }
    }
    if (nearest)
        return arc_fail_at(problem, ARC_UNKNOWN_FIELD, path,
                           "is not a known field; did you mean %s?", nearest);

    struct arc_buffer names = {0};
    for (size_t i = 0; i < schema->count; i++)
        arc_buffer_format(&names, "%s%s", i ? ", " : "", schema->fields[i]->name);
    arc_field_set_problem(problem, ARC_UNKNOWN_FIELD, path, "is not a known field; there are %s",
                          arc_buffer_string(&names));
    if (names.failed)
        (void)arc_fail_memory(problem);
    arc_buffer_free(&names);
    return false;
}

/* Fills `members` from a value that is not an object, such as [x, y] or a bare name. */
static bool match_shorthand(const struct arc_schema *schema, const cJSON *value,
                            const struct arc_field_path *path, struct arc_members *members,
                            struct arc_problem *problem) {
    bool is_place = schema->shorthand == ARC_AS_PLACE;
    if (is_place && cJSON_IsArray(value)) {
        if (cJSON_GetArraySize(value) != 2)
            return arc_fail_at(problem, ARC_INVALID, path, "must be a name, [x, y], or an object");
        arc_members_set(members, 1, value->child);
        arc_members_set(members, 2, value->child->next);
        return true;
    }
    if ((is_place || schema->shorthand == ARC_AS_FIRST) && !cJSON_IsArray(value)) {
        arc_members_set(members, 0, value);
        return true;
    }
    if (schema->shorthand != ARC_AS_ARRAY)
        return arc_fail_at(problem, ARC_INVALID, path,
                           "must be an object with fields such as %s, not %s",
                           schema->fields[0]->name, arc_value_kind(value));
    size_t count = 0;
    const cJSON *item = value->type == cJSON_Array ? value->child : NULL;
    for (; item && count < schema->count; item = item->next)
        arc_members_set(members, count++, item);
    if (count >= 2 && !item)
        return true;
    if (schema->count == 3)
        return arc_fail_at(problem, ARC_INVALID, path,
                           "must be [x, y] or [x, y, z], or an object with those fields");
    return arc_fail_at(problem, ARC_INVALID, path,
                       "must be the pair [%s, %s], or an object with those fields",
                       schema->fields[0]->name, schema->fields[1]->name);
}

static bool refuse_repeated(const struct arc_field *field, const cJSON *first, const cJSON *second,
                            const struct arc_field_path *parent, struct arc_problem *problem) {
    struct arc_field_path path = {parent, field->name, 0};
    if (field->shorthand == ARC_AS_FIRST && cJSON_IsObject(first) != cJSON_IsObject(second))
        return arc_fail_at(problem, ARC_CONFLICT, &path,
                           "is given both alone and with fields; write %s.%s beside those",
                           field->name, field->members->name);
    return arc_fail_at(problem, ARC_CONFLICT, &path,
                       "is repeated: it is given twice, as \"%.48s\" and \"%.48s\"", first->string,
                       second->string);
}

bool arc_schema_match(const struct arc_schema *schema, const cJSON *object,
                      const struct arc_field_path *path, struct arc_members *members,
                      struct arc_problem *problem) {
    members->bits = 0;
    if (!object)
        return true;
    if (object->type != cJSON_Object)
        return match_shorthand(schema, object, path, members, problem);

    for (const cJSON *member = object->child; member; member = member->next) {
        size_t index = find_exact(schema, member->string);
        if (index == schema->count)
            index = arc_schema_find(schema, member->string);
        if (index >= schema->count)
            return refuse_unknown(schema, &(struct arc_field_path){path, member->string, 0},
                                  problem);
        if (arc_members_at(members, index))
            return refuse_repeated(schema->fields[index], members->values[index], member, path,
                                   problem);
        arc_members_set(members, index, member);
    }
    return true;
}
