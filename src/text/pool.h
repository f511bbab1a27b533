/* Memory that is taken in small pieces and freed all at once. Zero-initialise. */
#ifndef ARC_TEXT_POOL_H
#define ARC_TEXT_POOL_H

#include <stdbool.h>
#include <stddef.h>

typedef void arc_release(void *block);

/* Bytes that several pools may hold between them. */
struct arc_quota {
    size_t left;
    bool is_spent; /* more was asked for */
};

/* False, and nothing is taken, if too little is left. */
bool arc_quota_take(struct arc_quota *quota, size_t size);

struct arc_pool {
    char *next;
    size_t room; /* bytes from `next` on */
    struct arc_pool_block *newest;
    struct arc_pool_hook *hooks;
    struct arc_quota *quota; /* or NULL */
};

void *arc_pool_grow(struct arc_pool *pool, size_t size);

/* Memory that is not zeroed, aligned for a double or a pointer; NULL when it is short. */
static inline void *arc_pool_take(struct arc_pool *pool, size_t size) {
    if (size >= pool->room)
        return arc_pool_grow(pool, size);
    size = (size + 7) & ~(size_t)7;
    pool->room -= size;
    return (pool->next += size) - size;
}

/* An empty pool that starts in a quarter of the room that `lender` has left, so that a few pieces
 * need no allocation. They last only until the lender is reset or freed. */
struct arc_pool arc_pool_borrow(struct arc_pool *lender);

/* Has `release` called on `block` before the pool's memory is freed. False when memory is short. */
bool arc_pool_watch(struct arc_pool *pool, void *block, arc_release *release);

/* Zeroed memory, which is watched if `release` is not NULL. */
void *arc_pool_allocate(struct arc_pool *pool, size_t size, arc_release *release);

/* Frees all that was taken, but keeps some memory for what is taken next. */
void arc_pool_reset(struct arc_pool *pool);

void arc_pool_free(struct arc_pool *pool);

#endif
