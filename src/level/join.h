/* Reads all the rooms of an LDtk world or a Tiled world as one map. */
#ifndef ARC_LEVEL_JOIN_H
#define ARC_LEVEL_JOIN_H

#include "level/files/files.h"
#include "level/model/map.h"

/* Reads the world that `wanted` names into `map`, which must have no layers yet. `wanted` may be
 * NULL if the files hold just one world. Also sets the level's source, names, tile size and rooms.
 * Returns false on failure. */
bool arc_join_world(struct arc_import *import, struct arc_files *files, const char *wanted,
                    struct arc_map *map);

#endif
