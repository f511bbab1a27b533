/* Tests jumps and throws in random levels against geometry that shares no code with the sweep: a
 * separating-axis test on convex solids, and a simulation in small steps. */
#include "json_request.h"

enum { MAX_SOLIDS = 64 };

struct solid_shape {
    struct arc_vec2 corners[4];
    size_t count;
    bool one_way;
};

struct test_level {
    struct solid_shape shapes[MAX_SOLIDS];
    size_t count;
    double width, height; /* The size of the body. */
    double jump_height, apex_time, speed;
};

static void add_box(struct test_level *world, double x, double y, double width, double height) {
    world->shapes[world->count++] = (struct solid_shape){
        {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}, 4, false};
}

/* Returns how far the body would have to move to leave a shape. It is at most 0 if they do not
 * overlap. */
static double penetration_depth(const struct test_level *world, const struct solid_shape *shape,
                                double x, double y) {
    double depth = INFINITY;
    for (size_t i = 0; i < shape->count + 2; i++) {
        struct arc_vec2 axis = {i == shape->count, i > shape->count};
        if (i < shape->count) {
            struct arc_vec2 edge =
                arc_sub(shape->corners[(i + 1) % shape->count], shape->corners[i]);
            double length = sqrt(arc_dot(edge, edge));
            axis = (struct arc_vec2){edge.y / length, -edge.x / length};
        }
        double middle = arc_dot(axis, (struct arc_vec2){x, y + world->height / 2});
        double radius = (fabs(axis.x) * world->width + fabs(axis.y) * world->height) / 2;
        double min = INFINITY;
        double max = -INFINITY;
        for (size_t j = 0; j < shape->count; j++) {
            min = arc_min(min, arc_dot(axis, shape->corners[j]));
            max = arc_max(max, arc_dot(axis, shape->corners[j]));
        }
        depth = arc_min(depth, arc_min(middle + radius - min, max - middle + radius));
        if (depth < -1e-3)
            break;
    }
    return depth;
}

static double max_penetration_depth(const struct test_level *world, double x, double y) {
    double depth = -INFINITY;
    for (size_t i = 0; i < world->count; i++)
        if (!world->shapes[i].one_way)
            depth = arc_max(depth, penetration_depth(world, &world->shapes[i], x, y));
    return depth;
}

/* Removes the last shape again if the body starts more than `margin` inside it. */
static void keep_if_start_is_free(struct test_level *world, double margin) {
    world->count -= penetration_depth(world, &world->shapes[world->count - 1], 0, 0) > margin;
}

/* Returns a level of whole numbers and halves, so that corners, seams and apexes often coincide. */
static struct test_level tiled_world(struct random *random, bool slopes) {
    struct test_level world = {.width = (double)random_below(random, 3) / 2,
                               .jump_height = (double)(1 + random_below(random, 8)) / 2,
                               .apex_time = 0.5,
                               .speed = (double)random_below(random, 13) - 6};
    world.height = world.width * (double)(1 + random_below(random, 2));
    double shift = (double)random_below(random, 2) / 2;
    for (int i = 0; i < 30; i++) {
        add_box(&world, (double)random_below(random, 12) - 6 + shift,
                (double)random_below(random, 9) - 4, 1, (double)(1 + random_below(random, 2)));
        struct solid_shape *shape = &world.shapes[world.count - 1];
        if (slopes && random_chance(random, 0.5))
            shape->corners[random_below(random, 4)] = shape->corners[--shape->count];
        keep_if_start_is_free(&world, world.width > 0 ? 0 : -1e-9);
    }
    return world;
}

static struct test_level scattered_world(struct random *random, bool slopes) {
    bool is_point = random_chance(random, 0.25);
    struct test_level world = {.width = is_point ? 0 : random_between(random, 0.2, 1),
                               .height = is_point ? 0 : random_between(random, 0.2, 1.5),
                               .jump_height = random_between(random, 1, 5),
                               .apex_time = random_between(random, 0.3, 0.7),
                               .speed = random_between(random, -7, 7)};
    for (int i = 0; i < 16; i++) {
        add_box(&world, random_between(random, -7, 6), random_between(random, -4, 5),
                random_between(random, 0.05, 2), random_between(random, 0.05, 3));
        struct solid_shape *shape = &world.shapes[world.count - 1];
        shape->one_way = !slopes && random_chance(random, 0.2);
        if (slopes && random_chance(random, 0.7)) {
            shape->count = 3;
            for (size_t j = 1; j < 3; j++)
                shape->corners[j] =
                    (struct arc_vec2){shape->corners[0].x + random_between(random, -2, 2),
                                      shape->corners[0].y + random_between(random, -4, 4)};
        }
        keep_if_start_is_free(&world, -1e-3);
    }
    return world;
}

