/* Grows boxes around cells and shapes, and checks how far the level reaches. */
#include "level/solids/extent.h"

#include "core/base/numeric.h"
#include "level/solids/shapes.h"

static void extend_by_point(struct arc_aabb *extent, double x, double y) {
    extent->min = (struct arc_vec2){arc_min(extent->min.x, x), arc_min(extent->min.y, y)};
    extent->max = (struct arc_vec2){arc_max(extent->max.x, x), arc_max(extent->max.y, y)};
}

void arc_extent_add_chunk(struct arc_aabb *extent, const struct arc_layer *layer,
                          const struct arc_chunk *chunk) {
    struct arc_vec2 offset = arc_add(layer->offset, chunk->offset);
    for (int32_t row = 0; chunk->width && row < chunk->height; row++) {
        const uint32_t *cells = chunk->cells + (size_t)row * (size_t)chunk->width;
        int32_t start = 0;
        int32_t end = chunk->width;
        while (start < end && !(cells[start] & ARC_CELL_ID))
            start++;
        while (start < end && !(cells[end - 1] & ARC_CELL_ID))
            end--;
        if (start == end)
            continue;
        double top = offset.y + (chunk->y + row) * layer->cell_height;
        extend_by_point(extent, offset.x + (chunk->x + start) * layer->cell_width, top);
        extend_by_point(extent, offset.x + (chunk->x + end) * layer->cell_width,
                        top + layer->cell_height);
    }
}

static void extend_by_solid(struct arc_aabb *extent, const struct arc_solid *solid) {
    for (size_t i = 0; i < solid->point_count; i++)
        extend_by_point(extent, solid->points[i].x, solid->points[i].y);
    if (solid->point_count)
        return;
    const struct arc_rectangle *box = &solid->rectangle;
    extend_by_point(extent, box->x, box->y);
    extend_by_point(extent, box->x + box->width, box->y + box->height);
}

/* Grows `extent` around the shapes. Returns the largest magnitude among the extent's coordinates
 * and the sizes of the shapes' rectangles. */
static double extend_by_shapes(struct arc_aabb *extent, const struct arc_shapes *shapes) {
    double magnitude = 0;
    for (const struct arc_solid *solid = shapes->items;
         solid && solid < shapes->items + shapes->count; solid++) {
        extend_by_solid(extent, solid);
        magnitude = arc_max(magnitude, arc_max(solid->rectangle.width, solid->rectangle.height));
    }
    magnitude = arc_max(magnitude, arc_max(extent->max.x, extent->max.y));
    return arc_max(magnitude, -arc_min(extent->min.x, extent->min.y));
}

struct arc_rectangle arc_extent_rectangle(struct arc_aabb extent) {
    return (struct arc_rectangle){arc_snap(extent.min.x), arc_snap(extent.min.y),
                                  arc_max(1, arc_snap(extent.max.x - extent.min.x)),
                                  arc_max(1, arc_snap(extent.max.y - extent.min.y))};
}

bool arc_finish_bounds(struct arc_import *import, bool is_infinite, struct arc_aabb extent) {
    struct arc_level_file *level = import->level;
    double magnitude = extend_by_shapes(&extent, &level->shapes[ARC_SOLIDS]);
    if (is_infinite && extent.min.x <= extent.max.x)
        level->bounds = arc_extent_rectangle(extent);

    magnitude = arc_max(magnitude, arc_max(level->bounds.width, level->bounds.height));
    magnitude = arc_max(magnitude, extend_by_shapes(&extent, &level->shapes[ARC_HAZARDS]));
    magnitude = arc_max(magnitude, extend_by_shapes(&extent, &level->shapes[ARC_LADDERS]));
    return arc_check_magnitude(import, magnitude);
}
