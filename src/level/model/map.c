/* Builds and searches the layers, metadata and tilesets of a map. */
#include "level/model/map.h"

#include "text/names.h"

#include <stdlib.h>

struct arc_layer *arc_map_add_layer(struct arc_import *import, struct arc_map *map,
                                    const struct arc_layer *parent, const char *name) {
    import->layer = NULL;
    const char *path = arc_import_join_name(import, parent ? parent->path : NULL, name);
    if (!arc_import_spend(import, ARC_SPEND_LAYERS, 1))
        return NULL;
    struct arc_layer *layer = &map->layers[map->layer_count++];
    *layer = (struct arc_layer){
        .parent = parent, .name = path, .path = path, .id = -1, .parallax = {1, 1}};
    if (parent) {
        layer->name += strlen(parent->path) + 1;
        layer->offset = parent->offset;
        layer->solid = parent->solid;
        layer->one_way = parent->one_way;
        layer->parallax = parent->parallax;
    }
    import->layer = path;
    return layer;
}

enum arc_pass_direction arc_gate_named(const char *name) {
    static const char *const names[] = {[ARC_PASS_LEFT] = "one_way_left",
                                        [ARC_PASS_RIGHT] = "one_way_right",
                                        [ARC_PASS_DOWN] = "one_way_down"};
    for (enum arc_pass_direction direction = ARC_PASS_LEFT; direction <= ARC_PASS_DOWN; direction++)
        if (arc_names_match(name, names[direction]))
            return direction;
    return ARC_PASS_NONE;
}

enum arc_pass_direction arc_property_direction(const struct arc_property *property) {
    if (property->tristate > 0)
        return arc_gate_named(property->name);
    if (!property->text || !arc_names_match(property->name, "one_way"))
        return ARC_PASS_NONE;
    for (enum arc_pass_direction direction = ARC_PASS_UP; direction <= ARC_PASS_DOWN; direction++)
        if (arc_names_match(property->text, arc_pass_direction_name(direction - ARC_PASS_UP)))
            return direction;
    return ARC_PASS_NONE;
}

void arc_metadata_add(struct arc_metadata *metadata, struct arc_property property) {
    const char *name = property.name;
    if (!name)
        return;
    metadata->properties[metadata->property_count++] = property;
    enum arc_pass_direction direction = arc_property_direction(&property);
    if (direction != ARC_PASS_NONE)
        metadata->one_way = (int8_t)direction;
    if (!property.tristate)
        return;
    if (metadata->solid <= 0 &&
        (arc_names_match(name, "solid") || arc_names_match(name, "collides")))
        metadata->solid = property.tristate;
    if (metadata->one_way <= ARC_PASS_UP && arc_names_match(name, "one_way"))
        metadata->one_way = property.tristate;
}

struct arc_property_link *
arc_property_link_append(struct arc_import *import, struct arc_property_link ***end,
                         const char *name, enum arc_property_link_kind kind, size_t capacity) {
    struct arc_property_link link = {.name = name, .kind = kind};
    if (kind == ARC_REFERENCE_LINK)
        link.ids = arc_import_allocate(import, capacity, sizeof *link.ids);
    else
        link.points = arc_import_allocate(import, capacity, sizeof *link.points);
    struct arc_property_link *node = arc_import_allocate(import, 1, sizeof *node);
    if (!node)
        return NULL;
    *node = link;
    **end = node;
    *end = &node->next;
    return node;
}

bool arc_metadata_has_same_properties(struct arc_import *import, const struct arc_metadata *a,
                                      const struct arc_metadata *b) {
    bool is_equal = a->property_count == b->property_count;
    for (size_t i = 0; is_equal && i < a->property_count; i++) {
        const struct arc_property *one = &a->properties[i];
        const struct arc_property *other = &b->properties[i];
        const char *text = one->text ? one->text : "";
        is_equal = arc_import_spend(import, ARC_SPEND_COMPARISONS,
                                    1 + (strlen(one->name) + strlen(text)) / 16) &&
                   strcmp(one->name, other->name) == 0 && one->tristate == other->tristate &&
                   one->number == other->number &&
                   strcmp(text, other->text ? other->text : "") == 0;
    }
    return is_equal;
}

