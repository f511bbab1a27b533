/* Transforms objects and tiles into level coordinates, and adds them as shapes. */
#include "level/solids/shapes.h"

#include "core/base/array.h"
#include "core/base/limits.h"
#include "core/base/numeric.h"

/* An affine transform, given by the images of the two unit vectors and of the origin. */
struct affine_transform {
    struct arc_vec2 x, y, origin;
};

static struct arc_vec2 transform_vector(const struct affine_transform *transform,
                                        struct arc_vec2 point) {
    return (struct arc_vec2){transform->x.x * point.x + transform->y.x * point.y,
                             transform->x.y * point.x + transform->y.y * point.y};
}

static struct arc_vec2 transform_point(const struct affine_transform *transform,
                                       struct arc_vec2 point) {
    point = transform_vector(transform, point);
    return (struct arc_vec2){point.x + transform->origin.x, point.y + transform->origin.y};
}

/* Returns the transform that applies `inner` and then `outer`. */
static struct affine_transform compose(struct affine_transform outer,
                                       struct affine_transform inner) {
    return (struct affine_transform){transform_vector(&outer, inner.x),
                                     transform_vector(&outer, inner.y),
                                     transform_point(&outer, inner.origin)};
}

static struct affine_transform translation(double x, double y) {
    return (struct affine_transform){{1, 0}, {0, 1}, {x, y}};
}

/* Returns the unit vector at an angle. It is exact for multiples of 90 degrees, so that a box
 * rotated by one is still an axis-aligned rectangle. */
static struct arc_vec2 unit_vector(double degrees) {
    static const struct arc_vec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (degrees == 0)
        return quarters[0];
    degrees = fmod(degrees, 360);
    if (fmod(degrees, 90) == 0)
        return quarters[(int)(degrees / 90 + 4) % 4];
    return (struct arc_vec2){cos(degrees * ARC_DEGREE), sin(degrees * ARC_DEGREE)};
}

/* Returns the transform from a shape's local coordinates to those of its layer or tile. */
static struct affine_transform shape_transform(const struct arc_shape *shape) {
    struct arc_vec2 axis = unit_vector(shape->rotation);
    return (struct affine_transform){axis, {-axis.y, axis.x}, {shape->box.x, shape->box.y}};
}

/* Returns the transform from a tile's image to the box of `size` that it is drawn in, with the
 * flips of `cell` applied. The box's origin is its top left. */
static struct affine_transform image_transform(const struct arc_tile *tile, uint32_t cell,
                                               struct arc_vec2 size) {
    const struct arc_tileset *tileset = tile->tileset;
    struct arc_vec2 scale = {size.x / tile->width, size.y / tile->height};
    if (tileset->keeps_aspect)
        scale.x = scale.y = arc_min(scale.x, scale.y);
    struct arc_vec2 centre = {size.x / 2 + tileset->offset.x * scale.x,
                              size.y / 2 + tileset->offset.y * scale.y};
    double flip_x = cell & ARC_CELL_FLIP_X ? -1 : 1;
    double flip_y = cell & ARC_CELL_FLIP_Y ? -1 : 1;
    struct affine_transform about_centre = {{scale.x * flip_x, 0}, {0, scale.y * flip_y}, centre};
    if (cell & ARC_CELL_TRANSPOSE) {
        /* Transposing swaps the box's width and height, but its bottom left corner stays fixed. */
        double correction = (size.y - size.x) / 2;
        about_centre = (struct affine_transform){{0, scale.x * flip_y},
                                                 {scale.y * flip_x, 0},
                                                 {centre.x + correction, centre.y + correction}};
    }
    return compose(about_centre, translation(-tile->width / 2, -tile->height / 2));
}

/* Returns the transform from a tile's image to its cell. The image is aligned with the cell's
 * bottom left corner. */
static struct affine_transform cell_transform(const struct arc_tile *tile, uint32_t cell,
                                              const struct arc_layer *layer) {
    struct arc_vec2 size = {tile->width, tile->height};
    if (tile->tileset->fits_grid)
        size = (struct arc_vec2){layer->cell_width, layer->cell_height};
    return compose(translation(0, layer->cell_height - size.y), image_transform(tile, cell, size));
}

static bool is_axis_aligned(const struct affine_transform *transform) {
    return (transform->x.y == 0 && transform->y.x == 0) ||
           (transform->x.x == 0 && transform->y.y == 0);
}

