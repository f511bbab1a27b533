#include "core/play/motor.h"

/* Seconds. Times that are this close count as the same, so that a phase which ends with a frame,
 * but for rounding, does end in that frame. The generated controllers have the same constant. */
#define INSTANT 1e-6

_Static_assert(ARC_MAX_MOVES <= 16, "each move needs a bit of arc_motor.used_moves");

void arc_motor_launch(struct arc_motor *motor, double speed) {
    motor->velocity.y = speed;
    motor->move = ARC_FALL_MOVE;
    motor->is_held = false;
    motor->hold_left = motor->coyote_left = motor->buffer_left = 0;
    motor->left_ladder = motor->is_climbing;
    motor->is_climbing = false;
}

static void stop_vertically(struct arc_motor *motor) {
    motor->velocity.y = motor->pending_y = 0;
}

/* Takes hold of a ladder, or lets go of it. A body on a ladder runs and jumps as on a floor. */
static void hold_ladder(struct arc_motor *motor, bool on_ladder, double vertical) {
    motor->left_ladder &= motor->velocity.y > 0 && vertical != 0;
    bool wants_to = vertical != 0 ? !motor->left_ladder : motor->is_climbing && !motor->is_grounded;
    motor->is_climbing = on_ladder && wants_to;
    if (!motor->is_climbing)
        return;
    stop_vertically(motor);
    motor->is_grounded = true;
}

/* Starts the first move of the table that the button can start from where the body is. Only a move
 * from the ground takes a buffered press. Returns the move, or NULL. */
static const struct arc_move *start_move(struct arc_motor *motor,
                                         const struct arc_character *character, bool is_pressed) {
    unsigned origin = motor->is_climbing       ? ARC_FROM_LADDER
                      : motor->coyote_left > 0 ? ARC_FROM_FLOOR
                                               : ARC_FROM_AIR;
    if (origin == ARC_FROM_AIR ? !is_pressed : motor->buffer_left <= 0)
        return NULL;
    for (size_t i = 0; i < character->move_count; i++) {
        const struct arc_move *move = &character->moves[i];
        if (move->button != ARC_JUMP_BUTTON || !(move->origins & origin) ||
            motor->used_moves >> i & 1)
            continue;
        arc_motor_launch(motor, move->launch_speed);
        motor->move = (uint8_t)i;
        motor->is_held = true;
        motor->hold_left = move->hold_time;
        if (origin == ARC_FROM_AIR)
            motor->used_moves |= (uint16_t)(1U << i);
        return move;
    }
    return NULL;
}

/* Counts coyote time and the jump buffer, and lets the button start a move or cut it short. */
static const struct arc_move *follow_button(struct arc_motor *motor,
                                            const struct arc_motor_setup *setup, bool is_down) {
    const struct arc_character *character = setup->character;
    bool is_pressed = is_down && !motor->was_down;
    motor->was_down = is_down;
    if (motor->is_grounded) {
        motor->coyote_left = character->coyote_time + INSTANT;
        motor->is_held = false;
    }
    if (is_pressed)
        motor->buffer_left = character->jump_buffer + INSTANT;
    const struct arc_move *started = start_move(motor, character, is_pressed);
    motor->coyote_left = arc_max(0, motor->coyote_left - setup->dt);
    motor->buffer_left = arc_max(0, motor->buffer_left - setup->dt);

    if (motor->is_held && !is_down) {
        motor->is_held = false;
        motor->hold_left = 0;
        motor->velocity.y = arc_move_cut(&character->moves[motor->move], motor->velocity.y);
    }
    return started;
}

/* Follows one phase until it ends or the frame has no time left. */
static inline void follow_phase(struct arc_motor *motor, struct arc_move_phase phase,
                                double *time_left) {
    double speed = motor->velocity.y;
    if (speed <= phase.end_speed || *time_left <= 0)
        return;
    bool ends = speed - phase.end_speed < phase.gravity * (*time_left + INSTANT);
    double time = *time_left;
    if (__builtin_expect(ends, false))
        time = (speed - phase.end_speed) / phase.gravity;
    motor->pending_y += (speed - phase.gravity * time / 2) * time;
    motor->velocity.y = ends ? phase.end_speed : speed - phase.gravity * time;
    *time_left -= time;
}

