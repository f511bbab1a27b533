/* Property tests of the plain jump, from 1e-3 to 1e4 units and from 1 to 1,000 fps. */
#include "json_request.h"

enum { RANDOM_CASE_COUNT = 10000 };

static const char *const quantity_names[] = {"height", "apex_time", "gravity", "initial_velocity"};

struct jump_case {
    double quantities[4]; /* In the order of `quantity_names`, from g = 2H/T² and v0 = 2H/T. */
    double speed;
    struct json_request request; /* Has every field but the four quantities. */
    struct frame_clock frame_clock;
};

static struct jump_case random_jump(struct random *random) {
    double height = random_scale(random, 1e-3, 1e4);
    double time = random_scale(random, 0.02, 5);
    if (random_chance(random, 0.3))
        time = ceil(time * 20) / 20; /* This makes frames often fall exactly on the apex. */
    struct jump_case jump = {{height, time, -2 * height / (time * time), 2 * height / time},
                             .speed = random_between(random, -3, 3) * height / time};
    add_number(&jump.request, "horizontal_speed", jump.speed);
    jump.frame_clock = add_clock(&jump.request, random, 2 * time);
    return jump;
}

static struct json_request with_pair(const struct jump_case *jump, size_t first, size_t second) {
    struct json_request request = jump->request;
    add_number(&request, quantity_names[first], jump->quantities[first]);
    add_number(&request, quantity_names[second], jump->quantities[second]);
    return request;
}

START_TEST(highest_frame_is_the_height_and_step_vy_retraces) {
    struct random random = {1};
    for (int i = 0; i < RANDOM_CASE_COUNT; i++) {
        struct jump_case jump = random_jump(&random);
        struct json_request request = with_pair(&jump, 0, 1);
        cJSON *reply = send_ok("/jump", &request);
        double height = jump.quantities[0];

        double highest = 0;
        const cJSON *frame = NULL;
        cJSON_ArrayForEach (frame, item_at(reply, "frames"))
            highest = fmax(highest, number_at(frame, "y"));
        REQUIRE_NEAR(highest, height, 1e-12, request.text);
        require_joined(reply, (struct arc_vec2){6 * height, height}, request.text);
        require_frames(reply, &jump.frame_clock, true, (struct arc_vec2){6 * height, height},
                       request.text);
        cJSON_Delete(reply);
    }
}
END_TEST

START_TEST(without_snapping_frames_keep_their_length) {
    struct random random = {2};
    for (int i = 0; i < RANDOM_CASE_COUNT / 5; i++) {
        struct jump_case jump = random_jump(&random);
        struct json_request request = with_pair(&jump, 0, 1);
        add_members(&request, "\"snap_apex\":false");
        cJSON *reply = send_ok("/jump", &request);
        double height = jump.quantities[0];
        require_frames(reply, &jump.frame_clock, false, (struct arc_vec2){6 * height, height},
                       request.text);
        cJSON_Delete(reply);
    }
}
END_TEST

static void require_same_jump(const struct jump_case *jump, struct json_request *request) {
    add_members(request, "\"frames\":false");
    cJSON *reply = send_ok("/jump", request);
    for (size_t i = 0; i < 4; i++)
        REQUIRE_NEAR(number_at(reply, quantity_names[i]) / jump->quantities[i], 1, 1e-12,
                     request->text);
    REQUIRE_NEAR(number_at(reply, "duration") / jump->quantities[1], 2, 1e-12, request->text);
    REQUIRE_NEAR(number_at(reply, "end.vy") / jump->quantities[3], -1, 1e-12, request->text);
    cJSON_Delete(reply);
}

START_TEST(every_pair_gives_the_same_jump) {
    struct random random = {3};
    for (int i = 0; i < RANDOM_CASE_COUNT; i++) {
        struct jump_case jump = random_jump(&random);
        for (size_t first = 0; first < 4; first++) {
            for (size_t second = first + 1; second < 4; second++) {
                struct json_request request = with_pair(&jump, first, second);
                require_same_jump(&jump, &request);
            }
            if (first == 1)
                continue; /* `apex_time` already fixes the air time, so that pair defines no jump.
                           */
            struct json_request request = jump.request;
            add_number(&request, quantity_names[first], jump.quantities[first]);
            add_number(&request, "distance", 2 * jump.quantities[1] * jump.speed);
            require_same_jump(&jump, &request);
        }
    }
}
END_TEST

static void require_mirrored(const cJSON *up, const cJSON *down, const char *context) {
    static const char *const signed_names[] = {
        "y", "vy", "ay", "step_vy", "fall_gravity", "initial_velocity", "gravity"};
    double sign = 1;
    for (size_t i = 0; i < ARC_COUNT(signed_names) && up->string; i++)
        if (strcmp(up->string, signed_names[i]) == 0)
            sign = -1;
    if (cJSON_IsNumber(up))
        REQUIRE_NEAR(down->valuedouble, sign * up->valuedouble, 0, context);
    for (up = up->child, down = down->child; up && down; up = up->next, down = down->next)
        require_mirrored(up, down, context);
    REQUIRE(!up && !down, "the replies differ in length for %s", context);
}

START_TEST(y_down_mirrors_the_jump) {
    struct random random = {4};
    for (int i = 0; i < RANDOM_CASE_COUNT; i++) {
        struct jump_case jump = random_jump(&random);
        struct json_request request = with_pair(&jump, (size_t)i % 2, 2 + (size_t)i / 2 % 2);
        cJSON *up = send_ok("/jump", &request);
        add_members(&request, "\"y_axis\":\"down\"");
        cJSON *down = send_ok("/jump", &request);
        require_mirrored(up, down, request.text);
        cJSON_Delete(up);
        cJSON_Delete(down);
    }
}
END_TEST

RUN_TESTS("jump", highest_frame_is_the_height_and_step_vy_retraces,
          without_snapping_frames_keep_their_length, every_pair_gives_the_same_jump,
          y_down_mirrors_the_jump)
