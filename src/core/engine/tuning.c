/* The steps of a tuning, in the order in which they run: the fall, the peaks, the horizontal speeds
 * and the thresholds. tune_all, near the end, calls them. */
#include "core/engine/tuning.h"

#include "core/jump/path.h"

#include <stdlib.h>

/* The greatest factor by which the tuned fall gravity, or the tuned air control, may differ from
 * the textbook value in either direction. */
enum { MAX_FACTOR = 16 };

/* The error in a peak that is ignored, relative to the jump's height. An error this small is lost
 * in an engine's single precision. */
#define PEAK_TOLERANCE 1e-5

/* How far a threshold is kept from the speed of any frame, relative to the launch speed. It is far
 * more than the error that single precision accumulates in a jump. */
#define THRESHOLD_MARGIN 2e-4

/* The working state that all the steps of a tuning use. */
struct jump_tuner {
    struct arc_integrator uncapped;     /* the engine without its speed cap */
    const struct arc_jump_rules *exact; /* the textbook rules */
    struct arc_trajectory curve;        /* the exact path under those rules, without a level */
    struct arc_jump_rules *tuned;       /* the rules that are being adjusted */
    struct arc_event *events;           /* the events of `tuned`, writable */
    struct arc_release *cuts; /* one for each event, used by those that let go of the button */
    struct arc_budget *budget;
    struct arc_problem *problem;
    bool failed; /* The budget or memory ran out, or the request was cancelled. See `problem`. */
};

/* Returns a stepper at take-off that limits the fall speed as a game's script does. */
static inline struct arc_stepper start_stepper(const struct jump_tuner *tuner,
                                               const struct arc_jump_rules *rules) {
    struct arc_stepper stepper = arc_stepper_start(&tuner->uncapped, rules);
    stepper.limits_fall_first = true;
    return stepper;
}

/* Steps one frame and charges the budget. Returns false, without stepping, after a failure. */
static inline bool step_within_budget(struct jump_tuner *tuner, struct arc_stepper *stepper) {
    tuner->failed = tuner->failed || !arc_budget_spend_steps(tuner->budget, 1, tuner->problem);
    if (!tuner->failed)
        arc_stepper_step(stepper);
    return !tuner->failed;
}

/* Returns the state of the exact curve at `time`, before any input at that time. `segment` is a
 * cursor that starts at 0, so the times of successive calls must not decrease. */
static inline struct arc_state exact_state_at(const struct jump_tuner *tuner, double time,
                                              size_t *segment) {
    const struct arc_segment *segments = tuner->curve.segments;
    while (*segment + 1 < tuner->curve.count &&
           segments[*segment + 1].start.t < time * (1 - ARC_ROUNDING))
        ++*segment;
    return arc_segment_at(&segments[*segment], time - segments[*segment].start.t);
}

/* Returns how far a body falls in one frame that starts at the downward `speed`. */
static double fall_in_one_frame(const struct jump_tuner *tuner, double speed, double gravity) {
    struct arc_jump_rules plain = arc_jump_rules_plain((struct arc_vec2){0, -speed}, gravity);
    struct arc_stepper stepper = arc_stepper_start(&tuner->uncapped, &plain);
    arc_stepper_step(&stepper);
    return -stepper.position.y;
}

/* Sets the fall multiplier of `rules`, and the fall speed limit that goes with it. A script applies
 * the limit before the engine adds gravity. So the limit is the speed from which a frame, with that
 * gravity, falls as far as it would at the exact max_fall_speed. */
static void set_fall(struct jump_tuner *tuner, struct arc_jump_rules *rules, double multiplier) {
    double limit = tuner->exact->max_fall_speed;
    rules->fall_multiplier = multiplier;
    if (isinf(limit))
        return;
    double by_gravity = fall_in_one_frame(tuner, 0, rules->rise.gravity * multiplier);
    double distance = limit / tuner->uncapped.fps - by_gravity;
    rules->max_fall_speed =
        arc_min(arc_max(0, distance / fall_in_one_frame(tuner, 1, 0)), ARC_MAX_MAGNITUDE);
}

