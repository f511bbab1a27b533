/* Reads JSON values into struct members: first the scalars, then objects and lists, and last a
 * whole request from its body, defaults and query. */
#include "request/reader.h"

#include "core/base/limits.h"
#include "request/marker_properties.h"
#include "text/names.h"
#include "text/number.h"
#include "text/unicode.h"

/* Parses a number that was sent as a string. Sets `in_frames` for a time such as "12f". */
static bool parse_number(const struct arc_field *field, const char *string,
                         const struct arc_field_path *path, double *number, bool *in_frames,
                         struct arc_problem *problem) {
    struct arc_text text = arc_text_trim(arc_text_of(string));
    *in_frames = field->type == ARC_TIME && text.length &&
                 (text.data[text.length - 1] == 'f' || text.data[text.length - 1] == 'F');
    if (*in_frames)
        text = arc_text_trim((struct arc_text){text.data, text.length - 1});
    if (arc_number_parse(text, number))
        return true;

    if (strchr(string, ','))
        return arc_fail_at(problem, ARC_INVALID, path,
                           "has a comma in \"%.40s\"; write a decimal point and no thousands "
                           "separator, as in 3.5",
                           string);
    return arc_fail_at(problem, ARC_INVALID, path, "must be %s, not \"%.40s\"",
                       field->type == ARC_TIME ? "a number of seconds, or of frames as in \"12f\""
                                               : "a plain number such as 3.5",
                       string);
}

bool arc_scalar_number(const struct arc_field *field, const cJSON *value,
                       const struct arc_field_path *path, double *number, bool *in_frames,
                       struct arc_problem *problem) {
    *in_frames = false;
    if (cJSON_IsNumber(value))
        *number = value->valuedouble;
    else if (!cJSON_IsString(value))
        return arc_fail_at(problem, ARC_INVALID, path, "must be a number, not %s",
                           arc_value_kind(value));
    else if (!parse_number(field, value->valuestring, path, number, in_frames, problem))
        return false;
    if (!arc_field_check_number(field, *number, path, problem))
        return false;
    if (fabs(*number) < ARC_NEGLIGIBLE)
        *number = 0;
    return true;
}

/* Copies `string` into `word` without the white space around it. A string that is too long is
 * truncated, and then matches no known word. */
static const char *trim_word(const char *string, char word[static ARC_FIELD_SIZE]) {
    struct arc_text text = arc_text_trim(arc_text_of(string));
    *arc_put_bytes(word, text.data,
                   text.length < ARC_FIELD_SIZE ? text.length : ARC_FIELD_SIZE - 1) = '\0';
    return word;
}

/* Returns false if the value is no spelling of true or false. */
static inline bool parse_boolean(const cJSON *value, bool *flag) {
    if (value->type == cJSON_True || value->type == cJSON_False ||
        (cJSON_IsNumber(value) && (value->valuedouble == 0 || value->valuedouble == 1))) {
        *flag = value->type == cJSON_True || value->valuedouble == 1;
        return true;
    }
    char word[ARC_FIELD_SIZE];
    trim_word(cJSON_IsString(value) ? value->valuestring : "", word);
    return arc_parse_boolean(word, flag);
}

bool arc_scalar_boolean(const cJSON *value, const struct arc_field_path *path, bool *flag,
                        struct arc_problem *problem) {
    return parse_boolean(value, flag) ||
           arc_fail_at(problem, ARC_INVALID, path, "must be true or false");
}

bool arc_scalar_choice(const struct arc_field *field, const cJSON *value,
                       const struct arc_field_path *path, int *index, struct arc_problem *problem) {
    char word[ARC_FIELD_SIZE];
    trim_word(cJSON_IsString(value) ? value->valuestring : "", word);
    for (size_t i = 0; field->choice(i); i++) {
        if (arc_names_match(word, field->choice(i))) {
            *index = (int)i;
            return true;
        }
    }

    struct arc_buffer choices = {0};
    if (field->type == ARC_BOOLEAN_OR_CHOICE)
        arc_buffer_put(&choices, "true, false, ");
    for (size_t i = 0; field->choice(i); i++)
        arc_buffer_format(&choices, "%s%s", i ? ", " : "", field->choice(i));
    const char *quote = cJSON_IsString(value) ? "\"" : "";
    arc_field_set_problem(problem, ARC_INVALID, path, "cannot be %s%.40s%s; it is one of %s", quote,
                          *quote ? word : arc_value_kind(value), quote,
                          arc_buffer_string(&choices));
    if (choices.failed)
        (void)arc_fail_memory(problem);
    arc_buffer_free(&choices);
    return false;
}

static bool read_boolean_or_choice(const struct arc_field *field, const cJSON *value,
                                   const struct arc_field_path *path, uint8_t *target,
                                   struct arc_problem *problem) {
    bool flag = false;
    if (parse_boolean(value, &flag)) {
        *target = flag;
        return true;
    }
    int index = 0;
    if (!arc_scalar_choice(field, value, path, &index, problem))
        return false;
    *target = (uint8_t)(index + 1);
    return true;
}

/* A time that was given in frames, and is converted once the frame rate is known. */
struct arc_frame_count {
    struct arc_frame_count *next;
    double *time;
};

/* A null or a blank string counts as a field that was not given. */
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
    struct arc_frame_count *count = arc_pool_alloc_zeroed(reader->pool, sizeof *count, NULL);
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
    char *copy = arc_pool_alloc_zeroed(reader->pool, size, NULL);
    if (!copy)
        return arc_fail_memory(reader->problem);
    *target = memcpy(copy, value->valuestring, size);
    return true;
}

