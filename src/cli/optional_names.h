/* Keeps track of a project's optional names, which are those that end in "?". A level may lack such
 * a name, but one that every level lacks is probably mistyped, and a mistyped hazard or goal would
 * make levels pass that should not. */
#ifndef ARC_CLI_OPTIONAL_NAMES_H
#define ARC_CLI_OPTIONAL_NAMES_H

#include "cli/project.h"
#include "core/base/fields.h"

/* Adds the optional names in a definition to the settings, and to the project if they are new to
 * it. `fields` describes `definition`. With `are_selectors` the names are those in its strings, and
 * otherwise those in its places. Returns false with a problem if there are too many. */
bool arc_optional_names_collect(struct arc_project *project, struct arc_settings *settings,
                                const struct arc_field *fields, const void *definition,
                                bool are_selectors, struct arc_problem *problem);

/* Records whether one level has the name. Any thread may call this. */
void arc_optional_name_record(struct arc_optional_name *name, bool is_present);

/* Returns false with a problem if every level that uses the name has been shown to lack it. A level
 * that could not be checked might have it, so the name then passes. */
bool arc_optional_name_check(const struct arc_optional_name *name, struct arc_problem *problem);

#endif
