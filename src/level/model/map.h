/* The editor-independent form of one level: layers, tilesets, tiles and objects. The Tiled and LDtk
 * readers fill it in, and the later stages work on it. It lives in the import's scratch pool.
 * Lengths are in pixels, and y grows downward.
 *
 * Members named `solid` and `one_way` are tristates: 1 if a property in the file says true, -1 if
 * it says false, and 0 if the file does not say. A `one_way` that is above 0 is an enum
 * arc_pass_direction, of which true gives ARC_PASS_UP. */
#ifndef ARC_LEVEL_MODEL_MAP_H
#define ARC_LEVEL_MODEL_MAP_H

#include "level/model/tree.h"

/* A cell has the bit layout of Tiled's global tile id: flip flags above an id. The id 0 is
 * empty. */
#define ARC_CELL_FLIP_X UINT32_C(0x80000000)
#define ARC_CELL_FLIP_Y UINT32_C(0x40000000)
#define ARC_CELL_TRANSPOSE UINT32_C(0x20000000)
#define ARC_CELL_FLIPS (ARC_CELL_FLIP_X | ARC_CELL_FLIP_Y | ARC_CELL_TRANSPOSE)
#define ARC_CELL_ID UINT32_C(0x0FFFFFFF)

/* The largest magnitude that a file may give a position or size in cells, or an id. */
#define ARC_MAX_MAP_INTEGER INT64_C(1000000000)

/* The class, name and custom properties that a file gives a layer, a tile or an object. */
struct arc_metadata {
    const char *class_name, *name; /* either may be NULL */
    struct arc_property *properties;
    /* Its references and paths. A path's points are relative to the x, y of the object's box. An
     * empty link is kept, because it overrides an inherited one. */
    struct arc_property_link *links;
    uint32_t property_count;
    int8_t solid, one_way; /* tristates, from the properties */
    /* The class's properties in the Tiled project, or NULL. */
    struct arc_metadata *class_defaults;
    struct arc_term *class_term, *name_term; /* interned names, cached by meaning/parts.c */
};

enum arc_shape_kind { ARC_NO_SHAPE, ARC_BOX, ARC_ELLIPSE, ARC_CAPSULE, ARC_POLYGON, ARC_POLYLINE };

/* The geometry of an object, or one collision shape of a tile. */
struct arc_shape {
    enum arc_shape_kind kind;
    uint8_t one_way; /* an enum arc_pass_direction */
    struct arc_rectangle box;
    double rotation;               /* degrees clockwise around the box's x, y */
    const struct arc_vec2 *points; /* a polygon's or polyline's points, relative to the box */
    size_t point_count;
};

struct arc_tile {
    uint32_t id;     /* within its tileset */
    bool has_shapes; /* it has collision shapes, even if all are sensors */
    const struct arc_tileset *tileset;
    double width, height;     /* the size of its image; greater than 0 */
    struct arc_shape *shapes; /* relative to the top left of the image */
    uint32_t shape_count;     /* the solid shapes, which come first */
    uint32_t sensor_count;    /* the shapes after those, which are marked as not solid */
    struct arc_metadata metadata;
};

struct arc_tileset {
    const char *name;       /* may be NULL */
    struct arc_tile *tiles; /* the tiles that have their own entry, sorted by id */
    size_t tile_count;
    struct arc_tile default_tile; /* used for every id that has no entry */
    struct arc_vec2 offset;       /* how far its images are shifted when drawn */
    struct arc_vec2 anchor;       /* the origin of a tile object, as a fraction of its size */
    /* Whether images are scaled to the size of a cell, and whether scaling keeps the aspect
     * ratio. */
    bool fits_grid, keeps_aspect;
};

/* Maps cell ids to tilesets. Each range runs from its `first_id` up to that of the next. */
struct arc_tileset_ranges {
    struct arc_tileset_range {
        uint32_t first_id;
        struct arc_tileset *tileset; /* NULL if the tileset's file was not sent */
        const char *name;            /* the file's name without extension, or NULL if embedded */
    } * entries;                     /* sorted by `first_id` */
    size_t count;
};

/* The tile that a cell or an object shows, identified as the editor displays it. */
struct arc_tile_ref {
    struct arc_tile *tile; /* NULL if the tileset is unknown */
    const char *tileset;   /* the tileset's name, or NULL */
    uint32_t id;           /* within the tileset */
};

/* A Tiled object or an LDtk entity. */
struct arc_object {
    struct arc_shape shape; /* for a tile object, the box's x, y is the tile's anchor */
    uint32_t cell;          /* the tile id and flip flags of a tile object; otherwise 0 */
    bool is_text;
    uint16_t room;                /* the index of its room in a joined map; otherwise 0 */
    const char *id;               /* Tiled's object id or LDtk's iid; may be NULL */
    struct arc_tile_ref tile_ref; /* set only for a tile object */
    /* The object's own metadata overrides that of its template, which may be NULL, and of its
     * tile. */
    struct arc_metadata metadata, *template_metadata;
};

