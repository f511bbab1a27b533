/* Reads Tiled maps, from version 0.9 to 1.12, into the editor-independent map. */
#ifndef ARC_LEVEL_TILED_TILED_H
#define ARC_LEVEL_TILED_TILED_H

#include "level/files/files.h"
#include "level/model/map.h"

/* Reads `tree`, which is the main file, into `map`, together with the tilesets and templates that
 * it refers to. Also sets the level's source, tile size and bounds. Returns false on failure. */
bool arc_tiled_read(struct arc_import *import, struct arc_files *files, const cJSON *tree,
                    struct arc_map *map);

#endif