/* Steps until `frame` or the landing, whichever comes first, and returns the state there. A failure
 * counts as a landing. */
static struct arc_state run_until(struct jump_tuner *tuner, struct arc_stepper *stepper,
                                  double frame, bool *has_landed) {
    *has_landed = false;
    while ((double)stepper->frame < frame) {
        struct arc_vec2 before = stepper->position;
        *has_landed = !step_within_budget(tuner, stepper) ||
                      arc_stepper_has_landed(stepper, before.y, tuner->exact->rise.height);
        if (*has_landed)
            return arc_stepper_landing(stepper, before);
    }
    return arc_stepper_state(stepper);
}

/* Returns how many frames too late the full jump is back at its take-off height with this fall
 * multiplier. The result is negative if it is early. */
static double landing_delay(double multiplier, void *context) {
    struct jump_tuner *tuner = context;
    const struct arc_jump_rules *exact = tuner->exact;
    const struct arc_rise *rise = &exact->rise;
    double fps = tuner->uncapped.fps;
    double air_time =
        rise->apex_time + arc_fall_time(rise->height, rise->gravity * exact->fall_multiplier,
                                        exact->max_fall_speed, exact->hang);
    struct arc_jump_rules full = *tuner->tuned;
    full.release.time = INFINITY;
    full.event_count = 0;
    full.landing_height = 0;
    set_fall(tuner, &full, multiplier);
    struct arc_stepper stepper = start_stepper(tuner, &full);
    bool has_landed = false;
    return (run_until(tuner, &stepper, 2 * air_time * fps + 2, &has_landed).t - air_time) * fps;
}

/* Adjusts the fall gravity if the full jump would land more than half a frame early or late. A jump
 * that has no fall gravity of its own is not given one, so that it still needs no script. */
static void tune_fall(struct jump_tuner *tuner) {
    double multiplier = tuner->exact->fall_multiplier;
    double low = multiplier / MAX_FACTOR;
    double high = multiplier * MAX_FACTOR;
    if (multiplier != 1 && tuner->exact->rise.height > 0 &&
        fabs(landing_delay(multiplier, tuner)) > 0.5 && landing_delay(low, tuner) > 0 &&
        landing_delay(high, tuner) < 0)
        multiplier = arc_root_between(landing_delay, tuner, low, high);
    set_fall(tuner, tuner->tuned, multiplier);
}

/* The search for the constant with which the rise after one input peaks at the right height. */
struct peak_search {
    struct jump_tuner *tuner;
    struct arc_stepper start; /* the stepper on the input's frame, before the input is applied */
    bool has_release;         /* The jump's own release is this input or an earlier one. */
    size_t event_count;       /* the number of events up to and including this input */
    double peak;              /* the height at which the exact rise peaks */
    double *constant;         /* the constant to adjust, or NULL if there is none */
    bool is_inverse; /* A greater constant lowers the peak, so the search is over its reciprocal. */
    double max;      /* the upper bound on the constant, or on its reciprocal */
};

/* Steps the rise as if no later input came, and returns how far above the wanted height it peaks. A
 * rise that goes far too high is not followed to its end. */
static double overshoot(struct peak_search *search) {
    struct jump_tuner *tuner = search->tuner;
    struct arc_jump_rules truncated = *tuner->tuned;
    truncated.event_count = search->event_count;
    truncated.release.time = search->has_release ? truncated.release.time : INFINITY;
    struct arc_stepper stepper = search->start;
    stepper.jumper.rules = &truncated;
    double far_above =
        search->peak + fabs(search->peak - stepper.position.y) + truncated.rise.height;
    double top = stepper.position.y;
    while (top < far_above && step_within_budget(tuner, &stepper) && stepper.position.y > top)
        top = stepper.position.y;
    return tuner->failed ? 0 : top - search->peak;
}

