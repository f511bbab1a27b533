/* The row-by-row sweep that merges cells into rectangles. */
#include "level/solids/merge.h"

#include "core/base/array.h"

/* A chunk positioned on a shared grid. Layers share a grid if they have the same cell size and
 * their offsets differ by whole cells. */
struct grid_chunk {
    const struct arc_layer *layer;
    const struct arc_chunk *chunk;
    struct arc_vec2 origin; /* the grid's offset in pixels, which is less than one cell */
    int64_t x, y;           /* the chunk's position on that grid, in cells */
};

/* The horizontal runs of full cells in one row. */
struct row_runs {
    struct run {
        int64_t start, end; /* columns; `end` is exclusive */
        size_t shape_index; /* the rectangle whose bottom row this run is */
    } * items;
    size_t count, capacity;
    bool unordered; /* the runs may be out of order or overlap */
};

struct merge_sweep {
    struct arc_import *import;
    struct arc_shape_sink sink;
    struct grid_chunk grid; /* any chunk on the current grid, for its origin and cell size */
    int64_t row;
    /* This row's runs for each enum arc_pass_direction. Those for ARC_PASS_NONE are solid. */
    struct row_runs runs[ARC_PASS_DOWN + 1];
    /* The bottom rows of the rectangles that this row may extend downward, in the same order. */
    struct row_runs above[ARC_PASS_DOWN + 1];
    struct row_runs cells; /* the single cells of this row's left gates, or of its right gates */
    /* The first layer that has a tile whose image is larger than its cell, or NULL. */
    const struct arc_layer *overhanging;
};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_grids(const struct grid_chunk *a, const struct grid_chunk *b) {
    int order = COMPARE(a->layer->cell_width, b->layer->cell_width);
    order = order ? order : COMPARE(a->layer->cell_height, b->layer->cell_height);
    order = order ? order : COMPARE(a->origin.x, b->origin.x);
    return order ? order : COMPARE(a->origin.y, b->origin.y);
}

static int compare_in_row(const void *left, const void *right) {
    const struct grid_chunk *a = left;
    const struct grid_chunk *b = right;
    int order = COMPARE(a->layer, b->layer);
    order = order ? order : COMPARE(a->x, b->x);
    return order ? order : COMPARE(a->chunk, b->chunk);
}

static int compare_grid_chunks(const void *left, const void *right) {
    const struct grid_chunk *a = left;
    const struct grid_chunk *b = right;
    int order = compare_grids(a, b);
    order = order ? order : COMPARE(a->y, b->y);
    return order ? order : compare_in_row(a, b);
}

static int compare_runs(const void *left, const void *right) {
    return COMPARE(((const struct run *)left)->start, ((const struct run *)right)->start);
}

/* Sorts the runs of several layers, and joins those that touch or overlap. */
static void merge_runs(struct row_runs *runs) {
    if (!runs->unordered)
        return;
    qsort(runs->items, runs->count, sizeof *runs->items, compare_runs);
    struct run *last = runs->items;
    for (const struct run *run = last + 1; run < runs->items + runs->count; run++) {
        if (run->start > last->end)
            *++last = *run;
        else if (run->end > last->end)
            last->end = run->end;
    }
    runs->count = (size_t)(last - runs->items) + 1;
    runs->unordered = false;
}

static void append_run(struct merge_sweep *sweep, struct row_runs *runs, int64_t start,
                       int64_t end) {
    struct run *items = arc_array_grow(runs->items, runs->count, &runs->capacity, sizeof *items);
    if (!items) {
        arc_import_fail_memory(sweep->import);
        return;
    }
    runs->items = items;
    items[runs->count++] = (struct run){start, end, 0};
}

static void add_run(struct merge_sweep *sweep, struct row_runs *runs, int64_t start, int64_t end) {
    /* Waiting for twice the limit avoids merging the runs again after every addition. */
    if (runs->count == 2 * ARC_MAX_SOLIDS) {
        merge_runs(runs);
        if (runs->count > ARC_MAX_SOLIDS) {
            arc_import_set_problem(
                sweep->import, ARC_LIMIT, NULL,
                "one row of cells has more than the limit of %d solids; select fewer layers",
                ARC_MAX_SOLIDS);
            return;
        }
    }
    if (runs->count) {
        struct run *last = &runs->items[runs->count - 1];
        if (last->end == start) {
            last->end = end;
            return;
        }
        runs->unordered |= last->end > start;
    }
    append_run(sweep, runs, start, end);
}

static struct arc_vec2 cell_corner(const struct merge_sweep *sweep, int64_t column, int64_t row) {
    const struct grid_chunk *grid = &sweep->grid;
    return (struct arc_vec2){grid->origin.x + (double)column * grid->layer->cell_width,
                             grid->origin.y + (double)row * grid->layer->cell_height};
}

