/* Hatches: the solid tiles of a floor through which a ladder leads. Some games let a climber pass
 * such a tile, and their maps do not mark it. */
#ifndef ARC_LEVEL_SOLIDS_HATCHES_H
#define ARC_LEVEL_SOLIDS_HATCHES_H

#include "level/model/import.h"

/* Makes each solid tile one-way that lies right on top of a ladder and has no solid above it. The
 * level's solids and ladders must have been built. Returns false if the import has failed. */
bool arc_open_hatches(struct arc_import *import);

#endif
