/* Manages the blocks and the destructors of the arena allocator. */
#include "text/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The sizes, in bytes, of the blocks that several pieces share. */
enum { MIN_BLOCK_SIZE = 4 << 10, MAX_BLOCK_SIZE = 64 << 10 };

struct arc_pool_block {
    struct arc_pool_block *older;
    size_t size;
    max_align_t contents[];
};

struct arc_pool_destructor {
    struct arc_pool_destructor *older;
    arc_destructor *destroy;
    void *block;
};

bool arc_memory_budget_spend(struct arc_memory_budget *budget, size_t size) {
    bool fits = size <= budget->left;
    budget->left -= fits ? size : 0;
    budget->is_spent |= !fits;
    return fits;
}

/* Makes `size` bytes at `start` the free space that small pieces come from. */
static void set_free_space(struct arc_pool *pool, void *start, size_t size) {
    pool->next = start;
    pool->end = pool->next + size;
    ASAN_POISON_MEMORY_REGION(start, size);
}

void *arc_pool_grow(struct arc_pool *pool, size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    size_t shared_size = pool->newest ? 2 * pool->newest->size : 0;
    shared_size = shared_size > MAX_BLOCK_SIZE   ? MAX_BLOCK_SIZE
                  : shared_size < MIN_BLOCK_SIZE ? MIN_BLOCK_SIZE
                                                 : shared_size;
    /* A large piece gets a block of its own, and small pieces keep coming from the current
     * block. */
    bool is_shared = size < shared_size / 2;
    /* The next block's size is derived from this one's, so this one must be aligned as well. */
    size_t contents = is_shared ? shared_size : arc_pool_aligned(size);
    if (pool->budget && !arc_memory_budget_spend(pool->budget, contents))
        return NULL;
    struct arc_pool_block *block = malloc(sizeof *block + contents);
    if (!block)
        return NULL;
    block->older = pool->newest;
    block->size = contents;
    pool->newest = block;
    if (!is_shared) {
        ASAN_POISON_MEMORY_REGION((char *)block->contents + size, contents - size);
        return block->contents;
    }
    set_free_space(pool, block->contents, contents);
    return arc_pool_alloc(pool, size);
}

struct arc_pool arc_pool_borrow(struct arc_pool *lender) {
    struct arc_pool borrower = {0};
    size_t size =
        (size_t)(lender->end - lender->next) / 4 / ARC_POOL_ALIGNMENT * ARC_POOL_ALIGNMENT;
    if (size)
        set_free_space(&borrower, arc_pool_alloc(lender, size), size);
    return borrower;
}

bool arc_pool_add_destructor(struct arc_pool *pool, void *block, arc_destructor *destroy) {
    struct arc_pool_destructor *destructor = arc_pool_alloc(pool, sizeof *destructor);
    if (destructor) {
        *destructor = (struct arc_pool_destructor){pool->destructors, destroy, block};
        pool->destructors = destructor;
    }
    return destructor;
}

void *arc_pool_alloc_zeroed(struct arc_pool *pool, size_t size, arc_destructor *destroy) {
    void *block = arc_pool_alloc(pool, size);
    return block && (!destroy || arc_pool_add_destructor(pool, block, destroy))
               ? memset(block, 0, size)
               : NULL;
}

size_t arc_pool_size(const struct arc_pool *pool) {
    size_t size = 0;
    for (const struct arc_pool_block *block = pool->newest; block; block = block->older)
        size += block->size;
    return size;
}

/* Runs the destructors and frees the blocks. With `keeps_a_block`, the oldest block is kept if it
 * has the minimum size. */
static void clear_pool(struct arc_pool *pool, bool keeps_a_block) {
    for (; pool->destructors; pool->destructors = pool->destructors->older)
        pool->destructors->destroy(pool->destructors->block);
    pool->next = pool->end = NULL;
    for (struct arc_pool_block *block; (block = pool->newest);) {
        if (keeps_a_block && !block->older && block->size == MIN_BLOCK_SIZE) {
            set_free_space(pool, block->contents, block->size);
            return;
        }
        if (pool->budget)
            pool->budget->left += block->size;
        pool->newest = block->older;
        free(block);
    }
}

void arc_pool_reset(struct arc_pool *pool) {
    clear_pool(pool, true);
}

void arc_pool_free(struct arc_pool *pool) {
    clear_pool(pool, false);
}