/* Records the chunk's full cells in the current row as runs, and adds the collision shapes of its
 * other tiles. */
static void scan_chunk_row(struct merge_sweep *sweep, const struct grid_chunk *placed,
                           size_t first_joinable) {
    struct arc_import *import = sweep->import;
    int64_t width = placed->chunk->width;
    const uint32_t *cells = placed->chunk->cells + (sweep->row - placed->y) * width;
    for (int64_t start = 0, end = 0; start < width && arc_import_can_continue(import);
         start = end) {
        uint32_t cell = cells[start];
        while (end < width && cells[end] == cell)
            end++;
        const struct arc_item *item = cell ? arc_cell_item(placed->layer, cell) : NULL;
        if (!item || !arc_shape_sink_accepts(sweep->sink, item))
            continue;

        const struct arc_tile *tile = item->tile_ref.tile;
        enum arc_tile_coverage coverage =
            tile ? arc_classify_tile_coverage(tile, cell, placed->layer) : ARC_FILLS_CELL;
        if (coverage == ARC_OVERHANGS_CELL && !sweep->overhanging)
            sweep->overhanging = placed->layer;
        if (coverage != ARC_OWN_SHAPES)
            add_run(sweep, &sweep->runs[item->direction], placed->x + start, placed->x + end);
        else
            for (int64_t i = start; i < end && !import->failed; i++)
                arc_add_tile(sweep->sink, item, cell, placed->layer,
                             cell_corner(sweep, placed->x + i, sweep->row), first_joinable);
    }
}

static void add_row_rectangle(struct merge_sweep *sweep, int64_t start, int64_t end,
                              enum arc_pass_direction one_way) {
    if (start < end)
        arc_add_rectangle(sweep->sink, cell_corner(sweep, start, sweep->row),
                          cell_corner(sweep, end, sweep->row + 1), one_way);
}

/* Adds a stretch of one-way cells. Each cell must keep its blocking face, so tops and down gates
 * merge only sideways. Left and right gates merge only downward, and are listed cell by cell for
 * that. The list stops growing once it is sure to exceed the limit of solids. */
static void add_one_way_cells(struct merge_sweep *sweep, int64_t start, int64_t end,
                              enum arc_pass_direction direction) {
    if (!arc_is_side_gate(direction)) {
        add_row_rectangle(sweep, start, end, direction);
        return;
    }
    for (; start < end && sweep->cells.count <= ARC_MAX_SOLIDS && !sweep->import->failed; start++)
        append_run(sweep, &sweep->cells, start, start + 1);
}

/* Adds the row's one-way runs of one direction. Cells that another layer makes solid are cut out.
 */
static void add_one_way_runs(struct merge_sweep *sweep, enum arc_pass_direction direction) {
    const struct row_runs *solid = &sweep->runs[ARC_PASS_NONE];
    size_t next = 0;
    for (size_t i = 0; i < sweep->runs[direction].count; i++) {
        struct run run = sweep->runs[direction].items[i];
        while (next < solid->count && solid->items[next].end <= run.start)
            next++;
        for (size_t j = next; j < solid->count && solid->items[j].start < run.end; j++) {
            add_one_way_cells(sweep, run.start, solid->items[j].start, direction);
            run.start = solid->items[j].end;
        }
        add_one_way_cells(sweep, run.start, run.end, direction);
    }
}

/* Adds a rectangle for each run, or extends the one above it if their ends are the same. */
static void stack_runs(struct merge_sweep *sweep, struct row_runs *runs,
                       enum arc_pass_direction direction) {
    struct arc_shapes *shapes = sweep->sink.shapes;
    const struct row_runs *above = &sweep->above[direction];
    size_t next = 0;
    for (size_t i = 0; i < runs->count && !sweep->import->failed; i++) {
        struct run *run = &runs->items[i];
        while (next < above->count && above->items[next].start < run->start)
            next++;
        if (next < above->count && above->items[next].start == run->start &&
            above->items[next].end == run->end) {
            run->shape_index = above->items[next].shape_index;
            shapes->items[run->shape_index].rectangle.height += sweep->grid.layer->cell_height;
        } else {
            run->shape_index = shapes->count;
            add_row_rectangle(sweep, run->start, run->end, direction);
        }
    }
}

/* Makes `runs` the row above for the next row, and leaves `runs` empty. */
static void keep_as_above(struct row_runs *runs, struct row_runs *above) {
    struct row_runs spare = *above;
    *above = *runs;
    *runs = spare;
    runs->count = 0;
}

