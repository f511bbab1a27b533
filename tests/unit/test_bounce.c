/* Property tests of /bounce on flat ground, from 1e-3 to 1e4 units and from 1 to 1,000 fps. */
#include "json_request.h"

enum { RANDOM_CASE_COUNT = 10000 };

struct bounce_case {
    struct json_request request;
    double distance, duration, start_height;
    double gravity, peak_height; /* One of the two is NaN. */
    struct frame_clock frame_clock;
};

static struct bounce_case random_bounce_case(struct random *random) {
    struct bounce_case bounce_case = {.distance = random_scale(random, 1e-3, 1e4),
                                      .duration = random_scale(random, 0.05, 12)};
    struct json_request *request = &bounce_case.request;
    double mean = bounce_case.distance / bounce_case.duration;
    double half_speed_change =
        random_chance(random, 0.5) ? random_between(random, -1, 1) * mean : 0;
    double side = random_chance(random, 0.25) ? -1 : 1;
    bounce_case.distance *= side;
    size_t left_out = random_below(random, 4);
    if (left_out != 0)
        add_number(request, "horizontal_speed", side * (mean - half_speed_change));
    if (left_out != 1)
        add_number(request, "distance", bounce_case.distance);
    if (left_out != 2)
        add_number(request, "duration", bounce_case.duration);
    add_number(request, "acceleration", 2 * half_speed_change / bounce_case.duration);

    double height = random_scale(random, 1e-3, 1e4);
    bounce_case.start_height =
        random_chance(random, 0.6) ? height * random_between(random, 0, 1) : 0;
    add_number(request, "start_height", bounce_case.start_height);
    bool by_peak = random_chance(random, 0.3);
    bounce_case.peak_height = by_peak ? height : NAN;
    bounce_case.gravity = by_peak ? NAN : height * random_scale(random, 0.1, 1000);
    add_number(request, by_peak ? "peak_height" : "gravity",
               by_peak ? height : bounce_case.gravity);
    bounce_case.frame_clock = add_clock(request, random, bounce_case.duration);
    return bounce_case;
}

static void require_steady_losses(const cJSON *reply, const char *context) {
    double gravity = -number_at(reply, "gravity");
    double peak = number_at(reply, "apex.y");
    double speed = NAN;
    int count = 0;
    const cJSON *bounce = NULL;
    cJSON_ArrayForEach (bounce, item_at(reply, "bounces")) {
        double impact = number_at(bounce, "impact_speed");
        REQUIRE(count++ == 0 || impact == speed, "speed appears in flight in %s", context);
        speed = number_at(bounce, "rebound_speed");
        REQUIRE(speed > 0 && speed < impact, "a rebound is not slower in %s", context);
        REQUIRE(number_at(bounce, "peak_height") < peak, "a peak is not lower in %s", context);
        peak = number_at(bounce, "peak_height");
        REQUIRE_NEAR(peak * 2 * gravity / (speed * speed), 1, 1e-12, context);
        REQUIRE_NEAR(number_at(bounce, "velocity_loss"), impact - speed, 1e-12 * impact, context);
    }
    REQUIRE_NEAR(number_at(reply, "bounce_count"), count, 0, context);
}

static void require_valid_throw(const cJSON *reply, const struct bounce_case *bounce_case) {
    const char *context = bounce_case->request.text;
    struct arc_vec2 size = {fabs(bounce_case->distance), number_at(reply, "apex.y")};
    REQUIRE_NEAR(number_at(reply, "duration") / bounce_case->duration, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "end.x") / bounce_case->distance, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "segments.0.y"), bounce_case->start_height, 1e-12 * size.y,
                 context);
    if (isnan(bounce_case->gravity))
        REQUIRE_NEAR(size.y / bounce_case->peak_height, 1, 1e-9, context);
    else
        REQUIRE_NEAR(number_at(reply, "gravity") / bounce_case->gravity, -1, 1e-12, context);

    require_joined(reply, size, context);
    require_steady_losses(reply, context);
    require_frames(reply, &bounce_case->frame_clock, false, size, context);
    const cJSON *frame = NULL;
    cJSON_ArrayForEach (frame, item_at(reply, "frames"))
        REQUIRE(number_at(frame, "y") >= 0, "a frame is under the ground in %s", context);
}

