/* Reads LDtk levels, from version 0.5 to 1.5, into the editor-independent map. */
#ifndef ARC_LEVEL_LDTK_LDTK_H
#define ARC_LEVEL_LDTK_LDTK_H

#include "level/files/files.h"
#include "level/model/map.h"

/* Reads `tree`, a level of `project`, into `map`. `project` is NULL for an .ldtkl file that was
 * sent alone. Also sets the level's source, tile size and bounds. Returns false on failure. */
bool arc_ldtk_read(struct arc_import *import, struct arc_files *files, const cJSON *project,
                   const cJSON *tree, struct arc_map *map);

#endif
