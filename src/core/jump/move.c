/* Builds the moves of a character, and follows a move through its phases. */
#include "core/jump/move.h"

/* Fills in the five phases of a flight under the jump's gravity, with or without an apex hang. */
static inline void set_phases(struct arc_move_phase *phases, const struct arc_jump_rules *rules,
                              struct arc_hang hang) {
    double gravity = rules->rise.gravity;
    double fall_gravity = gravity * rules->fall_multiplier;
    double max_fall_speed = rules->max_fall_speed;
    phases[ARC_RISING] = (struct arc_move_phase){gravity, hang.speed};
    phases[ARC_HANGING_UP] = (struct arc_move_phase){gravity * hang.gravity_multiplier, 0};
    phases[ARC_HANGING_DOWN] = (struct arc_move_phase){fall_gravity * hang.gravity_multiplier,
                                                       -arc_min(hang.speed, max_fall_speed)};
    phases[ARC_FALLING] = (struct arc_move_phase){fall_gravity, -max_fall_speed};
    phases[ARC_AT_TERMINAL_VELOCITY] = (struct arc_move_phase){0, -INFINITY};
}

void arc_move_make_fall(struct arc_move *move, const struct arc_jump_rules *rules) {
    *move = (struct arc_move){.name = "fall", .cut_factor = 1, .cut_max_speed = INFINITY};
    set_phases(move->held, rules, ARC_NO_HANG);
    set_phases(move->released, rules, ARC_NO_HANG);
}

void arc_move_make_jump(struct arc_move *move, const struct arc_jump_rules *rules) {
    move->name = "jump";
    move->origins = ARC_FROM_FLOOR | ARC_FROM_LADDER;
    move->button = ARC_JUMP_BUTTON;
    move->launch_speed = rules->rise.initial_velocity;
    move->hold_time = rules->hold_time;
    set_phases(move->held, rules, rules->hang);
    set_phases(move->released, rules, ARC_NO_HANG);
    arc_move_set_cut(move, &rules->release);
}

void arc_move_make_air_jump(struct arc_move *move, const struct arc_jump_rules *rules,
                            double launch_speed) {
    arc_move_make_jump(move, rules);
    move->name = "air_jump";
    move->origins = ARC_FROM_AIR;
    move->launch_speed = launch_speed;
    move->hold_time = 0;
}

void arc_move_make_wall_jump(struct arc_move *move, const struct arc_jump_rules *rules,
                             double launch_speed) {
    arc_move_make_air_jump(move, rules, launch_speed);
    move->name = "wall_jump";
    move->origins = ARC_FROM_WALL;
}

void arc_move_set_cut(struct arc_move *move, const struct arc_release *cut) {
    move->cut_factor = arc_or(cut->velocity_multiplier, 1);
    move->cut_max_speed = arc_or(cut->max_speed, INFINITY);
    move->released[ARC_RISING].gravity =
        move->held[ARC_RISING].gravity * arc_or(cut->gravity_multiplier, 1);
}

/* Appends a segment that follows `phase` from the state `now`, until the phase ends or the time
 * `until` comes, and advances `now` to its end. Appends nothing if either has happened already. */
static void append_phase(struct arc_height_curve *curve, struct arc_height_segment *now,
                         struct arc_move_phase phase, double until) {
    if (now->vy <= phase.end_speed || now->t >= until)
        return;
    now->gravity = phase.gravity;
    curve->segments[curve->count++] = *now;
    double needed = (now->vy - phase.end_speed) / phase.gravity;
    double time = arc_min(needed, until - now->t);
    if (isinf(time)) {
        now->t = INFINITY;
        return;
    }
    now->y += (now->vy - phase.gravity * time / 2) * time;
    now->vy = time == needed ? phase.end_speed : now->vy - phase.gravity * time;
    now->t = time == needed ? now->t + time : until;
}

void arc_move_trace(const struct arc_move *move, double y, double speed, double release_time,
                    struct arc_height_curve *curve) {
    struct arc_height_segment now = {0, y, speed, 0};
    curve->count = 0;
    append_phase(curve, &now, (struct arc_move_phase){0, 0},
                 arc_min(move->hold_time, release_time));
    for (int i = ARC_RISING; i <= ARC_HANGING_UP; i++)
        append_phase(curve, &now, move->held[i], release_time);
    now.vy = arc_move_cut(move, now.vy);
    for (int i = ARC_RISING; i <= ARC_HANGING_UP; i++)
        append_phase(curve, &now, move->released[i], INFINITY);

    curve->apex = curve->count;
    const struct arc_move_phase *phases = arc_move_phases(move, isinf(release_time));
    for (int i = ARC_HANGING_DOWN; i < ARC_PHASE_COUNT; i++)
        append_phase(curve, &now, phases[i], INFINITY);
}

double arc_height_curve_at(const struct arc_height_curve *curve, double time) {
    const struct arc_height_segment *segment = curve->segments;
    while (segment + 1 < curve->segments + curve->count && segment[1].t <= time)
        segment++;
    return arc_position_after(segment->y, segment->vy, -segment->gravity, time - segment->t);
}

struct release_search {
    const struct arc_move *move;
    double height;
};

/* Returns how far above the wanted height the move peaks if the button is let go at this time. A
 * peak that is just under the height counts as 0, so that the root finder stops early. */
static double overshoot(double release_time, void *context) {
    const struct release_search *search = context;
    struct arc_height_curve curve;
    arc_move_trace(search->move, 0, search->move->launch_speed, release_time, &curve);
    double excess = arc_height_curve_peak(&curve) - search->height;
    return excess <= 0 && excess > -ARC_MARGIN * search->height ? 0 : excess;
}

double arc_move_release_time_for(const struct arc_move *move, double height) {
    struct arc_height_curve held;
    arc_move_trace(move, 0, move->launch_speed, INFINITY, &held);
    return arc_root_between(overshoot, &(struct release_search){move, height}, 0,
                            arc_height_curve_apex_time(&held));
}
