/* The request fields of a level, their validation, and the splitting of solids into pieces for the
 * AABB tree. */
#include "core/collision/world.h"

#include <stdlib.h>

#define SIDE(member) ARC_FIELD_AT(struct arc_solid, rectangle.member, #member, ARC_NUMBER)
#define BOUND(member) ARC_FIELD(struct arc_rectangle, member, ARC_NUMBER), .required = true

static const struct arc_field point_item = {.type = ARC_OBJECT, .required = true, ARC_POINT};

const char *arc_pass_direction_name(size_t index) {
    static const char *const names[] = {"up", "left", "right", "down"};
    return index < ARC_COUNT(names) ? names[index] : NULL;
}

static const struct arc_field solid_fields[] = {
    {SIDE(x), .about = "The smallest x of a rectangle. `y` is its smallest y."},
    {SIDE(y)},
    {SIDE(width), .sign = ARC_POSITIVE},
    {SIDE(height), .sign = ARC_POSITIVE},
    {ARC_FIELD(struct arc_solid, points, ARC_LIST),
     ARC_ITEMS(struct arc_solid, point_count, struct arc_vec2, &point_item, ARC_MAX_POINTS),
     .about = "A polygon `[[x,y], …]`, given in place of a rectangle. It may have either winding, "
              "and need not be convex."},
    {ARC_FIELD(struct arc_solid, open, ARC_BOOLEAN), ARC_DEFAULT(false),
     .about = "If true, the points form a line, which has no inside."},
    {ARC_FIELD(struct arc_solid, one_way, ARC_BOOLEAN_OR_CHOICE), ARC_DEFAULT(false),
     .choice = arc_pass_direction_name,
     .about = "The direction in which a body may pass: `up`, `left`, `right` or `down`, on the "
              "screen whichever way y grows. Only the face on that side stops a body, and only "
              "from outside. True means `up`, which is the only direction that `points` may have."},
    {0},
};

const struct arc_field arc_solid_item = {
    .type = ARC_OBJECT, .required = true, .members = solid_fields, .type_name = "Solid"};

#define TEXT(member, name) ARC_FIELD_AT(struct arc_marker, member, name, ARC_STRING)
#define MARKER_BOX(member) ARC_FIELD_AT(struct arc_marker, box.member, #member, ARC_NUMBER)
#define PROPERTY_LIST(name, type)                                                                  \
    ARC_FIELD_AT(struct arc_marker, properties, name, type),                                       \
        .count_offset = offsetof(struct arc_marker, property_count)

static const struct arc_field path_field = {ARC_FIELD(struct arc_marker_property, points, ARC_LIST),
                                            ARC_ITEMS(struct arc_marker_property, point_count,
                                                      struct arc_vec2, &point_item,
                                                      ARC_MAX_POINTS)};

static const struct arc_field marker_fields[] = {
    {TEXT(name, "name")},
    {TEXT(class_name, "class")},
    {TEXT(layer, "layer")},
    {MARKER_BOX(x), .required = true,
     .about = "The smallest x of the marker's box. `y` is its smallest y."},
    {MARKER_BOX(y), .required = true},
    {MARKER_BOX(width), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0)},
    {MARKER_BOX(height), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0)},
    {TEXT(id, "id"), .about = "What the `references` of other markers call this one."},
    {PROPERTY_LIST("properties", ARC_PROPERTIES),
     .about = "An object with the marker's texts, numbers and booleans by name. Any other value is "
              "accepted and ignored."},
    {PROPERTY_LIST("references", ARC_REFERENCES), .maximum = ARC_MAX_REFERENCES,
     .about = "An object with a list of marker ids for each name, as in `{\"opens\": [\"12\"]}`. "
              "It may hold 10,000 ids."},
    {PROPERTY_LIST("paths", ARC_PATHS), .members = &path_field, .maximum = ARC_MAX_REFERENCES,
     .about = "An object with a list of `[x, y]` for each name. A moving platform may follow one."},
    {ARC_FIELD(struct arc_marker, points, ARC_LIST),
     ARC_ITEMS(struct arc_marker, point_count, struct arc_vec2, &point_item, ARC_MAX_POINTS),
     .about = "The corners of a marker that is a polygon or a polyline."},
    {ARC_FIELD(struct arc_marker, open, ARC_BOOLEAN), ARC_DEFAULT(false),
     .about = "If true, the points form a polyline."},
    {0},
};

