/* Finds the launch speed and the gravity with which an engine reaches a jump's height. */
#include "core/engine/jump_calibration.h"

/* The working state of one calibration. */
struct jump_calibrator {
    struct arc_integrator uncapped; /* the engine without its speed cap */
    /* The full jump, whose rise holds the constants being solved for. Its button stays down, it has
     * no events, and it ends as soon as it starts to fall. */
    struct arc_jump_rules full;
    double height; /* the height to reach */
    struct arc_budget *budget;
    struct arc_problem *problem;
    bool failed; /* A limit was exceeded or the request was cancelled, and `problem` says which. */
};

/* Fails if `frames` is over the limit, or if the calibration has failed already. */
static bool check_frame_limit(struct jump_calibrator *calibrator, double frames) {
    calibrator->failed =
        calibrator->failed ||
        !(frames <= ARC_MAX_FRAMES ||
          arc_fail(calibrator->problem, ARC_LIMIT, "fps",
                   "%s takes more than the limit of %d frames for this jump; lower fps or damping",
                   calibrator->uncapped.preset->name, ARC_MAX_FRAMES));
    return !calibrator->failed;
}

/* Steps one frame and charges the budget. Returns false, without stepping, after a failure. */
static bool step_within_budget(struct jump_calibrator *calibrator, struct arc_stepper *stepper) {
    calibrator->failed = !check_frame_limit(calibrator, (double)stepper->frame + 2) ||
                         !arc_budget_spend_steps(calibrator->budget, 1, calibrator->problem);
    if (!calibrator->failed)
        arc_stepper_step(stepper);
    return !calibrator->failed;
}

/* Steps a jump until it lands, and returns its highest frame. */
static struct arc_stepped_peak measure_peak(struct jump_calibrator *calibrator,
                                            const struct arc_integrator *integrator,
                                            const struct arc_jump_rules *rules) {
    struct arc_stepped_peak result = {0};
    struct arc_stepper stepper = arc_stepper_start(integrator, rules);
    double previous_y = 0;
    while (step_within_budget(calibrator, &stepper)) {
        double y = stepper.position.y;
        /* If two frames are at the same height, the first is the apex. */
        if (y > result.peak * (1 + ARC_ROUNDING)) {
            result.peak = y;
            result.apex_time = (double)stepper.frame / integrator->fps;
        }
        if (arc_stepper_has_landed(&stepper, previous_y, calibrator->height))
            break;
        previous_y = y;
    }
    result.frame_count = stepper.frame + 1;
    result.top_speed = stepper.top_speed;
    return result;
}

/* Stores the heights of frames k - 1, k and k + 1 of a launch without feel options. */
static void sample_heights_around(struct jump_calibrator *calibrator, size_t k, double speed,
                                  double gravity, double heights[3]) {
    struct arc_jump_rules plain = arc_jump_rules_plain((struct arc_vec2){0, speed}, gravity);
    struct arc_stepper stepper = arc_stepper_start(&calibrator->uncapped, &plain);
    heights[0] = heights[1] = heights[2] = 0;
    while (stepper.frame <= k && step_within_budget(calibrator, &stepper)) {
        heights[0] = heights[1];
        heights[1] = heights[2];
        heights[2] = stepper.position.y;
    }
}

/* Calibrates a jump that has no hold and no hang. A frame's height is linear in the launch speed
 * and in gravity. So two runs give the pair for which frame k, the one nearest to the apex time, is
 * at the height, and its neighbours are level with each other. */
static void calibrate_apex(struct jump_calibrator *calibrator) {
    struct arc_rise *rise = &calibrator->full.rise;
    double k = arc_max(1, round(rise->apex_time * calibrator->uncapped.fps));
    if (!check_frame_limit(calibrator, k))
        return;
    double by_speed[3];
    double by_gravity[3];
    sample_heights_around(calibrator, (size_t)k, 1, 0, by_speed);
    sample_heights_around(calibrator, (size_t)k, 0, 1, by_gravity);
    double gravity_per_speed = (by_speed[2] - by_speed[0]) / (by_gravity[0] - by_gravity[2]);
    rise->initial_velocity = calibrator->height / (by_speed[1] + gravity_per_speed * by_gravity[1]);
    rise->gravity = gravity_per_speed * rise->initial_velocity;
}

/* Returns how far above the height the full jump peaks with this launch speed. */
static double overshoot(double speed, void *context) {
    struct jump_calibrator *calibrator = context;
    calibrator->full.rise.initial_velocity = speed;
    return calibrator->failed
               ? 0
               : measure_peak(calibrator, &calibrator->uncapped, &calibrator->full).peak -
                     calibrator->height;
}

/* Searches for the launch speed that peaks at the height under `gravity`, and leaves it in
 * `calibrator->full`.
 *
 * The peak is discontinuous wherever one more frame starts above the hang's speed, so some heights
 * lie in a gap that no launch speed gives. For such a height this returns false, and sets `gap` to
 * identify the gap: it is the number of those frames at a launch speed just past it. */
static bool solve_launch_speed(struct jump_calibrator *calibrator, double gravity, double guess,
                               size_t *gap) {
    calibrator->full.rise.gravity = gravity;
    while (overshoot(guess, calibrator) < 0)
        guess *= 2;
    double speed = arc_root_between(overshoot, calibrator, 0, guess);
    if (fabs(overshoot(speed, calibrator)) <= ARC_HEIGHT_TOLERANCE * calibrator->height)
        return true;

    calibrator->full.rise.initial_velocity = speed * (1 + ARC_MARGIN);
    struct arc_stepper stepper = arc_stepper_start(&calibrator->uncapped, &calibrator->full);
    while (stepper.jumper.vy > calibrator->full.hang.speed &&
           step_within_budget(calibrator, &stepper))
        continue;
    *gap = stepper.frame;
    return false;
}

