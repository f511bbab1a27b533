/* Tests /bounce on the floors of random levels, and compares it with a dense scan of launches. */
#include "grid_request.h"
#include "outline.h"

enum { MAX_BOUNCES = 4 };

struct bounce_case {
    double distance, duration, acceleration;
    double gravity, peak; /* One of the two is NaN. */
    double restitution;   /* NaN for the linear profile. */
    double landing;       /* NaN if any floor will do. */
    int count;
};

static struct bounce_case send_random_plan(struct grid_request *request, uint64_t seed,
                                           bool is_round) {
    grid_request_start(request, seed, is_round);
    struct arc_vec2 size = request->scenario.grid.size;
    struct arc_vec2 origin = request->scenario.origin;
    struct bounce_case plan = {.count = (int)(seed / 7 % (MAX_BOUNCES + 1))};
    plan.distance = grid_request_add(
        request, "distance", grid_request_pick(request, 0, COLUMNS, 0.5) * size.x - origin.x);
    plan.duration =
        grid_request_add(request, "duration", grid_request_pick(request, 0.5, 2.5, 0.25));
    double max = fabs(plan.distance) / pow(plan.duration, 2);
    plan.acceleration = grid_request_add(request, "acceleration",
                                         seed % 5 ? 0 : grid_request_pick(request, -1, 1, 1) * max);
    plan.peak =
        grid_request_add(request, "peak_height",
                         seed % 11 < 3 ? grid_request_pick(request, 0.5, 3, 0.5) * size.y : NAN);
    plan.gravity = grid_request_add(request, "gravity", isnan(plan.peak) ? 16 * size.y : NAN);
    plan.restitution = grid_request_add(
        request, "restitution", seed % 13 < 7 ? grid_request_pick(request, 0.25, 0.75, 0.25) : NAN);
    plan.landing =
        grid_request_add(request, "landing_height", seed % 17 < 3 ? size.y - origin.y : NAN);
    grid_request_add(request, "bounce_count", plan.count);
    arc_buffer_put(&request->query,
                   isnan(plan.restitution) ? "&profile=linear&ground=level" : "&ground=level");
    grid_request_send(request, "/bounce");
    return plan;
}

/* Returns the fraction of its impact speed that rebound `i` keeps, where `i` counts from 1. */
static double rebound_ratio(const struct bounce_case *plan, int i) {
    return isnan(plan->restitution) ? (plan->count + 1.0 - i) / (plan->count + 2.0 - i)
                                    : plan->restitution;
}

static void require_valid_throw(struct grid_request *request, const struct bounce_case *plan) {
    const cJSON *reply = request->reply;
    const struct scenario *scenario = &request->scenario;
    struct arc_vec2 end = position_of(item_at(reply, "end"));
    require_valid_path(request, reply);
    REQUIRE_IN(request,
               strcmp(string_at(reply, "outcome"), "clear") == 0 &&
                   number_at(reply, "bounce_count") == plan->count &&
                   fabs(number_at(reply, "end.t") - plan->duration) < 1e-14 &&
                   fabs(end.x - scenario->origin.x - plan->distance) < 1e-11 &&
                   !(fabs(end.y - scenario->origin.y - plan->landing) > 1e-3) &&
                   has_solid_behind(scenario, end, (struct arc_vec2){0, 1}),
               "it is not on its target");
    int i = 1;
    for (const cJSON *bounce = item_at(reply, "bounces.0"); bounce; bounce = bounce->next, i++) {
        double kept = number_at(bounce, "rebound_speed") / number_at(bounce, "impact_speed");
        REQUIRE_IN(request,
                   has_solid_behind(scenario, position_of(bounce), (struct arc_vec2){0, 1}),
                   "it bounces on air");
        REQUIRE_IN(request,
                   fabs(kept - rebound_ratio(plan, i)) < 1e-7 ||
                       (i == 1 && has_warning(reply, "start_too_high")),
                   "a rebound is not the profile's");
    }
}

START_TEST(a_throw_bounces_on_floors_and_ends_on_its_target_on_time) {
    struct grid_request request = {0};
    size_t uneven = 0;
    for (uint64_t seed = 0; seed < scaled_count(8000); seed++) {
        struct bounce_case plan = send_random_plan(&request, seed / 2, seed % 2);
        if (request.status != 200)
            continue;
        require_valid_throw(&request, &plan);
        uneven += plan.count &&
                  number_at(request.reply, "bounces.0.y") != number_at(request.reply, "end.y");
    }
    ck_assert_uint_gt(uneven, 300);
    grid_request_free(&request);
}
END_TEST

/* Returns how long after the planned duration the last contact is, or NaN if the throw hits
 * something else first. `parameter` is the vertical launch velocity or, with a fixed peak, the
 * square root of gravity. */
