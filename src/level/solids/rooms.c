/* Surveys what each room of a joined map contains, and reports what would make a verdict on the
 * joined level misleading. */
#include "level/solids/rooms.h"

#include "core/base/numeric.h"
#include "level/solids/extent.h"
#include "level/solids/shapes.h"
#include "text/names.h"

struct room_survey {
    struct arc_aabb extent; /* for an infinite map, the box around its tiles and solid objects */
    bool has_solids;
    bool intrudes; /* something of it that has a role lies partly in another room */
};

static bool is_solid(const struct arc_item *item) {
    return item->role == ARC_SOLID || item->role == ARC_ONE_WAY;
}

/* Returns the box around an object that has a role. Every object that uses a template visits the
 * template's points again, so that work is counted. */
static struct arc_aabb object_aabb(struct arc_import *import, const struct arc_layer *layer,
                                   const struct arc_object *object) {
    arc_import_spend(import, ARC_SPEND_COMPARISONS, object->shape.point_count);
    return arc_rectangle_aabb(arc_object_box(object, layer->offset));
}

static bool has_solid_cell(const struct arc_layer *layer, const struct arc_chunk *chunk) {
    for (size_t i = 0, size = arc_chunk_size(chunk); i < size; i++)
        if (chunk->cells[i] && is_solid(arc_cell_item(layer, chunk->cells[i])))
            return true;
    return false;
}

/* Sets `extent` and `has_solids` from one layer. */
static void survey_contents(struct arc_import *import, const struct arc_map *map,
                            const struct arc_layer *layer, struct room_survey *surveys) {
    for (size_t i = 0; i < layer->chunk_count; i++) {
        const struct arc_chunk *chunk = &layer->chunks[i];
        struct room_survey *survey = &surveys[chunk->room];
        survey->has_solids = survey->has_solids || has_solid_cell(layer, chunk);
        if (map->is_room_infinite[chunk->room])
            arc_extent_add_chunk(&survey->extent, layer, chunk);
    }
    for (size_t i = 0; i < layer->object_count && !import->failed; i++) {
        const struct arc_object *object = &layer->objects[i];
        struct room_survey *survey = &surveys[object->room];
        if (!is_solid(&layer->items[i]))
            continue;
        survey->has_solids = true;
        if (map->is_room_infinite[object->room])
            survey->extent = arc_aabb_union(survey->extent, object_aabb(import, layer, object));
    }
}

static bool refuse_overlap(struct arc_import *import, const struct arc_room *one,
                           const struct arc_room *other) {
    struct arc_aabb a = arc_rectangle_aabb(one->box);
    struct arc_aabb b = arc_rectangle_aabb(other->box);
    struct arc_vec2 corner = {arc_max(a.min.x, b.min.x), arc_max(a.min.y, b.min.y)};
    return arc_import_fail(import, ARC_CONFLICT, "join",
                           "the rooms \"%.100s\" and \"%.100s\" overlap by %.12g x %.12g pixels at "
                           "(%.12g, %.12g), where only the game knows which one counts; move them "
                           "apart, or import each without join",
                           one->name, other->name, arc_min(a.max.x, b.max.x) - corner.x,
                           arc_min(a.max.y, b.max.y) - corner.y, corner.x + 0.0, corner.y + 0.0);
}

/* Returns whether part of `box` is inside a room, and not merely on its border. */
static bool enters_room(struct arc_aabb box, const struct arc_room *room) {
    struct arc_aabb inside = arc_rectangle_aabb(room->box);
    double margin = 1 / ARC_STEPS_PER_PIXEL;
    return box.min.x < inside.max.x - margin && box.max.x > inside.min.x + margin &&
           box.min.y < inside.max.y - margin && box.max.y > inside.min.y + margin;
}

/* Returns whether `box`, which belongs to the room with the index `own`, enters another room. */
static bool enters_other_room(struct arc_import *import, struct arc_aabb box, size_t own) {
    const struct arc_level_file *level = import->level;
    struct arc_aabb home = arc_rectangle_aabb(level->rooms[own].box);
    if (box.min.x >= home.min.x && box.max.x <= home.max.x && box.min.y >= home.min.y &&
        box.max.y <= home.max.y)
        return false;
    arc_import_spend(import, ARC_SPEND_COMPARISONS, 1 + level->room_count / 16);
    for (size_t i = 0; i < level->room_count; i++)
        if (i != own && enters_room(box, &level->rooms[i]))
            return true;
    return false;
}

