/* Reads where the levels of an LDtk project lie in its worlds. */
#ifndef ARC_LEVEL_LDTK_WORLDS_H
#define ARC_LEVEL_LDTK_WORLDS_H

#include "level/files/files.h"
#include "level/model/layout.h"

/* Appends a layout for each world of the project that has levels. Levels at different depths are
 * not neighbours in LDtk, so a world with several depths gives one layout for each. Failure is
 * reported through the import. */
void arc_ldtk_list_worlds(struct arc_import *import, const struct arc_file *project,
                          struct arc_layouts *layouts);

#endif
