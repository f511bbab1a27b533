/* Reads LDtk levels, from version 0.5 to 1.5, into the editor-independent map. */
#ifndef ARC_LEVEL_LDTK_LDTK_H
#define ARC_LEVEL_LDTK_LDTK_H

#include "level/files/files.h"
#include "level/model/map.h"

/* Reads a project's definitions, which all of its levels share. `project` is NULL for an .ldtkl
 * file that was sent alone. The reader lasts until the import ends. Returns NULL on failure. */
struct arc_ldtk_reader *arc_ldtk_reader_create(struct arc_import *import, const cJSON *project);

/* Reads `tree`, a level of the reader's project, into `map`. Also sets the level's source, tile
 * size and bounds. Returns false on failure. */
bool arc_ldtk_read(struct arc_ldtk_reader *reader, struct arc_files *files, const cJSON *tree,
                   struct arc_map *map);

#endif
