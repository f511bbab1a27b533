/* Matches the layers of each room with those of the rooms before it, and then concatenates their
 * cells and objects. */
#include "level/model/joiner.h"

#include "level/model/lookup.h"

/* What one room adds to a joined layer. */
struct layer_piece {
    struct layer_piece *next;
    struct arc_layer layer; /* its offset includes the room's position */
    uint16_t room;
};

struct arc_joined_layer {
    struct layer_piece *first, *last;
};

static bool is_same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* ---- Matching layers ---- */

/* Returns whether two layers differ only in their contents and offsets, so that every option and
 * the guess would treat them alike. */
static bool is_same_layer(struct arc_import *import, const struct arc_layer *a,
                          const struct arc_layer *b) {
    /* The cells of an IntGrid are values, which cannot be renumbered as tiles can. */
    bool has_same_values =
        !a->is_int_grid || (a->tileset_ranges.entries == b->tileset_ranges.entries &&
                            a->auto_tile_ranges.entries == b->auto_tile_ranges.entries);
    return a->kind == b->kind && a->is_int_grid == b->is_int_grid && has_same_values &&
           a->cell_width == b->cell_width && a->cell_height == b->cell_height &&
           a->parallax.x == b->parallax.x && a->parallax.y == b->parallax.y &&
           strcmp(a->name, b->name) == 0 &&
           is_same_text(a->metadata.class_name, b->metadata.class_name) &&
           arc_metadata_has_same_properties(import, &a->metadata, &b->metadata);
}

/* Returns the joined layer that a room's layer belongs to, and creates it if necessary. `parent` is
 * the joined layer of its group, or NULL. Returns NULL on failure. */
static struct arc_layer *match_layer(struct arc_joiner *joiner, const struct arc_layer *layer,
                                     const struct arc_layer *parent) {
    struct arc_import *import = joiner->import;
    struct arc_map *map = joiner->map;
    if (!arc_import_spend(import, ARC_SPEND_COMPARISONS, map->layer_count))
        return NULL;
    for (size_t i = 0; i < map->layer_count; i++) {
        struct arc_layer *joined = &map->layers[i];
        /* Two layers of one room stay apart, even if they have the same name. */
        if (joiner->layers[i].last->room == joiner->room_count || joined->parent != parent ||
            !is_same_layer(import, joined, layer))
            continue;
        if (joined->id != layer->id)
            joined->id = -1;
        return joined;
    }
    if (map->layer_count == ARC_MAX_LAYERS) {
        arc_import_set_problem(
            import, ARC_LIMIT, NULL,
            "the rooms have more than the limit of %d different layers and groups", ARC_MAX_LAYERS);
        return NULL;
    }
    struct arc_layer *joined = &map->layers[map->layer_count++];
    *joined = *layer;
    joined->parent = parent;
    joined->offset = (struct arc_vec2){0};
    joined->count = joined->chunk_count = joined->object_count = 0;
    joined->auto_tiles = NULL;
    return joined;
}

bool arc_joiner_add(struct arc_joiner *joiner, const struct arc_map *room,
                    struct arc_vec2 position) {
    struct arc_import *import = joiner->import;
    if (!joiner->layers)
        joiner->layers = arc_import_allocate(import, ARC_MAX_LAYERS, sizeof *joiner->layers);
    struct layer_piece *pieces = arc_import_allocate(import, room->layer_count, sizeof *pieces);
    struct arc_layer **matches =
        arc_import_allocate(import, room->layer_count, sizeof(struct arc_layer *));
    if (!joiner->layers || !pieces || !matches)
        return false;
    for (size_t i = 0; i < room->layer_count; i++) {
        const struct arc_layer *layer = &room->layers[i];
        struct arc_layer *joined = matches[i] = match_layer(
            joiner, layer, layer->parent ? matches[layer->parent - room->layers] : NULL);
        if (!joined)
            return false;
        joined->count += layer->count;
        joined->chunk_count += layer->chunk_count;
        joined->object_count += layer->object_count;

        pieces[i] = (struct layer_piece){NULL, *layer, joiner->room_count};
        pieces[i].layer.offset = arc_add(layer->offset, position);
        struct arc_joined_layer *list = &joiner->layers[joined - joiner->map->layers];
        *(list->last ? &list->last->next : &list->first) = &pieces[i];
        list->last = &pieces[i];
    }
    joiner->room_count++;
    return !import->failed;
}

