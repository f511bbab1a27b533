/* Builds the level's markers, and keeps them within the limits of a reply. */
#include "level/solids/markers.h"

#include "core/base/numeric.h"
#include "level/model/lookup.h"
#include "level/solids/marker_links.h"
#include "level/solids/shapes.h"

/* The approximate size of a marker and of a property in the reply, not counting their strings. */
enum { BYTES_PER_MARKER = 80, BYTES_PER_PROPERTY = 8 };

struct marker_builder {
    struct arc_import *import;
    bool has_ids_per_room;
    struct arc_marker_origin *origins; /* one for each marker */
    size_t bytes;                      /* the estimated size of the markers so far in the reply */
    bool is_too_far;                   /* a marker's position or size exceeds ARC_MAX_MAGNITUDE */
};

static bool is_within_limits(const struct marker_builder *builder) {
    return builder->bytes <= ARC_MAX_MARKERS_TEXT && !builder->is_too_far &&
           !builder->import->failed;
}

/* Copies a string into the level and counts its bytes. Returns "" for NULL, and past a limit. */
static const char *copy_marker_text(struct marker_builder *builder, const char *text) {
    if (!text || !is_within_limits(builder))
        return "";
    size_t length = strlen(text);
    builder->bytes += length;
    return is_within_limits(builder)
               ? arc_import_result_text(builder->import, (struct arc_text){text, length})
               : "";
}

/* Appends the properties whose names are not in the set `names` yet, so that the first with each
 * name wins. Tags and the members of class properties are skipped. */
static void add_marker_properties(struct marker_builder *builder,
                                  const struct arc_metadata *metadata, struct arc_hash_table *names,
                                  struct arc_property *properties, size_t *count) {
    for (size_t i = 0; i < metadata->property_count && is_within_limits(builder); i++) {
        struct arc_property property = metadata->properties[i];
        if (property.is_member || property.type == ARC_TAG || !property.key)
            continue;
        struct arc_hash_slot *slot =
            arc_hash_table_add(builder->import, names, (uintptr_t)property.key);
        if (!slot || slot->count++)
            continue;
        property.name = copy_marker_text(builder, property.name);
        property.text = copy_marker_text(builder, property.text);
        property.key = property.key_value = NULL;
        properties[(*count)++] = property;
    }
}

static void add_marker(struct marker_builder *builder, const struct arc_layer *layer,
                       const struct arc_item *item, size_t room, struct arc_rectangle box) {
    struct arc_import *import = builder->import;
    struct arc_metadata *sources[ARC_SOURCE_COUNT];
    arc_item_metadata(layer, item, sources);
    const char *name = NULL;
    const char *class_name = NULL;
    size_t max_properties = 0;
    for (size_t i = 0; i < ARC_SOURCE_COUNT; i++) {
        if (!sources[i])
            continue;
        name = name ? name : sources[i]->name;
        class_name = class_name ? class_name : sources[i]->class_name;
        max_properties += sources[i]->property_count;
    }
    builder->bytes +=
        BYTES_PER_MARKER + strlen(layer->unique_name) + max_properties * BYTES_PER_PROPERTY;
    builder->is_too_far |= arc_max(arc_max(fabs(box.x), fabs(box.y)),
                                   arc_max(box.width, box.height)) > ARC_MAX_MAGNITUDE;
    struct arc_property *properties =
        is_within_limits(builder)
            ? arc_import_allocate_result(import, max_properties, sizeof *properties)
            : NULL;
    if (!properties)
        return;

    builder->origins[import->level->marker_count] = (struct arc_marker_origin){
        layer, item, builder->has_ids_per_room ? import->level->rooms[room].name : NULL};
    struct arc_level_marker *marker = &import->level->markers[import->level->marker_count++];
    *marker =
        (struct arc_level_marker){.marker = {.name = copy_marker_text(builder, name),
                                             .class_name = copy_marker_text(builder, class_name),
                                             .layer = layer->unique_name,
                                             .box = box},
                                  .properties = properties};
    arc_pool_reset(&import->temporary);
    struct arc_hash_table names = {.pool = &import->temporary};
    for (size_t i = 0; i < ARC_SOURCE_COUNT; i++)
        if (sources[i])
            add_marker_properties(builder, sources[i], &names, properties, &marker->property_count);
}