/* Sets the constant from the search variable `value`, and returns the overshoot with it. */
static double overshoot_at(double value, void *context) {
    struct peak_search *search = context;
    *search->constant = search->is_inverse ? 1 / value : value;
    return overshoot(search);
}

/* Adjusts the constant so that the rise peaks at the wanted height, and returns the error that is
 * left. If every allowed value peaks too high, or every one too low, the constant is left as it
 * was. */
static double tune_constant(struct peak_search *search) {
    const struct arc_rise *rise = &search->tuner->exact->rise;
    double miss = overshoot(search);
    if (!search->constant || fabs(miss) <= ARC_ROUNDING * rise->height)
        return miss;
    double original = *search->constant;
    double low = search->is_inverse ? ARC_MIN_MAGNITUDE : 0;
    double high = arc_max(search->is_inverse ? 1 / original : original, ARC_MIN_MAGNITUDE);
    while (high < search->max && overshoot_at(high, search) < 0)
        high = arc_min(2 * high, search->max);
    double nearest = overshoot_at(low, search) >= 0 ? low
                     : overshoot_at(high, search) < 0
                         ? high
                         : arc_root_between(overshoot_at, search, low, high);
    double remaining_miss = overshoot_at(nearest, search);
    if (fabs(remaining_miss) <= PEAK_TOLERANCE * rise->height || (nearest > low && nearest < high))
        return remaining_miss;
    *search->constant = original;
    return miss;
}

/* Selects the member of `cut` that is given as the constant to adjust. */
static void select_cut_constant(struct peak_search *search, struct arc_release *cut) {
    search->is_inverse = arc_given(cut->gravity_multiplier);
    search->max = arc_given(cut->velocity_multiplier) ? 1 : ARC_MAX_MAGNITUDE;
    search->constant = search->is_inverse                    ? &cut->gravity_multiplier
                       : arc_given(cut->velocity_multiplier) ? &cut->velocity_multiplier
                       : arc_given(cut->max_speed)           ? &cut->max_speed
                                                             : NULL;
}

/* Returns the height at which the exact rise from `state` peaks if no further input comes. */
static double exact_peak(const struct arc_jumper *jumper, struct arc_state state) {
    const struct arc_jump_rules *rules = jumper->rules;
    return state.y + (jumper->holding ? jumper->vy * (jumper->hold_end - state.t) : 0) +
           arc_rise_height(arc_max(jumper->vy, 0), arc_jumper_phases(jumper)[ARC_RISING].gravity,
                           jumper->released ? ARC_NO_HANG : rules->hang);
}

/* Returns whether a cut applies at this upward speed. It does not if the body is not rising, or is
 * slower than the cut's max_speed. */
static bool cut_applies(double speed, const struct arc_release *cut) {
    return speed > 0 && !(cut->max_speed > speed * (1 + ARC_INPUT_TOLERANCE));
}

/* Tunes the jump's own cut for a tap, which is a release at time 0, and returns the error that is
 * left. If the jump's real release cuts its rise, tune_peaks tunes the cut again for that. */
static double tune_tap(struct jump_tuner *tuner) {
    struct arc_jump_rules tap = *tuner->exact;
    struct arc_release *cut = &tuner->tuned->release;
    if (!arc_release_cuts(cut) || !cut_applies(tap.rise.initial_velocity, cut)) {
        /* A limit that does not cut the exact launch must not cut the calibrated one. */
        if (arc_given(cut->max_speed))
            cut->max_speed = arc_max(cut->max_speed, tuner->tuned->rise.initial_velocity);
        return 0;
    }
    tap.release.time = cut->time = 0;
    struct arc_jumper jumper;
    arc_jumper_start(&jumper, &tap);
    arc_jumper_apply_next(&jumper);
    struct peak_search search = {tuner, start_stepper(tuner, tuner->tuned), .has_release = true,
                                 .peak = exact_peak(&jumper, (struct arc_state){0})};
    select_cut_constant(&search, cut);
    double miss = tune_constant(&search);
    cut->time = tuner->exact->release.time;
    return miss;
}

