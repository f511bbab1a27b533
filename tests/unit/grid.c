/* Generates tile grids, tests boxes against them, and turns them into solids. */
#include "grid.h"

struct grid random_grid(struct random *random, bool slopes) {
    static const struct arc_vec2 sizes[] = {{16, 16}, {16, 16}, {8, 16}, {16, 8}, {0.7, 0.7}};
    struct grid grid = {.size = sizes[random_below(random, ARC_COUNT(sizes))]};
    double density = random_between(random, 0.1, 0.45);
    for (int i = 0; i < CELLS; i++) {
        int *cell = &grid.cells[i / COLUMNS][i % COLUMNS];
        if (random_chance(random, density))
            *cell = FULL +
                    (slopes && random_chance(random, 0.5) ? 1 + (int)random_below(random, 4) : 0);
        else if (random_chance(random, 0.08))
            *cell = ONE_WAY;
    }
    return grid;
}

int cell_at(const struct grid *grid, int column, int row) {
    return column < 0 || column >= COLUMNS || row < 0 || row >= ROWS ? EMPTY
                                                                     : grid->cells[row][column];
}

struct grid_corner {
    int column, row;
};

/* Writes a tile's corners counter-clockwise, and returns their number. */
static size_t corners_of(const struct grid *grid, int column, int row,
                         struct grid_corner corners[4]) {
    int cell = cell_at(grid, column, row);
    size_t count = 0;
    for (int i = 0; i < 4 && cell >= FULL; i++)
        if (cell != FULL + 1 + i)
            corners[count++] = (struct grid_corner){column + (i == 1 || i == 2), row + (i >= 2)};
    return count;
}

static struct arc_vec2 position_of_corner(const struct grid *grid, struct grid_corner corner) {
    return (struct arc_vec2){corner.column * grid->size.x, corner.row * grid->size.y};
}

bool grid_overlaps(const struct grid *grid, struct arc_aabb box) {
    for (int row = (int)floor((box.min.y + 1e-9) / grid->size.y);
         row * grid->size.y < box.max.y - 1e-9; row++) {
        for (int column = (int)floor((box.min.x + 1e-9) / grid->size.x);
             column * grid->size.x < box.max.x - 1e-9; column++) {
            struct grid_corner corners[4];
            size_t count = corners_of(grid, column, row, corners);
            bool overlaps = count > 0;
            for (size_t i = 0; i < count; i++) {
                struct arc_vec2 from = position_of_corner(grid, corners[i]);
                struct arc_vec2 edge =
                    arc_sub(position_of_corner(grid, corners[(i + 1) % count]), from);
                struct arc_vec2 deepest = {edge.y < 0 ? box.max.x : box.min.x,
                                           edge.x > 0 ? box.max.y : box.min.y};
                overlaps &= arc_cross(edge, arc_sub(deepest, from)) > 1e-9 * arc_length(edge);
            }
            if (overlaps)
                return true;
        }
    }
    return false;
}

bool grid_fits_body(const struct grid *grid, struct arc_body body, double x, double y) {
    /* A body with no width or height is given a tiny one, and is tried at several tiny offsets. */
    static const double offsets[] = {-7e-7, -3e-7, -1e-7, 1e-7, 3e-7, 7e-7};
    if ((body.width == 0) != (body.height == 0)) {
        y += body.height * 1e-6;
        body = (struct arc_body){body.width * (1 - 2e-6), body.height * (1 - 2e-6)};
    }
    for (size_t i = 0; i < (body.width ? 1 : ARC_COUNT(offsets)); i++) {
        for (size_t j = 0; j < (body.height ? 1 : ARC_COUNT(offsets)); j++) {
            double left = body.width ? x - body.width / 2 : x + offsets[i];
            double low = body.height ? y : y + offsets[j];
            struct arc_aabb box = {{left, low},
                                   {left + fmax(body.width, 4e-9), low + fmax(body.height, 4e-9)}};
            if (!grid_overlaps(grid, box))
                return true;
        }
    }
    return false;
}

size_t cell_outline(const struct grid *grid, int column, int row, struct arc_vec2 outline[4]) {
    struct grid_corner corners[4];
    size_t count = corners_of(grid, column, row, corners);
    for (size_t i = 0; i < count; i++)
        outline[i] = position_of_corner(grid, corners[i]);
    return count;
}

static struct arc_solid *add_solid(struct level *level) {
    level->solids[level->count] = arc_solid_defaults();
    return &level->solids[level->count++];
}

static void add_points(struct level *level, const struct grid *grid,
                       const struct grid_corner *corners, size_t count, bool open) {
    struct arc_solid *solid = add_solid(level);
    solid->points = level->points + level->point_count;
    solid->point_count = count;
    solid->open = open;
    for (size_t i = 0; i < count; i++)
        level->points[level->point_count++] = position_of_corner(grid, corners[i]);
}

