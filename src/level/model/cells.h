/* Decodes the cells of a grid from each form that files store them in: an array of numbers, CSV, or
 * base64, which may be compressed with zlib, gzip or zstd. The grid's declared size bounds all the
 * work. */
#ifndef ARC_LEVEL_MODEL_CELLS_H
#define ARC_LEVEL_MODEL_CELLS_H

#include "level/model/map.h"

struct arc_cell_format {
    const char *member;                 /* the name of the member that holds the cells */
    const char *encoding, *compression; /* "" for none */
    uint32_t max; /* the largest cell value that an array of numbers may have */
};

/* Allocates the cells of `chunk`, whose size is already set, and decodes them from a member of
 * `parent`. Adds the number of non-empty cells to `*non_empty_count`. Returns false on failure. */
bool arc_cells_read(struct arc_import *import, const struct arc_cell_format *format,
                    const cJSON *parent, struct arc_chunk *chunk, size_t *non_empty_count);

#endif
