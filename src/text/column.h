/* A column of numbers, spelled eight at a time as arc_put_fixed would spell each. That takes AVX2;
 * on other processors each number is left to arc_put_fixed. */
#ifndef ARC_TEXT_COLUMN_H
#define ARC_TEXT_COLUMN_H

#include "text/number.h"

enum { ARC_COLUMN_LENGTH = 64 };

/* The number is `length` bytes from byte `start` of the whole cell. */
struct arc_cell {
    uint8_t start;
    uint8_t length;  /* 0 for a number that is not spelled here */
    char padded[14]; /* -1.5 is "-----1.5000000" */
};

struct arc_spelled_column {
    struct arc_cell cells[ARC_COLUMN_LENGTH + 1]; /* the last is there to be read past into */
};

/* Reads on to a multiple of 8 values. */
void arc_column_spell(struct arc_spelled_column *column, const double *values, size_t count,
                      int decimals);

/* Writes values[i], given what arc_column_spell was given. */
__attribute__((always_inline)) static inline char *
arc_column_put(char *at, const struct arc_spelled_column *column, const double *values, size_t i,
               int decimals) {
    struct arc_cell const *cell = &column->cells[i];
    size_t length = cell->length;
    if (!ARC_LIKELY(length))
        return arc_put_fixed(at, values[i], decimals);
    memcpy(at, (const char *)column + i * sizeof *cell + cell->start, sizeof *cell);
    return at + length;
}

#endif