/* Selects the constant to adjust for the input that turned the jumper `before` into `after`.
 * Returns false if the input has no effect on a rise. */
static bool select_constant(struct peak_search *search, const struct arc_jumper *before,
                            const struct arc_jumper *after) {
    struct jump_tuner *tuner = search->tuner;
    struct arc_release *cut = &tuner->tuned->release;
    bool lets_go = after->released && !before->released;
    if (after->events_done > before->events_done) {
        struct arc_event *event = &tuner->events[before->events_done];
        if (arc_given(event->velocity) || arc_given(event->height)) {
            event->height = ARC_ABSENT;
            event->velocity = after->vy;
            search->constant = &event->velocity;
            return true;
        }
        if (arc_given(event->cut)) {
            search->constant = after->vy < before->vy ? &event->cut : NULL;
            return search->constant || lets_go;
        }
        tuner->cuts[before->events_done] = *cut;
        cut = &tuner->cuts[before->events_done];
        event->own_cut = event->release ? cut : NULL;
    }
    if (lets_go && cut_applies(before->vy, cut))
        select_cut_constant(search, cut);
    return lets_go;
}

/* Returns the error in a peak, or 0 if it is within PEAK_TOLERANCE. */
static double significant_miss(const struct jump_tuner *tuner, double miss) {
    return fabs(miss) > PEAK_TOLERANCE * tuner->exact->rise.height ? miss : 0;
}

/* Tunes each cut and each launch in mid-air, in order of time, so that the engine's rise from there
 * peaks where the exact one does if no other input follows. Returns the error of the first peak
 * that could not be matched, or 0. */
static double tune_peaks(struct jump_tuner *tuner) {
    double tap_miss = significant_miss(tuner, tune_tap(tuner));
    double first_miss = 0;
    double latest_miss = 0; /* the error of the current rise, which a later input may yet change */
    struct arc_jumper jumper;
    arc_jumper_start(&jumper, tuner->exact);
    struct arc_stepper stepper = start_stepper(tuner, tuner->tuned);
    struct arc_state state = {0};
    size_t segment = 0;
    while (arc_jumper_next_time(&jumper) <= tuner->curve.end.t && !tuner->failed) {
        double time = arc_jumper_next_time(&jumper);
        if (time > state.t * (1 + ARC_ROUNDING)) {
            state = exact_state_at(tuner, time, &segment);
            jumper.vy = state.vy;
        }
        struct arc_jumper before = jumper;
        arc_jumper_apply_next(&jumper);
        while ((double)stepper.frame < arc_integrator_frame(&tuner->uncapped, time) &&
               step_within_budget(tuner, &stepper))
            continue;

        struct peak_search search = {tuner,
                                     stepper,
                                     jumper.release_done,
                                     jumper.events_done,
                                     exact_peak(&jumper, state),
                                     .max = ARC_MAX_MAGNITUDE};
        if (before.vy <= 0 && first_miss == 0)
            first_miss = latest_miss;
        if (!select_constant(&search, &before, &jumper))
            continue;
        bool is_own_release = jumper.release_done && !before.release_done;
        tap_miss = is_own_release && search.constant ? 0 : tap_miss;
        bool is_launch_down = jumper.vy <= 0 && jumper.events_done > before.events_done &&
                              arc_given(tuner->events[before.events_done].velocity);
        bool has_peak = (before.vy > 0 || jumper.vy > 0) && !is_launch_down;
        latest_miss = has_peak ? significant_miss(tuner, tune_constant(&search)) : 0;
    }
    return first_miss != 0 ? first_miss : latest_miss != 0 ? latest_miss : tap_miss;
}

