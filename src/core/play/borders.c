#include "core/play/borders.h"

#include "core/base/array.h"
#include "core/play/collider.h"

/* In skins: the thickness of a deadly border, so that a ray can enter it. */
enum { DEADLY_THICKNESS = 8 };

/* A stretch along one side of a room. */
struct stretch {
    double min, max;
};

struct tracer {
    struct arc_playfield *field;
    struct arc_budget *budget;
    struct arc_aabb *rooms;
    struct stretch *shared; /* room for one stretch for each room, and one more */
    size_t room_count, capacity;
    struct arc_aabb open_top; /* the stretch of a room's top whose solids are being extended */
    bool is_out_of_memory;
};

static void add_border(struct tracer *tracer, struct arc_border border) {
    struct arc_playfield *field = tracer->field;
    struct arc_border *borders =
        arc_array_grow(field->borders, field->border_count, &tracer->capacity, sizeof *borders);
    tracer->is_out_of_memory |= !borders;
    if (!borders)
        return;
    field->borders = borders;
    borders[field->border_count++] = border;
}

/* Returns the height at which the first room above a box begins, or far above all of them. */
static double height_of_next_room(const struct tracer *tracer, struct arc_aabb box) {
    double skin = tracer->field->skin;
    double height = ARC_MAX_MAGNITUDE + tracer->field->bounds.max.y;
    size_t *tests = &tracer->budget->collision_tests;
    *tests -= *tests > tracer->room_count ? tracer->room_count : *tests;
    for (size_t i = 0; i < tracer->room_count; i++) {
        struct arc_aabb room = tracer->rooms[i];
        if (room.min.y >= box.max.y - skin && room.min.x < box.max.x - skin &&
            room.max.x > box.min.x + skin)
            height = arc_min(height, room.min.y);
    }
    return height;
}

/* If the box of `border` touches the open top, this adds the column that stands on it. */
static void add_column(struct tracer *tracer, struct arc_border border) {
    struct arc_aabb top = tracer->open_top;
    struct arc_aabb box = border.box;
    double skin = tracer->field->skin;
    if (box.max.y < top.max.y - skin || box.min.y > top.max.y + skin ||
        box.max.x <= top.min.x + skin || box.min.x >= top.max.x - skin)
        return;
    border.box = (struct arc_aabb){{arc_max(box.min.x, top.min.x), top.max.y},
                                   {arc_min(box.max.x, top.max.x), top.max.y}};
    border.box.max.y = height_of_next_room(tracer, border.box);
    add_border(tracer, border);
}

/* Extends a solid, or a left or right gate, that touches an open top, as in a single room. */
static void extend_solid(const struct arc_collider *collider, void *context) {
    struct tracer *tracer = context;
    struct arc_body body = tracer->field->body;
    struct arc_aabb grown = collider->box;
    struct arc_border border = {.box = {{grown.min.x + body.width / 2, grown.min.y + body.height},
                                        {grown.max.x - body.width / 2, grown.max.y}}};
    struct arc_aabb *box = &border.box;
    if (collider->kind == ARC_LEFT_GATE_COLLIDER) {
        border.gate = ARC_PASS_LEFT;
        box->max.x = box->min.x;
    } else if (collider->kind == ARC_RIGHT_GATE_COLLIDER) {
        border.gate = ARC_PASS_RIGHT;
        box->min.x = box->max.x;
    } else if (collider->kind != ARC_SOLID_COLLIDER || collider->index == ARC_EDGE_INDEX) {
        return;
    } else if (collider->normal.y != 0) {
        box->min.x = box->max.x = collider->normal.x < 0 ? box->max.x : box->min.x;
    }
    add_column(tracer, border);
}

static void extend_doors(struct tracer *tracer) {
    const struct arc_playfield *field = tracer->field;
    size_t *tests = &tracer->budget->collision_tests;
    *tests -= *tests > field->door_count ? field->door_count : *tests;
    for (uint32_t i = 0; i < field->door_count; i++)
        add_column(tracer, (struct arc_border){.box = field->doors[i].box, .door = i + 1});
}

