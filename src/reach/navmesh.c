/* Builds the mesh from the simulator's own colliders. Each collider's top is cut to the parts where
 * the body fits and is safe, and the parts that meet are chained into floors. */
#include "reach/navmesh.h"

/* In skins. Ends of floors that are this close count as the same point. */
enum { JOIN_DISTANCE = 4 };

/* In skins: how far behind its blocking face a gate parts a floor or a ladder. A body that the gate
 * has stopped is then clearly in the section on its own side. */
enum { GATE_CUT_DEPTH = 6 * JOIN_DISTANCE };

/* The memory that a tree takes for each box, beyond the box's own item. */
enum { TREE_BYTES = 48 };

/* A range along one axis, or along a line. */
struct interval {
    double min, max;
    bool is_slanted; /* It is covered by a slanted collider. */
};

typedef ARC_LIST_OF(struct interval) interval_list;

struct builder {
    struct arc_navmesh *mesh;
    struct arc_search *search;
    const struct arc_playfield *field;
    struct arc_aabb extent;
    /* The line that is being cut. Its direction has a length of 1 along x, or else along y, and
     * intervals are measured along that axis. */
    struct arc_vec2 from, to, direction;
    interval_list covered, hazards;
    interval_list cuts;  /* Each is a point at which a door or a gate parts the line. */
    uint32_t door;       /* the one whose top is being cut, or ARC_NONE */
    bool starts_section; /* The next segment lies beyond a door or a gate. */
    /* The parts of tops. Until they are chained, `section` is ARC_NONE. */
    ARC_LIST_OF(struct arc_floor_segment) parts;
    struct arc_aabb_tree part_tree;
};

static int compare_intervals(const void *a, const void *b) {
    return arc_order(((const struct interval *)a)->min, ((const struct interval *)b)->min);
}

/* Adds the interval over which the line is inside the collider, if there is one. */
static void cover(struct builder *builder, const struct arc_collider *collider) {
    double skin = builder->field->skin;
    struct arc_ray_hit ahead = arc_collider_cast(collider, builder->from, builder->direction, skin);
    if (ahead.enter >= ahead.exit)
        return;
    struct arc_ray_hit back =
        arc_collider_cast(collider, builder->to, arc_scale(builder->direction, -1), skin);
    bool is_upright = builder->direction.x == 0;
    double min = (is_upright ? builder->from.y : builder->from.x) + ahead.contact;
    double max = (is_upright ? builder->to.y : builder->to.x) - back.contact;
    (void)ARC_PUSH(builder->search, builder->covered,
                   (struct interval){min, max, collider->normal.y != 0});
}

static void cover_by_obstacle(const struct arc_collider *collider, void *context) {
    struct builder *builder = context;
    struct arc_body body = builder->field->body;
    /* Doors that stand on one another and open together have only one top. */
    const struct arc_door *doors = builder->field->doors;
    bool is_twin = collider->kind == ARC_DOOR_COLLIDER && builder->door != ARC_NONE &&
                   doors[collider->index].door_keys == doors[builder->door].door_keys &&
                   doors[collider->index].count == doors[builder->door].count;
    if (collider->kind == ARC_SOLID_COLLIDER || collider->kind == ARC_HAZARD_COLLIDER || is_twin)
        cover(builder, collider);
    if (collider->kind == ARC_HAZARD_COLLIDER && collider->index != ARC_DEADLY_BORDER_INDEX &&
        collider->normal.y == 0 &&
        collider->box.min.y + body.height <= builder->from.y + builder->field->skin)
        (void)ARC_PUSH(builder->search, builder->hazards,
                       (struct interval){collider->box.min.x + body.width / 2,
                                         collider->box.max.x - body.width / 2, false});
}

static void cover_by_trigger(const struct arc_collider *collider, void *context) {
    struct builder *builder = context;
    if (collider->kind != ARC_TRIGGER_COLLIDER)
        return;
    enum arc_trigger_kind kind = builder->field->triggers[collider->index].kind;
    if (kind == ARC_EXIT_TRIGGER ? !builder->search->simulator.can_pass_exit
                                 : kind != ARC_GOAL_TRIGGER)
        cover(builder, collider);
}

