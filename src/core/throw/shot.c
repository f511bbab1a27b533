/* Solves each kind of launch constraint for its flight times. */
#include "core/throw/shot.h"

#include "core/base/polynomial.h"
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

/* Returns one coordinate of the launch velocity from those of the target, its velocity and the
 * acceleration. */
static double launch_along(double target, double target_velocity, double acceleration,
                           double time) {
    return sum_or_zero(target / time, target_velocity, -acceleration * time / 2);
}

struct arc_vec3 arc_shot_launch(const struct arc_shot_definition *definition, double time) {
    if (time == 0)
        return (struct arc_vec3){0, arc_or(definition->speed, 0), 0};
    struct arc_vec3 target = definition->target;
    struct arc_vec3 velocity = definition->target_velocity;
    struct arc_vec3 acceleration = arc_shot_acceleration(definition);
    bool has_depth = target.z != 0 || velocity.z != 0 || acceleration.z != 0;
    return (struct arc_vec3){launch_along(target.x, velocity.x, acceleration.x, time),
                             launch_along(target.y, velocity.y, acceleration.y, time),
                             has_depth ? launch_along(target.z, velocity.z, acceleration.z, time)
                                       : 0};
}

double arc_shot_speed(const struct arc_shot_definition *definition, double time) {
    return arc_length3(arc_shot_launch(definition, time));
}

/* A polynomial in the flight time that has the same sign as the derivative of the launch speed. */
static double speed_slope(double t, void *context) {
    const struct arc_shot *shot = context;
    double g = shot->pull;
    return g * t * t * t * (g * t / 4 + shot->climb / 2) - shot->recession * t -
           shot->range_squared;
}