/* ---- Renumbering tiles ----
 *
 * Each room numbers its tilesets in its own way. A joined layer gets one range of ids for each
 * tileset that its cells use, which is just long enough for the highest tile that they use. */

struct tile_numbering {
    struct arc_import *import;
    struct arc_tileset_ranges ranges;
    uint32_t *lengths; /* the number of ids that each range needs */
    /* Maps the address of a room's range to the index + 1 of the joined layer's range. */
    struct arc_hash_table indexes;
};

/* Returns the index of the joined layer's range for the same tileset as a room's range, and adds
 * one if necessary. A tileset that was not sent is recognised by its name. */
static size_t find_joined_range(struct tile_numbering *numbering,
                                const struct arc_tileset_range *own) {
    struct arc_tileset_ranges *ranges = &numbering->ranges;
    struct arc_hash_slot *slot =
        arc_hash_table_add(numbering->import, &numbering->indexes, (uintptr_t)own);
    if (!slot || slot->index)
        return slot ? slot->index - 1 : 0;
    size_t index = 0;
    while (index < ranges->count && (ranges->entries[index].tileset != own->tileset ||
                                     !is_same_text(ranges->entries[index].name, own->name)))
        index++;
    arc_import_spend(numbering->import, ARC_SPEND_COMPARISONS, index);
    if (index == ranges->count)
        ranges->entries[ranges->count++] = *own;
    slot->index = (uint32_t)index + 1;
    return index;
}

enum numbering_pass { MEASURE_RANGES, REWRITE_CELLS };

static void visit_cells(struct tile_numbering *numbering, const struct arc_layer *layer,
                        const struct arc_chunk *chunk, enum numbering_pass pass) {
    /* This stands for the ids below every range, as arc_find_tile numbers them. */
    static const struct arc_tileset_range no_tileset = {.first_id = 1};
    const struct arc_tileset_range *previous = NULL;
    size_t index = 0;
    for (size_t i = 0, size = arc_chunk_size(chunk); i < size; i++) {
        uint32_t cell = chunk->cells[i];
        if (!(cell & ARC_CELL_ID))
            continue;
        const struct arc_tileset_range *own = arc_tileset_ranges_find(&layer->tileset_ranges, cell);
        own = own ? own : &no_tileset;
        if (own != previous)
            index = find_joined_range(numbering, previous = own);
        uint32_t tile = (cell & ARC_CELL_ID) - own->first_id;
        if (pass == REWRITE_CELLS)
            chunk->cells[i] =
                (cell & ARC_CELL_FLIPS) | (numbering->ranges.entries[index].first_id + tile);
        else if (tile >= numbering->lengths[index])
            numbering->lengths[index] = tile + 1;
    }
}

static void visit_pieces(struct tile_numbering *numbering, const struct layer_piece *piece,
                         enum numbering_pass pass) {
    for (; piece; piece = piece->next)
        for (size_t i = 0;
             i < piece->layer.chunk_count && arc_import_can_continue(numbering->import); i++)
            visit_cells(numbering, &piece->layer, &piece->layer.chunks[i], pass);
}

