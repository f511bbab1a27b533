/* The field tables of a project file, and the checks on its paths and patterns. */
#include "cli/project_file.h"

#include "cli/io.h"
#include "level/files/files.h"
#include "text/unicode.h"

#include <ctype.h>
#include <stdio.h>

#define PATH(...) (&(struct arc_field_path){__VA_ARGS__})

const char *arc_failure_name(size_t index) {
    static const char *const names[ARC_FAILURE_COUNT] = {
        [ARC_FAILS_INCOMPLETE] = "incomplete", [ARC_FAILS_TRAP] = "trap"};
    return index < ARC_FAILURE_COUNT ? names[index] : NULL;
}

static const struct arc_field pattern_item = {.type = ARC_STRING, .required = true};
static const struct arc_field failure_item = {
    .type = ARC_CHOICE, .choice = arc_failure_name, .required = true};

#define PATTERNS(member, count)                                                                    \
    ARC_FIELD(struct arc_project_file, member, ARC_LIST),                                          \
        ARC_ITEMS(struct arc_project_file, count, const char *, &pattern_item, ARC_MAX_PATTERNS),  \
        .allows_single_item = true

/* src/make/generate/project.js has the JSON Schema of these two tables. */
static const struct arc_field settings_fields[] = {
    {ARC_FIELD(struct arc_settings_patch, character, ARC_DEFERRED)},
    {ARC_FIELD(struct arc_settings_patch, import, ARC_DEFERRED)},
    {ARC_FIELD(struct arc_settings_patch, reach, ARC_DEFERRED)},
    {ARC_FIELD(struct arc_settings_patch, fail_on, ARC_LIST),
     ARC_ITEMS(struct arc_settings_patch, fail_on_count, int, &failure_item, ARC_MAX_FAIL_ON),
     .allows_single_item = true},
    {0},
};

static const struct arc_field file_fields[] = {
    {PATTERNS(levels, level_count), .required = true},
    {PATTERNS(skip, skip_count)},
    {ARC_FIELD_AT(struct arc_project_file, override_object, "overrides", ARC_DEFERRED)},
    {.name = "$schema", .type = ARC_IGNORED},
    {0},
};

/* Parses a file that must hold one JSON object. Returns NULL with a problem that names the file. */
static const cJSON *read_object_file(const char *path, struct arc_pool *pool,
                                     struct arc_problem *problem) {
    struct arc_buffer bytes = {0};
    struct arc_buffer decoded = {0};
    const cJSON *tree = NULL;
    if (arc_input_load(path, ARC_MAX_PROJECT_FILE, &bytes, problem)) {
        struct arc_text text = arc_buffer_text(&bytes);
        struct arc_problem cause;
        if (arc_text_decode(&text, &decoded, &cause))
            tree = arc_json_parse(text, pool, &cause);
        if (!tree) {
            arc_problem_set(problem, cause.code, NULL, "%s: %s", path, cause.detail);
            problem->line = cause.line;
            problem->column = cause.column;
        } else if (!cJSON_IsObject(tree)) {
            arc_problem_set(problem, ARC_INVALID, NULL, "%s must hold a JSON object, not %s", path,
                            arc_value_kind(tree));
        }
    }
    arc_buffer_free(&bytes);
    arc_buffer_free(&decoded);
    return cJSON_IsObject(tree) ? tree : NULL;
}

/* Replaces `*text`, a path or a pattern, with its normal form, in which a backslash has become a
 * slash. Returns false with a problem for the field at `path` if it cannot mean what was intended.
 */
static bool normalise(struct arc_reader *reader, const char **text,
                      const struct arc_field_path *path) {
    if (strlen(*text) > ARC_MAX_PATTERN_LENGTH)
        return arc_fail_at(reader->problem, ARC_LIMIT, path, "is longer than the limit of %d bytes",
                           ARC_MAX_PATTERN_LENGTH);
    for (const char *at = *text; *at; at++)
        if (iscntrl((unsigned char)*at))
            return arc_fail_at(reader->problem, ARC_INVALID, path,
                               "holds a control character; in JSON a backslash starts an escape "
                               "such as \\t or \\n, so write / between folders");
    /* glob(3) would take "**" for "*", and so leave out levels without a word. */
    if (strstr(*text, "**"))
        return arc_fail_at(reader->problem, ARC_INVALID, path,
                           "has **, which is not supported; give one pattern for each depth of "
                           "folders, with * for each folder");
    struct arc_file_path normal;
    arc_path_resolve(&normal, "", *text);
    *text = arc_pool_copy(reader->pool, (struct arc_text){normal.text, normal.length});
    return *text || arc_fail_memory(reader->problem);
}

