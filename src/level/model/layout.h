/* Where the rooms of a world lie, before any of them is read. */
#ifndef ARC_LEVEL_MODEL_LAYOUT_H
#define ARC_LEVEL_MODEL_LAYOUT_H

#include "level/model/tree.h"

struct arc_file;

/* In a row or a column, the file gives only the order of the rooms, and no positions. */
enum arc_room_arrangement { ARC_ROOMS_PLACED, ARC_ROOMS_IN_ROW, ARC_ROOMS_IN_COLUMN };

/* One LDtk level or Tiled map of a world. */
struct arc_layout_room {
    const char *name;
    const struct arc_file *file; /* the Tiled map, or the LDtk project */
    const cJSON *tree;           /* the whole map, or one level within the project */
    struct arc_vec2 position;    /* the room's origin in the world, for ARC_ROOMS_PLACED */
};

/* The rooms that `join` makes one level of: a Tiled world, or one depth of an LDtk world. */
struct arc_layout {
    const char *name;            /* lasts until the level is freed */
    const struct arc_file *file; /* the .world file, or the LDtk project */
    enum arc_room_arrangement arrangement;
    struct arc_layout_room *rooms;
    size_t room_count;
};

/* A list with capacity for ARC_MAX_LEVELS layouts. Each counts at least once against that limit. */
struct arc_layouts {
    struct arc_layout *items;
    size_t count;
};

#endif