/* Sends the request. If it is refused, the error must name `field`, and the request must then
 * succeed with the error's `nearest` value, which is stored in `*value`. */
static cJSON *send_or_retry_with_nearest(struct bounce_case *bounce_case, const char *field,
                                         double *value) {
    unsigned status = 0;
    cJSON *reply = send_request("/bounce", &bounce_case->request, &status);
    if (status == 200)
        return reply;
    REQUIRE(strcmp(string_at(reply, "field"), field) == 0, "%s, for %s", string_at(reply, "detail"),
            bounce_case->request.text);
    *value = number_at(reply, "nearest");
    cJSON_Delete(reply);

    char *member = strstr(bounce_case->request.text, field) - 2;
    const char *rest = strchr(member + 1, ',');
    memmove(member, rest, strlen(rest) + 1);
    add_number(&bounce_case->request, field, *value);
    return send_ok("/bounce", &bounce_case->request);
}

static void check_profile(const char *profile, uint64_t seed) {
    struct random random = {seed};
    for (int i = 0; i < RANDOM_CASE_COUNT; i++) {
        struct bounce_case bounce_case = random_bounce_case(&random);
        add_members(&bounce_case.request, "\"profile\":\"%s\"", profile);
        if (random_chance(&random, 0.4))
            add_number(&bounce_case.request, "bounce_count", (double)random_below(&random, 20));
        bool uses_restitution = strcmp(profile, "restitution") == 0;
        if (uses_restitution)
            add_number(&bounce_case.request, "restitution", random_between(&random, 0.05, 0.99));

        cJSON *reply = uses_restitution ? send_or_retry_with_nearest(&bounce_case, "start_height",
                                                                     &bounce_case.start_height)
                                        : send_ok("/bounce", &bounce_case.request);
        require_valid_throw(reply, &bounce_case);
        REQUIRE_NEAR(number_at(reply, "end.y"), 0, 0, bounce_case.request.text);
        cJSON_Delete(reply);
    }
}

START_TEST(eased_ends_on_the_target) {
    check_profile("eased", 1);
}
END_TEST

START_TEST(even_ends_on_the_target) {
    check_profile("even", 2);
}
END_TEST

START_TEST(linear_ends_on_the_target) {
    check_profile("linear", 3);
}
END_TEST

START_TEST(restitution_ends_on_the_target) {
    check_profile("restitution", 4);
}
END_TEST

START_TEST(classic_is_continuous_and_reports_its_miss) {
    struct random random = {5};
    for (int i = 0; i < RANDOM_CASE_COUNT / 4; i++) {
        struct bounce_case bounce_case = random_bounce_case(&random);
        add_members(&bounce_case.request, "\"profile\":\"classic\"");
        cJSON *reply =
            send_or_retry_with_nearest(&bounce_case, "peak_height", &bounce_case.peak_height);
        const char *context = bounce_case.request.text;
        double height = number_at(reply, "apex.y");
        require_joined(reply, (struct arc_vec2){fabs(bounce_case.distance), height}, context);
        REQUIRE_NEAR(number_at(reply, "miss.height"), number_at(reply, "end.y"), 0, context);

        const cJSON *last = item_at(reply, "segments")->child->prev;
        bool rolls = strcmp(string_at(last, "phase"), "roll") == 0;
        REQUIRE_NEAR(number_at(reply, "miss.time"), rolls ? number_at(last, "duration") : 0, 0,
                     context);
        double launch = number_at(reply, "initial_velocity");
        if (!isnan(bounce_case.peak_height))
            REQUIRE_NEAR(
                (bounce_case.start_height + launch * launch / (-2 * number_at(reply, "gravity"))) /
                    bounce_case.peak_height,
                1, 1e-9, context);
        cJSON_Delete(reply);
    }
}
END_TEST

RUN_TESTS("bounce", eased_ends_on_the_target, even_ends_on_the_target, linear_ends_on_the_target,
          restitution_ends_on_the_target, classic_is_continuous_and_reports_its_miss)