static void renumber_tiles(struct arc_import *import, const struct layer_piece *pieces,
                           struct arc_layer *joined) {
    size_t capacity = 1;
    for (const struct layer_piece *piece = pieces; piece; piece = piece->next)
        capacity += piece->layer.tileset_ranges.count;
    arc_pool_reset(&import->temporary);
    struct tile_numbering numbering = {import, .indexes.pool = &import->temporary};
    numbering.ranges.entries =
        arc_import_allocate(import, capacity, sizeof *numbering.ranges.entries);
    numbering.lengths = arc_import_allocate(import, capacity, sizeof *numbering.lengths);
    if (!numbering.ranges.entries || !numbering.lengths)
        return;

    visit_pieces(&numbering, pieces, MEASURE_RANGES);
    uint64_t next_id = 1;
    for (size_t i = 0; i < numbering.ranges.count; i++) {
        numbering.ranges.entries[i].first_id = (uint32_t)next_id;
        next_id += numbering.lengths[i];
    }
    if (next_id - 1 > ARC_CELL_ID)
        arc_import_set_problem(
            import, ARC_LIMIT, NULL,
            "the highest tile ids of the tilesets in the layer \"%.100s\" add up "
            "to more than the limit of %u",
            joined->path, (unsigned)ARC_CELL_ID);
    visit_pieces(&numbering, pieces, REWRITE_CELLS);
    joined->tileset_ranges = numbering.ranges;
}

/* ---- Concatenating ---- */

static void join_chunks(struct arc_import *import, const struct layer_piece *piece,
                        struct arc_layer *joined) {
    struct arc_chunk *chunk = joined->chunks =
        arc_import_allocate(import, joined->chunk_count, sizeof *chunk);
    for (; chunk && piece; piece = piece->next) {
        for (size_t i = 0; i < piece->layer.chunk_count; i++, chunk++) {
            *chunk = piece->layer.chunks[i];
            chunk->offset = arc_add(chunk->offset, piece->layer.offset);
            chunk->room = piece->room;
            chunk->is_whole_room = piece->layer.chunk_count == 1;
        }
    }
}

static size_t count_cells(const struct arc_layer *layer) {
    size_t count = 0;
    for (size_t i = 0; i < layer->chunk_count; i++)
        count += arc_chunk_size(&layer->chunks[i]);
    return count;
}

static void join_auto_tiles(struct arc_import *import, const struct layer_piece *piece,
                            struct arc_layer *joined) {
    uint32_t *auto_tiles = NULL;
    for (size_t first = 0; piece && !import->failed; piece = piece->next) {
        size_t count = count_cells(&piece->layer);
        if (piece->layer.auto_tiles && !auto_tiles)
            auto_tiles = arc_import_allocate(import, count_cells(joined), sizeof *auto_tiles);
        if (piece->layer.auto_tiles && auto_tiles)
            memcpy(auto_tiles + first, piece->layer.auto_tiles, count * sizeof *auto_tiles);
        first += count;
    }
    joined->auto_tiles = auto_tiles;
}

static void join_objects(struct arc_import *import, const struct layer_piece *piece,
                         struct arc_layer *joined) {
    struct arc_object *object = joined->objects =
        arc_import_allocate(import, joined->object_count, sizeof *object);
    for (; object && piece; piece = piece->next) {
        for (size_t i = 0; i < piece->layer.object_count; i++, object++) {
            *object = piece->layer.objects[i];
            object->shape.box.x += piece->layer.offset.x;
            object->shape.box.y += piece->layer.offset.y;
            object->room = piece->room;
        }
    }
}

bool arc_joiner_finish(struct arc_joiner *joiner) {
    struct arc_import *import = joiner->import;
    for (size_t i = 0; i < joiner->map->layer_count && arc_import_can_continue(import); i++) {
        struct arc_layer *joined = &joiner->map->layers[i];
        const struct layer_piece *pieces = joiner->layers[i].first;
        if (joined->chunk_count && !joined->is_int_grid)
            renumber_tiles(import, pieces, joined);
        join_chunks(import, pieces, joined);
        join_auto_tiles(import, pieces, joined);
        join_objects(import, pieces, joined);
    }
    return !import->failed;
}
