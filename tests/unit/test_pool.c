/* Pools that start in another's memory. */
#include "support.h"

#include "text/pool.h"

#include <string.h>

enum { PIECES = 200 };

struct piece {
    unsigned char *bytes;
    size_t size;
};

static struct piece take_marked(struct arc_pool *pool, size_t size, size_t mark) {
    unsigned char *bytes = arc_pool_take(pool, size);
    ck_assert_ptr_nonnull(bytes);
    ck_assert_uint_eq((uintptr_t)bytes % sizeof(double), 0);
    return (struct piece){memset(bytes, (int)mark, size), size};
}

static void check_mark(struct piece piece, size_t mark) {
    for (size_t i = 0; i < piece.size; i++)
        REQUIRE(piece.bytes[i] == mark, "byte %zu of piece %zu was overwritten", i, mark);
}

/* The lender is new in the first round, and is left with any amount of room in the others. */
START_TEST(a_borrower_and_its_lender_never_share_a_byte) {
    struct random random = {1};
    struct arc_pool lender = {0};
    for (int round = 0; round < 300; round++) {
        struct arc_pool borrower = arc_pool_borrow(&lender);
        struct piece pieces[PIECES];
        for (size_t i = 0; i < PIECES; i++)
            pieces[i] = take_marked(i % 2 ? &borrower : &lender, 1 + random_below(&random, 100), i);
        for (size_t i = 0; i < PIECES; i++)
            check_mark(pieces[i], i);

        arc_pool_free(&borrower);
        for (size_t i = 0; i < PIECES; i += 2)
            check_mark(pieces[i], i);
        arc_pool_reset(&lender);
        take_marked(&lender, 1 + random_below(&random, 4096), 0);
    }
    arc_pool_free(&lender);
}
END_TEST

RUN_TESTS("pool", a_borrower_and_its_lender_never_share_a_byte)
