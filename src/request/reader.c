#include "request/reader.h"

#include "request/scalars.h"
#include "text/unicode.h"

struct arc_frame_count {
    struct arc_frame_count *next;
    double *time;
};

static bool is_absent(const cJSON *value) {
    return !value || value->type == cJSON_NULL ||
           (value->type == cJSON_String && !arc_text_trim(arc_text_of(value->valuestring)).length);
}

static bool is_child(const cJSON *object, const cJSON *value) {
    const cJSON *child = object ? object->child : NULL;
    while (child && child != value)
        child = child->next;
    return child;
}

static bool read_number(struct arc_reader *reader, const struct arc_field *field,
                        const cJSON *value, const struct arc_field_path *path, double *target) {
    bool in_frames = false;
    if (!arc_scalar_number(field, value, path, target, &in_frames, reader->problem))
        return false;
    if (!in_frames)
        return true;
    struct arc_frame_count *count = arc_pool_allocate(reader->pool, sizeof *count, NULL);
    if (!count)
        return arc_fail_memory(reader->problem);
    *count = (struct arc_frame_count){reader->frame_counts, target};
    reader->frame_counts = count;
    return true;
}

static bool read_string(struct arc_reader *reader, const cJSON *value,
                        const struct arc_field_path *path, const char **target) {
    if (!cJSON_IsString(value))
        return arc_fail_at(reader->problem, ARC_INVALID, path, "must be text, not %s",
                           arc_value_kind(value));
    size_t size = strlen(value->valuestring) + 1;
    char *copy = arc_pool_allocate(reader->pool, size, NULL);
    if (!copy)
        return arc_fail_memory(reader->problem);
    *target = memcpy(copy, value->valuestring, size);
    return true;
}

static void describe(struct arc_schema *schema, const struct arc_field *object) {
    arc_schema_start(schema, object->shorthand);
    arc_schema_add(schema, object->members, 0);
}

static bool read_field(struct arc_reader *reader, const struct arc_field *field, const cJSON *value,
                       const cJSON *fallback, const struct arc_field_path *path, void *target);

static bool read_members(struct arc_reader *reader, const struct arc_schema *schema,
                         const struct arc_members *own, const struct arc_members *fallbacks,
                         const struct arc_field_path *path, char *target) {
    for (uint32_t bits = own->bits | fallbacks->bits | schema->required; bits; bits &= bits - 1) {
        size_t i = (size_t)__builtin_ctz(bits);
        const struct arc_field *field = schema->fields[i];
        const cJSON *value = arc_members_at(own, i);
        /* Nearly all of a level is numbers that are as they should be. */
        if (value && value->type == cJSON_Number &&
            arc_field_surely_takes(field, value->valuedouble))
            *(double *)(void *)(target + schema->offsets[i]) = value->valuedouble;
        else if (!read_field(reader, field, value, arc_members_at(fallbacks, i),
                             &(struct arc_field_path){path, field->name, 0},
                             target + schema->offsets[i]))
            return false;
    }
    return true;
}

static bool read_object(struct arc_reader *reader, const struct arc_schema *schema,
                        const cJSON *value, const cJSON *fallback,
                        const struct arc_field_path *path, void *target) {
    struct arc_members own;
    struct arc_members fallbacks;
    fallbacks.bits = 0;
    return arc_schema_match(schema, value, path, &own, reader->problem) &&
           (!fallback || arc_schema_match(schema, fallback, path, &fallbacks, reader->problem)) &&
           read_members(reader, schema, &own, &fallbacks, path, target);
}

/* A list is a JSON array or, from a form, an object whose names number its items in any order. */
static bool read_list(struct arc_reader *reader, const struct arc_field *field, const cJSON *list,
                      const struct arc_field_path *path, char *target) {
    bool numbered = cJSON_IsObject(list) && list->child;
    if (field->takes_one && !cJSON_IsArray(list) &&
        !(numbered && arc_index_in_name(list->child->string) != SIZE_MAX)) {
        cJSON item = *list;
        item.next = NULL;
        return read_list(reader, field, &(cJSON){.type = cJSON_Array, .child = &item}, path,
                         target);
    }
    if (!numbered && !cJSON_IsArray(list))
        return arc_fail_at(reader->problem, ARC_INVALID, path,
                           "must be a list in square brackets, not %s", arc_value_kind(list));
    size_t count = (size_t)cJSON_GetArraySize(list);
    if (!arc_field_check_count(field, count, path, reader->problem))
        return false;

    /* After the items come one whose fields are all absent, and a mark for each that was seen. */
    size_t size = field->item_size;
    char *items = arc_pool_allocate(reader->pool, (count + 1) * size + count * numbered, NULL);
    if (!items)
        return arc_fail_memory(reader->problem);
    char *blank = items + count * size;
    char *seen = blank + size;
    memcpy(target, &items, sizeof items);
    *(size_t *)(void *)(target - field->offset + field->count_offset) = count;
    arc_field_clear(field->members, blank);
    struct arc_schema schema;
    bool has_objects = field->members->type == ARC_OBJECT;
    if (has_objects)
        describe(&schema, field->members);

    size_t position = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        size_t index = numbered ? arc_index_in_name(item->string) : position++;
        if (numbered && (index >= count || seen[index]++))
            return arc_fail_at(reader->problem, ARC_INVALID, path,
                               "must be a list: in square brackets, or with its items numbered "
                               "from 0, each once; \"%.48s\" does not fit",
                               item->string);
        struct arc_field_path item_path = {path, NULL, index};
        void *own = memcpy(items + index * size, blank, size);
        if (!(has_objects && !is_absent(item)
                  ? read_object(reader, &schema, item, NULL, &item_path, own)
                  : read_field(reader, field->members, item, NULL, &item_path, own)))
            return false;
    }
    return true;
}