/* Three ways to send the same shapes: boxes as rectangles, all as polygons, or all as open
 * lines. */
enum shape_encoding { RECTANGLES, POLYGONS, LINES };

static struct json_request level_request(const struct test_level *world, int style) {
    struct json_request solids = {""};
    for (size_t i = 0; i < world->count; i++) {
        const struct solid_shape *shape = &world->shapes[i];
        const char *one_way = shape->one_way ? "true" : "false";
        struct arc_vec2 size = arc_sub(shape->corners[2], shape->corners[0]);
        struct json_request points = {""};
        bool open = style == LINES && !shape->one_way;
        for (size_t j = 0; j < shape->count + open; j++)
            add_members(&points, "[%.17g,%.17g]", shape->corners[j % shape->count].x,
                        shape->corners[j % shape->count].y);
        if (shape->count == 4 && style == RECTANGLES)
            add_members(&solids,
                        "{\"x\":%.17g,\"y\":%.17g,\"width\":%.17g,\"height\":%.17g,\"one_way\":%s}",
                        shape->corners[0].x, shape->corners[0].y, size.x, size.y, one_way);
        else
            add_members(&solids, "{\"points\":[%s],\"one_way\":%s,\"open\":%d}", points.text + 1,
                        one_way, open);
    }
    struct json_request request = {""};
    add_members(&request, "\"frames\":false,\"body\":[%.17g,%.17g],\"horizontal_speed\":%.17g",
                world->width, world->height, world->speed);
    add_members(
        &request,
        "\"level\":{\"bounds\":{\"x\":-9,\"y\":-9,\"width\":18,\"height\":18},\"solids\":[%s]}",
        solids.text + (world->count > 0));
    return request;
}

static struct json_request jump_request(const struct test_level *world, int style) {
    struct json_request request = level_request(world, style);
    add_number(&request, "height", world->jump_height);
    add_number(&request, "apex_time", world->apex_time);
    return request;
}

static void require_clear_path(const struct test_level *world, const cJSON *reply,
                               const char *context) {
    enum { SAMPLES = 40 };
    require_joined(reply, (struct arc_vec2){10, 10}, context);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, item_at(reply, "segments")) {
        struct arc_segment segment = segment_of(item);
        for (int i = 0; i <= SAMPLES; i++) {
            struct arc_state at = arc_segment_at(&segment, segment.duration * i / SAMPLES);
            REQUIRE(max_penetration_depth(world, at.x, at.y) < 1e-9, "overlap at t = %.12g in %s",
                    at.t, context);
        }
    }
    cJSON_ArrayForEach (item, item_at(reply, "collisions")) {
        const struct solid_shape *shape = &world->shapes[(size_t)number_at(item, "solid")];
        REQUIRE_NEAR(penetration_depth(world, shape, number_at(item, "x"), number_at(item, "y")), 0,
                     1e-9, context);
    }
}

/* Fails unless something supports the body where it landed. A slightly larger body, slightly lower,
 * must overlap a solid. */
static void require_support(const struct test_level *world, const cJSON *reply,
                            const char *context) {
    struct arc_state end = state_of(item_at(reply, "end"));
    if (strcmp(string_at(reply, "outcome"), "fell") == 0) {
        REQUIRE_NEAR(end.y, -9, 0, context);
        return;
    }
    double deepest = -INFINITY;
    struct test_level widened = *world;
    widened.width += 4e-6;
    widened.height += 4e-6;
    for (size_t i = 0; i < world->count; i++)
        deepest =
            fmax(deepest, penetration_depth(&widened, &world->shapes[i], end.x, end.y - 1e-6));
    REQUIRE(deepest > 0, "it landed on nothing in %s", context);
}

START_TEST(a_jumping_body_never_overlaps_a_solid) {
    struct random random = {1};
    int collisions = 0;
    for (int i = 0; i < 12000; i++) {
        struct test_level world = (i % 2 ? tiled_world : scattered_world)(&random, i % 4 >= 2);
        struct json_request request = jump_request(&world, i / 4 % 3);
        if (i % 11 < 4)
            add_members(&request, "\"air_control\":{\"acceleration\":16,\"max_speed\":%d}",
                        i % 13 - 6);
        if (i % 5 == 0)
            add_members(&request, "\"hold_time\":0.125,\"max_fall_speed\":8");
        if (i % 7 == 0)
            add_members(&request,
                        "\"events\":[{\"time\":0.75,\"height\":2,\"horizontal_speed\":%g}]",
                        -world.speed);
        cJSON *reply = send_ok("/jump", &request);
        require_clear_path(&world, reply, request.text);
        require_support(&world, reply, request.text);
        collisions += cJSON_GetArraySize(item_at(reply, "collisions"));
        cJSON_Delete(reply);
    }
    ck_assert_int_gt(collisions, 12000);
}
END_TEST

