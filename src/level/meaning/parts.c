/* Builds the items, terms and parts of a map's layers. */
#include "level/meaning/parts.h"

#include "text/number.h"
#include "text/unicode.h"

#include <stdio.h>

/* Hashes are odd. A text whose hash is already in use by another takes the next free odd key. */
enum { KEY_STEP = 2 };

/* Returns the term with this case-folded text. If there is none, returns NULL and leaves in `*key`
 * the key to add it under. */
static struct arc_term *find_folded(const struct arc_hash_table *table, struct arc_text folded,
                                    uint64_t *key) {
    *key = arc_hash_text(table, folded);
    for (const struct arc_hash_slot *slot; (slot = arc_hash_table_find(table, *key));
         *key += KEY_STEP) {
        struct arc_term *term = slot->pointer;
        if (arc_compare_folded(arc_text_of(term->folded), folded) == 0)
            return term;
    }
    return NULL;
}

struct arc_term *arc_find_term(const struct arc_part_table *part_table, enum arc_term_kind kind,
                               struct arc_text text) {
    struct arc_fold_buffer buffer;
    uint64_t key = 0;
    return text.length && text.length <= ARC_MAX_NAME
               ? find_folded(&part_table->terms[kind], arc_fold_case(text, &buffer), &key)
               : NULL;
}

/* Returns the term for `text`, creating it if necessary. The text is copied unless it
 * `outlives_call`. Returns NULL for a text that is empty or longer than ARC_MAX_NAME, and on
 * failure. */
static struct arc_term *intern(struct arc_part_table *part_table, enum arc_term_kind kind,
                               const char *text, bool outlives_call) {
    struct arc_import *import = part_table->import;
    struct arc_text name = {text, text ? strnlen(text, ARC_MAX_NAME + 1) : 0};
    if (!name.length || name.length > ARC_MAX_NAME || import->failed)
        return NULL;
    struct arc_fold_buffer buffer;
    struct arc_text folded = arc_fold_case(name, &buffer);
    uint64_t key = 0;
    struct arc_term *term = find_folded(&part_table->terms[kind], folded, &key);
    if (term)
        return term;

    term = arc_import_allocate(import, 1, sizeof *term);
    struct arc_hash_slot *slot = arc_hash_table_add(import, &part_table->terms[kind], key);
    if (!term || !slot)
        return NULL;
    term->kind = kind;
    term->text = outlives_call ? text : arc_import_copy_text(import, name);
    term->folded =
        arc_compare_folded(folded, name) ? arc_import_copy_text(import, folded) : term->text;
    return slot->pointer = term;
}

static struct arc_term *intern_key_value(struct arc_part_table *part_table,
                                         const struct arc_property *property) {
    char number[ARC_NUMBER_SIZE];
    *arc_put_number(number, property->number) = '\0';
    const char *value = property->type == ARC_TEXT_VALUE     ? property->text
                        : property->type == ARC_NUMBER_VALUE ? number
                        : property->tristate > 0             ? "true"
                                                             : "false";
    char text[2 * ARC_MAX_NAME + 2];
    char *end = arc_put(arc_put(text, property->name), "=");
    *arc_put_bytes(end, value, strnlen(value, ARC_MAX_NAME)) = '\0';
    struct arc_term *term = intern(part_table, ARC_TERM_KEY_VALUE, text, false);
    if (term)
        term->key_length = (uint16_t)strlen(property->name);
    return term;
}

/* The state while one layer's items are added to its parts. */
struct part_builder {
    struct arc_part_table *part_table;
    struct arc_layer *layer;
    struct arc_item *item; /* the current item */
    struct arc_part **end; /* where the next part is linked into the layer's list */
};

/* Adds the current item to the layer's part for `term`, creating the part if necessary. A NULL term
 * is ignored. */
static void add_to_part(struct part_builder *builder, struct arc_term *term, bool is_redundant) {
    if (!term)
        return;
    struct arc_part_table *part_table = builder->part_table;
    uint16_t layer = (uint16_t)(builder->layer - part_table->map->layers);
    struct arc_part *part = term->parts;
    if (!part || part->layer != layer) {
        part = arc_import_allocate(part_table->import, 1, sizeof *part);
        if (!part)
            return;
        *part = (struct arc_part){term, NULL, term->parts, .layer = layer, .is_redundant = true};
        term->parts = *builder->end = part;
        builder->end = &part->next_in_layer;
    }
    part->is_redundant &= is_redundant;
    if (part->item_stamp == part_table->item_stamp)
        return;
    part->item_stamp = part_table->item_stamp;
    part->count += builder->item->count;
    builder->item->parts[builder->item->part_count++] = part;
}

/* Adds the current item to the parts for these properties. A property is skipped if an earlier
 * source of metadata gave the item one with the same name. */
