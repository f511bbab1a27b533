/* Finds the launch velocity with which an engine hits the target of a shot. */
#include "core/engine/shot_calibration.h"

#include "core/collision/placement.h"
#include "core/collision/top_down.h"

/* The working state of the calibration of all the solutions of one aim. */
struct shot_calibrator {
    const struct arc_integrator *integrator;
    const struct arc_shot_definition *shot;
    struct arc_scene scene;
    struct arc_problem *problem;
    /* The rest is collected for the warnings. This is the greatest speed among the calibrated
     * launches that exceed the engine's cap, or 0 if none does. */
    double top_speed;
    bool is_too_damped; /* A shot would need a launch speed over ARC_MAX_MAGNITUDE. */
    /* The first solid that blocks a calibrated launch whose exact curve is clear, or
     * ARC_NO_SOLID. */
    size_t obstruction;
};

/* Returns the stepper after it has been run for `frames` frames. */
static struct arc_shot_stepper step_frames(struct arc_shot_stepper stepper, size_t frames) {
    while (stepper.frame < frames)
        arc_shot_stepper_step(&stepper);
    return stepper;
}

/* Sweeps the launch through the level from frame to frame. Returns the solid that blocks it, or
 * ARC_NO_SOLID. */
static size_t find_obstruction(struct arc_scene *scene, struct arc_shot_stepper stepper,
                               size_t frames, struct arc_vec3 target) {
    struct arc_free_directions sides;
    struct arc_vec2 from = {0, 0};
    arc_body_fits(scene, from, &sides);
    struct arc_sweep sweep = arc_sweep_start(scene, from, sides);
    while (stepper.frame < frames) {
        arc_shot_stepper_step(&stepper);
        struct arc_vec2 to =
            arc_scene_project(scene, stepper.frame < frames ? stepper.position : target);
        struct arc_vec2 step = arc_sub(to, from);
        struct arc_segment chord = {.start = {0, from.x, from.y, step.x, step.y}, .duration = 1};
        struct arc_contact contact;
        if (arc_sweep_run(&sweep, &chord, &contact))
            return contact.barrier.face.solid;
        from = to;
    }
    return ARC_NO_SOLID;
}

/* Returns the launch that is at `target` on the given frame, in an engine with no speed cap. There
 * each coordinate is linear in its launch velocity and its acceleration, so a single run, with a
 * unit velocity along x and only gravity along y, gives both factors. */
static struct arc_vec3 launch_that_hits(const struct arc_integrator *uncapped,
                                        struct arc_vec3 acceleration, struct arc_vec3 target,
                                        size_t frame) {
    struct arc_shot_stepper probe = {uncapped, {0, acceleration.y, 0}, .velocity = {1, 0, 0}};
    struct arc_vec3 unit = step_frames(probe, frame).position;
    double drift = unit.y / acceleration.y;
    return (struct arc_vec3){(target.x - drift * acceleration.x) / unit.x,
                             (target.y - unit.y) / unit.x,
                             (target.z - drift * acceleration.z) / unit.x};
}

/* Finds the launch that is at `target` on the shot's frame, and checks it against the speed cap and
 * the level. `is_exact_clear` says that the exact curve is not blocked. */
static void solve_launch(struct shot_calibrator *calibrator, struct arc_engine_shot *shot,
                         struct arc_vec3 target, bool is_exact_clear) {
    struct arc_integrator uncapped = arc_integrator_as_rounded(*calibrator->integrator);
    uncapped.max_speed = INFINITY;
    struct arc_vec3 acceleration = shot->textbook.acceleration;
    struct arc_vec3 launch = launch_that_hits(&uncapped, acceleration, target, shot->frame);
    if (!(arc_length3(launch) <= ARC_MAX_MAGNITUDE)) {
        calibrator->is_too_damped = true;
        return;
    }
    struct arc_shot_stepper stepper = {&uncapped, acceleration, .velocity = launch};
    double max_speed = calibrator->integrator->max_speed;
    double top_speed = isinf(max_speed) ? 0 : step_frames(stepper, shot->frame).top_speed;
    shot->is_calibrated = top_speed <= max_speed * (1 + ARC_QUOTED_TOLERANCE);
    if (!shot->is_calibrated) {
        calibrator->top_speed = arc_max(calibrator->top_speed, top_speed);
        return;
    }
    shot->calibrated = launch;
    if (!calibrator->scene.world)
        return;
    stepper.integrator = calibrator->integrator;
    size_t solid = find_obstruction(&calibrator->scene, stepper, shot->frame, target);
    shot->outcome = solid == ARC_NO_SOLID ? ARC_CLEAR : ARC_BLOCKED;
    if (is_exact_clear && calibrator->obstruction == ARC_NO_SOLID)
        calibrator->obstruction = solid;
}

