/* A planned throw is one that /bounce solves so that it ends on its target at a given time. This
 * file holds the plan, its two inputs, and the ways to build it that need no level.
 *
 * The ground motion gives x over time, and the bounces never change it. The profile says how fast
 * each rebound is. The plan combines them into arcs. floor_search.h builds a plan on the floors of
 * a level, and docs/maths.md has the derivations. */
#ifndef ARC_CORE_THROW_BOUNCE_PLAN_H
#define ARC_CORE_THROW_BOUNCE_PLAN_H

#include "core/base/problem.h"
#include "core/trajectory/flight.h"
#include "core/trajectory/trajectory.h"

#include <stddef.h>

/* The horizontal motion as a request gives it. At least two of the first three are given, and the
 * rest are NaN. The acceleration acts along the direction of motion. */
struct arc_ground_motion_definition {
    double horizontal_speed, distance, duration, acceleration;
};

/* The ground motion: the straight line along which game logic moves the object. */
struct arc_ground_motion {
    double duration;
    double distance, speed, end_speed, acceleration; /* All are signed along x. */
};

/* Completes the ground motion from its definition. Returns false with a problem if too little is
 * given, the values conflict, or the object would have to turn round. */
bool arc_ground_motion_solve(const struct arc_ground_motion_definition *definition,
                             struct arc_ground_motion *motion, struct arc_problem *problem);

/* Returns the state at time `t`, with the given height and vertical velocity. Any time from the
 * duration on gives exactly the end of the motion. */
static inline struct arc_state arc_ground_motion_at(const struct arc_ground_motion *motion,
                                                    double t, double y, double vy) {
    if (t >= motion->duration)
        return (struct arc_state){motion->duration, motion->distance, y, motion->end_speed, vy};
    return (struct arc_state){t, t * (motion->speed + motion->acceleration * t / 2), y,
                              motion->speed + motion->acceleration * t, vy};
}

/* Returns the time at which the object is at `x`. The object must move, and `x` must lie between
 * its start and its target. */
static inline double arc_ground_motion_time_to(const struct arc_ground_motion *motion, double x) {
    double speed = sqrt(arc_max(0, motion->speed * motion->speed + 2 * motion->acceleration * x));
    return 2 * fabs(x) / (fabs(motion->speed) + speed);
}

/* How a planned throw loses speed from one rebound to the next. docs/maths.md has the formulas. */
enum arc_profile { ARC_EASED, ARC_EVEN, ARC_LINEAR, ARC_RESTITUTION, ARC_CLASSIC };

/* Returns the request's name for an arc_profile, or NULL if `index` is past the last one. */
const char *arc_profile_name(size_t index);

/* Writes `count` ratios: the speed of each rebound divided by the speed of the first impact. It
 * does not apply to the classic profile.
 *
 * Returns k = 1 + 2·(the sum of the ratios). On flat ground, k is the time from the first apex to
 * the end, divided by the time from that apex to the first impact. */
double arc_profile_ratios(enum arc_profile profile, double restitution, double *ratios,
                          size_t count);

/* A planned throw while it is being solved, in solver coordinates and with gravity as a
 * magnitude. */
struct arc_bounce_plan {
    struct arc_ground_motion motion;
    enum arc_profile profile;
    double restitution;
    double start_height;
    double peak_height; /* NaN unless gravity is to be solved from it. */
    double landing_height;
    size_t count; /* The number of rebounds to make. */
    /* Building the plan sets `launch_vy`, and also `gravity` if `peak_height` is given. */
    double gravity, launch_vy;

    /* The plan writes its results to these, and does not own them. */
    struct arc_flight *flight;
    struct arc_bounce_list *rebounds;
    struct arc_warnings *warnings;
    struct arc_problem *problem;
};

/* Removes all arcs, collisions and bounces, so that the plan can be built again. */
void arc_bounce_plan_clear(struct arc_bounce_plan *plan);

/* Appends the first arc. Returns false with a problem if memory runs out. */
bool arc_bounce_plan_add_launch(struct arc_bounce_plan *plan, double duration);

/* Appends a bounce at time `t` and height `y`, and the arc that follows it. `speed` is the upward
 * speed of the rebound. Returns false with a problem if memory runs out. */
bool arc_bounce_plan_add_rebound(struct arc_bounce_plan *plan, double t, double y,
                                 double impact_speed, double speed, double duration);

/* Returns the maximum number of rebounds, up to `max_count`, for which the launch on flat ground is
 * horizontal or upward. Returns 1 if there is no such count. */
size_t arc_bounce_plan_flat_count(const struct arc_bounce_plan *plan, size_t max_count);

/* Builds the throw on flat ground at `landing_height`. It solves the launch and, if `peak_height`
 * is given, the gravity. Returns false with a problem if no such throw exists or memory runs
 * out. */
bool arc_bounce_plan_build_flat(struct arc_bounce_plan *plan);

/* Builds the throw with the classic profile, an approximation that games ship. It chooses its own
 * number of bounces, needs the ground at height 0, and may end rolling or in the air. Returns false
 * with a problem if `peak_height` is too low, or if a limit is exceeded or memory runs out. */
bool arc_bounce_plan_build_classic(struct arc_bounce_plan *plan);

#endif
