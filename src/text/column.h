/* Formats a column of numbers, eight at a time with AVX2. The text is the same as from
 * arc_put_fixed, which is the fallback on other processors and for numbers outside the fast
 * path. */
#ifndef ARC_TEXT_COLUMN_H
#define ARC_TEXT_COLUMN_H

#include "text/number.h"

enum { ARC_COLUMN_LENGTH = 64 }; /* the maximum number of values in a column */

/* One formatted number. Its text is `length` bytes long, and begins `start` bytes from the
 * beginning of this struct. */
struct arc_formatted_number {
    uint8_t start;
    uint8_t length;  /* 0 if the number is left to arc_put_fixed */
    char padded[14]; /* -1.5 is "-----1.5000000" */
};

struct arc_formatted_column {
    /* The extra cell is padding, because arc_column_put reads past the end of a cell. */
    struct arc_formatted_number cells[ARC_COLUMN_LENGTH + 1];
};

/* Formats `count` values, at most ARC_COLUMN_LENGTH, into `column`. `values` must be readable up to
 * the next multiple of 8. */
void arc_column_format(struct arc_formatted_column *column, const double *values, size_t count,
                       int decimals);

/* Writes values[i] at `at`, which needs ARC_NUMBER_SIZE bytes of space, and returns the end.
 * `values` and `decimals` must be those that were passed to arc_column_format. */
__attribute__((always_inline)) static inline char *
arc_column_put(char *at, const struct arc_formatted_column *column, const double *values, size_t i,
               int decimals) {
    struct arc_formatted_number const *cell = &column->cells[i];
    size_t length = cell->length;
    if (!ARC_LIKELY(length))
        return arc_put_fixed(at, values[i], decimals);
    memcpy(at, (const char *)column + i * sizeof *cell + cell->start, sizeof *cell);
    return at + length;
}

#endif