/* Steps one textbook launch to measure its miss, and then calibrates it. */
static bool calibrate_shot(struct shot_calibrator *calibrator, const struct arc_launch *launch,
                           bool is_exact_clear, struct arc_engine_shot *shot) {
    const struct arc_integrator *integrator = calibrator->integrator;
    double frames = arc_max(1, round(launch->flight_time * integrator->fps * (1 + ARC_ROUNDING)));
    if (frames >= ARC_MAX_FRAMES)
        return arc_fail(calibrator->problem, ARC_LIMIT, "fps",
                        "%s takes more than the limit of %d frames for this shot; lower fps",
                        integrator->preset->name, ARC_MAX_FRAMES);
    shot->frame = (size_t)frames;
    if (!arc_budget_spend_steps(calibrator->scene.budget, 4 * shot->frame, calibrator->problem))
        return false;

    struct arc_vec3 target = arc_shot_target(calibrator->shot, frames / integrator->fps);
    shot->textbook = (struct arc_shot_stepper){
        integrator, arc_shot_acceleration(calibrator->shot),
        .velocity = arc_shot_launch(calibrator->shot, launch->flight_time)};
    shot->end = step_frames(shot->textbook, shot->frame).position;
    struct arc_vec3 error = arc_sub3(target, shot->end);
    double miss = sqrt(arc_dot3(error, error));
    shot->miss = miss > ARC_ROUNDING * launch->speed * launch->flight_time ? miss : 0;
    solve_launch(calibrator, shot, target, is_exact_clear);
    return !calibrator->scene.world ||
           arc_scene_check_budget(&calibrator->scene, calibrator->problem);
}

static void add_warnings(const struct shot_calibrator *calibrator, struct arc_warnings *warnings) {
    const struct arc_integrator *integrator = calibrator->integrator;
    const char *name = integrator->preset->name;
    if (calibrator->top_speed > 0)
        arc_warn(warnings, "speed_clamped",
                 "%s caps speed at %.12g and a shot that hits would reach %.6g; rescale the units: "
                 "divide every length, speed and acceleration by at least %.12g",
                 name, integrator->max_speed, calibrator->top_speed,
                 arc_integrator_rescale_factor(integrator, calibrator->top_speed));
    if (calibrator->is_too_damped)
        arc_warn(
            warnings, "not_calibrated",
            "no launch under the magnitude limit takes %s to the target at this fps and damping",
            name);
    if (calibrator->obstruction != ARC_NO_SOLID)
        arc_warn(warnings, "engine_blocked",
                 "in %s the calibrated launch takes another path, and solid %zu stops it; leave it "
                 "room with avoid and clearance",
                 name, calibrator->obstruction);
}

bool arc_calibrate_shots(const struct arc_engine_definition *definition, const struct arc_aim *aim,
                         struct arc_shot_calibration *calibration, struct arc_budget *budget,
                         struct arc_warnings *warnings, struct arc_problem *problem) {
    if (!arc_engine_make(definition, &calibration->integrator, problem))
        return false;
    struct shot_calibrator calibrator = {&calibration->integrator, &aim->shot, aim->space.scene,
                                         problem, .obstruction = ARC_NO_SOLID};
    calibrator.scene.budget = budget;
    calibration->axes = aim->space.axes;
    calibration->gravity = aim->shot.gravity;
    for (size_t i = 0; i < aim->count; i++)
        if (!calibrate_shot(&calibrator, &aim->launches[i], aim->flights[i].outcome != ARC_BLOCKED,
                            &calibration->shots[i]))
            return false;
    add_warnings(&calibrator, warnings);
    return true;
}
