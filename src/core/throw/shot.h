/* Finds the launches that hit a still or moving target in free air.
 *
 * For each flight time t, exactly one launch velocity hits the target: v = target/t +
 * target_velocity - a·t/2, where a is gravity and the wind together. Every constraint on the launch
 * therefore becomes a search for flight times. A rounding error in a time changes the launch
 * slightly, but that launch still hits. docs/maths.md has the derivation. */
#ifndef ARC_CORE_THROW_SHOT_H
#define ARC_CORE_THROW_SHOT_H

#include "core/trajectory/trajectory.h"

/* A moving target and a given speed make a quartic equation, which has up to four roots. */
enum { ARC_MAX_SOLUTIONS = 4 };

/* A target and a constraint on the launch. The functions in this file need it in solver
 * coordinates, with gravity as a positive magnitude. */
struct arc_shot_definition {
    struct arc_vec3 target, target_velocity, wind;
    double gravity;
    /* The constraint. At most one of these is given, and the others are NaN. */
    double speed, angle, flight_time, apex_height, horizontal_speed;
};

/* Returns the acceleration of a shot, which is gravity and the wind together. It points at least a
 * little downward. */
static inline struct arc_vec3 arc_shot_acceleration(const struct arc_shot_definition *definition) {
    return (struct arc_vec3){definition->wind.x, definition->wind.y - definition->gravity,
                             definition->wind.z};
}

/* Flight times in seconds, in ascending order. */
struct arc_flight_times {
    double items[ARC_MAX_SOLUTIONS];
    size_t count;
    /* True if the constraint does not fix the time. `items` then holds the time of the slowest
     * launch. */
    bool is_unconstrained;
};

/* How the launch speed varies with the flight time, for one definition. */
struct arc_shot {
    const struct arc_shot_definition *definition;
    /* The terms of the launch speed's derivative. They are the magnitude of the acceleration, the
     * target's speed against the acceleration, target · target_velocity, and target · target. */
    double pull, climb, recession, range_squared;
    /* Flight times outside this range need a launch that is faster than any of interest. */
    double earliest, latest;
    /* The times at which the launch speed has a local minimum or maximum. */
    struct arc_flight_times extrema;
    double slowest; /* The flight time of the slowest launch. */
};

/* Finds the extrema of the launch speed. The result borrows the definition. */
struct arc_shot arc_shot_analyze(const struct arc_shot_definition *definition);

/* Returns the flight times that satisfy the definition's constraint. Without a constraint, it
 * returns the time of the slowest launch. */
struct arc_flight_times arc_shot_times(struct arc_shot *shot);

/* These return the velocity, and the speed, of the launch that hits the target after `time`. */
struct arc_vec3 arc_shot_launch(const struct arc_shot_definition *definition, double time);
double arc_shot_speed(const struct arc_shot_definition *definition, double time);

/* Returns the target's position at `time`. */
static inline struct arc_vec3 arc_shot_target(const struct arc_shot_definition *definition,
                                              double time) {
    return arc_add3(definition->target, arc_scale3(definition->target_velocity, time));
}

/* Returns the lowest `apex_height` that has a solution. */
double arc_shot_lowest_apex(const struct arc_shot_definition *definition);

/* Replaces the trajectory's segments with the shot that hits the target after `time`. The shot gets
 * a depth if the trajectory has a depth axis. Returns false if memory runs out. */
bool arc_shot_build_trajectory(const struct arc_shot_definition *definition, double time,
                               struct arc_trajectory *trajectory);

#endif
