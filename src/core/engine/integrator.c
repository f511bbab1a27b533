/* Sets up an integrator from a request and a preset, and steps a body with it. */
#include "core/engine/integrator.h"

#include "core/trajectory/sampler.h"

/* The tolerance for comparing with a threshold, relative to the launch speed or to one frame. A
 * value that would be exactly on the threshold without rounding is treated as on it, so that the
 * result does not depend on the last bit of a sum. */
#define THRESHOLD_TOLERANCE 1e-9

const struct arc_field arc_engine_fields[] = {
    {ARC_FIELD(struct arc_engine_definition, name, ARC_CHOICE), .choice = arc_preset_name,
     .required = true, .type_name = "EngineName",
     .about = "The name of one of the presets that /engines lists."},
    {ARC_FIELD(struct arc_engine_definition, damping, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "The body's damping, as the engine itself defines it. The default is the engine's "
              "own. It is refused for a preset that has no damping."},
    {0},
};

struct arc_engine_definition arc_engine_defaults(void) {
    struct arc_engine_definition definition = {.fps = ARC_ABSENT};
    arc_fields_clear(arc_engine_fields, &definition);
    return definition;
}

double arc_engine_fps(const struct arc_preset *preset) {
    return preset->fps > 0 ? preset->fps : ARC_DEFAULT_FPS;
}

/* Returns the fraction of its velocity that a body keeps over `seconds`. */
static double fraction_kept(enum arc_damping_law law, double damping, double seconds) {
    switch (law) {
    case ARC_DAMP_LINEAR:
        return 1 - damping * seconds;
    case ARC_DAMP_PER_TICK:
        return 1 - damping * 60 * seconds;
    case ARC_DAMP_DIVIDE:
        return 1 / (1 + damping * seconds);
    case ARC_DAMP_KEPT:
        return pow(damping, seconds);
    case ARC_DAMP_DRAG:
        return damping > 0 ? pow(damping, seconds) : 1;
    case ARC_DAMP_LOST:
        return pow(1 - damping, seconds);
    case ARC_UNDAMPED:
        break;
    }
    return 1;
}

bool arc_integrator_make(struct arc_integrator *integrator, const struct arc_preset *preset,
                         double fps, double damping, struct arc_problem *problem) {
    double whole_fps = arc_max(1, round(fps));
    if (preset->has_whole_fps && fps != whole_fps)
        return arc_fail_with_nearest(
            problem, whole_fps, ARC_INFEASIBLE, "fps",
            "%s takes a whole number of steps a second; the nearest fps is %.12g", preset->name,
            whole_fps);

    enum arc_damping_law law = preset->damping_law;
    if (law == ARC_UNDAMPED && arc_or(damping, 0) != 0)
        return arc_fail(problem, ARC_CONFLICT, "engine.damping", "%s has no damping; leave it out",
                        preset->name);
    damping = arc_or(damping, preset->damping);
    if ((law == ARC_DAMP_KEPT || law == ARC_DAMP_DRAG || law == ARC_DAMP_LOST) && damping > 1)
        return arc_fail(problem, ARC_INVALID, "engine.damping",
                        "the damping of %s is a share of the velocity, from 0 to 1, not %.12g",
                        preset->name, damping);

    enum arc_damping_moment moment = preset->damping_moment;
    double steps = moment == ARC_AFTER_FRAME ? 1 : 1 + preset->extra_substeps;
    double kept = fraction_kept(law, damping, 1 / (fps * steps));
    if (kept <= 0) {
        const char *remedy = law == ARC_DAMP_KEPT   ? "raise it"
                             : law == ARC_DAMP_LOST ? "lower it"
                                                    : "lower it, or raise fps";
        return arc_fail(problem, ARC_INFEASIBLE, "engine.damping",
                        "at %.12g fps a damping of %.12g takes all of the velocity in one step of "
                        "%s; %s",
                        fps, damping, preset->name, remedy);
    }

    double max_speed = preset->max_speed + preset->max_translation * fps;
    *integrator = (struct arc_integrator){
        .preset = preset,
        .fps = fps,
        .damping = damping,
        .before = moment == ARC_BEFORE_GRAVITY ? kept : 1,
        .after = moment == ARC_AFTER_GRAVITY ? kept : 1,
        .last = moment == ARC_AFTER_FRAME ? kept : 1,
        .max_speed = max_speed > 0 ? max_speed : INFINITY,
    };
    return true;
}

bool arc_engine_make(const struct arc_engine_definition *definition,
                     struct arc_integrator *integrator, struct arc_problem *problem) {
    if (!arc_fields_check(arc_engine_fields, definition,
                          &(struct arc_field_path){NULL, "engine", 0}, problem))
        return false;
    const struct arc_preset *preset = arc_preset_at((size_t)definition->name);
    struct arc_clock clock = {.fps = arc_or(definition->fps, arc_engine_fps(preset))};
    return arc_clock_check(&clock, problem) &&
           arc_integrator_make(integrator, preset, clock.fps, definition->damping, problem);
}

struct arc_integrator arc_integrator_as_rounded(struct arc_integrator integrator) {
    const struct arc_preset *preset = integrator.preset;
    float seconds = (float)(1 / integrator.fps) / (float)(1 + preset->extra_substeps);
    if (preset->has_float_damping)
        integrator.before = 1 / (1 + seconds * (float)integrator.damping);
    return integrator;
}

/* Slows a shot's velocity to the engine's cap, and returns the speed that was compared with it. */
static double cap_shot_velocity(const struct arc_integrator *integrator,
                                struct arc_vec3 *velocity) {
    enum arc_cap kind = integrator->preset->cap;
    double cap = integrator->max_speed;
    struct arc_vec2 side = {velocity->x, velocity->y};
    struct arc_vec2 depth = {velocity->z, 0};
    double speed = kind == ARC_CAPS_LENGTH ? sqrt(arc_dot3(*velocity, *velocity))
                                           : arc_capped_speed(kind, side);
    if (kind == ARC_CAPS_EACH_AXIS)
        speed = arc_max(speed, fabs(depth.x));
    if (speed > cap) {
        side = arc_apply_cap(kind, side, speed, cap);
        *velocity = (struct arc_vec3){side.x, side.y, arc_apply_cap(kind, depth, speed, cap).x};
    }
    return speed;
}

double arc_integrator_step3(const struct arc_integrator *integrator, struct arc_vec3 acceleration,
                            struct arc_vec3 *position, struct arc_vec3 *velocity) {
    int substeps = 1 + integrator->preset->extra_substeps;
    double h = 1 / (integrator->fps * substeps);
    double lag = integrator->preset->lag;
    double top_speed = 0;
    struct arc_vec3 next = *velocity;
    for (int i = 0; i < substeps; i++) {
        struct arc_vec3 old = next;
        next =
            arc_scale3(arc_add3(arc_scale3(old, integrator->before), arc_scale3(acceleration, h)),
                       integrator->after);
        top_speed = arc_max(top_speed, cap_shot_velocity(integrator, &next));
        struct arc_vec3 mean = arc_add3(arc_scale3(next, 1 - lag), arc_scale3(old, lag));
        *position = arc_add3(*position, arc_scale3(mean, h));
    }
    *velocity = arc_scale3(next, integrator->last);
    return top_speed;
}

enum arc_phase_index arc_script_phase(const struct arc_move_phase *phases, double vy,
                                      double launch_speed) {
    double rounding = THRESHOLD_TOLERANCE * launch_speed;
    bool is_hanging = fabs(vy) < phases[ARC_RISING].end_speed - rounding;
    if (vy > rounding)
        return is_hanging ? ARC_HANGING_UP : ARC_RISING;
    return is_hanging ? ARC_HANGING_DOWN : ARC_FALLING;
}

double arc_integrator_frame(const struct arc_integrator *integrator, double time) {
    /* A time halfway between two frames goes to the later one, even if it was rounded down. */
    return floor(time * integrator->fps + 0.5 + THRESHOLD_TOLERANCE);
}

double arc_integrator_rescale_factor(const struct arc_integrator *integrator, double top_speed) {
    double factor = top_speed / integrator->max_speed;
    double digit = pow(10, floor(log10(factor)) - 2);
    return ceil(factor / digit) * digit;
}

double arc_integrator_setting(const struct arc_integrator *integrator,
                              const struct arc_setting *setting, double up, double upward,
                              double gravity) {
    double sign = integrator->preset->follows_y_axis ? up : 1;
    const double quantities[] = {
        [ARC_SET_VELOCITY] = sign * upward,
        [ARC_SET_GRAVITY] = sign * gravity,
        [ARC_SET_DAMPING] = integrator->damping,
        [ARC_SET_CONSTANT] = 1,
        [ARC_SET_SWITCH] = 1,
    };
    return setting->scale * quantities[setting->quantity] /
           pow(integrator->fps, setting->fps_power);
}
