#include "core/play/motor.h"

#include <string.h>

/* Seconds. Times that are this close count as the same, so that a phase which ends with a frame,
 * but for rounding, does end in that frame. The generated controllers have the same constant. */
#define INSTANT 1e-6

/* The stick aims a dash, and `vertical` asks for a drop, when it is pushed further than this. */
#define DEAD_ZONE 0.5

_Static_assert(ARC_MAX_MOVES <= 16, "each move needs a bit of arc_motor.used_moves");

void arc_motor_launch(struct arc_motor *motor, double speed) {
    motor->velocity.y = speed;
    motor->move = ARC_FALL_MOVE;
    motor->is_held = false;
    motor->hold_left = motor->coyote_left = motor->buffer_left = motor->lock_left = 0;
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
__attribute__((always_inline)) static inline const struct arc_move *
start_move(struct arc_motor *motor, const struct arc_character *character, bool is_pressed,
           bool on_wall) {
    unsigned origin = motor->is_climbing       ? ARC_FROM_LADDER
                      : motor->coyote_left > 0 ? ARC_FROM_FLOOR
                      : on_wall                ? ARC_FROM_AIR | ARC_FROM_WALL
                                               : ARC_FROM_AIR;
    if (origin & ARC_FROM_AIR ? !is_pressed : motor->buffer_left <= 0)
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
        if (move->origins == ARC_FROM_AIR)
            motor->used_moves |= (uint16_t)(1U << i);
        return move;
    }
    return NULL;
}

