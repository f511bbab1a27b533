#include "core/aim.h"

#include "core/limits.h"
#include "core/numeric.h"

#include <float.h>

/* Flight times in rising order. */
struct times {
    double items[ARC_MAX_SOLUTIONS];
    size_t count;
    bool any; /* the wish leaves the time free, and `items` has that of the slowest launch */
};

struct shot {
    const struct arc_aim_wish *wish;
    double earliest, latest; /* outside these, every launch is faster than any of interest */
    struct times turns;      /* where the launch speed stops falling or rising with the time */
    double slowest;          /* the time of the slowest launch */
};

static void add_time(struct times *times, double time) {
    if (!(time > 0 && isfinite(time)) || times->count == ARC_MAX_SOLUTIONS)
        return;
    for (size_t i = 0; i < times->count; i++)
        if (arc_close(times->items[i], time, ARC_ROUNDING))
            return;
    size_t at = times->count++;
    for (; at > 0 && times->items[at - 1] > time; at--)
        times->items[at] = times->items[at - 1];
    times->items[at] = time;
}

/* Terms that cancel leave 0, not their rounding errors. */
static double clean_sum(double a, double b, double c) {
    double sum = a + b + c;
    return fabs(sum) > 8 * DBL_EPSILON * (fabs(a) + fabs(b) + fabs(c)) ? sum : 0;
}

static struct arc_point launch_for(const struct arc_aim_wish *wish, double time) {
    if (time == 0)
        return (struct arc_point){0, 0};
    return (struct arc_point){
        clean_sum(wish->target.x / time, wish->target_velocity.x, 0),
        clean_sum(wish->target.y / time, wish->target_velocity.y, wish->gravity * time / 2)};
}

static double speed_for(const struct arc_aim_wish *wish, double time) {
    struct arc_point launch = launch_for(wish, time);
    return hypot(launch.x, launch.y);
}

/* Has the sign of the slope of the launch speed over the flight time. */
static double speed_slope(double t, void *context) {
    const struct arc_aim_wish *wish = ((const struct shot *)context)->wish;
    double g = wish->gravity;
    return g * t * t * t * (g * t / 4 + wish->target_velocity.y / 2) -
           arc_dot(wish->target, wish->target_velocity) * t - arc_dot(wish->target, wish->target);
}

/* The derivative of speed_slope, whose own derivative changes sign only at -target_velocity.y/g. */
static double speed_bend(double t, void *context) {
    const struct arc_aim_wish *wish = ((const struct shot *)context)->wish;
    double g = wish->gravity;
    return g * t * t * (g * t + 1.5 * wish->target_velocity.y) -
           arc_dot(wish->target, wish->target_velocity);
}

/* Within rounding of the speed asked for is 0, so the edge of range gives one solution. */
static double speed_excess_at_turn(double t, void *context) {
    const struct arc_aim_wish *wish = ((const struct shot *)context)->wish;
    double speed = speed_for(wish, t);
    return arc_close(speed, wish->speed, ARC_ROUNDING) ? 0 : speed - wish->speed;
}

static double speed_excess(double t, void *context) {
    const struct arc_aim_wish *wish = ((const struct shot *)context)->wish;
    return speed_for(wish, t) - wish->speed;
}

/* The roots of `f`, which is monotonic between the `turns`. `f_at_turn` stands in for it there. */
static struct times find_roots(struct shot *shot, arc_function *f, arc_function *f_at_turn,
                               const struct times *turns) {
    struct times roots = {0};
    double low = shot->earliest;
    double low_value = f_at_turn(low, shot);
    for (size_t i = 0; i <= turns->count; i++) {
        double high = i < turns->count ? turns->items[i] : shot->latest;
        if (high <= low)
            continue;
        double high_value = f_at_turn(high, shot);
        if (high_value == 0)
            add_time(&roots, high);
        else if (low_value != 0 && (low_value < 0) != (high_value < 0))
            add_time(&roots, arc_root_between(f, shot, low, high));
        low = high;
        low_value = high_value;
    }
    return roots;
}

static struct shot study(const struct arc_aim_wish *wish) {
    double range = hypot(wish->target.x, wish->target.y);
    double brisk = 4 * (hypot(wish->target_velocity.x, wish->target_velocity.y) +
                        arc_or(wish->speed, 0) + sqrt(wish->gravity * range));
    struct shot shot = {wish, .latest = brisk / wish->gravity};
    shot.earliest = range > 0 ? range / brisk : shot.latest * DBL_EPSILON;

    struct times inflection = {0};
    add_time(&inflection, -wish->target_velocity.y / wish->gravity);
    struct times bends = find_roots(&shot, speed_bend, speed_bend, &inflection);
    shot.turns = find_roots(&shot, speed_slope, speed_slope, &bends);

    /* A target at the origin is met at once, by a launch of no speed. */
    for (size_t i = 0; i < shot.turns.count && range > 0; i++)
        if (i == 0 || speed_for(wish, shot.turns.items[i]) < speed_for(wish, shot.slowest))
            shot.slowest = shot.turns.items[i];
    return shot;
}

static struct times any_time(const struct shot *shot) {
    return (struct times){{shot->slowest}, 1, true};
}

