/* Gives markers their outlines, paths, references and ids.
 *
 * These have limits of their own, so that a level with very many points still has its markers. */
#ifndef ARC_LEVEL_SOLIDS_MARKER_LINKS_H
#define ARC_LEVEL_SOLIDS_MARKER_LINKS_H

#include "level/model/map.h"

/* The object or tile that a marker was made from. */
struct arc_marker_origin {
    const struct arc_layer *layer;
    const struct arc_item *item;
    /* The name of its room if ids are unique only within a room, and otherwise NULL. The ids of the
     * marker and in its references then become "room#id". */
    const char *id_scope;
};

/* Completes the level's markers. `origins` has one entry for each of them. If the points or the
 * references exceed a limit, all of that kind are left out, with a warning. Returns false on
 * failure. */
bool arc_add_marker_links(struct arc_import *import, const struct arc_marker_origin *origins);

#endif
