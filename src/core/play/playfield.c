#include "core/play/playfield.h"

#include <stdlib.h>

/* The skin as a fraction of the jump's height. A controller's constants have ten digits, so its
 * heights are within a tenth of this of the simulator's. */
#define SKIN_PER_HEIGHT 1e-8

/* In skins. The tip of a spike must still have a level top when a skin is taken off all around. */
enum { MIN_BODY_SIZE = 8 };

static bool has_polygons(const struct arc_solid *shapes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (shapes[i].point_count)
            return true;
    return false;
}

void arc_playfield_open(struct arc_playfield *field, const struct arc_world *world, double up,
                        const struct arc_character *character) {
    const struct arc_world_definition *level = &world->definition;
    struct arc_body body = character->body;
    double magnitude = arc_aabb_magnitude(world->extent) + body.width + body.height;
    double skin = arc_max(SKIN_PER_HEIGHT * character->rules.rise.height, ARC_ROUNDING * magnitude);
    *field = (struct arc_playfield){
        .world = world,
        .axes = {.up = up},
        .skin = skin,
        .body = {arc_max(body.width, MIN_BODY_SIZE * skin),
                 arc_max(body.height, MIN_BODY_SIZE * skin)},
        .real_body = body,
        .line_ladder_width = arc_max(body.width, character->rules.rise.height / 8),
        .has_bounds = arc_given(level->bounds.x),
        .edges = {ARC_OPEN_EDGE, ARC_OPEN_EDGE, ARC_OPEN_EDGE, ARC_OPEN_EDGE},
        .bottom = -INFINITY,
        .has_slopes = has_polygons(level->solids, level->solid_count),
        .has_polygon_hazards = has_polygons(level->hazards, level->hazard_count),
        .has_polygon_ladders = has_polygons(level->ladders, level->ladder_count),
    };
    if (!field->has_bounds)
        return;
    field->bounds = arc_axes_local_aabb(field->axes, arc_rectangle_aabb(level->bounds));
    field->edges[ARC_LEFT_EDGE] = field->edges[ARC_RIGHT_EDGE] = ARC_WALL_EDGE;
    field->edges[ARC_BOTTOM_EDGE] = ARC_DEATH_EDGE;
}

static double lowest_shape(const struct arc_playfield *field, const struct arc_world *shapes) {
    return shapes && shapes->definition.solid_count
               ? arc_axes_local_aabb(field->axes, shapes->extent).min.y
               : INFINITY;
}

/* Returns the height from which all of the character's jumps together cannot take its head back up
 * to the lowest thing in the level. */
static double find_bottom(const struct arc_playfield *field,
                          const struct arc_character *character) {
    const struct arc_world *world = field->world;
    double lowest =
        arc_min(lowest_shape(field, world),
                arc_min(lowest_shape(field, world->hazards), lowest_shape(field, world->ladders)));
    for (size_t i = 0; i < field->trigger_count; i++)
        lowest = arc_min(lowest, field->triggers[i].box.min.y);
    for (size_t i = 0; i < field->door_count; i++)
        lowest = arc_min(lowest, field->doors[i].box.min.y);
    for (size_t i = 0; i < field->platform_count; i++)
        lowest = arc_min(lowest, field->platforms[i].track.min.y);
    if (isinf(lowest))
        return -INFINITY;

    for (size_t i = 0; i < character->move_count; i++) {
        const struct arc_move *move = &character->moves[i];
        struct arc_height_curve curve;
        if (move->button == ARC_NO_BUTTON)
            continue;
        arc_move_trace(move, 0, move->launch_speed, INFINITY, &curve);
        lowest -= arc_height_curve_peak(&curve);
    }
    if (arc_character_has(character, ARC_DASH_MOVE)) {
        const struct arc_dash *dash = &character->dash;
        double coast = dash->end_speed * dash->end_speed / (2 * character->rules.rise.gravity);
        lowest -= dash->count * (dash->speed * dash->duration + coast);
    }
    return lowest - character->ledge_grab - field->body.height;
}

static bool index_fixtures(struct arc_playfield *field) {
    size_t count = field->door_count + field->platform_count + field->border_count;
    field->has_fixtures = count > 0;
    field->has_sensors = count || field->world->hazards || field->trigger_count;
    if (!count)
        return true;
    struct arc_aabb_item *item = field->fixture_tree.pieces = calloc(count, sizeof *item);
    if (!item)
        return false;
    for (size_t i = 0; i < field->door_count; i++, item++) {
        /* A door that touches an open top goes on upward, as a solid does. */
        item->box = field->doors[i].box;
        if (field->has_bounds && field->edges[ARC_TOP_EDGE] == ARC_OPEN_EDGE &&
            item->box.max.y >= field->bounds.max.y - field->skin &&
            item->box.min.y <= field->bounds.max.y + field->skin)
            item->box.max.y += ARC_MAX_MAGNITUDE;
    }
    for (size_t i = 0; i < field->platform_count; i++)
        item++->box = field->platforms[i].track;
    for (size_t i = 0; i < field->border_count; i++)
        item++->box = field->borders[i].box;
    for (size_t i = 0; i < count; i++)
        field->fixture_tree.pieces[i].solid = (uint32_t)i;
    return arc_aabb_tree_build(&field->fixture_tree, count);
}

bool arc_playfield_index(struct arc_playfield *field, const struct arc_character *character,
                         struct arc_problem *problem) {
    if (!field->has_bounds)
        field->bottom = find_bottom(field, character);
    if (!index_fixtures(field))
        return arc_fail_memory(problem);
    if (!field->trigger_count)
        return true;
    struct arc_aabb_item *items = malloc(field->trigger_count * sizeof *items);
    field->trigger_tree.pieces = items;
    if (!items)
        return arc_fail_memory(problem);
    for (size_t i = 0; i < field->trigger_count; i++) {
        items[i] = (struct arc_aabb_item){.box = field->triggers[i].box, .solid = (uint32_t)i};
        field->has_springs |= field->triggers[i].kind == ARC_SPRING_TRIGGER;
    }
    return arc_aabb_tree_build(&field->trigger_tree, field->trigger_count) ||
           arc_fail_memory(problem);
}

void arc_playfield_free(struct arc_playfield *field) {
    arc_aabb_tree_free(&field->trigger_tree);
    arc_aabb_tree_free(&field->fixture_tree);
    free(field->borders);
}

const struct arc_room *arc_playfield_room_at(const struct arc_playfield *field,
                                             struct arc_vec2 point) {
    const struct arc_world_definition *level = &field->world->definition;
    struct arc_vec2 at = arc_axes_point(field->axes, point);
    for (size_t i = 0; i < level->room_count; i++)
        if (arc_aabb_intersects(arc_rectangle_aabb(level->rooms[i].box), (struct arc_aabb){at, at}))
            return &level->rooms[i];
    return NULL;
}

bool arc_playfield_contains(const struct arc_playfield *field, struct arc_vec2 point) {
    return !field->has_bounds ||
           (arc_aabb_intersects(field->bounds, (struct arc_aabb){point, point}) &&
            (field->world->definition.room_count < 2 || arc_playfield_room_at(field, point)));
}

const char *arc_edge_kind_name(size_t index) {
    static const char *const names[] = {[ARC_WALL_EDGE] = "wall",
                                        [ARC_OPEN_EDGE] = "open",
                                        [ARC_DEATH_EDGE] = "death",
                                        [ARC_EXIT_EDGE] = "exit"};
    return index < ARC_COUNT(names) ? names[index] : NULL;
}