static double lateness(const struct scenario *scenario, const struct outline *outline,
                       const struct bounce_case *plan, double parameter) {
    double along = plan->distance < 0 ? -plan->acceleration : plan->acceleration;
    struct arc_vec2 acceleration = {along,
                                    isnan(plan->peak) ? -plan->gravity : -parameter * parameter};
    struct arc_vec2 velocity = {plan->distance / plan->duration - along * plan->duration / 2,
                                isnan(plan->peak) ? parameter : parameter * sqrt(2 * plan->peak)};
    struct arc_vec2 at = {scenario->origin.x, scenario->origin.y + 1e-10};
    double t = 0;
    for (int i = 1; i <= plan->count + 1; i++) {
        struct outline_hit hit =
            outline_first_hit(outline, at, velocity, acceleration, 1.2 * plan->duration - t);
        if (!is_floor_normal(hit.normal) || hit.time < 1e-4)
            return NAN;
        t += hit.time;
        at = arc_add(at,
                     arc_scale(arc_add(velocity, arc_scale(acceleration, hit.time / 2)), hit.time));
        at.y += 1e-10;
        velocity = arc_add(velocity, arc_scale(acceleration, hit.time));
        velocity.y = fabs(velocity.y) * rebound_ratio(plan, i);
    }
    return fabs(at.y - scenario->origin.y - plan->landing) > 1e-6 && fabs(t - plan->duration) < 1e-6
               ? NAN
               : t - plan->duration;
}

static bool bisect_to_solution(const struct scenario *scenario, const struct outline *outline,
                               const struct bounce_case *plan, double *near, double far) {
    bool is_late = lateness(scenario, outline, plan, *near) > 0;
    for (int i = 0; i < 45; i++) {
        double middle = (*near + far) / 2;
        double late = lateness(scenario, outline, plan, middle);
        if (isnan(late))
            return false;
        *((late > 0) == is_late ? near : &far) = middle;
    }
    return fabs(lateness(scenario, outline, plan, *near)) < 1e-9;
}

/* Scans the launch parameters from 0 to `last`, and returns the magnitude of the first that works,
 * or infinity. */
static double slowest_of_scan(const struct scenario *scenario, const struct outline *outline,
                              const struct bounce_case *plan, double last) {
    enum { LAUNCHES = 3000 };
    double before = NAN;
    for (int i = 1; i <= LAUNCHES; i++) {
        double late = lateness(scenario, outline, plan, last * i / LAUNCHES);
        double parameter = last * (i - 1) / LAUNCHES;
        if (before * late < 0 &&
            bisect_to_solution(scenario, outline, plan, &parameter, last * i / LAUNCHES))
            return fabs(parameter);
        before = late;
    }
    return INFINITY;
}

static bool is_flat(const struct grid_request *request, const struct bounce_case *plan) {
    double ground = request->scenario.origin.y + (isnan(plan->landing) ? 0 : plan->landing);
    bool is_on_ground = fabs(number_at(request->reply, "end.y") - ground) < 1e-9;
    for (const cJSON *bounce = item_at(request->reply, "bounces.0"); bounce; bounce = bounce->next)
        is_on_ground &= fabs(number_at(bounce, "y") - ground) < 1e-9;
    return is_on_ground;
}

START_TEST(no_slower_launch_of_a_dense_scan_arrives) {
    static struct outline outline;
    struct grid_request request = {0};
    size_t compared = 0;
    for (uint64_t seed = 0; seed < scaled_count(900); seed++) {
        struct bounce_case plan = send_random_plan(&request, seed, false);
        bool is_solved = request.status == 200;
        if (is_solved && is_flat(&request, &plan))
            continue; /* Wherever the flat throw works, it is the answer. */
        const struct scenario *scenario = &request.scenario;
        outline_build(&scenario->grid, scenario->body, 0, &outline);
        double unit = scenario->grid.size.y;
        double slowest = isnan(plan.peak)
                             ? fmin(slowest_of_scan(scenario, &outline, &plan, 32 * unit),
                                    slowest_of_scan(scenario, &outline, &plan, -32 * unit))
                             : slowest_of_scan(scenario, &outline, &plan, 24 * sqrt(unit));
        double actual = !is_solved || has_warning(request.reply, "start_too_high") ? INFINITY
                        : isnan(plan.peak) ? fabs(number_at(request.reply, "initial_velocity"))
                                           : sqrt(-number_at(request.reply, "gravity"));
        REQUIRE_IN(&request, actual <= slowest + 1e-6 * unit, "a slower launch arrives");
        compared += fabs(actual - slowest) < 1e-6 * unit;
    }
    ck_assert_uint_gt(compared, 150);
    grid_request_free(&request);
}
END_TEST

RUN_TESTS("ground", a_throw_bounces_on_floors_and_ends_on_its_target_on_time,
          no_slower_launch_of_a_dense_scan_arrives)
