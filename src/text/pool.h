/* An arena allocator: memory is allocated in small pieces from larger blocks, and freed all at
 * once. Zero-initialise a pool.
 *
 * Every build uses the same blocks and the same layout. Under AddressSanitizer, a block's free
 * space and padding are also poisoned, so that any access outside an allocation is reported. */
#ifndef ARC_TEXT_POOL_H
#define ARC_TEXT_POOL_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__SANITIZE_ADDRESS__)
#define ARC_HAS_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARC_HAS_ASAN
#endif
#endif

#ifdef ARC_HAS_ASAN
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

/* Frees what an object owns. It must not free the object itself. */
typedef void arc_destructor(void *block);

/* A limit on the total memory of several pools. */
struct arc_memory_budget {
    size_t left;   /* bytes that may still be allocated */
    bool is_spent; /* set once a request has exceeded `left` */
};

/* Subtracts `size` bytes from the budget. If too few are left, subtracts nothing, sets `is_spent`
 * and returns false. */
bool arc_memory_budget_spend(struct arc_memory_budget *budget, size_t size);

enum { ARC_POOL_ALIGNMENT = 8 };

struct arc_pool {
    /* The free space of the block that small pieces come from. Its size is always a multiple of
     * ARC_POOL_ALIGNMENT, so a piece that fits still fits after it is rounded up. */
    char *next, *end;
    struct arc_pool_block *newest; /* the head of the list of blocks */
    struct arc_pool_destructor *destructors;
    struct arc_memory_budget *budget; /* charged for each block; may be NULL */
};

/* Rounds a size up to a multiple of ARC_POOL_ALIGNMENT. */
static inline size_t arc_pool_aligned(size_t size) {
    return (size + ARC_POOL_ALIGNMENT - 1) & ~(size_t)(ARC_POOL_ALIGNMENT - 1);
}

/* The slow path of arc_pool_alloc, which allocates another block. */
void *arc_pool_grow(struct arc_pool *pool, size_t size);

/* Allocates uninitialised memory that is aligned for a double or a pointer. Returns NULL if memory
 * or the pool's budget runs out. */
static inline void *arc_pool_alloc(struct arc_pool *pool, size_t size) {
    if (size >= (size_t)(pool->end - pool->next))
        return arc_pool_grow(pool, size);
    char *piece = pool->next;
    pool->next += arc_pool_aligned(size);
    /* If a bug ever placed a piece past the end of its block, unpoisoning it would hide that
     * bug. */
    if (pool->next <= pool->end)
        ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

/* Returns an empty pool that starts with a quarter of the free space of `lender`, so that its first
 * few allocations need no malloc. They are valid only until the lender is reset or freed. */
struct arc_pool arc_pool_borrow(struct arc_pool *lender);

/* Registers `destroy` to be called on `block` when the pool is reset or freed. Destructors run in
 * reverse order of registration. Returns false if memory runs out. */
bool arc_pool_add_destructor(struct arc_pool *pool, void *block, arc_destructor *destroy);

/* Allocates zeroed memory, and registers `destroy` as its destructor unless that is NULL. Returns
 * NULL if memory runs out. */
void *arc_pool_alloc_zeroed(struct arc_pool *pool, size_t size, arc_destructor *destroy);

/* Returns the total size of the pool's blocks in bytes. It takes time in proportion to their
 * number. */
size_t arc_pool_size(const struct arc_pool *pool);

/* Runs the destructors and frees all allocations, but may keep one small block for reuse. */
void arc_pool_reset(struct arc_pool *pool);

/* Runs the destructors and frees all the memory. The pool can then be used again. */
void arc_pool_free(struct arc_pool *pool);

#endif