static void sweep_row(struct merge_sweep *sweep, const struct grid_chunk *chunks, size_t count) {
    size_t first_joinable = sweep->sink.shapes->count;
    for (size_t i = 0; i < count; i++)
        scan_chunk_row(sweep, &chunks[i], first_joinable);
    struct row_runs *solid = &sweep->runs[ARC_PASS_NONE];
    merge_runs(solid);
    stack_runs(sweep, solid, ARC_PASS_NONE);
    for (enum arc_pass_direction direction = ARC_PASS_UP; direction <= ARC_PASS_DOWN; direction++) {
        if (!sweep->runs[direction].count && !sweep->above[direction].count)
            continue;
        merge_runs(&sweep->runs[direction]);
        add_one_way_runs(sweep, direction);
        sweep->runs[direction].count = 0;
        stack_runs(sweep, &sweep->cells, direction);
        keep_as_above(&sweep->cells, &sweep->above[direction]);
    }
    keep_as_above(solid, &sweep->above[ARC_PASS_NONE]);
}

/* Sweeps the chunks of one grid, which are sorted from the top down. The active chunks, which cross
 * the current row, are kept at the front of the array. */
static void sweep_grid(struct merge_sweep *sweep, struct grid_chunk *chunks, size_t count) {
    sweep->grid = chunks[0];
    sweep->row = INT64_MIN;
    for (size_t next = 0, active = 0; (next < count || active) && !sweep->import->failed;) {
        if (!active && sweep->row != chunks[next].y) {
            sweep->row = chunks[next].y;
            for (size_t i = 0; i < ARC_COUNT(sweep->above); i++)
                sweep->above[i].count = 0;
        }
        size_t previously_active = active;
        while (next < count && chunks[next].y == sweep->row)
            chunks[active++] = chunks[next++];
        if (previously_active && active > previously_active)
            qsort(chunks, active, sizeof *chunks, compare_in_row);

        sweep_row(sweep, chunks, active);
        sweep->row++;
        size_t kept = 0;
        for (size_t i = 0; i < active; i++)
            if (chunks[i].y + chunks[i].chunk->height > sweep->row)
                chunks[kept++] = chunks[i];
        active = kept;
    }
}

static struct grid_chunk align_to_grid(const struct arc_layer *layer,
                                       const struct arc_chunk *chunk) {
    double x = layer->offset.x + chunk->offset.x;
    double y = layer->offset.y + chunk->offset.y;
    double columns = floor(x / layer->cell_width);
    double rows = floor(y / layer->cell_height);
    struct arc_vec2 origin = {arc_snap(x - columns * layer->cell_width),
                              arc_snap(y - rows * layer->cell_height)};
    return (struct grid_chunk){layer, chunk, origin, chunk->x + (int64_t)columns,
                               chunk->y + (int64_t)rows};
}

/* Returns the layer's number of chunks, or 0 if the sink accepts none of its items. */
static size_t count_chunks(struct arc_shape_sink sink, const struct arc_layer *layer) {
    for (size_t i = 0; i < layer->item_count; i++)
        if (arc_shape_sink_accepts(sink, &layer->items[i]))
            return layer->chunk_count;
    return 0;
}

bool arc_merge_cells(struct arc_shape_sink sink, const struct arc_map *map) {
    struct arc_import *import = sink.import;
    size_t count = 0;
    for (size_t i = 0; i < map->layer_count; i++)
        count += count_chunks(sink, &map->layers[i]);
    arc_pool_reset(&import->temporary);
    struct grid_chunk *chunks =
        arc_pool_alloc_zeroed(&import->temporary, count * sizeof *chunks, NULL);
    if (!chunks)
        return arc_import_fail_memory(import);
    count = 0;
    for (const struct arc_layer *layer = map->layers; layer < map->layers + map->layer_count;
         layer++)
        for (size_t i = 0, chunk_count = count_chunks(sink, layer); i < chunk_count; i++)
            if (arc_chunk_size(&layer->chunks[i]))
                chunks[count++] = align_to_grid(layer, &layer->chunks[i]);
    /* qsort may allocate a copy of the array. */
    if (!arc_import_reserve(import, count * sizeof *chunks))
        return false;
    qsort(chunks, count, sizeof *chunks, compare_grid_chunks);
    arc_import_unreserve(import, count * sizeof *chunks);

    struct merge_sweep sweep = {.import = import, .sink = sink};
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && compare_grids(&chunks[start], &chunks[end]) == 0)
            end++;
        sweep_grid(&sweep, chunks + start, end - start);
    }
    for (size_t i = 0; i < ARC_COUNT(sweep.runs); i++) {
        free(sweep.runs[i].items);
        free(sweep.above[i].items);
    }
    free(sweep.cells.items);

    if (sweep.overhanging && sink.list == ARC_SOLIDS)
        arc_level_warn(
            import->level, "tiles_overhang",
            "some tiles, first in \"%.100s\", are drawn past their cells but are solid only "
            "within them; give such a tile a collision shape",
            sweep.overhanging->path);
    return !import->failed;
}
