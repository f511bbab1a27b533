/* Tests the C library's calls with worked answers and with bad arguments. tests/library compares
 * the installed library with the routes. */
#include "support.h"

#include <arcd.h>
#include <stdlib.h>

#define NEAR(actual, expected) REQUIRE_NEAR(actual, expected, 1e-9, "the library")

#define NEAR_POINT(point, expected_x, expected_y, expected_z)                                      \
    (NEAR((point).x, expected_x), NEAR((point).y, expected_y), NEAR((point).z, expected_z))

/* Requires that a call fails with this code and field. It must also work without an error. */
#define REFUSED(expected_code, expected_field, function, ...)                                      \
    do {                                                                                           \
        arcd_error error;                                                                          \
        REQUIRE(!function(__VA_ARGS__, NULL) && !function(__VA_ARGS__, &error), "it is accepted"); \
        ck_assert_msg(error.code == ARCD_ERROR_##expected_code &&                                  \
                          strcmp(error.field, expected_field) == 0 && *error.message,              \
                      "code %d, field %s: %s", error.code, error.field, error.message);            \
    } while (0)

/* A floor at y = 0 from x = -10 to 10, and a wall from x = 3 to 4 that is 5 high. */
static const arcd_shape room[] = {{.rect = {-10, -1, 20, 1}}, {.rect = {3, 0, 1, 5}}};

static arcd_world_def world_of(const arcd_shape *solids, size_t count) {
    arcd_world_def def = arcd_default_world_def();
    def.solids = solids;
    def.solid_count = count;
    return def;
}

static arcd_world *create_room(void) {
    arcd_world_def def = world_of(room, ARC_COUNT(room));
    return arcd_create_world(&def, NULL);
}

/* Its launch velocity is 2h/t = 12, and its gravity is 2h/t² = 24. */
static arcd_jump_def plain_jump(void) {
    arcd_jump_def def = arcd_default_jump_def();
    def.height = 3;
    def.apex_time = 0.5;
    return def;
}

static arcd_character_def runner_in(const arcd_world *world) {
    arcd_character_def def = arcd_default_character_def();
    def.world = world;
    def.start = (arcd_vec2){0, 0};
    def.jump.height = 3;
    def.jump.apex_time = 0.5;
    def.run_speed = 6;
    def.body = (arcd_size){1, 2};
    return def;
}

static arcd_state sample(const arcd_trajectory *trajectory, double time) {
    arcd_state state;
    REQUIRE(arcd_sample_trajectory(trajectory, time, &state, NULL), "there is no trajectory");
    return state;
}

START_TEST(jump_follows_its_parabolas) {
    arcd_jump_def def = plain_jump();
    def.horizontal_speed = 2;
    def.fall_multiplier = 4;
    def.min_height = 0.75;
    def.origin = (arcd_vec2){10, 20};
    def.y_axis = ARCD_Y_DOWN;
    arcd_trajectory *jump = arcd_solve_jump(&def, NULL);
    NEAR_POINT(sample(jump, 0.25).position, 10.5, 20 - 2.25, 0);
    NEAR_POINT(sample(jump, 0.625).velocity, 2, 96 * 0.125, 0);
    NEAR_POINT(sample(jump, -1).position, 10, 20, 0);
    NEAR_POINT(sample(jump, 1e300).position, 11.5, 20, 0);
    const arcd_trajectory_info *info = arcd_get_trajectory_info(jump);
    NEAR(info->gravity, 24);
    NEAR(info->fall_gravity, 96);
    NEAR(info->cut_velocity, 6);
    NEAR(info->start.velocity.y, -12);
    NEAR(info->apex.position.y, 17);
    NEAR(info->end.time, 0.75);
    ck_assert(info->outcome == ARCD_OUTCOME_CLEAR && info->hazard_time == ARCD_UNSET);
    arcd_destroy_trajectory(jump);
}
END_TEST

