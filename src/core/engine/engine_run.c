/* Flies a jump in an engine, and warns of differences between that flight and the exact one. */
#include "core/engine/engine_run.h"

#include "core/base/array.h"
#include "core/collision/hazard.h"
#include "core/collision/ledge.h"
#include "core/collision/mover.h"
#include "core/collision/placement.h"

#include <stdio.h>

/* The number of solver steps that a stored frame is charged as. This bounds the size of a reply. */
enum { STORED_FRAME_COST = 150 };

/* Adds a frame to the flight, and charges the budget for it. */
static bool record_frame(struct arc_stepped_flight *stepped, struct arc_state state,
                         bool keeps_frames, struct arc_budget *budget,
                         struct arc_problem *problem) {
    stepped->end = state;
    stepped->peak = arc_max(stepped->peak, state.y);
    if (stepped->frame_count > ARC_MAX_FRAMES)
        return arc_fail(problem, ARC_LIMIT, "fps", "the engine's flight has too many frames");
    if (!arc_budget_spend_steps(budget, keeps_frames ? STORED_FRAME_COST : 1, problem))
        return false;
    if (keeps_frames) {
        struct arc_state *frames =
            arc_array_grow(stepped->frames, stepped->frame_count, &stepped->capacity, sizeof state);
        if (!frames)
            return arc_fail_memory(problem);
        stepped->frames = frames;
        frames[stepped->frame_count] = state;
    }
    stepped->frame_count++;
    return true;
}

/* Sweeps the body through the level along the step that was just made, and puts the stepper where
 * the sweep ends. Hitting a ceiling ends the rise and the hold. */
static bool collide_step(struct arc_stepper *stepper, struct arc_mover *mover,
                         struct arc_problem *problem) {
    double until = arc_stepper_state(stepper).t;
    struct arc_vec2 velocity = arc_scale(arc_sub(stepper->position, arc_state_position(mover->now)),
                                         stepper->integrator->fps);
    mover->segment_count = 0;
    while (!mover->finished && mover->now.t < until * (1 - ARC_ROUNDING)) {
        struct arc_state now = mover->now;
        struct arc_planned_segment planned = arc_plan_segment((struct arc_segment){
            .start = {now.t, now.x, now.y, velocity.x, velocity.y}, .duration = until - now.t});
        if (!arc_mover_run(mover, &planned, problem))
            return false;
        if (mover->bumped) {
            velocity.y = 0;
            stepper->jumper.vy = arc_min(stepper->jumper.vy, 0);
            stepper->jumper.holding = false;
        }
    }
    stepper->position = arc_state_position(mover->now);
    return true;
}

/* Steps through the level until the body lands, falls out of it or reaches grab_time. */
static bool fly_in_level(struct arc_stepper *stepper, struct arc_scene *scene, bool keeps_frames,
                         struct arc_stepped_flight *stepped, struct arc_problem *problem) {
    struct arc_mover mover;
    arc_mover_start(&mover, scene, ARC_CHARACTER_POLICY, arc_stepper_state(stepper),
                    arc_scene_bottom(scene, stepper->jumper.rules->landing_height),
                    &stepped->flight);
    while (!mover.finished) {
        arc_stepper_step(stepper);
        if (!collide_step(stepper, &mover, problem))
            return false;
        struct arc_state state = arc_stepper_state(stepper);
        double grab_time = stepper->jumper.rules->grab_time;
        if (!mover.finished && grab_time > 0 &&
            (double)stepper->frame >= arc_integrator_frame(stepper->integrator, grab_time)) {
            mover.finished = true;
            stepped->flight.outcome = ARC_GRABBED;
        }
        state.t = mover.finished ? mover.now.t : state.t;
        if (!record_frame(stepped, state, keeps_frames, scene->budget, problem))
            return false;
    }
    stepped->peak = mover.top;
    return arc_ledges_measure(scene, &stepped->flight, problem) &&
           arc_flight_find_hazard(scene, &stepped->flight, problem);
}

bool arc_stepped_flight_run(struct arc_stepper stepper, struct arc_scene *scene, bool keeps_frames,
                            struct arc_stepped_flight *stepped, struct arc_problem *problem) {
    stepped->flight.trajectory.axes = scene->axes;
    if (!record_frame(stepped, arc_stepper_state(&stepper), keeps_frames, scene->budget, problem))
        return false;
    if (scene->world)
        return fly_in_level(&stepper, scene, keeps_frames, stepped, problem);

    struct arc_vec2 before;
    do {
        before = stepper.position;
        arc_stepper_step(&stepper);
        if (!record_frame(stepped, arc_stepper_state(&stepper), keeps_frames, scene->budget,
                          problem))
            return false;
    } while (!arc_stepper_has_landed(&stepper, before.y, stepper.jumper.rules->rise.height));
    stepped->end = arc_stepper_landing(&stepper, before);
    return true;
}

void arc_stepped_flight_free(struct arc_stepped_flight *stepped) {
    free(stepped->frames);
    arc_flight_free(&stepped->flight);
    *stepped = (struct arc_stepped_flight){0};
}

/* Flies the jump with the textbook constants. If it was calibrated, also tunes it and flies it with
 * the tuned constants. */