/* Returns whether a cell of the chunk has a role and enters another room. */
static bool chunk_intrudes(struct arc_import *import, const struct arc_layer *layer,
                           const struct arc_chunk *chunk) {
    struct arc_vec2 corner = arc_chunk_corner(layer, chunk);
    struct arc_rectangle box = {corner.x, corner.y, chunk->width * layer->cell_width,
                                chunk->height * layer->cell_height};
    if (!enters_other_room(import, arc_rectangle_aabb(box), chunk->room))
        return false;
    size_t width = (size_t)chunk->width;
    for (size_t i = 0, size = arc_chunk_size(chunk); i < size && !import->failed; i++) {
        if (!chunk->cells[i] || arc_cell_item(layer, chunk->cells[i])->role == ARC_NO_ROLE)
            continue;
        size_t row = i / width;
        box = (struct arc_rectangle){corner.x + (double)(i % width) * layer->cell_width,
                                     corner.y + (double)row * layer->cell_height, layer->cell_width,
                                     layer->cell_height};
        if (enters_other_room(import, arc_rectangle_aabb(box), chunk->room))
            return true;
    }
    return false;
}

/* Marks each room that has something in this layer which reaches into another room. */
static void survey_borders(struct arc_import *import, const struct arc_layer *layer,
                           struct room_survey *surveys) {
    for (size_t i = 0; i < layer->chunk_count && !import->failed; i++) {
        const struct arc_chunk *chunk = &layer->chunks[i];
        if (!surveys[chunk->room].intrudes)
            surveys[chunk->room].intrudes = chunk_intrudes(import, layer, chunk);
    }
    for (size_t i = 0; i < layer->object_count && !import->failed; i++) {
        const struct arc_object *object = &layer->objects[i];
        if (!surveys[object->room].intrudes && layer->items[i].role != ARC_NO_ROLE)
            surveys[object->room].intrudes =
                enters_other_room(import, object_aabb(import, layer, object), object->room);
    }
}

static void warn_of_rooms(struct arc_level_file *level, const struct room_survey *surveys) {
    struct arc_name_list empty = {.max_length = 120};
    struct arc_name_list intruding = {.max_length = 120};
    bool has_any_solids = false;
    for (size_t i = 0; i < level->room_count; i++) {
        has_any_solids |= surveys[i].has_solids;
        if (!surveys[i].has_solids)
            arc_name_list_add(&empty, level->rooms[i].name);
        if (surveys[i].intrudes)
            arc_name_list_add(&intruding, level->rooms[i].name);
    }
    /* A level without any solids has its own warning. */
    if (has_any_solids && empty.length)
        arc_level_warn(level, "room_without_solids",
                       "nothing in %s was taken as solid; if the rooms name their layers "
                       "differently, set solid to all of those layers",
                       empty.text);
    if (intruding.length)
        arc_level_warn(level, "room_overhangs",
                       "solids, hazards or ladders of %s reach into another room, and count there "
                       "too; a game that loads one room at a time would differ",
                       intruding.text);
}

bool arc_finish_rooms(struct arc_import *import, const struct arc_map *map,
                      struct arc_aabb *extent) {
    struct arc_level_file *level = import->level;
    struct room_survey *surveys = arc_import_allocate(import, level->room_count, sizeof *surveys);
    if (!surveys)
        return false;
    for (size_t i = 0; i < level->room_count; i++)
        surveys[i].extent = ARC_EMPTY_EXTENT;
    for (size_t i = 0; i < map->layer_count && arc_import_can_continue(import); i++)
        survey_contents(import, map, &map->layers[i], surveys);

    *extent = ARC_EMPTY_EXTENT;
    for (size_t i = 0; i < level->room_count; i++) {
        struct arc_room *room = &level->rooms[i];
        bool is_measured = surveys[i].extent.min.x <= surveys[i].extent.max.x;
        room->box =
            arc_extent_rectangle(is_measured ? surveys[i].extent : arc_rectangle_aabb(room->box));
        size_t other = arc_room_find_overlap(level->rooms, i);
        if (other < i)
            return refuse_overlap(import, &level->rooms[other], room);
        *extent = arc_aabb_union(*extent, arc_rectangle_aabb(room->box));
    }
    level->bounds = arc_extent_rectangle(*extent);

    for (size_t i = 0; i < map->layer_count && arc_import_can_continue(import); i++)
        survey_borders(import, &map->layers[i], surveys);
    warn_of_rooms(level, surveys);
    return !import->failed;
}
