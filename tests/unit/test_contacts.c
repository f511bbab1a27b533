/* Tests contacts on a tile grid. The expected answers come from the grid's cells, and not from the
 * solids. */
#include "scenario.h"

static struct level level;

typedef size_t checker(const struct scenario *scenario, const struct result *result);

/* Runs a check on every scenario, and returns the sum of the cases that the checks counted. */
static size_t for_each_scenario(bool slopes, checker *check) {
    size_t count = 0;
    for (uint64_t seed = 0; seed < scaled_count(40000); seed++) {
        struct scenario scenario = random_scenario(seed, slopes);
        struct result result = {0};
        if (!grid_to_level(&scenario.grid, seed % OPEN_OUTLINES, &level))
            continue;
        run_scenario(&scenario, &level, &result);
        if (result.flight)
            count += check(&scenario, &result);
        free_result(&result);
    }
    return count;
}

#define REQUIRE_OF(scenario, condition, message)                                                   \
    REQUIRE(condition, "%s in %s", message, format_scenario(scenario, &level))

enum { SAMPLE_COUNT = 8 };

static struct arc_state sample(const struct arc_flight *flight, size_t index) {
    struct arc_segment segment = arc_trajectory_segment(&flight->trajectory, index / SAMPLE_COUNT);
    return arc_segment_at(&segment,
                          segment.duration * (double)(index % SAMPLE_COUNT) / (SAMPLE_COUNT - 1));
}

static size_t check_body_fits(const struct scenario *scenario, const struct result *result) {
    for (size_t i = 0; i < SAMPLE_COUNT * result->flight->trajectory.count; i++) {
        struct arc_state at = sample(result->flight, i);
        REQUIRE_OF(scenario, grid_fits_body(&scenario->grid, scenario->body, at.x, at.y),
                   "it is inside a solid");
    }
    return result->flight->collision_count;
}

START_TEST(no_body_gets_into_a_solid_or_a_seam) {
    ck_assert_uint_gt(for_each_scenario(true, check_body_fits), 15000);
}
END_TEST

/* A connected set of free cells. It has a border of one cell, which stands for everything outside
 * the grid. */
struct free_region {
    bool has[ROWS + 2][COLUMNS + 2];
};

static void flood_fill(const struct grid *grid, struct free_region *region, int column, int row) {
    if (column < -1 || column > COLUMNS || row < -1 || row > ROWS ||
        cell_at(grid, column, row) >= FULL || region->has[row + 1][column + 1])
        return;
    region->has[row + 1][column + 1] = true;
    for (int i = 0; i < 4; i++)
        flood_fill(grid, region, column + (i == 0) - (i == 1), row + (i == 2) - (i == 3));
}

/* Finds one of the four cells that a point may be touching. `corner` is from 0 to 3. */
static void cell_near(const struct grid *grid, struct arc_state at, int corner, int *column,
                      int *row) {
    *column =
        (int)fmax(-1, fmin(COLUMNS, floor(at.x / grid->size.x + (corner & 1 ? 1e-9 : -1e-9))));
    *row = (int)fmax(-1, fmin(ROWS, floor(at.y / grid->size.y + (corner & 2 ? 1e-9 : -1e-9))));
}

static size_t check_region(const struct scenario *scenario, const struct result *result) {
    if (scenario->body.width + scenario->body.height > 0)
        return 0;
    struct free_region region = {0};
    for (size_t i = 0; i < SAMPLE_COUNT * result->flight->trajectory.count; i++) {
        bool is_inside = false;
        for (int corner = 0, column = 0, row = 0; corner < 4; corner++) {
            cell_near(&scenario->grid, sample(result->flight, i), corner, &column, &row);
            if (i == 0)
                flood_fill(&scenario->grid, &region, column, row);
            is_inside |= region.has[row + 1][column + 1];
        }
        REQUIRE_OF(scenario, is_inside, "the point has left its region");
    }
    return result->flight->collision_count;
}

START_TEST(a_point_does_not_pass_between_corners_that_meet) {
    ck_assert_uint_gt(for_each_scenario(false, check_region), 5000);
}
END_TEST

static bool has_met_a_slanted_wall(const struct arc_flight *flight, double t) {
    for (size_t i = 0; i < flight->collision_count && flight->collisions[i].t <= t + 1e-9; i++)
        if (flight->collisions[i].kind == ARC_WALL && flight->collisions[i].normal.y != 0)
            return true;
    return false;
}

