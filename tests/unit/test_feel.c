/* Random combinations of the feel options, against a fine-step simulation of their rules. */
#include "reply.h"

/* Options that are left out are NaN. */
struct rules {
    double height, apex_time, fall_time, fall_multiplier, max_fall_speed, landing_height;
    double hang_speed, hang_gravity, hold_time, min_height;
    double release_time, cut_factor, cut_speed, cut_gravity;
    double speed, air_acceleration, air_speed;
    double event_time, event_velocity, event_height, event_speed;
};

static double maybe(struct random *random, double probability, double low, double high) {
    return random_chance(random, probability) ? random_between(random, low, high) : NAN;
}

static struct rules random_rules(struct random *random) {
    double height = random_scale(random, 1e-3, 1e4);
    double time = random_scale(random, 0.05, 3);
    double pace = height / time;
    struct rules rules = {.height = height, .apex_time = time};
    rules.max_fall_speed = maybe(random, 0.5, 0.8, 4) * pace;
    rules.fall_multiplier = maybe(random, 0.35, 0.3, 4);
    rules.fall_time = maybe(random, isnan(rules.fall_multiplier) ? 0.5 : 0, 1.05, 2) *
                      fmax(0.4 * time, height / rules.max_fall_speed);
    rules.landing_height = maybe(random, 0.3, -2, 0) * height;
    rules.hang_speed = maybe(random, 0.5, 0.05, 2.5) * pace;
    rules.hang_gravity = random_scale(random, 0.2, 2);
    rules.hold_time = maybe(random, 0.4, 0, 0.8) * time;
    rules.min_height = maybe(random, 0.3, 0.001, 0.02) * height;

    rules.release_time = maybe(random, 0.5, 0.02, 1.5) * time;
    size_t cut = random_below(random, 4);
    rules.cut_factor = maybe(random, cut == 0, 0, 1);
    rules.cut_speed = maybe(random, cut == 1, 0, 2) * pace;
    rules.cut_gravity = maybe(random, cut == 2, 0.5, 5);

    rules.speed = random_between(random, -2, 2) * pace;
    rules.air_acceleration = maybe(random, 0.25, 0.2, 5) * pace / time;
    rules.air_speed = random_between(random, -2, 2) * pace;

    rules.event_time = maybe(random, 0.4, 0.05, 2) * time;
    rules.event_velocity = maybe(random, 0.5, -0.7, 2) * pace;
    rules.event_height = maybe(random, isnan(rules.event_velocity), 0.1, 1) * height;
    rules.event_speed = maybe(random, 0.25, -2, 2) * pace;
    return rules;
}

static void add_if_given(struct question *question, const char *name, double value) {
    if (!isnan(value))
        add_number(question, name, value);
}

/* The options of the full jump. */
static struct question full_question(const struct rules *rules) {
    struct question question = {""};
    add(&question, "\"frames\":false");
    add_if_given(&question, "fall_time", rules->fall_time);
    add_if_given(&question, "fall_multiplier", rules->fall_multiplier);
    add_if_given(&question, "max_fall_speed", rules->max_fall_speed);
    add_if_given(&question, "hold_time", rules->hold_time);
    add_if_given(&question, "min_height", rules->min_height);
    if (!isnan(rules->hang_speed))
        add(&question, "\"apex_hang\":{\"speed\":%.17g,\"gravity_multiplier\":%.17g}",
            rules->hang_speed, rules->hang_gravity);
    return question;
}

/* With what the player does, too. Only with `steering` does that change the horizontal speed. */
static struct question played_question(const struct rules *rules, bool steering) {
    struct question question = full_question(rules);
    add_if_given(&question, "landing_height", rules->landing_height);
    if (!isnan(rules->release_time)) {
        struct question cut = {""};
        add_if_given(&cut, "velocity_multiplier", rules->cut_factor);
        add_if_given(&cut, "max_speed", rules->cut_speed);
        add_if_given(&cut, "gravity_multiplier", rules->cut_gravity);
        add(&question, "\"release\":{\"time\":%.17g%s}", rules->release_time, cut.text);
    }
    if (!isnan(rules->event_time)) {
        struct question change = {""};
        add_if_given(&change, "velocity", rules->event_velocity);
        add_if_given(&change, "height", rules->event_height);
        add_if_given(&change, "horizontal_speed", steering ? rules->event_speed : NAN);
        add(&question, "\"events\":[{\"time\":%.17g%s}]", rules->event_time, change.text);
    }
    if (steering && !isnan(rules->air_acceleration))
        add(&question, "\"air_control\":{\"acceleration\":%.17g,\"max_speed\":%.17g}",
            rules->air_acceleration, rules->air_speed);
    return question;
}

static cJSON *ask_by_height(struct question *question, const struct rules *rules) {
    add_number(question, "height", rules->height);
    add_number(question, "apex_time", rules->apex_time);
    return ask("/jump", question);
}

static void require_full_jump(const cJSON *reply, const struct rules *rules, const char *context) {
    double fall_time = number_at(reply, "duration") - number_at(reply, "apex.t");
    REQUIRE_NEAR(number_at(reply, "apex.y") / rules->height, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "apex.t") / rules->apex_time, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "height") / rules->height, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "apex_time") / rules->apex_time, 1, 1e-9, context);
    REQUIRE_NEAR(number_at(reply, "fall_time") / fall_time, 1, 1e-9, context);
    if (!isnan(rules->fall_time))
        REQUIRE_NEAR(fall_time / rules->fall_time, 1, 1e-9, context);
    require_joined(reply, (struct arc_point){0, rules->height}, context);
}