static void cut_at_door(const struct arc_collider *collider, void *context) {
    struct builder *builder = context;
    if (collider->kind != ARC_DOOR_COLLIDER)
        return;
    struct arc_ray_hit hit =
        arc_collider_cast(collider, builder->from, builder->direction, builder->field->skin);
    struct arc_vec2 middle = arc_scale(arc_add(collider->box.min, collider->box.max), 0.5);
    double at = builder->direction.x == 0 ? middle.y : middle.x;
    if (hit.enter < hit.exit)
        (void)ARC_PUSH(builder->search, builder->cuts, (struct interval){at, at, false});
}

/* Cuts the line just behind the point at which it crosses a gate's blocking face. */
static void cut_at_gate(const struct arc_collider *collider, void *context) {
    struct builder *builder = context;
    if (!arc_collider_is_gate(collider))
        return;
    struct arc_vec2 normal = arc_gate_normal(collider);
    double rate = arc_dot(normal, builder->direction);
    if (rate == 0)
        return;
    double skin = builder->field->skin;
    struct arc_ray_hit hit = arc_collider_cast(collider, builder->from, builder->direction, skin);
    struct arc_vec2 on_face = collider->box.min;
    on_face.x = normal.x > 0 ? collider->box.max.x : on_face.x;
    double gap = arc_dot(normal, arc_sub(builder->from, on_face));
    double at = (builder->direction.x == 0 ? builder->from.y : builder->from.x) - gap / rate -
                copysign(GATE_CUT_DEPTH * skin, rate);
    if (hit.enter < hit.exit)
        (void)ARC_PUSH(builder->search, builder->cuts, (struct interval){at, at, false});
}

static void search_along_line(struct builder *builder, enum arc_collider_layer layer,
                              arc_collider_visitor *visit) {
    arc_colliders_search(builder->field, layer,
                         arc_padded_aabb(builder->from, builder->to, builder->field->skin),
                         &builder->search->budget, visit, builder);
}

static void set_line(struct builder *builder, struct arc_vec2 from, struct arc_vec2 to) {
    builder->from = from;
    builder->to = to;
    builder->direction = from.x == to.x ? (struct arc_vec2){0, 1}
                                        : (struct arc_vec2){1, (to.y - from.y) / (to.x - from.x)};
    builder->covered.count = builder->hazards.count = 0;
}

/* Finds where doors and gates divide the present line. */
static void find_cuts(struct builder *builder) {
    builder->cuts.count = 0;
    if (builder->field->door_count && builder->door == ARC_NONE)
        search_along_line(builder, ARC_BLOCKING_LAYER, cut_at_door);
    if (builder->field->world->has_gates)
        search_along_line(builder, ARC_BLOCKING_LAYER, cut_at_gate);
    ARC_SORT(builder->cuts, compare_intervals);
}

/* Finds where on a line the body would overlap a solid or a hazard. */
static void find_obstacles(struct builder *builder, struct arc_vec2 from, struct arc_vec2 to) {
    set_line(builder, from, to);
    search_along_line(builder, ARC_BLOCKING_LAYER, cover_by_obstacle);
    if (builder->field->world->hazards || builder->field->border_count)
        search_along_line(builder, ARC_SENSING_LAYER, cover_by_obstacle);
}

/* Covers the parts of a level top where all that the body would stand on is under hazards. */
static void cover_flush_hazards(struct builder *builder) {
    double half_width = builder->field->body.width / 2;
    double skin = builder->field->skin;
    ARC_SORT(builder->hazards, compare_intervals);
    for (uint32_t i = 0; i < builder->hazards.count;) {
        struct interval hazard = builder->hazards.items[i++];
        for (; i < builder->hazards.count && builder->hazards.items[i].min <= hazard.max + skin;
             i++)
            hazard.max = arc_max(hazard.max, builder->hazards.items[i].max);
        bool covers_left_end = hazard.min <= builder->from.x + half_width + skin;
        bool covers_right_end = hazard.max >= builder->to.x - half_width - skin;
        struct interval unsafe = {covers_left_end ? builder->from.x : hazard.min + half_width,
                                  covers_right_end ? builder->to.x : hazard.max - half_width, true};
        if (unsafe.min < unsafe.max)
            (void)ARC_PUSH(builder->search, builder->covered, unsafe);
    }
}