static struct times times_for_horizontal_speed(const struct shot *shot, double speed) {
    const struct arc_aim_wish *wish = shot->wish;
    struct times times = {0};
    /* A positive speed is toward the target, on whichever side; a negative one is leftward. */
    double velocities[] = {speed, -fabs(speed)};
    for (size_t i = 0; i < ARC_COUNT(velocities); i++) {
        double closing = velocities[i] - wish->target_velocity.x;
        if (wish->target.x == 0 && closing == 0)
            return any_time(shot);
        if (closing != 0)
            add_time(&times, wish->target.x / closing);
    }
    return times;
}

static struct times times_for_angle(const struct shot *shot) {
    const struct arc_aim_wish *wish = shot->wish;
    struct times times = {0};
    if (fabs(wish->angle) == 90) {
        times = times_for_horizontal_speed(shot, 0);
        if (times.count && launch_for(wish, times.items[0]).y * wish->angle < 0)
            times = (struct times){0};
        return times;
    }
    double slope = tan(wish->angle * ARC_DEGREE);
    for (int side = -1; side <= 1; side += 2) {
        double roots[2];
        int count = arc_quadratic_roots(
            wish->gravity / 2,
            clean_sum(wish->target_velocity.y, -side * slope * wish->target_velocity.x, 0),
            clean_sum(wish->target.y, -side * slope * wish->target.x, 0), roots);
        for (int i = 0; i < count; i++)
            if (roots[i] > 0 && side * launch_for(wish, roots[i]).x >= 0)
                add_time(&times, roots[i]);
    }
    return times;
}

/* A shot that meets the target on its way up never has the apex, so it does not count. */
static struct times times_for_apex(const struct arc_aim_wish *wish) {
    double rise_time = sqrt(2 * wish->apex_height / wish->gravity);
    double target_then = wish->target_velocity.y * rise_time;
    double falls[2];
    int count =
        arc_quadratic_roots(wish->gravity / 2, wish->target_velocity.y,
                            clean_sum(wish->target.y, target_then, -wish->apex_height), falls);
    struct times times = {0};
    for (int i = 0; i < count; i++)
        if (falls[i] >= 0)
            add_time(&times, rise_time + falls[i]);
    return times;
}

static struct times find_times(struct shot *shot) {
    const struct arc_aim_wish *wish = shot->wish;
    if (arc_given(wish->speed))
        return find_roots(shot, speed_excess, speed_excess_at_turn, &shot->turns);
    if (arc_given(wish->angle))
        return times_for_angle(shot);
    if (arc_given(wish->apex_height))
        return times_for_apex(wish);
    if (arc_given(wish->horizontal_speed))
        return times_for_horizontal_speed(shot, wish->horizontal_speed);
    return (struct times){{arc_or(wish->flight_time, shot->slowest)}, 1, false};
}

static bool check_wish(const struct arc_aim_wish *wish, struct arc_problem *problem) {
    static const char *const names[] = {"speed", "angle", "flight_time", "apex_height",
                                        "horizontal_speed"};
    const double values[] = {wish->speed, wish->angle, wish->flight_time, wish->apex_height,
                             wish->horizontal_speed};
    const char *first = NULL;
    for (size_t i = 0; i < ARC_COUNT(names); i++) {
        if (arc_given(values[i]) && first)
            return arc_fail(problem, ARC_CONFLICT, names[i],
                            "%s and %s each fix the launch; give one of them", first, names[i]);
        if (arc_given(values[i]))
            first = names[i];
    }
    return !(fabs(wish->angle) > 90) ||
           arc_fail(problem, ARC_INVALID, "angle",
                    "angle must be from -90 to 90, not %.12g; it counts from the horizontal on the "
                    "target's side",
                    wish->angle);
}

static bool add_solution(const struct arc_aim_wish *wish, double time, struct arc_aim *aim) {
    struct arc_point velocity = launch_for(wish, time);
    double speed = hypot(velocity.x, velocity.y);
    double angle = speed > 0 ? atan2(velocity.y, fabs(velocity.x)) / ARC_DEGREE : -90;
    aim->launches[aim->count] = (struct arc_launch){speed, arc_or(wish->angle, angle), velocity};

    struct arc_trajectory *trajectory = &aim->flights[aim->count++].trajectory;
    trajectory->end =
        (struct arc_state){time, wish->target.x + wish->target_velocity.x * time,
                           wish->target.y + wish->target_velocity.y * time, velocity.x,
                           clean_sum(velocity.y, -wish->gravity * time, 0)};
    return arc_trajectory_append_arc(
        trajectory, (struct arc_state){0, 0, 0, velocity.x, velocity.y}, time, 0, wish->gravity);
}

bool arc_aim_solve(const struct arc_aim_wish *wish, struct arc_aim *aim,
                   struct arc_warnings *warnings, struct arc_problem *problem) {
    if (!check_wish(wish, problem))
        return false;
    struct shot shot = study(wish);
    aim->min_speed = speed_for(wish, shot.slowest);

    struct times times = find_times(&shot);
    if (times.any)
        arc_warn(warnings, "launch_not_unique",
                 "the target stays straight above or below the shot, so many launches fit; this "
                 "is the slowest");
    for (size_t i = 0; i < times.count; i++)
        if (!add_solution(wish, times.items[i], aim))
            return arc_fail_memory(problem);
    return true;
}

void arc_aim_free(struct arc_aim *aim) {
    for (size_t i = 0; i < aim->count; i++)
        arc_flight_free(&aim->flights[i]);
}
