/* Turns a grid of tiles and its legend into a level's solids, hazards, ladders and markers. A grid
 * needs no guess, so it skips the stage that gives a map's tiles their roles. */
#ifndef ARC_LEVEL_GRID_GRID_H
#define ARC_LEVEL_GRID_GRID_H

#include "level/model/map.h"

/* Where the parts of a grid come from. The first of these that has a part supplies it. */
struct arc_grid_source {
    /* JSON objects that may have `rows`, `legend` and `tile_size`. Either may be NULL. */
    const cJSON *object, *fallback;
    const struct arc_field_path *path; /* that of the objects, or NULL if there are none */
    /* The rows of a file: a JSON list, or a raw node that has its text. May be NULL. */
    const cJSON *rows;
    const cJSON *legend; /* may be NULL */
    double tile_size;    /* NaN if it is not given */
};

/* Fills in the import's level, except for its name. Returns false on failure. */
bool arc_grid_build(struct arc_import *import, const struct arc_grid_source *source);

#endif
