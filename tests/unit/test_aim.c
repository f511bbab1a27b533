/* Every solution, flown forward, meets the target; and a scan over all launch directions, or over
 * all launch speeds, finds no hit that is not among them. */
#include "reply.h"

enum constraint { SPEED, ANGLE, APEX_HEIGHT, HORIZONTAL_SPEED, FLIGHT_TIME, SLOWEST };

static const char *const names[] = {"speed", "angle", "apex_height", "horizontal_speed",
                                    "flight_time"};

struct shot {
    struct arc_point target, drift;
    double gravity, size, pace; /* pace: the speed of a throw that carries about `size` */
    enum constraint constraint;
    double value;
    struct question question;
};

static struct shot random_shot(struct random *random, enum constraint constraint) {
    struct shot shot = {.size = random_scale(random, 1e-3, 1e4), .constraint = constraint};
    shot.gravity = shot.size * random_scale(random, 0.1, 100);
    shot.pace = sqrt(shot.gravity * shot.size);
    shot.target = (struct arc_point){random_between(random, -1, 1) * shot.size,
                                     random_between(random, -1, 1) * shot.size};
    if (random_chance(random, 0.6))
        shot.drift = (struct arc_point){random_between(random, -2, 2) * shot.pace,
                                        random_between(random, -3, 2) * shot.pace};
    const double values[] = {random_between(random, 0.1, 4) * shot.pace,
                             random_between(random, -89, 89),
                             random_between(random, 0, 3) * shot.size,
                             random_between(random, 0.1, 3) * shot.pace,
                             random_scale(random, 0.01, 10),
                             NAN};
    shot.value = values[constraint];

    add(&shot.question,
        "\"frames\":false,\"target\":[%.17g,%.17g],\"target_velocity\":[%.17g,%.17g]",
        shot.target.x, shot.target.y, shot.drift.x, shot.drift.y);
    add_number(&shot.question, "gravity", shot.gravity);
    if (constraint != SLOWEST)
        add_number(&shot.question, names[constraint], shot.value);
    return shot;
}

static void require_hit(const struct shot *shot, const cJSON *solution) {
    const char *context = shot->question.text;
    double t = number_at(solution, "duration");
    double vx = number_at(solution, "vx");
    double vy = number_at(solution, "vy");
    double reach = shot->size + shot->gravity * t * t + hypot(vx, vy) * t;
    REQUIRE_NEAR(vx * t, shot->target.x + shot->drift.x * t, 1e-12 * reach, context);
    REQUIRE_NEAR(vy * t - shot->gravity * t * t / 2, shot->target.y + shot->drift.y * t,
                 1e-12 * reach, context);
    REQUIRE_NEAR(number_at(solution, "speed") / hypot(vx, vy), 1, 1e-12, context);
    REQUIRE_NEAR(number_at(solution, "angle"), atan2(vy, fabs(vx)) * 180 / M_PI, 1e-7, context);
    require_joined(solution, (struct arc_point){reach, reach}, context);

    const double achieved[] = {hypot(vx, vy), number_at(solution, "angle"),
                               number_at(solution, "apex.y"), fabs(vx), t};
    if (shot->constraint != SLOWEST)
        REQUIRE_NEAR(achieved[shot->constraint], shot->value, 1e-9 * fabs(shot->value), context);
}

/* Launch number `s`, from -1 to 1, of all that obey the constraint. */
static struct arc_point launch_at(const struct shot *shot, double s) {
    double any = shot->pace * tan(s * M_PI / 2);
    double angle = shot->value * M_PI / 180;
    switch (shot->constraint) {
    case SPEED:
        return (struct arc_point){shot->value * sin(s * M_PI), shot->value * cos(s * M_PI)};
    case ANGLE:
        return (struct arc_point){any * cos(angle), fabs(any) * sin(angle)};
    case APEX_HEIGHT:
        return (struct arc_point){any, sqrt(2 * shot->gravity * shot->value)};
    default:
        return (struct arc_point){copysign(shot->value, s),
                                  shot->pace * tan((fabs(s) - 0.5) * M_PI)};
    }
}

/* How far above the target a launch is when it draws level with it in x; NaN if it never does. */
static double miss_of(const struct shot *shot, struct arc_point launch, double *t) {
    *t = shot->target.x / (launch.x - shot->drift.x);
    if (!(*t > 0) || (shot->constraint == APEX_HEIGHT && *t < launch.y / shot->gravity))
        return NAN;
    return (launch.y - shot->drift.y) * *t - shot->gravity * *t * *t / 2 - shot->target.y;
}

