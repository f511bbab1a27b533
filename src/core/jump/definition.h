/* The definition of a jump, as a request gives it, and the derivation of its rules (rules.h).
 *
 * Any two of the rise's four quantities determine the other two. `horizontal_speed` and `distance`
 * together fix the air time, and so count as one quantity. */
#ifndef ARC_CORE_JUMP_DEFINITION_H
#define ARC_CORE_JUMP_DEFINITION_H

#include "core/collision/space.h"
#include "core/jump/jumper.h"

/* Start from arc_jump_defaults. Absent numbers are NaN, and arc_jump_fields describes each
 * member. */
struct arc_jump_definition {
    struct arc_rise rise;
    double horizontal_speed, distance, landing_height, grab_time;
    double fall_multiplier, fall_time, max_fall_speed, hold_time, min_height;
    struct arc_hang apex_hang;
    struct arc_release release;
    struct arc_air_control air_control;
    const struct arc_event *events;
    size_t event_count;
    struct arc_space space;
};

/* The field tables of a jump's definition and of its `apex_hang`. */
extern const struct arc_field arc_jump_fields[], arc_hang_fields[];

/* The rows that the tables of /jump and of a character's jump have in common. `owner` is a struct
 * with the members that they name. The two tables differ in the sign and the description of
 * initial_velocity. ARC_CUT_FIELDS are the three ways in which a release can cut a rise short. */
/* clang-format off */
#define ARC_RISE_FIELDS(owner, launch_sign, about_launch) \
    {ARC_FIELD_AT(owner, rise.height, "height", ARC_NUMBER), .sign = ARC_POSITIVE, \
     .about = "The height of the full jump, with the button held and no events."}, \
    {ARC_FIELD_AT(owner, rise.apex_time, "apex_time", ARC_TIME), .alias = "time_to_apex", \
     .sign = ARC_POSITIVE, .about = "The time from take-off to the apex of the full jump."}, \
    {ARC_FIELD_AT(owner, rise.gravity, "gravity", ARC_NUMBER), .alias = "g", \
     .sign = ARC_NOT_ZERO, .about = "The gravity while rising. Its sign is ignored."}, \
    {ARC_FIELD_AT(owner, rise.initial_velocity, "initial_velocity", ARC_NUMBER), .alias = "v0", \
     .sign = (launch_sign), .about = (about_launch)}

#define ARC_FEEL_FIELDS(owner) \
    {ARC_FIELD(owner, fall_multiplier, ARC_NUMBER), .sign = ARC_POSITIVE, \
     .about = "The factor by which gravity is multiplied while falling."}, \
    {ARC_FIELD(owner, fall_time, ARC_TIME), .sign = ARC_POSITIVE, \
     .about = "The time from the apex down to take-off height, as an alternative to " \
              "`fall_multiplier`."}, \
    {ARC_FIELD(owner, max_fall_speed, ARC_NUMBER), .sign = ARC_POSITIVE, \
     .about = "Terminal velocity."}, \
    {ARC_FIELD(owner, apex_hang, ARC_OBJECT), .members = arc_hang_fields, \
     .about = "Multiplies gravity by a further `gravity_multiplier` while the vertical speed is " \
              "under `speed`, both rising and falling."}, \
    {ARC_FIELD(owner, hold_time, ARC_TIME), .sign = ARC_NOT_NEGATIVE, \
     .about = "How long the launch velocity is kept, without gravity."}

#define ARC_CUT_FIELDS \
    {ARC_FIELD(struct arc_release, velocity_multiplier, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE, \
     .maximum = 1}, \
    {ARC_FIELD(struct arc_release, max_speed, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE}, \
    {ARC_FIELD(struct arc_release, gravity_multiplier, ARC_NUMBER), .sign = ARC_POSITIVE}
/* clang-format on */

/* Returns a definition in which every field is absent or has its default. */
struct arc_jump_definition arc_jump_defaults(void);

/* Returns an event in which every field is absent. */
struct arc_event arc_event_defaults(void);

/* Returns whether the button is let go, at the release's time or by an event. */
bool arc_jump_lets_go(const struct arc_jump_definition *definition);

/* Checks what the field table cannot express: which fields need or exclude each other. Returns
 * false and fills in `problem` at the first violation. */
bool arc_jump_check_combinations(const struct arc_jump_definition *definition,
                                 struct arc_problem *problem);

/* Derives the rules of a jump from a definition in a solver's coordinates. `rise` is used instead
 * of the definition's own, and must have at least two quantities. The rules borrow the definition's
 * events. Returns false if no such jump exists, and then fills in `problem` unless it is NULL. */
bool arc_jump_derive(const struct arc_jump_definition *definition, struct arc_rise rise,
                     struct arc_jump_rules *rules, struct arc_problem *problem);

/* Returns the upward speed to which a release at take-off must limit the jump for it to peak at
 * min_height. Returns NaN if the definition has no min_height. */
double arc_jump_cut_velocity(const struct arc_jump_definition *definition,
                             const struct arc_rise *rise);

#endif
