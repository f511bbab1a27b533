/* The first stage of matching a jump to an engine. It measures how high the engine goes with the
 * textbook constants, which are those of the exact curve. It then finds the launch speed and the
 * gravity with which the full jump reaches the requested height. tuner.h adjusts the other
 * constants. */
#ifndef ARC_CORE_ENGINE_JUMP_CALIBRATION_H
#define ARC_CORE_ENGINE_JUMP_CALIBRATION_H

#include "core/base/budget.h"
#include "core/engine/stepper.h"
#include "core/jump/jump.h"

/* The result of stepping a jump without a level. */
struct arc_stepped_peak {
    double peak, apex_time; /* the height and the time of the highest frame */
    size_t frame_count;     /* from the launch to the first frame at or under the landing height */
    double top_speed;       /* the greatest speed, before the engine's cap was applied */
};

/* The result of calibrating a jump, in the caller's coordinates. It borrows the jump. */
struct arc_jump_calibration {
    const struct arc_jump *jump;
    struct arc_integrator integrator;
    struct arc_stepped_peak run; /* the jump as requested, stepped with the textbook constants */
    /* How far the peak of `run` is above the full jump's height, and above the peak of the exact
     * path with its release and events. */
    double peak_error, drift;
    bool is_capped;     /* The engine's speed cap slows the jump, and a warning has said so. */
    bool is_calibrated; /* The constants below reach the height, even under the cap. */
    double initial_velocity, gravity; /* the calibrated constants */
    double calibrated_peak;           /* the full jump's peak with the calibrated constants */
};

/* Calibrates a solved jump for an engine. `calibration` must be zero-initialised. If no constants
 * are found, that is only a warning. Returns false and fills in `problem` if the engine's
 * definition is refused, the jump takes too many frames or the budget runs out. */
bool arc_calibrate_jump(const struct arc_engine_definition *definition, const struct arc_jump *jump,
                        struct arc_jump_calibration *calibration, struct arc_budget *budget,
                        struct arc_warnings *warnings, struct arc_problem *problem);

#endif