/* Adds the rectangle that starts at cell `first` and covers the equal cells in direction `step`.
 * Adds nothing if `first` is not the start of such a run. */
static void add_run(struct level *level, const struct grid *grid, struct grid_corner first,
                    struct grid_corner step) {
    int cell = cell_at(grid, first.column, first.row);
    bool runs = step.column || step.row;
    if (runs && cell_at(grid, first.column - step.column, first.row - step.row) == cell)
        return;
    int more = 0;
    while (runs && cell_at(grid, first.column + (more + 1) * step.column,
                           first.row + (more + 1) * step.row) == cell)
        more++;
    struct arc_vec2 min = position_of_corner(grid, first);
    struct arc_vec2 size =
        position_of_corner(grid, (struct grid_corner){1 + more * step.column, 1 + more * step.row});
    struct arc_solid *solid = add_solid(level);
    solid->rectangle = (struct arc_rectangle){min.x, min.y, size.x, size.y};
    solid->one_way = cell == ONE_WAY;
}

struct edge_list {
    struct edge {
        struct grid_corner from, to;
    } items[4 * CELLS];
    size_t count;
};

static bool is_same(struct grid_corner a, struct grid_corner b) {
    return a.column == b.column && a.row == b.row;
}

/* Adds an edge to the outline. An edge that two tiles share cancels out. */
static void add_edge(struct edge_list *edges, struct grid_corner from, struct grid_corner to) {
    for (size_t i = 0; i < edges->count; i++) {
        if (is_same(edges->items[i].from, to) && is_same(edges->items[i].to, from)) {
            edges->items[i] = edges->items[--edges->count];
            return;
        }
    }
    edges->items[edges->count++] = (struct edge){from, to};
}

/* Removes one closed loop from the edges, and adds it as a solid. Returns false if it is a polygon
 * around a hole. */
static bool add_loop(struct level *level, const struct grid *grid, struct edge_list *edges,
                     bool open) {
    struct grid_corner loop[4 * CELLS + 1] = {edges->items[0].from};
    size_t count = 1;
    int area = 0;
    for (size_t i = 0; i < edges->count;) {
        struct edge edge = edges->items[i++];
        if (!is_same(edge.from, loop[count - 1]))
            continue;
        area += edge.from.column * edge.to.row - edge.from.row * edge.to.column;
        edges->items[i - 1] = edges->items[--edges->count];
        i = 0;
        loop[count++] = edge.to;
    }
    add_points(level, grid, loop, count - !open, open);
    return open || area > 0;
}

bool grid_to_level(const struct grid *grid, enum layout layout, struct level *level) {
    struct edge_list edges = {.count = 0};
    level->count = level->point_count = 0;
    for (int i = 0; i < CELLS; i++) {
        struct grid_corner at = {i % COLUMNS, i / COLUMNS};
        struct grid_corner corners[4];
        size_t count = corners_of(grid, at.column, at.row, corners);
        for (size_t j = 0; j < count && layout >= OUTLINES; j++)
            add_edge(&edges, corners[j], corners[(j + 1) % count]);
        if (cell_at(grid, at.column, at.row) == ONE_WAY)
            add_run(level, grid, at, (struct grid_corner){layout == ROW_RUNS, 0});
        else if (count == 4 && layout < OUTLINES)
            add_run(level, grid, at,
                    (struct grid_corner){layout == ROW_RUNS, layout == COLUMN_RUNS});
        else if (count == 3 && layout < OUTLINES)
            add_points(level, grid, corners, count, false);
    }
    for (; layout == OPEN_EDGES && edges.count; edges.count--) {
        struct edge edge = edges.items[edges.count - 1];
        add_points(level, grid, (struct grid_corner[]){edge.from, edge.to}, 2, true);
    }
    while (edges.count)
        if (!add_loop(level, grid, &edges, layout == OPEN_OUTLINES))
            return false;
    return true;
}

void mirror_level(struct level *level) {
    for (size_t i = 0; i < level->point_count; i++)
        level->points[i].x *= -1;
    for (size_t i = 0; i < level->count; i++) {
        struct arc_rectangle *box = &level->solids[i].rectangle;
        box->x = -box->x - box->width;
    }
}

void shuffle_level(struct level *level, struct random *random) {
    for (size_t i = level->count; i > 1; i--) {
        struct arc_solid *other = &level->solids[random_below(random, i)];
        struct arc_solid swapped = *other;
        *other = level->solids[i - 1];
        level->solids[i - 1] = swapped;
    }
}
