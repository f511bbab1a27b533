/* Builds the settings of a project's levels. It validates them with the field tables of /level and
 * /reach, so a project file takes every field that those routes do. */
#ifndef ARC_CLI_PROJECT_SETTINGS_H
#define ARC_CLI_PROJECT_SETTINGS_H

#include "cli/project_file.h"

/* Returns the settings that result from applying `patch` to `base`. For the project's own settings,
 * `base` is NULL. Objects are merged member by member, and a null removes a member. A list, a place
 * or any other value replaces the old one. Returns NULL with a problem if the result is invalid. */
struct arc_settings *arc_settings_apply(struct arc_project *project, struct arc_settings *base,
                                        const struct arc_settings_patch *patch,
                                        struct arc_problem *problem);

/* Returns whether the import joins all the rooms of a file into one level. */
bool arc_settings_join_rooms(const struct arc_settings *settings);

#endif
