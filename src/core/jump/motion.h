/* The rules of a jump, as a game's character controller has them. The exact path (path.h) and the
 * engine stepper (stepper.h) both drive one `arc_jumper`, so they cannot disagree on a rule. */
#ifndef ARC_CORE_JUMP_MOTION_H
#define ARC_CORE_JUMP_MOTION_H

#include "core/base/numeric.h"
#include "core/jump/rise.h"

/* The button is let go. At most one of the three cuts is given. */
struct arc_release {
    double time;
    double velocity_multiplier, max_speed, gravity_multiplier;
};

static inline bool arc_release_cuts(const struct arc_release *release) {
    return arc_given(release->velocity_multiplier) || arc_given(release->max_speed) ||
           arc_given(release->gravity_multiplier);
}

struct arc_air_control {
    double acceleration;
    double max_speed; /* signed */
};

/* A change in mid-air. It has at most one of `velocity`, `height`, `cut` and `release`. */
struct arc_event {
    double time, velocity, height, cut, horizontal_speed, hold_time, steer;
    bool press, release;
    const struct arc_release *own_cut; /* for a release, in place of the jump's; or NULL */
    size_t index;                      /* its place in the definition; the solver sets it */
};

/* Everything that fixes a jump. Vertical speeds and gravity are magnitudes. */
struct arc_motion {
    struct arc_rise rise;
    double horizontal_speed, landing_height;
    double hold_time, fall_multiplier;
    double grab_time;      /* in a level; 0 for none */
    double max_fall_speed; /* infinite for none */
    struct arc_hang hang;
    struct arc_release release;         /* at an infinite time for none */
    struct arc_air_control air_control; /* with no acceleration for none */
    const struct arc_event *events;     /* in order of time, with upward velocities */
    size_t event_count;
};

struct arc_jumper {
    const struct arc_motion *motion;
    double vx, vy;
    double stick;                /* the speed that air control moves toward */
    double hold_speed, hold_end; /* while it is holding */
    bool holding, released;
    bool release_done;  /* the motion's own, which a press does not undo */
    bool pressed_again; /* by an event */
    double cut_gravity; /* the release's multiplier, while the rise that it cut lasts */
    size_t events_done;
    bool event_was_capped; /* one asked for a fall faster than max_fall_speed */
};

static inline struct arc_jumper arc_jumper_start(const struct arc_motion *motion) {
    return (struct arc_jumper){
        .motion = motion,
        .vx = motion->horizontal_speed,
        .vy = motion->rise.initial_velocity,
        .stick = motion->air_control.max_speed,
        .hold_speed = motion->rise.initial_velocity,
        .hold_end = motion->hold_time,
        .holding = motion->hold_time > 0,
        .cut_gravity = 1,
    };
}

/* When the next of the hold's end, the release and the events is due; infinite if none is left. */
double arc_jumper_next_time(const struct arc_jumper *jumper);

/* Applies that one. Returns the event, if it is one. */
const struct arc_event *arc_jumper_apply_next(struct arc_jumper *jumper);

/* The vertical speed under which gravity is the hang's; 0 once the button is let go. */
static inline double arc_jumper_hang_speed(const struct arc_jumper *jumper) {
    return jumper->released ? 0 : jumper->motion->hang.speed;
}

/* The downward acceleration now. A jumper that is not `rising` forgets the release's cut. */
double arc_jumper_gravity(struct arc_jumper *jumper, bool rising, bool hanging);

#endif
