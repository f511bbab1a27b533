/* Measures the floors of layers, and detects shapes that outline tiles. */
#include "level/meaning/geometry.h"

#include "level/solids/shapes.h"

/* A column of at least this many cells that is filled from top to bottom is a backdrop or a wall,
 * so its top is not a floor. */
enum { MIN_FULL_COLUMN = 4 };

/* Adds one floor. When the samples are full, every second one is dropped and the sampling rate is
 * halved. */
static void add_floor(struct arc_floor_measure *measure, struct arc_rectangle box) {
    measure->length += box.width;
    if (measure->floor_count++ % (measure->skip_count + 1))
        return;
    if (measure->sample_count == ARC_FLOOR_SAMPLES) {
        measure->sample_count /= 2;
        for (size_t i = 0; i < measure->sample_count; i++)
            measure->samples[i] = measure->samples[2 * i];
        measure->skip_count = 2 * measure->skip_count + 1;
    }
    measure->samples[measure->sample_count++] =
        (struct arc_vec2){box.x + box.width / 2, box.y + box.height / 2};
}

static bool is_full_column(const struct arc_chunk *chunk, size_t column) {
    for (size_t i = column; i < arc_chunk_size(chunk); i += (size_t)chunk->width)
        if (!chunk->cells[i])
            return false;
    return chunk->height >= MIN_FULL_COLUMN;
}

static void add_chunk_floors(struct arc_floor_measure *measure, const struct arc_layer *layer,
                             const struct arc_chunk *chunk, const bool *is_solid) {
    struct arc_vec2 corner = arc_chunk_corner(layer, chunk);
    size_t width = (size_t)chunk->width;
    for (size_t i = 0; i < arc_chunk_size(chunk); i++) {
        uint32_t cell = chunk->cells[i];
        if (!cell || (i < width ? is_full_column(chunk, i) : chunk->cells[i - width] != 0) ||
            !is_solid[arc_cell_item(layer, cell) - layer->items])
            continue;
        size_t row = i / width;
        add_floor(measure,
                  (struct arc_rectangle){corner.x + (double)(i % width) * layer->cell_width,
                                         corner.y + (double)row * layer->cell_height,
                                         layer->cell_width, layer->cell_height});
    }
}

void arc_floor_measure_add(struct arc_floor_measure *measure, struct arc_import *import,
                           const struct arc_layer *layer, const bool *is_solid) {
    for (size_t i = 0; i < layer->chunk_count; i++)
        add_chunk_floors(measure, layer, &layer->chunks[i], is_solid);
    for (size_t i = 0; i < layer->object_count; i++) {
        const struct arc_object *object = &layer->objects[i];
        /* Every object that uses a template visits the template's points again, so that work is
         * counted. */
        if (is_solid[i] &&
            arc_import_spend(import, ARC_SPEND_COMPARISONS, object->shape.point_count))
            add_floor(measure, arc_object_box(object, layer->offset));
    }
}

static bool has_tile_at(const struct arc_layer *layer, struct arc_vec2 point) {
    for (size_t i = 0; i < layer->chunk_count; i++) {
        const struct arc_chunk *chunk = &layer->chunks[i];
        struct arc_vec2 corner = arc_chunk_corner(layer, chunk);
        double column = floor((point.x - corner.x) / layer->cell_width);
        double row = floor((point.y - corner.y) / layer->cell_height);
        if (column >= 0 && column < chunk->width && row >= 0 && row < chunk->height &&
            chunk->cells[(size_t)row * (size_t)chunk->width + (size_t)column])
            return true;
    }
    return false;
}

bool arc_floors_are_covered_by(const struct arc_floor_measure *measure,
                               const struct arc_layer *layer) {
    size_t count = 0;
    for (size_t i = 0; i < measure->sample_count; i++)
        count += has_tile_at(layer, measure->samples[i]);
    return count && 2 * count >= measure->sample_count;
}

/* ---- Outline detection ---- */

/* This bounds the time and memory of tracing. Real levels take a few thousand steps. */
enum { MAX_TRACE_STEPS = 200000 };

/* The fraction of a tile layer's tops that must be traced for the layer to count as outlined. */
#define MIN_TOPS_TRACED 0.6

/* The fraction of an object layer's traced cells that must be tops for it to count as an outline.
 * It is low because the rest of an outline runs under ceilings and inside the ground. */
#define MIN_TRACED_ON_TOPS 0.25

/* An edge is moved down by this fraction of a cell before it is traced. That allows for an edge
 * that is drawn slightly above its tiles, or well inside them. */
#define TRACE_BIAS 0.3

/* Returns a hash table key for a cell. It is odd, and so never 0. */
static uint64_t cell_key(int64_t column, int64_t row) {
    return (uint64_t)(uint32_t)column << 32 | (uint32_t)(2 * row + 1);
}

void arc_outline_detector_init(struct arc_import *import, struct arc_outline_detector *detector) {
    arc_pool_reset(&import->temporary);
    *detector = (struct arc_outline_detector){import, .cells.pool = &import->temporary};
}

/* Traces one cell per tile width along an edge. Edges steeper than 2 to 1 are walls, and are
 * skipped. */
