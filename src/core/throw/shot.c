/* Solves each kind of launch constraint for its flight times. */
#include "core/throw/shot.h"

#include "core/base/problem.h"

#include <float.h>

/* Inserts a time in order. Ignores a duplicate, and a time that is not positive and finite. */
static void add_time(struct arc_flight_times *times, double time) {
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

/* Returns a + b + c, or exactly 0 if the terms cancel and leave only rounding error. */
static double sum_or_zero(double a, double b, double c) {
    double sum = a + b + c;
    return fabs(sum) > 8 * DBL_EPSILON * (fabs(a) + fabs(b) + fabs(c)) ? sum : 0;
}

struct arc_vec2 arc_shot_launch(const struct arc_shot_definition *definition, double time) {
    if (time == 0)
        return (struct arc_vec2){0, arc_or(definition->speed, 0)};
    return (struct arc_vec2){
        sum_or_zero(definition->target.x / time, definition->target_velocity.x, 0),
        sum_or_zero(definition->target.y / time, definition->target_velocity.y,
                    definition->gravity * time / 2)};
}

double arc_shot_speed(const struct arc_shot_definition *definition, double time) {
    struct arc_vec2 launch = arc_shot_launch(definition, time);
    return hypot(launch.x, launch.y);
}

/* A polynomial in the flight time that has the same sign as the derivative of the launch speed. */
static double speed_slope(double t, void *context) {
    const struct arc_shot_definition *definition = ((const struct arc_shot *)context)->definition;
    double g = definition->gravity;
    return g * t * t * t * (g * t / 4 + definition->target_velocity.y / 2) -
           arc_dot(definition->target, definition->target_velocity) * t -
           arc_dot(definition->target, definition->target);
}

/* The derivative of speed_slope. Its own derivative changes sign only at -target_velocity.y / g. */
static double speed_slope_derivative(double t, void *context) {
    const struct arc_shot_definition *definition = ((const struct arc_shot *)context)->definition;
    double g = definition->gravity;
    return g * t * t * (g * t + 1.5 * definition->target_velocity.y) -
           arc_dot(definition->target, definition->target_velocity);
}

/* Like speed_excess, but exactly 0 within rounding error, so that a target at the very edge of
 * range has one solution. */
static double speed_excess_at_extremum(double t, void *context) {
    const struct arc_shot_definition *definition = ((const struct arc_shot *)context)->definition;
    double speed = arc_shot_speed(definition, t);
    return arc_close(speed, definition->speed, ARC_ROUNDING) ? 0 : speed - definition->speed;
}

/* Returns how much faster than the requested speed the launch for flight time `t` is. */
static double speed_excess(double t, void *context) {
    const struct arc_shot_definition *definition = ((const struct arc_shot *)context)->definition;
    return arc_shot_speed(definition, t) - definition->speed;
}

/* Returns the roots of `f`, which must be monotonic between consecutive `extrema`. `f_at_extremum`
 * is evaluated in place of `f` at the ends of those intervals. */
static struct arc_flight_times find_roots(struct arc_shot *shot, arc_function *f,
                                          arc_function *f_at_extremum,
                                          const struct arc_flight_times *extrema) {
    struct arc_flight_times roots = {0};
    double low = shot->earliest;
    double low_value = f_at_extremum(low, shot);
    for (size_t i = 0; i <= extrema->count; i++) {
        double high = i < extrema->count ? extrema->items[i] : shot->latest;
        if (high <= low)
            continue;
        double high_value = f_at_extremum(high, shot);
        if (high_value == 0)
            add_time(&roots, high);
        else if (low_value != 0 && (low_value < 0) != (high_value < 0))
            add_time(&roots, arc_root_between(f, shot, low, high));
        low = high;
        low_value = high_value;
    }
    return roots;
}

struct arc_shot arc_shot_analyze(const struct arc_shot_definition *definition) {
    double range = hypot(definition->target.x, definition->target.y);
    double fast_speed = 4 * (hypot(definition->target_velocity.x, definition->target_velocity.y) +
                             arc_or(definition->speed, 0) + sqrt(definition->gravity * range));
    struct arc_shot shot = {definition, .latest = fast_speed / definition->gravity};
    shot.earliest = range > 0 ? range / fast_speed : shot.latest * DBL_EPSILON;

    struct arc_flight_times inflection = {0};
    add_time(&inflection, -definition->target_velocity.y / definition->gravity);
    struct arc_flight_times slope_extrema =
        find_roots(&shot, speed_slope_derivative, speed_slope_derivative, &inflection);
    shot.extrema = find_roots(&shot, speed_slope, speed_slope, &slope_extrema);

    /* A target at the origin keeps a `slowest` of 0: a launch with no speed hits it at once. */
    for (size_t i = 0; i < shot.extrema.count && range > 0; i++)
        if (i == 0 || arc_shot_speed(definition, shot.extrema.items[i]) <
                          arc_shot_speed(definition, shot.slowest))
            shot.slowest = shot.extrema.items[i];
    return shot;
}

/* Returns the answer for a constraint that every flight time satisfies. */
static struct arc_flight_times any_time(const struct arc_shot *shot) {
    return (struct arc_flight_times){{shot->slowest}, 1, true};
}

static struct arc_flight_times times_for_horizontal_speed(const struct arc_shot *shot,
                                                          double speed) {
    const struct arc_shot_definition *definition = shot->definition;
    struct arc_flight_times times = {0};
    /* A positive speed means toward the target, on either side. A negative one means leftward. */
    double velocities[] = {speed, -fabs(speed)};
    for (size_t i = 0; i < ARC_COUNT(velocities); i++) {
        double closing = velocities[i] - definition->target_velocity.x;
        if (definition->target.x == 0 && closing == 0)
            return any_time(shot);
        if (closing != 0)
            add_time(&times, definition->target.x / closing);
    }
    return times;
}

static struct arc_flight_times times_for_angle(const struct arc_shot *shot) {
    const struct arc_shot_definition *definition = shot->definition;
    struct arc_flight_times times = {0};
    if (fabs(definition->angle) == 90) {
        times = times_for_horizontal_speed(shot, 0);
        if (times.count && arc_shot_launch(definition, times.items[0]).y * definition->angle < 0)
            times = (struct arc_flight_times){0};
        return times;
    }
    double slope = tan(definition->angle * ARC_DEGREE);
    for (int sign = -1; sign <= 1; sign += 2) {
        double roots[2];
        int count = arc_quadratic_roots(
            definition->gravity / 2,
            sum_or_zero(definition->target_velocity.y,
                        -sign * slope * definition->target_velocity.x, 0),
            sum_or_zero(definition->target.y, -sign * slope * definition->target.x, 0), roots);
        for (int i = 0; i < count; i++)
            if (roots[i] > 0 && sign * arc_shot_launch(definition, roots[i]).x >= 0)
                add_time(&times, roots[i]);
    }
    return times;
}

/* A shot that hits the target on its way up never gets to the apex, so it is not a solution. */
static struct arc_flight_times times_for_apex(const struct arc_shot_definition *definition) {
    double rise_time = sqrt(2 * definition->apex_height / definition->gravity);
    double target_then = definition->target_velocity.y * rise_time;
    double falls[2];
    int count = arc_quadratic_roots(
        definition->gravity / 2, definition->target_velocity.y,
        sum_or_zero(definition->target.y, target_then, -definition->apex_height), falls);
    struct arc_flight_times times = {0};
    for (int i = 0; i < count; i++)
        if (falls[i] >= 0)
            add_time(&times, rise_time + falls[i]);
    return times;
}

struct arc_flight_times arc_shot_times(struct arc_shot *shot) {
    const struct arc_shot_definition *definition = shot->definition;
    if (arc_given(definition->speed))
        return find_roots(shot, speed_excess, speed_excess_at_extremum, &shot->extrema);
    if (arc_given(definition->angle))
        return times_for_angle(shot);
    if (arc_given(definition->apex_height))
        return times_for_apex(definition);
    if (arc_given(definition->horizontal_speed))
        return times_for_horizontal_speed(shot, definition->horizontal_speed);
    return (struct arc_flight_times){{arc_or(definition->flight_time, shot->slowest)}, 1, false};
}

/* The lowest shot hits a sinking target on its way down, and a rising target at the apex itself. */
double arc_shot_lowest_apex(const struct arc_shot_definition *definition) {
    double lift = 2 * definition->gravity * definition->target.y;
    double vy = definition->target_velocity.y;
    if (lift < 0)
        return 0;
    double launch = arc_max(0, vy + sqrt(lift + (vy > 0 ? vy * vy : 0)));
    return vy == 0 ? definition->target.y : launch * launch / (2 * definition->gravity);
}

bool arc_shot_build_trajectory(const struct arc_shot_definition *definition, double time,
                               struct arc_trajectory *trajectory) {
    struct arc_vec2 velocity = arc_shot_launch(definition, time);
    struct arc_vec2 end = arc_shot_target(definition, time);
    trajectory->count = 0;
    trajectory->end = (struct arc_state){time, end.x, end.y, velocity.x,
                                         sum_or_zero(velocity.y, -definition->gravity * time, 0)};
    return arc_trajectory_append_arc(trajectory,
                                     (struct arc_state){0, 0, 0, velocity.x, velocity.y}, time, 0,
                                     definition->gravity);
}
