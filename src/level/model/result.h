/* The input options and the result of an import. The functions are defined in import.c. */
#ifndef ARC_LEVEL_MODEL_RESULT_H
#define ARC_LEVEL_MODEL_RESULT_H

#include "core/base/budget.h"
#include "core/collision/world.h"
#include "level/model/limits.h"
#include "text/buffer.h"
#include "text/disk.h"
#include "text/pool.h"

#include <cjson/cJSON.h>
#include <stdint.h>

/* What a tile or an object is to the player. If the options select several roles for one item, the
 * last in this list wins. */
enum __attribute__((packed)) arc_role {
    ARC_NO_ROLE,
    ARC_SOLID,
    ARC_ONE_WAY,
    ARC_LADDER,
    ARC_HAZARD
};

/* The options that hold selectors are numbered: each role's option has the role's value, and the
 * option `markers` comes after them. */
enum { ARC_MARKERS = ARC_HAZARD + 1, ARC_OPTION_COUNT };

/* Returns the name of a role or an option as the API has it: "none", "solid", "one_way", "ladder",
 * "hazard" or "markers". */
const char *arc_option_name(size_t option);

/* The options of an import. Any member may be NULL. docs/levels.md describes their syntax. */
struct arc_level_options {
    const char *level; /* which level to import; NULL for the first */
    bool join;    /* import all the rooms of a world as one level; `level` then names the world */
    bool hatches; /* whether a solid tile on top of a ladder becomes one-way */
    /* The text of each option; NULL if it was not given. */
    const char *selectors[ARC_OPTION_COUNT];
    /* A grid's legend, as JSON, and the side of its cells. Giving a legend lets a file be a grid.
     * The size is NaN or 0 if it is not given. */
    const cJSON *legend;
    double tile_size;
    const struct arc_disk *disk;  /* reads referenced files that were not sent */
    const atomic_bool *cancelled; /* set by another thread to stop the import */
};

/* A part of a layer as the reply lists it. A part is the cells or objects that share a class, a
 * name or a property. */
struct arc_part_summary {
    const char *selector, *name; /* such as "Objects:coin" and "coin" */
    size_t count;                /* the number of its cells or objects */
    const char *role;            /* the name of a role, or "mixed" */
};

/* A layer as the reply lists it. */
struct arc_layer_summary {
    const char *name; /* a name that selects this layer and no other */
    bool has_objects;
    bool used;        /* some of it is selected as solid or one-way */
    const char *role; /* the name of a role, or "mixed" */
    size_t count;     /* the number of its non-empty cells, or of its objects */
    /* If an IntGrid layer is solid except for some of its values, these are the values that are
     * solid. Otherwise this is NULL. */
    const uint32_t *values;
    size_t value_count;
    struct arc_part_summary *parts;
    size_t part_count;
    size_t parts_left_out; /* the parts that are not listed because of a limit */
};

/* A Tiled custom property, an LDtk entity's field, or an LDtk tag. */
struct arc_property {
    const char *name;
    const char *text; /* the value, for ARC_TEXT_VALUE */
    double number;    /* the value, for ARC_NUMBER_VALUE */
    enum arc_value_type { ARC_TAG, ARC_BOOLEAN_VALUE, ARC_NUMBER_VALUE, ARC_TEXT_VALUE } type;
    int8_t tristate; /* 1 if the value means true, -1 if false, otherwise 0 */
    bool is_member;  /* it is nested in a property whose type is a class */
    /* The interned terms for "name" and "name=value", which meaning/parts.c caches here. */
    struct arc_term *key, *key_value;
};

/* A property that points at other things in the level: a reference, which lists the ids of objects,
 * or a path, which lists points. It is a node of a linked list. */
struct arc_property_link {
    struct arc_property_link *next;
    const char *name;
    enum arc_property_link_kind { ARC_REFERENCE_LINK, ARC_PATH_LINK } kind;
    size_t count;            /* the number of its ids or points */
    const char **ids;        /* for a reference */
    struct arc_vec2 *points; /* for a path */
};

/* A marker with what the reply lists of its object or tile. The properties inside `marker` are not
 * set, because the reply needs their types. */
struct arc_level_marker {
    struct arc_marker marker;
    const struct arc_property *properties;
    size_t property_count;
    struct arc_property_link *references, *paths; /* linked lists, in which no link is empty */
    struct arc_vec2 *points;                      /* the outline of a polygon or polyline */
    size_t point_count;
    bool is_open; /* the outline is a polyline */
};

enum arc_shape_list { ARC_SOLIDS, ARC_HAZARDS, ARC_LADDERS, ARC_SHAPE_LIST_COUNT };

/* A growable array of shapes, allocated with malloc. */
struct arc_shapes {
    struct arc_solid *items;
    size_t count, capacity;
};

/* An imported level. Lengths are in the editor's pixels, and y grows downward. It owns all of its
 * memory, and does not point into the imported text. */
struct arc_level_file {
    const char *source, *name; /* "tiled", "ldtk" or "grid", and the name of this level */
    const char **levels;       /* the names of all the levels in the files, or of all the worlds */
    size_t level_count;
    double tile_width, tile_height;
    struct arc_rectangle bounds;
    struct arc_room *rooms; /* only for a joined world */
    size_t room_count;
    struct arc_layer_summary *layers;
    size_t layer_count;
    struct arc_shapes shapes[ARC_SHAPE_LIST_COUNT];
    struct arc_level_marker *markers;
    size_t marker_count;
    /* The options, given or guessed, that reproduce this result when they are sent back. All are
     * NULL if they would hold more selectors than a request may have. */
    const char *options[ARC_OPTION_COUNT];
    struct arc_warning warnings[ARC_MAX_LEVEL_WARNINGS];
    size_t warning_count;
    struct arc_pool pool; /* holds all the memory except the arrays in `shapes` */
};

/* Adds a warning to the level. The other arguments are a code, a printf format and its values. */
#define arc_level_warn(level, ...)                                                                 \
    arc_warning_add((level)->warnings, &(level)->warning_count, ARC_MAX_LEVEL_WARNINGS, __VA_ARGS__)

/* Frees the level's memory, but not the struct itself. */
void arc_level_file_free(struct arc_level_file *level);

#endif