/* A rectangular block of a layer's cells. */
struct arc_chunk {
    int32_t x, y, width, height; /* in cells */
    struct arc_vec2 offset;      /* in pixels, added to the layer's offset */
    uint32_t *cells;             /* row by row */
    uint16_t room;               /* the index of its room in a joined map; otherwise 0 */
    bool is_whole_room;          /* in a joined map, it is its room's only chunk in this layer */
};

/* Which options include or exclude a layer, a part or an item. Each mask has one bit per option. */
struct arc_selection {
    uint8_t included, excluded;
};

/* The unit that is given a role: one object, or all the cells of a layer that show the same
 * tile. */
struct arc_item {
    struct arc_tile_ref tile_ref;
    struct arc_part **parts; /* the parts that it belongs to; see meaning/parts.h */
    struct arc_part *reason; /* the part that gave it its role, or NULL if its layer did */
    uint32_t part_count;
    uint32_t count; /* its cells, or 1 for an object; 0 for an unused IntGrid value */
    /* What the selectors that name this item by its tile id or number have recorded. */
    struct arc_selection selection;
    int8_t solid, one_way; /* tristates, including those of its template, tile and class */
    bool is_tile;
    bool has_auto_tile; /* an LDtk auto-tile with enum tags is drawn on its cells */
    bool has_shape;     /* false for a point or a text, which never get a role */
    bool is_explicit;   /* an option of the request selects it, so it is not guessed */
    bool is_marker;
    bool ignores_one_way; /* the one_way option excludes it, which overrides its properties */
    uint8_t direction; /* the enum arc_pass_direction of its solids, once it has its final role */
    enum arc_role role;
};

enum arc_layer_kind {
    ARC_GROUP,
    ARC_OBJECT_LAYER,
    ARC_GRID_LAYER, /* a Tiled tile layer or an LDtk IntGrid; solid if nothing else qualifies */
    ARC_TILE_LAYER, /* an LDtk layer of hand-painted tiles */
    ARC_AUTO_LAYER, /* an LDtk auto-layer, which is never given a role by guessing */
};

struct arc_layer {
    enum arc_layer_kind kind;
    const struct arc_layer *parent; /* its group, which comes earlier in the map, or NULL */
    const char *name, *path;        /* the path includes its groups, as in "World/Ground" */
    int64_t id;                     /* -1 if it has none */
    struct arc_metadata metadata;
    /* `offset`, `solid`, `one_way` and `parallax` include what the layer's groups have. */
    struct arc_vec2 offset;
    int solid, one_way;       /* tristates */
    struct arc_vec2 parallax; /* the scroll factor on each axis; 1 means no parallax */
    size_t count;             /* the number of its non-empty cells, or of its objects */

    double cell_width, cell_height;
    struct arc_tileset_ranges tileset_ranges;
    bool is_int_grid;         /* its cells are LDtk IntGrid values */
    struct arc_chunk *chunks; /* they may overlap */
    size_t chunk_count;
    /* For an IntGrid, this has an entry per cell, chunk after chunk: the id + 1 of the auto-tile
     * with enum tags that is drawn there, or 0. It is NULL if the layer has no such tiles. */
    const uint32_t *auto_tiles;
    struct arc_tileset_ranges auto_tile_ranges;

    struct arc_object *objects;
    size_t object_count;

    /* The remaining members are set when roles are assigned. That stage also replaces the id in
     * each non-empty cell with the index + 1 of the cell's item. */
    const char *unique_name; /* a name that selects this layer and no other */
    struct arc_item *items;  /* one for each object, or for each distinct tile */
    size_t item_count;
    struct arc_part *parts; /* a linked list */
    struct arc_selection selection;
    enum arc_role guessed_role; /* the role of items that have no hints of their own */
};

/* Returns whether the layer scrolls at a different rate from the level. */
static inline bool arc_has_parallax(const struct arc_layer *layer) {
    return fabs(layer->parallax.x - 1) > 1e-6 || fabs(layer->parallax.y - 1) > 1e-6;
}

/* Returns the item of a non-empty cell. This is valid only after arc_part_table_build. */
static inline struct arc_item *arc_cell_item(const struct arc_layer *layer, uint32_t cell) {
    return &layer->items[(cell & ARC_CELL_ID) - 1];
}

