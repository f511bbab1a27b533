/* Tests /aim in free air. Every solution must hit the target when it is flown forward. A scan over
 * all launch directions, or all launch speeds, must find no hit that the solutions lack. */
#include "json_request.h"

enum shot_constraint { SPEED, ANGLE, APEX_HEIGHT, HORIZONTAL_SPEED, FLIGHT_TIME, SLOWEST };

static const char *const constraint_names[] = {"speed", "angle", "apex_height", "horizontal_speed",
                                               "flight_time"};

struct shot_case {
    struct arc_vec2 target, target_velocity;
    double gravity, size, typical_speed; /* `typical_speed` throws about as far as `size`. */
    enum shot_constraint constraint;
    double value;
    struct json_request request;
};

static struct shot_case random_shot(struct random *random, enum shot_constraint constraint) {
    struct shot_case shot = {.size = random_scale(random, 1e-3, 1e4), .constraint = constraint};
    shot.gravity = shot.size * random_scale(random, 0.1, 100);
    shot.typical_speed = sqrt(shot.gravity * shot.size);
    shot.target = (struct arc_vec2){random_between(random, -1, 1) * shot.size,
                                    random_between(random, -1, 1) * shot.size};
    if (random_chance(random, 0.6))
        shot.target_velocity =
            (struct arc_vec2){random_between(random, -2, 2) * shot.typical_speed,
                              random_between(random, -3, 2) * shot.typical_speed};
    const double values[] = {random_between(random, 0.1, 4) * shot.typical_speed,
                             random_between(random, -89, 89),
                             random_between(random, 0, 3) * shot.size,
                             random_between(random, 0.1, 3) * shot.typical_speed,
                             random_scale(random, 0.01, 10),
                             NAN};
    shot.value = values[constraint];

    add_members(&shot.request,
                "\"frames\":false,\"target\":[%.17g,%.17g],\"target_velocity\":[%.17g,%.17g]",
                shot.target.x, shot.target.y, shot.target_velocity.x, shot.target_velocity.y);
    add_number(&shot.request, "gravity", shot.gravity);
    if (constraint != SLOWEST)
        add_number(&shot.request, constraint_names[constraint], shot.value);
    return shot;
}

static void require_hit(const struct shot_case *shot, const cJSON *solution) {
    const char *context = shot->request.text;
    double t = number_at(solution, "duration");
    double vx = number_at(solution, "vx");
    double vy = number_at(solution, "vy");
    double extent = shot->size + shot->gravity * t * t + hypot(vx, vy) * t;
    REQUIRE_NEAR(vx * t, shot->target.x + shot->target_velocity.x * t, 1e-12 * extent, context);
    REQUIRE_NEAR(vy * t - shot->gravity * t * t / 2, shot->target.y + shot->target_velocity.y * t,
                 1e-12 * extent, context);
    REQUIRE_NEAR(number_at(solution, "speed") / hypot(vx, vy), 1, 1e-12, context);
    REQUIRE_NEAR(number_at(solution, "angle"), atan2(vy, fabs(vx)) * 180 / M_PI, 1e-7, context);
    require_joined(solution, (struct arc_vec2){extent, extent}, context);

    const double achieved[] = {hypot(vx, vy), number_at(solution, "angle"),
                               number_at(solution, "apex.y"), fabs(vx), t};
    if (shot->constraint != SLOWEST)
        REQUIRE_NEAR(achieved[shot->constraint], shot->value, 1e-9 * fabs(shot->value), context);
}

/* Returns one of the launches that satisfy the constraint. `s` runs through them from -1 to 1. */
static struct arc_vec2 launch_at(const struct shot_case *shot, double s) {
    double free_speed = shot->typical_speed * tan(s * M_PI / 2);
    double angle = shot->value * M_PI / 180;
    switch (shot->constraint) {
    case SPEED:
        return (struct arc_vec2){shot->value * sin(s * M_PI), shot->value * cos(s * M_PI)};
    case ANGLE:
        return (struct arc_vec2){free_speed * cos(angle), fabs(free_speed) * sin(angle)};
    case APEX_HEIGHT:
        return (struct arc_vec2){free_speed, sqrt(2 * shot->gravity * shot->value)};
    default:
        return (struct arc_vec2){copysign(shot->value, s),
                                 shot->typical_speed * tan((fabs(s) - 0.5) * M_PI)};
    }
}

/* Returns how far above the target a shot is when both have the same x, or NaN if they never do. */
static double miss_height(const struct shot_case *shot, struct arc_vec2 launch, double *t) {
    *t = shot->target.x / (launch.x - shot->target_velocity.x);
    if (!(*t > 0) || (shot->constraint == APEX_HEIGHT && *t < launch.y / shot->gravity))
        return NAN;
    return (launch.y - shot->target_velocity.y) * *t - shot->gravity * *t * *t / 2 - shot->target.y;
}