START_TEST(a_throw_stops_at_its_first_contact) {
    struct random random = {2};
    int blocked = 0;
    for (int i = 0; i < 3000; i++) {
        struct test_level world = (i % 2 ? tiled_world : scattered_world)(&random, i % 4 >= 2);
        struct json_request request = level_request(&world, i / 4 % 3);
        add_members(&request, "\"duration\":1,\"peak_height\":%.17g,\"ground\":\"flat\"",
                    world.jump_height);
        cJSON *reply = send_ok("/bounce", &request);
        require_clear_path(&world, reply, request.text);
        bool is_blocked = strcmp(string_at(reply, "outcome"), "blocked") == 0;
        REQUIRE(is_blocked == (number_at(reply, "duration") < 1) &&
                    is_blocked == cJSON_GetArraySize(item_at(reply, "collisions")),
                "the outcome does not fit in %s", request.text);
        blocked += is_blocked;
        cJSON_Delete(reply);
    }
    ck_assert(blocked > 500 && blocked < 2900);
}
END_TEST

/* Returns the index of the first box that blocks a move from `from` to (x, y), or -1. */
static int obstacle_to(const struct test_level *world, struct arc_state from, double x, double y) {
    for (size_t i = 0; i < world->count; i++) {
        const struct solid_shape *shape = &world->shapes[i];
        struct arc_vec2 min = shape->corners[0];
        struct arc_vec2 max = shape->corners[2];
        if (x + world->width / 2 > min.x && x - world->width / 2 < max.x && y < max.y &&
            (shape->one_way ? from.y >= max.y : y + world->height > min.y))
            return (int)i;
    }
    return -1;
}

struct simulated_jump {
    struct arc_state end;
    int floor;           /* The solid that the body landed on, or -1. */
    double first_wall_t; /* NaN if the body hit no wall. */
    double ceiling_t;
};

/* Runs a platformer's usual loop: move along x unless blocked, then along y unless blocked. */
static struct simulated_jump simulate(const struct test_level *world, double step) {
    double gravity = 2 * world->jump_height / (world->apex_time * world->apex_time);
    struct simulated_jump simulation = {{.vy = gravity * world->apex_time}, -1, NAN, NAN};
    struct arc_state *now = &simulation.end;
    while (now->y > -9 && simulation.floor < 0) {
        if (obstacle_to(world, *now, now->x + world->speed * step, now->y) < 0)
            now->x += world->speed * step;
        else
            simulation.first_wall_t = fmin(simulation.first_wall_t, now->t);
        double y = now->y + (now->vy - gravity * step / 2) * step;
        int obstacle = obstacle_to(world, *now, now->x, y);
        if (obstacle < 0) {
            now->y = y;
            now->vy -= gravity * step;
        } else if (y < now->y) {
            simulation.floor = obstacle;
        } else {
            now->vy = 0;
            simulation.ceiling_t = now->t;
        }
        now->t += step;
    }
    return simulation;
}

static double first_time_of(const cJSON *reply, const char *kind) {
    const cJSON *collision = NULL;
    cJSON_ArrayForEach (collision, item_at(reply, "collisions"))
        if (strcmp(string_at(collision, "kind"), kind) == 0)
            return number_at(collision, "t");
    return NAN;
}

static bool is_near(double a, double b) {
    return isnan(a) ? isnan(b) : fabs(a - b) < 5e-3;
}

static bool agrees(const cJSON *reply, struct simulated_jump simulation) {
    const cJSON *last = item_at(reply, "collisions")->child;
    bool landed = strcmp(string_at(reply, "outcome"), "landed") == 0;
    return simulation.floor == (landed ? (int)number_at(last->prev, "solid") : -1) &&
           is_near(simulation.end.t, number_at(reply, "end.t")) &&
           is_near(simulation.end.x, number_at(reply, "end.x")) &&
           is_near(simulation.end.y, number_at(reply, "end.y")) &&
           is_near(simulation.first_wall_t, first_time_of(reply, "wall")) &&
           is_near(simulation.ceiling_t, first_time_of(reply, "ceiling"));
}

START_TEST(contacts_agree_with_a_fine_step_simulation) {
    struct random random = {3};
    for (int i = 0; i < 2000; i++) {
        struct test_level world = scattered_world(&random, false);
        struct json_request request = jump_request(&world, i % 3);
        cJSON *reply = send_ok("/jump", &request);
        /* A corner that is missed by less than one step needs a finer step to resolve. */
        REQUIRE(agrees(reply, simulate(&world, 1e-4)) || agrees(reply, simulate(&world, 1e-6)),
                "the simulation differs for %s", request.text);
        cJSON_Delete(reply);
    }
}
END_TEST

