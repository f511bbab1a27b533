/* Imports one level, searches it, and reads the verdict from the replies. */
#include "cli/check_level.h"

#include "cli/field_file.h"
#include "cli/io.h"
#include "cli/optional_names.h"
#include "level/meaning/selectors.h"
#include "play/places.h"
#include "routes/context.h"

#include <stdio.h>

struct level_check {
    const struct arc_project_level *level;
    struct arc_verdict *verdict;
    struct arc_buffer file; /* the bytes of the level's file */
    struct arc_pool pool;   /* holds the requests' trees */
    /* The search's reply. write_replies finds this struct from its address. */
    struct arc_output output;
};

static const cJSON *member_of(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static const char *no_other_route(const char *field) {
    (void)field;
    return NULL;
}

/* Answers a request whose fields are the members of `own` and of `shared`, which may be NULL. The
 * reply is appended to `text`. */
static bool call_handler(struct level_check *check, const struct arc_handler *handler,
                         const cJSON *own, const cJSON *shared, struct arc_buffer *text) {
    struct arc_problem *problem = &check->verdict->problem;
    struct arc_budget budget = ARC_FULL_BUDGET;
    struct arc_disk disk = arc_input_disk(&check->level->file, 1);
    struct arc_context context = {
        .call = {.handler = handler, .find_route_with_field = no_other_route},
        .sources = {.body = own, .defaults = shared},
        .file = arc_buffer_text(&check->file),
        .budget = &budget,
        .disk = &disk,
        .tree_bytes = arc_pool_size(&check->pool)};
    bool is_answered = arc_context_answer(&context, &check->output, problem);
    if (is_answered) {
        arc_output_drain(&check->output, text, SIZE_MAX);
        (void)arc_buffer_string(text);
        is_answered = !(text->failed || check->output.text.failed) || arc_fail_memory(problem);
    }
    arc_output_free(&check->output);
    return is_answered;
}

/* Appends a text to a request. `request` is NULL if memory has run out, here and below. */
static bool add_text(struct level_check *check, cJSON *request, const char *name,
                     const char *text) {
    return (request &&
            arc_json_add_copy(&check->pool, request, name, cJSON_String, arc_text_of(text))) ||
           arc_fail_memory(&check->verdict->problem);
}

/* Appends an object that shares the members of `object`. */
static bool add_object(struct level_check *check, cJSON *request, const char *name,
                       const cJSON *object) {
    cJSON *field = request ? arc_json_add(&check->pool, request, (char *)name, cJSON_Object) : NULL;
    if (field)
        field->child = object->child;
    return field || arc_fail_memory(&check->verdict->problem);
}

/* ---- The import ---- */

/* Returns a request to /level that chooses the level, or NULL if memory runs out. */
static cJSON *start_import_request(struct level_check *check) {
    cJSON *request = arc_json_add(&check->pool, NULL, NULL, cJSON_Object);
    char index[32];
    snprintf(index, sizeof index, ARC_LEVEL_INDEX_FORMAT, check->level->index);
    return request && check->level->level && !add_text(check, request, "level", index) ? NULL
                                                                                       : request;
}

/* Calls /level with the project's `import` and the fields of `request`, which win over those.
 * Returns the reply as a tree in `pool`, or NULL on failure. */
static const cJSON *import_level(struct level_check *check, const cJSON *request,
                                 struct arc_pool *pool) {
    struct arc_buffer text = {0};
    const cJSON *reply = NULL;
    if (!request)
        (void)arc_fail_memory(&check->verdict->problem);
    else if (call_handler(check, &arc_level_handler, request, check->level->settings->import,
                          &text))
        reply = arc_json_parse(arc_buffer_text(&text), pool, &check->verdict->problem);
    arc_buffer_free(&text);
    return reply;
}

static const char *text_of(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(member_of(object, name));
    return text ? text : "";
}

/* Returns the detail of the import's warning with this code, or NULL if there is none. */
static const char *find_warning(const cJSON *imported, const char *code) {
    const cJSON *warning = NULL;
    cJSON_ArrayForEach (warning, member_of(imported, "warnings"))
        if (strcmp(text_of(warning, "code"), code) == 0)
            return text_of(warning, "detail");
    return NULL;
}

/* Imports the level again with only one of its optional selectors, to learn whether it has that
 * one. Returns false on failure. */
static bool probe_selector(struct level_check *check, const struct arc_optional_name *name,
                           bool *is_present) {
    cJSON *request = start_import_request(check);
    if (!add_text(check, request, name->field, name->text))
        return false;
    for (const struct arc_name_use *use = check->level->settings->optional_names; use;
         use = use->next)
        if (use->name->is_selector && !member_of(request, use->name->field) &&
            !add_text(check, request, use->name->field, ","))
            return false;
    struct arc_pool pool = {0};
    const cJSON *imported = import_level(check, request, &pool);
    *is_present = !find_warning(imported, ARC_NAMES_ABSENT);
    arc_pool_free(&pool);
    return imported;
}

/* Records which optional selectors the level has. The import's warning lists those that it lacks,
 * but a long list is cut short, so a name that is not in it gets an import of its own. That happens
 * only until some level is found to have the name. */
static bool record_selectors(struct level_check *check, const cJSON *imported) {
    const char *absent = find_warning(imported, ARC_NAMES_ABSENT);
    for (const struct arc_name_use *use = check->level->settings->optional_names; use;
         use = use->next) {
        struct arc_optional_name *name = use->name;
        if (!name->is_selector || name->is_found)
            continue;
        char quoted[ARC_WARNING_SIZE + 1];
        snprintf(quoted, sizeof quoted, "\"%s\"", name->text);
        bool is_present = !absent;
        if (absent && !strstr(absent, quoted) && !probe_selector(check, name, &is_present))
            return false;
        arc_optional_name_record(name, is_present);
    }
    return true;
}

static bool has_optional_places(const struct arc_settings *settings) {
    const struct arc_name_use *use = settings->optional_names;
    while (use && use->name->is_selector)
        use = use->next;
    return use;
}

/* Refuses an import that is not the whole of the level that was asked for. */
static bool check_import(const struct level_check *check, const cJSON *imported) {
    const struct arc_project_level *level = check->level;
    struct arc_problem *problem = &check->verdict->problem;
    const cJSON *warning = NULL;
    cJSON_ArrayForEach (warning, member_of(imported, "warnings"))
        if (arc_import_warns_of_missing_file(text_of(warning, "code")))
            return arc_fail(problem, ARC_NOT_FOUND, NULL,
                            "a verdict could be wrong, because a file is missing: %s",
                            text_of(warning, "detail"));
    const char *left_out = find_warning(imported, "markers_left_out");
    if (left_out && has_optional_places(level->settings))
        return arc_fail(problem, ARC_LIMIT, "markers",
                        "every optional place would seem to be absent, because %s", left_out);
    const char *name = text_of(imported, "name");
    if (level->level && strcmp(name, level->level) != 0)
        return arc_fail(problem, ARC_CONFLICT, NULL,
                        "the name of the level \"%.100s\" reads as this level's index; rename it",
                        name);
    return true;
}

/* ---- The search ---- */

/* Records which optional places the level has. */
static void record_places(const struct arc_settings *settings, const struct arc_job *job) {
    struct arc_budget budget = ARC_FULL_BUDGET;
    struct arc_problem ignored;
    struct arc_place_finder finder = {&job->space.world->definition, &budget, .problem = &ignored};
    for (const struct arc_name_use *use = settings->optional_names; use; use = use->next) {
        if (use->name->is_selector || use->name->is_found)
            continue;
        struct arc_place place = {use->list, {ARC_ABSENT, ARC_ABSENT, 0, 0}, NULL};
        /* The whole list is looked up first, because it may be one real name with a comma in it. */
        (void)arc_place_is_absent(&finder, &place);
        place.name = use->name->text;
        arc_optional_name_record(use->name,
                                 !finder.absent_count || !arc_place_is_absent(&finder, &place));
    }
    arc_place_finder_free(&finder);
}

/* Writes the result of one search in each format that the check needs: JSON, the text report and,
 * if the request's format is SVG, the picture. A NUL separates them. */
static void write_replies(const struct arc_job *job, const void *state, struct arc_output *output) {
    const struct level_check *check =
        (const void *)((const char *)output - offsetof(struct level_check, output));
    record_places(check->level->settings, job);

    struct arc_job other = *job;
    other.format = ARC_JSON;
    arc_reach_handler.write(&other, state, output);
    arc_buffer_append(&output->text, "", 1);
    other.format = ARC_TEXT;
    arc_reach_handler.write(&other, state, output);
    arc_buffer_append(&output->text, "", 1);
    if (job->format == ARC_SVG)
        arc_reach_handler.write(job, state, output);
}

/* Leaves the members of the reply that are only copied, or not used at all, as text. */
static bool is_left_unparsed(const char *name, int depth, char bracket) {
    (void)bracket;
    return depth == 1 && strcmp(name, "goals") != 0 && strcmp(name, "surfaces") != 0 &&
           strcmp(name, "warnings") != 0;
}

static bool search_level(struct level_check *check, const cJSON *imported, bool draws_picture) {
    /* The request context remembers a handler by its address, so this one must not move. */
    static _Thread_local struct arc_handler handler;
    handler = arc_reach_handler;
    handler.write = write_replies;

    const struct arc_settings *settings = check->level->settings;
    struct arc_verdict *verdict = check->verdict;
    cJSON *request = arc_json_add(&check->pool, NULL, NULL, cJSON_Object);
    if (!add_object(check, request, "level", imported) ||
        !add_object(check, request, "character", settings->character) ||
        !add_text(check, request, "format", draws_picture ? "svg" : "text") ||
        !call_handler(check, &handler, request, settings->reach, &verdict->replies))
        return false;

    const char *json = verdict->replies.data;
    verdict->report = json + strlen(json) + 1;
    verdict->svg = verdict->report + strlen(verdict->report) + 1;
    struct arc_json_reader reader = {&verdict->pool, &verdict->pool, is_left_unparsed, 0};
    verdict->reply = arc_json_read(&reader, arc_text_of(json), &verdict->problem);
    verdict->warnings[1] = member_of(verdict->reply, "warnings");
    return verdict->reply;
}

static bool judge(struct arc_verdict *verdict, unsigned fail_on) {
    /* /reach calls such a level complete, because there is nothing in it to miss. */
    if (!cJSON_GetArraySize(member_of(verdict->reply, "goals")))
        return arc_fail(&verdict->problem, ARC_MISSING, "exit",
                        "the level has no exit and no goal, so there is nothing to prove; give "
                        "reach.exit, or skip the level");
    verdict->is_complete = cJSON_IsTrue(member_of(verdict->reply, "complete"));
    const cJSON *surface = NULL;
    cJSON_ArrayForEach (surface, member_of(verdict->reply, "surfaces"))
        verdict->trap_count += cJSON_IsTrue(member_of(surface, "trap")) != 0;
    verdict->failures = fail_on & ((verdict->is_complete ? 0 : 1U << ARC_FAILS_INCOMPLETE) |
                                   (verdict->trap_count ? 1U << ARC_FAILS_TRAP : 0));
    return true;
}

/* Keeps a copy of the import's warnings in the verdict, which outlives the import. */
static bool keep_warnings(struct arc_verdict *verdict, const cJSON *imported) {
    struct arc_pool *pool = &verdict->pool;
    cJSON *list = arc_json_add(pool, NULL, NULL, cJSON_Array);
    const cJSON *warning = NULL;
    cJSON_ArrayForEach (warning, member_of(imported, "warnings")) {
        const char *code = text_of(warning, "code");
        if (strcmp(code, ARC_NAMES_ABSENT) == 0)
            continue; /* The project file says that this is expected. */
        cJSON *copy = list ? arc_json_add(pool, list, NULL, cJSON_Object) : NULL;
        if (!copy || !arc_json_add_copy(pool, copy, "code", cJSON_String, arc_text_of(code)) ||
            !arc_json_add_copy(pool, copy, "detail", cJSON_String,
                               arc_text_of(text_of(warning, "detail"))))
            return arc_fail_memory(&verdict->problem);
    }
    verdict->warnings[0] = list;
    return true;
}

static bool run_check(struct level_check *check, bool draws_picture) {
    struct arc_verdict *verdict = check->verdict;
    if (!arc_input_load(check->level->file, ARC_MAX_LEVEL_BODY, &check->file, &verdict->problem))
        return false;
    const cJSON *imported = import_level(check, start_import_request(check), &check->pool);
    if (!imported || !keep_warnings(verdict, imported) || !check_import(check, imported) ||
        !record_selectors(check, imported))
        return false;
    arc_buffer_free(&check->file);
    return search_level(check, imported, draws_picture) &&
           judge(verdict, check->level->settings->fail_on);
}

void arc_check_level(const struct arc_project_level *level, bool draws_picture,
                     struct arc_verdict *verdict) {
    struct level_check check = {.level = level, .verdict = verdict};
    verdict->has_problem = !run_check(&check, draws_picture);
    arc_buffer_free(&check.file);
    arc_pool_free(&check.pool);
}

void arc_verdict_free(struct arc_verdict *verdict) {
    arc_buffer_free(&verdict->replies);
    arc_pool_free(&verdict->pool);
}
