/* Implements the module's own sorting and trigonometry. */
#include "wasm/libc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct sorter {
    size_t size; /* The bytes of one item. */
    int (*compare)(const void *, const void *);
    char *spare; /* Room for half of the items. */
};

/* Merges the sorted runs from `start` to `middle` and from `middle` to `end`. */
static void merge(const struct sorter *sorter, char *start, const char *middle, const char *end) {
    size_t size = sorter->size;
    const char *left = memcpy(sorter->spare, start, (size_t)(middle - start));
    const char *left_end = left + (middle - start);
    const char *right = middle;
    for (; left < left_end && right < end; start += size) {
        const char **next = sorter->compare(left, right) <= 0 ? &left : &right;
        memcpy(start, *next, size);
        *next += size;
    }
    memcpy(start, left, (size_t)(left_end - left));
}

static void sort_run(const struct sorter *sorter, char *start, size_t count) {
    if (count < 2)
        return;
    char *middle = start + count / 2 * sorter->size;
    sort_run(sorter, start, count / 2);
    sort_run(sorter, middle, count - count / 2);
    if (sorter->compare(middle - sorter->size, middle) > 0)
        merge(sorter, start, middle, start + count * sorter->size);
}

void arc_wasm_qsort(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *)) {
    max_align_t small[64];
    size_t bytes = count / 2 * size;
    void *large = bytes > sizeof small ? malloc(bytes) : NULL;
    if (large || bytes <= sizeof small)
        sort_run(&(struct sorter){size, compare, large ? large : small}, items, count);
    else
        qsort(items, count, size, compare);
    free(large);
}

double arc_wasm_sin(double angle) {
    return (double)sinl(angle);
}

double arc_wasm_cos(double angle) {
    return (double)cosl(angle);
}

double arc_wasm_tan(double angle) {
    return (double)tanl(angle);
}

double arc_wasm_atan2(double y, double x) {
    return (double)atan2l(y, x);
}

double arc_wasm_hypot(double x, double y) {
    return (double)hypotl(x, y);
}