struct arc_map {
    struct arc_layer *layers; /* has capacity for ARC_MAX_LAYERS */
    size_t layer_count;
    bool is_infinite; /* its bounds are computed from its contents */
    double width;     /* its declared width; for a joined map, the sum of its rooms' widths */
    /* For a joined map, whether each room is an infinite map. Otherwise this is NULL. */
    const bool *is_room_infinite;
    /* It is joined from rooms that each number their objects from 1, as Tiled's maps do. */
    bool has_ids_per_room;
};

/* Appends a layer that inherits from `parent`, which may be NULL, and makes it the layer that error
 * messages name. Returns NULL on failure. */
struct arc_layer *arc_map_add_layer(struct arc_import *import, struct arc_map *map,
                                    const struct arc_layer *parent, const char *name);

/* Returns the direction of a gate that a class, a tag or a true property is named after, as in
 * "one_way_left". Returns ARC_PASS_NONE for any other name. */
enum arc_pass_direction arc_gate_named(const char *name);

/* Returns the direction that a property gives, either as in `one_way` = "left" or as a true
 * `one_way_left`. Returns ARC_PASS_NONE for any other property. */
enum arc_pass_direction arc_property_direction(const struct arc_property *property);

/* Appends a property, for which `metadata` must have capacity, and updates the `solid` and
 * `one_way` tristates from it. A property with a NULL name is ignored. */
void arc_metadata_add(struct arc_metadata *metadata, struct arc_property property);

/* Returns whether both have the same properties in the same order. Returns false on failure. */
bool arc_metadata_has_same_properties(struct arc_import *import, const struct arc_metadata *a,
                                      const struct arc_metadata *b);

/* Allocates an empty link with space for `capacity` ids or points. `*end` points at the end of a
 * linked list; the link is stored there, and `*end` is advanced. Returns NULL on failure. */
struct arc_property_link *
arc_property_link_append(struct arc_import *import, struct arc_property_link ***end,
                         const char *name, enum arc_property_link_kind kind, size_t capacity);

/* Returns the property for an LDtk tag, which has only a name and counts as true. */
static inline struct arc_property arc_tag_property(const char *name) {
    return (struct arc_property){name, .type = ARC_TAG, .tristate = 1};
}

/* Returns a property with the given value. Its name is NULL unless `value` is a boolean, a finite
 * number or a string. Strings are not copied. */
struct arc_property arc_property_from_json(const char *name, const cJSON *value);

/* Returns whether the shape has a non-zero width and height, or at least two points. */
bool arc_shape_has_extent(const struct arc_shape *shape);

/* The sources of an item's metadata. An earlier one overrides a later one. */
enum { ARC_FROM_OBJECT, ARC_FROM_TEMPLATE, ARC_FROM_TILE, ARC_FROM_CLASS, ARC_SOURCE_COUNT };

/* Fills `sources` with the item's metadata from each source, or NULL where it has none. */
void arc_item_metadata(const struct arc_layer *layer, const struct arc_item *item,
                       struct arc_metadata *sources[static ARC_SOURCE_COUNT]);

/* Creates an empty tileset with space for `capacity` tiles. Returns NULL on failure. */
struct arc_tileset *arc_tileset_create(struct arc_import *import, size_t capacity,
                                       double tile_width, double tile_height);

/* Appends a copy of the default tile with the given id, and returns it. The tileset must have
 * capacity for it. */
struct arc_tile *arc_tileset_add(struct arc_tileset *tileset, uint32_t id);

/* Sorts the tiles by id, as arc_tileset_find requires. */
void arc_tileset_sort(struct arc_tileset *tileset);

/* Searches the first `count` tiles, which must be sorted. Returns NULL if the id has no entry. */
struct arc_tile *arc_tileset_find(const struct arc_tileset *tileset, size_t count, uint32_t id);

/* Sorts the ranges by their first id, as arc_find_tile requires. */
void arc_tileset_ranges_sort(struct arc_tileset_ranges *tileset_ranges);

/* Returns the range that the id of `cell` is in, or NULL if it is below them all. */
const struct arc_tileset_range *
arc_tileset_ranges_find(const struct arc_tileset_ranges *tileset_ranges, uint32_t cell);

/* Returns the tile that `cell` shows, ignoring its flip flags. */
struct arc_tile_ref arc_find_tile(const struct arc_tileset_ranges *tileset_ranges, uint32_t cell);

/* Returns the number of cells in the chunk, including empty ones. */
static inline size_t arc_chunk_size(const struct arc_chunk *chunk) {
    return (size_t)chunk->width * (size_t)chunk->height;
}

/* Returns the top left corner of one of the layer's chunks, in level coordinates. */
static inline struct arc_vec2 arc_chunk_corner(const struct arc_layer *layer,
                                               const struct arc_chunk *chunk) {
    return arc_add(arc_add(layer->offset, chunk->offset),
                   (struct arc_vec2){chunk->x * layer->cell_width, chunk->y * layer->cell_height});
}

#endif
