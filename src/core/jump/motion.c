#include "core/jump/motion.h"

double arc_jumper_next_time(const struct arc_jumper *jumper) {
    const struct arc_motion *motion = jumper->motion;
    double time = jumper->holding ? jumper->hold_end : INFINITY;
    if (!jumper->release_done)
        time = arc_min(time, motion->release.time);
    if (jumper->events_done < motion->event_count)
        time = arc_min(time, motion->events[jumper->events_done].time);
    return time;
}

static void release(struct arc_jumper *jumper, const struct arc_release *cut) {
    bool was_held = !jumper->released;
    jumper->released = true;
    jumper->holding = false;
    if (jumper->vy <= 0 || !was_held)
        return;
    jumper->vy =
        arc_min(jumper->vy * arc_or(cut->velocity_multiplier, 1), arc_or(cut->max_speed, INFINITY));
    jumper->cut_gravity = arc_or(cut->gravity_multiplier, 1);
}

static void apply_event(struct arc_jumper *jumper, const struct arc_event *event) {
    const struct arc_motion *motion = jumper->motion;
    jumper->vx = arc_or(event->horizontal_speed, jumper->vx);
    jumper->stick = arc_or(event->steer, jumper->stick);
    if (jumper->vy > event->cut) {
        jumper->vy = event->cut;
        jumper->holding = false;
    }
    jumper->released |= jumper->pressed_again && arc_given(event->cut);
    if (event->release)
        release(jumper, event->own_cut ? event->own_cut : &motion->release);
    if (!arc_given(event->velocity) && !arc_given(event->height))
        return;

    jumper->holding = false;
    jumper->pressed_again |= event->press;
    jumper->released &= !event->press;
    if (jumper->vy <= 0 || event->press)
        jumper->cut_gravity = 1;
    if (arc_given(event->height)) {
        jumper->vy = arc_rise_speed(event->height, motion->rise.gravity * jumper->cut_gravity, 0,
                                    jumper->released ? ARC_NO_HANG : motion->hang);
    } else {
        jumper->vy = arc_max(event->velocity, -motion->max_fall_speed);
        jumper->event_was_capped |= jumper->vy != event->velocity;
        jumper->holding = event->hold_time > 0 && jumper->vy > 0;
        jumper->hold_speed = jumper->vy;
        jumper->hold_end = event->time + event->hold_time;
    }
}

const struct arc_event *arc_jumper_apply_next(struct arc_jumper *jumper) {
    const struct arc_motion *motion = jumper->motion;
    double time = arc_jumper_next_time(jumper);
    if (jumper->holding && jumper->hold_end == time) {
        jumper->holding = false;
        return NULL;
    }
    if (!jumper->release_done && motion->release.time == time) {
        jumper->release_done = true;
        release(jumper, &motion->release);
        return NULL;
    }
    const struct arc_event *event = &motion->events[jumper->events_done++];
    apply_event(jumper, event);
    return event;
}

double arc_jumper_gravity(struct arc_jumper *jumper, bool rising, bool hanging) {
    const struct arc_motion *motion = jumper->motion;
    if (jumper->holding)
        return 0;
    if (!rising)
        jumper->cut_gravity = 1;
    return motion->rise.gravity * (rising ? jumper->cut_gravity : motion->fall_multiplier) *
           (hanging ? motion->hang.gravity_multiplier : 1);
}
