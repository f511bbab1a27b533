/* Runs a game's jump script and an engine's integrator, one frame at a time. */
#include "core/engine/stepper.h"

#include "core/base/numeric.h"

struct arc_stepper arc_stepper_start(const struct arc_integrator *integrator,
                                     const struct arc_jump_rules *rules) {
    struct arc_stepper stepper = {.integrator = integrator};
    arc_jumper_start(&stepper.jumper, rules);
    return stepper;
}

/* Does what the game's script does before the engine steps. Returns the frame's gravity. */
static double run_script(struct arc_stepper *stepper) {
    struct arc_jumper *jumper = &stepper->jumper;
    const struct arc_jump_rules *rules = jumper->rules;
    for (double time; isfinite(time = arc_jumper_next_time(jumper)) &&
                      arc_integrator_frame(stepper->integrator, time) <= (double)stepper->frame;)
        arc_jumper_apply_next(jumper);
    const struct arc_move_phase *phases = arc_jumper_phases(jumper);
    if (jumper->holding)
        jumper->vy = jumper->hold_speed;
    if (stepper->limits_fall_first)
        jumper->vy = arc_max(jumper->vy, -arc_max_fall_speed(phases));

    if (rules->air_control.acceleration > 0) {
        double max_change = rules->air_control.acceleration / stepper->integrator->fps;
        jumper->vx = arc_clamp(jumper->target_vx, jumper->vx - max_change, jumper->vx + max_change);
    }

    stepper->script_vy = jumper->vy;
    stepper->phase = arc_script_phase(phases, jumper->vy, rules->rise.initial_velocity);
    return jumper->holding ? 0 : phases[stepper->phase].gravity;
}

void arc_stepper_step(struct arc_stepper *stepper) {
    struct arc_jumper *jumper = &stepper->jumper;
    double gravity = run_script(stepper);
    double max_fall_speed =
        stepper->limits_fall_first ? INFINITY : arc_max_fall_speed(arc_jumper_phases(jumper));
    struct arc_vec2 velocity = {jumper->vx, jumper->vy};
    double top_speed = arc_integrator_step(stepper->integrator, gravity, max_fall_speed,
                                           &stepper->position, &velocity);
    stepper->top_speed = arc_max(stepper->top_speed, top_speed);
    jumper->vx = velocity.x;
    jumper->vy = velocity.y;
    stepper->frame++;
}

bool arc_stepper_has_landed(const struct arc_stepper *stepper, double previous_y, double height) {
    const struct arc_jump_rules *rules = stepper->jumper.rules;
    double tolerance = ARC_HEIGHT_TOLERANCE * height;
    double ground = rules->landing_height + tolerance;
    /* A fall that began under the landing height goes on while an event may still lift it. */
    bool is_last_fall =
        previous_y >= ground - 2 * tolerance || stepper->jumper.events_done == rules->event_count;
    return stepper->position.y < previous_y && stepper->position.y <= ground && is_last_fall;
}

struct arc_state arc_stepper_landing(const struct arc_stepper *stepper, struct arc_vec2 before) {
    struct arc_state state = arc_stepper_state(stepper);
    double ground = stepper->jumper.rules->landing_height;
    if (before.y < ground || state.y >= ground)
        return state;
    double fraction_below = (ground - state.y) / (before.y - state.y);
    state.t -= fraction_below / stepper->integrator->fps;
    state.x -= fraction_below * (state.x - before.x);
    state.y = ground;
    return state;
}