const struct arc_field arc_marker_item = {
    .type = ARC_OBJECT, .required = true, .members = marker_fields, .type_name = "Marker"};

#define ROOM_BOX(member)                                                                           \
    ARC_FIELD_AT(struct arc_room, box.member, #member, ARC_NUMBER), .required = true

static const struct arc_field room_fields[] = {
    {ARC_FIELD(struct arc_room, name, ARC_STRING), .required = true},
    {ROOM_BOX(x), .about = "The smallest x of the room. `y` is its smallest y."},
    {ROOM_BOX(y)},
    {ROOM_BOX(width), .sign = ARC_POSITIVE},
    {ROOM_BOX(height), .sign = ARC_POSITIVE},
    {0},
};

const struct arc_field arc_room_item = {
    .type = ARC_OBJECT, .required = true, .members = room_fields, .type_name = "Room"};

const struct arc_field arc_bounds_fields[] = {
    {BOUND(x)},
    {BOUND(y)},
    {BOUND(width), .sign = ARC_NOT_NEGATIVE},
    {BOUND(height), .sign = ARC_NOT_NEGATIVE},
    {0},
};

static const struct arc_field world_fields[] = {ARC_WORLD_FIELDS, {0}};

struct arc_world_definition arc_world_defaults(void) {
    struct arc_world_definition definition = {.solids = NULL};
    arc_fields_clear(world_fields, &definition);
    return definition;
}

struct arc_solid arc_solid_defaults(void) {
    struct arc_solid solid;
    arc_fields_clear(solid_fields, &solid);
    return solid;
}

/* Checks what the field table cannot: that a solid is either a complete rectangle or a list of
 * enough points, and not both. */
static bool check_shape(const struct arc_solid *solid, const struct arc_field_path *item,
                        struct arc_problem *problem) {
    const struct arc_rectangle *box = &solid->rectangle;
    const double sides[] = {box->x, box->y, box->width, box->height};
    for (size_t i = 0; i < ARC_COUNT(sides); i++) {
        struct arc_field_path side = {item, solid_fields[i].name, 0};
        if (solid->points && arc_given(sides[i]))
            return arc_fail_at(
                problem, ARC_CONFLICT, &side,
                "has no meaning beside points, which are in the level's coordinates");
        if (!solid->points && !arc_given(sides[i]))
            return arc_fail_at(problem, ARC_MISSING, &side,
                               "is required: a solid has x, y, width and height, or points");
    }
    if (!solid->points && solid->open)
        return arc_fail_at(problem, ARC_CONFLICT, &(struct arc_field_path){item, "open", 0},
                           "is for points; a rectangle is closed");
    if (solid->points && solid->point_count + solid->open < 3)
        return arc_fail_at(problem, ARC_INVALID, &(struct arc_field_path){item, "points", 0},
                           "needs at least 3 points, or 2 with \"open\": true");
    return true;
}

/* Returns true for a rectangle that is certainly valid. Nearly every solid of a tile map passes
 * this quick test, and then needs no other check. */
static bool is_plain_rectangle(const struct arc_solid *solid) {
    const struct arc_rectangle *box = &solid->rectangle;
    double x = fabs(box->x);
    double y = fabs(box->y);
    return !solid->points && !solid->point_count && !solid->open &&
           x + y + box->width + box->height <= ARC_MAX_MAGNITUDE &&
           arc_min(box->width, box->height) >= ARC_MIN_MAGNITUDE &&
           (x >= ARC_NEGLIGIBLE || x == 0) && (y >= ARC_NEGLIGIBLE || y == 0);
}

/* Checks a shape that has `one_way`. `list` is the name of the list that it is in. */
static bool check_one_way(const struct arc_solid *shape, const char *list, bool may_be_one_way,
                          const struct arc_field_path *item, struct arc_problem *problem) {
    struct arc_field_path path = {item, "one_way", 0};
    const char *direction = arc_pass_direction_name(shape->one_way - ARC_PASS_UP);
    if (!may_be_one_way)
        return arc_fail_at(problem, ARC_CONFLICT, &path, "is for solids; %s stop nothing", list);
    if (!direction)
        return arc_fail_at(problem, ARC_INVALID, &path, "must be up, left, right or down");
    return !shape->point_count || !arc_is_gate(shape->one_way) ||
           arc_fail_at(
               problem, ARC_CONFLICT, &path,
               "can be \"%s\" only on a rectangle; give x, y, width and height in place of points",
               direction);
}

/* Validates the level's list of solids, hazards or ladders. `name` is the list's field name. */
static bool check_list(const char *name, const struct arc_solid *shapes, size_t count,
                       bool may_be_one_way, struct arc_problem *problem) {
    struct arc_field_path list = {&(struct arc_field_path){NULL, "level", 0}, name, 0};
    if (!arc_field_check_count(&world_fields[0], count, &list, problem))
        return false;
    if (count && !shapes)
        return arc_fail_at(problem, ARC_MISSING, &list, "has a count of %zu, but no items", count);
    size_t points = 0;
    for (size_t i = 0; i < count; i++) {
        struct arc_field_path item = {&list, NULL, i};
        if (!is_plain_rectangle(&shapes[i]) &&
            !(arc_fields_check(solid_fields, &shapes[i], &item, problem) &&
              check_shape(&shapes[i], &item, problem)))
            return false;
        if (shapes[i].one_way && !check_one_way(&shapes[i], name, may_be_one_way, &item, problem))
            return false;
        points += shapes[i].point_count;
    }
    return points <= ARC_MAX_POINTS ||
           arc_fail_at(problem, ARC_LIMIT, &list, "have %zu points; the limit is %d", points,
                       ARC_MAX_POINTS);
}

size_t arc_room_find_overlap(const struct arc_room *rooms, size_t index) {
    struct arc_aabb box = arc_rectangle_aabb(rooms[index].box);
    double tolerance = ARC_ROUNDING * arc_aabb_magnitude(box);
    for (size_t i = 0; i < index; i++) {
        struct arc_aabb other = arc_rectangle_aabb(rooms[i].box);
        if (arc_min(box.max.x, other.max.x) - arc_max(box.min.x, other.min.x) > tolerance &&
            arc_min(box.max.y, other.max.y) - arc_max(box.min.y, other.min.y) > tolerance)
            return i;
    }
    return index;
}

/* Checks what the field table cannot: that every room has a name, and that no point is inside two
 * rooms. */
static bool check_rooms(const struct arc_world_definition *level, struct arc_problem *problem) {
    struct arc_field_path list = {&(struct arc_field_path){NULL, "level", 0}, "rooms", 0};
    for (size_t i = 0; i < level->room_count; i++) {
        struct arc_field_path item = {&list, NULL, i};
        if (!level->rooms[i].name)
            return arc_fail_at(problem, ARC_MISSING, &(struct arc_field_path){&item, "name", 0},
                               "is required");
        size_t other = arc_room_find_overlap(level->rooms, i);
        if (other < i)
            return arc_fail_at(problem, ARC_CONFLICT, &item,
                               "(\"%.80s\") overlaps room %zu (\"%.80s\"); rooms may only touch",
                               level->rooms[i].name, other, level->rooms[other].name);
    }
    return true;
}

static bool check_definition(const struct arc_world_definition *level,
                             struct arc_problem *problem) {
    /* The lists of shapes are long, and check_list validates them faster than the field table. */
    struct arc_world_definition without_shapes = *level;
    without_shapes.solid_count = without_shapes.hazard_count = without_shapes.ladder_count = 0;
    return arc_fields_check(world_fields, &without_shapes,
                            &(struct arc_field_path){NULL, "level", 0}, problem) &&
           check_list("solids", level->solids, level->solid_count, true, problem) &&
           check_list("hazards", level->hazards, level->hazard_count, false, problem) &&
           check_list("ladders", level->ladders, level->ladder_count, false, problem) &&
           check_rooms(level, problem);
}

/* Returns the bounding box of `count` points, starting at index `first`. The index after the last
 * point means point 0. */
static struct arc_aabb box_of_points(const struct arc_solid *solid, size_t first, size_t count) {
    struct arc_aabb box = {solid->points[first], solid->points[first]};
    for (size_t i = first + 1; i < first + count; i++) {
        struct arc_vec2 point = solid->points[i < solid->point_count ? i : 0];
        box = arc_aabb_union(box, (struct arc_aabb){point, point});
    }
    return box;
}

struct arc_aabb arc_solid_aabb(const struct arc_solid *solid) {
    return solid->point_count ? box_of_points(solid, 0, solid->point_count)
                              : arc_rectangle_aabb(solid->rectangle);
}

/* Returns the sign of the polygon's area, as arc_aabb_item's `winding` holds it. */
static int8_t winding_of(const struct arc_solid *solid) {
    const struct arc_vec2 *points = solid->points;
    double area = 0;
    for (size_t i = 1; i + 1 < solid->point_count; i++)
        area += arc_cross(arc_sub(points[i], points[0]), arc_sub(points[i + 1], points[0]));
    return (int8_t)((area > 0) - (area < 0));
}

enum { EDGES_PER_PIECE = 4 };

/* Writes a solid's pieces to `pieces`, and returns the end of what it wrote. There is one piece for
 * every EDGES_PER_PIECE edges, and at most one more for the whole rectangle or the polygon's
 * interior. `piece` arrives with the solid's index and bounding box. */
static struct arc_aabb_item *split_into_pieces(const struct arc_solid *solid,
                                               struct arc_aabb_item piece,
                                               struct arc_aabb_item *pieces) {
    piece.kind = solid->point_count ? ARC_INSIDE : ARC_RECTANGLE;
    if (!solid->point_count || !(solid->open || solid->one_way))
        *pieces++ = piece;
    if (!solid->point_count)
        return pieces;
    piece.winding = winding_of(solid);
    piece.kind = ARC_EDGES;
    size_t edges = solid->point_count - solid->open;
    for (size_t first = 0; first < edges; first += EDGES_PER_PIECE) {
        piece.first_edge = (uint32_t)first;
        piece.edge_count =
            (uint8_t)(edges - first < EDGES_PER_PIECE ? edges - first : EDGES_PER_PIECE);
        piece.box = arc_aabb_pad_for_rounding(box_of_points(solid, first, piece.edge_count + 1U));
        *pieces++ = piece;
    }
    return pieces;
}

bool arc_world_index(const struct arc_world_definition *definition, struct arc_world *world,
                     struct arc_problem *problem) {
    world->definition = *definition;
    size_t capacity = 0;
    for (size_t i = 0; i < definition->solid_count; i++)
        capacity += 1 + (definition->solids[i].point_count + EDGES_PER_PIECE - 1) / EDGES_PER_PIECE;
    if (!capacity)
        return true;

    struct arc_aabb_item *end = world->tree.pieces = malloc(capacity * sizeof *end);
    if (!end)
        return arc_fail_memory(problem);
    for (size_t i = 0; i < definition->solid_count; i++) {
        struct arc_aabb box = arc_solid_aabb(&definition->solids[i]);
        world->extent = i ? arc_aabb_union(world->extent, box) : box;
        if (definition->solids[i].one_way)
            *(arc_is_gate(definition->solids[i].one_way) ? &world->has_gates
                                                         : &world->has_one_ways) = true;
        end = split_into_pieces(
            &definition->solids[i],
            (struct arc_aabb_item){.box = arc_aabb_pad_for_rounding(box), .solid = (uint32_t)i},
            end);
    }
    return arc_aabb_tree_build(&world->tree, (size_t)(end - world->tree.pieces)) ||
           arc_fail_memory(problem);
}

/* Allocates a world that has `shapes` as its solids. Leaves `*world` unchanged if `count` is 0. */
static bool build_shape_world(const struct arc_solid *shapes, size_t count,
                              struct arc_world **world, struct arc_problem *problem) {
    if (!count)
        return true;
    struct arc_world_definition definition = arc_world_defaults();
    definition.solids = shapes;
    definition.solid_count = count;
    *world = calloc(1, sizeof **world);
    return *world ? arc_world_index(&definition, *world, problem) : arc_fail_memory(problem);
}

bool arc_world_build(const struct arc_world_definition *definition, struct arc_world *world,
                     struct arc_problem *problem) {
    return check_definition(definition, problem) && arc_world_index(definition, world, problem) &&
           build_shape_world(definition->hazards, definition->hazard_count, &world->hazards,
                             problem) &&
           build_shape_world(definition->ladders, definition->ladder_count, &world->ladders,
                             problem);
}

static void free_shape_world(struct arc_world *world) {
    if (world)
        arc_aabb_tree_free(&world->tree);
    free(world);
}

void arc_world_free(struct arc_world *world) {
    free_shape_world(world->hazards);
    free_shape_world(world->ladders);
    arc_aabb_tree_free(&world->tree);
    *world = (struct arc_world){0};
}
