/* Tests that the search for the nearest floor does no more work in a large level than in a small
 * one. tests/http/snap.test.js checks its answers. */
#include "support.h"

#include "core/collision/nearest.h"

#include <stdlib.h>

/* Returns the mean number of collision tests for a snap near the middle of a square of unmerged
 * tiles, or `height` above that. Bands of four solid rows alternate with four empty ones. */
static double mean_tests(size_t side, struct arc_body body, double height) {
    enum { QUERIES = 300 };
    struct arc_solid *solids = calloc(side * side, sizeof *solids);
    struct arc_world_definition level = arc_world_defaults();
    level.solids = solids;
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side && row % 8 < 4; column++)
            solids[level.solid_count++] =
                (struct arc_solid){.rectangle = {(double)column, (double)row, 1, 1}};
    struct arc_world world = {0};
    struct arc_problem problem;
    ck_assert(arc_world_build(&level, &world, &problem));

    struct random random = {1};
    struct arc_budget budget = ARC_FULL_BUDGET;
    for (size_t i = 0; i < QUERIES; i++) {
        double middle = (double)side / 2;
        struct arc_nearest_query query = {&world, body, 1,
                                          .target = {middle + random_between(&random, -4, 4),
                                                     middle + random_between(&random, -4, 4)}};
        query.target.y += height;
        struct arc_vec2 found;
        ck_assert(arc_nearest_floor(&query, &budget, &found, &problem));
        REQUIRE(fmod(found.y, 8) == 4, "%.17g is not the top of a band", found.y);
    }
    arc_world_free(&world);
    free(solids);
    return (double)(ARC_MAX_COLLISION_TESTS - budget.collision_tests) / QUERIES;
}

/* The large level has 100 times as many solids. Only its tree is deeper. */
START_TEST(a_snap_costs_about_the_same_in_a_large_level) {
    static const struct arc_body bodies[] = {{0, 0}, {0.6, 1.5}};
    static const double heights[] = {0, 1e4};
    for (size_t i = 0; i < ARC_COUNT(bodies) * ARC_COUNT(heights); i++) {
        double small = mean_tests(32, bodies[i / 2], heights[i % 2]);
        double large = mean_tests(320, bodies[i / 2], heights[i % 2]);
        REQUIRE(large < 2 * small, "case %zu takes %g tests, against %g", i, large, small);
    }
}
END_TEST

RUN_TESTS("nearest", a_snap_costs_about_the_same_in_a_large_level)