static bool is_in_polygon(struct builder *builder, struct arc_vec2 feet) {
    struct arc_scene solids = arc_playfield_scene(builder->field, &builder->search->budget);
    struct arc_scene hazards = solids;
    hazards.world = solids.world->hazards;
    bool is_inside =
        (builder->field->has_slopes && arc_scene_polygon_around(&solids, feet) != ARC_NO_SOLID) ||
        (builder->field->has_polygon_hazards &&
         arc_scene_polygon_around(&hazards, feet) != ARC_NO_SOLID);
    return arc_search_check_scene(builder->search, &solids) &&
           arc_search_check_scene(builder->search, &hazards) && is_inside;
}

static struct arc_vec2 point_on_line(const struct builder *builder, double x) {
    if (x == builder->to.x)
        return builder->to;
    return (struct arc_vec2){x, builder->from.y + builder->direction.y * (x - builder->from.x)};
}

static void keep_part(struct builder *builder, double left, double right) {
    const struct arc_playfield *field = builder->field;
    struct arc_vec2 middle = point_on_line(builder, (left + right) / 2);
    for (enum arc_edge edge = 0; edge < ARC_EDGE_COUNT; edge++)
        if (edge >= ARC_TOP_EDGE && field->edges[edge] >= ARC_DEATH_EDGE &&
            builder->direction.y == 0 && arc_playfield_is_beyond(field, edge, middle))
            return;
    if (is_in_polygon(builder, middle))
        return;
    struct arc_aabb box =
        arc_aabb_around(point_on_line(builder, left), point_on_line(builder, right));
    (void)ARC_PUSH(builder->search, builder->parts,
                   (struct arc_floor_segment){box, ARC_NONE, builder->direction.y > 0, false});
}

/* Keeps the parts of one face of a collider on which the body can stand. */
static void cut_face(struct builder *builder, struct arc_vec2 from, struct arc_vec2 to) {
    double join = JOIN_DISTANCE * builder->field->skin;
    if (to.x - from.x <= join)
        return;
    find_obstacles(builder, from, to);
    if (from.y == to.y)
        cover_flush_hazards(builder);
    ARC_SORT(builder->covered, compare_intervals);
    struct interval before = {-INFINITY, from.x, true};
    for (uint32_t i = 0; i < builder->covered.count && before.max < to.x; i++) {
        struct interval next = builder->covered.items[i];
        double right = arc_min(next.min, to.x);
        /* A slot of exactly the body's width has a floor that is a single point. */
        bool is_slot = from.y == to.y && !before.is_slanted && !next.is_slanted &&
                       right >= before.max - join / 4 && right > from.x + join &&
                       right < to.x - join;
        if (right - before.max > join || is_slot)
            keep_part(builder, before.max, arc_max(before.max, right));
        before = next.max > before.max ? next : before;
    }
    if (to.x - before.max > join)
        keep_part(builder, before.max, to.x);
}

static void cut_top(const struct arc_collider *collider, void *context) {
    struct builder *builder = context;
    double top = collider->box.max.y;
    bool is_wanted = builder->door == ARC_NONE
                         ? arc_collider_has_floor(collider)
                         : collider->kind == ARC_DOOR_COLLIDER && collider->index == builder->door;
    /* What goes on upward for ever has no top. */
    if (!is_wanted || top > builder->extent.max.y)
        return;
    double left = arc_max(collider->box.min.x, builder->extent.min.x);
    double right = arc_min(collider->box.max.x, builder->extent.max.x);
    if (collider->normal.y != 0) {
        bool rises = collider->normal.x < 0;
        struct arc_vec2 crest = {arc_collider_crest(collider), top};
        if (crest.x < left || crest.x > right) {
            crest.x = arc_clamp(crest.x, left, right);
            crest.y = arc_collider_top(collider, crest.x);
        }
        double low_x = rises ? left : right;
        struct arc_vec2 low = {low_x, arc_collider_top(collider, low_x)};
        if (arc_normal_kind(collider->normal) == ARC_FLOOR)
            cut_face(builder, rises ? low : crest, rises ? crest : low);
        *(rises ? &left : &right) = crest.x;
    }
    cut_face(builder, (struct arc_vec2){left, top}, (struct arc_vec2){right, top});
}