static void add_to_property_parts(struct part_builder *builder, struct arc_metadata *metadata) {
    struct arc_part_table *part_table = builder->part_table;
    for (size_t i = 0; i < metadata->property_count; i++) {
        struct arc_property *property = &metadata->properties[i];
        if (!property->key) {
            property->key = intern(part_table, ARC_TERM_LABEL, property->name, true);
            if (property->key && property->type != ARC_TAG)
                property->key_value = intern_key_value(part_table, property);
        }
        if (!property->key || property->key->item_stamp == part_table->item_stamp)
            continue;
        property->key->item_stamp = part_table->item_stamp;
        bool is_number = property->type == ARC_NUMBER_VALUE;
        if (property->tristate > 0 || (metadata->one_way > 0 && arc_property_direction(property)))
            add_to_part(builder, property->key, is_number);
        add_to_part(builder, property->key_value, property->tristate && !is_number);
    }
}

/* Resolves the item's inherited metadata, and adds the item to all of its parts. `auto_tile` is the
 * tile that is drawn on an IntGrid value, or NULL. */
static void add_item_to_parts(struct part_builder *builder, struct arc_item *item,
                              const struct arc_tile *auto_tile) {
    struct arc_part_table *part_table = builder->part_table;
    struct arc_metadata *sources[ARC_SOURCE_COUNT];
    arc_item_metadata(builder->layer, item, sources);
    struct arc_metadata *class_source = NULL;
    struct arc_metadata *name_source = NULL;
    size_t property_count = auto_tile ? auto_tile->metadata.property_count : 0;
    for (size_t i = ARC_SOURCE_COUNT; i-- > 0;) {
        struct arc_metadata *metadata = sources[i];
        if (!metadata)
            continue;
        class_source = metadata->class_name ? metadata : class_source;
        name_source = metadata->name ? metadata : name_source;
        item->solid = (int8_t)(metadata->solid ? metadata->solid : item->solid);
        item->one_way = (int8_t)(metadata->one_way ? metadata->one_way : item->one_way);
        property_count += metadata->property_count;
    }
    if (class_source && (item->one_way == 0 || item->one_way == ARC_PASS_UP) &&
        arc_gate_named(class_source->class_name))
        item->one_way = (int8_t)arc_gate_named(class_source->class_name);
    size_t max_parts =
        2 * property_count + !!class_source + !!name_source + builder->layer->is_int_grid;
    arc_import_spend(part_table->import, ARC_SPEND_PROPERTIES, property_count);
    item->parts = arc_import_allocate(part_table->import, max_parts, sizeof(struct arc_part *));
    if (!item->parts)
        return;

    part_table->item_stamp++;
    builder->item = item;
    if (class_source && !class_source->class_term)
        class_source->class_term =
            intern(part_table, ARC_TERM_LABEL, class_source->class_name, true);
    add_to_part(builder, class_source ? class_source->class_term : NULL, false);
    if (name_source && !name_source->name_term)
        name_source->name_term = intern(part_table, ARC_TERM_NAME, name_source->name, true);
    add_to_part(builder, name_source ? name_source->name_term : NULL, false);
    for (size_t i = 0; i < ARC_SOURCE_COUNT; i++)
        if (sources[i])
            add_to_property_parts(builder, sources[i]);
    if (builder->layer->is_int_grid) {
        char number[ARC_NUMBER_SIZE];
        snprintf(number, sizeof number, "%u", item->tile_ref.id);
        add_to_part(builder, intern(part_table, ARC_TERM_LABEL, number, false), class_source);
    }
    for (size_t i = 0; auto_tile && i < auto_tile->metadata.property_count; i++)
        add_to_part(builder,
                    intern(part_table, ARC_TERM_NAME, auto_tile->metadata.properties[i].name, true),
                    false);
}

static bool make_items(struct arc_import *import, struct arc_layer *layer, size_t count) {
    layer->items = arc_import_allocate(import, count, sizeof *layer->items);
    layer->item_count = layer->items ? count : 0;
    return layer->items;
}

static void build_object_items(struct part_builder *builder) {
    struct arc_import *import = builder->part_table->import;
    struct arc_layer *layer = builder->layer;
    arc_import_spend(import, ARC_SPEND_ITEMS, layer->object_count);
    make_items(import, layer, layer->object_count);
    for (size_t i = 0; i < layer->item_count && !import->failed; i++) {
        const struct arc_object *object = &layer->objects[i];
        layer->items[i] = (struct arc_item){object->tile_ref, .count = 1, .is_tile = object->cell,
                                            .has_shape = arc_shape_has_extent(&object->shape)};
        add_item_to_parts(builder, &layer->items[i], NULL);
    }
}

/* Returns the slot of a distinct tile, whose `index` is the tile's item number, counted from 1. The
 * key has the cell's id in its low 32 bits and the auto-tile's in the high ones. Returns NULL on
 * failure. */