static struct arc_rectangle rectangle_from_corners(struct arc_vec2 a, struct arc_vec2 b) {
    double x = arc_snap(arc_min(a.x, b.x));
    double y = arc_snap(arc_min(a.y, b.y));
    return (struct arc_rectangle){x, y, arc_snap(arc_snap(arc_max(a.x, b.x)) - x),
                                  arc_snap(arc_snap(arc_max(a.y, b.y)) - y)};
}

bool arc_check_magnitude(struct arc_import *import, double pixels) {
    return pixels <= ARC_MAX_MAGNITUDE ||
           arc_import_fail(import, ARC_LIMIT, NULL,
                           "the level reaches %.12g pixels; the magnitude limit is 1e9", pixels);
}

static void add_solid(struct arc_shape_sink sink, struct arc_solid solid) {
    struct arc_shapes *shapes = sink.shapes;
    /* ARC_MAX_IMPORT_MEMORY already leaves out one full list of solids, so only hazards and ladders
     * are charged to the memory budget. */
    if (!arc_import_spend(sink.import, ARC_SPEND_SOLIDS + sink.list, 1) ||
        (sink.list != ARC_SOLIDS && !arc_import_reserve(sink.import, sizeof solid)))
        return;
    struct arc_solid *solids =
        arc_array_grow(shapes->items, shapes->count, &shapes->capacity, sizeof solid);
    if (!solids) {
        arc_import_fail_memory(sink.import);
        return;
    }
    shapes->items = solids;
    solids[shapes->count++] = solid;
}

/* Returns whether `next` directly adjoins the right side of `last`, so that they can be joined.
 * Left and right gates never are, because each has its own face. */
static bool continues_rectangle(const struct arc_solid *last, struct arc_rectangle next,
                                enum arc_pass_direction one_way) {
    const struct arc_rectangle *box = &last->rectangle;
    return !last->point_count && last->one_way == one_way && !arc_is_side_gate(one_way) &&
           box->y == next.y && box->height == next.height &&
           arc_snap(box->x + box->width) == next.x;
}

static void add_box(struct arc_shape_sink sink, struct arc_rectangle box,
                    enum arc_pass_direction one_way, size_t first_joinable) {
    struct arc_shapes *shapes = sink.shapes;
    /* The position is checked first, because at a huge coordinate a cell's size would round to
     * 0. */
    if (!arc_check_magnitude(sink.import, arc_max(fabs(box.x), fabs(box.y))) || box.width <= 0 ||
        box.height <= 0)
        return;
    size_t count = shapes->count;
    if (count > first_joinable && continues_rectangle(&shapes->items[count - 1], box, one_way)) {
        double *width = &shapes->items[count - 1].rectangle.width;
        *width = arc_snap(*width + box.width);
    } else {
        add_solid(sink, (struct arc_solid){.rectangle = box, .one_way = (uint8_t)one_way});
    }
}

void arc_add_rectangle(struct arc_shape_sink sink, struct arc_vec2 a, struct arc_vec2 b,
                       enum arc_pass_direction one_way) {
    add_box(sink, rectangle_from_corners(a, b), one_way, SIZE_MAX);
}

static bool is_same_point(struct arc_vec2 a, struct arc_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static void refuse_gate(struct arc_import *import, struct arc_vec2 position,
                        enum arc_pass_direction direction) {
    arc_import_set_problem(import, ARC_INVALID, NULL,
                           "the shape at (%.12g, %.12g) has the one_way direction \"%s\", which "
                           "only an upright rectangle may have; redraw it as one",
                           arc_snap(position.x) + 0.0, arc_snap(position.y) + 0.0,
                           arc_pass_direction_name(direction - ARC_PASS_UP));
}

/* Adds a polygon or polyline with the flags of `solid`, without consecutive duplicate points. If
 * two points remain it becomes a line, and with fewer it is dropped. */
static void add_polygon(struct arc_shape_sink sink, const struct affine_transform *transform,
                        const struct arc_vec2 *outline, size_t count, struct arc_solid solid) {
    if (arc_is_gate(solid.one_way)) {
        refuse_gate(sink.import, transform->origin, solid.one_way);
        return;
    }
    arc_import_spend(sink.import, ARC_SPEND_POINTS_PLACED, count);
    struct arc_vec2 *points = arc_import_allocate_result(sink.import, count, sizeof *points);
    if (!points)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct arc_vec2 point = transform_point(transform, outline[i]);
        points[kept] = (struct arc_vec2){arc_snap(point.x), arc_snap(point.y)};
        kept += !kept || !is_same_point(points[kept], points[kept - 1]);
    }
    kept -= !solid.open && kept > 1 && is_same_point(points[0], points[kept - 1]);
    solid.points = points;
    solid.point_count = kept;
    solid.open |= kept == 2;
    if (kept >= 2)
        add_solid(sink, solid);
}