static bool build_tree(struct arc_search *search, struct arc_aabb_tree *tree,
                       const struct arc_floor_segment *segments, uint32_t count) {
    if (!count)
        return !search->has_failed;
    tree->pieces = arc_search_allocate(search, count, sizeof *tree->pieces);
    if (!tree->pieces)
        return false;
    search->bytes += (size_t)TREE_BYTES * count;
    for (uint32_t i = 0; i < count; i++)
        tree->pieces[i] = (struct arc_aabb_item){.box = segments[i].box, .solid = i};
    if (arc_aabb_tree_build(tree, count))
        return arc_search_spend(search, 64 * (size_t)count);
    arc_search_give_up(search);
    return arc_fail_memory(search->problem);
}

static int compare_parts(const void *first, const void *second) {
    const struct arc_floor_segment *a = first;
    const struct arc_floor_segment *b = second;
    if (a->box.min.x != b->box.min.x)
        return arc_order(a->box.min.x, b->box.min.x);
    return arc_order(arc_floor_left(a).y, arc_floor_left(b).y);
}

static bool is_on_line(const struct arc_floor_segment *floor, struct arc_vec2 point,
                       double tolerance) {
    return fabs(arc_floor_y(floor, point.x) - point.y) <= tolerance;
}

/* Extends a segment by the parts that lie on its line and touch it. Returns the part that goes on
 * highest from its right end, or NULL. */
static struct arc_floor_segment *extend(struct builder *builder, struct arc_floor_segment *floor) {
    double join = JOIN_DISTANCE * builder->field->skin;
    struct arc_floor_segment *next = NULL;
    struct arc_aabb added = floor->box;
    do {
        struct arc_vec2 end = arc_floor_right(floor);
        struct arc_aabb_tree_search found;
        arc_aabb_tree_search(&found, &builder->part_tree, arc_aabb_inflate(added, join), added.min);
        next = NULL;
        for (uint32_t i; (i = arc_navmesh_next(builder->search, &found)) != ARC_NONE;) {
            struct arc_floor_segment *part = &builder->parts.items[i];
            struct arc_vec2 left = arc_floor_left(part);
            struct arc_vec2 right = arc_floor_right(part);
            if (part->section != ARC_NONE || left.x < floor->box.min.x - join ||
                !is_on_line(floor, left, join))
                continue;
            if (is_on_line(floor, right, join)) {
                part->section = 0;
                right.y = floor->box.min.y == floor->box.max.y ? end.y : right.y;
                if (right.x > floor->box.max.x)
                    floor->box = arc_aabb_around(arc_floor_left(floor), right);
            } else if (fabs(left.x - end.x) <= join &&
                       (!next || arc_floor_gradient(part) > arc_floor_gradient(next))) {
                next = part;
            }
        }
        added = arc_aabb_around(end, arc_floor_right(floor));
    } while (added.max.x > added.min.x);
    return next;
}

/* Adds the part of a floor between two x to the newest surface. It starts a section if it is that
 * surface's first part, if it enters or leaves a trigger, or if it lies beyond a door or a gate. */
static void add_piece(struct builder *builder, const struct arc_floor_segment *floor, double left,
                      double right, bool is_in_trigger) {
    struct arc_navmesh *mesh = builder->mesh;
    struct arc_surface *surface = &mesh->surfaces.items[mesh->surfaces.count - 1];
    struct arc_vec2 end = right == floor->box.max.x
                              ? arc_floor_right(floor)
                              : (struct arc_vec2){right, arc_floor_y(floor, right)};
    struct arc_aabb box = arc_aabb_around((struct arc_vec2){left, arc_floor_y(floor, left)}, end);
    bool starts_section = builder->starts_section;
    builder->starts_section = false;
    if ((!surface->segments.count || starts_section ||
         mesh->sections.items[mesh->sections.count - 1].is_in_trigger != is_in_trigger) &&
        !ARC_PUSH(builder->search, mesh->sections,
                  (struct arc_section){box,
                                       {mesh->segments.count, 0},
                                       mesh->surfaces.count - 1,
                                       .is_in_trigger = is_in_trigger,
                                       .door = builder->door}))
        return;
    if (!ARC_PUSH(builder->search, mesh->segments,
                  (struct arc_floor_segment){box, mesh->sections.count - 1, floor->rises,
                                             right != floor->box.max.x}))
        return;
    struct arc_section *section = &mesh->sections.items[mesh->sections.count - 1];
    section->box = arc_aabb_union(section->box, box);
    section->segments.count++;
    surface->segments.count++;
}