static void build_object_schema(struct arc_schema *schema, const struct arc_field *object) {
    arc_schema_start(schema, object->shorthand);
    arc_schema_add(schema, object->members, 0);
}

/* Reads one field of any type into `target`. `fallback` is used if `value` is absent, and for an
 * object it also supplies the members that `value` lacks. */
static bool read_field(struct arc_reader *reader, const struct arc_field *field, const cJSON *value,
                       const cJSON *fallback, const struct arc_field_path *path, void *target);

static bool read_members(struct arc_reader *reader, const struct arc_schema *schema,
                         const struct arc_members *own, const struct arc_members *fallbacks,
                         const struct arc_field_path *path, char *target) {
    for (uint32_t bits = own->bits | fallbacks->bits | schema->required; bits; bits &= bits - 1) {
        size_t i = (size_t)__builtin_ctz(bits);
        const struct arc_field *field = schema->fields[i];
        const cJSON *value = arc_members_at(own, i);
        /* This fast path matters because nearly all of a level consists of valid numbers. */
        if (value && value->type == cJSON_Number &&
            arc_field_is_plainly_valid(field, value->valuedouble))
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

/* Reads a list. It is a JSON array or, from a form, an object whose names are the items' indexes in
 * any order. */
static bool read_list(struct arc_reader *reader, const struct arc_field *field, const cJSON *list,
                      const struct arc_field_path *path, char *target) {
    bool numbered = cJSON_IsObject(list) && list->child;
    if (field->allows_single_item && !cJSON_IsArray(list) &&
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

    /* The allocation holds the items, then one cleared item to copy from, and then, for a numbered
     * list, one byte per item that records whether it has been seen. */
    size_t size = field->item_size;
    char *items = arc_pool_alloc_zeroed(reader->pool, (count + 1) * size + count * numbered, NULL);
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
        build_object_schema(&schema, field->members);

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

static bool read_paths(struct arc_reader *reader, const struct arc_field *field, const cJSON *paths,
                       const struct arc_field_path *path, void *target) {
    struct arc_marker_property *entry = NULL;
    if (!arc_paths_add(reader->pool, field, paths, path, target, &entry, reader->problem))
        return false;
    for (const cJSON *member = paths->child; member; member = member->next)
        if (!read_field(reader, field->members, member, NULL,
                        &(struct arc_field_path){path, member->string, 0}, &entry++->points))
            return false;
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
    case ARC_BOOLEAN_OR_CHOICE:
        return read_boolean_or_choice(field, value, path, target, reader->problem);
    case ARC_CHOICE:
        return arc_scalar_choice(field, value, path, target, reader->problem);
    case ARC_STRING:
        return read_string(reader, value, path, target);
    case ARC_OBJECT:
        build_object_schema(&schema, field);
        return read_object(reader, &schema, value, fallback, path, target);
    case ARC_LIST:
        return read_list(reader, field, value, path, target);
    case ARC_PROPERTIES:
        return arc_properties_read(reader->pool, field, value, target, reader->problem);
    case ARC_REFERENCES:
        return arc_references_read(reader->pool, field, value, path, target, reader->problem);
    case ARC_PATHS:
        return read_paths(reader, field, value, path, target);
    case ARC_DEFERRED:
        *(struct arc_deferred_object *)target =
            (struct arc_deferred_object){value, fallback, is_child(reader->body, value)};
        break;
    case ARC_IGNORED:
        break;
    }
    return true;
}

/* Sets the number at the dotted path `name`, if that path starts at `field` and leads through
 * objects to a number. The new value is in seconds, so it is taken off the list of frame counts. */
static void override_member(struct arc_reader *reader, const struct arc_field *field, char *target,
                            const char *name, double override) {
    size_t length = strcspn(name, ".");
    if (strncmp(field->name, name, length) != 0 || field->name[length])
        return;
    if (name[length] && field->type == ARC_OBJECT) {
        for (const struct arc_field *member = field->members; member->name; member++)
            override_member(reader, member, target + member->offset, name + length + 1, override);
    } else if (!name[length] && field->type <= ARC_INTEGER) {
        *(double *)(void *)target = override;
        for (struct arc_frame_count **node = &reader->frame_counts; *node; node = &(*node)->next) {
            if ((char *)(*node)->time == target) {
                *node = (*node)->next;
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

    cJSON override = {.type = cJSON_Number, .valuedouble = sources->override_value};
    size_t overridden =
        sources->override_path ? arc_schema_find(schema, sources->override_path) : schema->count;
    if (overridden < schema->count)
        arc_members_set(&own, overridden, &override);
    if (!read_members(reader, schema, &own, &query, NULL, target))
        return false;
    for (size_t i = 0;
         sources->override_path && strchr(sources->override_path, '.') && i < schema->count; i++)
        override_member(reader, schema->fields[i], (char *)target + schema->offsets[i],
                        sources->override_path, sources->override_value);
    return true;
}

bool arc_fields_read_deferred(struct arc_reader *reader, const struct arc_field *table,
                              const struct arc_deferred_object *deferred, const char *name,
                              void *target) {
    struct arc_field object = {.type = ARC_OBJECT, .members = table};
    arc_field_clear(&object, target);
    return read_field(reader, &object, deferred->value, deferred->fallback,
                      &(struct arc_field_path){NULL, name, 0}, target);
}

void arc_fields_convert_frames(const struct arc_reader *reader, double fps) {
    for (const struct arc_frame_count *count = reader->frame_counts; count; count = count->next)
        *count->time /= fps;
}
