/* Tests the core directly: its validation, its coordinate conversion, its AABB tree and its
 * mover. */
#include "scenario.h"

#include "core/collision/mover.h"
#include "core/engine/jump_calibration.h"
#include "core/jump/path.h"
#include "core/throw/throw.h"
#include "core/trajectory/sampler.h"

#include <stdlib.h>

static struct arc_problem problem;

static struct arc_jump_definition plain_jump(void) {
    struct arc_jump_definition jump = arc_jump_defaults();
    jump.rise.height = 3;
    jump.rise.apex_time = 0.5;
    jump.horizontal_speed = 4;
    return jump;
}

static struct arc_bounce_definition plain_bounce(void) {
    struct arc_bounce_definition bounce = arc_bounce_defaults();
    bounce.motion.distance = 8;
    bounce.motion.duration = 2;
    bounce.gravity = 10;
    bounce.bounce_count = 1;
    bounce.restitution = 0.25;
    return bounce;
}

static struct arc_aim_definition plain_aim(void) {
    struct arc_aim_definition aim = arc_aim_defaults();
    aim.shot.target = (struct arc_vec3){20, 0, ARC_ABSENT};
    aim.shot.gravity = 10;
    aim.shot.flight_time = 2;
    return aim;
}

static bool solve_jump(const void *definition) {
    struct arc_jump jump = {0};
    bool solved =
        arc_jump_solve(definition, &jump, &ARC_FULL_BUDGET, &(struct arc_warnings){0}, &problem);
    arc_jump_free(&jump);
    return solved;
}

static bool solve_bounce(const void *definition) {
    struct arc_bounce bounce = {0};
    bool solved = arc_bounce_solve(definition, &bounce, &ARC_FULL_BUDGET, &(struct arc_warnings){0},
                                   &problem);
    arc_bounce_free(&bounce);
    return solved;
}

static bool solve_throw(const void *definition) {
    struct arc_throw thrown = {0};
    bool solved =
        arc_throw_solve(definition, &thrown, &ARC_FULL_BUDGET, &(struct arc_warnings){0}, &problem);
    arc_throw_free(&thrown);
    return solved;
}

static bool solve_aim(const void *definition) {
    struct arc_aim aim = {0};
    bool solved =
        arc_aim_solve(definition, &aim, &ARC_FULL_BUDGET, &(struct arc_warnings){0}, &problem);
    arc_aim_free(&aim);
    return solved;
}

static void require_refusal(bool solved, enum arc_problem_code code, const char *field) {
    ck_assert_msg(!solved, "a bad %s was taken", field);
    ck_assert_str_eq(problem.field, field);
    ck_assert_int_eq(problem.code, code);
}

/* Sets one member of a valid definition to a bad value, and requires the solver to refuse it. */
#define REFUSES(solve, plain, member, value, code, field)                                          \
    do {                                                                                           \
        __typeof__(plain()) definition = plain();                                                  \
        definition.member = value;                                                                 \
        require_refusal(solve(&definition), code, field);                                          \
    } while (0)

START_TEST(each_solver_refuses_a_bad_definition) {
    REFUSES(solve_bounce, plain_bounce, bounce_count, -1, ARC_INVALID, "bounce_count");
    REFUSES(solve_bounce, plain_bounce, bounce_count, 1.5, ARC_INVALID, "bounce_count");
    REFUSES(solve_bounce, plain_bounce, bounce_count, 1001, ARC_LIMIT, "bounce_count");
    REFUSES(solve_bounce, plain_bounce, restitution, 1, ARC_INVALID, "restitution");
    REFUSES(solve_bounce, plain_bounce, profile, 5, ARC_INVALID, "profile");
    REFUSES(solve_bounce, plain_bounce, profile, -2, ARC_INVALID, "profile");
    REFUSES(solve_bounce, plain_bounce, start_height, NAN, ARC_MISSING, "start_height");
    REFUSES(solve_jump, plain_jump, rise.height, 0, ARC_INVALID, "height");
    REFUSES(solve_jump, plain_jump, horizontal_speed, 1e-200, ARC_LIMIT, "horizontal_speed");
    REFUSES(solve_jump, plain_jump, air_control.acceleration, 1, ARC_MISSING,
            "air_control.max_speed");
    REFUSES(solve_jump, plain_jump, event_count, 1, ARC_MISSING, "events");
    REFUSES(solve_jump, plain_jump, space.y_axis, 2, ARC_INVALID, "y_axis");
    REFUSES(solve_jump, plain_jump, space.origin.y, NAN, ARC_MISSING, "origin.y");
    REFUSES(solve_jump, plain_jump, space.body, ((struct arc_body){-1, 1}), ARC_INVALID,
            "body.width");
    REFUSES(solve_aim, plain_aim, shot.target, ((struct arc_vec3){NAN, NAN, NAN}), ARC_MISSING,
            "target");
    REFUSES(solve_aim, plain_aim, shot.gravity, 0, ARC_INVALID, "gravity");

    struct arc_jump_definition jump = plain_jump();
    struct arc_event event = arc_event_defaults();
    event.time = -1;
    jump.events = &event;
    jump.event_count = 1;
    require_refusal(solve_jump(&jump), ARC_INVALID, "events.0.time");
}
END_TEST