static struct test_level split_into_tiles(const struct test_level *world) {
    struct test_level tiled = *world;
    tiled.count = 0;
    for (size_t i = 0; i < world->count; i++) {
        struct arc_vec2 min = world->shapes[i].corners[0];
        struct arc_vec2 size = arc_sub(world->shapes[i].corners[2], min);
        for (int column = 0; column < (int)size.x; column++)
            for (int row = 0; row < (int)size.y; row++)
                add_box(&tiled, min.x + column, min.y + row, 1, 1);
    }
    return tiled;
}

START_TEST(seams_change_nothing) {
    struct random random = {4};
    for (int i = 0; i < 6000; i++) {
        struct test_level world = tiled_world(&random, false);
        world.count = 0;
        for (int j = 0; j < 5; j++) {
            add_box(&world, (double)random_below(&random, 10) - 6,
                    (double)random_below(&random, 9) - 5, (double)(1 + random_below(&random, 3)),
                    (double)(1 + random_below(&random, 4)));
            keep_if_start_is_free(&world, world.width > 0 ? 0 : -1e-9);
        }
        struct test_level tiled = split_into_tiles(&world);
        struct json_request whole = jump_request(&world, RECTANGLES);
        struct json_request split = jump_request(&tiled, i % 3);
        cJSON *expected = send_ok("/jump", &whole);
        cJSON *actual = send_ok("/jump", &split);
        static const char *const paths[] = {"end.t", "end.x", "end.y", "apex.y"};
        for (size_t j = 0; j < ARC_COUNT(paths); j++)
            REQUIRE_NEAR(number_at(actual, paths[j]), number_at(expected, paths[j]), 1e-9,
                         whole.text);
        static const char *const lists[] = {"collisions", "segments"};
        for (size_t j = 0; j < ARC_COUNT(lists); j++)
            REQUIRE_NEAR(cJSON_GetArraySize(item_at(actual, lists[j])),
                         cJSON_GetArraySize(item_at(expected, lists[j])), 0, whole.text);
        cJSON_Delete(expected);
        cJSON_Delete(actual);
    }
}
END_TEST

START_TEST(a_shaft_of_the_bodys_width_does_not_catch_it) {
    struct random random = {5};
    for (int i = 0; i < 2000; i++) {
        struct test_level world = scattered_world(&random, false);
        double tile = random_between(&random, 0.3, 2);
        world.count = 0;
        world.width = random_between(&random, 0.1, 2);
        for (int row = -5; row < 18; row++) {
            add_box(&world, world.width / 2, row * tile, tile, tile);
            add_box(&world, -world.width / 2 - tile, row * tile, tile, tile);
        }
        add_box(&world, -2, -5 * tile - 1, 4, 1);
        world.speed *= i % 3 > 0;
        struct json_request request = jump_request(&world, RECTANGLES);
        cJSON *reply = send_ok("/jump", &request);
        REQUIRE_NEAR(number_at(reply, "apex.y"), world.jump_height, 1e-12, request.text);
        REQUIRE_NEAR(number_at(reply, "end.x"), 0, 1e-12, request.text);
        REQUIRE_NEAR(number_at(reply, "end.y"), fmax(-9, -5 * tile), 1e-12, request.text);
        cJSON_Delete(reply);
    }
}
END_TEST

START_TEST(a_thin_wall_stops_any_speed) {
    struct random random = {6};
    for (int i = 0; i < 2000; i++) {
        struct test_level world = scattered_world(&random, false);
        double x = random_between(&random, 0.6, 1);
        world.count = 0;
        world.speed = random_scale(&random, 2, 1e9);
        add_box(&world, x, -20, 0.01, 40);
        struct json_request request = jump_request(&world, i % 3);
        cJSON *reply = send_ok("/jump", &request);
        REQUIRE_NEAR(number_at(reply, "end.x"), x - world.width / 2, 1e-12, request.text);
        REQUIRE_NEAR(number_at(reply, "collisions.0.t") * world.speed, x - world.width / 2, 1e-12,
                     request.text);
        cJSON_Delete(reply);
    }
}
END_TEST

RUN_TESTS("collision", a_jumping_body_never_overlaps_a_solid, a_throw_stops_at_its_first_contact,
          contacts_agree_with_a_fine_step_simulation, seams_change_nothing,
          a_shaft_of_the_bodys_width_does_not_catch_it, a_thin_wall_stops_any_speed)
