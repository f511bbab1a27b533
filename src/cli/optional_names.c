/* Finds the optional names in a definition by walking its field table, so that a new field which
 * holds selectors or places needs no code here. */
#include "cli/optional_names.h"

#include "play/places.h"
#include "text/unicode.h"

#include <stdio.h>

struct name_collector {
    struct arc_project *project;
    struct arc_settings *settings;
    struct arc_problem *problem;
    const char *field; /* the member of `import` or `reach` that is being walked */
    bool are_selectors;
};

/* Returns whether the name ends in "?" or, for a selector, its layer does. */
static bool looks_optional(struct arc_text name, bool is_selector) {
    const char *colon = is_selector ? memchr(name.data, ':', name.length) : NULL;
    struct arc_text layer =
        colon ? arc_text_trim((struct arc_text){name.data, (size_t)(colon - name.data)}) : name;
    return (name.length && name.data[name.length - 1] == '?') ||
           (layer.length && layer.data[layer.length - 1] == '?');
}

/* Returns the project's entry for a name, which is added if it is new. Returns NULL on failure. */
static struct arc_optional_name *intern_name(struct name_collector *collector,
                                             struct arc_text text) {
    struct arc_project *project = collector->project;
    struct arc_optional_name **link = &project->optional_names;
    for (; *link; link = &(*link)->next)
        if ((*link)->field == collector->field && strlen((*link)->text) == text.length &&
            memcmp((*link)->text, text.data, text.length) == 0)
            return *link;
    if (project->optional_name_count++ == ARC_MAX_OPTIONAL_NAMES) {
        const char *section = collector->are_selectors ? "import" : "reach";
        arc_field_set_problem(collector->problem, ARC_LIMIT,
                              &(struct arc_field_path){&(struct arc_field_path){NULL, section, 0},
                                                       collector->field, 0},
                              "brings the project over the limit of %d optional names",
                              ARC_MAX_OPTIONAL_NAMES);
        return NULL;
    }
    struct arc_optional_name *name = arc_pool_alloc_zeroed(&project->pool, sizeof *name, NULL);
    if (!name || !(name->text = arc_pool_copy(&project->pool, text))) {
        (void)arc_fail_memory(collector->problem);
        return NULL;
    }
    name->field = collector->field;
    name->is_selector = collector->are_selectors;
    return *link = name;
}

/* Adds the optional names in a comma-separated list. */
static bool collect_list(struct name_collector *collector, const char *list) {
    struct arc_pool *pool = &collector->project->pool;
    const char *kept_list = NULL;
    for (const char *at = list; *at; at += *at == ',') {
        struct arc_text text = {at, strcspn(at, ",")};
        at += text.length;
        text = arc_text_trim(text);
        if (!looks_optional(text, collector->are_selectors))
            continue;
        struct arc_optional_name *name = intern_name(collector, text);
        if (!name)
            return false;
        struct arc_name_use *use = arc_pool_alloc(pool, sizeof *use);
        kept_list = kept_list ? kept_list : arc_pool_copy(pool, arc_text_of(list));
        if (!use || !kept_list)
            return arc_fail_memory(collector->problem);
        *use = (struct arc_name_use){collector->settings->optional_names, name, kept_list};
        collector->settings->optional_names = use;
    }
    return true;
}

/* Adds the optional names in one field of `owner`, at any depth. */
static bool collect_field(struct name_collector *collector, const struct arc_field *field,
                          const char *owner) {
    const void *value = owner + field->offset;
    if (field->type == ARC_STRING && collector->are_selectors) {
        const char *list = *(const char *const *)value;
        return !list || collect_list(collector, list);
    }
    if (field->type == ARC_OBJECT && field->members == arc_place_fields) {
        const struct arc_place *place = value;
        return !arc_place_names_markers(place) || collect_list(collector, place->name);
    }
    if (field->type == ARC_OBJECT)
        for (const struct arc_field *member = field->members; member->name; member++)
            if (!collect_field(collector, member, value))
                return false;
    if (field->type == ARC_LIST) {
        const char *items = *(const char *const *)value;
        size_t count = *(const size_t *)(const void *)(owner + field->count_offset);
        for (size_t i = 0; i < count; i++)
            if (!collect_field(collector, field->members, items + i * field->item_size))
                return false;
    }
    return true;
}

bool arc_optional_names_collect(struct arc_project *project, struct arc_settings *settings,
                                const struct arc_field *fields, const void *definition,
                                bool are_selectors, struct arc_problem *problem) {
    for (const struct arc_field *field = fields; field->name; field++) {
        struct name_collector collector = {project, settings, problem, field->name, are_selectors};
        /* The import's `level` is the name of a level, and not a list of selectors. */
        if (strcmp(field->name, "level") != 0 && !collect_field(&collector, field, definition))
            return false;
    }
    return true;
}

void arc_optional_name_record(struct arc_optional_name *name, bool is_present) {
    if (is_present)
        name->is_found = true;
    else
        name->absent_count++;
}

bool arc_optional_name_check(const struct arc_optional_name *name, struct arc_problem *problem) {
    if (!name->level_count || name->absent_count < name->level_count)
        return true;
    const struct arc_field_path section = {NULL, name->is_selector ? "import" : "reach", 0};
    return arc_fail_at(problem, ARC_INVALID, &((struct arc_field_path){&section, name->field, 0}),
                       "names \"%.200s\", which is absent from every level that it applies to; "
                       "correct its spelling, or remove it",
                       name->text);
}
