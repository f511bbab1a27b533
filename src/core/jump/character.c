#include "core/jump/character.h"

#include "core/jump/jump.h"

#include <stdio.h>

#define CHARACTER(member, type) ARC_FIELD(struct arc_character_definition, member, type)

static const struct arc_field cut_fields[] = {ARC_CUT_FIELDS, {0}};

static const struct arc_field jump_fields[] = {
    ARC_RISE_FIELDS(struct arc_character_jump, ARC_NOT_ZERO, "Upward; the sign is ignored."),
    ARC_FEEL_FIELDS(struct arc_character_jump),
    {ARC_FIELD(struct arc_character_jump, min_height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "Of a tap: letting go limits the upward speed to what rises this far."},
    {ARC_FIELD(struct arc_character_jump, release, ARC_OBJECT), .members = cut_fields,
     .about = "In place of `min_height`: what letting go does to a rise. Give one of the three."},
    {0},
};

static const struct arc_field air_jump_fields[] = {
    {ARC_FIELD(struct arc_air_jump, height, ARC_NUMBER), .sign = ARC_POSITIVE},
    {ARC_FIELD(struct arc_air_jump, velocity, ARC_NUMBER), .sign = ARC_NOT_ZERO},
    {0},
};

static const struct arc_field air_jump_item = {
    .type = ARC_OBJECT, .required = true, .members = air_jump_fields};

const struct arc_field arc_character_fields[] = {
    {CHARACTER(jump, ARC_OBJECT), .members = jump_fields, .required = true,
     .type_name = "CharacterJump",
     .about = "The vertical fields of /jump: two of `height`, `apex_time`, `gravity` and "
              "`initial_velocity`, any feel, and `min_height` or a `release` without `time`. "
              "Letting go always ends the hold and the hang."},
    {CHARACTER(run_speed, ARC_NUMBER), .sign = ARC_POSITIVE, .required = true,
     .about = "The top speed, on the ground and in the air."},
    {CHARACTER(acceleration, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "Toward the stick's speed. Without it, that speed is had at once."},
    {CHARACTER(air_acceleration, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "The same in the air; `acceleration` by default. 0 is no control there."},
    {CHARACTER(coyote_time, ARC_TIME), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "A press counts this long after leaving a floor."},
    {CHARACTER(jump_buffer, ARC_TIME), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "A press counts this long before reaching a floor."},
    {CHARACTER(air_jumps, ARC_LIST),
     ARC_ITEMS(struct arc_character_definition, air_jump_count, struct arc_air_jump, &air_jump_item,
               ARC_MAX_AIR_JUMPS),
     .about = "In order of use, each with a `height` or an upward `velocity`, whose sign is "
              "ignored. They have no hold; they hang and are cut as the first jump is."},
    {CHARACTER(body, ARC_OBJECT), ARC_SIZE, .about = "Its box; a point by default."},
    {CHARACTER(climb_speed, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "On ladders. It changes neither a controller nor what is reached."},
    {0},
};

static const struct arc_field_path root = {NULL, "character", 0};

static bool check_rise(const struct arc_rise *rise, struct arc_problem *problem) {
    return arc_given(rise->height) + arc_given(rise->apex_time) + arc_given(rise->gravity) +
                   arc_given(rise->initial_velocity) >=
               2 ||
           arc_fail(problem, ARC_MISSING, arc_given(rise->height) ? "apex_time" : "height",
                    "a jump needs two of height, apex_time, gravity and initial_velocity");
}

static bool find_motion(const struct arc_character_jump *given, struct arc_motion *motion,
                        struct arc_budget *budget, struct arc_problem *problem) {
    struct arc_jump_definition definition = arc_jump_defaults();
    definition.rise = given->rise;
    definition.fall_multiplier = given->fall_multiplier;
    definition.fall_time = given->fall_time;
    definition.max_fall_speed = given->max_fall_speed;
    definition.hold_time = given->hold_time;
    definition.min_height = given->min_height;
    definition.apex_hang = given->apex_hang;
    definition.release = given->release;
    definition.release.time = ARC_ABSENT;
    definition.rise.gravity = fabs(given->rise.gravity);
    definition.rise.initial_velocity = fabs(given->rise.initial_velocity);
    if (check_rise(&given->rise, problem) && arc_jump_check_combinations(&definition, problem) &&
        arc_jump_find_motion(&definition, budget, motion, problem))
        return true;

    struct arc_problem bare = *problem;
    if (*bare.field)
        snprintf(problem->field, sizeof problem->field, "character.jump.%.48s", bare.field);
    return false;
}

static bool find_air_jumps(const struct arc_character_definition *definition,
                           struct arc_character *character, struct arc_problem *problem) {
    const struct arc_motion *motion = &character->motion;
    for (size_t i = 0; i < definition->air_jump_count; i++) {
        struct arc_air_jump jump = definition->air_jumps[i];
        struct arc_field_path item = {&(struct arc_field_path){&root, "air_jumps", 0}, NULL, i};
        if (arc_given(jump.height) == arc_given(jump.velocity))
            return arc_fail_at(problem, arc_given(jump.height) ? ARC_CONFLICT : ARC_MISSING, &item,
                               "must have one of height and velocity");
        character->air_jumps[character->air_jump_count++] =
            arc_given(jump.height)
                ? arc_rise_speed(jump.height, motion->rise.gravity, 0, motion->hang)
                : fabs(jump.velocity);
    }
    return true;
}

bool arc_character_make(const struct arc_character_definition *definition,
                        struct arc_character *character, struct arc_budget *budget,
                        struct arc_warnings *warnings, struct arc_problem *problem) {
    if (!arc_fields_check(arc_character_fields, definition, &root, problem))
        return false;
    double acceleration = arc_or(definition->acceleration, INFINITY);
    *character = (struct arc_character){
        .run_speed = definition->run_speed,
        .acceleration = acceleration,
        .air_acceleration = arc_or(definition->air_acceleration, acceleration),
        .coyote_time = definition->coyote_time,
        .jump_buffer = definition->jump_buffer,
        .body = {arc_or(definition->body.width, 0), arc_or(definition->body.height, 0)},
    };
    const struct arc_character_jump *jump = &definition->jump;
    if (arc_given(jump->min_height) && arc_release_cuts(&jump->release))
        arc_warn(warnings, "min_height_unused",
                 "release says what letting go does, so min_height has no effect");
    return find_motion(jump, &character->motion, budget, problem) &&
           find_air_jumps(definition, character, problem);
}
