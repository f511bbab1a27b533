/* Tests random combinations of the jump's feel options against a fine-step simulation of their
 * rules. */
#include "json_request.h"

/* The options of one jump. Those that are left out are NaN. */
struct jump_options {
    double height, apex_time, fall_time, fall_multiplier, max_fall_speed, landing_height;
    double hang_speed, hang_gravity, hold_time, min_height;
    double release_time, cut_factor, cut_speed, cut_gravity;
    double speed, air_acceleration, air_speed;
    double event_time, event_velocity, event_height, event_speed;
};

static double random_or_absent(struct random *random, double probability, double low, double high) {
    return random_chance(random, probability) ? random_between(random, low, high) : NAN;
}

static struct jump_options random_rules(struct random *random) {
    double height = random_scale(random, 1e-3, 1e4);
    double time = random_scale(random, 0.05, 3);
    double typical_speed = height / time;
    struct jump_options rules = {.height = height, .apex_time = time};
    rules.max_fall_speed = random_or_absent(random, 0.5, 0.8, 4) * typical_speed;
    rules.fall_multiplier = random_or_absent(random, 0.35, 0.3, 4);
    rules.fall_time = random_or_absent(random, isnan(rules.fall_multiplier) ? 0.5 : 0, 1.05, 2) *
                      fmax(0.4 * time, height / rules.max_fall_speed);
    rules.landing_height = random_or_absent(random, 0.3, -2, 0) * height;
    rules.hang_speed = random_or_absent(random, 0.5, 0.05, 2.5) * typical_speed;
    rules.hang_gravity = random_scale(random, 0.2, 2);
    rules.hold_time = random_or_absent(random, 0.4, 0, 0.8) * time;
    rules.min_height = random_or_absent(random, 0.3, 0.001, 0.02) * height;

    rules.release_time = random_or_absent(random, 0.5, 0.02, 1.5) * time;
    size_t cut = random_below(random, 4);
    rules.cut_factor = random_or_absent(random, cut == 0, 0, 1);
    rules.cut_speed = random_or_absent(random, cut == 1, 0, 2) * typical_speed;
    rules.cut_gravity = random_or_absent(random, cut == 2, 0.5, 5);

    rules.speed = random_between(random, -2, 2) * typical_speed;
    rules.air_acceleration = random_or_absent(random, 0.25, 0.2, 5) * typical_speed / time;
    rules.air_speed = random_between(random, -2, 2) * typical_speed;

    rules.event_time = random_or_absent(random, 0.4, 0.05, 2) * time;
    rules.event_velocity = random_or_absent(random, 0.5, -0.7, 2) * typical_speed;
    rules.event_height = random_or_absent(random, isnan(rules.event_velocity), 0.1, 1) * height;
    rules.event_speed = random_or_absent(random, 0.25, -2, 2) * typical_speed;
    return rules;
}

static void add_if_given(struct json_request *request, const char *name, double value) {
    if (!isnan(value))
        add_number(request, name, value);
}

/* Returns a request with the options that shape the full jump, in which the button is never
 * released. */
static struct json_request full_jump_request(const struct jump_options *rules) {
    struct json_request request = {""};
    add_members(&request, "\"frames\":false");
    add_if_given(&request, "fall_time", rules->fall_time);
    add_if_given(&request, "fall_multiplier", rules->fall_multiplier);
    add_if_given(&request, "max_fall_speed", rules->max_fall_speed);
    add_if_given(&request, "hold_time", rules->hold_time);
    add_if_given(&request, "min_height", rules->min_height);
    if (!isnan(rules->hang_speed))
        add_members(&request, "\"apex_hang\":{\"speed\":%.17g,\"gravity_multiplier\":%.17g}",
                    rules->hang_speed, rules->hang_gravity);
    return request;
}

/* Returns a request that also has the player's inputs. They change the horizontal speed only if
 * `steering` is set. */
static struct json_request request_with_inputs(const struct jump_options *rules, bool steering) {
    struct json_request request = full_jump_request(rules);
    add_if_given(&request, "landing_height", rules->landing_height);
    if (!isnan(rules->release_time)) {
        struct json_request cut = {""};
        add_if_given(&cut, "velocity_multiplier", rules->cut_factor);
        add_if_given(&cut, "max_speed", rules->cut_speed);
        add_if_given(&cut, "gravity_multiplier", rules->cut_gravity);
        add_members(&request, "\"release\":{\"time\":%.17g%s}", rules->release_time, cut.text);
    }
    if (!isnan(rules->event_time)) {
        struct json_request change = {""};
        add_if_given(&change, "velocity", rules->event_velocity);
        add_if_given(&change, "height", rules->event_height);
        add_if_given(&change, "horizontal_speed", steering ? rules->event_speed : NAN);
        add_members(&request, "\"events\":[{\"time\":%.17g%s}]", rules->event_time, change.text);
    }
    if (steering && !isnan(rules->air_acceleration))
        add_members(&request, "\"air_control\":{\"acceleration\":%.17g,\"max_speed\":%.17g}",
                    rules->air_acceleration, rules->air_speed);
    return request;
}

