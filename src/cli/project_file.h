/* Reads the members of a project file, and the character files that it names. What is inside
 * `character`, `import` and `reach` is left to project_settings.h. */
#ifndef ARC_CLI_PROJECT_FILE_H
#define ARC_CLI_PROJECT_FILE_H

#include "cli/project.h"
#include "request/reader.h"

/* The settings as the file gives them, either at its top level or in one override. */
struct arc_settings_patch {
    struct arc_deferred_object character, import, reach;
    bool replaces_character; /* The character was a path, and `character` is that file's object. */
    const int *fail_on;      /* values of enum arc_failure, or NULL if the member is not given */
    size_t fail_on_count;
};

struct arc_override {
    const char *key;     /* its name in `overrides`, as it was written */
    const char *pattern; /* the same, as a normalised path */
    struct arc_settings_patch settings;
};

/* The patterns are normalised: they have forward slashes, and no "." folders. */
struct arc_project_file {
    struct arc_settings_patch settings;
    const char **levels, **skip;
    struct arc_override *overrides;
    size_t level_count, skip_count, override_count;
    struct arc_deferred_object override_object;
};

/* Reads the file at `path` into `file`, whose memory comes from `pool`. Returns false with a
 * problem if the file cannot be read or a member is wrong. */
bool arc_project_file_read(const char *path, struct arc_pool *pool, struct arc_project_file *file,
                           struct arc_problem *problem);

/* Rewrites a problem with a member of an override, so that it names that override. Always returns
 * false. */
bool arc_override_blame(const struct arc_override *override, struct arc_problem *problem);

/* Returns the word in `fail_on` for an enum arc_failure, or NULL past the last. */
const char *arc_failure_name(size_t index);

#endif