START_TEST(throw_rebounds_by_its_restitution) {
    arcd_throw_def def = arcd_default_throw_def();
    def.velocity = (arcd_vec3){4, 10, 0};
    def.gravity = 10;
    def.bounce_threshold = 4;
    arcd_trajectory *thrown = arcd_solve_throw(&def, NULL);
    /* The default restitution is a half, so the arcs last 2, 1 and 0.5 seconds. */
    NEAR_POINT(sample(thrown, 2).velocity, 4, 5, 0);
    const arcd_trajectory_info *info = arcd_get_trajectory_info(thrown);
    ck_assert(info->outcome == ARCD_OUTCOME_REST && info->rebound_count == 2);
    NEAR(info->rebounds[1].time, 3);
    NEAR(info->rebounds[1].impact_speed, 5);
    NEAR_POINT(info->end.position, 14, 0, 0);
    arcd_destroy_trajectory(thrown);
}
END_TEST

/* Returns the launch angle in degrees, and destroys the shot. */
static double launch_angle(arcd_trajectory *shot) {
    arcd_vec3 velocity = sample(shot, 0).velocity;
    arcd_destroy_trajectory(shot);
    return atan2(velocity.y, velocity.x) * 180 / M_PI;
}

/* On level ground the range is v²·sin(2a)/g, so a range of 5 at a speed of 10 needs 15° or 75°. */
START_TEST(aim_takes_the_preferred_shot_that_arrives) {
    arcd_aim_def def = arcd_default_aim_def();
    def.target = (arcd_vec3){5, 0, 0};
    def.speed = def.gravity = 10;
    NEAR(launch_angle(arcd_solve_aim(&def, NULL)), 15);
    def.prefer_lob = true;
    NEAR(launch_angle(arcd_solve_aim(&def, NULL)), 75);

    arcd_world_def level = world_of(&(arcd_shape){.rect = {2, 0, 1, 2}}, 1);
    arcd_world *low_wall = arcd_create_world(&level, NULL);
    def.prefer_lob = false;
    def.world = low_wall;
    NEAR(launch_angle(arcd_solve_aim(&def, NULL)), 75);
    arcd_destroy_world(low_wall);

    arcd_world *high_wall = create_room();
    def.world = high_wall;
    arcd_trajectory *blocked = arcd_solve_aim(&def, NULL);
    ck_assert(arcd_get_trajectory_info(blocked)->outcome == ARCD_OUTCOME_BLOCKED);
    NEAR(launch_angle(blocked), 15);
    arcd_destroy_world(high_wall);

    arcd_error error;
    def.world = NULL;
    def.speed = 7;
    ck_assert(!arcd_solve_aim(&def, &error) && error.code == ARCD_ERROR_INFEASIBLE);
    ck_assert_str_eq(error.field, "speed");
    NEAR(error.nearest, sqrt(10 * 5));
}
END_TEST

START_TEST(throws_have_three_dimensions_wind_and_rolling) {
    /* The launch is target / t + target_velocity - (gravity + wind)·t / 2. */
    arcd_aim_def aim = arcd_default_aim_def();
    aim.target = (arcd_vec3){10, 0, 0};
    aim.target_velocity.z = 5;
    aim.wind.x = -2;
    aim.gravity = 10;
    aim.flight_time = 2;
    arcd_trajectory *shot = arcd_solve_aim(&aim, NULL);
    NEAR_POINT(sample(shot, 0).velocity, 7, 10, 5);
    NEAR_POINT(sample(shot, 1).position, 6, 5, 5);
    arcd_destroy_trajectory(shot);

    /* It lands at x = 8 after 2 s, and then slows by 2 a second. */
    arcd_throw_def ball = arcd_default_throw_def();
    ball.velocity = (arcd_vec3){4, 10, 0};
    ball.gravity = 10;
    ball.restitution = 0;
    ball.rolling_friction = 0.2;
    arcd_trajectory *roll = arcd_solve_throw(&ball, NULL);
    NEAR_POINT(sample(roll, 3).position, 11, 0, 0);
    NEAR_POINT(sample(roll, 9).position, 12, 0, 0);
    arcd_destroy_trajectory(roll);

    /* Seen from above, the wall is halfway along the track. */
    arcd_world_def map = world_of(&(arcd_shape){.rect = {115, 0, 5, 400}}, 1);
    arcd_world *world = arcd_create_world(&map, NULL);
    arcd_bounce_def loot = arcd_default_bounce_def();
    loot.origin = (arcd_vec3){100, 200, 0};
    loot.target = (arcd_vec3){130, 240, 1};
    loot.duration = 0.8;
    loot.peak_height = 24;
    loot.world = world;
    REFUSED(CONFLICT, "up_axis", arcd_solve_bounce, &loot);
    loot.up_axis = (arcd_up_axis)2;
    REFUSED(INVALID, "up_axis", arcd_solve_bounce, &loot);
    loot.up_axis = ARCD_UP_AXIS_Z;
    arcd_trajectory *bounce = arcd_solve_bounce(&loot, NULL);
    NEAR(sample(bounce, 9).time, 0.4);
    const arcd_trajectory_info *info = arcd_get_trajectory_info(bounce);
    ck_assert(info->outcome == ARCD_OUTCOME_BLOCKED);
    NEAR(info->apex.position.z, 24);
    NEAR(info->collisions[0].position.y, 220);
    NEAR_POINT(info->collisions[0].normal, -1, 0, 0);
    arcd_destroy_trajectory(bounce);
    loot.origin.z = 1e300;
    REFUSED(LIMIT, "origin.z", arcd_solve_bounce, &loot);
    arcd_destroy_world(world);
}
END_TEST