enum { QUARTER_POINTS = ARC_ELLIPSE_SIDES / 4 + 1 };

/* Writes the points of a box whose corners are rounded with the given radii, which makes an ellipse
 * or a capsule. Returns the number of points. */
static size_t rounded_box_points(struct arc_vec2 size, struct arc_vec2 radius,
                                 struct arc_vec2 points[static 4 * QUARTER_POINTS]) {
    size_t count = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        struct arc_vec2 centre = {quarter == 0 || quarter == 3 ? size.x - radius.x : radius.x,
                                  quarter < 2 ? size.y - radius.y : radius.y};
        for (int i = 0; i < QUARTER_POINTS; i++) {
            struct arc_vec2 axis = unit_vector(90 * quarter + 360.0 * i / ARC_ELLIPSE_SIDES);
            points[count] =
                (struct arc_vec2){centre.x + radius.x * axis.x, centre.y + radius.y * axis.y};
            count += !count || !is_same_point(points[count], points[count - 1]);
        }
    }
    return count - is_same_point(points[0], points[count - 1]);
}

static void add_shape(struct arc_shape_sink sink, const struct arc_shape *shape,
                      struct affine_transform outer, const struct arc_item *item,
                      size_t first_joinable) {
    if (shape->kind == ARC_NO_SHAPE || !arc_import_spend(sink.import, ARC_SPEND_SHAPES_PLACED, 1))
        return;
    struct affine_transform transform = compose(outer, shape_transform(shape));
    bool has_own_direction = shape->one_way && sink.list == ARC_SOLIDS && !item->ignores_one_way;
    struct arc_solid solid = {.open = shape->kind == ARC_POLYLINE,
                              .one_way = has_own_direction ? shape->one_way : item->direction};
    struct arc_vec2 size = {shape->box.width, shape->box.height};
    if (shape->kind == ARC_POLYGON || shape->kind == ARC_POLYLINE) {
        add_polygon(sink, &transform, shape->points, shape->point_count, solid);
    } else if (size.x == 0 || size.y == 0) {
        return;
    } else if (shape->kind != ARC_BOX) {
        struct arc_vec2 radius = {size.x / 2, size.y / 2};
        double min_radius = arc_min(fabs(radius.x), fabs(radius.y));
        if (shape->kind == ARC_CAPSULE)
            radius = (struct arc_vec2){copysign(min_radius, size.x), copysign(min_radius, size.y)};
        struct arc_vec2 points[4 * QUARTER_POINTS];
        add_polygon(sink, &transform, points, rounded_box_points(size, radius, points), solid);
    } else if (is_axis_aligned(&transform)) {
        add_box(sink, rectangle_from_corners(transform.origin, transform_point(&transform, size)),
                solid.one_way, first_joinable);
    } else {
        struct arc_vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
        add_polygon(sink, &transform, corners, ARC_COUNT(corners), solid);
    }
}

/* Adds a tile's collision shapes. Its sensors count for hazards and ladders, but not for solids. */
static void add_tile_shapes(struct arc_shape_sink sink, const struct arc_item *item,
                            struct affine_transform transform, size_t first_joinable) {
    const struct arc_tile *tile = item->tile_ref.tile;
    size_t count = tile->shape_count + (sink.list == ARC_SOLIDS ? 0 : tile->sensor_count);
    for (size_t i = 0; i < count && !sink.import->failed; i++)
        add_shape(sink, &tile->shapes[i], transform, item, first_joinable);
}

/* Returns a tile object's image as a box, and extends `*transform` so that it positions that
 * box. */
static struct arc_shape image_shape(const struct arc_object *object,
                                    struct affine_transform *transform) {
    static const struct arc_tileset unknown_tileset = {.anchor = {0, 1}};
    static const struct arc_tile unknown = {.tileset = &unknown_tileset, .width = 1, .height = 1};
    const struct arc_tile *tile = object->tile_ref.tile ? object->tile_ref.tile : &unknown;
    struct arc_vec2 size = {object->shape.box.width, object->shape.box.height};
    struct arc_vec2 anchor = tile->tileset->anchor;
    *transform = compose(*transform, shape_transform(&object->shape));
    *transform = compose(*transform, translation(-anchor.x * size.x, -anchor.y * size.y));
    *transform = compose(*transform, image_transform(tile, object->cell, size));
    return (struct arc_shape){.kind = ARC_BOX, .box = {0, 0, tile->width, tile->height}};
}

