/* The engines that arcd can imitate. Each is a preset: a row of parameters for the one integrator
 * in integrator.h, with the names of the engine's own settings. */
#ifndef ARC_CORE_ENGINE_PRESETS_H
#define ARC_CORE_ENGINE_PRESETS_H

#include <stdbool.h>
#include <stddef.h>

/* The formula for the fraction of its velocity that a body keeps over h seconds, for a damping
 * c. */
enum arc_damping_law {
    ARC_UNDAMPED,      /* The engine has no damping. */
    ARC_DAMP_LINEAR,   /* 1 - c·h */
    ARC_DAMP_PER_TICK, /* 1 - c·60·h */
    ARC_DAMP_DIVIDE,   /* 1 / (1 + c·h) */
    ARC_DAMP_KEPT,     /* c^h */
    ARC_DAMP_DRAG,     /* c^h, except that a c of 0 means no damping */
    ARC_DAMP_LOST,     /* (1 - c)^h */
};

/* When an engine applies damping: in each substep, before or after gravity, or once a frame. */
enum arc_damping_moment { ARC_BEFORE_GRAVITY, ARC_AFTER_GRAVITY, ARC_AFTER_FRAME };

/* What an engine's speed cap limits: the length of the velocity, each component, or only a fall. */
enum arc_cap { ARC_CAPS_LENGTH, ARC_CAPS_EACH_AXIS, ARC_CAPS_FALL };

/* One of the values that a user enters in the engine, under the engine's own name for it. Its value
 * is scale · quantity / fps^fps_power. */
struct arc_setting {
    const char *name; /* A NULL name ends the list. */
    enum arc_setting_quantity {
        ARC_SET_VELOCITY, /* the calibrated upward launch speed */
        ARC_SET_GRAVITY,  /* the calibrated gravity's magnitude */
        ARC_SET_DAMPING,
        ARC_SET_CONSTANT, /* the number 1 */
        ARC_SET_SWITCH,   /* a boolean, which is true unless the scale is 0 */
    } quantity;
    double scale;
    int fps_power;
    /* For a velocity, the name of its x component, to which the scale applies without its sign. */
    const char *x_name;
};

struct arc_preset {
    const char *name, *version, *note; /* as /engines lists them */
    const struct arc_setting *settings;
    double fps; /* the engine's own fixed frame rate, or 0 for the usual 60 */

    double lag;             /* the weight of a step's old velocity in its displacement */
    double max_speed;       /* the speed cap in units a second, or 0 for none */
    double max_translation; /* the speed cap in units a frame, or 0 for none */
    double damping;         /* the engine's default damping */
    enum arc_damping_law damping_law;
    enum arc_damping_moment damping_moment;
    int extra_substeps; /* the number of substeps in a frame, minus 1 */
    enum arc_cap cap;
    bool has_float_damping; /* The engine computes each substep's damping factor as a float. */

    bool has_whole_fps; /* The engine's frame rate must be an integer. */
    /* The preset has no y axis of its own. Its settings are listed for y up, and follow the
     * request's. */
    bool follows_y_axis;
    /* The preset was compared with the running engine, or with the integrator's definition. */
    bool verified;
    /* The engine also moves bodies in three dimensions, under the same names for its settings. */
    bool has_3d;
    bool verified_3d; /* The preset was compared with the engine in three dimensions too. */
};

/* Returns the preset with this index, or NULL past the last one. */
const struct arc_preset *arc_preset_at(size_t index);

/* Returns the name of the preset with this index, or NULL past the last one. */
const char *arc_preset_name(size_t index);

#endif
