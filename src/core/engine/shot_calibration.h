/* Matches the shots of /aim to an engine. It measures by how much the engine misses with the
 * textbook launch, which is that of the exact curve, and finds the launch that is on the target on
 * a frame. Gravity and the wind belong to the game, so they are not changed. */
#ifndef ARC_CORE_ENGINE_SHOT_CALIBRATION_H
#define ARC_CORE_ENGINE_SHOT_CALIBRATION_H

#include "core/engine/integrator.h"
#include "core/throw/aim.h"

/* A shot that an engine moves a frame at a time, in solver coordinates. */
struct arc_shot_stepper {
    const struct arc_integrator *integrator;
    struct arc_vec3 acceleration, velocity, position;
    size_t frame;     /* the number of frames stepped so far */
    double top_speed; /* the greatest speed so far, before the engine's cap was applied */
};

static inline void arc_shot_stepper_step(struct arc_shot_stepper *stepper) {
    double speed = arc_integrator_step3(stepper->integrator, stepper->acceleration,
                                        &stepper->position, &stepper->velocity);
    stepper->top_speed = arc_max(stepper->top_speed, speed);
    stepper->frame++;
}

/* The result for each solution of an aim. Points and velocities are in solver coordinates. */
struct arc_shot_calibration {
    struct arc_integrator integrator;
    struct arc_axes3 axes;
    double gravity; /* Its magnitude, without the wind. */
    struct arc_engine_shot {
        struct arc_shot_stepper textbook; /* the exact launch, before its first frame */
        size_t frame;        /* the frame that is nearest to the flight time; at least 1 */
        struct arc_vec3 end; /* where the textbook launch is on that frame */
        double miss;         /* the distance from `end` to the target */
        /* A launch was found that hits and stays within the engine's speed cap. */
        bool is_calibrated;
        struct arc_vec3 calibrated; /* the velocity of that launch */
        /* In a level, whether the calibrated launch is blocked when it moves in a straight line
         * from each frame to the next. */
        enum arc_outcome outcome;
    } shots[ARC_MAX_SOLUTIONS];
};

/* Calibrates each launch of a solved `aim`. `calibration`
 * must be zero-initialised. A launch that cannot be calibrated is only a warning. Returns false and
 * fills in `problem` if the engine's definition is refused, a shot takes too many frames or the
 * budget runs out. */
bool arc_calibrate_shots(const struct arc_engine_definition *definition, const struct arc_aim *aim,
                         struct arc_shot_calibration *calibration, struct arc_budget *budget,
                         struct arc_warnings *warnings, struct arc_problem *problem);

#endif