/* Returns the number of hits that the scan found. */
static int require_none_missing(const struct shot *shot, const cJSON *solutions) {
    enum { SAMPLES = 2000 };
    int hits = 0;
    double last_miss = NAN;
    double last_t = NAN;
    for (int i = 0; i < SAMPLES; i++) {
        double t = NAN;
        double miss = miss_of(shot, launch_at(shot, (2 * i + 1.0) / SAMPLES - 1), &t);
        bool changes_side = shot->constraint == HORIZONTAL_SPEED && i == SAMPLES / 2;
        if (miss * last_miss < 0 && !changes_side) {
            bool found = false;
            const cJSON *solution = NULL;
            cJSON_ArrayForEach (solution, solutions)
                found |= number_at(solution, "duration") >= fmin(t, last_t) * (1 - 1e-4) &&
                         number_at(solution, "duration") <= fmax(t, last_t) * (1 + 1e-4);
            REQUIRE(found, "the hit near %g s is missing for %s", t, shot->question.text);
            hits++;
        }
        last_miss = miss;
        last_t = t;
    }
    return hits;
}

START_TEST(solutions_hit_and_none_is_missing) {
    struct random random = {1};
    int solved = 0;
    int scanned = 0;
    int most = 0;
    for (int i = 0; i < 12000; i++) {
        struct shot shot = random_shot(&random, (enum constraint)(i % 6));
        cJSON *reply = ask("/aim", &shot.question);
        const cJSON *solutions = item_at(reply, "solutions");
        double quickest = 0;
        const cJSON *solution = NULL;
        cJSON_ArrayForEach (solution, solutions) {
            require_hit(&shot, solution);
            REQUIRE(number_at(solution, "duration") > quickest &&
                        number_at(solution, "speed") >= number_at(reply, "min_speed") * (1 - 1e-12),
                    "out of order, or under min_speed, in %s", shot.question.text);
            quickest = number_at(solution, "duration");
        }
        int count = cJSON_GetArraySize(solutions);
        REQUIRE(cJSON_IsTrue(item_at(reply, "reachable")) == (count > 0), "%s", shot.question.text);
        if (shot.constraint < FLIGHT_TIME) {
            solved += count;
            scanned += require_none_missing(&shot, solutions);
        } else {
            REQUIRE(count == 1, "%d solutions for %s", count, shot.question.text);
        }
        most = count > most ? count : most;
        cJSON_Delete(reply);
    }
    /* The scan does find hits, and the cases reach the quartic's four roots. */
    ck_assert_int_gt(scanned, solved * 95 / 100);
    ck_assert_int_eq(most, 4);
}
END_TEST

static int count_at_speed(const struct shot *shot, double speed) {
    struct question question = shot->question;
    add_number(&question, "speed", speed);
    cJSON *reply = ask("/aim", &question);
    int count = cJSON_GetArraySize(item_at(reply, "solutions"));
    cJSON_Delete(reply);
    return count;
}

START_TEST(min_speed_is_the_edge_of_range) {
    struct random random = {2};
    for (int i = 0; i < 4000; i++) {
        struct shot shot = random_shot(&random, SLOWEST);
        cJSON *reply = ask("/aim", &shot.question);
        double least = number_at(reply, "min_speed");
        cJSON_Delete(reply);
        if (shot.drift.x == 0) {
            double range = hypot(shot.target.x, shot.target.y);
            REQUIRE_NEAR(least * least, shot.gravity * (range + shot.target.y),
                         1e-12 * shot.gravity * range, shot.question.text);
        }
        REQUIRE(count_at_speed(&shot, least * (1 - 1e-7)) == 0 &&
                    count_at_speed(&shot, least) == 1 &&
                    count_at_speed(&shot, least * (1 + 1e-7)) == 2,
                "%.15g is not the edge of %s", least, shot.question.text);
    }
}
END_TEST

/* On level ground sin(2θ) = g·x/v², which asin solves without cancellation. */
START_TEST(flat_angles_keep_their_digits) {
    for (int exponent = 1; exponent <= 9; exponent++) {
        double speed = pow(10, exponent);
        struct question question = {""};
        add(&question, "\"frames\":false,\"gravity\":10,\"target\":[1,0],\"speed\":%g", speed);
        cJSON *reply = ask("/aim", &question);
        double expected = asin(10 / (speed * speed)) * 90 / M_PI;
        REQUIRE_NEAR(number_at(reply, "solutions.0.angle") / expected, 1, 1e-13, question.text);
        cJSON_Delete(reply);
    }
}
END_TEST

RUN_TESTS("aim", solutions_hit_and_none_is_missing, min_speed_is_the_edge_of_range,
          flat_angles_keep_their_digits)
