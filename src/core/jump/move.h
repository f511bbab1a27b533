/* A move is one row of a character's table: something that the character can do, such as a jump.
 *
 * It says where the move can start, which button starts it, how fast it launches the body, and
 * which phases of constant acceleration follow. This is the only place in the C code that knows how
 * holds, hangs, cuts and fall speeds fit together. Four readers take the body through the phases:
 *
 *   - the exact path of /jump (jump/path.h);
 *   - the engine stepper (engine/stepper.h);
 *   - the frame simulator (play/motor.h);
 *   - the sweep of /reach, by way of arc_move_trace below.
 *
 * Speeds are positive upward, and gravity is a positive number. */
#ifndef ARC_CORE_JUMP_MOVE_H
#define ARC_CORE_JUMP_MOVE_H

#include "core/jump/rules.h"
#include "core/trajectory/trajectory.h"

#include <stdint.h>

/* Where the body must be for a move to start. A move may combine several of these bits. */
enum arc_move_origin {
    ARC_FROM_FLOOR = 1, /* This includes coyote time. */
    ARC_FROM_LADDER = 2,
    ARC_FROM_AIR = 4,  /* Such a move can be used once between two landings. */
    ARC_FROM_WALL = 8, /* in the air, past coyote time, and touching a wall */
};

enum arc_button { ARC_NO_BUTTON, ARC_JUMP_BUTTON };

/* The phases of a flight, in the order in which the upward speed drops through them. */
enum arc_phase_index {
    ARC_RISING,
    ARC_HANGING_UP,
    ARC_HANGING_DOWN,
    ARC_FALLING,
    ARC_AT_TERMINAL_VELOCITY,
    ARC_PHASE_COUNT,
};

/* A stretch of constant gravity, which lasts until the upward speed has dropped to `end_speed`. A
 * phase that a move does not use has the same end speed as the one before it. */
struct arc_move_phase {
    double gravity, end_speed;
};

struct arc_move {
    /* The name of the event that /play reports when the move starts. It is NULL in the row of a
     * move that the character does not have. */
    const char *name;
    unsigned origins; /* bits of enum arc_move_origin */
    enum arc_button button;
    double launch_speed;
    double hold_time; /* While the button is down, the launch speed is kept for this long. */
    struct arc_move_phase held[ARC_PHASE_COUNT];     /* while the button is down */
    struct arc_move_phase released[ARC_PHASE_COUNT]; /* after it has been let go */
    /* When the button is let go, an upward speed is multiplied by the first of these and limited to
     * the second. */
    double cut_factor, cut_max_speed;
};

/* Makes `move` the fall, which no button starts. A body is in this move when it has walked off an
 * edge or has been launched by a spring. */
void arc_move_make_fall(struct arc_move *move, const struct arc_jump_rules *rules);

/* Makes `move` the jump from a floor or a ladder. */
void arc_move_make_jump(struct arc_move *move, const struct arc_jump_rules *rules);

/* Makes `move` an air jump. It has no hold, and hangs and is cut as the first jump is. */
void arc_move_make_air_jump(struct arc_move *move, const struct arc_jump_rules *rules,
                            double launch_speed);

/* Makes `move` a wall jump, which is an air jump but for where it starts. */
void arc_move_make_wall_jump(struct arc_move *move, const struct arc_jump_rules *rules,
                             double launch_speed);

/* Replaces what letting go of the button does to a move. The cut's time is not used. */
void arc_move_set_cut(struct arc_move *move, const struct arc_release *cut);

/* Returns the upward speed just after the button is let go at `speed`. */
static inline double arc_move_cut(const struct arc_move *move, double speed) {
    return speed > 0 ? arc_min(speed * move->cut_factor, move->cut_max_speed) : speed;
}

/* Returns the phases that apply to the present state of the button. */
static inline const struct arc_move_phase *arc_move_phases(const struct arc_move *move,
                                                           bool is_held) {
    return is_held ? move->held : move->released;
}

/* Returns the phase that a body with this upward speed is in. */
static inline enum arc_phase_index arc_phase_at(const struct arc_move_phase *phases, double speed) {
    enum arc_phase_index index = ARC_RISING;
    while (index < ARC_AT_TERMINAL_VELOCITY && speed <= phases[index].end_speed)
        index++;
    return index;
}

/* Returns the fastest that a body may fall, which is infinite if there is no limit. */
static inline double arc_max_fall_speed(const struct arc_move_phase *phases) {
    return -phases[ARC_FALLING].end_speed;
}

/* Height as a function of time, from the start of a move onward without end. */
struct arc_height_curve {
    /* Parabolas, each given by its state at its start. The last one never ends. */
    struct arc_height_segment {
        double t, y, vy, gravity;
    } segments[8];
    uint8_t apex; /* the index of the first segment that does not rise */
    uint8_t count;
};

/* Follows a move that starts at height `y` with the upward `speed`. The button is let go after
 * `release_time` seconds, which must be no later than the apex, or infinite if it stays down. */
void arc_move_trace(const struct arc_move *move, double y, double speed, double release_time,
                    struct arc_height_curve *curve);

/* Returns when to let go of the button for the move to rise by `height` from its launch. That
 * height must be between those of a tap and of the held move. */
double arc_move_release_time_for(const struct arc_move *move, double height);

/* Returns the greatest height of the curve. */
static inline double arc_height_curve_peak(const struct arc_height_curve *curve) {
    return curve->segments[curve->apex].y;
}

/* Returns the time at which the curve has its greatest height. */
static inline double arc_height_curve_apex_time(const struct arc_height_curve *curve) {
    return curve->segments[curve->apex].t;
}

/* Returns the height at `time`. */
double arc_height_curve_at(const struct arc_height_curve *curve, double time);

/* Returns when the curve passes the height `y` while rising, or while falling. For a height that it
 * does not pass in that direction, this is the time at which it is nearest. */
static inline double arc_height_curve_time_to(const struct arc_height_curve *curve, double y,
                                              bool rising) {
    if (y >= arc_height_curve_peak(curve))
        return arc_height_curve_apex_time(curve);
    const struct arc_height_segment *segment = &curve->segments[rising ? 0 : curve->apex];
    const struct arc_height_segment *last =
        &curve->segments[rising ? curve->apex : curve->count] - 1;
    if (rising && y <= segment->y)
        return 0;
    while (segment < last && (rising ? segment[1].y <= y : segment[1].y >= y))
        segment++;
    double climb = y - segment->y;
    double speed = sqrt(arc_max(0, segment->vy * segment->vy - 2 * segment->gravity * climb));
    return climb == 0 ? segment->t : segment->t + 2 * fabs(climb) / (fabs(segment->vy) + speed);
}

#endif