/* The derivative of speed_slope. Its own derivative changes sign only at -climb / pull. */
static double speed_slope_derivative(double t, void *context) {
    const struct arc_shot *shot = context;
    double g = shot->pull;
    return g * t * t * (g * t + 1.5 * shot->climb) - shot->recession;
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

/* The same for a shot with no wind and no depth, which is the usual one. The root finder spends
 * most of a request here, so it pays to leave out the terms that are 0. */
static double plain_speed_excess(double t, void *context) {
    const struct arc_shot_definition *shot = ((const struct arc_shot *)context)->definition;
    return hypot(sum_or_zero(shot->target.x / t, shot->target_velocity.x, 0),
                 launch_along(shot->target.y, shot->target_velocity.y, -shot->gravity, t)) -
           shot->speed;
}

struct time_range {
    double earliest, latest;
};

static struct time_range range_of(const struct arc_shot *shot) {
    return (struct time_range){shot->earliest, shot->latest};
}

/* Returns the roots of `f` in a range. It must change sign at most once between consecutive
 * `extrema`. `f_at_extremum` is evaluated in place of `f` at those times. */
static struct arc_flight_times find_roots(struct time_range range, void *context, arc_function *f,
                                          arc_function *f_at_extremum,
                                          const struct arc_flight_times *extrema) {
    struct arc_flight_times roots = {0};
    double low = range.earliest;
    double low_value = f(low, context);
    for (size_t i = 0; i <= extrema->count; i++) {
        double high = i < extrema->count ? extrema->items[i] : range.latest;
        if (high <= low)
            continue;
        double high_value = (i < extrema->count ? f_at_extremum : f)(high, context);
        if (high_value == 0)
            add_time(&roots, high);
        else if (low_value != 0 && (low_value < 0) != (high_value < 0))
            add_time(&roots, arc_root_between(f, context, low, high));
        low = high;
        low_value = high_value;
    }
    return roots;
}

struct arc_shot arc_shot_analyze(const struct arc_shot_definition *definition) {
    struct arc_vec3 acceleration = arc_shot_acceleration(definition);
    double pull =
        acceleration.x == 0 && acceleration.z == 0 ? -acceleration.y : arc_length3(acceleration);
    struct arc_vec3 up = {-acceleration.x / pull, -acceleration.y / pull, -acceleration.z / pull};
    double range = arc_length3(definition->target);
    double fast_speed = 4 * (arc_length3(definition->target_velocity) +
                             arc_or(definition->speed, 0) + sqrt(pull * range));
    struct arc_shot shot = {definition,
                            pull,
                            arc_dot3(definition->target_velocity, up),
                            arc_dot3(definition->target, definition->target_velocity),
                            arc_dot3(definition->target, definition->target),
                            .latest = fast_speed / pull};
    shot.earliest = range > 0 ? range / fast_speed : shot.latest * DBL_EPSILON;

    struct arc_flight_times inflection = {0};
    add_time(&inflection, -shot.climb / pull);
    struct arc_flight_times slope_extrema = find_roots(
        range_of(&shot), &shot, speed_slope_derivative, speed_slope_derivative, &inflection);
    shot.extrema = find_roots(range_of(&shot), &shot, speed_slope, speed_slope, &slope_extrema);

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

/* The horizontal parts of the target, its velocity and the wind, along a line on the ground.
 * They are positive in the direction in which x grows. */
struct ground_line {
    double target, target_velocity, wind;
};

/* Returns whether those three vectors lie along one line. The shot then stays in a vertical plane,
 * as every shot with two numbers does, and its equations are quadratic. */
static bool find_ground_line(const struct arc_shot_definition *definition,
                             struct ground_line *line) {
    const struct arc_vec2 vectors[] = {
        {definition->target.x, definition->target.z},
        {definition->target_velocity.x, definition->target_velocity.z},
        {definition->wind.x, definition->wind.z}};
    struct arc_vec2 direction = {1, 0};
    for (size_t i = 0; i < ARC_COUNT(vectors); i++)
        if (vectors[i].y != 0)
            direction = arc_scale(vectors[i], copysign(1, vectors[i].x) / arc_length(vectors[i]));
    for (size_t i = 0; i < ARC_COUNT(vectors) && direction.y != 0; i++)
        if (fabs(arc_cross(direction, vectors[i])) > ARC_ROUNDING * arc_length(vectors[i]))
            return false;
    *line = (struct ground_line){arc_dot(vectors[0], direction), arc_dot(vectors[1], direction),
                                 arc_dot(vectors[2], direction)};
    return true;
}

/* Returns the launch velocity along the line for flight time `t`. */
static double launch_along_line(const struct ground_line *line, double t) {
    return t == 0 ? 0 : launch_along(line->target, line->target_velocity, line->wind, t);
}

static struct arc_flight_times times_for_speed_along_line(const struct arc_shot *shot,
                                                          const struct ground_line *line,
                                                          double speed) {
    struct arc_flight_times times = {0};
    /* A positive speed means toward the target, on either side. A negative one means leftward. */
    double velocities[] = {speed, -fabs(speed)};
    for (size_t i = 0; i < ARC_COUNT(velocities); i++) {
        double closing = sum_or_zero(velocities[i], -line->target_velocity, 0);
        if (line->target == 0 && closing == 0 && line->wind == 0)
            return any_time(shot);
        double roots[2];
        int count = arc_quadratic_roots(line->wind / 2, closing, -line->target, roots);
        for (int j = 0; j < count; j++)
            add_time(&times, roots[j]);
    }
    return times;
}

static struct arc_flight_times times_for_angle_along_line(const struct arc_shot *shot,
                                                          const struct ground_line *line) {
    const struct arc_shot_definition *definition = shot->definition;
    struct arc_flight_times times = {0};
    double slope = tan(definition->angle * ARC_DEGREE);
    for (int sign = -1; sign <= 1; sign += 2) {
        double a = sum_or_zero(-arc_shot_acceleration(definition).y, sign * slope * line->wind, 0);
        double b =
            sum_or_zero(definition->target_velocity.y, -sign * slope * line->target_velocity, 0);
        double c = sum_or_zero(definition->target.y, -sign * slope * line->target, 0);
        /* The target, its velocity and the acceleration all lie along the launch direction. */
        if (a == 0 && b == 0 && c == 0 && sign * launch_along_line(line, shot->slowest) >= 0)
            return any_time(shot);
        double roots[2];
        int count = arc_quadratic_roots(a / 2, b, c, roots);
        for (int i = 0; i < count; i++)
            if (roots[i] > 0 && sign * launch_along_line(line, roots[i]) >= 0)
                add_time(&times, roots[i]);
    }
    return times;
}

/* Off a line, a horizontal speed or an angle is the condition that, for the launch v,
 *
 *     horizontal_weight · |horizontal part of v| = vertical_weight · v.y + speed
 *
 * Its square, times t², is a quartic in the flight time t. Between two turning points of that
 * quartic the condition holds at most once, so those points isolate every solution. */
struct launch_condition {
    const struct arc_shot_definition *definition;
    double horizontal_weight, vertical_weight, speed;
};

/* Returns by how much the launch for flight time `t` misses the condition. */
static double condition_error(double t, void *context) {
    const struct launch_condition *condition = context;
    struct arc_vec3 launch = arc_shot_launch(condition->definition, t);
    return condition->horizontal_weight * arc_horizontal_length(launch) -
           condition->vertical_weight * launch.y - condition->speed;
}

/* The same, but exactly 0 within rounding error, so that a condition which can only just be met has
 * one solution. */
static double condition_error_at_extremum(double t, void *context) {
    const struct launch_condition *condition = context;
    const struct arc_shot_definition *shot = condition->definition;
    double scale = arc_length3(shot->target) / t + arc_length3(shot->target_velocity) +
                   arc_length3(arc_shot_acceleration(shot)) * t;
    double error = condition_error(t, context);
    return fabs(error) <= 64 * DBL_EPSILON * scale ? 0 : error;
}

/* A quartic that is being summed, and the sum of the magnitudes of each coefficient's parts. */
struct quartic_sum {
    struct arc_polynomial sum, magnitude;
};

/* Adds weight · (c + b·t + a·t²)². A coefficient whose parts cancel becomes exactly 0, because its
 * rounding error would make a root at an absurdly short or long time. */
static void add_square(struct quartic_sum *quartic, double weight, double c, double b, double a) {
    const double terms[] = {c * c, 2 * b * c, b * b + 2 * a * c, 2 * a * b, a * a};
    for (size_t i = 0; i < ARC_COUNT(terms); i++) {
        double *sum = &quartic->sum.coefficients[i];
        *sum += weight * terms[i];
        quartic->magnitude.coefficients[i] += fabs(weight * terms[i]);
        if (fabs(*sum) <= 16 * DBL_EPSILON * quartic->magnitude.coefficients[i])
            *sum = 0;
    }
}

static struct arc_flight_times times_for_condition(struct launch_condition condition) {
    const struct arc_shot_definition *shot = condition.definition;
    struct arc_vec3 half = arc_scale3(arc_shot_acceleration(shot), -0.5);
    double horizontal = condition.horizontal_weight * condition.horizontal_weight;
    double vertical = condition.vertical_weight;
    struct quartic_sum quartic = {{{0}}, {{0}}};
    add_square(&quartic, horizontal, shot->target.x, shot->target_velocity.x, half.x);
    add_square(&quartic, horizontal, shot->target.z, shot->target_velocity.z, half.z);
    add_square(&quartic, -1, vertical * shot->target.y,
               vertical * shot->target_velocity.y + condition.speed, vertical * half.y);

    struct arc_flight_times extrema = {0};
    double turns[ARC_MAX_DEGREE];
    struct arc_polynomial slope = arc_polynomial_derivative(&quartic.sum);
    for (size_t i = 0, count = arc_polynomial_positive_roots(&slope, turns); i < count; i++)
        add_time(&extrema, turns[i]);
    struct time_range range;
    if (!arc_polynomial_root_bounds(&quartic.sum, &range.earliest, &range.latest))
        return (struct arc_flight_times){0};
    return find_roots(range, &condition, condition_error, condition_error_at_extremum, &extrema);
}

/* Keeps only the times whose launch, multiplied by `direction`, is not negative. */
static struct arc_flight_times keep_launches_toward(const struct arc_shot_definition *definition,
                                                    struct arc_flight_times times,
                                                    struct arc_vec3 direction) {
    size_t count = 0;
    for (size_t i = 0; i < times.count; i++)
        if (arc_dot3(arc_shot_launch(definition, times.items[i]), direction) >= 0)
            times.items[count++] = times.items[i];
    times.count = count;
    times.is_unconstrained &= count > 0;
    return times;
}

static struct arc_flight_times times_for_horizontal_speed(const struct arc_shot *shot,
                                                          double speed) {
    struct ground_line line;
    if (find_ground_line(shot->definition, &line))
        return times_for_speed_along_line(shot, &line, speed);
    struct arc_flight_times times =
        times_for_condition((struct launch_condition){shot->definition, 1, 0, fabs(speed)});
    return keep_launches_toward(shot->definition, times, (struct arc_vec3){-(speed < 0), 0, 0});
}

static struct arc_flight_times times_for_angle(const struct arc_shot *shot) {
    const struct arc_shot_definition *definition = shot->definition;
    double angle = definition->angle;
    if (fabs(angle) == 90)
        return keep_launches_toward(definition, times_for_horizontal_speed(shot, 0),
                                    (struct arc_vec3){0, angle, 0});
    struct ground_line line;
    if (find_ground_line(definition, &line))
        return times_for_angle_along_line(shot, &line);
    return times_for_condition(
        (struct launch_condition){definition, sin(angle * ARC_DEGREE), cos(angle * ARC_DEGREE), 0});
}

/* A shot that hits the target on its way up never gets to the apex, so it is not a solution. */
static struct arc_flight_times times_for_apex(const struct arc_shot_definition *definition) {
    double gravity = -arc_shot_acceleration(definition).y;
    double rise_time = sqrt(2 * definition->apex_height / gravity);
    double target_then = definition->target_velocity.y * rise_time;
    double falls[2];
    int count = arc_quadratic_roots(
        gravity / 2, definition->target_velocity.y,
        sum_or_zero(definition->target.y, target_then, -definition->apex_height), falls);
    struct arc_flight_times times = {0};
    for (int i = 0; i < count; i++)
        if (falls[i] >= 0)
            add_time(&times, rise_time + falls[i]);
    return times;
}

struct arc_flight_times arc_shot_times(struct arc_shot *shot) {
    const struct arc_shot_definition *definition = shot->definition;
    bool is_plain = arc_dot3(definition->wind, definition->wind) == 0 &&
                    definition->target.z == 0 && definition->target_velocity.z == 0;
    if (arc_given(definition->speed))
        return find_roots(range_of(shot), shot, is_plain ? plain_speed_excess : speed_excess,
                          speed_excess_at_extremum, &shot->extrema);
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
    double gravity = -arc_shot_acceleration(definition).y;
    double lift = 2 * gravity * definition->target.y;
    double vy = definition->target_velocity.y;
    if (lift < 0)
        return 0;
    double launch = arc_max(0, vy + sqrt(lift + (vy > 0 ? vy * vy : 0)));
    return vy == 0 ? definition->target.y : launch * launch / (2 * gravity);
}

bool arc_shot_build_trajectory(const struct arc_shot_definition *definition, double time,
                               struct arc_trajectory *trajectory) {
    struct arc_vec3 velocity = arc_shot_launch(definition, time);
    struct arc_vec3 acceleration = arc_shot_acceleration(definition);
    struct arc_vec3 end = arc_shot_target(definition, time);
    trajectory->count = 0;
    trajectory->end =
        (struct arc_state){time, end.x, end.y, sum_or_zero(velocity.x, acceleration.x * time, 0),
                           sum_or_zero(velocity.y, acceleration.y * time, 0)};
    if (!arc_trajectory_append_arc(trajectory, (struct arc_state){0, 0, 0, velocity.x, velocity.y},
                                   time, acceleration.x, -acceleration.y))
        return false;
    if (trajectory->depth_axis.sign == 0)
        return true;
    if (!arc_trajectory_set_depth(trajectory, (struct arc_depth){0, velocity.z, acceleration.z}))
        return false;
    trajectory->end_depth.z = end.z;
    return true;
}