static void require_no_infinity(const struct arc_field *fields, char *owner, const void *definition,
                                bool (*solve)(const void *)) {
    for (const struct arc_field *field = fields; field->name; field++) {
        double *number = (double *)(void *)(owner + field->offset);
        if (field->type > ARC_INTEGER)
            continue;
        double good = *number;
        *number = INFINITY;
        ck_assert_msg(!solve(definition) && strcmp(problem.field, field->name) == 0, "%s",
                      field->name);
        *number = good;
    }
    ck_assert(solve(definition));
}

START_TEST(no_number_may_be_infinite) {
    struct arc_jump_definition jump = plain_jump();
    struct arc_bounce_definition bounce = plain_bounce();
    struct arc_aim_definition aim = plain_aim();
    struct arc_throw_definition thrown = arc_throw_defaults();
    require_no_infinity(arc_throw_fields, (char *)&thrown, &thrown, solve_throw);
    require_no_infinity(arc_jump_fields, (char *)&jump, &jump, solve_jump);
    require_no_infinity(arc_bounce_fields, (char *)&bounce, &bounce, solve_bounce);
    require_no_infinity(arc_aim_fields, (char *)&aim, &aim, solve_aim);
}
END_TEST

START_TEST(a_world_a_clock_and_an_engine_are_checked_too) {
    struct arc_solid solid = arc_solid_defaults();
    struct arc_world_definition level = arc_world_defaults();
    struct arc_world world = {0};
    level.solids = &solid;
    level.solid_count = 1;
    solid.rectangle = (struct arc_rectangle){0, 0, -1, 1};
    require_refusal(arc_world_build(&level, &world, &problem), ARC_INVALID, "level.solids.0.width");
    solid.rectangle.width = NAN;
    require_refusal(arc_world_build(&level, &world, &problem), ARC_MISSING, "level.solids.0.width");
    require_refusal(arc_clock_check(&(struct arc_clock){.fps = 0}, &problem), ARC_INVALID, "fps");

    struct arc_engine_definition engine = arc_engine_defaults();
    struct arc_jump_calibration report = {0};
    require_refusal(arc_calibrate_jump(&engine, &(struct arc_jump){0}, &report, &ARC_FULL_BUDGET,
                                       NULL, &problem),
                    ARC_MISSING, "engine.name");
}
END_TEST

static void require_state(struct arc_state actual, struct arc_state expected) {
    ck_assert_double_eq_tol(actual.t, expected.t, 1e-9);
    ck_assert_double_eq_tol(actual.x, expected.x, 1e-9);
    ck_assert_double_eq_tol(actual.y, expected.y, 1e-9);
    ck_assert_double_eq_tol(actual.vx, expected.vx, 1e-9);
    ck_assert_double_eq_tol(actual.vy, expected.vy, 1e-9);
}

/* The jump is y = 50 - 12·t + 12·t², and passes 47.75 at 0.25 s and 0.75 s. */
START_TEST(a_jump_is_returned_in_the_callers_axes) {
    struct arc_solid ledge = arc_solid_defaults();
    ledge.rectangle = (struct arc_rectangle){102.5, 47.75, 9, 9};
    struct arc_world_definition level = arc_world_defaults();
    level.solids = &ledge;
    level.solid_count = 1;
    struct arc_world world = {0};
    ck_assert(arc_world_build(&level, &world, &problem));

    struct arc_jump_definition definition = plain_jump();
    definition.space = (struct arc_space){ARC_Y_DOWN, {100, 50}, {0, 0}, .world = &world};
    struct arc_jump jump = {0};
    ck_assert(
        arc_jump_solve(&definition, &jump, &ARC_FULL_BUDGET, &(struct arc_warnings){0}, &problem));
    ck_assert(jump.gravity == 24 && jump.initial_velocity == -12);
    const struct arc_trajectory *trajectory = &jump.flight.trajectory;
    require_state(arc_trajectory_apex(trajectory), (struct arc_state){0.5, 102, 47, 4, 0});
    require_state(arc_trajectory_end(trajectory), (struct arc_state){0.75, 103, 47.75, 4, 6});
    struct arc_collision landing = collision_at(&jump.flight, 0);
    ck_assert(landing.position.y == 47.75 && landing.normal.y == -1);

    struct arc_sampler sampler = arc_sampler_start(trajectory, &(struct arc_clock){.fps = 4});
    struct arc_frame frame;
    ck_assert(arc_sampler_next(&sampler, &frame) && frame.step_vy == -9 &&
              arc_sampler_next(&sampler, &frame));
    require_state(frame.state, (struct arc_state){0.25, 101, 47.75, 4, -6});
    arc_jump_free(&jump);
    arc_world_free(&world);
}
END_TEST