static cJSON *send_with_height(struct json_request *request, const struct jump_options *rules) {
    add_number(request, "height", rules->height);
    add_number(request, "apex_time", rules->apex_time);
    return send_ok("/jump", request);
}

static void require_full_jump(const cJSON *reply, const struct jump_options *rules,
                              const char *context) {
    double fall_time = number_at(reply, "duration") - number_at(reply, "apex.t");
    REQUIRE_NEAR(number_at(reply, "apex.y") / rules->height, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "apex.t") / rules->apex_time, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "height") / rules->height, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "apex_time") / rules->apex_time, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "fall_time") / fall_time, 1, 1e-9, context);
    if (!isnan(rules->fall_time))
        REQUIRE_NEAR(fall_time / rules->fall_time, 1, 1e-9, context);
    require_joined(reply, (struct arc_vec2){0, rules->height}, context);
}

static const char *const quantity_names[] = {"height", "apex_time", "gravity", "initial_velocity"};

START_TEST(every_pair_meets_height_apex_time_and_fall_time) {
    struct random random = {1};
    for (int i = 0; i < 10000; i++) {
        struct jump_options rules = random_rules(&random);
        struct json_request request = full_jump_request(&rules);
        cJSON *solved = send_with_height(&request, &rules);
        require_full_jump(solved, &rules, request.text);
        for (size_t second = 2; second < 4; second++) {
            for (size_t first = 0; first < second; first++) {
                request = full_jump_request(&rules);
                add_number(&request, quantity_names[first],
                           number_at(solved, quantity_names[first]));
                add_number(&request, quantity_names[second],
                           number_at(solved, quantity_names[second]));
                cJSON *reply = send_ok("/jump", &request);
                require_full_jump(reply, &rules, request.text);
                cJSON_Delete(reply);
            }
        }
        cJSON_Delete(solved);
    }
}
END_TEST

/* A jump with this air time is known to exist, so the solver must find one, and its launch must be
 * no faster than the known one. */
static void require_air_time(const struct jump_options *rules, const cJSON *known, size_t given) {
    double distance = number_at(known, "end.x");
    struct json_request request = request_with_inputs(rules, false);
    add_number(&request, quantity_names[given], number_at(known, quantity_names[given]));
    add_number(&request, "distance", distance);
    add_number(&request, "horizontal_speed", number_at(known, "horizontal_speed"));
    unsigned status = 0;
    cJSON *reply = send_request("/jump", &request, &status);
    if (status != 200) {
        REQUIRE(given == 1 && strcmp(string_at(reply, "code"), "missing") == 0, "%s, for %s",
                string_at(reply, "detail"), request.text);
    } else {
        REQUIRE_NEAR(number_at(reply, "duration") / number_at(known, "duration"), 1, 1e-9,
                     request.text);
        REQUIRE_NEAR(number_at(reply, quantity_names[given]) /
                         number_at(known, quantity_names[given]),
                     1, 1e-12, request.text);
        REQUIRE(number_at(reply, "initial_velocity") <=
                    number_at(known, "initial_velocity") * (1 + 1e-5),
                "a slower launch than %g was passed over in %s",
                number_at(reply, "initial_velocity"), request.text);
        require_joined(
            reply, (struct arc_vec2){fabs(distance), number_at(reply, "apex.y") + rules->height},
            request.text);
    }
    cJSON_Delete(reply);
}

START_TEST(distance_is_met_alone_and_as_an_air_time) {
    struct random random = {2};
    for (int i = 0; i < 10000; i++) {
        struct jump_options rules = random_rules(&random);
        double distance = rules.speed * rules.apex_time;
        struct json_request request = request_with_inputs(&rules, false);
        add_number(&request, "distance", distance);
        cJSON *reply = send_with_height(&request, &rules);
        REQUIRE_NEAR(state_at(reply, number_at(reply, "duration")).x / distance, 1, 1e-9,
                     request.text);
        require_air_time(&rules, reply, (size_t)i % 4);
        cJSON_Delete(reply);
    }
}
END_TEST

struct simulated_player {
    const struct jump_options *rules;
    double gravity, fall_gravity;
    struct arc_state now;
    bool holding, released;
    double cut_gravity;
};

static double gravity_on(const struct simulated_player *player, double vy) {
    const struct jump_options *rules = player->rules;
    bool hanging = !player->released && fabs(vy) < rules->hang_speed;
    return (vy > 0 ? player->gravity * player->cut_gravity : player->fall_gravity) *
           (hanging ? rules->hang_gravity : 1);
}

