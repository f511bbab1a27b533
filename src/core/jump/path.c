/* Plans each segment of a jump's exact path, and has the mover run it. */
#include "core/jump/path.h"

#include "core/collision/mover.h"

/* Applies every input whose time has come, and records the state after each event. */
static void apply_due_inputs(struct arc_jump_path *path, struct arc_state now) {
    struct arc_jumper *jumper = &path->jumper;
    while (arc_jumper_next_time(jumper) <= now.t * (1 + ARC_ROUNDING)) {
        if (arc_jumper_apply_next(jumper) && path->event_states)
            path->event_states[jumper->events_done - 1] =
                (struct arc_state){now.t, now.x, now.y, jumper->vx, jumper->vy};
    }
}

/* Gives the segment the gravity of the phase that the body is in, and records when that phase
 * ends. */
static void plan_vertical(const struct arc_jumper *jumper, struct arc_planned_segment *planned) {
    static const enum arc_phase segment_phases[ARC_PHASE_COUNT] = {ARC_RISE, ARC_HANG, ARC_HANG,
                                                                   ARC_FALL, ARC_TERMINAL};
    const struct arc_move_phase *phases = arc_jumper_phases(jumper);
    enum arc_phase_index index = arc_phase_at(phases, jumper->vy);
    planned->segment.phase = jumper->holding ? ARC_HOLD : segment_phases[index];
    if (jumper->holding || index == ARC_AT_TERMINAL_VELOCITY)
        return;
    planned->segment.ay = -phases[index].gravity;
    planned->vy.value = phases[index].end_speed;
    planned->vy.after = (planned->vy.value - jumper->vy) / planned->segment.ay;
}

/* Gives the segment the acceleration of air control, and records when the target speed is
 * reached. */
static void plan_horizontal(const struct arc_jumper *jumper, struct arc_planned_segment *planned) {
    const struct arc_air_control *control = &jumper->rules->air_control;
    double speed_change = jumper->target_vx - jumper->vx;
    if (control->acceleration == 0 || speed_change == 0)
        return;
    planned->segment.ax = copysign(control->acceleration, speed_change);
    planned->vx = (struct arc_target_speed){speed_change / planned->segment.ax, jumper->target_vx};
}

/* Plans the segment that starts at `now` and lasts until the next change. The members are set one
 * by one, which is faster than clearing the struct and then copying it. */
static void plan_segment(struct arc_jumper *jumper, struct arc_state now,
                         struct arc_planned_segment *planned) {
    planned->segment.rebounds = false;
    planned->segment.start = (struct arc_state){now.t, now.x, now.y, jumper->vx, jumper->vy};
    planned->segment.ax = planned->segment.ay = 0;
    planned->vx = planned->vy = (struct arc_target_speed){INFINITY, 0};
    planned->apex = jumper->rules->rise.height;
    plan_vertical(jumper, planned);
    plan_horizontal(jumper, planned);
    planned->segment.duration = arc_min(arc_min(planned->vy.after, planned->vx.after),
                                        arc_jumper_next_time(jumper) - now.t);
}

bool arc_jump_path_run(struct arc_jump_path *path, struct arc_problem *problem) {
    struct arc_jumper *jumper = &path->jumper;
    double ground = jumper->rules->landing_height;
    struct arc_mover mover;
    arc_mover_start(
        &mover, path->scene, ARC_CHARACTER_POLICY,
        (struct arc_state){path->start_time, path->start.x, path->start.y, jumper->vx, jumper->vy},
        path->scene ? arc_scene_bottom(path->scene, ground) : ground, path->flight);
    path->duration = ARC_ABSENT;
    double grab_time =
        path->scene && jumper->rules->grab_time > 0 ? jumper->rules->grab_time : INFINITY;
    while (!mover.finished) {
        if (mover.now.t >= grab_time * (1 - ARC_ROUNDING)) {
            path->flight->outcome = ARC_GRABBED;
            break;
        }
        apply_due_inputs(path, mover.now);
        struct arc_planned_segment planned;
        plan_segment(jumper, mover.now, &planned);
        planned.segment.duration = arc_min(planned.segment.duration, grab_time - mover.now.t);
        if (!arc_budget_spend_steps(path->budget, 1, problem) ||
            !arc_mover_run(&mover, &planned, problem))
            return false;
        jumper->vx = mover.velocity.x;
        jumper->vy = mover.velocity.y;
        jumper->holding &= !mover.bumped;
    }
    path->top = mover.top;
    if (!mover.endless)
        path->duration = mover.now.t;
    return true;
}
