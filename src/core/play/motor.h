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
    bool jump;       /* whether the button is down */
};

/* What the body touches at the start of a frame. */
struct arc_contacts {
    bool on_floor, on_ceiling;
    bool on_left_wall, on_right_wall;
    bool on_ladder;
};

/* What the motor remembers from frame to frame. */
struct arc_motor {
    struct arc_vec2 velocity; /* on the exact curve, at the end of the latest frame */
    /* A frame that passes the apex ends on the apex. This is the fall that it left out, as a
     * negative distance, and the next frame makes it up. */
    double pending_y;
    double hold_left, coyote_left, buffer_left; /* seconds */
    uint16_t used_moves; /* a bit for each move that has been used since the body left the ground */
    uint8_t move;        /* the row of the character's table that the body is in */
    bool was_down;       /* The jump button was down in the latest frame. */
    bool is_held;        /* The press that started the move is still down. */
    bool is_grounded;    /* The body stands on a floor or holds a ladder. */
    bool is_climbing;
    bool left_ladder; /* A jump has let go of a ladder, and is still rising. */
};

/* The motor of a character that has just appeared in the level, at rest. */
#define ARC_MOTOR_AT_REST ((struct arc_motor){.move = ARC_FALL_MOVE, .is_grounded = true})

/* What stays the same for a motor in every frame. */
struct arc_motor_setup {
    const struct arc_character *character;
    double dt; /* the length of a frame, in seconds */
    /* The engine that steps the body, or NULL to follow the exact curve. */
    const struct arc_integrator *integrator;
};

/* Runs the character's rules for one frame, and returns how far the body wants to move. `*started`
 * receives the move that a button has started in this frame, or NULL. */
struct arc_vec2 arc_motor_step(struct arc_motor *motor, const struct arc_motor_setup *setup,
                               const struct arc_input *input, const struct arc_contacts *contacts,
                               const struct arc_move **started);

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
 * of the button does not cut the launch. It also ends coyote time and lets go of a ladder. */
void arc_motor_launch(struct arc_motor *motor, double speed);

#endif
