/* The table of engine presets. docs/engines.md says what each row is based on. */
#include "core/engine/presets.h"

#include "core/base/problem.h"

/* clang-format off */
/* Shorthands for a list of struct arc_setting, and for each kind of setting in it. */
#define SETTINGS(...) (const struct arc_setting[]){__VA_ARGS__, {0}}
#define VELOCITY(name, scale) {name ".y", ARC_SET_VELOCITY, scale, 0, name ".x"}
#define SPEEDS(name, x_name, scale) {name, ARC_SET_VELOCITY, scale, 0, x_name}
#define GRAVITY(name, scale) {name, ARC_SET_GRAVITY, scale, 0, NULL}
#define DAMPING(name) {name, ARC_SET_DAMPING, 1, 0, NULL}
#define STEP(name, scale) {name, ARC_SET_CONSTANT, scale, 1, NULL}
#define RATE(name) {name, ARC_SET_CONSTANT, 1, -1, NULL}
#define SWITCH(name, value) {name, ARC_SET_SWITCH, value, 0, NULL}

/* The members that the four plain integrators have in common, and the damping of Box2D 2. */
#define PLAIN_INTEGRATOR .version = "definition", .verified = true, .verified_3d = true, \
    .follows_y_axis = true, \
    .settings = SETTINGS(SPEEDS("initial_velocity", "horizontal_speed", 1), \
                         GRAVITY("gravity", -1), STEP("dt", 1))
#define BOX2D_STEP .damping_law = ARC_DAMP_DIVIDE, .damping_moment = ARC_AFTER_GRAVITY