static size_t check_speeds(const struct scenario *scenario, const struct result *result) {
    const struct arc_flight *flight = result->flight;
    bool has_constant_input = isnan(scenario->air_speed) && isnan(scenario->event.horizontal_speed);
    double vy = result->jump.initial_velocity;
    for (size_t i = 0; i < flight->trajectory.count && scenario->solver == JUMP; i++) {
        struct arc_segment segment = arc_trajectory_segment(&flight->trajectory, i);
        struct arc_state start = segment.start;
        REQUIRE_OF(scenario,
                   fabs(start.vy - vy) < 1e-6 || (start.vy == 0 && vy > 0) ||
                       fabs(start.t - scenario->event.time) < 1e-9,
                   "a contact changed the vertical speed, other than by ending a rise");
        REQUIRE_OF(scenario, segment.ay == result->jump.gravity || segment.phase == ARC_HOLD,
                   "gravity changed");
        struct arc_state end = arc_segment_at(&segment, segment.duration);
        for (int j = 0; j < 2 && has_constant_input && !has_met_a_slanted_wall(flight, start.t);
             j++) {
            double forward = copysign(1, scenario->speed) * (j ? end.vx : start.vx);
            REQUIRE_OF(scenario, forward > -1e-9 && forward < fabs(scenario->speed) + 1e-9,
                       "x moves against the input, or faster");
        }
        vy = end.vy;
    }
    size_t slanted_ceilings = 0;
    for (size_t i = 0; i < flight->collision_count; i++)
        slanted_ceilings +=
            flight->collisions[i].kind == ARC_CEILING && flight->collisions[i].normal.x != 0;
    return slanted_ceilings;
}

START_TEST(no_contact_adds_speed) {
    ck_assert_uint_gt(for_each_scenario(true, check_speeds), 1000);
}
END_TEST

/* Raises the body along a vertical wall, half a cell at a time, until it can move in over the top.
 * Returns false if something above blocks it first. */
static bool find_ledge(const struct scenario *scenario, struct arc_collision wall, double *top) {
    double step = scenario->grid.size.y / 2;
    for (int i = (int)floor(wall.position.y / step + 1e-9) + 1;; i++) {
        *top = i * step;
        if (!grid_fits_body(&scenario->grid, scenario->body, wall.position.x, *top))
            return false;
        if (grid_fits_body(&scenario->grid, scenario->body, wall.position.x - wall.normal.x * 1e-3,
                           *top))
            return true;
    }
}

static size_t check_ledges(const struct scenario *scenario, const struct result *result) {
    const struct arc_trajectory *trajectory = &result->flight->trajectory;
    size_t near_misses = 0;
    for (size_t i = 0;
         i < result->flight->collision_count && scenario->body.width * scenario->body.height > 0;
         i++) {
        struct arc_collision wall = collision_at(result->flight, i);
        double top = 0;
        if (wall.kind != ARC_WALL)
            continue;
        REQUIRE_OF(scenario, wall.ledge == find_ledge(scenario, wall, &top), "ledge is wrong");

        /* Without air control or events, the body is on the wall for as long as its x is
         * constant. */
        if (!wall.ledge || !isnan(scenario->air_speed) || !isnan(scenario->event.time))
            continue;
        double highest = wall.position.y;
        for (size_t j = 0; j < trajectory->count; j++) {
            struct arc_segment segment = arc_trajectory_segment(trajectory, j);
            if (segment.start.t >= wall.t - 1e-9 && segment.start.vx == 0 &&
                fabs(segment.start.x - wall.position.x) < 1e-9)
                highest = fmax(highest, arc_segment_at(&segment, segment.duration).y);
        }
        REQUIRE_OF(scenario, fabs(wall.short_by - fmax(0, top - highest)) < 1e-9,
                   "short_by is wrong");
        /* After rising past a slot, the body may land on a one-way tile beside the wall. */
        struct arc_collision last =
            collision_at(result->flight, result->flight->collision_count - 1);
        bool is_beside = level.solids[last.solid].one_way &&
                         fabs(last.position.x - wall.position.x) < 1e-9 &&
                         last.position.y > top + 1e-9;
        REQUIRE_OF(scenario, wall.cleared == (highest > top - 1e-9 && !is_beside),
                   "cleared is wrong");
        near_misses += !wall.cleared && highest > wall.position.y;
    }
    return near_misses;
}

START_TEST(short_by_is_the_distance_from_the_slide_to_the_ledge) {
    ck_assert_uint_gt(for_each_scenario(false, check_ledges), 100);
}
END_TEST

RUN_TESTS("contacts", no_body_gets_into_a_solid_or_a_seam,
          a_point_does_not_pass_between_corners_that_meet, no_contact_adds_speed,
          short_by_is_the_distance_from_the_slide_to_the_ledge)