START_TEST(nearest_is_offered_only_if_it_works) {
    arcd_error error;
    arcd_jump_def def = plain_jump();
    def.min_height = 4;
    ck_assert(!arcd_solve_jump(&def, &error));
    NEAR(error.nearest, 3);
    def.landing_height = 4;
    ck_assert(!arcd_solve_jump(&def, &error) && error.nearest == ARCD_UNSET);
    ck_assert_ptr_nonnull(strstr(error.message, "not enough"));
}
END_TEST

START_TEST(character_touches_dies_and_respawns) {
    arcd_world *world = create_room();
    arcd_character_def def = runner_in(world);
    arcd_character *player = arcd_create_character(&def, NULL);
    const arcd_character_info *info = arcd_get_character_info(player);
    /* This is more frames than one request to /play may have. */
    for (int i = 0; i < 2 * ARC_MAX_FRAMES; i++)
        REQUIRE(arcd_step_character(player, (arcd_input){.stick = 1}, NULL), "frame %d fails", i);
    NEAR(info->position.x, 2.5);
    ck_assert(info->on_floor && info->on_right_wall && !info->on_left_wall && !info->on_ceiling);

    while (info->status == ARCD_STATUS_PLAYING)
        REQUIRE(arcd_step_character(player, (arcd_input){.stick = -1}, NULL), "a frame fails");
    ck_assert(info->status == ARCD_STATUS_FELL);
    REFUSED(CONFLICT, "character", arcd_step_character, player, (arcd_input){0});
    REFUSED(INFEASIBLE, "position", arcd_respawn_character, player, ((arcd_vec2){3.5, 1}));
    ck_assert(info->status == ARCD_STATUS_FELL);

    ck_assert(arcd_respawn_character(player, (arcd_vec2){4.5, -0.1}, NULL));
    ck_assert(arcd_step_character(player, (arcd_input){.stick = -1}, NULL));
    NEAR(info->position.y, 0);
    ck_assert(info->status == ARCD_STATUS_PLAYING && info->on_left_wall && !info->on_right_wall);
    arcd_destroy_character(player);
    arcd_destroy_world(world);
}
END_TEST

START_TEST(a_start_in_a_grid_has_a_nearest_point) {
    arcd_world *world = arcd_load_world(
        "{\"grid\":{\"rows\":[\"..\",\"##\"],\"tile_size\":8,\"legend\":{\"#\":\"solid\"}}}", NULL);
    arcd_error error;
    arcd_jump_def def = plain_jump();
    def.world = world;
    def.origin = (arcd_vec2){5, 9};
    ck_assert(!arcd_solve_jump(&def, &error) && error.nearest == ARCD_UNSET);
    NEAR(error.nearest_point.x, 5);
    NEAR(error.nearest_point.y, 8);
    def.height = 0;
    ck_assert(!arcd_solve_jump(&def, &error) && error.nearest_point.x == ARCD_UNSET);
    arcd_destroy_world(world);
}
END_TEST