/* Returns the launch speed that rises by `height`. It integrates the speed over small steps of
 * height. */
static double speed_to_rise(const struct simulated_player *player, double height) {
    enum { STEPS = 20000 };
    double squared = 0;
    for (int i = 0; i < STEPS; i++)
        squared += 2 * gravity_on(player, sqrt(squared) + 1e-300) * height / STEPS;
    return sqrt(squared);
}

static void play_inputs(struct simulated_player *player) {
    const struct jump_options *rules = player->rules;
    struct arc_state *now = &player->now;
    if (now->vy <= 0)
        player->cut_gravity = 1;
    if (now->t == rules->hold_time)
        player->holding = false;
    if (now->t == rules->release_time) {
        player->released = true;
        player->holding = false;
        if (now->vy > 0 && !isnan(rules->cut_factor))
            now->vy *= rules->cut_factor;
        else if (now->vy > 0 && !isnan(rules->cut_gravity))
            player->cut_gravity = rules->cut_gravity;
        else if (!isnan(rules->cut_speed))
            now->vy = fmin(now->vy, rules->cut_speed);
        else
            now->vy = fmin(now->vy, sqrt(2 * player->gravity * rules->min_height));
    }
    if (now->t == rules->event_time) {
        player->holding = false;
        now->vy = isnan(rules->event_height) ? rules->event_velocity
                                             : speed_to_rise(player, rules->event_height);
        now->vx = isnan(rules->event_speed) ? now->vx : rules->event_speed;
    }
}

/* Simulates one small step, which is shortened if necessary to end exactly on an input. */
static void play_step(struct simulated_player *player, double length) {
    const struct jump_options *rules = player->rules;
    struct arc_state old = player->now;
    struct arc_state *now = &player->now;
    now->t += length;
    const double inputs[] = {rules->hold_time, rules->release_time, rules->event_time};
    for (size_t i = 0; i < ARC_COUNT(inputs); i++)
        if (inputs[i] > old.t && inputs[i] < now->t)
            now->t = inputs[i];
    length = now->t - old.t;

    if (!player->holding)
        now->vy = fmax(old.vy - gravity_on(player, old.vy) * length, -rules->max_fall_speed);
    if (!isnan(rules->air_acceleration))
        now->vx += copysign(fmin(rules->air_acceleration * length, fabs(rules->air_speed - old.vx)),
                            rules->air_speed - old.vx);
    now->x += (old.vx + now->vx) / 2 * length;
    now->y += (old.vy + now->vy) / 2 * length;
    play_inputs(player);
}

START_TEST(the_curve_agrees_with_a_fine_step_simulation) {
    enum { CHECKS = 20, STEPS = 100000 };
    struct random random = {3};
    for (int i = 0; i < 1000; i++) {
        struct jump_options rules = random_rules(&random);
        struct json_request request = request_with_inputs(&rules, true);
        add_number(&request, "horizontal_speed", rules.speed);
        cJSON *reply = send_with_height(&request, &rules);
        struct simulated_player player = {
            &rules,
            -number_at(reply, "gravity"),
            -number_at(reply, "fall_gravity"),
            {0, 0, 0, rules.speed, number_at(reply, "initial_velocity")},
            rules.hold_time > 0,
            false,
            1};
        if (!isnan(rules.fall_multiplier))
            player.fall_gravity = player.gravity * rules.fall_multiplier;

        double duration = number_at(reply, "duration");
        double tolerance = 2e-3 * rules.height;
        for (int check = 1; check <= CHECKS; check++) {
            while (player.now.t < duration * check / CHECKS)
                play_step(&player, duration / STEPS);
            struct arc_state exact = state_at(reply, player.now.t);
            REQUIRE_NEAR(exact.x, player.now.x, tolerance, request.text);
            REQUIRE_NEAR(exact.y, player.now.y, tolerance, request.text);
        }
        REQUIRE_NEAR(player.now.y, fmin(0, rules.landing_height), tolerance, request.text);
        cJSON_Delete(reply);
    }
}
END_TEST

START_TEST(a_tap_peaks_at_min_height) {
    struct random random = {4};
    for (int i = 0; i < 2000; i++) {
        struct jump_options rules = random_rules(&random);
        rules.min_height = random_between(&random, 0.001, 0.02) * rules.height;
        struct json_request request = full_jump_request(&rules);
        add_members(&request, "\"release\":{\"time\":0}");
        cJSON *reply = send_with_height(&request, &rules);
        REQUIRE_NEAR(number_at(reply, "apex.y") / rules.min_height, 1, 1e-9, request.text);
        cJSON_Delete(reply);
    }
}
END_TEST

RUN_TESTS("feel", every_pair_meets_height_apex_time_and_fall_time,
          distance_is_met_alone_and_as_an_air_time, the_curve_agrees_with_a_fine_step_simulation,
          a_tap_peaks_at_min_height)