/* Does the same, with a new section beyond each door and gate. */
static void add_segment(struct builder *builder, const struct arc_floor_segment *floor, double left,
                        double right, bool is_in_trigger) {
    for (uint32_t i = 0; i < builder->cuts.count && !is_in_trigger; i++) {
        double x = builder->cuts.items[i].min;
        if (x < left || x >= right)
            continue;
        if (x > left)
            add_piece(builder, floor, left, x, false);
        builder->starts_section = true;
        left = x;
    }
    add_piece(builder, floor, left, right, is_in_trigger);
}

static void add_floor(struct builder *builder, const struct arc_floor_segment *floor) {
    double left = floor->box.min.x;
    double right = floor->box.max.x;
    set_line(builder, arc_floor_left(floor), arc_floor_right(floor));
    find_cuts(builder);
    if (builder->field->trigger_count > builder->search->collectable_count && left < right) {
        search_along_line(builder, ARC_SENSING_LAYER, cover_by_trigger);
        ARC_SORT(builder->covered, compare_intervals);
    }
    for (uint32_t i = 0; i < builder->covered.count; i++) {
        double enter = arc_max(builder->covered.items[i].min, left);
        double leave = arc_min(builder->covered.items[i].max, right);
        double join = JOIN_DISTANCE * builder->field->skin;
        if (enter >= leave)
            continue;
        enter = enter - left < join ? left : enter;
        leave = right - leave < join ? right : leave;
        if (enter > left)
            add_segment(builder, floor, left, enter, false);
        add_segment(builder, floor, enter, leave, true);
        left = leave;
    }
    if (left < right || floor->box.min.x == right)
        add_segment(builder, floor, left, right, false);
}

/* Returns whether a wall keeps a body from walking past this end of a floor. */
static bool has_wall(struct builder *builder, struct arc_vec2 end, double side) {
    struct arc_kinematic_body body = {&builder->search->simulator.solids, end, false, NULL, NULL};
    struct arc_contacts contacts = {.on_floor = true};
    double reach = 4 * JOIN_DISTANCE * builder->field->skin;
    arc_kinematic_move(&body, (struct arc_vec2){side * reach, 0}, &contacts);
    return side < 0 ? contacts.on_left_wall : contacts.on_right_wall;
}

static void chain_floor(struct builder *builder, struct arc_floor_segment *part) {
    struct arc_navmesh *mesh = builder->mesh;
    uint32_t first = mesh->segments.count;
    if (!ARC_PUSH(builder->search, mesh->surfaces, (struct arc_surface){{first, 0}, false}))
        return;
    while (part) {
        part->section = 0;
        struct arc_floor_segment floor = *part;
        part = extend(builder, &floor);
        add_floor(builder, &floor);
    }
    /* Only a character that slides needs to know where it may run into a wall instead of braking.
     */
    if (builder->search->has_failed || isinf(builder->search->character->acceleration))
        return;
    const struct arc_floor_segment *left = &mesh->segments.items[first];
    const struct arc_floor_segment *right = &mesh->segments.items[mesh->segments.count - 1];
    mesh->sections.items[left->section].has_left_wall = has_wall(builder, arc_floor_left(left), -1);
    mesh->sections.items[right->section].has_right_wall =
        has_wall(builder, arc_floor_right(right), 1);
}

/* Finds the floors in a box: the level's own, or else the top of the builder's door. */
static void find_floors(struct builder *builder, struct arc_aabb box) {
    struct arc_search *search = builder->search;
    arc_colliders_search(builder->field, ARC_BLOCKING_LAYER, box, &search->budget, cut_top,
                         builder);
    ARC_SORT(builder->parts, compare_parts);
    size_t bytes = search->bytes;
    build_tree(search, &builder->part_tree, builder->parts.items, builder->parts.count);
    bytes = search->bytes - bytes;
    for (uint32_t i = 0; i < builder->parts.count && !search->has_failed; i++)
        if (builder->parts.items[i].section == ARC_NONE)
            chain_floor(builder, &builder->parts.items[i]);
    arc_aabb_tree_free(&builder->part_tree);
    search->bytes -= bytes;
    ARC_RELEASE(search, builder->parts);
}

