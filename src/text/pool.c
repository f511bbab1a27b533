#include "text/pool.h"

#include <stdlib.h>
#include <string.h>

/* Bytes. Under AddressSanitizer each piece is a block of its own, so that its edges are watched. */
#ifndef __has_feature
#define __has_feature(name)                                                                        \
    0 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)                          \
       */
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { SMALLEST_BLOCK = 0, LARGEST_BLOCK = 0 };
#else
enum { SMALLEST_BLOCK = 4 << 10, LARGEST_BLOCK = 64 << 10 };
#endif

struct arc_pool_block {
    struct arc_pool_block *older;
    size_t size;
    max_align_t contents[];
};

struct arc_pool_hook {
    struct arc_pool_hook *older;
    arc_release *release;
    void *block;
};

bool arc_quota_take(struct arc_quota *quota, size_t size) {
    bool fits = size <= quota->left;
    quota->left -= fits ? size : 0;
    quota->is_spent |= !fits;
    return fits;
}

void *arc_pool_grow(struct arc_pool *pool, size_t size) {
    size_t usual = pool->newest ? 2 * pool->newest->size : 0;
    usual = usual > LARGEST_BLOCK ? LARGEST_BLOCK : usual < SMALLEST_BLOCK ? SMALLEST_BLOCK : usual;
    /* A large piece gets a block of its own, and the open one stays open. */
    bool is_shared = size < usual / 2;
    /* The next block's size is derived from this one's, so this one must be aligned as well. */
    size_t contents = is_shared ? usual : (size + 7) & ~(size_t)7;
    if (pool->quota && !arc_quota_take(pool->quota, contents))
        return NULL;
    struct arc_pool_block *block = malloc(sizeof *block + contents);
    if (!block)
        return NULL;
    block->older = pool->newest;
    block->size = contents;
    pool->newest = block;
    if (!is_shared)
        return block->contents;
    pool->next = (char *)block->contents;
    pool->room = contents;
    return arc_pool_take(pool, size);
}

struct arc_pool arc_pool_borrow(struct arc_pool *lender) {
    size_t size = lender->room / 32 * 8;
    return (struct arc_pool){.next = size ? arc_pool_take(lender, size) : NULL, .room = size};
}

bool arc_pool_watch(struct arc_pool *pool, void *block, arc_release *release) {
    struct arc_pool_hook *hook = arc_pool_take(pool, sizeof *hook);
    if (hook) {
        *hook = (struct arc_pool_hook){pool->hooks, release, block};
        pool->hooks = hook;
    }
    return hook;
}

void *arc_pool_allocate(struct arc_pool *pool, size_t size, arc_release *release) {
    void *block = arc_pool_take(pool, size);
    return block && (!release || arc_pool_watch(pool, block, release)) ? memset(block, 0, size)
                                                                       : NULL;
}

static void empty(struct arc_pool *pool, bool keeps_a_block) {
    for (; pool->hooks; pool->hooks = pool->hooks->older)
        pool->hooks->release(pool->hooks->block);
    pool->room = 0;
    for (struct arc_pool_block *block; (block = pool->newest);) {
        if (keeps_a_block && !block->older && block->size == SMALLEST_BLOCK) {
            pool->next = (char *)block->contents;
            pool->room = block->size;
            return;
        }
        if (pool->quota)
            pool->quota->left += block->size;
        pool->newest = block->older;
        free(block);
    }
}

void arc_pool_reset(struct arc_pool *pool) {
    empty(pool, true);
}

void arc_pool_free(struct arc_pool *pool) {
    empty(pool, false);
}
