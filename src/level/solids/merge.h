/* Merges the cells of tile layers into a small number of rectangles.
 *
 * Layers whose grids line up are swept together, row by row. The full cells of a row form
 * horizontal runs, and a run with the same ends as one in the row above makes that rectangle
 * taller. So the rectangles of one grid never overlap, chunks leave no seams, and the empty space
 * between chunks costs no time. */
#ifndef ARC_LEVEL_SOLIDS_MERGE_H
#define ARC_LEVEL_SOLIDS_MERGE_H

#include "level/solids/shapes.h"

/* Adds shapes for all the cells whose role the sink accepts. Tiles with their own collision shapes
 * are added individually. Returns false on failure. */
bool arc_merge_cells(struct arc_shape_sink sink, const struct arc_map *map);

#endif
