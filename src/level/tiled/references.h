/* Reads the ids of Tiled's objects, and the properties that refer to them. Failures are reported
 * through the import. */
#ifndef ARC_LEVEL_TILED_REFERENCES_H
#define ARC_LEVEL_TILED_REFERENCES_H

#include "level/model/map.h"

/* Returns an object's id as text that lasts until the import ends. Returns NULL if `value` is not a
 * positive whole number. Tiled writes 0 for "no object", and old maps have no ids. */
const char *arc_tiled_object_id(struct arc_import *import, const cJSON *value);

/* Returns a linked list with a reference for each of `properties` whose type is "object" or "list".
 * The items of a list that are not objects are skipped. `properties` may be NULL. */
struct arc_property_link *arc_tiled_read_references(struct arc_import *import,
                                                    const cJSON *properties);

#endif