/* The bounce's two arcs last 2·u/g and u/(2·g), so u = 8. The shot needs g·t/2 = 10 upward. */
START_TEST(a_bounce_and_a_shot_are_returned_in_the_callers_axes) {
    struct arc_bounce_definition definition = plain_bounce();
    struct arc_aim_definition shot = plain_aim();
    definition.space.y_axis = shot.space.y_axis = ARC_Y_DOWN;
    definition.space.origin = shot.space.origin = (struct arc_vec2){100, 50};
    shot.shot.target = (struct arc_vec3){120, 50, ARC_ABSENT};

    struct arc_bounce bounce = {0};
    ck_assert(arc_bounce_solve(&definition, &bounce, &ARC_FULL_BUDGET, &(struct arc_warnings){0},
                               &problem));
    ck_assert_double_eq_tol(bounce.initial_velocity, -8, 1e-12);
    ck_assert_double_eq_tol(bounce.rebounds.items[0].place.x, 6.4, 1e-12);
    require_state(arc_trajectory_end(&bounce.flight.trajectory),
                  (struct arc_state){2, 108, 50, 4, 2});
    arc_bounce_free(&bounce);

    struct arc_aim aim = {0};
    ck_assert(arc_aim_solve(&shot, &aim, &ARC_FULL_BUDGET, &(struct arc_warnings){0}, &problem));
    ck_assert(aim.count == 1 && aim.launches[0].velocity.y == -10);
    require_state(arc_trajectory_apex(&aim.flights[0].trajectory),
                  (struct arc_state){1, 110, 45, 10, 0});
    arc_aim_free(&aim);
}
END_TEST

static struct arc_aabb random_box(struct random *random, int layout) {
    if (layout == 0)
        return (struct arc_aabb){{0, 0}, {1, 1}};
    /* With this layout each split separates only a few boxes, so the tree gets to its maximum
     * depth. */
    if (layout == 1) {
        struct arc_vec2 min = {random_scale(random, 1e-30, 1e9), random_scale(random, 1e-30, 1e9)};
        return (struct arc_aabb){min, arc_scale(min, 50)};
    }
    struct arc_vec2 min = {random_between(random, -100, 100), random_between(random, -100, 100)};
    return (struct arc_aabb){min, {min.x + random_scale(random, 0.1, 200), min.y + 3}};
}

START_TEST(the_aabb_tree_finds_what_a_linear_scan_finds) {
    struct random random = {1};
    for (int round = 0; round < 60; round++) {
        size_t count = 1 + random_below(&random, 3000);
        struct arc_aabb_tree tree = {calloc(count, sizeof *tree.pieces), NULL};
        for (size_t i = 0; i < count; i++)
            tree.pieces[i] =
                (struct arc_aabb_item){random_box(&random, round % 3), .solid = (uint32_t)i};
        ck_assert(arc_aabb_tree_build(&tree, count));
        for (int query = 0; query < 50; query++) {
            struct arc_aabb box = query ? random_box(&random, round % 3)
                                        : (struct arc_aabb){{-1e9, -1e9}, {2e9, 2e9}};
            size_t expected = 0;
            size_t found = 0;
            for (size_t i = 0; i < count; i++)
                expected += arc_aabb_intersects(box, tree.pieces[i].box) *
                            (count * count + tree.pieces[i].solid);
            struct arc_aabb_tree_search search;
            arc_aabb_tree_search(&search, &tree, box, box.min);
            for (const struct arc_aabb_item *piece; (piece = arc_aabb_tree_next(&search));)
                found += count * count + piece->solid;
            REQUIRE(found == expected, "the index differs in round %d", round);
        }
        arc_aabb_tree_free(&tree);
    }
}
END_TEST

/* Returns the cost of a jump among `count` solids. It counts collision tests, because they are the
 * same on every machine. */
