/* The constants of one jump, after its definition has been solved.
 *
 * All of them are in a solver's coordinates, where y grows upward, and gravity is a positive
 * number. move.h turns them into the phases that a body goes through. */
#ifndef ARC_CORE_JUMP_RULES_H
#define ARC_CORE_JUMP_RULES_H

#include "core/base/numeric.h"
#include "core/jump/rise.h"

/* When the jump button is let go, and how that cuts a rise short. At most one of the last three
 * members is given, and the others are NaN. */
struct arc_release {
    double time;                /* seconds after take-off */
    double velocity_multiplier; /* The upward speed is multiplied by this. */
    double max_speed;           /* The upward speed is limited to this. */
    double gravity_multiplier;  /* Gravity is multiplied by this until the apex. */
};

/* Returns whether letting go of the button cuts a rise short in any of the three ways. */
static inline bool arc_release_cuts(const struct arc_release *release) {
    return arc_given(release->velocity_multiplier) || arc_given(release->max_speed) ||
           arc_given(release->gravity_multiplier);
}

/* A stick that is held in the air. The horizontal velocity accelerates toward `max_speed`. */
struct arc_air_control {
    double acceleration;
    double max_speed; /* negative toward the left */
};

/* Something that happens in mid-air, such as a second jump or a knock-back. It has at most one of
 * `velocity`, `height`, `cut` and `release`. The table in definition.c describes each member. */
struct arc_event {
    double time, velocity, height, cut, horizontal_speed, hold_time, steer;
    bool press, release;
    /* If this is not NULL, a `release` event cuts the rise by it, and not by the jump's own cut. */
    const struct arc_release *own_cut;
    size_t index; /* the event's position in the request's list, which the solver fills in */
};

/* Everything that decides the path of a jump in empty space. */
struct arc_jump_rules {
    struct arc_rise rise;
    double horizontal_speed, landing_height;
    double hold_time, fall_multiplier;
    double grab_time;      /* In a level, the jump ends at this time. It is 0 if there is none. */
    double max_fall_speed; /* infinite if the fall speed has no limit */
    struct arc_hang hang;
    struct arc_release release;         /* Its time is infinite if the button stays down. */
    struct arc_air_control air_control; /* Its acceleration is 0 if there is no air control. */
    const struct arc_event *events;     /* sorted by time */
    size_t event_count;
};

#endif
