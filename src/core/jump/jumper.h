/* The state of a body during one jump of /jump, whose inputs are a list of timed events.
 *
 * The jumper knows which move the body is in and whether the button is down, and applies each input
 * when it is told to. It does not move the body. The exact path (path.h) and the engine stepper
 * (engine/stepper.h) do that, each in its own way. */
#ifndef ARC_CORE_JUMP_JUMPER_H
#define ARC_CORE_JUMP_JUMPER_H

#include "core/jump/move.h"

struct arc_jumper {
    const struct arc_jump_rules *rules;
    struct arc_move move; /* the move that the body is in */
    double vx, vy;
    double target_vx;            /* Air control accelerates toward this. */
    double hold_speed, hold_end; /* While `holding`, vy is kept at this speed until this time. */
    bool holding;
    bool released;      /* The button is up. */
    bool release_done;  /* The time of `rules->release` has come. A new press does not undo this. */
    bool pressed_again; /* An event has pressed the button. */
    bool event_was_capped; /* An event asked for a fall that is faster than max_fall_speed. */
    size_t events_done;
};

/* Puts the jumper at the moment of take-off. The rules are borrowed. */
void arc_jumper_start(struct arc_jumper *jumper, const struct arc_jump_rules *rules);

/* Returns the time of the next input, which is the end of a hold, the release or an event. It is
 * infinite if no input is left. */
double arc_jumper_next_time(const struct arc_jumper *jumper);

/* Applies the next input. Returns it if it is an event, and otherwise NULL. */
const struct arc_event *arc_jumper_apply_next(struct arc_jumper *jumper);

/* Returns the phases that the body follows until the next input, unless it is holding. */
static inline const struct arc_move_phase *arc_jumper_phases(const struct arc_jumper *jumper) {
    return arc_move_phases(&jumper->move, !jumper->released);
}

#endif
