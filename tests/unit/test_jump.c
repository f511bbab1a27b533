/* Properties of the plain jump, from 1e-3 to 1e4 units and 1 to 1,000 fps. */
#include "reply.h"

enum { CASES = 10000 };

static const char *const names[] = {"height", "apex_time", "gravity", "initial_velocity"};

struct jump {
    double quantities[4]; /* from the textbook: g = 2H/T², v0 = 2H/T */
    double speed;
    struct question question; /* all but the quantities */
    struct ticks ticks;
};

static struct jump random_jump(struct random *random) {
    double height = random_scale(random, 1e-3, 1e4);
    double time = random_scale(random, 0.02, 5);
    if (random_chance(random, 0.3))
        time = ceil(time * 20) / 20; /* so that frames often fall right on the apex */
    struct jump jump = {{height, time, -2 * height / (time * time), 2 * height / time},
                        .speed = random_between(random, -3, 3) * height / time};
    add_number(&jump.question, "horizontal_speed", jump.speed);
    jump.ticks = add_clock(&jump.question, random, 2 * time);
    return jump;
}

static struct question with_pair(const struct jump *jump, size_t first, size_t second) {
    struct question question = jump->question;
    add_number(&question, names[first], jump->quantities[first]);
    add_number(&question, names[second], jump->quantities[second]);
    return question;
}

START_TEST(highest_frame_is_the_height_and_step_vy_retraces) {
    struct random random = {1};
    for (int i = 0; i < CASES; i++) {
        struct jump jump = random_jump(&random);
        struct question question = with_pair(&jump, 0, 1);
        cJSON *reply = ask("/jump", &question);
        double height = jump.quantities[0];

        double highest = 0;
        const cJSON *frame = NULL;
        cJSON_ArrayForEach (frame, item_at(reply, "frames"))
            highest = fmax(highest, number_at(frame, "y"));
        REQUIRE_NEAR(highest, height, 1e-12, question.text);
        require_joined(reply, (struct arc_point){6 * height, height}, question.text);
        require_frames(reply, &jump.ticks, true, (struct arc_point){6 * height, height},
                       question.text);
        cJSON_Delete(reply);
    }
}
END_TEST

START_TEST(without_snapping_frames_keep_their_length) {
    struct random random = {2};
    for (int i = 0; i < CASES / 5; i++) {
        struct jump jump = random_jump(&random);
        struct question question = with_pair(&jump, 0, 1);
        add(&question, "\"snap_apex\":false");
        cJSON *reply = ask("/jump", &question);
        double height = jump.quantities[0];
        require_frames(reply, &jump.ticks, false, (struct arc_point){6 * height, height},
                       question.text);
        cJSON_Delete(reply);
    }
}
END_TEST

static void require_same_jump(const struct jump *jump, struct question *question) {
    add(question, "\"frames\":false");
    cJSON *reply = ask("/jump", question);
    for (size_t i = 0; i < 4; i++)
        REQUIRE_NEAR(number_at(reply, names[i]) / jump->quantities[i], 1, 1e-12, question->text);
    REQUIRE_NEAR(number_at(reply, "duration") / jump->quantities[1], 2, 1e-12, question->text);
    REQUIRE_NEAR(number_at(reply, "end.vy") / jump->quantities[3], -1, 1e-12, question->text);
    cJSON_Delete(reply);
}

START_TEST(every_pair_gives_the_same_jump) {
    struct random random = {3};
    for (int i = 0; i < CASES; i++) {
        struct jump jump = random_jump(&random);
        for (size_t first = 0; first < 4; first++) {
            for (size_t second = first + 1; second < 4; second++) {
                struct question question = with_pair(&jump, first, second);
                require_same_jump(&jump, &question);
            }
            if (first == 1)
                continue; /* the air time says nothing more than apex_time does */
            struct question question = jump.question;
            add_number(&question, names[first], jump.quantities[first]);
            add_number(&question, "distance", 2 * jump.quantities[1] * jump.speed);
            require_same_jump(&jump, &question);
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

START_TEST(y_down_mirrors_it) {
    struct random random = {4};
    for (int i = 0; i < CASES; i++) {
        struct jump jump = random_jump(&random);
        struct question question = with_pair(&jump, (size_t)i % 2, 2 + (size_t)i / 2 % 2);
        cJSON *up = ask("/jump", &question);
        add(&question, "\"y_axis\":\"down\"");
        cJSON *down = ask("/jump", &question);
        require_mirrored(up, down, question.text);
        cJSON_Delete(up);
        cJSON_Delete(down);
    }
}
END_TEST

RUN_TESTS("jump", highest_frame_is_the_height_and_step_vy_retraces,
          without_snapping_frames_keep_their_length, every_pair_gives_the_same_jump,
          y_down_mirrors_it)
