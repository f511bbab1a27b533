/* The fields of a character, and how its definition is compiled into a table of moves. */
#include "core/jump/character.h"

#include "core/jump/jump.h"

#include <stdio.h>

#define CHARACTER(member, type) ARC_FIELD(struct arc_character_definition, member, type)

static const struct arc_field cut_fields[] = {ARC_CUT_FIELDS, {0}};

static const struct arc_field jump_fields[] = {
    ARC_RISE_FIELDS(struct arc_character_jump, ARC_NOT_ZERO,
                    "The upward speed at take-off. Its sign is ignored."),
    ARC_FEEL_FIELDS(struct arc_character_jump),
    {ARC_FIELD(struct arc_character_jump, min_height, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "The height of a tapped jump. Letting go of the button limits the upward speed to "
              "the speed that rises this far."},
    {ARC_FIELD(struct arc_character_jump, release, ARC_OBJECT), .members = cut_fields,
     .about = "What letting go of the button does to a rise, as an alternative to `min_height`. "
              "Give one of its three members."},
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
     .about = "The character's jump, in the vertical fields of /jump. Give two of `height`, "
              "`apex_time`, `gravity` and `initial_velocity`, any feel options, and `min_height` "
              "or a `release` without `time`. Letting go of the button always ends the hold and "
              "the hang."},
    {CHARACTER(run_speed, ARC_NUMBER), .sign = ARC_POSITIVE, .required = true,
     .about = "The top horizontal speed, on the ground and in the air."},
    {CHARACTER(acceleration, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "The horizontal acceleration toward the speed that the stick asks for. Without it, "
              "the character has that speed at once."},
    {CHARACTER(air_acceleration, ARC_NUMBER), .sign = ARC_NOT_NEGATIVE,
     .about = "The horizontal acceleration in the air. The default is `acceleration`, and 0 means "
              "no control in the air."},
    {CHARACTER(coyote_time, ARC_TIME), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "How long after leaving a floor a press of the button still starts a jump."},
    {CHARACTER(jump_buffer, ARC_TIME), .sign = ARC_NOT_NEGATIVE, ARC_DEFAULT(0),
     .about = "How long before reaching a floor a press of the button still counts for a jump."},
    {CHARACTER(air_jumps, ARC_LIST),
     ARC_ITEMS(struct arc_character_definition, air_jump_count, struct arc_air_jump, &air_jump_item,
               ARC_MAX_AIR_JUMPS),
     .about = "The jumps that the character can make in mid-air, in order of use. Each has a "
              "`height`, or an upward `velocity` whose sign is ignored. Air jumps have no hold, "
              "and they hang and are cut as the first jump is."},
    {CHARACTER(body, ARC_OBJECT), ARC_SIZE,
     .about = "The size of the character's collision box. By default the character is a point."},
    {CHARACTER(climb_speed, ARC_NUMBER), .sign = ARC_POSITIVE,
     .about = "The speed up and down a ladder. The default is `run_speed`. A generated controller "
              "has code for ladders only if this is given."},
    {0},
};

static const struct arc_field_path character_path = {NULL, "character", 0};

/* Fails unless at least two of the rise's four quantities are given. */
static bool check_rise(const struct arc_rise *rise, struct arc_problem *problem) {
    return arc_given(rise->height) + arc_given(rise->apex_time) + arc_given(rise->gravity) +
                   arc_given(rise->initial_velocity) >=
               2 ||
           arc_fail(problem, ARC_MISSING, arc_given(rise->height) ? "apex_time" : "height",
                    "a jump needs two of height, apex_time, gravity and initial_velocity");
}

/* Solves the character's jump as /jump would. On failure, the problem's field is given the prefix
 * "character.jump.". */
static bool solve_jump(const struct arc_character_jump *given, struct arc_jump_rules *rules,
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
        arc_jump_find_rules(&definition, budget, rules, problem))
        return true;

    struct arc_problem unprefixed = *problem;
    if (*unprefixed.field)
        snprintf(problem->field, sizeof problem->field, "character.jump.%.48s", unprefixed.field);
    return false;
}

/* Fills in the character's table from its rules and the definition's air jumps. */
static bool make_moves(const struct arc_character_definition *definition,
                       struct arc_character *character, struct arc_problem *problem) {
    const struct arc_jump_rules *rules = &character->rules;
    arc_move_make_fall(&character->moves[ARC_FALL_MOVE], rules);
    arc_move_make_jump(&character->moves[ARC_JUMP_MOVE], rules);
    character->move_count = ARC_FIRST_AIR_JUMP_MOVE;
    for (size_t i = 0; i < definition->air_jump_count; i++) {
        struct arc_air_jump jump = definition->air_jumps[i];
        struct arc_field_path item = {&(struct arc_field_path){&character_path, "air_jumps", 0},
                                      NULL, i};
        if (arc_given(jump.height) == arc_given(jump.velocity))
            return arc_fail_at(problem, arc_given(jump.height) ? ARC_CONFLICT : ARC_MISSING, &item,
                               "must have one of height and velocity");
        double speed = arc_given(jump.height)
                           ? arc_rise_speed(jump.height, rules->rise.gravity, 0, rules->hang)
                           : fabs(jump.velocity);
        arc_move_make_air_jump(&character->moves[character->move_count++], rules, speed);
    }
    return true;
}

bool arc_character_make(const struct arc_character_definition *definition,
                        struct arc_character *character, struct arc_budget *budget,
                        struct arc_warnings *warnings, struct arc_problem *problem) {
    if (!arc_fields_check(arc_character_fields, definition, &character_path, problem))
        return false;
    double acceleration = arc_or(definition->acceleration, INFINITY);
    *character = (struct arc_character){
        .run_speed = definition->run_speed,
        .acceleration = acceleration,
        .air_acceleration = arc_or(definition->air_acceleration, acceleration),
        .coyote_time = definition->coyote_time,
        .jump_buffer = definition->jump_buffer,
        .climb_speed = arc_or(definition->climb_speed, definition->run_speed),
        .has_climb_speed = arc_given(definition->climb_speed),
        .air_jump_count = definition->air_jump_count,
        .body = {arc_or(definition->body.width, 0), arc_or(definition->body.height, 0)},
    };
    const struct arc_character_jump *jump = &definition->jump;
    if (arc_given(jump->min_height) && arc_release_cuts(&jump->release))
        arc_warn(warnings, "min_height_unused",
                 "release says what letting go does, so min_height has no effect");
    return solve_jump(jump, &character->rules, budget, problem) &&
           make_moves(definition, character, problem);
}