static bool read_field(struct arc_reader *reader, const struct arc_field *field, const cJSON *value,
                       const cJSON *fallback, const struct arc_field_path *path, void *target) {
    if (is_absent(fallback))
        fallback = NULL;
    if (is_absent(value)) {
        value = fallback;
        fallback = NULL;
    }
    if (!value)
        return !field->required || arc_fail_at(reader->problem, ARC_MISSING, path, "is required");

    struct arc_schema schema;
    switch (field->type) {
    case ARC_NUMBER:
    case ARC_TIME:
    case ARC_INTEGER:
        return read_number(reader, field, value, path, target);
    case ARC_BOOLEAN:
        return arc_scalar_boolean(value, path, target, reader->problem);
    case ARC_CHOICE:
        return arc_scalar_choice(field, value, path, target, reader->problem);
    case ARC_STRING:
        return read_string(reader, value, path, target);
    case ARC_OBJECT:
        describe(&schema, field);
        return read_object(reader, &schema, value, fallback, path, target);
    case ARC_LIST:
        return read_list(reader, field, value, path, target);
    case ARC_UNREAD:
        *(struct arc_unread *)target =
            (struct arc_unread){value, fallback, is_child(reader->body, value)};
        break;
    case ARC_REMARK:
        break;
    }
    return true;
}

/* Sets the number that a dotted name leads to through objects, if it leads to one. */
static void amend_member(struct arc_reader *reader, const struct arc_field *field, char *target,
                         const char *name, double amendment) {
    size_t length = strcspn(name, ".");
    if (strncmp(field->name, name, length) != 0 || field->name[length])
        return;
    if (name[length] && field->type == ARC_OBJECT) {
        for (const struct arc_field *member = field->members; member->name; member++)
            amend_member(reader, member, target + member->offset, name + length + 1, amendment);
    } else if (!name[length] && field->type <= ARC_INTEGER) {
        *(double *)(void *)target = amendment;
        for (struct arc_frame_count **link = &reader->frame_counts; *link; link = &(*link)->next) {
            if ((char *)(*link)->time == target) {
                *link = (*link)->next;
                break;
            }
        }
    }
}

bool arc_fields_read(struct arc_reader *reader, const struct arc_schema *schema,
                     const struct arc_sources *sources, void *target) {
    reader->body = sources->body;
    if (sources->body && sources->body->type != cJSON_Object)
        return arc_fail(reader->problem, ARC_INVALID, NULL,
                        "a request must be a JSON object, not %s", arc_value_kind(sources->body));
    struct arc_members own;
    struct arc_members defaults;
    struct arc_members query;
    defaults.bits = query.bits = 0;
    if (!arc_schema_match(schema, sources->body, NULL, &own, reader->problem) ||
        (sources->query &&
         !arc_schema_match(schema, sources->query, NULL, &query, reader->problem)) ||
        (sources->defaults &&
         !arc_schema_match(schema, sources->defaults, NULL, &defaults, reader->problem)))
        return false;
    for (uint32_t bits = defaults.bits; bits; bits &= bits - 1) {
        size_t i = (size_t)__builtin_ctz(bits);
        if (is_absent(arc_members_at(&own, i)))
            arc_members_set(&own, i, defaults.values[i]);
    }

    cJSON amendment = {.type = cJSON_Number, .valuedouble = sources->amendment};
    size_t amended = sources->amended ? arc_schema_find(schema, sources->amended) : schema->count;
    if (amended < schema->count)
        arc_members_set(&own, amended, &amendment);
    if (!read_members(reader, schema, &own, &query, NULL, target))
        return false;
    for (size_t i = 0; sources->amended && strchr(sources->amended, '.') && i < schema->count; i++)
        amend_member(reader, schema->fields[i], (char *)target + schema->offsets[i],
                     sources->amended, sources->amendment);
    return true;
}

bool arc_fields_read_later(struct arc_reader *reader, const struct arc_field *table,
                           const struct arc_unread *unread, const char *name, void *target) {
    struct arc_field object = {.type = ARC_OBJECT, .members = table};
    arc_field_clear(&object, target);
    return read_field(reader, &object, unread->value, unread->fallback,
                      &(struct arc_field_path){NULL, name, 0}, target);
}

void arc_fields_convert_frames(const struct arc_reader *reader, double fps) {
    for (const struct arc_frame_count *count = reader->frame_counts; count; count = count->next)
        *count->time /= fps;
}
