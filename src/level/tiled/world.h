/* Reads a Tiled .world file, which says where its maps lie. */
#ifndef ARC_LEVEL_TILED_WORLD_H
#define ARC_LEVEL_TILED_WORLD_H

#include "level/files/files.h"
#include "level/model/layout.h"

/* Finds the maps of the layout's file, which must be the main file, and makes them the layout's
 * rooms. Returns false on failure, as when a map was not sent. */
bool arc_tiled_read_world(struct arc_import *import, struct arc_files *files,
                          struct arc_layout *layout);

#endif