/* Follows the exact curve for one frame, and returns how far to move upward. */
static double follow_curve(struct arc_motor *motor, const struct arc_move_phase *phases,
                           double dt) {
    bool was_rising = motor->velocity.y > 0;
    double held = was_rising ? arc_min(motor->hold_left, dt) : 0;
    double time_left = dt - held;
    motor->pending_y += motor->velocity.y * held;
    motor->hold_left -= held;
    follow_phase(motor, phases[ARC_RISING], &time_left);
    follow_phase(motor, phases[ARC_HANGING_UP], &time_left);
    double to_apex = motor->pending_y;

    motor->velocity.y = arc_max(motor->velocity.y, -arc_max_fall_speed(phases));
    follow_phase(motor, phases[ARC_HANGING_DOWN], &time_left);
    follow_phase(motor, phases[ARC_FALLING], &time_left);
    /* Time is left over at terminal velocity. It is slightly negative if a phase was allowed to end
     * an instant after the frame, and this takes that instant back. */
    motor->pending_y += motor->velocity.y * time_left;

    double distance = was_rising ? to_apex : motor->pending_y;
    motor->pending_y -= distance;
    return distance;
}

/* Lets an engine move the body for one frame, as the stepper of /jump does: the game's script picks
 * one gravity for the whole frame, and a hold lasts a whole number of frames. */
static struct arc_vec2 step_in_engine(struct arc_motor *motor, const struct arc_motor_setup *setup,
                                      double vertical) {
    const struct arc_character *character = setup->character;
    const struct arc_move *move = &character->moves[motor->move];
    const struct arc_move_phase *phases = arc_move_phases(move, motor->is_held);
    double gravity = 0;
    double max_fall_speed = arc_max_fall_speed(phases);
    if (motor->is_climbing) {
        motor->velocity.y = vertical * character->climb_speed;
        max_fall_speed = INFINITY;
    } else if (motor->velocity.y > 0 &&
               arc_integrator_frame(setup->integrator, motor->hold_left) > 0) {
        motor->velocity.y = move->launch_speed;
        motor->hold_left = arc_max(0, motor->hold_left - setup->dt);
    } else {
        double jump_speed = character->moves[ARC_JUMP_MOVE].launch_speed;
        gravity = phases[arc_script_phase(phases, motor->velocity.y, jump_speed)].gravity;
    }

    struct arc_vec2 displacement = {0, 0};
    arc_integrator_step(setup->integrator, gravity, max_fall_speed, &displacement,
                        &motor->velocity);
    if (motor->is_climbing)
        stop_vertically(motor);
    return displacement;
}

/* Returns whether the body is running into a wall. Between two walls, only the one that the stick
 * points at counts, because a controller's `onWall` can name just one. */
static bool runs_into_wall(double vx, double stick, const struct arc_contacts *contacts) {
    double side = contacts->on_left_wall && contacts->on_right_wall
                      ? stick
                      : contacts->on_right_wall - contacts->on_left_wall;
    return side * vx > 0;
}

struct arc_vec2 arc_motor_step(struct arc_motor *motor, const struct arc_motor_setup *setup,
                               const struct arc_input *input, const struct arc_contacts *contacts,
                               const struct arc_move **started) {
    const struct arc_character *character = setup->character;
    bool is_bumped = contacts->on_ceiling && (motor->velocity.y > 0 || motor->pending_y < 0);
    motor->is_grounded = contacts->on_floor && motor->velocity.y <= 0;
    if (motor->is_grounded || is_bumped)
        stop_vertically(motor);
    hold_ladder(motor, contacts->on_ladder, input->vertical);
    if (contacts->on_floor || motor->is_grounded)
        motor->used_moves = 0;
    *started = follow_button(motor, setup, input->jump);

    if (runs_into_wall(motor->velocity.x, input->stick, contacts))
        motor->velocity.x = 0;
    double acceleration =
        motor->is_grounded && !*started ? character->acceleration : character->air_acceleration;
    double vx = arc_accelerate(&motor->velocity.x, input->stick * character->run_speed,
                               acceleration * setup->dt);

    if (setup->integrator)
        return step_in_engine(motor, setup, input->vertical);
    if (motor->is_climbing)
        return (struct arc_vec2){vx * setup->dt,
                                 input->vertical * character->climb_speed * setup->dt};
    const struct arc_move *move = &character->moves[motor->move];
    return (struct arc_vec2){vx * setup->dt,
                             follow_curve(motor, arc_move_phases(move, motor->is_held), setup->dt)};
}