static const struct arc_preset presets[] = {
    {"explicit_euler", PLAIN_INTEGRATOR, .lag = 1,
     .note = "Moves, then adds gravity."},
    {"semi_implicit_euler", PLAIN_INTEGRATOR,
     .note = "Adds gravity, then moves."},
    {"verlet", PLAIN_INTEGRATOR, .lag = 0.5,
     .note = "Velocity Verlet: every frame is on the exact curve."},
    {"leapfrog", PLAIN_INTEGRATOR, .lag = 0.5,
     .note = "Half of gravity, the move, then the other half."},

    {"box2d", "2.4.1", .verified = true, BOX2D_STEP, .max_translation = 2,
     .note = "Moves a body at most 2 units a step, so work in metres.",
     .settings = SETTINGS(GRAVITY("gravity.y", -1), VELOCITY("linearVelocity", 1),
                          DAMPING("linearDamping"), STEP("timeStep", 1))},
    {"planck", "1.4.2", .verified = true, BOX2D_STEP, .max_translation = 2,
     .note = "Moves a body at most 2 units a step, so work in metres.",
     .settings = SETTINGS(GRAVITY("gravity.y", -1), VELOCITY("linearVelocity", 1),
                          DAMPING("linearDamping"), STEP("timeStep", 1))},
    {"chipmunk", "7.0.3", .verified = true, .lag = 1, .damping_law = ARC_DAMP_KEPT, .damping = 1,
     .note = "Damping is the share of velocity kept each second.",
     .settings = SETTINGS(GRAVITY("gravity.y", -1), VELOCITY("velocity", 1), DAMPING("damping"),
                          STEP("dt", 1))},
    {"rapier", "0.21", .verified = true, .extra_substeps = 3, .damping_law = ARC_DAMP_DIVIDE,
     .damping_moment = ARC_AFTER_FRAME, .max_speed = 400, .has_3d = true,
     .note = "Takes four substeps, and caps speed at 400 units a second.",
     .settings = SETTINGS(GRAVITY("gravity.y", -1), VELOCITY("linvel", 1),
                          DAMPING("linearDamping"), STEP("timestep", 1))},
    {"matter", "matter-js 0.20", .verified = true, .damping_law = ARC_DAMP_PER_TICK,
     .damping = 0.01,
     .note = "Its default air friction takes about a fifth off a half-second rise.",
     .settings = SETTINGS(GRAVITY("gravity.y", 1e-3), VELOCITY("velocity", -1.0 / 60),
                          DAMPING("frictionAir"), STEP("delta", 1000))},
    {"cannon", "cannon-es 0.20", .verified = true, .damping_law = ARC_DAMP_LOST, .damping = 0.01,
     .has_3d = true, .verified_3d = true,
     .note = "Damping is the share of velocity lost each second.",
     .settings = SETTINGS(GRAVITY("gravity.y", -1), VELOCITY("velocity", 1),
                          DAMPING("linearDamping"), STEP("dt", 1))},
    {"phaser_arcade", "3.90, 4", .verified = true, .damping_law = ARC_DAMP_DRAG,
     .damping_moment = ARC_AFTER_GRAVITY, .max_speed = 10000, .cap = ARC_CAPS_EACH_AXIS,
     .note = "Damping is drag with useDamping: the share of velocity kept each second, or 0 for "
             "no drag.",
     .settings = SETTINGS(GRAVITY("gravity.y", 1), VELOCITY("velocity", -1),
                          SWITCH("useDamping", true), DAMPING("drag.x"), DAMPING("drag.y"),
                          RATE("fps"))},
    {"godot3_rigid", "3.2.3", .verified = true, .damping_law = ARC_DAMP_LINEAR, .damping = 0.1,
     .has_whole_fps = true,
     .note = "RigidBody2D. Under a gravity of about 8 it falls asleep in mid-air unless can_sleep "
             "is off.",
     .settings = SETTINGS(GRAVITY("physics/2d/default_gravity", 1),
                          VELOCITY("linear_velocity", -1),
                          DAMPING("physics/2d/default_linear_damp"), SWITCH("can_sleep", false),
                          RATE("physics/common/physics_fps"))},
    {"godot3_kinematic", "3.2.3", .verified = true, .lag = 1, .has_whole_fps = true,
     .note = "KinematicBody2D, with a script that adds gravity, jumps, then moves. One that jumps "
             "before gravity is semi_implicit_euler.",
     .settings = SETTINGS(GRAVITY("gravity", 1), VELOCITY("velocity", -1),
                          RATE("physics/common/physics_fps"))},
    {"box2d3", "3", .verified = true, .extra_substeps = 3, .damping_law = ARC_DAMP_DIVIDE,
     .max_speed = 400, .has_float_damping = true,
     .note = "Takes four substeps, and caps speed at 400 units a second.",
     .settings = SETTINGS(GRAVITY("gravity.y", -1), VELOCITY("linearVelocity", 1),
                          DAMPING("linearDamping"), STEP("timeStep", 1),
                          {"subStepCount", ARC_SET_CONSTANT, 4, 0, NULL})},

    {"godot4_character", "4", .lag = 1, .has_whole_fps = true,
     .note = "Read from the source of CharacterBody2D's script template.",
     .settings = SETTINGS(GRAVITY("physics/2d/default_gravity", 1),
                          SPEEDS("JUMP_VELOCITY", "velocity.x", -1),
                          RATE("physics/common/physics_ticks_per_second"))},
    {"godot4_rigid", "4", .damping_law = ARC_DAMP_LINEAR, .damping = 0.1, .has_whole_fps = true,
     .note = "Read from the source of RigidBody2D.",
     .settings = SETTINGS(GRAVITY("physics/2d/default_gravity", 1),
                          VELOCITY("linear_velocity", -1),
                          DAMPING("physics/2d/default_linear_damp"), SWITCH("can_sleep", false),
                          RATE("physics/common/physics_ticks_per_second"))},
    {"unity", "6", .fps = 50, .damping_law = ARC_DAMP_LINEAR, .damping_moment = ARC_AFTER_GRAVITY,
     .has_3d = true,
     .note = "Rigidbody. The damping is as documented; the order of the step is inferred.",
     .settings = SETTINGS(GRAVITY("Physics.gravity.y", -1), VELOCITY("linearVelocity", 1),
                          DAMPING("linearDamping"), STEP("Time.fixedDeltaTime", 1))},
    {"unity2d", "6", .fps = 50, BOX2D_STEP, .max_translation = 100,
     .note = "Rigidbody2D. The damping and the cap of 100 units a step are as documented; the rest "
             "is taken from Box2D.",
     .settings = SETTINGS(GRAVITY("Physics2D.gravity.y", -1), VELOCITY("linearVelocity", 1),
                          DAMPING("linearDamping"), STEP("Time.fixedDeltaTime", 1))},
    {"unreal_character", "5", .lag = 0.5, .max_speed = 4000, .cap = ARC_CAPS_FALL,
     .note = "CharacterMovementComponent; inferred. Give lengths in centimetres: GravityScale is "
             "for the default world gravity of 980, and a physics volume's default terminal "
             "velocity caps a fall at 4000.",
     .settings = SETTINGS(SPEEDS("JumpZVelocity", "Velocity.X", 1),
                          GRAVITY("GravityScale", 1.0 / 980))},
    {"gamemaker", "unspecified",
     .note = "Built-in motion, in pixels a step; the order of the step is inferred.",
     .settings = SETTINGS({"vspeed", ARC_SET_VELOCITY, -1, 1, "hspeed"},
                          {"gravity", ARC_SET_GRAVITY, 1, 2, NULL}, RATE("gamespeed_fps"))},
};
/* clang-format on */

const struct arc_preset *arc_preset_at(size_t index) {
    return index < ARC_COUNT(presets) ? &presets[index] : NULL;
}

const char *arc_preset_name(size_t index) {
    return index < ARC_COUNT(presets) ? presets[index].name : NULL;
}
