/* Places objects and tiles where the editor draws them, and adds them to the level as solids,
 * hazards or ladders. The functions that return nothing report failure through the import. */
#ifndef ARC_LEVEL_SOLIDS_SHAPES_H
#define ARC_LEVEL_SOLIDS_SHAPES_H

#include "level/model/map.h"

/* Rounds a coordinate to a millionth of a pixel. */
static inline double arc_snap(double pixels) {
    return rint(pixels * ARC_STEPS_PER_PIXEL) / ARC_STEPS_PER_PIXEL;
}

/* Fails the import and returns false if `pixels`, a size or the magnitude of a coordinate, is too
 * large for the solvers. */
bool arc_check_magnitude(struct arc_import *import, double pixels);

/* The list that shapes are added to: the level's solids, hazards or ladders. */
struct arc_shape_sink {
    struct arc_import *import;
    enum arc_shape_list list;
    struct arc_shapes *shapes;
};

/* Returns whether the item's role belongs in the sink's list. */
static inline bool arc_shape_sink_accepts(struct arc_shape_sink sink, const struct arc_item *item) {
    if (sink.list == ARC_SOLIDS)
        return item->role == ARC_SOLID || item->role == ARC_ONE_WAY;
    return item->role == (sink.list == ARC_HAZARDS ? ARC_HAZARD : ARC_LADDER);
}

/* Adds the rectangle that has `a` and `b` as opposite corners, unless it is empty. */
void arc_add_rectangle(struct arc_shape_sink sink, struct arc_vec2 a, struct arc_vec2 b,
                       enum arc_pass_direction one_way);

/* Adds an object's shape, shifted by its layer's `offset`. A tile object adds its tile's collision
 * shapes, or the rectangle of its image if the tile has none. */
void arc_add_object(struct arc_shape_sink sink, const struct arc_object *object,
                    const struct arc_item *item, struct arc_vec2 offset);

/* Returns the axis-aligned bounding box of an object as the editor draws it. For a tile object this
 * surrounds the image, not the collision shapes. */
struct arc_rectangle arc_object_box(const struct arc_object *object, struct arc_vec2 offset);

/* Writes each point of a polygon or polyline object to `points`, in level coordinates. */
void arc_object_outline(const struct arc_object *object, struct arc_vec2 offset,
                        struct arc_vec2 *points);

enum arc_tile_coverage {
    ARC_FILLS_CELL, /* it collides as exactly its cell */
    /* It has no collision shapes, so it collides as its cell, but its image extends beyond that. */
    ARC_OVERHANGS_CELL,
    ARC_OWN_SHAPES, /* its collision shapes have to be added one by one */
};

/* Returns how `tile`, with the flip flags of `cell`, covers a cell of `layer`. */
enum arc_tile_coverage arc_classify_tile_coverage(const struct arc_tile *tile, uint32_t cell,
                                                  const struct arc_layer *layer);

/* Adds a tile's collision shapes in the cell whose top left is `corner`. A rectangle that continues
 * the last shape in the list widens that shape instead, provided that the shape's index is at least
 * `first_joinable`. */
void arc_add_tile(struct arc_shape_sink sink, const struct arc_item *item, uint32_t cell,
                  const struct arc_layer *layer, struct arc_vec2 corner, size_t first_joinable);

#endif
