/* Measures a level or a room. An extent is a bounding box that grows as cells and shapes are added.
 * It is empty while min > max. */
#ifndef ARC_LEVEL_SOLIDS_EXTENT_H
#define ARC_LEVEL_SOLIDS_EXTENT_H

#include "level/model/map.h"

#define ARC_EMPTY_EXTENT ((struct arc_aabb){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* Grows `extent` around the non-empty cells of one of the layer's chunks. */
void arc_extent_add_chunk(struct arc_aabb *extent, const struct arc_layer *layer,
                          const struct arc_chunk *chunk);

/* Returns a non-empty extent as a rectangle that is at least one pixel wide and high. */
struct arc_rectangle arc_extent_rectangle(struct arc_aabb extent);

/* Sets the bounds of an infinite map, and refuses a level whose coordinates are too large for the
 * solvers. `extent` already contains an infinite map's cells, or a joined level's rooms. */
bool arc_finish_bounds(struct arc_import *import, bool is_infinite, struct arc_aabb extent);

#endif
