/* The closed forms of a rise and a fall. Times and heights are first computed for a gravity of 1,
 * and then divided by the real gravity. */
#include "core/jump/rise.h"

#include "core/base/limits.h"
#include "core/base/numeric.h"

/* Returns the time that it takes to gain or lose `speed` under a gravity of 1. */
static double unit_time(double speed, struct arc_hang hang) {
    double speed_in_hang = arc_min(speed, hang.speed);
    return (speed - speed_in_hang) + speed_in_hang / hang.gravity_multiplier;
}

/* Returns the height that is covered while gaining or losing `speed` under a gravity of 1. */
static double unit_height(double speed, struct arc_hang hang) {
    double speed_in_hang = arc_min(speed, hang.speed);
    return ((speed - speed_in_hang) * (speed + speed_in_hang) +
            speed_in_hang * speed_in_hang / hang.gravity_multiplier) /
           2;
}

/* Returns the greater root of a·x² + b·x + c, where a > 0 and c <= 0. */
static double greater_root(double a, double b, double c) {
    double root = sqrt(b * b - 4 * a * c);
    return b > 0 ? -2 * c / (b + root) : (root - b) / (2 * a);
}

/* Returns the speed that is gained or lost in `time` under a gravity of 1. */
static double speed_for_unit_time(double time, struct arc_hang hang) {
    double beyond_hang = time - unit_time(hang.speed, hang);
    return beyond_hang > 0 ? hang.speed + beyond_hang : time * hang.gravity_multiplier;
}

double arc_rise_speed(double height, double gravity, double hold_time, struct arc_hang hang) {
    double held = gravity * hold_time;
    double beyond_hang = gravity * height - held * hang.speed - unit_height(hang.speed, hang);
    if (beyond_hang > 0)
        return hang.speed + greater_root(0.5, held + hang.speed, -beyond_hang);
    return greater_root(0.5 / hang.gravity_multiplier, held, -gravity * height);
}

double arc_rise_height(double speed, double gravity, struct arc_hang hang) {
    return unit_height(speed, hang) / gravity;
}

/* Returns the launch speed that covers `height` if it is held for `hold_time` and then drops to 0
 * in `time`. */
static double speed_for_height_and_time(double height, double hold_time, double time,
                                        struct arc_hang hang) {
    double height_per_speed = hold_time + time / 2; /* if there were no hang */
    double beyond_hang = height - hang.speed * height_per_speed;
    if (beyond_hang <= 0)
        return height / height_per_speed;
    double hang_time = unit_time(hang.speed, hang);
    return hang.speed + greater_root(height_per_speed,
                                     time * hang.speed / 2 + hold_time * hang_time - beyond_hang,
                                     -hang_time * beyond_hang);
}

/* Fails because hold_time is not under `longest`. `problem` may be NULL. */
static bool refuse_hold(double longest, const char *reason, struct arc_problem *problem) {
    double nearest = longest * (1 - ARC_MARGIN);
    return problem &&
           arc_fail_with_nearest(problem, nearest, ARC_INFEASIBLE, "hold_time",
                                 "hold_time must be under %.12g, %s; the nearest that works is "
                                 "%.12g",
                                 longest, reason, nearest);
}

bool arc_rise_complete(struct arc_rise *rise, double hold_time, struct arc_hang hang,
                       struct arc_problem *problem) {
    bool by_height = arc_given(rise->height);
    bool by_time = arc_given(rise->apex_time);
    bool by_gravity = arc_given(rise->gravity) && !(by_height && by_time);
    double slowing_time = rise->apex_time - hold_time;
    if (by_time && slowing_time <= 0)
        return refuse_hold(rise->apex_time, "the apex_time", problem);

    if (by_height && by_time)
        rise->initial_velocity =
            speed_for_height_and_time(rise->height, hold_time, slowing_time, hang);
    else if (by_height && by_gravity)
        rise->initial_velocity = arc_rise_speed(rise->height, rise->gravity, hold_time, hang);
    else if (by_time && by_gravity)
        rise->initial_velocity = speed_for_unit_time(rise->gravity * slowing_time, hang);
    double speed = rise->initial_velocity;

    double held_height = speed * hold_time;
    if (!by_gravity && by_time)
        rise->gravity = unit_time(speed, hang) / slowing_time;
    else if (!by_gravity && held_height < rise->height)
        rise->gravity = unit_height(speed, hang) / (rise->height - held_height);
    else if (!by_gravity)
        return refuse_hold(rise->height / speed, "when initial_velocity alone reaches the height",
                           problem);

    if (!by_time)
        rise->apex_time = hold_time + unit_time(speed, hang) / rise->gravity;
    if (!by_height)
        rise->height = held_height + unit_height(speed, hang) / rise->gravity;
    return true;
}

double arc_fall_time(double height, double gravity, double max_speed, struct arc_hang hang) {
    double speed = arc_rise_speed(height, gravity, 0, hang);
    if (speed <= max_speed)
        return unit_time(speed, hang) / gravity;
    return unit_time(max_speed, hang) / gravity +
           (height - unit_height(max_speed, hang) / gravity) / max_speed;
}

double arc_fall_gravity(double height, double time, double max_speed, struct arc_hang hang) {
    double speed = speed_for_height_and_time(height, 0, time, hang);
    if (speed <= max_speed)
        return unit_time(speed, hang) / time;
    return (unit_time(max_speed, hang) - unit_height(max_speed, hang) / max_speed) /
           (time - height / max_speed);
}