/* Returns the box in which the feet hold a ladder. Of a shape that is not an upright rectangle or
 * line, that is only the lowest stretch of the upright line through its middle. */
static struct arc_aabb ladder_box(const struct arc_playfield *field,
                                  const struct arc_solid *ladder) {
    struct arc_aabb box = arc_solid_aabb(ladder);
    struct arc_vec2 size = arc_sub(box.max, box.min);
    double area = 0;
    double crossings[2] = {INFINITY, INFINITY};
    for (size_t i = 0; i < ladder->point_count; i++) {
        struct arc_vec2 a = arc_sub(ladder->points[i], box.min);
        struct arc_vec2 b = arc_sub(ladder->points[(i + 1) % ladder->point_count], box.min);
        area += arc_cross(a, b) / 2;
        if ((a.x > size.x / 2) != (b.x > size.x / 2)) {
            double y = box.min.y + a.y + (b.y - a.y) * (size.x / 2 - a.x) / (b.x - a.x);
            crossings[1] = arc_min(crossings[1], arc_max(crossings[0], y));
            crossings[0] = arc_min(crossings[0], y);
        }
    }
    double middle = box.min.x + size.x / 2;
    double half_width = field->line_ladder_width / 2;
    if (arc_ladder_is_line(ladder) && size.x <= half_width) {
        box.min.x = box.max.x - half_width;
        box.max.x = box.max.x - size.x + half_width;
    } else if (ladder->point_count &&
               (ladder->open || !arc_close(fabs(area), size.x * size.y, ARC_INPUT_TOLERANCE))) {
        half_width = arc_min(half_width, size.x / 4);
        box = (struct arc_aabb){{middle - half_width, crossings[0]},
                                {middle + half_width, crossings[!ladder->open]}};
    }
    return arc_axes_local_aabb(field->axes, box);
}

static int compare_ladders(const void *first, const void *second) {
    const struct arc_aabb *a = first;
    const struct arc_aabb *b = second;
    return a->min.x != b->min.x   ? arc_order(a->min.x, b->min.x)
           : a->max.x != b->max.x ? arc_order(a->max.x, b->max.x)
                                  : arc_order(a->min.y, b->min.y);
}

static void add_ladder_surface(struct builder *builder, struct arc_aabb box, double climb_x) {
    struct arc_navmesh *mesh = builder->mesh;
    struct arc_range segments = {mesh->segments.count, 1};
    (void)(ARC_PUSH(builder->search, mesh->segments,
                    (struct arc_floor_segment){box, mesh->sections.count, true, false}) &&
           ARC_PUSH(builder->search, mesh->sections,
                    (struct arc_section){box, segments, mesh->surfaces.count, true,
                                         .door = ARC_NONE, .climb_x = climb_x}) &&
           ARC_PUSH(builder->search, mesh->surfaces, (struct arc_surface){segments, true}));
}

/* Returns how much of a ladder's height is free of solids and hazards along the line at `x`. With
 * `adds`, each free stretch becomes a surface. */
static double cut_ladder(struct builder *builder, struct arc_aabb box, double x, bool adds) {
    find_obstacles(builder, (struct arc_vec2){x, box.min.y}, (struct arc_vec2){x, box.max.y});
    find_cuts(builder);
    for (uint32_t i = 0; i < builder->cuts.count; i++)
        if (builder->cuts.items[i].min < box.max.y)
            (void)ARC_PUSH(builder->search, builder->covered, builder->cuts.items[i]);
    (void)ARC_PUSH(builder->search, builder->covered,
                   (struct interval){box.max.y, INFINITY, false});
    ARC_SORT(builder->covered, compare_intervals);
    double free_height = 0;
    double bottom = box.min.y;
    for (uint32_t i = 0; i < builder->covered.count; i++) {
        double top = builder->covered.items[i].min;
        if (top - bottom > JOIN_DISTANCE * builder->field->skin &&
            !is_in_polygon(builder, (struct arc_vec2){x, (bottom + top) / 2})) {
            free_height += top - bottom;
            if (adds)
                add_ladder_surface(builder,
                                   (struct arc_aabb){{box.min.x, bottom}, {box.max.x, top}}, x);
        }
        bottom = arc_max(bottom, builder->covered.items[i].max);
    }
    return free_height;
}