/* Fails if the scan finds a hit that is not a solution. Returns the number of hits. */
static int require_none_missing(const struct shot_case *shot, const cJSON *solutions) {
    enum { SAMPLES = 2000 };
    int hits = 0;
    double last_miss = NAN;
    double last_t = NAN;
    for (int i = 0; i < SAMPLES; i++) {
        double t = NAN;
        double miss = miss_height(shot, launch_at(shot, (2 * i + 1.0) / SAMPLES - 1), &t);
        bool changes_side = shot->constraint == HORIZONTAL_SPEED && i == SAMPLES / 2;
        if (miss * last_miss < 0 && !changes_side) {
            bool found = false;
            const cJSON *solution = NULL;
            cJSON_ArrayForEach (solution, solutions)
                found |= number_at(solution, "duration") >= fmin(t, last_t) * (1 - 1e-4) &&
                         number_at(solution, "duration") <= fmax(t, last_t) * (1 + 1e-4);
            REQUIRE(found, "the hit near %g s is missing for %s", t, shot->request.text);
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
    int max = 0;
    for (int i = 0; i < 12000; i++) {
        struct shot_case shot = random_shot(&random, (enum shot_constraint)(i % 6));
        cJSON *reply = send_ok("/aim", &shot.request);
        const cJSON *solutions = item_at(reply, "solutions");
        double quickest = 0;
        const cJSON *solution = NULL;
        cJSON_ArrayForEach (solution, solutions) {
            require_hit(&shot, solution);
            REQUIRE(number_at(solution, "duration") > quickest &&
                        number_at(solution, "speed") >= number_at(reply, "min_speed") * (1 - 1e-12),
                    "out of order, or under min_speed, in %s", shot.request.text);
            quickest = number_at(solution, "duration");
        }
        int count = cJSON_GetArraySize(solutions);
        REQUIRE(cJSON_IsTrue(item_at(reply, "reachable")) == (count > 0), "%s", shot.request.text);
        if (shot.constraint < FLIGHT_TIME) {
            solved += count;
            scanned += require_none_missing(&shot, solutions);
        } else {
            REQUIRE(count == 1, "%d solutions for %s", count, shot.request.text);
        }
        max = count > max ? count : max;
        cJSON_Delete(reply);
    }
    /* Check that the scan does find hits, and that some case has all four roots of the quartic. */
    ck_assert_int_gt(scanned, solved * 95 / 100);
    ck_assert_int_eq(max, 4);
}
END_TEST

static int count_at_speed(const struct shot_case *shot, double speed) {
    struct json_request request = shot->request;
    add_number(&request, "speed", speed);
    cJSON *reply = send_ok("/aim", &request);
    int count = cJSON_GetArraySize(item_at(reply, "solutions"));
    cJSON_Delete(reply);
    return count;
}

START_TEST(min_speed_is_the_edge_of_range) {
    struct random random = {2};
    for (int i = 0; i < 4000; i++) {
        struct shot_case shot = random_shot(&random, SLOWEST);
        cJSON *reply = send_ok("/aim", &shot.request);
        double min = number_at(reply, "min_speed");
        cJSON_Delete(reply);
        if (shot.target_velocity.x == 0) {
            double range = hypot(shot.target.x, shot.target.y);
            REQUIRE_NEAR(min * min, shot.gravity * (range + shot.target.y),
                         1e-12 * shot.gravity * range, shot.request.text);
        }
        REQUIRE(count_at_speed(&shot, min * (1 - 1e-7)) == 0 && count_at_speed(&shot, min) == 1 &&
                    count_at_speed(&shot, min * (1 + 1e-7)) == 2,
                "%.15g is not the edge of %s", min, shot.request.text);
    }
}
END_TEST

/* On level ground sin(2θ) = g·x/v², which asin solves without cancellation. */
START_TEST(flat_angles_keep_their_digits) {
    for (int exponent = 1; exponent <= 9; exponent++) {
        double speed = pow(10, exponent);
        struct json_request request = {""};
        add_members(&request, "\"frames\":false,\"gravity\":10,\"target\":[1,0],\"speed\":%g",
                    speed);
        cJSON *reply = send_ok("/aim", &request);
        double expected = asin(10 / (speed * speed)) * 90 / M_PI;
        REQUIRE_NEAR(number_at(reply, "solutions.0.angle") / expected, 1, 1e-13, request.text);
        cJSON_Delete(reply);
    }
}
END_TEST

RUN_TESTS("aim", solutions_hit_and_none_is_missing, min_speed_is_the_edge_of_range,
          flat_angles_keep_their_digits)