/* Returns the tuned value, or the textbook one if the two are nearly equal or the tuned one is out
 * of range. */
static double snap_to_textbook(double tuned, double textbook) {
    return arc_close(tuned, textbook, ARC_QUOTED_TOLERANCE) || !(fabs(tuned) <= ARC_MAX_MAGNITUDE)
               ? textbook
               : tuned;
}

/* Tunes the horizontal speed at take-off and in each event that sets one. Each must take the body
 * to the x that the exact curve has at the next such event, or at the landing. The distance covered
 * is linear in the speed, so one run at a speed of 1 gives it. */
static void tune_horizontal_speeds(struct jump_tuner *tuner) {
    struct arc_jump_rules *tuned = tuner->tuned;
    struct arc_stepper stepper = start_stepper(tuner, tuned);
    double *speed = &tuned->horizontal_speed;
    double x = 0;
    size_t segment = 0;
    bool has_landed = false;
    for (size_t i = 0; speed && !has_landed; i++) {
        struct arc_event *next = i < tuned->event_count ? &tuner->events[i] : NULL;
        if (next && !arc_given(next->horizontal_speed))
            continue;
        double textbook = *speed;
        double start = stepper.position.x;
        double frame = next ? arc_integrator_frame(&tuner->uncapped, next->time) : INFINITY;
        *speed = stepper.jumper.vx = 1;
        double unit_distance = run_until(tuner, &stepper, frame, &has_landed).x - start;
        double target_x = has_landed || !next ? tuner->curve.end.x
                                              : exact_state_at(tuner, next->time, &segment).x;
        *speed = textbook == 0 ? 0 : snap_to_textbook((target_x - x) / unit_distance, textbook);
        x += *speed * unit_distance;
        speed = next ? &next->horizontal_speed : NULL;
    }
}

/* Tunes the landing point of a jump with air control. The distance is then not linear in any one
 * speed, but it is linear in all the horizontal constants together, so they are scaled by one
 * factor. */
static void tune_air_control(struct jump_tuner *tuner) {
    struct arc_jump_rules *tuned = tuner->tuned;
    struct arc_stepper stepper = start_stepper(tuner, tuned);
    bool has_landed = false;
    double factor = tuner->curve.end.x / run_until(tuner, &stepper, INFINITY, &has_landed).x;
    if (!(factor > 1.0 / MAX_FACTOR && factor < MAX_FACTOR))
        return;
    factor = snap_to_textbook(factor, 1);
    tuned->horizontal_speed *= factor;
    tuned->air_control.acceleration *= factor;
    tuned->air_control.max_speed *= factor;
    for (size_t i = 0; i < tuned->event_count; i++) {
        tuner->events[i].horizontal_speed *= factor;
        tuner->events[i].steer *= factor;
    }
}

/* Returns the horizontal error of the tuned landing, or 0 if it is within one frame's travel. */
static double landing_miss(struct jump_tuner *tuner) {
    struct arc_stepper stepper = start_stepper(tuner, tuner->tuned);
    bool has_landed = false;
    double miss = run_until(tuner, &stepper, INFINITY, &has_landed).x - tuner->curve.end.x;
    double top_speed = 0;
    for (size_t i = 0; i < tuner->curve.count; i++)
        top_speed = arc_max(top_speed, fabs(tuner->curve.segments[i].start.vx));
    top_speed = arc_max(top_speed, fabs(tuner->curve.end.vx));
    return fabs(miss) > top_speed / tuner->uncapped.fps ? miss : 0;
}

/* If the tuned jump lands before an event that would launch it upward, returns its landing time
 * minus the exact one. Otherwise returns 0. */
static double early_landing_miss(struct jump_tuner *tuner) {
    struct arc_stepper stepper = start_stepper(tuner, tuner->tuned);
    bool has_landed = false;
    double time =
        tuner->tuned->event_count ? run_until(tuner, &stepper, INFINITY, &has_landed).t : 0;
    for (size_t i = stepper.jumper.events_done; i < tuner->tuned->event_count; i++)
        if (tuner->events[i].velocity > 0)
            return time - tuner->curve.end.t;
    return 0;
}