/* Calibrates a jump that has a hold or a hang. The textbook gravity is kept unless the height lies
 * in a gap (see solve_launch_speed). The gaps shift with gravity, and between two gravities that
 * put the height in different gaps there is one that puts it in none. So this widens the range of
 * gravities until the gap changes, and then bisects. */
static void calibrate_height(struct jump_calibrator *calibrator) {
    enum { MAX_WIDENINGS = 24, MAX_BISECTIONS = 50 };
    double guess = calibrator->full.rise.initial_velocity;
    double near = calibrator->full.rise.gravity;
    size_t first_gap = 0;
    if (solve_launch_speed(calibrator, near, guess, &first_gap))
        return;

    double far = near;
    size_t gap = first_gap;
    for (int i = 0; i < MAX_WIDENINGS && gap == first_gap; i++) {
        far = near * exp(ldexp(i % 2 ? 0.005 : -0.005, i / 2));
        if (solve_launch_speed(calibrator, far, guess, &gap))
            return;
    }
    for (int i = 0; i < MAX_BISECTIONS; i++) {
        double middle = sqrt(near * far);
        if (solve_launch_speed(calibrator, middle, guess, &gap))
            return;
        *(gap == first_gap ? &near : &far) = middle;
    }
}

/* Finds the constants, and leaves them in `calibrator->full`. Returns false if none reach the
 * height, even without the speed cap. */
static bool find_constants(struct jump_calibrator *calibrator) {
    const struct arc_rise *rise = &calibrator->full.rise;
    if (rise->initial_velocity == 0) /* A walk off a ledge has no height to reach. */
        return true;
    if (calibrator->full.hold_time > 0 || calibrator->full.hang.speed > 0)
        calibrate_height(calibrator);
    else
        calibrate_apex(calibrator);
    return isnormal(rise->gravity) && isnormal(rise->initial_velocity) && rise->gravity > 0 &&
           rise->initial_velocity > 0 &&
           arc_close(measure_peak(calibrator, &calibrator->uncapped, &calibrator->full).peak,
                     calibrator->height, ARC_INPUT_TOLERANCE);
}

/* Warns if the engine's speed cap slows the jump. The factor that the warning suggests covers the
 * whole flight under both sets of constants, so that rescaling once is enough. */
static void warn_of_cap(struct jump_calibrator *calibrator,
                        struct arc_jump_calibration *calibration,
                        const struct arc_jump_rules *rules, struct arc_warnings *warnings) {
    const struct arc_integrator *integrator = &calibration->integrator;
    if (isinf(integrator->max_speed))
        return;
    struct arc_jump_rules calibrated = *rules;
    calibrated.rise = calibrator->full.rise;
    double top_speed =
        arc_max(measure_peak(calibrator, &calibrator->uncapped, rules).top_speed,
                measure_peak(calibrator, &calibrator->uncapped, &calibrated).top_speed);
    top_speed = arc_max(
        top_speed, measure_peak(calibrator, &calibrator->uncapped, &calibrator->full).top_speed);
    double factor = top_speed / integrator->max_speed;
    if (factor <= 1 + ARC_INPUT_TOLERANCE && calibration->is_calibrated)
        return;
    calibration->is_capped = true;
    arc_warn(warnings, calibration->is_calibrated ? "flight_clamped" : "speed_clamped",
             "%s caps speed at %.12g and this jump reaches %.6g, so %s; rescale the units: divide "
             "every length, speed and acceleration by at least %.12g",
             integrator->preset->name, integrator->max_speed, top_speed,
             calibration->is_calibrated ? "a part of it is slowed" : "it falls short of its height",
             arc_integrator_rescale_factor(integrator, top_speed));
}

bool arc_calibrate_jump(const struct arc_engine_definition *definition, const struct arc_jump *jump,
                        struct arc_jump_calibration *calibration, struct arc_budget *budget,
                        struct arc_warnings *warnings, struct arc_problem *problem) {
    if (!arc_engine_make(definition, &calibration->integrator, problem))
        return false;
    calibration->jump = jump;
    double up = jump->flight.trajectory.axes.up;
    const struct arc_jump_rules *rules = &jump->rules;
    const struct arc_integrator *integrator = &calibration->integrator;
    struct jump_calibrator calibrator = {*integrator, *rules,  rules->rise.height,
                                         budget,      problem, false};
    calibrator.uncapped.max_speed = INFINITY;
    calibrator.full.release.time = INFINITY;
    calibrator.full.event_count = 0;
    calibrator.full.landing_height = INFINITY;

    calibration->run = measure_peak(&calibrator, integrator, rules);
    double peak = calibration->run.peak;
    calibration->peak_error =
        arc_close(peak, calibrator.height, ARC_ROUNDING) ? 0 : peak - calibrator.height;
    calibration->drift =
        arc_close(peak, jump->unobstructed_peak, ARC_ROUNDING) ? 0 : peak - jump->unobstructed_peak;
    if (find_constants(&calibrator)) {
        calibration->initial_velocity = up * calibrator.full.rise.initial_velocity;
        calibration->gravity = -up * calibrator.full.rise.gravity;
        calibration->calibrated_peak = measure_peak(&calibrator, integrator, &calibrator.full).peak;
        calibration->is_calibrated =
            arc_close(calibration->calibrated_peak, calibrator.height, ARC_INPUT_TOLERANCE);
        warn_of_cap(&calibrator, calibration, rules, warnings);
    } else {
        arc_warn(warnings, "not_calibrated",
                 "no constants were found with which %s peaks at %.12g at this fps and damping",
                 integrator->preset->name, calibrator.height);
    }
    return !calibrator.failed;
}
