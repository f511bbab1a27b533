/* The character motor: the rules that turn one frame's input and contacts into a displacement.
 *
 * This is the first step of a simulated frame. It is the C twin of `step` in the generated
 * controllers (src/controller/templates), and the two must be changed together. The motor knows
 * nothing of the level, and y grows upward. */
#ifndef ARC_CORE_PLAY_MOTOR_H
#define ARC_CORE_PLAY_MOTOR_H

#include "core/engine/integrator.h"
#include "core/jump/character.h"

/* What the player does in one frame. */
struct arc_input {
    double stick;    /* from -1 to 1, positive to the right */
    double vertical; /* from -1 to 1, positive upward */
    bool jump, dash; /* whether each button is down */
};

/* What the body touches at the start of a frame. */
struct arc_contacts {
    bool on_floor, on_ceiling;
    bool on_left_wall, on_right_wall;
    bool on_ladder;
};

/* What the advanced moves need to know about the level around the body. A game gives the same to
 * its controller. */
struct arc_ledges {
    bool on_one_way; /* The body stands on one-way tops, and on nothing else. */
    /* How far above the feet these are, or 0 if there is none with room for the body: the top of
     * the wall that the stick pushes at, and the nearest one-way top straight above. */
    double wall_top, one_way_top;
};

/* What the motor remembers from frame to frame. */
struct arc_motor {
    struct arc_vec2 velocity; /* on the exact curve, at the end of the latest frame */
    /* A frame that passes the apex ends on the apex. This is the fall that it left out, as a
     * negative distance, and the next frame makes it up. */
    double pending_y;
    double hold_left, coyote_left, buffer_left; /* seconds */
    /* For this many more seconds the body is in a dash, or keeps the speed of a wall jump. */
    double lock_left;
    double cooldown_left; /* the seconds until a dash can start */
    uint16_t used_moves; /* a bit for each move that has been used since the body left the ground */
    uint8_t move;        /* the row of the character's table that the body is in */
    bool was_down;       /* The jump button was down in the latest frame. */
    bool is_held;        /* The press that started the move is still down. */
    bool is_grounded;    /* The body stands on a floor or holds a ladder. */
    bool is_climbing;
    bool left_ladder; /* A jump has let go of a ladder, and is still rising. */
    bool dash_was_down, faces_left;
    uint8_t dashes_used;
    /* The direction of a dash, as -1, 0 or 1 on each axis. In a ledge grab, the first is the side
     * toward which the body has still to step. */
    int16_t heading_x, heading_y;
};

static inline bool arc_motor_is_dashing(const struct arc_motor *motor) {
    return motor->move == ARC_DASH_MOVE && motor->lock_left > 0;
}

/* The motor of a character that has just appeared in the level, at rest. */
#define ARC_MOTOR_AT_REST ((struct arc_motor){.move = ARC_FALL_MOVE, .is_grounded = true})

/* What stays the same for a motor in every frame. */
struct arc_motor_setup {
    const struct arc_character *character;
    double dt; /* the length of a frame, in seconds */
    /* The engine that steps the body, or NULL to follow the exact curve. */
    const struct arc_integrator *integrator;
};

/* Runs the character's rules for one frame, without its advanced moves, and returns how far the
 * body wants to move. `*started` receives the move that has started in this frame, or NULL. */
struct arc_vec2 arc_motor_step(struct arc_motor *motor, const struct arc_motor_setup *setup,
                               const struct arc_input *input, const struct arc_contacts *contacts,
                               const struct arc_move **started);

/* Does the same with the advanced moves. */
struct arc_vec2
arc_motor_step_advanced(struct arc_motor *motor, const struct arc_motor_setup *setup,
                        const struct arc_input *input, const struct arc_contacts *contacts,
                        const struct arc_ledges *ledges, const struct arc_move **started);

/* Returns -1 for a wall on the left, 1 for one on the right, and 0 for none. Between two walls,
 * only the one that the stick points at counts, because a controller's `onWall` can name just one.
 */
static inline int arc_wall_side(const struct arc_contacts *contacts, double stick) {
    return contacts->on_left_wall && contacts->on_right_wall
               ? (stick > 0) - (stick < 0)
               : contacts->on_right_wall - contacts->on_left_wall;
}

/* Changes a horizontal velocity toward `target` by at most `max_change`, which may be infinite.
 * Returns its average over the frame, for an acceleration that stops when the target is met. */
static inline double arc_accelerate(double *vx, double target, double max_change) {
    double change = target - *vx;
    if (change == 0)
        return target;
    if (fabs(change) < max_change) {
        *vx = target;
        return target - change * (fabs(change) / max_change) / 2;
    }
    *vx += copysign(max_change, change);
    return *vx - copysign(max_change, change) / 2;
}

/* Does only the horizontal part of a frame, with no wall near. Updates the velocity, and returns
 * how far the body moves. A search uses it to try many inputs quickly. */
static inline double arc_motor_run(const struct arc_motor_setup *setup, double *vx, double stick,
                                   double acceleration) {
    double average =
        arc_accelerate(vx, stick * setup->character->run_speed, acceleration * setup->dt);
    if (__builtin_expect(!setup->integrator, true))
        return average * setup->dt;
    struct arc_vec2 displacement = {0, 0};
    struct arc_vec2 velocity = {*vx, 0};
    arc_integrator_step(setup->integrator, 0, INFINITY, &displacement, &velocity);
    *vx = velocity.x;
    return displacement.x;
}

/* Sets the upward speed, as a spring does. This ends the move that the body was in, so letting go
 * of the button does not cut the launch. It also ends coyote time, a dash and the lock of a wall
 * jump, and lets go of a ladder. */
void arc_motor_launch(struct arc_motor *motor, double speed);

#endif