static bool normalise_list(struct arc_reader *reader, const char **patterns, size_t count,
                           const char *name) {
    for (size_t i = 0; i < count; i++)
        if (!normalise(reader, &patterns[i], PATH(PATH(NULL, name, 0), NULL, i)))
            return false;
    return true;
}

/* If the character is given as a path, replaces it with the object in that file. */
static bool load_character(struct arc_reader *reader, struct arc_settings_patch *settings) {
    const cJSON *value = settings->character.value;
    if (!value || cJSON_IsObject(value))
        return true;
    if (!cJSON_IsString(value))
        return arc_fail(reader->problem, ARC_INVALID, "character",
                        "character must be an object, or the path of a file that holds one, not %s",
                        arc_value_kind(value));
    const char *path = value->valuestring;
    struct arc_problem cause;
    if (!normalise(reader, &path, PATH(NULL, "character", 0)))
        return false;
    settings->replaces_character = true;
    settings->character.value = read_object_file(path, reader->pool, &cause);
    return settings->character.value ||
           arc_fail(reader->problem, cause.code, "character", "character: %s", cause.detail);
}

bool arc_override_blame(const struct arc_override *override, struct arc_problem *problem) {
    struct arc_problem cause = *problem;
    char field[2 * ARC_FIELD_SIZE];
    snprintf(field, sizeof field, "overrides.%.48s%s%s", override->key, *cause.field ? "." : "",
             cause.field);
    return arc_fail(problem, cause.code, field, "in the override for \"%.200s\", %s", override->key,
                    cause.detail);
}

static bool read_override(struct arc_reader *reader, const cJSON *member,
                          struct arc_override *override) {
    override->key = override->pattern = member->string;
    if (!normalise(reader, &override->pattern, PATH(PATH(NULL, "overrides", 0), member->string, 0)))
        return false;
    struct arc_schema schema;
    arc_schema_start(&schema, ARC_NO_SHORTHAND);
    arc_schema_add(&schema, settings_fields, 0);
    bool is_read = cJSON_IsObject(member)
                       ? arc_fields_read(reader, &schema, &(struct arc_sources){.body = member},
                                         &override->settings)
                       : arc_fail(reader->problem, ARC_INVALID, NULL,
                                  "the value must be an object with members such as character, "
                                  "not %s",
                                  arc_value_kind(member));
    return (is_read && load_character(reader, &override->settings)) ||
           arc_override_blame(override, reader->problem);
}

static bool read_overrides(struct arc_reader *reader, struct arc_project_file *file) {
    const cJSON *object = file->override_object.value;
    if (!object)
        return true;
    if (!cJSON_IsObject(object))
        return arc_fail(reader->problem, ARC_INVALID, "overrides",
                        "overrides must be an object whose names are levels, not %s",
                        arc_value_kind(object));
    size_t count = (size_t)cJSON_GetArraySize(object);
    if (count > ARC_MAX_PATTERNS)
        return arc_fail(reader->problem, ARC_LIMIT, "overrides",
                        "overrides has %zu members; the limit is %d", count, ARC_MAX_PATTERNS);
    file->overrides =
        arc_pool_alloc_zeroed(reader->pool, (count + 1) * sizeof *file->overrides, NULL);
    if (!file->overrides)
        return arc_fail_memory(reader->problem);
    for (const cJSON *member = object->child; member; member = member->next)
        if (!read_override(reader, member, &file->overrides[file->override_count++]))
            return false;
    return true;
}

bool arc_project_file_read(const char *path, struct arc_pool *pool, struct arc_project_file *file,
                           struct arc_problem *problem) {
    *file = (struct arc_project_file){0};
    struct arc_reader reader = {.pool = pool, .problem = problem};
    struct arc_sources sources = {.body = read_object_file(path, pool, problem)};
    struct arc_schema schema;
    arc_schema_start(&schema, ARC_NO_SHORTHAND);
    arc_schema_add(&schema, file_fields, 0);
    arc_schema_add(&schema, settings_fields, offsetof(struct arc_project_file, settings));
    if (!sources.body || !arc_fields_read(&reader, &schema, &sources, file))
        return false;
    if (!file->level_count)
        return arc_fail(problem, ARC_INVALID, "levels",
                        "levels is empty; give a path or a pattern, such as \"levels/*.tmx\"");
    return normalise_list(&reader, file->levels, file->level_count, "levels") &&
           normalise_list(&reader, file->skip, file->skip_count, "skip") &&
           load_character(&reader, &file->settings) && read_overrides(&reader, file);
}