static size_t collision_tests_for_jump(size_t count) {
    struct arc_solid *solids = calloc(count, sizeof *solids);
    for (size_t i = 0; i < count; i++)
        solids[i].rectangle =
            (struct arc_rectangle){(double)(i - i % 10) / 2 - 20, 9 * (double)(i % 10) - 1, 4.5, 1};
    struct arc_world_definition level = arc_world_defaults();
    level.solids = solids;
    level.solid_count = count;
    struct arc_world world = {0};
    ck_assert(arc_world_build(&level, &world, &problem));

    struct arc_jump_definition definition = plain_jump();
    definition.space.world = &world;
    struct arc_budget budget = ARC_FULL_BUDGET;
    struct arc_jump jump = {0};
    ck_assert(arc_jump_solve(&definition, &jump, &budget, &(struct arc_warnings){0}, &problem));
    ck_assert_int_eq(jump.flight.outcome, ARC_LANDED);
    arc_jump_free(&jump);
    arc_world_free(&world);
    free(solids);
    return ARC_MAX_COLLISION_TESTS - budget.collision_tests;
}

START_TEST(far_solids_cost_a_jump_little) {
    ck_assert_uint_lt(collision_tests_for_jump(20000), 2 * collision_tests_for_jump(200));
}
END_TEST

/* A jump that is resumed from a state in mid-air must end where the original jump did. */
START_TEST(a_path_may_start_from_any_state) {
    static struct level level;
    size_t resumed = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        struct scenario scenario = random_scenario(seed, true);
        struct result whole = {0};
        scenario.solver = JUMP;
        scenario.event.time = scenario.hold_time = scenario.air_speed = NAN;
        grid_to_level(&scenario.grid, TILES, &level);
        run_scenario(&scenario, &level, &whole);
        if (whole.flight && whole.flight->trajectory.end.t > 0 &&
            scenario.body.width * scenario.body.height > 0) {
            const struct arc_trajectory *trajectory = &whole.flight->trajectory;
            const struct arc_segment *segment = &trajectory->segments[seed % trajectory->count];
            struct arc_state start = arc_segment_at(segment, segment->duration / 3);
            struct arc_world world = {0};
            build_world(&level, &world);
            struct arc_scene scene = {&world, scenario.body, trajectory->axes,
                                      .budget = &ARC_FULL_BUDGET};
            struct arc_flight rest = {0};
            struct arc_jump_path path = {.start_time = start.t,
                                         arc_state_position(start),
                                         scene.budget,
                                         &scene,
                                         .flight = &rest};
            arc_jumper_start(&path.jumper, &whole.jump.rules);
            path.jumper.vy = start.vy;
            REQUIRE(arc_jump_path_run(&path, &problem) && rest.outcome == whole.flight->outcome &&
                        arc_length(arc_sub(arc_state_position(trajectory->end),
                                           arc_state_position(rest.trajectory.end))) < 1e-6,
                    "from %g s on it ends elsewhere in %s", start.t,
                    format_scenario(&scenario, &level));
            resumed++;
            arc_flight_free(&rest);
            arc_world_free(&world);
        }
        free_result(&whole);
    }
    ck_assert_uint_gt(resumed, 500);
}
END_TEST

START_TEST(a_cancelled_request_stops_at_its_next_step) {
#define FLOOR_JSON "\"level\":{\"solids\":[{\"x\":-9,\"y\":-1,\"width\":99,\"height\":1}]}"
    static const char *const requests[][2] = {
        {"/jump", "{\"height\":3,\"apex_time\":1}"},
        {"/bounce", "{\"distance\":3,\"duration\":1," FLOOR_JSON "}"},
        {"/aim", "{\"target\":[3,0]," FLOOR_JSON "}"},
    };
    for (size_t i = 0; i < 2 * ARC_COUNT(requests); i++) {
        atomic_bool cancelled = i % 2;
        struct arc_reply reply = {0};
        arc_routes_answer(&(struct arc_request){"POST", requests[i / 2][0],
                                                .body = arc_text_of(requests[i / 2][1]),
                                                .cancelled = &cancelled},
                          &reply);
        ck_assert_uint_eq(reply.status, i % 2 ? 503 : 200);
        arc_output_free(&reply.output);
    }
}
END_TEST

RUN_TESTS("core", a_cancelled_request_stops_at_its_next_step, each_solver_refuses_a_bad_definition,
          no_number_may_be_infinite, a_world_a_clock_and_an_engine_are_checked_too,
          a_jump_is_returned_in_the_callers_axes,
          a_bounce_and_a_shot_are_returned_in_the_callers_axes,
          the_aabb_tree_finds_what_a_linear_scan_finds, far_solids_cost_a_jump_little,
          a_path_may_start_from_any_state)