static struct arc_hash_slot *assign_item_number(struct arc_import *import,
                                                struct arc_hash_table *tiles, uint64_t key) {
    struct arc_hash_slot *slot = arc_hash_table_add(import, tiles, key);
    if (slot && !slot->index && arc_import_spend(import, ARC_SPEND_ITEMS, 1))
        slot->index = (uint32_t)tiles->count;
    return arc_import_can_continue(import) ? slot : NULL;
}

/* Replaces each cell's id with its item number, and counts the cells of each item. */
static void renumber_cells(struct arc_import *import, struct arc_hash_table *tiles,
                           const struct arc_chunk *chunk, const uint32_t *auto_tiles) {
    struct arc_hash_slot *slot = NULL;
    for (size_t i = 0, size = arc_chunk_size(chunk); i < size; i++) {
        uint64_t key = chunk->cells[i] & ARC_CELL_ID;
        if (!key) {
            chunk->cells[i] = 0;
            continue;
        }
        key |= auto_tiles ? (uint64_t)auto_tiles[i] << 32 : 0;
        if ((!slot || slot->key != key) && !(slot = assign_item_number(import, tiles, key)))
            return;
        slot->count++;
        chunk->cells[i] = (chunk->cells[i] & ARC_CELL_FLIPS) | slot->index;
    }
}

static void build_tile_items(struct part_builder *builder) {
    struct arc_import *import = builder->part_table->import;
    struct arc_layer *layer = builder->layer;
    arc_pool_reset(&import->temporary);
    struct arc_hash_table tiles = {.pool = &import->temporary};
    /* Every defined IntGrid value gets an item, even if this level does not use it. */
    const struct arc_tileset *values = layer->is_int_grid && layer->tileset_ranges.count
                                           ? layer->tileset_ranges.entries->tileset
                                           : NULL;
    for (size_t i = 0;
         values && i < values->tile_count && arc_import_spend(import, ARC_SPEND_CELLS, 1); i++)
        assign_item_number(import, &tiles, values->tiles[i].id);
    for (size_t i = 0, first = 0; i < layer->chunk_count; i++) {
        renumber_cells(import, &tiles, &layer->chunks[i],
                       layer->auto_tiles ? layer->auto_tiles + first : NULL);
        first += arc_chunk_size(&layer->chunks[i]);
    }

    uint32_t *auto_tiles =
        arc_pool_alloc_zeroed(&import->temporary, tiles.count * sizeof *auto_tiles, NULL);
    if (!auto_tiles && !import->failed)
        arc_import_fail_memory(import);
    if (!auto_tiles || !make_items(import, layer, tiles.count))
        return;
    for (const struct arc_hash_slot *slot = tiles.slots;
         slot && slot < tiles.slots + tiles.capacity; slot++) {
        if (!slot->key)
            continue;
        struct arc_item *item = &layer->items[slot->index - 1];
        auto_tiles[slot->index - 1] = (uint32_t)(slot->key >> 32);
        *item = (struct arc_item){arc_find_tile(&layer->tileset_ranges, (uint32_t)slot->key),
                                  .count = slot->count, .is_tile = true, .has_shape = true,
                                  .has_auto_tile = slot->key >> 32};
        if (layer->is_int_grid)
            item->tile_ref.id = (uint32_t)slot->key;
    }
    for (size_t i = 0; i < layer->item_count && !import->failed; i++)
        add_item_to_parts(
            builder, &layer->items[i],
            auto_tiles[i] ? arc_find_tile(&layer->auto_tile_ranges, auto_tiles[i]).tile : NULL);
}

bool arc_part_table_build(struct arc_import *import, struct arc_map *map,
                          struct arc_part_table *part_table) {
    *part_table = (struct arc_part_table){.import = import, .map = map};
    for (size_t i = 0; i < ARC_TERM_KIND_COUNT; i++)
        part_table->terms[i].pool = &import->scratch;
    for (size_t i = 0; i < map->layer_count && !import->failed; i++) {
        struct arc_layer *layer = &map->layers[i];
        struct part_builder builder = {part_table, layer, NULL, &layer->parts};
        (layer->kind == ARC_OBJECT_LAYER ? build_object_items : build_tile_items)(&builder);
    }
    return !import->failed;
}

bool arc_part_is_selectable(struct arc_part_table *part_table, const struct arc_part *part) {
    struct arc_text text = arc_text_of(part->term->text);
    double number = 0;
    if (strchr(text.data, ',') || arc_text_trim(text).length != text.length ||
        (part->term->kind != ARC_TERM_LABEL && part_table->map->layers[part->layer].is_int_grid &&
         arc_number_parse(text, &number)))
        return false;
    for (enum arc_term_kind kind = 0; kind < part->term->kind; kind++) {
        const struct arc_term *same_text = arc_find_term(part_table, kind, text);
        const struct arc_part *other = same_text ? same_text->parts : NULL;
        while (other && other->layer > part->layer &&
               arc_import_spend(part_table->import, ARC_SPEND_COMPARISONS, 1))
            other = other->next_of_term;
        if (other && other->layer == part->layer)
            return false;
    }
    return true;
}