static bool is_tile_object(const struct arc_object *object) {
    return object->cell && object->shape.kind != ARC_NO_SHAPE;
}

void arc_add_object(struct arc_shape_sink sink, const struct arc_object *object,
                    const struct arc_item *item, struct arc_vec2 offset) {
    struct affine_transform transform = translation(offset.x, offset.y);
    struct arc_shape shape =
        is_tile_object(object) ? image_shape(object, &transform) : object->shape;
    if (is_tile_object(object) && object->tile_ref.tile && object->tile_ref.tile->has_shapes)
        add_tile_shapes(sink, item, transform, SIZE_MAX);
    else
        add_shape(sink, &shape, transform, item, SIZE_MAX);
}

struct arc_rectangle arc_object_box(const struct arc_object *object, struct arc_vec2 offset) {
    struct affine_transform transform = translation(offset.x, offset.y);
    struct arc_shape shape =
        is_tile_object(object) ? image_shape(object, &transform) : object->shape;
    transform = compose(transform, shape_transform(&shape));
    struct arc_vec2 size = {shape.box.width, shape.box.height};
    struct arc_vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    bool has_points =
        (shape.kind == ARC_POLYGON || shape.kind == ARC_POLYLINE) && shape.point_count;
    const struct arc_vec2 *points = has_points ? shape.points : corners;
    size_t count = has_points ? shape.point_count : ARC_COUNT(corners);
    if (shape.kind == ARC_NO_SHAPE && !object->is_text)
        count = 1;

    struct arc_aabb box = {transform_point(&transform, points[0]),
                           transform_point(&transform, points[0])};
    for (size_t i = 1; i < count; i++) {
        struct arc_vec2 point = transform_point(&transform, points[i]);
        box = arc_aabb_union(box, (struct arc_aabb){point, point});
    }
    return rectangle_from_corners(box.min, box.max);
}

void arc_object_outline(const struct arc_object *object, struct arc_vec2 offset,
                        struct arc_vec2 *points) {
    struct affine_transform transform =
        compose(translation(offset.x, offset.y), shape_transform(&object->shape));
    for (size_t i = 0; i < object->shape.point_count; i++) {
        struct arc_vec2 point = transform_point(&transform, object->shape.points[i]);
        points[i] = (struct arc_vec2){arc_snap(point.x), arc_snap(point.y)};
    }
}

enum arc_tile_coverage arc_classify_tile_coverage(const struct arc_tile *tile, uint32_t cell,
                                                  const struct arc_layer *layer) {
    const struct arc_tileset *tileset = tile->tileset;
    if (!tile->has_shapes) {
        struct arc_vec2 size = {tile->width, tile->height};
        if (tileset->fits_grid)
            size = (struct arc_vec2){layer->cell_width, layer->cell_height};
        if (cell & ARC_CELL_TRANSPOSE)
            size = (struct arc_vec2){size.y, size.x};
        bool is_within = size.x <= layer->cell_width && size.y <= layer->cell_height &&
                         tileset->offset.x == 0 && tileset->offset.y == 0;
        return is_within ? ARC_FILLS_CELL : ARC_OVERHANGS_CELL;
    }

    const struct arc_shape *shape = tile->shapes;
    if (tile->shape_count != 1 || shape->kind != ARC_BOX || shape->one_way)
        return ARC_OWN_SHAPES;
    struct affine_transform transform =
        compose(cell_transform(tile, cell, layer), shape_transform(shape));
    struct arc_rectangle box = rectangle_from_corners(
        transform.origin,
        transform_point(&transform, (struct arc_vec2){shape->box.width, shape->box.height}));
    bool fills = is_axis_aligned(&transform) && box.x == 0 && box.y == 0 &&
                 box.width == layer->cell_width && box.height == layer->cell_height;
    return fills ? ARC_FILLS_CELL : ARC_OWN_SHAPES;
}

void arc_add_tile(struct arc_shape_sink sink, const struct arc_item *item, uint32_t cell,
                  const struct arc_layer *layer, struct arc_vec2 corner, size_t first_joinable) {
    struct affine_transform in_cell = cell_transform(item->tile_ref.tile, cell, layer);
    add_tile_shapes(sink, item, compose(translation(corner.x, corner.y), in_cell), first_joinable);
}
