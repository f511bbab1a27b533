#include "core/jump/path.h"

#include "core/collision/mover.h"

static void apply_due_inputs(struct arc_path *path, struct arc_state now) {
    struct arc_jumper *jumper = &path->jumper;
    while (arc_jumper_next_time(jumper) <= now.t * (1 + ARC_ROUNDING)) {
        if (arc_jumper_apply_next(jumper) && path->event_states)
            path->event_states[jumper->events_done - 1] =
                (struct arc_state){now.t, now.x, now.y, jumper->vx, jumper->vy};
    }
}

static void plan_vertical(struct arc_jumper *jumper, struct arc_leg *leg) {
    double max_fall_speed = jumper->motion->max_fall_speed;
    double hang_speed = arc_jumper_hang_speed(jumper);
    bool rising = jumper->vy > 0;
    bool hanging = rising ? jumper->vy <= hang_speed : -jumper->vy < hang_speed;
    if (jumper->holding || -jumper->vy >= max_fall_speed) {
        leg->segment.phase = jumper->holding ? ARC_HOLD : ARC_TERMINAL;
        return;
    }
    leg->segment.phase = hanging ? ARC_HANG : rising ? ARC_RISE : ARC_FALL;
    leg->segment.ay = -arc_jumper_gravity(jumper, rising, hanging);
    if (rising)
        leg->vy.value = hanging ? 0 : hang_speed;
    else
        leg->vy.value = -arc_min(hanging ? hang_speed : INFINITY, max_fall_speed);
    leg->vy.after = (leg->vy.value - jumper->vy) / leg->segment.ay;
}

static void plan_horizontal(const struct arc_jumper *jumper, struct arc_leg *leg) {
    const struct arc_air_control *control = &jumper->motion->air_control;
    double lacking = jumper->stick - jumper->vx;
    if (control->acceleration == 0 || lacking == 0)
        return;
    leg->segment.ax = copysign(control->acceleration, lacking);
    leg->vx = (struct arc_goal){lacking / leg->segment.ax, jumper->stick};
}

/* Member by member, which is quicker than clearing the leg and then copying it. */
static void plan(struct arc_jumper *jumper, struct arc_state now, struct arc_leg *leg) {
    leg->segment.rebounds = false;
    leg->segment.start = (struct arc_state){now.t, now.x, now.y, jumper->vx, jumper->vy};
    leg->segment.ax = leg->segment.ay = 0;
    leg->vx = leg->vy = (struct arc_goal){INFINITY, 0};
    leg->apex = jumper->motion->rise.height;
    plan_vertical(jumper, leg);
    plan_horizontal(jumper, leg);
    leg->segment.duration =
        arc_min(arc_min(leg->vy.after, leg->vx.after), arc_jumper_next_time(jumper) - now.t);
}

bool arc_path_run(struct arc_path *path, struct arc_problem *problem) {
    struct arc_jumper *jumper = &path->jumper;
    double ground = jumper->motion->landing_height;
    struct arc_mover mover;
    arc_mover_start(
        &mover, path->scene, ARC_WALKER,
        (struct arc_state){path->start_time, path->start.x, path->start.y, jumper->vx, jumper->vy},
        path->scene ? arc_scene_bottom(path->scene, ground) : ground, path->flight);
    path->duration = ARC_ABSENT;
    double grab =
        path->scene && jumper->motion->grab_time > 0 ? jumper->motion->grab_time : INFINITY;
    while (!mover.finished) {
        if (mover.now.t >= grab * (1 - ARC_ROUNDING)) {
            path->flight->outcome = ARC_GRABBED;
            break;
        }
        apply_due_inputs(path, mover.now);
        struct arc_leg leg;
        plan(jumper, mover.now, &leg);
        leg.segment.duration = arc_min(leg.segment.duration, grab - mover.now.t);
        if (!arc_budget_spend_steps(path->budget, 1, problem) ||
            !arc_mover_run(&mover, &leg, problem))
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
