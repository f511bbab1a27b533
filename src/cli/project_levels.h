/* Turns a project file into the list of its levels, each with its settings. */
#ifndef ARC_CLI_PROJECT_LEVELS_H
#define ARC_CLI_PROJECT_LEVELS_H

#include "cli/project.h"

/* Reads the project file at `path`, validates all of it, and lists its levels. Returns false with a
 * problem if the file is wrong. A level that cannot be read is not a problem here: it is listed, so
 * that checking it reports the cause. */
bool arc_project_load(struct arc_project *project, const char *path, struct arc_problem *problem);

#endif