/* A ladder is climbed along its middle, unless a line nearer to one side is less obstructed. */
static void add_ladder(struct builder *builder, struct arc_aabb box) {
    static const double fractions[] = {0.5, 0.25, 0.75, 0.05, 0.95};
    double join = JOIN_DISTANCE * builder->field->skin;
    double best_x = box.min.x;
    double best = -INFINITY;
    for (size_t i = 0; i < ARC_COUNT(fractions) && best < box.max.y - box.min.y - join; i++) {
        double x = box.min.x + fractions[i] * (box.max.x - box.min.x);
        double free_height = cut_ladder(builder, box, x, false);
        best_x = free_height > best + join ? x : best_x;
        best = arc_max(best, free_height);
    }
    cut_ladder(builder, box, best_x, true);
}

/* Shapes of one width that stand on one another are one ladder. */
static void find_ladders(struct builder *builder) {
    const struct arc_world_definition *level = &builder->field->world->definition;
    ARC_LIST_OF(struct arc_aabb) boxes = {0};
    for (size_t i = 0; i < level->ladder_count; i++) {
        struct arc_aabb box = ladder_box(builder->field, &level->ladders[i]);
        if (isfinite(box.min.y) && isfinite(box.max.y))
            (void)ARC_PUSH(builder->search, boxes, box);
    }
    ARC_SORT(boxes, compare_ladders);
    for (uint32_t i = 0; i < boxes.count && !builder->search->has_failed;) {
        struct arc_aabb box = boxes.items[i++];
        for (; i < boxes.count && boxes.items[i].min.x == box.min.x &&
               boxes.items[i].max.x == box.max.x &&
               boxes.items[i].min.y <= box.max.y + builder->field->skin;
             i++)
            box = arc_aabb_union(box, boxes.items[i]);
        add_ladder(builder, box);
    }
    ARC_RELEASE(builder->search, boxes);
}

static double find_lowest(const struct arc_navmesh *mesh, const struct arc_playfield *field) {
    double lowest = field->edges[ARC_BOTTOM_EDGE] == ARC_EXIT_EDGE ? field->bounds.min.y : INFINITY;
    for (uint32_t i = 0; i < mesh->sections.count; i++)
        lowest = arc_min(lowest, mesh->sections.items[i].box.min.y);
    for (size_t i = 0; i < field->trigger_count; i++)
        lowest = arc_min(lowest, field->triggers[i].box.min.y - field->body.height);
    for (size_t i = 0; i < field->platform_count; i++)
        lowest = arc_min(lowest, field->platforms[i].track.min.y);
    bool has_side_exit = field->edges[ARC_LEFT_EDGE] == ARC_EXIT_EDGE ||
                         field->edges[ARC_RIGHT_EDGE] == ARC_EXIT_EDGE;
    return has_side_exit ? arc_min(lowest, field->bounds.min.y) : lowest;
}

/* Limits the walks on the floor that reaches furthest toward one side, if it goes on far beyond all
 * other floors and all triggers. */
static void limit_walks(struct arc_navmesh *mesh, const struct arc_search *search, double start_x,
                        double side) {
    enum { MAX_IDLE_FRAMES = 20000, SPARE_FRAMES = 2000 };
    const struct arc_playfield *field = search->field;
    struct arc_section *longest = NULL;
    double first = -INFINITY; /* These two are the furthest and the second furthest end. */
    double second = -INFINITY;
    for (uint32_t i = 0; i < mesh->sections.count; i++) {
        struct arc_section *section = &mesh->sections.items[i];
        double end = side > 0 ? section->box.max.x : -section->box.min.x;
        *(side > 0 ? &section->walk_right : &section->walk_left) = side * HUGE_VAL;
        longest = end > first ? section : longest;
        second = arc_max(second, arc_min(first, end));
        first = arc_max(first, end);
    }
    for (size_t i = 0; i < field->trigger_count; i++) {
        const struct arc_trigger *trigger = &field->triggers[i];
        second = arc_max(second, side > 0 ? trigger->box.max.x : -trigger->box.min.x);
        if (trigger->kind == ARC_PASSAGE_TRIGGER)
            second = arc_max(second, side * trigger->destination.x);
    }
    for (size_t i = 0; i < field->platform_count; i++)
        second = arc_max(second, side > 0 ? field->platforms[i].track.max.x
                                          : -field->platforms[i].track.min.x);
    second = arc_max(second, side * start_x);
    bool has_exit_edge = false;
    for (enum arc_edge edge = 0; edge < ARC_EDGE_COUNT; edge++)
        has_exit_edge |= field->edges[edge] == ARC_EXIT_EDGE;
    double spare = SPARE_FRAMES * search->run_step +
                   arc_search_braking_distance(search, search->character->run_speed);
    if (longest && !has_exit_edge && first - second > spare + MAX_IDLE_FRAMES * search->run_step)
        *(side > 0 ? &longest->walk_right : &longest->walk_left) = side * (second + spare);
}

