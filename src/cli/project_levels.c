/* Expands the patterns of `levels` to files and the LDtk projects to their levels, and matches
 * `skip` and `overrides` against the result. */
#include "cli/project_levels.h"

#include "cli/io.h"
#include "cli/project_settings.h"
#include "core/base/array.h"
#include "level/level.h"
#include "text/names.h"

#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <stdio.h>

#define ITEM(list, index)                                                                          \
    (&(struct arc_field_path){&(struct arc_field_path){NULL, list, 0}, NULL, index})

struct level_lister {
    struct arc_project *project;
    struct arc_project_file file;
    struct arc_settings *settings; /* the project's own, before any override */
    struct arc_problem *problem;
    /* Whether each item of `skip` and of `overrides` has matched a level. */
    bool is_skip_used[ARC_MAX_PATTERNS], is_override_used[ARC_MAX_PATTERNS];
};

/* Matches a path as glob(3) does, where no wildcard stands for a slash. */
static bool matches_file(const char *pattern, const char *file) {
    return fnmatch(pattern, file, FNM_PATHNAME | FNM_NOESCAPE) == 0;
}

/* Matches a pattern of the form FILE#LEVEL. A NULL `level` matches any LEVEL. Either part may
 * itself contain a "#", so each one is tried as the separator. */
static bool matches_level_in_file(const char *pattern, const char *file, const char *level) {
    for (const char *hash = pattern; (hash = strchr(hash, '#')); hash++) {
        char file_pattern[ARC_MAX_PATTERN_LENGTH + 1];
        snprintf(file_pattern, sizeof file_pattern, "%.*s", (int)(hash - pattern), pattern);
        if (matches_file(file_pattern, file) &&
            (!level || fnmatch(hash + 1, level, FNM_NOESCAPE) == 0))
            return true;
    }
    return false;
}

static bool matches(const char *pattern, const struct arc_project_level *level) {
    return matches_file(pattern, level->file) ||
           (level->level && matches_level_in_file(pattern, level->file, level->level));
}

/* Sets whether the level is skipped, and returns its settings, with the overrides that match it
 * applied in the order of the file. Returns NULL on failure. */
static struct arc_settings *resolve_level(struct level_lister *lister,
                                          struct arc_project_level *level) {
    const struct arc_project_file *file = &lister->file;
    for (size_t i = 0; i < file->skip_count; i++)
        if (matches(file->skip[i], level))
            level->is_skipped = lister->is_skip_used[i] = true;

    struct arc_settings *settings = lister->settings;
    for (size_t i = 0; settings && i < file->override_count; i++) {
        const struct arc_override *override = &file->overrides[i];
        if (!matches(override->pattern, level))
            continue;
        lister->is_override_used[i] = true;
        bool joined = arc_settings_join_rooms(settings);
        settings =
            arc_settings_apply(lister->project, settings, &override->settings, lister->problem);
        if (settings && !joined && arc_settings_join_rooms(settings) &&
            !matches_file(override->pattern, level->file)) {
            arc_problem_set(lister->problem, ARC_CONFLICT, "import.join",
                            "import.join applies to a whole file, and not to one of its levels");
            settings = NULL;
        }
        if (!settings)
            arc_override_blame(override, lister->problem);
    }
    level->settings = settings;
    return settings;
}

static bool add_level(struct level_lister *lister, struct arc_project_level level) {
    struct arc_project *project = lister->project;
    if (project->level_count == ARC_MAX_PROJECT_LEVELS)
        return arc_fail(lister->problem, ARC_LIMIT, "levels",
                        "levels names more than the limit of %d levels", ARC_MAX_PROJECT_LEVELS);
    struct arc_project_level *levels = arc_array_grow(project->levels, project->level_count,
                                                      &project->level_capacity, sizeof level);
    if (!levels)
        return arc_fail_memory(lister->problem);
    project->levels = levels;
    levels[project->level_count++] = level;
    for (const struct arc_name_use *use = level.settings->optional_names; use; use = use->next)
        use->name->level_count += !level.is_skipped;
    return true;
}

static bool add_ldtk_level(struct level_lister *lister, const char *file, const char *name,
                           size_t index) {
    size_t size = strlen(file) + strlen(name) + sizeof "#";
    char *full_name = arc_pool_alloc(&lister->project->pool, size);
    if (!full_name)
        return arc_fail_memory(lister->problem);
    snprintf(full_name, size, "%s#%s", file, name);
    struct arc_project_level level = {full_name, file, full_name + strlen(file) + 1,
                                      .index = index};
    return resolve_level(lister, &level) && add_level(lister, level);
}

/* Finds out which levels a file has. For an LDtk project it fills in the `levels` of `listing`.
 * Returns false if the file cannot be read or parsed, so that its levels are not known. */
static bool list_levels(const char *file, struct arc_level_file *listing) {
    struct arc_buffer bytes = {0};
    struct arc_problem problem;
    bool is_known = arc_input_load(file, ARC_MAX_LEVEL_BODY, &bytes, &problem);
    if (is_known) {
        /* An import lists the levels before it looks for the one that was asked for. Asking for one
         * that cannot exist gives the list without reading any level, so a broken level cannot hide
         * the others. */
        (void)arc_level_import(arc_buffer_text(&bytes), &(struct arc_level_options){.level = "-1"},
                               listing, &problem);
        is_known = listing->level_count;
    }
    if (listing->level_count == 1 &&
        arc_level_file_use(arc_buffer_text(&bytes)) != ARC_HOLDS_LDTK_PROJECT)
        listing->level_count = 0;
    arc_buffer_free(&bytes);
    return is_known;
}