static void add_cell_markers(struct marker_builder *builder, const struct arc_layer *layer,
                             const struct arc_chunk *chunk) {
    for (size_t i = 0; i < arc_chunk_size(chunk) && is_within_limits(builder); i++) {
        const struct arc_item *item =
            chunk->cells[i] ? arc_cell_item(layer, chunk->cells[i]) : NULL;
        if (!item || !item->is_marker)
            continue;
        int64_t column = chunk->x + (int64_t)i % chunk->width;
        int64_t row = chunk->y + (int64_t)i / chunk->width;
        struct arc_vec2 corner = arc_add(layer->offset, chunk->offset);
        add_marker(builder, layer, item, chunk->room,
                   (struct arc_rectangle){arc_snap(corner.x + (double)column * layer->cell_width),
                                          arc_snap(corner.y + (double)row * layer->cell_height),
                                          layer->cell_width, layer->cell_height});
    }
}

static size_t count_markers(const struct arc_layer *layer) {
    size_t count = 0;
    for (size_t i = 0; i < layer->item_count; i++)
        count += layer->items[i].is_marker ? layer->items[i].count : 0;
    return count;
}

static void add_layer_markers(struct marker_builder *builder, const struct arc_layer *layer) {
    if (!count_markers(layer))
        return;
    for (size_t i = 0; i < layer->chunk_count; i++)
        add_cell_markers(builder, layer, &layer->chunks[i]);
    for (size_t i = 0; i < layer->object_count && is_within_limits(builder); i++) {
        const struct arc_object *object = &layer->objects[i];
        if (!layer->items[i].is_marker)
            continue;
        /* Every object that uses a template visits the template's points again, so that work is
         * counted. */
        arc_import_spend(builder->import, ARC_SPEND_COMPARISONS, object->shape.point_count);
        add_marker(builder, layer, &layer->items[i], object->room,
                   arc_object_box(object, layer->offset));
    }
}

bool arc_add_markers(struct arc_import *import, const struct arc_map *map, bool were_requested) {
    struct arc_level_file *level = import->level;
    struct marker_builder builder = {import, .has_ids_per_room = map->has_ids_per_room};
    size_t count = 0;
    for (size_t i = 0; i < map->layer_count; i++)
        count += count_markers(&map->layers[i]);
    if (count <= ARC_MAX_MARKERS) {
        level->markers = arc_import_allocate_result(import, count, sizeof *level->markers);
        builder.origins = arc_import_allocate(import, count, sizeof *builder.origins);
        for (size_t i = 0; i < map->layer_count && is_within_limits(&builder); i++)
            add_layer_markers(&builder, &map->layers[i]);
        if (import->failed || is_within_limits(&builder))
            return !import->failed && arc_add_marker_links(import, builder.origins);
    }

#define MARKER_LIMIT_MESSAGE                                                                       \
    "%zu markers are past the limit of %d markers, of %d MiB of their text, or of 1e9 pixels"
    level->marker_count = 0;
    if (were_requested)
        return arc_import_fail(import, ARC_LIMIT, "markers", MARKER_LIMIT_MESSAGE "; select fewer",
                               count, ARC_MAX_MARKERS, ARC_MAX_MARKERS_TEXT >> 20);
    arc_level_warn(level, "markers_left_out",
                   MARKER_LIMIT_MESSAGE ", so none is listed; set markers to choose some", count,
                   ARC_MAX_MARKERS, ARC_MAX_MARKERS_TEXT >> 20);
    return true;
}