bool arc_navmesh_build(struct arc_navmesh *mesh, struct arc_search *search, double start_x) {
    const struct arc_playfield *field = search->field;
    struct arc_aabb extent = arc_axes_local_aabb(field->axes, field->world->extent);
    mesh->underside = field->has_bounds ? -INFINITY : extent.min.y;
    if (field->has_bounds)
        extent = arc_aabb_union(extent, field->bounds);
    for (size_t i = 0; i < field->door_count; i++)
        extent = arc_aabb_union(extent, field->doors[i].box);
    struct builder builder = {mesh, search, field,
                              .extent = arc_aabb_inflate(extent, field->body.width),
                              .door = ARC_NONE};
    arc_simulator_set_fixtures(&search->simulator, &(struct arc_player){.door_keys = UINT64_MAX});
    /* A floor ends where the body would die. */
    if (field->edges[ARC_LEFT_EDGE] == ARC_DEATH_EDGE)
        builder.extent.min.x = field->bounds.min.x;
    if (field->edges[ARC_RIGHT_EDGE] == ARC_DEATH_EDGE)
        builder.extent.max.x = field->bounds.max.x;
    find_floors(&builder, builder.extent);
    find_ladders(&builder);
    /* These come last, so that a body which stands on both a floor and a door is on the floor. */
    for (builder.door = 0; builder.door < field->door_count && !search->has_failed; builder.door++)
        find_floors(&builder, field->doors[builder.door].box);
    ARC_RELEASE(search, builder.cuts);
    ARC_RELEASE(search, builder.covered);
    ARC_RELEASE(search, builder.hazards);
    limit_walks(mesh, search, start_x, -1);
    limit_walks(mesh, search, start_x, 1);
    mesh->lowest = find_lowest(mesh, field) - JOIN_DISTANCE * field->skin;
    return build_tree(search, &mesh->tree, mesh->segments.items, mesh->segments.count) &&
           arc_search_spend(search, 0);
}

void arc_navmesh_free(struct arc_navmesh *mesh) {
    free(mesh->segments.items);
    free(mesh->sections.items);
    free(mesh->surfaces.items);
    arc_aabb_tree_free(&mesh->tree);
}

uint32_t arc_navmesh_section_at(const struct arc_navmesh *mesh, struct arc_search *search,
                                struct arc_vec2 feet, bool wants_ladder) {
    double tolerance = 2 * JOIN_DISTANCE * search->field->skin;
    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(&found, &mesh->tree, arc_padded_aabb(feet, feet, tolerance), feet);
    uint32_t best = ARC_NONE;
    for (uint32_t i; (i = arc_navmesh_next(search, &found)) != ARC_NONE;) {
        const struct arc_floor_segment *segment = &mesh->segments.items[i];
        const struct arc_section *section = &mesh->sections.items[segment->section];
        if (section->is_ladder != wants_ladder ||
            !(wants_ladder || is_on_line(segment, feet, tolerance)))
            continue;
        /* A body on the border of a trigger is not yet in it. */
        bool best_is_in_trigger = best == ARC_NONE || mesh->sections.items[best].is_in_trigger;
        if (section->is_in_trigger == best_is_in_trigger ? segment->section < best
                                                         : best_is_in_trigger)
            best = segment->section;
    }
    return best;
}