struct arc_property arc_property_from_json(const char *name, const cJSON *value) {
    struct arc_property property = {name, .tristate = (int8_t)arc_value_tristate(value)};
    if (cJSON_IsBool(value)) {
        property.type = ARC_BOOLEAN_VALUE;
    } else if (cJSON_IsNumber(value) && isfinite(value->valuedouble)) {
        property.type = ARC_NUMBER_VALUE;
        property.number = value->valuedouble;
    } else if (cJSON_IsString(value)) {
        property.type = ARC_TEXT_VALUE;
        property.text = value->valuestring;
    } else {
        property.name = NULL;
    }
    return property;
}

bool arc_shape_has_extent(const struct arc_shape *shape) {
    if (shape->kind == ARC_POLYGON || shape->kind == ARC_POLYLINE)
        return shape->point_count > 1;
    return shape->kind != ARC_NO_SHAPE && shape->box.width != 0 && shape->box.height != 0;
}

void arc_item_metadata(const struct arc_layer *layer, const struct arc_item *item,
                       struct arc_metadata *sources[static ARC_SOURCE_COUNT]) {
    struct arc_object *object = layer->object_count ? &layer->objects[item - layer->items] : NULL;
    sources[ARC_FROM_OBJECT] = object ? &object->metadata : NULL;
    sources[ARC_FROM_TEMPLATE] = object ? object->template_metadata : NULL;
    sources[ARC_FROM_TILE] = item->tile_ref.tile ? &item->tile_ref.tile->metadata : NULL;
    sources[ARC_FROM_CLASS] = NULL;
    for (size_t i = ARC_FROM_CLASS; i-- > 0;)
        if (sources[i] && sources[i]->class_name)
            sources[ARC_FROM_CLASS] = sources[i]->class_defaults;
}

struct arc_tileset *arc_tileset_create(struct arc_import *import, size_t capacity,
                                       double tile_width, double tile_height) {
    arc_import_spend(import, ARC_SPEND_TILES, capacity);
    struct arc_tile *tiles = arc_import_allocate(import, capacity, sizeof *tiles);
    struct arc_tileset *tileset = arc_import_allocate(import, 1, sizeof *tileset);
    if (tileset)
        *tileset = (struct arc_tileset){
            .tiles = tiles,
            .default_tile = {.tileset = tileset, .width = tile_width, .height = tile_height},
        };
    return tileset;
}

struct arc_tile *arc_tileset_add(struct arc_tileset *tileset, uint32_t id) {
    struct arc_tile *tile = &tileset->tiles[tileset->tile_count++];
    *tile = tileset->default_tile;
    tile->id = id;
    return tile;
}

/* Compares two tiles or two tileset ranges. Both structs have their id as the first member. */
static int compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void arc_tileset_sort(struct arc_tileset *tileset) {
    qsort(tileset->tiles, tileset->tile_count, sizeof *tileset->tiles, compare_ids);
}

struct arc_tile *arc_tileset_find(const struct arc_tileset *tileset, size_t count, uint32_t id) {
    return bsearch(&id, tileset->tiles, count, sizeof *tileset->tiles, compare_ids);
}

void arc_tileset_ranges_sort(struct arc_tileset_ranges *tileset_ranges) {
    qsort(tileset_ranges->entries, tileset_ranges->count, sizeof *tileset_ranges->entries,
          compare_ids);
}

const struct arc_tileset_range *
arc_tileset_ranges_find(const struct arc_tileset_ranges *tileset_ranges, uint32_t cell) {
    uint32_t id = cell & ARC_CELL_ID;
    size_t low = 0;
    for (size_t high = tileset_ranges->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (tileset_ranges->entries[middle].first_id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &tileset_ranges->entries[low - 1] : NULL;
}

struct arc_tile_ref arc_find_tile(const struct arc_tileset_ranges *tileset_ranges, uint32_t cell) {
    uint32_t id = cell & ARC_CELL_ID;
    const struct arc_tileset_range *entry = arc_tileset_ranges_find(tileset_ranges, cell);
    if (!entry)
        return (struct arc_tile_ref){.id = id - 1};
    struct arc_tileset *tileset = entry->tileset;
    struct arc_tile_ref tile_ref = {NULL, entry->name, id - entry->first_id};
    if (tileset) {
        tile_ref.tileset = tileset->name ? tileset->name : entry->name;
        tile_ref.tile = arc_tileset_find(tileset, tileset->tile_count, tile_ref.id);
        tile_ref.tile = tile_ref.tile ? tile_ref.tile : &tileset->default_tile;
    }
    return tile_ref;
}