static void trace_edge(struct arc_outline_detector *detector, struct arc_vec2 from,
                       struct arc_vec2 to, size_t layer) {
    const struct arc_level_file *level = detector->import->level;
    struct arc_vec2 edge = arc_sub(to, from);
    size_t count =
        fabs(edge.y) > 2 * fabs(edge.x) ? 0 : (size_t)round(fabs(edge.x) / level->tile_width);
    for (size_t i = 0; i < count && detector->steps++ < MAX_TRACE_STEPS; i++) {
        struct arc_vec2 point = arc_add(from, arc_scale(edge, ((double)i + 0.5) / (double)count));
        uint64_t key = cell_key((int64_t)floor(point.x / level->tile_width),
                                (int64_t)floor(point.y / level->tile_height + TRACE_BIAS));
        struct arc_hash_slot *slot = arc_hash_table_add(detector->import, &detector->cells, key);
        if (slot && !slot->count) {
            slot->count = 1;
            slot->index = (uint32_t)layer;
            detector->traced[layer]++;
        }
    }
}

void arc_outline_add_shape(struct arc_outline_detector *detector, const struct arc_shape *shape,
                           struct arc_vec2 offset, size_t layer) {
    const struct arc_vec2 top[] = {{0, 0}, {shape->box.width, 0}};
    bool has_points = shape->kind == ARC_POLYGON || shape->kind == ARC_POLYLINE;
    if (shape->rotation != 0 || !(has_points || shape->kind == ARC_BOX))
        return;
    const struct arc_vec2 *points = has_points ? shape->points : top;
    size_t count = has_points ? shape->point_count : ARC_COUNT(top);
    struct arc_vec2 origin = {offset.x + shape->box.x, offset.y + shape->box.y};
    for (size_t i = shape->kind != ARC_POLYGON; i < count && detector->steps++ < MAX_TRACE_STEPS;
         i++)
        trace_edge(detector, arc_add(origin, points[i ? i - 1 : count - 1]),
                   arc_add(origin, points[i]), layer);
}

/* Counts the tops of one tile layer, and how many of them are traced. */
struct top_counter {
    struct arc_outline_detector *detector;
    const struct arc_layer *layer;
    struct arc_hash_table bottoms; /* the non-empty cells in the last row of each chunk */
    bool is_outlined;              /* when set, counting also credits the object layers */
    size_t count, traced;
};

static uint64_t chunk_cell_key(const struct arc_layer *layer, const struct arc_chunk *chunk,
                               int64_t column, int64_t row) {
    /* A chunk has an offset if it is in a room of a joined map. The room's shapes have moved with
     * it, so the offset is rounded as trace_edge rounds their positions. */
    column += llround(chunk->offset.x / layer->cell_width);
    row += (int64_t)floor(chunk->offset.y / layer->cell_height + TRACE_BIAS);
    return cell_key(chunk->x + column + llround(layer->offset.x / layer->cell_width),
                    chunk->y + row + llround(layer->offset.y / layer->cell_height));
}

static void count_tops(struct top_counter *counter, const struct arc_chunk *chunk) {
    /* The first row of a finite map is skipped, because there is no space above it to stand in. */
    bool is_finite = counter->layer->chunk_count == 1 || chunk->is_whole_room;
    for (int64_t row = is_finite; row < chunk->height; row++) {
        const uint32_t *cells = chunk->cells + row * chunk->width;
        for (int64_t column = 0; column < chunk->width; column++) {
            if (!cells[column] ||
                (row ? cells[column - chunk->width] != 0
                     : arc_hash_table_find(&counter->bottoms, chunk_cell_key(counter->layer, chunk,
                                                                             column, -1)) != NULL))
                continue;
            const struct arc_hash_slot *slot = arc_hash_table_find(
                &counter->detector->cells, chunk_cell_key(counter->layer, chunk, column, row));
            counter->count++;
            counter->traced += slot != NULL;
            if (slot && counter->is_outlined)
                counter->detector->on_tops[slot->index]++;
        }
    }
}

static void record_bottom_row(struct top_counter *counter, const struct arc_chunk *chunk) {
    int64_t row = chunk->height - 1;
    for (int64_t column = 0; row >= 0 && column < chunk->width; column++)
        if (chunk->cells[row * chunk->width + column] &&
            counter->detector->steps++ < 2 * MAX_TRACE_STEPS)
            arc_hash_table_add(counter->detector->import, &counter->bottoms,
                               chunk_cell_key(counter->layer, chunk, column, row));
}

bool arc_outline_check_tile_layer(struct arc_outline_detector *detector,
                                  const struct arc_layer *layer) {
    struct top_counter counter = {detector, layer, .bottoms.pool = detector->cells.pool};
    if (!detector->cells.count)
        return false;
    for (size_t i = 0; layer->chunk_count > 1 && i < layer->chunk_count; i++)
        record_bottom_row(&counter, &layer->chunks[i]);
    for (size_t i = 0; i < layer->chunk_count; i++)
        count_tops(&counter, &layer->chunks[i]);
    counter.is_outlined =
        counter.count && (double)counter.traced >= MIN_TOPS_TRACED * (double)counter.count;
    detector->max_tops = counter.count > detector->max_tops ? counter.count : detector->max_tops;
    detector->outlined_tops += counter.is_outlined ? counter.count : 0;
    for (size_t i = 0; counter.is_outlined && i < layer->chunk_count; i++)
        count_tops(&counter, &layer->chunks[i]);
    return counter.is_outlined;
}

bool arc_layer_is_outline(const struct arc_outline_detector *detector, size_t layer) {
    return 2 * detector->outlined_tops >= detector->max_tops && detector->on_tops[layer] &&
           detector->on_tops[layer] >= MIN_TRACED_ON_TOPS * detector->traced[layer];
}
