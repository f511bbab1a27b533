/* Tests the pool allocator: allocations never overlap each other or leave the memory that the pool
 * owns. */
#include "support.h"

#include "text/pool.h"

#include <stdlib.h>
#include <string.h>

enum { ALLOCATION_COUNT = 200 };

struct pool_allocation {
    unsigned char *bytes;
    size_t size;
};

/* Allocates a piece, and sets each of its bytes to `fill`. */
static struct pool_allocation alloc_filled(struct arc_pool *pool, size_t size, size_t fill) {
    unsigned char *bytes = arc_pool_alloc(pool, size);
    ck_assert_ptr_nonnull(bytes);
    ck_assert_uint_eq((uintptr_t)bytes % sizeof(double), 0);
    return (struct pool_allocation){memset(bytes, (int)fill, size), size};
}

static void check_filled(struct pool_allocation piece, size_t fill) {
    for (size_t i = 0; i < piece.size; i++)
        REQUIRE(piece.bytes[i] == fill, "byte %zu of piece %zu was overwritten", i, fill);
}

/* The lender is empty in the first round, and has a random amount of free space in the others. */
START_TEST(a_borrower_and_its_lender_never_share_a_byte) {
    struct random random = {1};
    struct arc_pool lender = {0};
    for (int round = 0; round < 300; round++) {
        struct arc_pool borrower = arc_pool_borrow(&lender);
        struct pool_allocation pieces[ALLOCATION_COUNT];
        for (size_t i = 0; i < ALLOCATION_COUNT; i++)
            pieces[i] =
                alloc_filled(i % 2 ? &borrower : &lender, 1 + random_below(&random, 100), i);
        for (size_t i = 0; i < ALLOCATION_COUNT; i++)
            check_filled(pieces[i], i);

        arc_pool_free(&borrower);
        for (size_t i = 0; i < ALLOCATION_COUNT; i += 2)
            check_filled(pieces[i], i);
        arc_pool_reset(&lender);
        alloc_filled(&lender, 1 + random_below(&random, 4096), 0);
    }
    arc_pool_free(&lender);
}
END_TEST

/* A piece of 2,049 bytes gets a block of its own, and the next shared block is twice as large. That
 * block must not end in a few odd bytes, which a small piece would be rounded up past. */
START_TEST(small_pieces_after_a_large_one_of_odd_size_stay_in_their_block) {
    for (size_t large = 2049; large < 2049 + 8; large++) {
        struct arc_pool pool = {0};
        alloc_filled(&pool, large, 1);
        for (size_t i = 0; i < 2000; i++) {
            alloc_filled(&pool, 1, 2);
            REQUIRE(pool.next <= pool.end, "a piece left its block, after one of %zu bytes", large);
        }
        arc_pool_free(&pool);
    }
}
END_TEST

static int compare_addresses(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)((const struct pool_allocation *)a)->bytes;
    uintptr_t second = (uintptr_t)((const struct pool_allocation *)b)->bytes;
    return (first > second) - (first < second);
}

/* Most sizes are small, as in a parsed file. The rest go beyond the largest shared block. */
static size_t random_size(struct random *random) {
    return random_chance(random, 0.98) ? 1 + random_below(random, 24)
                                       : (size_t)random_scale(random, 1, 1e5);
}

/* The budget counts the bytes that the pool got from malloc, so the pieces must fit in those. */
START_TEST(pieces_of_random_sizes_never_overlap) {
    enum { COUNT = 4000 };
    static struct pool_allocation pieces[COUNT];
    struct random random = {2};
    struct arc_memory_budget budget = {.left = SIZE_MAX};
    struct arc_pool pool = {.budget = &budget};
    for (int round = 0; round < 200; round++) {
        size_t total = 0;
        for (size_t i = 0; i < COUNT; i++) {
            pieces[i] = alloc_filled(&pool, random_size(&random), i % 256);
            total += pieces[i].size;
            REQUIRE(total <= SIZE_MAX - budget.left, "the pieces outgrew the pool's blocks");
        }
        for (size_t i = 0; i < COUNT; i++)
            check_filled(pieces[i], i % 256);

        qsort(pieces, COUNT, sizeof *pieces, compare_addresses);
        for (size_t i = 1; i < COUNT; i++)
            REQUIRE((uintptr_t)pieces[i - 1].bytes + pieces[i - 1].size <=
                        (uintptr_t)pieces[i].bytes,
                    "two pieces overlap in round %d", round);
        (round % 2 ? arc_pool_free : arc_pool_reset)(&pool);
    }
    ck_assert_uint_eq(budget.left, SIZE_MAX);
}
END_TEST

START_TEST(a_size_that_would_wrap_around_is_refused) {
    struct arc_pool pool = {0};
    for (size_t offset = 0; offset < 32; offset++)
        ck_assert_ptr_null(arc_pool_alloc(&pool, SIZE_MAX - offset));
}
END_TEST

#ifdef ARC_HAS_ASAN
static bool is_poisoned(const unsigned char *byte) {
    return __asan_address_is_poisoned(byte);
}

START_TEST(unallocated_memory_is_poisoned) {
    struct arc_pool pool = {0};
    struct pool_allocation first = alloc_filled(&pool, 5, 1);
    struct pool_allocation second = alloc_filled(&pool, 16, 2);
    ck_assert_ptr_eq(second.bytes, first.bytes + 8); /* They share a block, as in the release. */
    ck_assert(is_poisoned(first.bytes + 5) && is_poisoned(second.bytes + 16));

    struct arc_pool borrower = arc_pool_borrow(&pool);
    ck_assert(is_poisoned(alloc_filled(&borrower, 8, 3).bytes + 8));
    ck_assert(is_poisoned(alloc_filled(&pool, 9001, 4).bytes + 9001));

    arc_pool_reset(&pool);
    ck_assert(is_poisoned(first.bytes) && is_poisoned(second.bytes));
    arc_pool_free(&pool);
}
END_TEST
#define SANITIZER_TESTS unallocated_memory_is_poisoned,
#else
#define SANITIZER_TESTS
#endif

RUN_TESTS("pool", SANITIZER_TESTS small_pieces_after_a_large_one_of_odd_size_stay_in_their_block,
          pieces_of_random_sizes_never_overlap, a_size_that_would_wrap_around_is_refused,
          a_borrower_and_its_lender_never_share_a_byte)