static const char *const names[] = {"height", "apex_time", "gravity", "initial_velocity"};

START_TEST(every_pair_meets_height_apex_time_and_fall_time) {
    struct random random = {1};
    for (int i = 0; i < 10000; i++) {
        struct rules rules = random_rules(&random);
        struct question question = full_question(&rules);
        cJSON *solved = ask_by_height(&question, &rules);
        require_full_jump(solved, &rules, question.text);
        for (size_t second = 2; second < 4; second++) {
            for (size_t first = 0; first < second; first++) {
                question = full_question(&rules);
                add_number(&question, names[first], number_at(solved, names[first]));
                add_number(&question, names[second], number_at(solved, names[second]));
                cJSON *reply = ask("/jump", &question);
                require_full_jump(reply, &rules, question.text);
                cJSON_Delete(reply);
            }
        }
        cJSON_Delete(solved);
    }
}
END_TEST

/* A jump with this air time exists, so one must be found, and its launch can be no faster. */
static void require_air_time(const struct rules *rules, const cJSON *known, size_t given) {
    double distance = number_at(known, "end.x");
    struct question question = played_question(rules, false);
    add_number(&question, names[given], number_at(known, names[given]));
    add_number(&question, "distance", distance);
    add_number(&question, "horizontal_speed", number_at(known, "horizontal_speed"));
    unsigned status = 0;
    cJSON *reply = ask_anyway("/jump", &question, &status);
    if (status != 200) {
        REQUIRE(given == 1 && strcmp(string_at(reply, "code"), "missing") == 0, "%s, for %s",
                string_at(reply, "detail"), question.text);
    } else {
        REQUIRE_NEAR(number_at(reply, "duration") / number_at(known, "duration"), 1, 1e-9,
                     question.text);
        REQUIRE_NEAR(number_at(reply, names[given]) / number_at(known, names[given]), 1, 1e-12,
                     question.text);
        REQUIRE(number_at(reply, "initial_velocity") <=
                    number_at(known, "initial_velocity") * (1 + 1e-5),
                "a slower launch than %g was passed over in %s",
                number_at(reply, "initial_velocity"), question.text);
        require_joined(
            reply, (struct arc_point){fabs(distance), number_at(reply, "apex.y") + rules->height},
            question.text);
    }
    cJSON_Delete(reply);
}

START_TEST(distance_is_met_alone_and_as_an_air_time) {
    struct random random = {2};
    for (int i = 0; i < 10000; i++) {
        struct rules rules = random_rules(&random);
        double distance = rules.speed * rules.apex_time;
        struct question question = played_question(&rules, false);
        add_number(&question, "distance", distance);
        cJSON *reply = ask_by_height(&question, &rules);
        REQUIRE_NEAR(state_at(reply, number_at(reply, "duration")).x / distance, 1, 1e-9,
                     question.text);
        require_air_time(&rules, reply, (size_t)i % 4);
        cJSON_Delete(reply);
    }
}
END_TEST

struct player {
    const struct rules *rules;
    double gravity, fall_gravity;
    struct arc_state now;
    bool holding, released;
    double cut_gravity;
};

static double gravity_on(const struct player *player, double vy) {
    const struct rules *rules = player->rules;
    bool hanging = !player->released && fabs(vy) < rules->hang_speed;
    return (vy > 0 ? player->gravity * player->cut_gravity : player->fall_gravity) *
           (hanging ? rules->hang_gravity : 1);
}

/* Found by letting a body gather speed over the height, in small steps of height. */
static double speed_to_rise(const struct player *player, double height) {
    enum { STEPS = 20000 };
    double squared = 0;
    for (int i = 0; i < STEPS; i++)
        squared += 2 * gravity_on(player, sqrt(squared) + 1e-300) * height / STEPS;
    return sqrt(squared);
}

static void play_inputs(struct player *player) {
    const struct rules *rules = player->rules;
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

/* One small step, cut short to end on an input's time. */
static void play_step(struct player *player, double length) {
    const struct rules *rules = player->rules;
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
        struct rules rules = random_rules(&random);
        struct question question = played_question(&rules, true);
        add_number(&question, "horizontal_speed", rules.speed);
        cJSON *reply = ask_by_height(&question, &rules);
        struct player player = {&rules,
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
            REQUIRE_NEAR(exact.x, player.now.x, tolerance, question.text);
            REQUIRE_NEAR(exact.y, player.now.y, tolerance, question.text);
        }
        REQUIRE_NEAR(player.now.y, fmin(0, rules.landing_height), tolerance, question.text);
        cJSON_Delete(reply);
    }
}
END_TEST

START_TEST(a_tap_peaks_at_min_height) {
    struct random random = {4};
    for (int i = 0; i < 2000; i++) {
        struct rules rules = random_rules(&random);
        rules.min_height = random_between(&random, 0.001, 0.02) * rules.height;
        struct question question = full_question(&rules);
        add(&question, "\"release\":{\"time\":0}");
        cJSON *reply = ask_by_height(&question, &rules);
        REQUIRE_NEAR(number_at(reply, "apex.y") / rules.min_height, 1, 1e-9, question.text);
        cJSON_Delete(reply);
    }
}
END_TEST

RUN_TESTS("feel", every_pair_meets_height_apex_time_and_fall_time,
          distance_is_met_alone_and_as_an_air_time, the_curve_agrees_with_a_fine_step_simulation,
          a_tap_peaks_at_min_height)
