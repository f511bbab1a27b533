/* Collects the cells of a grid row by row, and looks up each cell's symbol in the legend. The
 * functions that return nothing report failure through the import. */
#ifndef ARC_LEVEL_GRID_ROWS_H
#define ARC_LEVEL_GRID_ROWS_H

#include "level/grid/legend.h"

/* A place in a grid. All three count from 1. `line` is 0 if the grid does not come from a text. */
struct arc_grid_position {
    size_t row, column, line;
};

/* Set the first three members and zero the rest. */
struct arc_grid_rows {
    struct arc_import *import;
    const struct arc_legend *legend;
    const struct arc_field_path *path; /* that of the rows, or NULL if they are a whole file */

    /* Each row is a chunk of its own, so that the missing end of a short row costs nothing. */
    struct arc_chunk *chunks;
    uint32_t *next_cell;
    struct arc_grid_position at;         /* the cell that was added last */
    struct arc_grid_position first_zero; /* the first 0 that was taken as empty, or all zero */
    bool has_minus_one;                  /* whether a -1 was taken as empty */
    const char *advice;                  /* what to add to the error for an unknown symbol */
};

/* Makes room for a grid of at most this size, which it checks against the limits. Returns false on
 * failure. */
bool arc_grid_rows_reserve(struct arc_grid_rows *rows, size_t row_count, size_t cell_count);

/* Starts the next row. `line` is as in struct arc_grid_position. */
void arc_grid_rows_start_row(struct arc_grid_rows *rows, size_t line);

/* Adds a cell to the current row. */
void arc_grid_rows_add(struct arc_grid_rows *rows, struct arc_text symbol);

/* Adds a cell for each character of `text`, which must be valid UTF-8. */
void arc_grid_rows_add_characters(struct arc_grid_rows *rows, struct arc_text text);

/* Fails the import with a message that follows the position, as in "row 2, column 5 has …". */
ARC_PRINTF(3)
void arc_grid_rows_refuse(struct arc_grid_rows *rows, struct arc_grid_position at,
                          const char *format, ...);

/* Makes the checks that need all of the cells. Returns false if the import has failed. */
bool arc_grid_rows_finish(struct arc_grid_rows *rows);

#endif
