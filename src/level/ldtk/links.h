/* Reads the fields of an LDtk entity that point at other things: EntityRef, Point, and arrays of
 * either. */
#ifndef ARC_LEVEL_LDTK_LINKS_H
#define ARC_LEVEL_LDTK_LINKS_H

#include "level/model/map.h"

/* Returns a linked list of the references and paths among `fields`, the entity's field instances,
 * which may be NULL. A point is a cell of the entity's layer, whose grid has `cell_size`. It
 * becomes that cell's centre, measured from `origin`. Failure is reported through the import. */
struct arc_property_link *arc_ldtk_read_links(struct arc_import *import, const cJSON *fields,
                                              double cell_size, struct arc_vec2 origin);

#endif
