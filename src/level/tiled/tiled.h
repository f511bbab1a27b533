/* Reads Tiled maps, from version 0.9 to 1.12, into the editor-independent map. */
#ifndef ARC_LEVEL_TILED_TILED_H
#define ARC_LEVEL_TILED_TILED_H

#include "level/files/files.h"
#include "level/model/map.h"

/* Reads `tree`, which is the main file, into `map`, together with the tilesets and templates that
 * it refers to. Also sets the level's source, tile size and bounds. Returns false on failure. */
bool arc_tiled_read(struct arc_import *import, struct arc_files *files, const cJSON *tree,
                    struct arc_map *map);

/* Records every file that `tree`, the main file, refers to, so that no sent file is mistaken for
 * another with the same base name. arc_tiled_read does this for its own map. */
void arc_tiled_record_references(struct arc_import *import, struct arc_files *files,
                                 const cJSON *tree);

#endif
