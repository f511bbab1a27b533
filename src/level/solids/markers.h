/* Lists the objects and tiles that are markers, with their boxes and properties. */
#ifndef ARC_LEVEL_SOLIDS_MARKERS_H
#define ARC_LEVEL_SOLIDS_MARKERS_H

#include "level/model/map.h"

/* Builds the level's list of markers from the items that have `is_marker` set. If the markers
 * exceed a limit, the import fails if they `were_requested` by the option `markers`. Otherwise they
 * are all left out, with a warning. Returns false on failure. */
bool arc_add_markers(struct arc_import *import, const struct arc_map *map, bool were_requested);

#endif
