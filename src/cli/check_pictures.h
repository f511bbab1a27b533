/* The folder into which `arcd check pictures=DIR` writes an SVG file for each level. */
#ifndef ARC_CLI_CHECK_PICTURES_H
#define ARC_CLI_CHECK_PICTURES_H

#include "cli/project.h"

struct arc_pictures {
    const char *path; /* the folder as the command line gives it */
    int folder;       /* its file descriptor, or -1 */
    char **names;     /* the name of each level's file, in the project's pool */
};

/* Opens the folder `pictures->path`, which is relative to the folder `base`, and creates it first
 * if it does not exist. It then gives each level a file name that is safe and is not shared with
 * another. Returns false with a problem on failure. The caller closes `folder`. */
bool arc_pictures_open(struct arc_pictures *pictures, int base, struct arc_project *project,
                       struct arc_problem *problem);

/* Writes the picture of level `index`. If `svg` is NULL, it removes the file instead, so that one
 * from an earlier run cannot be taken for this run's. Returns false with a problem if writing
 * fails. */
bool arc_pictures_write(const struct arc_pictures *pictures, size_t index, const char *svg,
                        struct arc_problem *problem);

#endif
