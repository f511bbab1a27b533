/* Reads a marker's `properties`, `references` and `paths` into one list of struct
 * arc_marker_property. Their members have names that the level's designer chose, so no field table
 * can list them.
 *
 * In each function, `target` is the member that `field` describes. The list and its strings are
 * allocated in `pool`. On failure they return false and fill in `problem`. */
#ifndef ARC_REQUEST_MARKER_PROPERTIES_H
#define ARC_REQUEST_MARKER_PROPERTIES_H

#include "core/collision/world.h"
#include "text/json_tree.h"

/* Appends the members of `value` that are texts, finite numbers or booleans. Everything else is
 * skipped, so this fails only if memory runs out. */
bool arc_properties_read(struct arc_pool *pool, const struct arc_field *field, const cJSON *value,
                         void *target, struct arc_problem *problem);

/* Appends one entry for each id in `value`, which must be an object whose members are lists of
 * texts. A single text counts as a list of one. */
bool arc_references_read(struct arc_pool *pool, const struct arc_field *field, const cJSON *value,
                         const struct arc_field_path *path, void *target,
                         struct arc_problem *problem);

/* Appends one entry for each member of `value`, which must be an object, and sets `*first` to the
 * first of them. They have only their names, and the caller reads their points. */
bool arc_paths_add(struct arc_pool *pool, const struct arc_field *field, const cJSON *value,
                   const struct arc_field_path *path, void *target,
                   struct arc_marker_property **first, struct arc_problem *problem);

#endif
