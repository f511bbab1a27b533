/* Random tile grids, in which exact corner hits are common, and several ways to turn one grid into
 * solids. */
#ifndef ARC_TESTS_GRID_H
#define ARC_TESTS_GRID_H

#include "support.h"

#include "core/collision/scene.h"

enum { COLUMNS = 9, ROWS = 8, CELLS = COLUMNS * ROWS };

/* The four values after FULL are triangles. Each lacks one corner of its cell. */
enum cell { EMPTY, ONE_WAY, FULL };

struct grid {
    int cells[ROWS][COLUMNS];
    struct arc_vec2 size; /* The size of a cell. The first cell has its minimum corner at (0, 0). */
};

/* Returns a random grid, which has triangles only if `slopes` is set. */
struct grid random_grid(struct random *random, bool slopes);

/* Returns a cell's enum cell value, which is EMPTY outside the grid. */
int cell_at(const struct grid *grid, int column, int row);

/* Returns whether a box overlaps a tile by more than 1e-9. The box must have a width and a height.
 * One-way tiles do not count. */
bool grid_overlaps(const struct grid *grid, struct arc_aabb box);

/* Returns whether a body of any size, even a point, fits with its feet at (x, y). */
bool grid_fits_body(const struct grid *grid, struct arc_body body, double x, double y);

/* Writes the corners of a tile counter-clockwise, and returns their number. An empty or one-way
 * cell has none. */
size_t cell_outline(const struct grid *grid, int column, int row, struct arc_vec2 outline[4]);

/* The ways to turn a grid into solids: one for each tile, rectangles along rows or columns,
 * polygons around each region, or those outlines as open lines, whole or edge by edge. */
enum layout { TILES, ROW_RUNS, COLUMN_RUNS, OUTLINES, OPEN_OUTLINES, OPEN_EDGES, LAYOUT_COUNT };

/* The solids of a grid. The struct points into itself, so it must not be copied. */
struct level {
    struct arc_solid solids[4 * CELLS];
    size_t count;
    struct arc_vec2 points[12 * CELLS];
    size_t point_count;
};

/* Turns a grid into solids. Returns false if the layout needs a polygon with a hole. */
bool grid_to_level(const struct grid *grid, enum layout layout, struct level *level);

/* Mirrors the level by negating every x. */
void mirror_level(struct level *level);

/* Puts the solids in a random order. */
void shuffle_level(struct level *level, struct random *random);

#endif
