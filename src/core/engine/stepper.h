/* Steps one jump of /jump as an engine and the game's script would, a frame at a time. Feel options
 * act once a frame, on the velocity at its start, and a time counts as round(time·fps) frames.
 * Positions and velocities are in a solver's coordinates. */
#ifndef ARC_CORE_ENGINE_STEPPER_H
#define ARC_CORE_ENGINE_STEPPER_H

#include "core/engine/integrator.h"
#include "core/jump/jumper.h"
#include "core/trajectory/trajectory.h"

struct arc_stepper {
    const struct arc_integrator *integrator;
    struct arc_jumper jumper; /* the velocity and the state of the button */
    struct arc_vec2 position;
    size_t frame;     /* the number of frames stepped so far */
    double top_speed; /* the greatest speed so far, before the engine's cap was applied */
    /* If true, max_fall_speed is applied before gravity is added, and not after. A script that
     * cannot change the engine's step has to do it in that order. */
    bool limits_fall_first;
    /* The upward speed that the script saw in the latest frame, and the phase that it chose. */
    double script_vy;
    enum arc_phase_index phase;
};

/* Returns the rules of a launch under constant gravity, without feel options or events. */
static inline struct arc_jump_rules arc_jump_rules_plain(struct arc_vec2 velocity, double gravity) {
    return (struct arc_jump_rules){.rise = {.gravity = gravity, .initial_velocity = velocity.y},
                                   .horizontal_speed = velocity.x,
                                   .fall_multiplier = 1,
                                   .max_fall_speed = INFINITY,
                                   .hang = ARC_NO_HANG,
                                   .release.time = INFINITY};
}

/* Returns a stepper at take-off, at (0, 0). It borrows the integrator and the rules. */
struct arc_stepper arc_stepper_start(const struct arc_integrator *integrator,
                                     const struct arc_jump_rules *rules);

/* Advances by one frame: applies the inputs that are due and the feel options, and then
 * integrates. */
void arc_stepper_step(struct arc_stepper *stepper);

/* The tolerance for comparing stepped heights, relative to the jump's height. It is greater than
 * the rounding error that the longest run of frames accumulates. */
#define ARC_HEIGHT_TOLERANCE 1e-10

/* Returns whether the latest step, which started at the height `previous_y`, ended a jump that has
 * no level. `height` is that of the full jump, and scales the tolerance. */
bool arc_stepper_has_landed(const struct arc_stepper *stepper, double previous_y, double height);

/* Returns the state at which the latest step, which started at `before`, crossed the landing
 * height. If it did not cross it, returns the state at the end of the step. */
struct arc_state arc_stepper_landing(const struct arc_stepper *stepper, struct arc_vec2 before);

/* Returns the time, the position and the velocity on the current frame. */
static inline struct arc_state arc_stepper_state(const struct arc_stepper *stepper) {
    return (struct arc_state){(double)stepper->frame / stepper->integrator->fps,
                              stepper->position.x, stepper->position.y, stepper->jumper.vx,
                              stepper->jumper.vy};
}

#endif