/* Adds what a stretch of one side of a room does. `line` is that stretch. */
static void add_stretch(struct tracer *tracer, enum arc_edge side, struct arc_aabb line) {
    const struct arc_playfield *field = tracer->field;
    if (field->edges[side] == ARC_WALL_EDGE) {
        add_border(tracer, (struct arc_border){.box = line});
    } else if (field->edges[side] == ARC_DEATH_EDGE) {
        double thickness = DEADLY_THICKNESS * field->skin;
        line.min.x -= side == ARC_LEFT_EDGE ? thickness : 0;
        line.max.x += side == ARC_RIGHT_EDGE ? thickness : 0;
        line.min.y -= side == ARC_BOTTOM_EDGE ? thickness : 0;
        line.max.y += side == ARC_TOP_EDGE ? thickness : 0;
        add_border(tracer, (struct arc_border){.box = line, .is_deadly = true});
    } else if (side == ARC_TOP_EDGE) {
        tracer->open_top = line;
        /* A body that is above the room stays over it, unless its sides are open too. */
        for (enum arc_edge edge = ARC_LEFT_EDGE; edge <= ARC_RIGHT_EDGE; edge++) {
            struct arc_aabb wall = line;
            wall.min.x = wall.max.x = edge == ARC_LEFT_EDGE ? line.min.x : line.max.x;
            wall.max.y = height_of_next_room(tracer, line);
            struct arc_vec2 beyond = {wall.min.x + (edge == ARC_LEFT_EDGE ? -4 : 4) * field->skin,
                                      line.min.y - 4 * field->skin};
            if (field->edges[edge] == ARC_WALL_EDGE && !arc_playfield_contains(field, beyond))
                add_border(tracer, (struct arc_border){.box = wall});
        }
        arc_colliders_search(field, ARC_BLOCKING_LAYER,
                             arc_padded_aabb(line.min, line.max, field->skin), tracer->budget,
                             extend_solid, tracer);
        extend_doors(tracer);
    }
}

static int compare_stretches(const void *first, const void *second) {
    double a = ((const struct stretch *)first)->min;
    double b = ((const struct stretch *)second)->min;
    return (a > b) - (a < b);
}

static struct stretch stretch_of(struct arc_aabb box, bool is_upright) {
    return is_upright ? (struct stretch){box.min.y, box.max.y}
                      : (struct stretch){box.min.x, box.max.x};
}

/* Finds the stretches of one side of a room that no other room lies beyond. */
static void trace_side(struct tracer *tracer, struct arc_aabb room, enum arc_edge side) {
    bool is_upright = side == ARC_LEFT_EDGE || side == ARC_RIGHT_EDGE;
    bool is_low = side == ARC_LEFT_EDGE || side == ARC_BOTTOM_EDGE;
    double skin = tracer->field->skin;
    struct stretch across = stretch_of(room, !is_upright);
    struct stretch whole = stretch_of(room, is_upright);
    double at = is_low ? across.min : across.max;
    double beyond = at + (is_low ? -4 : 4) * skin;
    size_t count = 0;
    for (size_t i = 0; i < tracer->room_count; i++) {
        struct stretch other = stretch_of(tracer->rooms[i], !is_upright);
        if (other.min < beyond && other.max > beyond)
            tracer->shared[count++] = stretch_of(tracer->rooms[i], is_upright);
    }
    tracer->shared[count++] = (struct stretch){whole.max, INFINITY};
    qsort(tracer->shared, count, sizeof *tracer->shared, compare_stretches);
    for (size_t i = 0; i < count && whole.min < whole.max; i++) {
        double end = arc_min(tracer->shared[i].min, whole.max);
        if (end - whole.min > skin)
            add_stretch(tracer, side,
                        is_upright ? (struct arc_aabb){{at, whole.min}, {at, end}}
                                   : (struct arc_aabb){{whole.min, at}, {end, at}});
        whole.min = arc_max(whole.min, tracer->shared[i].max);
    }
}

bool arc_borders_find(struct arc_playfield *field, struct arc_budget *budget,
                      struct arc_problem *problem) {
    const struct arc_world_definition *level = &field->world->definition;
    size_t count = level->room_count;
    if (count < 2 || !field->has_bounds)
        return true;
    struct tracer tracer = {field, budget, malloc(count * sizeof *tracer.rooms),
                            malloc((count + 1) * sizeof *tracer.shared), .room_count = count};
    tracer.is_out_of_memory = !tracer.rooms || !tracer.shared;
    for (size_t i = 0; i < count && !tracer.is_out_of_memory; i++)
        tracer.rooms[i] = arc_axes_local_aabb(field->axes, arc_rectangle_aabb(level->rooms[i].box));
    for (size_t i = 0; i < count && !tracer.is_out_of_memory && budget->collision_tests; i++)
        for (enum arc_edge side = 0; side < ARC_EDGE_COUNT; side++)
            trace_side(&tracer, tracer.rooms[i], side);
    free(tracer.rooms);
    free(tracer.shared);
    struct arc_scene scene = arc_playfield_scene(field, budget);
    return tracer.is_out_of_memory ? arc_fail_memory(problem)
                                   : arc_scene_check_budget(&scene, problem);
}
