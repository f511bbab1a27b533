/* Simulates a thrown ball from contact to contact, for /throw.
 *
 * A fast contact makes the ball rebound. After a slow one it rolls, if it has a rolling friction.
 * Otherwise it comes to rest on a floor, and slides along or falls away from anything else. */
#ifndef ARC_CORE_THROW_BALL_H
#define ARC_CORE_THROW_BALL_H

#include "core/throw/throw_space.h"
#include "core/trajectory/flight.h"

/* The ball's launch and material, in solver coordinates. */
struct arc_ball {
    double start_height;
    struct arc_vec3 velocity;
    double gravity;       /* Above 0. */
    struct arc_vec3 wind; /* It acts on the ball unless the ball is rolling. */
    double restitution, friction;
    double rolling_friction; /* 0 if the ball does not roll. */
    double threshold;        /* The slowest speed along the normal that still rebounds. */
    double max_time;         /* In seconds. It may be infinite. */
};

/* Runs the ball until it rests, falls out of the level or times out. Unless there is a level that
 * is seen from the side, the ground is flat, at y = 0. Returns false with a problem if a limit is
 * exceeded or memory runs out. */
bool arc_ball_simulate(const struct arc_ball *ball, struct arc_throw_space *space,
                       struct arc_flight *flight, struct arc_bounce_list *rebounds,
                       struct arc_problem *problem);

#endif
