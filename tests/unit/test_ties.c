/* Tests that on a tile grid the answer depends only on the level's shape, and not on how it is
 * divided into solids, their order or mirroring. */
#include "scenario.h"

#include <stdio.h>

static bool is_near(double a, double b) {
    return fabs(a - b) <= 1e-6;
}

static bool is_same_state(struct arc_state a, struct arc_state b, double sign) {
    return is_near(a.t, b.t) && is_near(a.x, sign * b.x) && is_near(a.y, b.y) &&
           fabs(a.vx - sign * b.vx) + fabs(a.vy - b.vy) < 1e-4;
}

static bool is_same_collision(struct arc_collision a, struct arc_collision b, double sign) {
    return is_near(a.t, b.t) && is_near(a.position.x, sign * b.position.x) &&
           is_near(a.position.y, b.position.y) && is_near(a.normal.x, sign * b.normal.x) &&
           is_near(a.normal.y, b.normal.y) && is_near(a.short_by, b.short_by) &&
           a.ledge == b.ledge && a.cleared == b.cleared;
}

/* Names the first thing in which two results differ, or returns NULL. `sign` is -1 if the second
 * result is mirrored. */
static const char *difference(const struct result *first, const struct result *second, double sign,
                              bool compares_solids) {
    const struct arc_flight *a = first->flight;
    const struct arc_flight *b = second->flight;
    if (!a || !b)
        return a == b ? NULL : "room at the start";
    if (a->outcome != b->outcome || !is_same_state(arc_trajectory_end(&a->trajectory),
                                                   arc_trajectory_end(&b->trajectory), sign))
        return "end";
    if (a->collision_count != b->collision_count)
        return "number of collisions";
    for (size_t i = 0; i < a->collision_count; i++) {
        if (!is_same_collision(collision_at(a, i), collision_at(b, i), sign))
            return "collision";
        if (compares_solids && a->collisions[i].solid != b->collisions[i].solid)
            return "solid";
    }
    if (a->trajectory.count != b->trajectory.count)
        return "number of segments";
    for (size_t i = 0; i < a->trajectory.count; i++)
        if (!is_same_state(arc_trajectory_segment(&a->trajectory, i).start,
                           arc_trajectory_segment(&b->trajectory, i).start, sign))
            return "segment";
    const struct arc_missed_tops *missed[] = {&first->jump.missed, &second->jump.missed};
    if (!missed[0]->count || !missed[1]->count)
        return missed[0]->count == missed[1]->count ? NULL : "missed";
    return is_near(missed[0]->items->short_by, missed[1]->items->short_by) ? NULL : "missed";
}

/* Fails unless the two scenarios give the same result. Returns the number of collisions. */
static size_t require_same(const struct scenario *scenario, const struct level *level,
                           const struct scenario *other_scenario, const struct level *other_level,
                           double sign) {
    struct result first = {0};
    struct result second = {0};
    run_scenario(scenario, level, &first);
    run_scenario(other_scenario, other_level, &second);
    const char *what = difference(&first, &second, sign, sign < 0);
    if (what) {
        fprintf(stderr, "%s\n", format_scenario(scenario, level));
        fprintf(stderr, "%s\n", format_scenario(other_scenario, other_level));
        ck_abort_msg("the %s differs between the two requests above", what);
    }
    size_t collisions = first.flight ? first.flight->collision_count : 0;
    free_result(&first);
    free_result(&second);
    return collisions;
}

static struct level level;
static struct level other;

START_TEST(a_mirrored_request_gives_the_mirrored_answer) {
    size_t collisions = 0;
    for (uint64_t seed = 0; seed < scaled_count(30000); seed++) {
        struct scenario scenario = random_scenario(seed, seed % 4);
        struct scenario mirrored = mirrored_scenario(scenario);
        enum layout layout = seed / 4 % LAYOUT_COUNT;
        if (!grid_to_level(&scenario.grid, layout, &level) ||
            !grid_to_level(&scenario.grid, layout, &other))
            continue;
        mirror_level(&other);
        collisions += require_same(&scenario, &level, &mirrored, &other, -1);
    }
    ck_assert_uint_gt(collisions, 15000);
}
END_TEST

START_TEST(the_order_of_the_solids_changes_nothing) {
    struct random random = {1};
    size_t collisions = 0;
    for (uint64_t seed = 0; seed < scaled_count(30000); seed++) {
        struct scenario scenario = random_scenario(seed, seed % 4);
        enum layout layout = seed / 4 % LAYOUT_COUNT;
        if (!grid_to_level(&scenario.grid, layout, &level) ||
            !grid_to_level(&scenario.grid, layout, &other))
            continue;
        shuffle_level(&other, &random);
        collisions += require_same(&scenario, &level, &scenario, &other, 1);
    }
    ck_assert_uint_gt(collisions, 15000);
}
END_TEST

START_TEST(a_polygon_behaves_as_the_same_shape_in_tiles) {
    size_t collisions = 0;
    for (uint64_t seed = 0; seed < scaled_count(45000); seed++) {
        struct scenario scenario = random_scenario(seed, seed % 4);
        if (grid_to_level(&scenario.grid, TILES, &level) &&
            grid_to_level(&scenario.grid, ROW_RUNS + seed / 4 % 3, &other))
            collisions += require_same(&scenario, &level, &scenario, &other, 1);
    }
    ck_assert_uint_gt(collisions, 15000);
}
END_TEST

/* Lines have no inside, so this uses only starts that are clearly outside them. */
START_TEST(open_outlines_behave_as_the_same_shape_in_tiles) {
    size_t collisions = 0;
    for (uint64_t seed = 0; seed < scaled_count(45000); seed++) {
        struct scenario scenario = random_scenario(seed, seed % 4);
        struct arc_vec2 extent = {fmax(scenario.body.width / 2, 1e-3),
                                  fmax(scenario.body.height, 1e-3)};
        struct arc_aabb start = {{scenario.origin.x - extent.x, scenario.origin.y},
                                 arc_add(scenario.origin, extent)};
        if (!grid_overlaps(&scenario.grid, start) && grid_to_level(&scenario.grid, TILES, &level) &&
            grid_to_level(&scenario.grid, OPEN_OUTLINES + seed / 4 % 2, &other))
            collisions += require_same(&scenario, &level, &scenario, &other, 1);
    }
    ck_assert_uint_gt(collisions, 15000);
}
END_TEST

RUN_TESTS("ties", a_mirrored_request_gives_the_mirrored_answer,
          the_order_of_the_solids_changes_nothing, a_polygon_behaves_as_the_same_shape_in_tiles,
          open_outlines_behave_as_the_same_shape_in_tiles)
