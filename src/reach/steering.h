/* Turns a candidate of the sweep into key presses.
 *
 * Following an arrival back to its take-off gives a corridor: for each frame, the range of x that
 * the body must be in. The height and the button are settled by then, so only the stick is left to
 * choose, and that needs no collision tests. More stick to the right always ends further right, so
 * the take-off and each turn of the stick can be found by bisection. */
#ifndef ARC_REACH_STEERING_H
#define ARC_REACH_STEERING_H

#include "reach/maneuver.h"
#include "reach/sweep.h"

/* Where the body must be at the end of one frame. */
struct arc_corridor_slice {
    double left, right;
    double left_wall, right_wall;
    bool jump; /* whether the button is down */
};

/* The consecutive frames of a corridor in which the body is at the height of a goal. */
struct arc_goal_pass {
    double left, right; /* where the feet touch the goal */
    uint32_t goal, first, last;
};

/* Set the first two members and zero the rest. It may be traced again and again. */
struct arc_corridor {
    struct arc_search *search;
    const struct arc_takeoffs *takeoffs;
    double start_left, start_right; /* the take-offs from which the first slice can be reached */
    bool has_walls;                 /* A body in it may run into a wall. */
    ARC_LIST_OF(struct arc_corridor_slice) slices;
    ARC_LIST_OF(struct arc_goal_pass) passes;
    ARC_LIST_OF(struct arc_steered_body) bodies; /* private to steering.c */
};

/* Fills in the corridor that ends between `left` and `right` in the sweep's span `index`. */
void arc_corridor_trace(struct arc_corridor *corridor, const struct arc_link_sweep *sweep,
                        uint32_t index, double left, double right);

void arc_corridor_free(struct arc_corridor *corridor);

/* What to steer for, besides staying in the corridor. */
struct arc_steering_request {
    const struct arc_takeoff_range *range;
    const struct arc_goal_pass *pass;       /* the goal to touch, or NULL */
    const struct arc_section *stop_section; /* the section on which to be able to stop, or NULL */
    bool grabs;                             /* It ends by taking hold of a ladder. */
    uint32_t max_turns;
    /* In frames. An attempt is of no use unless its slack may be more than the first, and the
     * search for a wider choice of take-offs ends at the second. */
    uint32_t slack_to_beat, enough_slack;
};

enum { ARC_MAX_STICK_TURNS = 4 };

/* Looks for inputs that follow the corridor, with as few turns of the stick and as wide a choice of
 * take-offs as it can. Returns false if it finds none. The attempt is still to be played. */
bool arc_corridor_steer(struct arc_corridor *corridor, const struct arc_steering_request *request,
                        struct arc_attempt *attempt);

#endif
