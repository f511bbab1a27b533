/* Applies the inputs of a jump to its state: the end of a hold, the release and the events. */
#include "core/jump/jumper.h"

void arc_jumper_start(struct arc_jumper *jumper, const struct arc_jump_rules *rules) {
    struct arc_move *move = &jumper->move;
    arc_move_make_jump(move, rules);
    jumper->rules = rules;
    jumper->vx = rules->horizontal_speed;
    jumper->vy = jumper->hold_speed = move->launch_speed;
    jumper->target_vx = rules->air_control.max_speed;
    jumper->hold_end = move->hold_time;
    jumper->holding = move->hold_time > 0;
    jumper->released = jumper->release_done = false;
    jumper->pressed_again = jumper->event_was_capped = false;
    jumper->events_done = 0;
}

double arc_jumper_next_time(const struct arc_jumper *jumper) {
    const struct arc_jump_rules *rules = jumper->rules;
    double time = jumper->holding ? jumper->hold_end : INFINITY;
    if (!jumper->release_done)
        time = arc_min(time, rules->release.time);
    if (jumper->events_done < rules->event_count)
        time = arc_min(time, rules->events[jumper->events_done].time);
    return time;
}

/* Lets go of the button, which ends the hold. If the button was down, `cut` shortens the rise. */
static void release(struct arc_jumper *jumper, const struct arc_release *cut) {
    jumper->holding = false;
    if (jumper->released)
        return;
    jumper->released = true;
    arc_move_set_cut(&jumper->move, cut);
    jumper->vy = arc_move_cut(&jumper->move, jumper->vy);
}

/* Applies an event that sets the vertical velocity. A press starts a new jump. Without one the body
 * stays in its move, except that a jump which was let go and has peaked is over. */
static void launch(struct arc_jumper *jumper, const struct arc_event *event) {
    const struct arc_jump_rules *rules = jumper->rules;
    if (event->press) {
        arc_move_make_jump(&jumper->move, rules);
        jumper->pressed_again = true;
        jumper->released = false;
    } else if (jumper->released && jumper->vy <= 0) {
        arc_move_make_fall(&jumper->move, rules);
    }

    const struct arc_move_phase *phases = arc_jumper_phases(jumper);
    jumper->holding = false;
    if (arc_given(event->height)) {
        jumper->vy = arc_rise_speed(event->height, phases[ARC_RISING].gravity, 0,
                                    jumper->released ? ARC_NO_HANG : rules->hang);
    } else {
        jumper->vy = arc_max(event->velocity, -arc_max_fall_speed(phases));
        jumper->event_was_capped |= jumper->vy != event->velocity;
        jumper->holding = event->hold_time > 0;
        jumper->hold_speed = jumper->vy;
        jumper->hold_end = event->time + event->hold_time;
    }
}

static void apply_event(struct arc_jumper *jumper, const struct arc_event *event) {
    jumper->vx = arc_or(event->horizontal_speed, jumper->vx);
    jumper->target_vx = arc_or(event->steer, jumper->target_vx);
    if (jumper->vy > event->cut) {
        jumper->vy = event->cut;
        jumper->holding = false;
    }
    /* An event's `cut` also lets go of a second press. It takes the place of the jump's own cut. */
    if (jumper->pressed_again && arc_given(event->cut) && !jumper->released) {
        arc_move_make_fall(&jumper->move, jumper->rules);
        jumper->released = true;
    }
    if (event->release)
        release(jumper, event->own_cut ? event->own_cut : &jumper->rules->release);
    if (arc_given(event->velocity) || arc_given(event->height))
        launch(jumper, event);
}

const struct arc_event *arc_jumper_apply_next(struct arc_jumper *jumper) {
    const struct arc_jump_rules *rules = jumper->rules;
    double time = arc_jumper_next_time(jumper);
    if (jumper->holding && jumper->hold_end == time) {
        jumper->holding = false;
        return NULL;
    }
    if (!jumper->release_done && rules->release.time == time) {
        jumper->release_done = true;
        release(jumper, &rules->release);
        return NULL;
    }
    const struct arc_event *event = &rules->events[jumper->events_done++];
    apply_event(jumper, event);
    return event;
}