/* The frame speeds that are nearest to a threshold on each side. */
struct speed_gap {
    double below, above;
};

static void narrow_gap(struct speed_gap *gap, double speed, bool is_above) {
    if (is_above)
        gap->above = arc_min(gap->above, speed);
    else
        gap->below = arc_max(gap->below, speed);
}

/* Returns the threshold, shifted if necessary to be `margin` away from both ends of the gap. In a
 * gap that is too narrow for that, returns the middle. */
static double shift_threshold(double threshold, struct speed_gap gap, double margin) {
    margin = arc_min(margin, (gap.above - gap.below) / 2);
    return arc_clamp(threshold, gap.below + margin, gap.above - margin);
}

/* Steps the tuned jump twice, as requested and as a full jump, and returns thresholds that are
 * clear of the frames of both. */
static struct arc_thresholds find_thresholds(struct jump_tuner *tuner) {
    struct arc_jump_rules jumps[2] = {*tuner->tuned, *tuner->tuned};
    jumps[1].release.time = INFINITY;
    jumps[1].event_count = 0;
    struct speed_gap rising = {-INFINITY, INFINITY};
    struct speed_gap hanging = rising;
    double top_speed = 0;
    for (size_t i = 0; i < ARC_COUNT(jumps); i++) {
        struct arc_stepper stepper = start_stepper(tuner, &jumps[i]);
        double previous_y = 0;
        while (step_within_budget(tuner, &stepper)) {
            enum arc_phase_index phase = stepper.phase;
            narrow_gap(&rising, stepper.script_vy, phase <= ARC_HANGING_UP);
            if (!stepper.jumper.released)
                narrow_gap(&hanging, fabs(stepper.script_vy),
                           phase == ARC_RISING || phase == ARC_FALLING);
            if (arc_stepper_has_landed(&stepper, previous_y, jumps[i].rise.height))
                break;
            previous_y = stepper.position.y;
        }
        top_speed = arc_max(top_speed, stepper.top_speed);
    }
    double margin = THRESHOLD_MARGIN * tuner->tuned->rise.initial_velocity;
    return (struct arc_thresholds){shift_threshold(0, rising, margin),
                                   shift_threshold(tuner->tuned->hang.speed, hanging, margin),
                                   top_speed};
}

/* Starts the tuned rules as the exact ones with the calibrated launch speed and gravity. It copies
 * the events that happen, of which `count` do so without the level, and replaces the height of an
 * event by its launch velocity. Fails only if memory runs out. */
static bool init_tuning(const struct arc_jump_calibration *calibration,
                        const struct arc_jump_rules *exact, size_t count, struct arc_tuning *tuning,
                        struct arc_problem *problem) {
    const struct arc_jump *jump = calibration->jump;
    count = count > jump->events_done ? count : jump->events_done;
    tuning->rules = *exact;
    tuning->rules.rise.gravity = fabs(calibration->gravity);
    tuning->rules.rise.initial_velocity = fabs(calibration->initial_velocity);
    tuning->rules.event_count = count;
    if (!count)
        return true;
    tuning->rules.events = tuning->events = malloc(count * sizeof *tuning->events);
    tuning->cuts = malloc(count * sizeof *tuning->cuts);
    if (!tuning->events || !tuning->cuts)
        return arc_fail_memory(problem);
    for (size_t i = 0; i < count; i++) {
        struct arc_event *event = &tuning->events[i];
        *event = exact->events[i];
        if (i < jump->events_done && arc_given(event->height)) {
            event->velocity = jump->flight.trajectory.axes.up * jump->event_states[i].vy;
            event->height = ARC_ABSENT;
        }
    }
    return true;
}