static bool run_flights(const struct arc_jump_calibration *calibration, struct arc_scene *scene,
                        bool keeps_frames, struct arc_engine_run *run,
                        struct arc_problem *problem) {
    const struct arc_integrator *integrator = &calibration->integrator;
    if (!arc_stepped_flight_run(arc_stepper_start(integrator, &calibration->jump->rules), scene,
                                keeps_frames, &run->textbook, problem))
        return false;
    if (!calibration->is_calibrated)
        return true;
    if (!arc_tuning_find(calibration, &run->tuning, scene->budget, problem))
        return false;
    struct arc_stepper stepper = arc_stepper_start(integrator, &run->tuning.rules);
    stepper.limits_fall_first = true;
    return arc_stepped_flight_run(stepper, scene, keeps_frames, &run->tuned, problem);
}

/* Returns whether two flights have the same outcome and, if they land, whether the body can walk
 * from one landing point to the other. */
static bool ends_match(struct arc_scene *scene, const struct arc_flight *exact,
                       const struct arc_stepped_flight *stepped) {
    if (exact->outcome != stepped->flight.outcome)
        return false;
    return exact->outcome != ARC_LANDED ||
           arc_floor_connects(scene, arc_state_position(exact->trajectory.end),
                              arc_state_position(stepped->end));
}

enum { END_SIZE = 64 };

/* Returns the phrase with which a warning says how a flight ends. It may be stored in `text`. */
static const char *describe_end(char text[static END_SIZE], const struct arc_flight *flight) {
    struct arc_state end = arc_trajectory_end(&flight->trajectory);
    snprintf(text, END_SIZE, "lands at (%.6g, %.6g)", end.x + 0.0, end.y + 0.0);
    return flight->outcome == ARC_LANDED    ? text
           : flight->outcome == ARC_GRABBED ? "is still in the air"
                                            : "falls out of the level";
}

/* Warns that a stepped flight does not end as the exact one does. */
static void warn_of_different_end(const struct arc_jump_calibration *calibration,
                                  const struct arc_stepped_flight *stepped, bool is_tuned,
                                  struct arc_warnings *warnings) {
    char ends[2][END_SIZE];
    arc_warn(warnings, is_tuned ? "calibrated_disagrees" : "engine_disagrees",
             "%s the %s constants, in %s the body %s, where the exact curve %s",
             is_tuned ? "even with" : "with", is_tuned ? "calibrated" : "textbook",
             calibration->integrator.preset->name, describe_end(ends[0], &stepped->flight),
             describe_end(ends[1], &calibration->jump->flight));
}

/* Warns if the tuned constants do not reproduce all of the jump. */
static void warn_of_tuning(const struct arc_integrator *integrator, const struct arc_tuning *tuning,
                           struct arc_warnings *warnings) {
    double top_speed = tuning->thresholds.top_speed;
    if (tuning->is_capped)
        arc_warn(warnings, "partly_calibrated",
                 "%s caps speed at %.12g, and to meet all of this jump takes %.6g; rescale the "
                 "units: divide every length, speed and acceleration by at least %.12g",
                 integrator->preset->name, integrator->max_speed, top_speed,
                 arc_integrator_rescale_factor(integrator, top_speed));
    else if (tuning->miss.amount != 0)
        arc_warn(warnings, "partly_calibrated",
                 "no constants were found with which %s meets all of this jump at this fps: %s is "
                 "off by %.3g",
                 integrator->preset->name, tuning->miss.quantity, tuning->miss.amount);
}

/* Compares both flights with the exact one, and adds the warnings. Fails if the comparison uses up
 * the budget. */
static bool compare_flights(const struct arc_jump_calibration *calibration, struct arc_scene *scene,
                            const struct arc_engine_run *run, struct arc_warnings *warnings,
                            struct arc_problem *problem) {
    const struct arc_flight *exact = &calibration->jump->flight;
    bool textbook_agrees = !scene->world || ends_match(scene, exact, &run->textbook);
    bool tuned_agrees =
        !scene->world || !calibration->is_calibrated || ends_match(scene, exact, &run->tuned);
    if (scene->world && !arc_scene_check_budget(scene, problem))
        return false;
    if (!calibration->is_capped)
        warn_of_tuning(&calibration->integrator, &run->tuning, warnings);
    if (!textbook_agrees)
        warn_of_different_end(calibration, &run->textbook, false, warnings);
    if (!tuned_agrees)
        warn_of_different_end(calibration, &run->tuned, true, warnings);
    return true;
}

bool arc_engine_run_make(const struct arc_jump_calibration *calibration,
                         const struct arc_space *space, bool keeps_frames,
                         struct arc_engine_run *run, struct arc_budget *budget,
                         struct arc_warnings *warnings, struct arc_problem *problem) {
    /* A separate budget keeps this optional work from using up the request's other limits. */
    size_t work = budget->engine_work;
    struct arc_budget engine_budget = {0, work, work, work, .cancelled = budget->cancelled};
    struct arc_scene scene = arc_space_scene(space, &engine_budget);
    run->is_complete = run_flights(calibration, &scene, keeps_frames, run, problem) &&
                       compare_flights(calibration, &scene, run, warnings, problem);
    size_t spent = (work - engine_budget.solver_steps) + (work - engine_budget.collision_tests);
    budget->engine_work -= spent < work ? spent : work;
    if (run->is_complete || problem->code != ARC_LIMIT)
        return run->is_complete;
    arc_warn(
        warnings, "engine_limit",
        "the engine's flights, and all of its calibration but the full jump's height, are left "
        "out as too much work; lower fps, send a smaller batch or \"frames\": false");
    return true;
}

void arc_engine_run_free(struct arc_engine_run *run) {
    arc_stepped_flight_free(&run->textbook);
    arc_stepped_flight_free(&run->tuned);
    arc_tuning_free(&run->tuning);
}
