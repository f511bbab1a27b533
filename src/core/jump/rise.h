/* The closed-form equations of a full jump: a hold, a rise through the apex hang, and a fall. All
 * values are magnitudes. docs/maths.md derives the formulas. */
#ifndef ARC_CORE_JUMP_RISE_H
#define ARC_CORE_JUMP_RISE_H

#include "core/base/problem.h"

/* An apex hang: gravity is multiplied while the vertical speed is under `speed`. */
struct arc_hang {
    double speed, gravity_multiplier;
};

#define ARC_NO_HANG ((struct arc_hang){0, 1})

/* The four quantities of a rise, any two of which determine the others. */
struct arc_rise {
    double height, apex_time, gravity, initial_velocity;
};

/* Computes two of the quantities from the first two that are given, in the order of the members. A
 * third or fourth is overwritten. Returns false if the hold alone lasts until `apex_time` or
 * reaches `height`, and then fills in `problem` unless it is NULL. */
bool arc_rise_complete(struct arc_rise *rise, double hold_time, struct arc_hang hang,
                       struct arc_problem *problem);

/* Returns the launch speed with which a jump peaks at `height`. */
double arc_rise_speed(double height, double gravity, double hold_time, struct arc_hang hang);

/* Returns how high a launch at `speed` rises without a hold. */
double arc_rise_height(double speed, double gravity, struct arc_hang hang);

/* Returns how many seconds it takes to fall `height` from rest. `max_speed` is the terminal
 * velocity, and may be infinite. */
double arc_fall_time(double height, double gravity, double max_speed, struct arc_hang hang);

/* Returns the gravity under which a fall of `height` from rest takes `time`, which must be more
 * than height / max_speed. This is the inverse of arc_fall_time. */
double arc_fall_gravity(double height, double time, double max_speed, struct arc_hang hang);

#endif