START_TEST(character_climbs_to_a_ceiling) {
    arcd_world *world = arcd_load_world("{\"y_axis\":\"down\",\"ladders\":[{\"x\":-1,\"y\":-9,"
                                        "\"width\":2,\"height\":9}],\"solids\":"
                                        "[{\"x\":-9,\"y\":0,\"width\":20,\"height\":1},{\"x\":-9,"
                                        "\"y\":-6,\"width\":20,\"height\":1}]}",
                                        NULL);
    arcd_character_def def = runner_in(world);
    arcd_character *player = arcd_create_character(&def, NULL);
    const arcd_character_info *info = arcd_get_character_info(player);
    ck_assert(arcd_respawn_character(player, (arcd_vec2){0, -1}, NULL));
    NEAR(info->position.y, -1);
    for (int i = 0; i < 60; i++)
        arcd_step_character(player, (arcd_input){.vertical = 1}, NULL);
    NEAR(info->position.y, -3);
    ck_assert(info->is_climbing && info->on_ceiling && !info->on_floor);
    arcd_destroy_character(player);
    arcd_destroy_world(world);
}
END_TEST

/* Puts a NaN and each infinity in turn into every number of a definition, from the member `first`
 * up to the member `end`. */
#define REQUIRE_FINITE_NUMBERS(type, function, def, first, end)                                    \
    for (size_t offset = offsetof(type, first); offset < offsetof(type, end);                      \
         offset += sizeof(double)) {                                                               \
        for (size_t i = 0; i < 3; i++) {                                                           \
            type spoiled = (def);                                                                  \
            arcd_error error;                                                                      \
            memcpy((char *)&spoiled + offset, &(double[]){NAN, INFINITY, -INFINITY}[i], 8);        \
            REQUIRE(!function(&spoiled, &error) && error.code == ARCD_ERROR_INVALID &&             \
                        *error.field && strstr(error.message, "must be a finite number"),          \
                    "byte %zu of %s may be NaN or infinite", offset, #type);                       \
        }                                                                                          \
    }

START_TEST(every_number_must_be_finite) {
    arcd_character_def player = arcd_default_character_def();
    player.air_jump_count = ARCD_MAX_AIR_JUMPS;
    REQUIRE_FINITE_NUMBERS(arcd_jump_def, arcd_solve_jump, plain_jump(), height, y_axis)
    REQUIRE_FINITE_NUMBERS(arcd_bounce_def, arcd_solve_bounce, arcd_default_bounce_def(), target,
                           profile)
    REQUIRE_FINITE_NUMBERS(arcd_bounce_def, arcd_solve_bounce, arcd_default_bounce_def(), origin,
                           y_axis)
    REQUIRE_FINITE_NUMBERS(arcd_throw_def, arcd_solve_throw, arcd_default_throw_def(), velocity,
                           y_axis)
    REQUIRE_FINITE_NUMBERS(arcd_aim_def, arcd_solve_aim, arcd_default_aim_def(), target, avoid)
    REQUIRE_FINITE_NUMBERS(arcd_aim_def, arcd_solve_aim, arcd_default_aim_def(), origin, y_axis)
    REQUIRE_FINITE_NUMBERS(arcd_character_def, arcd_create_character, player, start, air_jump_count)
    REQUIRE_FINITE_NUMBERS(arcd_character_def, arcd_create_character, player, wall_slide_speed,
                           dash.eight_ways)
    player.ledge_grab = NAN;
    REFUSED(INVALID, "character.ledge_grab", arcd_create_character, &player);
}
END_TEST

START_TEST(bad_shapes_are_refused) {
    static const arcd_vec2 points[] = {{0, 0}, {1, 0}, {1, NAN}};
    static const struct {
        arcd_shape shape;
        const char *field;
    } cases[] = {
        {{.rect = {0, INFINITY, 1, 1}}, "level.solids.0.y"},
        {{.rect = {0, 0, 1, ARCD_UNSET}}, "level.solids.0.height"},
        {{.rect = {0, 0, 0, 1}}, "level.solids.0.width"},
        {{.points = points, .point_count = 3}, "level.solids.0.points.2.y"},
        {{.points = points, .point_count = 2}, "level.solids.0.points"},
        {{.points = points, .point_count = SIZE_MAX}, "level.solids.0.points"},
        {{.point_count = 3}, "level.solids.0.points"},
        {{.points = points}, "level.solids.0.points"},
        {{{5, 5, 1, 1}, points, 2, .open = true}, "level.solids.0.x"},
        {{.rect = {0, 0, 1, 1}, .one_way = (arcd_one_way)257}, "level.solids.0.one_way"},
    };
    for (size_t i = 0; i < ARC_COUNT(cases); i++) {
        arcd_error error;
        arcd_world_def def = world_of(&cases[i].shape, 1);
        ck_assert(!arcd_create_world(&def, &error));
        ck_assert_str_eq(error.field, cases[i].field);
    }
    arcd_world_def def = world_of(room, SIZE_MAX);
    REFUSED(LIMIT, "level.solids", arcd_create_world, &def);
    def = world_of(NULL, 1);
    REFUSED(MISSING, "level.solids", arcd_create_world, &def);
    def = world_of(room, 1);
    def.bounds.x = NAN;
    REFUSED(INVALID, "level.bounds.x", arcd_create_world, &def);
}
END_TEST

START_TEST(null_arguments_are_refused) {
    REFUSED(MISSING, "def", arcd_create_world, NULL);
    REFUSED(MISSING, "def", arcd_solve_jump, NULL);
    REFUSED(MISSING, "def", arcd_solve_bounce, NULL);
    REFUSED(MISSING, "def", arcd_solve_throw, NULL);
    REFUSED(MISSING, "def", arcd_solve_aim, NULL);
    REFUSED(MISSING, "def", arcd_create_character, NULL);
    REFUSED(MISSING, "json", arcd_load_world, NULL);
    REFUSED(MISSING, "json", arcd_load_character, NULL, NULL);
    REFUSED(MISSING, "route", arcd_call, NULL, "");
    REFUSED(MISSING, "body", arcd_call, "/jump", NULL);
    REFUSED(MISSING, "trajectory", arcd_sample_trajectory, NULL, 0, &(arcd_state){0});
    REFUSED(MISSING, "character", arcd_step_character, NULL, (arcd_input){0});
    REFUSED(MISSING, "character", arcd_respawn_character, NULL, (arcd_vec2){0});
    arcd_character_def def = runner_in(NULL);
    REFUSED(MISSING, "world", arcd_create_character, &def);
    ck_assert(!arcd_get_trajectory_info(NULL) && !arcd_get_character_info(NULL));
    arcd_destroy_world(NULL);
    arcd_destroy_trajectory(NULL);
    arcd_destroy_character(NULL);
    arcd_destroy_reply(NULL);
    arcd_init_character_def(NULL, sizeof def);
}
END_TEST

START_TEST(other_bad_arguments_are_refused) {
    arcd_world *world = arcd_load_world("\xEF\xBB\xBF{\"y_axis\":\"up\",\"solids\":[]}", NULL);
    arcd_jump_def def = plain_jump();
    arcd_trajectory *jump = arcd_solve_jump(&def, NULL);
    REFUSED(MISSING, "state", arcd_sample_trajectory, jump, 0, NULL);
    REFUSED(INVALID, "time", arcd_sample_trajectory, jump, NAN, &(arcd_state){0});
    arcd_destroy_trajectory(jump);
    def.y_axis = (arcd_y_axis)3;
    REFUSED(INVALID, "y_axis", arcd_solve_jump, &def);
    def.y_axis = ARCD_Y_DOWN;
    def.world = world;
    REFUSED(CONFLICT, "y_axis", arcd_solve_jump, &def);

    arcd_character_def runner = runner_in(world);
    arcd_character *player = arcd_create_character(&runner, NULL);
    REFUSED(INVALID, "stick", arcd_step_character, player, (arcd_input){.stick = NAN});
    REFUSED(INVALID, "vertical", arcd_step_character, player, (arcd_input){.vertical = 1.5});
    REFUSED(INVALID, "buttons", arcd_step_character, player, (arcd_input){.buttons = 4});
    REFUSED(INVALID, "position.y", arcd_respawn_character, player, (arcd_vec2){.y = INFINITY});
    REFUSED(LIMIT, "position.x", arcd_respawn_character, player, (arcd_vec2){.x = 1e300});
    ck_assert(arcd_get_character_info(player)->time == 0);
    arcd_destroy_character(player);
    runner.air_jump_count = ARCD_MAX_AIR_JUMPS + 1;
    REFUSED(LIMIT, "character.air_jumps", arcd_create_character, &runner);

    REFUSED(MISSING, "character", arcd_load_character, world, "{}");
    REFUSED(CONFLICT, "inputs", arcd_load_character, world,
            "{\"character\":{\"jump\":{\"height\":3,\"g\":9},\"run_speed\":5},\"inputs\":[{}]}");
    REFUSED(MALFORMED, "", arcd_load_world, "");
    REFUSED(INVALID, "level", arcd_load_world, "7");
    REFUSED(INVALID, "level", arcd_load_world, "null");
    REFUSED(MALFORMED, "", arcd_call, "/jump", "{");
    REFUSED(UNKNOWN_NAME, "hieght", arcd_call, "/jump", "{\"hieght\":3}");
    REFUSED(UNKNOWN_NAME, "route", arcd_call, "/jum", "");
    REFUSED(UNKNOWN_NAME, "route", arcd_call, "/openapi.json", "");
    arcd_destroy_world(world);
}
END_TEST

START_TEST(a_definition_has_its_size) {
    REFUSED(INVALID, "size", arcd_solve_jump, &(arcd_jump_def){.height = 3, .apex_time = 0.5});
    /* A definition of any other size is filled to its end and no further, and is then refused. */
    for (size_t size = sizeof size; size < 2 * sizeof(arcd_character_def); size += sizeof size) {
        unsigned char *bytes = malloc(size + 1);
        REQUIRE(bytes, "there is no memory");
        bytes[size] = 0xA5;
        arcd_init_character_def((void *)bytes, size);
        REQUIRE(bytes[size] == 0xA5, "a definition of %zu bytes is overrun", size);
        if (size != sizeof(arcd_character_def))
            REFUSED(INVALID, "size", arcd_create_character, (void *)bytes);
        free(bytes);
    }
}
END_TEST

/* A compiled game has these sizes in it. Those of definitions may only grow, at their ends. */
START_TEST(structs_keep_their_sizes) {
    static const size_t sizes[][2] = {
        {sizeof(arcd_error), 1160},
        {sizeof(arcd_warning), 16},
        {sizeof(arcd_shape), 56},
        {sizeof(arcd_state), 56},
        {sizeof(arcd_collision), 64},
        {sizeof(arcd_rebound), 48},
        {sizeof(arcd_input), 24},
        {sizeof(arcd_event), 24},
        {offsetof(arcd_world_def, bounds), 64},
        {offsetof(arcd_jump_def, world), 208},
        {offsetof(arcd_bounce_def, world), 168},
        {offsetof(arcd_throw_def, world), 176},
        {offsetof(arcd_aim_def, world), 192},
        {offsetof(arcd_character_def, ledge_grab), 448},
        {offsetof(arcd_trajectory_info, warning_count), 248},
        {offsetof(arcd_character_info, warning_count), 80},
    };
    for (size_t i = 0; sizeof(void *) == 8 && i < ARC_COUNT(sizes); i++)
        REQUIRE(sizes[i][0] == sizes[i][1], "row %zu has %zu bytes", i, sizes[i][0]);
}
END_TEST

RUN_TESTS("library", jump_follows_its_parabolas, throw_rebounds_by_its_restitution,
          aim_takes_the_preferred_shot_that_arrives, throws_have_three_dimensions_wind_and_rolling,
          nearest_is_offered_only_if_it_works, character_touches_dies_and_respawns,
          a_start_in_a_grid_has_a_nearest_point, character_climbs_to_a_ceiling,
          every_number_must_be_finite, bad_shapes_are_refused, null_arguments_are_refused,
          other_bad_arguments_are_refused, a_definition_has_its_size, structs_keep_their_sizes)
