/* Checks one level of a project, with the handlers of /level and /reach. It prints nothing, so
 * several threads may each check a level at the same time. */
#ifndef ARC_CLI_CHECK_LEVEL_H
#define ARC_CLI_CHECK_LEVEL_H

#include "cli/project.h"

/* What checking a level has found. Zero-initialise it, and end with arc_verdict_free. */
struct arc_verdict {
    bool has_problem; /* The level could not be checked, and `problem` says why. */
    struct arc_problem problem;
    /* The warnings of the import and of the search, as JSON lists. Either may be NULL. */
    const cJSON *warnings[2];

    /* The rest is valid only if there is no problem. */
    bool is_complete;
    size_t trap_count;
    unsigned failures;  /* a bit set of the enum arc_failure that apply and are in `fail_on` */
    const cJSON *reply; /* the reply of /reach, in which `start` and the runs are unparsed text */
    const char *report; /* the text report of /reach */
    const char *svg;    /* the picture, or "" if none was asked for */

    struct arc_buffer replies;
    struct arc_pool pool;
};

/* Imports and searches the level, and records which of its optional names it has. */
void arc_check_level(const struct arc_project_level *level, bool draws_picture,
                     struct arc_verdict *verdict);

void arc_verdict_free(struct arc_verdict *verdict);

#endif
