/* The engine that a request names, and how that engine moves a body for one frame.
 *
 * A request's definition selects a preset (presets.h), a frame rate and a damping, and
 * arc_engine_make turns those into an integrator. With h = dt / substeps, each of its substeps is
 *
 *     old = v;  v = cap((v·before - g·h)·after);  position += h·((1 - lag)·v + lag·old)
 *
 * and each frame ends with v *= last. */
#ifndef ARC_CORE_ENGINE_INTEGRATOR_H
#define ARC_CORE_ENGINE_INTEGRATOR_H

#include "core/base/fields.h"
#include "core/engine/presets.h"
#include "core/jump/move.h"

/* An engine as a request gives it. Start from arc_engine_defaults. */
struct arc_engine_definition {
    int name;       /* an index for arc_preset_at */
    double damping; /* NaN for the preset's default */
    double fps;     /* NaN for the engine's own frame rate */
};

/* The field table for `name` and `damping`. The frame rate is a field of the request itself. */
extern const struct arc_field arc_engine_fields[];

/* A preset at one frame rate and damping. */
struct arc_integrator {
    const struct arc_preset *preset;
    double fps, damping;
    /* The fraction of the velocity that damping leaves before gravity is added, after it is added,
     * and at the end of the frame. At most one of them differs from 1. */
    double before, after, last;
    double max_speed; /* the engine's speed cap, in units a second; infinite if it has none */
};

/* Returns a definition in which every field is absent. */
struct arc_engine_definition arc_engine_defaults(void);

/* Returns the frame rate at which a preset steps unless the request gives another. */
double arc_engine_fps(const struct arc_preset *preset);

/* Validates a definition and sets up its integrator. Returns false and fills in `problem` if the
 * name, the frame rate or the damping is refused. */
bool arc_engine_make(const struct arc_engine_definition *definition,
                     struct arc_integrator *integrator, struct arc_problem *problem);

/* Returns the frame rate that a request's `fps` defaults to, or 0 if the request names no
 * engine. */
static inline double arc_engine_default_fps(const struct arc_engine_definition *definition) {
    return definition->name < 0 ? 0 : arc_engine_fps(arc_preset_at((size_t)definition->name));
}

/* Sets up an integrator. `damping` is NaN for the preset's default. Returns false and fills in
 * `problem` if the engine cannot run at this frame rate or with this damping. */
bool arc_integrator_make(struct arc_integrator *integrator, const struct arc_preset *preset,
                         double fps, double damping, struct arc_problem *problem);

/* Returns the integrator with its damping factor rounded to single precision, if the engine rounds
 * it so. Over a long shot that rounding error adds up. */
struct arc_integrator arc_integrator_as_rounded(struct arc_integrator integrator);

/* Returns the speed that the engine compares with its cap. */
static inline double arc_capped_speed(enum arc_cap kind, struct arc_vec2 velocity) {
    return kind == ARC_CAPS_FALL        ? -velocity.y
           : kind == ARC_CAPS_EACH_AXIS ? arc_max(fabs(velocity.x), fabs(velocity.y))
                                        : sqrt(arc_dot(velocity, velocity));
}

/* Slows a velocity whose `speed` is over the engine's cap. */
static inline struct arc_vec2 arc_apply_cap(enum arc_cap kind, struct arc_vec2 velocity,
                                            double speed, double cap) {
    if (kind == ARC_CAPS_FALL)
        return (struct arc_vec2){velocity.x, -cap};
    if (kind == ARC_CAPS_EACH_AXIS)
        return (struct arc_vec2){arc_clamp(velocity.x, -cap, cap),
                                 arc_clamp(velocity.y, -cap, cap)};
    return (struct arc_vec2){velocity.x * cap / speed, velocity.y * cap / speed};
}

/* Advances a position and a velocity by one frame, with y upward and a positive gravity. The fall
 * is held to `max_fall_speed`, which may be infinite. Returns the greatest speed that the body
 * would have had without the engine's cap. */
__attribute__((always_inline)) static inline double
arc_integrator_step(const struct arc_integrator *integrator, double gravity, double max_fall_speed,
                    struct arc_vec2 *position, struct arc_vec2 *velocity) {
    const struct arc_preset *preset = integrator->preset;
    int substeps = 1 + preset->extra_substeps;
    double h = 1 / (integrator->fps * substeps);
    double lag = preset->lag;
    double top_speed = 0;
    struct arc_vec2 next = *velocity;
    for (int i = 0; i < substeps; i++) {
        struct arc_vec2 old = next;
        next.x = old.x * integrator->before * integrator->after;
        next.y = arc_max((old.y * integrator->before - gravity * h) * integrator->after,
                         -max_fall_speed);
        double speed = arc_capped_speed(preset->cap, next);
        top_speed = arc_max(top_speed, speed);
        if (speed > integrator->max_speed)
            next = arc_apply_cap(preset->cap, next, speed, integrator->max_speed);
        position->x += h * ((1 - lag) * next.x + lag * old.x);
        position->y += h * ((1 - lag) * next.y + lag * old.y);
    }
    *velocity = arc_scale(next, integrator->last);
    return top_speed;
}

/* Does the same for a shot, which has three coordinates and any constant acceleration. */
double arc_integrator_step3(const struct arc_integrator *integrator, struct arc_vec3 acceleration,
                            struct arc_vec3 *position, struct arc_vec3 *velocity);

/* Returns the phase whose gravity a game's script uses for a whole frame that starts at the upward
 * speed `vy`. `launch_speed` is that of the full jump, and sets the scale of rounding errors. */
enum arc_phase_index arc_script_phase(const struct arc_move_phase *phases, double vy,
                                      double launch_speed);

/* Returns the number of the frame at whose start an input that is due at `time` is applied. This is
 * the nearest frame, or infinity for an infinite time. */
double arc_integrator_frame(const struct arc_integrator *integrator, double time);

/* Returns the factor by which to divide all lengths so that `top_speed` is within the engine's cap.
 * It is rounded up to three significant digits. */
double arc_integrator_rescale_factor(const struct arc_integrator *integrator, double top_speed);

/* Returns the value of one of the preset's settings, in the engine's own units and sign, for the
 * upward launch speed `upward` and a positive `gravity`. `up` is 1 if the caller's y grows upward,
 * and -1 otherwise. */
double arc_integrator_setting(const struct arc_integrator *integrator,
                              const struct arc_setting *setting, double up, double upward,
                              double gravity);

#endif