/* Gives the benefit of the doubt to each pattern that names a level of a file whose levels are not
 * known. Refusing the project for it would hide the results of all the other files. */
static void excuse_patterns(struct level_lister *lister, const char *path) {
    const struct arc_project_file *file = &lister->file;
    for (size_t i = 0; i < file->skip_count; i++)
        lister->is_skip_used[i] |= matches_level_in_file(file->skip[i], path, NULL);
    for (size_t i = 0; i < file->override_count; i++)
        lister->is_override_used[i] |=
            matches_level_in_file(file->overrides[i].pattern, path, NULL);
}

static bool is_listed(const struct arc_project *project, const char *path) {
    for (size_t i = 0; i < project->level_count; i++)
        if (strcmp(project->levels[i].file, path) == 0)
            return true;
    return false;
}

/* Adds the levels of one file, unless an earlier pattern has matched it. */
static bool add_file(struct level_lister *lister, const char *path) {
    if (is_listed(lister->project, path))
        return true;
    const char *file = arc_pool_copy(&lister->project->pool, arc_text_of(path));
    if (!file)
        return arc_fail_memory(lister->problem);
    struct arc_project_level whole = {.name = file, .file = file};
    if (!resolve_level(lister, &whole))
        return false;
    if (arc_settings_join_rooms(whole.settings))
        return add_level(lister, whole);

    struct arc_level_file listing = {0};
    if (whole.is_skipped || !list_levels(file, &listing))
        excuse_patterns(lister, file);
    bool is_added = listing.level_count || add_level(lister, whole);
    for (size_t i = 0; is_added && i < listing.level_count; i++)
        is_added = add_ldtk_level(lister, file, listing.levels[i], i);
    arc_level_file_free(&listing);
    return is_added;
}

/* Tells glob(3) to stop at a folder that exists but cannot be read, which may hold levels. */
static int is_unreadable_folder(const char *path, int error) {
    (void)path;
    return error != ENOENT && error != ENOTDIR;
}

/* Orders paths so that "2.tmx" comes before "10.tmx". */
static int compare_paths(const void *first, const void *second) {
    return strverscmp(*(char *const *)first, *(char *const *)second);
}

/* Adds the files that item `index` of `levels` matches. */
static bool add_pattern(struct level_lister *lister, size_t index) {
    const char *pattern = lister->file.levels[index];
    glob_t found = {0};
    int status =
        glob(pattern, GLOB_MARK | GLOB_NOESCAPE | GLOB_NOSORT, is_unreadable_folder, &found);
    bool is_added = status != GLOB_NOSPACE || arc_fail_memory(lister->problem);
    if (status == GLOB_ABORTED)
        is_added =
            arc_fail_at(lister->problem, ARC_NOT_FOUND, ITEM("levels", index),
                        "is \"%.200s\", which leads through a folder that cannot be read", pattern);
    if (status == 0)
        qsort(found.gl_pathv, found.gl_pathc, sizeof *found.gl_pathv, compare_paths);
    bool has_file = false;
    for (size_t i = 0; is_added && i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (path[strlen(path) - 1] == '/')
            continue;
        has_file = true;
        is_added = add_file(lister, path);
    }
    if (is_added && !has_file)
        is_added =
            arc_fail_at(lister->problem, ARC_NOT_FOUND, ITEM("levels", index),
                        "is \"%.200s\", which matches %s", pattern,
                        found.gl_pathc ? "only folders; name the files, as in \"levels/*.tmx\""
                                       : "no file; paths are relative to the project file, "
                                         "and letter case counts");
    globfree(&found);
    return is_added;
}

static bool refuse_unused(const struct level_lister *lister, const struct arc_field_path *path,
                          const char *verb, const char *pattern) {
    struct arc_name_list names = {.max_length = 600};
    for (size_t i = 0; i < lister->project->level_count; i++)
        arc_name_list_add(&names, lister->project->levels[i].name);
    return arc_fail_at(lister->problem, ARC_INVALID, path,
                       "%s \"%.200s\", which matches no level; the levels are %s", verb, pattern,
                       arc_name_list_text(&names));
}

/* Refuses a pattern that has matched nothing, and a project that leaves nothing to check. */
static bool check_matches(const struct level_lister *lister) {
    const struct arc_project_file *file = &lister->file;
    for (size_t i = 0; i < file->skip_count; i++)
        if (!lister->is_skip_used[i])
            return refuse_unused(lister, ITEM("skip", i), "is", file->skip[i]);
    for (size_t i = 0; i < file->override_count; i++)
        if (!lister->is_override_used[i])
            return refuse_unused(lister, &(struct arc_field_path){NULL, "overrides", 0}, "has",
                                 file->overrides[i].key);
    for (size_t i = 0; i < lister->project->level_count; i++)
        if (!lister->project->levels[i].is_skipped)
            return true;
    return arc_fail(lister->problem, ARC_INVALID, "skip",
                    "skip matches every level, which leaves nothing to check");
}

bool arc_project_load(struct arc_project *project, const char *path, struct arc_problem *problem) {
    struct level_lister lister = {.project = project, .problem = problem};
    if (!arc_project_file_read(path, &project->pool, &lister.file, problem))
        return false;
    lister.settings = arc_settings_apply(project, NULL, &lister.file.settings, problem);
    if (!lister.settings)
        return false;
    for (size_t i = 0; i < lister.file.level_count; i++)
        if (!add_pattern(&lister, i))
            return false;
    return check_matches(&lister);
}
