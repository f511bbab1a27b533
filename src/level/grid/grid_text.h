/* Reads a grid from the text of a file: either a character for each cell, or CSV. docs/grids.md
 * gives the rules for separators and blank lines. */
#ifndef ARC_LEVEL_GRID_GRID_TEXT_H
#define ARC_LEVEL_GRID_GRID_TEXT_H

#include "level/grid/rows.h"

/* Reserves and adds the rows of `text`. Failure is reported through the import. */
void arc_grid_text_read(struct arc_grid_rows *rows, struct arc_text text);

#endif
