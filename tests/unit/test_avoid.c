/* Tests /aim with `avoid` in random levels, and compares it with a dense scan of flight times. */
#include "grid_request.h"
#include "outline.h"

struct aim_case {
    struct arc_vec2 target, velocity;
    double gravity, clearance;
};

static struct aim_case send_random_shot(struct grid_request *request, uint64_t seed,
                                        bool is_round) {
    grid_request_start(request, seed, is_round);
    struct arc_vec2 size = request->scenario.grid.size;
    double moves = seed % 5 == 0;
    struct aim_case aim;
    aim.target.x =
        grid_request_add(request, "target.x", grid_request_pick(request, 0, COLUMNS, 0.5) * size.x);
    aim.target.y = grid_request_add(request, "target.y",
                                    (seed % 7 < 3 ? round(grid_request_pick(request, 1, ROWS, 1))
                                                  : grid_request_pick(request, 1, ROWS, 0.5)) *
                                        size.y);
    aim.velocity.x = grid_request_add(request, "target_velocity.x",
                                      moves * grid_request_pick(request, -3, 3, 1) * size.x);
    aim.velocity.y = grid_request_add(request, "target_velocity.y",
                                      moves * grid_request_pick(request, -3, 3, 1) * size.y);
    aim.gravity = grid_request_add(request, "gravity", 16 * size.y);
    aim.clearance = grid_request_add(
        request, "clearance",
        seed % 11 < 3 ? grid_request_pick(request, 0.125, 0.5, 0.125) * size.x : 0);
    arc_buffer_put(&request->query, "&avoid=true");
    grid_request_send(request, "/aim");
    return aim;
}

static struct arc_vec2 launch_for(const struct scenario *scenario, const struct aim_case *aim,
                                  double time) {
    return (struct arc_vec2){(aim->target.x - scenario->origin.x) / time + aim->velocity.x,
                             (aim->target.y - scenario->origin.y) / time + aim->velocity.y +
                                 aim->gravity * time / 2};
}

/* Returns whether no tile is within `clearance` of the body. If so, /aim exempts no solid from the
 * clearance. */
static bool is_in_the_open(const struct scenario *scenario, struct arc_vec2 feet,
                           double clearance) {
    struct grid grid = scenario->grid;
    clearance *= 1 + 1e-6;
    for (int i = 0; i < CELLS; i++)
        if (grid.cells[i / COLUMNS][i % COLUMNS] == ONE_WAY)
            grid.cells[i / COLUMNS][i % COLUMNS] = FULL;
    return clearance == 0 ||
           grid_fits_body(&grid,
                          (struct arc_body){scenario->body.width + 2 * clearance,
                                            scenario->body.height + 2 * clearance},
                          feet.x, feet.y - clearance);
}

static bool ends_in_the_open(const struct scenario *scenario, const struct aim_case *aim,
                             double time) {
    return is_in_the_open(scenario, scenario->origin, aim->clearance) &&
           is_in_the_open(scenario, arc_add(aim->target, arc_scale(aim->velocity, time)),
                          aim->clearance);
}

START_TEST(a_reachable_shot_arrives_and_keeps_its_clearance) {
    struct grid_request request = {0};
    size_t arrived = 0;
    for (uint64_t seed = 0; seed < scaled_count(12000); seed++) {
        struct aim_case aim = send_random_shot(&request, seed / 2, seed % 2);
        if (request.status != 200)
            continue;
        const cJSON *shot = item_at(request.reply, "solutions.0");
        bool is_reachable = cJSON_IsTrue(item_at(request.reply, "reachable"));
        REQUIRE_IN(&request,
                   is_reachable == (shot && strcmp(string_at(shot, "outcome"), "clear") == 0) &&
                       is_reachable != has_warning(request.reply, "no_clear_shot"),
                   "reachable is wrong");
        if (!is_reachable)
            continue;
        double time = number_at(shot, "duration");
        struct arc_vec2 target_position = arc_add(aim.target, arc_scale(aim.velocity, time));
        REQUIRE_IN(&request,
                   arc_length(arc_sub(position_of(item_at(shot, "end")), target_position)) < 1e-9 &&
                       number_at(shot, "speed") == number_at(request.reply, "min_speed"),
                   "it misses");
        require_valid_path(&request, shot);
        arrived++;
        if (aim.clearance == 0 || !ends_in_the_open(&request.scenario, &aim, time))
            continue;
        struct scenario *scenario = &request.scenario;
        scenario->body = (struct arc_body){scenario->body.width + 2 * aim.clearance,
                                           scenario->body.height + 2 * aim.clearance};
        struct arc_vec2 launch = launch_for(scenario, &aim, time);
        for (int i = 0; i < 100 && time > 0; i++) {
            double t = time * i / 100;
            REQUIRE_IN(&request,
                       grid_fits_body(&scenario->grid, scenario->body,
                                      scenario->origin.x + launch.x * t,
                                      scenario->origin.y + t * (launch.y - aim.gravity * t / 2) -
                                          aim.clearance),
                       "it comes too near");
        }
    }
    ck_assert_uint_gt(arrived, 4000);
    grid_request_free(&request);
}
END_TEST

/* Returns the speed of the slowest scanned shot that arrives, or infinity. */
static double slowest_of_scan(const struct scenario *scenario, const struct aim_case *aim) {
    enum { SHOTS = 4000 };
    static struct outline outlines[2];
    outline_build(&scenario->grid, scenario->body, 0, &outlines[0]);
    outline_build(&scenario->grid, scenario->body, aim->clearance, &outlines[1]);
    struct arc_vec2 from = {scenario->origin.x, scenario->origin.y + 1e-10};
    struct arc_vec2 acceleration = {0, -aim->gravity};
    double slowest = INFINITY;
    for (int i = 0; i < SHOTS; i++) {
        double time = 0.01 * pow(1000, (double)i / SHOTS);
        struct arc_vec2 launch = launch_for(scenario, aim, time);
        if (arc_length(launch) < slowest &&
            isinf(outline_first_hit(&outlines[0], from, launch, acceleration, time - 1e-9).time) &&
            isinf(outline_first_hit(&outlines[1], from, launch, acceleration, time - 1e-9).time) &&
            ends_in_the_open(scenario, aim, time))
            slowest = arc_length(launch);
    }
    return slowest;
}

START_TEST(no_slower_shot_of_a_dense_scan_arrives) {
    struct grid_request request = {0};
    size_t detours = 0;
    for (uint64_t seed = 0; seed < scaled_count(1500); seed++) {
        struct aim_case aim = send_random_shot(&request, seed, false);
        double slowest = slowest_of_scan(&request.scenario, &aim);
        double actual = cJSON_IsTrue(item_at(request.reply, "reachable"))
                            ? number_at(request.reply, "min_speed")
                            : INFINITY;
        REQUIRE_IN(&request, actual <= slowest * (1 + 1e-9), "a slower shot arrives");
        struct arc_vec2 offset = arc_sub(aim.target, request.scenario.origin);
        detours += isfinite(actual) && arc_length(aim.velocity) == 0 &&
                   actual * actual > 1.01 * aim.gravity * (offset.y + arc_length(offset));
    }
    ck_assert_uint_gt(detours, 100);
    grid_request_free(&request);
}
END_TEST

RUN_TESTS("avoid", a_reachable_shot_arrives_and_keeps_its_clearance,
          no_slower_shot_of_a_dense_scan_arrives)
