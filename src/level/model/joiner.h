/* Combines the maps of several rooms into one map, so that the later stages see one level.
 *
 * The rooms' layers become one layer if they have the same path, grid and properties. Options and
 * the guess therefore apply to the whole world at once, and cells merge across the rooms' borders.
 */
#ifndef ARC_LEVEL_MODEL_JOINER_H
#define ARC_LEVEL_MODEL_JOINER_H

#include "level/model/map.h"

/* Set the first two members and zero the rest. `map` must start without layers. */
struct arc_joiner {
    struct arc_import *import;
    struct arc_map *map;
    struct arc_joined_layer *layers; /* one for each layer of `map` */
    uint16_t room_count;
};

/* Adds the next room, with its origin at `position`. The joined map takes over the room's cells and
 * objects, but its array of layers may be reused. Returns false on failure. */
bool arc_joiner_add(struct arc_joiner *joiner, const struct arc_map *room,
                    struct arc_vec2 position);

/* Completes the map's layers after the last room. Returns false on failure. */
bool arc_joiner_finish(struct arc_joiner *joiner);

#endif