/* Counts coyote time and the jump buffer, and lets the button start a move or cut it short. */
__attribute__((always_inline)) static inline const struct arc_move *
follow_button(struct arc_motor *motor, const struct arc_motor_setup *setup, bool is_down,
              bool on_wall, bool may_jump) {
    const struct arc_character *character = setup->character;
    bool is_pressed = is_down && !motor->was_down;
    motor->was_down = is_down;
    if (motor->is_grounded) {
        motor->coyote_left = character->coyote_time + INSTANT;
        motor->is_held = false;
    }
    if (is_pressed)
        motor->buffer_left = character->jump_buffer + INSTANT;
    const struct arc_move *started =
        may_jump ? start_move(motor, character, is_pressed, on_wall) : NULL;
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
__attribute__((always_inline)) static inline double
follow_curve(struct arc_motor *motor, const struct arc_move_phase *phases, double dt) {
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
                                      const struct arc_move_phase *phases, double vertical) {
    const struct arc_character *character = setup->character;
    const struct arc_move *move = &character->moves[motor->move];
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

/* Lets a floor or a ceiling stop the body. */
static inline void meet_contacts(struct arc_motor *motor, const struct arc_contacts *contacts) {
    bool is_bumped = contacts->on_ceiling && (motor->velocity.y > 0 || motor->pending_y < 0);
    motor->is_grounded = contacts->on_floor && motor->velocity.y <= 0;
    if (motor->is_grounded || is_bumped)
        stop_vertically(motor);
}

/* Lets the stick steer for `time`, and returns the average horizontal velocity in that time. */
static inline double steer(struct arc_motor *motor, const struct arc_character *character,
                           double stick, bool has_started_move, double time) {
    double acceleration = motor->is_grounded && !has_started_move ? character->acceleration
                                                                  : character->air_acceleration;
    return arc_accelerate(&motor->velocity.x, stick * character->run_speed, acceleration * time);
}

struct arc_vec2 arc_motor_step(struct arc_motor *motor, const struct arc_motor_setup *setup,
                               const struct arc_input *input, const struct arc_contacts *contacts,
                               const struct arc_move **started) {
    const struct arc_character *character = setup->character;
    meet_contacts(motor, contacts);
    if (contacts->on_ladder || motor->is_climbing || motor->left_ladder)
        hold_ladder(motor, contacts->on_ladder, input->vertical);
    if (contacts->on_floor || motor->is_grounded)
        motor->used_moves = 0;
    *started = follow_button(motor, setup, input->jump, false, true);

    if ((contacts->on_left_wall || contacts->on_right_wall) &&
        arc_wall_side(contacts, input->stick) * motor->velocity.x > 0)
        motor->velocity.x = 0;
    double vx = steer(motor, character, input->stick, *started, setup->dt);

    const struct arc_move_phase *phases =
        arc_move_phases(&character->moves[motor->move], motor->is_held);
    if (setup->integrator)
        return step_in_engine(motor, setup, phases, input->vertical);
    if (motor->is_climbing)
        return (struct arc_vec2){vx * setup->dt,
                                 input->vertical * character->climb_speed * setup->dt};
    return (struct arc_vec2){vx * setup->dt, follow_curve(motor, phases, setup->dt)};
}

/* Starts one of the moves that no jump launches. The body is then in the air, and not rising. */
static const struct arc_move *start_fall(struct arc_motor *motor,
                                         const struct arc_character *character, uint8_t row) {
    arc_motor_launch(motor, 0);
    stop_vertically(motor);
    motor->move = row;
    motor->is_grounded = false;
    return &character->moves[row];
}

static int16_t axis_direction(double value) {
    return (int16_t)((value > DEAD_ZONE) - (value < -DEAD_ZONE));
}

/* Starts a dash if its button has just been pressed and one is ready. Returns the move, or NULL. */
static const struct arc_move *start_dash(struct arc_motor *motor,
                                         const struct arc_motor_setup *setup,
                                         const struct arc_input *input) {
    const struct arc_character *character = setup->character;
    const struct arc_dash *dash = &character->dash;
    bool is_ready = input->dash && !motor->dash_was_down && motor->cooldown_left <= 0 &&
                    motor->dashes_used < dash->count && arc_character_has(character, ARC_DASH_MOVE);
    motor->dash_was_down = input->dash;
    if (is_ready)
        motor->cooldown_left = dash->duration + dash->cooldown - INSTANT;
    motor->cooldown_left = arc_max(0, motor->cooldown_left - setup->dt);
    if (!is_ready)
        return NULL;
    const struct arc_move *move = start_fall(motor, character, ARC_DASH_MOVE);
    motor->dashes_used++;
    motor->lock_left = dash->duration;
    motor->heading_x = axis_direction(input->stick);
    motor->heading_y = 0;
    if (dash->directions == ARC_DASH_EIGHT_WAYS)
        motor->heading_y = axis_direction(input->vertical);
    if (!motor->heading_x && !motor->heading_y)
        motor->heading_x = motor->faces_left ? -1 : 1;
    return move;
}

/* Counts down `lock_left`, and returns for how much of this frame it lasts. In an engine that is
 * the whole frame or none of it. */
static double take_locked_time(struct arc_motor *motor, const struct arc_motor_setup *setup) {
    double left = motor->lock_left;
    if (setup->integrator) {
        double frames = arc_integrator_frame(setup->integrator, left);
        motor->lock_left = frames > 1 ? left - setup->dt : 0;
        return frames > 0 ? setup->dt : 0;
    }
    motor->lock_left = left < setup->dt + INSTANT ? 0 : left - setup->dt;
    return arc_min(left, setup->dt);
}

/* Moves along a dash's line for `time`, and returns how far. */
static struct arc_vec2 follow_dash(struct arc_motor *motor, const struct arc_motor_setup *setup,
                                   double time) {
    const struct arc_dash *dash = &setup->character->dash;
    struct arc_vec2 line = arc_scale((struct arc_vec2){motor->heading_x, motor->heading_y},
                                     motor->heading_x && motor->heading_y ? M_SQRT1_2 : 1);
    struct arc_vec2 velocity = arc_scale(line, dash->speed);
    struct arc_vec2 displacement = {0, 0};
    if (setup->integrator && time > 0)
        arc_integrator_step(setup->integrator, 0, INFINITY, &displacement, &velocity);
    else
        displacement = arc_scale(velocity, time);
    motor->velocity = arc_scale(line, motor->lock_left > 0 ? dash->speed : dash->end_speed);
    return displacement;
}

/* Returns how far a ledge pulls the body up in this frame, or 0. */
static double ledge_pull(const struct arc_motor *motor, const struct arc_character *character,
                         const struct arc_ledges *ledges, bool pushes_wall) {
    if (motor->is_grounded)
        return 0;
    if (pushes_wall && ledges->wall_top > 0 && ledges->wall_top <= character->ledge_grab)
        return ledges->wall_top;
    /* A body that has dropped through a top must not be pulled straight back onto it. */
    bool is_falling = motor->velocity.y <= 0 && motor->move != ARC_DROP_THROUGH_MOVE;
    return is_falling && ledges->one_way_top <= character->ledge_grab ? ledges->one_way_top : 0;
}

/* Lets the jump button start a drop through a one-way top, or else a jump of any kind. */
static const struct arc_move *follow_advanced_button(struct arc_motor *motor,
                                                     const struct arc_motor_setup *setup,
                                                     const struct arc_input *input, int wall,
                                                     bool on_one_way) {
    const struct arc_character *character = setup->character;
    bool is_dashing = arc_motor_is_dashing(motor);
    if (input->jump && !motor->was_down && input->vertical < -DEAD_ZONE && on_one_way &&
        motor->is_grounded && arc_character_has(character, ARC_DROP_THROUGH_MOVE)) {
        motor->was_down = true;
        return start_fall(motor, character, ARC_DROP_THROUGH_MOVE);
    }
    const struct arc_move *started = follow_button(motor, setup, input->jump, wall, !is_dashing);
    if (started == &character->moves[ARC_WALL_JUMP_MOVE]) {
        motor->velocity.x = -wall * character->wall_jump.horizontal_speed;
        motor->lock_left = character->wall_jump.lock_time;
        motor->faces_left = wall > 0;
    }
    return started;
}

/* Moves the body for the frame, once the buttons have had their effect. */
static struct arc_vec2 follow_advanced_move(struct arc_motor *motor,
                                            const struct arc_motor_setup *setup,
                                            const struct arc_input *input, int wall,
                                            bool has_started_move) {
    const struct arc_character *character = setup->character;
    bool is_dashing = arc_motor_is_dashing(motor);
    if (wall * motor->velocity.x > 0)
        motor->velocity.x = 0;
    double locked = take_locked_time(motor, setup);
    double free = setup->dt - locked;
    struct arc_vec2 displacement = is_dashing ? follow_dash(motor, setup, locked)
                                              : (struct arc_vec2){motor->velocity.x * locked, 0};
    if (is_dashing && free < INSTANT)
        return displacement;
    if (free >= INSTANT)
        displacement.x += steer(motor, character, input->stick, has_started_move, free) * free;

    struct arc_move_phase phases[ARC_PHASE_COUNT];
    memcpy(phases, arc_move_phases(&character->moves[motor->move], motor->is_held), sizeof phases);
    for (int i = ARC_HANGING_DOWN; i <= ARC_FALLING && wall * input->stick > 0; i++)
        phases[i].end_speed = arc_max(phases[i].end_speed, -character->wall_slide_speed);
    if (setup->integrator)
        return step_in_engine(motor, setup, phases, input->vertical);
    displacement.y += motor->is_climbing
                          ? input->vertical * character->climb_speed * setup->dt
                          : follow_curve(motor, phases, is_dashing ? free : setup->dt);
    return displacement;
}

struct arc_vec2
arc_motor_step_advanced(struct arc_motor *motor, const struct arc_motor_setup *setup,
                        const struct arc_input *input, const struct arc_contacts *contacts,
                        const struct arc_ledges *ledges, const struct arc_move **started) {
    const struct arc_character *character = setup->character;
    int wall = arc_wall_side(contacts, input->stick);
    *started = NULL;
    /* A ledge grab takes two frames: one up beside the wall, and this one over its top. */
    if (motor->move == ARC_LEDGE_GRAB_MOVE) {
        motor->move = ARC_FALL_MOVE;
        return (struct arc_vec2){motor->heading_x * character->run_speed * setup->dt, 0};
    }
    if (arc_motor_is_dashing(motor)) {
        /* A dash takes hold of no ladder, but letting go of `vertical` during it still counts. */
        hold_ladder(motor, false, input->vertical);
    } else {
        meet_contacts(motor, contacts);
        hold_ladder(motor, contacts->on_ladder, input->vertical);
        if (contacts->on_floor || motor->is_grounded)
            motor->used_moves = 0;
        if (motor->is_grounded)
            motor->lock_left = motor->dashes_used = 0;
        if (motor->is_grounded && motor->move == ARC_DROP_THROUGH_MOVE)
            motor->move = ARC_FALL_MOVE;
        if (input->stick != 0 && motor->lock_left <= 0)
            motor->faces_left = input->stick < 0;
    }
    const struct arc_move *dash = start_dash(motor, setup, input);
    const struct arc_move *jump =
        follow_advanced_button(motor, setup, input, wall, ledges->on_one_way);
    *started = dash ? dash : jump;

    bool pushes_wall = wall * input->stick > 0;
    double pull = *started || arc_motor_is_dashing(motor)
                      ? 0
                      : ledge_pull(motor, character, ledges, pushes_wall);
    if (pull <= 0)
        return follow_advanced_move(motor, setup, input, wall, *started);
    *started = start_fall(motor, character, ARC_LEDGE_GRAB_MOVE);
    motor->velocity.x = 0;
    motor->heading_x = (int16_t)(pushes_wall && pull == ledges->wall_top ? wall : 0);
    return (struct arc_vec2){0, pull};
}
