/* Growth for heap arrays whose length is not known in advance. */
#ifndef ARC_CORE_BASE_ARRAY_H
#define ARC_CORE_BASE_ARRAY_H

#include <stdint.h>
#include <stdlib.h>

/* Makes sure that `items`, which holds `count` items, has the capacity for one more. Returns the
 * array, which may have been reallocated, and updates `capacity`. Returns NULL if memory runs out;
 * `items` is then unchanged, and the caller must still free it. */
static inline void *arc_array_grow(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    size_t new_capacity = count ? 2 * count : 8;
    void *grown =
        new_capacity <= SIZE_MAX / item_size ? realloc(items, new_capacity * item_size) : NULL;
    if (grown)
        *capacity = new_capacity;
    return grown;
}

#endif
