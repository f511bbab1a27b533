/* Merges settings as their field tables direct, and validates the result. */
#include "cli/project_settings.h"

#include "cli/optional_names.h"
#include "core/jump/character.h"
#include "routes/context.h"

/* One of the objects `character`, `import` and `reach`, with the fields that it may have. */
struct section {
    const char *name;
    struct arc_field fields[ARC_MAX_FIELDS + 1];
    size_t size; /* the size of the struct that the fields describe */
};

/* Returns whether the command itself supplies this field of /reach. */
static bool is_supplied(const char *name) {
    return strcmp(name, "character") == 0 || strcmp(name, "level") == 0 ||
           strcmp(name, "format") == 0;
}

/* Describes the section that holds the fields of a route. */
static void describe_route(struct section *section, const char *name,
                           const struct arc_handler *handler) {
    *section = (struct section){.name = name, .size = arc_request_fields_size(handler)};
    struct arc_schema schema;
    arc_handler_schema(handler, &schema);
    struct arc_field *field = section->fields;
    for (size_t i = 0; i < schema.count; i++) {
        if (handler == &arc_reach_handler && is_supplied(schema.fields[i]->name))
            continue;
        *field = *schema.fields[i];
        field->count_offset += schema.offsets[i] - field->offset;
        field->offset = schema.offsets[i];
        field++;
    }
}

static void describe_character(struct section *section) {
    *section =
        (struct section){.name = "character", .size = sizeof(struct arc_character_definition)};
    for (size_t i = 0; arc_character_fields[i].name; i++)
        section->fields[i] = arc_character_fields[i];
}

/* Appends a copy of `value` to `object` under the name of its field. The two share any children. */
static bool add_member(struct arc_reader *reader, cJSON *object, const struct arc_field *field,
                       const cJSON *value) {
    cJSON *member = arc_json_add(reader->pool, object, (char *)field->name, value->type);
    if (!member)
        return arc_fail_memory(reader->problem);
    member->child = value->child;
    member->valuestring = value->valuestring;
    member->valuedouble = value->valuedouble;
    return true;
}

/* Returns a new object with the members of `patch` applied to those of `base`, which may be NULL.
 * Both are matched to the members of `object` first, so they may differ in spelling, and either may
 * be a shorthand such as [10, 20]. Returns NULL on failure. */
static const cJSON *merge(struct arc_reader *reader, const struct arc_field *object,
                          const cJSON *base, const cJSON *patch,
                          const struct arc_field_path *path) {
    struct arc_schema schema;
    struct arc_members old_members;
    struct arc_members new_members;
    arc_schema_start(&schema, object->shorthand);
    arc_schema_add(&schema, object->members, 0);
    if (!arc_schema_match(&schema, base, path, &old_members, reader->problem) ||
        !arc_schema_match(&schema, patch, path, &new_members, reader->problem))
        return NULL;
    cJSON *merged = arc_json_add(reader->pool, NULL, NULL, cJSON_Object);
    if (!merged)
        (void)arc_fail_memory(reader->problem);
    for (size_t i = 0; merged && i < schema.count; i++) {
        const struct arc_field *field = schema.fields[i];
        const cJSON *old_value = arc_members_at(&old_members, i);
        const cJSON *new_value = arc_members_at(&new_members, i);
        const cJSON *value = new_value ? new_value : old_value;
        if (!value || cJSON_IsNull(value))
            continue;
        /* Merging a name into a place that has coordinates would only relabel those. */
        if (field->type == ARC_OBJECT && field->shorthand != ARC_AS_PLACE &&
            cJSON_IsObject(new_value))
            value = merge(reader, field, old_value, new_value,
                          &(struct arc_field_path){path, field->name, 0});
        if (!value || !add_member(reader, merged, field, value))
            return NULL;
    }
    return merged;
}

/* Applies `patch` to `*object`, validates the result, and lists its optional names. */
static bool apply_section(struct arc_project *project, struct arc_settings *settings,
                          const struct section *section, const cJSON **object, const cJSON *patch,
                          struct arc_problem *problem) {
    struct arc_reader reader = {.pool = &project->pool, .problem = problem};
    struct arc_field field = {.type = ARC_OBJECT, .members = section->fields};
    *object =
        merge(&reader, &field, *object, patch, &(struct arc_field_path){NULL, section->name, 0});
    if (!*object)
        return false;

    struct arc_pool scratch = {0};
    reader.pool = &scratch;
    void *definition = arc_pool_alloc_zeroed(&scratch, section->size, NULL);
    bool is_valid = (definition || arc_fail_memory(problem)) &&
                    arc_fields_read_deferred(&reader, section->fields,
                                             &(struct arc_deferred_object){.value = *object},
                                             section->name, definition) &&
                    arc_optional_names_collect(project, settings, section->fields, definition,
                                               object == &settings->import, problem);
    arc_pool_free(&scratch);
    return is_valid;
}

bool arc_settings_join_rooms(const struct arc_settings *settings) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(settings->import, "join");
    struct arc_problem ignored;
    bool joins = false;
    return value &&
           arc_scalar_boolean(value, &(struct arc_field_path){NULL, "join", 0}, &joins, &ignored) &&
           joins;
}

static bool apply_patch(struct arc_project *project, struct arc_settings *settings,
                        const struct arc_settings_patch *patch, struct arc_problem *problem) {
    if (patch->fail_on)
        settings->fail_on = 0;
    for (size_t i = 0; patch->fail_on && i < patch->fail_on_count; i++)
        settings->fail_on |= 1U << patch->fail_on[i];
    if (patch->replaces_character)
        settings->character = NULL;
    if (!settings->character && !patch->character.value)
        return arc_fail(problem, ARC_MISSING, "character",
                        "character is required; give an object, or the path of a file that holds "
                        "one");

    struct section section;
    describe_character(&section);
    if (!apply_section(project, settings, &section, &settings->character, patch->character.value,
                       problem))
        return false;
    describe_route(&section, "import", &arc_level_handler);
    if (!apply_section(project, settings, &section, &settings->import, patch->import.value,
                       problem))
        return false;
    if (cJSON_HasObjectItem(settings->import, "level") && !arc_settings_join_rooms(settings))
        return arc_fail(problem, ARC_CONFLICT, "import.level",
                        "import.level cannot be given, because every level of a file is checked; "
                        "name the others in skip");
    describe_route(&section, "reach", &arc_reach_handler);
    return apply_section(project, settings, &section, &settings->reach, patch->reach.value,
                         problem);
}

struct arc_settings *arc_settings_apply(struct arc_project *project, struct arc_settings *base,
                                        const struct arc_settings_patch *patch,
                                        struct arc_problem *problem) {
    for (struct arc_settings *known = base ? base->first_derived : NULL; known;
         known = known->next_derived)
        if (known->patch == patch)
            return known;

    struct arc_settings *settings = arc_pool_alloc(&project->pool, sizeof *settings);
    if (!settings) {
        (void)arc_fail_memory(problem);
        return NULL;
    }
    *settings = (struct arc_settings){.fail_on = 1U << ARC_FAILS_INCOMPLETE};
    if (base) {
        *settings = (struct arc_settings){base->character,
                                          base->import,
                                          base->reach,
                                          base->fail_on,
                                          .next_derived = base->first_derived,
                                          .patch = patch};
        base->first_derived = settings;
    }
    return apply_patch(project, settings, patch, problem) ? settings : NULL;
}
