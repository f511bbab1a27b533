/* A project is what `arcd check` makes of a project file: the game's levels, each with the settings
 * that apply to it. docs/check.md describes the file, and these modules read it:
 *
 *   project_file.h      reads the file's members;
 *   project_settings.h  validates the settings, and applies overrides to them;
 *   project_levels.h    finds the levels that the patterns name;
 *   optional_names.h    lists the names that end in "?".
 *
 * All paths are relative to the working directory, which must be the project file's folder. */
#ifndef ARC_CLI_PROJECT_H
#define ARC_CLI_PROJECT_H

#include "text/json_tree.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    ARC_MAX_PROJECT_FILE = 1 << 20, /* bytes of a project file, and of a character's file */
    ARC_MAX_PATTERNS = 1000,        /* items in each of `levels`, `skip` and `overrides` */
    ARC_MAX_PATTERN_LENGTH = 1024,  /* bytes */
    ARC_MAX_FAIL_ON = 16,           /* words in `fail_on` */
    ARC_MAX_PROJECT_LEVELS = 10000, /* including those that are skipped */
    ARC_MAX_OPTIONAL_NAMES = 1000,  /* different ones, in the whole project */
};

/* The reasons for which a level can fail, which `fail_on` chooses from. */
enum arc_failure { ARC_FAILS_INCOMPLETE, ARC_FAILS_TRAP, ARC_FAILURE_COUNT };

/* A name that ends in "?" in one field, and what the checks of the levels have shown about it. */
struct arc_optional_name {
    struct arc_optional_name *next;
    const char *field; /* a member of `import` or of `reach`, such as "solid" */
    const char *text;  /* the name, with its "?" */
    bool is_selector;  /* It is a selector in `import`, and not the name of a place in `reach`. */
    atomic_bool is_found;
    /* The levels that use the name, and how many of those have been shown to lack it. */
    atomic_size_t level_count, absent_count;
};

/* An optional name in one set of settings. */
struct arc_name_use {
    struct arc_name_use *next;
    struct arc_optional_name *name;
    const char *list; /* the comma-separated text that the name is part of */
};

/* How to check a level. Levels to which the same overrides apply share one of these. */
struct arc_settings {
    /* JSON objects whose members are fields of a character, of /level and of /reach. */
    const cJSON *character, *import, *reach;
    unsigned fail_on; /* a bit set of enum arc_failure */
    struct arc_name_use *optional_names;
    /* The settings that were made by applying one override to these are kept in a list, so that
     * each combination is built only once. `patch` is the override that made this one. */
    struct arc_settings *first_derived, *next_derived;
    const struct arc_settings_patch *patch;
};

struct arc_project_level {
    const char *name; /* the file's path, followed by "#" and `level` if there is one */
    const char *file;
    const char *level; /* its name in an LDtk project, or NULL if the whole file is one level */
    size_t index;      /* its position in that LDtk project */
    bool is_skipped;
    const struct arc_settings *settings;
};

/* Zero-initialise a project, and end with arc_project_free. */
struct arc_project {
    struct arc_project_level *levels; /* allocated with malloc */
    size_t level_count, level_capacity;
    struct arc_optional_name *optional_names;
    size_t optional_name_count;
    struct arc_pool pool; /* holds everything else */
};

static inline void arc_project_free(struct arc_project *project) {
    free(project->levels);
    arc_pool_free(&project->pool);
}

#endif
