/* Completes and checks the rooms of a joined level, once its cells and objects have their roles. */
#ifndef ARC_LEVEL_SOLIDS_ROOMS_H
#define ARC_LEVEL_SOLIDS_ROOMS_H

#include "level/model/map.h"

/* Measures the rooms that are infinite maps, and sets the level's bounds and `*extent` to the box
 * around all the rooms. Refuses rooms that overlap. Warns of a room that has no solids, and of one
 * whose shapes reach into another. Returns false on failure. */
bool arc_finish_rooms(struct arc_import *import, const struct arc_map *map,
                      struct arc_aabb *extent);

#endif