/* Traces the exact path without the level. In a level, events may happen after that path has
 * landed. The landing height of `exact` is then lowered to the lowest point of the path in the
 * level, and the path is traced again. */
static bool trace_exact_curve(const struct arc_jump *jump, struct arc_jump_rules *exact,
                              struct arc_jump_path *path, struct arc_problem *problem) {
    arc_jumper_start(&path->jumper, exact);
    if (!arc_jump_path_run(path, problem))
        return false;
    if (path->jumper.events_done >= jump->events_done)
        return true;
    const struct arc_trajectory *in_level = &jump->flight.trajectory;
    for (size_t i = 0; i < in_level->count; i++)
        exact->landing_height =
            arc_min(exact->landing_height, arc_trajectory_segment_end(in_level, i).y);
    exact->landing_height -= ARC_MARGIN * fabs(exact->landing_height);
    arc_jumper_start(&path->jumper, exact);
    path->flight->trajectory.count = 0;
    return arc_jump_path_run(path, problem);
}

/* Restores the textbook horizontal constants. Under a cap on the whole velocity, more horizontal
 * speed would cost height. */
static void restore_horizontal_speeds(struct jump_tuner *tuner) {
    tuner->tuned->horizontal_speed = tuner->exact->horizontal_speed;
    tuner->tuned->air_control = tuner->exact->air_control;
    for (size_t i = 0; i < tuner->tuned->event_count; i++) {
        tuner->events[i].horizontal_speed = tuner->exact->events[i].horizontal_speed;
        tuner->events[i].steer = tuner->exact->events[i].steer;
    }
}

/* Runs the steps of a tuning in order, and records the first quantity that could not be matched. */
static void tune_all(struct jump_tuner *tuner, struct arc_tuning *tuning) {
    double cap = tuner->uncapped.max_speed;
    tuner->uncapped.max_speed = INFINITY;
    tune_fall(tuner);
    tuning->miss = (struct arc_tuning_miss){"a peak", tune_peaks(tuner)};
    double early = early_landing_miss(tuner);
    if (early != 0)
        tuning->miss = (struct arc_tuning_miss){"it lands before an event, and so its time", early};
    else
        (tuner->exact->air_control.acceleration > 0 ? tune_air_control
                                                    : tune_horizontal_speeds)(tuner);
    if (tuning->miss.amount == 0)
        tuning->miss = (struct arc_tuning_miss){"the landing point", landing_miss(tuner)};
    tuning->thresholds = find_thresholds(tuner);
    tuning->is_capped = tuning->thresholds.top_speed > cap * (1 + ARC_INPUT_TOLERANCE);
    if (tuning->is_capped)
        restore_horizontal_speeds(tuner);
}

bool arc_tuning_find(const struct arc_jump_calibration *calibration, struct arc_tuning *tuning,
                     struct arc_budget *budget, struct arc_problem *problem) {
    struct arc_jump_rules exact = calibration->jump->rules;
    struct arc_flight flight = {0};
    struct arc_jump_path path = {.budget = budget, .flight = &flight};
    bool is_ready = trace_exact_curve(calibration->jump, &exact, &path, problem) &&
                    init_tuning(calibration, &exact, path.jumper.events_done, tuning, problem);
    struct jump_tuner tuner = {.uncapped = calibration->integrator,
                               .exact = &exact,
                               .curve = flight.trajectory,
                               .tuned = &tuning->rules,
                               .events = tuning->events,
                               .cuts = tuning->cuts,
                               .budget = budget,
                               .problem = problem,
                               .failed = !is_ready};
    exact.event_count = tuning->rules.event_count;
    if (is_ready)
        tune_all(&tuner, tuning);
    tuning->rules.landing_height = calibration->jump->rules.landing_height;
    arc_flight_free(&flight);
    return !tuner.failed;
}

void arc_tuning_free(struct arc_tuning *tuning) {
    free(tuning->events);
    free(tuning->cuts);
    *tuning = (struct arc_tuning){0};
}
